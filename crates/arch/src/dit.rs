//! Arm's mode for data-independent timing (DIT), from Armv8.4 on.
//!
//! Only while it is on does the architecture promise that the time of loads, stores and most
//! arithmetic is independent of their data.

#![allow(unsafe_code)]

use core::arch::asm;

/// Keeps the mode on for this thread, and turns it off again on drop.
pub(crate) struct Dit(());

impl Dit {
    /// Turns the mode on, unless the processor lacks it or it is on already.
    #[inline]
    pub(crate) fn turn_on() -> Option<Self> {
        cpufeatures::new!(features, "dit");
        // SAFETY: detection found the register.
        (features::get() && unsafe { turn_on() }).then(|| Self(()))
    }
}

impl Drop for Dit {
    #[inline]
    fn drop(&mut self) {
        // SAFETY: `self` exists, so detection found the register.
        unsafe { turn_off() }
    }
}

// Neither write is `nomem`, so the compiler moves no load or store of a secret across it.

/// Says whether the mode was off.
#[target_feature(enable = "dit")]
fn turn_on() -> bool {
    let before: u64;
    // SAFETY: the register affects nothing but timing. The barriers keep later instructions from
    // starting before the mode has changed.
    unsafe {
        asm!("mrs {}, dit", out(reg) before, options(nomem, nostack, preserves_flags));
        if before == 0 {
            asm!("msr dit, #1", "dsb nsh", "isb", options(nostack, preserves_flags));
        }
    }
    before == 0
}

#[target_feature(enable = "dit")]
fn turn_off() {
    // SAFETY: the register affects nothing but timing.
    unsafe { asm!("msr dit, #0", options(nostack, preserves_flags)) }
}
