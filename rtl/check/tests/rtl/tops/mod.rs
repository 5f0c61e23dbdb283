//! The core as an integrator has it: on AXI, on a serial line, and as a list of files.

mod files;
mod line;
mod uart;

use crate::kem::model::{M, Model, N, T};
use std::process::Command;

const RTL: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");

/// One key and one encapsulation, from the host library.
struct Vectors {
    seed: Vec<u8>,
    key: Vec<u8>,
    random: Vec<u8>,
    ciphertext: Vec<u8>,
    secret: Vec<u8>,
}

impl Vectors {
    /// Those of the nth seed whose first attempt gives a key, which keeps simulations short.
    fn new(nth: usize) -> Self {
        let models = (0..).map(|seed| Model::new([seed; 32]));
        let model = models.filter(|model| model.attempts == 1).nth(nth).unwrap();
        let encap = model.encap(&mut crate::rng());
        let (ciphertext, secret) = encap.output.split_last_chunk::<32>().unwrap();
        Self {
            seed: model.key_gen().input,
            key: model.export().output,
            random: encap.input,
            ciphertext: ciphertext.into(),
            secret: secret.into(),
        }
    }
}

/// Runs Python, with the packages of `requirements.txt`, and gives what it printed.
#[track_caller]
fn python(arguments: &[&str], variables: &[(&str, String)]) -> String {
    let mut command = Command::new("python3");
    command.arg("-B").args(arguments).envs(variables.iter().cloned()).current_dir(RTL);
    let output = command.env("PYTHONDONTWRITEBYTECODE", "1").output().expect("cannot run python3");
    let text = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    assert!(output.status.success(), "{text}\n`cargo xtask test rtl` installs the tools");
    text
}

#[test]
fn the_bus_tests_pass() {
    let Vectors { seed, key, random, ciphertext, secret } = Vectors::new(0);
    let variables = [
        ("CKEM_SEED", seed),
        ("CKEM_KEY", key),
        ("CKEM_RANDOM", random),
        ("CKEM_CIPHERTEXT", ciphertext),
        ("CKEM_SECRET", secret),
    ];
    let directory = concat!(env!("CARGO_TARGET_TMPDIR"), "/cocotb");
    let [m, n, t] = [M, N, T].map(|number| number.to_string());
    let arguments = ["niederreiter/axi_bench.py", directory, &m, &n, &t];
    let printed = python(&arguments, &variables.map(|(name, bytes)| (name, hex::encode(bytes))));
    assert!(printed.contains("9 of 9 tests passed"), "{printed}");
}
