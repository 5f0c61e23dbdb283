//! The first byte of a frame. A request's is below 0x80, and a reply's is not.

/// The version of the protocol.
pub const VERSION: u8 = 1;

/// Asks who the device is.
pub const IDENTIFY: u8 = 0x01;
/// Asks what one of its schemes is.
pub const DESCRIBE: u8 = 0x02;
/// Has it erase all its secrets.
pub const WIPE: u8 = 0x03;
/// Starts a job.
pub const START: u8 = 0x04;
/// Answers [`WANT_INPUT`].
pub const INPUT: u8 = 0x05;
/// Answers [`WANT_RANDOM`].
pub const RANDOM: u8 = 0x06;
/// Answers [`OUTPUT`].
pub const NEXT: u8 = 0x07;

/// The request, or the whole job, has succeeded.
pub const DONE: u8 = 0x80;
/// The job needs its next bytes of input.
pub const WANT_INPUT: u8 = 0x81;
/// The job needs random bytes.
pub const WANT_RANDOM: u8 = 0x82;
/// The job's next bytes of output.
pub const OUTPUT: u8 = 0x83;

/// A frame was damaged or cut.
pub const DAMAGED: u8 = 0x90;
/// A frame was too long.
pub const OVERSIZED: u8 = 0x91;
/// No request has this code.
pub const UNKNOWN: u8 = 0x92;
/// The payload, or the job's input, has the wrong length.
pub const LENGTH: u8 = 0x93;
/// No job is waiting for this request.
pub const ORDER: u8 = 0x94;
/// The device lacks the scheme, the operation or an option.
pub const UNSUPPORTED: u8 = 0x95;
/// The input does not fit the device's memory.
pub const TOO_LONG: u8 = 0x96;
/// The key is malformed.
pub const KEY: u8 = 0x97;
/// The ciphertext did not decrypt.
pub const DECRYPT: u8 = 0x98;
/// The source of randomness failed.
pub const RANDOMNESS: u8 = 0x99;
/// The device failed in some other way.
pub const INTERNAL: u8 = 0x9a;

/// What a job does. Each has this number in [`START`], and this bit in a scheme's description.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Operation {
    /// Makes a public key and its secret key.
    Keygen = 0,
    /// Turns a public key and a message into a ciphertext.
    Encrypt = 1,
    /// Turns a secret key and a ciphertext into a message.
    Decrypt = 2,
    /// Turns a public key into a ciphertext and its shared secret.
    Encap = 3,
    /// Turns a secret key and a ciphertext into a shared secret.
    Decap = 4,
    /// Turns a KEM's seed into its public key.
    KeygenFromSeed = 5,
    /// Turns a KEM's seed and a ciphertext into a shared secret.
    DecapFromSeed = 6,
}

impl Operation {
    #[cfg(feature = "std")]
    pub(crate) const ALL: [Self; 7] = [
        Self::Keygen,
        Self::Encrypt,
        Self::Decrypt,
        Self::Encap,
        Self::Decap,
        Self::KeygenFromSeed,
        Self::DecapFromSeed,
    ];

    /// Its name, which starts with that of its subcommand.
    pub const fn name(self) -> &'static str {
        ["keygen", "encrypt", "decrypt", "encap", "decap", "keygen-from-seed", "decap-from-seed"]
            [self as usize]
    }

    /// What does its work on a device whose secret keys are seeds.
    pub const fn with_seed(self) -> Self {
        match self {
            Self::Keygen => Self::KeygenFromSeed,
            Self::Decap => Self::DecapFromSeed,
            other => other,
        }
    }
}
