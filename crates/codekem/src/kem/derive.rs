//! The public key of a secret key.

use super::{PublicKey, SecretKey, from_seed};
use crate::Error;
use crate::algorithm::Algorithm;
use crate::buffer::Public;
use alloc::boxed::Box;
use codekem_arch::{Backend, Scratch, ct};
use codekem_math::ring::{Period, Ring};
use codekem_mdpc::bike;

impl SecretKey<'_> {
    /// Works out the public key, which takes as long as key generation.
    pub fn public_key(&self) -> Result<PublicKey<'static>, Error> {
        let (scheme, bytes) = (self.scheme(), self.as_bytes());
        if let Algorithm::Bike(params) = scheme.algorithm() {
            return Ok(PublicKey::new(scheme, Public::Owned(quotient(params, bytes))));
        }
        // HQC's secret key is its seed, and Classic McEliece's starts with it.
        let (public, again) = from_seed(scheme, &bytes[..scheme.seed_len()])?;
        // Every real key gives the same answer.
        match ct::Mask::equal_bytes(bytes, again.as_bytes()).declassify() {
            true => Ok(public),
            false => Err(Error::Malformed { what: "secret key", why: "it does not fit its seed" }),
        }
    }
}

/// h = h₁ / h₀. BIKE's secret key keeps no seed.
fn quotient(params: &bike::Params, secret_key: &[u8]) -> Box<[u8]> {
    let (r, len) = (params.r, params.public_key_len());
    let (ring, mut public_key) = (Ring::new(Backend::current(), r), crate::buffer::zeroed(len));
    Scratch::on_stack(2 * Ring::blocks_for(r) + Ring::inversion_blocks(r), &mut |mut scratch| {
        let (h0, inverse) = (ring.read(&secret_key[..len], &mut scratch), ring.zero(&mut scratch));
        ring.invert(Period::of(r), h0, inverse, scratch.lend());
        let h1 = ring.read(&secret_key[len..2 * len], &mut scratch);
        let h = ring.zero(&mut scratch);
        ring.add_product(h, h1, inverse, scratch);
        public_key.copy_from_slice(ring.bytes(h));
    });
    ct::declassify(&mut public_key);
    public_key
}
