use super::check_jobs;
use super::model::{Key, Size, beats, encrypt, export, generate, import, random_error};

/// Checks each job, and that the cycles to the latest verdict of 0, the further ones to a verdict
/// of 1, and those of an encryption are within `budgets`. Columns come as fast as they are taken.
fn check(size: Size, preset: usize, budgets: [u64; 3]) {
    let mut bench = size.bench("ckem_public_key_bench", &[("Preset", preset)]);
    let (key, other) = (Key::new(size, 0), Key::new(size, 1));
    let error = random_error(size, &mut crate::rng(), size.2);

    let mut columns = key.columns.clone();
    columns[size.0 * size.2 - 1] = columns[0];
    let log = bench.exchange().send(0, beats(&columns)).receive(0, 1).within(1 << 23);
    assert_eq!(log.received[0][0] & 1, 0);
    let rejected = log.timing.received[0][0];

    let further = generate(&mut bench, &key).cycles() - rejected;
    let cycles = [rejected, further, encrypt(&mut bench, &key, &error).cycles()];
    let exported = export(&mut bench, &key.bytes).cycles();
    let imported = import(&mut bench, &other.bytes, true).cycles();
    encrypt(&mut bench, &other, &error);
    println!("{size:?}, preset {preset}: {cycles:?}, export {exported}, import {imported}");
    assert!(cycles.iter().zip(budgets).all(|(&cycles, budget)| cycles <= budget), "{cycles:?}");
}

#[test]
#[ignore = "a long simulation"]
fn the_time_preset_keeps_its_budgets() {
    check(Size(13, 6960, 119), 2, [120_000, 450_000, 5_300]);
}

#[test]
#[ignore = "a long simulation"]
fn the_balanced_preset_keeps_its_budgets() {
    check(Size(13, 6960, 119), 1, [300_000, 1_100_000, 18_000]);
}

#[test]
#[ignore = "a long simulation"]
fn the_area_preset_keeps_its_budgets() {
    check(Size(13, 6960, 119), 0, [1_000_000, 3_300_000, 54_000]);
}

#[test]
#[ignore = "a long simulation"]
fn the_papers_other_sizes_give_the_hosts_bytes() {
    check(Size(11, 2048, 50), 0, [u64::MAX; 3]);
    check(Size(12, 3307, 66), 1, [u64::MAX; 3]);
    check(Size(13, 8192, 128), 0, [u64::MAX; 3]);
}

#[test]
#[ignore = "a long simulation"]
fn the_smallest_code_and_exact_fits_give_the_hosts_bytes() {
    check_jobs(Size(3, 8, 2), &[]);
    check_jobs(Size(6, 64, 4), &[("Lanes", 8), ("Width", 8), ("Panel", 8)]);
}
