//! The table of schemes.

use crate::algorithm::Algorithm;
use crate::{Error, Name};
use codekem_goppa::mceliece::{Params, Size};
use codekem_hqc as hqc;
use codekem_mdpc::bike;
use core::{fmt, str::FromStr};

/// A key-encapsulation mechanism with its parameters, such as `hqc-1`.
///
/// ```
/// let scheme: codekem::Scheme = "mceliece348864".parse()?;
/// assert_eq!(scheme.ciphertext_len(), 96);
/// # Ok::<(), codekem::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Scheme(u8);

/// How far a scheme can be relied on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Trust {
    /// Suitable for new designs.
    Recommended,
    /// Fully supported, with a reservation that [`Scheme::reason`] gives.
    Caution,
    /// For study only.
    Research,
}

/// What the schemes of one family have in common.
struct Family {
    revision: &'static str,
    trust: Trust,
    reason: &'static str,
}

struct Entry {
    name: &'static str,
    family: &'static Family,
    category: u8,
    algorithm: Algorithm,
}

const HQC: Family = Family {
    revision: "5.1",
    trust: Trust::Recommended,
    reason: "NIST's choice among code-based KEMs",
};

const BIKE: Family = Family {
    revision: "5.1",
    trust: Trust::Caution,
    reason: "NIST did not choose it, and its failure rate is extrapolated, not proven",
};

const MCELIECE: Family = Family {
    revision: "r4",
    trust: Trust::Caution,
    reason: "preprints of 2026 estimate key recovery at 2^94 to 2^128 operations for every size",
};

const fn mceliece(name: &'static str, size: Size, suffix: &str) -> Entry {
    let (confirmed, semi_systematic) =
        (matches!(suffix.as_bytes(), [b'p', ..]), matches!(suffix.as_bytes(), [.., b'f']));
    let category = match size {
        Size::N3488T64 => 1,
        Size::N4608T96 => 3,
        _ => 5,
    };
    let algorithm = Algorithm::McEliece(Params::new(size, confirmed, semi_systematic));
    Entry { name, family: &MCELIECE, category, algorithm }
}

const fn hqc(name: &'static str, category: u8, params: &'static hqc::Params) -> Entry {
    Entry { name, family: &HQC, category, algorithm: Algorithm::Hqc(params) }
}

const fn bike(name: &'static str, category: u8, params: &'static bike::Params) -> Entry {
    Entry { name, family: &BIKE, category, algorithm: Algorithm::Bike(params) }
}

/// Some entries, then the four variants of each size of Classic McEliece.
macro_rules! table {
    ($($entry:expr),*; $($name:literal $size:ident,)*) => {
        &[$($entry,)* $(
            mceliece($name, Size::$size, ""),
            mceliece(concat!($name, "f"), Size::$size, "f"),
            mceliece(concat!($name, "pc"), Size::$size, "pc"),
            mceliece(concat!($name, "pcf"), Size::$size, "pcf"),
        )*]
    };
}

static TABLE: &[Entry] = table![
    hqc("hqc-1", 1, hqc::Params::LEVEL_1),
    hqc("hqc-3", 3, hqc::Params::LEVEL_3),
    hqc("hqc-5", 5, hqc::Params::LEVEL_5),
    bike("bike-1", 1, bike::Params::LEVEL_1),
    bike("bike-3", 3, bike::Params::LEVEL_3),
    bike("bike-5", 5, bike::Params::LEVEL_5);
    "mceliece348864" N3488T64,
    "mceliece460896" N4608T96,
    "mceliece6688128" N6688T128,
    "mceliece6960119" N6960T119,
    "mceliece8192128" N8192T128,
];

impl Scheme {
    /// The scheme to use without a reason for another. Later releases may choose differently;
    /// stored keys name their own scheme, and are not affected.
    pub const DEFAULT: Self = Self::named("hqc-1").unwrap();

    /// Every scheme.
    pub fn all() -> impl ExactSizeIterator<Item = Self> + Clone {
        (0..TABLE.len() as u8).map(Self)
    }

    /// The scheme of this name, in any case. It works in constants, and so can size arrays:
    ///
    /// ```
    /// use codekem::Scheme;
    ///
    /// const SCHEME: Scheme = Scheme::named("mceliece348864f").unwrap();
    /// let ciphertext = [0u8; SCHEME.ciphertext_len()];
    /// ```
    pub const fn named(name: &str) -> Option<Self> {
        let mut i = 0;
        while i < TABLE.len() {
            if TABLE[i].name.eq_ignore_ascii_case(name) {
                return Some(Self(i as u8));
            }
            i += 1;
        }
        None
    }

    /// The name, in lower case.
    pub const fn name(self) -> &'static str {
        self.entry().name
    }

    /// The revision of the specification whose bytes this release gives.
    pub const fn revision(self) -> &'static str {
        self.entry().family.revision
    }

    /// How far the scheme can be relied on.
    pub const fn trust(self) -> Trust {
        self.entry().family.trust
    }

    /// The reason for [`trust`](Self::trust), in one line.
    pub const fn reason(self) -> &'static str {
        self.entry().family.reason
    }

    /// The NIST security category that the scheme's designers claim: 1, 3 or 5.
    pub const fn category(self) -> u8 {
        self.entry().category
    }

    /// The bytes in a [`kem::PublicKey`](crate::kem::PublicKey).
    pub const fn public_key_len(self) -> usize {
        self.algorithm().lengths().public_key
    }

    /// The bytes in a [`kem::SecretKey`](crate::kem::SecretKey).
    pub const fn secret_key_len(self) -> usize {
        self.algorithm().lengths().secret_key
    }

    /// The bytes in a [`kem::PreparedKey`](crate::kem::PreparedKey). It may change between releases.
    pub const fn prepared_key_len(self) -> usize {
        self.algorithm().lengths().prepared_key
    }

    /// The bytes that [`PublicKey::prepare_in`](crate::kem::PublicKey::prepare_in) needs, which
    /// may be none. It may change between releases.
    pub const fn prepared_public_key_len(self) -> usize {
        self.algorithm().lengths().prepared_public_key
    }

    /// The bytes in a KEM ciphertext.
    pub const fn ciphertext_len(self) -> usize {
        self.algorithm().lengths().ciphertext
    }

    /// The bytes in a [`kem::SharedSecret`](crate::kem::SharedSecret).
    pub const fn shared_secret_len(self) -> usize {
        crate::kem::SharedSecret::LEN
    }

    /// The bytes in a seed for [`kem::from_seed_in`](crate::kem::from_seed_in).
    pub const fn seed_len(self) -> usize {
        self.algorithm().lengths().seed
    }

    /// The bytes of working memory that key generation needs. It may change between releases.
    pub const fn scratch_len(self) -> usize {
        self.algorithm().lengths().scratch
    }

    pub(crate) const fn algorithm(self) -> &'static Algorithm {
        &self.entry().algorithm
    }

    const fn entry(self) -> &'static Entry {
        &TABLE[self.0 as usize]
    }
}

impl FromStr for Scheme {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        Self::named(name).ok_or(Error::UnknownScheme { name: Name::new(name.as_bytes()) })
    }
}

impl fmt::Display for Scheme {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Debug for Scheme {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Display for Trust {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Recommended => "recommended",
            Self::Caution => "caution",
            Self::Research => "research",
        })
    }
}
