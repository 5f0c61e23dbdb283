//! The two decoders alone. Valid ciphertexts hardly ever make the outer one correct anything.

use codekem_arch::{Backend, dispatch, dispatch_carryless};
use codekem_hqc::{Params, reed_muller};
use rand::{RngExt, SeedableRng, rngs::StdRng, seq::index};

const SETS: [&Params; 3] = [Params::LEVEL_1, Params::LEVEL_3, Params::LEVEL_5];

/// The product in GF(256), modulo 0x11B.
fn mul(a: u8, b: u8) -> u8 {
    (0..8).rev().fold(0, |sum: u8, i| (sum << 1) ^ ((sum >> 7) * 0x1b) ^ (a * (b >> i & 1)))
}

#[test]
fn reed_solomon_corrects_every_count_up_to_its_limit() {
    let rng = &mut StdRng::seed_from_u64(1);
    for (code, backend) in
        SETS.iter().flat_map(|set| Backend::available().map(|backend| (&set.code, backend)))
    {
        let (n, k) = (code.codeword_len(), code.message_len());
        for (errors, round) in
            (0..=(n - k) / 2 + 1).flat_map(|errors| (0..20).map(move |round| (errors, round)))
        {
            let message: Vec<u8> = (0..k).map(|_| rng.random()).collect();
            let mut word = vec![0; n];
            dispatch_carryless!(backend, |unit| code.encode(unit, &message, &mut word));
            assert_eq!(word[n - k..], message);
            for root in std::iter::successors(Some(3), |&root| Some(mul(root, 3))).take(n - k) {
                assert_eq!(word.iter().rev().fold(0, |value, &byte| mul(value, root) ^ byte), 0);
            }

            // The first rounds put the errors at either end.
            let places = match round {
                0 => (n - errors..n).collect(),
                1 => (0..errors).collect(),
                _ => index::sample(rng, n, errors).into_vec(),
            };
            places.iter().for_each(|&i| word[i] ^= rng.random_range(1..=255));
            let mut found = vec![0; k];
            dispatch_carryless!(backend, |unit| code.decode(unit, &word, &mut found));
            if 2 * errors <= n - k {
                assert_eq!(found, message, "n = {n}, {errors} errors");
            } else if round == 0 {
                assert_ne!(found, message, "n = {n}, past the limit");
            }
        }
    }
}

fn word_bit(symbol: u8, j: usize) -> u8 {
    (symbol >> 7) ^ ((symbol & 127 & (j % 128) as u8 ^ symbol & 7).count_ones() as u8 & 1)
}

#[test]
fn reed_muller_corrects_every_count_up_to_its_limit() {
    let rng = &mut StdRng::seed_from_u64(2);
    let symbols: Vec<u8> = (0..=255).chain(0..3).collect();
    for (copies, backend) in [3, 5]
        .into_iter()
        .flat_map(|copies| Backend::available().map(move |backend| (copies, backend)))
    {
        let bits = 128 * copies;
        let mut clean = vec![0; symbols.len() * bits / 8];
        dispatch!(backend, |l| reed_muller::add_words(l, &symbols, &mut clean));
        assert!(
            (0..8 * clean.len())
                .all(|i| clean[i / 8] >> (i % 8) & 1 == word_bit(symbols[i / bits], i))
        );

        // The errors all lead towards one other word, half of whose bits differ: the worst case.
        for errors in (0..bits / 4).chain([bits / 4 + 1]) {
            let (mut received, mut rivals) = (clean.clone(), Vec::new());
            for (i, &symbol) in symbols.iter().enumerate() {
                let rival = symbol ^ rng.random_range(1..128) ^ rng.random_range(0..2) << 7;
                let differing: Vec<_> =
                    (0..bits).filter(|&j| word_bit(symbol ^ rival, j) != 0).collect();
                for j in index::sample(rng, bits / 2, errors) {
                    received[(i * bits + differing[j]) / 8] ^= 1 << (differing[j] % 8);
                }
                rivals.push(rival);
            }
            let mut found = vec![0; symbols.len()];
            dispatch!(backend, |l| reed_muller::decode(l, &received, &mut found));
            assert_eq!(
                found,
                if errors < bits / 4 { &symbols[..] } else { &rivals },
                "{copies} copies, {errors} errors"
            );
        }
    }
}
