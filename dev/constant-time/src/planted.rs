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
pub const DIVISION: (&str, Leak) = ("division", |secret| {
    black_box(u32::from(*secret) % black_box(3329u32).max(1));
});
