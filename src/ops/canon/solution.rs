//! A quick canonical form for solutions, where any one will do and it need not be the smallest.
//!
//! Two lines of a band hold the same digits, which links their cells in cycles. No symmetry changes
//! the lengths of those cycles, so a hash of them tells the lines apart and puts them in order.
//!
//! Users' splits rest on this form, so it may not change.

use std::array::from_fn;

use super::canon;
use crate::puzzle::Puzzle;

/// A value for each cell: by row, and again by column.
type ByLine<T> = [[[T; 9]; 9]; 2];

/// The same grid for all the equivalents of a solution, which must obey the rules.
pub fn solution_form(solution: &Puzzle) -> Puzzle {
    // Whether lines tie is the same for all equivalents, so they all take the same way.
    sorted(solution).unwrap_or_else(|| canon(solution))
}

/// The grid with its lines in the order of their hashes, unless two of those are equal.
fn sorted(solution: &Puzzle) -> Option<Puzzle> {
    let rows: [[u8; 9]; 9] = from_fn(|row| from_fn(|column| solution.0[row * 9 + column]));
    let digits: ByLine<u8> = [rows, from_fn(|column| from_fn(|row| rows[row][column]))];
    let cycles: ByLine<u16> = digits.each_ref().map(cycles_of);
    let hashes = |way: usize| {
        from_fn(|line| hash(&cycles[way][line], from_fn(|at| cycles[1 - way][at][line])))
    };
    let [(by_rows, row_hash), (by_columns, column_hash)] =
        [line_order(hashes(0))?, line_order(hashes(1))?];
    let (lines, order, across) = match row_hash.cmp(&column_hash) {
        std::cmp::Ordering::Less => (&digits[0], by_rows, by_columns),
        std::cmp::Ordering::Greater => (&digits[1], by_columns, by_rows),
        std::cmp::Ordering::Equal => return None,
    };
    let (mut labels, mut form) = ([0; 10], Puzzle::BLANK);
    for (label, at) in (1..).zip(across) {
        labels[usize::from(lines[order[0]][at])] = label;
    }
    for (cells, line) in form.0.as_chunks_mut::<9>().0.iter_mut().zip(order) {
        *cells = across.map(|at| labels[usize::from(lines[line][at])]);
    }
    Some(form)
}

/// For each cell, a number that stands for the lengths of its two cycles, in either order.
fn cycles_of(lines: &[[u8; 9]; 9]) -> [[u16; 9]; 9] {
    let mut cycles = [[0; 9]; 9];
    for (line, digits) in lines.iter().enumerate() {
        let partner = line / 3 * 3 + (line + 1) % 3;
        let mut place_of = [0; 10];
        (0..9).for_each(|at| place_of[usize::from(digits[at])] = at);
        let next = lines[partner].map(|digit| place_of[usize::from(digit)]);
        // Doubling steps, so that each cell has seen its whole cycle with no branch taken.
        let (mut seen, mut ahead): ([u16; 9], _) = (from_fn(|at| 1 << at | 1 << next[at]), next);
        for _ in 0..2 {
            ahead = ahead.map(|at| ahead[at]);
            seen = from_fn(|at| seen[at] | seen[ahead[at]]);
        }
        // That is eight steps, and no cycle has eight cells, so such a one has nine.
        for at in 0..9 {
            let weight = 1 << seen[at].count_ones();
            cycles[line][at] += weight;
            cycles[partner][at] += weight;
        }
    }
    cycles
}

fn mix(value: u64) -> u64 {
    let product = value.wrapping_mul(0x9e37_79b9_7f4a_7c15);
    product ^ product >> 29
}

/// A line's hash, from the cycles of its cells along it and across it. It keeps triads together.
fn hash(along: &[u16; 9], across: [u16; 9]) -> u64 {
    let cell = |at: usize| mix(mix(u64::from(along[at]) << 16 | u64::from(across[at])));
    sum([0, 3, 6].map(|first| mix(sum([first, first + 1, first + 2].map(cell)))))
}

fn sum([a, b, c]: [u64; 3]) -> u64 {
    a.wrapping_add(b).wrapping_add(c)
}

/// Nine lines in the order of their bands' hashes and then of their own, and a hash of them all.
fn line_order(hashes: [u64; 9]) -> Option<([usize; 9], u64)> {
    let bands: [[u64; 3]; 3] = from_fn(|band| from_fn(|line| hashes[band * 3 + line]));
    let (totals, mut order) = (bands.map(|band| mix(sum(band))), [0; 9]);
    for (band, band_rank) in ranks(totals)?.into_iter().enumerate() {
        for (line, rank) in ranks(bands[band])?.into_iter().enumerate() {
            order[band_rank * 3 + rank] = band * 3 + line;
        }
    }
    Some((order, sum(totals)))
}

/// How many of the others are below each, if all differ.
fn ranks(values @ [a, b, c]: [u64; 3]) -> Option<[usize; 3]> {
    let rank = |own| values.iter().filter(|&&other| other < own).count();
    (a != b && b != c && a != c).then(|| values.map(rank))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ops::generate::disguise;

    #[test]
    fn equivalent_solutions_share_a_form_that_is_equivalent_to_them() {
        // Each row of this one is a shift of the first, so its lines all tie.
        let shifted = Puzzle(from_fn(|cell| ((cell / 9 * 3 + cell / 27 + cell) % 9 + 1) as u8));
        let samples = include_str!("../../../data/minimal.answers.txt").lines();
        let grids = Vec::from_iter(samples.map(|line| line.parse().unwrap()).chain([shifted]));
        for grid in &grids {
            let form = solution_form(grid);
            assert_eq!(canon(&form), canon(grid));
            assert!((0..8).all(|copy| solution_form(&disguise(grid, 1, copy)) == form), "{grid}");
        }
        assert!(sorted(&shifted).is_none());
        // A tie costs the slow search, so they must stay rare.
        assert!(grids.iter().filter(|grid| sorted(grid).is_none()).count() < grids.len() / 25);
    }
}
