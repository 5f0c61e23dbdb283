//! Classic McEliece, exchanged with `pqcrypto` and `pq-mceliece`.

mod exchange;

use codekem::rand_core::UnwrapErr;
use codekem::{Scheme, SysRng};
use exchange::exchange;
use pqcrypto_traits::kem::{Ciphertext as _, PublicKey as _, SecretKey as _, SharedSecret as _};

/// The peers keep whole matrices on the stack.
fn on_large_stack(test: fn()) {
    std::thread::Builder::new().stack_size(64 << 20).spawn(test).unwrap().join().unwrap();
}

macro_rules! pqcrypto {
    ($($module:ident)*) => {$(
        #[test]
        fn $module() {
            use pqcrypto_classicmceliece::$module as peer;
            on_large_stack(|| {
                let (pk, sk) = peer::keypair();
                exchange(
                    stringify!($module).parse().unwrap(),
                    (pk.as_bytes().to_vec(), sk.as_bytes().to_vec()),
                    |pk| {
                        let (secret, ct) = peer::encapsulate(&peer::PublicKey::from_bytes(pk).unwrap());
                        (ct.as_bytes().to_vec(), secret.as_bytes().to_vec())
                    },
                    |(_, sk), ct| {
                        let (sk, ct) = (peer::SecretKey::from_bytes(sk), peer::Ciphertext::from_bytes(ct));
                        peer::decapsulate(&ct.unwrap(), &sk.unwrap()).as_bytes().to_vec()
                    },
                )
            });
        }
    )*};
}

pqcrypto!(
    mceliece348864 mceliece348864f mceliece460896 mceliece460896f mceliece6688128
    mceliece6688128f mceliece6960119 mceliece6960119f mceliece8192128 mceliece8192128f
);

/// `pqcrypto` lacks the `pc` sets.
#[test]
fn pq_mceliece_on_the_iso_sets_with_confirmation() {
    on_large_stack(|| {
        let confirmed = |scheme: &Scheme| scheme.name().contains("pc") && scheme.category() > 1;
        let schemes: Vec<_> = Scheme::all().filter(confirmed).collect();
        assert_eq!(schemes.len(), 8);
        for scheme in schemes {
            let peer: pq_mceliece::Algorithm = scheme.name().parse().unwrap();
            let (pk, sk) = peer.generate_keypair(UnwrapErr(SysRng));
            exchange(
                scheme,
                (pk.value().to_vec(), sk.value().to_vec()),
                |pk| {
                    let pk = peer.encapsulation_key_from_bytes(pk).unwrap();
                    let (ct, secret) = pk.encapsulate(UnwrapErr(SysRng)).unwrap();
                    (ct.value().to_vec(), secret.value().to_vec())
                },
                |(_, sk), ct| {
                    let (sk, ct) =
                        (peer.decapsulation_key_from_bytes(sk), peer.ciphertext_from_bytes(ct));
                    sk.unwrap().decapsulate(&ct.unwrap()).unwrap().value().to_vec()
                },
            );
        }
    });
}
