//! The client's side: has someone else's plugin wrap or unwrap a file key.

use super::process::{Process, shown};
use super::{IDENTITY_V1, RECIPIENT_V1, carried, carrying};
use crate::format::file_key::FileKey;
use crate::format::stanza::Stanza;
use crate::prompt::{Prompt, User};
use crate::{Error, Result};
use base64ct::{Base64Unpadded, Encoding};
use std::collections::BTreeSet;
use std::process::{ChildStdin, ChildStdout};
use zeroize::Zeroizing;

type Connection = super::Connection<ChildStdout, ChildStdin>;

/// A key that only its plugin understands.
#[derive(Clone)]
pub struct Plugin {
    name: String,
    key: Zeroizing<String>,
    is_secret: bool,
}

/// What a conversation has come to, beside its result.
#[derive(Default)]
struct Course {
    has_given_pin: bool,
    blames_file: bool,
}

pub struct Failure {
    pub error: Error,
    /// Whether running the plugin again could repeat a wrong PIN, and so block its token.
    pub is_final: bool,
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self { error, is_final: false }
    }
}

impl Plugin {
    pub fn public(name: &str, key: &str) -> Result<Self> {
        Self::new(name, key.to_ascii_lowercase(), false)
    }

    pub fn secret(name: &str, key: &str) -> Result<Self> {
        Self::new(name, key.to_ascii_uppercase(), true)
    }

    /// The name is that of a key's prefix, and so holds no separator of paths.
    fn new(name: &str, key: String, is_secret: bool) -> Result<Self> {
        let plugin = Self { name: name.to_ascii_lowercase(), key: key.into(), is_secret };
        if name.is_empty() { Err(Error::other("the key names no plugin")) } else { Ok(plugin) }
    }

    pub fn program(&self) -> String {
        format!("age-plugin-{}", self.name)
    }

    pub fn public_line(&self) -> Result<String> {
        let cause =
            format!("only {} can give the public key of its own secret key", self.program());
        if self.is_secret { Err(Error::Other(cause)) } else { Ok(self.key.to_string()) }
    }

    /// `recipient-v1`, for one file. It gives the stanzas, and their labels.
    pub fn wrap(&self, file_key: &FileKey, user: &User) -> Result<(Vec<Stanza>, BTreeSet<String>)> {
        let add = if self.is_secret { "add-identity" } else { "add-recipient" };
        let request = [
            Stanza::new(add, &[&self.key], &[]),
            Stanza::new("wrap-file-key", &[], file_key.as_bytes()),
            Stanza::new("extension-labels", &[], &[]),
        ];
        let (mut stanzas, mut labels) = (Vec::new(), None);
        self.converse(RECIPIENT_V1, request, user, |command| {
            match (command.tag.as_str(), carried(command)) {
                ("recipient-stanza", Some((0, stanza))) => stanzas.push(stanza),
                ("labels", _) if labels.is_none() => {
                    labels = Some(command.args.iter().cloned().collect());
                }
                ("recipient-stanza" | "labels", _) => return Err(malformed(command)),
                _ => return Ok(false),
            }
            Ok(true)
        })
        .map_err(|failure| failure.error)?;
        if stanzas.is_empty() {
            return Err(Error::other(format_args!("{}: it gave no stanza", self.program())));
        }
        Ok((stanzas, labels.unwrap_or_default()))
    }

    /// `identity-v1`, for one file.
    pub fn unwrap(&self, stanzas: &[Stanza], user: &User) -> Result<Option<FileKey>, Failure> {
        let add = Stanza::new("add-identity", &[&self.key], &[]);
        let request = [add].into_iter().chain(stanzas.iter().map(|stanza| carrying(0, stanza)));
        let mut file_key = None;
        self.converse(IDENTITY_V1, request, user, |command| {
            if command.tag != "file-key" {
                return Ok(false);
            }
            let is_expected = command.args == ["0"] && file_key.is_none();
            let key = FileKey::from_bytes(&command.body).filter(|_| is_expected);
            file_key = Some(key.ok_or_else(|| malformed(command))?);
            Ok(true)
        })?;
        Ok(file_key)
    }

