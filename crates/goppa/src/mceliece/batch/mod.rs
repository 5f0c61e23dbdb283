//! Many operations under one key, up to 256 at a time with one in each *lane*: a bit of a block.
//!
//! # Contract
//!
//! A batch gives the results of as many single operations, in their order. Its time and addresses
//! may depend on the public key and the ciphertexts, and on what FixedWeight makes public. It
//! wipes its stack, and the caller wipes its scratch. Steps are numbered as in `kem.rs`.

mod decap;
mod encap;

pub use decap::decapsulate_batch;
pub use encap::encapsulate_batch;

use super::Params;
use codekem_arch::{Block, Scratch};

const LANES: usize = Block::BITS;

/// The stack that a batch uses, besides its scratch.
const STACK: usize = 20 << 10;

/// The fewest operations that pay for the empty lanes beside them.
const LEAST_ENCAPSULATIONS: usize = 64;
const LEAST_DECAPSULATIONS: usize = 128;

impl Params {
    /// How many of `count` encapsulations are faster in a batch, and its bytes of scratch.
    pub const fn encapsulation_batch(&self, count: usize) -> (usize, usize) {
        let blocks = encap::scratch_blocks(self);
        (worth_batching(count, LEAST_ENCAPSULATIONS), Scratch::bytes_for(blocks))
    }

    /// The same for decapsulations.
    pub const fn decapsulation_batch(&self, count: usize) -> (usize, usize) {
        let blocks = crate::decode::batch_blocks(self.m, self.t);
        (worth_batching(count, LEAST_DECAPSULATIONS), Scratch::bytes_for(blocks))
    }
}

/// All the operations that fill the lanes, and the remainder too if it is at least `least`.
const fn worth_batching(count: usize, least: usize) -> usize {
    if count % LANES < least { count - count % LANES } else { count }
}
