//! Remembers puzzles by their digests, to find those that come again.

use std::hint::black_box;

use xxhash_rust::xxh3::xxh3_128;

use super::canon::canon_each;
use crate::puzzle::Puzzle;
use crate::puzzle::check::{keeps_clues, obeys_rules};
use crate::solver::{Backend, Goal, solve_each};

/// The 128-bit XXH3 of the 81 digits. Among a billion puzzles, the chance that any two share one by
/// accident is about 1 in 10^21.
#[inline]
pub fn digest(puzzle: &Puzzle) -> u128 {
    xxh3_128(&puzzle.0)
}

/// What a puzzle is known by.
#[derive(Clone, Copy)]
pub struct Key {
    /// The digest of the grid that it is compared by, or of that grid's canonical form.
    pub form: u128,
    /// As in [`Twin`].
    pub cells: u64,
}

impl Key {
    /// Each puzzle is compared by itself, or else by its grid among `solutions`.
    pub fn of_each(puzzles: &[Puzzle], solutions: Option<&[Puzzle]>, is_exact: bool) -> Vec<Self> {
        let forms = (!is_exact).then(|| canon_each(solutions.unwrap_or(puzzles)));
        let compared = forms.as_deref().or(solutions);
        let key = |(at, puzzle)| {
            let own = digest(puzzle);
            Self { form: compared.map_or(own, |grids| digest(&grids[at])), cells: own as u64 }
        };
        puzzles.iter().enumerate().map(key).collect()
    }
}

/// For each puzzle its only solution; failing that, the one that is `given` for its index if that
/// is right; and failing that, the puzzle itself.
///
/// Solving takes far less time than the canonical form of a full grid, so none is taken on trust.
pub fn solutions_to_compare<'a>(
    backend: Backend,
    puzzles: &[Puzzle],
    given: impl Fn(usize) -> Option<&'a Puzzle>,
) -> Vec<Puzzle> {
    let mut grids = puzzles.to_vec();
    solve_each(backend, Goal::UNIQUE, puzzles, |index, found| {
        let is_right = |grid: &&Puzzle| keeps_clues(&puzzles[index], grid) && obeys_rules(grid);
        if found.solutions == 1 {
            grids[index] = Puzzle(found.first);
        } else if let Some(grid) = given(index).filter(is_right) {
            grids[index] = *grid;
        }
    });
    grids
}

/// The first record that had some key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Twin {
    /// Where it was, in the caller's own terms.
    pub place: u64,
    /// Half of the digest of its own cells, which tells an exact repeat from a disguised one.
    pub cells: u64,
}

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

/// How many keys are fetched into the cache together.
const WARMED: usize = 256;

impl Seen {
    /// Inserts each key with its place, and gives the first twin of each.
    pub fn sift(
        &mut self,
        keys: &[Key],
        mut places: impl Iterator<Item = u64>,
    ) -> Vec<Option<Twin>> {
        let mut twins = Vec::with_capacity(keys.len());
        for keys in keys.chunks(WARMED) {
            self.warm(keys.iter().map(|key| key.form));
            let each = keys.iter().zip(places.by_ref());
            twins.extend(
                each.map(|(key, place)| self.insert(key.form, Twin { place, cells: key.cells })),
            );
        }
        twins
    }

    /// Returns the first twin of `key`, or else remembers `twin` as that. Keys must be digests, or
    /// as evenly spread.
    #[inline]
    pub fn insert(&mut self, key: u128, twin: Twin) -> Option<Twin> {
        let (part, tag) = (&mut self.parts[key as usize % PARTS], tag_of(key));
        let mut place = part.home(tag);
        while part.slots[place] != VACANT {
            if part.slots[place] & !NUMBER == tag {
                let number = (part.slots[place] & NUMBER) as usize - 1;
                let entry = &self.blocks[number / BLOCK][number % BLOCK];
                if entry.key == key {
                    return Some(entry.twin);
                }
            }
            place = part.after(place);
        }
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
