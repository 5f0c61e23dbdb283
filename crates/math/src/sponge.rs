//! SHA-3 and SHAKE on four messages at once, over the `keccak` crate's parallel permutation.
//!
//! Single messages go to the crates `sha3` and `shake`. OpenSSL's assembly, through `keccak-asm`,
//! is about 7% faster than those but needs Perl and a C compiler. `libcrux-sha3` is 6% slower.

use keccak::{Backend, BackendClosure, Keccak, ParState1600, State1600};

/// A function of FIPS 202.
#[derive(Clone, Copy)]
pub struct Sponge {
    rate: usize,
    /// The function's own bits, and the first of the padding.
    suffix: u8,
}

/// The states, with each word in little-endian order.
struct States([State1600; Sponge::WAYS]);

impl Sponge {
    /// How many messages are hashed at once.
    pub const WAYS: usize = 4;

    /// SHA3-256.
    pub const SHA3_256: Self = Self { rate: 136, suffix: 0x06 };
    /// SHA3-512.
    pub const SHA3_512: Self = Self { rate: 72, suffix: 0x06 };
    /// SHAKE256.
    pub const SHAKE256: Self = Self { rate: 136, suffix: 0x1f };

    /// Fills each output from its message. A message is some parts end to end. Each part has the
    /// same length in all the messages, and so have the outputs.
    pub fn hash(self, messages: [&[&[u8]]; Self::WAYS], mut outputs: [&mut [u8]; Self::WAYS]) {
        let (mut states, mut at) = (States([[0; _]; _]), 0);
        for part in 0..messages[0].len() {
            let (len, mut done) = (messages[0][part].len(), 0);
            assert!(messages.iter().all(|message| message[part].len() == len));
            while done < len {
                let count = (len - done).min(self.rate - at);
                for (state, message) in states.bytes().zip(messages) {
                    let pairs = state[at..][..count].iter_mut().zip(&message[part][done..]);
                    pairs.for_each(|(own, byte)| *own ^= byte);
                }
                (at, done) = (at + count, done + count);
                if at == self.rate {
                    states.permute();
                    at = 0;
                }
            }
        }
        for state in states.bytes() {
            state[at] ^= self.suffix;
            state[self.rate - 1] ^= 0x80;
        }
        let len = outputs[0].len();
        for done in (0..len).step_by(self.rate) {
            states.permute();
            let count = self.rate.min(len - done);
            for (state, output) in states.bytes().zip(&mut outputs) {
                output[done..][..count].copy_from_slice(&state[..count]);
            }
        }
    }

    /// As [`hash`](Self::hash), for outputs of `N` bytes and the messages that `parts` gives.
    pub fn digests<'a, const N: usize, const PARTS: usize>(
        self,
        parts: impl FnMut(usize) -> [&'a [u8]; PARTS],
    ) -> [[u8; N]; Self::WAYS] {
        let (messages, mut digests) = (core::array::from_fn(parts), [[0; N]; _]);
        self.hash(
            messages.each_ref().map(|parts| &parts[..]),
            digests.each_mut().map(|digest| &mut digest[..]),
        );
        digests
    }
}

impl States {
    fn bytes(&mut self) -> impl Iterator<Item = &mut [u8]> {
        self.0.iter_mut().map(|state| bytemuck::cast_slice_mut(state))
    }

    fn permute(&mut self) {
        self.0.as_flattened_mut().iter_mut().for_each(|word| *word = u64::from_le(*word));
        Keccak::new().with_backend(&mut *self);
        self.0.as_flattened_mut().iter_mut().for_each(|word| *word = word.to_le());
    }
}

impl BackendClosure for &mut States {
    fn call_once<B: Backend>(self) {
        let (groups, rest) = ParState1600::<B>::slice_as_chunks_mut(&mut self.0);
        groups.iter_mut().for_each(B::get_par_f1600());
        rest.iter_mut().for_each(B::get_f1600());
    }
}
