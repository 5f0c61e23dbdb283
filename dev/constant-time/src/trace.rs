//! Different secrets must give the same instructions, addresses and division operands.
//!
//! Valgrind does not look at divisions and cannot run VPCLMULQDQ, so this covers both. It also
//! counts instructions on the real processor.

use crate::compare::{check_exchange, check_keygen, compare, find_planted, traces};
use crate::planted;
use crate::tracer::{Watch, trace};
use anyhow::{Context, Result, ensure};
use codekem::Scheme;
use codekem::family::Sample;
use codekem::kem::from_seed;
use codekem_arch::{Backend, Scratch};
use codekem_math::ring::{Factor, Period, Ring};
use rand::{Rng, SeedableRng, rngs::StdRng};

pub fn check(is_long: bool) -> Result<()> {
    for (watch, leak) in [
        (Watch::Everything, planted::BRANCH),
        (Watch::Everything, planted::ADDRESS),
        (Watch::Everything, planted::DIVISION),
        (Watch::Divisions, planted::DIVISION),
    ] {
        find_planted(watch, leak)?;
    }
    let fastest = Backend::current();
    check_products(fastest)?;
    for backend in Backend::available() {
        backend.choose();
        for scheme in Scheme::sample(Sample::Size) {
            // Stepping is slow, and Valgrind has seen all the code but the products.
            let is_stepped =
                if is_long { scheme.is_in_sample(Sample::Path) } else { scheme == Scheme::DEFAULT };
            let is_stepped = is_stepped && backend.name() == fastest.name();
            check_keygen(scheme, Watch::Divisions, first_try_seeds(scheme)?)?;
            check_exchange(scheme, if is_stepped { Watch::Everything } else { Watch::Divisions })?;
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

/// Steps through everything that uses VPCLMULQDQ: products, whose sizes here reach each of
/// Karatsuba's cases and a batch's, and the squarings of an inversion. If the processor lacks that
/// instruction, the tracer stands in for it.
fn check_products(fastest: Backend) -> Result<()> {
    let backend = crate::emulate::backend().context("the check needs a processor with AVX2")?;
    let is_native = backend.name() == fastest.name();
    let watch = if is_native { Watch::Everything } else { Watch::Emulating };
    let mut memory = vec![0; Scratch::bytes_for(1 << 12)];
    for r in [251, 509, 1019, 1531, 2203, 3803] {
        let (ring, mut random) = (Ring::new(backend, r), vec![0; 2 * r.div_ceil(8)]);
        StdRng::seed_from_u64(r as u64).fill_bytes(&mut random);
        let inputs = [vec![0; random.len()], vec![0xff; random.len()], random];
        let mut work = |bytes: &[u8], leak: planted::Leak| {
            let (mut scratch, (a, b)) = (Scratch::new(&mut memory), bytes.split_at(r.div_ceil(8)));
            let [a, b, result] = [a, b, &[]].map(|bytes| ring.read(bytes, &mut scratch));
            if r < 512 {
                ring.invert(Period::of(r), a, result, scratch.lend());
            }
            if [1019, 1531].contains(&r) {
                let sums = [(); Factor::WAYS].map(|()| ring.zero(&mut scratch));
                Factor::new(ring, a, &mut scratch).add_products(sums, [b; _], scratch.lend());
            }
            ring.add_product(result, a, b, scratch);
            leak(&result[0][0]);
        };
        compare(
            &format!("the ring of r = {r} on {}", backend.name()),
            watch,
            &inputs,
            &mut |bytes| work(bytes, |_| {}),
        )?;
        if r == 1531 {
            for (name, leak) in [planted::BRANCH, planted::ADDRESS] {
                let traces = traces(watch, &inputs, &mut |bytes| work(bytes, leak))?;
                ensure!(
                    traces.iter().any(|trace| *trace != traces[0]),
                    "the tracer missed the {name} on a product"
                );
                println!("trace: found the {name} planted on a product");
            }
            if is_native {
                let mut leaky = || work(&inputs[2], planted::ADDRESS.1);
                let mut both = Vec::new();
                for watch in std::hint::black_box(vec![Watch::Everything, Watch::Emulating]) {
                    both.push(trace(watch, &mut leaky)?);
                }
                ensure!(both[0] == both[1], "the tracer's products are not the processor's");
                println!("trace: the tracer can stand in for VPCLMULQDQ");
            }
        }
    }
    Ok(())
}
