//! The age plugin, on any commands from its client.

use crate::files::identities;
use crate::input::Input;
use crate::keys::wrap;
use crate::rng;
use base64ct::{Base64Unpadded, Encoding};
use codekem::KeyPair;
use codekem_files::{identity_line, recipient_line, serve_plugin};
use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::os::fd::{AsFd, AsRawFd, RawFd};

const FILE_KEY: [u8; 16] = [5; 16];

#[allow(unsafe_code, reason = "the plugin speaks on the standard streams alone")]
fn redirect(stream: RawFd, to: &impl AsRawFd) {
    // SAFETY: both descriptors are open, and stay so.
    assert_eq!(unsafe { libc::dup2(to.as_raw_fd(), stream) }, stream);
}

/// What the plugin says to a client that says this.
fn converse(state_machine: &str, said: &[u8]) -> (io::Result<()>, String) {
    let [mut input, mut output]: [File; 2] = [(); 2].map(|()| tempfile::tempfile().unwrap());
    input.write_all(said).and_then(|()| input.rewind()).unwrap();
    let streams =
        [io::stdin().as_fd().try_clone_to_owned(), io::stdout().as_fd().try_clone_to_owned()];
    io::stdout().flush().unwrap();
    redirect(0, &input);
    redirect(1, &output);
    let outcome = serve_plugin(state_machine);
    // Nothing may stay in the streams' buffers.
    io::copy(&mut io::stdin(), &mut io::sink()).and_then(|_| io::stdout().flush()).unwrap();
    (0..).zip(streams).for_each(|(stream, old)| redirect(stream, &old.unwrap()));

    let mut replies = String::new();
    output.rewind().and_then(|()| output.read_to_string(&mut replies)).unwrap();
    (outcome, replies)
}

pub fn run(mut input: Input) {
    let state_machine = input.pick(&["identity-v1", "recipient-v1"]);
    let said = [input.0, b"-> done\n\n", &b"-> ok\n\n".repeat(8)].concat();
    let (outcome, replies) = converse(state_machine, &said);
    assert!(outcome.is_err() || replies.ends_with("-> done\n\n"), "{replies}");
    for released in replies.split("-> file-key ").skip(1) {
        assert_eq!(released.lines().nth(1), Some(&*Base64Unpadded::encode_string(&FILE_KEY)));
    }
}

/// `keys` are those of the second of the [`identities`].
pub fn seeds(keys: &KeyPair) -> [Vec<u8>; 2] {
    let context = b"age-encryption.org/v1/codekem";
    let sealed = codekem::seal(keys.recipient(), &FILE_KEY, context, &mut rng(&[])).unwrap();
    let [stanza, file_key] =
        [&sealed[..], &FILE_KEY].map(|it| wrap(&Base64Unpadded::encode_string(it), 64, "\n"));
    let identity = format!("-> add-identity {}\n\n", *identity_line(&identities()[1]));
    let recipient = format!("-> add-recipient {}\n\n", recipient_line(keys.recipient()));
    [
        format!(
            "\x00{identity}-> recipient-stanza 1 x\n\n-> recipient-stanza 0 codekem\n{stanza}\n"
        ),
        format!("\x01-> extension-labels\n\n-> wrap-file-key\n{file_key}\n{identity}{recipient}"),
    ]
    .map(String::into_bytes)
}
