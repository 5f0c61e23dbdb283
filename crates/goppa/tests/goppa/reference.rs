//! Classic McEliece as its specification reads: slow, variable-time, and sharing no code with
//! the library. Bits and field elements are `usize`.

use rand::Rng;
use shake::{ExtendableOutput, Shake256, Update, XofReader};

/// GF(2^m) by tables of logarithms.
pub struct Field {
    pub m: usize,
    exp: Vec<usize>,
    log: Vec<usize>,
}

impl Field {
    pub fn new(modulus: usize) -> Self {
        let m = modulus.ilog2() as usize;
        let times_z = |a: usize| (a << 1).min(a << 1 ^ modulus);
        let slow_mul =
            |a, b: usize| (0..m).rev().fold(0, |sum, i| times_z(sum) ^ (a * (b >> i & 1)));
        let powers = |base| {
            std::iter::successors(Some(1), |&a| Some(slow_mul(a, base)).filter(|&a| a != 1))
                .collect()
        };
        let exp = (2..).map(powers).find(|powers: &Vec<_>| powers.len() == (1 << m) - 1).unwrap();
        let mut log = vec![0; 1 << m];
        exp.iter().enumerate().for_each(|(i, &a)| log[a] = i);
        Self { m, exp, log }
    }

    pub fn mul(&self, a: usize, b: usize) -> usize {
        if a == 0 || b == 0 { 0 } else { self.exp[(self.log[a] + self.log[b]) % self.exp.len()] }
    }

    pub fn inv(&self, a: usize) -> usize {
        self.exp[(self.exp.len() - self.log[a]) % self.exp.len()]
    }

    pub fn eval(&self, polynomial: &[usize], x: usize) -> usize {
        polynomial.iter().rev().fold(0, |value, &c| self.mul(value, x) ^ c)
    }

    /// Reduced row-echelon form (§7.1.1). Returns the pivot columns.
    fn reduce(&self, rows: &mut [Vec<usize>]) -> Vec<usize> {
        let mut pivots = Vec::new();
        for column in 0..rows[0].len() {
            let rank = pivots.len();
            let Some(found) = (rank..rows.len()).find(|&i| rows[i][column] != 0) else { continue };
            rows.swap(rank, found);
            let pivot: Vec<_> =
                rows[rank].iter().map(|&a| self.mul(a, self.inv(rows[rank][column]))).collect();
            for row in rows.iter_mut().filter(|row| row[column] != 0) {
                match row[column] {
                    1 => row.iter_mut().zip(&pivot).for_each(|(a, b)| *a ^= b),
                    factor => {
                        row.iter_mut().zip(&pivot).for_each(|(a, &b)| *a ^= self.mul(factor, b))
                    }
                }
            }
            rows[rank] = pivot;
            pivots.push(column);
        }
        pivots
    }

    /// The monic polynomial of degree t whose coefficients combine each row to zero, if it is unique.
    fn solve(&self, mut rows: Vec<Vec<usize>>) -> Option<Vec<usize>> {
        let t = rows.len();
        self.reduce(&mut rows)
            .into_iter()
            .eq(0..t)
            .then(|| rows.iter().map(|row| row[t]).chain([1]).collect())
    }

    /// The matrix of αⱼ^i / g(αⱼ)^power, for i below power · t.
    fn checks(&self, g: &[usize], alpha: &[usize], power: usize) -> Vec<Vec<usize>> {
        let first = alpha
            .iter()
            .map(|&a| self.inv((0..power).fold(1, |p, _| self.mul(p, self.eval(g, a)))));
        let next =
            |row: &Vec<usize>| Some(row.iter().zip(alpha).map(|(&h, &a)| self.mul(h, a)).collect());
        std::iter::successors(Some(first.collect()), next).take(power * (g.len() - 1)).collect()
    }

    /// The binary parity-check matrix (§7.2.2, steps 1 and 2).
    pub fn binary_checks(&self, g: &[usize], alpha: &[usize]) -> Vec<Vec<usize>> {
        let planes = |row: Vec<usize>| {
            (0..self.m).map(move |bit| row.iter().map(|h| h >> bit & 1).collect())
        };
        self.checks(g, alpha, 1).into_iter().flat_map(planes).collect()
    }
}

pub struct Reference {
    pub field: Field,
    pub n: usize,
    pub t: usize,
    pub extension: Vec<(usize, usize)>,
    pub pc: bool,
    pub f: bool,
}

pub struct Keys {
    /// (I | T).
    pub h: Vec<Vec<usize>>,
    pub delta: Vec<u8>,
    pub g: Vec<usize>,
    pub alpha: Vec<usize>,
    pub s: Vec<u8>,
}

fn shake(parts: &[&[u8]], len: usize) -> Vec<u8> {
    let (mut state, mut out) = (Shake256::default(), vec![0; len]);
    state.update(&parts.concat());
    state.finalize_xof().read(&mut out);
    out
}

pub fn pack(bits: &[usize]) -> Vec<u8> {
    bits.chunks(8)
        .map(|bits| bits.iter().rev().fold(0, |byte, &bit| byte << 1 | bit as u8))
        .collect()
}

fn numbers(bytes: &[u8], width: usize, bits: usize) -> Vec<usize> {
    let number = |bytes: &[u8]| bytes.iter().rev().fold(0, |x, &byte| x << 8 | usize::from(byte));
    bytes.chunks(width).map(|bytes| number(bytes) % (1 << bits)).collect()
}

