//! Our stanza: `-> codekem`, whose body is the file key sealed to one recipient.

use crate::format::file_key::FileKey;
use crate::format::stanza::Stanza;
use crate::{Error, Result};
use codekem::Error::{UnknownRevision, UnknownScheme, UnknownVersion};
use codekem::{Identity, KeyPair, Recipient, Scheme, SysRng, Zeroizing};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

pub const TAG: &str = "codekem";
const CONTEXT: &[u8] = b"age-encryption.org/v1/codekem";

pub fn wrap(recipient: &Recipient, file_key: &FileKey) -> Result<Stanza> {
    Ok(Stanza::new(TAG, &[], &wrap_body(recipient, file_key.as_bytes())?))
}

/// The body of a stanza, for another implementation of age.
pub fn wrap_body(recipient: &Recipient, file_key: &[u8]) -> Result<Vec<u8>> {
    if file_key.len() != FileKey::LEN {
        return Err(Error::other("a file's key has 16 bytes"));
    }
    Ok(codekem::seal(recipient, file_key, CONTEXT, &mut SysRng)?)
}

/// The file key in a stanza of ours with this body, unless it is for another key.
pub fn unwrap_body(keys: &KeyPair, body: &[u8]) -> Result<Option<Zeroizing<Vec<u8>>>> {
    if scheme(&Stanza::new(TAG, &[], body))? != Some(keys.scheme()) {
        return Ok(None);
    }
    match codekem::open(keys, body, CONTEXT) {
        Err(codekem::Error::Unopenable) => Ok(None),
        opened => Ok(Some(opened?)),
    }
}

/// The scheme of one of our stanzas. `None` is for someone else's, and for a later release's.
pub fn scheme(stanza: &Stanza) -> Result<Option<Scheme>> {
    if stanza.tag != TAG {
        return Ok(None);
    }
    let fits = |scheme: Scheme| stanza.body.len() == scheme.seal_overhead() + FileKey::LEN;
    match Scheme::of_sealed(&stanza.body) {
        Err(UnknownScheme { .. } | UnknownRevision { .. } | UnknownVersion { .. }) => Ok(None),
        Ok(scheme) if stanza.args.is_empty() && fits(scheme) => Ok(Some(scheme)),
        _ => Err(Error::Header("a codekem stanza is damaged")),
    }
}

pub fn describe(stanza: &Stanza) -> String {
    Scheme::of_sealed(&stanza.body).map_or_else(|e| format!("codekem ({e})"), |it| it.to_string())
}

/// An identity that runs key generation once, when its keys are first needed.
pub struct LazyKeys {
    pub identity: Identity,
    keys: OnceLock<Box<KeyPair<'static>>>,
    /// Which stanza opened the last file. In an archive, it is the same in every file.
    last_match: AtomicUsize,
}

impl LazyKeys {
    pub fn new(identity: Identity) -> Self {
        Self { identity, keys: OnceLock::new(), last_match: AtomicUsize::new(0) }
    }

    pub fn get(&self) -> &KeyPair<'static> {
        self.keys.get_or_init(|| Box::new(self.identity.expand()))
    }

    /// The file key, if one of the stanzas is for this identity and none of ours is damaged.
    pub fn unwrap(&self, stanzas: &[Stanza]) -> Result<Option<FileKey>> {
        let schemes = stanzas.iter().map(scheme).collect::<Result<Vec<_>>>()?;
        let first = self.last_match.load(Relaxed).min(stanzas.len());
        let order = (first..stanzas.len()).chain(0..first);
        for index in order.filter(|&index| schemes[index] == Some(self.identity.scheme())) {
            if let Some(bytes) = unwrap_body(self.get(), &stanzas[index].body)? {
                self.last_match.store(index, Relaxed);
                return Ok(FileKey::from_bytes(&bytes));
            }
        }
        Ok(None)
    }
}

#[test]
fn keys_are_expanded_only_for_a_stanza_of_their_scheme() {
    let mut keys = Scheme::all().map(|s| LazyKeys::new(Identity::from_seed(s, &[1; 32])));
    let (ours, other) = (keys.next().unwrap(), keys.next().unwrap());
    let recipient = ours.get().recipient();
    let mut stanzas = vec![wrap(recipient, &FileKey::from_bytes(&[5; 16]).unwrap()).unwrap()];
    assert!(other.unwrap(&stanzas).unwrap().is_none());
    assert!(other.keys.get().is_none());
    assert_eq!(ours.unwrap(&stanzas).unwrap().unwrap().as_bytes(), [5; 16]);

    let too_long = codekem::seal(recipient, &[5; 17], CONTEXT, &mut SysRng).unwrap();
    stanzas.push(Stanza::new(TAG, &[], &too_long));
    assert!(matches!(ours.unwrap(&stanzas), Err(Error::Header(_))));
}
