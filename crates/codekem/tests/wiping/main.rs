//! No secret stays behind in freed memory or on the stack.

#![allow(unsafe_code)]

// The stack is wiped to a depth that is set for release builds.
#[cfg(all(target_os = "linux", not(debug_assertions)))]
mod leftovers;
#[cfg(all(target_os = "linux", not(debug_assertions)))]
mod stack;

use codekem::family::Sample;
use codekem::{Identity, Scheme, kem};
use rand::{SeedableRng, rngs::StdRng};
use shake::{ExtendableOutput, Shake256};
use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::hint::black_box;
use std::mem::ManuallyDrop;

/// Held by a test that chooses back ends, since the choice is for all threads.
#[cfg(all(target_os = "linux", not(debug_assertions)))]
static CHOOSING: std::sync::Mutex<()> = std::sync::Mutex::new(());

/// Counts, for each thread, the blocks that are freed while they hold anything but zeros.
struct Watchful;

thread_local! {
    static DIRTY: Cell<usize> = const { Cell::new(0) };
    /// If set, only blocks that hold these bytes count.
    static SOUGHT: Cell<Option<[u8; 16]>> = const { Cell::new(None) };
    /// If set, blocks are held back here, to be searched and then freed. It must not have to grow.
    static FREED: Cell<Option<Vec<(*mut u8, Layout)>>> = const { Cell::new(None) };
}

// SAFETY: every block comes from the system's allocator, and goes back to it at most once.
unsafe impl GlobalAlloc for Watchful {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's promises are the same.
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        if let Ok(Some(mut freed)) = FREED.try_with(Cell::take) {
            freed.push((block, layout));
            return FREED.set(Some(freed));
        }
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
    Scheme::sample(Sample::Path).for_each(check_freed_memory);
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

    assert_eq!(dirty_blocks(|| sk.as_bytes().to_vec()), 1, "the control");
    assert_eq!(dirty_blocks(|| kem::generate(scheme, rng)), 1, "just the public key");
    assert_eq!(dirty_blocks(|| identity.expand()), 3, "the recipient, and its ML-KEM key twice");
    assert_eq!(dirty_blocks(|| pk.encapsulate(rng)), 1, "just the ciphertext");
    assert_eq!(dirty_blocks(|| sk.prepare()), 0);
    assert_eq!(dirty_blocks(|| kem::Encapsulator::new(scheme, rng)), 0);
    assert_eq!(dirty_blocks(|| pk.encapsulate_batch(128, rng)), 129, "ciphertexts, and their list");
    let (batch, prepared) = (vec![pk.encapsulate(rng).unwrap().0; 128], sk.prepare());
    let lists = dirty_blocks(|| prepared.decapsulate_batch(&batch));
    assert_eq!(lists, 3, "two lists of ciphertexts, and one of results with their tags");
    let cached = usize::from(scheme.decapsulation_scratch_len() > 0);
    assert_eq!(dirty_blocks(|| sk.into_owned()), cached, "just the box that points to the cache");
    assert_eq!(dirty_blocks(|| codekem::open(&keys, &sealed, b"")), 0);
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

    let (pk, _) = kem::from_seed(scheme, &seed).unwrap();
    let shared = || pk.encapsulate(&mut rng()).unwrap().1;
    check_boxed(shared, shared().as_bytes());

    // X-Wing's seed, as `docs/reference/formats.md` derives it, expands to ML-KEM's d and z, and
    // X25519's key.
    let (identity, mut x_wing) = (Identity::from_seed(scheme, &seed), [0; 32]);
    Shake256::digest_xof([b"codekem seed\0x-wing\0", identity.as_bytes()].concat(), &mut x_wing);
    let mut expanded = [0; 96];
    Shake256::digest_xof(x_wing, &mut expanded);
    check_boxed(|| identity.expand(), &expanded[64..]);
}
