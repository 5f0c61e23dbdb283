//! What the command never sends: bad frames, and requests out of turn.

use super::Bench;
use codekem_device::code::{self, Operation};
use codekem_device::frame::{Decoder, Frame};
use serial2::SerialPort;
use std::time::Duration;

type Reply = (u8, u16, Vec<u8>);

struct Line {
    port: SerialPort,
    number: u16,
}

impl Line {
    fn new(bench: &Bench) -> Self {
        let mut port = SerialPort::open(&bench.port, 115_200).unwrap();
        port.set_read_timeout(Duration::from_secs(120)).unwrap();
        let mut line = Self { port, number: 0xdbb0 };
        // An earlier command may have sent a request twice, and left a reply unread.
        let identify = line.frame(code::IDENTIFY, &[]);
        line.port.write_all(&identify).unwrap();
        while line.reply().1 != line.number {}
        line
    }

    fn frame(&mut self, code: u8, payload: &[u8]) -> Vec<u8> {
        self.number += 1;
        Frame { code, number: self.number, payload }.encode().collect()
    }

    fn reply(&self) -> Reply {
        let (mut decoder, mut byte) = (Decoder::new([0; 2000]), [0]);
        loop {
            self.port.read_exact(&mut byte).unwrap();
            if let Some(frame) = decoder.push(byte[0]).map(Result::unwrap) {
                return (frame.code, frame.number, frame.payload.to_vec());
            }
        }
    }

    /// The payload of the reply, which must have this code.
    #[track_caller]
    fn expect(&mut self, request: u8, payload: &[u8], expected: u8) -> Vec<u8> {
        let frame = self.frame(request, payload);
        self.port.write_all(&frame).unwrap();
        let (code, number, payload) = self.reply();
        assert_eq!((code, number), (expected, self.number));
        payload
    }

    /// Starts to encrypt under the first scheme, and gives the bytes of the key that are wanted.
    fn begin(&mut self) -> usize {
        let wanted =
            self.expect(code::START, &start(Operation::Encrypt, 1, 1200), code::WANT_INPUT);
        u16::from_le_bytes(wanted.try_into().unwrap()).into()
    }
}

fn start(operation: Operation, flags: u8, len: u32) -> Vec<u8> {
    [&[0, operation as u8, flags][..], &len.to_le_bytes()].concat()
}

pub fn bad_frames_and_requests_are_answered(bench: &Bench) {
    let mut line = Line::new(bench);
    let identity = line.expect(code::IDENTIFY, &[], code::DONE);
    let most = u16::from_le_bytes([identity[1], identity[2]]).into();

    let whole = line.frame(code::DESCRIBE, &[0]);
    let mut flipped = whole.clone();
    flipped[1] ^= 4;
    for (bad, expected) in [
        (flipped, code::DAMAGED),
        (whole[..whole.len() - 2].to_vec(), code::DAMAGED),
        (vec![0xc0, 1], code::DAMAGED),
        (vec![0xc0, 0xdb], code::DAMAGED),
        (vec![0xc0, 0xdb, 1, 0xc0], code::DAMAGED),
        (line.frame(code::INPUT, &vec![0; most + 1]), code::OVERSIZED),
        (vec![b'x'; 3 * most], code::OVERSIZED),
    ] {
        // The good frame follows with no pause.
        let good = line.frame(code::IDENTIFY, &[]);
        line.port.write_all(&[bad, good].concat()).unwrap();
        assert_eq!(line.reply(), (expected, 0, vec![]));
        assert_eq!(line.reply(), (code::DONE, line.number, identity.clone()));
    }
    let echo = line.frame(code::DONE, &[]);
    line.port.write_all(&echo).unwrap();

    for (request, payload, expected) in [
        (0, vec![], code::UNKNOWN),
        (0x7f, vec![0xc0; most], code::UNKNOWN),
        (code::WIPE, vec![0], code::LENGTH),
        (code::DESCRIBE, vec![], code::LENGTH),
        (code::START, vec![0; 6], code::LENGTH),
        (code::START, start(Operation::Encrypt, 1, 599), code::LENGTH),
        (code::DESCRIBE, vec![identity[4]], code::UNSUPPORTED),
        (code::START, start(Operation::Decap, 1, 1200), code::UNSUPPORTED),
        (code::START, start(Operation::Encrypt, 2, 1200), code::UNSUPPORTED),
        (code::START, vec![0, 255, 0, 0, 0, 0, 0], code::UNSUPPORTED),
        (code::START, vec![255, 1, 0, 0, 0, 0, 0], code::UNSUPPORTED),
        (code::INPUT, vec![0], code::ORDER),
        (code::RANDOM, vec![0], code::ORDER),
        (code::NEXT, vec![], code::ORDER),
    ] {
        line.expect(request, &payload, expected);
    }

    // A job outlives a damaged frame, and a repeated one does not move it on.
    let piece = vec![0; line.begin()];
    line.port.write_all(b"noise\xc0").unwrap();
    assert_eq!(line.reply().0, code::DAMAGED);
    let wanted = line.expect(code::INPUT, &piece, code::WANT_INPUT);
    for _ in 0..10 {
        line.number -= 1;
        assert_eq!(line.expect(code::INPUT, &piece, code::WANT_INPUT), wanted);
    }

    // Any other request ends it.
    for (gap, request, payload, expected) in [
        (0, code::WIPE, &[][..], code::DONE),
        (0, code::NEXT, &[], code::ORDER),
        (0, code::INPUT, &piece[1..], code::LENGTH),
        (1, code::INPUT, &piece, code::ORDER),
    ] {
        line.begin();
        line.number += gap;
        line.expect(request, payload, expected);
        line.expect(code::INPUT, &piece, code::ORDER);
    }
}

/// Only simavr shows its memory.
pub fn secrets_are_wiped(bench: &Bench) {
    const SECRET: &[u8; 8] = b"a secret";
    let is_held = || bench.sandbox.read("chip/sram").windows(SECRET.len()).any(|it| it == SECRET);
    let mut line = Line::new(bench);
    for (request, expected) in [(code::WIPE, code::DONE), (code::INPUT, code::LENGTH)] {
        let piece = SECRET.repeat(line.begin() / SECRET.len());
        line.expect(code::INPUT, &piece, code::WANT_INPUT);
        assert!(is_held());
        line.expect(request, if request == code::WIPE { &[] } else { SECRET }, expected);
        assert!(!is_held());
    }
}
