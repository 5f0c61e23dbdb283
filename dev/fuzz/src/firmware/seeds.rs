//! Each job of each board, recorded as it runs.

use super::board::{Board, MAX_PAYLOAD};
use super::model::{bare, mode};
use super::{BOARDS, CUT, MANY, NOISE, REPEATED, SKIPPING};
use crate::input::{Input, piece};
use crate::{noise, rng};
use codekem::research::{self, Mode, Options};
use codekem::{Scheme, kem};
use codekem_device::code::{self, Operation};

pub fn seeds() -> Vec<Vec<u8>> {
    let faults: [(u8, u8, &[u8]); 7] = [
        (0, code::DESCRIBE, &[0]),
        (REPEATED, code::DESCRIBE, &[1]),
        (NOISE, 0, b"\xc0\xdb\x01\xc0\xdb"),
        (0, code::START, &[0, 0, 1, 0, 0, 0, 0]),
        (CUT, code::RANDOM, &[0xc0, 0xdb]),
        (SKIPPING, code::RANDOM, &[1, 2]),
        (0, code::INPUT, &[0; MAX_PAYLOAD + 1]),
    ];
    let faults = faults.map(|(kind, code, payload)| [vec![kind, code], piece(payload)].concat());
    let mut seeds = vec![[vec![0], faults.concat()].concat()];
    for (number, board) in (0..).zip(&mut *BOARDS.lock().unwrap()) {
        for (index, (scheme, operations)) in (0..).zip(board.offers.clone()) {
            // The small build has the same KEMs.
            if board.is_small && !scheme.starts_with("qcmdpc") {
                continue;
            }
            for operation in operations {
                let steps = record(board, index, operation, &sound_input(&scheme, operation));
                seeds.push([vec![number], steps].concat());
            }
        }
    }
    seeds
}

fn sound_input(scheme: &str, operation: Operation) -> Vec<u8> {
    let random = &mut rng(&[]);
    match (scheme.parse::<Scheme>(), operation) {
        (_, Operation::Keygen) => Vec::new(),
        // Balanced bytes without padding bits are a key, and equal payloads take one step.
        (Ok(scheme), _) if scheme.family() == "mceliece" => {
            let payload = noise(&[], MAX_PAYLOAD).into_iter().map(|byte| byte & 31 | 3);
            payload.cycle().take(scheme.public_key_len()).collect()
        }
        (Ok(scheme), _) => {
            let (public, secret) = kem::generate(scheme, random).unwrap();
            match operation {
                Operation::Encap => public.as_bytes().into(),
                _ => [secret.as_bytes(), &public.encapsulate(random).unwrap().0].concat(),
            }
        }
        (Err(_), _) => {
            let scheme: research::Scheme = scheme.parse().unwrap();
            let options = || Options::new().mode(mode(scheme));
            let (public, secret) = research::generate(scheme, options(), random).unwrap();
            let message = noise(&[], if mode(scheme) == Mode::Hybrid { 70 } else { 600 });
            let ciphertext = public.encrypt(&message, options(), random).unwrap();
            let (public, secret, block) =
                (public.to_bytes(), secret.to_bytes(), scheme.public_key_len());
            let error =
                (0..if block == 601 { 84 } else { 134 }).flat_map(|i: u16| (i * 113).to_le_bytes());
            match operation {
                Operation::Encrypt => [bare(&public), &message].concat(),
                Operation::Decrypt => [bare(&secret), bare(&ciphertext)].concat(),
                Operation::Encap => [bare(&public), &error.collect::<Vec<_>>()].concat(),
                _ => [bare(&secret), &bare(&ciphertext)[..block]].concat(),
            }
        }
    }
}

/// The steps of a job, which must succeed.
fn record(board: &mut Board, index: u8, operation: Operation, input: &[u8]) -> Vec<u8> {
    let start = [&[index, operation as u8, 1], &(input.len() as u32).to_le_bytes()[..]].concat();
    let (mut requests, mut input) = (vec![(code::START, start)], Input(input));
    while let Some((code, payload)) = requests.last() {
        let reply = board.ask(*code, payload);
        let count = Input(&reply.payload).number(2);
        requests.push(match reply.code {
            code::WANT_INPUT => (code::INPUT, input.take(count).into()),
            code::WANT_RANDOM => (code::RANDOM, noise(&requests.len().to_le_bytes(), count)),
            code::OUTPUT => (code::NEXT, Vec::new()),
            code::DONE => break,
            error => panic!("{:?}, {operation:?}: {error:#x}", board.offers[usize::from(index)]),
        });
    }
    let step = |same: &[(u8, Vec<u8>)]| match same {
        [(code, payload)] => [vec![0, *code], piece(payload)].concat(),
        _ => [&[MANY, same[0].0], &piece(&same[0].1)[..], &(same.len() as u16).to_le_bytes()]
            .concat(),
    };
    requests.chunk_by(PartialEq::eq).flat_map(step).collect()
}
