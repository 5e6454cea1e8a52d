//! The generator's randomness. A seed's output is a promise, so nothing here may ever change.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

pub struct Random(ChaCha8Rng);

impl Random {
    /// An independent stream for each puzzle of each seed.
    pub fn new(seed: u64, puzzle: u64) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        let mut stream = ChaCha8Rng::from_seed(key);
        stream.set_stream(puzzle);
        Self(stream)
    }

    /// A number below `bound`. For bounds below 1000, the bias is under one in four million.
    pub fn below(&mut self, bound: usize) -> usize {
        ((u64::from(self.0.next_u32()) * bound as u64) >> 32) as usize
    }

    pub fn choose<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        items.get(self.below(items.len())).copied()
    }

    /// The numbers below `N`, in random order.
    pub fn permutation<const N: usize>(&mut self) -> [u8; N] {
        let mut items = std::array::from_fn(|index| index as u8);
        for last in (1..N).rev() {
            items.swap(last, self.below(last + 1));
        }
        items
    }
}
