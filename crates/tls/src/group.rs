//! The table of groups.

use crate::part::code::{BIKE_1, BIKE_3, BIKE_5, HQC_3, HQC_5};
use crate::part::curve::{P256, P384, P521, X448, X25519};
use crate::part::lattice::{ML_KEM_768, ML_KEM_1024};
use crate::part::{Lengths, Part};
use std::fmt;

/// A TLS 1.3 named group.
#[derive(Clone, Copy)]
pub struct Group {
    name: &'static str,
    code_point: u16,
    security_bits: u16,
    /// In the order of the wire.
    pub(crate) parts: &'static [&'static dyn Part],
    tail: Option<u16>,
}

/// IANA's code points for two standard groups.
const X25519_ALONE: u16 = 0x001d;
const X25519MLKEM768: u16 = 0x11ec;

impl Group {
    /// HQC, ML-KEM and X25519 together, as in our files.
    pub const RECOMMENDED: Self =
        Self::new("HQCKEM192MLKEM768X25519", 0xfe44, 192, &[&HQC_3, &ML_KEM_768, &X25519])
            .ending_in(X25519MLKEM768);

    /// Every group, the recommended one first. All the code points are from the private range.
    pub const ALL: &[Self] = &[
        // The names are from draft-preussmattsson-tls-hqckem-01, which assigns no code points.
        // These are hybrid-provider's.
        Self::RECOMMENDED,
        Self::new("HQCKEM256MLKEM1024X448", 0xfe45, 256, &[&HQC_5, &ML_KEM_1024, &X448]),
        Self::new("HQCKEM192X25519", 0xfe40, 192, &[&HQC_3, &X25519]).ending_in(X25519_ALONE),
        Self::new("HQCKEM256X448", 0xfe41, 256, &[&HQC_5, &X448]),
        Self::new("HQCKEM192MLKEM768", 0xfe42, 192, &[&HQC_3, &ML_KEM_768]),
        Self::new("HQCKEM256MLKEM1024", 0xfe43, 256, &[&HQC_5, &ML_KEM_1024]),
        // These are oqs-provider's.
        Self::new("p256_bikel1", 0xfe11, 128, &[&P256, &BIKE_1]),
        Self::new("x25519_bikel1", 0xfe12, 128, &[&X25519, &BIKE_1]),
        Self::new("p384_bikel3", 0xfe14, 192, &[&P384, &BIKE_3]),
        Self::new("x448_bikel3", 0xfe15, 192, &[&X448, &BIKE_3]),
        Self::new("p521_bikel5", 0xfe17, 256, &[&P521, &BIKE_5]),
    ];

    const fn new(
        name: &'static str,
        code_point: u16,
        security_bits: u16,
        parts: &'static [&'static dyn Part],
    ) -> Self {
        Self { name, code_point, security_bits, parts, tail: None }
    }

    const fn ending_in(self, code_point: u16) -> Self {
        Self { tail: Some(code_point), ..self }
    }

    /// The group of this name, in any case.
    pub const fn named(name: &str) -> Option<Self> {
        let mut i = 0;
        while i < Self::ALL.len() {
            if Self::ALL[i].name.eq_ignore_ascii_case(name) {
                return Some(Self::ALL[i]);
            }
            i += 1;
        }
        None
    }

    /// What configuration files call it.
    pub const fn name(self) -> &'static str {
        self.name
    }

    /// What the wire calls it.
    pub const fn code_point(self) -> u16 {
        self.code_point
    }

    /// The strength that the designers of its code-based KEM claim.
    pub const fn security_bits(self) -> u16 {
        self.security_bits
    }

    /// The code point of the standard group that the parts after the first make up, if any.
    pub const fn tail(self) -> Option<u16> {
        self.tail
    }

    /// The bytes in a client's key share.
    pub fn share_len(self) -> usize {
        Lengths::sum(self.parts).share
    }

    /// The bytes in a server's key share.
    pub fn reply_len(self) -> usize {
        Lengths::sum(self.parts).reply
    }

    /// The bytes in the shared secret.
    pub fn secret_len(self) -> usize {
        Lengths::sum(self.parts).secret
    }
}

impl PartialEq for Group {
    fn eq(&self, other: &Self) -> bool {
        self.code_point == other.code_point
    }
}

impl fmt::Debug for Group {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name)
    }
}
