//! The heap: buffers and handles. Nothing else allocates, and nothing here aborts.

use crate::boundary::store;
use crate::status::{Result, Status};
use std::alloc::{Layout, alloc, alloc_zeroed};
use std::mem::MaybeUninit;
use std::ops::{Deref, DerefMut};
use std::ptr::{self, NonNull};

fn exhausted(len: usize) -> Status {
    Status::ErrorMemory.because(format_args!("out of memory: cannot allocate {len} bytes"))
}

/// Memory from `alloc` or `alloc_zeroed`, as a `Box` of this layout would own it.
fn allocate(layout: Layout, source: unsafe fn(Layout) -> *mut u8) -> Result<*mut u8> {
    let start = match layout.size() {
        0 => ptr::without_provenance_mut(layout.align()),
        _ => unsafe { source(layout) },
    };
    NonNull::new(start).map(NonNull::as_ptr).ok_or_else(|| exhausted(layout.size()))
}

/// A buffer of zeros. Whatever puts a secret in it must also wipe it.
pub(crate) fn zeroed(len: usize) -> Result<Box<[u8]>> {
    let start = allocate(Layout::array::<u8>(len).map_err(|_| exhausted(len))?, alloc_zeroed)?;
    Ok(unsafe { Box::from_raw(ptr::slice_from_raw_parts_mut(start, len)) })
}

/// A buffer of zeros that is wiped on drop.
pub(crate) struct Wiped(Box<[u8]>);

impl Wiped {
    pub fn new(len: usize) -> Result<Self> {
        zeroed(len).map(Self)
    }
}

impl Deref for Wiped {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.0
    }
}

impl DerefMut for Wiped {
    fn deref_mut(&mut self) -> &mut [u8] {
        &mut self.0
    }
}

impl Drop for Wiped {
    fn drop(&mut self) {
        codekem_arch::wipe(&mut self.0);
    }
}

/// An empty list with room for `count` items. More would make it grow, which may abort.
pub(crate) fn list<T>(count: usize) -> Result<Vec<T>> {
    let mut list = Vec::new();
    list.try_reserve_exact(count).map_err(|_| exhausted(count.saturating_mul(size_of::<T>())))?;
    Ok(list)
}

/// The memory that a handle's value borrows. It is no `Box`, since moving one ends its loans.
#[derive(Default)]
pub(crate) struct Lender {
    copy: Option<NonNull<[u8]>>,
    buffers: Option<NonNull<[u8]>>,
}

impl Lender {
    /// Lends a copy of public bytes, once. Only the handle's value may keep it.
    pub unsafe fn copy(&mut self, bytes: &[u8]) -> Result<&'static [u8]> {
        let start = allocate(Layout::for_value(bytes), alloc)?;
        unsafe { start.copy_from_nonoverlapping(bytes.as_ptr(), bytes.len()) };
        let copy = unsafe { std::slice::from_raw_parts_mut(start, bytes.len()) };
        Ok(unsafe { self.copy.insert(copy.into()).as_ref() })
    }

    /// Lends buffers of zeros, once. Only the handle's value may keep them.
    pub unsafe fn lend<const N: usize>(
        &mut self,
        lens: [usize; N],
    ) -> Result<[&'static mut [u8]; N]> {
        let all = NonNull::from(Box::leak(zeroed(lens.iter().sum())?));
        let mut rest = unsafe { self.buffers.insert(all).as_mut() };
        Ok(lens.map(|len| rest.split_off_mut(..len).expect("the lengths were added up")))
    }
}

impl Drop for Lender {
    fn drop(&mut self) {
        for lent in [self.copy, self.buffers].into_iter().flatten() {
            drop(unsafe { Box::from_raw(lent.as_ptr()) });
        }
    }
}

/// What a handle points to. The value comes first, so it has the same address, and it wipes its
/// secrets before their memory is freed.
#[repr(C)]
struct Owner<T> {
    value: T,
    lender: Lender,
}

/// Gives the caller a new handle, or null.
pub(crate) unsafe fn new_handle<T>(
    out: *mut *mut T,
    make: impl FnOnce(&mut Lender) -> Result<T>,
) -> Result {
    let make = || {
        let place = allocate(Layout::new::<Owner<T>>(), alloc)?.cast::<MaybeUninit<Owner<T>>>();
        let (place, mut lender) = (unsafe { Box::from_raw(place) }, Lender::default());
        let value = make(&mut lender)?;
        Ok(Box::into_raw(Box::write(place, Owner { value, lender })).cast())
    };
    unsafe { store("new handle", out, ptr::null_mut(), make) }
}

/// Frees what [`new_handle`] gave, or ignores null.
pub(crate) unsafe fn free<T>(handle: *mut T) {
    if !handle.is_null() {
        drop(unsafe { Box::from_raw(handle.cast::<Owner<T>>()) });
    }
}
