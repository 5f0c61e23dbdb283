//! Says what a key file or an encrypted file is, and which keys open it.

use crate::format::armor::{self, Signature};
use crate::format::header::Header;
use crate::keys::file::KeyFile;
use crate::keys::{Identity, Listed, Locked, Recipient, Secrets};
use crate::session::Session;
use crate::text::printable;
use crate::wiped::read_up_to;
use crate::{Error, Format, Identities, Result, kinds};
use base16ct::lower::encode_string as hex;
use codekem::kem;
use serde_json::{Value, json};
use std::fmt;
use std::io::Read;

/// What a file is. It holds nothing secret, and displays as `name: value` lines for people.
pub struct Description(Contents);

enum Contents {
    Keys(Vec<Key>),
    Bare { is_secret: bool, scheme: codekem::Scheme },
    Encrypted { format: Format, header: Header, trials: Option<Vec<Trial>> },
}

struct Key {
    is_secret: bool,
    /// `None` where a passphrase hides it.
    public: Option<Recipient>,
    line: Option<usize>,
    comment: Option<String>,
}

/// The outcome of trying a secret key, or a key file that stayed locked, on a header.
struct Trial {
    file: String,
    line: Option<usize>,
    opens: Result<bool, String>,
}

/// Describes a key file or an encrypted file, of which it reads only the header. `name` is for
/// messages.
pub fn inspect(name: &str, mut input: impl Read + Send) -> Result<Description> {
    let start = read_up_to(&mut input, 4096).map_err(Error::Read)?;
    let input = (&*start).chain(input);
    if armor::read(&*start, Signature::Skip).is_ok() {
        return encrypted(input);
    }
    let keys = match KeyFile::read(name, input, &any_key) {
        Ok(KeyFile::Keys(keys)) => keys,
        Ok(KeyFile::Encrypted(file)) => return encrypted(&*file),
        Ok(KeyFile::Bare(key)) => {
            let is_secret = matches!(key, kem::Key::Secret(_));
            return Ok(Description(Contents::Bare { is_secret, scheme: key.scheme() }));
        }
        Ok(KeyFile::Pem(text)) => {
            if text.starts_with("-----BEGIN PUBLIC KEY-----")
                && let Err(error) = kem::PublicKey::from_spki(text.as_bytes())
            {
                return Err(Error::key(name, None, error));
            }
            let public = match Secrets::of(KeyFile::Pem(text)) {
                Ok(Secrets::Plain(keys)) => Some(keys[0].key.recipient()),
                Ok(Secrets::Locked(Locked::Unusable(cause))) => {
                    return Err(Error::key(name, None, cause));
                }
                Ok(Secrets::Locked(key)) => key.public().cloned().map(Recipient::Ssh),
                Err(error) => return Err(Error::key(name, None, error)),
            };
            vec![(true, public).into()]
        }
        // A damaged encrypted file has a better explanation.
        Err(error) => {
            let as_encrypted = armor::read(&*start, Signature::Skip).err();
            return Err(as_encrypted
                .filter(|it| !matches!(it, Error::NotEncrypted))
                .unwrap_or(error));
        }
    };
    let key = |Listed { key: (is_secret, public), line, comment }| Key {
        is_secret,
        public,
        line,
        comment,
    };
    Ok(Description(Contents::Keys(keys.into_iter().map(key).collect())))
}

fn encrypted(input: impl Read + Send) -> Result<Description> {
    let (format, input) = armor::read(input, Signature::Skip)?;
    Ok(Description(Contents::Encrypted { format, header: Header::read(input)?, trials: None }))
}

/// Whether a key is secret, and its public half.
fn any_key(text: &str) -> Result<(bool, Option<Recipient>)> {
    if Identity::resembles(text) {
        Ok((true, Some(Identity::parse(text)?.recipient())))
    } else if Recipient::resembles(text) {
        Ok((false, Some(Recipient::parse(text)?)))
    } else {
        Err(Error::other("neither a key nor an encrypted file"))
    }
}

impl Identities {
    /// Gives a function that adds to an encrypted file's description which of these keys open it.
    /// It asks for each passphrase once, however many files it is given.
    pub fn key_finder(&self) -> impl Fn(&mut Description) + Sync {
        let session = Session::new(self);
        move |description| {
            if let Contents::Encrypted { header, trials, .. } = &mut description.0 {
                let files = 0..self.files.len();
                *trials = Some(files.flat_map(|it| self.try_all(&session, it, header)).collect());
            }
        }
    }

