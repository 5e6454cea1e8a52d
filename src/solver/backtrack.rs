//! The textbook algorithm: the tests' oracle and the benchmark's baseline.
//!
//! It shares no logic with the lanes, and it can stall on grids of fewer than about 28 clues.

use super::query::{Feed, Found, Query};
use crate::puzzle::Digits;

/// Answers queries until the feed has none.
pub fn run(feed: &mut dyn Feed) {
    while let Some((tag, query)) = feed.pull() {
        let found = search(&query);
        feed.push(tag, &found);
    }
}

/// The first solution found is the smallest.
pub fn search(query: &Query<'_>) -> Found {
    let mut grid = query.puzzle.0;
    let mut found = Found::NOTHING;
    if (0..81).all(|cell| grid[cell] == 0 || fits(&grid, cell, grid[cell])) {
        fill(&mut grid, 0, query, &mut found);
    }
    found
}

fn fill(grid: &mut Digits, start: usize, query: &Query<'_>, found: &mut Found) {
    let Some(cell) = (start..81).find(|&cell| grid[cell] == 0) else {
        if found.solutions == 0 {
            found.first = *grid;
        }
        found.solutions += 1;
        return;
    };
    for digit in 1..=9 {
        let barred = query
            .restriction
            .is_some_and(|(place, digits)| place == cell && digits >> (digit - 1) & 1 == 0);
        if found.solutions < query.limit && !barred && fits(grid, cell, digit) {
            found.guesses += 1;
            grid[cell] = digit;
            fill(grid, cell + 1, query, found);
            grid[cell] = 0;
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
