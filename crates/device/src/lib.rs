//! The host's side of the serial protocol that `docs/reference/protocol.md` defines, and a driver
//! for the [`coprocessor`].
//!
//! The codes and the driver are `no_std`. The feature `std` adds a `Device` on a serial port,
//! which moves bytes and knows nothing of any scheme.

#![cfg_attr(not(feature = "std"), no_std)]

pub mod code;
pub mod coprocessor;
#[doc(hidden)]
pub mod frame;

#[cfg(feature = "std")]
mod device;
#[cfg(feature = "std")]
mod error;
#[cfg(feature = "std")]
mod link;

#[cfg(feature = "std")]
pub use {
    device::{Device, Identity, Job, Offer},
    error::Error,
};
