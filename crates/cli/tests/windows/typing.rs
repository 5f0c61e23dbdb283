//! Prompts, typed input and Ctrl-C.

use crate::console::Console;
use crate::{Sandbox, finish, plain};
use std::io::Write;
use windows_sys::Win32::Foundation::STATUS_CONTROL_C_EXIT;
use windows_sys::Win32::System::Console::ENABLE_ECHO_INPUT;

const INTERRUPTED: u32 = STATUS_CONTROL_C_EXIT as u32;

#[test]
fn a_typed_passphrase_is_hidden_and_is_utf8() {
    let sandbox = Sandbox::new();
    let console = Console::new(&sandbox);
    let (mode, words) = (console.mode(), "crème пароль 鍵 🔑");
    let child = console.command(&sandbox, "encrypt -p -o locked.age").spawn().unwrap();
    for question in ["New passphrase:", "The same again:"] {
        console.expect(question, 1);
        console.press(&format!("{words}\r"));
    }
    finish(child, &plain(), 0);
    assert!(!console.text().contains("cr") && console.mode() == mode, "{}", console.text());
    sandbox.write("words", words);
    assert!(sandbox.ok("decrypt --passphrase-file words locked.age") == plain());
}

#[test]
fn two_commands_ask_in_turn() {
    let sandbox = Sandbox::new();
    sandbox.copy_fixture("v1-protected.key");
    let console = Console::new(&sandbox);
    let children =
        [0; 2].map(|_| console.command(&sandbox, "pubkey v1-protected.key").spawn().unwrap());
    for times in [1, 2] {
        console.expect("Passphrase for", times);
        std::thread::sleep(std::time::Duration::from_secs(1));
        assert_eq!(console.text().matches("Passphrase for").count(), times);
        assert_eq!(console.mode() & ENABLE_ECHO_INPUT, 0);
        console.press("fixture\r");
    }
    for child in children {
        assert!(finish(child, b"", 0).0.starts_with(b"age1codekem1"));
    }
    assert_ne!(console.mode() & ENABLE_ECHO_INPUT, 0);
}

#[test]
fn typed_text_is_encrypted_and_shown_again() {
    let sandbox = Sandbox::new();
    let console = Console::new(&sandbox);
    let child = console.start(&sandbox, "encrypt -R alice.pub -o typed.age");
    console.press("Grüße, мир\r\x1a\r");
    finish(child, b"", 0);
    assert_eq!(sandbox.ok("decrypt -i alice.key typed.age"), "Grüße, мир\r\n".as_bytes());

    finish(console.start(&sandbox, "decrypt -i alice.key typed.age"), b"", 0);
    console.expect("Grüße, мир", 2);
    let (_, refusal) = finish(console.start(&sandbox, "decrypt -i alice.key plain.age"), b"", 1);
    assert!(refusal.contains("the plaintext is not text"));
}

#[test]
fn ctrl_c_at_a_prompt_restores_the_echo() {
    let sandbox = Sandbox::new();
    let (console, before) = (Console::new(&sandbox), sandbox.snapshot());
    let mode = console.mode();
    let child = console.start(&sandbox, "keygen -p -o bob");
    console.expect("New passphrase:", 1);
    assert_eq!(
        (mode & ENABLE_ECHO_INPUT, console.mode() & ENABLE_ECHO_INPUT),
        (ENABLE_ECHO_INPUT, 0)
    );
    console.press("half");
    console.interrupt();
    finish(child, b"", INTERRUPTED);
    assert!(console.mode() == mode && sandbox.snapshot() == before);
}

#[test]
fn ctrl_c_leaves_the_old_file_even_if_it_ends_the_input() {
    let sandbox = Sandbox::new();
    let (console, before) = (Console::new(&sandbox), sandbox.snapshot());
    let mut child = console.command(&sandbox, "encrypt -R alice.pub -o plain.age").spawn().unwrap();
    child.stdin.as_mut().unwrap().write_all(&plain()).unwrap();
    let partial = sandbox.wait_for_partial();
    console.interrupt();
    finish(child, b"", INTERRUPTED);
    crate::wait_for("the file to go", || {
        (!sandbox.snapshot().contains_key(&partial)).then_some(())
    });
    assert!(sandbox.snapshot() == before);
}
