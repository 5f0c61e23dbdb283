//! The checks can fail: they find what is planted for them.

use codekem_firmware_check::{Build, Chip, Core, Run};

fn with_two_secrets(core: Core, function: &str) -> [Run; 2] {
    let mut chip = Chip::new(Build::fast(core), &[function]);
    [1, 2].map(|secret| {
        chip.clear();
        let secret = chip.put(&[secret]);
        chip.call(function, &[secret])
    })
}

#[test]
fn a_secret_branch_shows_in_the_cycles_and_the_trace() {
    for core in [Core::Avr, Core::M4] {
        let [a, b] = with_two_secrets(core, "probe_branches");
        assert!(a.cycles < b.cycles && a.trace != b.trace);
    }
}

#[test]
fn a_secret_address_in_flash_or_a_division_shows_in_the_trace() {
    for (function, results) in [("probe_looks_up", [1, 4]), ("probe_divides", [500, 333])] {
        let [a, b] = with_two_secrets(Core::M4, function);
        assert_eq!(([a.result, b.result], a.cycles), (results, b.cycles));
        assert_ne!(a.trace, b.trace);
    }
}

#[test]
fn a_copy_on_the_stack_shows_in_the_residue() {
    for core in [Core::Avr, Core::M4] {
        let [a, b] = with_two_secrets(core, "probe_leaves_a_copy");
        assert_eq!((a.cycles, a.trace), (b.cycles, b.trace));
        assert!((100..=128).contains(&a.stack) && a.residue != b.residue, "{a:?}");
    }
}
