//! The key and the error of each trial. Stored results name trials by number, so this stream is
//! frozen.
//!
//! 1. s₀ is the first output of SplitMix64 from the seed. s₁, s₂ and s₃ are its first three from
//!    s₀ ⊕ i, for trial i. They are the state of xoshiro256++.
//! 2. An output x gives the position ⌊x·bound / 2⁶⁴⌋. One that its list already holds is skipped.
//! 3. The lists are h₀, h₁, … with w/n₀ positions below r each, then the error with t below n₀·r.

use codekem_mdpc::research::Params;
use rand_core::{Rng, SeedableRng};
use rand_xoshiro::{SplitMix64, Xoshiro256PlusPlus};

/// Room for one trial after another.
pub struct Trial {
    /// The n₀ lists, one after another.
    pub key: Vec<u32>,
    pub error: Vec<u32>,
    params: Params,
    s0: u64,
    /// A bit for each position, all clear between lists.
    taken: Vec<u64>,
}

impl Trial {
    pub fn new(params: Params, seed: u64) -> Self {
        Self {
            key: vec![0; params.w()],
            error: vec![0; params.t()],
            params,
            s0: SplitMix64::seed_from_u64(seed).next_u64(),
            taken: vec![0; params.n().div_ceil(64)],
        }
    }

    /// Draws the key and the error of this trial.
    pub fn draw(&mut self, number: u64) {
        let mut mixer = SplitMix64::seed_from_u64(self.s0 ^ number);
        let state = [self.s0, mixer.next_u64(), mixer.next_u64(), mixer.next_u64()];
        let mut bytes = [0; 32];
        bytes.copy_from_slice(state.map(u64::to_le_bytes).as_flattened());
        let mut rng = Xoshiro256PlusPlus::from_seed(bytes);
        for block in self.key.chunks_mut(self.params.d()) {
            distinct(&mut rng, self.params.r(), &mut self.taken, block);
        }
        distinct(&mut rng, self.params.n(), &mut self.taken, &mut self.error);
    }
}

/// Fills the list with distinct positions below `bound`, which is at least twice its length.
#[inline(always)]
fn distinct(rng: &mut impl Rng, bound: usize, taken: &mut [u64], list: &mut [u32]) {
    for slot in list.iter_mut() {
        loop {
            let position = ((u128::from(rng.next_u64()) * bound as u128) >> 64) as usize;
            let (word, bit) = (&mut taken[position / 64], 1 << (position % 64));
            if *word & bit == 0 {
                *word |= bit;
                *slot = position as u32;
                break;
            }
        }
    }
    taken[..bound.div_ceil(64)].fill(0);
}
