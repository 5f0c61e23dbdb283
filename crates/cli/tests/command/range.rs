//! `decrypt --range`.

use crate::Sandbox;

#[test]
fn a_range_is_the_same_from_a_file_from_armor_and_from_a_pipe() {
    let sandbox = Sandbox::with_team();
    let plain = sandbox.read("plain");
    sandbox.ok(
        "codekem encrypt -R bob.pub -o binary plain; codekem encrypt -aR bob.pub -o text plain",
    );
    for (range, expected) in [
        ("0:1", &plain[..1]),
        ("65535:65538", &plain[65535..][..65538]),
        ("600000", &plain[600000..]),
        ("655359:18446744073709551615", &plain[655359..]),
        ("655360", &[]),
        ("7:0", &[]),
    ] {
        for source in ["binary", "text", "<(cat binary)"] {
            sandbox.ok(&format!("codekem decrypt -i bob.key --range {range} -o part {source}"));
            assert!(sandbox.read("part") == expected, "{range} of {source}");
        }
    }
    for source in ["binary", "<(cat binary)"] {
        let script = format!("codekem decrypt -i bob.key --range 655361 -o part {source}");
        sandbox.refuses(1, &script, "but the plaintext has 655360");
    }
    sandbox.refuses(
        1,
        "codekem decrypt -i bob.key --range 0:9 -o binary binary",
        "the whole input",
    );
}

#[test]
fn a_range_needs_only_its_own_chunks_and_the_last() {
    let sandbox = Sandbox::new();
    let read = |range| format!("codekem decrypt -i alice.key --range {range} plain.age");
    sandbox.damage("plain.age", 5 * 65552 - 1);
    sandbox.ok(&format!("{} | cmp - <(head -c 320K plain); {}", read("0:327680"), read("393216")));
    sandbox.refuses(1, &read("327680:1"), "damaged in the chunk at byte 327680");
    for cut in [65552, 1] {
        sandbox.ok(&format!("truncate -s -{cut} plain.age"));
        sandbox.refuses(1, &read("0:1"), "cut short");
    }
}
