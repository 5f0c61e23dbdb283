//! The official answers of HQC and BIKE, on every back end. This has a process to itself, since
//! choosing a back end affects all threads.

use codekem::kem::{self, SecretKey};
use codekem_arch::Backend;
use codekem_kat::Drbg;
use sha2::{Digest, Sha256};

/// For each scheme:
///
/// - SHA-256 over SHA-256(pk), SHA-256(sk), SHA-256(ct) and ss of all 100 of NIST's records;
/// - the same of records 0 and 1;
/// - the bytes of a ciphertext whose lowest bits are flipped, one at a time;
/// - SHA-256 over the rejection secrets that those give in records 0 and 1.
const ANSWERS: &[(&str, &str, &str, &[usize], &str)] = &[
    (
        "hqc-1",
        "448f6e1ddd2d74e4878a0174cb5a45717f16f707ffec5ac45ac2b7e4be445279",
        "6be69c8c9b5e6677b591522d20b5e86f0041652a81217eff745bb4bc6897eb3b",
        &[0, 2316, 4432],
        "cc482edc81f2daa17c151efdb8eda236b01f74a4ac8c4aca0b61d1c1ed52a331",
    ),
    (
        "hqc-3",
        "3ab63683620c3ad307c47ac31fa2c51a0869ac1b7095473623797780eb59f106",
        "74d72075f2b5f5287e6fbb2cc2055f3a6ef1617cad5dd4f724b5f8894e53d4f2",
        &[0, 4589, 8977],
        "e0e13a9f7415142002b210fac6fbf96cc8b19e16c46f95fcfdd37a7236ec95bf",
    ),
    (
        "hqc-5",
        "2a79511bcc5e8a4bac9fcabd04bd08dc80e9e4cbededf30a4c7a166a1f0e50c0",
        "ffa75a7c193394b88bef702a6901dba61516592741a9066ac58aa3d7d4d5a395",
        &[0, 7310, 14420],
        "75492bc381cf4dd47ccc17af56c7baac98b39544066d091621c4e2a1fb523453",
    ),
    (
        "bike-1",
        "86840267e9d0bdc010c55af114af15adf008ceb69c0965e21ba4b3fb47ecb2c8",
        "684b9cf81c64f2ea82a10c88eecce124ef88a1fc57a6b7bac66950ddc9382a6e",
        &[0, 1572],
        "450eb1ac393b45e419a4095d0d98c53e0c86058caa13b9c8509873eaa4dcd5a0",
    ),
    (
        "bike-3",
        "e06b333803f92e2e3e26f0179ce442dfe28bd049136079cee788d9030d44fb49",
        "a4cd4c8d0c7abaaba3c960136f4a31622dd0d22b72345d1837d387e507edacc4",
        &[0, 3114],
        "05ec19133188c5a341b2b7d11e2882576dd0a11b8c27d9c2cdeccde43f8fc64f",
    ),
    (
        "bike-5",
        "f20aba3496562c5b05166fa88c37eb36180ed38d53257d7eaf60e4423e86a8d0",
        "f66ca2532815e91cf74c40e53f12f9e3f3cca1488082cdfe743884974fa2d8ab",
        &[0, 5153],
        "da937016034ac5024d24fddfccce40146acb9d4b32cb5a9470fba3fcb95cdc82",
    ),
];

fn digests(name: &str, count: usize, flips: &[usize]) -> [String; 2] {
    let (mut records, mut rejections) = (Sha256::new(), Sha256::new());
    for (record, seed) in codekem_kat::seeds().take(count).enumerate() {
        let rng = &mut Drbg::new(&seed);
        let (pk, sk) = kem::generate(name.parse().unwrap(), rng).unwrap();
        let (ct, ss) = pk.encapsulate(rng).unwrap();
        [pk.as_bytes(), sk.as_bytes(), &ct]
            .iter()
            .for_each(|part| records.update(Sha256::digest(part)));
        records.update(ss.as_bytes());

        let sk = SecretKey::from_bytes(sk.scheme(), sk.as_bytes()).unwrap();
        assert_eq!(
            sk.decapsulate(&ct).unwrap(),
            ss,
            "{name}, record {record}, on {}",
            codekem::backend()
        );
        for &at in flips.iter().filter(|_| record < 2) {
            let mut damaged = ct.clone();
            damaged[at] ^= 1;
            rejections.update(sk.decapsulate(&damaged).unwrap().as_bytes());
        }
    }
    [records, rejections].map(|digest| hex::encode(digest.finalize()))
}

/// Checks all of the records, or the first two, and says what passed.
fn check_every_back_end(whole: bool) {
    for backend in Backend::available() {
        backend.choose();
        std::thread::scope(|scope| {
            for &(name, all, first, flips, rejections) in ANSWERS {
                scope.spawn(move || {
                    let (count, records) = if whole { (100, all) } else { (2, first) };
                    let subject = format!("{name} on {}", codekem::backend());
                    assert_eq!(digests(name, count, flips), [records, rejections], "{subject}");
                    println!("known answers of {subject}");
                });
            }
        });
    }
}

#[test]
fn all_records_and_rejections_on_every_back_end() {
    check_every_back_end(true);
}

#[test]
#[ignore = "a share of the other test, for an emulator: cargo xtask test aarch64"]
fn emulated_first_records_and_rejections() {
    check_every_back_end(false);
}
