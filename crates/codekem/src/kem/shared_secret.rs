use codekem_arch::{ct::Mask, wipe};
use core::fmt;

/// The secret that both sides of a KEM end with. Compared in constant time, and wiped on drop.
pub struct SharedSecret(pub(crate) [u8; Self::LEN]);

impl SharedSecret {
    pub(crate) const LEN: usize = 32;

    /// The secret's bytes.
    pub fn as_bytes(&self) -> &[u8] {
        &self.0
    }
}

impl PartialEq for SharedSecret {
    fn eq(&self, other: &Self) -> bool {
        // The caller asks for just this bit.
        Mask::equal_bytes(&self.0, &other.0).declassify()
    }
}

impl Eq for SharedSecret {}

impl fmt::Debug for SharedSecret {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SharedSecret").finish_non_exhaustive()
    }
}

impl Drop for SharedSecret {
    fn drop(&mut self) {
        wipe(&mut self.0);
    }
}
