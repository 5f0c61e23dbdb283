//! Leaks that the checks must find, or they prove nothing.

use std::hint::black_box;

/// Code that leaks the byte it is given.
pub type Leak = fn(&u8);

pub const BRANCH: (&str, Leak) = ("branch", |secret| {
    if *secret & 1 == 0 {
        black_box(secret);
    }
});

pub const ADDRESS: (&str, Leak) = ("address", |secret| {
    static TABLE: [u8; 256] = [1; 256];
    black_box(black_box(&TABLE)[usize::from(*secret)]);
});

#[cfg(target_arch = "x86_64")]
pub use x86::{DIVISION, OPMASKS, all};

#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod x86 {
    use super::{ADDRESS, BRANCH, Leak, black_box};

    pub const DIVISION: (&str, Leak) = ("division", |secret| {
        black_box(u32::from(*secret) % black_box(3329u32).max(1));
    });

    /// A leak in assembly, which finds the secret in `rax` and 2 KiB of memory at `rdi`.
    macro_rules! leak {
        ($name:literal: $($line:literal),*) => {
            ($name, |secret| {
                let (secret, mut memory) = (u64::from(*secret), [0u32; 512]);
                // SAFETY: `all` gives only what the processor runs, and a byte cannot take any of
                // these accesses out of `memory`.
                unsafe {
                    std::arch::asm!(
                        $($line),*, "vzeroupper",
                        in("rax") secret, in("rdi") &raw mut memory, clobber_abi("C"),
                    );
                }
            })
        };
    }

    /// In each vector, the secret reaches only the last lane.
    const AVX2: [(&str, Leak); 2] = [
        leak!("mask of an AVX2 load":
            "vmovd xmm1, eax", "vpslld xmm1, xmm1, 31", "vpslldq xmm1, xmm1, 12",
            "vperm2i128 ymm1, ymm1, ymm1, 8", "vpmaskmovd ymm0, ymm1, [rdi]"),
        leak!("index of an AVX2 gather":
            "vmovd xmm1, eax", "vpslldq xmm1, xmm1, 12", "vperm2i128 ymm1, ymm1, ymm1, 8",
            "vpcmpeqd ymm2, ymm2, ymm2", "vpgatherdd ymm0, [rdi + 4 * ymm1], ymm2"),
    ];

    /// How many of the leaks below are a load or a store under an opmask.
    pub const OPMASKS: usize = 2;

    const AVX512: [(&str, Leak); 5] = [
        leak!("address of an AVX-512 operand": "vpternlogq zmm16, zmm17, [rdi + rax + 64], 0x96"),
        leak!("opmask of a load": "kmovw k1, eax", "vmovdqu32 zmm0 {{k1}} {{z}}, [rdi]"),
        leak!("opmask of a store": "kmovw k7, eax", "vmovdqu64 [rdi] {{k7}}, ymm16"),
        leak!("index of an AVX-512 gather":
            "vmovd xmm1, eax", "vpxord zmm0, zmm0, zmm0", "valignd zmm1, zmm1, zmm0, 1",
            "kxnorw k1, k1, k1", "vpgatherdd zmm0 {{k1}}, [rdi + 4 * zmm1]"),
        leak!("index of a scatter":
            "vmovd xmm1, eax", "vpxord zmm0, zmm0, zmm0", "valignd zmm9, zmm1, zmm0, 1",
            "kxnorw k1, k1, k1", "vpscatterdd [rdi + 4 * zmm9] {{k1}}, zmm0"),
    ];

    /// Every leak that this processor runs.
    pub fn all() -> impl Iterator<Item = (&'static str, Leak)> {
        let avx2 = AVX2.into_iter().filter(|_| is_x86_feature_detected!("avx2"));
        let avx512 = AVX512.into_iter().filter(|_| is_x86_feature_detected!("avx512vl"));
        [BRANCH, ADDRESS, DIVISION].into_iter().chain(avx2).chain(avx512)
    }
}
