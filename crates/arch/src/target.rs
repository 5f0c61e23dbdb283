//! Compiling code for instructions that were found at run time.

#![allow(unsafe_code)]

/// The sets of instructions that [`kernel!`](crate::kernel) compiles for. It lists their members.
#[derive(Clone, Copy)]
pub enum Features {
    /// What every processor of the target has.
    Baseline,
    /// AVX2 and its contemporaries.
    Avx2,
    /// Those and VPCLMULQDQ.
    Vpclmul,
    /// AVX-512 as its first servers had it.
    Avx512,
    /// That, VPCLMULQDQ and GFNI.
    Gfni,
    /// AArch64's PMULL on 64 bits.
    Pmull,
}

/// Proof that this processor has some instructions.
///
/// # Safety
/// No value may exist on a processor that lacks [`FEATURES`](Self::FEATURES).
pub unsafe trait Target: Copy {
    /// The instructions.
    const FEATURES: Features;
}

/// Compiles a block of generic code for a [`Target`], as a function of its own. A profile names it
/// after the function around it, as in `set_bits::kernel::avx2`.
///
/// Vector operations are fast only where they are inlined into such a block, so whatever the
/// block calls with vectors is `#[inline(always)]` or a kernel itself.
#[macro_export]
macro_rules! kernel {
    ($target:expr, $body:expr) => {
        {
            #[inline(always)]
            fn kernel<T: $crate::Target, R>(_: T, body: impl FnOnce() -> R) -> R {
                #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
                $crate::kernel! { @enter T, body,
                    Avx2 avx2 "avx2,bmi1,bmi2,popcnt,pclmulqdq"
                    Vpclmul vpclmul "avx2,bmi1,bmi2,popcnt,vpclmulqdq"
                    Avx512 avx512 "avx512vl,avx512bw,avx512dq,bmi1,bmi2,popcnt,pclmulqdq"
                    Gfni gfni "avx512vl,avx512bw,avx512dq,bmi1,bmi2,popcnt,vpclmulqdq,gfni"
                }
                #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
                $crate::kernel! { @enter T, body, Pmull pmull "aes" }

                #[inline(never)]
                fn baseline<R>(body: impl FnOnce() -> R) -> R {
                    body()
                }
                if const { !matches!(T::FEATURES, $crate::Features::Baseline) } {
                    unreachable!("each architecture has its own back ends")
                } else {
                    baseline(body)
                }
            }
            kernel(
                $target,
                #[inline(always)]
                || $body,
            )
        }
    };
    (@enter $target:ident, $body:ident, $($features:ident $name:ident $list:literal)*) => {$(
        #[cfg_attr(target_arch = "aarch64", inline(never))]
        #[target_feature(enable = $list)]
        fn $name<R>(body: impl FnOnce() -> R) -> R {
            // An aligned local aligns the frame. Without one, spills straddle cache lines.
            #[cfg(target_arch = "x86_64")]
            ::core::hint::black_box(&mut ::core::mem::MaybeUninit::<$crate::Block>::uninit());
            body()
        }
        if const { matches!($target::FEATURES, $crate::Features::$features) } {
            // SAFETY: the caller has a value of this target, which proves the instructions.
            return unsafe { $name($body) };
        }
    )*};
}
