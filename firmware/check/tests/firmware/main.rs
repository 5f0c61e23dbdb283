//! The firmware in its simulators, against the host library.

mod simulators;
