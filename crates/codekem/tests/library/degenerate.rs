//! Public keys that would keep nothing secret are refused.

use crate::{SMALL, message, rng};
use codekem::kem::{self, Encapsulator, PublicKey};
use codekem::{Error, Identity, Recipient, Scheme};

const LOPSIDED: &str = "mostly zeros or mostly ones";

/// Encapsulates from the whole key and from its pieces, which must agree.
fn encapsulate(scheme: Scheme, key: &[u8]) -> Result<(), Error> {
    let whole = PublicKey::from_bytes(scheme, key).and_then(|key| key.encapsulate(&mut rng()));
    let (most, end) = key.split_at(key.len() - 300);
    for size in [1, 7, 255, 256, 300] {
        let mut stream = Encapsulator::new(scheme, &mut rng())?;
        let mut ciphertext = vec![0; scheme.ciphertext_len()];
        let streamed = [most]
            .into_iter()
            .chain(end.chunks(size))
            .chain([&[][..]])
            .try_for_each(|piece| stream.update(piece))
            .and_then(|()| stream.finish(&mut ciphertext));
        assert_eq!(streamed.map(|secret| (ciphertext, secret)), whole, "{scheme}");
    }
    whole.map(drop)
}

#[test]
fn zeros_and_the_polynomial_one_are_refused() {
    for scheme in Scheme::all() {
        let mut key = vec![0; scheme.public_key_len()];
        assert!(message(encapsulate(scheme, &key)).contains(LOPSIDED));
        key[0] = 1;
        assert!(message(encapsulate(scheme, &key)).contains(LOPSIDED));
    }
}

#[test]
fn real_keys_pass_until_their_end_is_lost() {
    for scheme in Scheme::all() {
        let mut key = kem::generate(scheme, &mut rng()).unwrap().0.as_bytes().to_vec();
        assert_eq!(encapsulate(scheme, &key), Ok(()));
        key[scheme.public_key_len() - 200..].fill(0);
        assert!(message(encapsulate(scheme, &key)).contains(LOPSIDED));
    }
}

/// One bit at either end of the sample tips the balance, and one just before it does not.
#[test]
fn the_limits_are_a_quarter_and_three_quarters() {
    let len = SMALL.public_key_len();
    for (fill, bit) in [(0x03, 0x01), (0x3f, 0x40)] {
        for (back, is_sound) in [(1, false), (256, false), (257, true)] {
            let mut key = vec![fill; len];
            key[len - back] ^= bit;
            assert_eq!(encapsulate(SMALL, &key).is_ok(), is_sound);
        }
    }
}

/// Reads a real recipient, but with `part` at `back` bytes from its end.
fn read_edited(scheme: Scheme, back: usize, part: &[u8]) -> Result<(), Error> {
    let mut bytes = Identity::from_seed(scheme, &[1; 32]).expand().recipient().as_bytes().to_vec();
    bytes[scheme.recipient_len() - back..][..part.len()].copy_from_slice(part);
    Recipient::from_bytes(&bytes).map(drop)
}

#[test]
fn a_recipient_with_a_lopsided_part_is_refused() {
    for scheme in [Scheme::DEFAULT, "bike-1".parse().unwrap(), SMALL] {
        let len = scheme.public_key_len();
        let found = message(read_edited(scheme, len + 1216, &vec![0; len]));
        assert!(found.contains(&format!("its code is {LOPSIDED}")), "{found}");
    }
    // Every coefficient is 0, or 0x7ff.
    for t in [[0; 3], [0xff, 0xf7, 0x7f]] {
        let found = message(read_edited(Scheme::DEFAULT, 1216, &t.repeat(384)));
        assert_eq!(found, format!("not a valid recipient: its ML-KEM key is {LOPSIDED}"));
    }
}

#[test]
fn a_recipient_with_a_point_of_low_order_is_refused() {
    let small = |u: u8| std::array::from_fn(|i| if i == 0 { u } else { 0 });
    let near_p = |low: u8| [&[low][..], &[0xff; 30], &[0x7f]].concat().try_into().unwrap();
    // Those of the curve, that of order 4 on its twist, and then 0 and 1 as p and p + 1.
    let curve = curve25519_dalek::constants::EIGHT_TORSION.map(|point| point.to_montgomery().0);
    let low = curve.into_iter().chain([0xec, 0xed, 0xee].map(near_p));
    for top_bit in [0, 0x80] {
        let read = |mut u: [u8; 32]| {
            u[31] |= top_bit;
            read_edited(Scheme::DEFAULT, 32, &u)
        };
        for u in low.clone() {
            let found = message(read(u));
            assert_eq!(found, "not a valid recipient: its X25519 key is a point of low order");
        }
        for u in [small(2), small(9), near_p(0xeb), near_p(0xef)] {
            assert_eq!(read(u), Ok(()));
        }
    }
}
