//! The papers' own schemes over Goppa codes, for any parameters. Nothing here is constant-time.

pub mod patterson;
mod roots;
