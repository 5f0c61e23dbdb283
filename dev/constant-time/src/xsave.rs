//! Vector and opmask registers, in the standard format of the instruction XSAVE.

#![allow(unsafe_code)]

use anyhow::Result;
use iced_x86::Register;
use nix::{errno::Errno, libc, unistd::Pid};
use std::sync::LazyLock;

/// The bits that say which components hold more than zeros, and the halves of `ymm0` to `ymm15`.
pub const IN_USE: usize = 512;
pub const LOW_HALVES: usize = 160;
pub const HIGH_HALVES: usize = 576;

/// The numbers of the components.
const XMM: usize = 1;
const YMM: usize = 2;
const OPMASKS: usize = 5;
const ZMM: usize = 6;
const ZMM_16_TO_31: usize = 7;

/// Where each component starts. Intel and AMD differ on those of AVX-512.
static OFFSETS: LazyLock<[usize; 8]> = LazyLock::new(|| {
    std::array::from_fn(|component| match component {
        XMM => LOW_HALVES,
        // SAFETY: every x86-64 processor has CPUID. Later versions of Rust know that.
        #[allow(unused_unsafe)]
        _ => unsafe { std::arch::x86_64::__cpuid_count(13, component as u32).ebx as usize },
    })
});

/// The bytes of a vector or opmask register.
pub fn register(area: &[u8], register: Register) -> Vec<u8> {
    let piece = |component: usize, index: usize, len: usize| match area[IN_USE] >> component & 1 {
        0 => vec![0; len],
        _ => area[OFFSETS[component] + index * len..][..len].to_vec(),
    };
    let mut bytes = match register.number() {
        n if register.is_k() => piece(OPMASKS, n, 8),
        n @ ..16 => [piece(XMM, n, 16), piece(YMM, n, 16), piece(ZMM, n, 32)].concat(),
        n => piece(ZMM_16_TO_31, n - 16, 64),
    };
    bytes.truncate(register.size());
    bytes
}

/// The area of a stopped process.
pub fn read(pid: Pid) -> Result<Vec<u8>> {
    transfer(libc::PTRACE_GETREGSET, pid, vec![0; 1 << 14])
}

pub fn write(pid: Pid, area: Vec<u8>) -> Result<()> {
    transfer(libc::PTRACE_SETREGSET, pid, area).map(drop)
}

fn transfer(request: libc::c_uint, pid: Pid, mut area: Vec<u8>) -> Result<Vec<u8>> {
    const XSTATE: usize = 0x202;
    let mut vector = libc::iovec { iov_base: area.as_mut_ptr().cast(), iov_len: area.len() };
    // SAFETY: the kernel stays within the bytes that `vector` describes.
    Errno::result(unsafe { libc::ptrace(request, pid.as_raw(), XSTATE, &raw mut vector) })?;
    area.truncate(vector.iov_len);
    Ok(area)
}
