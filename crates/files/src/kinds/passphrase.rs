//! age's passphrases: <https://c2sp.org/age#the-scrypt-recipient-type>.

use crate::format::file_key::{FileKey, Key, random};
use crate::format::header::{Header, PASSPHRASE_TAG};
use crate::format::stanza::{self, MALFORMED, Stanza};
use crate::memory::require_memory;
use crate::{Error, Result};
use std::sync::{Mutex, PoisonError};
use std::thread;
use zeroize::Zeroizing;

const LABEL: &[u8] = b"age-encryption.org/v1/scrypt";
/// scrypt's log2(N), as stock age sets it: 256 MiB and about a second.
const WORK_FACTOR: u8 = 18;
/// The most that a file may ask for. It takes 4 GiB.
const MAX_WORK_FACTOR: u8 = 22;
/// scrypt's r.
const BLOCK_SIZE: u32 = 8;
const PURPOSE: &str = "the passphrase's hash";

pub struct Passphrase {
    text: Zeroizing<String>,
    /// Threads take turns if there is not memory for all of them.
    turn: Mutex<()>,
}

/// A passphrase's stanza that is well formed.
pub struct Lock<'a> {
    salt: [u8; 16],
    work_factor: u8,
    body: &'a [u8],
}

impl<'a> Lock<'a> {
    /// That of a header which has a passphrase. It is checked before anyone is asked to type.
    pub fn of(header: &'a Header) -> Result<Self> {
        let Stanza { args, body, .. } = &header.stanzas[0];
        let ([salt, number], FileKey::WRAPPED_LEN) = (&args[..], body.len()) else {
            return Err(MALFORMED);
        };
        if number.starts_with('0') || !number.bytes().all(|c| c.is_ascii_digit()) {
            return Err(MALFORMED);
        }
        let Ok(work_factor @ ..=MAX_WORK_FACTOR) = number.parse() else {
            return Err(Error::Limit(MAX_WORK_FACTOR.into(), "for a passphrase's work factor"));
        };
        Ok(Self { salt: stanza::decode(salt)?, work_factor, body })
    }
}

impl Passphrase {
    pub fn new(text: Zeroizing<String>) -> Self {
        Self { text, turn: Mutex::new(()) }
    }

    pub fn wrap(&self, file_key: &FileKey) -> Result<Stanza> {
        if self.text.is_empty() {
            return Err(Error::Recipients("the passphrase is empty"));
        }
        let mut salt = [0; 16];
        random(&mut salt)?;
        let body = file_key.wrap(&self.hash(&salt, WORK_FACTOR)?);
        Ok(Stanza::new(PASSPHRASE_TAG, &[&stanza::encode(&salt), &WORK_FACTOR.to_string()], &body))
    }

    pub fn unwrap(&self, lock: &Lock) -> Result<FileKey> {
        let key = self.hash(&lock.salt, lock.work_factor)?;
        FileKey::unwrap(&key, lock.body).ok_or(Error::WrongPassphrase)
    }

    fn hash(&self, salt: &[u8; 16], work_factor: u8) -> Result<Key> {
        let memory = u64::from(128 * BLOCK_SIZE) << work_factor;
        let cores = thread::available_parallelism().map_or(1, |cores| cores.get() as u64);
        let turn = self.turn.lock().unwrap_or_else(PoisonError::into_inner);
        let _turn = match require_memory(cores * memory, PURPOSE) {
            Ok(()) => {
                drop(turn);
                None
            }
            Err(_) => require_memory(memory, PURPOSE).map(|()| Some(turn))?,
        };

        let params = scrypt::Params::new(work_factor, BLOCK_SIZE, 1).map_err(Error::other)?;
        let (salt, mut key) = ([LABEL, salt].concat(), Key::default());
        scrypt::scrypt(self.text.as_bytes(), &salt, &params, &mut *key).map_err(Error::other)?;
        Ok(key)
    }
}
