//! Every scheme in the caller's buffers, on a small thread. `cargo xtask test embedded` repeats
//! this without the feature `alloc`, where keys have no cache.

use codekem::kem::{self, Buffers};
use codekem::{Error, Identity, Scheme, open_into, seal_into};
use rand::{SeedableRng, rngs::StdRng};

fn exchange(scheme: Scheme) -> Result<(), Error> {
    let rng = &mut StdRng::seed_from_u64(1);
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
    let keys = Identity::generate(scheme, rng)?.expand_in(Buffers { public, secret, scratch })?;
    let sealed = seal_into(keys.recipient(), b"hello", b"", rng, out)?;
    assert_eq!(open_into(&keys, sealed, b"", &mut [0; 5])?, b"hello");

    let streams = cfg!(feature = "alloc") || scheme.name().starts_with("mceliece");
    assert_eq!(
        kem::Encapsulator::new(scheme, rng).err(),
        (!streams).then_some(Error::NeedsAllocator)
    );
    Ok(())
}

#[test]
fn every_scheme_works_in_the_callers_buffers() {
    for scheme in Scheme::all() {
        let thread =
            std::thread::Builder::new().stack_size(192 << 10).spawn(move || exchange(scheme));
        assert_eq!(thread.unwrap().join().unwrap(), Ok(()));
    }
}
