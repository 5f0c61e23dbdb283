//! HQC-1 on Cortex-M4.

use crate::{Build, Chip, Core, Run, bytes, stream};
use codekem::{Scheme, kem};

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
        self.chip.put(&[&vec![0; self.offset], bytes].concat()) + self.offset as u32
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

/// Cycles are means over 20 keys. RAM counts the loaded key, for the calls that take one.
pub fn figures() -> Vec<(String, u64)> {
    measure(20)
}

/// The same over any number of keys.
pub fn measure(keys: u64) -> Vec<(String, u64)> {
    let mut hqc = Hqc::new(Build::fast(Core::M4));
    let (mut cycles, mut ram) = ([0; 4], 0);
    for seed in 0..keys {
        let (public, secret) = kem::generate(SCHEME, &mut stream(seed)).unwrap();
        let (ciphertext, shared) = public.encapsulate(&mut stream(!seed)).unwrap();

        let (keygen, made) = hqc.generate(&bytes(seed, 32));
        assert_eq!(made, [public.as_bytes(), secret.as_bytes()]);
        let (encap, made) = hqc.encapsulate(public.as_bytes(), &bytes(!seed, 32));
        assert_eq!(made, [&ciphertext, shared.as_bytes()]);
        let (load, key) = hqc.load(secret.as_bytes());
        let (decap, found) = hqc.decapsulate(&key, &ciphertext);
        assert_eq!(found, shared.as_bytes());

        let runs = [(keygen, 0), (encap, 0), (load, KEY_LEN), (decap, KEY_LEN)];
        for (total, (run, context)) in cycles.iter_mut().zip(runs) {
            *total += run.cycles;
            ram = ram.max(hqc.chip.static_ram + run.stack + context);
        }
    }
    let names = ["keygen.cycles", "encap.cycles", "load.cycles", "decap.cycles"];
    let figures = names.into_iter().zip(cycles.map(|total| total / keys));
    let figures = figures.chain([("ram", ram as u64), ("flash", hqc.chip.flash as u64)]);
    figures.map(|(name, value)| (format!("m4.hqc-1.{name}"), value)).collect()
}
