//! Secrets show neither in time nor on the stack.

use super::*;
use codekem_firmware_check::niederreiter::SETS;
use codekem_firmware_check::{Run, bytes};

/// What is wrong with a ciphertext.
#[derive(Clone, Copy, PartialEq)]
enum Damage {
    None,
    Tag,
    Syndrome,
}

/// Runs each operation on secrets from a seed, with no candidate to reject. An odd seed's error
/// lies in one block, and the padding's length varies too.
fn runs(device: &mut Niederreiter, seed: u64, damage: Damage) -> Vec<Run> {
    let Set { r, d, t } = device.set;
    let blocks = [0, 1].map(|i| pack(&positions(2 * seed + i, r, d, &[]))).concat();
    let (keygen, public, secret) = device.keygen(&[blocks, bytes(seed, 32)].concat());
    let error = pack(&positions(seed + 10, if seed % 2 == 1 { r } else { 2 * r }, t, &[]));
    let (message, random) =
        (bytes(seed, 32 + 5 * seed as usize), [error.clone(), bytes(seed, 16)].concat());
    let (encrypt, _) = device.encrypt(&public, &message[..32], &random);
    let (_, mut ciphertext) = device.encrypt(&public, &message, &random);
    match damage {
        Damage::None => (),
        Damage::Tag => *ciphertext.last_mut().unwrap() ^= 1,
        Damage::Syndrome => ciphertext[..100].fill(0),
    }
    let (decrypt, ..) = device.decrypt(&secret, &ciphertext);
    assert_eq!([keygen.result, encrypt.result], [0; 2]);
    assert_eq!(decrypt.result, if damage == Damage::None { 0 } else { DECRYPT });
    let mut runs = vec![keygen, encrypt, decrypt];
    // The larger set is slow to simulate.
    if r == 4801 {
        runs.push(device.encrypt_bare(&public, &error).0);
        runs.push(device.decrypt_bare(&secret, &ciphertext[..public.len()]).0);
    }
    runs
}

/// Each case has its own secrets. The status is on the stack too, so only equal ones are compared.
fn compare(build: Build, set: Set, cases: &[Damage]) {
    let mut device = Niederreiter::new(build, set);
    let all: Vec<_> = (0..).zip(cases).map(|(seed, &it)| runs(&mut device, seed, it)).collect();
    for pair in all.windows(2) {
        for (i, (a, b)) in pair[0].iter().zip(&pair[1]).enumerate() {
            assert!(
                a.result != b.result || a.residue == b.residue,
                "operation {i} leaves a secret"
            );
            assert!(build.small || (a.cycles, a.trace) == (b.cycles, b.trace), "operation {i}");
        }
    }
}

#[test]
fn fast_takes_one_path_and_leaves_one_stack() {
    compare(FAST, SETS[0], &[Damage::None, Damage::None, Damage::Tag, Damage::Syndrome]);
    compare(FAST, SETS[1], &[Damage::Syndrome, Damage::Tag]);
}

#[test]
fn plain_c_does_too() {
    compare(FAST.plain(), SETS[0], &[Damage::Syndrome, Damage::Tag]);
}

#[test]
fn small_leaves_one_stack() {
    compare(SMALL, SETS[0], &[Damage::None, Damage::None]);
}
