//! Sets of numbered candidates.

use crate::puzzle::CELLS;

const WORDS: usize = (9 * CELLS).next_multiple_of(256) / 64;

/// A bit for each candidate of a [`super::cover::Cover`].
#[derive(Clone, Copy, Default)]
pub struct Set(pub [u64; WORDS]);

impl Set {
    #[inline(always)]
    pub fn has(&self, candidate: usize) -> bool {
        self.0[candidate / 64] >> (candidate % 64) & 1 != 0
    }

    #[inline(always)]
    pub fn is_within(&self, other: &Self) -> bool {
        self.0.iter().zip(other.0).fold(0, |outside, (own, other)| outside | own & !other) == 0
    }
}
