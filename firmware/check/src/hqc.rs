//! HQC-1 on Cortex-M4.

use crate::{Build, Chip, Run};
use codekem::Scheme;

/// The host's name for it.
pub const SCHEME: Scheme = Scheme::named("hqc-1").unwrap();

/// The size of a `ckem_hqc1_key`.
pub const KEY_LEN: usize = 4608;

/// A chip with HQC-1. Each operation frees the buffers of the last.
pub struct Hqc {
    /// The chip.
    pub chip: Chip,
    /// How far past a word's start each buffer of bytes lies.
    pub offset: usize,
}

impl Hqc {
    /// A new chip.
    pub fn new(build: Build) -> Self {
        let names = ["generate", "public_key", "encapsulate", "load", "decapsulate", "wipe"];
        let names = names.map(|name| format!("ckem_hqc1_{name}"));
        Self { chip: Chip::new(build, &names.each_ref().map(String::as_str)), offset: 0 }
    }

    fn put(&mut self, bytes: &[u8]) -> u32 {
        self.chip.put_unaligned(self.offset, bytes)
    }

    /// Calls a function whose first arguments are outputs of these lengths.
    fn call<const N: usize>(
        &mut self,
        function: &str,
        lengths: [usize; N],
        inputs: &[u32],
    ) -> (Run, [Vec<u8>; N]) {
        let outputs = lengths.map(|len| self.put(&vec![0xee; len]));
        let run = self.chip.call(&format!("ckem_hqc1_{function}"), &[&outputs, inputs].concat());
        let outputs = std::array::from_fn(|i| self.chip.get(outputs[i], lengths[i]));
        self.chip.clear();
        (run, outputs)
    }

    /// A public and a secret key.
    pub fn generate(&mut self, pool: &[u8]) -> (Run, [Vec<u8>; 2]) {
        let random = self.chip.random(pool);
        self.call("generate", [SCHEME.public_key_len(), SCHEME.secret_key_len()], &[random])
    }

    /// The public key of a secret key.
    pub fn public_key(&mut self, secret_key: &[u8]) -> (Run, [Vec<u8>; 1]) {
        let secret_key = self.put(secret_key);
        self.call("public_key", [SCHEME.public_key_len()], &[secret_key])
    }

    /// A ciphertext and its secret.
    pub fn encapsulate(&mut self, public_key: &[u8], pool: &[u8]) -> (Run, [Vec<u8>; 2]) {
        let inputs = [self.put(public_key), self.chip.random(pool)];
        self.call("encapsulate", [SCHEME.ciphertext_len(), SCHEME.shared_secret_len()], &inputs)
    }

    /// The bytes of a loaded key.
    pub fn load(&mut self, secret_key: &[u8]) -> (Run, Vec<u8>) {
        let [key, secret_key] = [self.chip.reserve(KEY_LEN), self.put(secret_key)];
        let (run, []) = self.call("load", [], &[key, secret_key]);
        (run, self.chip.get(key, KEY_LEN))
    }

    /// The secret of a ciphertext, under a loaded key.
    pub fn decapsulate(&mut self, key: &[u8], ciphertext: &[u8]) -> (Run, Vec<u8>) {
        let inputs = [self.put(ciphertext), self.chip.put(key)];
        let (run, [secret]) = self.call("decapsulate", [SCHEME.shared_secret_len()], &inputs);
        (run, secret)
    }
}
