//! The host's keys, and each job of the bench with its check against them.

use codekem_arch::Backend;
use codekem_goppa::research::{Params, niederreiter};
use codekem_math::field::Field;
use codekem_rtl_check::{Bench, Log};
use rand::{rngs::StdRng, seq::index};

const PATIENCE: u64 = 1 << 23;

/// M, N and T.
#[derive(Clone, Copy, Debug)]
pub struct Size(pub usize, pub usize, pub usize);

/// An element of the support, and its weight.
pub type Column = [u16; 2];

/// A field's product and inverse.
type Arithmetic = (fn(u16, u16) -> u16, fn(u16) -> u16);

pub struct Key {
    size: Size,
    public: niederreiter::PublicKey,
    pub bytes: Vec<u8>,
    pub columns: Vec<Column>,
}

impl Size {
    pub fn bench(self, module: &str, more: &[(&str, usize)]) -> Bench {
        Bench::new(module, &[&[("M", self.0), ("N", self.1), ("T", self.2)], more].concat())
    }

    pub fn is_systematic(self, columns: &[Column]) -> bool {
        let (Self(m, _, t), (mul, _)) = (self, self.field());
        let entry = |&[alpha, weight]: &Column, row: usize| {
            (0..row / m).fold(weight, |value, _| mul(value, alpha)) >> (row % m) & 1 == 1
        };
        let row = |row| columns[..m * t].iter().map(|column| entry(column, row)).collect();
        crate::systemiser::reduced((0..m * t).map(row).collect()).is_ok()
    }

    fn field(self) -> Arithmetic {
        macro_rules! among {
            ($($m:literal)*) => {
                match self.0 {
                    $($m => (Field::<$m>::vartime_mul, Field::<$m>::vartime_invert),)*
                    _ => unreachable!(),
                }
            };
        }
        among!(3 4 5 6 7 8 9 10 11 12 13)
    }
}

impl Key {
    pub fn new(size: Size, seed: u8) -> Self {
        let params = Params::new(size.0, size.1, size.2).unwrap();
        let pair = niederreiter::generate(Backend::current(), params, &[seed; 32], &mut |_| ());
        let ((public, secret), (mul, invert)) = (pair.unwrap(), size.field());
        let elements: Vec<_> =
            secret.to_bytes().as_chunks().0.iter().map(|&it| u16::from_le_bytes(it)).collect();
        let (g, support) = elements.split_at(size.2);
        let weight = |alpha| invert(g.iter().rfold(1, |sum, term| mul(sum, alpha) ^ term));
        let columns = support.iter().map(|&alpha| [alpha, weight(alpha)]).collect();
        Self { size, bytes: public.to_bytes(), public, columns }
    }
}

pub fn beats(columns: &[Column]) -> Vec<u64> {
    let beat = |(j, &[alpha, weight]): (usize, &Column)| {
        u64::from(j == 0) << 32 | u64::from(weight) << 16 | u64::from(alpha)
    };
    columns.iter().enumerate().map(beat).collect()
}

pub fn random_error(size: Size, rng: &mut StdRng, weight: usize) -> Vec<u32> {
    index::sample(rng, size.1, weight).iter().map(|position| position as u32).collect()
}

fn are_bytes(beats: &[u128], bytes: &[u8]) -> bool {
    beats.iter().map(|&beat| beat as u8).eq(bytes.iter().copied())
}

#[track_caller]
pub fn generate(bench: &mut Bench, key: &Key) -> Log {
    let log = bench.exchange().send(0, beats(&key.columns)).receive(0, 1).within(PATIENCE);
    assert_eq!(log.received[0][0] & 1, 1, "the verdict");
    log
}

#[track_caller]
pub fn import(bench: &mut Bench, bytes: &[u8], padded_with_zeros: bool) -> Log {
    let log = bench.exchange().send(1, bytes.iter().copied()).receive(1, 1).within(PATIENCE);
    assert_eq!(log.received[1][0] & 1 == 1, padded_with_zeros);
    log
}

#[track_caller]
pub fn export(bench: &mut Bench, bytes: &[u8]) -> Log {
    let log = bench.exchange().send(2, [0u8]).receive(2, bytes.len()).within(PATIENCE);
    assert!(are_bytes(&log.received[2], bytes), "the key differs");
    log
}

#[track_caller]
pub fn encrypt(bench: &mut Bench, key: &Key, error: &[u32]) -> Log {
    let (syndrome, mut bytes) = (key.public.encrypt(error), vec![0u8; key.size.1.div_ceil(8)]);
    error.iter().for_each(|position| bytes[*position as usize / 8] |= 1 << (position % 8));
    let log = bench.exchange().send(3, bytes).receive(3, syndrome.len()).within(PATIENCE);
    assert!(are_bytes(&log.received[3], &syndrome), "the syndrome differs");
    log
}
