//! Naked subsets, hidden subsets and fish.
//!
//! All are one rule. Nine *items* must each take a different one of nine *options*; if some items
//! have only as many options between them, no other item may take those. Each lane of a table is
//! one such problem.

use super::cells::each_bit;
use super::layers::{LAYERS, Layers};
use crate::puzzle::cell_in;
use crate::solver::{Simd, Vector};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// In a unit, places take digits.
    Naked,
    /// In a unit, digits take places.
    Hidden,
    /// A hidden subset, used only to find a digit that it leaves one place in the unit.
    DirectHidden,
    /// For a digit, rows take columns, or columns take rows.
    Fish,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Size {
    Pair,
    Triple,
}

const UNITS: usize = 27;
const PROBLEMS: usize = 2 * LAYERS;

/// For each item, its options in each lane.
type Table<V> = [V; 9];

/// The places that each digit may take in each unit.
pub struct Places {
    by_unit: [[u16; LAYERS]; UNITS],
    by_digit: [[u16; PROBLEMS]; 9],
}

impl Places {
    /// `candidates` must be those of the open cells, with no hidden single among them.
    #[inline(always)]
    pub fn new(candidates: &Layers) -> Self {
        let by_unit = candidates.places();
        let mut by_digit = [[0; PROBLEMS]; 9];
        for (unit, places) in by_unit.iter().enumerate() {
            for digit in 0..9 {
                by_digit[digit][unit] = places[digit];
            }
        }
        Self { by_unit, by_digit }
    }

    /// The candidates that subsets remove, or for the direct kind, those that they place.
    #[inline(always)]
    pub fn deduce<T: Simd>(&self, simd: T, kind: Kind, size: Size) -> Layers {
        let mut candidates = Layers::NONE;
        for start in (0..PROBLEMS).step_by(T::Vector::LANES) {
            let options = self.table(simd, kind, start);
            let subsets = subsets(simd, &options, size);
            let found = match kind {
                Kind::DirectHidden => last_outside(simd, &options, &subsets),
                _ => taken_by_others(&options, &subsets),
            };
            let any = union(&found);
            for lane in each_bit(T::Vector::lanes_where(any.exceeds(simd.splat(0)))) {
                let problem = start + lane;
                for (item, found) in found.iter().enumerate() {
                    for option in each_bit(T::lanes(found)[lane]) {
                        let (unit, place, digit) = match kind {
                            Kind::Naked => (problem, item, option),
                            Kind::Hidden | Kind::DirectHidden => (problem, option, item),
                            Kind::Fish => (problem / LAYERS * 9 + item, option, problem % LAYERS),
                        };
                        candidates.insert(cell_in(unit, place), digit);
                    }
                }
            }
        }
        candidates
    }

    /// The options in the problems from `start` on.
    #[inline(always)]
    fn table<T: Simd>(&self, simd: T, kind: Kind, start: usize) -> Table<T::Vector> {
        let mut table = [simd.splat(0); 9];
        for (item, options) in table.iter_mut().enumerate() {
            let lanes = match kind {
                Kind::Fish => &self.by_unit[start / LAYERS * 9 + item][start % LAYERS..],
                _ => &self.by_digit[item][start..],
            };
            *options = simd.load(&lanes[..T::Vector::LANES]);
        }
        if kind == Kind::Naked { transposed(simd, &table) } else { table }
    }
}

/// Swaps the roles of items and options.
#[inline(always)]
fn transposed<T: Simd>(simd: T, table: &Table<T::Vector>) -> Table<T::Vector> {
    let mut transposed = [simd.splat(0); 9];
    for (option, items) in transposed.iter_mut().enumerate() {
        let bit = simd.splat(1 << option);
        for (item, &options) in table.iter().enumerate() {
            *items = *items | simd.splat(1 << item).only_where((options & bit).equals(bit));
        }
    }
    transposed
}

#[inline(always)]
fn union<V: Vector>(table: &Table<V>) -> V {
    let mut union = table[0];
    for &options in &table[1..] {
        union = union | options;
    }
    union
}

/// Empties each lane that has more than `count` options.
#[inline(always)]
fn at_most<T: Simd>(simd: T, count: usize, options: T::Vector) -> T::Vector {
    let mut rest = options;
    for _ in 1..count {
        rest = rest & (rest - simd.splat(1));
    }
    options.only_where(rest.is_disjoint(rest - simd.splat(1)))
}

/// For each item in a subset, the subset's options. Two subsets could share an item only by
/// sharing a smaller subset, which an earlier rule has dealt with.
#[inline(always)]
fn subsets<T: Simd>(simd: T, options: &Table<T::Vector>, size: Size) -> Table<T::Vector> {
    let none = simd.splat(0);
    // An item that is settled has no options, and must join no subset.
    let mut options = *options;
    for options in &mut options {
        *options = *options | simd.splat(u16::MAX).only_where(options.equals(none));
    }
    let mut subsets = [none; 9];
    if size == Size::Pair {
        for first in 0..9 {
            for second in 0..first {
                let pairs = options[first].only_where(options[first].equals(options[second]));
                subsets[first] = subsets[first] | pairs;
                subsets[second] = subsets[second] | pairs;
            }
        }
        for subset in &mut subsets {
            *subset = at_most(simd, 2, *subset);
        }
        return subsets;
    }
    for first in 2..9 {
        for second in 1..first {
            let (both, mut found) = (options[first] | options[second], none);
            for third in 0..second {
                let triples = at_most(simd, 3, both | options[third]);
                subsets[third] = subsets[third] | triples;
                found = found | triples;
            }
            subsets[first] = subsets[first] | found;
            subsets[second] = subsets[second] | found;
        }
    }
    subsets
}

/// Each item's options that belong to a subset without it.
#[inline(always)]
fn taken_by_others<V: Vector>(options: &Table<V>, subsets: &Table<V>) -> Table<V> {
    let (taken, mut lost) = (union(subsets), *options);
    for (lost, &own) in lost.iter_mut().zip(subsets) {
        *lost = *lost & taken.without(own);
    }
    lost
}

/// Each item's option that is its only one outside some subset.
#[inline(always)]
fn last_outside<T: Simd>(
    simd: T,
    options: &Table<T::Vector>,
    subsets: &Table<T::Vector>,
) -> Table<T::Vector> {
    let mut forced = [simd.splat(0); 9];
    // Every subset has an item before the last.
    for &subset in &subsets[..8] {
        for (forced, options) in forced.iter_mut().zip(options) {
            *forced = *forced | at_most(simd, 1, options.without(subset));
        }
    }
    forced
}
