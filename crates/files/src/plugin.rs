//! The plugin's side of the [age plugin protocol](https://c2sp.org/age-plugin).
//!
//! `age-core` speaks the protocol. The `age-plugin` crate would add a second, older set of
//! ciphers to the build, and would decode our identities with tables.

use crate::identity::Identity;
use crate::recipient::Recipient;
use crate::stanza::{self, LazyKeys};
use crate::{Error, Result};
use age::secrecy::ExposeSecret;
use age_core::format::{FileKey, Stanza};
use age_core::plugin::{BidirSend, Connection, IDENTITY_V1, RECIPIENT_V1};
use std::collections::BTreeMap;
use std::io::{self, Stdin, Stdout};
use zeroize::Zeroizing;

/// Runs one state machine of the age plugin protocol, `recipient-v1` or `identity-v1`, on
/// standard input and output. Bad keys and stanzas are reported to the client, not to the caller.
#[doc(hidden)]
pub fn serve_plugin(state_machine: &str) -> io::Result<()> {
    let mut connection = Connection::accept();
    let outcome = match state_machine {
        RECIPIENT_V1 => wrap(&mut connection)?,
        IDENTITY_V1 => unwrap(&mut connection)?,
        _ => return Err(io::Error::new(io::ErrorKind::InvalidInput, "unknown state machine")),
    };
    connection.bidir_send(|mut client| match outcome {
        Ok(replies) => replies.into_iter().try_for_each(|reply| reply.send(&mut client)),
        Err(refusal) => refusal.send(&mut client),
    })
}

/// What we tell the client in the second phase: results, or one error.
type Outcome = Result<Vec<Reply>, Reply>;

struct Reply {
    /// The command and its arguments, with spaces between.
    words: String,
    body: Zeroizing<Vec<u8>>,
}

impl Reply {
    fn new(words: String, body: &[u8]) -> Self {
        Self { words, body: Zeroizing::new(body.to_vec()) }
    }

    fn error(place: &str, cause: impl ToString) -> Self {
        Self::new(format!("error {place}"), cause.to_string().as_bytes())
    }

    fn send(self, client: &mut BidirSend<Stdin, Stdout>) -> io::Result<()> {
        let words: Vec<&str> = self.words.split(' ').collect();
        client.send(words[0], &words[1..], &self.body)?.map(drop).map_err(io::Error::other)
    }
}

fn wrap(connection: &mut Connection<Stdin, Stdout>) -> io::Result<Outcome> {
    let (recipients, identities, file_keys, labels) = connection.unidir_receive(
        ("add-recipient", argument),
        ("add-identity", argument),
        (Some("wrap-file-key"), file_key),
        (Some("extension-labels"), |_| Ok(())),
    )?;
    Ok((|| {
        if commands(labels)?.is_empty() {
            let cause = "this client cannot keep post-quantum recipients apart from classical \
                         ones: use age 1.3 or later";
            return Err(Reply::error("internal", cause));
        }
        let mut keys = parse_all("recipient", commands(Some(recipients))?, our_recipient)?;
        let identities = parse_all("identity", commands(Some(identities))?, our_identity)?;
        keys.extend(identities.iter().map(|keys| keys.get().recipient().clone()));

        let mut replies = vec![Reply::new(format!("labels {}", stanza::LABEL), &[])];
        for (file, file_key) in commands(file_keys)?.iter().enumerate() {
            for key in &keys {
                let Stanza { tag, body, .. } =
                    stanza::wrap(key, file_key).map_err(|e| Reply::error("internal", e))?;
                replies.push(Reply::new(format!("recipient-stanza {file} {tag}"), &body));
            }
        }
        Ok(replies)
    })())
}

fn unwrap(connection: &mut Connection<Stdin, Stdout>) -> io::Result<Outcome> {
    let (identities, stanzas, _, _) = connection.unidir_receive(
        ("add-identity", argument),
        ("recipient-stanza", numbered_stanza),
        (None, |_| Ok(())),
        (None, |_| Ok(())),
    )?;
    Ok((|| {
        let identities = parse_all("identity", commands(Some(identities))?, our_identity)?;
        let mut files = BTreeMap::<usize, Vec<Stanza>>::new();
        for (file, stanza) in commands(Some(stanzas))? {
            files.entry(file).or_default().push(stanza);
        }
        let reply = |(file, stanzas): (usize, Vec<Stanza>)| {
            stanzas.iter().enumerate().find_map(|(index, stanza)| {
                Some(match identities.iter().find_map(|keys| keys.unwrap(stanza).transpose())? {
                    Ok(key) => Reply::new(format!("file-key {file}"), key.expose_secret()),
                    Err(error) => Reply::error(&format!("stanza {file} {index}"), error),
                })
            })
        };
        Ok(files.into_iter().filter_map(reply).collect())
    })())
}

/// All the commands of one kind, unless one was malformed.
fn commands<T>(received: Option<Result<Vec<T>, Vec<()>>>) -> Result<Vec<T>, Reply> {
    let received = received.unwrap_or(Ok(Vec::new()));
    received.map_err(|_| Reply::error("internal", "the client sent a malformed command"))
}

fn argument(command: Stanza) -> Result<Zeroizing<String>, ()> {
    let [argument] = command.args.try_into().map_err(drop)?;
    Ok(Zeroizing::new(argument))
}

fn file_key(command: Stanza) -> Result<FileKey, ()> {
    let body = Zeroizing::new(command.body);
    FileKey::try_init_with_mut(|key| body[..].try_into().map(|bytes| *key = bytes).map_err(drop))
}

fn numbered_stanza(command: Stanza) -> Result<(usize, Stanza), ()> {
    let mut args = command.args.into_iter();
    let file = args.next().ok_or(())?.parse().map_err(drop)?;
    Ok((file, Stanza { tag: args.next().ok_or(())?, args: args.collect(), body: command.body }))
}

fn parse_all<T>(
    kind: &str,
    lines: Vec<Zeroizing<String>>,
    parse: fn(&str) -> Result<T>,
) -> Result<Vec<T>, Reply> {
    let place = |index| move |error| Reply::error(&format!("{kind} {index}"), error);
    lines.iter().enumerate().map(|(index, line)| parse(line).map_err(place(index))).collect()
}

fn our_recipient(line: &str) -> Result<codekem::Recipient<'static>> {
    match Recipient::parse(line)? {
        Recipient::Codekem(key) => Ok(key),
        _ => Err(Error::other("not a codekem public key")),
    }
}

fn our_identity(line: &str) -> Result<LazyKeys> {
    match Identity::parse(line)? {
        Identity::Codekem(keys) => Ok(keys),
        _ => Err(Error::other("not a codekem secret key")),
    }
}
