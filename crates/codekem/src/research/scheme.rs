//! A family with its parameters, and how it is written.

use super::options::{Decoder, Mode};
use super::{refuse, sets::SETS};
use crate::{Error, Name, Trust};
use alloc::{format, string::String, vec::Vec};
use codekem_goppa::research::{self as goppa, mceliece::Form};
use codekem_mdpc::research::{self as mdpc, hybrid::REJECTION_LEN};
use core::{fmt, str::FromStr};

/// One of the four families, at a paper's parameters or at any others.
///
/// It is written as a set's name, or as a family's or a set's name followed by parameters:
///
/// ```
/// use codekem::research::Scheme;
///
/// let named: Scheme = "qcmdpc-mceliece-4800".parse()?;
/// assert_eq!(named, "qcmdpc-mceliece:n0=2,r=4800,w=90,t=84".parse()?);
/// let textbook_key: Scheme = "goppa-mceliece-2048-51:key=textbook".parse()?;
/// assert_eq!(textbook_key.to_string(), "goppa-mceliece:m=11,n=2048,t=51,key=textbook");
/// # Ok::<(), codekem::Error>(())
/// ```
///
/// Unless they are given, n0 is 2, n is 2^m, m is the least that n allows, and `key` is
/// `systematic`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Scheme(pub(super) Code);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Code {
    MdpcMcEliece(mdpc::Params),
    MdpcNiederreiter(mdpc::Params),
    GoppaMcEliece(goppa::Params, Form),
    GoppaNiederreiter(goppa::Params),
}

impl Scheme {
    /// The papers' parameter sets.
    pub fn all() -> impl ExactSizeIterator<Item = Self> + Clone {
        SETS.iter().map(|&(_, code)| Self(code))
    }

    /// `qcmdpc-mceliece`, `qcmdpc-niederreiter`, `goppa-mceliece` or `goppa-niederreiter`.
    #[doc(hidden)]
    pub const fn family(self) -> &'static str {
        match self.0 {
            Code::MdpcMcEliece(_) => "qcmdpc-mceliece",
            Code::MdpcNiederreiter(_) => "qcmdpc-niederreiter",
            Code::GoppaMcEliece(..) => "goppa-mceliece",
            Code::GoppaNiederreiter(_) => "goppa-niederreiter",
        }
    }

    /// Every parameter, as in `n0=2,r=4800,w=90,t=84`.
    pub fn parameters(self) -> String {
        let goppa = |p: goppa::Params| format!("m={},n={},t={}", p.m(), p.n(), p.t());
        match self.0 {
            Code::MdpcMcEliece(p) | Code::MdpcNiederreiter(p) => {
                format!("n0={},r={},w={},t={}", p.n0(), p.r(), p.w(), p.t())
            }
            Code::GoppaMcEliece(p, Form::Systematic) => goppa(p) + ",key=systematic",
            Code::GoppaMcEliece(p, Form::Textbook) => goppa(p) + ",key=textbook",
            Code::GoppaNiederreiter(p) => goppa(p),
        }
    }

    /// Always [`Trust::Research`].
    pub const fn trust(self) -> Trust {
        Trust::Research
    }

    /// Why the scheme is for study only, in one line.
    pub const fn reason(self) -> &'static str {
        match self.0 {
            Code::MdpcMcEliece(_) => {
                "decoding failures reveal a reused key (the reaction attack), and the \
                 Kobara-Imai conversion does not stop that"
            }
            Code::MdpcNiederreiter(_) => {
                "decoding failures reveal a reused key (the reaction attack), and hybrid \
                 encryption does not stop that"
            }
            Code::GoppaMcEliece(..) => "the time that decryption takes depends on secrets",
            Code::GoppaNiederreiter(_) => {
                "without a KEM around it, equal messages give equal ciphertexts"
            }
        }
    }

    /// The ways in which the scheme encrypts. The first is the default.
    pub const fn modes(self) -> &'static [Mode] {
        match self.0 {
            Code::MdpcMcEliece(_) | Code::GoppaMcEliece(..) => &[Mode::KobaraImai, Mode::Textbook],
            Code::MdpcNiederreiter(_) => &[Mode::Hybrid, Mode::Textbook],
            Code::GoppaNiederreiter(_) => &[Mode::Textbook],
        }
    }

    /// The decoders that decrypt it. The first is the default.
    pub fn decoders(self) -> Vec<Decoder> {
        Decoder::all_for(self.0)
    }

    /// The bytes in a public key, after its [`Label`](super::Label).
    pub fn public_key_len(self) -> usize {
        match self.0 {
            Code::MdpcMcEliece(p) | Code::MdpcNiederreiter(p) => mdpc::PublicKey::len(p),
            Code::GoppaMcEliece(p, form) => goppa::mceliece::PublicKey::len(p, form),
            Code::GoppaNiederreiter(p) => goppa::niederreiter::PublicKey::len(p),
        }
    }

    /// The bytes in a secret key, after its [`Label`](super::Label).
    pub fn secret_key_len(self) -> usize {
        match self.0 {
            Code::MdpcMcEliece(p) => mdpc::SecretKey::len(p),
            Code::MdpcNiederreiter(p) => mdpc::SecretKey::len(p) + REJECTION_LEN,
            Code::GoppaMcEliece(p, form) => goppa::mceliece::SecretKey::len(p, form),
            Code::GoppaNiederreiter(p) => goppa::niederreiter::SecretKey::len(p),
        }
    }
}

