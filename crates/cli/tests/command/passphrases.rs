//! Passphrases: as typed, from files, and on keys.

use crate::Sandbox;
use crate::terminal::finish;
use std::io::Write;

#[test]
fn a_passphrase_is_the_bytes_typed_or_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.typing("codekem encrypt -p -o file plain", &[" a\té\u{1b}[A "; 2], 0);
    sandbox.write("exact", " a\té\u{1b}[A \n");
    sandbox.ok("codekem decrypt --passphrase-file exact file | cmp - plain");

    for latin_1 in [&b"M\xf6ller\n"[..], b"caf\xe9\n"] {
        let mut session = sandbox.on_terminal("codekem decrypt $FIXTURES/v1-latin1-prompt.age");
        session.exp_string("Passphrase:").unwrap();
        session.writer.write_all(latin_1).unwrap();
        assert!(finish(session, 1).contains("not UTF-8"));
    }
    let endless = "x".repeat(5000);
    assert!(sandbox.typing("codekem keygen -p", &[&endless], 1).contains("cuts it short"));
}

/// `Müller<Tab>café au lait` was typed in Latin-1. This is the changelog's recipe.
#[test]
fn what_the_first_releases_prompt_locked_still_opens() {
    let phrase = r"<(printf 'M\357\277\275llercaf\357\277\275u lait')";
    let script =
        format!("codekem decrypt --passphrase-file {phrase} $FIXTURES/v1-latin1-prompt.age");
    assert_eq!(Sandbox::new().ok(&script), "Written by codekem 0.1.\n");
}

#[test]
fn a_passphrases_file_is_one_line_however_it_was_saved() {
    let sandbox = Sandbox::new();
    let decrypt = "codekem decrypt --passphrase-file /dev/fd/3 $FIXTURES/v1-passphrase.age";
    for source in [
        r"printf fixture",
        r"printf '\357\273\277fixture\r\n\r\n'",
        "echo fixture | iconv -t UTF-16",
    ] {
        sandbox.ok(&format!("{decrypt} 3< <({source})"));
    }
    for (source, message) in [
        ("true", "it is empty"),
        (r"printf 'fixture\nmore\n'", "more than one line"),
        (r"printf 'caf\351'", "not UTF-8"),
        ("yes ''", "over the limit"),
        ("echo 'fixture '", "wrong passphrase"),
    ] {
        sandbox.refuses(1, &format!("{decrypt} 3< <({source})"), message);
    }
    sandbox.refuses(2, "codekem decrypt --passphrase-file /dev/stdin", "only one");
}

#[test]
fn passwd_sets_changes_and_removes_a_passphrase() {
    let sandbox = Sandbox::new();
    sandbox.ok("cp alice.key before; echo one > one; echo two > two; chmod 644 alice.key");
    sandbox.typing("codekem passwd alice.key", &["one"; 2], 0);
    sandbox.refuses(
        1,
        "codekem passwd --passphrase-file two --remove alice.key",
        "wrong passphrase",
    );
    sandbox.ok("codekem passwd --passphrase-file one --new-passphrase-file two alice.key
        codekem decrypt -i alice.key --passphrase-file two plain.age | cmp - plain");
    sandbox.typing("codekem passwd alice.key", &["two", "", ""], 0);
    sandbox.ok("cmp alice.key before; test $(stat -c %a alice.key) = 600; ln alice.key other");
    sandbox.refuses(1, "codekem passwd --passphrase-file one alice.key", "another hard link");
    sandbox.refuses(1, "codekem passwd --remove alice.pub", "this is a public key");
    sandbox.refuses(1, "codekem passwd --remove plain.age", "this is an encrypted file");
}

#[test]
fn a_key_is_protected_in_place_once_and_stays_usable() {
    let sandbox = Sandbox::new();
    let (with, protect) = ("--passphrase-file phrase", "encrypt -p -a --passphrase-file phrase");
    sandbox.ok(&format!(
        "cp alice.key before; echo sesame > phrase; codekem {protect} -o alice.key alice.key"
    ));
    for output in ["alice.key", "new"] {
        sandbox.refuses(1, &format!("codekem {protect} -o {output} alice.key"), "codekem passwd");
    }
    // A pipe hides what it holds, so a key can still get two passphrases. It then takes both.
    sandbox.ok(&format!(
        "cat alice.key | codekem {protect} -o twice; codekem passwd {with} --remove twice
        codekem decrypt {with} -o alice.key alice.key; cmp alice.key before; cmp twice before"
    ));
}

#[test]
fn many_files_need_one_prompt() {
    let sandbox = Sandbox::new();
    sandbox.ok("mkdir keyed locked; for name in a b c; do cp $FIXTURES/v1.age keyed/$name
        cp $FIXTURES/v1-passphrase.age locked/$name; done");
    let verify = "codekem verify -i $FIXTURES/v1-protected.key keyed";
    assert!(sandbox.typing(verify, &["fixture"], 0).contains("verified 3 files, 72 bytes"));
    assert_eq!(sandbox.typing(verify, &["wrong"], 1).matches("wrong passphrase").count(), 1);
    sandbox.typing("codekem rekey -i alice.key -R alice.pub locked", &["fixture"], 0);
    sandbox.ok("codekem verify -i alice.key locked");
}
