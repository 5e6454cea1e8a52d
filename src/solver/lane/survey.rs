//! Finds every lane's most urgent cell: an empty one, or else the best one to branch on.
//!
//! Each cell gets a cost, and the lowest wins. The cost is the cell's own rank, plus 1 for each
//! solved cell in its row or column outside its box, plus 2 for each in its box on other lines,
//! less 1 for each in its two triads. A *key* is a cost, and below it the cell's *place*: how
//! far it comes after the first cell of its box.

use super::grid::Grid;
use crate::solver::boxes::{BoxCells, cell_at, parts_of, set_parts, three};
use crate::solver::rules::{BoxTriads, sum};
use crate::solver::simd::{LaneSet, Vector, lane_of, part_mut};

/// The bits of a key that hold the place, and the key of a cost of 1.
const PLACE_BITS: i32 = 5;
const UNIT: u16 = 1 << PLACE_BITS;

/// An empty cell ranks 0. These are so far apart that no solved peers make up the difference.
const OPEN: u8 = 52;
const SOLVED: u8 = 201;

pub const FIRST_OPEN_KEY: u16 = OPEN as u16 * UNIT;
#[cfg(target_arch = "x86_64")]
pub const FIRST_SOLVED_KEY: u16 = SOLVED as u16 * UNIT;

/// A cell's rank, by its number of candidates. All but `SOLVED` are multiples of 4, so the low
/// bits of a triad's sum count its solved cells.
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

/// A row's share of its cells' keys, given its solved cells.
#[inline(always)]
pub fn row_share<V: Vector>(cpu: V::Cpu, solved: V, row: usize) -> V {
    solved + V::splat(cpu, LINE_BIAS * UNIT + row as u16 * 9)
}

#[inline(always)]
pub fn column_share<V: Vector>(cpu: V::Cpu, solved: V, column: usize) -> V {
    solved + V::splat(cpu, LINE_BIAS * UNIT + column as u16)
}

/// The row and column of a key's cell within its box.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
pub fn place_of(key: u16) -> (usize, usize) {
    (usize::from(key % UNIT / 9), usize::from(key % UNIT % 9))
}

/// The ranks of a box's cells, and the solved cells in its triads, both scaled as in a key.
#[derive(Clone, Copy)]
pub struct RankedBox<V> {
    ranks: BoxCells<V>,
    pub solved: BoxTriads<V>,
}

impl<V: Vector> RankedBox<V> {
    #[inline(always)]
    pub fn of(cpu: V::Cpu, cells: &BoxCells<V>) -> Self {
        let mut ranked =
            Self { ranks: *cells, solved: BoxTriads { rows: cells[0], columns: cells[0] } };
        for part in 0..V::PARTS {
            let cells = three!(|r| parts_of(&cells[r], part));
            let ranks = three!(|r| three!(|c| rank(cpu, cells[r][c]).shift_left::<PLACE_BITS>()));
            let count = V::Part::splat(cpu, 3 * UNIT);
            let rows = three!(|r| sum(ranks[r]) & count);
            let columns = three!(|c| sum(three!(|r| ranks[r][c])) & count);
            three!(|r| set_parts(&mut ranked.ranks[r], part, ranks[r]));
            ranked.solved.set_part(part, BoxTriads { rows, columns });
        }
        ranked
    }

    /// The lowest key in the box, given the shares of its rows and columns.
    #[inline(always)]
    pub fn best_key(&self, rows: [V; 3], columns: [V; 3]) -> V {
        let mut best = rows[0];
        for part in 0..V::PARTS {
            let (rows, columns) = (parts_of(&rows, part), parts_of(&columns, part));
            let ranks = three!(|r| parts_of(&self.ranks[r], part));
            let in_rows = parts_of(&self.solved.rows, part);
            let in_columns = parts_of(&self.solved.columns, part);
            // A triad's cells count once in the line and twice in the box, so 4 less makes -1.
            let rows = three!(|r| rows[r] - in_rows[r].shift_left::<2>());
            let columns = three!(|c| columns[c] - in_columns[c].shift_left::<2>());
            let by_row = three!(|r| least(three!(|c| ranks[r][c] + columns[c])) + rows[r]);
            *part_mut(&mut best, part) = least(by_row) + sum(in_rows).shift_left::<1>();
        }
        best
    }
}

/// Working space for a survey, and its result.
pub struct Survey<V> {
    /// By band and stack.
    boxes: [[RankedBox<V>; 3]; 3],
    /// The solved cells of the grid, scaled as in a key.
    solved: V,
    best_key: V,
    best_cell: V,
}

impl<V: Vector> Survey<V> {
    #[inline(always)]
    pub fn filled(value: V) -> Self {
        let triads = BoxTriads { rows: [value; 3], columns: [value; 3] };
        let boxes = [[RankedBox { ranks: [[value; 3]; 3], solved: triads }; 3]; 3];
        Self { boxes, solved: value, best_key: value, best_cell: value }
    }

    #[inline(always)]
    pub fn take(&mut self, cpu: V::Cpu, grid: &Grid<V>) {
        for band in 0..3 {
            for stack in 0..3 {
                self.boxes[band][stack] = RankedBox::of(cpu, &grid.box_cells(band, stack));
            }
        }
        let boxes = &self.boxes;
        let columns = three!(|stack| three!(|c| {
            column_share(cpu, sum(three!(|band| boxes[band][stack].solved.columns[c])), c)
        }));
        let zero = V::splat(cpu, 0);
        let (mut best_key, mut best_box, mut solved) = (V::splat(cpu, 0x7fff), zero, zero);
        for (band, boxes) in boxes.iter().enumerate() {
            let rows = three!(|r| sum(three!(|stack| boxes[stack].solved.rows[r])));
            solved = solved + sum(rows);
            let rows = three!(|r| row_share(cpu, rows[r], r));
            for stack in 0..3 {
                let key = boxes[stack].best_key(rows, columns[stack]);
                let corner = V::splat(cpu, cell_at(band, stack, 0, 0) as u16);
                best_box = V::select(best_key.exceeds(key), corner, best_box);
                best_key = best_key.min(key);
            }
        }
        (self.solved, self.best_key) = (solved, best_key);
        self.best_cell = best_box + (best_key & V::splat(cpu, UNIT - 1));
    }

    /// The lanes that have a cell with no candidate.
    #[inline(always)]
    pub fn with_empty_cell(&self, cpu: V::Cpu) -> LaneSet {
        V::lanes_where(V::splat(cpu, FIRST_OPEN_KEY).exceeds(self.best_key))
    }

    /// The lanes in which fewer than `cells` cells have one candidate.
    #[inline(always)]
    pub fn with_fewer_solved(&self, cpu: V::Cpu, cells: u16) -> LaneSet {
        V::lanes_where(V::splat(cpu, cells * UNIT).exceeds(self.solved))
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
fn rank<V: Vector>(cpu: V::Cpu, cell: V) -> V {
    let candidates = cell.count_ones();
    if V::LOOKS_UP_FAST {
        return candidates.look_up(cpu, &RANKS);
    }
    let one = V::splat(cpu, 1);
    let open = candidates.shift_left::<2>() + V::splat(cpu, u16::from(OPEN) - 8);
    let solved = V::splat(cpu, SOLVED.into());
    open.only_where(candidates.exceeds(one)) | solved.only_where(candidates.equals(one))
}

#[inline(always)]
fn least<V: Vector>([a, b, c]: [V; 3]) -> V {
    a.min(b).min(c)
}
