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

/// Someone else's plugin, whose stanza is the file key itself.
const TOY_PLUGIN: &str = r#"#!/bin/sh
while read -r line && [ "$line" != '-> done' ]; do
    case $line in
        '-> wrap-file-key') reply='recipient-stanza 0 toy'; read -r key ;;
        '-> recipient-stanza 0 toy') reply='file-key 0'; read -r key ;;
    esac
done
# A command, then the client's "ok" between two empty lines.
send() { printf -- '-> %s\n%s\n' "$1" "$2"; while read -r line && [ "$line" != '-> ok' ]; do :; done; }
send msg VG91Y2ggbWU
send "$reply" "$key"
printf -- '-> done\n\n'
cat > /dev/null
"#;

#[test]
fn other_plugins_are_run_from_the_path() {
    let sandbox = Sandbox::new();
    sandbox.write("toy.key", "AGE-PLUGIN-TOY-1QQM7FG6W");
    sandbox.write("age-plugin-toy", TOY_PLUGIN);
    let encrypt = "codekem encrypt -r age1toy1qq8j6mqv -o file plain";
    sandbox.refuses(1, encrypt, "'age-plugin-toy' on the PATH");

    let install = "chmod +x age-plugin-toy; PATH=$PWD:$PATH";
    let script = format!("{install}; {encrypt}; codekem decrypt -i toy.key file | cmp - plain");
    assert_eq!(sandbox.run(&script, 0).1, "Touch me\nTouch me\n");
    sandbox.refuses(1, &format!("{install}; {encrypt} -R alice.pub"), "cannot mix");
}
