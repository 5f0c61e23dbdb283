//! Bech32 (BIP 173) with no limit on length, as age uses it.
//!
//! The usual libraries index tables by the data and handle a character at a time. Identities are
//! secret and a McEliece recipient has millions of characters, so here no address or branch
//! depends on the data, and the alphabet is applied to a vector of characters at once.

use std::hint::black_box;
use zeroize::Zeroizing;

const ALPHABET: &[u8; 32] = b"qpzry9x8gf2tvdw0s3jn54khce6mua7l";
const GENERATOR: [u32; 5] = [0x3b6a57b2, 0x26508e6d, 0x1ea119fa, 0x3d4233dd, 0x2a1462b3];
pub const CHECKSUM_LEN: usize = 6;
/// Marks a character that was found in the alphabet.
const FOUND: u8 = 0x80;

/// Encodes `bytes` after `prefix`, which includes the separator `1`, and in the prefix's case.
pub fn encode(prefix: &str, bytes: &[u8]) -> String {
    let len = (bytes.len() * 8).div_ceil(5);
    let mut digits = regroup::<5, 8>(bytes);
    digits.truncate(len);
    digits.extend([0; CHECKSUM_LEN]);
    let sum = Checksum::of_prefix(prefix).after(&digits).syndrome();
    digits.truncate(len);
    digits.extend((0..CHECKSUM_LEN).rev().map(|i| (sum >> (5 * i)) as u8 & 31));

    let mut alphabet = *ALPHABET;
    if prefix.starts_with(char::is_uppercase) {
        alphabet.make_ascii_uppercase();
    }
    translate(&mut digits, std::array::from_fn(|i| (i as u8, alphabet[i])));
    let mut text = String::with_capacity(prefix.len() + digits.len());
    text.push_str(prefix);
    // The mask lets the compiler see that every character takes one byte.
    text.extend(digits.iter().map(|&c| char::from(c & 0x7f)));
    text
}

/// Decodes the characters that follow `prefix`, in either case.
pub fn decode(prefix: &str, characters: &str) -> Option<Zeroizing<Vec<u8>>> {
    let len = characters.len().checked_sub(CHECKSUM_LEN)?;
    let digits = digits(characters).ok()?;
    let sum = Checksum::of_prefix(prefix).after(&digits);

    let mut bytes = regroup::<8, 5>(&digits[..len]);
    let padding = bytes[len * 5 / 8..].iter().fold(0, |any, byte| any | byte);
    bytes.truncate(len * 5 / 8);
    // Whether the text is valid is no secret.
    let fault = u32::from(padding) | sum.syndrome();
    (black_box(fault) == 0 && len * 5 % 8 < 5).then_some(bytes)
}

/// The value of each character, or the offset of the first that has none.
pub fn digits(characters: &str) -> Result<Zeroizing<Vec<u8>>, usize> {
    // Letters have bit 6 set, and differ in bit 5 by case.
    let lower = characters.bytes().map(|c| c | ((c & 0x40) >> 1));
    let mut digits = Zeroizing::new(lower.collect::<Vec<_>>());
    translate(&mut digits, std::array::from_fn(|i| (ALPHABET[i], FOUND | i as u8)));
    if black_box(digits.iter().fold(FOUND, |all, digit| all & digit)) == 0 {
        return Err(digits.iter().take_while(|&digit| digit & FOUND != 0).count());
    }
    digits.iter_mut().for_each(|digit| *digit &= 31);
    Ok(digits)
}

/// Turns each `FROM` values of `TO` bits into `TO` values of `FROM` bits, padding with zeros.
/// The result has room for a checksum, so that it never moves and leaves a copy behind.
fn regroup<const FROM: usize, const TO: usize>(values: &[u8]) -> Zeroizing<Vec<u8>> {
    let mut out =
        Zeroizing::new(Vec::with_capacity(values.len().div_ceil(FROM) * TO + CHECKSUM_LEN));
    let mut push = |group: &[u8; FROM]| {
        let bits = group.iter().fold(0, |bits, &value| bits << TO | u64::from(value));
        let value = |i| (bits >> (FROM * (TO - 1 - i)) & ((1 << FROM) - 1)) as u8;
        out.extend_from_slice(&std::array::from_fn::<_, TO, _>(value));
    };
    let (groups, rest) = values.as_chunks();
    groups.iter().for_each(&mut push);
    if !rest.is_empty() {
        push(&std::array::from_fn(|i| rest.get(i).copied().unwrap_or(0)));
    }
    out
}

