//! Finds every lane's most urgent cell: an empty one, or else the best one to branch on.
//!
//! Each cell gets a cost, and the lowest wins. The cost is the cell's own rank, plus 1 for each
//! solved cell in its row or column outside its box, plus 2 for each in its box on other lines,
//! less 1 for each in its two triads. A *key* is a cost with the cell's place in its box below it.

use super::grid::{Cells, Grid, cell_at, parts_of, set_parts, three};
use super::rules::{BoxTriads, sum};
use super::simd::{LaneSet, Vector, lane_of};

/// The bits of a key that hold the place, and the key of a cost of 1.
const PLACE_BITS: i32 = 4;
const UNIT: u16 = 1 << PLACE_BITS;

/// These ranks are so far from the others that no solved peers can make up the difference.
const OPEN: u8 = 52;
const SOLVED: u8 = 201;

/// A cell's rank, by its number of candidates. Only `SOLVED` leaves a remainder of 1 when divided
/// by 4, so the low bits of a triad's sum count its solved cells.
const RANKS: [u8; 16] = {
    let mut ranks = [0; 16];
    let mut candidates = 2;
    while candidates <= 9 {
        ranks[candidates] = OPEN + 4 * (candidates as u8 - 2);
        candidates += 1;
    }
    ranks[1] = SOLVED;
    ranks
};

/// Added for each of a cell's lines, to keep costs from falling below zero.
const LINE_BIAS: u16 = 9;

/// By the low bits of a key: how far the cell is from the first of its box.
const PLACES: [u8; 16] = [0, 1, 2, 0, 9, 10, 11, 0, 18, 19, 20, 0, 0, 0, 0, 0];

/// Working space for a survey, and its result. All but `best_cell` is scaled as in a key.
pub struct Survey<V> {
    /// By band and stack: each cell's rank, and the solved cells in each triad.
    ranks: [[Cells<V>; 3]; 3],
    solved: [[BoxTriads<V>; 3]; 3],
    all_solved: V,
    best_key: V,
    best_cell: V,
}

impl<V: Vector> Survey<V> {
    #[inline(always)]
    pub fn filled(value: V) -> Self {
        Self {
            ranks: [[[[value; 3]; 3]; 3]; 3],
            solved: [[BoxTriads { rows: [value; 3], columns: [value; 3] }; 3]; 3],
            all_solved: value,
            best_key: value,
            best_cell: value,
        }
    }

    #[inline(always)]
    pub fn take(&mut self, cpu: V::Cpu, grid: &Grid<V>) {
        for band in 0..3 {
            for stack in 0..3 {
                self.rank_box(cpu, grid, band, stack);
            }
        }
        let columns = three!(|stack| three!(|c| {
            let solved = sum(three!(|band| self.solved[band][stack].columns[c]));
            solved + V::splat(cpu, LINE_BIAS * UNIT + c as u16)
        }));
        let zero = V::splat(cpu, 0);
        let (mut best_key, mut best_box, mut all_solved) = (V::splat(cpu, 0x7fff), zero, zero);
        for band in 0..3 {
            let rows = three!(|r| {
                let solved = sum(three!(|stack| self.solved[band][stack].rows[r]));
                solved + V::splat(cpu, LINE_BIAS * UNIT + r as u16 * 4)
            });
            for (stack, &columns) in columns.iter().enumerate() {
                let in_box = sum(self.solved[band][stack].rows);
                let key = self.best_in_box(band, stack, rows, columns) + in_box + in_box;
                let corner = V::splat(cpu, cell_at(band, stack, 0, 0) as u16);
                best_box = V::select(best_key.exceeds(key), corner, best_box);
                best_key = best_key.min(key);
                all_solved = all_solved + in_box;
            }
        }
        self.best_cell = best_box + (best_key & V::splat(cpu, UNIT - 1)).look_up(cpu, &PLACES);
        (self.best_key, self.all_solved) = (best_key, all_solved);
    }

    #[inline(always)]
    fn rank_box(&mut self, cpu: V::Cpu, grid: &Grid<V>, band: usize, stack: usize) {
        let cells = grid.box_cells(band, stack);
        for part in 0..V::PARTS {
            let cells = three!(|r| parts_of(&cells[r], part));
            let ranks = three!(|r| three!(
                |c| rank(cpu, cells[r][c].count_ones()).shift_left::<PLACE_BITS>()
            ));
            three!(|r| set_parts(&mut self.ranks[band][stack][r], part, ranks[r]));
            let count = V::Part::splat(cpu, 3 * UNIT);
            let rows = three!(|r| sum(ranks[r]) & count);
            let columns = three!(|c| sum(three!(|r| ranks[r][c])) & count);
            self.solved[band][stack].set_part(part, BoxTriads { rows, columns });
        }
    }

    /// The lowest key but for the box's share, given the shares of its whole rows and columns.
    #[inline(always)]
    fn best_in_box(&self, band: usize, stack: usize, rows: [V; 3], columns: [V; 3]) -> V {
        // A triad's cells count once in the line and twice in the box, so 4 less makes -1.
        let solved = &self.solved[band][stack];
        let rows = three!(|r| rows[r] - solved.rows[r].shift_left::<2>());
        let columns = three!(|c| columns[c] - solved.columns[c].shift_left::<2>());
        least(three!(|r| {
            least(three!(|c| self.ranks[band][stack][r][c] + columns[c])) + rows[r]
        }))
    }

    /// The lanes that have a cell with no candidate.
    #[inline(always)]
    pub fn with_empty_cell(&self, cpu: V::Cpu) -> LaneSet {
        V::lanes_where(V::splat(cpu, u16::from(OPEN) * UNIT).exceeds(self.best_key))
    }

    /// The lanes in which fewer than `cells` cells have one candidate.
    #[inline(always)]
    pub fn with_fewer_solved(&self, cpu: V::Cpu, cells: u16) -> LaneSet {
        V::lanes_where(V::splat(cpu, cells * UNIT).exceeds(self.all_solved))
    }

    #[inline(always)]
    pub fn branch_cell(&self, lane: usize) -> usize {
        usize::from(lane_of(&self.best_cell, lane))
    }
}

/// The lanes that have a cell with no candidate, for when no survey is needed.
#[inline(always)]
pub fn with_empty_cell<V: Vector>(cpu: V::Cpu, grid: &Grid<V>) -> LaneSet {
    let mut lowest = V::splat(cpu, 1);
    for &triad in grid.0.as_chunks().0 {
        lowest = lowest.min(least(triad));
    }
    V::lanes_where(lowest.equals(V::splat(cpu, 0)))
}

#[inline(always)]
fn rank<V: Vector>(cpu: V::Cpu, candidates: V) -> V {
    if V::LOOKS_UP_FAST {
        return candidates.look_up(cpu, &RANKS);
    }
    let one = V::splat(cpu, 1);
    let open = candidates.shift_left::<2>() + V::splat(cpu, u16::from(OPEN) - 8);
    open.only_where(candidates.exceeds(one))
        | V::splat(cpu, SOLVED.into()).only_where(candidates.equals(one))
}

#[inline(always)]
fn least<V: Vector>([a, b, c]: [V; 3]) -> V {
    a.min(b).min(c)
}
