//! `ssh-rsa`: RSA-OAEP with SHA-256, by AWS-LC, which decrypts in constant time.

use crate::format::file_key::FileKey;
use crate::kinds::degenerate;
use crate::{Error, Result};
use aws_lc_rs::rsa::{OAEP_SHA256_MGF1SHA256 as OAEP, PublicKeyComponents};
use aws_lc_rs::rsa::{OaepPrivateDecryptingKey, OaepPublicEncryptingKey};
use aws_lc_rs::rsa::{PrivateDecryptingKey, PublicEncryptingKey};
use crypto_bigint::{BoxedUint, NonZero};
use pkcs1::RsaPrivateKeyRef;
use pkcs8::der::asn1::{OctetStringRef, UintRef};
use pkcs8::{PrivateKeyInfoRef, SecretDocument};
use ssh_key::Mpint;
use ssh_key::private::RsaKeypair;
use ssh_key::public::RsaPublicKey;
use std::ops::RangeInclusive;
use zeroize::Zeroizing;

pub const TAG: &str = "ssh-rsa";
const LABEL: &[u8] = b"age-encryption.org/v1/ssh-rsa";
const BITS: RangeInclusive<u32> = 2048..=8192;
/// NIST SP 800-89, section 5.3.3, wants no factor up to this in a modulus.
const SMALL_FACTOR: u32 = 751;

#[derive(Clone)]
pub struct PublicKey(PublicEncryptingKey);

impl PublicKey {
    pub fn new(key: &RsaPublicKey) -> Result<Self> {
        let (n, e) = (key.n().as_bytes(), key.e().as_bytes());
        if !BITS.contains(&key.key_size()) {
            let (bits, least, most) = (key.key_size(), BITS.start(), BITS.end());
            let cause = format!("the RSA key has {bits} bits, but must have {least} to {most}");
            return Err(Error::Other(cause));
        }
        if e == [1] || remainder(e, 2) == 0 {
            return Err(degenerate("its exponent is 1, or even"));
        }
        if (2..=SMALL_FACTOR).any(|divisor| remainder(n, divisor) == 0) {
            return Err(degenerate("its modulus has a small factor"));
        }
        PublicKeyComponents { n, e }.try_into().map(Self).map_err(unsound)
    }

    pub fn wrap(&self, file_key: &FileKey) -> Result<Vec<u8>> {
        let key = OaepPublicEncryptingKey::new(self.0.clone()).map_err(unsound)?;
        let mut body = vec![0; key.ciphertext_size()];
        key.encrypt(&OAEP, file_key.as_bytes(), &mut body, Some(LABEL)).map_err(unsound)?;
        Ok(body)
    }
}

pub struct SecretKey(PrivateDecryptingKey);

impl SecretKey {
    pub fn new(key: &RsaPrivateKeyRef) -> Result<Self> {
        let pkcs1 = SecretDocument::encode_msg(key).map_err(unsound)?;
        let octets = OctetStringRef::new(pkcs1.as_bytes()).map_err(unsound)?;
        let pkcs8 = PrivateKeyInfoRef::new(pkcs1::ALGORITHM_ID, octets);
        let pkcs8 = SecretDocument::encode_msg(&pkcs8).map_err(unsound)?;
        PrivateDecryptingKey::from_pkcs8(pkcs8.as_bytes()).map(Self).map_err(unsound)
    }

    pub fn unwrap(&self, body: &[u8]) -> Option<FileKey> {
        let key = OaepPrivateDecryptingKey::new(self.0.clone()).ok()?;
        let mut message = Zeroizing::new(vec![0; key.min_output_size()]);
        FileKey::from_bytes(key.decrypt(&OAEP, body, &mut message, Some(LABEL)).ok()?)
    }
}

pub fn public_half(key: &RsaPrivateKeyRef) -> Result<RsaPublicKey> {
    let number = |number: UintRef| Mpint::from_bytes(number.as_bytes()).map_err(unsound);
    RsaPublicKey::new(number(key.public_exponent)?, number(key.modulus)?).map_err(unsound)
}

/// Gives `then` an OpenSSH key in the form of PKCS #1, which also has d mod (p - 1) and
/// d mod (q - 1).
pub fn with_pkcs1<T>(
    key: &RsaKeypair,
    then: impl FnOnce(&RsaPrivateKeyRef) -> Result<T>,
) -> Result<T> {
    let (public, secret) = (key.public(), key.private());
    let exponent1 = reduced_exponent(secret.d(), secret.p())?;
    let exponent2 = reduced_exponent(secret.d(), secret.q())?;
    let number = |bytes| UintRef::new(bytes).map_err(unsound);
    then(&RsaPrivateKeyRef {
        modulus: number(public.n().as_bytes())?,
        public_exponent: number(public.e().as_bytes())?,
        private_exponent: number(secret.d().as_bytes())?,
        prime1: number(secret.p().as_bytes())?,
        prime2: number(secret.q().as_bytes())?,
        exponent1: number(&exponent1)?,
        exponent2: number(&exponent2)?,
        coefficient: number(secret.iqmp().as_bytes())?,
        other_prime_infos: None,
    })
}

/// d mod (prime - 1), in constant time.
fn reduced_exponent(d: &Mpint, prime: &Mpint) -> Result<Zeroizing<Box<[u8]>>> {
    let widen = |number: &Mpint| {
        BoxedUint::from_be_slice(number.as_bytes(), *BITS.end())
            .map(Zeroizing::new)
            .map_err(unsound)
    };
    let order = NonZero::new(widen(prime)?.wrapping_sub(BoxedUint::one())).into_option();
    let order = Zeroizing::new(order.ok_or_else(|| unsound(()))?);
    Ok(Zeroizing::new(Zeroizing::new(widen(d)?.rem(&*order)).to_be_bytes()))
}

fn remainder(big_endian: &[u8], divisor: u32) -> u32 {
    big_endian.iter().fold(0, |rest, &byte| (rest << 8 | u32::from(byte)) % divisor)
}

fn unsound<E>(_: E) -> Error {
    Error::other("the RSA key's numbers do not fit together")
}
