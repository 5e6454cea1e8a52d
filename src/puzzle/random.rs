//! Seeded randomness. A seed's output is a promise, so nothing here may ever change.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::puzzle::Puzzle;

/// The generator's randomness, which depends on a puzzle's number.
pub struct Random(ChaCha8Rng);

impl Random {
    /// An independent stream for each puzzle of each seed.
    pub fn new(seed: u64, puzzle: u64) -> Self {
        Self::for_draw(seed, puzzle, 0)
    }

    /// Further independent streams for one puzzle. Draw 0 is [`Self::new`].
    pub fn for_draw(seed: u64, puzzle: u64, draw: u64) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        key[8..16].copy_from_slice(&draw.to_le_bytes());
        let mut stream = ChaCha8Rng::from_seed(key);
        stream.set_stream(puzzle);
        Self(stream)
    }

    /// A number below `bound`. For bounds below 1000, the bias is under one in four million.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        ((u64::from(self.0.next_u32()) * bound as u64) >> 32) as usize
    }

    /// Any 64 bits, to start other randomness from.
    pub fn seed(&mut self) -> u64 {
        self.0.next_u64()
    }

    pub fn choose<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        items.get(self.below(items.len())).copied()
    }

    /// The numbers below `N`, in random order.
    pub fn permutation<const N: usize>(&mut self) -> [u8; N] {
        shuffled(|bound| self.below(bound))
    }
}

/// The numbers below `N` after a Fisher-Yates shuffle, where `below` gives a number below its bound.
#[inline]
fn shuffled<const N: usize>(mut below: impl FnMut(usize) -> usize) -> [u8; N] {
    let mut items = std::array::from_fn(|index| index as u8);
    for last in (1..N).rev() {
        items.swap(last, below(last + 1));
    }
    items
}

/// Randomness that depends on a puzzle's cells rather than its place, and is cheap to start: Steele,
/// Lea and Flood's SplitMix64.
pub struct SplitMix(u64);

const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;

fn mix(word: u64) -> u64 {
    let word = (word ^ word >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let word = (word ^ word >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    word ^ word >> 31
}

impl SplitMix {
    /// Starts from the seeded XXH3 of the cells, plus the mix of `stream`.
    #[inline]
    pub fn new(seed: u64, puzzle: &Puzzle, stream: u64) -> Self {
        Self(xxh3_64_with_seed(&puzzle.0, mix(seed)).wrapping_add(mix(stream)))
    }

    #[inline]
    fn word(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(GOLDEN_RATIO);
        mix(self.0)
    }

    /// The next word, to be spent on a few choices.
    #[inline]
    pub fn fraction(&mut self) -> Fraction {
        Fraction(self.word())
    }

    /// The numbers below `N`, in random order.
    pub fn permutation<const N: usize>(&mut self) -> [u8; N] {
        shuffled(|bound| self.fraction().below(bound))
    }
}

/// A number from 0 up to 1, read digit by digit in any mix of bases.
pub struct Fraction(u64);

impl Fraction {
    /// A number below `bound`. The bias is the product of all bounds so far, over 2^64.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        let product = u128::from(self.0) * bound as u128;
        self.0 = product as u64;
        (product >> 64) as usize
    }
}
