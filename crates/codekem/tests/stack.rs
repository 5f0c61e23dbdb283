//! Everything runs on a 128 KiB thread. `cargo xtask test stack` repeats this without
//! optimisation and in release mode.

use codekem::{Identity, Scheme, SysRng, kem};

fn everything(scheme: Scheme) -> Result<(), codekem::Error> {
    let (pk, sk) = kem::generate(scheme, &mut SysRng)?;
    let (mut ct, ss) = pk.encapsulate(&mut SysRng)?;
    assert_eq!(sk.decapsulate(&ct)?, ss);

    let mut stream = kem::Encapsulator::new(scheme, &mut SysRng)?;
    stream.update(pk.as_bytes())?;
    assert_eq!(stream.finish(&mut ct)?, sk.prepare().decapsulate(&ct)?);

    let keys = Identity::generate(scheme, &mut SysRng)?.expand();
    let sealed = codekem::seal(keys.recipient(), b"hello", b"", &mut SysRng)?;
    assert_eq!(*codekem::open(&keys, &sealed, b"")?, b"hello");
    Ok(())
}

#[test]
fn every_operation_of_every_scheme_fits_a_small_thread() {
    let spawn = |scheme| {
        std::thread::Builder::new().stack_size(128 << 10).spawn(move || everything(scheme))
    };
    let threads: Vec<_> = Scheme::all().map(spawn).collect();
    for thread in threads {
        assert_eq!(thread.unwrap().join().unwrap(), Ok(()));
    }
}
