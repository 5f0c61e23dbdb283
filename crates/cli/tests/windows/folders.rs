//! Work on whole folders.

use crate::{FIXTURES, Sandbox, finish, plain};

#[test]
fn a_folder_is_encrypted_verified_rekeyed_and_restored() {
    let sandbox = Sandbox::new();
    let files = [("a", plain()), ("фото/猫.jpg", b"miaow".into()), ("фото/x/empty", Vec::new())];
    files.iter().for_each(|(name, bytes)| sandbox.write(&format!("tree/{name}"), bytes));
    sandbox.ok("keygen -o bob");
    for _new_then_replaced in 0..2 {
        sandbox.ok("encrypt -R alice.pub -o vault tree");
    }
    sandbox.ok("rekey -i alice.key -R alice.pub -R bob.pub vault");
    sandbox.ok("verify -i bob.key vault");
    sandbox.ok("decrypt -i bob.key -o back vault");
    for (name, bytes) in files {
        assert!(sandbox.read(&format!("back/{name}")) == bytes, "{name}");
    }
    sandbox.refuses(1, "encrypt -R alice.pub -o TREE\\vault tree", "outside the input");
}

#[test]
fn names_that_differ_only_in_case_do_not_replace_each_other() {
    let sandbox = Sandbox::new();
    sandbox.write("vault/NOTES.age", sandbox.pipe("encrypt -R alice.pub", b"first"));
    sandbox.write("vault/notes", sandbox.pipe("encrypt -R alice.pub", b"second"));
    let child = sandbox.command("decrypt -i alice.key -o back vault").spawn().unwrap();
    assert!(finish(child, b"", 1).1.contains("but for its case"));
    assert_eq!(sandbox.read("back/notes"), b"first");
}

#[test]
fn a_folder_from_linux_opens_and_its_link_is_named_as_a_failure() {
    let sandbox = Sandbox::new();
    sandbox.copy_fixture("v1-hqc.key");
    let mut command = sandbox.command("decrypt -i v1-hqc.key -o back");
    let child = command.arg(format!("{FIXTURES}/v1-folder")).spawn().unwrap();
    assert!(finish(child, b"", 1).1.contains("links are not restored on this system"));
    sandbox.copy_fixture("v1-hqc.age");
    assert_eq!(sandbox.read("back/file"), sandbox.ok("decrypt -i v1-hqc.key v1-hqc.age"));
}
