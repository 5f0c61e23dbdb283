//! Secrets show neither in time nor on the stack.

use super::*;
use codekem_firmware_check::niederreiter::SETS;
use codekem_firmware_check::{Run, bytes};

/// Keys, an error and a message from a seed, with no candidate to reject. Gives the runs of every
/// operation. The second seed's ciphertext is damaged in
/// its tag, and its error lies in one block. The third seed's is damaged in its syndrome.
fn runs(device: &mut Niederreiter, seed: u64, bare: bool) -> Vec<Run> {
    let Set { r, d, t } = device.set;
    let blocks = [0, 1].map(|i| pack(&positions(2 * seed + i, r, d, &[]))).concat();
    let (keygen, public, secret) = device.keygen(&[blocks, bytes(seed, 32)].concat());
    let error = pack(&positions(seed + 10, if seed == 1 { r } else { 2 * r }, t, &[]));
    let (message, random) = (bytes(seed, 32 + 7 * seed as usize), [&error[..], &bytes(seed, 16)].concat());
    let (encrypt, _) = device.encrypt(&public, &message[..32], &random);
    let (_, mut ciphertext) = device.encrypt(&public, &message, &random);
    match seed {
        1 => *ciphertext.last_mut().unwrap() ^= 1,
        2 => ciphertext[..100].fill(0),
        _ => (),
    }
    let (decrypt, ..) = device.decrypt(&secret, &ciphertext);
    assert_eq!([keygen.result, encrypt.result], [0; 2]);
    assert_eq!(decrypt.result, if seed == 0 { 0 } else { DECRYPT });
    let mut runs = vec![keygen, encrypt, decrypt];
    if bare {
        runs.push(device.encrypt_bare(&public, &error).0);
        runs.push(device.decrypt_bare(&secret, &ciphertext[..public.len()]).0);
    }
    runs
}

fn compare(build: Build, set: Set, seeds: &[u64]) {
    let mut device = Niederreiter::new(build, set);
    let first = runs(&mut device, 0, set.r == 4801);
    for &seed in seeds {
        for (i, (a, b)) in first.iter().zip(runs(&mut device, seed, set.r == 4801)).enumerate() {
            assert!(a.residue == b.residue, "operation {i} leaves a secret on the stack");
            assert!(build.small || (a.cycles, a.trace) == (b.cycles, b.trace), "operation {i}");
        }
    }
}

#[test]
fn fast_takes_one_path_and_leaves_one_stack() {
    compare(FAST, SETS[0], &[1, 2]);
    compare(FAST, SETS[1], &[2]);
}

#[test]
fn plain_c_does_too() {
    compare(FAST.plain(), SETS[0], &[2]);
}

#[test]
fn small_leaves_one_stack() {
    compare(SMALL, SETS[0], &[1]);
}
