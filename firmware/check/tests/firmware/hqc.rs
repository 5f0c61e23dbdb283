//! HQC-1 on Cortex-M4.

use codekem::kem::{self, PublicKey, SecretKey};
use codekem::rand_core::Rng;
use codekem_firmware_check::figures::hqc::measure;
use codekem_firmware_check::hqc::{Hqc, KEY_LEN, SCHEME};
use codekem_firmware_check::{Build, Chip, Core, Run, bytes, stream};
use codekem_kat::Drbg;
use rand::{RngExt, SeedableRng, rngs::StdRng, seq::index};
use sha2::{Digest, Sha256};

const FAST: Build = Build::fast(Core::M4);
const RANDOMNESS: u32 = 1;
const KEY: u32 = 3;
const ARGUMENT: u32 = 6;

/// Where v starts in a ciphertext, and the bytes of it that carry one Reed-Solomon symbol.
const V_AT: usize = 2209;
const SYMBOL_LEN: usize = 48;

/// Seeds of keys whose sampler drops no draw.
const NO_REJECTIONS: [u64; 3] = [0, 1, 2];
/// It drops a repeat in y, one in x, and one in y and a draw that is too high.
const REJECTIONS: [u64; 3] = [4, 11, 25];

fn keys(seed: u64) -> (PublicKey<'static>, SecretKey<'static>) {
    kem::generate(SCHEME, &mut stream(seed)).unwrap()
}

/// The results, cycles, traces and residues are all equal.
fn assert_alike(runs: &[Run]) {
    for (i, run) in runs.iter().enumerate() {
        assert_eq!((run.cycles, run.trace), (runs[0].cycles, runs[0].trace), "run {i}");
        assert!(*run == runs[0], "run {i} leaves something else on the stack");
    }
}

/// The digests are over SHA-256(pk), SHA-256(sk), SHA-256(ct) and ss of NIST's first three records,
/// and over the rejection secrets that Bouncy Castle 1.87 gives for the first two.
#[test]
fn the_known_answers() {
    let mut hqc = Hqc::new(FAST);
    let (mut records, mut rejections) = (Sha256::new(), Sha256::new());
    for (count, seed) in codekem_kat::seeds().take(3).enumerate() {
        let (mut rng, mut pool) = (Drbg::new(&seed), [0; 64]);
        [0..32, 32..48, 48..64].into_iter().for_each(|request| rng.fill_bytes(&mut pool[request]));
        let (_, [pk, sk]) = hqc.generate(&pool[..32]);
        let (_, [ct, ss]) = hqc.encapsulate(&pk, &pool[32..]);
        [&pk, &sk, &ct].iter().for_each(|part| records.update(Sha256::digest(part)));
        records.update(&ss);

        let (_, key) = hqc.load(&sk);
        assert_eq!(hqc.decapsulate(&key, &ct).1, ss);
        for at in [0, 2316, 4432].into_iter().filter(|_| count < 2) {
            let mut damaged = ct.clone();
            damaged[at] ^= 1;
            rejections.update(hqc.decapsulate(&key, &damaged).1);
        }
    }
    assert_eq!(
        [records, rejections].map(|digest| hex::encode(digest.finalize())),
        [
            "47f4a261f771f04998b01c8efb237bbf0897a2e3f023496224e7b3e22611923e",
            "cc482edc81f2daa17c151efdb8eda236b01f74a4ac8c4aca0b61d1c1ed52a331"
        ]
    );
}

#[test]
fn each_side_decapsulates_the_other_in_every_build_at_every_alignment() {
    for (offset, build) in [(1, FAST), (2, Build::small(Core::M4)), (3, FAST.plain())] {
        let mut hqc = Hqc { offset, ..Hqc::new(build) };
        let (public, secret) = keys(REJECTIONS[offset - 1]);
        assert_eq!(hqc.public_key(secret.as_bytes()).1, [public.as_bytes()]);

        let (run, [ciphertext, shared]) = hqc.encapsulate(public.as_bytes(), &bytes(100, 32));
        assert_eq!(run.result, 0);
        assert_eq!(secret.decapsulate(&ciphertext).unwrap().as_bytes(), shared);

        let (ciphertext, shared) = public.encapsulate(&mut stream(101)).unwrap();
        let (_, key) = hqc.load(secret.as_bytes());
        let (run, found) = hqc.decapsulate(&key, &ciphertext);
        assert_eq!((run.result, &*found), (0, shared.as_bytes()));
        assert_alike(&[run, hqc.decapsulate(&key, &bytes(102, 4433)).0]);
    }
}

