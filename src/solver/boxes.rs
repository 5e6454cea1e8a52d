//! A grid as boxes of three by three, which is how every engine sees it.

use super::simd::{Vector, part_mut, part_of};

/// Builds `[f(0), f(1), f(2)]` in place. A closure could lose the instruction set.
macro_rules! three {
    (|$index:ident| $value:expr) => {
        [
            {
                let $index: usize = 0;
                $value
            },
            {
                let $index: usize = 1;
                $value
            },
            {
                let $index: usize = 2;
                $value
            },
        ]
    };
}
pub(super) use three;

/// A box's cells, by row and column.
pub type BoxCells<V> = [[V; 3]; 3];

/// The cell at a row and column of the box at a band and stack.
#[inline(always)]
pub const fn cell_at(band: usize, stack: usize, row: usize, column: usize) -> usize {
    band * 27 + stack * 3 + row * 9 + column
}

/// One part of each of three vectors.
#[inline(always)]
pub fn parts_of<V: Vector>(vectors: &[V; 3], part: usize) -> [V::Part; 3] {
    three!(|i| part_of(&vectors[i], part))
}

/// Replaces one part of each of three vectors.
#[inline(always)]
pub fn set_parts<V: Vector>(vectors: &mut [V; 3], part: usize, values: [V::Part; 3]) {
    three!(|i| *part_mut(&mut vectors[i], part) = values[i]);
}