pub fn times(matrix: &[Vec<usize>], bits: &[usize]) -> Vec<usize> {
    matrix.iter().map(|row| row.iter().zip(bits).fold(0, |sum, (h, bit)| sum ^ (h * bit))).collect()
}

impl Reference {
    /// §8.1: the first dependency among the powers of β.
    pub fn irreducible(&self, beta: &[usize]) -> Option<Vec<usize>> {
        let (field, t) = (&self.field, self.t);
        let times_beta = |a: &Vec<usize>| {
            let mut product = vec![0; 2 * t];
            (0..t * t).for_each(|i| product[i / t + i % t] ^= field.mul(a[i / t], beta[i % t]));
            for i in (t..2 * t).rev() {
                self.extension
                    .iter()
                    .for_each(|&(e, c)| product[i - t + e] ^= field.mul(product[i], c));
            }
            Some(product[..t].to_vec())
        };
        let one = (0..t).map(|i| usize::from(i == 0)).collect();
        let powers: Vec<_> = std::iter::successors(Some(one), times_beta).take(t + 1).collect();
        field.solve((0..t).map(|i| powers.iter().map(|power| power[i]).collect()).collect())
    }

    /// §8.2.
    fn field_ordering(&self, a: &[usize]) -> Option<Vec<usize>> {
        let mut pi: Vec<_> = (0..a.len()).collect();
        pi.sort_by_key(|&i| a[i]);
        let alpha = pi.iter().map(|i| i.reverse_bits() >> (usize::BITS as usize - self.field.m));
        pi.windows(2).all(|pair| a[pair[0]] != a[pair[1]]).then(|| alpha.collect())
    }

    /// §7.2.3.
    fn mat_gen(&self, g: &[usize], alpha: &mut [usize]) -> Option<Vec<Vec<usize>>> {
        let (mu, nu) = if self.f { (32, 64) } else { (0, 0) };
        let mut h = self.field.binary_checks(g, &alpha[..self.n]);
        let (pivots, rows) = (self.field.reduce(&mut h), h.len());
        (pivots.len() == rows
            && pivots[rows - mu - 1] == rows - mu - 1
            && pivots[rows - 1] < rows - mu + nu)
            .then_some(())?;
        for i in rows - mu..rows {
            h.iter_mut().for_each(|row| row.swap(i, pivots[i]));
            alpha.swap(i, pivots[i]);
        }
        Some(h)
    }

    /// §8.3.
    pub fn seeded_key_gen(&self, delta: &[u8]) -> Keys {
        let (m, q) = (self.field.m, 1 << self.field.m);
        let e = shake(&[&[64], delta], self.n.div_ceil(8) + 4 * q + 2 * self.t + 32);
        let (s, e) = e.split_at(self.n.div_ceil(8));
        let (ordering, e) = e.split_at(4 * q);
        let (beta, next) = e.split_at(2 * self.t);
        let attempt = || {
            let mut alpha = self.field_ordering(&numbers(ordering, 4, 32))?;
            let g = self.irreducible(&numbers(beta, 2, m))?;
            Some(Keys {
                h: self.mat_gen(&g, &mut alpha)?,
                delta: delta.to_vec(),
                g,
                alpha,
                s: s.to_vec(),
            })
        };
        attempt().unwrap_or_else(|| self.seeded_key_gen(next))
    }

    /// §8.4.
    fn fixed_weight(&self, rng: &mut impl Rng) -> Vec<usize> {
        let mut bytes = vec![0; if self.n == 1 << self.field.m { 2 * self.t } else { 4 * self.t }];
        rng.fill_bytes(&mut bytes);
        let mut e = vec![0; self.n];
        numbers(&bytes, 2, self.field.m)
            .into_iter()
            .filter(|&d| d < self.n)
            .take(self.t)
            .for_each(|a| e[a] = 1);
        if e.iter().sum::<usize>() == self.t { e } else { self.fixed_weight(rng) }
    }

    /// §8.5, from step 2 on. Any `e` will do, so that tests can make invalid ciphertexts.
    pub fn encode(&self, keys: &Keys, e: &[usize]) -> (Vec<u8>, Vec<u8>) {
        let c1 = if self.pc { shake(&[&[2], &pack(e)], 32) } else { vec![] };
        let c = [pack(&times(&keys.h, e)), c1].concat();
        (shake(&[&[1], &pack(e), &c], 32), c)
    }

    /// §8.5. Returns the session key and the ciphertext.
    pub fn encap(&self, keys: &Keys, rng: &mut impl Rng) -> (Vec<u8>, Vec<u8>) {
        self.encode(keys, &self.fixed_weight(rng))
    }

    /// §8.6. The locator comes from Peterson's linear system, and the result is re-encoded.
    pub fn decap(&self, keys: &Keys, c: &[u8]) -> Vec<u8> {
        let (field, t, alpha) = (&self.field, self.t, &keys.alpha[..self.n]);
        let c0: Vec<_> = (0..keys.h.len()).map(|i| usize::from(c[i / 8] >> (i % 8) & 1)).collect();
        let s = times(&field.checks(&keys.g, alpha, 2), &c0);
        let decoded =
            field.solve(s.windows(t + 1).map(<[_]>::to_vec).collect()).and_then(|locator| {
                let e: Vec<_> =
                    alpha.iter().map(|&a| usize::from(field.eval(&locator, a) == 0)).collect();
                let (key, again) = self.encode(keys, &e);
                (e.iter().sum::<usize>() == t && again == c).then_some(key)
            });
        decoded.unwrap_or_else(|| shake(&[&[0], &keys.s, c], 32))
    }
}
