//! The age plugin, on any commands from its client.

use crate::files::identities;
use crate::input::Input;
use crate::keys::wrap;
use crate::rng;
use base64ct::{Base64Unpadded, Encoding};
use codekem::KeyPair;
use codekem_files::internal::serve_plugin;
use codekem_files::{identity_line, recipient_line};

const FILE_KEY: [u8; 16] = [5; 16];

pub fn run(mut input: Input) {
    let state_machine = input.pick(&["identity-v1", "recipient-v1"]);
    let said = [input.0, b"-> done\n\n", &b"-> ok\n\n".repeat(8)].concat();
    let mut replies = Vec::new();
    let outcome = serve_plugin(state_machine, &said[..], &mut replies);
    let replies = String::from_utf8(replies).unwrap();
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
