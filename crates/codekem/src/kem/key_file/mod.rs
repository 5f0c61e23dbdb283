//! Standard key files: SubjectPublicKeyInfo (RFC 5280) and PKCS #8 (RFC 5958), in DER or PEM.

mod der;
mod pem;

use super::{PublicKey, SecretKey};
use crate::buffer::{Public, Secret};
use crate::{Error, Scheme};
#[cfg(feature = "alloc")]
use alloc::{vec, vec::Vec};
use codekem_arch::{scrubbed, wipe};
use core::ops::Range;
#[cfg(feature = "alloc")]
use zeroize::Zeroizing;

/// Several times the largest key, with the dump that `openssl pkey -text` adds.
pub const MAX_KEY_FILE_LEN: usize = 16 << 20;

/// The stack that the libraries for DER and Base64 use.
const STACK: usize = 8 << 10;

/// How a standard key file is written. Readers take either.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    /// Binary.
    Der,
    /// Text, between `-----BEGIN` and `-----END` lines.
    Pem,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Public,
    Secret,
}

/// The key in a file, which has not been checked.
struct Found {
    kind: Kind,
    scheme: Scheme,
    /// Where its bytes are.
    range: Range<usize>,
}

fn refuse(why: &'static str) -> Error {
    Error::Malformed { what: "key file", why }
}

impl Scheme {
    /// The bytes that [`PublicKey::to_spki_into`] writes.
    pub fn spki_len(self, encoding: Encoding) -> usize {
        file_len(Kind::Public, self, encoding)
    }

    /// The bytes that [`SecretKey::to_pkcs8_into`] writes.
    pub fn pkcs8_len(self, encoding: Encoding) -> usize {
        file_len(Kind::Secret, self, encoding)
    }
}

impl<'a> PublicKey<'a> {
    /// Reads a SubjectPublicKeyInfo, in DER or PEM. The file names its scheme.
    ///
    /// ```
    /// use codekem::kem::{self, Encoding, PublicKey};
    ///
    /// let (key, _) = kem::generate("hqc-3".parse()?, &mut codekem::SysRng)?;
    /// let file = key.to_spki(Encoding::Pem);
    /// assert!(file.starts_with(b"-----BEGIN PUBLIC KEY-----"));
    /// assert_eq!(PublicKey::from_spki(&file)?, key);
    /// # Ok::<(), codekem::Error>(())
    /// ```
    #[cfg(feature = "alloc")]
    pub fn from_spki(file: &[u8]) -> Result<PublicKey<'static>, Error> {
        PublicKey::from_spki_in(file, &mut buffer_for(file)).map(PublicKey::into_owned)
    }

    /// The same, with the key kept in a `buffer` that is as long as the file.
    pub fn from_spki_in(file: &[u8], buffer: &'a mut [u8]) -> Result<Self, Error> {
        let (scheme, bytes) = extract(Kind::Public, file, buffer)?;
        PublicKey::from_bytes(scheme, bytes)?;
        Ok(Self::new(scheme, Public::Borrowed(bytes)))
    }

    /// The key as a SubjectPublicKeyInfo.
    #[cfg(feature = "alloc")]
    pub fn to_spki(&self, encoding: Encoding) -> Vec<u8> {
        let mut file = vec![0; self.scheme().spki_len(encoding)];
        self.to_spki_into(encoding, &mut file).expect("the file has room");
        file
    }

    /// Writes that over the first [`Scheme::spki_len`] bytes of `file`, and gives their count.
    pub fn to_spki_into(&self, encoding: Encoding, file: &mut [u8]) -> Result<usize, Error> {
        write(Kind::Public, self.scheme(), self.as_bytes(), encoding, file)
    }
}

impl<'a> SecretKey<'a> {
    /// Reads a PKCS #8 file without a passphrase, in DER or PEM. The file names its scheme.
    #[cfg(feature = "alloc")]
    pub fn from_pkcs8(file: &[u8]) -> Result<SecretKey<'static>, Error> {
        SecretKey::from_pkcs8_in(file, &mut buffer_for(file)).map(SecretKey::into_owned)
    }

    /// The same, with the key kept in a `buffer` that is as long as the file. It is wiped on drop.
    pub fn from_pkcs8_in(file: &[u8], buffer: &'a mut [u8]) -> Result<Self, Error> {
        let (scheme, bytes) = extract(Kind::Secret, file, buffer)?;
        let key = Self::new(scheme, Secret::Lent(bytes));
        SecretKey::from_bytes(scheme, key.as_bytes())?;
        Ok(key)
    }

    /// The key as a PKCS #8 file, without a passphrase.
    #[cfg(feature = "alloc")]
    pub fn to_pkcs8(&self, encoding: Encoding) -> Zeroizing<Vec<u8>> {
        let mut file = Zeroizing::new(vec![0; self.scheme().pkcs8_len(encoding)]);
        self.to_pkcs8_into(encoding, &mut file).expect("the file has room");
        file
    }

    /// Writes that over the first [`Scheme::pkcs8_len`] bytes of `file`, and gives their count.
    pub fn to_pkcs8_into(&self, encoding: Encoding, file: &mut [u8]) -> Result<usize, Error> {
        write(Kind::Secret, self.scheme(), self.as_bytes(), encoding, file)
    }
}

