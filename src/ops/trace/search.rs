//! A plain backtracking search, event by event. Users' data sets rest on its order.

use crate::logic::bulk::{Layers, PencilGrid};
use crate::ops::rate::first_with_fewest;
use crate::puzzle::Puzzle;
use crate::solver::{Backend, Goal, solve_each};

/// One move of a search. Rows, columns and digits count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Event {
    /// A naked or hidden single: its row, column and digit.
    Place([u8; 3]),
    /// One digit of a cell that has several: its row, column and digit.
    Guess([u8; 3]),
    /// The branch failed. Undo the newest guess that still stands, and all after it.
    Back,
}

impl Event {
    /// The event as one number, as in Parquet and Python. A 2 in row 4 and column 7 is 472 if it is
    /// placed, and 1472 if it is guessed. Going back is 2000.
    #[must_use]
    pub fn code(self) -> u16 {
        let figures = |triple: [u8; 3]| triple.iter().fold(0, |sum, &it| sum * 10 + u16::from(it));
        match self {
            Self::Place(triple) => figures(triple),
            Self::Guess(triple) => 1000 + figures(triple),
            Self::Back => 2000,
        }
    }
}

/// Why a puzzle has no trace of a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum NoTrace {
    /// It has no solution.
    #[error("the puzzle has no solution")]
    Unsolvable,
    /// The search has more events than were allowed.
    #[error("the search has too many events")]
    TooLong,
}

/// Each puzzle's events up to its first solution. A search is run only when its turn comes.
pub fn searches(
    backend: Backend,
    puzzles: &[Puzzle],
    most_events: usize,
) -> impl Iterator<Item = Result<Vec<Event>, NoTrace>> {
    // The plain search can take hours to find that there is no solution.
    let mut is_solvable = vec![false; puzzles.len()];
    solve_each(backend, Goal::ANY, puzzles, |at, found| is_solvable[at] = found.solutions > 0);
    puzzles.iter().zip(is_solvable).map(move |(puzzle, is_solvable)| {
        if !is_solvable {
            return Err(NoTrace::Unsolvable);
        }
        backend.enter(
            #[inline(always)]
            || search(puzzle, most_events),
        )
    })
}

/// A cell whose digits are being tried, with the grid as it was before.
struct Branch {
    grid: PencilGrid,
    cell: usize,
    untried: u16,
}

#[inline(always)]
fn search(puzzle: &Puzzle, most_events: usize) -> Result<Vec<Event>, NoTrace> {
    let (mut grid, mut branches) = (PencilGrid::new(puzzle), Vec::new());
    let mut events = Vec::with_capacity(128);
    while events.len() <= most_events {
        match grid.singles() {
            Some(_) if grid.open.is_empty() => return Ok(events),
            Some(singles) => {
                let cells = singles.cells() & grid.open;
                if !cells.is_empty() {
                    let cell = cells.bits().trailing_zeros() as usize;
                    events.push(Event::Place(place_lowest(
                        &mut grid,
                        cell,
                        singles.digits_at(cell),
                    )));
                    continue;
                }
                let cell = first_with_fewest(&grid.candidates);
                branches.push(Branch { grid, cell, untried: grid.candidates.digits_at(cell) });
            }
            None => {
                events.push(Event::Back);
                // A cell with no digit left fails the guess before it too.
                while branches.pop_if(|branch| branch.untried == 0).is_some() {
                    events.push(Event::Back);
                }
            }
        }
        let branch = branches.last_mut().ok_or(NoTrace::Unsolvable)?;
        grid = branch.grid;
        events.push(Event::Guess(place_lowest(&mut grid, branch.cell, branch.untried)));
        branch.untried &= branch.untried - 1;
    }
    Err(NoTrace::TooLong)
}

/// Puts the lowest of some digits in a cell, and returns its row, column and digit.
#[inline(always)]
fn place_lowest(grid: &mut PencilGrid, cell: usize, digits: u16) -> [u8; 3] {
    let (digit, mut placed) = (digits.trailing_zeros() as usize, Layers::NONE);
    placed.insert(cell, digit);
    grid.place(&placed);
    [cell / 9, cell % 9, digit].map(|index| index as u8 + 1)
}
