//! Control bits for a Beneš network: the `controlbits` function of Classic McEliece (§9.2.10).
//!
//! The specification recurses into two halves. Here all 2^depth networks of one depth lie side
//! by side in one array, so that each step is one pass over full vectors.

use super::numbers::{Numbers, assign};
use crate::benes;
use codekem_arch::{Lanes, Scratch, Vector, kernel};

/// Writes the control bits with which [`benes::permute`] moves bit `order[x]` to place x.
pub fn control_bits<L: Lanes>(l: L, order: &[u16], control: &mut [u8], mut scratch: Scratch) {
    let all_bits = order.len().ilog2() as usize;
    assert!(order.len().is_power_of_two() && control.len() == benes::control_len(all_bits));
    let layer_len = order.len() / 16;
    let [mut pi, mut index, mut swaps, mut spare] =
        [(); 4].map(|()| Numbers::new(&mut scratch, all_bits));
    pi.fill(|x| order[x].into());
    index.fill(|x| x as u32);

    for depth in 0..all_bits - 1 {
        let bits = all_bits - depth;
        let (one, low) = (l.splat32(1), l.splat32((1 << bits) - 1));
        assign!(l, index = |index| index & low);

        // The first layer, F: a pair is swapped if the least place on its cycle is odd.
        cycle_minima(l, &pi, &index, bits, [&mut swaps, &mut spare], scratch.lend());
        write_layer(&swaps, depth, &mut control[depth * layer_len..][..layer_len]);
        // The two places of a pair lie on mirrored cycles, whose minima differ in the low bit
        // alone. So F(x) is x with the low bit of its minimum.
        assign!(l, swaps = |swaps, index| index.and_not(one) | swaps & one);

        // F ∘ π, whose low bits give the last layer.
        assign!(l, spare = |index| index);
        spare.scatter(l, &pi, bits);
        swaps.scatter(l, &spare, bits);
        let last = 2 * all_bits - 2 - depth;
        write_layer(&swaps, depth, &mut control[last * layer_len..][..layer_len]);

        split(l, &mut swaps, &mut pi);
    }
    write_layer(&pi, all_bits - 1, &mut control[(all_bits - 1) * layer_len..][..layer_len]);
}

/// Sets `least[x]` to the least place on the cycle of x under p(x) = π(π⁻¹(x ^ 1) ^ 1).
///
/// Each round doubles the stretch of the cycle that `least` covers, and squares p. As p is a
/// product of two involutions, the inverse of any power of it is its mirror, which costs no sort.
fn cycle_minima<L: Lanes>(
    l: L,
    pi: &Numbers,
    index: &Numbers,
    bits: usize,
    [least, p]: [&mut Numbers; 2],
    mut scratch: Scratch,
) {
    let all_bits = pi.0.len().ilog2() as usize + 3;
    let [mut inverse, mut ahead] = [(); 2].map(|()| Numbers::new(&mut scratch, all_bits));
    let (one, low) = (l.splat32(1), l.splat32((1 << bits) - 1));

    // p sends π(y) ^ 1 to π(y ^ 1).
    p.mirror(l, pi);
    assign!(l, p = |p| p ^ one);
    assign!(l, inverse = |pi| pi ^ one);
    p.scatter(l, &inverse, bits);
    assign!(l, least = |index, p| index.min_max32(p).0);
    if bits > 2 {
        inverse.mirror(l, p);
        p.scatter(l, &inverse, bits);
    }

    // No cycle is longer than half the places.
    for rounds_left in (0..bits - 2).rev() {
        inverse.mirror(l, p);
        if 3 * bits <= 32 {
            assign!(l, ahead = |p, least| p.shl(bits) | least);
            ahead.scatter(l, &inverse, bits);
            assign!(l, p = |ahead| ahead.shr(bits) & low);
        } else {
            assign!(l, ahead = |least| least);
            ahead.scatter(l, &inverse, bits);
            if rounds_left > 0 {
                p.scatter(l, &inverse, bits);
            }
        }
        assign!(l, least = |least, ahead| least.min_max32(ahead & low).0);
    }
}

/// Applies the last layer to F ∘ π, which puts the even number of each pair first, and halves
/// the numbers. The first of each pair goes to the lower half of `halves`, the other to the upper.
fn split<L: Lanes>(l: L, routed: &mut Numbers, halves: &mut Numbers) {
    kernel!(l, {
        for pair in routed.0.as_chunks_mut().0 {
            let [a, b] = l.load_all(pair);
            let swap = (a ^ b) & a.spread_bit(0);
            l.store_all(pair, &[a ^ swap, b ^ swap]);
        }
        let half = 4 * routed.0.len();
        halves.fill(|x| routed.get(2 * (x & (half - 1)) + usize::from(x >= half)) >> 1);
    })
}

/// Writes the low bit of each pair's first number. The layer interleaves its 2^depth networks.
fn write_layer(numbers: &Numbers, depth: usize, layer: &mut [u8]) {
    let bits = (16 * layer.len()).ilog2() as usize - depth;
    for (i, byte) in layer.iter_mut().enumerate() {
        *byte = (0..8).fold(0, |byte, bit| {
            let (pair, network) = ((8 * i + bit) >> depth, (8 * i + bit) & ((1 << depth) - 1));
            byte | (numbers.get((network << bits) | (2 * pair)) as u8 & 1) << bit
        });
    }
}
