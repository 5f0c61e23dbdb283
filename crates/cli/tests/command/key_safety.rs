//! A secret key is never lost, misplaced or shown.

use crate::Sandbox;
use std::fs;
use std::io::Write;
use std::process::Stdio;

#[test]
fn no_output_replaces_a_secret_key() {
    let sandbox = Sandbox::with_team();
    sandbox.ok(r#"codekem kem keygen hqc-1 pk raw-hqc; codekem kem keygen bike-1 /dev/null raw-bike
        codekem kem keygen $SCHEME /dev/null raw-mceliece
        codekem research keygen -s qcmdpc-niederreiter-4801 -o study
        codekem research encrypt -R study.pub -o studied plain
        cp $FIXTURES/v1-protected.key protected; { echo '# mine'; sed 's/$/ /' protected; } > annotated
        cp $FIXTURES/../../../codekem/tests/fixtures/v1-hqc.identity binary
        iconv -t UTF-16 bob.key > wide; tr A-Z a-z < bob.key > lower; ln -s bob.key link
        sed '$s/.$//' bob.key > mistyped; chmod +w protected binary
        { echo AGE-PLUGIN-CODEKEM-1; tail -1 bob.key | cut -c21- | fold -w4; } > paper
        tr A-Z a-z < paper | xargs > grouped; tail -1 bob.key | fold -w24 > wrapped
        { echo Mine:; cat protected; } > titled; cat protected bob.pub protected > joined
        printf -- '-----BEGIN OPENSSH PRIVATE KEY-----\nAAAA\n' > ssh
        codekem lab dfr --r 587 --w 30 --t 22 --decoder D --trials 9 -o results"#);
    let keys = "bob.key protected annotated wide lower mistyped link ssh study.key binary \
                raw-hqc raw-bike raw-mceliece paper grouped wrapped titled joined";
    for key in keys.split(' ') {
        sandbox.refuses(1, &format!("codekem encrypt -R carol.pub -o {key} plain"), "secret key");
    }
    for command in [
        "decrypt -i alice.key plain.age -o",
        "research encrypt -R study.pub plain -o",
        "research decrypt -i study.key studied -o",
        "lab dfr --r 587 --w 30 --t 22 --decoder D --trials 9 -o",
        "lab merge results -o",
        "lab plot results -o",
        "kem encap hqc-1 pk",
        "keygen -y carol.key -o",
    ] {
        for key in ["bob.key", "protected"] {
            sandbox.refuses(1, &format!("codekem {command} {key}"), "secret key");
        }
    }
    // Nor is a key encrypted to itself, or a passphrase's file replaced.
    sandbox.refuses(1, "codekem encrypt -R bob.pub -o bob.key bob.key", "holds a secret key");
    let protect = "codekem encrypt --passphrase-file <(echo fixture)";
    sandbox.refuses(1, &format!("{protect} -o protected plain"), "may be a secret key");
    sandbox.refuses(1, &format!("{protect} -o study.key study.key"), "holds a secret key");
    sandbox.refuses(
        1,
        &format!("{{ read; {protect} -o bob.key; }} < bob.key"),
        "without its start",
    );
    sandbox.refuses(1, "codekem encrypt --passphrase-file pk -o pk plain", "would overwrite");
    sandbox.ok("echo sesame > phrase; mkdir vault; cp plain.age vault/phrase.age");
    sandbox.refuses(
        1,
        "codekem decrypt -i alice.key --passphrase-file phrase -o . vault",
        "would overwrite",
    );
}

#[test]
fn a_key_that_appears_meanwhile_is_not_replaced_either() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command("codekem encrypt -R alice.pub -o late");
    let mut child = command.stdin(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    // A pipe holds less than this, so the output has been started.
    child.stdin.as_mut().unwrap().write_all(&sandbox.read("plain")).unwrap();
    sandbox.ok("cp alice.key late");
    assert_eq!(child.wait().unwrap().code(), Some(1));
    sandbox.ok("cmp alice.key late");
}

#[test]
fn what_is_no_key_is_still_replaced() {
    Sandbox::new().ok("echo sesame > phrase; seq 100 > small
        for twice in 1 2; do codekem encrypt --passphrase-file phrase -o locked small; done
        codekem encrypt -R alice.pub -o backup alice.key
        for twice in 1 2; do codekem encrypt --passphrase-file phrase -o copy alice.key; done
        echo WP-PLUGIN-BACKUP-1700000001 > IMAGE-PLUGIN-A-1700000001
        codekem encrypt -R alice.pub -o IMAGE-PLUGIN-B-1700000001 small
        for twice in 1 2; do codekem decrypt -i alice.key -o restored backup; done
        tar cf keys.tar alice.key; printf %32s text > short; echo age-plugin-foo-1.2.tgz > notes
        for old in keys.tar short notes IMAGE-PLUGIN-A*; do codekem encrypt -R alice.pub -o $old small; done");
}

#[test]
fn keygen_puts_a_key_where_it_was_meant_or_refuses() {
    let sandbox = Sandbox::new();
    sandbox.ok("mkfifo fifo");
    for name in ["/dev/null", "/dev/stderr", "/dev/fd/7", "fifo", ".", "..", "./"] {
        sandbox.refuses(2, &format!("codekem keygen -o {name}"), "that the two files share");
    }
    let research = "codekem research keygen -s qcmdpc-niederreiter-4801 -o /dev/stdout > plain.age";
    assert!(sandbox.run(research, 2).1.contains("that the two files share"));
    sandbox.refuses(1, "codekem kem keygen hqc-1 pk /dev/null", "would be lost");
}

#[test]
fn no_error_repeats_a_secret() {
    let sandbox = Sandbox::new();
    let line = sandbox.ok("tail -1 alice.key");
    let before = sandbox.snapshot();
    let pem =
        "$'-----BEGIN OPENSSH PRIVATE KEY-----\\nb3BlbnNz\\n-----END OPENSSH PRIVATE KEY-----'";
    let hex = "0123456789abcdef".repeat(4);
    for (argument, secret) in [
        ("\"$(cat alice.key)\"", &line[40..60]),
        ("$(cat alice.key)", &line[40..60]),
        ("$(tail -1 alice.key | tr A-Z a-z)", &line[40..60]),
        ("$(tail -1 alice.key | cut -c21-)", &line[40..60]),
        ("\"$(tail -1 alice.key | tr A-Z a-z | sed 's/.\\{20\\}/& /g')\"", &line[40..60]),
        (pem, "b3BlbnNz"),
        ("$'b3BlbnNzaC1rZXktdjEAAAAABG5vbmUAAAAEbm9uZQ\\nQyNTUxOQ+AACDx/Zq7'", "QyNTUxOQ"),
        (&hex, &hex[..20]),
    ] {
        for command in [
            "codekem @",
            "codekem --@",
            "codekem keygen -s @",
            "codekem decrypt -i @ plain.age",
            "codekem decrypt --identity=@ plain.age",
            "codekem -d -i alice.key --range @ plain.age",
            "codekem encrypt -r @ plain",
            "codekem encrypt -R alice.pub -o absent/@ plain",
            "codekem verify -i alice.key @",
            "codekem verify --json -i @ plain.age",
            "codekem inspect --json @",
            "codekem passwd @",
            "codekem kem decap hqc-1 @ plain",
            "codekem research keygen -s @ -o new",
            "codekem lab dfr --r 587 --w 30 --t 22 --decoder @ --trials 9",
            "codekem device --port absent keygen @ pk sk",
            "age-plugin-codekem @",
        ] {
            let script = format!("! {} 2>&1", command.replace('@', argument));
            let said = sandbox.ok(&script).to_lowercase();
            assert!(
                said.contains("error") && !said.contains(&secret.to_lowercase()),
                "{script}\n{said}"
            );
        }
    }
    for arguments in [
        "encrypt -p hunter2",
        "encrypt -p hunter2 plain",
        "encrypt -p hunter2 -o new plain",
        "keygen -p hunter2 -o new",
        "encrypt --passphrase=hunter2 plain",
        "decrypt --passphrase hunter2 plain.age",
        "decrypt --passphrase-file hunter2 plain.age",
    ] {
        let said = sandbox.ok(&format!("! codekem {arguments} 2>&1"));
        assert!(said.contains("error") && !said.contains("hunter2"), "{arguments}\n{said}");
    }
    assert!(sandbox.snapshot() == before);
}

#[test]
fn neither_program_can_dump_core() {
    use std::os::unix::process::ExitStatusExt;
    let sandbox = Sandbox::new();
    for program in
        ["codekem encrypt -R alice.pub -o new", "age-plugin-codekem --age-plugin=identity-v1"]
    {
        let mut command = sandbox.command(&format!("ulimit -c hard; exec {program}"));
        let mut child = command.stdin(Stdio::piped()).spawn().unwrap();
        // A pipe holds less than this, so the program is at work.
        let mut input = child.stdin.take().unwrap();
        input.write_all("-> x\n\n".repeat(20_000).as_bytes()).unwrap();
        let limits = fs::read_to_string(format!("/proc/{}/limits", child.id())).unwrap();
        let limit = crate::field(&limits, "Max core file size");
        assert_eq!(limit.split_whitespace().collect::<Vec<_>>(), ["0", "0", "bytes"]);
        sandbox.ok(&format!("kill -ABRT {}", child.id()));
        let status = child.wait().unwrap();
        assert!(status.signal() == Some(libc::SIGABRT) && !status.core_dumped());
    }
}