#[test]
fn making_loading_and_encapsulating_show_nothing_of_their_secrets() {
    let mut hqc = Hqc::new(FAST);
    assert_alike(&NO_REJECTIONS.map(|seed| hqc.generate(&bytes(seed, 32)).0));
    // Loading returns nothing.
    assert_alike(&NO_REJECTIONS.map(|seed| Run { result: 0, ..hqc.load(&bytes(seed, 32)).0 }));
    // About two in five encapsulations move a repeated position.
    let runs = (0..6).map(|seed| {
        let (public, _) = keys(seed);
        let (ciphertext, shared) = public.encapsulate(&mut stream(!seed)).unwrap();
        let (run, outputs) = hqc.encapsulate(public.as_bytes(), &bytes(!seed, 32));
        assert_eq!(outputs, [&ciphertext, shared.as_bytes()]);
        run
    });
    assert_alike(&runs.collect::<Vec<_>>());
}

#[test]
fn damaged_ciphertexts_give_the_hosts_secret_and_look_like_sound_ones() {
    let (mut hqc, mut runs) = (Hqc::new(FAST), Vec::new());
    for seed in [0, 25] {
        let (public, secret) = keys(seed);
        let (sound, _) = public.encapsulate(&mut stream(!seed)).unwrap();
        let flipped = |range: std::ops::Range<usize>, mask: u8| {
            let mut damaged = sound.clone();
            damaged[range].iter_mut().for_each(|byte| *byte ^= mask);
            damaged
        };
        let wrong_symbols = |count| flipped(4417 - count * SYMBOL_LEN..4417, 0xff);
        let ciphertexts = if seed == 0 {
            // A padding bit of u, the last bit of u, and the last of v.
            let edges = [(V_AT - 1, 0x80), (V_AT - 1, 0x10), (4416, 0x80)];
            edges.map(|(at, mask)| flipped(at..at + 1, mask)).to_vec()
        } else {
            let others = [vec![0; 4433], vec![0xff; 4433], bytes(7, 4433)];
            [[1, 15, 16].map(wrong_symbols), others].concat()
        };
        let (_, key) = hqc.load(secret.as_bytes());
        for ciphertext in ciphertexts.iter().chain([&sound]) {
            let (run, found) = hqc.decapsulate(&key, ciphertext);
            assert_eq!(found, secret.decapsulate(ciphertext).unwrap().as_bytes());
            runs.push(run);
        }
    }
    assert_alike(&runs);
}

/// Valid ciphertexts hardly ever make this decoder work, and damaged ones hide what it found.
#[test]
fn reed_solomon_corrects_every_count_up_to_its_limit_in_the_same_time() {
    [FAST, Build::custom("arm-none-eabi-gcc -O2")].into_iter().for_each(check_reed_solomon);
}

fn check_reed_solomon(build: Build) {
    let [encode, decode] = ["ckem_hqc_reed_solomon_encode", "ckem_hqc_reed_solomon_decode"];
    let (mut chip, rng) = (Chip::new(build, &[encode, decode]), &mut StdRng::seed_from_u64(1));
    let [message, word, field] = [16, 46, 1536].map(|len| chip.reserve(len));
    let mut times = Vec::new();
    for (errors, round) in (0..=17).flat_map(|errors| (0..8).map(move |round| (errors, round))) {
        let sent: [u8; 16] = rng.random();
        chip.set(message, &sent);
        chip.call(encode, &[word, message, field]);
        let mut received = chip.get(word, 46);
        let places = match round {
            0 => (46 - errors..46).collect(),
            1 => (0..errors).collect(),
            _ => index::sample(rng, 46, errors).into_vec(),
        };
        places.iter().for_each(|&i| received[i] ^= rng.random_range(1..=255));
        chip.set(word, &received);
        chip.set(message, &[0; 16]);
        let run = chip.call(decode, &[message, word, field]);
        times.push((run.cycles, run.trace));
        if errors <= 15 || round == 0 {
            assert_eq!(chip.get(message, 16) == sent, errors <= 15, "{errors} errors");
        }
    }
    assert!(times.iter().all(|time| *time == times[0]));
}

