//! Fuzz targets, as plain functions. A target panics if the product does, or breaks a promise.
//! `docs/internals/fuzzing.md` lists them.

#![cfg(feature = "targets")]

mod files;
pub mod firmware;
mod input;
mod kem;
mod keys;
mod lab;
mod plugin;
mod research;
mod serial;

use codekem_kat::FromFn;
use input::Input;
use shake::{ExtendableOutput, Shake256, Update, XofReader};
use std::fmt::Display;

/// One kind of input, and what must hold for all of its kind.
pub struct Target {
    /// Its name on the command line.
    pub name: &'static str,
    /// The longest input worth trying.
    pub max_len: usize,
    run: fn(Input),
    seeds: fn() -> Vec<Vec<u8>>,
}

impl Target {
    /// Tries one input.
    pub fn run(&self, bytes: &[u8]) {
        (self.run)(Input(bytes))
    }

    /// Inputs to start from, which the product makes.
    pub fn seeds(&self) -> Vec<Vec<u8>> {
        (self.seeds)()
    }
}

/// Every target.
pub static TARGETS: [Target; 9] = [
    Target { name: "keys", max_len: 8 << 10, run: keys::run, seeds: keys::seeds },
    Target { name: "files", max_len: 16 << 10, run: files::run, seeds: files::seeds },
    Target { name: "research", max_len: 2 << 10, run: research::run, seeds: research::seeds },
    Target { name: "lab", max_len: 2 << 10, run: lab::run, seeds: lab::seeds },
    Target { name: "serial", max_len: 1 << 10, run: serial::run, seeds: serial::seeds },
    Target { name: "firmware", max_len: 8 << 10, run: firmware::run, seeds: firmware::seeds },
    Target {
        name: "hqc",
        max_len: 256,
        run: |it| kem::run("hqc", it),
        seeds: || kem::seeds("hqc"),
    },
    Target {
        name: "bike",
        max_len: 256,
        run: |it| kem::run("bike", it),
        seeds: || kem::seeds("bike"),
    },
    Target {
        name: "mceliece",
        max_len: 1 << 10,
        run: |it| kem::run("mceliece", it),
        seeds: || kem::seeds("mceliece"),
    },
];

/// Bytes that depend on `seed` alone.
fn noise(seed: &[u8], len: usize) -> Vec<u8> {
    let mut bytes = vec![0; len];
    Shake256::default().chain(seed).finalize_xof().read(&mut bytes);
    bytes
}

/// A generator that gives `script`, and then bytes that depend on it alone.
fn rng(script: &[u8]) -> FromFn<impl FnMut(&mut [u8])> {
    let (mut script, mut after) = (Input(script), Shake256::default().chain(script).finalize_xof());
    FromFn(move |out: &mut [u8]| {
        let scripted = script.take(out.len());
        out[..scripted.len()].copy_from_slice(scripted);
        after.read(&mut out[scripted.len()..]);
    })
}

/// The value, if there is one. An error must say something, and not command a terminal.
fn explained<T>(result: Result<T, impl Display>) -> Option<T> {
    result.map_err(|error| assert_printable(&error.to_string())).ok()
}

fn assert_printable(text: &str) {
    assert!(!text.is_empty() && !text.contains(|c: char| c.is_control() && c != '\n'), "{text:?}");
}
