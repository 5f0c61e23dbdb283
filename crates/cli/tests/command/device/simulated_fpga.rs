//! The command against the Niederreiter core, which `cargo xtask simulate fpga` builds and starts.

use super::simulated::Bench;

/// The secret is that of record 0 of NIST's answers.
#[test]
#[ignore = "a long simulation, which needs Verilator"]
fn the_core_passes_the_selftest_and_works_on_the_hosts_files() {
    let bench = Bench::new(&["fpga"]);
    let info = bench.ok("chip info");
    assert!(info.starts_with("device: Niederreiter core\nbuild: area\n"), "{info}");
    assert!(info.ends_with("mceliece348864: encap keygen-from-seed decap-from-seed\n"), "{info}");
    assert_eq!(bench.ok("chip selftest").matches("ok: ").count(), 4);

    let secret = "b4f9ff1e4390e3be0bbcebff9a525ae83b191211896aa8786ce8bc511c9f78c3\n";
    bench.write_record("mceliece348864");
    bench.ok("chip keygen mceliece348864 pk sk --random for-keygen; cmp pk host.pk");
    assert_eq!(bench.ok("chip encap mceliece348864 pk ct --random for-encap"), secret);
    assert_eq!(bench.ok("chip decap mceliece348864 sk ct"), secret);
    assert_eq!(bench.ok("codekem kem decap mceliece348864 sk ct"), secret);

    bench.ok("{ head -c -1 sk; printf x; } > damaged");
    bench.refuses("chip decap mceliece348864 damaged ct", "this key's seed gives another");
    bench.refuses("chip keygen mceliece348864f a b", "does not make keys for mceliece348864f");
    bench.refuses("chip keygen mceliece348864 a b --random /dev/null", "cannot read a whole seed");
    bench.ok("chip wipe");
}
