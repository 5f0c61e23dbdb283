//! Runs a closure in a traced copy of this process, and digests what its timing can depend on.

#![allow(unsafe_code)]

use crate::observe::{Digests, Processor, divides};
use crate::{arena, bochs, code, emulate, xsave};
use anyhow::{Result, bail};
use iced_x86::{Decoder, DecoderOptions, Instruction, InstructionInfoFactory, Mnemonic};
use nix::libc::user_regs_struct as Registers;
use nix::sys::signal::{Signal, kill};
use nix::sys::{
    ptrace,
    wait::{WaitStatus, waitpid},
};
use nix::unistd::{ForkResult, Pid, fork};
use std::collections::HashMap;
use std::os::unix::fs::FileExt;

/// Which instructions to look at.
#[derive(Clone, Copy, PartialEq)]
pub enum Watch {
    /// All of them, at some microseconds each.
    Everything,
    /// The same, with the tracer standing in for VPCLMULQDQ.
    Emulating,
    /// Only this program's divisions. The rest runs at full speed.
    Divisions,
    /// All of them, under Bochs, where the program steps itself.
    InBochs,
}

impl Watch {
    pub fn name(self) -> &'static str {
        match self {
            Self::Everything | Self::InBochs => "instructions",
            Self::Emulating => "instructions, some of them emulated,",
            Self::Divisions => "divisions",
        }
    }

    /// Whether the work can run without the tracer.
    pub fn runs_untraced(self) -> bool {
        self != Self::Emulating
    }
}

/// How many instructions were watched, and digests of all that their timing can depend on.
#[derive(PartialEq)]
pub struct Trace {
    pub instructions: u64,
    pub digests: Digests,
}

/// Says how some traces differ, and where in the program's file.
pub fn difference(traces: &[Trace]) -> String {
    let counts = Vec::from_iter(traces.iter().map(|trace| trace.instructions));
    let differs = |(at, sum): &(&u64, &u64)| {
        traces.iter().any(|trace| trace.digests.by_address.get(at) != Some(sum))
    };
    let places = traces[0].digests.by_address.iter().filter(differs).take(20);
    let offsets = places.map(|(at, _)| code::offset(*at));
    format!("{counts:?} instructions, differing at the offsets {:x?}", Vec::from_iter(offsets))
}

struct Tracee {
    pid: Pid,
    watch: Watch,
    memory: std::fs::File,
    decoded: HashMap<u64, Instruction>,
    info: InstructionInfoFactory,
    digests: Digests,
}

/// Traces `work`. Two traces can be equal only if their inputs lie at the same addresses.
pub fn trace(watch: Watch, work: &mut dyn FnMut()) -> Result<Trace> {
    if watch == Watch::InBochs {
        return bochs::step::trace(work);
    }
    // SAFETY: this program has one thread when it traces.
    let pid = match unsafe { fork() }? {
        ForkResult::Parent { child } => child,
        ForkResult::Child => {
            let _ = ptrace::traceme();
            arena::lend(|| {
                stop_here();
                work();
                stop_here();
            });
            std::process::abort()
        }
    };
    let result = waitpid(pid, None).map_err(Into::into).and_then(|_| follow(pid, watch));
    kill(pid, Signal::SIGKILL)?;
    waitpid(pid, None)?;
    result
}

#[inline(never)]
fn stop_here() {
    // SAFETY: a breakpoint only hands control to the tracer.
    unsafe { std::arch::asm!("int3") }
}

fn follow(pid: Pid, watch: Watch) -> Result<Trace> {
    let memory =
        std::fs::File::options().read(true).write(true).open(format!("/proc/{pid}/mem"))?;
    let mut tracee = Tracee {
        pid,
        watch,
        memory,
        decoded: HashMap::new(),
        info: InstructionInfoFactory::new(),
        digests: Digests::default(),
    };
    let breakpoints = if watch == Watch::Divisions { tracee.divisions()? } else { HashMap::new() };
    for &address in breakpoints.keys() {
        tracee.memory.write_all_at(&[0xcc], address)?;
    }
    let mut instructions = 0;
    loop {
        if watch != Watch::Divisions {
            if tracee.step()? == Mnemonic::Int3 {
                break;
            }
        } else {
            ptrace::cont(pid, None)?;
            tracee.wait()?;
            let mut registers = ptrace::getregs(pid)?;
            registers.rip -= 1;
            let Some(&original) = breakpoints.get(&registers.rip) else { break };
            ptrace::setregs(pid, registers)?;
            tracee.memory.write_all_at(&[original], registers.rip)?;
            tracee.step()?;
            tracee.memory.write_all_at(&[0xcc], registers.rip)?;
        }
        instructions += 1;
    }
    Ok(Trace { instructions, digests: tracee.digests })
}

impl Tracee {
    /// The address and first byte of every division in this program's own code.
    fn divisions(&self) -> Result<HashMap<u64, u8>> {
        let mut divisions = HashMap::new();
        for division in code::instructions()?.filter(divides) {
            let mut first = [0];
            self.memory.read_exact_at(&mut first, division.ip())?;
            divisions.insert(division.ip(), first[0]);
        }
        Ok(divisions)
    }

    /// Records the next instruction, and runs it.
    fn step(&mut self) -> Result<Mnemonic> {
        let r = ptrace::getregs(self.pid)?;
        let instruction = *self.decoded.entry(r.rip).or_insert_with(|| {
            let mut bytes = [0; 15];
            let _ = self.memory.read_at(&mut bytes, r.rip);
            Decoder::with_ip(64, &bytes, r.rip, DecoderOptions::NONE).decode()
        });
        let processor = Processor {
            general: [
                r.rax, r.rcx, r.rdx, r.rbx, r.rsp, r.rbp, r.rsi, r.rdi, r.r8, r.r9, r.r10, r.r11,
                r.r12, r.r13, r.r14, r.r15,
            ],
            fs_base: r.fs_base,
            vectors: &|| xsave::read(self.pid),
            memory: &|bytes, address| Ok(self.memory.read_exact_at(bytes, address)?),
        };
        let operand = processor.observe(&instruction, &mut self.info, &mut self.digests)?;
        if self.watch == Watch::Emulating && emulate::is_wide_product(&instruction) {
            let mut source = [0; 32];
            if let Some(address) = operand {
                self.memory.read_exact_at(&mut source, address)?;
            }
            emulate::wide_product(self.pid, &instruction, source)?;
            ptrace::setregs(self.pid, Registers { rip: instruction.next_ip(), ..r })?;
        } else {
            ptrace::step(self.pid, None)?;
            self.wait()?;
        }
        Ok(instruction.mnemonic())
    }

    fn wait(&self) -> Result<()> {
        match waitpid(self.pid, None)? {
            WaitStatus::Stopped(_, Signal::SIGTRAP) => Ok(()),
            other => bail!("the traced process ended: {other:?}"),
        }
    }
}
