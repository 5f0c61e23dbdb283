//! The papers' own schemes over Goppa codes, for any parameters. Nothing here is constant-time.

mod bits;
mod code;
mod extension;
pub mod mceliece;
pub mod niederreiter;
mod params;
pub mod patterson;
mod roots;
mod scrambler;

pub use extension::extension;
pub use params::Params;

/// Called with the name of each step as it ends. A step that is tried again is named again.
pub type Lap<'a> = &'a mut dyn FnMut(&'static str);

/// The stack to clear after working on a secret key.
const STACK: usize = 40 << 10;

/// Evaluates `body` with `lanes` bound to the back end and `M` to the field's degree.
macro_rules! specialise {
    ($backend:expr, $m:expr, |$lanes:ident, $M:ident| $body:expr) => {
        specialise!($backend, $m, $lanes, $M, $body, [3 4 5 6 7 8 9 10 11 12 13])
    };
    ($backend:expr, $m:expr, $lanes:ident, $M:ident, $body:expr, [$($degree:literal)*]) => {
        match $m {
            $($degree => {
                const $M: usize = $degree;
                codekem_arch::dispatch!($backend, |$lanes| $body)
            })*
            _ => unreachable!("m was checked"),
        }
    };
}
use specialise;
