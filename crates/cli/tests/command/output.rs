//! What `-o` does to the file system.

use crate::Sandbox;

#[test]
fn a_file_can_be_its_own_output_and_keeps_its_permissions() {
    let sandbox = Sandbox::new();
    sandbox.ok("cp plain file; chmod 640 file; codekem encrypt -R alice.pub -o file file");
    assert!(sandbox.read("file").starts_with(b"age-encryption.org/v1\n-> codekem\n"));
    sandbox.ok("codekem decrypt -i alice.key -o file < file; cmp file plain");
    assert_eq!(sandbox.ok("stat -c %a file"), "640\n");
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
        cp plain twice; decrypt /dev/fd/3 3>> twice; cat plain plain | cmp - twice
        ln -s loop loop");
    sandbox.refuses(1, "codekem decrypt -i alice.key -o loop plain.age", "symbolic links");
}
