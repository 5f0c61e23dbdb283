use codekem_rtl_check::{Bench, Timing, refusal};
use rand::{RngExt, rngs::StdRng};

const ROWS: usize = 37;
const WIDTH: usize = 15;
const PANEL: usize = 5;
const COLUMNS: usize = ROWS + 2 * WIDTH + 4;

pub type Matrix = Vec<Vec<bool>>;

/// A⁻¹·B for a matrix (A | B), or the first column of A that depends on those before it.
pub fn reduced(mut matrix: Matrix) -> Result<Matrix, usize> {
    let rows = matrix.len();
    for i in 0..rows {
        let found = (i..rows).find(|&row| matrix[row][i]).ok_or(i)?;
        matrix.swap(i, found);
        let pivot = matrix[i].clone();
        for (_, row) in matrix.iter_mut().enumerate().filter(|(at, row)| *at != i && row[i]) {
            row.iter_mut().zip(&pivot).for_each(|(bit, other)| *bit ^= other);
        }
    }
    Ok(matrix.iter().map(|row| row[rows..].to_vec()).collect())
}

fn bench() -> Bench {
    Bench::new("ckem_systemiser_bench", &[("Rows", ROWS), ("Width", WIDTH), ("Panel", PANEL)])
}

/// A matrix whose square has the entries that `square` gives, and random ones elsewhere.
fn matrix(rng: &mut StdRng, square: impl Fn(usize, usize) -> Option<bool>) -> Matrix {
    let mut entry = |i, j| (j < ROWS).then(|| square(i, j)).flatten().unwrap_or(rng.random());
    (0..ROWS).map(|i| (0..COLUMNS).map(|j| entry(i, j)).collect()).collect()
}

fn regular(rng: &mut StdRng) -> Matrix {
    std::iter::repeat_with(|| matrix(rng, |_, _| None))
        .find(|matrix| reduced(matrix.clone()).is_ok())
        .unwrap()
}

fn strips(matrix: &Matrix) -> Vec<Vec<u128>> {
    let word = |bits: &[bool]| bits.iter().rfold(0, |word, &bit| word << 1 | u128::from(bit));
    let words = |row: &[bool]| -> Vec<u128> {
        row[..ROWS].chunks(WIDTH).chain(row[ROWS..].chunks(WIDTH)).map(word).collect()
    };
    let rows: Vec<_> = matrix.iter().map(|row| words(row)).collect();
    let strip = |s: usize| rows.iter().map(|row| row[s] | u128::from(s == 0) << 127).collect();
    (0..rows[0].len()).map(strip).collect()
}

/// Compares with [`reduced`], down to the strip that fails, and gives each strip's timing.
fn check(bench: &mut Bench, matrix: &Matrix) -> Vec<Timing> {
    let (expected, mut timings) = (reduced(matrix.clone()), Vec::new());
    let mut found = vec![Vec::new(); ROWS];
    for (s, strip) in strips(matrix).into_iter().enumerate() {
        let log = bench.exchange().send(0, strip).receive(0, 1).receive(1, ROWS).within(2000);
        let fails = expected.as_ref().is_err_and(|column| column / WIDTH == s);
        assert_eq!(log.received[0][0] & 1 == 0, fails, "strip {s}");
        timings.push(log.timing);
        if fails {
            return timings;
        }
        if s >= ROWS.div_ceil(WIDTH) {
            for (row, word) in found.iter_mut().zip(&log.received[1]) {
                row.extend((0..WIDTH).map(|j| word >> j & 1 == 1));
            }
        }
    }
    found.iter_mut().for_each(|row| row.truncate(COLUMNS - ROWS));
    assert_eq!(Ok(found), expected);
    timings
}

#[test]
fn random_matrices_reduce_as_by_plain_elimination() {
    let (mut bench, mut rng) = (bench(), crate::rng());
    bench.stalls = 20;
    for _ in 0..100 {
        check(&mut bench, &matrix(&mut rng, |_, _| None));
    }
}

#[test]
fn cycles_do_not_depend_on_where_the_pivots_are() {
    let (mut bench, mut rng) = (bench(), crate::rng());
    let timings = check(&mut bench, &regular(&mut rng));
    let squares: [fn(usize, usize) -> Option<bool>; 4] = [
        |i, j| Some(i == j),
        // Each pivot is in the last free row, and then also in a dense one.
        |i, j| Some(i + j == ROWS - 1),
        |i, j| (i + j < ROWS).then_some(i + j == ROWS - 1),
        |i, j| Some(i >= j),
    ];
    for square in squares {
        assert_eq!(check(&mut bench, &matrix(&mut rng, square)), timings);
    }
    // The last pass of a strip of B appends only the pivots that there are.
    let last = timings.last().unwrap();
    let passes = ROWS.div_ceil(PANEL) * (ROWS + 7) + ROWS;
    assert_eq!(last.received[0][0] - last.sent[0][ROWS - 1], passes as u64 + 2);
}

#[test]
fn a_dependent_column_ends_the_work_at_its_own_panel() {
    let (mut bench, mut rng) = (bench(), crate::rng());
    let ends: Vec<_> = (0..ROWS)
        .map(|column| {
            let mut matrix = regular(&mut rng);
            for row in &mut matrix {
                row[column] = row[..column].iter().fold(false, |sum, bit| sum ^ bit);
            }
            assert_eq!(reduced(matrix.clone()), Err(column));
            let timings = check(&mut bench, &matrix);
            (timings.len(), timings.last().unwrap().received[0][0])
        })
        .collect();
    for column in 1..ROWS {
        assert_eq!(ends[column - 1] < ends[column], column % PANEL == 0);
    }
}

#[test]
fn a_reset_at_any_moment_leaves_nothing_after_the_next_matrix() {
    let (mut bench, mut fresh, mut rng) = (bench(), bench(), crate::rng());
    let last = regular(&mut rng);
    check(&mut fresh, &last);
    let state = fresh.state();
    for cycles in (1..2500).step_by(23) {
        let exchange = bench.exchange().send(0, strips(&regular(&mut rng)).concat());
        exchange.receive(0, 9).receive(1, 9 * ROWS).for_at_most(cycles);
        bench.reset();
        check(&mut bench, &last);
        assert!(bench.state() == state, "a reset after {cycles} cycles");
    }
}

#[test]
fn a_panel_that_does_not_fit_stops_elaboration() {
    for parameters in [("Panel", 7), ("Rows", 31)] {
        assert!(refusal("ckem_systemiser", &[parameters]).contains("Panel must divide Width"));
    }
}
