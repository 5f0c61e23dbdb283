//! The command on a terminal: passphrases, progress, and care for the screen.

use crate::Sandbox;
use rexpect::process::wait::WaitStatus;
use rexpect::session::{PtySession, spawn_command};

impl Sandbox {
    fn on_terminal(&self, script: &str) -> PtySession {
        let mut command = self.command(&format!("stty rows 24 cols 80; {script}"));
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
        let screen = session.exp_eof().unwrap();
        let ended = session.process.wait().unwrap();
        assert!(matches!(ended, WaitStatus::Exited(_, code) if code == status), "{screen}");
        screen
    }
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
    let script = "(cat plain; sleep 1; cat plain) | codekem encrypt -R alice.pub -o file";
    assert!(sandbox.typing(script, &[], 0).contains("B/s"));
    assert_eq!(sandbox.run(script, 0).1, "");
}
