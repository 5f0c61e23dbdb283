//! The figures of docs/guides/firmware.md, by group.

pub mod avr;
pub mod hqc;
pub mod mceliece;
pub mod niederreiter;
