//! `fuzzer TARGET CORPUS|FILE [LIBFUZZER'S FLAG]...`, as `cargo xtask fuzz` builds and runs it.

#![allow(unsafe_code, unexpected_cfgs, reason = "it calls libFuzzer, if `instrument` linked that")]

use codekem_fuzz::{TARGETS, Target};
use std::ffi::{CString, c_char, c_int};
use std::path::Path;
use std::sync::OnceLock;
use std::{env, fs, panic, process, slice};

type Callback = unsafe extern "C" fn(*const u8, usize) -> c_int;

#[cfg(fuzzing)]
unsafe extern "C" {
    #[link_name = "LLVMFuzzerRunDriver"]
    fn drive(count: &mut c_int, arguments: &mut *const *const c_char, run: Callback) -> c_int;
}

#[cfg(not(fuzzing))]
unsafe fn drive(_: &mut c_int, _: &mut *const *const c_char, _: Callback) -> c_int {
    panic!("this build has no libFuzzer: run `cargo xtask fuzz`")
}

static TARGET: OnceLock<&Target> = OnceLock::new();

unsafe extern "C" fn run(bytes: *const u8, len: usize) -> c_int {
    // SAFETY: libFuzzer lends a buffer of this length, which is not null even if it is empty.
    TARGET.wait().run(unsafe { slice::from_raw_parts(bytes, len) });
    0
}

fn main() {
    let mut arguments: Vec<String> = env::args().collect();
    if arguments.len() < 3 {
        return TARGETS.iter().for_each(|target| println!("{}", target.name));
    }
    let name = arguments.remove(1);
    let target = TARGETS.iter().find(|target| target.name == name).expect("no such target");
    let (target, corpus) = (TARGET.get_or_init(|| target), Path::new(&arguments[1]));
    if corpus.is_dir() {
        for (i, seed) in target.seeds().iter().enumerate() {
            fs::write(corpus.join(format!("seed-{i}")), seed).unwrap();
        }
    }
    arguments.insert(1, format!("-max_len={}", target.max_len));

    // The product catches some panics, and those are findings too.
    let report = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        report(info);
        process::abort()
    }));
    let arguments: Vec<_> = arguments.into_iter().map(|it| CString::new(it).unwrap()).collect();
    let pointers: Vec<_> = arguments.iter().map(|argument| argument.as_ptr()).collect();
    // SAFETY: these are as many C strings as it is told, and they outlive the call.
    process::exit(unsafe { drive(&mut (pointers.len() as c_int), &mut pointers.as_ptr(), run) })
}
