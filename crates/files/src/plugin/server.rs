//! The plugin's side: wraps and unwraps file keys for any age client.

use super::{Connection, IDENTITY_V1, RECIPIENT_V1, carried, carrying};
use crate::format::file_key::FileKey;
use crate::format::stanza::Stanza;
use crate::keys::{Identity, Recipient};
use crate::kinds::POST_QUANTUM;
use crate::kinds::ours::{self, LazyKeys};
use crate::{Error, Result};
use std::collections::BTreeMap;
use std::io::{Read, Write};

/// What we tell the client in the second phase: results, or the error that stops them all.
type Outcome = Result<Vec<Stanza>, Stanza>;

/// Runs one state machine of the age plugin protocol, `recipient-v1` or `identity-v1`. Bad keys
/// and stanzas are reported to the client, not to the caller.
pub fn serve(state_machine: &str, input: impl Read, output: impl Write) -> Result<()> {
    let respond = match state_machine {
        RECIPIENT_V1 => wrap,
        IDENTITY_V1 => unwrap,
        _ => return Err(Error::other("unknown state machine")),
    };
    let (mut client, mut request) = (Connection::new(input, output), Vec::new());
    while let Some(command) = Some(client.receive()?).filter(|command| command.tag != "done") {
        request.push(command);
    }
    for reply in respond(&request).unwrap_or_else(|refusal| vec![refusal]) {
        client.send(&reply)?;
        if client.receive()?.tag != "ok" {
            return Err(Error::other(format_args!("the client refused `{}`", reply.tag)));
        }
    }
    client.say("done")
}

fn wrap(request: &[Stanza]) -> Outcome {
    if named("extension-labels", request).next().is_none() {
        let cause = "this client cannot keep post-quantum recipients apart from classical ones: \
                     use age 1.3 or later";
        return Err(error(&["internal"], cause));
    }
    let mut keys = parse_keys("recipient", request, our_recipient)?;
    let identities = parse_keys("identity", request, our_identity)?;
    keys.extend(identities.iter().map(|keys| keys.get().recipient().clone()));

    let mut replies = vec![Stanza::new("labels", &[POST_QUANTUM], &[])];
    for (file, command) in named("wrap-file-key", request).enumerate() {
        let file_key = FileKey::from_bytes(&command.body).ok_or_else(malformed)?;
        for key in &keys {
            let stanza = ours::wrap(key, &file_key).map_err(|it| error(&["internal"], it))?;
            replies.push(carrying(file, &stanza));
        }
    }
    Ok(replies)
}

fn unwrap(request: &[Stanza]) -> Outcome {
    let identities = parse_keys("identity", request, our_identity)?;
    let mut files = BTreeMap::<usize, Vec<Stanza>>::new();
    for command in named("recipient-stanza", request) {
        let (file, stanza) = carried(command).ok_or_else(malformed)?;
        files.entry(file).or_default().push(stanza);
    }

    let mut replies = Vec::new();
    for (file, stanzas) in files {
        let file = &file.to_string();
        // One invalid stanza of ours makes the whole header invalid.
        let invalid = stanzas.iter().enumerate().find_map(|(index, stanza)| {
            ours::scheme(stanza).err().map(|it| error(&["stanza", file, &index.to_string()], it))
        });
        replies.extend(invalid.or_else(|| {
            Some(match identities.iter().find_map(|keys| keys.unwrap(&stanzas).transpose())? {
                Ok(file_key) => Stanza::new("file-key", &[file], file_key.as_bytes()),
                Err(cause) => error(&["internal"], cause),
            })
        }));
    }
    Ok(replies)
}

fn named<'a>(tag: &'a str, request: &'a [Stanza]) -> impl Iterator<Item = &'a Stanza> {
    request.iter().filter(move |command| command.tag == tag)
}

/// The keys of the commands `add-recipient` or `add-identity`.
fn parse_keys<T>(
    kind: &str,
    request: &[Stanza],
    parse: fn(&str) -> Result<T>,
) -> Result<Vec<T>, Stanza> {
    let parse_one = |(index, command): (usize, &Stanza)| {
        let [text] = &command.args[..] else { return Err(malformed()) };
        parse(text).map_err(|cause| error(&[kind, &index.to_string()], cause))
    };
    named(&format!("add-{kind}"), request).enumerate().map(parse_one).collect()
}

fn our_recipient(text: &str) -> Result<codekem::Recipient<'static>> {
    match Recipient::parse(text)? {
        Recipient::Codekem(key) => Ok(*key),
        _ => Err(Error::other("not a codekem public key")),
    }
}

fn our_identity(text: &str) -> Result<Box<LazyKeys>> {
    match Identity::parse(text)? {
        Identity::Codekem(keys) => Ok(keys),
        _ => Err(Error::other("not a codekem secret key")),
    }
}

fn error(place: &[&str], cause: impl ToString) -> Stanza {
    Stanza::new("error", place, cause.to_string().as_bytes())
}

fn malformed() -> Stanza {
    error(&["internal"], "the client sent a malformed command")
}
