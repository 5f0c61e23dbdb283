//! Counts the bytes that an operation leaves on the stack, whatever they are.

use super::*;
use std::os::unix::fs::FileExt;

const DEPTH: usize = 256 << 10;
const PAINT: u8 = 0xc5;

/// How many bytes other than zeros `work` leaves on the stack.
fn litter(work: &mut dyn FnMut()) -> usize {
    litter_below(0, work)
}

#[inline(never)]
fn litter_below(depth: usize, work: &mut dyn FnMut()) -> usize {
    #[inline(never)]
    fn paint() -> u64 {
        black_box(&[black_box(PAINT); DEPTH]).as_ptr() as u64
    }
    let (memory, mut copy) = (std::fs::File::open("/proc/self/mem").unwrap(), vec![0; DEPTH]);
    let bottom = paint();
    black_box(work)();
    memory.read_exact_at(&mut copy, bottom).unwrap();
    copy[..DEPTH - depth].iter().filter(|&&byte| byte != 0 && byte != PAINT).count()
}

#[test]
fn operations_leave_only_their_callers_frames() {
    check_every_back_end(&Vec::from_iter(Scheme::all()));
}

/// Each path through the code, and the deepest recursions.
fn sample() -> Vec<Scheme> {
    let deepest = ["hqc-5", "bike-5"].map(|name| name.parse().unwrap());
    Scheme::sample(Sample::Path).chain(deepest).collect()
}

#[test]
#[ignore = "a share of the other test, for an emulator: cargo xtask test aarch64"]
fn emulated_operations_leave_only_their_callers_frames() {
    check_every_back_end(&sample());
}

fn check_every_back_end(schemes: &[Scheme]) {
    assert!(litter(&mut || _ = black_box(&[black_box(1u8); 2048])) > 1024, "the control");
    let rng = &mut StdRng::seed_from_u64(1);
    let _turn = CHOOSING.lock();
    for backend in codekem_arch::Backend::available() {
        backend.choose();
        for &scheme in schemes {
            let (pk, sk) = kem::generate(scheme, rng).unwrap();
            let (prepared, (ct, _)) = (sk.prepare(), pk.encapsulate(rng).unwrap());
            let identity = Identity::generate(scheme, rng).unwrap();
            let keys = identity.expand();
            let sealed = codekem::seal(keys.recipient(), b"secret", b"", rng).unwrap();
            let mut stream = kem::Encapsulator::new(scheme, rng).unwrap();
            // The other sets' batches run the same code.
            let count = scheme.least_batch().filter(|_| sample().contains(&scheme)).unwrap_or(1);
            let batch = vec![&ct; count];
            let found = [
                litter(&mut || _ = black_box(kem::generate(scheme, rng))),
                litter(&mut || _ = black_box(pk.encapsulate(rng))),
                litter(&mut || _ = black_box(stream.update(pk.as_bytes()))),
                litter(&mut || _ = black_box(sk.decapsulate(&ct))),
                litter(&mut || _ = black_box(sk.prepare())),
                litter(&mut || _ = black_box(prepared.decapsulate(&ct))),
                litter(&mut || _ = black_box(pk.encapsulate_batch(count, rng))),
                litter(&mut || _ = black_box(prepared.decapsulate_batch(&batch))),
                litter(&mut || _ = black_box(codekem::seal(keys.recipient(), b"", b"", rng))),
                litter(&mut || _ = black_box(codekem::open(&keys, &sealed, b""))),
                // The frames at the top hold the key pair that is being returned.
                litter_below(16 << 10, &mut || _ = black_box(identity.expand())),
            ];
            assert!(
                found.iter().all(|&bytes| bytes < 600),
                "{scheme} on {}: {found:?}",
                backend.name()
            );
        }
        println!("a clean stack on {}", codekem::backend());
    }
}
