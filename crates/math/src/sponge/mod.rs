//! SHA-3 and SHAKE (FIPS 202), for up to four different messages side by side.
//!
//! A vector holds the same word of four states, and permuting it takes little longer than
//! permuting one. So hashes that do not depend on each other become [`Task`]s, and run together.
//!
//! # Contract
//!
//! Lengths are public. The caller wipes the stack.

pub mod keccak;

use codekem_arch::Backend;

/// How many hashes can run side by side.
pub const WAYS: usize = 4;

/// A hash that is under way: first it absorbs, and then it is squeezed.
pub struct Sponge {
    state: keccak::State,
    rate: usize,
    /// The bytes of this block that have been absorbed or squeezed.
    used: usize,
    /// The function's own bits and the first of the padding, until those are absorbed.
    suffix: Option<u8>,
}

/// Some work for a sponge: to absorb the parts of `input`, end to end, and then to fill `output`.
/// If that is empty, the sponge can absorb more afterwards.
pub struct Task<'a> {
    sponge: &'a mut Sponge,
    part: &'a [u8],
    later_parts: &'a [&'a [u8]],
    output: &'a mut [u8],
}

impl Sponge {
    /// The start of SHA3-256.
    pub const SHA3_256: Self = Self::new(136, 0x06);
    /// The start of SHA3-384.
    pub const SHA3_384: Self = Self::new(104, 0x06);
    /// The start of SHA3-512.
    pub const SHA3_512: Self = Self::new(72, 0x06);
    /// The start of SHAKE256.
    pub const SHAKE256: Self = Self::new(136, 0x1f);

    const fn new(rate: usize, suffix: u8) -> Self {
        Self { state: [0; _], rate, used: 0, suffix: Some(suffix) }
    }

    /// Work for [`side_by_side`].
    pub fn task<'a>(&'a mut self, input: &'a [&'a [u8]], output: &'a mut [u8]) -> Task<'a> {
        assert!(input.is_empty() || self.suffix.is_some(), "a sponge absorbs first");
        Task { sponge: self, part: &[], later_parts: input, output }
    }

    /// Absorbs the parts of `input`, and fills `output`.
    pub fn hash(&mut self, input: &[&[u8]], output: &mut [u8]) {
        side_by_side(&mut [self.task(input, output)])
    }

    /// Absorbs the rest of the message, and gives the first `N` bytes of its hash.
    pub fn digest<const N: usize>(mut self, input: &[&[u8]]) -> [u8; N] {
        let mut digest = [0; N];
        self.hash(input, &mut digest);
        digest
    }

    /// The same for four messages side by side, which `input` gives by their number.
    pub fn digests<'a, const N: usize, const PARTS: usize>(
        self,
        input: impl FnMut(usize) -> [&'a [u8]; PARTS],
    ) -> [[u8; N]; WAYS] {
        let mut digests = [[0; N]; WAYS];
        self.hash_each(input, digests.each_mut().map(|digest| &mut digest[..]));
        digests
    }

    /// The same, for outputs of any length.
    pub fn hash_each<'a, const PARTS: usize>(
        self,
        input: impl FnMut(usize) -> [&'a [u8]; PARTS],
        outputs: [&mut [u8]; WAYS],
    ) {
        let [i0, i1, i2, i3] = &core::array::from_fn(input);
        let [s0, s1, s2, s3] = &mut core::array::from_fn(|_| Self { ..self });
        let [o0, o1, o2, o3] = outputs;
        side_by_side(&mut [s0.task(i0, o0), s1.task(i1, o1), s2.task(i2, o2), s3.task(i3, o3)]);
    }
}

/// Does up to [`WAYS`] tasks. Their functions and lengths may differ.
pub fn side_by_side(tasks: &mut [Task]) {
    with_guests(tasks, &mut [])
}

/// The same, where some of the tasks are another's.
pub fn with_guests(tasks: &mut [Task], guests: &mut [Task]) {
    let backend = Backend::current();
    loop {
        let (mut waiting, mut count) = ([const { None }; WAYS], 0);
        let own = tasks.iter_mut().filter_map(Task::next_state);
        for state in own.chain(guests.iter_mut().filter_map(Task::next_state)) {
            waiting[count] = Some(state);
            count += 1;
        }
        if count == 0 {
            return;
        }
        keccak::permute(backend, waiting);
    }
}

impl Task<'_> {
    /// The state that must be permuted next, unless the task is done.
    #[inline]
    fn next_state(&mut self) -> Option<&mut keccak::State> {
        self.advance().then(|| {
            self.sponge.used = 0;
            &mut self.sponge.state
        })
    }

    /// Goes as far as it can without a permutation, and says whether it needs one.
    #[inline]
    fn advance(&mut self) -> bool {
        let Sponge { state, rate, used, suffix } = self.sponge;
        let block = &mut bytemuck::bytes_of_mut(state)[..*rate];

        // Absorbing. A full block is permuted at once, so the padding always finds room.
        loop {
            let count = self.part.len().min(*rate - *used);
            block[*used..].iter_mut().zip(self.part).for_each(|(own, byte)| *own ^= byte);
            (self.part, *used) = (&self.part[count..], *used + count);
            if suffix.is_some() && used == rate {
                return true;
            }
            let Some(next) = self.later_parts.split_off_first() else { break };
            self.part = next;
        }
        if self.output.is_empty() {
            return false;
        }

        // pad10*1
        if let Some(suffix) = suffix.take() {
            block[*used] ^= suffix;
            block[*rate - 1] ^= 0x80;
            return true;
        }

        // Squeezing.
        let count = self.output.len().min(*rate - *used);
        let (filled, rest) = core::mem::take(&mut self.output).split_at_mut(count);
        filled.copy_from_slice(&block[*used..][..count]);
        (self.output, *used) = (rest, *used + count);
        !self.output.is_empty()
    }
}
