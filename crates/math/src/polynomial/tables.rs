//! A field's tables: logarithms for single elements, and multipliers for runs of them.

use crate::field::{MAX_DEGREE, MODULI, Multiplier, Packed};
use alloc::{boxed::Box, vec, vec::Vec};
use codekem_arch::{Backend, Block, Lanes, Vector, dispatch, kernel};

/// A scalar's multiplier is the sum of one for each digit of this many bits.
const DIGIT: usize = 5;
const DIGITS: usize = MAX_DEGREE.div_ceil(DIGIT);

/// The contents of a [`Multiplier`] for every value of every digit.
type Digits = [[[Block; 4]; 1 << DIGIT]; DIGITS];

/// GF(2^m), with the elements of [`Field`](crate::field::Field).
pub(super) struct Tables {
    backend: Backend,
    digits: Box<Digits>,
    /// The 2^m − 1 powers of a generator.
    exp: Vec<u16>,
    log: Vec<u16>,
}

impl Tables {
    pub fn new(backend: Backend, m: usize) -> Self {
        let mut tables = Self { backend, digits: digits(m), exp: Vec::new(), log: vec![0; 1 << m] };
        // z does not generate every field, but one of the next few elements does.
        for candidate in 2.. {
            tables.exp = tables.powers(candidate, (1 << m) - 1);
            if !tables.exp[1..].contains(&1) {
                break;
            }
        }
        for (i, &power) in tables.exp.iter().enumerate() {
            tables.log[usize::from(power)] = i as u16;
        }
        tables
    }

    /// The first `count` powers of `base`. Each pass doubles the number known.
    fn powers(&self, base: u16, count: usize) -> Vec<u16> {
        let mut powers = vec![0; count.next_power_of_two() + Packed::LEN];
        let (mut known, mut factor) = (1, base);
        powers[0] = 1;
        while known < count {
            let source = powers[..known.next_multiple_of(Packed::LEN)].to_vec();
            self.add_scaled(&mut powers[known..], &source, factor);
            let mut square = [0; Packed::LEN];
            self.add_scaled(&mut square, &[factor; Packed::LEN], factor);
            (known, factor) = (2 * known, square[0]);
        }
        powers.truncate(count);
        powers
    }

    /// The generator's power, for an exponent below twice its order.
    #[inline(always)]
    fn exp(&self, exponent: usize) -> u16 {
        self.exp[exponent.min(exponent.wrapping_sub(self.exp.len()))]
    }

    #[inline(always)]
    fn log(&self, a: u16) -> usize {
        self.log[usize::from(a)].into()
    }

    /// a / b, where neither is zero.
    #[inline(always)]
    pub fn divide(&self, a: u16, b: u16) -> u16 {
        self.exp(self.log(a) + self.exp.len() - self.log(b))
    }

    #[inline(always)]
    pub fn square(&self, a: u16) -> u16 {
        if a == 0 { 0 } else { self.exp(2 * self.log(a)) }
    }

    /// The order is odd, so adding it makes an odd logarithm even.
    #[inline(always)]
    pub fn sqrt(&self, a: u16) -> u16 {
        if a == 0 { 0 } else { self.exp((self.log(a) + self.log(a) % 2 * self.exp.len()) / 2) }
    }

    /// Adds `scalar · source` to the start of `sum`. `source` is a whole number of [`Packed`].
    #[inline]
    pub fn add_scaled(&self, sum: &mut [u16], source: &[u16], scalar: u16) {
        dispatch!(self.backend, |l| kernel!(l, self.add_scaled_on(l, sum, source, scalar)))
    }

    #[inline(always)]
    fn add_scaled_on<L: Lanes>(&self, l: L, sum: &mut [u16], source: &[u16], scalar: u16) {
        let mut total = [l.zero(); 4];
        for (i, digit) in self.digits.iter().enumerate() {
            let part = &digit[usize::from(scalar) >> (DIGIT * i) & ((1 << DIGIT) - 1)];
            for nibble in 0..4 {
                total[nibble] ^= l.load(&part[nibble]);
            }
        }
        // The field is all in the tables, so the widest multiplier serves every m.
        let mut multiplier = Multiplier::<MAX_DEGREE>([Block::ZERO; 4]);
        l.store_all(&mut multiplier.0, &total);

        let sum: &mut [[[u8; 32]; 2]] = bytemuck::cast_slice_mut(&mut sum[..source.len()]);
        let source: &[[[u8; 32]; 2]] = bytemuck::cast_slice(source);
        for (sum, source) in sum.iter_mut().zip(source) {
            // Trading bytes between two vectors parts the low bytes from the high, and back.
            let (first, second) = l.load(&source[0]).exchange(l.load(&source[1]), 3);
            let [first, second] =
                low_first(multiplier.mul_add(l, low_first([first, second]), [l.zero(); 2]));
            let (first, second) = first.exchange(second, 3);
            *sum = [(l.load(&sum[0]) ^ first).block().0, (l.load(&sum[1]) ^ second).block().0];
        }
    }
}

/// Converts between the order of an element's bytes in memory and that of a [`Packed`].
#[inline(always)]
fn low_first<V>([first, second]: [V; 2]) -> [V; 2] {
    if cfg!(target_endian = "big") { [second, first] } else { [first, second] }
}

/// Multipliers are linear in the scalar and in the nibble, so all follow from the powers of z.
fn digits(m: usize) -> Box<Digits> {
    let mut z_to = [1u16; DIGIT * DIGITS + 16];
    for i in 1..z_to.len() {
        z_to[i] = z_to[i - 1] << 1 ^ (MODULI[m] * (z_to[i - 1] >> (m - 1)));
    }
    let mut digits: Box<Digits> = Box::new(bytemuck::Zeroable::zeroed());
    for bit in 0..m {
        let mut basis = [Block::ZERO; 4];
        for (nibble, table) in basis.iter_mut().enumerate() {
            for value in 1..16usize {
                let rest = value & (value - 1);
                let term = z_to[bit + 4 * nibble + value.trailing_zeros() as usize].to_le_bytes();
                [table[value], table[16 + value]] =
                    [table[rest] ^ term[0], table[16 + rest] ^ term[1]];
            }
        }
        let (known, new) = digits[bit / DIGIT].split_at_mut(1 << (bit % DIGIT));
        for (new, known) in new.iter_mut().zip(&*known) {
            for (nibble, word) in (0..16).map(|i| (i / 4, i % 4)) {
                new[nibble].set_word(word, known[nibble].word(word) ^ basis[nibble].word(word));
            }
        }
    }
    digits
}
