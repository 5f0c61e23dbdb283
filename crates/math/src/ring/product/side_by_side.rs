//! Several products at once. A row holds the same word of each.

use super::{halves, leaves};
use codekem_arch::{Block, Carryless, kernel};

/// The blocks in a row, which is at least one register.
pub const fn width<C: Carryless>() -> usize {
    size_of::<C::W>().div_ceil(size_of::<Block>())
}

/// The blocks of `spare` that factors of `n` rows need.
pub const fn spare_blocks(n: usize, width: usize) -> usize {
    match n {
        0..=leaves::MAX_ROWS => 0,
        _ => halves::spare_blocks(n, width) + spare_blocks(n.div_ceil(2), width),
    }
}

/// Writes the rows of the products.
pub fn multiply<C: Carryless>(
    unit: C,
    out: &mut [Block],
    a: &[Block],
    b: &[Block],
    spare: &mut [Block],
) {
    macro_rules! by_rows {
        ($($rows:literal)*) => {
            match a.len() / width::<C>() {
                0..=leaves::MAX_ROWS => leaves::multiply(unit, out, a, b),
                $($rows => above_leaves::<C, $rows>(unit, out, a, b, spare),)*
                _ => by_halves(unit, out, a, b, spare),
            }
        };
    }
    by_rows!(10 11 12 13 14 15 16 17 18)
}

#[inline]
fn by_halves<C: Carryless>(
    unit: C,
    out: &mut [Block],
    a: &[Block],
    b: &[Block],
    spare: &mut [Block],
) {
    let half = |out: &mut _, a: &_, b: &_, spare: &mut _| multiply(unit, out, a, b, spare);
    kernel!(unit, halves::multiply(unit.lanes(), width::<C>(), out, a, b, spare, half))
}

/// The last step in memory. With its length known, it unrolls.
#[inline]
fn above_leaves<C: Carryless, const N: usize>(
    unit: C,
    out: &mut [Block],
    a: &[Block],
    b: &[Block],
    spare: &mut [Block],
) {
    kernel!(unit, {
        halves::multiply(
            unit.lanes(),
            width::<C>(),
            out,
            &a[..N * width::<C>()],
            b,
            spare,
            #[inline(always)]
            |out, a, b, _| leaves::multiply(unit, out, a, b),
        )
    })
}
