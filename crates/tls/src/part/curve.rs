//! Diffie-Hellman on elliptic curves, with the encodings and checks of RFC 8446, sections 4.2.8.2
//! and 7.4.2. The server's "ciphertext" is a public key of its own.

use super::{Lengths, Part, PublicKey, SecretKey};
use crate::Error;
use codekem::Zeroizing;
use codekem::degenerate::has_low_order;
use codekem::family::Rng;
use codekem_arch::scrubbed;
use p256::elliptic_curve::point::AffineCoordinates;
use p256::elliptic_curve::sec1::{FromSec1Point, ModulusSize, ToSec1Point};
use p256::elliptic_curve::{self as ec, CurveArithmetic, CurveGroup, FieldBytesSize};

/// The stack that the libraries use.
const STACK: usize = 32 << 10;

#[derive(Clone, Copy)]
pub struct Curve {
    point_len: usize,
    /// Also that of the shared secret.
    scalar_len: usize,
    /// The bits of a scalar's first byte that may be set.
    first_bits: u8,
    /// Writes a scalar's point. It gives `None` if the scalar is out of range.
    public_key: fn(scalar: &[u8], point: &mut [u8]) -> Option<()>,
    is_valid: fn(point: &[u8]) -> bool,
    /// Writes the secret of a scalar and a point, both valid.
    agree: fn(scalar: &[u8], point: &[u8], secret: &mut [u8]),
}

pub const X25519: Curve = Curve {
    point_len: 32,
    scalar_len: 32,
    first_bits: 0xff,
    public_key: |scalar, point| {
        point.copy_from_slice(&codekem::x25519::public_key(array(scalar)));
        Some(())
    },
    is_valid: |point| !has_low_order(array(point)),
    agree: |scalar, point, secret| {
        secret.copy_from_slice(&codekem::x25519::agree(array(scalar), array(point)))
    },
};

pub const X448: Curve = Curve {
    point_len: 56,
    scalar_len: 56,
    first_bits: 0xff,
    public_key: |scalar, point| {
        point.copy_from_slice(&crrl::x448::x448_base(array(scalar)));
        Some(())
    },
    is_valid: |point| !has_low_order_448(array(point)),
    agree: |scalar, point, secret| {
        secret.copy_from_slice(&crrl::x448::x448(array(point), array(scalar)))
    },
};

pub const P256: Curve = nist::<p256::NistP256>(32, 0xff);
pub const P384: Curve = nist::<p384::NistP384>(48, 0xff);
pub const P521: Curve = nist::<p521::NistP521>(66, 0x01);

fn array<const N: usize>(bytes: &[u8]) -> &[u8; N] {
    bytes.try_into().expect("the length is right")
}

/// Whether every scalar takes this point to zero: it is 0, 1 or -1 modulo p = 2^448 - 2^224 - 1.
fn has_low_order_448(point: &[u8; 56]) -> bool {
    let (low, high) = point.split_at(28);
    let is = |half: &[u8], first, rest| half[0] == first && half[1..] == [rest; 27];
    let is_small = is(high, 0, 0) && (is(low, 0, 0) || is(low, 1, 0));
    let is_p_or_below = is(high, 0xfe, 0xff) && (is(low, 0xff, 0xff) || is(low, 0xfe, 0xff));
    let is_above_p = is(high, 0xff, 0xff) && is(low, 0, 0);
    is_small || is_p_or_below || is_above_p
}

/// Points are uncompressed, and the secret is the x coordinate.
const fn nist<C>(scalar_len: usize, first_bits: u8) -> Curve
where
    C: CurveArithmetic<AffinePoint: FromSec1Point<C> + ToSec1Point<C>>,
    FieldBytesSize<C>: ModulusSize,
{
    const UNCOMPRESSED: u8 = 4;
    Curve {
        point_len: 1 + 2 * scalar_len,
        scalar_len,
        first_bits,
        public_key: |scalar, point| {
            let key = ec::SecretKey::<C>::from_slice(scalar).ok()?.public_key();
            point.copy_from_slice(key.to_sec1_point(false).as_bytes());
            Some(())
        },
        is_valid: |point| {
            point[0] == UNCOMPRESSED && ec::PublicKey::<C>::from_sec1_bytes(point).is_ok()
        },
        agree: |scalar, point, secret| {
            let scalar = ec::SecretKey::<C>::from_slice(scalar).expect("it is in range");
            let point = ec::PublicKey::<C>::from_sec1_bytes(point).expect("it is on the curve");
            let product = point.to_projective() * *scalar.to_nonzero_scalar();
            secret.copy_from_slice(&product.to_affine().x())
        },
    }
}

struct Scalar(Curve, Zeroizing<Vec<u8>>);
struct Point(Curve, Vec<u8>);

impl Curve {
    /// Draws a scalar, and writes its point.
    fn draw(self, rng: &mut Rng, point: &mut [u8]) -> Result<Scalar, Error> {
        /// One draw in 2^32 is out of range on P-256, and fewer on the others.
        const ATTEMPTS: usize = 8;
        let mut scalar = Zeroizing::new(vec![0; self.scalar_len]);
        for _ in 0..ATTEMPTS {
            rng.try_fill_bytes(&mut scalar)?;
            scalar[0] &= self.first_bits;
            if (self.public_key)(&scalar, point).is_some() {
                return Ok(Scalar(self, scalar));
            }
        }
        Err(Error::Randomness)
    }

    fn check(self, point: &[u8]) -> Result<(), Error> {
        let refusal = Error::Share("its point is off the curve, or of low order");
        (self.is_valid)(point).then_some(()).ok_or(refusal)
    }
}

impl Part for Curve {
    fn lengths(&self) -> Lengths {
        Lengths { share: self.point_len, reply: self.point_len, secret: self.scalar_len }
    }

    fn generate(&self, rng: &mut Rng, share: &mut [u8]) -> Result<Box<dyn SecretKey>, Error> {
        Ok(Box::new(scrubbed::<STACK, _>(|| self.draw(rng, share))?))
    }

    fn read(&self, share: &[u8]) -> Result<Box<dyn PublicKey>, Error> {
        self.check(share)?;
        Ok(Box::new(Point(*self, share.into())))
    }
}

impl PublicKey for Point {
    fn encapsulate(&self, rng: &mut Rng, reply: &mut [u8], secret: &mut [u8]) -> Result<(), Error> {
        let Self(curve, point) = self;
        scrubbed::<STACK, _>(|| {
            (curve.agree)(&curve.draw(rng, reply)?.1, point, secret);
            Ok(())
        })
    }
}

impl SecretKey for Scalar {
    fn decapsulate(&self, reply: &[u8], secret: &mut [u8]) -> Result<(), Error> {
        let Self(curve, scalar) = self;
        curve.check(reply)?;
        scrubbed::<STACK, _>(|| (curve.agree)(scalar, reply, secret));
        Ok(())
    }
}
