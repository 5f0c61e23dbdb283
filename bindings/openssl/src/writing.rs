//! The forms of a key that only OpenSSL asks for: under a passphrase, and as text for people.

#![forbid(unsafe_code)]

use crate::boundary::Result;
use crate::keys::Keys;
use codekem::kem::{Encoding, SecretKey};
use codekem::rand_core::TryRng;
use codekem::{SysRng, Zeroizing};
use codekem_arch::scrubbed;
use pkcs8::PrivateKeyInfoRef;
use pkcs8::der::Decode;
use pkcs8::pkcs5::pbes2::{EncryptionScheme, Parameters, Pbkdf2Params};

/// OWASP's advice for PBKDF2 with HMAC-SHA256. OpenSSL's own keys get 2,048.
const ITERATIONS: u32 = 600_000;

/// The stack that PBKDF2 and AES use.
const STACK: usize = 32 << 10;

/// Takes an IV.
pub struct Cipher(fn([u8; 16]) -> EncryptionScheme);

impl Cipher {
    pub fn named(name: &[u8]) -> Result<Self> {
        Ok(Self(match &name.to_ascii_uppercase()[..] {
            b"AES-128-CBC" | b"AES128" => |iv| EncryptionScheme::Aes128Cbc { iv },
            b"AES-192-CBC" | b"AES192" => |iv| EncryptionScheme::Aes192Cbc { iv },
            b"AES-256-CBC" | b"AES256" => |iv| EncryptionScheme::Aes256Cbc { iv },
            _ => {
                let advice = "use -aes256, or for another cipher `openssl pkcs8 -topk8 -v2`";
                return Err(format!("cannot encrypt with {}: {advice}", name.escape_ascii()).into());
            }
        }))
    }
}

/// An EncryptedPrivateKeyInfo, with PBES2 (RFC 8018).
pub fn encrypted(
    key: &SecretKey,
    cipher: Cipher,
    passphrase: &[u8],
    encoding: Encoding,
) -> Result<Vec<u8>> {
    let (mut salt, mut iv) = ([0; 16], [0; 16]);
    SysRng.try_fill_bytes(&mut salt)?;
    SysRng.try_fill_bytes(&mut iv)?;
    let kdf = Pbkdf2Params::hmac_sha256(ITERATIONS, &salt).map_err(|it| it.to_string())?.into();
    let parameters = Parameters { kdf, encryption: cipher.0(iv) };

    let plain = key.to_pkcs8(Encoding::Der);
    let der = scrubbed::<STACK, _>(|| {
        PrivateKeyInfoRef::from_der(&plain)?.encrypt_with_params(parameters, passphrase)
    })?;
    Ok(match encoding {
        Encoding::Der => der.as_bytes().into(),
        Encoding::Pem => {
            let (label, ending) = ("ENCRYPTED PRIVATE KEY", pem_rfc7468::LineEnding::LF);
            pem_rfc7468::encode_string(label, ending, der.as_bytes())?.into()
        }
    })
}

/// What `openssl pkey -text` prints, laid out as for OpenSSL's own keys.
pub fn text(keys: &Keys, with_secret: bool) -> Result<Zeroizing<Vec<u8>>> {
    let public = keys.bare_public()?;
    let secret = keys.bare_secret().ok().filter(|_| with_secret);
    let kind = if secret.is_some() { "Private" } else { "Public" };
    let title = format!("{} {kind}-Key:\n", public.scheme());
    let parts = [secret.map(|key| ("priv", key.as_bytes())), Some(("pub", public.as_bytes()))];

    // To grow would leave a copy behind.
    let room = parts.iter().flatten().map(|(_, bytes)| 16 + 4 * bytes.len()).sum::<usize>();
    let mut text = Zeroizing::new(Vec::with_capacity(title.len() + room));
    text.extend(title.bytes());
    for (name, bytes) in parts.into_iter().flatten() {
        text.extend(format!("{name}:").bytes());
        for (i, byte) in bytes.chunks(1).enumerate() {
            text.extend(if i == 0 { "" } else { ":" }.bytes());
            text.extend(if i % 15 == 0 { "\n    " } else { "" }.bytes());
            text.extend(base16ct::lower::encode(byte, &mut [0; 2]).expect("two digits fit"));
        }
        text.push(b'\n');
    }
    Ok(text)
}
