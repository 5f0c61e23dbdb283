//! Tests for public keys that are well formed, but to which anyone could decrypt.
//!
//! They catch what accidents and the known tricks produce, such as a file that a crash filled
//! with zeros. No test can show that only a key's owner knows its secret.

use curve25519_dalek::{MontgomeryPoint, constants::X25519_LOW_ORDER_POINTS};

/// How many bytes [`is_lopsided`] looks at.
pub const SAMPLE_LEN: usize = 256;

/// Whether an X25519 public key has an order of at most 8, on the curve or on its twist. Every
/// secret key then agrees on zero with it.
pub fn has_low_order(point: &[u8; 32]) -> bool {
    // Points are compared as field elements, so this finds every encoding.
    X25519_LOW_ORDER_POINTS.contains(&MontgomeryPoint(*point))
}

/// Whether the last [`SAMPLE_LEN`] bytes of a code's or a lattice's public key are mostly zeros or
/// mostly ones. In a real key about half the bits are set, and a quarter or three quarters are
/// some 20 standard deviations away.
pub fn is_lopsided(key: &[u8]) -> bool {
    let sample = &key[key.len().saturating_sub(SAMPLE_LEN)..];
    let (words, rest) = sample.as_chunks();
    let ones = words.iter().map(|word| u64::from_le_bytes(*word).count_ones()).sum::<u32>()
        + rest.iter().map(|byte| byte.count_ones()).sum::<u32>();
    let quarter = sample.len() as u32 * 2;
    !(quarter..=3 * quarter).contains(&ones)
}
