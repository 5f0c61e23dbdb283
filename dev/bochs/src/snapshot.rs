//! The memory and registers of a program that is loaded, but has not started.

#![allow(unsafe_code)]

use anyhow::{Context, Result, ensure};
use nix::libc::{AT_ENTRY, user_regs_struct};
use nix::sys::signal::Signal;
use nix::sys::wait::{WaitStatus, waitpid};
use nix::{sys::ptrace, unistd::Pid};
use std::fs::{self, File};
use std::os::unix::{fs::FileExt, process::CommandExt};
use std::process::Command;

/// As much stack as Linux would let the program grow.
const STACK: u64 = 8 << 20;

/// The C library picks its string functions while it is loaded, so on the host. This keeps it to
/// those for SSE, which every model runs.
const TUNABLES: &str = "glibc.cpu.hwcaps=-AVX,-AVX2,-AVX512F,-AVX512VL,-AVX_Fast_Unaligned_Load,\
    -ERMS,-FSRM,-RTM";

pub struct Snapshot {
    pub registers: user_regs_struct,
    pub regions: Vec<Region>,
}

pub struct Region {
    pub name: String,
    pub start: u64,
    pub bytes: Vec<u8>,
}

impl Snapshot {
    /// Where an address lies, in the terms of `addr2line`.
    pub fn describe(&self, address: u64) -> String {
        let holds = |it: &&Region| (it.start..it.start + it.bytes.len() as u64).contains(&address);
        let file = self.regions.iter().find(holds).map(|region| &region.name);
        match self.regions.iter().find(|region| Some(&region.name) == file) {
            Some(first) => format!("{:#x} in {}", address - first.start, first.name),
            None => format!("{address:#x}"),
        }
    }
}

/// None of the program's own code has run by then, so it knows nothing of the host's processor.
pub fn take(program: &str, arguments: &[String]) -> Result<Snapshot> {
    let mut command = Command::new(program);
    command.args(arguments).env_clear().env("GLIBC_TUNABLES", TUNABLES);
    // SAFETY: the closure makes one system call.
    unsafe { command.pre_exec(|| Ok(ptrace::traceme()?)) };
    let mut child = command.spawn().with_context(|| format!("cannot run {program}"))?;
    let snapshot = at_entry(Pid::from_raw(child.id() as i32));
    child.kill()?;
    child.wait()?;
    snapshot
}

fn at_entry(pid: Pid) -> Result<Snapshot> {
    wait_for_trap(pid)?;
    let memory = File::options().read(true).write(true).open(format!("/proc/{pid}/mem"))?;
    let (entry, mut original) = (entry_point(pid)?, [0]);
    memory.read_exact_at(&mut original, entry)?;
    memory.write_all_at(&[0xcc], entry)?;
    ptrace::cont(pid, None)?;
    wait_for_trap(pid)?;
    memory.write_all_at(&original, entry)?;

    let maps = fs::read_to_string(format!("/proc/{pid}/maps"))?;
    let lines = maps.lines().map(|line| Vec::from_iter(line.split_whitespace()));
    let readable = lines.filter(|fields| fields[1].starts_with('r'));
    Ok(Snapshot {
        registers: user_regs_struct { rip: entry, ..ptrace::getregs(pid)? },
        regions: readable.map(|fields| region(&memory, &fields)).collect::<Result<_>>()?,
    })
}

fn wait_for_trap(pid: Pid) -> Result<()> {
    let status = waitpid(pid, None)?;
    ensure!(status == WaitStatus::Stopped(pid, Signal::SIGTRAP), "it did not load: {status:?}");
    Ok(())
}

fn entry_point(pid: Pid) -> Result<u64> {
    let bytes = fs::read(format!("/proc/{pid}/auxv"))?;
    let words = Vec::from_iter(bytes.as_chunks().0.iter().map(|&word| u64::from_le_bytes(word)));
    Ok(words.chunks(2).find(|pair| pair[0] == AT_ENTRY).context("no entry point")?[1])
}

/// Reads what a line of `/proc/PID/maps` describes.
fn region(memory: &File, fields: &[&str]) -> Result<Region> {
    let name = fields[5..].join(" ");
    let (start, end) = fields[0].split_once('-').context("no range")?;
    let (start, end) = (u64::from_str_radix(start, 16)?, u64::from_str_radix(end, 16)?);
    let room = if name == "[stack]" { STACK } else { 0 };
    let mut bytes = vec![0; (room + end - start) as usize];
    // The kernel's clock cannot be read. With zeros there, its code makes a system call instead.
    if !name.starts_with("[vvar") && name != "[vsyscall]" {
        memory.read_exact_at(&mut bytes[room as usize..], start).context(name.clone())?;
    }
    Ok(Region { name, start: start - room, bytes })
}
