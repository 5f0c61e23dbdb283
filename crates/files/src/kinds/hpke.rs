//! age's recipients that are built on HPKE: the hybrid `age1pq`, and the tagged `age1tag` and
//! `age1tagpq`, whose secret keys live in hardware. See <https://c2sp.org/age>.

use super::{degenerate, x25519};
use crate::format::file_key::FileKey;
use crate::format::stanza::{self, MALFORMED, Stanza};
use crate::{Error, Result};
use codekem::degenerate::is_lopsided;
use hkdf::Hkdf;
use hpke::aead::ChaCha20Poly1305;
use hpke::kdf::HkdfSha256;
use hpke::kem::{DhP256HkdfSha256, MlKem768P256, XWingRejectNonContrib as XWing};
use hpke::{Deserializable, HpkeError, Kem, OpModeR, OpModeS, Serializable};
use p256::elliptic_curve::sec1::ToSec1Point;
use sha2::{Digest, Sha256};
use zeroize::Zeroizing;

/// An ML-KEM-768 public key is a vector, then a seed of 32 bytes.
const ML_KEM_VECTOR_LEN: usize = 1152;
const ML_KEM_KEY_LEN: usize = ML_KEM_VECTOR_LEN + 32;
const X_WING_CIPHERTEXT_LEN: usize = 1120;
const COMPRESSED_POINT_LEN: usize = 33;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Hybrid,
    Tagged,
    TaggedHybrid,
}

impl Kind {
    pub fn tag(self) -> &'static str {
        match self {
            Self::Hybrid => "mlkem768x25519",
            Self::Tagged => "p256tag",
            Self::TaggedHybrid => "mlkem768p256tag",
        }
    }

    /// HPKE's `info`, which is also the salt of a key's tag.
    fn label(self) -> Vec<u8> {
        format!("age-encryption.org/{}", self.tag()).into()
    }
}

#[derive(Clone)]
pub struct PublicKey {
    pub kind: Kind,
    /// As the recipient's text holds them.
    pub bytes: Vec<u8>,
}

impl PublicKey {
    pub fn new(kind: Kind, bytes: &[u8]) -> Result<Self> {
        let is_valid = match kind {
            Kind::Hybrid => parse::<XWing>(bytes).is_ok(),
            Kind::Tagged => decompress(bytes).is_ok(),
            Kind::TaggedHybrid => parse::<MlKem768P256>(bytes).is_ok(),
        };
        if !is_valid {
            return Err(invalid());
        }
        if kind != Kind::Tagged && is_lopsided(&bytes[..ML_KEM_VECTOR_LEN]) {
            return Err(degenerate("its ML-KEM part is not random"));
        }
        if kind == Kind::Hybrid {
            x25519::public_key(*bytes.last_chunk().ok_or_else(invalid)?)?;
        }
        Ok(Self { kind, bytes: bytes.into() })
    }

    pub fn wrap(&self, file_key: &FileKey) -> Result<Stanza> {
        let (label, bytes) = (self.kind.label(), &self.bytes[..]);
        let ((enc, body), tagged_point) = match self.kind {
            Kind::Hybrid => (seal::<XWing>(bytes, &label, file_key)?, None),
            Kind::Tagged => {
                (seal::<DhP256HkdfSha256>(&decompress(bytes)?, &label, file_key)?, Some(bytes))
            }
            Kind::TaggedHybrid => {
                (seal::<MlKem768P256>(bytes, &label, file_key)?, Some(&bytes[ML_KEM_KEY_LEN..]))
            }
        };
        let mut stanza = Stanza::new(self.kind.tag(), &[], &body);
        stanza.args.extend(tagged_point.map(|point| stanza::encode(&key_tag(point, &enc, &label))));
        stanza.args.push(stanza::encode(&enc));
        Ok(stanza)
    }
}

fn invalid() -> Error {
    Error::other("its checksum is right, but its contents are no valid key")
}

fn parse<K: Kem>(bytes: &[u8]) -> Result<K::PublicKey> {
    K::PublicKey::from_bytes(bytes).map_err(|_| invalid())
}

fn decompress(point: &[u8]) -> Result<Vec<u8>> {
    match (point.len(), point.first(), p256::PublicKey::from_sec1_bytes(point)) {
        (COMPRESSED_POINT_LEN, Some(2 | 3), Ok(key)) => {
            Ok(key.to_sec1_point(false).as_bytes().into())
        }
        _ => Err(invalid()),
    }
}

/// HPKE's `SealBase`, which gives `enc` and the ciphertext.
fn seal<K: Kem>(key: &[u8], info: &[u8], file_key: &FileKey) -> Result<(Vec<u8>, Vec<u8>)> {
    let sealed = hpke::single_shot_seal::<ChaCha20Poly1305, HkdfSha256, K>(
        &OpModeS::Base,
        &parse::<K>(key)?,
        info,
        file_key.as_bytes(),
        &[],
    );
    sealed.map(|(enc, body)| (enc.to_bytes().to_vec(), body)).map_err(Error::other)
}

/// What lets a plugin see that a stanza is for its key, without waking the hardware.
fn key_tag(point: &[u8], enc: &[u8], salt: &[u8]) -> Vec<u8> {
    let input = [enc, &Sha256::digest(point)[..4]].concat();
    Hkdf::<Sha256>::extract(Some(salt), &input).0[..4].to_vec()
}

/// The secret key of an `age1pq` recipient.
pub struct SecretKey(<XWing as Kem>::PrivateKey);

impl SecretKey {
    pub fn new(seed: &[u8]) -> Result<Self> {
        Deserializable::from_bytes(seed).map(Self).map_err(|_| invalid())
    }

    pub fn public(&self) -> PublicKey {
        PublicKey { kind: Kind::Hybrid, bytes: XWing::sk_to_pk(&self.0).to_bytes().to_vec() }
    }

    pub fn unwrap(&self, stanza: &Stanza) -> Result<Option<FileKey>> {
        let ([enc], FileKey::WRAPPED_LEN) = (&stanza.args[..], stanza.body.len()) else {
            return Err(MALFORMED);
        };
        let enc = stanza::decode::<X_WING_CIPHERTEXT_LEN>(enc)?;
        let opened = hpke::single_shot_open::<ChaCha20Poly1305, HkdfSha256, XWing>(
            &OpModeR::Base,
            &self.0,
            &Deserializable::from_bytes(&enc).map_err(|_| MALFORMED)?,
            &Kind::Hybrid.label(),
            &stanza.body,
            &[],
        );
        match opened.map(Zeroizing::new) {
            Ok(bytes) => Ok(FileKey::from_bytes(&bytes)),
            Err(HpkeError::DecapError) => Err(MALFORMED),
            Err(_) => Ok(None),
        }
    }
}
