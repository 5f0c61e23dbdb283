//! The files in which `ssh-keygen` keeps a secret key: OpenSSH's own format, PKCS #8, and the
//! older PEM of OpenSSL. Each may be under a passphrase.

use super::{PublicKey, SecretKey, rsa, unsupported};
use crate::keys::file::IS_BARE;
use crate::memory::require_memory;
use crate::{Error, Result};
use base64ct::{Base64, Encoding};
use cbc::cipher::block_padding::Pkcs7;
use cbc::cipher::{BlockCipherDecrypt, BlockModeDecrypt, KeyInit, KeyIvInit};
use md5::{Digest, Md5};
use pkcs1::RsaPrivateKeyRef;
use pkcs8::der::Decode;
use pkcs8::der::asn1::OctetStringRef;
use pkcs8::{EncryptedPrivateKeyInfoRef, ObjectIdentifier, PrivateKeyInfoRef};
use ssh_key::private::KeypairData;
use zeroize::Zeroizing;

/// RFC 8410, section 3.
const ED25519_OID: ObjectIdentifier = ObjectIdentifier::new_unwrap("1.3.101.112");

type Der = Zeroizing<Vec<u8>>;

pub enum Parsed {
    Plain(SecretKey),
    Protected(Protected),
}

/// A secret key under a passphrase.
pub enum Protected {
    /// Its public half is in the clear.
    OpenSsh(Box<ssh_key::PrivateKey>, PublicKey),
    Pkcs8(Der),
    /// PKCS #1, under the cipher that the header `DEK-Info` names (RFC 1421, section 4.6.1.3).
    Pkcs1 {
        decrypt: Decrypt,
        iv: Vec<u8>,
        der: Der,
    },
}

/// Takes the passphrase, the IV and the ciphertext.
type Decrypt = fn(&[u8], &[u8], &[u8]) -> Option<Der>;

/// Reads a block of PEM whose lines are trimmed.
pub fn parse(text: &str) -> Result<Parsed> {
    let mut lines = text.lines();
    let label = lines.next().and_then(|it| it.strip_prefix("-----BEGIN ")?.strip_suffix("-----"));
    if !lines.next_back().is_some_and(|line| line.starts_with("-----END ")) {
        return Err(Error::other("the key is cut short: its last line is missing"));
    }
    let dek_info = lines.clone().find_map(|line| line.strip_prefix("DEK-Info:"));
    let mut base64 = Zeroizing::new(String::with_capacity(text.len()));
    base64.extend(lines.filter(|line| !line.contains(':')));
    let der = Base64::decode_vec(&base64).map(Zeroizing::new).map_err(damaged);

    Ok(match (label.unwrap_or_default(), dek_info) {
        ("OPENSSH PRIVATE KEY", _) => match ssh_key::PrivateKey::from_bytes(&der?) {
            Ok(key) if key.is_encrypted() => {
                let public = PublicKey::new(key.public_key().key_data())?;
                Parsed::Protected(Protected::OpenSsh(key.into(), public))
            }
            Ok(key) => Parsed::Plain(from_openssh(&key)?),
            Err(ssh_key::Error::AlgorithmUnknown | ssh_key::Error::AlgorithmUnsupported { .. }) => {
                return Err(unsupported());
            }
            Err(error) => return Err(damaged(error)),
        },
        ("PRIVATE KEY", _) => Parsed::Plain(from_pkcs8(&der?)?),
        ("ENCRYPTED PRIVATE KEY", _) => Parsed::Protected(Protected::Pkcs8(der?)),
        ("RSA PRIVATE KEY", None) => Parsed::Plain(from_pkcs1(&der?)?),
        ("RSA PRIVATE KEY", Some(dek_info)) => Parsed::Protected(protected_pkcs1(dek_info, der?)?),
        (label, _) if label.contains("PRIVATE KEY") => return Err(unsupported()),
        _ => return Err(Error::other("this block of PEM is not a secret key")),
    })
}

impl Protected {
    pub fn public(&self) -> Option<&PublicKey> {
        match self {
            Self::OpenSsh(_, public) => Some(public),
            Self::Pkcs8(_) | Self::Pkcs1 { .. } => None,
        }
    }

