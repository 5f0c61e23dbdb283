//! Secret keys under a passphrase.

use super::file::{IS_BARE, KeyFile};
use super::{Identity, Listed};
use crate::format::armor::{self, Signature};
use crate::format::file_key::FileKey;
use crate::format::header::Header;
use crate::format::payload::Cipher;
use crate::format::stanza::Stanza;
use crate::kinds::passphrase::{Lock, Passphrase};
use crate::kinds::ssh::{self, pem};
use crate::prompt::User;
use crate::wiped::WipedBytes;
use crate::{Error, Result};
use codekem::kem;

/// A protected key may itself have been encrypted under a passphrase, up to this many in all.
const MAX_LAYERS: usize = 4;

pub enum Locked {
    /// An age file whose plaintext is a key file.
    Age(WipedBytes),
    Ssh(pem::Protected),
    /// An SSH key that is damaged or of the wrong kind, and why. It must not block other keys.
    Unusable(String),
}

/// What a file of secret keys holds.
pub enum Secrets {
    Plain(Vec<Listed<Identity>>),
    Locked(Locked),
}

impl Secrets {
    /// `name` is for messages.
    pub fn read(name: &str, input: impl std::io::Read) -> Result<Self> {
        Self::of(KeyFile::read(name, input, &Identity::parse)?)
            .map_err(|error| Error::key(name, None, error))
    }

    pub fn of(file: KeyFile<Identity>) -> Result<Self> {
        Ok(match file {
            KeyFile::Keys(keys) => Self::Plain(keys),
            KeyFile::Pem(text) => match pem::parse(&text) {
                Ok(pem::Parsed::Plain(key)) => Self::Plain(vec![Identity::Ssh(key.into()).into()]),
                Ok(pem::Parsed::Protected(key)) => Self::Locked(Locked::Ssh(key)),
                Err(error) if text.contains("PRIVATE KEY") => {
                    Self::Locked(Locked::Unusable(error.to_string()))
                }
                Err(error) => return Err(error),
            },
            KeyFile::Bare(kem::Key::Secret(_)) => Self::Locked(Locked::Unusable(IS_BARE.into())),
            KeyFile::Bare(kem::Key::Public(_)) => return Err(Error::other(IS_BARE)),
            KeyFile::Encrypted(file) => {
                if !Header::read(armor::read(&*file, Signature::Skip)?.1)?.has_passphrase() {
                    let cause = "this is an encrypted file, but a secret key is needed here";
                    return Err(Error::other(cause));
                }
                Self::Locked(Locked::Age(file))
            }
        })
    }
}

impl Locked {
    /// The public key, where the file has it in the clear.
    pub fn public(&self) -> Option<&ssh::PublicKey> {
        match self {
            Self::Age(_) | Self::Unusable(_) => None,
            Self::Ssh(key) => key.public(),
        }
    }

    /// Whether it is worth asking for the passphrase, to open a header with these stanzas.
    pub fn may_open(&self, stanzas: &[Stanza]) -> bool {
        match (self, self.public()) {
            (_, Some(public)) => stanzas.iter().any(|stanza| public.is_named_in(stanza)),
            (Self::Ssh(_), None) => stanzas.iter().any(|stanza| stanza.tag.starts_with("ssh-")),
            (Self::Age(_) | Self::Unusable(_), None) => true,
        }
    }

    /// Asks for the passphrase, and gives the keys. `name` is the file's.
    pub fn unlock(&self, name: &str, user: &User) -> Result<Vec<Listed<Identity>>> {
        let question = format!("Passphrase for {name}");
        let unlock_ssh = |key: &pem::Protected| {
            let key = user.passphrase(&question).and_then(|it| key.unlock(it.as_bytes()));
            let key = key.map_err(|error| Error::key(name, None, error))?;
            Ok(vec![Identity::Ssh(key.into()).into()])
        };
        match self {
            Self::Ssh(key) => unlock_ssh(key),
            Self::Unusable(cause) => Err(Error::key(name, None, cause)),
            Self::Age(file) => match open_layers(name, file, user)?.1 {
                Inner::Plain(keys) => Ok(keys),
                Inner::Ssh(key) => unlock_ssh(&key),
            },
        }
    }
}

/// What is left of a key file without age's passphrases.
pub enum Inner {
    Plain(Vec<Listed<Identity>>),
    Ssh(pem::Protected),
}

/// Takes age's passphrases off a key file, and gives its text and its keys.
pub fn open_layers(name: &str, file: &[u8], user: &User) -> Result<(WipedBytes, Inner)> {
    let mut inner_file: Option<WipedBytes> = None;
    for layer in 0..MAX_LAYERS {
        let which = if layer == 0 { "Passphrase" } else { "Inner passphrase" };
        let ask = || user.passphrase(&format!("{which} for {name}")).map(Passphrase::new);
        let text = open_locked(inner_file.as_deref().unwrap_or(file), |lock| ask()?.unwrap(lock));
        let text = text.map_err(|error| Error::key(name, None, error))?;
        match Secrets::read(name, &*text)? {
            Secrets::Plain(keys) => return Ok((text, Inner::Plain(keys))),
            Secrets::Locked(Locked::Ssh(key)) => return Ok((text, Inner::Ssh(key))),
            Secrets::Locked(Locked::Unusable(cause)) => return Err(Error::key(name, None, cause)),
            Secrets::Locked(Locked::Age(next)) => inner_file = Some(next),
        }
    }
    Err(Error::key(name, None, Error::Limit(MAX_LAYERS, "passphrases on a key")))
}

/// Decrypts in memory a file that is under a passphrase.
pub fn open_locked(
    file: &[u8],
    unwrap: impl FnOnce(&Lock) -> Result<FileKey>,
) -> Result<WipedBytes> {
    let (_, mut input) = armor::read(file, Signature::Skip)?;
    let header = Header::read(&mut input)?;
    let file_key = unwrap(&Lock::of(&header)?)?;
    header.verify(&file_key)?;
    let mut text = WipedBytes::default();
    Cipher::read(&file_key, &mut input)?.decrypt(input, &mut text)?;
    Ok(text)
}
