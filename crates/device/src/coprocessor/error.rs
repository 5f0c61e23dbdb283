//! The driver's error.

use super::{Status, map};
use core::fmt;

/// Why the coprocessor did not do what was asked. `E` is the bus's error.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error<E> {
    /// The bus failed.
    Bus(E),
    /// The core has this version of the registers, and the driver does not.
    Version(u32),
    /// The core is no working coprocessor, as this shows.
    Core(&'static str),
    /// A command is still running, or its output has not been taken. A wipe ends that.
    Busy,
    /// The driver refused an argument, for this reason.
    Argument(&'static str),
    /// A command ended with this status.
    Status(Status),
}

impl<E> From<E> for Error<E> {
    fn from(error: E) -> Self {
        Self::Bus(error)
    }
}

impl<E: fmt::Display> fmt::Display for Error<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bus(error) => error.fmt(f),
            Self::Version(version) => {
                write!(f, "the core has version {version}, and this driver {}", map::VERSION)
            }
            Self::Core(why) => write!(f, "this is no working coprocessor: {why}"),
            Self::Busy => f.write_str("the core has not finished an earlier command"),
            Self::Argument(why) => f.write_str(why),
            Self::Status(status) => f.write_str(match status {
                Status::Ok => "the command succeeded",
                Status::NoG => "g is not set",
                Status::NoSupport => "the support is not set",
                Status::Oversized => "an operand has too many terms",
                Status::DivisionByZero => "the divisor is zero",
                Status::UnknownCommand => "the core does not know the command",
                Status::Aborted => "the command was aborted",
                Status::Malformed => "an element is outside the field, or a padding bit is set",
                Status::BadG => {
                    "g has too low a degree, a repeated factor or a root in the support"
                }
                Status::Undecodable => "no codeword is within t errors of the word",
                Status::ShortInput => "the input was too short",
                Status::LongInput => "the input was too long",
            }),
        }
    }
}

impl<E: fmt::Debug + fmt::Display> core::error::Error for Error<E> {}
