use crate::{memory, on_every_backend, rng};
use codekem_arch::{Block, Scratch};
use codekem_math::matrix::{BitMatrix, add_row_parities, add_selected, selection_blocks};
use codekem_math::transpose::transpose_square;
use rand::{RngExt, rngs::StdRng};

type Rows = Vec<Vec<u8>>;

fn random_rows(rng: &mut StdRng, rows: usize, len: usize) -> Rows {
    (0..rows).map(|_| (0..len).map(|_| rng.random()).collect()).collect()
}

fn textbook(mut rows: Rows) -> Option<Rows> {
    for i in 0..rows.len() {
        let has_one = |row: &Vec<u8>| row[i / 8] >> (i % 8) & 1 != 0;
        let pivot = i + rows[i..].iter().position(has_one)?;
        rows.swap(i, pivot);
        let pivot = rows[i].clone();
        for (_, row) in rows.iter_mut().enumerate().filter(|(j, row)| *j != i && has_one(row)) {
            row.iter_mut().zip(&pivot).for_each(|(a, b)| *a ^= b);
        }
    }
    Some(rows)
}

/// Returns whether the matrix had a systematic form.
fn check_reduction(rows: &Rows) -> bool {
    let expected = textbook(rows.clone());
    let (height, len) = (rows.len(), rows[0].len());
    on_every_backend!(|l| {
        let mut memory =
            memory(BitMatrix::blocks(height, 8 * len) + BitMatrix::reduce_blocks(height));
        let mut scratch = Scratch::new(&mut memory);
        let mut matrix = BitMatrix::new(&mut scratch, height, 8 * len);
        for (i, strip) in matrix.strips().enumerate() {
            for (block, row) in strip.iter_mut().zip(rows) {
                block.iter_mut().zip(&row[32 * i..]).for_each(|(a, b)| *a = *b);
            }
        }
        let middle = height / 3;
        let reduced = matrix.reduce(l, 0..middle, scratch.lend())
            && matrix.reduce(l, middle..height, scratch);
        let mut found = rows.concat();
        matrix.write_columns(l, 0, 8 * len, &mut found);
        assert!(
            reduced.then_some(found) == expected.as_deref().map(<[_]>::concat),
            "{height} rows"
        );
    });
    expected.is_some()
}

#[test]
fn reduction_matches_the_textbook() {
    let rng = &mut rng();
    for height in [1, 7, 8, 127, 128, 129, 256, 257, 550] {
        let mut seen = [false; 2];
        while seen != [true; 2] {
            seen[usize::from(check_reduction(&random_rows(rng, height, height / 8 + 41)))] = true;
        }
    }
}

#[test]
fn reduction_finds_pivots_below_its_window() {
    let mut rows = random_rows(&mut rng(), 420, 70);
    for (i, row) in rows.iter_mut().enumerate() {
        // An anti-triangular left square: early columns have ones only in the last rows.
        let first = 419 - i;
        row[..first / 8].fill(0);
        row[first / 8] = (row[first / 8] | 1) << (first % 8);
    }
    assert!(check_reduction(&rows));
    rows[419][0] &= !1;
    assert!(!check_reduction(&rows));
}

#[test]
fn row_parities_at_every_alignment() {
    let rng = &mut rng();
    for (count, len) in [(0, 40), (5, 3), (9, 31), (8, 32), (70, 33), (300, 85), (131, 340)] {
        let (rows, vector) = (random_rows(rng, count, len), &random_rows(rng, 1, len)[0]);
        for offset in 0..64 {
            let first = offset % 11;
            let mut expected = vec![0x5a; (first + count).div_ceil(8)];
            let before = expected.clone();
            for (i, row) in (first..).zip(&rows) {
                let ones: u32 = row.iter().zip(vector).map(|(a, b)| (a & b).count_ones()).sum();
                expected[i / 8] ^= (ones as u8 & 1) << (i % 8);
            }
            let bytes = [vec![0xff; offset], rows.concat()].concat();
            on_every_backend!(|l| {
                let mut found = before.clone();
                add_row_parities(l, &bytes[offset..], vector, &mut found, first);
                assert_eq!(found, expected);
            });
        }
    }
}

fn bit(bytes: &[u8], i: usize) -> bool {
    bytes[i / 8] >> (i % 8) & 1 != 0
}

#[test]
fn public_rows_select_terms() {
    let rng = &mut rng();
    for (height, width, stride) in [(1, 11, 32), (5, 256, 32), (70, 257, 33), (33, 715, 100)] {
        let rows = random_rows(rng, height, stride);
        let [terms, start] =
            [width, height].map(|n| Vec::from_iter((0..n).map(|_| Block(rng.random()))));
        on_every_backend!(|l| {
            let (mut sums, mut memory) = (start.clone(), memory(selection_blocks(height)));
            add_selected(l, (&rows.concat(), stride), &terms, &mut sums, Scratch::new(&mut memory));
            for (i, byte) in (0..height).flat_map(|i| (0..32).map(move |byte| (i, byte))) {
                let chosen = (0..width).filter(|&j| bit(&rows[i], j));
                assert_eq!(
                    sums[i][byte],
                    chosen.fold(start[i][byte], |sum, j| sum ^ terms[j][byte])
                );
            }
        });
    }
}

#[test]
fn squares_transpose() {
    let rng = &mut rng();
    let square = [(); 256].map(|()| Block(rng.random()));
    on_every_backend!(|l| {
        let mut turned = square;
        transpose_square(l, &mut turned);
        assert!((0..256).all(|i| (0..256).all(|j| bit(&turned[i].0, j) == bit(&square[j].0, i))));
    });
}
