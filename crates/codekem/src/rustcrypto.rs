//! RustCrypto's `kem` traits, with a marker type for each HQC and Classic McEliece
//! scheme. BIKE has none: the traits' array library lacks its sizes.
//!
//! ```
//! use codekem::rand_core::UnwrapErr;
//! use codekem::rustcrypto::McEliece348864f;
//! use kem::{Encapsulate, Kem, TryDecapsulate};
//!
//! let rng = &mut UnwrapErr(codekem::SysRng);
//! let (secret_key, public_key) = McEliece348864f::generate_keypair_from_rng(rng);
//! let (ciphertext, sent) = public_key.encapsulate_with_rng(rng);
//! assert_eq!(secret_key.try_decapsulate(&ciphertext), Ok(sent));
//! ```
//!
//! HQC's keys have `Decapsulate`, as ML-KEM's do. Classic McEliece refuses a ciphertext with a set
//! padding bit, so its keys have `TryDecapsulate`, with `try_decapsulate_slice`.
//!
//! The traits return a public key's bytes by value, which takes megabytes of stack for Classic
//! McEliece. [`EncapsulationKey::as_ref`] lends them instead.

use crate::kem::{PreparedKey, PublicKey, SharedSecret};
use crate::{Error, Scheme};
use ::kem::{Ciphertext, InvalidKey, Kem, Key, SharedKey};
use core::marker::PhantomData;
use hybrid_array::{ArraySize, sizes};
use rand_core::{CryptoRng, TryCryptoRng};
use zeroize::Zeroizing;

/// A marker type for one scheme.
pub trait Marker: Kem<EncapsulationKey = EncapsulationKey<Self>> + sealed::Sizes {
    /// The scheme.
    const SCHEME: Scheme;
}

mod sealed {
    pub trait Sizes {
        type PublicKey: super::ArraySize;
        type Seed: super::ArraySize;
    }
}

/// The public key of the scheme `K`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EncapsulationKey<K>(PublicKey<'static>, PhantomData<K>);

/// The secret key of the scheme `K`. It is imported and exported as its seed.
pub struct DecapsulationKey<K: Marker> {
    seed: Zeroizing<alloc::vec::Vec<u8>>,
    prepared: PreparedKey<'static>,
    public: EncapsulationKey<K>,
}

/// Copies bytes into the array type that the table of markers gives for them.
fn array<N: ArraySize>(bytes: &[u8]) -> hybrid_array::Array<u8, N> {
    hybrid_array::Array::from_fn(|i| bytes[i])
}

fn shared_key<K: Kem>(secret: SharedSecret) -> SharedKey<K> {
    array(secret.as_bytes())
}

impl<K> AsRef<PublicKey<'static>> for EncapsulationKey<K> {
    fn as_ref(&self) -> &PublicKey<'static> {
        &self.0
    }
}

impl<K: Marker> ::kem::KeySizeUser for EncapsulationKey<K> {
    type KeySize = K::PublicKey;
}

impl<K: Marker> ::kem::TryKeyInit for EncapsulationKey<K> {
    fn new(bytes: &Key<Self>) -> Result<Self, InvalidKey> {
        let key = PublicKey::from_bytes(K::SCHEME, bytes).map_err(|_| InvalidKey)?;
        Ok(Self(key.into_owned(), PhantomData))
    }
}

impl<K: Marker> ::kem::KeyExport for EncapsulationKey<K> {
    fn to_bytes(&self) -> Key<Self> {
        array(self.0.as_bytes())
    }
}

impl<K: Marker> ::kem::Encapsulate for EncapsulationKey<K> {
    type Kem = K;

    /// # Panics
    /// If `rng` keeps repeating itself. The trait has no way to report that.
    fn encapsulate_with_rng<R: CryptoRng + ?Sized>(
        &self,
        rng: &mut R,
    ) -> (Ciphertext<K>, SharedKey<K>) {
        let mut ciphertext = Ciphertext::<K>::default();
        let secret = self.0.encapsulate_into(rng, &mut ciphertext).expect("the generator is sound");
        (ciphertext, shared_key::<K>(secret))
    }
}

impl<K: Marker> ::kem::KeySizeUser for DecapsulationKey<K> {
    type KeySize = K::Seed;
}

impl<K: Marker> ::kem::KeyInit for DecapsulationKey<K> {
    fn new(seed: &Key<Self>) -> Self {
        let (public, secret) =
            crate::kem::from_seed(K::SCHEME, seed).expect("the type gives the length");
        let public = EncapsulationKey(public, PhantomData);
        Self { seed: Zeroizing::new(seed.to_vec()), prepared: secret.prepare(), public }
    }
}

impl<K: Marker> ::kem::KeyExport for DecapsulationKey<K> {
    fn to_bytes(&self) -> Key<Self> {
        array(&self.seed)
    }
}