/// Replaces the first byte of each pair by the second, and any other byte by zero.
fn translate(bytes: &mut [u8], pairs: [(u8, u8); 32]) {
    const LANES: usize = 64;
    // Were the pairs known, the compiler might make a table of them.
    let pairs = black_box(pairs);
    for block in bytes.chunks_mut(LANES) {
        let (mut old, mut new) = ([0; LANES], [0; LANES]);
        old[..block.len()].copy_from_slice(block);
        for (from, to) in pairs {
            for lane in 0..LANES {
                new[lane] |= u8::from(old[lane] == from).wrapping_neg() & to;
            }
        }
        block.copy_from_slice(&new[..block.len()]);
    }
}

/// BIP 173's `polymod` over some digits.
#[derive(Clone, Copy)]
pub struct Checksum(pub u32);

impl Checksum {
    /// `prefix` includes the separator.
    pub fn of_prefix(prefix: &str) -> Self {
        let name = prefix[..prefix.len() - 1].to_ascii_lowercase();
        let digits = name.bytes().map(|c| c >> 5).chain([0]).chain(name.bytes().map(|c| c & 31));
        Self(1).after(&digits.collect::<Vec<_>>())
    }

    pub fn after(self, digits: &[u8]) -> Self {
        // This is a remainder by a divisor of x^1023 - 1, so digits 1023 apart can be added first.
        const PERIOD: usize = 1023;
        let (head, periods) = digits.as_rchunks::<PERIOD>();
        let mut tail = Zeroizing::new(vec![0; periods.len().min(1) * PERIOD]);
        for period in periods {
            tail.iter_mut().zip(period).for_each(|(sum, digit)| *sum ^= digit);
        }

        // The compiler cannot make a branch of a mask that it does not know to be one.
        let one = black_box(1);
        let step = |sum: u32, &digit: &u8| {
            let term = |i: usize| (sum >> (25 + i) & one).wrapping_neg() & GENERATOR[i];
            (0..5).fold((sum & 0x1ff_ffff) << 5 | u32::from(digit), |sum, i| sum ^ term(i))
        };
        Self(head.iter().chain(&*tail).fold(self.0, step))
    }

    /// Zero at the end of a valid text. Otherwise it depends on the wrong digits' errors alone.
    pub fn syndrome(self) -> u32 {
        self.0 ^ 1
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use ::bech32::{Bech32, ByteIterExt, Fe32, Fe32IterExt, Hrp};

    #[test]
    fn agrees_with_the_bech32_crate() {
        for len in (0..140).chain(630..645).chain([5000]) {
            let bytes: Vec<u8> = (0..len).map(|i| (i * 167 + len * 13) as u8).collect();
            let theirs = {
                let hrp = Hrp::parse_unchecked("a1b");
                let digits = bytes.iter().copied().bytes_to_fes();
                digits.with_checksum::<Bech32>(&hrp).chars().collect::<String>()
            };
            for (prefix, text) in [("A1B1", theirs.to_uppercase()), ("a1b1", theirs)] {
                assert_eq!(encode(prefix, &bytes), text);
                assert_eq!(*decode(prefix, &text[4..]).unwrap(), bytes);
            }
        }
    }

    #[test]
    fn every_wrong_character_is_caught() {
        let good = encode("a1", &[0, 0, 9, 200, 31, 77, 255]).split_off(2);
        for at in 0..good.len() {
            for c in ('\0'..='\u{ff}').filter(|c| !good[at..].starts_with(c.to_ascii_lowercase())) {
                let text = format!("{}{c}{}", &good[..at], &good[at + 1..]);
                assert!(decode("a1", &text).is_none(), "{text:?}");
            }
            assert!(decode("a1", &good[..at]).is_none());
        }
        assert!(decode("b1", &good).is_none());
    }

    #[test]
    fn padding_must_be_short_and_zero() {
        let valid = |digits: &[Fe32]| {
            let hrp = Hrp::parse_unchecked("a");
            let text: String =
                digits.iter().copied().with_checksum::<Bech32>(&hrp).chars().collect();
            decode("a1", &text[2..]).is_some()
        };
        assert!(valid(&[Fe32::Q, Fe32::Q]));
        assert!(!valid(&[Fe32::Q, Fe32::P]));
        assert!(!valid(&[Fe32::Q; 3]));
    }
}
