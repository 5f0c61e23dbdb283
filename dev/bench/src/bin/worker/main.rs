//! The worker for every implementation but liboqs: `worker SCHEME IMPLEMENTATION`.

mod loaded;
mod ours;
mod patterson;
#[cfg(feature = "mceliece")]
mod pq_mceliece;
#[cfg(feature = "mceliece")]
mod pqcrypto;
mod sealing;
#[cfg(feature = "yardsticks")]
mod yardsticks;

use anyhow::{Result, bail};
use codekem_bench::{Subject, serve};

fn main() -> Result<()> {
    // Some peers keep whole matrices on the stack.
    let thread = std::thread::Builder::new().stack_size(64 << 20).spawn(run)?;
    thread.join().expect("the worker panicked")
}

fn run() -> Result<()> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let [scheme, implementation] = &arguments[..] else {
        bail!("usage: worker SCHEME IMPLEMENTATION")
    };
    if let Some(size) = scheme.strip_prefix("goppa-") {
        return serve(&mut patterson::Patterson::new(size)?);
    }
    let scheme = scheme.parse()?;
    match implementation.as_str() {
        "codekem" => serve(&mut ours::Ours::new(scheme)?),
        "codekem-seal" => serve(&mut sealing::Sealing::new(scheme)?),
        "hqc-authors" => serve_if_present(loaded::hqc_authors(scheme)?),
        "libmceliece" => serve_if_present(loaded::libmceliece(scheme)?),
        #[cfg(feature = "mceliece")]
        "pq-mceliece" => serve(&mut pq_mceliece::PqMcEliece::new(scheme)?),
        #[cfg(feature = "mceliece")]
        "pqcrypto" => serve(&mut *pqcrypto::subject(scheme)?),
        #[cfg(feature = "yardsticks")]
        "aws-lc" => serve(&mut yardsticks::AwsLc::new()),
        #[cfg(feature = "yardsticks")]
        "graviola" => serve_if_present(yardsticks::Graviola::new()),
        #[cfg(feature = "yardsticks")]
        "rustcrypto" => serve(&mut yardsticks::RustCrypto::new()),
        #[cfg(feature = "yardsticks")]
        "x25519" => serve_if_present(yardsticks::X25519::new()),
        other => bail!("unknown implementation {other}"),
    }
}

fn serve_if_present(subject: Option<impl Subject>) -> Result<()> {
    match subject {
        Some(mut subject) => serve(&mut subject)?,
        None => println!("absent"),
    }
    Ok(())
}
