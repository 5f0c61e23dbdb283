//! Choosing a back end at run time.

#[cfg(not(all(target_arch = "wasm32", target_feature = "simd128")))]
use crate::portable::Portable as Everywhere;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
use crate::simd128::Simd128 as Everywhere;
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
use crate::{avx2::Avx2, avx2::Avx512, carryless::x86::Gfni, carryless::x86::Vpclmul};
#[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
use crate::{carryless::arm::Pmull, neon::Neon};
use core::ffi::CStr;
use core::sync::atomic::{AtomicUsize, Ordering};

/// How many of the available back ends [`Backend::current`] considers.
static ALLOWED: AtomicUsize = AtomicUsize::new(usize::MAX);

/// A back end that this processor runs.
#[derive(Clone, Copy)]
pub enum Backend {
    /// What runs wherever this build does: plain 64-bit arithmetic, or WebAssembly's vectors.
    Portable(Everywhere),
    /// 256-bit vectors on x86-64.
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    Avx2(Avx2),
    /// The same, with carry-less products on whole vectors.
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    Vpclmul(Avx2, Vpclmul),
    /// 256-bit vectors with the registers and the ternary logic of AVX-512.
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    Avx512(Avx512),
    /// The same, with carry-less products on 512 bits, and products in GF(256).
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    Gfni(Avx512, Gfni),
    /// Pairs of 128-bit vectors on AArch64.
    #[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
    Neon(Neon),
    /// The same, with carry-less products on words instead of bytes.
    #[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
    Pmull(Neon, Pmull),
}

impl Backend {
    /// Every back end that this processor runs, slowest first.
    pub fn available() -> impl Iterator<Item = Self> {
        [
            Some(Self::Portable(Everywhere)),
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            Avx2::detect().map(Self::Avx2),
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            Vpclmul::detect().map(|unit| Self::Vpclmul(unit.0, unit)),
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            Avx512::detect().map(Self::Avx512),
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            Gfni::detect().map(|unit| Self::Gfni(unit.0, unit)),
            #[cfg(all(
                target_arch = "aarch64",
                target_feature = "neon",
                target_endian = "little"
            ))]
            Some(Self::Neon(Neon)),
            #[cfg(all(
                target_arch = "aarch64",
                target_feature = "neon",
                target_endian = "little"
            ))]
            Pmull::detect().map(|pmull| Self::Pmull(Neon, pmull)),
        ]
        .into_iter()
        .flatten()
    }

    /// The back end to use: the fastest, unless a check has called [`choose`](Self::choose).
    pub fn current() -> Self {
        let allowed = Self::available().take(ALLOWED.load(Ordering::Relaxed));
        allowed.last().unwrap_or(Self::Portable(Everywhere))
    }

    /// Makes this the current back end of the whole process, so that a check can reach it
    /// through the public interface.
    pub fn choose(self) {
        let slower = Self::available().take_while(|other| other.name() != self.name()).count();
        ALLOWED.store(slower + 1, Ordering::Relaxed);
    }

    /// The back end with VPCLMULQDQ on any processor with AVX2, for the timing check.
    ///
    /// # Safety
    /// The processor must have that instruction, or a tracer must stand in for it.
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    #[allow(unsafe_code)]
    pub unsafe fn assume_vpclmul() -> Option<Self> {
        Avx2::detect().map(|avx2| Self::Vpclmul(avx2, Vpclmul(avx2)))
    }

    /// A short name, for reports.
    pub fn name(self) -> &'static str {
        self.c_name().to_str().unwrap_or_default()
    }

    /// The same, for C.
    pub fn c_name(self) -> &'static CStr {
        match self {
            Self::Portable(_) if cfg!(all(target_arch = "wasm32", target_feature = "simd128")) => {
                c"simd128"
            }
            Self::Portable(_) => c"portable",
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            Self::Avx2(_) => c"avx2",
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            Self::Vpclmul(..) => c"avx2+vpclmul",
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            Self::Avx512(_) => c"avx512",
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            Self::Gfni(..) => c"avx512+vpclmul+gfni",
            #[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
            Self::Neon(_) => c"neon",
            #[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
            Self::Pmull(..) => c"neon+pmull",
        }
    }
}

/// Evaluates `body` with `lanes` bound to the [`Lanes`](crate::Lanes) inside a [`Backend`].
#[macro_export]
macro_rules! dispatch {
    ($backend:expr, |$lanes:ident| $body:expr) => {
        match $backend {
            $crate::Backend::Portable($lanes) => $body,
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            $crate::Backend::Avx2($lanes) | $crate::Backend::Vpclmul($lanes, _) => $body,
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            $crate::Backend::Avx512($lanes) | $crate::Backend::Gfni($lanes, _) => $body,
            #[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
            $crate::Backend::Neon($lanes) | $crate::Backend::Pmull($lanes, _) => $body,
        }
    };
}

/// Evaluates `body` with `unit` bound to the [`Carryless`](crate::Carryless) of a [`Backend`].
#[macro_export]
macro_rules! dispatch_carryless {
    ($backend:expr, |$unit:ident| $body:expr) => {
        match $backend {
            $crate::Backend::Portable($unit) => $body,
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            $crate::Backend::Avx2($unit) => $body,
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            $crate::Backend::Vpclmul(_, $unit) => $body,
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            $crate::Backend::Avx512($unit) => $body,
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            $crate::Backend::Gfni(_, $unit) => $body,
            #[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
            $crate::Backend::Neon($unit) => $body,
            #[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
            $crate::Backend::Pmull(_, $unit) => $body,
        }
    };
}

/// Evaluates `body` with `wide` bound to the [`Wide`](crate::Wide) of a [`Backend`].
#[macro_export]
macro_rules! dispatch_wide {
    ($backend:expr, |$wide:ident| $body:expr) => {
        match $backend {
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            $crate::Backend::Gfni(_, $wide) => $body,
            other => $crate::dispatch!(other, |$wide| $body),
        }
    };
}
