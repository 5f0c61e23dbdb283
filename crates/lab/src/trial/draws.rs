//! The random numbers of a trial.

use rand_core::{Rng, SeedableRng};
use rand_xoshiro::{SplitMix64, Xoshiro256PlusPlus};

/// A stream for each trial of a seed.
pub struct Draws {
    s0: u64,
    rng: Xoshiro256PlusPlus,
    /// A bit for each position, all clear between lists.
    taken: Vec<u64>,
}

impl Draws {
    /// No list will have a bound above `most`.
    pub fn new(seed: u64, most: usize) -> Self {
        let s0 = SplitMix64::seed_from_u64(seed).next_u64();
        Self { s0, rng: stream(s0, 0), taken: vec![0; most.div_ceil(64)] }
    }

    pub fn start(&mut self, trial: u64) {
        self.rng = stream(self.s0, trial);
    }

    #[inline(always)]
    pub fn below(&mut self, bound: usize) -> usize {
        below(&mut self.rng, bound)
    }

    /// Fills a list, after its first `given`, with distinct positions below `bound`.
    #[inline(always)]
    pub fn distinct(&mut self, bound: usize, list: &mut [u32], given: usize) {
        let (given, rest) = list.split_at_mut(given);
        self.avoiding(bound, given, rest);
    }

    /// Fills a list with distinct positions below `bound`, of which none is to be `avoided`.
    #[inline(always)]
    pub fn avoiding(&mut self, bound: usize, avoided: &[u32], list: &mut [u32]) {
        let (mut rng, taken) = (self.rng.clone(), &mut self.taken[..bound.div_ceil(64)]);
        avoided.iter().for_each(|&position| taken[position as usize / 64] |= 1 << (position % 64));
        for slot in list.iter_mut() {
            loop {
                let position = below(&mut rng, bound);
                let (word, bit) = (&mut taken[position / 64], 1 << (position % 64));
                if *word & bit == 0 {
                    *word |= bit;
                    *slot = position as u32;
                    break;
                }
            }
        }
        taken.fill(0);
        self.rng = rng;
    }

    /// As [`distinct`](Self::distinct), for a list that is also kept as a one at each position's
    /// byte, in both halves of `twice`. Half its length is the bound.
    #[inline(always)]
    pub fn redraw(&mut self, list: &mut [u32], twice: &mut [u8]) {
        let (mut rng, bound) = (self.rng.clone(), twice.len() / 2);
        let (first, second) = twice.split_at_mut(bound);
        let second = &mut second[..bound];
        for &position in &*list {
            (first[position as usize], second[position as usize]) = (0, 0);
        }
        for slot in list {
            let mut position = below(&mut rng, bound);
            while first[position] != 0 {
                position = below(&mut rng, bound);
            }
            (*slot, first[position], second[position]) = (position as u32, 1, 1);
        }
        self.rng = rng;
    }

    /// So many distinct positions below `bound`.
    pub fn list(&mut self, bound: usize, count: usize) -> Vec<u32> {
        let mut list = vec![0; count];
        self.distinct(bound, &mut list, 0);
        list
    }
}

fn stream(s0: u64, trial: u64) -> Xoshiro256PlusPlus {
    let mut mixer = SplitMix64::seed_from_u64(s0 ^ trial);
    let state = [s0, mixer.next_u64(), mixer.next_u64(), mixer.next_u64()];
    let mut bytes = [0; 32];
    bytes.copy_from_slice(state.map(u64::to_le_bytes).as_flattened());
    Xoshiro256PlusPlus::from_seed(bytes)
}

#[inline(always)]
fn below(rng: &mut impl Rng, bound: usize) -> usize {
    ((u128::from(rng.next_u64()) * bound as u128) >> 64) as usize
}

#[test]
fn a_list_drawn_again_is_the_one_that_distinct_draws() {
    let (mut plain, mut laid_out) = (Draws::new(1, 20), Draws::new(1, 20));
    let (mut list, mut twice) = ([0; 15], [0; 40]);
    for _ in 0..100 {
        laid_out.redraw(&mut list, &mut twice);
        assert_eq!(list[..], plain.list(20, 15));
        assert_eq!(twice, std::array::from_fn(|i| u8::from(list.contains(&(i as u32 % 20)))));
    }
}
