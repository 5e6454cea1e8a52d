//! The canonical form: of all a grid's equivalents, the smallest as an 81-digit number.
//!
//! The form is built row by row, keeping every arrangement of the grid that ties for the smallest
//! rows so far. Digits are labelled as they first appear, and columns stay unordered while they are
//! blank. That outline is common to the minlex programs of the Enjoy Sudoku forum.

mod arrangement;
mod full;
mod lines;
mod row;
mod search;
mod solution;
#[cfg(test)]
mod tests;

use super::{Column, ColumnType, Operation, Parts, Results, Schema};
use crate::puzzle::Puzzle;
use crate::puzzle::claim::Status;
use crate::solver::Backend;
use search::Search;
pub use solution::solution_form;

/// The row-minlex form of any grid, with or without solutions or clashes.
pub fn canon(puzzle: &Puzzle) -> Puzzle {
    Search::default().canon(puzzle)
}

/// The [`canon`] of each puzzle. It is faster than separate calls, since it reuses its memory.
pub fn canon_each(puzzles: &[Puzzle]) -> Vec<Puzzle> {
    let mut search = Search::default();
    puzzles.iter().map(|puzzle| search.canon(puzzle)).collect()
}

pub struct Canon;

impl Operation for Canon {
    fn schema(&self) -> Schema {
        Schema { columns: vec![("canon", ColumnType::Text)], ..Schema::default() }
    }

    fn apply<'a>(&'a self, _: Backend, puzzles: &'a [Puzzle]) -> Parts<'a> {
        let columns = vec![Column::Grids(canon_each(puzzles))];
        Results { status: vec![Status::Solved; puzzles.len()], columns, ..Results::default() }
            .in_one_part()
    }
}
