//! The three steps of a key exchange, each on every part of a group in turn.

use crate::part::{Lengths, Part, PublicKey, SecretKey};
use crate::{Error, Group};
use codekem::Zeroizing;
use codekem::family::Source;
use codekem::rand_core::TryCryptoRng;
use std::iter::zip;

/// What both sides end with.
pub type Secret = Zeroizing<Vec<u8>>;

/// A client's secret keys for one handshake, and its key share. The keys are wiped on drop.
pub struct ClientKey {
    group: Group,
    keys: Vec<Box<dyn SecretKey>>,
    share: Vec<u8>,
}

/// A client's key share that has passed its checks.
pub struct ClientShare {
    group: Group,
    keys: Vec<Box<dyn PublicKey>>,
    bytes: Vec<u8>,
}

impl Group {
    /// The client's first step.
    pub fn generate(self, rng: &mut impl TryCryptoRng) -> Result<ClientKey, Error> {
        let (rng, mut share) = (&mut Source::of(rng), vec![0; self.share_len()]);
        let mut rest = &mut share[..];
        let generate = |part: &&dyn Part| part.generate(rng, cut(&mut rest, part.lengths().share));
        let keys = self.parts.iter().map(generate).collect::<Result<_, _>>()?;
        Ok(ClientKey { group: self, keys, share })
    }

    /// Checks a client's key share.
    pub fn read(self, share: &[u8]) -> Result<ClientShare, Error> {
        check_len(share, self.share_len())?;
        let mut rest = share;
        let read = |part: &&dyn Part| part.read(take(&mut rest, part.lengths().share));
        let keys = self.parts.iter().map(read).collect::<Result<_, _>>()?;
        Ok(ClientShare { group: self, keys, bytes: share.into() })
    }
}

impl ClientShare {
    /// As the client sent it.
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The server's step. It gives the server's key share, and the secret.
    pub fn encapsulate(&self, rng: &mut impl TryCryptoRng) -> Result<(Vec<u8>, Secret), Error> {
        let (rng, total) = (&mut Source::of(rng), Lengths::sum(self.group.parts));
        let (mut reply, mut secret) = (vec![0; total.reply], Secret::new(vec![0; total.secret]));
        let (mut replies, mut secrets) = (&mut reply[..], &mut secret[..]);
        for (part, key) in zip(self.group.parts, &self.keys) {
            let len = part.lengths();
            key.encapsulate(rng, cut(&mut replies, len.reply), cut(&mut secrets, len.secret))?;
        }
        Ok((reply, secret))
    }
}

impl ClientKey {
    /// What the client sends.
    pub fn share(&self) -> &[u8] {
        &self.share
    }

    /// The client's second step.
    pub fn decapsulate(&self, reply: &[u8]) -> Result<Secret, Error> {
        decapsulate(self.group.parts, &self.keys, reply)
    }

    /// The end of the share, which is by itself a share of the group's [`tail`](Group::tail).
    pub fn tail_share(&self) -> &[u8] {
        &self.share[self.group.parts[0].lengths().share..]
    }

    /// The second step, if the server chose that standard group.
    pub fn decapsulate_tail(&self, reply: &[u8]) -> Result<Secret, Error> {
        decapsulate(&self.group.parts[1..], &self.keys[1..], reply)
    }
}

fn decapsulate(
    parts: &[&dyn Part],
    keys: &[Box<dyn SecretKey>],
    mut reply: &[u8],
) -> Result<Secret, Error> {
    let total = Lengths::sum(parts);
    check_len(reply, total.reply)?;
    let mut secret = Secret::new(vec![0; total.secret]);
    let mut secrets = &mut secret[..];
    for (part, key) in zip(parts, keys) {
        let len = part.lengths();
        key.decapsulate(take(&mut reply, len.reply), cut(&mut secrets, len.secret))?;
    }
    Ok(secret)
}

fn check_len(share: &[u8], expected: usize) -> Result<(), Error> {
    match share.len() {
        actual if actual == expected => Ok(()),
        actual => Err(Error::Length { expected, actual }),
    }
}

fn take<'a>(rest: &mut &'a [u8], len: usize) -> &'a [u8] {
    rest.split_off(..len).expect("the parts' lengths add up")
}

fn cut<'a>(rest: &mut &'a mut [u8], len: usize) -> &'a mut [u8] {
    rest.split_off_mut(..len).expect("the parts' lengths add up")
}
