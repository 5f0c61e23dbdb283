use crate::family::{PreparedPublicKey, Rng, SecretBytes};
use crate::{Error, Scheme};

/// What encapsulation derives from a public key, kept so that it is derived once.
#[derive(Clone, Default)]
pub(crate) struct Preparation<'a> {
    lent: Option<&'a [u8]>,
    #[cfg(feature = "alloc")]
    cached: once_cell::race::OnceBox<alloc::boxed::Box<[u8]>>,
}

impl<'a> Preparation<'a> {
    /// Derives it into the caller's buffer.
    pub fn fill(&mut self, scheme: Scheme, key: &[u8], buffer: &'a mut [u8]) -> Result<(), Error> {
        let buffer = Error::fit("prepared key's buffer", buffer, scheme.prepared_public_key_len())?;
        scheme.kem().prepare_public_key(key, buffer);
        self.lent = Some(buffer);
        Ok(())
    }

    /// What is derived from `key`, which is valid and the same at every call.
    #[cfg(feature = "alloc")]
    pub fn get(&self, scheme: Scheme, key: &[u8]) -> &[u8] {
        if scheme.prepared_public_key_len() == 0 {
            return &[];
        }
        self.lent.unwrap_or_else(|| {
            self.cached.get_or_init(|| {
                let mut prepared = crate::buffer::zeroed(scheme.prepared_public_key_len());
                scheme.kem().prepare_public_key(key, &mut prepared);
                prepared.into()
            })
        })
    }

    /// Encapsulates to `key`, which is valid and the same at every call.
    pub fn encapsulate(
        &self,
        scheme: Scheme,
        key: &[u8],
        rng: &mut Rng,
        ciphertext: &mut [u8],
        secret: &mut SecretBytes,
    ) -> Result<(), Error> {
        let mut work = |derived: &[u8]| {
            let key = PreparedPublicKey { bytes: key, derived };
            scheme.kem().encapsulate(key, rng, ciphertext, secret)
        };
        #[cfg(feature = "alloc")]
        return work(self.get(scheme, key));
        #[cfg(not(feature = "alloc"))]
        match (self.lent, scheme.prepared_public_key_len()) {
            (Some(prepared), _) => work(prepared),
            (None, 0) => work(&[]),
            (None, len) => crate::buffer::on_stack(len, |prepared| {
                scheme.kem().prepare_public_key(key, prepared);
                work(prepared)
            }),
        }
    }
}
