//! Keccak-f\[1600\] (FIPS 202, §3), on up to four states.
//!
//! The `keccak` crate does it wherever it has better instructions than AVX2's: ternary logic and
//! rotations on AVX-512, and the SHA-3 extension on AArch64. It also serves the portable back end.
//! For AVX2 we have rounds of our own, whose order spares the few registers there are.

use super::WAYS;
use crate::transpose::transpose_words;
use codekem_arch::{Backend, Block, Features, Lanes, Vector, dispatch, kernel, unroll};
use core::ops::BitXor;
use keccak::{BackendClosure, Keccak, ParState1600};

/// The words of a state, each in little-endian order. Word x + 5y is the lane (x, y).
pub type State = [u64; 25];

/// The rotation of each word in ρ (Table 2).
const OFFSETS: [usize; 25] =
    [0, 1, 62, 28, 27, 36, 44, 6, 55, 20, 3, 10, 43, 25, 39, 41, 45, 15, 21, 8, 18, 2, 61, 56, 14];

/// What ι adds in each round (Algorithms 5 and 6): seven bits of a shift register, at the places
/// 2^j − 1.
const ROUND_CONSTANTS: [u64; 24] = {
    let (mut constants, mut register, mut step) = ([0; 24], 1u8, 0);
    while step < 24 * 7 {
        constants[step / 7] |= (register as u64 & 1) << ((1 << (step % 7)) - 1);
        register = register << 1 ^ ((register >> 7) * 0x71);
        step += 1;
    }
    constants
};

/// Permutes the states. Those that are present come first.
pub fn permute(backend: Backend, states: [Option<&mut State>; WAYS]) {
    dispatch!(backend, |l| permute_on(l, states))
}

#[inline(always)]
fn permute_on<L: Lanes>(l: L, mut states: [Option<&mut State>; WAYS]) {
    if const { !matches!(L::FEATURES, Features::Avx2) } {
        Keccak::new().with_backend(ByLibrary(states))
    } else if let [Some(state), None, ..] = &mut states {
        one(l, state)
    } else {
        four(l, states)
    }
}

fn one<L: Lanes>(l: L, state: &mut State) {
    kernel!(l, rounds(Scalar, state))
}

/// The lanes of absent states hold zeros.
fn four<L: Lanes>(l: L, mut states: [Option<&mut State>; WAYS]) {
    kernel!(l, {
        // Six blocks of each state are transposed, and one word is left.
        let (mut words, mut last) = ([l.zero(); 25], Block::ZERO);
        let sources = states.each_ref().map(|state| state.as_deref().unwrap_or(&[0; _]));
        for (block, rows) in words.as_chunks_mut::<WAYS>().0.iter_mut().enumerate() {
            for i in 0..WAYS {
                rows[i] = l.load_at(bytemuck::bytes_of(sources[i]), 32 * block);
            }
            transpose_words(rows);
        }
        (0..WAYS).for_each(|i| last.set_word(i, sources[i][24]));
        words[24] = l.load(&last);

        rounds(Vectors(l), &mut words);

        for rows in words.as_chunks_mut().0 {
            transpose_words(rows);
        }
        unroll!(i in [0 1 2 3] {
            if let Some(state) = &mut states[i] {
                for (block, own) in state.as_chunks_mut::<4>().0.iter_mut().enumerate() {
                    *own = bytemuck::cast(words[WAYS * block + i].block());
                }
                state[24] = words[24].block().word(i);
            }
        });
    })
}

/// The 24 rounds, there and back between two arrays.
#[inline(always)]
fn rounds<A: Arithmetic>(arithmetic: A, state: &mut [A::Word; 25]) {
    let (mut other, mut parities) = (*state, [state[0]; 5]);
    for x in 0..5 {
        parities[x] = state[x] ^ state[x + 5] ^ state[x + 10] ^ state[x + 15] ^ state[x + 20];
    }
    for &[first, second] in ROUND_CONSTANTS.as_chunks().0 {
        round(arithmetic, state, &mut other, &mut parities, first);
        round(arithmetic, &other, state, &mut parities, second);
    }
}

