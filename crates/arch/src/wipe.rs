//! Erasing secrets from buffers and from the stack.

use bytemuck::Zeroable;

/// Clears `items` with stores that the optimiser must keep.
pub fn wipe<T: Zeroable>(items: &mut [T]) {
    bytemuck::fill_zeroes(items);
    zeroize::optimization_barrier(items);
}

/// Runs `work`, then clears the `BYTES` of stack below this call.
///
/// That reaches the copies which the compiler spills and no destructor knows of, so code
/// inside `work` need not wipe its locals.
///
/// Every operation on secrets comes through here, so on AArch64 this also asks the processor
/// for data-independent timing meanwhile.
#[inline(always)]
pub fn scrubbed<const BYTES: usize, R>(work: impl FnOnce() -> R) -> R {
    #[inline(never)]
    fn in_own_frame<R>(work: impl FnOnce() -> R) -> R {
        work()
    }
    #[cfg(target_arch = "aarch64")]
    let _mode = crate::dit::Dit::turn_on();
    let result = in_own_frame(work);
    zeroize::zeroize_stack::<BYTES>();
    result
}
