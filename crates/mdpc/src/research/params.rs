//! The parameters of a QC-MDPC code.

/// Parameters that have passed the checks of [`new`](Self::new).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Params {
    n0: usize,
    r: usize,
    w: usize,
    t: usize,
}

impl Params {
    /// A code of `n0` blocks of `r` bits, whose checks have weight `w`, for `t` errors. The error
    /// says why there is no such code, or which limit it passes.
    pub const fn new(n0: usize, r: usize, w: usize, t: usize) -> Result<Self, &'static str> {
        Err(if n0 < 2 || n0 > 4 {
            "n0 must be 2, 3 or 4"
        } else if r < 8 || r > 1 << 17 {
            "r must be from 8 to 131072"
        } else if !w.is_multiple_of(n0) {
            "w must be a multiple of n0, so that the blocks have equal weights"
        } else if (w / n0).is_multiple_of(2) {
            "the block weight w/n0 must be odd, since no block of even weight is invertible"
        } else if w / n0 < 3 || w / n0 > 255 {
            "the block weight w/n0 must be from 3 to 255"
        } else if 2 * (w / n0) > r {
            "the block weight w/n0 must be at most half of r"
        } else if t < 1 || t > 1024 {
            "t must be from 1 to 1024"
        } else if 2 * t > r {
            "t must be at most half of r"
        } else {
            return Ok(Self { n0, r, w, t });
        })
    }

    /// The number of circulant blocks.
    pub const fn n0(self) -> usize {
        self.n0
    }

    /// The bits in a block, and in a syndrome.
    pub const fn r(self) -> usize {
        self.r
    }

    /// The weight of a parity check.
    pub const fn w(self) -> usize {
        self.w
    }

    /// The weight of an error.
    pub const fn t(self) -> usize {
        self.t
    }

    /// The bits in a codeword.
    pub const fn n(self) -> usize {
        self.n0 * self.r
    }

    /// The bits in a McEliece message.
    pub const fn k(self) -> usize {
        self.n() - self.r
    }

    /// The weight of a block's column.
    pub const fn d(self) -> usize {
        self.w / self.n0
    }
}
