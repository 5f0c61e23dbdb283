//! The protocol between the benchmark and its workers.
//!
//! Each implementation runs in a process of its own. liboqs and `pqcrypto` export the same
//! symbols, so in one program the linker would silently time one of them twice.

use anyhow::{Context, Result, bail, ensure};
use std::hint::black_box;
use std::io::{BufRead, BufReader, Lines, Write};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::Instant;

/// One implementation of one scheme, holding a key pair and a ciphertext for it. All but the HQC
/// authors' and AWS-LC take each operation's randomness from the operating system.
pub trait Subject {
    /// Replaces the key pair.
    fn keygen(&mut self);
    /// Replaces the ciphertext, and returns its secret. It starts from the public key's bytes.
    fn encap(&mut self) -> [u8; 32];
    /// The same in the fastest way there is.
    fn encap_prepared(&mut self) -> [u8; 32] {
        self.encap()
    }
    /// Decapsulates, starting from the secret key's bytes.
    fn decap(&mut self) -> [u8; 32];
    /// The same from the key's seed. The default suits a secret key that is stored as its seed.
    fn decap_seed(&mut self) -> [u8; 32] {
        self.decap()
    }
    /// Prepares the secret key, if the implementation can.
    fn prepare(&mut self) {}
    /// Decapsulates in the fastest way there is.
    fn decap_prepared(&mut self) -> [u8; 32] {
        self.decap()
    }
    /// Makes [`BATCH`] ciphertexts in the fastest way there is.
    fn encap_batch(&mut self) {
        (0..BATCH).for_each(|_| _ = black_box(self.encap_prepared()));
    }
    /// Decapsulates as many, and says whether each secret was right. `secret` is the last of
    /// [`encap`](Self::encap), whose ciphertext serves an implementation with no batches.
    fn decap_batch(&mut self, secret: [u8; 32]) -> bool {
        (0..BATCH).all(|_| self.decap_prepared() == secret)
    }
}

/// The operations in a batch.
pub const BATCH: u32 = 256;

/// A shared secret as [`Subject`] returns it.
pub fn secret(bytes: &[u8]) -> [u8; 32] {
    bytes.try_into().expect("every scheme's secret has 32 bytes")
}

/// Answers each line `OPERATION CALLS` with the mean time of an operation, in seconds.
pub fn serve(subject: &mut dyn Subject) -> Result<()> {
    let mut expected = None;
    println!("ready");
    for line in std::io::stdin().lines() {
        let line = line?;
        let (operation, calls) = line.split_once(' ').context("a request has two words")?;
        let calls: u32 = calls.parse()?;
        if !operation.starts_with("dec") {
            expected = None;
        } else if expected.is_none() {
            subject.prepare();
            if operation == "decap-batch" {
                subject.encap_batch();
            }
            expected = Some(subject.encap());
        }
        // Other workers have had the caches, so a series starts with a call that does not count.
        let (warm_up, mut start) = (u32::from(calls > 1), Instant::now());
        for call in 0..warm_up + calls {
            if call == warm_up {
                start = Instant::now();
            }
            match operation {
                "keygen" => subject.keygen(),
                "encap" | "encrypt" => _ = black_box(subject.encap()),
                "encap-prepared" => _ = black_box(subject.encap_prepared()),
                "decap" | "decrypt" => ensure!(Some(subject.decap()) == expected, "wrong secret"),
                "decap-seed" => ensure!(Some(subject.decap_seed()) == expected, "wrong secret"),
                "decap-prepared" => {
                    ensure!(Some(subject.decap_prepared()) == expected, "wrong secret")
                }
                "encap-batch" => subject.encap_batch(),
                "decap-batch" => {
                    ensure!(expected.is_some_and(|it| subject.decap_batch(it)), "wrong secret")
                }
                _ => bail!("unknown operation {operation}"),
            }
        }
        let each = if operation.ends_with("-batch") { BATCH } else { 1 };
        println!("{}", start.elapsed().as_secs_f64() / f64::from(calls * each));
    }
    Ok(())
}

/// A running worker.
pub struct Worker {
    child: Child,
    replies: Lines<BufReader<ChildStdout>>,
}

impl Worker {
    /// Starts `implementation` on `scheme`, or returns `None` if it says that it is not installed.
    pub fn start(implementation: &str, scheme: &str) -> Result<Option<Self>> {
        let program = match implementation {
            "liboqs" => "worker-liboqs",
            // `cargo xtask measure patterson` builds this one.
            "botan" | "botan-buffered" => "worker-botan",
            _ => "worker",
        };
        let mut child = Command::new(std::env::current_exe()?.with_file_name(program))
            .args([scheme, implementation])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .with_context(|| format!("cannot start {program}"))?;
        let replies = BufReader::new(child.stdout.take().context("no pipe")?).lines();
        let mut worker = Self { child, replies };
        Ok((worker.reply()? == "ready").then_some(worker))
    }

    /// The mean time of `calls` calls, in seconds.
    pub fn time(&mut self, operation: &str, calls: u32) -> Result<f64> {
        writeln!(self.child.stdin.as_ref().context("no pipe")?, "{operation} {calls}")?;
        Ok(self.reply()?.parse()?)
    }

    fn reply(&mut self) -> Result<String> {
        Ok(self.replies.next().context("a worker stopped")??)
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        // Waiting closes the worker's input, which ends it.
        let _ = self.child.wait();
    }
}