    pub fn unlock(&self, passphrase: &[u8]) -> Result<SecretKey> {
        match self {
            Self::OpenSsh(key, _) => {
                from_openssh(&key.decrypt(passphrase).map_err(|_| Error::WrongPassphrase)?)
            }
            Self::Pkcs8(der) => {
                let key =
                    EncryptedPrivateKeyInfoRef::from_der(der).map_err(|_| unknown_cipher())?;
                if let Some(it) = key.encryption_algorithm.pbes2().and_then(|it| it.kdf.scrypt()) {
                    let blocks = it.cost_parameter.saturating_add(it.parallelization.into());
                    let bytes = blocks.saturating_mul(128 * u64::from(it.block_size));
                    require_memory(bytes, "the passphrase's hash")?;
                }
                from_pkcs8(key.decrypt(passphrase).map_err(|_| Error::WrongPassphrase)?.as_bytes())
            }
            Self::Pkcs1 { decrypt, iv, der } => {
                // Only the padding and the structure show whether the passphrase was right.
                let der = decrypt(passphrase, iv, der).ok_or(Error::WrongPassphrase)?;
                let key = RsaPrivateKeyRef::from_der(&der).map_err(|_| Error::WrongPassphrase)?;
                SecretKey::rsa(&key)
            }
        }
    }
}

fn from_openssh(key: &ssh_key::PrivateKey) -> Result<SecretKey> {
    match key.key_data() {
        KeypairData::Ed25519(pair) => SecretKey::ed25519(pair.private.as_ref()),
        KeypairData::Rsa(pair) => rsa::with_pkcs1(pair, SecretKey::rsa),
        _ => Err(unsupported()),
    }
}

fn from_pkcs8(der: &[u8]) -> Result<SecretKey> {
    let info = PrivateKeyInfoRef::from_der(der).map_err(damaged)?;
    let key = info.private_key.as_bytes();
    match info.algorithm.oid {
        pkcs1::ALGORITHM_OID => from_pkcs1(key),
        ED25519_OID => {
            let seed = <&OctetStringRef>::from_der(key).map_err(damaged)?;
            SecretKey::ed25519(seed.as_bytes().try_into().map_err(damaged)?)
        }
        _ if codekem::kem::Key::recognise(der).is_some() => Err(Error::other(IS_BARE)),
        _ => Err(unsupported()),
    }
}

fn from_pkcs1(der: &[u8]) -> Result<SecretKey> {
    SecretKey::rsa(&RsaPrivateKeyRef::from_der(der).map_err(damaged)?)
}

fn protected_pkcs1(dek_info: &str, der: Der) -> Result<Protected> {
    let (cipher, iv) = dek_info.trim().split_once(',').ok_or_else(unknown_cipher)?;
    let decrypt = match cipher {
        "AES-128-CBC" => decrypt_cbc::<aes::Aes128>,
        "AES-192-CBC" => decrypt_cbc::<aes::Aes192>,
        "AES-256-CBC" => decrypt_cbc::<aes::Aes256>,
        "DES-EDE3-CBC" => decrypt_cbc::<des::TdesEde3>,
        _ => return Err(unknown_cipher()),
    };
    Ok(Protected::Pkcs1 { decrypt, iv: base16ct::mixed::decode_vec(iv).map_err(damaged)?, der })
}

/// The key is OpenSSL's `EVP_BytesToKey`: a chain of MD5, salted with the start of the IV.
fn decrypt_cbc<C: BlockCipherDecrypt + KeyInit>(
    passphrase: &[u8],
    iv: &[u8],
    ciphertext: &[u8],
) -> Option<Der> {
    let mut key = Zeroizing::new([0; 32]);
    for start in [0, 16] {
        let hash = Md5::new().chain_update(&key[..start]).chain_update(passphrase);
        key[start..][..16].copy_from_slice(&hash.chain_update(iv.get(..8)?).finalize());
    }
    let cipher = cbc::Decryptor::<C>::new_from_slices(&key[..C::key_size()], iv).ok()?;
    let mut der = Zeroizing::new(ciphertext.to_vec());
    let len = cipher.decrypt_padded::<Pkcs7>(&mut der).ok()?.len();
    der.truncate(len);
    Some(der)
}

fn damaged<E>(_: E) -> Error {
    Error::other("the key is damaged")
}

fn unknown_cipher() -> Error {
    Error::other("the key is under an unknown cipher: `ssh-keygen -p` saves it under today's")
}
