//! Applies the rules to every box of the working grid.

use super::grid::Grid;
use crate::solver::boxes::{parts_of, set_parts, three};
use crate::solver::query::ALL_DIGITS;
use crate::solver::rules::{BoxTriads, allowed, clear_singles, sweep_cells};
use crate::solver::simd::{Vector, part_mut};

/// The triads of every box, by band and stack.
pub struct Triads<V>([[BoxTriads<V>; 3]; 3]);

/// [`Progress::placed`] when every digit has one cell in every box.
pub const ALL_PLACED: u16 = 9 * ALL_DIGITS;

/// What a sweep saw in each lane.
#[derive(Clone, Copy)]
pub struct Progress<V> {
    /// The digits that have one cell left in a box, summed over the boxes. In a lane that is not
    /// broken it never falls.
    pub placed: V,
    /// Not zero if the lane has no solution.
    pub broken: V,
}

impl<V: Vector> Triads<V> {
    #[inline(always)]
    pub fn filled(value: V) -> Self {
        Self([[BoxTriads { rows: [value; 3], columns: [value; 3] }; 3]; 3])
    }

    /// Prepares for a sweep after the grid was changed from outside. Singles are cleared from
    /// their boxes on the way, so the first sweep already sees a new clue or guess from afar.
    #[inline(always)]
    pub fn refresh(&mut self, cpu: V::Cpu, grid: &Grid<V>) {
        for band in 0..3 {
            // A sweep writes the first diagonal's triads before it reads them.
            for step in 1..3 {
                let stack = (band + step) % 3;
                let cells = grid.box_cells(band, stack);
                for part in 0..V::PARTS {
                    let (cells, _) = clear_singles(cpu, three!(|r| parts_of(&cells[r], part)));
                    self.0[band][stack].set_part(part, BoxTriads::of(&cells));
                }
            }
        }
    }

    /// Applies locked candidates and hidden singles to each box in turn, and naked singles if
    /// `NAKED`, which takes half as long again.
    ///
    /// The last box swept in a band or stack is checked against the final state of the other two.
    /// So a lane that ends unbroken, with one candidate in each cell, is a solution.
    #[inline(always)]
    pub fn sweep<const NAKED: bool>(&mut self, cpu: V::Cpu, grid: &mut Grid<V>) -> Progress<V> {
        let zero = V::splat(cpu, 0);
        let mut progress = Progress { placed: zero, broken: zero };
        // Boxes on one diagonal share no line, so the processor can overlap them.
        for diagonal in 0..3 {
            self.sweep_box::<NAKED>(cpu, grid, 0, diagonal, &mut progress);
            self.sweep_box::<NAKED>(cpu, grid, 1, (diagonal + 1) % 3, &mut progress);
            self.sweep_box::<NAKED>(cpu, grid, 2, (diagonal + 2) % 3, &mut progress);
        }
        progress
    }

    #[inline(always)]
    fn sweep_box<const NAKED: bool>(
        &mut self,
        cpu: V::Cpu,
        grid: &mut Grid<V>,
        band: usize,
        stack: usize,
        progress: &mut Progress<V>,
    ) {
        // The loop works on copies: it would not become vector code if its data might overlap.
        let beside = [self.0[band][(stack + 1) % 3].rows, self.0[band][(stack + 2) % 3].rows];
        let above = [self.0[(band + 1) % 3][stack].columns, self.0[(band + 2) % 3][stack].columns];
        let (mut cells, mut triads, mut own) =
            (grid.box_cells(band, stack), self.0[band][stack], *progress);
        for part in 0..V::PARTS {
            let rows = allowed(parts_of(&beside[0], part), parts_of(&beside[1], part));
            let columns = allowed(parts_of(&above[0], part), parts_of(&above[1], part));
            let swept =
                sweep_cells::<_, NAKED>(cpu, three!(|r| parts_of(&cells[r], part)), rows, columns);
            three!(|r| set_parts(&mut cells[r], part, swept.cells[r]));
            triads.set_part(part, swept.triads);
            *part_mut(&mut own.placed, part) = swept.placed;
            *part_mut(&mut own.broken, part) = swept.broken;
        }
        grid.set_box_cells(band, stack, cells);
        self.0[band][stack] = triads;
        *progress =
            Progress { placed: progress.placed + own.placed, broken: progress.broken | own.broken };
    }
}
