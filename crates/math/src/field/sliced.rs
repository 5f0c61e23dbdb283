//! 256 field elements, one bit plane to a block.

use super::Field;
use crate::transpose::transpose_bits;
use bytemuck::{Pod, Zeroable};
use codekem_arch::{Block, Lanes, Vector, kernel, unroll};

/// 256 elements of GF(2^M). Bit `j` of block `i` is the coefficient of z^i in element `j`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub struct Sliced<const M: usize>(pub [Block; M]);

/// A [`Sliced`] in registers.
type Planes<L, const M: usize> = [<L as Lanes>::V; M];

/// Multiplies `a` by z.
#[inline(always)]
fn times_z<L: Lanes, const M: usize>(a: &Planes<L, M>) -> Planes<L, M> {
    let overflow = a[M - 1];
    let mut shifted = [overflow; M];
    for i in 1..M {
        let tap = Field::<M>::MODULUS >> i & 1 != 0;
        shifted[i] = if tap { a[i - 1] ^ overflow } else { a[i - 1] };
    }
    shifted
}

/// The product of `a` and the elements whose `j`-th plane is `b(j)`.
///
/// Horner's rule keeps just M sums and one plane of `b` live, which fits sixteen registers.
#[inline(always)]
pub(crate) fn product<L: Lanes, const M: usize>(
    l: L,
    a: &Sliced<M>,
    b: impl Fn(usize) -> L::V,
) -> Planes<L, M> {
    let mut sum = [l.zero(); M];
    unroll!(j in [12 11 10 9 8 7 6 5 4 3 2 1 0] {
        if j < M {
            sum = horner_step(l, &sum, a, b(j));
        }
    });
    sum
}

#[inline(always)]
fn horner_step<L: Lanes, const M: usize>(
    l: L,
    sum: &Planes<L, M>,
    a: &Sliced<M>,
    plane: L::V,
) -> Planes<L, M> {
    // Were the compiler to see that each step reads the same `a`, it would copy it to the stack.
    let a = core::hint::black_box(a);
    let mut sum = times_z::<L, M>(sum);
    for i in 0..M {
        sum[i] = (sum[i] ^ (l.load(&a.0[i]) & plane)).opaque();
    }
    sum
}

impl<const M: usize> Sliced<M> {
    /// 256 zeros.
    pub const ZERO: Self = Self([Block::ZERO; M]);

    /// Slices up to 256 elements, and fills the rest with zeros.
    pub fn from_elements<L: Lanes>(l: L, elements: &[u16]) -> Self {
        kernel!(l, {
            let mut bytes = [[Block::ZERO; 8]; 2];
            for (j, element) in elements[..elements.len().min(Block::BITS)].iter().enumerate() {
                [bytes[0][j % 8][j / 8], bytes[1][j % 8][j / 8]] = element.to_le_bytes();
            }
            let mut sliced = Self::ZERO;
            for (planes, bytes) in sliced.0.chunks_mut(8).zip(&bytes) {
                let mut rows = l.load_all(bytes);
                transpose_bits(&mut rows);
                for (plane, row) in planes.iter_mut().zip(rows) {
                    *plane = row.block();
                }
            }
            sliced
        })
    }

    /// Writes the first elements, as many as fit.
    pub fn write_elements<L: Lanes>(&self, l: L, elements: &mut [u16]) {
        kernel!(l, {
            let mut bytes = [[Block::ZERO; 8]; 2];
            for (planes, bytes) in self.0.chunks(8).zip(&mut bytes) {
                bytes[..planes.len()].copy_from_slice(planes);
                let mut rows = l.load_all(bytes);
                transpose_bits(&mut rows);
                l.store_all(bytes, &rows);
            }
            for (j, element) in elements.iter_mut().take(Block::BITS).enumerate() {
                *element = u16::from_le_bytes([bytes[0][j % 8][j / 8], bytes[1][j % 8][j / 8]]);
            }
        })
    }

