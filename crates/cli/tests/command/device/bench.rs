//! A simulated chip, which `cargo xtask simulate` builds and starts.

use crate::Sandbox;
use codekem::kem;
use codekem::rand_core::TryRng;
use codekem::research::{self, Mode, Options, PublicKey};
use codekem_kat::{Drbg, FromFn};
use sha2::{Digest, Sha256};
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

pub const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

/// A simulated chip, and a sandbox whose scripts reach it as `chip`.
///
/// A chip's decoder fails now and then, so all that it decodes must be seeded. The sandbox has
/// `key-bytes` and `error-bytes` for `--random`.
pub struct Bench {
    simulator: Child,
    pub port: String,
    pub sandbox: Sandbox,
    /// Holds the chip's memory, which changes even when a command is refused. The sandbox only
    /// links to it, as `chip`.
    _memory: tempfile::TempDir,
}

impl Bench {
    pub fn new(arguments: &[&str]) -> Self {
        let sandbox = Sandbox::new();
        let mut xtask = Command::new(env!("CARGO"));
        xtask.args(["xtask", "simulate"]).args(arguments).current_dir(ROOT);
        xtask.env("CKEM_SRAM", sandbox.0.path().join("chip/sram"));
        let memory = tempfile::tempdir().unwrap();
        sandbox.ok(&format!("ln -s '{}' chip", memory.path().display()));
        for (name, seed) in [("key-bytes", 1), ("error-bytes", 2)] {
            let mut bytes = vec![0; 1 << 16];
            Drbg::new(&[seed; 48]).try_fill_bytes(&mut bytes).unwrap();
            sandbox.write(name, bytes);
        }
        let mut simulator = xtask.stdin(Stdio::null()).stdout(Stdio::piped()).spawn().unwrap();
        let port = BufReader::new(simulator.stdout.as_mut().unwrap()).lines().next();
        let port = port.expect("the simulator did not start").unwrap();
        Self { port, simulator, sandbox, _memory: memory }
    }

    fn script(&self, script: &str) -> String {
        format!("chip() {{ codekem device --port {} --timeout 120 \"$@\"; }}\n{script}", self.port)
    }

    pub fn ok(&self, script: &str) -> String {
        self.sandbox.ok(&self.script(script))
    }

    pub fn refuses(&self, script: &str, message: &str) {
        self.sandbox.refuses(1, &self.script(script), message);
    }

    /// Writes the keys `bob.pub` and `bob.key`.
    pub fn write_keys(&self, scheme: &str) {
        let rng = &mut Drbg::new(&[3; 48]);
        let (public, secret) =
            research::generate(scheme.parse().unwrap(), Options::new(), rng).unwrap();
        self.sandbox.write("bob.pub", public.to_bytes());
        self.sandbox.write("bob.key", secret.to_bytes());
    }

    /// Messages of these lengths go both ways, under Bob's keys. The last stays in `message`, and
    /// the host's ciphertext of it in `sent`.
    pub fn exchanges(&self, mode: Mode, lengths: &[usize]) {
        let key = PublicKey::from_bytes(&self.sandbox.read("bob.pub")).unwrap();
        let flags = if mode == Mode::Textbook { "--textbook" } else { "" };
        let rng = &mut Drbg::new(&[4; 48]);
        for &length in lengths {
            let message = &self.sandbox.read("plain")[..length];
            self.sandbox.write("message", message);
            let sent = key.encrypt(message, Options::new().mode(mode), rng).unwrap();
            self.sandbox.write("sent", sent);
            self.ok(&format!(
                "chip encrypt {flags} -R bob.pub --random error-bytes -o reply message
                codekem research decrypt {flags} -i bob.key reply | cmp - message
                chip decrypt {flags} -i bob.key sent | cmp - message"
            ));
        }
    }

    /// Copies `sent` to `changed`, with a bit flipped so many bytes before its end.
    pub fn flip(&self, from_end: usize) {
        let mut bytes = self.sandbox.read("sent");
        *bytes.iter_mut().nth_back(from_end).unwrap() ^= 1;
        self.sandbox.write("changed", bytes);
    }

    /// Writes what record 0 of NIST's answers draws, and its keys as the host makes them.
    pub fn write_record(&self, scheme: &str) {
        let (mut drbg, mut drawn) = (Drbg::new(&codekem_kat::seeds().next().unwrap()), Vec::new());
        let mut recording = |name, job: &mut dyn FnMut(&mut FromFn<Fill>)| {
            job(&mut FromFn(&mut |bytes: &mut [u8]| {
                drbg.try_fill_bytes(bytes).unwrap();
                drawn.extend_from_slice(bytes);
            }));
            self.sandbox.write(name, std::mem::take(&mut drawn));
        };
        let mut public = None;
        recording("for-keygen", &mut |rng| {
            public = Some(kem::generate(scheme.parse().unwrap(), rng).unwrap().0);
        });
        let public = public.unwrap();
        recording("for-encap", &mut |rng| drop(public.encapsulate(rng).unwrap()));
        self.sandbox.write("host.pk", public.as_bytes());
    }

    pub fn digest(&self, name: &str) -> String {
        hex::encode(Sha256::digest(self.sandbox.read(name)))
    }
}

type Fill<'a> = &'a mut dyn FnMut(&mut [u8]);

impl Drop for Bench {
    fn drop(&mut self) {
        let _ = self.simulator.kill();
        let _ = self.simulator.wait();
    }
}
