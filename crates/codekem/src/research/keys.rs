//! Keys, and the three operations.

use super::scheme::Code;
use super::trapdoor::{Decoding, Inverse, Public, Secret};
use super::{Encryptor, Kind, Label, Mode, Options, Scheme};
use super::{gamma, no_randomness, refuse, source, textbook};
use crate::Error;
use crate::buffer::debug_as_scheme;
use alloc::{boxed::Box, vec::Vec};
use codekem_arch::Backend;
use codekem_goppa::research::{mceliece, niederreiter};
use codekem_math::constant_weight::Source;
use codekem_mdpc::research::{self as mdpc, hybrid};
use rand_core::TryCryptoRng;
use zeroize::Zeroizing;

/// A key that encrypts.
pub struct PublicKey {
    scheme: Scheme,
    pub(super) trapdoor: Public,
}

/// A key that decrypts. It is wiped when it is dropped.
pub struct SecretKey {
    scheme: Scheme,
    trapdoor: Secret,
}

/// Makes a key pair.
pub fn generate(
    scheme: Scheme,
    mut options: Options,
    rng: &mut (impl TryCryptoRng + ?Sized),
) -> Result<(PublicKey, SecretKey), Error> {
    let (public, secret) = trapdoors(scheme, &mut |step| options.lap(step), &mut source(rng))?;
    Ok((PublicKey { scheme, trapdoor: public }, SecretKey { scheme, trapdoor: secret }))
}

fn trapdoors(
    scheme: Scheme,
    lap: &mut dyn FnMut(&'static str),
    source: Source,
) -> Result<(Public, Secret), Error> {
    let backend = Backend::current();
    let seed = |source: Source| {
        let mut seed = Zeroizing::new([0; 32]);
        source(&mut *seed).map(|()| seed).map_err(no_randomness)
    };
    let mut quasi_cyclic = |params, source: Source| {
        let secret = mdpc::generate(backend, params, source).map_err(no_randomness)?;
        lap("sampling, inversion and products");
        Ok::<_, Error>((secret.public_key().clone(), secret))
    };
    Ok(match scheme.0 {
        Code::MdpcMcEliece(params) => {
            let (public, secret) = quasi_cyclic(params, source)?;
            (Public::MdpcMcEliece(public), Secret::MdpcMcEliece(secret))
        }
        Code::MdpcNiederreiter(params) => {
            let (public, secret) = quasi_cyclic(params, source)?;
            (Public::MdpcNiederreiter(public), Secret::MdpcNiederreiter(secret, seed(source)?))
        }
        Code::GoppaMcEliece(params, form) => {
            let keys = mceliece::generate(backend, params, form, &*seed(source)?, lap);
            let (public, secret) = keys.map_err(refuse)?;
            (Public::GoppaMcEliece(public), Secret::GoppaMcEliece(Box::new(secret)))
        }
        Code::GoppaNiederreiter(params) => {
            let keys = niederreiter::generate(backend, params, &*seed(source)?, lap);
            let (public, secret) = keys.map_err(refuse)?;
            (Public::GoppaNiederreiter(public), Secret::GoppaNiederreiter(Box::new(secret)))
        }
    })
}

impl PublicKey {
    /// Reads what [`to_bytes`](Self::to_bytes) wrote.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let ((scheme, body), backend) =
            (Label::expect(Kind::PublicKey, bytes)?, Backend::current());
        Error::check_len("public key", bytes, bytes.len() - body.len() + scheme.public_key_len())?;
        let quasi_cyclic = |params| mdpc::PublicKey::from_bytes(backend, params, body);
        let trapdoor = match scheme.0 {
            Code::MdpcMcEliece(params) => quasi_cyclic(params).map(Public::MdpcMcEliece),
            Code::MdpcNiederreiter(params) => quasi_cyclic(params).map(Public::MdpcNiederreiter),
            Code::GoppaMcEliece(params, form) => {
                mceliece::PublicKey::from_bytes(backend, params, form, body)
                    .map(Public::GoppaMcEliece)
            }
            Code::GoppaNiederreiter(params) => {
                niederreiter::PublicKey::from_bytes(backend, params, body)
                    .map(Public::GoppaNiederreiter)
            }
        };
        Ok(Self { scheme, trapdoor: trapdoor.map_err(|why| Kind::PublicKey.malformed(why))? })
    }

    /// A [`Label`], then the key.
    pub fn to_bytes(&self) -> Vec<u8> {
        Label::new(Kind::PublicKey, self.scheme).join(&match &self.trapdoor {
            Public::MdpcMcEliece(key) | Public::MdpcNiederreiter(key) => key.to_bytes(),
            Public::GoppaMcEliece(key) => key.to_bytes(),
            Public::GoppaNiederreiter(key) => key.to_bytes(),
        })
    }

    /// The key's scheme.
    pub fn scheme(&self) -> Scheme {
        self.scheme
    }

    /// Encrypts a message of any length. The ciphertext starts with a [`Label`].
    pub fn encrypt(
        &self,
        message: &[u8],
        mut options: Options,
        rng: &mut (impl TryCryptoRng + ?Sized),
    ) -> Result<Vec<u8>, Error> {
        let mode = options.mode_for(self.scheme)?;
        let body = match (mode, &self.trapdoor) {
            (Mode::Textbook, _) => {
                let mut encryptor = Encryptor::new(self, options);
                return Ok([encryptor.update(message, rng)?, encryptor.finish(rng)?].concat());
            }
            (_, Public::MdpcNiederreiter(key)) => hybrid::encrypt(key, message, &mut source(rng))
                .inspect(|_| options.lap("KEM, CBC and CMAC")),
            _ => gamma::encrypt(self, message, &mut options, &mut source(rng)),
        };
        Ok(Label::new(Kind::Ciphertext(mode), self.scheme).join(&body.map_err(no_randomness)?))
    }
}