/// Random words are full of ties, which the lowest seven bits break.
#[test]
fn reed_muller_finds_the_first_nearest_word() {
    let word = |b: u8| {
        let bit = |j: u8| u128::from(b >> 7 ^ (b & (j ^ 7)).count_ones() as u8 & 1) << j;
        (0..128).map(bit).sum::<u128>()
    };
    let words: Vec<_> = (0..=255).map(word).collect();
    let decode = "ckem_hqc_reed_muller_decode";
    let mut chip = Chip::new(FAST, &[decode]);
    let [symbols, input, spectrum] = [46, 46 * SYMBOL_LEN, 512].map(|len| chip.reserve(len));
    let clean = words.iter().cycle().take(6 * 46).flat_map(|word| word.to_le_bytes().repeat(3));
    for received in
        [clean.collect(), bytes(1, 6 * 46 * SYMBOL_LEN)].concat().chunks(46 * SYMBOL_LEN)
    {
        let nearest = received.chunks(SYMBOL_LEN).map(|copies| {
            let copies = copies.as_chunks().0.iter().map(|&copy| u128::from_le_bytes(copy));
            let distance =
                |b: u8| copies.clone().map(|it| (it ^ words[b as usize]).count_ones()).sum::<u32>();
            (0..=255).min_by_key(|&b| (distance(b), b & 127)).unwrap()
        });
        chip.set(input, received);
        chip.call(decode, &[symbols, input, spectrum]);
        assert_eq!(chip.get(symbols, 46), nearest.collect::<Vec<_>>());
    }
}

#[test]
fn each_failure_is_named_and_leaves_zeros() {
    let failed = |(run, outputs): (Run, [Vec<u8>; 2]), status| {
        assert_eq!(run.result, status);
        assert!(outputs.concat().iter().all(|&byte| byte == 0));
        run
    };
    let (mut hqc, (public, secret)) = (Hqc::new(FAST), keys(0));
    // The source fails at once, fails at the salt, or is stuck.
    for pools in
        [[vec![], vec![]], [1, 2].map(|seed| bytes(seed, 31)), [0, 255].map(|it| vec![it; 32])]
    {
        assert_alike(&pools.each_ref().map(|pool| failed(hqc.generate(pool), RANDOMNESS)));
        assert_alike(
            &pools.map(|pool| failed(hqc.encapsulate(public.as_bytes(), &pool), RANDOMNESS)),
        );
    }
    for bit in 5..8 {
        let mut padded = public.as_bytes().to_vec();
        *padded.last_mut().unwrap() |= 1 << bit;
        assert!(PublicKey::from_bytes(SCHEME, &padded).is_err());
        failed(hqc.encapsulate(&padded, &bytes(1, 32)), KEY);
    }

    let (_, key) = hqc.load(secret.as_bytes());
    let key = hqc.chip.put(&key);
    hqc.chip.call("ckem_hqc1_wipe", &[key]);
    assert_eq!(hqc.chip.get(key, KEY_LEN), [0; KEY_LEN]);
    for byte in [0, 0xff] {
        let (run, found) = hqc.decapsulate(&[byte; KEY_LEN], &bytes(1, 4433));
        assert_eq!((run.result, found), (ARGUMENT, vec![0; 32]));
    }
}

/// NIST's generator gives other bytes if they are requested in other sizes.
#[test]
fn randomness_is_requested_in_the_hosts_sizes() {
    let chip = &mut Hqc::new(FAST).chip;
    let [first, second] = [4433, 32].map(|len| chip.reserve(len));
    let public_key = chip.put(keys(0).0.as_bytes());
    // A request for more than is left takes nothing.
    for (len, left) in [(15, [15, 15]), (31, [31, 15])] {
        let calls =
            [("generate", &[first, second][..]), ("encapsulate", &[first, second, public_key])];
        let found = calls.map(|(name, arguments)| {
            let next = chip.put(&bytes(1, len as usize));
            let pool = chip.structure(&[next, len]);
            let random = chip.structure(&[chip.symbol("probe_fill"), pool]);
            chip.call(&format!("ckem_hqc1_{name}"), &[arguments, &[random]].concat());
            chip.get(pool + 4, 1)[0]
        });
        assert_eq!(found, left);
    }
}

#[test]
fn it_fits_in_24_kib() {
    let figures = measure("m4", FAST, 1);
    let (_, ram) = figures.iter().find(|(name, _)| name == "m4.hqc-1.ram").unwrap();
    assert!(*ram <= 24_576, "{figures:?}");
}
