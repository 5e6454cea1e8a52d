//! Tells a reply's answer from its drafts, its checks and its copies of the puzzle.

use super::blocks::{Block, Nine, Row};
use super::runs::{Cue, Unit};
use crate::input::pairing::is_about;
use crate::input::syntax::text::mostly;
use crate::puzzle::{CELLS, Puzzle};

/// A grid with fewer blanks is an attempt, and no copy of the puzzle.
const FEWEST_BLANKS: usize = 20;
/// Up to three rows may be quoted in passing. More are an attempt at a grid.
const MOST_QUOTED: usize = 27;

#[derive(Default)]
pub struct LastGrid {
    /// Absent if there is none, or if it cannot be read.
    pub grid: Option<Puzzle>,
    /// Where it ends in the text, or 0 if there is none.
    pub end: usize,
    pub is_only: bool,
}

pub fn find(blocks: Vec<Block>) -> LastGrid {
    let (mut last, mut cue, mut first_grid) = (LastGrid::default(), None, None);
    for block in blocks {
        cue = block.cue().or(cue);
        let grid = block.cells().map(|cells| arranged(&cells, block.unit()));
        let is_answer = match (&last.grid, &grid) {
            (Some(earlier), _) if restates(&block, earlier, cue) => false,
            (Some(earlier), Some(grid)) if CELLS - grid.clues() >= FEWEST_BLANKS => {
                let may_be_puzzle = cue != Some(Cue::Revises) || first_grid == Some(*grid);
                !(may_be_puzzle && grid.clues() < earlier.clues() && is_about(earlier, grid))
            }
            (_, Some(_)) => true,
            (earlier, None) => is_failed_attempt(&block, earlier.as_ref(), cue),
        };
        if is_answer {
            first_grid = first_grid.or(grid);
            last = LastGrid { grid, end: block.end(), is_only: last.end == 0 };
            cue = None;
        }
    }
    last
}

/// Whether a block only goes through an earlier grid again.
fn restates(block: &Block, grid: &Puzzle, cue: Option<Cue>) -> bool {
    let is_revision = cue == Some(Cue::Revises);
    let is_crosswise = matches!(block.unit(), Some(Unit::Column | Unit::Box));
    if is_crosswise && (!is_revision || block.cells().is_some()) {
        return !is_revision || block.rows.iter().all(Row::is_counting);
    }
    let (columns, boxes) = (units(grid, Unit::Column), units(grid, Unit::Box));
    let is_quoted = |cells: Nine| columns.contains(&cells) || boxes.contains(&cells);
    let may_be_sorted = !is_revision || block.unit().is_some() || block.rows.len() < 9;
    mostly(&block.rows, |row| {
        row.any_cells().is_some_and(is_quoted) || (may_be_sorted && row.is_counting())
    }) || (block.is_scattered && !is_revision && has_only_rows_of(block, grid))
}

/// Whether a block that is no grid was meant as one, or as a change to the one before.
fn is_failed_attempt(block: &Block, earlier: Option<&Puzzle>, cue: Option<Cue>) -> bool {
    let is_quoted = earlier.is_some_and(|grid| has_only_rows_of(block, grid));
    let (is_long, is_labelled) = (block.size() > MOST_QUOTED, block.unit().is_some());
    match cue {
        Some(Cue::Quotes) => is_long && !is_labelled,
        Some(Cue::Revises) => is_long || !(is_quoted && (is_labelled || block.is_worded())),
        None => is_long,
    }
}

fn has_only_rows_of(block: &Block, grid: &Puzzle) -> bool {
    let rows = units(grid, Unit::Row);
    let is_known = |row: &Row| row.any_cells().is_some_and(|cells| rows.contains(&cells));
    block.rows.iter().all(|row| is_known(row) || row.is_counting())
}

/// The place in a grid of a unit's cell.
fn place(unit: Unit, number: usize, cell: usize) -> usize {
    match unit {
        Unit::Row => number * 9 + cell,
        Unit::Column => cell * 9 + number,
        Unit::Box => number / 3 * 27 + number % 3 * 3 + cell / 3 * 9 + cell % 3,
    }
}

fn units(grid: &Puzzle, unit: Unit) -> [Nine; 9] {
    std::array::from_fn(|number| std::array::from_fn(|cell| grid.0[place(unit, number, cell)]))
}

/// The grid whose cells were written unit by unit.
fn arranged(cells: &[u8; CELLS], unit: Option<Unit>) -> Puzzle {
    let mut grid = Puzzle::BLANK;
    for (at, &digit) in cells.iter().enumerate() {
        grid.0[place(unit.unwrap_or(Unit::Row), at / 9, at % 9)] = digit;
    }
    grid
}
