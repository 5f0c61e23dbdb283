//! Each target passes on its seeds, and the sanitizers can fail.

use codekem_fuzz::firmware::{Fault, plant};
use codekem_fuzz::{TARGETS, Target};

fn passes(target: &Target) {
    let seeds = target.seeds();
    assert!(!seeds.is_empty(), "{}", target.name);
    for (i, seed) in seeds.iter().enumerate() {
        eprintln!("{}, seed {i}", target.name);
        assert!(seed.len() <= target.max_len);
        target.run(seed);
    }
}

/// One test, since targets switch the whole process's back end and standard streams.
#[test]
fn the_hosts_targets_pass() {
    TARGETS.iter().filter(|target| target.name != "firmware").for_each(passes);
}

#[test]
fn the_firmware_passes_under_sanitizers() {
    passes(TARGETS.iter().find(|target| target.name == "firmware").unwrap());
    for (fault, report) in [(Fault::Overrun, "buffer-overflow"), (Fault::Misaligned, "misaligned")]
    {
        let found = plant(fault);
        assert!(found.contains(report), "{found}");
    }
}
