//! What `-o` does to the file system.

use crate::Sandbox;

#[test]
fn a_file_can_be_its_own_output() {
    let sandbox = Sandbox::new();
    sandbox.ok("cp plain file; chmod 640 file; codekem encrypt -R alice.pub -o file file");
    assert!(sandbox.read("file").starts_with(b"age-encryption.org/v1\n-> codekem\n"));
    assert_eq!(sandbox.ok("stat -c %a file"), "640\n");
    sandbox.ok("codekem decrypt -i alice.key -o file < file; cmp file plain; ln file other");
    sandbox.refuses(1, "codekem encrypt -R alice.pub -o file file", "another hard link");
}

#[test]
fn new_plaintext_is_private() {
    let sandbox = Sandbox::new();
    let modes = sandbox.ok("umask 022; decrypt() { codekem decrypt -i alice.key -o $1 $2; }
        decrypt new plain.age
        codekem encrypt -R alice.pub -o ciphertext plain
        cp ciphertext in-place; decrypt in-place in-place
        echo old > shared; chmod 640 shared; decrypt shared plain.age
        echo old > key; codekem encrypt -R alice.pub alice.key | decrypt key -
        codekem research keygen -s qcmdpc-niederreiter-4801 -o study
        codekem research encrypt -R study.pub plain | codekem research decrypt -i study.key -o studied
        decrypt - plain.age > redirected; echo old > unlocked
        codekem encrypt -R alice.pub alice.key | decrypt - - > unlocked
        codekem kem keygen hqc-1 pk /dev/stdout > raw
        stat -c %a redirected unlocked raw | uniq | cmp - <(echo 600)
        stat -c %n=%a new ciphertext in-place shared key studied | xargs");
    assert_eq!(modes, "new=600 ciphertext=644 in-place=600 shared=640 key=600 studied=600\n");
}

/// An ACL as Linux stores it, which lets user 1234 read and keeps the file's group out.
fn acl() -> Vec<u8> {
    const NOBODY: u32 = u32::MAX;
    let entries: [(u16, u16, u32); 5] =
        [(1, 6, NOBODY), (2, 4, 1234), (4, 0, NOBODY), (16, 4, NOBODY), (32, 0, NOBODY)];
    let entry = |(tag, rights, id): (u16, u16, u32)| {
        [&tag.to_le_bytes()[..], &rights.to_le_bytes(), &id.to_le_bytes()].concat()
    };
    [2_u32.to_le_bytes().to_vec(), entries.map(entry).concat()].concat()
}

#[test]
fn a_replaced_file_keeps_its_acl_and_gains_none() {
    use rustix::fs::{XattrFlags, getxattr, setxattr};
    const ACCESS: &str = "system.posix_acl_access";
    let sandbox = Sandbox::new();
    sandbox.ok("echo old | tee with without; chmod 640 without");
    let path = |name| sandbox.0.path().join(name);
    setxattr(path("with"), ACCESS, &acl(), XattrFlags::empty()).unwrap();
    setxattr(path("."), "system.posix_acl_default", &acl(), XattrFlags::empty()).unwrap();

    sandbox.ok("for old in with without; do codekem decrypt -i alice.key -o $old plain.age; done");
    let mut found = [0; 100];
    let len = getxattr(path("with"), ACCESS, &mut found).unwrap();
    assert_eq!(found[..len], acl());
    assert_eq!(getxattr(path("without"), ACCESS, &mut found), Err(rustix::io::Errno::NODATA));
    assert_eq!(sandbox.ok("stat -c %a with without"), "640\n640\n");

    // A folder's names are not encrypted, so its ACL goes along too.
    sandbox.ok("mkdir tree");
    setxattr(path("tree"), ACCESS, &acl(), XattrFlags::empty()).unwrap();
    sandbox.ok("codekem encrypt -R alice.pub -o vault tree");
    let len = getxattr(path("vault"), ACCESS, &mut found).unwrap();
    // The owner's entry comes first, and has gained the right to enter.
    assert_eq!(found[12..len], acl()[12..]);
}

#[test]
fn links_are_followed_and_streams_are_written_in_place() {
    let sandbox = Sandbox::new();
    sandbox.ok("decrypt() { codekem decrypt -i alice.key plain.age -o $1; }
        mkdir dir; ln -s ../target dir/link
        decrypt dir/link; cmp target plain
        echo old > target; decrypt dir/link; cmp target plain; test -L dir/link
        mkfifo fifo; decrypt fifo & cmp fifo plain; wait $!; test -p fifo
        decrypt /dev/stdout | cmp - plain
        { decrypt /dev/stdout; cat plain; } > twice; cat plain plain | cmp - twice
        for name in /dev/fd/1 /proc/self/fd/1 /dev/stderr; do
            { decrypt $name; cat plain; } > twice 2>&1; cat plain plain | cmp - twice
        done
        cp plain twice; decrypt /dev/fd/3 3>> twice; cat plain plain | cmp - twice
        ln -s loop loop");
    sandbox.refuses(1, "codekem decrypt -i alice.key -o loop plain.age", "symbolic links");
    sandbox.refuses(1, "codekem encrypt -R alice.pub -o /dev/fd/3 plain 3>> plain", "the input");
}