    /// 256 copies of `element`.
    #[inline(always)]
    pub fn splat<L: Lanes>(l: L, element: u16) -> Self {
        let element = l.splat32(element.into()).opaque();
        let mut sliced = Self::ZERO;
        for i in 0..M {
            sliced.0[i] = element.spread_bit(i).block();
        }
        sliced
    }

    /// Adds `other`, element by element.
    #[inline(always)]
    pub fn add<L: Lanes>(&mut self, l: L, other: &Self) {
        for i in 0..M {
            self.0[i] = (l.load(&self.0[i]) ^ l.load(&other.0[i])).block();
        }
    }

    /// Multiplies by `other`, element by element.
    #[inline(never)]
    pub fn mul<L: Lanes>(&mut self, l: L, other: &Self) {
        kernel!(l, {
            let product = product(
                l,
                other,
                #[inline(always)]
                |j| l.load(&self.0[j]),
            );
            l.store_all(&mut self.0, &product);
        })
    }

    /// Adds the product of `a` and `b`, element by element.
    #[inline(never)]
    pub fn add_product<L: Lanes>(&mut self, l: L, a: &Self, b: &Self) {
        kernel!(l, {
            let product = product(
                l,
                a,
                #[inline(always)]
                |j| l.load(&b.0[j]),
            );
            for i in 0..M {
                self.0[i] = (l.load(&self.0[i]) ^ product[i]).block();
            }
        })
    }

    /// Takes the elements of `other` whose bit in `mask` is set.
    #[inline(always)]
    pub fn replace_if<L: Lanes>(&mut self, l: L, mask: L::V, other: &Self) {
        for i in 0..M {
            let own = l.load(&self.0[i]);
            self.0[i] = (own ^ (mask & (own ^ l.load(&other.0[i])))).block();
        }
    }

    /// Squares every element.
    #[inline(never)]
    pub fn square<L: Lanes>(&mut self, l: L) {
        kernel!(l, {
            let mut sum = [l.zero(); M];
            unroll!(j in [12 11 10 9 8 7 6 5 4 3 2 1 0] {
                if j < M {
                    sum = times_z::<L, M>(&times_z::<L, M>(&sum));
                    sum[0] ^= l.load(&self.0[j]);
                }
            });
            l.store_all(&mut self.0, &sum);
        })
    }

    /// Inverts every element, as a^(2^M − 2) by Itoh and Tsujii's chain. Zero stays zero.
    pub fn invert<L: Lanes>(&mut self, l: L) {
        // `self` is a^(2^ones − 1), and `ones` runs through the prefixes of M − 1 in binary.
        let (a, mut ones) = (*self, 1);
        for bit in (0..(M - 1).ilog2()).rev() {
            let half = *self;
            (0..ones).for_each(|_| self.square(l));
            self.mul(l, &half);
            ones *= 2;
            if (M - 1) >> bit & 1 != 0 {
                self.square(l);
                self.mul(l, &a);
                ones += 1;
            }
        }
        self.square(l);
    }

    /// Writes the inverses of `values`, none of which is zero, with three products for each and
    /// one inversion in all (Montgomery's trick).
    pub fn invert_all<L: Lanes>(l: L, values: &[Self], inverses: &mut [Self]) {
        let mut running = values[0];
        for (value, before) in values.iter().zip(&mut *inverses).skip(1) {
            *before = running;
            running.mul(l, value);
        }
        running.invert(l);
        for (value, before) in values.iter().zip(&mut *inverses).skip(1).rev() {
            before.mul(l, &running);
            running.mul(l, value);
        }
        inverses[0] = running;
    }

    /// A bit for each element, set where it is not zero.
    #[inline(always)]
    pub fn nonzero<L: Lanes>(&self, l: L) -> L::V {
        let mut any = l.zero();
        for plane in &self.0 {
            any = any | l.load(plane);
        }
        any
    }
}
