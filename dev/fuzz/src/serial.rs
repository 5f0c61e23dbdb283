//! The host's side of the serial protocol: its frames, and a device that says anything.

use crate::input::{Input, piece};
use crate::{assert_printable, explained, noise};
use codekem_device::code::{self, Operation, Operation::*};
use codekem_device::frame::{Decoder, END, Frame, OVERHEAD};
use codekem_device::internal::{Device, Error, Job};
use serial2::SerialPort;
use std::io::ErrorKind::{Interrupted, TimedOut};
use std::os::fd::AsRawFd;
use std::time::Duration;
use std::{fs, thread};

/// In the order of their numbers.
pub const OPERATIONS: [Operation; 7] =
    [Keygen, Encrypt, Decrypt, Encap, Decap, KeygenFromSeed, DecapFromSeed];
const PATIENT: Duration = Duration::from_secs(60);

pub fn run(mut input: Input) {
    match input.byte() % 2 {
        0 => frames(input),
        _ => job(input),
    }
}

/// A frame has one spelling, and no garbage harms the frame after it.
fn frames(mut input: Input) {
    let (room, code, number) = (input.number(1), input.byte(), input.number(2) as u16);
    let sound = Frame { code, number, payload: input.piece() };
    let wire: Vec<u8> = input.0.iter().copied().chain(sound.encode()).collect();
    let (mut decoder, mut is_last_found) = (Decoder::new(vec![0; room + OVERHEAD]), false);
    for bytes in wire.split_inclusive(|&byte| byte == END) {
        bytes[..bytes.len() - 1].iter().for_each(|&byte| assert_eq!(decoder.push(byte), None));
        let ended = decoder.push(END);
        assert_eq!(ended.is_some(), bytes.len() > 1);
        if let Some(Ok(frame)) = ended {
            assert!(frame.encode().skip(1).eq(bytes.iter().copied()));
        }
        is_last_found = ended == Some(Ok(sound));
    }
    assert_eq!(is_last_found, sound.payload.len() <= room);
}

/// What passed between the two in a job.
#[derive(Default)]
struct Record {
    input: Vec<u8>,
    output: Vec<u8>,
}

/// The host runs a job, on a pseudo-terminal whose far end follows the input.
fn job(mut script: Input) {
    let (data, max_output) = (noise(&[], script.number(1)), script.number(1));
    let (operation, random) = (*script.pick(&OPERATIONS), noise(&[], script.number(1)));
    let (mut far, near) = SerialPort::pair().unwrap();
    far.set_read_timeout(PATIENT).unwrap();
    let path = fs::read_link(format!("/proc/self/fd/{}", near.as_raw_fd())).unwrap();
    let host = || {
        let _near = near;
        let mut device = Device::open(&path, 115_200, PATIENT)?;
        let identity = device.identity().clone();
        let scheme = identity.offers.last().map_or("none", |offer| &offer.scheme);
        assert_printable(&format!("{}, {}, {scheme}", identity.name, identity.build));
        let (source, mut job) = (&mut &random[..], Job::new(scheme, operation, &data, max_output));
        job.random = (!random.is_empty()).then_some(source as _);
        device.run(job)
    };
    let (record, outcome) = thread::scope(|scope| {
        let host = scope.spawn(host);
        (serve(&far, script), host.join().unwrap())
    });
    assert!(
        !matches!(outcome, Err(Error::Timeout { .. } | Error::Open(_) | Error::Port(_))),
        "{outcome:?}"
    );
    assert!(data.starts_with(&record.input));
    if let Some(output) = explained(outcome) {
        assert!(record.input == data && record.output == *output && output.len() <= max_output);
    }
}

/// Answers every request until the host closes the port.
fn serve(port: &SerialPort, mut script: Input) -> Record {
    let mut decoder = Decoder::new(vec![0; usize::from(u16::MAX) + OVERHEAD]);
    let (mut record, mut last, mut wire, mut bytes) = (Record::default(), None, vec![], [0; 4096]);
    loop {
        let count = match port.read(&mut bytes) {
            Err(error) if matches!(error.kind(), Interrupted | TimedOut) => continue,
            Ok(0) | Err(_) => return record,
            Ok(count) => count,
        };
        for &byte in &bytes[..count] {
            let Some(request) = decoder.push(byte).map(Result::unwrap) else { continue };
            // On a busy machine the host repeats itself.
            if last.replace(request.number) != Some(request.number) {
                record.input.extend(request.payload.iter().filter(|_| request.code == code::INPUT));
                wire = answer(request.number, &mut script, &mut record);
            }
            // If this fails, the host has gone.
            let _ = port.write_all(&wire);
        }
    }
}

/// Any noise, echoes, complaints and stale replies, and then a reply, so that the host never waits.
fn answer(number: u16, script: &mut Input, record: &mut Record) -> Vec<u8> {
    let mut wire = Vec::new();
    while !script.0.is_empty() {
        let (kind, code, payload) = (script.byte() % 8, script.byte(), script.piece());
        match kind {
            // The extra bytes spoil any checksum.
            1 => wire
                .extend(payload.split(|&it| it == END).flat_map(|it| [it, &[0x55, END]].concat())),
            2 => wire.extend(Frame { code, number: number.wrapping_sub(1), payload }.encode()),
            _ => {
                wire.extend(Frame { code, number, payload }.encode());
                if !matches!(code, ..code::DONE | code::DAMAGED | code::OVERSIZED) {
                    record.output.extend(payload.iter().filter(|_| code == code::OUTPUT));
                    return wire;
                }
            }
        }
    }
    wire.extend(Frame { code: code::INTERNAL, number, payload: &[] }.encode());
    wire
}

pub fn seeds() -> Vec<Vec<u8>> {
    let frame: Vec<u8> = Frame { code: 5, number: 0xc0, payload: &[0xdb, 7] }.encode().collect();
    let frames = [&[0, 64, 1, 2, 3][..], &piece(&frame), &frame, &frame[..4]].concat();
    let steps: [(u8, u8, &[u8]); 8] = [
        (0, code::DONE, b"\x01\x40\x00\x00\x01mock\0test"),
        (0, code::DONE, b"\x7f\x00copy"),
        (1, 0, b"boot\r\n"),
        (0, code::WANT_RANDOM, &[2, 0]),
        (2, code::OUTPUT, b"stale"),
        (0, code::WANT_INPUT, &[4, 0]),
        (0, code::OUTPUT, b"output"),
        (0, code::DONE, &[]),
    ];
    let steps = steps.map(|(kind, code, payload)| [vec![kind, code], piece(payload)].concat());
    vec![frames, [vec![1, 4, 6, 1, 2], steps.concat()].concat()]
}