impl<K: Marker> ::kem::Generate for DecapsulationKey<K> {
    fn try_generate_from_rng<R: TryCryptoRng + ?Sized>(rng: &mut R) -> Result<Self, R::Error> {
        let mut seed = Key::<Self>::default();
        let key = rng.try_fill_bytes(&mut seed).map(|()| ::kem::KeyInit::new(&seed));
        codekem_arch::wipe(&mut seed);
        key
    }
}

impl<K: Marker> ::kem::Decapsulator for DecapsulationKey<K> {
    type Kem = K;

    fn encapsulation_key(&self) -> &EncapsulationKey<K> {
        &self.public
    }
}

/// Implements the trait that suits a family: whether a ciphertext of the right length can fail.
macro_rules! decapsulation {
    (Decapsulate for $marker:ident) => {
        impl ::kem::Decapsulate for DecapsulationKey<$marker> {
            fn decapsulate(&self, ciphertext: &Ciphertext<$marker>) -> SharedKey<$marker> {
                let secret = self.prepared.decapsulate(ciphertext);
                shared_key::<$marker>(secret.expect("the type gives the length"))
            }
        }
    };
    (TryDecapsulate for $marker:ident) => {
        impl ::kem::TryDecapsulate for DecapsulationKey<$marker> {
            type Error = Error;

            fn try_decapsulate(
                &self,
                ciphertext: &Ciphertext<$marker>,
            ) -> Result<SharedKey<$marker>, Error> {
                self.prepared.decapsulate(ciphertext).map(shared_key::<$marker>)
            }
        }
    };
}

/// For `try_decapsulate_slice`.
impl From<core::array::TryFromSliceError> for Error {
    fn from(_: core::array::TryFromSliceError) -> Self {
        Self::Malformed { what: "ciphertext", why: "it has the wrong length" }
    }
}

/// For `?` after `try_decapsulate`, on a key that cannot fail.
impl From<core::convert::Infallible> for Error {
    fn from(never: core::convert::Infallible) -> Self {
        match never {}
    }
}

impl<K: Marker> core::fmt::Debug for DecapsulationKey<K> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_tuple("DecapsulationKey").field(&self.prepared).finish()
    }
}

/// Declares markers, given the sizes of their seed, public key and ciphertext. The compiler
/// checks those against the table of schemes. A marker is named as its scheme, unless that is given.
macro_rules! markers {
    ($($decapsulation:ident { $($seed:ident, $public_key:ident, $ciphertext:ident: $($marker:ident $(= $name:literal)?),+;)* })*) => {
        /// BIKE's sizes have no types.
        #[test]
        fn every_scheme_but_bike_has_a_marker() {
            let marked = [$($($($marker::SCHEME,)+)*)*];
            assert!(Scheme::all().filter(|scheme| scheme.family() != "bike").eq(marked));
        }
    $($($(
        #[doc = concat!("The scheme ", stringify!($marker), ".")]
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
        pub struct $marker;

        impl Kem for $marker {
            type DecapsulationKey = DecapsulationKey<Self>;
            type EncapsulationKey = EncapsulationKey<Self>;
            type SharedKeySize = sizes::U32;
            type CiphertextSize = sizes::$ciphertext;
        }

        decapsulation!($decapsulation for $marker);

        impl sealed::Sizes for $marker {
            type PublicKey = sizes::$public_key;
            type Seed = sizes::$seed;
        }

        impl Marker for $marker {
            const SCHEME: Scheme = Scheme::named([$($name,)? stringify!($marker)][0]).unwrap();
        }

        const _: () = assert!(
            $marker::SCHEME.seed_len() == size_of::<Key<DecapsulationKey<$marker>>>()
                && $marker::SCHEME.public_key_len() == size_of::<Key<EncapsulationKey<$marker>>>()
                && $marker::SCHEME.ciphertext_len() == size_of::<Ciphertext<$marker>>()
        );
    )+)*)*};
}

markers! {
    Decapsulate {
        U32, U2241, U4433: Hqc1 = "hqc-1";
        U32, U4514, U8978: Hqc3 = "hqc-3";
        U32, U7237, U14421: Hqc5 = "hqc-5";
    }
    TryDecapsulate {
        U32, U261120, U96: McEliece348864, McEliece348864f;
        U32, U261120, U128: McEliece348864pc, McEliece348864pcf;
        U32, U524160, U156: McEliece460896, McEliece460896f;
        U32, U524160, U188: McEliece460896pc, McEliece460896pcf;
        U32, U1044992, U208: McEliece6688128, McEliece6688128f;
        U32, U1044992, U240: McEliece6688128pc, McEliece6688128pcf;
        U32, U1047319, U194: McEliece6960119, McEliece6960119f;
        U32, U1047319, U226: McEliece6960119pc, McEliece6960119pcf;
        U32, U1357824, U208: McEliece8192128, McEliece8192128f;
        U32, U1357824, U240: McEliece8192128pc, McEliece8192128pcf;
    }
}
