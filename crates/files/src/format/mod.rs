//! The [age v1](https://c2sp.org/age) format, apart from any kind of key.

pub mod aead;
pub mod armor;
pub mod file_key;
pub mod header;
pub mod payload;
mod pipeline;
pub mod stanza;
