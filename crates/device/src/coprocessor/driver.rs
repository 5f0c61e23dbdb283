//! The course of a command, and the commands that decode a word on their own.

use super::map::{self, Address, Flag, Operation, StatusField};
use super::{Bus, Error, Lap, Register, Status, Step};
use codekem_math::field::MAX_DEGREE;

/// The largest t.
pub(super) const MAX_T: usize = 320;

/// The coefficients that cross the bus in one call.
pub(super) const CHUNK: usize = 64;

pub(super) type Outcome<T, B> = Result<T, Error<<B as Bus>::Error>>;

/// The code that a core was built for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    /// The degree of the field.
    pub m: usize,
    /// The length of the code.
    pub n: usize,
    /// The degree of g.
    pub t: usize,
}

/// A coprocessor on a bus.
#[derive(Debug)]
pub struct Coprocessor<B> {
    pub(super) bus: B,
    size: Size,
}

impl<B: Bus> Coprocessor<B> {
    /// Checks that the bus leads to a coprocessor, and asks for its size. It changes nothing there.
    pub fn new(mut bus: B) -> Outcome<Self, B> {
        if bus.read(Address::Name as u8)? != map::NAME {
            return Err(Error::Core("it has another name"));
        }
        match bus.read(Address::Version as u8)? {
            map::VERSION => {}
            version => return Err(Error::Version(version)),
        }
        let mut constant = |i: u8| bus.read(Address::Constants as u8 + 4 * i).map(|it| it as usize);
        let (m, n, t) = (constant(0)?, constant(1)?, constant(2)?);
        if !(3..=MAX_DEGREE).contains(&m) || !(2..=MAX_T).contains(&t) || n <= m * t || n > 1 << m {
            return Err(Error::Core("no code has its size"));
        }
        Ok(Self { bus, size: Size { m, n, t } })
    }

    /// The code that the core was built for.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The bus.
    pub fn bus(&mut self) -> &mut B {
        &mut self.bus
    }

    /// Sets g, which passes through register 0, and then the support.
    pub fn set_code(&mut self, g: &[u16], support: &[u16]) -> Outcome<(), B> {
        self.load(Register::R0, g)?;
        self.set_g(Register::R0)?;
        self.set_support(support)
    }

    /// Sets the n distinct elements of the support. The core then works out 1/g(α) and √x.
    pub fn set_support(&mut self, support: &[u16]) -> Outcome<(), B> {
        if support.len() != self.size.n {
            return Err(Error::Argument("the support must have n elements"));
        }
        // The core finds elements outside the field, but not repeated ones.
        let mut seen = [0u8; (1 << MAX_DEGREE) / 8];
        for &element in support.iter().filter(|&element| element >> self.size.m == 0) {
            let (byte, bit) = (&mut seen[usize::from(element / 8)], 1 << (element % 8));
            if *byte & bit != 0 {
                return Err(Error::Argument("the support repeats an element"));
            }
            *byte |= bit;
        }
        self.start(Operation::SetSupport as u32)?;
        self.send(support)?;
        self.finish()
    }

    /// Finds the error of weight at most t that makes `word` a codeword, by the core's one command.
    ///
    /// If there is none, the status is [`Status::Undecodable`] and `error` is zero.
    pub fn decode(&mut self, word: &[u8], error: &mut [u8], lap: Lap<B>) -> Outcome<(), B> {
        self.check_word(word)?;
        self.check_word(error)?;
        self.start(Operation::Decode as u32)?;
        self.bus.send(word, true)?;
        // A slow bus may miss a step, which then ends with the one before it.
        let mut steps = Step::ALL.iter().copied().peekable();
        let mut reach = |now: u32, bus: &B| {
            while let Some(step) = steps.next_if(|&step| (step as u32) < now) {
                lap(step, bus);
            }
        };
        self.await_output(&mut |status, bus| reach(status >> Flag::Step as u32 & 0xf, bus))?;
        reach(Step::Output as u32, &self.bus);
        self.bus.receive(error)?;
        let verdict = self.finish();
        lap(Step::Output, &self.bus);
        verdict
    }

    /// Overwrites everything in the core. It ends a running command, and drops its output.
    pub fn wipe(&mut self) -> Outcome<(), B> {
        self.bus.write(Address::Command as u8, Operation::Wipe as u32)?;
        self.finish()?;
        // Two bytes of a packet may be on offer, and a third that ends it.
        for _ in 0..3 {
            if has(self.bus.read(Address::Status as u8)?, Flag::Output as u32) {
                self.bus.receive(&mut [0])?;
            }
        }
        Ok(())
    }

    pub(super) fn check_word(&self, bytes: &[u8]) -> Outcome<(), B> {
        let fits = bytes.len() == self.size.n.div_ceil(8);
        fits.then_some(()).ok_or(Error::Argument("a word or an error must have ⌈n/8⌉ bytes"))
    }

    pub(super) fn start(&mut self, command: u32) -> Outcome<(), B> {
        let status = self.bus.read(Address::Status as u8)?;
        if !has(status, StatusField::Ready as u32) || has(status, Flag::Output as u32) {
            return Err(Error::Busy);
        }
        Ok(self.bus.write(Address::Command as u8, command)?)
    }

    /// Sends elements of the field as one packet.
    pub(super) fn send(&mut self, elements: &[u16]) -> Outcome<(), B> {
        let mut pairs = [[0; 2]; CHUNK];
        for (i, chunk) in elements.chunks(CHUNK).enumerate() {
            pairs.iter_mut().zip(chunk).for_each(|(pair, element)| *pair = element.to_le_bytes());
            self.bus
                .send(pairs[..chunk.len()].as_flattened(), (i + 1) * CHUNK >= elements.len())?;
        }
        Ok(())
    }

    /// Waits for the command's first byte, or else for its error.
    pub(super) fn await_output(&mut self, watch: &mut dyn FnMut(u32, &B)) -> Outcome<(), B> {
        let status = self.await_any(1 << Flag::Output as u32 | DONE, watch)?;
        if has(status, Flag::Output as u32) {
            return Ok(());
        }
        verdict(status).and(Err(Error::Core("a command gave no output")))
    }

    /// Waits for the command's end.
    pub(super) fn finish(&mut self) -> Outcome<(), B> {
        verdict(self.await_any(DONE, &mut |_, _| ())?)
    }

    fn await_any(&mut self, bits: u32, watch: &mut dyn FnMut(u32, &B)) -> Outcome<u32, B> {
        let mut status = self.bus.read(Address::Status as u8)?;
        while status & bits == 0 {
            if has(status, StatusField::Ready as u32) {
                return Err(Error::Core("it lost a command, as by a reset"));
            }
            watch(status, &self.bus);
            status = self.bus.wait(Address::Status as u8, status)?;
        }
        Ok(status)
    }
}

const DONE: u32 = 1 << StatusField::Done as u32;

fn has(status: u32, bit: u32) -> bool {
    status >> bit & 1 != 0
}

fn verdict<E>(status: u32) -> Result<(), Error<E>> {
    let code = (status >> StatusField::Error as u32) as u8;
    match Status::ALL.iter().find(|&&known| known as u8 == code) {
        Some(Status::Ok) => Ok(()),
        Some(&status) => Err(Error::Status(status)),
        None => Err(Error::Core("it gave an unknown status")),
    }
}
