//! BIKE, exchanged with liboqs.

mod exchange;

use codekem::Scheme;
use exchange::{Pair, exchange};
use oqs::kem::{Algorithm, Kem};

const SIGMA_LEN: usize = 32;

/// The specification's secret key is h0 ‖ h1 ‖ σ. liboqs puts the positions of the ones in h0
/// and h1 in front, and the public key before σ.
fn to_liboqs((pk, sk): &Pair) -> Vec<u8> {
    let (blocks, sigma) = sk.split_at(2 * pk.len());
    let ones = blocks.chunks(pk.len()).flat_map(|block| {
        (0..8 * block.len() as u32).filter(|&i| block[i as usize / 8] >> (i % 8) & 1 == 1)
    });
    let positions: Vec<u8> = ones.flat_map(u32::to_ne_bytes).collect();
    [&positions, blocks, pk, sigma].concat()
}

fn from_liboqs(pk: &[u8], sk: &[u8]) -> Pair {
    let (rest, sigma) = sk.split_at(sk.len() - SIGMA_LEN);
    let rest = rest.strip_suffix(pk).expect("the public key comes before σ");
    (pk.to_vec(), [&rest[rest.len() - 2 * pk.len()..], sigma].concat())
}

#[test]
fn liboqs_at_every_level() {
    oqs::init();
    for (name, algorithm) in [
        ("bike-1", Algorithm::BikeL1),
        ("bike-3", Algorithm::BikeL3),
        ("bike-5", Algorithm::BikeL5),
    ] {
        let peer = Kem::new(algorithm).unwrap();
        let (pk, sk) = peer.keypair().unwrap();
        exchange(
            Scheme::named(name).unwrap(),
            from_liboqs(pk.as_ref(), sk.as_ref()),
            |pk| {
                let (ct, secret) =
                    peer.encapsulate(peer.public_key_from_bytes(pk).unwrap()).unwrap();
                (ct.into_vec(), secret.into_vec())
            },
            |keys, ct| {
                let sk = to_liboqs(keys);
                let (sk, ct) = (peer.secret_key_from_bytes(&sk), peer.ciphertext_from_bytes(ct));
                peer.decapsulate(sk.unwrap(), ct.unwrap()).unwrap().into_vec()
            },
        );
    }
}
