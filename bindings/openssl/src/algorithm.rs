//! What OpenSSL knows by name: each scheme, and each TLS group.

use codekem::Scheme;
use codekem_tls::Group;

#[derive(Clone, Copy, PartialEq)]
pub enum Algorithm {
    Bare(Scheme),
    Group(Group),
}

/// The tables of functions that `$module::functions::<INDEX>()` gives for each algorithm in turn.
/// OpenSSL does not tell a constructor which name it was called for, so each needs its own.
macro_rules! for_each_index {
    ($functions:ident) => {
        crate::algorithm::for_each_index!($functions;
            0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23
            24 25 26 27 28 29 30 31 32 33 34 35 36 37 38 39 40 41 42 43 44 45 46 47)
    };
    ($functions:ident; $($index:literal)*) => {{
        const _: () = assert!([$($index),*].len() >= crate::algorithm::Algorithm::COUNT);
        &[$($functions::<$index>()),*]
    }};
}
pub(crate) use for_each_index;

impl Algorithm {
    pub const COUNT: usize = Scheme::ALL.len() + Group::ALL.len();

    pub fn at(index: usize) -> Self {
        match index.checked_sub(Scheme::ALL.len()) {
            None => Self::Bare(Scheme::ALL[index]),
            Some(index) => Self::Group(Group::ALL[index]),
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Bare(scheme) => scheme.name(),
            Self::Group(group) => group.name(),
        }
    }

    /// All its names, as OpenSSL lists them.
    pub fn names(self) -> String {
        match self {
            Self::Bare(scheme) => format!("{scheme}:{}", scheme.oid()),
            Self::Group(group) => group.name().into(),
        }
    }

    pub fn description(self) -> String {
        match self {
            Self::Bare(it) => {
                format!("{it}, revision {} ({}: {})", it.revision(), it.trust(), it.reason())
            }
            Self::Group(it) => format!("TLS 1.3 group {:#06X}", it.code_point()),
        }
    }

    /// NIST's categories 1, 3 and 5 stand for AES with 128, 192 and 256 bits.
    pub fn category(self) -> usize {
        match self {
            Self::Bare(scheme) => scheme.category().into(),
            Self::Group(group) => usize::from(group.security_bits()) / 32 - 3,
        }
    }

    pub fn security_bits(self) -> usize {
        32 * (self.category() + 3)
    }

    pub fn ciphertext_len(self) -> usize {
        match self {
            Self::Bare(scheme) => scheme.ciphertext_len(),
            Self::Group(group) => group.reply_len(),
        }
    }

    pub fn secret_len(self) -> usize {
        match self {
            Self::Bare(scheme) => scheme.shared_secret_len(),
            Self::Group(group) => group.secret_len(),
        }
    }
}

#[test]
fn oids_differ_within_what_openssl_keeps_of_them() {
    let kept = |scheme: Scheme| &scheme.oid()[..scheme.oid().len().min(49)];
    let distinct = std::collections::BTreeSet::from_iter(Scheme::all().map(kept));
    assert_eq!(distinct.len(), Scheme::all().len());
}
