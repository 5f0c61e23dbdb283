//! The ring's products and squares, which each back end computes in its own way.

use crate::compare::{compare, traces};
use crate::planted::{self, Leak};
use crate::tracer::{Watch, trace};
use anyhow::{Result, ensure};
use codekem_arch::{Backend, Scratch};
use codekem_math::ring::{Factor, Period, Ring};
use rand::{Rng, SeedableRng, rngs::StdRng};
use std::hint::black_box;

/// These reach each product that is unrolled and one that is not, a batch's, and the squarings of an
/// inversion.
const SIZES: [usize; 16] =
    [251, 509, 1019, 1201, 1531, 1709, 2203, 2503, 2801, 3001, 3301, 3803, 4091, 4349, 4603, 6907];
/// The size on which leaks are planted.
const PLANTED: usize = 1531;

/// Multiplies the two halves of `operands`, and shows `result` the product.
fn multiply(ring: Ring, operands: &[u8], memory: &mut [u8], result: &mut dyn FnMut(&[u8])) {
    let (r, mut scratch) = (ring.r(), Scratch::new(memory));
    let (a, b) = operands.split_at(r.div_ceil(8));
    let [a, b, sum] = [a, b, &[]].map(|bytes| ring.read(bytes, &mut scratch));
    if [251, 509].contains(&r) {
        ring.invert(Period::of(r), a, sum, scratch.lend());
    }
    if [1019, 1531].contains(&r) {
        let sums = [(); Factor::WAYS].map(|()| ring.zero(&mut scratch));
        Factor::new(ring, a, &mut scratch).add_products(sums, [b; _], scratch.lend());
    }
    ring.add_product(sum, a, b, scratch);
    result(ring.bytes(sum));
}

fn memory() -> Vec<u8> {
    vec![0; Scratch::bytes_for(1 << 14)]
}

/// Zeros, ones, and random bits.
fn operands(r: usize) -> [Vec<u8>; 3] {
    let mut random = vec![0; 2 * r.div_ceil(8)];
    StdRng::seed_from_u64(r as u64).fill_bytes(&mut random);
    [vec![0; random.len()], vec![0xff; random.len()], random]
}

/// Products that end with `leak`.
fn work(backend: Backend, r: usize, leak: Leak) -> impl FnMut(&[u8]) {
    let (ring, mut memory) = (Ring::new(backend, r), memory());
    move |operands| multiply(ring, operands, &mut memory, &mut |product| leak(&product[0]))
}

pub fn check_traces(backend: Backend, watch: Watch) -> Result<()> {
    for r in SIZES {
        let subject = format!("the ring of r = {r} on {}", backend.name());
        compare(&subject, watch, &operands(r), &mut work(backend, r, |_| {}))?;
    }
    for (name, leak) in [planted::BRANCH, planted::ADDRESS] {
        let traces = traces(watch, &operands(PLANTED), &mut work(backend, PLANTED, leak))?;
        ensure!(
            traces.iter().any(|trace| *trace != traces[0]),
            "the tracer missed the {name} on a product"
        );
        println!("trace: found the {name} planted on a product");
    }
    Ok(())
}

/// Compares the tracer's VPCLMULQDQ with the processor's, by a leak of the product.
pub fn check_stand_in(backend: Backend) -> Result<()> {
    let ([.., random], mut leaky) = (operands(PLANTED), work(backend, PLANTED, planted::ADDRESS.1));
    let mut both = Vec::new();
    for watch in black_box(vec![Watch::Everything, Watch::Emulating]) {
        both.push(trace(watch, &mut || leaky(&random))?);
    }
    ensure!(both[0] == both[1], "the tracer's products are not the processor's");
    println!("trace: the tracer can stand in for VPCLMULQDQ");
    Ok(())
}

/// Compares with the portable back end, at [`SIZES`], at every length up to `blocks` blocks, and at
/// the size of `hqc-5`.
pub fn check_values(backend: Backend, blocks: usize) -> Result<()> {
    let portable = Backend::available().next().expect("every processor has one");
    let (mut memory, others) = (memory(), (1..=blocks).map(|n| 256 * n - 1 - 2 * (37 * n % 100)));
    for r in SIZES.into_iter().chain(others).chain([57637]) {
        let [_, ones, random] = operands(r);
        for operands in [ones, random] {
            let [found, expected] = [backend, portable].map(|backend| {
                let mut product = Vec::new();
                multiply(Ring::new(backend, r), &operands, &mut memory, &mut |it| {
                    product.extend_from_slice(it)
                });
                product
            });
            ensure!(found == expected, "{} is wrong in the ring of r = {r}", backend.name());
        }
    }
    println!("answers: products on {}", backend.name());
    Ok(())
}
