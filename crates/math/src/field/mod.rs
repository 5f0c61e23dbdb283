//! The fields GF(2^M) = GF(2)\[z\]/f(z), for 2 ≤ M ≤ 13.
//!
//! An element is a `u16` whose bit `i` is the coefficient of z^i. Bulk work has two layouts:
//! [`Sliced`] multiplies 256 pairs of elements, and [`Packed`] multiplies 32 elements by one
//! scalar in less than half the time for each.
//!
//! M is a const generic so that a product unrolls. A scheme's other parameters are plain values.

mod packed;
mod sliced;

pub use packed::{Multiplier, Packed};
pub use sliced::Sliced;
pub(crate) use sliced::product;

use codekem_arch::ct::Mask;

/// The largest M.
pub const MAX_DEGREE: usize = 13;

/// f(z) for each M. Those for 12 and 13 are Classic McEliece's.
pub(crate) const MODULI: [u16; MAX_DEGREE + 1] =
    [0, 0, 0x7, 0xb, 0x13, 0x25, 0x43, 0x83, 0x11b, 0x203, 0x409, 0x805, 0x1009, 0x201b];

/// Arithmetic on single elements of GF(2^M).
pub struct Field<const M: usize>;

impl<const M: usize> Field<M> {
    /// f(z), with its leading term.
    pub const MODULUS: u16 = MODULI[M];

    /// The bits that an element may have set.
    pub const MASK: u16 = (1 << M) - 1;

    /// The product of a secret and a public element.
    pub fn scale(mut secret: u16, mut public: u16) -> u16 {
        let mut product = 0;
        while public != 0 {
            if public & 1 != 0 {
                product ^= secret;
            }
            let overflow = Mask::low_bit(u64::from(secret >> (M - 1)));
            secret = secret << 1 ^ (Self::MODULUS & overflow.word() as u16);
            public >>= 1;
        }
        product
    }

    /// The product of two public elements.
    pub const fn vartime_mul(mut a: u16, mut b: u16) -> u16 {
        let mut product = 0;
        while b != 0 {
            product ^= a * (b & 1);
            a = a << 1 ^ (Self::MODULUS * (a >> (M - 1)));
            b >>= 1;
        }
        product
    }

    /// The inverse of a public element, or zero for zero.
    pub const fn vartime_invert(a: u16) -> u16 {
        let (mut inverse, mut power, mut i) = (1, a, 1);
        while i < M {
            power = Self::vartime_mul(power, power);
            inverse = Self::vartime_mul(inverse, power);
            i += 1;
        }
        inverse
    }
}
