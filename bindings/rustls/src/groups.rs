//! Our groups, behind rustls's traits.

use codekem::SysRng;
use codekem_tls::{ClientKey, Group, Secret};
use rustls::crypto::{ActiveKeyExchange, CompletedKeyExchange, SharedSecret, SupportedKxGroup};
use rustls::ffdhe_groups::FfdheGroup;
use rustls::{Error, NamedGroup, PeerMisbehaved, ProtocolVersion};
use std::fmt;

/// The recommended one is first.
pub static ALL: [Supported; Group::ALL.len()] = {
    let (mut all, mut i) = ([Supported(Group::RECOMMENDED); Group::ALL.len()], 0);
    while i < all.len() {
        all[i] = Supported(Group::ALL[i]);
        i += 1;
    }
    all
};

#[derive(Clone, Copy)]
pub struct Supported(pub Group);

impl SupportedKxGroup for Supported {
    fn start(&self) -> Result<Box<dyn ActiveKeyExchange>, Error> {
        Ok(Box::new(Active(self.0, self.0.generate(&mut SysRng).map_err(refusal)?)))
    }

    fn start_and_complete(&self, client_share: &[u8]) -> Result<CompletedKeyExchange, Error> {
        let sent = self.0.read(client_share).and_then(|share| share.encapsulate(&mut SysRng));
        let (pub_key, secret) = sent.map_err(refusal)?;
        Ok(CompletedKeyExchange { group: self.name(), pub_key, secret: shared(secret) })
    }

    fn ffdhe_group(&self) -> Option<FfdheGroup<'static>> {
        None
    }

    fn name(&self) -> NamedGroup {
        self.0.code_point().into()
    }

    fn usable_for_version(&self, version: ProtocolVersion) -> bool {
        version == ProtocolVersion::TLSv1_3
    }
}

impl fmt::Debug for Supported {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A client that has sent its share.
struct Active(Group, ClientKey);

impl ActiveKeyExchange for Active {
    fn complete(self: Box<Self>, reply: &[u8]) -> Result<SharedSecret, Error> {
        self.1.decapsulate(reply).map(shared).map_err(refusal)
    }

    /// rustls sends this as a second share, so a server without our group needs no retry.
    fn hybrid_component(&self) -> Option<(NamedGroup, &[u8])> {
        Some((self.0.tail()?.into(), self.1.tail_share()))
    }

    fn complete_hybrid_component(self: Box<Self>, reply: &[u8]) -> Result<SharedSecret, Error> {
        self.1.decapsulate_tail(reply).map(shared).map_err(refusal)
    }

    fn pub_key(&self) -> &[u8] {
        self.1.share()
    }

    fn ffdhe_group(&self) -> Option<FfdheGroup<'static>> {
        None
    }

    fn group(&self) -> NamedGroup {
        self.0.code_point().into()
    }
}

/// rustls wipes its copy too.
fn shared(secret: Secret) -> SharedSecret {
    SharedSecret::from(&secret[..])
}

fn refusal(error: codekem_tls::Error) -> Error {
    match error {
        codekem_tls::Error::Randomness => Error::FailedToGetRandomBytes,
        _ => PeerMisbehaved::InvalidKeyShare.into(),
    }
}
