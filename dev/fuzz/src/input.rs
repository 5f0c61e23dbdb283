//! Reading choices from the fuzzer's bytes. Past their end, every number is zero.

use crate::noise;

pub struct Input<'a>(pub &'a [u8]);

impl<'a> Input<'a> {
    /// The next `len` bytes, or as many as there are.
    pub fn take(&mut self, len: usize) -> &'a [u8] {
        self.0.split_off(..len.min(self.0.len())).unwrap()
    }

    /// A little-endian number of `len` bytes.
    pub fn number(&mut self, len: usize) -> usize {
        self.take(len).iter().rev().fold(0, |number, &byte| number << 8 | usize::from(byte))
    }

    pub fn byte(&mut self) -> u8 {
        self.number(1) as u8
    }

    pub fn pick<'b, T>(&mut self, choices: &'b [T]) -> &'b T {
        &choices[self.number(1) % choices.len()]
    }

    /// What [`piece`] wrote.
    pub fn piece(&mut self) -> &'a [u8] {
        let len = self.number(2) % 2048;
        self.take(len)
    }

    /// A copy of `sound` after up to seven edits. A few bytes of input thus reach every part of a
    /// large key, and most edits keep its length.
    pub fn damage(&mut self, sound: &[u8]) -> Vec<u8> {
        let mut bytes = sound.to_vec();
        for _ in 0..self.byte() % 8 {
            let (edit, at, len, value) = (self.byte(), self.number(3), self.number(2), self.byte());
            let at = at % (bytes.len() + 1);
            // Padding bits and tags are at the end.
            let at = if edit < 128 { at } else { bytes.len() - at };
            let range = at..bytes.len().min(at + len);
            let part = &mut bytes[range.clone()];
            match edit % 16 {
                0 => part.fill(value),
                1 => part.copy_from_slice(&noise(&[value], part.len())),
                // These three keep a vector's weight.
                2 => part.reverse(),
                3 => part.rotate_left(usize::from(value).min(range.len())),
                4 => part.sort_unstable(),
                5 => drop(bytes.drain(range)),
                6 => drop(bytes.splice(at..at, vec![value; len])),
                7 => drop(bytes.splice(at..at, bytes[range].to_vec())),
                _ => bytes.iter_mut().skip(at).take(1).for_each(|byte| *byte ^= value),
            }
        }
        bytes
    }
}

/// Bytes after their length.
pub fn piece(bytes: &[u8]) -> Vec<u8> {
    [&(bytes.len() as u16).to_le_bytes(), bytes].concat()
}

/// For seeds: what has [`Input::damage`] do nothing, flip the top bit of the last byte, and reverse
/// 200 bytes.
pub const DAMAGES: [&[u8]; 3] = [&[0], &[1, 136, 1, 0, 0, 1, 0, 128], &[1, 2, 90, 0, 0, 200, 0, 0]];
