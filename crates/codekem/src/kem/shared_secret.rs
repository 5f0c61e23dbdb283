use crate::Error;
use crate::family::SecretBytes;
use codekem_arch::{ct::Mask, wipe};
use core::fmt;

/// The secret that both sides of a KEM end with. Compared in constant time, and wiped on drop.
pub struct SharedSecret(pub(crate) SecretBytes);

impl SharedSecret {
    pub(crate) const LEN: usize = size_of::<SecretBytes>();

    /// Has `work` write a secret, and gives it to `finish` to be put into the value to return.
    ///
    /// A move would leave the secret's bytes behind in this frame, so it is copied out of a value
    /// that stays here and is wiped. Every public operation ends in this call.
    #[inline(always)]
    pub(crate) fn written_by<T, R>(
        work: impl FnOnce(&mut SecretBytes) -> Result<T, Error>,
        finish: impl FnOnce(T, Self) -> R,
    ) -> Result<R, Error> {
        let mut staying = Self([0; _]);
        let rest = work(&mut staying.0)?;
        Ok(finish(rest, Self(staying.0)))
    }

    /// The same where the secret is all that is returned.
    #[inline(always)]
    pub(crate) fn of(
        work: impl FnOnce(&mut SecretBytes) -> Result<(), Error>,
    ) -> Result<Self, Error> {
        Self::written_by(work, |(), secret| secret)
    }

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
