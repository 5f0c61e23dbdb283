//! Agrees on a secret with a scheme chosen by name: `cargo run --example kem bike-1`.

use codekem::{Scheme, SysRng, kem};

fn main() -> Result<(), codekem::Error> {
    let scheme = std::env::args().nth(1).map_or(Ok(Scheme::DEFAULT), |name| name.parse())?;
    let (public_key, secret_key) = kem::generate(scheme, &mut SysRng)?;
    let (ciphertext, sent) = public_key.encapsulate(&mut SysRng)?;
    assert_eq!(secret_key.decapsulate(&ciphertext)?, sent);
    println!("{scheme} ({}): the secrets agree", scheme.trust());
    Ok(())
}
