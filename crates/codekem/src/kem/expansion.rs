use super::SharedSecret;
use crate::{Error, Scheme};
use rand_core::TryCryptoRng;

/// What encapsulation derives from a public key, kept so that it is derived once.
#[derive(Clone, Default)]
pub(crate) struct Expansion<'a> {
    lent: Option<&'a [u8]>,
    #[cfg(feature = "alloc")]
    cached: once_cell::race::OnceBox<alloc::boxed::Box<[u8]>>,
}

impl<'a> Expansion<'a> {
    /// Derives it into the caller's buffer.
    pub fn fill(&mut self, scheme: Scheme, key: &[u8], buffer: &'a mut [u8]) -> Result<(), Error> {
        let buffer = Error::fit("prepared key's buffer", buffer, scheme.prepared_public_key_len())?;
        scheme.algorithm().prepare_public(key, buffer);
        self.lent = Some(buffer);
        Ok(())
    }

    /// What is derived from `key`, which is valid and the same at every call.
    #[cfg(feature = "alloc")]
    pub fn get(&self, scheme: Scheme, key: &[u8]) -> &[u8] {
        self.lent.unwrap_or_else(|| {
            self.cached.get_or_init(|| {
                let mut prepared = crate::buffer::zeroed(scheme.prepared_public_key_len());
                scheme.algorithm().prepare_public(key, &mut prepared);
                prepared.into()
            })
        })
    }

    /// Encapsulates to `key`, which is valid and the same at every call.
    pub fn encapsulate<R: TryCryptoRng + ?Sized>(
        &self,
        scheme: Scheme,
        key: &[u8],
        rng: &mut R,
        ciphertext: &mut [u8],
    ) -> Result<SharedSecret, Error> {
        let mut work = |prepared: &[u8]| {
            scheme.algorithm().encapsulate(key, prepared, rng, ciphertext).map(SharedSecret)
        };
        match (self.lent, scheme.prepared_public_key_len()) {
            (Some(prepared), _) => work(prepared),
            (None, 0) => work(&[]),
            #[cfg(feature = "alloc")]
            (None, _) => work(self.get(scheme, key)),
            #[cfg(not(feature = "alloc"))]
            (None, len) => crate::buffer::on_stack(len, |prepared| {
                scheme.algorithm().prepare_public(key, prepared);
                work(prepared)
            }),
        }
    }
}
