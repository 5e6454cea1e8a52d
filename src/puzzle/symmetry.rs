//! Changes that keep a puzzle's number of solutions and its difficulty.

use std::array::from_fn;
use std::hint::select_unpredictable;

use super::random::{Fraction, Random, SplitMix};
use crate::puzzle::{Digits, Puzzle};

/// The orders of nine lines that keep each group of three together, a byte for each.
static LINE_ORDERS: [u128; 1296] = {
    const THREES: [[u128; 3]; 6] =
        [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
    let mut orders = [0; 1296];
    let mut index = 0;
    while index < 1296 * 9 {
        let (order, line) = (index / 9, index % 9);
        let within = THREES[order / [36, 6, 1][line / 3] % 6];
        orders[order] |= (THREES[order / 216][line / 3] * 3 + within[line % 3]) << (8 * line);
        index += 1;
    }
    orders
};

/// Relabels the digits, reorders bands, stacks and their lines, and perhaps transposes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symmetry {
    /// A cell comes from the sum of its row's entry and its column's.
    pub(crate) rows: [u8; 16],
    pub(crate) columns: [u8; 16],
    /// By digit, padded so that any four bits are a valid index.
    pub(crate) labels: [u8; 16],
}

impl Symmetry {
    /// Each argument has a byte for each digit or line, lowest first.
    #[inline]
    fn new(labels: u128, rows: u128, columns: u128, transposes: bool) -> Self {
        let (row_step, column_step) = select_unpredictable(transposes, (1, 9), (9, 1));
        Self {
            rows: (rows * row_step).to_le_bytes(),
            columns: (columns * column_step).to_le_bytes(),
            labels: (labels << 8).to_le_bytes(),
        }
    }

    /// One of all 1,218,998,108,160 with equal chance, fixed for ever by these three values.
    #[inline]
    pub fn for_copy(seed: u64, puzzle: &Puzzle, copy: u64) -> Self {
        let mut random = SplitMix::new(seed, puzzle, copy);
        let (digits, mut lines) = (random.fraction(), random.fraction());
        let [rows, columns] = from_fn(|_| LINE_ORDERS[lines.below(LINE_ORDERS.len())]);
        Self::new(labels_from(digits), rows, columns, lines.below(2) == 1)
    }

    /// One that takes a puzzle to another, if they are equivalent. Each comes with its only solution.
    pub(crate) fn between(from: (&Puzzle, &Digits), to: (&Puzzle, &Digits)) -> Option<Self> {
        let starts =
            [(9, 1), (1, 9)].into_iter().flat_map(|steps| (0..9).map(move |top| (steps, top)));
        let mut arrangements =
            starts.flat_map(|start| LINE_ORDERS.iter().map(move |it| (start, it)));
        arrangements.find_map(|(((row_step, column_step), top), order)| {
            let columns = (order * column_step).to_le_bytes();
            let cell = |row: u8, column: usize| usize::from(row * row_step + columns[column]);
            if (0..9).any(|column| (from.0.0[cell(top, column)] == 0) != (to.0.0[column] == 0)) {
                return None;
            }
            // The solutions' top rows fix the labels, and their first columns then fix the rows.
            let mut symmetry = Self { rows: [0; 16], columns, labels: [0; 16] };
            for column in 0..9 {
                symmetry.labels[usize::from(from.1[cell(top, column)])] = to.1[column];
            }
            let row_for = |row: usize| {
                (0..9).find(|&it| symmetry.label(from.1[cell(it, 0)]) == to.1[row * 9])
            };
            let rows = from_fn(|row| row_for(row).unwrap_or(0));
            symmetry.rows = (packed(rows) * u128::from(row_step)).to_le_bytes();
            (symmetry.apply(from.0) == *to.0 && LINE_ORDERS.contains(&packed(rows)))
                .then_some(symmetry)
        })
    }

    /// The cell of the original that ends up in `cell`.
    #[inline]
    pub fn source_of(&self, cell: usize) -> usize {
        usize::from(self.rows[cell / 9] + self.columns[cell % 9])
    }

    /// What a digit of the original becomes. A blank, 0, stays blank.
    #[inline]
    pub fn label(&self, digit: u8) -> u8 {
        self.labels[usize::from(digit & 15)]
    }

