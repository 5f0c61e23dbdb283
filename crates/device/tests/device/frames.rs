use codekem_device::frame::{Decoder, END, Fault, Frame, OVERHEAD};

const FRAME: Frame = Frame { code: 5, number: 0xc0, payload: &[0xdb, 7] };

/// What a decoder with room for payloads of 8 bytes finds: each payload, or a fault.
fn decode(wire: &[u8]) -> Vec<Result<Vec<u8>, Fault>> {
    let mut decoder = Decoder::new([0; OVERHEAD + 8]);
    let found = |&byte: &u8| decoder.push(byte).map(|it| it.map(|frame| frame.payload.to_vec()));
    wire.iter().filter_map(found).collect()
}

fn wire(frame: Frame) -> Vec<u8> {
    frame.encode().collect()
}

/// The checksums are zlib's.
#[test]
fn the_bytes_are_those_of_the_docs() {
    let identify = Frame { code: 1, number: 0x1234, payload: &[] };
    assert_eq!(wire(identify), [0xc0, 1, 0x34, 0x12, 0x9a, 0x31, 0x10, 0xb6, 0xc0]);
    assert_eq!(wire(FRAME), [0xc0, 5, 0xdb, 0xdc, 0, 0xdb, 0xdd, 7, 0x1c, 0x1f, 0x27, 0x84, 0xc0]);
}

#[test]
fn every_byte_passes_in_every_field() {
    for byte in 0..=255 {
        let frame = Frame { code: byte, number: u16::from(byte) * 257, payload: &[byte; 8] };
        let (wire, mut decoder) = (wire(frame), Decoder::new([0; OVERHEAD + 8]));
        wire[..wire.len() - 1].iter().for_each(|&byte| assert_eq!(decoder.push(byte), None));
        assert_eq!(decoder.push(END), Some(Ok(frame)));
    }
}

#[test]
fn a_bad_frame_is_reported_and_the_next_one_works() {
    let good = wire(FRAME);
    let check = |bad: &[u8], fault| {
        let mut found = decode(&[bad, &good].concat());
        assert_eq!(found.pop(), Some(Ok(FRAME.payload.to_vec())), "after {bad:x?}");
        assert!(!found.is_empty() && found.iter().all(|it| *it == Err(fault)), "{bad:x?}");
    };
    for bit in 0..8 * good.len() {
        let mut damaged = good.clone();
        damaged[bit / 8] ^= 1 << (bit % 8);
        check(&damaged, Fault::Damaged);
    }
    (2..good.len() - 1).for_each(|len| check(&good[..len], Fault::Damaged));
    check(&wire(Frame { payload: &[0; 9], ..FRAME }), Fault::Oversized);
    check(&[0; 1000], Fault::Oversized);
}
