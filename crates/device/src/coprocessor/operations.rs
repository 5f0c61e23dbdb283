//! The paper's seven operations, on polynomials that stay in the core's registers.

use super::driver::{CHUNK, Outcome};
use super::map::{Address, Field, Operation};
use super::{Bus, Coprocessor, Error};

/// One of the core's polynomial registers. An operand has at most t + 1 terms, but a product may
/// have 2t + 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "they are all alike")]
pub enum Register {
    R0,
    R1,
    R2,
    R3,
    R4,
    R5,
    R6,
    R7,
}

use Register::R0;

/// A command's number. Its registers are op1, op2, op3 and the result.
fn command<E>(
    operation: Operation,
    registers: [Register; 4],
    terms: usize,
) -> Result<u32, Error<E>> {
    if !(1..1 << 10).contains(&terms) {
        return Err(Error::Argument("the number of terms must be from 1 to 1023"));
    }
    let fields = [Field::Op1, Field::Op2, Field::Op3, Field::Result].into_iter().zip(registers);
    let named: u32 = fields.map(|(field, register)| (register as u32) << field as u32).sum();
    Ok(operation as u32 | named | (terms as u32) << Field::Terms as u32)
}

/// The arithmetic gives a result's *length*, which is its degree plus one, or 0 for zero. A result
/// may replace an operand.
///
/// `terms` is a bound, from 1 to t + 1, on the length of the factor b or of the quotient. The
/// cycles depend on that bound, and on nothing else.
impl<B: Bus> Coprocessor<B> {
    /// Puts a polynomial of at most t + 1 coefficients in a register.
    pub fn load(&mut self, to: Register, coefficients: &[u16]) -> Outcome<(), B> {
        let coefficients = if coefficients.is_empty() { &[0] } else { coefficients };
        self.start(command(Operation::Load, [R0, R0, R0, to], coefficients.len())?)?;
        self.send(coefficients)?;
        self.finish()
    }

    /// Fills up to 2t + 1 coefficients from a register, which must have no more than these.
    pub fn read(&mut self, from: Register, coefficients: &mut [u16]) -> Outcome<(), B> {
        self.start(command(Operation::Read, [from, R0, R0, R0], coefficients.len())?)?;
        self.await_output(&mut |_, _| ())?;
        let mut pairs = [[0; 2]; CHUNK];
        for chunk in coefficients.chunks_mut(CHUNK) {
            self.bus.receive(pairs[..chunk.len()].as_flattened_mut())?;
            chunk.iter_mut().zip(pairs).for_each(|(term, pair)| *term = u16::from_le_bytes(pair));
        }
        self.finish()
    }

    /// Sets g, of degree t, and drops the support. All the other operations need it.
    pub fn set_g(&mut self, g: Register) -> Outcome<(), B> {
        self.start(command(Operation::SetG, [g, R0, R0, R0], 1)?)?;
        self.finish()
    }

    /// a·b.
    pub fn product(
        &mut self,
        to: Register,
        [a, b]: [Register; 2],
        terms: usize,
    ) -> Outcome<usize, B> {
        self.compute(Operation::Product, [a, b, R0, to], terms)
    }

    /// a·b mod g.
    pub fn product_mod(
        &mut self,
        to: Register,
        [a, b]: [Register; 2],
        terms: usize,
    ) -> Outcome<usize, B> {
        self.compute(Operation::ProductMod, [a, b, R0, to], terms)
    }

    /// a·b + c.
    pub fn product_add(
        &mut self,
        to: Register,
        [a, b, c]: [Register; 3],
        terms: usize,
    ) -> Outcome<usize, B> {
        self.compute(Operation::ProductAdd, [a, b, c, to], terms)
    }

    /// (a·b + c) mod g.
    pub fn product_add_mod(
        &mut self,
        to: Register,
        [a, b, c]: [Register; 3],
        terms: usize,
    ) -> Outcome<usize, B> {
        self.compute(Operation::ProductAddMod, [a, b, c, to], terms)
    }

    /// a / b, and the remainder's length. If the two results have one register, it gets the
    /// quotient, and the length is the quotient's.
    pub fn divide(
        &mut self,
        [quotient, remainder]: [Register; 2],
        [a, b]: [Register; 2],
        terms: usize,
    ) -> Outcome<usize, B> {
        self.compute(Operation::Divide, [a, b, remainder, quotient], terms)
    }

    /// Sets bit j of `roots` just if element j of the support is a root of the polynomial.
    pub fn locate(&mut self, polynomial: Register, roots: &mut [u8]) -> Outcome<(), B> {
        self.check_word(roots)?;
        self.start(command(Operation::Locate, [polynomial, R0, R0, R0], 1)?)?;
        self.await_output(&mut |_, _| ())?;
        self.bus.receive(roots)?;
        self.finish()
    }

    fn compute(
        &mut self,
        operation: Operation,
        registers: [Register; 4],
        terms: usize,
    ) -> Outcome<usize, B> {
        self.start(command(operation, registers, terms)?)?;
        self.finish()?;
        Ok(self.bus.read(Address::Length as u8)? as usize)
    }
}
