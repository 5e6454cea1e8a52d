//! A second oracle, for grids too sparse for `backtrack`. It shares no logic with any engine.
//!
//! This is Knuth's Algorithm X over 729 choices of a digit for a cell, and 324 demands: each cell
//! needs a digit, and each row, column and box needs each digit.

use crate::puzzle::Puzzle;

/// A set of choices: for each digit, a bit for each cell.
type Choices = [u128; 9];

pub struct ExactCover {
    /// The cells of each row, column and box.
    units: Vec<u128>,
}

impl ExactCover {
    pub fn new() -> Self {
        let kinds: [fn(usize) -> usize; 3] = [|c| c / 9, |c| c % 9, |c| c / 27 * 3 + c % 9 / 3];
        let cells = |kind: fn(usize) -> usize, index| {
            (0..81).filter(|&cell| kind(cell) == index).map(|cell| 1_u128 << cell).sum()
        };
        let units = kinds.iter().flat_map(|&kind| (0..9).map(move |index| cells(kind, index)));
        Self { units: units.collect() }
    }

    /// Visits every solution, so the puzzle must not have very many.
    pub fn count(&self, puzzle: &Puzzle) -> u64 {
        let (mut open, mut made) = ([(1 << 81) - 1; 9], [0; 9]);
        for (cell, &clue) in puzzle.0.iter().enumerate().filter(|&(_, &clue)| clue != 0) {
            let digit = usize::from(clue - 1);
            if open[digit] >> cell & 1 == 0 {
                return 0;
            }
            (open, made) = self.choose(open, made, digit, 1 << cell);
        }
        self.search(open, made)
    }

    fn choose(
        &self,
        open: Choices,
        mut made: Choices,
        digit: usize,
        cell: u128,
    ) -> (Choices, Choices) {
        let mut open = open.map(|cells| cells & !cell);
        self.units.iter().filter(|&unit| unit & cell != 0).for_each(|unit| open[digit] &= !unit);
        made[digit] |= cell;
        (open, made)
    }

    /// Branches on the unmet demand that has the fewest choices left.
    fn search(&self, open: Choices, made: Choices) -> u64 {
        let filled = made.iter().fold(0, |all, cells| all | cells);
        let of_cells =
            (0..81).map(|cell| 1 << cell).filter(|cell| filled & cell == 0).map(|cell| {
                (open.iter().filter(|&cells| cells & cell != 0).count() as u32, 0..9, cell)
            });
        let of_units = (0..9).flat_map(|digit| {
            let unmet = self.units.iter().filter(move |&unit| made[digit] & unit == 0);
            unmet.map(move |&unit| ((open[digit] & unit).count_ones(), digit..digit + 1, unit))
        });
        let mut best = (u32::MAX, 0..0, 0);
        for demand in of_cells.chain(of_units) {
            if demand.0 < best.0 {
                best = demand;
            }
            if best.0 <= 1 {
                break;
            }
        }
        let mut solutions = u64::from(filled.count_ones() == 81);
        for digit in best.1 {
            let mut cells = open[digit] & best.2;
            while cells != 0 {
                let (open, made) = self.choose(open, made, digit, 1 << cells.trailing_zeros());
                solutions += self.search(open, made);
                cells &= cells - 1;
            }
        }
        solutions
    }
}
