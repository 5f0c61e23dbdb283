//! Both sides of the [age plugin protocol](https://c2sp.org/age-plugin).

mod client;
mod process;
pub mod server;

pub use client::{Failure, Plugin};

use crate::format::stanza::{CUT_SHORT, Stanza, Transcript};
use crate::wiped::{WipedBytes, WipedReader};
use crate::{Error, Result};
use std::io::{Read, Write};

const RECIPIENT_V1: &str = "recipient-v1";
const IDENTITY_V1: &str = "identity-v1";

/// Stanzas in both directions, through buffers that are wiped. What it receives in all is limited
/// as a header is.
struct Connection<R, W> {
    input: Transcript<WipedReader<R>>,
    output: W,
}

impl<R: Read, W: Write> Connection<R, W> {
    fn new(input: R, output: W) -> Self {
        Self { input: Transcript::new(WipedReader::new(input)), output }
    }

    fn send(&mut self, command: &Stanza) -> Result<()> {
        let mut text = WipedBytes::default();
        command.encode(&mut text);
        self.output.write_all(&text).and_then(|()| self.output.flush()).map_err(Error::Write)
    }

    /// Sends a command that has neither arguments nor a body.
    fn say(&mut self, command: &str) -> Result<()> {
        self.send(&Stanza::new(command, &[], &[]))
    }

    fn receive(&mut self) -> Result<Stanza> {
        let received = self.input.advance().map(drop).and_then(|()| Stanza::read(&mut self.input));
        received.map_err(|error| match (error, CUT_SHORT) {
            (Error::Header(cause), Error::Header(cut)) if cause == cut => {
                Error::other("the conversation ended early")
            }
            (Error::Header(_), _) => Error::other("a command is malformed"),
            (error, _) => error,
        })
    }
}

/// The command `recipient-stanza`, which carries a stanza of the file with this index.
fn carrying(file: usize, stanza: &Stanza) -> Stanza {
    let mut command =
        Stanza::new("recipient-stanza", &[&file.to_string(), &stanza.tag], &stanza.body);
    command.args.extend_from_slice(&stanza.args);
    command
}

/// The reverse of [`carrying`].
fn carried(command: &Stanza) -> Option<(usize, Stanza)> {
    let [file, tag, args @ ..] = &command.args[..] else { return None };
    let mut stanza = Stanza::new(tag, &[], &command.body);
    stanza.args.extend_from_slice(args);
    Some((file.parse().ok()?, stanza))
}
