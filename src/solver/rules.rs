//! Constraint propagation: straight-line bitwise code over every lane at once.
//!
//! A *triad* is the three cells that a box shares with a row or column. Its value is their union.

use super::boxes::{BoxCells, set_parts, three};
use super::query::ALL_DIGITS;
use super::simd::Vector;

/// The triads of one box.
#[derive(Clone, Copy)]
pub struct BoxTriads<V> {
    pub rows: [V; 3],
    pub columns: [V; 3],
}

impl<V: Vector> BoxTriads<V> {
    #[inline(always)]
    pub fn of(cells: &BoxCells<V>) -> Self {
        Self {
            rows: three!(|r| union(cells[r])),
            columns: three!(|c| union(three!(|r| cells[r][c]))),
        }
    }

    #[inline(always)]
    pub fn set_part(&mut self, part: usize, values: BoxTriads<V::Part>) {
        set_parts(&mut self.rows, part, values.rows);
        set_parts(&mut self.columns, part, values.columns);
    }

    /// The digits that have exactly one cell in the box.
    #[inline(always)]
    fn placed(&self) -> V {
        V::in_one(self.rows) & V::in_one(self.columns)
    }
}

/// A box after the rules, with the digits that have one cell in it, and whether it is broken.
pub struct SweptBox<V> {
    pub cells: BoxCells<V>,
    pub triads: BoxTriads<V>,
    pub placed: V,
    pub broken: V,
}

/// The rules for one box, given the digits that its rows and columns allow.
#[inline(always)]
pub fn sweep_cells<V: Vector, const NAKED: bool>(
    cpu: V::Cpu,
    cells: BoxCells<V>,
    rows: [V; 3],
    columns: [V; 3],
) -> SweptBox<V> {
    let all = V::splat(cpu, ALL_DIGITS);
    let cells = three!(|r| three!(|c| cells[r][c] & rows[r] & columns[c]));
    let (cells, taken) = if NAKED { clear_singles(cpu, cells) } else { (cells, all) };
    let placed = BoxTriads::of(&cells).placed();
    let cells = three!(|r| three!(|c| cells[r][c].narrowed_to(placed)));
    let triads = BoxTriads::of(&cells);
    let broken = taken.without(all) | all.without(union(triads.rows));
    SweptBox { cells, triads, placed, broken }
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
pub fn clear_singles<V: Vector>(cpu: V::Cpu, cells: BoxCells<V>) -> (BoxCells<V>, V) {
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
