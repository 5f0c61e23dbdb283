//! Frames: a code, a number, a payload and their CRC-32, between SLIP's delimiters (RFC 1055).

/// The byte before and after every frame, which occurs nowhere else.
pub const END: u8 = 0xc0;
const ESCAPE: u8 = 0xdb;
const ESCAPED_END: u8 = 0xdc;
const ESCAPED_ESCAPE: u8 = 0xdd;

/// The bytes of a frame besides its payload, its delimiters and its escapes.
pub const OVERHEAD: usize = 7;

/// A request or a reply.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Frame<'a> {
    /// What it asks or answers.
    pub code: u8,
    /// The request's sequence number, which its reply repeats.
    pub number: u16,
    /// What goes with the code.
    pub payload: &'a [u8],
}

/// Why the bytes between two delimiters are not a frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// They are too few, or hold a wrong escape or checksum.
    Damaged,
    /// They are more than the receiver has room for.
    Oversized,
}

impl Frame<'_> {
    /// The bytes on the wire.
    pub fn encode(&self) -> impl Iterator<Item = u8> {
        let [low, high] = self.number.to_le_bytes();
        let (header, mut crc) = ([self.code, low, high], crc32fast::Hasher::new());
        crc.update(&header);
        crc.update(self.payload);
        let body = header.into_iter().chain(self.payload.iter().copied());
        let escaped = body.chain(crc.finalize().to_le_bytes()).flat_map(|byte| match byte {
            END => [Some(ESCAPE), Some(ESCAPED_END)],
            ESCAPE => [Some(ESCAPE), Some(ESCAPED_ESCAPE)],
            _ => [Some(byte), None],
        });
        [END].into_iter().chain(escaped.flatten()).chain([END])
    }
}

/// Finds frames in a stream of bytes.
pub struct Decoder<Buffer> {
    buffer: Buffer,
    len: usize,
    escaping: bool,
    fault: Option<Fault>,
}

impl<Buffer: AsMut<[u8]>> Decoder<Buffer> {
    /// The buffer holds the longest payload and [`OVERHEAD`].
    pub const fn new(buffer: Buffer) -> Self {
        Self { buffer, len: 0, escaping: false, fault: None }
    }

    /// Takes a byte, and gives what it ends. Two delimiters in a row end nothing.
    pub fn push(&mut self, byte: u8) -> Option<Result<Frame<'_>, Fault>> {
        let byte = match (core::mem::take(&mut self.escaping), byte) {
            (is_cut, END) => return self.end(is_cut),
            (false, ESCAPE) => {
                self.escaping = true;
                return None;
            }
            (false, _) => byte,
            (true, ESCAPED_END) => END,
            (true, ESCAPED_ESCAPE) => ESCAPE,
            (true, _) => {
                self.fault.get_or_insert(Fault::Damaged);
                byte
            }
        };
        match self.buffer.as_mut().get_mut(self.len) {
            Some(slot) => (*slot, self.len) = (byte, self.len + 1),
            None => self.fault = Some(Fault::Oversized),
        }
        None
    }

    fn end(&mut self, is_cut: bool) -> Option<Result<Frame<'_>, Fault>> {
        let bytes = &self.buffer.as_mut()[..core::mem::take(&mut self.len)];
        if let Some(fault) = self.fault.take().or(is_cut.then_some(Fault::Damaged)) {
            return Some(Err(fault));
        }
        (!bytes.is_empty()).then(|| match bytes.split_last_chunk() {
            Some((body @ &[code, low, high, ref payload @ ..], crc))
                if crc32fast::hash(body).to_le_bytes() == *crc =>
            {
                Ok(Frame { code, number: u16::from_le_bytes([low, high]), payload })
            }
            _ => Err(Fault::Damaged),
        })
    }
}
