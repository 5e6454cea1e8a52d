//! A grid without clashes that knows the digits in each of its units.

use crate::puzzle::random::Random;
use crate::puzzle::{CELLS, Puzzle, units_of};
use crate::solver::{ALL_DIGITS, Candidates, only};

/// One bit for each cell.
type CellSet = u128;

/// Each cell's units, and each unit's cells, worked out once.
static TABLES: ([[usize; 3]; CELLS], [CellSet; 27]) = {
    let (mut units, mut members) = ([[0; 3]; CELLS], [0; 27]);
    let mut index = 0;
    while index < CELLS * 3 {
        let cell = index / 3;
        units[cell] = units_of(cell);
        members[units[cell][index % 3]] |= 1 << cell;
        index += 1;
    }
    (units, members)
};
static UNITS: &[[usize; 3]; CELLS] = &TABLES.0;
static MEMBERS: &[CellSet; 27] = &TABLES.1;

#[derive(Clone, Copy)]
pub struct Board {
    pub puzzle: Puzzle,
    used: [Candidates; 27],
    /// By digit, the cells that hold it. Digit 0 has the blanks.
    places: [CellSet; 10],
}

impl Board {
    pub const EMPTY: Self =
        Self { puzzle: Puzzle::BLANK, used: [0; 27], places: [!0, 0, 0, 0, 0, 0, 0, 0, 0, 0] };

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
        self.swap_place(cell, digit);
        for unit in UNITS[cell] {
            self.used[unit] |= only(digit);
        }
    }

    pub fn clear(&mut self, cell: usize) {
        let digit = std::mem::take(&mut self.puzzle.0[cell]);
        self.swap_place(cell, digit);
        for unit in UNITS[cell] {
            self.used[unit] &= !only(digit);
        }
    }

    /// Moves a cell from the blanks to a digit's places, or back.
    fn swap_place(&mut self, cell: usize, digit: u8) {
        self.places[0] ^= 1 << cell;
        self.places[usize::from(digit)] ^= 1 << cell;
    }

    /// The digits that clash with no clue in a blank cell.
    pub fn candidates(&self, cell: usize) -> Candidates {
        UNITS[cell].iter().fold(ALL_DIGITS, |free, &unit| free & !self.used[unit])
    }

    /// Whether the clues plainly put `digit` in this blank cell: a naked or hidden single.
    pub fn forces(&self, cell: usize, digit: u8) -> bool {
        let mut elsewhere = self.places[0] & !(1 << cell);
        let mut clues = self.places[usize::from(digit)];
        while clues != 0 {
            let units = UNITS[clues.trailing_zeros() as usize];
            elsewhere = units.iter().fold(elsewhere, |cells, &unit| cells & !MEMBERS[unit]);
            clues &= clues - 1;
        }
        let is_naked = self.candidates(cell) == only(digit);
        UNITS[cell].iter().fold(is_naked, |forced, &unit| forced | (elsewhere & MEMBERS[unit] == 0))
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
