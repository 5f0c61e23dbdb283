//! Different secrets must give the same instructions, addresses and division operands.
//!
//! Valgrind does not look at divisions and cannot run VPCLMULQDQ or AVX-512, so this covers those.
//! It also counts instructions on the real processor.

use crate::compare::{check_batch, check_exchange, check_keygen, find_planted};
use crate::tracer::Watch;
use crate::{code, emulate, planted, products, taint};
use anyhow::{Context, Result};
use codekem::Scheme;
use codekem::family::Sample;
use codekem::kem::from_seed;
use codekem_arch::Backend;

pub fn check(is_long: bool) -> Result<()> {
    code::check_opmasks()?;
    planted::all().try_for_each(|leak| find_planted(Watch::Everything, leak))?;
    find_planted(Watch::Divisions, planted::DIVISION)?;
    check_products()?;
    let fastest = Backend::current();
    for backend in Backend::available() {
        backend.choose();
        // Stepping is slow. Valgrind has seen all the code of the other back ends but the products.
        let steps = backend.name() == fastest.name() || backend.name().starts_with("avx512");
        for scheme in Scheme::sample(Sample::Size) {
            let is_stepped =
                if is_long { scheme.is_in_sample(Sample::Path) } else { scheme == Scheme::DEFAULT };
            let is_stepped = is_stepped && steps;
            check_keygen(scheme, Watch::Divisions, first_try_seeds(scheme)?)?;
            check_exchange(scheme, if is_stepped { Watch::Everything } else { Watch::Divisions })?;
        }
        if is_long && steps {
            check_batch(Scheme::DEFAULT, Watch::Everything)?;
        }
    }
    Ok(())
}

/// Two seeds that key generation does not reject, since rejections are public. A scheme that can
/// reject a seed starts its secret key with the one that it settled on.
fn first_try_seeds(scheme: Scheme) -> Result<[Vec<u8>; 2]> {
    let settled = |byte| -> Result<_> {
        let seed = vec![byte; scheme.seed_len()];
        let (public_key, secret_key) = from_seed(scheme, &seed)?;
        let stored = &secret_key.as_bytes()[..seed.len()];
        Ok(if from_seed(scheme, stored)?.0 == public_key { stored.into() } else { seed })
    };
    Ok([settled(1)?, settled(2)?])
}

/// Steps through the products that Valgrind cannot run. If the processor lacks VPCLMULQDQ, the
/// tracer stands in for its 256-bit form.
fn check_products() -> Result<()> {
    for backend in Backend::available().filter(|&backend| !taint::can_run(backend)) {
        products::check_traces(backend, Watch::Everything)?;
    }
    let wide = emulate::backend().context("the check needs a processor with AVX2")?;
    if Backend::available().any(|backend| backend.name() == wide.name()) {
        products::check_stand_in(wide)
    } else {
        products::check_traces(wide, Watch::Emulating)
    }
}
