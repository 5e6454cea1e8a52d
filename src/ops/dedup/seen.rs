//! A compact set of digests.

use std::hint::black_box;

/// The first record that had some key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Twin {
    /// Where it was, in the caller's own terms.
    pub place: u64,
    /// Half of the digest of its own cells, which tells an exact repeat from a disguised one.
    pub cells: u64,
}

#[derive(Clone)]
struct Digested {
    key: u128,
    twin: Twin,
}

/// Entries are kept in blocks of this many, so that growing never copies them.
const BLOCK: usize = 2048;

/// The index is in this many parts, which grow one at a time.
const PARTS: usize = 256;

/// A set of digests, each with its first [`Twin`].
///
/// An entry takes 32 bytes, and its share of the index 12 to 18 more. A standard hash map would
/// hold its old and new tables together as it grew, at over 110 bytes an entry.
#[derive(Clone)]
pub struct Seen {
    blocks: Vec<Vec<Digested>>,
    len: usize,
    parts: [IndexPart; PARTS],
}

impl Default for Seen {
    fn default() -> Self {
        let part = |_| IndexPart { slots: vec![VACANT; 16].into(), len: 0 };
        Self { blocks: Vec::new(), len: 0, parts: std::array::from_fn(part) }
    }
}

impl Seen {
    /// The number of the entry with this key, or else the vacant place where its slot belongs.
    #[inline]
    fn find(&self, key: u128) -> Result<usize, usize> {
        let (part, tag) = (&self.parts[key as usize % PARTS], tag_of(key));
        let mut place = part.home(tag);
        while part.slots[place] != VACANT {
            if part.slots[place] & !NUMBER == tag {
                let number = (part.slots[place] & NUMBER) as usize - 1;
                if self.blocks[number / BLOCK][number % BLOCK].key == key {
                    return Ok(number);
                }
            }
            place = part.after(place);
        }
        Err(place)
    }

    /// The first twin of `key`.
    pub fn get(&self, key: u128) -> Option<Twin> {
        self.find(key).ok().map(|number| self.blocks[number / BLOCK][number % BLOCK].twin)
    }

    /// Returns the first twin of `key`, or else remembers `twin` as that. Keys must be digests, or
    /// as evenly spread.
    #[inline]
    pub fn insert(&mut self, key: u128, twin: Twin) -> Option<Twin> {
        let place = match self.find(key) {
            Ok(number) => return Some(self.blocks[number / BLOCK][number % BLOCK].twin),
            Err(place) => place,
        };
        let (part, tag) = (&mut self.parts[key as usize % PARTS], tag_of(key));
        if self.len.is_multiple_of(BLOCK) {
            assert!(((self.len + BLOCK) as u64) < NUMBER, "a set holds under 2^36 digests");
            self.blocks.push(Vec::with_capacity(BLOCK));
        }
        self.blocks[self.len / BLOCK].push(Digested { key, twin });
        self.len += 1;
        part.slots[place] = tag | self.len as u64;
        part.len += 1;
        if part.len * 3 > part.slots.len() * 2 {
            part.grow();
        }
        None
    }

    /// Remembers `place` for `key` unless it has a lower one, and returns the lower of the two.
    pub fn lower(&mut self, key: u128, place: u64) -> u64 {
        let Ok(number) = self.find(key) else {
            self.insert(key, Twin { place, cells: 0 });
            return place;
        };
        let twin = &mut self.blocks[number / BLOCK][number % BLOCK].twin;
        twin.place = twin.place.min(place);
        twin.place
    }

    /// Brings into the cache what the next few hundred keys will need. It is optional, but these
    /// reads overlap, where those of [`Self::insert`] wait for each other.
    #[inline]
    pub fn warm(&self, keys: impl Iterator<Item = u128>) {
        black_box(keys.fold(0, |any, key| {
            let part = &self.parts[key as usize % PARTS];
            any | part.slots[part.home(tag_of(key))]
        }));
    }
}

/// A slot's low bits hold its entry's number plus 1. The rest are a *tag* from the entry's key,
/// which gives the slot's home and spares nearly every visit to an entry that does not match.
const NUMBER: u64 = (1 << 36) - 1;
const VACANT: u64 = 0;

fn tag_of(key: u128) -> u64 {
    (key >> 64) as u64 & !NUMBER
}

/// A table with linear probing, at most two thirds full.
#[derive(Clone)]
struct IndexPart {
    slots: Box<[u64]>,
    len: usize,
}

impl IndexPart {
    /// Homes rise with tags, so growing reads and writes memory in order.
    #[inline]
    fn home(&self, tag: u64) -> usize {
        ((u128::from(tag) * self.slots.len() as u128) >> 64) as usize
    }

    #[inline]
    fn after(&self, place: usize) -> usize {
        if place + 1 == self.slots.len() { 0 } else { place + 1 }
    }

    #[cold]
    fn grow(&mut self) {
        let larger = vec![VACANT; self.slots.len() / 2 * 3].into();
        let mut old = std::mem::replace(&mut self.slots, larger);
        // Packing the used slots first avoids a branch that cannot be predicted.
        let mut used = 0;
        for place in 0..old.len() {
            old[used] = old[place];
            used += usize::from(old[used] != VACANT);
        }
        for &slot in &old[..used] {
            let mut place = self.home(slot & !NUMBER);
            while self.slots[place] != VACANT {
                place = self.after(place);
            }
            self.slots[place] = slot;
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::{HashMap, HashSet};

    use xxhash_rust::xxh3::xxh3_128;

    use super::*;
    use crate::ops::dedup::digest;
    use crate::puzzle::Puzzle;
    use crate::puzzle::random::Random;

    fn key(number: usize) -> u128 {
        xxh3_128(&number.to_le_bytes())
    }

    fn agrees_with_a_map(keys: impl Iterator<Item = u128>) {
        let (mut seen, mut map) = (Seen::default(), HashMap::new());
        for (key, place) in keys.zip(0..) {
            let twin = Twin { place, cells: !place };
            assert_eq!(seen.get(key), map.get(&key).copied());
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
        agrees_with_a_map((0..3000).map(|number| u128::MAX - number % 1000 * 256));
    }

    #[test]
    fn memory_stays_within_50_bytes_an_entry() {
        let mut seen = Seen::default();
        for number in 1..120_000 {
            seen.insert(key(number), Twin { place: 0, cells: 0 });
            if number % 500 == 0 {
                let entries = seen.blocks.len() * BLOCK * size_of::<Digested>();
                let index: usize = seen.parts.iter().map(|part| size_of_val(&*part.slots)).sum();
                assert!(entries + index <= number * 50 + 100_000, "{number}");
            }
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
