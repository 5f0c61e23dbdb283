//! Products of polynomials over GF(2), on each back end.

mod portable;
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
pub(crate) mod x86;
