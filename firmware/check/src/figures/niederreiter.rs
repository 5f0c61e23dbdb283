//! `m4.fast.*` and `m4.small.*`: QC-MDPC Niederreiter's keys, and its hybrid scheme on 32 bytes.

use crate::niederreiter::{FUNCTIONS, Niederreiter, SETS};
use crate::{Build, Chip, Core, Run, bytes};

/// Sampling varies in both builds, so every count of cycles is a mean over this many seeds.
const RUNS: u64 = 20;

/// Key generation, encryption and decryption, checked by the message that comes back.
pub fn round_trip(device: &mut Niederreiter, seed: u64) -> [Run; 3] {
    let message = bytes(3 * seed, 32);
    let (keygen, public, secret) = device.keygen(&bytes(3 * seed + 1, 2000));
    let (encrypt, ciphertext) = device.encrypt(&public, &message, &bytes(3 * seed + 2, 2000));
    let (decrypt, len, decrypted) = device.decrypt(&secret, &ciphertext);
    assert_eq!([keygen.result, encrypt.result, decrypt.result], [0; 3]);
    assert_eq!(decrypted[..len], message);
    [keygen, encrypt, decrypt]
}

/// The figures, by name.
pub fn figures() -> Vec<(String, u64)> {
    let mut figures = Vec::new();
    for (name, build) in [("fast", Build::fast(Core::M4)), ("small", Build::small(Core::M4))] {
        let mut stack = 0;
        for set in SETS {
            let mut device = Niederreiter::new(build, set);
            let runs: Vec<_> = (0..RUNS).map(|seed| round_trip(&mut device, seed)).collect();
            for (i, operation) in ["keygen", "encrypt", "decrypt"].into_iter().enumerate() {
                let mean = runs.iter().map(|it| it[i].cycles).sum::<u64>() / RUNS;
                figures.push((format!("m4.{name}.{}.{operation}.cycles", set.r), mean));
            }

            let (_, public, secret) = device.keygen(&bytes(0, 2000));
            let error: Vec<_> = (0..set.t as u16).flat_map(|i| (113 * i).to_le_bytes()).collect();
            let (encrypt, syndrome) = device.encrypt_bare(&public, &error);
            let (decrypt, found) = device.decrypt_bare(&secret, &syndrome);
            assert_eq!(found, error);
            let all = runs.iter().flatten().chain([&encrypt, &decrypt]);
            stack = all.map(|run| run.stack).fold(stack, usize::max);
        }
        let chip = Chip::new(build, &FUNCTIONS);
        figures.push((format!("m4.{name}.ram"), (chip.static_ram + stack) as u64));
        figures.push((format!("m4.{name}.flash"), chip.flash as u64));
    }
    figures
}
