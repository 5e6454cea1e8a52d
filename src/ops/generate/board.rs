//! A grid without clashes that knows the digits and blanks in each of its units.

use crate::puzzle::{CELLS, Puzzle, units_of};
use crate::solver::{ALL_DIGITS, Candidates, only};

/// Where a digit is: five fields of nine bits, which start at these bits. `_BY_BAND` and `_BY_STACK`
/// are numbered so that the three members of a band or stack lie three bits apart.
type Homes = u64;
const ROWS: usize = 0;
const COLUMNS: usize = 9;
const ROWS_BY_BAND: usize = 18;
const BOXES_BY_BAND: usize = 27;
const BOXES_BY_STACK: usize = 36;

#[derive(Clone, Copy)]
struct Cell {
    /// Its row, column and box, and its bit among the blanks of each.
    units: [u8; 3],
    bits: [u16; 3],
    band: u8,
    stack: u8,
    homes: Homes,
}

static GEOMETRY: [Cell; CELLS] = {
    let mut cells = [Cell { units: [0; 3], bits: [0; 3], band: 0, stack: 0, homes: 0 }; CELLS];
    let mut cell = 0;
    while cell < CELLS {
        let (row, column, units) = (cell / 9, cell % 9, units_of(cell));
        let (band, stack) = (row / 3, column / 3);
        cells[cell] = Cell {
            units: [units[0] as u8, units[1] as u8, units[2] as u8],
            bits: [1 << column, 1 << row, 1 << (row % 3 * 3 + column % 3)],
            band: band as u8,
            stack: stack as u8,
            homes: 1 << (ROWS + row)
                | 1 << (COLUMNS + column)
                | 1 << (ROWS_BY_BAND + row % 3 * 3 + band)
                | 1 << (BOXES_BY_BAND + stack * 3 + band)
                | 1 << (BOXES_BY_STACK + band * 3 + stack),
        };
        cell += 1;
    }
    cells
};

/// A unit's missing digits, and 16 bits higher its blank places.
type Gaps = u32;

#[derive(Clone, Copy)]
pub struct Board {
    pub puzzle: Puzzle,
    /// By unit, padded so that any five bits are a valid index.
    gaps: [Gaps; 32],
    /// By digit.
    homes: [Homes; 10],
}

impl Board {
    /// `puzzle` must have no clash.
    pub fn new(puzzle: &Puzzle) -> Self {
        if puzzle.is_full() {
            return Self { puzzle: *puzzle, gaps: [0; 32], homes: [!0; 10] };
        }
        let mut board = Self { puzzle: Puzzle::BLANK, gaps: [0x1ff_01ff; 32], homes: [0; 10] };
        for (cell, &digit) in puzzle.0.iter().enumerate().filter(|&(_, &digit)| digit != 0) {
            board.set(cell, digit);
        }
        board
    }

    /// Puts one of its [`Self::candidates`] in a blank cell.
    #[inline]
    pub fn set(&mut self, cell: usize, digit: u8) {
        self.puzzle.0[cell] = digit;
        self.toggle(cell, digit);
    }

    /// Blanks a cell that has a clue.
    #[inline]
    pub fn clear(&mut self, cell: usize) {
        let digit = std::mem::take(&mut self.puzzle.0[cell]);
        self.toggle(cell, digit);
    }

    #[inline]
    fn toggle(&mut self, cell: usize, digit: u8) {
        let cell = &GEOMETRY[cell];
        self.homes[usize::from(digit)] ^= cell.homes;
        for (unit, bit) in cell.units.into_iter().zip(cell.bits) {
            self.gaps[usize::from(unit & 31)] ^= Gaps::from(bit) << 16 | Gaps::from(only(digit));
        }
    }

    #[inline]
    fn gaps_around(&self, cell: usize) -> [Gaps; 3] {
        GEOMETRY[cell].units.map(|unit| self.gaps[usize::from(unit & 31)])
    }

    /// The blank places of a row or column.
    #[inline]
    pub fn blanks_in(&self, line: usize) -> u32 {
        self.gaps[line] >> 16
    }

    /// The digits that clash with no clue in a blank cell.
    #[inline]
    pub fn candidates(&self, cell: usize) -> Candidates {
        self.gaps_around(cell).into_iter().fold(ALL_DIGITS, |free, gaps| free & gaps as Candidates)
    }

    /// Whether the clues plainly put `digit`, a candidate, in this blank cell: a naked or hidden
    /// single.
    #[inline]
    pub fn forces(&self, cell: usize, digit: u8) -> bool {
        let [row, column, square] = self.is_hidden(cell, digit);
        (self.candidates(cell) == only(digit)) | row | column | square
    }

    /// Whether that candidate has no other place in the cell's row, in its column, and in its box.
    #[inline(always)]
    pub fn is_hidden(&self, cell: usize, digit: u8) -> [bool; 3] {
        let Cell { bits, band, stack, .. } = GEOMETRY[cell];
        let (band, stack) = (usize::from(band), usize::from(stack));
        let field = |start: usize| (self.homes[usize::from(digit)] >> start) as u32;
        let thirds = |start| (field(start) & 0o111) * 0o7;
        let barred = [
            field(COLUMNS) | thirds(BOXES_BY_BAND + band),
            field(ROWS) | thirds(BOXES_BY_STACK + stack),
            thirds(ROWS_BY_BAND + band) | ((field(COLUMNS + stack * 3) & 0o7) * 0o111),
        ];
        let gaps = self.gaps_around(cell);
        let is_hidden = |unit: usize| gaps[unit] >> 16 & !barred[unit] == Gaps::from(bits[unit]);
        [is_hidden(0), is_hidden(1), is_hidden(2)]
    }
}
