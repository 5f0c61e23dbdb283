//! The two steps that visit the whole support. Both are an FFT, and work in its order.

use crate::research::specialise;
use alloc::{vec, vec::Vec};
use codekem_arch::{Backend, Block, Lanes, Vector, dispatch, kernel};
use codekem_math::bits::word_ones;
use codekem_math::fft;
use codekem_math::field::Sliced;
use codekem_math::polynomial::Polynomial;
use codekem_math::wiped::Wiped;
use zeroize::Zeroizing;

/// Stands for the place of an element that is not in the support.
const NOWHERE: u16 = u16::MAX;

/// A bit for each of the FFT's positions, in words of 64.
type Bits = [u64; fft::MAX_BLOCKS * 4];

/// A support α₀ … αₙ₋₁. Element αⱼ has the *place* j, and a *position* in the FFT.
pub(super) struct Support {
    backend: Backend,
    m: usize,
    /// The position of each place.
    positions: Zeroizing<Vec<u16>>,
    /// The place of each position, or [`NOWHERE`].
    places: Zeroizing<Vec<u16>>,
    /// 1 / g(α) at each position.
    weights: Values,
}

/// An element for each position, as [`Sliced`] blocks of any field.
struct Values(Wiped<Block>);

impl Values {
    fn new(m: usize) -> Self {
        Self(Wiped::zeros(fft::blocks(m) * m))
    }

    fn sliced<const M: usize>(&mut self) -> &mut [Sliced<M>] {
        bytemuck::cast_slice_mut(&mut self.0)
    }
}

impl Support {
    /// Takes elements that lie in the field.
    pub fn new(
        backend: Backend,
        m: usize,
        g: &[u16],
        elements: &[u16],
    ) -> Result<Self, &'static str> {
        let positions =
            Zeroizing::new(elements.iter().map(|&alpha| position(m, alpha)).collect::<Vec<_>>());
        let mut places = Zeroizing::new(vec![NOWHERE; 1 << fft::dimension(m)]);
        for (place, &position) in positions.iter().enumerate() {
            if core::mem::replace(&mut places[usize::from(position)], place as u16) != NOWHERE {
                return Err("the support repeats an element");
            }
        }
        if elements.len() < g.len() {
            return Err("the support must have more than t elements");
        }

        let mut support = Self { backend, m, positions, places, weights: Values::new(m) };
        let mut values = support.evaluate(g);
        if !support.places_of_zeros(&values).is_empty() {
            return Err("the Goppa polynomial has a root in the support");
        }
        // One at a time, since g may have roots elsewhere.
        specialise!(backend, m, |l, M| values.sliced::<M>().iter_mut().for_each(|v| v.invert(l)));
        support.weights = values;
        Ok(support)
    }

    /// n.
    pub fn len(&self) -> usize {
        self.positions.len()
    }

    /// Σ cⱼ·αⱼ^k / g(αⱼ) for each k below `count`, where cⱼ is bit j of `word`.
    pub fn power_sums(&self, word: &[u8], count: usize) -> Zeroizing<Vec<u16>> {
        let mut bits = Zeroizing::new([0; _]);
        self.scatter(word, &mut bits);
        let mut values = Values::new(self.m);
        dispatch!(self.backend, |l| self.weigh(l, &bits, &mut values));
        let mut sums = Zeroizing::new(vec![0; count]);
        specialise!(self.backend, self.m, |l, M| fft::power_sums(
            l,
            values.sliced::<M>(),
            &mut sums
        ));
        sums
    }

    /// The places at which `polynomial` is zero, in no order.
    pub fn zeros(&self, polynomial: &Polynomial) -> Vec<u32> {
        self.places_of_zeros(&self.evaluate(polynomial.coefficients()))
    }

    /// The places of those `elements` that are in the support.
    pub fn places(&self, elements: &[u16]) -> Vec<u32> {
        let mut places = Vec::with_capacity(elements.len());
        places.extend(
            elements.iter().filter_map(|&alpha| self.place(position(self.m, alpha).into())),
        );
        places
    }

    fn place(&self, position: usize) -> Option<u32> {
        Some(self.places[position]).filter(|&place| place != NOWHERE).map(u32::from)
    }

    fn evaluate(&self, polynomial: &[u16]) -> Values {
        let mut values = Values::new(self.m);
        specialise!(self.backend, self.m, |l, M| fft::evaluate(
            l,
            polynomial,
            values.sliced::<M>()
        ));
        values
    }

    /// Moves each bit of `word` from its place to its position.
    fn scatter(&self, word: &[u8], bits: &mut Bits) {
        for (bytes, positions) in word.chunks(8).zip(self.positions.chunks(64)) {
            let ones = bytes.iter().rev().fold(0, |ones, &byte| ones << 8 | u64::from(byte));
            for j in word_ones(ones & u64::MAX >> (64 - positions.len())) {
                let position = usize::from(positions[j]);
                bits[position / 64 % bits.len()] |= 1 << (position % 64);
            }
        }
    }

    /// Writes the weights at the positions in `bits`, and zero elsewhere.
    fn weigh<L: Lanes>(&self, l: L, bits: &Bits, values: &mut Values) {
        kernel!(l, {
            let blocks = values.0.chunks_exact_mut(self.m).zip(self.weights.0.chunks_exact(self.m));
            for ((values, weights), words) in blocks.zip(bits.as_chunks::<4>().0) {
                let mask = l.load(&bytemuck::cast(words.map(u64::to_le)));
                for (value, weight) in values.iter_mut().zip(weights) {
                    *value = (l.load(weight) & mask).block();
                }
            }
        })
    }

    fn places_of_zeros(&self, values: &Values) -> Vec<u32> {
        // Room for all, since growing would leave a copy behind.
        let mut places = Vec::with_capacity(codekem_math::recurrence::MAX_DEGREE);
        for (block, planes) in values.0.chunks_exact(self.m).enumerate() {
            let mut nonzero = [0; 4];
            for plane in planes {
                (0..4).for_each(|i| nonzero[i] |= plane.word(i));
            }
            for (i, nonzero) in nonzero.into_iter().enumerate() {
                let first = block * Block::BITS + 64 * i;
                places.extend(word_ones(!nonzero).filter_map(|bit| self.place(first + bit)));
            }
        }
        places
    }
}

/// The first position at which [`fft::element_at`] gives `element`.
fn position(m: usize, element: u16) -> u16 {
    let reversed = element.reverse_bits() >> (16 - m);
    if m < 9 { reversed & ((1 << (m - 1)) - 1) | reversed >> (m - 1) << 8 } else { reversed }
}
