//! Finds every lane's most urgent cell: an empty one, or else the best one to branch on.
//!
//! Each cell gets a 15-bit key, and the lowest key wins. From the top, a key holds the cell's
//! rank, how *few* open peers it has, and its place in its box.

use super::grid::{Grid, cell_at, three};
use super::rules::{box_cells, sum};
use super::simd::{LaneSet, Vector, lane_of};
use crate::puzzle::CELLS;

/// A cell's rank is its number of candidates, except that a solved cell comes last.
const SOLVED_RANK: u8 = 10;

/// By number of candidates: the rank in the high nibble, and in the low one the cell's weight as
/// a peer. A peer with two candidates weighs most, since a guess may solve it.
const GRADES: [u8; 16] =
    [0, SOLVED_RANK << 4, 0x23, 0x32, 0x42, 0x52, 0x62, 0x72, 0x82, 0x92, 0, 0, 0, 0, 0, 0];

/// The most that a cell and its 20 peers can weigh.
const MAX_WEIGHT: u16 = 21 * 3;

const fn lowest_key(rank: u8) -> u16 {
    (rank as u16) << 11
}

/// Working space for a survey, and its result.
pub struct Survey<V> {
    grades: [V; CELLS],
    /// The weight of each row triad, by band, stack and row, in its place in a key.
    row_weights: [[[V; 3]; 3]; 3],
    column_weights: [[[V; 3]; 3]; 3],
    best_key: V,
    /// The first cell of the box that has the best key.
    best_box: V,
}

impl<V: Vector> Survey<V> {
    #[inline(always)]
    pub fn filled(value: V) -> Self {
        Self {
            grades: [value; CELLS],
            row_weights: [[[value; 3]; 3]; 3],
            column_weights: [[[value; 3]; 3]; 3],
            best_key: value,
            best_box: value,
        }
    }

    #[inline(always)]
    pub fn take(&mut self, cpu: V::Cpu, grid: &Grid<V>) {
        for band in 0..3 {
            for stack in 0..3 {
                self.grade_box(cpu, grid, band, stack);
            }
        }
        let mut best_key = V::splat(cpu, 0x7fff);
        let mut best_box = V::splat(cpu, 0);
        for band in 0..3 {
            for stack in 0..3 {
                let key = self.best_in_box(cpu, band, stack);
                let corner = V::splat(cpu, cell_at(band, stack, 0, 0) as u16);
                best_box = V::select(best_key.exceeds(key), corner, best_box);
                best_key = best_key.min(key);
            }
        }
        (self.best_key, self.best_box) = (best_key, best_box);
    }

    #[inline(always)]
    fn grade_box(&mut self, cpu: V::Cpu, grid: &Grid<V>, band: usize, stack: usize) {
        let cells = box_cells(grid, band, stack);
        let grades = three!(|r| three!(|c| cells[r][c].count_ones().look_up(cpu, &GRADES)));
        for (r, row) in grades.iter().enumerate() {
            self.grades[cell_at(band, stack, r, 0)..][..3].copy_from_slice(row);
        }
        let weight = V::splat(cpu, 0xf);
        self.row_weights[band][stack] = three!(|r| (sum(grades[r]) & weight).shift_left::<4>());
        self.column_weights[band][stack] =
            three!(|c| (sum(three!(|r| grades[r][c])) & weight).shift_left::<4>());
    }

    #[inline(always)]
    fn best_in_box(&self, cpu: V::Cpu, band: usize, stack: usize) -> V {
        let (rows, columns) = (&self.row_weights[band], &self.column_weights);
        let own_box = sum(rows[stack]);
        let by_row = three!(|r| {
            let weight = own_box + rows[(stack + 1) % 3][r] + rows[(stack + 2) % 3][r];
            V::splat(cpu, (MAX_WEIGHT << 4) + r as u16 * 4) - weight
        });
        let by_column = three!(|c| {
            let weight = columns[(band + 1) % 3][stack][c] + columns[(band + 2) % 3][stack][c];
            V::splat(cpu, c as u16) - weight
        });
        // A grade's own weight comes along in the shift. It is the same throughout a rank, and
        // too small to reach the next.
        let [a, b, c] = three!(|r| {
            let grades = three!(|c| self.grades[cell_at(band, stack, r, c)]);
            let [a, b, c] = three!(|c| grades[c].shift_left::<7>() + by_column[c] + by_row[r]);
            a.min(b).min(c)
        });
        a.min(b).min(c)
    }

    /// The lanes that have a cell with no candidate.
    #[inline(always)]
    pub fn with_empty_cell(&self, cpu: V::Cpu) -> LaneSet {
        V::lanes_where(V::splat(cpu, lowest_key(1)).exceeds(self.best_key))
    }

    /// The lanes that have one candidate in every cell.
    #[inline(always)]
    pub fn all_single(&self, cpu: V::Cpu) -> LaneSet {
        V::lanes_where(self.best_key.exceeds(V::splat(cpu, lowest_key(SOLVED_RANK) - 1)))
    }

    /// A cell with the fewest candidates, ties going to the one whose peers weigh most.
    #[inline(always)]
    pub fn branch_cell(&self, lane: usize) -> usize {
        let place = usize::from(lane_of(&self.best_key, lane) & 0xf);
        usize::from(lane_of(&self.best_box, lane)) + place / 4 * 9 + place % 4
    }
}
