//! The firmware in its simulators, against the host library.

mod avr_kernels;
mod compilers;
mod hqc;
mod mceliece_stream;
mod niederreiter;
mod qcmdpc_mceliece;
mod simulators;
