//! The papers' mistakes that a user of the schemes could see, each mended.

use super::{in_mode, keys, text};
use crate::rng;
use aes::Aes128;
use aes::cipher::{BlockModeEncrypt, KeyInit, KeyIvInit, block_padding::Pkcs7};
use cmac::{Cmac, Mac};
use codekem::Error;
use codekem::research::{self, Kind, Label, Mode, Options, PublicKey, SecretKey};
use rand::Rng;
use sha2::{Digest, Sha256};

const HYBRID: &str = "qcmdpc-niederreiter-4801";

fn body(bytes: &[u8]) -> &[u8] {
    Label::split(bytes).unwrap().1
}

/// A hybrid ciphertext of "pay 100" with any s′, under the keys that `material` hashes to.
fn forge(key: &SecretKey, syndrome: &[u8], material: &[u8]) -> Vec<u8> {
    let (keys, iv, mut block) = (Sha256::digest(material), [5; 16], [0; 16]);
    let cipher = cbc::Encryptor::<Aes128>::new_from_slices(&keys[..16], &iv).unwrap();
    cipher.encrypt_padded_b2b::<Pkcs7>(b"pay 100", &mut block).unwrap();
    let covered = [syndrome, &iv, &block].concat();
    let tag = Cmac::<Aes128>::new_from_slice(&keys[16..]).unwrap().chain_update(&covered);
    let label = Label::new(Kind::Ciphertext(Mode::Hybrid), key.scheme());
    label.join(&[&covered[..], &tag.finalize().into_bytes()].concat())
}

/// An error in the last block, whose public syndrome is itself: s′ and e.
fn error_of_weight(weight: usize) -> ([u8; 601], [u8; 1201]) {
    let (mut syndrome, mut error) = ([0; 601], [0; 1201]);
    for j in rand::seq::index::sample(&mut rng(), 4801, weight) {
        syndrome[j / 8] ^= 1 << (j % 8);
        error[(4801 + j) / 8] ^= 1 << ((4801 + j) % 8);
    }
    (syndrome, error)
}

#[test]
fn every_bit_of_a_converted_or_hybrid_ciphertext_is_protected_and_fails_alike() {
    for scheme in &super::TOYS[..4] {
        let (public, secret) = keys(scheme);
        for len in [3, 300] {
            let good = public.encrypt(&text(len), Options::new(), &mut rng()).unwrap();
            let start = good.len() - body(&good).len();
            let mut bad: Vec<Vec<u8>> = (start..good.len()).map(|len| good[..len].into()).collect();
            bad.push([&good[..], &[0]].concat());
            bad.extend((8 * start..8 * good.len()).map(|bit| {
                let mut flipped = good.clone();
                flipped[bit / 8] ^= 1 << (bit % 8);
                flipped
            }));
            for ciphertext in bad {
                assert_eq!(secret.decrypt(&ciphertext, Options::new()), Err(Error::Undecryptable));
            }
        }
    }
}

#[test]
fn the_conversion_notices_an_added_codeword_and_a_moved_error() {
    let (public, secret) = keys("goppa-mceliece:m=6,t=3");
    let good = public.encrypt(b"pay 100", Options::new(), &mut rng()).unwrap();
    let at = good.len() - 8;
    let word = u64::from_le_bytes(good[at..].try_into().unwrap());
    let with = |word: u64| [&good[..at], &word.to_le_bytes()].concat();
    let textbook = |message: &[u8]| {
        let ciphertext = public.encrypt(message, in_mode(Mode::Textbook), &mut rng()).unwrap();
        u64::from_le_bytes(body(&ciphertext)[..8].try_into().unwrap())
    };
    // With equal errors, the sum of two ciphertexts is a codeword.
    let codewords = (0..46).map(|i| textbook(&(1u64 << i).to_le_bytes()) ^ textbook(&[0]));
    let pairs = (0..64).flat_map(|i| (0..i).map(move |j| 1 << i | 1 << j));
    for change in codewords.chain(pairs) {
        assert_eq!(secret.decrypt(&with(word ^ change), Options::new()), Err(Error::Undecryptable));
    }
}

