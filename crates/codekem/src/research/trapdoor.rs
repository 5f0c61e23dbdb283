//! What all four families are at heart: a map from k bits and an error of weight t to a word,
//! which the secret key undoes. For Niederreiter, k is zero.

use super::options::Method;
use super::scheme::Code;
use super::{Options, Scheme, refuse};
use crate::Error;
use alloc::{boxed::Box, vec, vec::Vec};
use codekem_arch::Backend;
use codekem_goppa::research::{self as goppa, patterson::Roots};
use codekem_math::bits;
use codekem_mdpc::research::{self as mdpc, decoding, hybrid::REJECTION_LEN};
use zeroize::Zeroizing;

/// A trapdoor's sizes, in bits.
#[derive(Clone, Copy)]
pub(super) struct Shape {
    pub k: usize,
    pub n: usize,
    pub t: usize,
    pub word: usize,
}

impl Shape {
    pub fn of(scheme: Scheme) -> Self {
        let (k, n, t, word) = match scheme.0 {
            Code::MdpcMcEliece(p) => (p.k(), p.n(), p.t(), p.n()),
            Code::MdpcNiederreiter(p) => (0, p.n(), p.t(), p.r()),
            Code::GoppaMcEliece(p, _) => (p.k(), p.n(), p.t(), p.n()),
            Code::GoppaNiederreiter(p) => (0, p.n(), p.t(), p.n() - p.k()),
        };
        Self { k, n, t, word }
    }
}

pub(super) enum Public {
    MdpcMcEliece(mdpc::PublicKey),
    MdpcNiederreiter(mdpc::PublicKey),
    GoppaMcEliece(goppa::mceliece::PublicKey),
    GoppaNiederreiter(goppa::niederreiter::PublicKey),
}

pub(super) enum Secret {
    MdpcMcEliece(mdpc::SecretKey),
    MdpcNiederreiter(mdpc::SecretKey, Zeroizing<[u8; REJECTION_LEN]>),
    GoppaMcEliece(Box<goppa::mceliece::SecretKey>),
    GoppaNiederreiter(Box<goppa::niederreiter::SecretKey>),
}

impl Public {
    /// The word of `message`, which has k bits, and `error`.
    pub fn apply(&self, message: &[u8], error: &[u32], options: &mut Options) -> Vec<u8> {
        let (word, step) = match self {
            Self::GoppaMcEliece(key) => {
                return key.encrypt(message, error, &mut |step| options.lap(step));
            }
            Self::MdpcMcEliece(key) => (mdpc::mceliece::encrypt(key, message, error), "m·G + e"),
            Self::MdpcNiederreiter(key) => (mdpc::niederreiter::encrypt(key, error), "syndrome"),
            Self::GoppaNiederreiter(key) => (key.encrypt(error), "syndrome"),
        };
        options.lap(step);
        word
    }
}

/// A secret key, with the decoder that was chosen for it.
pub(super) struct Inverse<'a> {
    pub shape: Shape,
    pub key: Decoding<'a>,
}

pub(super) enum Decoding<'a> {
    MdpcMcEliece(&'a mdpc::SecretKey, decoding::Decoder),
    MdpcNiederreiter(&'a mdpc::SecretKey, &'a [u8; REJECTION_LEN], decoding::Decoder),
    GoppaMcEliece(&'a goppa::mceliece::SecretKey, Roots),
    GoppaNiederreiter(&'a goppa::niederreiter::SecretKey),
}

impl<'a> Inverse<'a> {
    pub fn new(scheme: Scheme, secret: &'a Secret, method: Method) -> Result<Self, Error> {
        let decoder = |key: &mdpc::SecretKey, rule| {
            let (params, tuning) = (key.public_key().params(), decoding::Tuning::default());
            decoding::Decoder::new(Backend::current(), params, rule, &tuning).map_err(refuse)
        };
        let key = match (secret, method) {
            (Secret::MdpcMcEliece(key), Method::BitFlipping(rule)) => {
                Decoding::MdpcMcEliece(key, decoder(key, rule)?)
            }
            (Secret::MdpcNiederreiter(key, rejection), Method::BitFlipping(rule)) => {
                Decoding::MdpcNiederreiter(key, rejection, decoder(key, rule)?)
            }
            (Secret::GoppaMcEliece(key), Method::Patterson(roots)) => {
                Decoding::GoppaMcEliece(key, roots)
            }
            (Secret::GoppaNiederreiter(key), Method::BerlekampMassey) => {
                Decoding::GoppaNiederreiter(key)
            }
            _ => return Err(refuse("the decoder is for another family of schemes")),
        };
        Ok(Self { shape: Shape::of(scheme), key })
    }

    /// The k bits and the error's ascending positions, if there are exactly t.
    pub fn apply(
        &mut self,
        word: &[u8],
        options: &mut Options,
    ) -> Option<(Zeroizing<Vec<u8>>, Vec<u32>)> {
        if !bits::has_len(word, self.shape.word) {
            return None;
        }
        let ((ref mut lap, find_error), n) = (options.callbacks(), self.shape.n);
        let (message, error) = match &mut self.key {
            Decoding::MdpcMcEliece(key, decoder) => {
                let (message, error) = mdpc::mceliece::decrypt(key, decoder, word)?;
                lap("decoding");
                (message.into(), error)
            }
            Decoding::MdpcNiederreiter(key, _, decoder) => {
                let error = mdpc::niederreiter::decrypt(key, decoder, word)?;
                lap("decoding");
                (Zeroizing::default(), error)
            }
            Decoding::GoppaMcEliece(key, roots) => match find_error {
                None => key.decrypt(word, *roots, lap)?,
                Some(find_error) => key.decrypt_with(word, lap, |word, lap| {
                    let mut error = Zeroizing::new(vec![0; word.len()]);
                    find_error(word, &mut error).then(|| lap("decoding"))?;
                    let ones = (0..n).filter(|j| error[j / 8] >> (j % 8) & 1 != 0);
                    Some(ones.map(|j| j as u32).collect())
                })?,
            },
            Decoding::GoppaNiederreiter(key) => (Zeroizing::default(), key.decrypt(word, lap)?),
        };
        (error.len() == self.shape.t).then_some((message, error))
    }
}
