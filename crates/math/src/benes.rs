//! A Beneš network: a secret permutation of 2^k bits, for k ≥ 9, as 2k − 1 layers of swaps.
//!
//! Layers swap across bit 0 of the place, then bits 1, 2, …, k − 1, and back down to 0. A
//! layer's control bits are in the order of the places with that bit removed. So if the bit
//! is moved to the top of the index, the layer swaps the two halves of the array under a mask
//! that is the control bits as they are stored. The next layer is one trade of bits away.

use crate::transpose::{exchange_all, with_slot};
use codekem_arch::{Block, Lanes, Vector, kernel};

/// The bytes of control bits for 2^bits places.
pub const fn control_len(bits: usize) -> usize {
    (2 * bits - 1) << (bits - 4)
}

/// Runs `bits` through the network.
pub fn permute<L: Lanes>(l: L, bits: &mut [Block], control: &[u8]) {
    let layers = control.chunks_exact(16 * bits.len());
    run(l, bits, layers);
}

/// Undoes [`permute`].
pub fn unpermute<L: Lanes>(l: L, bits: &mut [Block], control: &[u8]) {
    let layers = control.chunks_exact(16 * bits.len());
    run(l, bits, layers.rev());
}

fn run<'a, L: Lanes>(l: L, bits: &mut [Block], layers: impl ExactSizeIterator<Item = &'a [u8]>) {
    let top = (bits.len() * Block::BITS).ilog2() as usize - 1;
    assert_eq!(layers.len(), 2 * top + 1);
    let (low, high) = bits.split_at_mut(bits.len() / 2);
    let (up, down) = (0..top, (0..top).rev());

    down.clone().for_each(|slot| trade_with_top(l, low, high, slot));
    let mut between = up.clone().chain(down);
    for layer in layers {
        kernel!(l, {
            for ((a, b), control) in low.iter_mut().zip(&mut *high).zip(layer.as_chunks().0) {
                let swap = (l.load(a) ^ l.load(b)) & l.load(control);
                (*a, *b) = ((l.load(a) ^ swap).block(), (l.load(b) ^ swap).block());
            }
        });
        if let Some(slot) = between.next() {
            trade_with_top(l, low, high, slot);
        }
    }
    up.for_each(|slot| trade_with_top(l, low, high, slot));
}

/// Trades bit `slot` of the index for the top bit, which tells `low` from `high`.
fn trade_with_top<L: Lanes>(l: L, low: &mut [Block], high: &mut [Block], slot: usize) {
    if slot < 8 {
        return with_slot!(slot, kernel!(l, exchange_all(l, low, high, slot)));
    }
    let distance = 1 << (slot - 8);
    kernel!(l, {
        for pair in 0..low.len() / 2 {
            let i = pair + (pair & !(distance - 1));
            core::mem::swap(&mut low[i + distance], &mut high[i]);
        }
    })
}
