//! Who may read what the command writes.

use crate::{Sandbox, finish, plain};
use std::fs::File;
use std::io::Write;
use std::os::windows::ffi::OsStrExt;
use std::path::Path;
use std::ptr::null_mut;
use windows_sys::Win32::Security::Authorization::{
    ConvertSecurityDescriptorToStringSecurityDescriptorW as to_text,
    ConvertStringSecurityDescriptorToSecurityDescriptorW as from_text,
};
use windows_sys::Win32::Security::{
    DACL_SECURITY_INFORMATION as DACL, GetFileSecurityW, SetFileSecurityW,
};

fn wide(text: impl AsRef<std::ffi::OsStr>) -> Vec<u16> {
    text.as_ref().encode_wide().chain([0]).collect()
}

fn set_list(path: &Path, list: &str) {
    let mut descriptor = null_mut();
    // SAFETY: the texts end in zeros, and the descriptor is never freed.
    unsafe {
        assert_ne!(from_text(wide(list).as_ptr(), 1, &mut descriptor, null_mut()), 0);
        assert_ne!(SetFileSecurityW(wide(path).as_ptr(), DACL, descriptor), 0);
    }
}

fn list(path: &Path) -> String {
    let (mut room, mut text, mut len) = ([0_u64; 512], null_mut(), 0);
    let descriptor = room.as_mut_ptr().cast();
    // SAFETY: the descriptor has that much room, and the text that length. It is never freed.
    unsafe {
        assert_ne!(GetFileSecurityW(wide(path).as_ptr(), DACL, descriptor, 4096, &mut 0), 0);
        assert_ne!(to_text(descriptor, 1, DACL, &mut text, &mut len), 0);
        String::from_utf16_lossy(std::slice::from_raw_parts(text, len as usize))
    }
}

/// Lets everyone (WD) into a folder, and into all that is made in it.
pub fn open_to_all(folder: &Path) {
    set_list(folder, "D:(A;OICI;FA;;;WD)");
}

impl Sandbox {
    fn is_open(&self, name: &str) -> bool {
        list(&self.path(name)).contains(";WD)")
    }
}

#[test]
fn secret_keys_and_plaintext_are_private_and_the_rest_is_ordinary() {
    let sandbox = Sandbox::new();
    sandbox.ok("decrypt -i alice.key -o back plain.age");
    sandbox.ok("kem keygen hqc-1 pk sk");
    for name in ["plain", "plain.age", "alice.pub", "pk"] {
        assert!(sandbox.is_open(name), "{name}");
    }
    for name in ["alice.key", "back", "sk"] {
        assert!(!sandbox.is_open(name), "{name}");
    }
}

#[test]
fn nobody_else_can_open_plaintext_while_it_is_written() {
    let sandbox = Sandbox::new();
    let mut child = sandbox.command("decrypt -i alice.key -o back").spawn().unwrap();
    let file = sandbox.read("plain.age");
    let (start, rest) = file.split_at(100_000);
    child.stdin.as_mut().unwrap().write_all(start).unwrap();
    let partial = sandbox.wait_for_partial();
    // Windows keeps out even the owner, since the file is marked for deletion. Wine does not.
    assert!(File::open(&partial).is_err() || !list(&partial).contains(";WD)"));
    assert!(!sandbox.path("back").exists());
    finish(child, rest, 0);
    assert!(sandbox.read("back") == plain());
}

#[test]
fn a_replaced_file_keeps_its_list_unless_it_becomes_a_secret() {
    let sandbox = Sandbox::new();
    sandbox.ok("decrypt -i alice.key -o private plain.age");
    sandbox.write("public", "old");
    for (name, is_open) in [("private", false), ("public", true)] {
        let before = list(&sandbox.path(name));
        sandbox.ok(&format!("decrypt -i alice.key -o {name} plain.age"));
        sandbox.ok(&format!("encrypt -R alice.pub -o {name} {name}"));
        sandbox.ok(&format!("rekey -i alice.key -R alice.pub {name}"));
        assert_eq!((sandbox.is_open(name), list(&sandbox.path(name))), (is_open, before));
    }
    sandbox.ok("decrypt -i alice.key -o public public");
    assert!(!sandbox.is_open("public"));
}

#[test]
fn a_key_that_the_shell_sends_to_a_file_becomes_private() {
    let sandbox = Sandbox::new();
    let file = File::create(sandbox.path("redirected")).unwrap();
    assert!(sandbox.is_open("redirected"));
    finish(sandbox.command("keygen").stdout(file).spawn().unwrap(), b"", 0);
    assert!(!sandbox.is_open("redirected"));
    assert!(sandbox.ok("pubkey redirected").starts_with(b"age1codekem1"));
}

#[test]
fn folders_show_their_names_to_no_more_people_than_before() {
    let sandbox = Sandbox::new();
    sandbox.write("tree/inner/file", "text");
    sandbox.ok("encrypt -R alice.pub -o vault tree");
    sandbox.ok("decrypt -i alice.key -o back vault");
    sandbox.ok("encrypt -R alice.pub -o closed back");
    assert!(sandbox.is_open("vault") && sandbox.is_open("vault/inner"));
    for name in ["back", "back/inner", "back/inner/file", "closed", "closed/inner"] {
        assert!(!sandbox.is_open(name), "{name}");
    }
}
