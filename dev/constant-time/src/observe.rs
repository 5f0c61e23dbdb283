//! What an x86-64 instruction's timing can depend on: where it lies, the addresses that it uses, the
//! mask that picks among them, and its operands if it divides.

use crate::xsave;
use anyhow::{Context, Result, ensure};
use iced_x86::{Instruction, InstructionInfoFactory, Mnemonic, OpKind, Register, UsedMemory};
use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};

/// A digest of the instructions in their order, and one of each by itself, to say which leaks.
#[derive(Default, PartialEq)]
pub struct Digests {
    pub all: u64,
    pub by_address: BTreeMap<u64, u64>,
}

/// A processor that is about to run an instruction.
pub struct Processor<'a> {
    /// In the order of their numbers.
    pub general: [u64; 16],
    pub fs_base: u64,
    /// Gives the XSAVE area, which few instructions need.
    pub vectors: &'a dyn Fn() -> Result<Vec<u8>>,
    /// Reads from an address.
    pub memory: &'a dyn Fn(&mut [u8], u64) -> Result<()>,
}

pub fn divides(instruction: &Instruction) -> bool {
    matches!(instruction.mnemonic(), Mnemonic::Div | Mnemonic::Idiv)
}

/// The register that picks which lanes of memory are touched. An opmask on an instruction that has
/// only registers is ordinary data.
pub fn memory_mask(instruction: &Instruction) -> Option<Register> {
    use Mnemonic::{Maskmovdqu, Vmaskmovdqu, Vmaskmovpd, Vmaskmovps, Vpmaskmovd, Vpmaskmovq};
    match (instruction.mnemonic(), instruction.op_mask()) {
        (Vpmaskmovd | Vpmaskmovq | Vmaskmovps | Vmaskmovpd, _) => Some(instruction.op1_register()),
        (Maskmovdqu | Vmaskmovdqu, _) => Some(instruction.op2_register()),
        (_, Register::None) => instruction.is_vsib().then(|| instruction.op2_register()),
        (_, opmask) => instruction.op_kinds().any(|kind| kind == OpKind::Memory).then_some(opmask),
    }
}

impl Processor<'_> {
    /// Adds the instruction to `digests`. Gives the last address that it uses.
    pub fn observe(
        &self,
        instruction: &Instruction,
        info: &mut InstructionInfoFactory,
        digests: &mut Digests,
    ) -> Result<Option<u64>> {
        ensure!(!instruction.is_invalid(), "cannot decode the code at {:#x}", instruction.ip());
        let digest = &mut DefaultHasher::new();
        instruction.ip().hash(digest);
        let mut last = None;
        for access in info.info(instruction).used_memory() {
            for address in self.addresses(instruction, access)? {
                address.hash(digest);
                last = Some(address);
            }
        }
        if let Some(mask) = memory_mask(instruction) {
            xsave::register(&(self.vectors)()?, mask).hash(digest);
        }
        if divides(instruction) {
            self.division(instruction, last)?.hash(digest);
        }
        for sum in [&mut digests.all, digests.by_address.entry(instruction.ip()).or_default()] {
            let mut digest = digest.clone();
            sum.hash(&mut digest);
            *sum = digest.finish();
        }
        Ok(last)
    }

    /// One address, or one for each lane of a gather or a scatter.
    fn addresses(&self, instruction: &Instruction, access: &UsedMemory) -> Result<Vec<u64>> {
        let (mut indices, mut lanes) = (Vec::new(), 1);
        if access.vsib_size() != 0 {
            indices = xsave::register(&(self.vectors)()?, access.index());
            let data = instruction.op_register((instruction.op0_kind() == OpKind::Memory).into());
            lanes = indices.len() / access.vsib_size() as usize;
            lanes = lanes.min(data.size() / access.memory_size().size());
        }
        let value = |register: Register, lane: usize, size: usize| {
            if !register.is_vector_register() {
                return self.value(register);
            }
            let mut index = [0; 8];
            index[..size].copy_from_slice(&indices[lane * size..][..size]);
            Some(u64::from_le_bytes(index))
        };
        let addresses = (0..lanes).map(|lane| access.virtual_address(lane, value));
        addresses.collect::<Option<_>>().context("an address has an unknown register")
    }

    /// The halves of the dividend, and the divisor.
    fn division(&self, instruction: &Instruction, address: Option<u64>) -> Result<[u64; 3]> {
        let (size, divisor) = if let Some(address) = address {
            let (size, mut bytes) = (instruction.memory_size().size(), [0; 8]);
            (self.memory)(&mut bytes[..size], address)?;
            (size, u64::from_le_bytes(bytes))
        } else {
            let register = instruction.op0_register();
            (register.size(), self.value(register).context("an unknown divisor")?)
        };
        let [rax, _, rdx, ..] = self.general;
        Ok(match size {
            1 => [rax & 0xffff, 0, divisor],
            _ => [rax << (64 - 8 * size), rdx << (64 - 8 * size), divisor],
        })
    }

    /// The contents of a general register, or the base of a segment.
    fn value(&self, register: Register) -> Option<u64> {
        if register.is_segment_register() {
            return Some(if register == Register::FS { self.fs_base } else { 0 });
        }
        let whole = || self.general[register.full_register().number()];
        register.is_gpr().then(|| whole() & !0 >> (64 - 8 * register.size()))
    }
}