#[test]
fn textbook_qc_mdpc_mceliece_shows_its_message_so_it_is_not_the_default() {
    let (public, _) = keys("qcmdpc-mceliece-4800");
    let ones = |options| {
        let ciphertext = public.encrypt(&[0; 600], options, &mut rng()).unwrap();
        body(&ciphertext)[..600].iter().map(|byte| byte.count_ones()).sum::<u32>()
    };
    assert!(ones(in_mode(Mode::Textbook)) <= 84 && ones(Options::new()) > 2200);
}

#[test]
fn a_relabelled_ciphertext_does_not_lose_its_conversion() {
    let (public, secret) = keys("qcmdpc-mceliece-4800");
    let good = public.encrypt(b"secret", Options::new(), &mut rng()).unwrap();
    let label = Label::new(Kind::Ciphertext(Mode::Textbook), public.scheme());
    let relabelled = label.join(&[body(&good), &600u64.to_le_bytes()].concat());
    assert!(secret.decrypt(&relabelled, in_mode(Mode::Textbook)).is_ok());
    assert!(crate::message(secret.decrypt(&relabelled, Options::new())).contains("asked for"));
}

#[test]
fn a_decoding_failure_takes_its_keys_from_a_secret() {
    let (_, secret) = keys(HYBRID);
    let mut syndrome = [0; 601];
    rng().fill_bytes(&mut syndrome[..600]);
    let open =
        |material: &[u8]| secret.decrypt(&forge(&secret, &syndrome, material), Options::new());
    assert_eq!(open(&syndrome), Err(Error::Undecryptable));
    let sigma = *secret.to_bytes().last_chunk::<32>().unwrap();
    assert_eq!(*open(&[&sigma[..], &syndrome].concat()).unwrap(), b"pay 100");
}

#[test]
fn hybrid_keys_come_from_an_error_of_exactly_weight_t() {
    let (_, secret) = keys(HYBRID);
    for decoder in ["Dec_A", "Dec_B", "F", "CT"] {
        let open = |syndrome: &[u8], material: &[u8]| {
            let options = Options::new().decoder(decoder.parse().unwrap());
            secret.decrypt(&forge(&secret, syndrome, material), options).is_ok()
        };
        for weight in [0, 1, 83, 84, 85] {
            let (syndrome, error) = error_of_weight(weight);
            assert_eq!(open(&syndrome, &error), weight == 84, "{decoder} {weight}");
            assert!(!open(&syndrome, &syndrome));
        }
    }
}

#[test]
fn textbook_mceliece_takes_exactly_t_errors() {
    for (public, secret) in ["qcmdpc-mceliece-4800", "goppa-mceliece-2048-31"].map(keys) {
        // The codeword is zero, so the ones are the error.
        let good = public.encrypt(&[0], in_mode(Mode::Textbook), &mut rng()).unwrap();
        let start = good.len() - body(&good).len();
        let at = start + body(&good).iter().position(|&byte| byte != 0).unwrap();
        for changed in [good[at] & (good[at] - 1), good[at] | (good[at] + 1)] {
            let mut bad = good.clone();
            bad[at] = changed;
            assert_eq!(secret.decrypt(&bad, in_mode(Mode::Textbook)), Err(Error::Undecryptable));
        }
    }
}

#[test]
fn a_block_of_odd_weight_that_has_no_inverse_is_drawn_again() {
    // More than a third of the blocks at r = 4800 have none.
    let (scheme, mut rng) = ("qcmdpc-mceliece-4800".parse().unwrap(), rng());
    for _ in 0..30 {
        let (public, secret) = research::generate(scheme, Options::new(), &mut rng).unwrap();
        let public = PublicKey::from_bytes(&public.to_bytes()).unwrap();
        let ciphertext = public.encrypt(b"message", Options::new(), &mut rng).unwrap();
        assert_eq!(*secret.decrypt(&ciphertext, Options::new()).unwrap(), b"message");
    }
    // 1 + x + x² divides x^9 − 1.
    let label = Label::new(Kind::SecretKey, "qcmdpc-mceliece:r=9,w=6,t=1".parse().unwrap());
    let key = label.join(&[0, 0, 1, 0, 3, 0, 0, 0, 1, 0, 2, 0]);
    assert!(crate::message(SecretKey::from_bytes(&key)).contains("not invertible"));
}
