//! A grid without clashes that knows the digits in each of its units.

use super::random::Random;
use crate::puzzle::{CELLS, Puzzle, cell_in, units_of};
use crate::solver::{ALL_DIGITS, Candidates, only};

/// Each cell's units, and each unit's cells, worked out once.
const UNITS: [[u8; 3]; CELLS] = {
    let mut table = [[0; 3]; CELLS];
    let mut cell = 0;
    while cell < CELLS {
        let [row, column, block] = units_of(cell);
        table[cell] = [row as u8, column as u8, block as u8];
        cell += 1;
    }
    table
};
const MEMBERS: [[u8; 9]; 27] = {
    let mut table = [[0; 9]; 27];
    let mut index = 0;
    while index < 27 * 9 {
        table[index / 9][index % 9] = cell_in(index / 9, index % 9) as u8;
        index += 1;
    }
    table
};

#[derive(Clone, Copy)]
pub struct Board {
    pub puzzle: Puzzle,
    used: [Candidates; 27],
}

impl Board {
    pub const EMPTY: Self = Self { puzzle: Puzzle([0; CELLS]), used: [0; 27] };

    /// A random solved grid. It does not come from an engine, whose branch order may change.
    pub fn random_full(random: &mut Random) -> Self {
        let mut board = Self::EMPTY;
        // Dead ends are rare enough that starting again beats undoing rows.
        while !(0..9).all(|row| board.fill_row(row, random)) {
            board = Self::EMPTY;
        }
        board
    }

    /// Fills the rest of a row by backtracking, taking the most constrained cell first.
    fn fill_row(&mut self, row: usize, random: &mut Random) -> bool {
        let blanks = (row * 9..row * 9 + 9).filter(|&cell| self.puzzle.0[cell] == 0);
        let Some(cell) = blanks.min_by_key(|&cell| self.candidates(cell).count_ones()) else {
            return true;
        };
        let mut untried = self.candidates(cell);
        while untried != 0 {
            let skipped = random.below(untried.count_ones() as usize);
            let rest = (0..skipped).fold(untried, |rest, _| rest & (rest - 1));
            let digit = rest.trailing_zeros() as u8 + 1;
            self.set(cell, digit);
            if self.fill_row(row, random) {
                return true;
            }
            self.clear(cell);
            untried &= !only(digit);
        }
        false
    }

    /// Puts one of its [`Self::candidates`] in a blank cell.
    pub fn set(&mut self, cell: usize, digit: u8) {
        self.puzzle.0[cell] = digit;
        for unit in UNITS[cell] {
            self.used[usize::from(unit)] |= only(digit);
        }
    }

    pub fn clear(&mut self, cell: usize) {
        let digit = std::mem::take(&mut self.puzzle.0[cell]);
        for unit in UNITS[cell] {
            self.used[usize::from(unit)] &= !only(digit);
        }
    }

    /// The digits that clash with no clue in a blank cell.
    pub fn candidates(&self, cell: usize) -> Candidates {
        UNITS[cell].iter().fold(ALL_DIGITS, |free, &unit| free & !self.used[usize::from(unit)])
    }

    /// Whether the clues plainly put `digit` in this blank cell: a naked or hidden single.
    pub fn forces(&self, cell: usize, digit: u8) -> bool {
        let elsewhere = |&unit: &u8| {
            let others = MEMBERS[usize::from(unit)].iter().map(|&other| usize::from(other));
            others.fold(0, |places, other| {
                let open = other != cell && self.puzzle.0[other] == 0;
                places | if open { self.candidates(other) } else { 0 }
            })
        };
        self.candidates(cell) == only(digit)
            || UNITS[cell].iter().any(|unit| elsewhere(unit) & only(digit) == 0)
    }

    /// In a full grid, four cells in two rows of a band whose two digits could swap.
    pub fn swappable_rectangle(&self) -> Option<[usize; 4]> {
        let digits = &self.puzzle.0;
        let row_pairs = (0..9).map(|row| (row * 9, (row / 3 * 3 + (row + 1) % 3) * 9));
        let mut rectangles = row_pairs.flat_map(|(top, bottom)| {
            (0..9).flat_map(move |left| {
                (0..left).map(move |right| [top + left, top + right, bottom + left, bottom + right])
            })
        });
        rectangles.find(|&[a, b, c, d]| digits[a] == digits[d] && digits[b] == digits[c])
    }
}
