//! The tracer under Bochs, where there is no debugger: the program sets its own trap flag.
//!
//! Bochs is slow, so `step.s` digests most instructions by itself, from a table of the registers
//! that make up their addresses. It calls [`look_closer`] for an instruction that is not there.

#![allow(unsafe_code)]

use crate::arena;
use crate::observe::{Digests, Processor, divides, memory_mask};
use crate::tracer::Trace;
use anyhow::{Result, ensure};
use iced_x86::{Code, Decoder, DecoderOptions, Instruction, InstructionInfoFactory, Register};
use std::arch::{asm, global_asm};
use std::collections::{BTreeMap, BTreeSet};
use std::mem::offset_of;
use std::sync::Mutex;

const SLOTS: usize = 1 << 20;
/// Enough for the registers of AVX-512.
const XSAVE_LEN: usize = 4096;
const TRAP_FLAG: i32 = 1 << 8;

/// What the handler has on its stack.
#[repr(C)]
struct Frame {
    general: [u64; 16],
    rip: u64,
}

/// An instruction that shows nothing but its addresses, which follow from the stack pointer and
/// the general registers of these numbers.
#[repr(C)]
#[derive(Clone, Copy)]
struct Plain {
    rip: u64,
    registers: [u32; 2],
}

#[repr(C)]
struct State {
    instructions: u64,
    digest: u64,
    plain: [Plain; SLOTS],
}

static mut STATE: State =
    State { instructions: 0, digest: 0, plain: [Plain { rip: 0, registers: [0; 2] }; SLOTS] };

/// Of the instructions that are not plain.
static OTHERS: Mutex<Digests> = Mutex::new(Digests { all: 0, by_address: BTreeMap::new() });

/// The kinds of instruction that have been traced.
static SEEN: Mutex<BTreeSet<Code>> = Mutex::new(BTreeSet::new());

global_asm!(
    include_str!("step.s"),
    STATE = sym STATE,
    INSTRUCTIONS = const offset_of!(State, instructions),
    DIGEST = const offset_of!(State, digest),
    PLAIN = const offset_of!(State, plain),
    SLOTS = const SLOTS,
    XSAVE_LEN = const XSAVE_LEN,
    look_closer = sym look_closer,
    options(att_syntax),
);

unsafe extern "C" {
    fn step_handler();
}

/// Traces `work`. Two traces can be equal only if their inputs lie at the same addresses.
#[inline(never)]
pub fn trace(work: &mut dyn FnMut()) -> Result<Trace> {
    const SET_STEP_HANDLER: i64 = 0x7ace;
    // SAFETY: Linux has no system call of this number, and only returns an error.
    let status = unsafe { nix::libc::syscall(SET_STEP_HANDLER, step_handler as *const ()) };
    ensure!(status == 0, "this needs Bochs: cargo xtask test avx512");
    // SAFETY: there is one thread. The handler restores every register, and has `STATE` to itself
    // while the flag is set.
    let (instructions, plain) = unsafe {
        (STATE.instructions, STATE.digest) = (0, 0);
        arena::lend(|| {
            asm!("pushfq", "or qword ptr [rsp], {}", "popfq", const TRAP_FLAG);
            work();
            asm!("pushfq", "and qword ptr [rsp], {}", "popfq", const !TRAP_FLAG);
        });
        (STATE.instructions, STATE.digest)
    };
    let others = std::mem::take(&mut *OTHERS.lock().expect("there is one thread"));
    Ok(Trace { instructions, digests: Digests { all: plain ^ others.all, ..others } })
}

/// Whether any trace so far had such an instruction.
pub fn has_seen(is_wanted: impl Fn(Code) -> bool) -> bool {
    SEEN.lock().is_ok_and(|seen| seen.iter().copied().any(is_wanted))
}

/// Enters a plain instruction in the table and gives `true`, or digests any other.
extern "C" fn look_closer(frame: &Frame, vectors: &[u8; XSAVE_LEN]) -> bool {
    arena::suspend(|| {
        // SAFETY: the processor is about to run this code, and the program's data follows its code.
        let code = unsafe { &*(frame.rip as *const [u8; 15]) };
        let instruction = Decoder::with_ip(64, code, frame.rip, DecoderOptions::NONE).decode();
        SEEN.lock().expect("there is one thread").insert(instruction.code());
        let info = &mut InstructionInfoFactory::new();
        if let Some(registers) = plain_registers(&instruction, info) {
            // SAFETY: the handler is waiting for this function.
            unsafe {
                STATE.plain[frame.rip as usize % SLOTS] = Plain { rip: frame.rip, registers }
            };
            return true;
        }
        let processor = Processor {
            general: frame.general,
            // It never changes.
            fs_base: 0,
            vectors: &|| Ok(vectors.to_vec()),
            memory: &|bytes, address| {
                // SAFETY: the instruction is about to read the same bytes.
                unsafe { bytes.as_mut_ptr().copy_from(address as *const u8, bytes.len()) };
                Ok(())
            },
        };
        let digests = &mut OTHERS.lock().expect("there is one thread");
        processor.observe(&instruction, info, digests).expect("cannot trace");
        false
    })
}

/// The registers of a [`Plain`] instruction. The stack pointer fills the places that it leaves.
fn plain_registers(
    instruction: &Instruction,
    info: &mut InstructionInfoFactory,
) -> Option<[u32; 2]> {
    let accesses = info.info(instruction).used_memory().iter();
    let mut used = Vec::from_iter(accesses.flat_map(|access| [access.base(), access.index()]));
    used.retain(|register| ![Register::None, Register::RSP].contains(register));
    let is_plain = !instruction.is_invalid()
        && !divides(instruction)
        && memory_mask(instruction).is_none()
        && used.len() <= 2
        && used.iter().all(|register| register.is_gpr64());
    is_plain.then(|| [0, 1].map(|i| used.get(i).unwrap_or(&Register::RSP).number() as u32))
}
