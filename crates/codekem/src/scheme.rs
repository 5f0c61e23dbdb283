//! A scheme, as users name it and ask about it.

use crate::family::{Definition, Kem, Lengths, Sample};
use crate::kem::SecretKey;
use crate::table::{self, TABLE};
use crate::{Error, Name};
use core::hash::{Hash, Hasher};
use core::{fmt, str::FromStr};

/// A key-encapsulation mechanism with its parameters and its revision, such as `hqc-1`.
///
/// ```
/// let scheme: codekem::Scheme = "mceliece348864".parse()?;
/// assert_eq!(scheme.ciphertext_len(), 96);
/// # Ok::<(), codekem::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct Scheme(&'static Definition);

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

impl Scheme {
    /// The scheme to use without a reason for another. Later releases may choose differently;
    /// stored keys name their own scheme, and are not affected.
    pub const DEFAULT: Self = Self::named("hqc-1").unwrap();

    /// The table of schemes, for the C library's constant copy.
    #[doc(hidden)]
    pub const ALL: &[Self] = &{
        let (mut all, mut i) = ([Self(&TABLE[0]); TABLE.len()], 0);
        while i < all.len() {
            all[i] = Self(&TABLE[i]);
            i += 1;
        }
        all
    };

    /// Every scheme.
    pub fn all() -> impl ExactSizeIterator<Item = Self> + Clone {
        let added = table::added();
        (0..TABLE.len() + added.len())
            .map(|i| Self(TABLE.get(i).unwrap_or_else(|| &added[i - TABLE.len()])))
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
                return Some(Self(&TABLE[i]));
            }
            i += 1;
        }
        None
    }

    /// The name, in lower case. It stands for the same revision in every release, so that of a
    /// later revision ends in `/` and the revision.
    pub const fn name(self) -> &'static str {
        self.0.name
    }

    /// The revision of the specification whose bytes the scheme gives.
    pub const fn revision(self) -> &'static str {
        self.0.revision
    }

    /// The object identifier that standard key files give the scheme, in dotted form.
    pub const fn oid(self) -> &'static str {
        self.0.oid
    }

    /// How far the scheme can be relied on.
    pub const fn trust(self) -> Trust {
        self.0.trust
    }

    /// The reason for [`trust`](Self::trust), in one line.
    pub const fn reason(self) -> &'static str {
        self.0.reason
    }

    /// The NIST security category that the scheme's designers claim: 1, 3 or 5.
    pub const fn category(self) -> u8 {
        self.0.category
    }

    /// The bytes in a [`kem::PublicKey`](crate::kem::PublicKey).
    pub const fn public_key_len(self) -> usize {
        self.lengths().public_key
    }

    /// The bytes in a [`kem::SecretKey`](SecretKey).
    pub const fn secret_key_len(self) -> usize {
        self.lengths().secret_key
    }

    /// The bytes in a [`kem::PreparedKey`](crate::kem::PreparedKey). It may change between releases.
    pub const fn prepared_key_len(self) -> usize {
        self.lengths().prepared_secret_key
    }

    /// The bytes that [`PublicKey::prepare_in`](crate::kem::PublicKey::prepare_in) needs, which
    /// may be none. It may change between releases.
    pub const fn prepared_public_key_len(self) -> usize {
        self.lengths().prepared_public_key
    }

    /// The bytes in a KEM ciphertext.
    pub const fn ciphertext_len(self) -> usize {
        self.lengths().ciphertext
    }

    /// The bytes in a [`kem::SharedSecret`](crate::kem::SharedSecret).
    pub const fn shared_secret_len(self) -> usize {
        crate::kem::SharedSecret::LEN
    }

    /// The bytes in a seed for [`kem::from_seed_in`](crate::kem::from_seed_in).
    pub const fn seed_len(self) -> usize {
        self.lengths().seed
    }

    /// The bytes of working memory that key generation needs. It may change between releases.
    pub const fn scratch_len(self) -> usize {
        self.lengths().generation_scratch
    }

    /// The bytes that [`SecretKey::decapsulate_in`](crate::kem::SecretKey::decapsulate_in) needs,
    /// which may be none. It may change between releases.
    pub const fn decapsulation_scratch_len(self) -> usize {
        self.lengths().decapsulation_scratch
    }

    /// What the first line of its official known answers calls the scheme.
    #[doc(hidden)]
    pub const fn title(self) -> &'static str {
        self.0.title
    }

    /// The name of the scheme's family, such as `hqc`.
    #[doc(hidden)]
    pub const fn family(self) -> &'static str {
        self.0.family
    }

    /// The schemes that a slow check takes.
    #[doc(hidden)]
    pub fn sample(least: Sample) -> impl Iterator<Item = Self> + Clone {
        Self::all().filter(move |scheme| scheme.is_in_sample(least))
    }

    /// Whether [`sample`](Self::sample) gives this scheme.
    #[doc(hidden)]
    pub fn is_in_sample(self, least: Sample) -> bool {
        self.0.sample >= least
    }

    /// Whether bytes without a label are likely to be a secret key of this scheme.
    #[doc(hidden)]
    pub fn is_typical_secret_key(self, bytes: &[u8]) -> bool {
        SecretKey::from_bytes(self, bytes).is_ok() && self.kem().is_typical_secret_key(bytes)
    }

    /// Whether a ciphertext has the right length, and none of its padding bits set.
    #[doc(hidden)]
    pub fn is_well_formed_ciphertext(self, bytes: &[u8]) -> bool {
        bytes.len() == self.ciphertext_len()
            && self.kem().check_ciphertext(bytes).is_ok()
            && self.kem().has_clear_padding(bytes)
    }

    /// The fewest operations that a batch does together in both directions, if it ever does.
    #[doc(hidden)]
    pub fn least_batch(self) -> Option<usize> {
        const SEARCHED: usize = 1 << 12;
        let kem = self.kem();
        (1..SEARCHED).find(|&count| {
            kem.encapsulation_batch(count).count > 0 && kem.decapsulation_batch(count).count > 0
        })
    }

    /// The name without a revision.
    pub(crate) const fn stem(self) -> &'static str {
        let (name, mut len) = (self.name(), 0);
        while len < name.len() && name.as_bytes()[len] != b'/' {
            len += 1;
        }
        name.split_at(len).0
    }

    /// The scheme that a stored label names, or why there is none.
    pub(crate) fn labelled(stem: &[u8], revision: &[u8]) -> Result<Self, Error> {
        let mut revisions = Self::all().filter(|scheme| scheme.stem().as_bytes() == stem);
        let first = revisions.clone().next();
        let first = first.ok_or_else(|| Error::UnknownScheme { name: Name::new(stem) })?;
        let found = revisions.find(|scheme| scheme.revision().as_bytes() == revision);
        found.ok_or_else(|| Error::UnknownRevision { scheme: first, revision: Name::new(revision) })
    }

    pub(crate) const fn lengths(self) -> &'static Lengths {
        &self.0.lengths
    }

    pub(crate) const fn kem(self) -> &'static dyn Kem {
        self.0.kem
    }
}

impl PartialEq for Scheme {
    fn eq(&self, other: &Self) -> bool {
        self.name() == other.name()
    }
}

impl Eq for Scheme {}

impl Hash for Scheme {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.name().hash(state)
    }
}

/// Takes a name in any case, or `name/revision`.
impl FromStr for Scheme {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let is_named = |scheme: &Self| match text.split_once('/') {
            None => scheme.name().eq_ignore_ascii_case(text),
            Some((stem, revision)) => {
                scheme.stem().eq_ignore_ascii_case(stem)
                    && scheme.revision().eq_ignore_ascii_case(revision)
            }
        };
        let unknown = || Error::UnknownScheme { name: Name::new(text.as_bytes()) };
        Self::all().find(is_named).ok_or_else(unknown)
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

impl Trust {
    /// The level in one word, such as `recommended`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Recommended => "recommended",
            Self::Caution => "caution",
            Self::Research => "research",
        }
    }
}

impl fmt::Display for Trust {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
