//! Key bytes that are either the caller's or our own.

#[cfg(feature = "alloc")]
use alloc::boxed::Box;
use codekem_arch::wipe;
use core::ops::Deref;

/// Public bytes.
#[derive(Clone)]
pub(crate) enum Public<'a> {
    Borrowed(&'a [u8]),
    #[cfg(feature = "alloc")]
    Owned(Box<[u8]>),
}

/// Secret bytes. Those that we wrote are wiped on drop.
pub(crate) enum Secret<'a> {
    Borrowed(&'a [u8]),
    Lent(&'a mut [u8]),
    #[cfg(feature = "alloc")]
    Owned(Box<[u8]>),
}

#[cfg(feature = "alloc")]
pub(crate) fn zeroed(len: usize) -> Box<[u8]> {
    alloc::vec![0; len].into()
}

/// Lends `work` some bytes of the stack, and clears them afterwards.
#[cfg(not(feature = "alloc"))]
pub(crate) fn on_stack<T>(
    len: usize,
    mut work: impl FnMut(&mut [u8]) -> Result<T, crate::Error>,
) -> Result<T, crate::Error> {
    use codekem_arch::Scratch;
    let mut result = Err(crate::Error::NeedsAllocator);
    Scratch::on_stack(Scratch::blocks_for::<u8>(len), &mut |mut scratch| {
        result = work(scratch.take(len))
    });
    result
}

impl Public<'_> {
    #[cfg(feature = "alloc")]
    pub fn into_owned(self) -> Public<'static> {
        Public::Owned(match self {
            Self::Borrowed(bytes) => bytes.into(),
            Self::Owned(bytes) => bytes,
        })
    }
}

impl Deref for Public<'_> {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        match self {
            Self::Borrowed(bytes) => bytes,
            #[cfg(feature = "alloc")]
            Self::Owned(bytes) => bytes,
        }
    }
}

impl Deref for Secret<'_> {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        match self {
            Self::Borrowed(bytes) => bytes,
            Self::Lent(bytes) => bytes,
            #[cfg(feature = "alloc")]
            Self::Owned(bytes) => bytes,
        }
    }
}

impl Drop for Secret<'_> {
    fn drop(&mut self) {
        match self {
            Self::Borrowed(_) => {}
            Self::Lent(bytes) => wipe(bytes),
            #[cfg(feature = "alloc")]
            Self::Owned(bytes) => wipe(bytes),
        }
    }
}

/// Implements `Debug` for a type with a `scheme()`, showing nothing else.
macro_rules! debug_as_scheme {
    ($type:ty, $name:literal) => {
        impl core::fmt::Debug for $type {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                f.debug_struct($name).field("scheme", &self.scheme()).finish_non_exhaustive()
            }
        }
    };
}
pub(crate) use debug_as_scheme;
