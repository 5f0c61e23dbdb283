//! A pipe never destroys the file that feeds it.

use crate::Sandbox;

const ENCRYPT: &str = "codekem encrypt -R carol.pub -o plain.age";

#[test]
fn a_failed_decryption_in_a_pipe_leaves_its_source() {
    let sandbox = Sandbox::with_team();
    let (good, chunk) = (sandbox.read("plain.age"), (64 << 10) + 16);
    let damaged = |at: usize| [&good[..at], &[good[at] ^ 1], &good[at + 1..]].concat();
    for (key, file) in [
        ("bob.key", good.clone()),
        ("absent", good.clone()),
        ("alice.key", damaged(good.len() - 1)),
        ("alice.key", damaged(good.len() - 9 * chunk)),
        ("alice.key", good[..good.len() - 1000].to_vec()),
        ("alice.key", good[..good.len() - chunk].to_vec()),
    ] {
        sandbox.write("plain.age", file);
        sandbox.refuses(
            1,
            &format!("codekem decrypt -i {key} plain.age | {ENCRYPT}"),
            "codekem rekey",
        );
    }
}

#[test]
fn each_rule_holds_alone() {
    let sandbox = Sandbox::with_team();
    // The lock, with a program in between that hides how the input ended.
    let held = format!(
        "codekem decrypt -i alice.key plain.age | {{ head -c 9 > /dev/null; echo x | {ENCRYPT}; }}"
    );
    sandbox.refuses(1, &held, "being read into a pipe");
    sandbox.refuses(1, &format!("true | {ENCRYPT}"), "the input is empty");
    sandbox.refuses(1, &format!("true | gzip | {ENCRYPT}"), "the input is empty");
    sandbox.refuses(
        1,
        &format!("head -c 320K /dev/zero | {ENCRYPT}"),
        "as a failed decryption does",
    );
    let before_any_prompt =
        "codekem decrypt -i alice.key plain.age | setsid codekem encrypt -p -o plain.age";
    sandbox.refuses(1, before_any_prompt, "being read into a pipe");
    sandbox.refuses(1, &format!("{ENCRYPT} < /dev/null"), "the input is empty");
    sandbox.refuses(1, &format!("head -c 128K plain | {ENCRYPT}"), "as a failed decryption does");

    sandbox.ok("codekem research keygen -s qcmdpc-niederreiter-4801 -o study");
    sandbox.refuses(
        1,
        "true | codekem research encrypt -R study.pub -o plain",
        "the input is empty",
    );
}

#[test]
fn other_pipes_replace_files_as_ever() {
    Sandbox::with_team().ok(&format!(
        "cat plain | {ENCRYPT}; cat plain plain | {ENCRYPT}; head -c 99999 plain | {ENCRYPT}
        cat plain | flock plain.age {ENCRYPT}
        head -c 320000 plain > member; test $(tar c member | wc -c) = $((5 << 16)); tar c member | {ENCRYPT}
        codekem decrypt -i carol.key plain.age | tar xO | cmp - member
        : > empty; {ENCRYPT} empty; true | codekem encrypt -R bob.pub -o new"
    ));
}
