//! Changes that keep a puzzle's number of solutions and its difficulty.

use std::array::from_fn;

use super::random::Random;
use crate::puzzle::Puzzle;

/// Relabels the digits, reorders bands, stacks and their lines, and transposes half of the time.
pub fn random_symmetry(puzzle: &Puzzle, random: &mut Random) -> Puzzle {
    let labels: [u8; 9] = random.permutation();
    let labels: [u8; 10] = from_fn(|digit| if digit == 0 { 0 } else { labels[digit - 1] + 1 });
    let (rows, columns) = (line_order(random), line_order(random));
    let (row_step, column_step) = if random.below(2) == 0 { (9, 1) } else { (1, 9) };
    Puzzle(from_fn(|cell| {
        let source = rows[cell / 9] * row_step + columns[cell % 9] * column_step;
        labels[usize::from(puzzle.0[source])]
    }))
}

/// An order of nine lines that keeps each group of three together.
fn line_order(random: &mut Random) -> [usize; 9] {
    let groups: [u8; 3] = random.permutation();
    let within: [[u8; 3]; 3] = from_fn(|_| random.permutation());
    from_fn(|line| usize::from(groups[line / 3] * 3 + within[line / 3][line % 3]))
}
