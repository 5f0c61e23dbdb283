//! Wrong keys, unsound files and wrong usage: each is named, and nothing changes.

use crate::{SCHEME, Sandbox};

#[test]
fn unsound_files_are_named_and_leave_no_output() {
    let sandbox = Sandbox::new();
    let good = sandbox.read("plain.age");
    let flipped = |at: usize| [&good[..at], &[good[at] ^ 1], &good[at + 1..]].concat();
    let mac = good.windows(5).position(|window| window == b"\n--- ").unwrap() + 1;
    let armored = sandbox.ok("codekem encrypt -a -R alice.pub plain").into_bytes();
    let sealed_chunk = (64 << 10) + 16;
    sandbox.write("old", "precious");

    for (file, message) in [
        (vec![], "bad: not an encrypted file"),
        (sandbox.read("plain"), "bad: not an encrypted file"),
        (good[..100].to_vec(), "bad header: the file is cut short"),
        (good[..good.len() - sealed_chunk].to_vec(), "bad: the file is cut short\n"),
        (good[..good.len() - 1].to_vec(), "cut short or damaged after 589824 good bytes"),
        (flipped(good.len() - 3 * sealed_chunk), "is damaged after 458752 good bytes"),
        (flipped(20), "not version 1 of the age format"),
        ([&good[..mac], b"-> x\n\n", &good[mac..]].concat(), "its MAC is wrong"),
        ([&good[..21], b"\r", &good[21..]].concat(), "changed its line endings"),
        ([&good[..], b"\n"].concat(), "other data follows the end"),
        (armored[..armored.len() / 2].to_vec(), "the armor is cut short or damaged"),
    ] {
        sandbox.write("bad", file);
        sandbox.refuses(1, "codekem decrypt -i alice.key -o new bad", message);
        sandbox.refuses(1, "codekem decrypt -i alice.key -o old bad", message);
        sandbox.refuses(1, "codekem decrypt -i alice.key -o bad bad", message);
    }
}

#[test]
fn wrong_keys_and_paths_are_named() {
    let sandbox = Sandbox::new();
    sandbox.ok("codekem keygen -s $SCHEME -o bob; cp bob.pub carol.pub");
    // The curve's base point, as an X25519 recipient.
    let classical = "age1pyqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqq8r66x";
    let mixed = format!("encrypt -R alice.pub -r {classical} -o new plain");
    let wrong_key =
        format!("wrong key: none of those given opens this file, which is encrypted to {SCHEME}");
    for (arguments, message) in [
        ("decrypt -i bob.key -o new plain.age", wrong_key.as_str()),
        ("decrypt -i alice.pub plain.age", "alice.pub, line 1: this is a public key"),
        ("pubkey alice.pub", "this is a public key"),
        ("encrypt -R alice.key plain", "alice.key, line 3: this is a secret key"),
        ("encrypt -r $(tail -1 alice.key) plain", "-r number 1, line 1: this is a secret key"),
        ("decrypt -i plain.age alice.key", "plain.age: this is an encrypted file"),
        ("encrypt -R /dev/zero plain", "over the limit of 16 MiB in a line"),
        (&mixed, "cannot mix post-quantum and classical recipients"),
        ("inspect plain", "plain: not a key file"),
        ("encrypt -R alice.pub -o new absent", "cannot open absent: No such file"),
        ("encrypt -R alice.pub -o new .", "a folder outside the input"),
        ("encrypt -R alice.pub -o . plain", "cannot write to .: Is a directory"),
        ("encrypt -R alice.pub -o absent/new plain", "cannot write to absent/new: No such file"),
        ("decrypt -i alice.key -o ./alice.key plain.age", "would overwrite the key alice.key"),
        ("encrypt -R alice.pub plain >> plain", "standard output is the input file"),
        ("keygen -o alice", "alice.key already exists"),
        ("keygen -o carol", "carol.pub already exists"),
    ] {
        sandbox.refuses(1, &format!("codekem {arguments}"), message);
    }
    sandbox.refuses(1, "setsid -w codekem keygen -p -o dave", "there is no terminal");
}

#[test]
fn wrong_usage_has_status_2() {
    let sandbox = Sandbox::new();
    for (arguments, message) in [
        ("", "Usage:"),
        ("keygen alice.key", "-y"),
        ("-i alice.key plain.age", "--decrypt"),
        ("-d -a plain.age", "cannot be used with"),
        ("-e plain", "required"),
        ("encrypt -R alice.pub .", "a folder needs -o"),
        ("encrypt -R alice.pub --passphrase-file alice.pub plain", "not both"),
        ("rekey -i alice.key plain.age", "--recipients-file"),
        ("decrypt -i alice.key --range 1M plain.age", "counts of bytes"),
        ("keygen -o ./", "the name that the two files share"),
        ("keygen -s mceliece348865 -o bob", "invalid value"),
        ("encrypt plain", "--recipients-file"),
        ("encrypt -p -R alice.pub plain", "cannot be used with"),
        ("encrypt -r alice.pub plain", "its file goes after -R"),
        ("encrypt -R - < alice.pub", "standard input can hold only one"),
        ("decrypt plain.age", "needs a secret key"),
        ("decrypt -i $(tail -1 alice.key) plain.age", "not by its text"),
    ] {
        sandbox.refuses(2, &format!("codekem {arguments}"), message);
    }
}

