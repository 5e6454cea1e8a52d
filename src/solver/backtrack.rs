//! The textbook algorithm: the tests' oracle and the benchmark's baseline.
//!
//! It shares no logic with the lanes, and it can stall on grids of fewer than about 28 clues.

use super::query::{ALL_DIGITS, Feed, Found, Marks, candidates_of, digit_of, only};
use crate::puzzle::{CELLS, Digits};

/// Answers queries until the feed has none. The first solution found is the smallest.
pub fn run(feed: &mut impl Feed) {
    while let Some((tag, query)) = feed.pull() {
        let (mut marks, limit) = (query.puzzle.0.map(candidates_of), query.limit);
        if let Some((cell, digits)) = query.restriction {
            marks[cell] &= digits;
        }
        for (cell, digits) in feed.marks(tag).unwrap_or(&[ALL_DIGITS; CELLS]).iter().enumerate() {
            marks[cell] &= digits;
        }
        let mut grid =
            marks.map(|digits| if digits.count_ones() == 1 { digit_of(digits) } else { 0 });
        let mut list = |solution: &Digits| feed.list(tag, solution);
        let mut search = Search { marks, limit, found: Found::NOTHING, list: &mut list };
        let sound =
            |cell: usize| marks[cell] != 0 && (grid[cell] == 0 || fits(&grid, cell, grid[cell]));
        if (0..CELLS).all(sound) {
            search.fill(&mut grid, 0);
        }
        let found = search.found;
        feed.push(tag, &found);
    }
}

struct Search<'a> {
    marks: Marks,
    limit: u64,
    found: Found,
    list: &'a mut dyn FnMut(&Digits),
}

impl Search<'_> {
    fn fill(&mut self, grid: &mut Digits, start: usize) {
        let Some(cell) = (start..CELLS).find(|&cell| grid[cell] == 0) else {
            if self.found.solutions == 0 {
                self.found.first = *grid;
            }
            self.found.solutions += 1;
            return (self.list)(grid);
        };
        for digit in 1..=9 {
            let marked = self.marks[cell] & only(digit) != 0;
            if self.found.solutions < self.limit && marked && fits(grid, cell, digit) {
                self.found.guesses += 1;
                grid[cell] = digit;
                self.fill(grid, cell + 1);
                grid[cell] = 0;
            }
        }
    }
}

/// Whether no other cell of `cell`'s row, column or box holds `digit`.
fn fits(grid: &Digits, cell: usize, digit: u8) -> bool {
    let (row, column) = (cell / 9, cell % 9);
    (0..9).all(|i| {
        let in_box = (row / 3 * 3 + i / 3) * 9 + column / 3 * 3 + i % 3;
        [row * 9 + i, i * 9 + column, in_box]
            .iter()
            .all(|&other| other == cell || grid[other] != digit)
    })
}
