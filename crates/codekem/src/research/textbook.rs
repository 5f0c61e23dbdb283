//! Textbook encryption of a message of any length.
//!
//! The message is cut into blocks, and zeros fill the last. For McEliece a block is the k bits of
//! m. For Niederreiter it is the ⌊log₂ C(n, t)⌋ bits that the error encodes. The ciphertext is each
//! block's word in whole bytes, then the message's length in eight.

use super::scheme::Code;
use super::trapdoor::{Inverse, Shape};
use super::{Kind, Label, Mode, Options, PublicKey, no_randomness, source};
use crate::Error;
use alloc::{vec, vec::Vec};
use codekem_math::bits;
use codekem_math::constant_weight::{self, Encoding, Source};
use rand_core::TryCryptoRng;
use zeroize::Zeroizing;

/// The bits in a block, and for Niederreiter their encoding.
fn blocks(Shape { k, n, t, .. }: Shape) -> (usize, Option<Encoding>) {
    let encoding = (k == 0).then(|| Encoding::new(n, t));
    (encoding.as_ref().map_or(k, Encoding::bits), encoding)
}

/// Textbook encryption as the message arrives. The pieces that it returns, joined, are what
/// [`PublicKey::encrypt`] gives in [`Mode::Textbook`].
///
/// With QC-MDPC McEliece each byte of the message gives a byte of the ciphertext at once. The
/// other schemes wait for the end of a block.
pub struct Encryptor<'a, 'b> {
    key: &'a PublicKey,
    options: Options<'b>,
    encoding: Option<Encoding>,
    block_bits: usize,
    block: Zeroizing<Vec<u8>>,
    /// The bits of `block` that have arrived.
    filled: usize,
    /// The block's error, or nothing before it is drawn.
    error: Zeroizing<Vec<u32>>,
    /// The bytes of the block's word that were returned early.
    sent: usize,
    length: u64,
    /// What is ready and not yet returned, or nothing after a failure.
    ready: Option<Vec<u8>>,
}

impl<'a, 'b> Encryptor<'a, 'b> {
    /// Starts a message. Of the options, only [`Options::on_step`] counts.
    pub fn new(key: &'a PublicKey, options: Options<'b>) -> Self {
        let (block_bits, encoding) = blocks(Shape::of(key.scheme()));
        Self {
            key,
            options,
            encoding,
            block_bits,
            block: vec![0; block_bits.div_ceil(8)].into(),
            filled: 0,
            error: Zeroizing::default(),
            sent: 0,
            length: 0,
            ready: Some(Label::new(Kind::Ciphertext(Mode::Textbook), key.scheme()).join(&[])),
        }
    }

    /// Takes the next piece of the message, and returns the next of the ciphertext. After an
    /// error, every later call fails too.
    pub fn update(
        &mut self,
        piece: &[u8],
        rng: &mut (impl TryCryptoRng + ?Sized),
    ) -> Result<Vec<u8>, Error> {
        let (mut out, source) = (self.ready.take().ok_or(Error::Randomness)?, &mut source(rng));
        for piece in piece.chunks(1 << 20) {
            self.absorb(piece, &mut out, source)?;
        }
        if matches!(self.key.scheme().0, Code::MdpcMcEliece(_)) && self.sent < self.filled / 8 {
            // The generator is (I | Q), so these bytes are the message's own plus the error's.
            self.draw_error(source)?;
            let (start, bytes) = (out.len(), self.sent..self.filled / 8);
            out.extend_from_slice(&self.block[bytes.clone()]);
            for &position in self.error.iter().filter(|&&at| bytes.contains(&(at as usize / 8))) {
                bits::flip(&mut out[start..], &[position - 8 * bytes.start as u32]);
            }
            self.sent = bytes.end;
        }
        self.ready = Some(Vec::new());
        Ok(out)
    }

    /// Ends the message, and returns the rest of the ciphertext.
    pub fn finish(mut self, rng: &mut (impl TryCryptoRng + ?Sized)) -> Result<Vec<u8>, Error> {
        let mut out = self.ready.take().ok_or(Error::Randomness)?;
        if self.filled > 0 {
            self.end_block(&mut out, &mut source(rng))?;
        }
        out.extend(self.length.to_le_bytes());
        Ok(out)
    }

    fn absorb(&mut self, piece: &[u8], out: &mut Vec<u8>, source: Source) -> Result<(), Error> {
        self.length += piece.len() as u64;
        let mut taken = 0;
        while taken < 8 * piece.len() {
            let count = (self.block_bits - self.filled).min(8 * piece.len() - taken);
            bits::add(&mut self.block, self.filled, piece, taken, count);
            (self.filled, taken) = (self.filled + count, taken + count);
            if self.filled == self.block_bits {
                self.end_block(out, source)?;
            }
        }
        Ok(())
    }

    fn draw_error(&mut self, source: Source) -> Result<(), Error> {
        if self.error.is_empty() {
            let Shape { n, t, .. } = Shape::of(self.key.scheme());
            self.error = constant_weight::sample(n, t, source).map_err(no_randomness)?.into();
            self.options.lap("random error");
        }
        Ok(())
    }

    fn end_block(&mut self, out: &mut Vec<u8>, source: Source) -> Result<(), Error> {
        let message = if let Some(encoding) = &self.encoding {
            self.error = encoding.encode(&self.block).into();
            self.options.lap("constant-weight encoding");
            &[][..]
        } else {
            self.draw_error(source)?;
            &self.block[..]
        };
        let word = self.key.trapdoor.apply(message, &self.error, &mut self.options);
        out.extend_from_slice(&word[self.sent..]);
        self.block.fill(0);
        (self.filled, self.sent, self.error) = (0, 0, Zeroizing::default());
        Ok(())
    }
}

pub(super) fn decrypt(
    inverse: &mut Inverse,
    ciphertext: &[u8],
    options: &mut Options,
) -> Option<Zeroizing<Vec<u8>>> {
    let (block_bits, encoding) = blocks(inverse.shape);
    let (words, length) = ciphertext.split_last_chunk()?;
    let words = words.chunks(inverse.shape.word.div_ceil(8));
    let length = usize::try_from(u64::from_le_bytes(*length)).ok()?;
    if words.len() != length.checked_mul(8)?.div_ceil(block_bits) {
        return None;
    }
    let mut message = Zeroizing::new(vec![0; words.len().checked_mul(block_bits)?.div_ceil(8)]);
    for (i, word) in words.enumerate() {
        let (mut block, error) = inverse.apply(word, options)?;
        if let Some(encoding) = &encoding {
            block = encoding.decode(&error)?.into();
            options.lap("constant-weight decoding");
        }
        bits::add(&mut message, i * block_bits, &block, 0, block_bits);
    }
    let is_filled_with_zeros = message.drain(length..).all(|byte| byte == 0);
    is_filled_with_zeros.then_some(message)
}
