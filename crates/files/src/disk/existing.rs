//! The file that an output would replace, and whether it may.

use super::{Origin, Stamp, Status, refusal};
use crate::Error;
use crate::error::RESEARCH_PREFIX;
use crate::format::armor::{self, Format, Signature};
use crate::format::header::Header;
use crate::format::payload;
use crate::keys::file::KeyFile;
use crate::keys::{has_protected_block, is_secret_key_file};
use crate::wiped::{WipedBytes, read_up_to};
use std::fs::File;
use std::io::{self, ErrorKind, Seek, SeekFrom};
use std::path::Path;

/// How much of a file is searched for keys. A longer one under a passphrase is taken for data.
const LOOK: usize = 1 << 20;
/// Of the shortest line that is a secret key.
const LEAST_KEY_LEN: u64 = 20;

pub enum Holds {
    /// With the start of the file.
    SecretKey(WipedBytes),
    /// A whole age file under a passphrase, of a size that a protected key could have. Only its
    /// passphrase can tell the two apart.
    Passphrase(WipedBytes),
    /// Any other age file, or a research scheme's.
    Encrypted,
    Other,
}

impl Holds {
    /// Leaves the file's position as it was.
    pub fn read(mut file: &File) -> io::Result<Self> {
        let (position, len) = (file.stream_position()?, file.metadata()?.len());
        file.rewind()?;
        let start = read_up_to(file, len.min(LOOK as u64 + 1) as usize)?;
        file.seek(SeekFrom::Start(position))?;
        Ok(Self::of(start))
    }

    pub fn of(start: WipedBytes) -> Self {
        // This finds armor however it was saved, and stops at the first word of anything else.
        let no_key = |_: &str| Err::<(), _>(Error::NotEncrypted);
        let is_short = start.len() <= LOOK;
        match KeyFile::read("", &*start, &no_key) {
            Ok(KeyFile::Encrypted(file)) if is_short && may_be_protected_key(&file) => {
                Self::Passphrase(file)
            }
            Ok(KeyFile::Encrypted(_)) => Self::Encrypted,
            _ if is_secret_key_file(&start) => Self::SecretKey(start),
            _ if is_short && has_protected_block(&start) => Self::Passphrase(start),
            _ if start.starts_with(RESEARCH_PREFIX) => Self::Encrypted,
            _ if armor::read(&*start, Signature::Skip).is_ok() => Self::Encrypted,
            _ => Self::Other,
        }
    }

    /// The bytes that may be a key.
    pub fn key(&self) -> Option<&[u8]> {
        match self {
            Self::SecretKey(bytes) | Self::Passphrase(bytes) => Some(bytes),
            Self::Encrypted | Self::Other => None,
        }
    }

    pub fn may_be_key(&self) -> bool {
        self.key().is_some()
    }

    /// Fails if replacing the file could cost a key.
    pub fn require_no_key(&self) -> io::Result<()> {
        match self {
            Self::SecretKey(_) => Err(holds_key()),
            Self::Passphrase(_) => Err(refusal(
                "it is under a passphrase, and may be a secret key: if it is not, remove it first",
            )),
            Self::Encrypted | Self::Other => Ok(()),
        }
    }
}

pub fn holds_key() -> io::Error {
    refusal("it holds a secret key, and keys are never replaced: remove it first if you mean to")
}

fn may_be_protected_key(file: &[u8]) -> bool {
    let Ok((_, mut rest)) = armor::read(file, Signature::Skip) else { return false };
    // A key whose armor is damaged further on may yet be mended.
    Header::read(&mut rest).is_ok_and(|header| header.has_passphrase())
        && !io::copy(&mut rest, &mut io::sink())
            .is_ok_and(|len| payload::plaintext_len(len) < LEAST_KEY_LEN)
}

/// What may happen to a file that exists.
pub enum Consent {
    Replace,
    /// It stays, and writing its very bytes again counts as success.
    SameBytes,
}

pub struct Existing {
    pub file: File,
    pub stamp: Stamp,
}

impl Existing {
    pub fn open(path: &Path) -> io::Result<Option<Self>> {
        // A rename would get past a file's write protection, so ask for that right too.
        match File::options().read(true).write(true).open(path) {
            Ok(file) => Self::of(file).map(Some),
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            Err(error) => Err(error),
        }
    }

    pub fn of(file: File) -> io::Result<Self> {
        Ok(Self { stamp: Status::of(&file)?.stamp, file })
    }

    pub fn holds(&self) -> io::Result<Holds> {
        Holds::read(&self.file)
    }

    /// Whether the output is made from this very file.
    pub fn is(&self, origin: &Origin) -> bool {
        origin.stamp().is_some_and(|stamp| stamp.id == self.stamp.id)
    }

    pub fn is_empty(&self) -> bool {
        self.stamp.len == 0
    }

    pub fn give_way(&self) -> io::Result<Consent> {
        self.holds()?.require_no_key().map(|()| Consent::Replace)
    }

    pub fn give_way_to_ciphertext(&self, holds: &Holds, origin: &Origin) -> io::Result<Consent> {
        holds.require_no_key()?;
        if self.is(origin) {
            origin.require_one_name()?;
        }
        Ok(Consent::Replace)
    }

    pub fn give_way_to_plaintext(&self, origin: &Origin) -> io::Result<Consent> {
        match self.holds()? {
            // Decrypting a file in place loses nothing.
            Holds::Passphrase(_) if self.is(origin) => Ok(Consent::Replace),
            // Nor does restoring a backup twice.
            Holds::SecretKey(_) | Holds::Passphrase(_) => Ok(Consent::SameBytes),
            Holds::Encrypted | Holds::Other => Ok(Consent::Replace),
        }
    }

    /// How much plaintext it holds, if it is an age file.
    pub fn plaintext_len(&self) -> Option<u64> {
        (&self.file).rewind().ok()?;
        let (format, mut rest) = armor::read(&self.file, Signature::Skip).ok()?;
        let header = Header::read(&mut rest).ok()?;
        let payload_len = match format {
            Format::Binary => self.stamp.len.saturating_sub(header.text.len() as u64),
            // Damaged armor has no length, but holds more than came before the damage.
            _ => io::copy(&mut rest, &mut io::sink()).unwrap_or(u64::MAX),
        };
        Some(payload::plaintext_len(payload_len))
    }
}
