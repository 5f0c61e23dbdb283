//! Files in the [age v1](https://c2sp.org/age) format, encrypted to codekem's recipients or to
//! age's own, and the key files that go with them.
//!
//! ```
//! use codekem::{Identity, Scheme, SysRng};
//! use codekem_files::{Format, Identities, Recipients};
//!
//! let identity = Identity::generate(Scheme::DEFAULT, &mut SysRng)?;
//!
//! let mut recipients = Recipients::default();
//! recipients.push(identity.expand().recipient().clone());
//! let mut file = Vec::new();
//! recipients.encrypt(&b"attack at dawn"[..], &mut file, Format::Binary)?;
//!
//! let mut identities = Identities::default();
//! identities.push(identity);
//! let mut plaintext = Vec::new();
//! identities.decrypt(&file[..], &mut plaintext)?;
//! assert_eq!(plaintext, b"attack at dawn");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod armor;
mod bech32;
mod decrypt;
mod encrypt;
mod error;
mod header;
mod identity;
mod inspect;
mod keyfile;
mod output;
mod payload;
mod pipeline;
mod plugin;
mod prompt;
mod recipient;
mod stanza;

pub use armor::Format;
pub use decrypt::{Identities, read_identity};
pub use encrypt::{Recipients, read_recipient};
pub use error::Error;
pub use identity::identity_line;
pub use inspect::inspect;
pub use output::Output;
pub use plugin::serve_plugin;
pub use prompt::Prompt;
pub use recipient::recipient_line;

type Result<T, E = Error> = std::result::Result<T, E>;
