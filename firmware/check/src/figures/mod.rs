//! The figures of docs/firmware.md, by group.

pub mod avr;
