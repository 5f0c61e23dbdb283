//! The machinery away from the standard's parameters.

use crate::reference::{Field, Reference, pack, times};
use codekem_arch::{Backend, Block, Scratch, dispatch};
use codekem_goppa::decode::{Decoder, with_weights};
use codekem_goppa::{irreducible, parity_check};
use codekem_math::{benes, fft, permutation};
use rand::seq::{SliceRandom, index};
use rand::{RngExt, SeedableRng, rngs::StdRng};
use std::collections::HashMap;

pub fn field<const M: usize>() -> Field {
    Field::new(codekem_math::field::Field::<M>::MODULUS.into())
}

pub fn narrow(elements: &[usize]) -> Vec<u16> {
    elements.iter().map(|&element| element as u16).collect()
}

/// A code whose support includes zero. g has no root; it is irreducible for t ≤ 3, and
/// otherwise square-free for the seeds in use, which is all that decoding needs.
pub struct Code<const M: usize> {
    pub g: Vec<usize>,
    pub support: Vec<usize>,
    control: Vec<u8>,
}

impl<const M: usize> Code<M> {
    pub fn random(rng: &mut StdRng, n: usize, t: usize) -> Self {
        let (field, bits) = (field::<M>(), fft::dimension(M));
        let mut draw =
            || (0..t).map(|_| rng.random_range(0..1 << M)).chain([1]).collect::<Vec<_>>();
        let g = std::iter::repeat_with(&mut draw)
            .find(|g| (0..1 << M).all(|x| field.eval(g, x) != 0))
            .unwrap();

        let mut support: Vec<usize> = (0..1 << M).collect();
        support[1..].shuffle(rng);
        support.truncate(n);
        support.shuffle(rng);
        let mut positions = vec![0; 1 << M];
        (0..1 << bits).for_each(|x| positions[usize::from(fft::element_at::<M>(x))] = x as u16);
        let mut order: Vec<_> = support.iter().map(|&alpha| positions[alpha]).collect();
        order.extend((0..1 << bits).filter(|x| !order.contains(x)).collect::<Vec<_>>());

        let mut control = vec![0; benes::control_len(bits)];
        let mut memory = vec![0; Scratch::bytes_for(permutation::scratch_blocks(bits))];
        dispatch!(Backend::current(), |l| permutation::control_bits(
            l,
            &order,
            &mut control,
            Scratch::new(&mut memory)
        ));
        Self { g, support, control }
    }

    /// The packed error of `word`, if it decodes.
    pub fn decode(&self, backend: Backend, word: &[usize]) -> Option<Vec<u8>> {
        let (n, t) = (self.support.len(), self.g.len() - 1);
        let mut blocks = [Block::ZERO; _];
        bytemuck::cast_slice_mut(&mut blocks)[..word.len().div_ceil(8)]
            .copy_from_slice(&pack(word));
        let (decoded, weight) =
            dispatch!(backend, |l| with_weights::<_, M, _>(l, &narrow(&self.g), |weights| {
                Decoder::<M> { n, t, control: &self.control, weights }.decode(l, &mut blocks)
            }));
        let error: &[u8] = &bytemuck::cast_slice(&blocks)[..n.div_ceil(8)];
        assert_eq!(weight, error.iter().map(|byte| u64::from(byte.count_ones())).sum());
        decoded.declassify().then(|| error.to_vec())
    }
}

/// The decoder does not re-encode. This checks its argument on every coset of a code.
fn check_every_coset<const M: usize>(n: usize, t: usize) {
    let code = Code::<M>::random(&mut StdRng::seed_from_u64(1), n, t);
    let h = field::<M>().binary_checks(&code.g, &code.support);
    let mut leaders = HashMap::from([(vec![0; M * t], vec![0; n])]);
    let mut frontier = vec![vec![0; n]];
    while !frontier.is_empty() {
        for (word, j) in
            std::mem::take(&mut frontier).iter().flat_map(|word| (0..n).map(move |j| (word, j)))
        {
            let mut word = word.clone();
            word[j] = 1;
            leaders.entry(times(&h, &word)).or_insert_with(|| {
                frontier.push(word.clone());
                word
            });
        }
    }
    assert_eq!(leaders.len(), 1 << (M * t));
    for (backend, leader) in Backend::available()
        .flat_map(|backend| leaders.values().map(move |leader| (backend, leader)))
    {
        let within_reach = leader.iter().sum::<usize>() <= t;
        assert_eq!(code.decode(backend, leader), within_reach.then(|| pack(leader)));
    }
}

