//! Bad input, and sources and engines that fail.

use super::*;
use codekem_firmware_check::bytes;
use codekem_firmware_check::niederreiter::{Engines, SETS, UNTOUCHED};

const SET: Set = SETS[0];

fn is_all(bytes: &[u8], value: u8) -> bool {
    bytes.iter().all(|&byte| byte == value)
}

#[test]
fn randomness_that_fails_or_sticks_is_an_error() {
    let (host, mut device) = (Host::new(SET, 1), Niederreiter::new(FAST, SET));
    let pool = [pack(&positions(2, 2 * SET.r, SET.t, &[])), bytes(3, 16)].concat();
    // The source fails at each position in turn, and then at the IV.
    for random in (0..=SET.t).map(|draws| &pool[..2 * draws]).chain([&[7; 2000][..], &[255; 2000]])
    {
        let (run, ciphertext) = device.encrypt(&host.public, b"message", random);
        assert!(run.result == RANDOMNESS && is_all(&ciphertext, UNTOUCHED));
    }
    // Each later draw costs an inversion, so only the first and last of h₀ fail, and σ.
    let pool = pack(&[&host.h()[SET.d..], &host.h()[..SET.d]].concat());
    let draws = (0..=SET.d).chain([2 * SET.d - 1, 2 * SET.d]);
    for random in draws.map(|draws| &pool[..2 * draws]).chain([&[7; 2000][..]]) {
        let (run, public, secret) = device.keygen(random);
        assert!(run.result == RANDOMNESS && is_all(&public, 0) && is_all(&secret, 0));
    }
}

#[test]
fn malformed_keys_and_errors_are_refused() {
    let (host, mut device) = (Host::new(SET, 4), Niederreiter::new(FAST, SET));
    let (error, ciphertext) = (positions(5, 2 * SET.r, SET.t, &[]), host.encrypt(b"message", 6));
    let mut public = host.public.clone();
    public[SET.r / 8] |= 2;
    assert_eq!(device.encrypt(&public, b"message", &bytes(6, 1000)).0.result, KEY);
    assert_eq!(device.encrypt_bare(&public, &pack(&error)).0.result, KEY);

    let (h, r, last) = (host.h(), SET.r as u32, 2 * SET.d - 1);
    for (i, position) in [(0, r), (last, 0x8000), (last, 0xffff), (1, h[0]), (last, h[SET.d])] {
        let mut secret = host.secret.clone();
        secret[2 * i..][..2].copy_from_slice(&pack(&[position]));
        assert_eq!(decrypt(&mut device, &secret, &ciphertext), Err(KEY));
        assert_eq!(device.decrypt_bare(&secret, &host.syndrome(&error)).0.result, KEY);
    }
    for position in [2 * r, 0x8000, error[0]] {
        let error = [&error[..SET.t - 1], &[position]].concat();
        let (run, syndrome) = device.encrypt_bare(&host.public, &pack(&error));
        assert!(run.result == ARGUMENT && is_all(&syndrome, UNTOUCHED));
    }
}

#[test]
fn an_unknown_set_or_an_impossible_length_is_refused() {
    let (host, mut device) = (Host::new(SET, 7), Niederreiter::new(FAST, SET));
    let ciphertext = host.encrypt(&[0; 20], 8);
    for cut in [1, 15, 32, 48, ciphertext.len()] {
        let short = &ciphertext[..ciphertext.len() - cut];
        assert_eq!(decrypt(&mut device, &host.secret, short), Err(LENGTH));
    }
    let endless = [4801, 0, 0, u32::MAX - 100, 0, 0, 0];
    assert_eq!(device.chip.call("ckem_hybrid_encrypt", &endless).result, LENGTH);

    for r in [0, 4800, 4801 + (1 << 16)] {
        device.set.r = r;
        let statuses = [
            device.keygen(&[]).0,
            device.encrypt_bare(&[], &[]).0,
            device.decrypt_bare(&[], &[]).0,
            device.encrypt(&[], &[], &[]).0,
            device.decrypt(&[], &[]).0,
        ];
        assert_eq!(statuses.map(|run| run.result), [ARGUMENT; 5]);
    }
}

#[test]
fn a_damaged_ciphertext_releases_nothing() {
    let (host, s) = (Host::new(SET, 9), SET.element_len());
    let ciphertext = host.encrypt(&[1; 40], 10);
    // The syndrome's padding, the IV, the body and both ends of the tag.
    for (build, at) in [(SMALL, s - 1), (SMALL, s), (FAST, s + 16), (FAST, s + 64), (FAST, s + 79)]
    {
        let mut damaged = ciphertext.clone();
        damaged[at] ^= 0x80;
        assert_eq!(
            decrypt(&mut Niederreiter::new(build, SET), &host.secret, &damaged),
            Err(DECRYPT)
        );
    }
    let mut syndrome = ciphertext[..s].to_vec();
    syndrome[s - 1] |= 2;
    assert_eq!(
        Niederreiter::new(FAST, SET).decrypt_bare(&host.secret, &syndrome).0.result,
        DECRYPT
    );
}

#[test]
fn wrong_padding_under_a_right_tag_releases_nothing() {
    let (host, mut device) = (Host::new(SET, 11), Niederreiter::new(FAST, SET));
    let mut first_differs = [16; 16];
    first_differs[0] = 15;
    for (block, expected) in
        [([0; 16], None), ([17; 16], None), (first_differs, None), ([14; 16], Some(vec![14; 2]))]
    {
        device.engines = Some(Engines { block: Some(block), ..Engines::default() });
        let (_, ciphertext) = device.encrypt(&host.public, &[], &bytes(12, 1000));
        device.engines = None;
        assert_eq!(host.decrypt(FAST, &ciphertext), expected);
        assert_eq!(decrypt(&mut device, &host.secret, &ciphertext), expected.ok_or(DECRYPT));
    }
}

#[test]
fn a_hook_that_fails_is_the_last_one_called_and_leaves_no_plaintext() {
    let (host, mut device) = (Host::new(SET, 13), Niederreiter::new(FAST, SET));
    let (message, ciphertext) = ([1; 100], host.encrypt(&[1; 100], 14));
    for failing in 1..=16 {
        device.engines = Some(Engines { failing, ..Engines::default() });
        let (run, ciphertext) = device.encrypt(&host.public, &message, &bytes(14, 1000));
        assert!(run.result == ENGINE && is_all(&ciphertext, 0));
        assert_eq!(device.hook_calls(), failing as usize);
    }
    // Both hashes, the first and last call of CMAC, and each of CBC.
    for failing in [1, 2, 3, 15, 16, 17, 18] {
        device.engines = Some(Engines { failing, ..Engines::default() });
        assert_eq!(decrypt(&mut device, &host.secret, &ciphertext), Err(ENGINE));
        assert_eq!(device.hook_calls(), failing as usize);
    }
}