/// The parameters given so far.
#[derive(Default)]
struct Given {
    n0: Option<usize>,
    r: Option<usize>,
    w: Option<usize>,
    m: Option<usize>,
    n: Option<usize>,
    t: Option<usize>,
    key: Option<Form>,
}

impl Given {
    /// Later values replace earlier ones.
    fn read(&mut self, family: &str, list: &str) -> Result<(), &'static str> {
        for item in list.split(',') {
            let (name, value) = item.split_once('=').ok_or("a parameter is written as t=84")?;
            let slot = match (family.starts_with("goppa"), name) {
                (_, "key") if family == "goppa-mceliece" => {
                    self.key = Some(match value {
                        "systematic" => Form::Systematic,
                        "textbook" => Form::Textbook,
                        _ => return Err("the key is systematic or textbook"),
                    });
                    continue;
                }
                (_, "key") => return Err("only goppa-mceliece has a choice of key"),
                (_, "t") => &mut self.t,
                (true, "m") => &mut self.m,
                (true, "n") => &mut self.n,
                (true, _) => return Err("the parameters of a Goppa code are m, n and t"),
                (false, "n0") => &mut self.n0,
                (false, "r") => &mut self.r,
                (false, "w") => &mut self.w,
                (false, _) => return Err("the parameters of a QC-MDPC code are n0, r, w and t"),
            };
            let number = value.parse::<u32>();
            *slot = Some(number.map_err(|_| "a parameter is a whole number below 2^32")? as usize);
        }
        Ok(())
    }

    fn mdpc(&self) -> Result<mdpc::Params, &'static str> {
        let (Some(r), Some(w), Some(t)) = (self.r, self.w, self.t) else {
            return Err("a QC-MDPC code needs r, w and t");
        };
        mdpc::Params::new(self.n0.unwrap_or(2), r, w, t)
    }

    fn goppa(&self) -> Result<goppa::Params, &'static str> {
        let least = |n: usize| (usize::BITS - n.saturating_sub(1).leading_zeros()) as usize;
        let (Some(m), Some(t)) = (self.m.or(self.n.map(least)), self.t) else {
            return Err("a Goppa code needs t, and m or n");
        };
        goppa::Params::new(m, self.n.unwrap_or(1 << m.min(16)), t)
    }
}

impl FromStr for Scheme {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let text = text.to_ascii_lowercase();
        let (name, list) = text.split_once(':').map_or((&*text, None), |(a, b)| (a, Some(b)));
        let set = SETS.iter().find(|(set, _)| *set == name).map(|&(_, code)| Self(code));
        let like = set.or(Self::all().find(|scheme| scheme.family() == name));
        let like = like.ok_or_else(|| {
            // A secret may have a colon in it, but no list of parameters after that.
            let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"=,".contains(&byte);
            let is_list = list.is_some_and(|list| list.contains('=') && list.bytes().all(is_plain));
            let name = if is_list { name } else { &text };
            Error::UnknownScheme { name: Name::new(name.as_bytes()) }
        })?;

        let mut given = Given::default();
        for list in set.map(Self::parameters).as_deref().into_iter().chain(list) {
            given.read(like.family(), list).map_err(refuse)?;
        }
        let form = given.key.unwrap_or(Form::Systematic);
        let code = match like.0 {
            Code::MdpcMcEliece(_) => given.mdpc().map(Code::MdpcMcEliece),
            Code::MdpcNiederreiter(_) => given.mdpc().map(Code::MdpcNiederreiter),
            Code::GoppaMcEliece(..) => given.goppa().map(|p| Code::GoppaMcEliece(p, form)),
            Code::GoppaNiederreiter(_) => given.goppa().map(Code::GoppaNiederreiter),
        };
        code.map(Self).map_err(refuse)
    }
}

impl fmt::Display for Scheme {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match SETS.iter().find(|(_, code)| *code == self.0) {
            Some((name, _)) => f.pad(name),
            None => f.pad(&format!("{}:{}", self.family(), self.parameters())),
        }
    }
}

impl fmt::Debug for Scheme {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
