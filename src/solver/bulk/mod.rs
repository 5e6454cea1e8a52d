//! Counts the solutions of a sparse grid many at a time.
//!
//! Once it is known which digits each column has in each band, the three bands can be filled
//! independently, and their counts multiply. `tally.rs` sums those products.

mod chute;
mod crossing;
mod tally;

use super::boxes::cell_at;
use super::query::{Marks, each_candidate};
use super::simd::Backend;
use crate::puzzle::{CELLS, cell_in, units_of};
use chute::{BoxMarks, Chute};

/// The lanes count this far. Only a grid with more solutions repays the tables for a bulk count.
pub const LANE_LIMIT: u64 = 2000;

/// Under a lower limit the lanes are faster on the emptiest grids.
pub const LOWEST_LIMIT: u64 = 100_000;

/// A chute with more plans is narrowed by guessing. This keeps the tables under 8 MB.
const MOST_PLANS: usize = 2048;

/// A chute has 94,080 plans, and each solved cell rules out about two thirds of them.
const FEWEST_SOLVED: usize = 3;

/// Counts solutions one by one, up to a limit of at most [`LANE_LIMIT`].
type CountFew = fn(Backend, Marks, u64) -> u64;

/// The number of solutions, up to `limit`, of a grid that has at least [`LANE_LIMIT`].
pub fn count(backend: Backend, mut marks: Marks, limit: u64, count_few: CountFew) -> u64 {
    clear_singles(&mut marks);
    let boxes = [
        boxes_by_chute(&marks, cell_at),
        boxes_by_chute(&marks, |stack, band, column, row| cell_at(band, stack, row, column)),
    ];
    let chutes = boxes.map(|side| side.map(|boxes| plan(&boxes)));
    let loose = chutes.each_ref().map(|side| side.each_ref().map(Option::is_none));
    if let [[Some(a), Some(b), Some(c)], [Some(d), Some(e), Some(f)]] = chutes {
        // Bands and stacks can swap roles.
        let sides = [[a, b, c], [d, e, f]];
        let stacks = usize::from(tally::effort(&sides[1]) < tally::effort(&sides[0]));
        let total = backend.enter(
            #[inline(always)]
            || tally::count(&sides[1 - stacks], &sides[stacks], &boxes[stacks], limit),
        );
        return total.min(limit);
    }
    let tight = |cell: usize| u8::from(!loose[0][cell / 27]) + u8::from(!loose[1][cell % 9 / 3]);
    let cell = (0..CELLS)
        .filter(|&cell| marks[cell].count_ones() > 1)
        .min_by_key(|&cell| (tight(cell), marks[cell].count_ones()))
        .expect("a grid with several solutions has an open cell");
    count_branches(backend, marks, cell, limit, count_few)
}

/// Each branch goes to the lanes first, so that none is split further for few solutions.
fn count_branches(
    backend: Backend,
    mut marks: Marks,
    cell: usize,
    limit: u64,
    count_few: CountFew,
) -> u64 {
    let mut total = 0;
    for digit in each_candidate(marks[cell]) {
        marks[cell] = digit;
        let wanted = limit - total;
        let found = count_few(backend, marks, wanted.min(LANE_LIMIT));
        total += if found == LANE_LIMIT { count(backend, marks, wanted, count_few) } else { found };
        if total == limit {
            break;
        }
    }
    total
}

/// A chute's plans, unless there are too many.
fn plan(boxes: &[BoxMarks; 3]) -> Option<Chute> {
    let cells = boxes.as_flattened().as_flattened();
    let solved = cells.iter().filter(|cell| cell.is_power_of_two()).count();
    if solved < FEWEST_SOLVED { None } else { Chute::new(boxes, MOST_PLANS) }
}

/// Arranges the marks by the four arguments of `cell`: chute, box, line and place.
fn boxes_by_chute(
    marks: &Marks,
    cell: fn(usize, usize, usize, usize) -> usize,
) -> [[BoxMarks; 3]; 3] {
    use std::array::from_fn;
    from_fn(|a| from_fn(|b| from_fn(|c| from_fn(|d| marks[cell(a, b, c, d)]))))
}

/// Removes each single from its peers, until no new one appears.
fn clear_singles(marks: &mut Marks) {
    let mut cleared = [false; CELLS];
    while let Some(cell) = (0..CELLS).find(|&cell| !cleared[cell] && marks[cell].is_power_of_two())
    {
        cleared[cell] = true;
        let digit = marks[cell];
        for unit in units_of(cell) {
            (0..9).for_each(|place| marks[cell_in(unit, place)] &= !digit);
        }
        marks[cell] = digit;
    }
}
