//! Constraint propagation: straight-line bitwise code over every lane at once.
//!
//! A *triad* is the three cells that a box shares with a row or column. Its value is their union.

use super::grid::{Grid, cell_at, three};
use super::query::ALL_DIGITS;
use super::simd::Vector;

/// A box's cells, by row and column.
pub type Cells<V> = [[V; 3]; 3];

/// The triads of one box.
#[derive(Clone, Copy)]
struct BoxTriads<V> {
    rows: [V; 3],
    columns: [V; 3],
}

impl<V: Vector> BoxTriads<V> {
    #[inline(always)]
    fn of(cells: &Cells<V>) -> Self {
        Self {
            rows: three!(|r| union(cells[r])),
            columns: three!(|c| union(three!(|r| cells[r][c]))),
        }
    }

    /// The digits that have exactly one cell in the box.
    #[inline(always)]
    fn placed(&self) -> V {
        V::in_one(self.rows) & V::in_one(self.columns)
    }
}

/// The triads of every box, by band and stack.
pub struct Triads<V>([[BoxTriads<V>; 3]; 3]);

pub const ALL_PLACED: u16 = 9 * ALL_DIGITS;

/// What a sweep saw in each lane.
#[derive(Clone, Copy)]
pub struct Progress<V> {
    /// The digits that have one cell left in a box, summed over the boxes. In a lane that is not
    /// broken it never falls, and ends at `ALL_PLACED`.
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
                let (cells, _) = clear_singles(cpu, box_cells(grid, band, stack));
                self.0[band][stack] = BoxTriads::of(&cells);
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
        let boxes = &self.0;
        let rows = allowed(boxes[band][(stack + 1) % 3].rows, boxes[band][(stack + 2) % 3].rows);
        let columns =
            allowed(boxes[(band + 1) % 3][stack].columns, boxes[(band + 2) % 3][stack].columns);
        let cells = box_cells(grid, band, stack);
        let mut cells = three!(|r| three!(|c| cells[r][c] & rows[r] & columns[c]));
        let all = V::splat(cpu, ALL_DIGITS);
        if NAKED {
            let taken;
            (cells, taken) = clear_singles(cpu, cells);
            progress.broken = progress.broken | taken.without(all);
        }
        let placed = BoxTriads::of(&cells).placed();
        let cells = three!(|r| three!(|c| cells[r][c].narrowed_to(placed)));

        let triads = BoxTriads::of(&cells);
        self.0[band][stack] = triads;
        for (r, row) in cells.iter().enumerate() {
            for (c, &cell) in row.iter().enumerate() {
                grid.0[cell_at(band, stack, r, c)] = cell;
            }
        }
        progress.placed = progress.placed + placed;
        progress.broken = progress.broken | all.without(union(triads.rows));
    }
}

#[inline(always)]
pub fn box_cells<V: Vector>(grid: &Grid<V>, band: usize, stack: usize) -> Cells<V> {
    three!(|r| three!(|c| grid.0[cell_at(band, stack, r, c)]))
}

/// The digits that each line may hold in a box, given the triads of the two boxes beside it: a
/// digit needs the other two lines for those boxes, one way round or the other.
#[inline(always)]
pub fn allowed<V: Vector>(a: [V; 3], b: [V; 3]) -> [V; 3] {
    three!(|i| (a[(i + 1) % 3] & b[(i + 2) % 3]) | (a[(i + 2) % 3] & b[(i + 1) % 3]))
}

/// Removes a box's singles from its other cells, and also returns their sum.
///
/// Adding instead of or-ing exposes two equal singles: the carry either lands on a digit that then
/// leaves the whole box, or overflows the nine bits.
#[inline(always)]
fn clear_singles<V: Vector>(cpu: V::Cpu, cells: Cells<V>) -> (Cells<V>, V) {
    let singles = three!(|r| three!(|c| single(cpu, cells[r][c])));
    let taken = sum(three!(|r| sum(singles[r])));
    (three!(|r| three!(|c| cells[r][c].without(taken) | singles[r][c])), taken)
}

/// The cell's candidate if it has only one, else zero.
#[inline(always)]
pub fn single<V: Vector>(cpu: V::Cpu, cell: V) -> V {
    // The xor is twice the lowest candidate less 1, which exceeds `below` only in a single.
    let below = cell - V::splat(cpu, 1);
    cell.xor(below).saturating_sub(below)
}

#[inline(always)]
pub fn union<V: Vector>([a, b, c]: [V; 3]) -> V {
    a | b | c
}

#[inline(always)]
pub fn sum<V: Vector>([a, b, c]: [V; 3]) -> V {
    a + b + c
}
