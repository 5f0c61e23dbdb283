//! The firmware in its simulators, against the host library.

mod hqc;
mod mceliece_stream;
mod simulators;
