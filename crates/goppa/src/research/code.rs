//! The secret code that both schemes share: drawing it, and its bytes.

use super::bits::write_numbers;
use super::{Lap, Params, STACK, extension, specialise};
use crate::parity_check;
use crate::seeded::{self, Drawn};
use alloc::{vec, vec::Vec};
use codekem_arch::{Backend, Scratch, dispatch, scrubbed};
use codekem_math::matrix::BitMatrix;
use codekem_math::polynomial::is_irreducible;
use codekem_math::wiped::Wiped;

/// An attempt usually fails 71% of the time, so only parameters at which a systematic form is
/// rare or impossible reach this limit. They are tiny, and reach it quickly.
const MAX_ATTEMPTS: usize = 1024;

/// What key generation does when the first mt columns of the parity-check matrix are dependent.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum OnDependence {
    /// It draws another code, as Classic McEliece's plain sets do.
    Retry,
    /// It swaps columns where the matrix has the room, as the `f` sets do.
    Swap,
}

/// A Goppa code.
pub(super) struct Code {
    pub params: Params,
    /// The t + 1 coefficients of a monic irreducible polynomial.
    pub g: Wiped<u16>,
    /// n distinct field elements.
    pub support: Wiped<u16>,
}

impl Code {
    /// The first code from `seed` that has a parity-check matrix (I | T), and the mt rows of T,
    /// each in whole bytes.
    pub fn generate(
        backend: Backend,
        params: Params,
        on_dependence: OnDependence,
        seed: &[u8; 32],
        lap: Lap,
    ) -> Result<(Self, Vec<u8>), &'static str> {
        let (m, n, t, checks) = (params.m(), params.n(), params.t(), params.checks());
        let extension = extension(params);
        lap("extension field");

        let mut code = Self { params, g: Wiped::zeros(t + 1), support: Wiped::zeros(n) };
        let (mut s, mut order) = (Wiped::zeros(n.div_ceil(8)), Wiped::zeros(1 << m));
        let blocks = seeded::scratch_blocks(m, t).max(parity_check::scratch_blocks(checks, n));
        let mut memory = Wiped::scratch(blocks);
        let swap = on_dependence == OnDependence::Swap && parity_check::can_move_pivots(checks, n);
        let rows = scrubbed::<STACK, _>(|| {
            let mut delta = *seed;
            (0..MAX_ATTEMPTS).find_map(|_| {
                let (support, g) = (&mut *code.support, &mut *code.g);
                let drawn = Drawn { s: &mut s, order: &mut order, support, g };
                let scratch = Scratch::new(&mut memory);
                let drawn = specialise!(backend, m, |l, M| {
                    seeded::draw::<_, M>(l, &extension, &mut delta, drawn, scratch)
                });
                lap("support and Goppa polynomial");
                drawn?;

                let matrix = code.reduced_matrix(backend, swap, Scratch::new(&mut memory));
                let rows = matrix.map(|matrix| {
                    let mut rows = vec![0; checks * params.k().div_ceil(8)];
                    dispatch!(backend, |l| matrix.write_columns(l, checks, params.k(), &mut rows));
                    rows
                });
                lap("systematic form");
                rows
            })
        });
        Ok((
            code,
            rows.ok_or("no code of these parameters had a systematic form in 1024 attempts")?,
        ))
    }

    /// (I | T), if there is one. With `swap`, the support changes to suit.
    fn reduced_matrix<'a>(
        &mut self,
        backend: Backend,
        swap: bool,
        scratch: Scratch<'a>,
    ) -> Option<BitMatrix<'a>> {
        let (m, g, support) = (self.params.m(), &*self.g, &mut *self.support);
        if !swap {
            return specialise!(backend, m, |l, M| {
                parity_check::systematic::<_, M>(l, g, support, scratch)
            });
        }
        let (matrix, pivots) = specialise!(backend, m, |l, M| {
            parity_check::semi_systematic::<_, M>(l, g, support, scratch)
        })?;
        pivots.swap(support);
        Some(matrix)
    }

    /// The bytes that a code takes.
    pub const fn len(params: Params) -> usize {
        2 * (params.t() + params.n())
    }

    /// Appends g without its leading 1, and then the support.
    pub fn write(&self, out: &mut Vec<u8>) {
        write_numbers(&self.g[..self.params.t()], out);
        write_numbers(&self.support, out);
    }

    /// Reads and checks the [`len`](Self::len) bytes that [`write`](Self::write) gave.
    pub fn read(params: Params, bytes: &[u8]) -> Result<Self, &'static str> {
        let (m, t) = (params.m(), params.t());
        let (low, support) = bytes.split_at(2 * t);
        let (mut g, support) = (Wiped::zeros(t + 1), Wiped::read(support));
        g[..t].copy_from_slice(&Wiped::read(low));
        g[t] = 1;
        if !support.distinct_below(1 << m) {
            return Err("the secret key's support is not n distinct field elements");
        }
        if g.iter().any(|coefficient| coefficient >> m != 0) || !is_irreducible(m, &g) {
            return Err("the secret key's Goppa polynomial is not an irreducible one");
        }
        Ok(Self { params, g, support })
    }
}
