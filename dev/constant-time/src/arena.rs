//! The allocator. Traced work gets the same addresses each time, whatever the heap has been through.

#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

const SIZE: usize = 4 << 20;

static mut ARENA: [u8; SIZE] = [0; SIZE];
static USED: AtomicUsize = AtomicUsize::new(0);
static LIVE: AtomicUsize = AtomicUsize::new(0);
static IS_LENT: AtomicBool = AtomicBool::new(false);

/// Takes the allocations of `work` from the start of the arena. It must free them all, and the
/// program must have one thread.
pub fn lend(work: impl FnOnce()) {
    assert_eq!(LIVE.load(Relaxed), 0, "traced work has kept some memory");
    USED.store(0, Relaxed);
    IS_LENT.store(true, Relaxed);
    work();
    IS_LENT.store(false, Relaxed);
}

/// Lets a tracer that has interrupted the work use the ordinary heap.
pub fn suspend<T>(tracer: impl FnOnce() -> T) -> T {
    let was_lent = IS_LENT.swap(false, Relaxed);
    let result = tracer();
    IS_LENT.store(was_lent, Relaxed);
    result
}

struct Allocator;

#[global_allocator]
static ALLOCATOR: Allocator = Allocator;

// SAFETY: the arena's pieces are aligned and disjoint, and are reused only when none is live.
unsafe impl GlobalAlloc for Allocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        if !IS_LENT.load(Relaxed) {
            // SAFETY: the caller's promises are the same.
            return unsafe { System.alloc(layout) };
        }
        let arena = (&raw mut ARENA).cast::<u8>();
        let start = arena.addr();
        let address = (start + USED.load(Relaxed)).next_multiple_of(layout.align());
        if address + layout.size() > start + SIZE {
            return std::ptr::null_mut();
        }
        USED.store(address + layout.size() - start, Relaxed);
        LIVE.fetch_add(1, Relaxed);
        arena.with_addr(address)
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        let start = (&raw const ARENA).addr();
        if (start..start + SIZE).contains(&pointer.addr()) {
            LIVE.fetch_sub(1, Relaxed);
        } else {
            // SAFETY: what is not in the arena came from the system.
            unsafe { System.dealloc(pointer, layout) }
        }
    }
}
