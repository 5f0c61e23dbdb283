//! Reading at many offsets for the price of one bounds check.

#![allow(unsafe_code)]

/// A list of offsets, in groups of `GROUP`, whose largest is known.
#[derive(Clone, Copy)]
pub struct Offsets<'a, const GROUP: usize> {
    groups: &'a [[u32; GROUP]],
    largest: usize,
}

impl<'a, const GROUP: usize> Offsets<'a, GROUP> {
    /// Looks at each offset once.
    #[inline(always)]
    pub fn new(groups: &'a [[u32; GROUP]]) -> Self {
        let largest = groups.as_flattened().iter().fold(0, |largest, &offset| offset.max(largest));
        Self { groups, largest: usize::try_from(largest).unwrap_or(usize::MAX) }
    }

    /// The number of groups.
    #[inline(always)]
    pub fn groups(self) -> usize {
        self.groups.len()
    }

    /// The `LEN` bytes from the `i`-th offset of a group on.
    ///
    /// # Panics
    /// If `bytes` is too short for any offset of the list. A loop need check that only once.
    #[inline(always)]
    pub fn window<const LEN: usize>(self, bytes: &[u8], group: usize, i: usize) -> &[u8; LEN] {
        assert!(bytes.len() >= LEN && bytes.len() - LEN >= self.largest);
        let offset = self.groups[group][i] as usize;
        // SAFETY: `offset` is at most `largest`, so `LEN` bytes of `bytes` start there.
        unsafe { &*bytes.as_ptr().add(offset).cast() }
    }
}
