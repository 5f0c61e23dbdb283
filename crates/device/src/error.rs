//! The one error type.

use crate::code::{self, Operation};
use std::time::Duration;
use std::{fmt, io};

/// Why a device did not do what was asked.
#[derive(Debug)]
#[non_exhaustive]
pub enum Error {
    /// The port cannot be opened or set up.
    Open(io::Error),
    /// Another program has locked the port.
    Busy,
    /// The port failed or was closed.
    Port(io::Error),
    /// A request had no reply.
    #[non_exhaustive]
    Timeout {
        /// How long it waited.
        after: Duration,
        /// What came instead.
        heard: &'static str,
    },
    /// The device speaks this version of the protocol, and we do not.
    Version(u8),
    /// The device broke the protocol, in this way.
    Protocol(&'static str),
    /// The device does not announce this operation for this scheme.
    NotOffered(String, Operation),
    /// The device has room for only so many bytes of input, the key included.
    TooLong(u32),
    /// The device replied with this error [`code`].
    Refused(u8),
    /// The random bytes for the device could not be read.
    Random(io::Error),
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Open(error) => write!(f, "cannot open it as a serial port: {error}"),
            Self::Busy => write!(f, "another program is using the port"),
            Self::Port(error) => write!(f, "the connection was lost: {error}"),
            Self::Timeout { after, heard } => {
                write!(f, "no reply within {} s: {heard}", after.as_secs_f64())
            }
            Self::Version(version) => write!(
                f,
                "the device speaks version {version} of the protocol, and this release version {}",
                code::VERSION
            ),
            Self::Protocol(how) => write!(f, "the device broke the protocol: {how}"),
            Self::NotOffered(scheme, operation) => {
                write!(f, "the device does not offer {} for {scheme}", operation.name())
            }
            Self::TooLong(most) => {
                write!(f, "the input is too long: with its key, the device takes {most} bytes")
            }
            Self::Refused(code) => f.write_str(match *code {
                code::UNKNOWN => "the device does not know the request",
                code::LENGTH => "the device says that the input has the wrong length",
                code::ORDER => "the device lost the job: was it reset, or used by another program?",
                code::UNSUPPORTED => "the device does not support the request",
                code::KEY => "the device says that the key is malformed",
                code::DECRYPT => "the ciphertext is for another key, is damaged, or did not decode",
                code::RANDOMNESS => "the device's randomness failed, ran out or repeats itself",
                code::INTERNAL => "the device reports a fault of its own",
                _ => return write!(f, "the device reports error {code:#04x}"),
            }),
            Self::Random(error) => write!(f, "cannot get random bytes: {error}"),
        }
    }
}

impl std::error::Error for Error {}
