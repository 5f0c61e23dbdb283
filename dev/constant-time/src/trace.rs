//! Different secrets must give the same instructions, addresses and division operands.
//!
//! Valgrind does not look at divisions and cannot run VPCLMULQDQ, so this covers both. It also
//! counts instructions on the real processor.

use crate::compare::{check_exchange, check_keygen, compare, find_planted, traces};
use crate::planted;
use crate::tracer::Watch;
use anyhow::{Result, ensure};
use codekem_arch::{Backend, Scratch};
use codekem_math::ring::{Factor, Period, Ring};
use rand::{Rng, SeedableRng, rngs::StdRng};

/// Schemes with the most code between them, and whether to step through them on the fastest back
/// end. Stepping is slow, and Valgrind has seen all their code but the products.
const SCHEMES: &[(&str, bool)] = &[
    ("hqc-1", true),
    ("hqc-5", false),
    ("bike-1", false),
    ("mceliece348864pcf", true),
    ("mceliece6960119f", false),
];

pub fn check() -> Result<()> {
    for (watch, leak) in [
        (Watch::Everything, planted::BRANCH),
        (Watch::Everything, planted::ADDRESS),
        (Watch::Everything, planted::DIVISION),
        (Watch::Divisions, planted::DIVISION),
    ] {
        find_planted(watch, leak)?;
    }
    let fastest = Backend::current().name();
    if !fastest.contains("vpclmul") {
        println!("trace: NOT RUN for VPCLMULQDQ, which this processor lacks");
    }
    for backend in Backend::available() {
        backend.choose();
        if backend.name().contains("vpclmul") {
            check_products(backend)?;
        }
        for &(name, step) in SCHEMES {
            let step = step && backend.name() == fastest;
            check_keygen(name.parse()?, Watch::Divisions, [1, 2])?;
            check_exchange(name.parse()?, if step { Watch::Everything } else { Watch::Divisions })?;
        }
    }
    Ok(())
}

/// Steps through everything that uses the back end's carry-less instructions: products, whose
/// sizes here reach each of Karatsuba's cases and a batch's, and the squarings of an inversion.
fn check_products(backend: Backend) -> Result<()> {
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
        compare(&format!("the ring of r = {r}"), Watch::Everything, &inputs, &mut |bytes| {
            work(bytes, |_| {})
        })?;
        if r == 1531 {
            for (name, leak) in [planted::BRANCH, planted::ADDRESS] {
                let traces = traces(Watch::Everything, &inputs, &mut |bytes| work(bytes, leak))?;
                ensure!(
                    traces.iter().any(|trace| *trace != traces[0]),
                    "the tracer missed the {name} on a product"
                );
                println!("trace: found the {name} planted on a product");
            }
        }
    }
    Ok(())
}