#[test]
fn exactly_the_cosets_within_t_errors_decode() {
    check_every_coset::<4>(16, 2);
    check_every_coset::<4>(14, 3);
    check_every_coset::<5>(27, 2);
    check_every_coset::<5>(32, 3);
}

fn check_every_weight<const M: usize>(n: usize, t: usize) {
    let rng = &mut StdRng::seed_from_u64(2);
    let code = Code::<M>::random(rng, n, t);
    let zero = code.support.iter().position(|&alpha| alpha == 0).unwrap();
    for (backend, at_zero) in Backend::available().flat_map(|backend| [(backend, 0), (backend, 1)])
    {
        for weight in at_zero..=t + 2 {
            let mut error = vec![0; n];
            error[zero] = at_zero;
            index::sample(rng, n - 1, weight - at_zero)
                .iter()
                .for_each(|i| error[(zero + 1 + i) % n] = 1);
            assert_eq!(
                code.decode(backend, &error),
                (weight <= t).then(|| pack(&error)),
                "n = {n}, weight {weight}"
            );
        }
    }
}

#[test]
fn every_weight_at_the_papers_parameters() {
    check_every_weight::<11>(2048, 50);
    check_every_weight::<12>(3307, 66);
    check_every_weight::<13>(6960, 119);
    check_every_weight::<13>(8192, 315);
}

#[test]
fn systematic_form_spans_the_codes_checks() {
    let (rng, n, t) = (&mut StdRng::seed_from_u64(3), 1003, 27);
    let mut memory = vec![0; Scratch::bytes_for(parity_check::scratch_blocks(11 * t, n))];
    for backend in Backend::available() {
        let (code, rows) = loop {
            let code = Code::<11>::random(rng, n, t);
            let (g, support) = (narrow(&code.g), narrow(&code.support));
            let scratch = Scratch::new(&mut memory);
            if let Some(matrix) =
                dispatch!(backend, |l| parity_check::systematic::<_, 11>(l, &g, &support, scratch))
            {
                let row = |i| (0..n).map(|j| matrix.bits(i, j) as usize & 1).collect();
                break (code, (0..11 * t).map(row).collect::<Vec<_>>());
            }
        };
        let mut error = vec![0; n];
        index::sample(rng, n, t).iter().for_each(|i| error[i] = 1);
        assert_eq!(code.decode(backend, &times(&rows, &error)), Some(pack(&error)));
    }
}

/// In GF(8⁴) one element in 64 lies in a subfield, and has a minimal polynomial of lower degree.
#[test]
fn minimal_polynomials_of_a_whole_extension() {
    let extension = [(1, 1), (0, 1)];
    let reference = Reference {
        field: field::<3>(),
        n: 0,
        t: 4,
        extension: vec![(1, 1), (0, 1)],
        pc: false,
        f: false,
    };
    let mut memory = vec![0; Scratch::bytes_for(irreducible::scratch_blocks(4))];
    let mut failures = 0;
    for code in 0..1 << 12 {
        let beta = [0, 3, 6, 9].map(|shift| code >> shift & 7);
        let expected = reference.irreducible(&beta);
        failures += usize::from(expected.is_none());
        for backend in Backend::available() {
            let (mut g, scratch) = (vec![0; 5], Scratch::new(&mut memory));
            let found = dispatch!(backend, |l| irreducible::generate::<_, 3>(
                l,
                &extension,
                &narrow(&beta),
                &mut g,
                scratch
            ));
            assert_eq!(found.declassify().then_some(g), expected.as_deref().map(narrow));
        }
    }
    assert_eq!(failures, 64);
}
