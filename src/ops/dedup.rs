//! Remembers puzzles by their digests, to find those that come again.

use xxhash_rust::xxh3::xxh3_128;

use crate::puzzle::Puzzle;

/// The 128-bit XXH3 of the 81 digits. Among a billion puzzles, the chance that any two share one by
/// accident is about 1 in 10^21.
#[inline]
pub fn digest(puzzle: &Puzzle) -> u128 {
    xxh3_128(&puzzle.0)
}

/// The first record that had some key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Twin {
    /// Where it was, in the caller's own terms.
    pub place: u64,
    /// Half of the [`digest`] of its own cells, which tells an exact repeat from a disguised one.
    pub cells: u64,
}

struct Entry {
    key: u128,
    twin: Twin,
}

/// Entries are kept in blocks of this many, so that growing never copies them.
const BLOCK: usize = 2048;

/// A slot's low bits hold its entry's number plus 1. The rest are those of the entry's key, which
/// spare nearly every visit to an entry that does not match.
const NUMBER: u64 = (1 << 40) - 1;
const VACANT: u64 = 0;
const FEWEST_SLOTS: usize = 1024;

/// A set of digests, each with its first [`Twin`].
///
/// An entry takes 32 bytes, and its share of the index 10 to 20 more. A standard hash map would
/// hold its old and new tables together as it grew, at over 110 bytes an entry.
#[derive(Default)]
pub struct Seen {
    blocks: Vec<Vec<Entry>>,
    len: usize,
    /// An index with linear probing, at most four fifths full. Its length is a power of two.
    slots: Vec<u64>,
}

impl Seen {
    /// Returns the first twin of `key`, or else remembers `twin` as that. Keys must be digests, or
    /// as evenly spread.
    #[inline]
    pub fn insert(&mut self, key: u128, twin: Twin) -> Option<Twin> {
        if self.len * 5 >= self.slots.len() * 4 {
            self.grow();
        }
        let mut slot = home(key, &self.slots);
        while self.slots[slot] != VACANT {
            if self.slots[slot] & !NUMBER == tag(key) {
                let number = (self.slots[slot] & NUMBER) as usize - 1;
                let entry = &self.blocks[number / BLOCK][number % BLOCK];
                if entry.key == key {
                    return Some(entry.twin);
                }
            }
            slot = after(slot, &self.slots);
        }
        if self.len.is_multiple_of(BLOCK) {
            self.blocks.push(Vec::with_capacity(BLOCK));
        }
        self.blocks[self.len / BLOCK].push(Entry { key, twin });
        self.len += 1;
        self.slots[slot] = tag(key) | self.len as u64;
        None
    }

    /// Doubles the index. It is built from the entries, so the old one can go first.
    #[cold]
    fn grow(&mut self) {
        let length = FEWEST_SLOTS.max(self.slots.len() * 2);
        self.slots = Vec::new();
        self.slots.resize(length, VACANT);
        for (entry, number) in self.blocks.iter().flatten().zip(1..) {
            let mut slot = home(entry.key, &self.slots);
            while self.slots[slot] != VACANT {
                slot = after(slot, &self.slots);
            }
            self.slots[slot] = tag(entry.key) | number;
        }
    }
}

fn tag(key: u128) -> u64 {
    key as u64 & !NUMBER
}

fn home(key: u128, slots: &[u64]) -> usize {
    (key >> 64) as usize & (slots.len() - 1)
}

fn after(slot: usize, slots: &[u64]) -> usize {
    (slot + 1) & (slots.len() - 1)
}

#[cfg(test)]
mod tests {
    use std::collections::{HashMap, HashSet};

    use super::*;
    use crate::puzzle::random::Random;

    fn key(number: usize) -> u128 {
        xxh3_128(&number.to_le_bytes())
    }

    fn agrees_with_a_map(keys: impl Iterator<Item = u128>) {
        let (mut seen, mut map) = (Seen::default(), HashMap::new());
        for (key, place) in keys.zip(0..) {
            let twin = Twin { place, cells: !place };
            assert_eq!(seen.insert(key, twin), map.get(&key).copied());
            map.entry(key).or_insert(twin);
        }
    }

    #[test]
    fn the_first_twin_is_returned_across_growth() {
        let mut random = Random::new(1, 0);
        agrees_with_a_map((0..60_000).map(|_| key(random.below(30_000))));
    }

    #[test]
    fn keys_that_share_the_last_slot_and_a_tag_stay_apart() {
        agrees_with_a_map((0..3000).map(|number| u128::MAX - number % 1000));
    }

    #[test]
    fn memory_stays_under_53_bytes_an_entry() {
        let mut seen = Seen::default();
        for number in 1..120_000 {
            seen.insert(key(number), Twin { place: 0, cells: 0 });
            let entries = seen.blocks.len() * BLOCK * size_of::<Entry>();
            assert!(entries + seen.slots.capacity() * 8 <= number * 53 + 80_000, "{number}");
        }
    }

    #[test]
    fn every_cell_and_digit_changes_the_digest() {
        let digests = (0..81 * 9).map(|index| {
            let mut puzzle = Puzzle::BLANK;
            puzzle.0[index / 9] = (index % 9) as u8 + 1;
            digest(&puzzle)
        });
        assert_eq!(digests.collect::<HashSet<_>>().len(), 81 * 9);
    }
}
