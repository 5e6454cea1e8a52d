//! The working grid, in its two arrangements.
//!
//! For the rules, vector `c` holds cell `c` of every lane. For moving one lane's node in or out,
//! each run of eight vectors is transposed, which puts eight of a lane's cells side by side.

use crate::puzzle::{CELLS, Digits};
use crate::solver::boxes::{BoxCells, cell_at, three};
use crate::solver::query::{Candidates, Marks, Query, candidates_of, digit_of};
use crate::solver::simd::{Octet, Vector, lane_of, octets, octets_mut, riffle};

/// Runs of eight cells. The last cell is left over, and is never transposed.
const RUNS: usize = CELLS / 8;
const LAST_CELL: usize = CELLS - 1;

/// One point of a search: the candidates of every cell.
#[derive(Clone, Copy)]
#[repr(C, align(16))]
pub struct Node(pub [Candidates; CELLS]);

impl Node {
    pub const EMPTY: Self = Self([0; CELLS]);
}

/// The current node of every lane.
pub struct Grid<V: Vector>(pub [V; CELLS]);

impl<V: Vector> Grid<V> {
    /// Without shuffle instructions it is faster to move a node cell by cell, and then the two
    /// arrangements are the same.
    const TRANSPOSES: bool = V::PARTS == 1;

    /// Switches from either arrangement to the other.
    #[inline(always)]
    pub fn transpose(&mut self) {
        if Self::TRANSPOSES {
            for run in self.0.as_chunks_mut::<8>().0 {
                *run = riffle(riffle(riffle(*run)));
            }
        }
    }

    /// A box of the grid when it is not transposed.
    #[inline(always)]
    pub fn box_cells(&self, band: usize, stack: usize) -> BoxCells<V> {
        three!(|r| three!(|c| self.0[cell_at(band, stack, r, c)]))
    }

    #[inline(always)]
    pub fn set_box_cells(&mut self, band: usize, stack: usize, cells: BoxCells<V>) {
        three!(|r| three!(|c| self.0[cell_at(band, stack, r, c)] = cells[r][c]));
    }

    /// Where a lane's part of a run lies, among the octets of the transposed grid.
    #[inline(always)]
    fn octet_index(lane: usize, run: usize) -> usize {
        (run * 8 + lane % 8) * (V::LANES / 8) + lane % V::LANES / 8
    }

    /// Eight of a lane's cells in the transposed grid.
    #[inline(always)]
    fn octet(&self, lane: usize, run: usize) -> Octet {
        if Self::TRANSPOSES {
            return octets(&self.0)[Self::octet_index(lane, run)];
        }
        let mut octet = [0; 8];
        for (value, cell) in octet.iter_mut().zip(&self.0[run * 8..]) {
            *value = lane_of(cell, lane);
        }
        octet
    }

    #[inline(always)]
    fn set_octet(&mut self, lane: usize, run: usize, octet: Octet) {
        if Self::TRANSPOSES {
            return octets_mut(&mut self.0)[Self::octet_index(lane, run)] = octet;
        }
        for (index, value) in octet.into_iter().enumerate() {
            *self.cell_mut(lane, run * 8 + index) = value;
        }
    }

    /// Copies a lane's node out of the transposed grid.
    #[inline(always)]
    pub fn read(&self, lane: usize, node: &mut Node) {
        let runs: &mut [Octet] = node.0.as_chunks_mut().0;
        for (index, run) in runs.iter_mut().enumerate() {
            *run = self.octet(lane, index);
        }
        node.0[LAST_CELL] = lane_of(&self.0[LAST_CELL], lane);
    }

    /// Replaces a lane's node in the transposed grid.
    #[inline(always)]
    pub fn write(&mut self, lane: usize, node: &Node) {
        let runs: &[Octet] = node.0.as_chunks().0;
        for (index, run) in runs.iter().enumerate() {
            self.set_octet(lane, index, *run);
        }
        *self.cell_mut(lane, LAST_CELL) = node.0[LAST_CELL];
    }

    /// Puts the start of `query`'s search in a lane of the transposed grid.
    #[inline(always)]
    pub fn write_query(&mut self, cpu: V::Cpu, lane: usize, query: &Query<'_>) {
        for (pair, digits) in query.puzzle.0.as_chunks().0.iter().enumerate() {
            let [first, second] = V::to_candidates(cpu, digits);
            self.set_octet(lane, pair * 2, first);
            self.set_octet(lane, pair * 2 + 1, second);
        }
        *self.cell_mut(lane, LAST_CELL) = candidates_of(query.puzzle.0[LAST_CELL]);
        if let Some((cell, digits)) = query.restriction {
            *self.cell_mut(lane, cell) &= digits;
        }
    }

    /// Keeps only the candidates in `marks`, in a lane of the transposed grid.
    #[inline(always)]
    pub fn narrow(&mut self, lane: usize, marks: &Marks) {
        for (index, run) in marks.as_chunks::<8>().0.iter().enumerate() {
            let octet = self.octet(lane, index);
            self.set_octet(lane, index, std::array::from_fn(|cell| octet[cell] & run[cell]));
        }
        *self.cell_mut(lane, LAST_CELL) &= marks[LAST_CELL];
    }

    /// Copies a solved lane's digits out of the transposed grid.
    #[inline(always)]
    pub fn read_solution(&self, cpu: V::Cpu, lane: usize, solution: &mut Digits) {
        for (pair, digits) in solution.as_chunks_mut().0.iter_mut().enumerate() {
            let first = self.octet(lane, pair * 2);
            let second = self.octet(lane, pair * 2 + 1);
            *digits = V::to_digits(cpu, [first, second]);
        }
        solution[LAST_CELL] = digit_of(lane_of(&self.0[LAST_CELL], lane));
    }

    /// One cell of a lane's node in the transposed grid.
    #[inline(always)]
    pub fn cell_mut(&mut self, lane: usize, cell: usize) -> &mut Candidates {
        let index = if Self::TRANSPOSES && cell < RUNS * 8 {
            Self::octet_index(lane, cell / 8) * 8 + cell % 8
        } else {
            cell * V::LANES + lane % V::LANES
        };
        &mut octets_mut(&mut self.0).as_flattened_mut()[index]
    }
}
