//! Our stanza: `-> codekem`, whose body is the file key sealed to one recipient.

use crate::header::PASSPHRASE_TAG;
use crate::{Error, Result};
use age::secrecy::ExposeSecret;
use age_core::format::{FILE_KEY_BYTES, FileKey, Stanza};
use codekem::{Identity, KeyPair, Recipient, Scheme, SysRng};
use std::sync::OnceLock;

const TAG: &str = "codekem";
const CONTEXT: &[u8] = b"age-encryption.org/v1/codekem";
/// age lets recipients share a file only if they have the same labels.
pub const LABEL: &str = "postquantum";

pub fn wrap(recipient: &Recipient, file_key: &FileKey) -> Result<Stanza> {
    let body = codekem::seal(recipient, file_key.expose_secret(), CONTEXT, &mut SysRng)?;
    Ok(Stanza { tag: TAG.into(), args: Vec::new(), body })
}

/// An identity that runs key generation once, when its keys are first needed.
pub struct LazyKeys {
    pub identity: Identity,
    keys: OnceLock<Box<KeyPair<'static>>>,
}

impl LazyKeys {
    pub fn new(identity: Identity) -> Self {
        Self { identity, keys: OnceLock::new() }
    }

    pub fn get(&self) -> &KeyPair<'static> {
        self.keys.get_or_init(|| Box::new(self.identity.expand()))
    }

    /// The file key, if the stanza is for this identity.
    pub fn unwrap(&self, stanza: &Stanza) -> Result<Option<FileKey>> {
        let scheme = self.identity.scheme();
        if stanza.tag != TAG || Scheme::of_sealed(&stanza.body).ok() != Some(scheme) {
            return Ok(None);
        }
        if !stanza.args.is_empty() || stanza.body.len() != scheme.seal_overhead() + FILE_KEY_BYTES {
            return Err(Error::Header("a codekem stanza has arguments or the wrong length"));
        }
        match codekem::open(self.get(), &stanza.body, CONTEXT) {
            Ok(bytes) => Ok(Some(FileKey::init_with_mut(|key| key.copy_from_slice(&bytes)))),
            Err(codekem::Error::Unopenable) => Ok(None),
            Err(_) => Err(Error::Header("a codekem stanza is damaged")),
        }
    }
}

/// Lists the kinds of recipient in a header, as in `X25519, ssh-rsa (2 keys)`.
pub fn describe(stanzas: &[Stanza]) -> String {
    let mut kinds: Vec<String> = stanzas.iter().filter_map(kind).collect();
    kinds.sort();
    let counted = kinds.chunk_by(String::eq).map(|same| match same.len() {
        1 => same[0].clone(),
        count => format!("{} ({count} keys)", same[0]),
    });
    counted.reduce(|list, next| list + ", " + &next).unwrap_or_else(|| "nobody".into())
}

fn kind(stanza: &Stanza) -> Option<String> {
    Some(match stanza.tag.as_str() {
        TAG => match Scheme::of_sealed(&stanza.body) {
            Ok(scheme) => scheme.to_string(),
            Err(error) => format!("codekem ({error})"),
        },
        PASSPHRASE_TAG => "a passphrase".into(),
        // Some writers add a random stanza, to keep readers tolerant.
        tag if tag.ends_with("-grease") => return None,
        tag => format!("{tag:.64}"),
    })
}

#[test]
fn keys_are_expanded_only_for_a_stanza_of_their_scheme() {
    let mut keys = Scheme::all().map(|s| LazyKeys::new(Identity::from_seed(s, &[1; 32])));
    let (ours, other) = (keys.next().unwrap(), keys.next().unwrap());
    let mut stanza = wrap(ours.get().recipient(), &FileKey::new(Box::new([5; 16]))).unwrap();
    assert!(other.unwrap(&stanza).unwrap().is_none());
    assert!(other.keys.get().is_none());
    assert_eq!(ours.unwrap(&stanza).unwrap().unwrap().expose_secret(), &[5; 16]);

    stanza.body = codekem::seal(ours.get().recipient(), &[5; 17], CONTEXT, &mut SysRng).unwrap();
    assert!(matches!(ours.unwrap(&stanza), Err(Error::Header(_))));
}