    #[inline]
    pub fn apply(&self, puzzle: &Puzzle) -> Puzzle {
        // Padding the cells to spare the index checks costs more than the checks do.
        let columns: [usize; 9] = from_fn(|column| usize::from(self.columns[column]));
        let mut image = Puzzle::BLANK;
        for (cells, &row) in image.0.as_chunks_mut::<9>().0.iter_mut().zip(&self.rows) {
            for (cell, column) in cells.iter_mut().zip(columns) {
                *cell = self.label(puzzle.0[usize::from(row) + column]);
            }
        }
        image
    }
}

/// Deals the nine digits without replacement, a byte each.
#[inline]
fn labels_from(mut fraction: Fraction) -> u128 {
    let mut undealt: u64 = 0x9_8765_4321;
    (0..9).fold(0, |labels, dealt| {
        let shift = 4 * fraction.below(9 - dealt);
        let label = undealt >> shift & 15;
        undealt ^= (undealt ^ undealt >> 4) & !0 << shift;
        labels | u128::from(label) << (8 * dealt)
    })
}

/// Applies a symmetry that is drawn from the generator's randomness.
pub fn random_symmetry(puzzle: &Puzzle, random: &mut Random) -> Puzzle {
    let labels = packed(random.permutation().map(|digit| digit + 1));
    let (rows, columns) = (line_order(random), line_order(random));
    Symmetry::new(labels, rows, columns, random.below(2) == 1).apply(puzzle)
}

/// An order of nine lines that keeps each group of three together.
fn line_order(random: &mut Random) -> u128 {
    let groups: [u8; 3] = random.permutation();
    let within: [[u8; 3]; 3] = from_fn(|_| random.permutation());
    packed(from_fn(|line| groups[line / 3] * 3 + within[line / 3][line % 3]))
}

fn packed(bytes: [u8; 9]) -> u128 {
    bytes.into_iter().rfold(0, |packed, byte| packed << 8 | u128::from(byte))
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    fn sample() -> Puzzle {
        let text =
            "...972.85..2...6.4......3...8..9..5.45.2.3.76.7..6..1...6......9.5...2..82.614...";
        text.parse().expect("a puzzle")
    }

    /// These must never change.
    #[test]
    fn seeded_copies_are_pinned() {
        let golden = [
            (
                0,
                0,
                "..25...4...3.24.7...59...1..184.....94....5....6387......863.5....1..26..5....8.4",
            ),
            (
                7,
                1,
                "39..7.2....1.6.4....6.3.9..527.8......9.54......1.9.6.875...6.......6.59..4...83.",
            ),
            (
                u64::MAX,
                u64::MAX,
                "..4.78......4..896...9.53...9....6812.7..4....83...7...6.1...57.4.3..2...5.7..4..",
            ),
        ];
        for (seed, copy, expected) in golden {
            assert_eq!(
                Symmetry::for_copy(seed, &sample(), copy).apply(&sample()).to_string(),
                expected
            );
        }
    }

    #[test]
    fn a_solution_follows_its_puzzle() {
        let solution = |puzzle| Puzzle(crate::solve(&puzzle).solution().expect("one solution").0);
        let (puzzle, solved) = (sample(), solution(sample()));
        for copy in 0..100 {
            let symmetry = Symmetry::for_copy(1, &puzzle, copy);
            let by_cell =
                Puzzle(from_fn(|cell| symmetry.label(solved.0[symmetry.source_of(cell)])));
            assert_eq!(symmetry.apply(&solved), by_cell);
            assert_eq!(solution(symmetry.apply(&puzzle)), by_cell);
        }
    }

    #[test]
    fn every_cell_changes_the_draw() {
        let draws = (0..81 * 9).map(|index| {
            let mut puzzle = Puzzle::BLANK;
            puzzle.0[index / 9] = (index % 9) as u8 + 1;
            let Symmetry { rows, columns, labels } = Symmetry::for_copy(1, &puzzle, 0);
            (rows, columns, labels)
        });
        assert_eq!(draws.collect::<HashSet<_>>().len(), 81 * 9);
    }

    #[test]
    fn draws_are_even_over_cells_labels_and_line_orders() {
        let (mut counts, mut orders) = ([[0; 9]; 81], HashSet::new());
        for copy in 0..81 * 9 * 200 {
            let symmetry = Symmetry::for_copy(2, &Puzzle::BLANK, copy);
            counts[symmetry.source_of(0)][usize::from(symmetry.label(1)) - 1] += 1;
            orders.insert(symmetry.rows);
        }
        assert!(counts.as_flattened().iter().all(|count| (140..260).contains(count)));
        assert_eq!(orders.len(), 2 * 1296);
    }
}