impl SecretKey {
    /// Reads what [`to_bytes`](Self::to_bytes) wrote.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let ((scheme, body), backend) =
            (Label::expect(Kind::SecretKey, bytes)?, Backend::current());
        Error::check_len("secret key", bytes, bytes.len() - body.len() + scheme.secret_key_len())?;
        let trapdoor = match scheme.0 {
            Code::MdpcMcEliece(params) => {
                mdpc::SecretKey::from_bytes(backend, params, body).map(Secret::MdpcMcEliece)
            }
            Code::MdpcNiederreiter(params) => {
                let (body, rejection) = body.split_last_chunk().expect("the length was checked");
                mdpc::SecretKey::from_bytes(backend, params, body)
                    .map(|key| Secret::MdpcNiederreiter(key, Zeroizing::new(*rejection)))
            }
            Code::GoppaMcEliece(params, form) => {
                mceliece::SecretKey::from_bytes(backend, params, form, body)
                    .map(|key| Secret::GoppaMcEliece(Box::new(key)))
            }
            Code::GoppaNiederreiter(params) => {
                niederreiter::SecretKey::from_bytes(backend, params, body)
                    .map(|key| Secret::GoppaNiederreiter(Box::new(key)))
            }
        };
        Ok(Self { scheme, trapdoor: trapdoor.map_err(|why| Kind::SecretKey.malformed(why))? })
    }

    /// A [`Label`], then the key.
    pub fn to_bytes(&self) -> Zeroizing<Vec<u8>> {
        let body = match &self.trapdoor {
            Secret::MdpcMcEliece(key) => key.to_bytes(),
            Secret::MdpcNiederreiter(key, rejection) => {
                [&key.to_bytes()[..], &rejection[..]].concat().into()
            }
            Secret::GoppaMcEliece(key) => key.to_bytes(),
            Secret::GoppaNiederreiter(key) => key.to_bytes(),
        };
        Label::new(Kind::SecretKey, self.scheme).join(&body).into()
    }

    /// The key's scheme.
    pub fn scheme(&self) -> Scheme {
        self.scheme
    }

    /// The secret code of a Goppa McEliece key, for [`Options::find_error`]: the field's degree m,
    /// the t + 1 coefficients of g from the constant term up, and the support.
    pub fn goppa_code(&self) -> Option<(usize, &[u16], &[u16])> {
        match &self.trapdoor {
            Secret::GoppaMcEliece(key) => Some(key.code()),
            _ => None,
        }
    }

    /// Decrypts. Whatever is wrong after the label, the error is [`Error::Undecryptable`].
    pub fn decrypt(
        &self,
        ciphertext: &[u8],
        mut options: Options,
    ) -> Result<Zeroizing<Vec<u8>>, Error> {
        let mode = options.mode_for(self.scheme)?;
        let mut inverse =
            Inverse::new(self.scheme, &self.trapdoor, options.method_for(self.scheme))?;
        let (scheme, body) = Label::expect(Kind::Ciphertext(mode), ciphertext)?;
        if scheme != self.scheme {
            return Err(Kind::Ciphertext(mode).malformed("it is for another scheme than the key"));
        }
        options.lap("set-up");
        let message = match (mode, &mut inverse.key) {
            (Mode::Textbook, _) => textbook::decrypt(&mut inverse, body, &mut options),
            (_, Decoding::MdpcNiederreiter(key, rejection, decoder)) => {
                hybrid::decrypt(key, rejection, decoder, body)
                    .inspect(|_| options.lap("KEM, CMAC and CBC"))
            }
            _ => gamma::decrypt(&mut inverse, body, &mut options),
        };
        message.ok_or(Error::Undecryptable)
    }
}

debug_as_scheme!(PublicKey, "PublicKey");
debug_as_scheme!(SecretKey, "SecretKey");