    /// Runs both phases. `take` gets the commands that are particular to the state machine, and
    /// tells whether it knew one.
    fn converse(
        &self,
        state_machine: &str,
        request: impl IntoIterator<Item = Stanza>,
        user: &User,
        take: impl FnMut(&Stanza) -> Result<bool>,
    ) -> Result<(), Failure> {
        let mut course = Course::default();
        let (process, output, input) = Process::start(&self.program(), state_machine)?;
        let mut connection = Connection::new(output, input);
        let sent = request.into_iter().try_for_each(|command| connection.send(&command));
        let sent = sent.and_then(|()| connection.say("done"));
        // A plugin that stops listening may have said why.
        let outcome = self.answer_all(&mut connection, user, &mut course, take).and(sent);
        drop(connection);
        outcome.map_err(|error| {
            let complaint = process.complaint().map(|text| format!(": {text}")).unwrap_or_default();
            let error = Error::other(format_args!("{}: {error}{complaint}", self.program()));
            Failure { error, is_final: course.has_given_pin && !course.blames_file }
        })
    }

    fn answer_all(
        &self,
        connection: &mut Connection,
        user: &User,
        course: &mut Course,
        mut take: impl FnMut(&Stanza) -> Result<bool>,
    ) -> Result<()> {
        loop {
            let command = connection.receive()?;
            match command.tag.as_str() {
                "done" => return Ok(()),
                "error" => {
                    let _ = connection.say("ok");
                    course.blames_file = command.args.first().is_some_and(|it| it == "stanza");
                    return Err(Error::Other(shown(&command.body)));
                }
                "msg" | "confirm" | "request-public" | "request-secret" => {
                    course.has_given_pin |= command.tag == "request-secret";
                    let answer = user.prompt().map(|prompt| self.ask(prompt, &command));
                    match answer.transpose()?.flatten() {
                        Some(answer) => connection.send(&answer)?,
                        None => connection.say("fail")?,
                    }
                }
                _ if take(&command)? => connection.say("ok")?,
                _ => connection.say("unsupported")?,
            }
        }
    }

    /// Puts a command before the user, and gives the reply if there is one.
    fn ask(&self, prompt: &dyn Prompt, command: &Stanza) -> Result<Option<Stanza>> {
        let text = format!("{}: {}", self.program(), shown(&command.body));
        let ok = |body: &str| Stanza::new("ok", &[], body.as_bytes());
        Ok(match command.tag.as_str() {
            "request-secret" => prompt.pin(&self.name, &text).map(|pin| ok(&pin)),
            "request-public" => prompt.ask(&text).map(|answer| ok(&answer)),
            "confirm" => {
                let choice = |arg: &String| Base64Unpadded::decode_vec(arg).map(|it| shown(&it));
                let choices = command.args.iter().map(choice).collect::<Result<Vec<_>, _>>();
                let is_yes = match choices.as_deref() {
                    Ok([yes]) => prompt.ask(&format!("{text} (Enter: {yes})")).map(|_| true),
                    Ok([yes, no]) => choose(prompt, &format!("{text} (1: {yes}, 2: {no})")),
                    _ => return Err(malformed(command)),
                };
                is_yes.map(|is_yes| Stanza::new("ok", &[if is_yes { "yes" } else { "no" }], &[]))
            }
            _ => {
                prompt.show(&text);
                Some(ok(""))
            }
        })
    }
}

/// Whether the user takes the first of two choices. An unclear answer is neither.
fn choose(prompt: &dyn Prompt, question: &str) -> Option<bool> {
    const TRIES: usize = 3;
    for _ in 0..TRIES {
        match prompt.ask(question)?.trim().to_ascii_lowercase().as_str() {
            "1" | "y" | "yes" => return Some(true),
            "2" | "n" | "no" => return Some(false),
            _ => {}
        }
    }
    None
}

fn malformed(command: &Stanza) -> Error {
    Error::other(format_args!("its command `{}` is malformed or repeated", command.tag))
}
