//! HQC 5.1's key generation and encapsulation as they are specified, with one bit to a byte,
//! against the library. Its rejection rule follows from them.

use codekem_arch::Backend;
use codekem_hqc::{
    Params, decapsulate, encapsulate, generate, prepare_public_key, prepare_secret_key,
};
use rand::{RngExt, SeedableRng, rngs::StdRng};
use sha3::{Digest, Sha3_256, Sha3_512};
use shake::{ExtendableOutput, Shake256, XofReader};

const N: usize = 17669;
const N1: usize = 46;
const K: usize = 16;

fn xof(seed: &[u8]) -> impl FnMut(usize) -> Vec<u8> + use<> {
    let mut reader = shake::Update::chain(Shake256::default(), seed).finalize_xof();
    move |len| {
        let mut bytes = vec![0; len];
        reader.read(&mut bytes);
        bytes
    }
}

fn number(bytes: &[u8]) -> usize {
    bytes.iter().rev().fold(0, |number, &byte| number << 8 | usize::from(byte))
}

fn pack(bits: &[u8]) -> Vec<u8> {
    bits.chunks(8).map(|bits| bits.iter().rev().fold(0, |byte, bit| byte << 1 | bit)).collect()
}

/// a + h·b, for sparse a and b.
fn noisy_product(a: &[usize], h: &[u8], b: &[usize]) -> Vec<u8> {
    (0..N)
        .map(|i| b.iter().fold(u8::from(a.contains(&i)), |sum, k| sum ^ h[(i + N - k) % N]))
        .collect()
}

fn uniform(stream: &mut impl FnMut(usize) -> Vec<u8>) -> Vec<usize> {
    let mut positions = Vec::new();
    while positions.len() < 67 {
        let draw = number(&stream(3));
        if draw < (1 << 24) / N * N && !positions.contains(&(draw % N)) {
            positions.push(draw % N);
        }
    }
    positions
}

fn fixed_time(stream: &mut impl FnMut(usize) -> Vec<u8>) -> Vec<usize> {
    let mut p: Vec<_> = (0..76)
        .map(|i| i + ((number(&stream(4)) as u64 * (N - i) as u64) >> 32) as usize)
        .collect();
    for i in (0..75).rev() {
        p[i] = if p[i + 1..].contains(&p[i]) { i } else { p[i] };
    }
    p
}

fn encode(m: &[u8]) -> Vec<u8> {
    let mul = |a: u8, b: u8| {
        (0..8).rev().fold(0u8, |sum, i| (sum << 1) ^ ((sum >> 7) * 0x1b) ^ (a * (b >> i & 1)))
    };
    let (mut g, mut root) = (vec![1], 1);
    for _ in 0..N1 - K {
        root = mul(root, 3);
        g = [&[0], &g[..]]
            .concat()
            .iter()
            .zip(g.iter().chain(&[0]))
            .map(|(up, &own)| up ^ mul(own, root))
            .collect();
    }
    let mut remainder = [&[0; N1 - K], m].concat();
    for i in (0..K).rev() {
        let lead = remainder[i + N1 - K];
        remainder[i..].iter_mut().zip(&g).for_each(|(r, &g)| *r ^= mul(lead, g));
    }
    let word = |&b: &u8| {
        (0..384)
            .map(move |j: u32| (b >> 7) ^ ((u32::from(b) & 127 & (j ^ 7)).count_ones() as u8 & 1))
    };
    remainder[..N1 - K].iter().chain(m).flat_map(word).collect()
}

/// The public key, σ, the ciphertext and its secret.
fn exchange(dk: &[u8], m: &[u8], salt: &[u8]) -> [Vec<u8>; 4] {
    let mut stream = xof(&[dk, &[K as u8]].concat());
    let seeds = Sha3_512::digest([stream(32), vec![2]].concat());
    let mut secrets = xof(&seeds[..32]);
    let (y, x) = (uniform(&mut secrets), uniform(&mut secrets));
    let h: Vec<_> = xof(&seeds[32..])(N.div_ceil(8))
        .iter()
        .flat_map(|byte| (0..8).map(move |i| byte >> i & 1))
        .collect();
    let s = noisy_product(&x, &h, &y);
    let ek = [&seeds[32..], &pack(&s)].concat();

    let g =
        Sha3_512::digest([&Sha3_256::digest([&ek[..], &[1]].concat())[..], m, salt, &[0]].concat());
    let mut theta = xof(&g[32..]);
    let [r2, e, r1] = [(); 3].map(|()| fixed_time(&mut theta));
    let v: Vec<_> = encode(m).iter().zip(noisy_product(&e, &s, &r2)).map(|(a, b)| a ^ b).collect();
    [
        ek,
        stream(K),
        [&pack(&noisy_product(&r1, &h, &r2)), &pack(&v), salt].concat(),
        g[..32].to_vec(),
    ]
}

#[test]
fn the_library_agrees_with_the_reference() {
    let (params, rng) = (Params::LEVEL_1, &mut StdRng::seed_from_u64(1));
    for round in 0..30 {
        let (dk, randomness): ([u8; 32], [u8; 32]) = rng.random();
        let [ek, sigma, ct, secret] = exchange(&dk, &randomness[..K], &randomness[K..]);
        // The first round sets a padding bit of u.
        let (mut damaged, bit) =
            (ct.clone(), if round == 0 { N } else { rng.random_range(0..8 * ct.len()) });
        damaged[bit / 8] ^= 1 << (bit % 8);
        let rejection = Sha3_256::digest(
            [&Sha3_256::digest([&ek[..], &[1]].concat())[..], &sigma, &damaged, &[3]].concat(),
        );

        for backend in Backend::available() {
            let lengths = [
                ek.len(),
                params.prepared_public_key_len(),
                params.prepared_secret_key_len(),
                ct.len(),
            ];
            let [our_ek, public, prepared, our_ct] = &mut lengths.map(|len| vec![0xff; len]);
            generate(backend, params, &dk, our_ek);
            prepare_public_key(params, &ek, public);
            prepare_secret_key(backend, params, &dk, prepared);
            let [mut sent, mut received, mut rejected] = [[0; 32]; 3];
            encapsulate(backend, params, &ek, public, &randomness, our_ct, &mut sent);
            assert!(*our_ek == ek && *our_ct == ct);
            decapsulate(backend, params, prepared, &ct, &mut received, &mut []);
            decapsulate(backend, params, prepared, &damaged, &mut rejected, &mut []);
            assert!(sent == *secret && received == *secret && rejected == *rejection);
        }
    }
}