#[test]
fn a_full_disk_or_a_closed_pipe_is_an_error() {
    let sandbox = Sandbox::new();
    sandbox.ok("codekem kem keygen $SCHEME pk sk; codekem kem encap $SCHEME pk ct");
    let streaming = [
        "encrypt -R alice.pub plain",
        "encrypt -aR alice.pub plain",
        "decrypt -i alice.key plain.age",
    ];
    let others = [
        "pubkey alice.key",
        "inspect alice.pub",
        "list",
        "completions zsh",
        "--help",
        "kem kat $SCHEME",
        "kem encap $SCHEME pk ct",
        "kem decap $SCHEME sk ct",
    ];
    for arguments in streaming.iter().chain(&others) {
        sandbox.refuses(1, &format!("codekem {arguments} > /dev/full"), "No space left");
    }
    // A limit on the size of files fails a write to a regular file, as a full disk does.
    let limited = "ulimit -f 100; codekem";
    for arguments in streaming {
        sandbox.refuses(1, &format!("codekem {arguments} | true"), "Broken pipe");
        sandbox.refuses(1, &format!("codekem {arguments} -o /dev/full"), "No space left");
        sandbox.refuses(1, &format!("{limited} {arguments} -o pk"), "cannot write to pk");
    }
    sandbox.refuses(1, &format!("{limited} keygen -s $SCHEME -o bob"), "cannot write to bob.pub");
    sandbox.refuses(1, "codekem inspect absent 2> /dev/full", "");
}

#[test]
fn a_closed_stream_is_an_error() {
    let sandbox = Sandbox::new();
    sandbox.ok("codekem kem keygen hqc-1 pk sk; echo precious > old");
    for arguments in [
        "encrypt -R alice.pub -o old <&-",
        "encrypt -R alice.pub -o new <&-",
        "encrypt -R alice.pub -o new /dev/stdin <&-",
        "encrypt -R alice.pub plain >&-",
        "decrypt -i alice.key -o /dev/stdout plain.age >&-",
        "keygen >&-",
        "kem encap hqc-1 pk old >&-",
        "list >&-",
        "--help >&-",
    ] {
        sandbox.refuses(1, &format!("codekem {arguments}"), "it is closed");
    }
    let by_another_name = "codekem decrypt -i alice.key -o /proc/self/fd/1 plain.age >&-";
    sandbox.refuses(1, by_another_name, "Bad file descriptor");
    sandbox.refuses(1, "codekem encrypt -R alice.pub -o /dev/fd/9 plain", "cannot write");
    sandbox.refuses(1, "codekem decrypt -i alice.key -o /dev/stderr plain.age 2>&-", "");
    // Streams that are not needed may be closed.
    sandbox.ok("codekem decrypt -i alice.key -o new plain.age <&- >&- 2>&-; cmp new plain");
}

#[test]
fn a_lack_of_memory_is_an_error() {
    let sandbox = Sandbox::new();
    let file = sandbox.ok("head -c 150 $FIXTURES/v1-passphrase.age").replace(" 18\n", " 22\n");
    sandbox.write("costly", file + &"x".repeat(32));
    sandbox.ok("echo sesame > phrase; codekem research keygen -s qcmdpc-niederreiter-4801 -o study
        truncate -s 300M large");
    for (kib, arguments, message) in [
        (4_000_000, "decrypt --passphrase-file phrase costly", "hash needs 4096 MiB"),
        (200_000, "encrypt --passphrase-file phrase plain", "hash needs 256 MiB"),
        (600_000, "research encrypt -R study.pub large", "out of memory"),
        (100_000, "encrypt -R <(yes age1junk | head -c 120M) plain", "line 1: the key is mistyped"),
        (100_000, "encrypt -R <(yes | head -c 120M) plain", "line 1: not a public key"),
        (150_000, "decrypt -i <(tr '\\0' '\\377' < /dev/zero) plain.age", "16 MiB in a line"),
    ] {
        let (_, stderr) = sandbox.run(&format!("ulimit -v {kib}; codekem {arguments}"), 1);
        assert!(stderr.contains(message), "{arguments}\n{stderr}");
    }
}
