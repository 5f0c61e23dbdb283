//! What the subcommands have in common. Nothing here uses a subcommand.

pub mod bare_keys;
pub mod flags;
pub mod folders;
pub mod keyring;
pub mod pipes;
pub mod process;
pub mod raw_files;
pub mod redact;
pub mod research_files;
pub mod signals;
pub mod streams;
pub mod table;
pub mod terminal;