/// Rnd (§3.3), a row of the result at a time. It takes the parities of the old state's columns, and
/// leaves those of the new one's.
#[cfg_attr(not(unoptimized), inline(always))]
fn round<A: Arithmetic>(
    arithmetic: A,
    old: &[A::Word; 25],
    new: &mut [A::Word; 25],
    parities: &mut [A::Word; 5],
    constant: u64,
) {
    // θ adds this to each column.
    let mut effect = *parities;
    unroll!(x in [0 1 2 3 4] {
        effect[x] = parities[(x + 4) % 5] ^ A::rotate(parities[(x + 1) % 5], 1);
    });
    unroll!(y in [0 1 2 3 4] {
        // θ, ρ and π
        let mut row = effect;
        unroll!(x in [0 1 2 3 4] {
            let column = (x + 3 * y) % 5;
            row[x] = A::rotate(old[column + 5 * x] ^ effect[column], OFFSETS[column + 5 * x]);
        });
        // χ and ι
        unroll!(x in [0 1 2 3 4] {
            let mut word = row[x] ^ A::and_not(row[(x + 2) % 5], row[(x + 1) % 5]);
            if (x, y) == (0, 0) {
                word = word ^ arithmetic.constant(constant);
            }
            new[x + 5 * y] = word;
            parities[x] = if y == 0 { word } else { parities[x] ^ word };
        });
    });
}

/// What a round does to words, whether of one state or of four.
trait Arithmetic: Copy {
    type Word: Copy + BitXor<Output = Self::Word>;
    fn constant(self, word: u64) -> Self::Word;
    fn and_not(a: Self::Word, b: Self::Word) -> Self::Word;
    fn rotate(word: Self::Word, count: usize) -> Self::Word;
}

#[derive(Clone, Copy)]
struct Scalar;

impl Arithmetic for Scalar {
    type Word = u64;

    #[inline(always)]
    fn constant(self, word: u64) -> u64 {
        word
    }

    #[inline(always)]
    fn and_not(a: u64, b: u64) -> u64 {
        a & !b
    }

    #[inline(always)]
    fn rotate(word: u64, count: usize) -> u64 {
        word.rotate_left(count as u32)
    }
}

#[derive(Clone, Copy)]
struct Vectors<L>(L);

impl<L: Lanes> Arithmetic for Vectors<L> {
    type Word = L::V;

    #[inline(always)]
    fn constant(self, word: u64) -> L::V {
        self.0.splat(word)
    }

    #[inline(always)]
    fn and_not(a: L::V, b: L::V) -> L::V {
        a.and_not(b)
    }

    #[inline(always)]
    fn rotate(word: L::V, count: usize) -> L::V {
        if count == 0 { word } else { word.shl(count) | word.shr(64 - count) }
    }
}

struct ByLibrary<'a>([Option<&'a mut State>; WAYS]);

impl BackendClosure for ByLibrary<'_> {
    fn call_once<B: keccak::Backend>(mut self) {
        let (mut states, mut count) = ([[0; _]; WAYS], 0);
        for state in self.0.iter().flatten() {
            states[count] = state.map(u64::from_le);
            count += 1;
        }
        if count == 1 {
            B::get_f1600()(&mut states[0]);
        } else {
            let (groups, rest) = ParState1600::<B>::slice_as_chunks_mut(&mut states);
            let needed = count.div_ceil(size_of::<ParState1600<B>>() / size_of::<State>());
            groups.iter_mut().take(needed).for_each(B::get_par_f1600());
            rest.iter_mut().for_each(B::get_f1600());
        }
        for (state, permuted) in self.0.iter_mut().flatten().zip(states) {
            **state = permuted.map(u64::to_le);
        }
    }
}
