//! Every scheme in the caller's buffers, on a small thread. `cargo xtask test embedded` repeats
//! this without the feature `alloc`, where keys have no cache.

use codekem::kem::{self, Buffers};
use codekem::{Error, Identity, Scheme, open_into, seal_into};
use codekem_kat::Drbg;
use sha2::{Digest, Sha256};

/// Of an identity and a message sealed to it, in each of the first 26 schemes. This never changes:
/// a name and its revision stand for the same bytes in every release, with any features.
const FROZEN: &str = "252e9e287bfb2745fa91440bb5fdc24300b1a11d1df8989581a15e15186ca7e3";

/// Gives the stored forms.
fn exchange(scheme: Scheme) -> Result<Vec<u8>, Error> {
    let rng = &mut Drbg::new(&[1; 48]);
    let lengths = [
        scheme.recipient_len(),
        scheme.secret_key_len(),
        scheme.scratch_len(),
        scheme.seal_overhead() + 5,
    ];
    let [public, secret, scratch, out] = &mut lengths.map(|len| vec![0; len]);
    {
        let (pk, sk) = kem::generate_in(scheme, rng, Buffers { public, secret, scratch })?;
        let sent = pk.encapsulate_into(rng, out)?;
        assert_eq!(sk.decapsulate(&out[..scheme.ciphertext_len()])?, sent);
    }
    let identity = Identity::generate(scheme, rng)?;
    let keys = identity.expand_in(Buffers { public, secret, scratch })?;
    let sealed = seal_into(keys.recipient(), b"hello", b"", rng, out)?;
    assert_eq!(open_into(&keys, sealed, b"", &mut [0; 5])?, b"hello");

    let streams = cfg!(feature = "alloc") || scheme.name().starts_with("mceliece");
    assert_eq!(
        kem::Encapsulator::new(scheme, rng).err(),
        (!streams).then_some(Error::NeedsAllocator)
    );
    Ok([identity.as_bytes(), sealed].concat())
}

#[test]
fn every_scheme_works_in_the_callers_buffers() {
    let stored = Vec::from_iter(Scheme::all().map(|scheme| {
        let thread =
            std::thread::Builder::new().stack_size(192 << 10).spawn(move || exchange(scheme));
        thread.unwrap().join().unwrap().unwrap()
    }));
    assert_eq!(hex::encode(Sha256::digest(stored[..26].concat())), FROZEN);
}

#[test]
fn copied_and_prepared_keys_give_the_same_bytes() -> Result<(), Error> {
    let rng = || Drbg::new(&[2; 48]);
    let is_wiped = |bytes: &[u8]| bytes.iter().all(|&byte| byte == 0);
    for scheme in Scheme::sample(codekem::family::Sample::Path) {
        let [public, copy] = &mut [scheme.recipient_len(); 2].map(|len| vec![0; len]);
        let [ours, theirs] = &mut [scheme.prepared_public_key_len(); 2].map(|len| vec![0; len]);
        let [first, second] = &mut [scheme.seal_overhead() + 5; 2].map(|len| vec![0; len]);
        let lengths = [
            scheme.secret_key_len(),
            scheme.scratch_len(),
            scheme.prepared_key_len(),
            scheme.decapsulation_scratch_len(),
        ];
        let [secret, scratch, prepared, once] = &mut lengths.map(|len| vec![0; len]);
        {
            let (pk, sk) =
                kem::generate_in(scheme, &mut rng(), Buffers { public, secret, scratch })?;
            let sent = pk.encapsulate_into(&mut rng(), first)?;
            assert_eq!(sk.decapsulate_in(&first[..scheme.ciphertext_len()], once)?, sent);
            assert!(is_wiped(once));
        }
        let identity = Identity::from_seed(scheme, &[1; 32]);
        assert_eq!(identity.as_bytes().len(), scheme.identity_len());
        let mut keys = identity.expand_in(Buffers { public, secret, scratch })?;
        let expected = seal_into(keys.recipient(), b"hello", b"", &mut rng(), first)?;
        assert!(matches!(keys.prepare_in(&mut [], &mut []), Err(Error::Length { .. })));
        keys.prepare_in(ours, prepared)?;
        assert!(matches!(keys.recipient().copy_into(&mut [0; 9]), Err(Error::Length { .. })));
        let mut recipient = keys.recipient().copy_into(copy)?;
        recipient.prepare_in(theirs)?;
        for recipient in [&recipient, keys.recipient()] {
            assert_eq!(seal_into(recipient, b"hello", b"", &mut rng(), second)?, expected);
        }
        assert_eq!(open_into(&keys, expected, b"", &mut [0; 5])?, b"hello");
        drop(keys);
        assert!(is_wiped(prepared));
    }
    Ok(())
}
