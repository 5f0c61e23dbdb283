//! The command on a terminal: passphrases, progress, and care for the screen.

use crate::Sandbox;
use rexpect::process::wait::WaitStatus;
use rexpect::session::{PtySession, spawn_command};

impl Sandbox {
    pub fn on_terminal(&self, script: &str) -> PtySession {
        let mut command = self.command(&format!("stty echo rows 24 cols 80; {script}"));
        command.env("TERM", "xterm");
        spawn_command(command, Some(120_000)).unwrap()
    }

    /// Runs a script on a terminal, answers its prompts, and gives what it shows afterwards.
    pub fn typing(&self, script: &str, answers: &[&str], status: i32) -> String {
        let mut session = self.on_terminal(script);
        for answer in answers {
            session.exp_regex("(?i)(passphrase|again)[^:]*:").unwrap();
            session.send_line(answer).unwrap();
        }
        finish(session, status)
    }
}

/// What a terminal shows until its script ends, which must be with this status.
pub fn finish(mut session: PtySession, status: i32) -> String {
    let screen = session.exp_eof().unwrap();
    let ended = session.process.wait().unwrap();
    assert!(matches!(ended, WaitStatus::Exited(_, code) if code == status), "{screen}");
    screen
}

#[test]
fn a_protected_key_needs_its_passphrase() {
    let sandbox = Sandbox::new();
    let keygen = "codekem keygen -p -s $SCHEME -o bob";
    assert!(sandbox.typing(keygen, &["one", "two"], 1).contains("the passphrases differ"));
    assert!(sandbox.typing(keygen, &[""], 1).contains("the passphrase is empty"));
    sandbox.typing(keygen, &["sésame", "sésame"], 0);
    assert!(sandbox.ok("codekem inspect bob.key").contains("recipients: a passphrase"));

    let decrypt = "codekem encrypt -R bob.pub plain | codekem decrypt -i bob.key -o back";
    assert!(sandbox.typing(decrypt, &["barley"], 1).contains("bob.key: wrong passphrase"));
    sandbox.typing(&format!("{decrypt}; cmp back plain"), &["sésame"], 0);
}

#[test]
fn a_file_under_a_passphrase_needs_no_key() {
    let script = "codekem encrypt -p -o file < plain; codekem decrypt file | cmp - plain";
    Sandbox::new().typing(script, &["sesame"; 3], 0);
}

#[test]
fn only_text_reaches_the_screen() {
    let sandbox = Sandbox::new();
    assert!(sandbox.typing("codekem encrypt -R alice.pub plain", &[], 2).contains("garble"));
    let screen = sandbox.typing("codekem decrypt -i alice.key plain.age", &[], 1);
    assert!(screen.contains("not text") && !screen.contains('\0'));
    let script = "echo hello | codekem encrypt -R alice.pub | codekem decrypt -i alice.key";
    assert_eq!(sandbox.typing(script, &[], 0), "hello\r\n");
}

#[test]
fn long_work_shows_progress_on_a_terminal_alone() {
    let sandbox = Sandbox::new();
    // The bar needs a megabyte and half a second, and both have passed when the rest arrives.
    let script =
        "(head -c 4M /dev/zero; sleep 1; cat plain) | codekem encrypt -R alice.pub -o file";
    assert!(sandbox.typing(script, &[], 0).contains("B/s"));
    assert_eq!(sandbox.run(script, 0).1, "");
}

#[test]
fn pasted_armor_is_never_taken_for_the_passphrase() {
    let sandbox = Sandbox::new();
    let armor = sandbox.ok("codekem pubkey $FIXTURES/v1.key > fixture.pub
        { echo hello; seq 300; } | codekem encrypt -a -R fixture.pub");
    let mut session =
        sandbox.on_terminal("echo ready; codekem decrypt -i $FIXTURES/v1-protected.key");
    session.exp_string("ready").unwrap();
    session.send_line(&format!("{armor}\n-- \nBob")).unwrap();
    session.flush().unwrap();
    session.exp_string("Passphrase for").unwrap();
    session.send_line("fixture").unwrap();
    let screen = finish(session, 0);
    assert!(screen.contains("hello") && !screen.contains("\nfixture"), "{screen}");
}

#[test]
fn typed_plaintext_is_read_whole_before_any_output() {
    let sandbox = Sandbox::new();
    let type_in = |text: &str, status| {
        let mut session =
            sandbox.on_terminal("stty -echo; echo ready; codekem encrypt -aR alice.pub");
        session.exp_string("ready\r\n").unwrap();
        session.send_line(text).unwrap();
        session.send_control('d').unwrap();
        finish(session, status)
    };
    sandbox.write("typed", type_in("hello", 0));
    assert_eq!(sandbox.ok("codekem decrypt -i alice.key typed"), "hello\n");
    assert!(type_in(&"x".repeat(5000), 1).contains("cuts it short"));
}

#[test]
fn a_signal_at_the_prompt_restores_the_terminal() {
    let sandbox = Sandbox::new();
    for signal in ["TERM", "HUP", "ALRM"] {
        let mut session = sandbox.on_terminal(
            "before=$(stty -g); status=0
            sh -c 'echo $$ > pid; exec env --default-signal codekem keygen -p -o bob' || status=$?
            test $status -gt 128 && test $(stty -g) = $before",
        );
        session.exp_string("New passphrase:").unwrap();
        sandbox.ok(&format!("kill -{signal} $(cat pid)"));
        finish(session, 0);
    }
}

#[test]
fn two_prompts_in_a_pipeline_take_turns() {
    let sandbox = Sandbox::new();
    let decrypt = "codekem decrypt $FIXTURES/v1-passphrase.age";
    let mut session =
        sandbox.on_terminal(&format!("({decrypt} | cmp - <({decrypt})) < /dev/null &> log"));
    let mut screen = String::new();
    for _ in 0..2 {
        screen += &session.exp_string("Passphrase:").unwrap();
        session.send_line("fixture").unwrap();
    }
    screen += &finish(session, 0);
    assert!(!screen.contains("fixture"), "{screen}");
}
