//! No secret stays behind in freed memory or on the stack.

#![allow(unsafe_code)]

use codekem::{Identity, Scheme, kem};
use rand::{SeedableRng, rngs::StdRng};
use shake::{ExtendableOutput, Shake256};
use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::hint::black_box;
use std::mem::ManuallyDrop;

/// Counts, for each thread, the blocks that are freed while they hold anything but zeros.
struct Watchful;

thread_local! {
    static DIRTY: Cell<usize> = const { Cell::new(0) };
    /// If set, only blocks that hold these bytes count.
    static SOUGHT: Cell<Option<[u8; 16]>> = const { Cell::new(None) };
}

// SAFETY: every call goes to the system's allocator.
unsafe impl GlobalAlloc for Watchful {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's promises are the same.
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: the block is still allocated, and was zeroed when it was made.
        unsafe {
            let dirty = match SOUGHT.get() {
                None => (0..layout.size()).any(|i| block.add(i).read_volatile() != 0),
                Some(sought) => (0..layout.size().saturating_sub(15))
                    .any(|i| block.add(i).cast::<[u8; 16]>().read_volatile() == sought),
            };
            DIRTY.set(DIRTY.get() + usize::from(dirty));
            System.dealloc(block, layout)
        }
    }
}

#[global_allocator]
static ALLOCATOR: Watchful = Watchful;

fn dirty_blocks<T>(work: impl FnOnce() -> T) -> usize {
    let before = DIRTY.get();
    drop(black_box(work()));
    DIRTY.get() - before
}

#[test]
fn only_public_bytes_are_freed_unwiped() {
    for name in ["hqc-1", "bike-1", "mceliece348864f"] {
        check_freed_memory(name.parse().unwrap());
    }
}

fn check_freed_memory(scheme: Scheme) {
    let rng = &mut StdRng::seed_from_u64(1);
    let (pk, sk) = kem::generate(scheme, rng).unwrap();
    let identity = Identity::generate(scheme, rng).unwrap();
    let keys = identity.expand();
    let sealed = codekem::seal(keys.recipient(), b"secret", b"", rng).unwrap();

    // These first uses fill the keys' caches.
    sk.decapsulate(&pk.encapsulate(rng).unwrap().0).unwrap();
    codekem::open(&keys, &sealed, b"").unwrap();

    // If another crate in the build turns on ML-KEM's `alloc`, X-Wing boxes its public keys.
    let x_wing = || x_wing::DecapsulationKey::from([1; 32]);
    let (x_wing_key, x_wing_expanding) = (x_wing(), dirty_blocks(x_wing));
    let x_wing_opening =
        dirty_blocks(|| x_wing::Decapsulate::decapsulate(&x_wing_key, &[1; 1120].into()));

    assert_eq!(dirty_blocks(|| sk.as_bytes().to_vec()), 1, "the control");
    assert_eq!(dirty_blocks(|| kem::generate(scheme, rng)), 1, "just the public key");
    assert_eq!(dirty_blocks(|| identity.expand()), 1 + x_wing_expanding, "just the recipient");
    assert_eq!(dirty_blocks(|| pk.encapsulate(rng)), 1, "just the ciphertext");
    assert_eq!(dirty_blocks(|| sk.prepare()), 0);
    assert_eq!(dirty_blocks(|| pk.encapsulate_batch(128, rng)), 129, "ciphertexts, and their list");
    let (batch, prepared) = (vec![pk.encapsulate(rng).unwrap().0; 128], sk.prepare());
    let lists = dirty_blocks(|| prepared.decapsulate_batch(&batch));
    assert_eq!(lists, 3, "two lists of ciphertexts, and one of results with their tags");
    let cached = usize::from(!scheme.name().starts_with("mceliece"));
    assert_eq!(dirty_blocks(|| sk.into_owned()), cached, "just the box that points to the cache");
    assert_eq!(dirty_blocks(|| codekem::open(&keys, &sealed, b"")), x_wing_opening);
}

/// The value must hold the secret until it is dropped, and no longer.
#[track_caller]
fn check_boxed<T>(make: impl Fn() -> T, secret: &[u8]) {
    let (kept, dropped) = (Box::new(ManuallyDrop::new(make())), Box::new(make()));
    SOUGHT.set(secret.first_chunk().copied());
    let found = [dirty_blocks(|| kept), dirty_blocks(|| dropped)];
    SOUGHT.set(None);
    assert_eq!(found, [1, 0], "{}", std::any::type_name::<T>());
}

#[test]
fn secrets_held_inline_are_wiped_on_drop() {
    let (scheme, seed) = (Scheme::DEFAULT, [0xa7; 32]);
    let rng = || codekem_kat::FromFn(|bytes: &mut [u8]| bytes.fill(0xa7));
    check_boxed(|| Identity::from_seed(scheme, &seed), &seed);
    check_boxed(|| kem::Encapsulator::new(scheme, &mut rng()).unwrap(), &seed);

    let (pk, _) = kem::from_seed(scheme, &seed).unwrap();
    let shared = || pk.encapsulate(&mut rng()).unwrap().1;
    check_boxed(shared, shared().as_bytes());

    // X-Wing's seed, as `docs/formats.md` derives it.
    let (identity, mut x_wing) = (Identity::from_seed(scheme, &seed), [0; 32]);
    Shake256::digest_xof([b"codekem seed\0x-wing\0", identity.as_bytes()].concat(), &mut x_wing);
    check_boxed(|| identity.expand(), &x_wing);
}

/// The stack is wiped to a depth that is set for release builds.
#[cfg(all(target_os = "linux", not(debug_assertions)))]
mod stack {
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

    /// The deepest recursions, and Classic McEliece in each field.
    #[test]
    #[ignore = "a share of the other test, for an emulator: cargo xtask test aarch64"]
    fn emulated_operations_leave_only_their_callers_frames() {
        let names = ["hqc-5", "bike-5", "mceliece348864f", "mceliece460896pcf"];
        check_every_back_end(&names.map(|name| name.parse().unwrap()));
    }

    fn check_every_back_end(schemes: &[Scheme]) {
        assert!(litter(&mut || _ = black_box(&[black_box(1u8); 2048])) > 1024, "the control");
        let rng = &mut StdRng::seed_from_u64(1);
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
                let batched = ["hqc-5", "mceliece348864f", "mceliece460896pcf"];
                let count = if batched.contains(&scheme.name()) { 128 } else { 1 };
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
}
