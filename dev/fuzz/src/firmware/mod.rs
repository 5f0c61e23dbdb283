//! The firmware's side of the serial protocol, and its library behind that, under sanitizers.

mod board;
mod model;
mod seeds;

use crate::input::Input;
use board::{Board, decode};
use codekem_device::code;
use codekem_device::frame::Frame;
use std::sync::{LazyLock, Mutex};

pub(crate) use seeds::seeds;

/// The input is steps, each a kind, a code and a payload. Any other kind is the next request.
const REPEATED: u8 = 1;
const SKIPPING: u8 = 2;
const NOISE: u8 = 3;
const CUT: u8 = 4;
/// The same request under many numbers, which makes a key of a megabyte from a short input.
const MANY: u8 = 0xa5;
const MAX_WIRE: usize = 3 << 19;

static BOARDS: LazyLock<Mutex<Vec<Board>>> = LazyLock::new(|| Board::all().into());

pub(crate) fn run(mut input: Input) {
    let mut boards = BOARDS.lock().unwrap();
    let index = input.number(1) % boards.len();
    // The first two end whatever went before, and the last shows that the device recovers.
    let request = |code, number| Frame { code, number, payload: &[] };
    let mut wire: Vec<u8> = request(code::IDENTIFY, 0).encode().collect();
    let mut number = 0xfff0_u16;
    wire.extend(request(code::WIPE, number).encode());
    while !input.0.is_empty() {
        let (kind, code, payload) = (input.byte(), input.byte(), input.piece());
        for _ in 0..if kind == MANY { input.number(2) } else { 1 } {
            number = number.wrapping_add(match kind {
                REPEATED | NOISE | CUT => 0,
                SKIPPING => 2,
                _ => 1,
            });
            match kind {
                _ if wire.len() > MAX_WIRE => break,
                NOISE => wire.extend(payload),
                CUT => {
                    wire.extend(Frame { code, number, payload }.encode().take(payload.len() + 5))
                }
                _ => wire.extend(Frame { code, number, payload }.encode()),
            }
        }
    }
    wire.extend(request(code::WIPE, number.wrapping_add(1)).encode());

    let (mut requests, faults) = decode(&wire);
    requests.retain(|request| request.code < code::DONE);
    let (replies, damaged) = decode(&boards[index].exchange(&wire));
    let (complaints, replies): (Vec<_>, Vec<_>) =
        replies.into_iter().partition(|it| matches!(it.code, code::DAMAGED | code::OVERSIZED));
    assert_eq!((damaged, replies.len()), (0, requests.len()));
    // A complaint that is still going out stands for the next fault too.
    assert!((faults.min(1)..=faults).contains(&complaints.len()));
    model::check(&boards[index], &requests, &replies);
}

/// A wrong call of the library.
#[derive(Clone, Copy)]
pub enum Fault {
    /// It reads past a buffer.
    Overrun,
    /// It reads a word at an odd address.
    Misaligned,
}

/// What the sanitizers report of a fault. The board that makes it is gone afterwards.
pub fn plant(fault: Fault) -> String {
    let mut board = BOARDS.lock().unwrap().pop().unwrap();
    board.batch(u32::MAX - fault as u32, &[]).unwrap_err()
}
