//! VPCLMULQDQ on 256 bits, done by the tracer, so that the code which uses it is checked on
//! processors that lack it too.

#![allow(unsafe_code)]

use crate::xsave::{self, HIGH_HALVES, IN_USE, LOW_HALVES};
use anyhow::Result;
use codekem_arch::Backend;
use iced_x86::{Instruction, Mnemonic, OpKind, Register};
use nix::unistd::Pid;

const BOTH_HALVES_IN_USE: u8 = 0b110;

/// The back end with VPCLMULQDQ. If the processor lacks that, it runs only under the tracer.
pub fn backend() -> Option<Backend> {
    // SAFETY: the callers run it natively only on a processor that has the instruction.
    unsafe { Backend::assume_vpclmul() }
}

pub fn is_wide_product(instruction: &Instruction) -> bool {
    instruction.mnemonic() == Mnemonic::Vpclmulqdq && instruction.op0_register().is_ymm()
}

/// Does what the instruction would to the stopped process. `in_memory` is its second source, unless
/// that is a register.
pub fn wide_product(pid: Pid, instruction: &Instruction, in_memory: [u8; 32]) -> Result<()> {
    let mut area = xsave::read(pid)?;
    for (start, in_memory) in [LOW_HALVES, HIGH_HALVES].into_iter().zip(in_memory.chunks(16)) {
        let half = |register: Register| start + 16 * register.number()..;
        let second = match instruction.op2_kind() {
            OpKind::Register => &area[half(instruction.op2_register())],
            _ => in_memory,
        };
        let word = |source: &[u8], selector: u8| {
            let index = usize::from(instruction.immediate8() >> selector & 1);
            u64::from_le_bytes(source.as_chunks().0[index])
        };
        let (a, b) = (word(&area[half(instruction.op1_register())], 0), word(second, 4));
        let terms = (0..64).filter(|bit| b >> bit & 1 == 1).map(|bit| u128::from(a) << bit);
        let product = terms.fold(0, |sum, term| sum ^ term);
        area[half(instruction.op0_register())][..16].copy_from_slice(&product.to_le_bytes());
    }
    area[IN_USE] |= BOTH_HALVES_IN_USE;
    xsave::write(pid, area)
}