/// A key of either kind, for programs that take any file.
#[cfg(feature = "alloc")]
pub enum Key {
    /// From a SubjectPublicKeyInfo.
    Public(PublicKey<'static>),
    /// From PKCS #8.
    Secret(SecretKey<'static>),
}

#[cfg(feature = "alloc")]
impl Key {
    /// Of a file that has both kinds, this gives the secret key.
    pub fn read(file: &[u8]) -> Result<Self, Error> {
        let buffer = &mut buffer_for(file);
        Self::checked(locate(Kind::Secret, file, buffer)?, buffer)
    }

    /// The same, but `None` unless the file names one of our schemes.
    pub fn recognise(file: &[u8]) -> Option<Result<Self, Error>> {
        let buffer = &mut buffer_for(file);
        Some(Self::checked(locate(Kind::Secret, file, buffer).ok()?, buffer))
    }

    fn checked(Found { kind, scheme, range }: Found, der: &[u8]) -> Result<Self, Error> {
        Ok(match kind {
            Kind::Public => Self::Public(PublicKey::from_bytes(scheme, &der[range])?.into_owned()),
            Kind::Secret => Self::Secret(SecretKey::from_bytes(scheme, &der[range])?.into_owned()),
        })
    }

    /// Whether a file that starts with these bytes, 16 or more, may be a key in DER.
    pub fn starts_der(start: &[u8]) -> bool {
        der::starts(start)
    }

    /// Whether a file is DER or has a block of PEM, however damaged.
    pub fn resembles(file: &[u8]) -> bool {
        der::starts(file) || pem::begins(file)
    }

    /// The scheme that a key in DER names, and whether it is secret. This copies nothing.
    pub fn label(der: &[u8]) -> Option<(Scheme, bool)> {
        der::read(der).ok().map(|found| (found.scheme, found.kind == Kind::Secret))
    }

    /// The key's scheme.
    pub fn scheme(&self) -> Scheme {
        match self {
            Self::Public(key) => key.scheme(),
            Self::Secret(key) => key.scheme(),
        }
    }
}

/// Even a file that is given as a public key may hold a secret one.
#[cfg(feature = "alloc")]
fn buffer_for(file: &[u8]) -> Zeroizing<Vec<u8>> {
    Zeroizing::new(vec![0; if file.len() > MAX_KEY_FILE_LEN { 0 } else { file.len() }])
}

/// Finds a key of the `preferred` kind, or else of the other, and leaves its DER in `buffer`.
fn locate(preferred: Kind, file: &[u8], buffer: &mut [u8]) -> Result<Found, Error> {
    if file.len() > MAX_KEY_FILE_LEN {
        return Err(refuse("it has more than 16 MiB"));
    }
    let buffer = Error::fit("key file's buffer", buffer, file.len())?;
    scrubbed::<STACK, _>(|| {
        let der = match der::starts(file) {
            true => {
                buffer.copy_from_slice(file);
                buffer
            }
            false => pem::decode(preferred, file, buffer)?,
        };
        der::read(der)
    })
}

/// Leaves a key of this kind at the start of `buffer`, and nothing else of the file.
fn extract<'a>(
    kind: Kind,
    file: &[u8],
    buffer: &'a mut [u8],
) -> Result<(Scheme, &'a mut [u8]), Error> {
    let found = locate(kind, file, buffer).and_then(|found| match (kind, found.kind) {
        (Kind::Public, Kind::Secret) => Err(refuse("it holds a secret key, not a public one")),
        (Kind::Secret, Kind::Public) => Err(refuse("it holds a public key, not a secret one")),
        _ => Ok(found),
    });
    let range = found.as_ref().map_or(0..0, |found| found.range.clone());
    let used = file.len().min(buffer.len());
    buffer.copy_within(range.clone(), 0);
    wipe(&mut buffer[range.len()..used]);
    Ok((found?.scheme, &mut buffer[..range.len()]))
}

fn file_len(kind: Kind, scheme: Scheme, encoding: Encoding) -> usize {
    let len = der::len(kind, scheme);
    match encoding {
        Encoding::Der => len,
        Encoding::Pem => pem::len(kind, len),
    }
}

fn write(
    kind: Kind,
    scheme: Scheme,
    key: &[u8],
    encoding: Encoding,
    file: &mut [u8],
) -> Result<usize, Error> {
    let file = Error::fit("key file's buffer", file, file_len(kind, scheme, encoding))?;
    let written = scrubbed::<STACK, _>(|| match encoding {
        Encoding::Der => der::write(kind, scheme, key, &mut pkcs8::der::SliceWriter::new(file)),
        Encoding::Pem => pem::encode(kind, file, |body| der::write(kind, scheme, key, body)),
    });
    written.expect("the file has room");
    Ok(file.len())
}
