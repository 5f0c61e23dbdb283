//! Conditions on secrets, and the one way to make such a condition public.

#![allow(unsafe_code)]

use core::ops::{BitAnd, BitOr, Not};

/// A secret condition: a word of ones or of zeros that the optimiser cannot turn into a branch.
#[derive(Clone, Copy)]
pub struct Mask(u64);

impl Mask {
    /// The condition that always holds.
    pub const TRUE: Self = Self(!0);

    /// Whether the lowest bit of `word` is set.
    #[inline(always)]
    pub fn low_bit(word: u64) -> Self {
        Self(opaque(opaque(word & 1).wrapping_neg()))
    }

    /// Whether `word != 0`.
    #[inline(always)]
    pub fn nonzero(word: u64) -> Self {
        Self::low_bit((word | opaque(word.wrapping_neg())) >> 63)
    }

    /// Whether `a == b`.
    #[inline(always)]
    pub fn equal(a: u64, b: u64) -> Self {
        !Self::nonzero(a ^ b)
    }

    /// Whether `a < b`, for values below 2⁶³.
    #[inline(always)]
    pub fn less(a: u64, b: u64) -> Self {
        Self::low_bit(opaque(a.wrapping_sub(b)) >> 63)
    }

    /// Whether two strings of the same length are equal.
    #[inline(always)]
    pub fn equal_bytes(a: &[u8], b: &[u8]) -> Self {
        assert_eq!(a.len(), b.len());
        !Self::nonzero(a.iter().zip(b).fold(0, |any, (a, b)| any | (a ^ b)).into())
    }

    /// The mask as a word.
    #[inline(always)]
    pub fn word(self) -> u64 {
        self.0
    }

    /// `yes` if the condition holds, else `no`.
    #[inline(always)]
    pub fn select(self, yes: u64, no: u64) -> u64 {
        no ^ (self.0 & (yes ^ no))
    }

    /// Overwrites `target` with `source` if the condition holds.
    #[inline(always)]
    pub fn copy(self, target: &mut [u8], source: &[u8]) {
        assert_eq!(target.len(), source.len());
        for (target, source) in target.iter_mut().zip(source) {
            *target ^= self.0 as u8 & (*target ^ source);
        }
    }

    /// Makes the condition public. Each caller says why that gives nothing away.
    #[inline(always)]
    pub fn declassify(mut self) -> bool {
        declassify(&mut self.0);
        self.0 != 0
    }
}

impl BitAnd for Mask {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for Mask {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Not for Mask {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(!self.0)
    }
}

/// The same word, of which the optimiser knows nothing.
#[inline(always)]
pub fn opaque(word: u64) -> u64 {
    #[cfg(any(target_arch = "x86_64", target_arch = "aarch64", target_arch = "riscv64"))]
    {
        let mut word = word;
        // SAFETY: the assembly is empty.
        unsafe {
            core::arch::asm!("/* {} */", inout(reg) word, options(pure, nomem, nostack, preserves_flags));
        }
        word
    }
    #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64", target_arch = "riscv64")))]
    // SAFETY: the pointer comes from a live local.
    unsafe {
        core::ptr::read_volatile(&word)
    }
}

/// The 32-bit word that has just bit `position % 32` set.
#[inline(always)]
pub fn one_hot(position: u32) -> u32 {
    // The barrier keeps this a scalar shift: loops of them are otherwise vectorised through
    // floating-point conversions.
    opaque((1u32 << (position % 32)).into()) as u32
}

/// The 64-bit word that has just bit `position % 64` set.
#[inline(always)]
pub fn one_hot_word(position: u32) -> u64 {
    if cfg!(target_pointer_width = "64") {
        return opaque(1 << (position % 64));
    }
    // A 32-bit processor may branch for a 64-bit shift.
    let bit = u64::from(one_hot(position));
    Mask::low_bit((position / 32).into()).select(bit << 32, bit)
}

/// Tells Valgrind that `value` is secret, so that it reports any branch or address derived
/// from it. Outside Valgrind this does nothing.
pub fn classify<T: ?Sized>(value: &mut T) {
    const MAKE_MEM_UNDEFINED: usize = 0x4d43_0001;
    tell_valgrind(MAKE_MEM_UNDEFINED, value);
}

/// Tells Valgrind that `value` is public from here on. Outside Valgrind this does nothing.
///
/// The marks are part of every build, so the code that is checked is the code that ships.
#[inline(always)]
pub fn declassify<T: ?Sized>(value: &mut T) {
    const MAKE_MEM_DEFINED: usize = 0x4d43_0002;
    tell_valgrind(MAKE_MEM_DEFINED, value);
}

#[cfg(all(target_arch = "x86_64", target_pointer_width = "64"))]
#[inline(always)]
fn tell_valgrind<T: ?Sized>(request: usize, value: &mut T) {
    let length = size_of_val(value);
    let address = core::ptr::from_mut(value).cast::<u8>().expose_provenance();
    let arguments = [request, address, length, 0, 0, 0];
    // SAFETY: this is Valgrind's client-request sequence. The rotations add up to two whole
    // turns and the exchange is with itself, so a real processor changes only the flags.
    unsafe {
        core::arch::asm!(
            "rol rdi, 3", "rol rdi, 13", "rol rdi, 61", "rol rdi, 51", "xchg rbx, rbx",
            in("rax") arguments.as_ptr(),
            inout("rdx") 0usize => _,
            options(nostack),
        );
    }
}

#[cfg(not(all(target_arch = "x86_64", target_pointer_width = "64")))]
fn tell_valgrind<T: ?Sized>(_: usize, _: &mut T) {}
