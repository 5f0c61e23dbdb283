//! SHA3-256 of a recipient, computed at its first use and then kept.
//!
//! That use is mostly to seal or open, which hashes the ciphertexts too. Side by side, the two
//! hashes take little longer than one.

use codekem_math::sponge::{Sponge, Task};
use core::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use core::sync::atomic::{AtomicBool, AtomicU8};

/// Every call must give the same recipient. Threads that race then store the same bytes, so this
/// needs no lock and no allocator.
#[derive(Default)]
pub struct Fingerprint {
    is_known: AtomicBool,
    bytes: [AtomicU8; 32],
}

impl Fingerprint {
    /// The fingerprint of `recipient`.
    pub fn get(&self, recipient: &[u8]) -> [u8; 32] {
        self.known().unwrap_or_else(|| self.keep(Sponge::SHA3_256.digest(&[recipient])))
    }

    /// The same, and then SHA3-256 of `other`. If `run` succeeds, it has done the hashes that it gets.
    pub fn get_beside<T, E>(
        &self,
        recipient: &[u8],
        other: &[u8],
        run: impl FnOnce(&mut [Task]) -> Result<T, E>,
    ) -> Result<(T, [[u8; 32]; 2]), E> {
        let ([mut first, mut second], known) = ([Sponge::SHA3_256; 2], self.known());
        let ([mut fingerprint, mut digest], recipient, other) =
            ([[0; 32]; 2], [recipient], [other]);
        let hashes =
            &mut [second.task(&other, &mut digest), first.task(&recipient, &mut fingerprint)];
        let result = run(&mut hashes[..if known.is_some() { 1 } else { 2 }])?;
        Ok((result, [known.unwrap_or_else(|| self.keep(fingerprint)), digest]))
    }

    fn known(&self) -> Option<[u8; 32]> {
        self.is_known.load(Acquire).then(|| self.bytes.each_ref().map(|byte| byte.load(Relaxed)))
    }

    fn keep(&self, fingerprint: [u8; 32]) -> [u8; 32] {
        self.bytes.iter().zip(fingerprint).for_each(|(kept, byte)| kept.store(byte, Relaxed));
        self.is_known.store(true, Release);
        fingerprint
    }
}

impl Clone for Fingerprint {
    fn clone(&self) -> Self {
        self.known().map_or_else(Self::default, |fingerprint| Self {
            is_known: true.into(),
            bytes: fingerprint.map(AtomicU8::new),
        })
    }
}

#[test]
fn every_order_of_uses_gives_the_hashes_of_the_sha3_crate() {
    use sha3::{Digest, Sha3_256};
    let run = |hashes: &mut [Task]| {
        codekem_math::sponge::side_by_side(hashes);
        Ok::<_, ()>(())
    };
    let (short, long) = (&[1; 136][..], &[2; 700][..]);
    for (recipient, other) in [(short, long), (long, short)] {
        let expected = [recipient, other].map(|bytes| Sha3_256::digest(bytes).0);
        let [alone, beside] = [(); 2].map(|()| Fingerprint::default());
        // A failure, after which the hashes may not be done, must leave nothing behind.
        assert_eq!(alone.get_beside(recipient, other, |_| Err::<(), _>(())), Err(()));
        assert_eq!(alone.clone().known(), None);
        assert_eq!(alone.get(recipient), expected[0]);
        assert_eq!(beside.get_beside(recipient, other, run), Ok(((), expected)));
        for used in [alone.clone(), alone, beside] {
            assert_eq!(used.known(), Some(expected[0]));
            assert_eq!(used.get(recipient), expected[0]);
            assert_eq!(used.get_beside(recipient, other, run), Ok(((), expected)));
        }
    }
}
