//! The worker for every implementation but liboqs: `worker SCHEME IMPLEMENTATION`.

mod hqc_kem;
mod libmceliece;
mod ours;
mod patterson;
mod pq_mceliece;
mod pqcrypto;

use anyhow::{Result, bail};
use codekem_bench::serve;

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
        "hqc-kem" => serve(&mut *hqc_kem::subject(scheme)?),
        "pq-mceliece" => serve(&mut pq_mceliece::PqMcEliece::new(scheme)?),
        "pqcrypto" => serve(&mut *pqcrypto::subject(scheme)?),
        "libmceliece" => match libmceliece::LibMcEliece::load(scheme)? {
            Some(mut subject) => serve(&mut subject),
            None => {
                println!("absent");
                Ok(())
            }
        },
        other => bail!("unknown implementation {other}"),
    }
}
