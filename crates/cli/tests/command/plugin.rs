//! Both sides of the plugin protocol. Transcripts reach what stock age cannot ask of our plugin,
//! such as a recipient of a megabyte.

use crate::Sandbox;

/// "sixteen byte key", in Base64.
const FILE_KEY: &str = "c2l4dGVlbiBieXRlIGtleQ";

/// What the plugin says to these commands, if the client accepts it all.
fn converse(sandbox: &Sandbox, state_machine: &str, commands: &str) -> String {
    sandbox.write("client", format!("{commands}-> done\n\n{}", "-> ok\n\n".repeat(9)));
    sandbox.ok(&format!("age-plugin-codekem --age-plugin={state_machine} < client"))
}

#[test]
fn what_it_wraps_it_unwraps() {
    let sandbox = Sandbox::new();
    let (public, secret) = (sandbox.ok("cat alice.pub"), sandbox.ok("tail -1 alice.key"));
    let request = format!("-> add-recipient {public}\n-> wrap-file-key\n{FILE_KEY}\n");
    let reply = converse(&sandbox, "recipient-v1", &format!("{request}-> extension-labels\n\n"));
    assert!(reply.contains("-> labels postquantum\n"));
    let body = reply.split_once("-> recipient-stanza 0 codekem\n").unwrap().1;
    let body = body.split("-> ").next().unwrap();

    let unwrap = |stanza: &str| {
        let stanzas = format!("-> recipient-stanza 0 other\n\n-> recipient-stanza 1 {stanza}");
        converse(&sandbox, "identity-v1", &format!("-> add-identity {secret}\n{stanzas}"))
    };
    assert!(unwrap(&format!("codekem\n{body}")).contains(&format!("-> file-key 1\n{FILE_KEY}\n")));
    assert!(unwrap(&format!("codekem extra\n{body}")).contains("-> error stanza 1 0\n"));
    let beside_invalid = unwrap(&format!("codekem\n{body}-> recipient-stanza 1 codekem\nAAAA\n"));
    assert!(
        beside_invalid.contains("-> error stanza 1 1\n") && !beside_invalid.contains("file-key")
    );
    assert!(!unwrap(&format!("foreign\n{body}")).contains("-> file-key"));

    // Without labels, the client might add a classical recipient.
    assert!(converse(&sandbox, "recipient-v1", &request).contains("-> error internal\n"));
}

#[test]
fn bad_keys_and_commands_are_errors() {
    let sandbox = Sandbox::new();
    for (state_machine, commands, error) in [
        ("recipient-v1", "-> add-recipient age1codekem1qq\n\n", "recipient 0"),
        ("recipient-v1", "-> wrap-file-key\nAA\n", "internal"),
        ("identity-v1", "-> add-identity AGE-PLUGIN-CODEKEM-1QQ\n\n", "identity 0"),
        ("identity-v1", "-> recipient-stanza x\n\n", "internal"),
    ] {
        let reply =
            converse(&sandbox, state_machine, &format!("{commands}-> extension-labels\n\n"));
        assert!(reply.contains(&format!("-> error {error}\n")), "{reply}");
    }
    sandbox.refuses(1, "age-plugin-codekem --age-plugin=identity-v1", "error: ");
    sandbox.refuses(1, "age-plugin-codekem --age-plugin=other", "unknown state machine");
    sandbox.refuses(2, "age-plugin-codekem", "codekem keygen");
}

/// Someone else's plugin, whose stanza is the file key itself. It first sends the command in `$ASK`,
/// and logs its name, its process and each reply.
const TOY_PLUGIN: &str = r#"#!/bin/sh
echo "${0##*/} $$" >> "$LOG"
while read -r line && [ "$line" != '-> done' ]; do
    case $line in
        '-> wrap-file-key') reply='recipient-stanza 0 toy'; read -r key ;;
        '-> recipient-stanza 0 toy') reply='file-key 0'; read -r key ;;
    esac
done
read -r line
send() { printf -- '-> %s\n%s\n' "$1" "$2"; read -r line; read -r body; echo "$line $body" >> "$LOG"; }
send "${ASK:-msg}" VG91Y2ggbWU
[ -z "$reply" ] || send "$reply" "$key"
printf -- '-> done\n\n'
[ -z "$LINGER" ] || exec sleep 600
"#;
const TOY_ENCRYPT: &str = "codekem encrypt -r age1toy1qq8j6mqv -o file plain";
const INSTALL: &str = "export LOG=$PWD/log PATH=$PWD/bin:$PATH";

fn with_toy() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("toy.key", "AGE-PLUGIN-TOY-1QQM7FG6W");
    sandbox.write("real-name", TOY_PLUGIN);
    sandbox.ok("chmod +x real-name; mkdir bin; ln -s ../real-name bin/age-plugin-toy");
    sandbox
}

