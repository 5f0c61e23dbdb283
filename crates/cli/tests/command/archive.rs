//! Folders: `encrypt`, `decrypt`, `verify` and `rekey` on many files.

use crate::Sandbox;
use serde_json::Value;
use std::thread;
use std::time::Duration;

/// A `tree` of seven files and links, and its encryption to Bob and Carol in `vault`.
fn with_vault() -> Sandbox {
    let sandbox = Sandbox::with_team();
    sandbox.ok(r#"umask 022; mkdir -p tree/deep/er tree/empty; chmod 750 tree/deep
        cp plain tree/deep/er; cp bob.key tree/.hidden; : > tree/nothing
        echo odd > tree/$'new\nline \xff.age'; echo dots > tree/..age
        ln -s deep/er/plain tree/near; ln -s $PWD/alice.key tree/far
        codekem encrypt -R bob.pub -R carol.pub -o vault tree"#);
    sandbox
}

#[test]
fn a_folder_is_mirrored_both_ways() {
    let sandbox = with_vault();
    let modes = sandbox.ok(
        "umask 022; for twice in 1 2; do codekem decrypt -i carol.key -o back/ vault; done
        diff -r --no-dereference tree back
        codekem decrypt -i bob.key vault/deep/er/plain.age | cmp - plain
        test $(codekem decrypt -i bob.key vault/near.age-link) = deep/er/plain
        test -z $(find vault -type l)
        stat -c %a vault vault/deep vault/nothing.age back back/deep back/nothing | xargs",
    );
    assert_eq!(modes, "755 750 644 700 700 600\n");
    sandbox.refuses(1, "codekem encrypt -R bob.pub -o tree/empty/vault tree", "outside the input");
    sandbox.refuses(1, "codekem decrypt -i bob.key -o vault vault", "outside the input");
    sandbox.refuses(1, "codekem encrypt -R bob.pub -o plain tree", "is not a folder");
}

#[test]
fn a_mirror_names_what_it_cannot_do_and_does_the_rest() {
    let sandbox = with_vault();
    sandbox.ok(
        "mkfifo vault/pipe; cp plain.age vault/others.age; cp vault/nothing.age vault/nothing
        ln -s .. vault/up; ln -s deep/er/plain.age vault/latest.age
        mkdir back outside; ln -s ../outside back/deep; cp carol.key back/.hidden
        ln -s ../outside/file back/..age",
    );
    let (_, stderr) = sandbox.run("codekem decrypt -i bob.key -o back vault", 1);
    for expected in [
        "vault/pipe: it is a device, a pipe or a socket",
        "vault/others.age: wrong key",
        "vault/nothing.age: another entry of its folder gets the same name",
        "vault/up: it is a link that is absolute or leads out",
        "vault/deep: cannot write: its output exists, and is not a folder",
        "back/..age: its output exists, and is not a regular file",
        "back/.hidden: it holds a secret key",
    ] {
        assert!(stderr.contains(expected), "{expected} in {stderr}");
    }
    sandbox.ok("rmdir outside; cmp back/.hidden carol.key; test -f back/nothing
        test $(readlink back/latest) = deep/er/plain");
}

#[test]
fn verify_names_each_bad_file_and_writes_nothing() {
    let sandbox = with_vault();
    assert_eq!(
        sandbox.run("codekem verify -i bob.key vault - < vault/nothing.age", 0),
        Default::default()
    );
    sandbox.damage("vault/deep/er/plain.age", 100_000);
    sandbox.ok(r"truncate -s -1 vault/new*; cp plain.age vault/others; cp plain vault/stray; mkdir unmounted
        { codekem encrypt -aR bob.pub plain; printf '\nmore\n'; } > vault/signed");
    let verify = "codekem verify -i bob.key vault absent unmounted";
    for expected in [
        "vault/deep/er/plain.age: the file is damaged after 524288 good bytes",
        "vault/new\\nline \u{fffd}.age.age: the file is cut short",
        "vault/others: wrong key",
        "vault/stray: not an encrypted file",
        "nothing authenticates it",
        "absent: cannot read: No such file",
        "unmounted: it holds no files",
        "7 of 12 files failed",
    ] {
        sandbox.refuses(1, verify, expected);
    }

    let json = |script: &str| serde_json::from_str::<Value>(&sandbox.run(script, 1).0).unwrap();
    let report = json(&format!("{verify} --json"));
    assert!(report["ok"] == false && report["checked"] == 12 && report["failed"] == 7);
    let file =
        |path: &str| report["files"].as_array().unwrap().iter().find(|it| it["path"] == path);
    assert_eq!(file("vault/..age.age").unwrap()["plaintext_bytes"], 5);
    assert_eq!(file("vault/stray").unwrap()["ok"], false);
    assert!(
        json("codekem verify --json -i absent vault")["error"].as_str().unwrap().contains("absent")
    );
}

#[test]
fn rekey_leaves_exactly_the_new_recipients() {
    let sandbox = with_vault();
    sandbox.ok("codekem encrypt -aR bob.pub -o vault/text plain; chmod 440 vault/text
        ln vault/nothing.age vault/twin.age; cp vault/deep/er/plain.age before
        codekem rekey -i bob.key -i alice.key -R alice.pub -r $(cat carol.pub) vault vault/text
        codekem verify -i alice.key vault; test $(stat -c %a vault/text) = 440; grep -q BEGIN vault/text
        codekem decrypt -i carol.key vault/deep/er/plain.age | cmp - plain");
    sandbox.refuses(1, "codekem verify -i bob.key vault", "9 of 9 files failed");

    // Whoever kept the old header, and so the old file key, cannot read the new payload.
    let (before, after) = (sandbox.read("before"), sandbox.read("vault/deep/er/plain.age"));
    let payload = 16 + 10 * 65552;
    sandbox.write(
        "spliced",
        [&before[..before.len() - payload], &after[after.len() - payload..]].concat(),
    );
    sandbox.refuses(1, "codekem verify -i bob.key spliced", "damaged after 0 good bytes");
}

#[test]
fn rekey_refuses_to_lock_the_user_out_or_to_do_harm() {
    let sandbox = with_vault();
    sandbox.refuses(1, "codekem rekey -i bob.key -R alice.pub vault", "--allow-lockout");
    sandbox.ok("mkdir bad; cp plain.age bad/damaged; cp plain.age bad/linked; ln bad/linked other
        cp $FIXTURES/v1-protected.key alice.key bad; chmod +w bad/*; echo fixture > phrase
        { codekem encrypt -aR alice.pub plain; printf '\nmore\n'; } > bad/signed; ln -s ../plain.age bad/link");
    sandbox.damage("bad/damaged", 1);
    let (before, rekey) = (
        sandbox.snapshot(),
        "codekem rekey -i alice.key -R alice.pub --passphrase-file phrase bad",
    );
    let (_, stderr) = sandbox.run(rekey, 1);
    for expected in
        ["damaged after", "hard link", "codekem passwd", "other text", "leads out", "6 of 6"]
    {
        assert!(stderr.contains(expected), "{expected} in {stderr}");
    }
    assert!(sandbox.snapshot() == before);
    sandbox.ok("codekem rekey --allow-lockout -i bob.key -R alice.pub vault; codekem verify -i alice.key vault");
}

#[test]
fn a_killed_rekey_leaves_whole_files_and_is_finished_by_another() {
    let sandbox = Sandbox::with_team();
    sandbox.ok("mkdir tree; split -b 2000 plain tree/; codekem encrypt -R bob.pub -o vault tree");
    let rekey = "codekem rekey -i bob.key -i carol.key -R carol.pub vault";
    let before = sandbox.snapshot();
    let mut child = sandbox.command(&format!("exec {rekey}")).spawn().unwrap();
    let vault = sandbox.0.path().join("vault");
    let modified = || vault.metadata().unwrap().modified().unwrap();
    let start = before.iter().map(|it| it.0.metadata().unwrap().modified().unwrap()).max().unwrap();
    while modified() <= start && child.try_wait().unwrap().is_none() {
        thread::sleep(Duration::from_millis(1));
    }
    child.kill().and_then(|()| child.wait()).unwrap();

    sandbox.ok(&format!(
        "codekem decrypt -i bob.key -i carol.key -o between vault; diff -r tree between
        echo left by a kill > vault/.codekem-abc123.partial; {rekey}
        codekem decrypt -i carol.key -o after vault; diff -r tree after
        test $(ls -A vault | wc -l) = $(ls tree | wc -l)"
    ));
}

#[test]
fn the_guide_works_as_written() {
    let guide = include_str!("../../../../docs/guides/archive.md");
    let blocks = guide.split("```sh\n").skip(1).map(|block| block.split_once("```").unwrap().0);
    // The reader types in what one block prints.
    let script = blocks.map(|block| match block.contains("paste") {
        true => format!("{{ {block}}} > typed.key\n"),
        false => block.into(),
    });
    let sandbox = Sandbox(tempfile::tempdir().unwrap());
    let said = sandbox.ok(&format!(
        "mkdir -p photos/a; seq 50000 > photos/a/b.jpg; {} cmp b.jpg restored/a/b.jpg",
        script.collect::<String>()
    ));
    assert!(said.contains("not opened by: bob.key"), "{said}");

    let stated = |before: &str| -> usize {
        let number = guide.split_once(before).unwrap().1.split_once(" bytes").unwrap().0;
        number.replace(',', "").parse().unwrap()
    };
    let empty_file = sandbox.ok("codekem keygen | codekem -e -i - /dev/null | wc -c");
    assert_eq!(empty_file.trim(), (stated("longer: by ") + stated("also grows by ")).to_string());
}
