//! `m4.hqc-1.*`, and `m4.cached.hqc-1.*` for the build with no secret address.

use crate::hqc::{Hqc, KEY_LEN, SCHEME};
use crate::{Build, Core, bytes, stream};
use codekem::kem;

/// Cycles are means over 20 keys, or 4 in the slow build. RAM counts the loaded key, for the calls that take one.
pub fn figures() -> Vec<(String, u64)> {
    let cached = Build::custom("arm-none-eabi-gcc -O2");
    [measure("m4", Build::fast(Core::M4), 20), measure("m4.cached", cached, 4)].concat()
}

/// The same for one build, over any number of keys.
pub fn measure(prefix: &str, build: Build, keys: u64) -> Vec<(String, u64)> {
    let mut hqc = Hqc::new(build);
    let (mut cycles, mut ram) = ([0; 4], 0);
    for seed in 0..keys {
        let (public, secret) = kem::generate(SCHEME, &mut stream(seed)).unwrap();
        let (ciphertext, shared) = public.encapsulate(&mut stream(!seed)).unwrap();

        let (keygen, made) = hqc.generate(&bytes(seed, 32));
        assert_eq!(made, [public.as_bytes(), secret.as_bytes()]);
        let (encap, made) = hqc.encapsulate(public.as_bytes(), &bytes(!seed, 32));
        assert_eq!(made, [&ciphertext, shared.as_bytes()]);
        let (load, key) = hqc.load(secret.as_bytes());
        let (decap, found) = hqc.decapsulate(&key, &ciphertext);
        assert_eq!(found, shared.as_bytes());

        let runs = [(keygen, 0), (encap, 0), (load, KEY_LEN), (decap, KEY_LEN)];
        for (total, (run, context)) in cycles.iter_mut().zip(runs) {
            *total += run.cycles;
            ram = ram.max(hqc.chip.static_ram + run.stack + context);
        }
    }
    let names = ["keygen.cycles", "encap.cycles", "load.cycles", "decap.cycles"];
    let figures = names.into_iter().zip(cycles.map(|total| total / keys));
    let figures = figures.chain([("ram", ram as u64), ("flash", hqc.chip.flash as u64)]);
    figures.map(|(name, value)| (format!("{prefix}.hqc-1.{name}"), value)).collect()
}