#[test]
fn other_plugins_are_run_from_the_path_under_their_own_names() {
    let sandbox = with_toy();
    let script = format!("{INSTALL}; {TOY_ENCRYPT}; codekem decrypt -i toy.key file | cmp - plain");
    assert_eq!(sandbox.run(&script, 0).1, "age-plugin-toy: Touch me\n".repeat(2));
    assert!(sandbox.read("log").starts_with(b"age-plugin-toy "));
    sandbox.ok(&format!(
        "{INSTALL}; codekem -e -i toy.key plain | codekem -d -i toy.key | cmp - plain"
    ));
    assert!(
        sandbox.run(&format!("{INSTALL}; {TOY_ENCRYPT} -R alice.pub"), 1).1.contains("cannot mix")
    );
}

#[test]
fn relative_folders_of_the_path_are_not_searched() {
    let sandbox = with_toy();
    sandbox.ok("cp real-name age-plugin-toy");
    for path in ["$PATH", ".:$PATH", ":$PATH", "$PATH:", "bin:$PATH"] {
        let script = format!("LOG=$PWD/log PATH={path} {TOY_ENCRYPT}");
        sandbox.refuses(1, &script, "'age-plugin-toy' on the PATH");
    }
}

#[test]
fn a_plugin_is_ended_and_reaped_before_the_work_goes_on() {
    let sandbox = with_toy();
    // The output's first byte shows that the header is done, while the input is still open.
    sandbox.ok(&format!(
        "{INSTALL}; mkfifo in out; LINGER=1 codekem encrypt -r age1toy1qq8j6mqv < in > out &
        exec 3> in 4< out; head -c 1 <&4; test ! -e /proc/$(head -1 log | cut -d' ' -f2)
        exec 3>&-; cat <&4; wait $!"
    ));
}

#[test]
fn a_plugins_questions_go_to_the_terminal_and_never_get_the_passphrase() {
    let sandbox = with_toy();
    let reply =
        || String::from(String::from_utf8(sandbox.read("log")).unwrap().lines().nth(1).unwrap());
    for (command, typed, expected) in [
        ("confirm WWVz", &["n"][..], "-> ok yes "),
        ("confirm WWVz Tm8", &["2"], "-> ok no "),
        ("confirm WWVz Tm8", &["what", "1"], "-> ok yes "),
        ("request-secret", &["123"], "-> ok MTIz"),
        ("request-public", &["123"], "-> ok MTIz"),
        ("unheard-of", &[], "-> unsupported "),
    ] {
        let mut session =
            sandbox.on_terminal(&format!("{INSTALL}; : > log; ASK='{command}' {TOY_ENCRYPT}"));
        for answer in typed {
            session.exp_regex("Touch me.*: ").unwrap();
            session.send_line(answer).unwrap();
        }
        crate::terminal::finish(session, 0);
        assert_eq!(reply(), expected);
    }
    let decrypt = "setsid -w codekem decrypt -i toy.key --passphrase-file <(echo sesame) file";
    sandbox.ok(&format!("{INSTALL}; : > log; ASK=request-secret {decrypt}"));
    assert_eq!(reply(), "-> fail ");
}

#[test]
fn a_missing_or_failing_plugin_does_not_block_a_later_key() {
    let sandbox = with_toy();
    let decrypt = "codekem decrypt -i toy.key -i $FIXTURES/v1-protected.key \
                   --passphrase-file <(echo fixture) $FIXTURES/v1.age";
    sandbox.ok(decrypt);
    sandbox.write("real-name", "#!/bin/sh\necho ran >> $LOG; echo no token >&2; exit 3");
    sandbox.ok(&format!("{INSTALL}; {decrypt}; rm log"));
    // It is not even run while a key at hand will do.
    sandbox.ok(&format!(
        "{INSTALL}; codekem decrypt -i toy.key -i alice.key plain.age; test ! -e log"
    ));

    // If nothing else opens a file, its own words say why.
    let (_, stderr) = sandbox.run(&format!("{INSTALL}; codekem decrypt -i toy.key plain.age"), 1);
    assert!(stderr.contains("no token"), "{stderr}");
}

#[test]
fn a_plugin_is_run_again_after_a_bad_file_but_not_after_a_bad_pin() {
    let sandbox = with_toy();
    sandbox.ok("mkdir vault; for name in a b c; do cp plain.age vault/$name; done");
    for (error, runs) in [("stanza 0 0", 3), ("identity 0", 1)] {
        let commands = format!("-> request-secret\\n\\n-> error {error}\\nQmFk\\n");
        sandbox.write(
            "real-name",
            format!("#!/bin/sh\necho >> $LOG; printf -- '{commands}'; cat > /dev/null"),
        );
        let verify = format!("{INSTALL}; : > log; setsid -w codekem verify -i toy.key vault");
        assert_eq!(sandbox.run(&verify, 1).1.matches("age-plugin-toy: Bad").count(), 3);
        assert_eq!(sandbox.read("log").len(), runs);
    }
}
