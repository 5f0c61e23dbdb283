//! QC-MDPC McEliece on AVR.

use crate::qcmdpc_mceliece::{Device, Keys, LEN, STREAM_LEN};
use crate::{Build, Core, bytes};

const RUNS: u64 = 20;

/// Cycles are means over seeded keys and messages, and include drawing the error. A stream takes
/// one byte a call.
pub fn figures() -> Vec<(String, u64)> {
    let mut figures = Vec::new();
    for (name, build) in [("fast", Build::fast(Core::Avr)), ("small", Build::small(Core::Avr))] {
        let mut device = Device::new(build, &Device::FUNCTIONS);
        let (mut encryptions, mut decryptions, mut streamed) = (Vec::new(), Vec::new(), Vec::new());
        for seed in 0..RUNS {
            let (keys, message) = (Keys::new(seed), bytes(RUNS + seed, LEN));
            let random = bytes(2 * RUNS + seed, 1000);
            let (run, word) = device.encrypt(&keys.public, &message, &random);
            assert_eq!((run.result, &word), (0, &keys.encrypt(&message, 2 * RUNS + seed)));
            encryptions.push(run);
            let (run, decrypted, _) = device.decrypt(&keys.secret, &word);
            assert_eq!((run.result, &decrypted), (0, &message));
            decryptions.push(run);
            if seed == 0 {
                let (runs, pieces) = device.encrypt_in_pieces(&keys.public, &message, &random, 1);
                assert_eq!(pieces, word);
                streamed = runs;
            }
        }

        let groups = [&encryptions, &decryptions, &streamed];
        let cycles = groups.map(|runs| runs.iter().map(|run| run.cycles).sum::<u64>());
        let stacks = groups.map(|runs| runs.iter().map(|run| run.stack).max().unwrap());
        let ram = [stacks[0], stacks[1], stacks[2] + STREAM_LEN]
            .map(|bytes| (device.0.static_ram + bytes) as u64);
        let flash = |function| Device::new(build, &[function]).0.flash as u64;
        let named = [
            ("encrypt.cycles", cycles[0] / RUNS),
            ("decrypt.cycles", cycles[1] / RUNS),
            ("stream.cycles", cycles[2]),
            ("stream.longest-call.cycles", streamed.iter().map(|run| run.cycles).max().unwrap()),
            ("ram", ram.into_iter().max().unwrap()),
            ("encrypt.ram", ram[0]),
            ("decrypt.ram", ram[1]),
            ("stream.ram", ram[2]),
            ("flash", device.0.flash as u64),
            ("encrypt.flash", flash("encrypt")),
            ("decrypt.flash", flash("decrypt")),
        ];
        figures.extend(named.map(|(figure, value)| (format!("avr.{name}.{figure}"), value)));
    }
    figures
}
