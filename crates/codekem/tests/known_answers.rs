//! The official answers of every scheme in the table, on every back end. This has a process to
//! itself, since choosing a back end affects all threads.

use codekem::Scheme;
use codekem::family::Sample;
use codekem::kem::{self, SecretKey};
use codekem_arch::Backend;
use codekem_kat::Drbg;
use sha2::{Digest, Sha256};

/// The records that have a digest of their own, and rejections.
const FIRST: usize = 2;

/// A line of `known-answers.txt`, which explains the fields.
struct Answers {
    count: usize,
    all: &'static str,
    first: &'static str,
    flips: Vec<usize>,
    rejections: &'static str,
}

impl Answers {
    fn of(scheme: Scheme) -> Self {
        let mut lines = include_str!("known-answers.txt").lines();
        let line = lines.find_map(|line| line.strip_prefix(scheme.name())?.strip_prefix(' '));
        let line = line.unwrap_or_else(|| panic!("known-answers.txt has no line for {scheme}"));
        let [count, all, first, flips, rejections] =
            Vec::from_iter(line.split(' ')).try_into().unwrap();
        let flips = flips.split(',').map(|at| at.parse().unwrap()).collect();
        Self { count: count.parse().unwrap(), all, first, flips, rejections }
    }
}

fn digests(scheme: Scheme, count: usize, flips: &[usize]) -> [String; 2] {
    let (mut records, mut rejections) = (Sha256::new(), Sha256::new());
    for (record, seed) in codekem_kat::seeds().take(count).enumerate() {
        let rng = &mut Drbg::new(&seed);
        let (pk, sk) = kem::generate(scheme, rng).unwrap();
        let (ct, ss) = pk.encapsulate(rng).unwrap();
        for part in [pk.as_bytes(), sk.as_bytes(), &ct] {
            records.update(Sha256::digest(part));
        }
        records.update(ss.as_bytes());

        let sk = SecretKey::from_bytes(scheme, sk.as_bytes()).unwrap();
        let subject = format!("{scheme}, record {record}, on {}", codekem::backend());
        assert_eq!(sk.decapsulate(&ct).unwrap(), ss, "{subject}");
        if record < FIRST {
            let prepared = sk.prepare();
            assert_eq!(prepared.decapsulate(&ct).unwrap(), ss, "{subject}");
            for &at in flips {
                let mut damaged = ct.clone();
                damaged[at] ^= 1;
                let secret = sk.decapsulate(&damaged).unwrap();
                assert_eq!(prepared.decapsulate(&damaged).unwrap(), secret, "{subject}");
                rejections.update(secret.as_bytes());
            }
        }
    }
    [records, rejections].map(|digest| hex::encode(digest.finalize()))
}

/// Checks all of the records, or the first ones, and says what passed.
fn check_every_back_end(sample: Sample, whole: bool) {
    let check = |scheme| {
        let Answers { count, all, first, flips, rejections } = Answers::of(scheme);
        let (count, records) = if whole { (count, all) } else { (FIRST, first) };
        let subject = format!("{scheme} on {}", codekem::backend());
        assert_eq!(digests(scheme, count, &flips), [records, rejections], "{subject}");
    };
    for backend in Backend::available() {
        backend.choose();
        std::thread::scope(|scope| {
            Scheme::sample(sample).for_each(|scheme| _ = scope.spawn(move || check(scheme)));
        });
        println!("known answers on {}", codekem::backend());
    }
}

#[test]
fn all_records_and_rejections_on_every_back_end() {
    check_every_back_end(Sample::Covered, true);
}

#[test]
#[ignore = "a share of the other test, for an emulator: cargo xtask ports aarch64"]
fn emulated_first_records_and_rejections() {
    check_every_back_end(Sample::Path, false);
}

#[test]
#[ignore = "a larger share, for processors with one back end: cargo xtask ports"]
fn first_records_and_rejections_of_every_size() {
    check_every_back_end(Sample::Size, false);
}