    fn try_all(&self, session: &Session, index: usize, header: &Header) -> Vec<Trial> {
        let file = &self.files[index];
        let trial = |line, opens: Result<bool>| Trial {
            file: file.name.clone(),
            line,
            opens: opens.map_err(|error| match error {
                Error::Key { cause, .. } => cause,
                other => other.to_string(),
            }),
        };
        let may_open = file.lock.as_ref().is_none_or(|lock| lock.may_open(&header.stanzas));
        if header.has_passphrase() || !may_open {
            return vec![trial(None, Ok(false))];
        }
        let opens = |key: usize| match session.unwrap(index, key, header)? {
            Some(file_key) => header.verify(&file_key).map(|()| true),
            None => Ok(false),
        };
        match session.keys(index) {
            Ok(keys) => (0..keys.len()).map(|key| trial(keys[key].line, opens(key))).collect(),
            Err(error) => vec![trial(None, Err(error))],
        }
    }
}

impl Description {
    /// Whether a key could not be tried, as with a wrong passphrase or a missing plugin.
    #[doc(hidden)]
    pub fn has_failed_trial(&self) -> bool {
        matches!(&self.0, Contents::Encrypted { trials: Some(trials), .. }
            if trials.iter().any(|trial| trial.opens.is_err()))
    }

    /// The same facts as one JSON object.
    pub fn to_json(&self) -> String {
        let object = match &self.0 {
            Contents::Keys(keys) => {
                json!({"type": "key file", "keys": keys.iter().map(Key::fields).collect::<Value>()})
            }
            &Contents::Bare { is_secret, scheme } => bare_fields(is_secret, scheme),
            Contents::Encrypted { format, header, trials } => {
                let mut object = json!({
                    "type": "encrypted file",
                    "armored": *format == Format::Armored,
                    "recipients": kinds::names(&header.stanzas),
                    "fingerprint": hex(&header.fingerprint()),
                });
                if let Some(trials) = trials {
                    object["identities"] = trials.iter().map(Trial::fields).collect();
                }
                object
            }
        };
        object.to_string()
    }
}

impl Key {
    fn fields(&self) -> Value {
        let ours = match &self.public {
            Some(Recipient::Codekem(key)) => Some(key.scheme()),
            _ => None,
        };
        json!({
            "type": if self.is_secret { "secret key" } else { "public key" },
            "scheme": self.public.as_ref().map(Recipient::scheme),
            "revision": ours.map(|scheme| scheme.revision()),
            "trust": ours.map(|scheme| scheme.trust().to_string()),
            "fingerprint": self.public.as_ref().and_then(Recipient::fingerprint).map(|it| hex(&it)),
            "line": self.line,
            "comment": self.comment,
        })
    }
}

fn bare_fields(is_secret: bool, scheme: codekem::Scheme) -> Value {
    json!({
        "type": if is_secret { "bare secret key" } else { "bare public key" },
        "format": if is_secret { "PKCS #8" } else { "SubjectPublicKeyInfo" },
        "scheme": scheme.name(),
        "oid": scheme.oid(),
        "trust": scheme.trust().to_string(),
    })
}

/// A `name: value` line for each field that has a value.
fn write_fields(f: &mut fmt::Formatter, fields: Value) -> fmt::Result {
    fields.as_object().into_iter().flatten().try_for_each(|(name, value)| match value {
        Value::Null => Ok(()),
        Value::String(text) => writeln!(f, "{name}: {text}"),
        number => writeln!(f, "{name}: {number}"),
    })
}

impl Trial {
    fn fields(&self) -> Value {
        let (opens, error) = (self.opens.as_ref().ok(), self.opens.as_ref().err());
        json!({"file": self.file, "line": self.line, "opens": opens, "error": error})
    }
}

impl fmt::Display for Description {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.0 {
            Contents::Keys(keys) => keys.iter().enumerate().try_for_each(|(index, key)| {
                f.write_str(if index == 0 { "" } else { "\n" })?;
                write_fields(f, key.fields())
            }),
            &Contents::Bare { is_secret, scheme } => {
                write_fields(f, bare_fields(is_secret, scheme))
            }
            Contents::Encrypted { format, header, trials } => {
                let armored = if *format == Format::Armored { ", armored" } else { "" };
                writeln!(f, "type: encrypted file\nformat: age v1{armored}")?;
                writeln!(f, "recipients: {}", kinds::summary(kinds::names(&header.stanzas)))?;
                writeln!(f, "fingerprint: {}", hex(&header.fingerprint()))?;
                trials.iter().flatten().try_for_each(|trial| writeln!(f, "{trial}"))
            }
        }
    }
}

impl fmt::Display for Trial {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let line = self.line.map(|line| format!(", line {line}")).unwrap_or_default();
        let key = printable(&self.file) + &line;
        match &self.opens {
            Ok(true) => write!(f, "opened by: {key}"),
            Ok(false) => write!(f, "not opened by: {key}"),
            Err(cause) => write!(f, "could not try: {key}: {cause}"),
        }
    }
}
