//! Pairs puzzles with solutions that are rows of their own, just before or after them.

use super::clues::extends;
use crate::input::cells::{claim_of, was_solution};
use crate::input::names;
use crate::puzzle::Puzzle;
use crate::puzzle::claim::Claim;

/// Where a file's solutions stand.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Order {
    /// Only a title can make a row a solution.
    #[default]
    Unpaired,
    PuzzleFirst,
    SolutionFirst,
}

impl Order {
    /// Learns from the first rows' grids, each with whether its title calls it a solution.
    pub fn of(rows: &[(Puzzle, bool)]) -> Self {
        let (mut after, mut before) = (0, 0);
        for [(first, is_first_named), (second, is_named)] in rows.array_windows() {
            let is_titled = *is_named && !is_first_named;
            match (first.is_full(), second.is_full()) {
                (false, true) if is_titled || extends(second, first) => after += 1,
                (true, false) if extends(first, second) => before += 1,
                _ => {}
            }
        }
        let puzzles = rows.iter().filter(|(grid, _)| !grid.is_full()).count();
        match before > after {
            _ if after.max(before) * 2 <= puzzles => Self::Unpaired,
            true => Self::SolutionFirst,
            false => Self::PuzzleFirst,
        }
    }
}

pub enum Placement {
    /// It is a record. It may take the solution that waits for one.
    Record { takes_waiting: bool },
    /// It answers the last record.
    Answer,
    /// It is a solution that waits for the next record.
    Waiting,
    /// It is a later state of the last record, as in a saved game.
    State,
}

/// Places each row in turn. A row's grid is absent if it is damaged.
#[derive(Default)]
pub struct Neighbours {
    order: Order,
    /// Whether puzzles are only copies that stand above their answers, as in an answer file.
    has_echoes: bool,
    /// The words above the next row, and above the last record. They are seldom looked at.
    title: Vec<u8>,
    last_title: Vec<u8>,
    /// Whether a further title has come since the last row, which then had nothing under it.
    has_bare_title: bool,
    /// The grid of the last record while it has no answer, and that of a waiting solution.
    pub unanswered: Option<Option<Puzzle>>,
    waiting: Option<Puzzle>,
}

impl Neighbours {
    pub fn new(order: Order, is_answer_file: bool) -> Self {
        Self { order, has_echoes: is_answer_file, ..Self::default() }
    }

    /// The copy of a puzzle that waits for its answer.
    pub fn echo(&self) -> Option<Puzzle> {
        self.unanswered?.filter(|_| self.has_echoes && self.order != Order::Unpaired)
    }

    pub fn take_title(&mut self, text: &[u8]) {
        self.has_bare_title = !self.title.is_empty();
        text.clone_into(&mut self.title);
    }

    #[inline]
    pub fn place(&mut self, grid: Option<Puzzle>, text: &[u8]) -> Placement {
        let comes_first = self.order == Order::SolutionFirst;
        let placement = if self.is_state(grid) {
            Placement::State
        } else if !self.is_answer(grid, text) {
            // Where solutions follow their puzzles, only the clues can show that one came first.
            let is_solved =
                self.waiting.take().zip(grid).is_some_and(|(it, own)| extends(&it, &own));
            let takes_waiting = comes_first || is_solved;
            let is_open = !takes_waiting && grid.is_none_or(|grid| !grid.is_full());
            self.unanswered = is_open.then_some(grid);
            std::mem::swap(&mut self.title, &mut self.last_title);
            Placement::Record { takes_waiting }
        } else if self.unanswered.take().is_some() {
            Placement::Answer
        } else {
            // After a title with no grid, its own puzzle is the missing one and not the next.
            self.waiting = grid.filter(|_| !self.has_bare_title);
            Placement::Waiting
        };
        self.title.clear();
        self.has_bare_title = false;
        placement
    }

    fn is_answer(&self, grid: Option<Puzzle>, text: &[u8]) -> bool {
        // Titles such as `Grid 3 (one solution)` stand above puzzles too.
        let is_named = || {
            !self.has_echoes
                && names::mentions_answer(&self.title)
                && !names::mentions_answer(&self.last_title)
        };
        match (grid, self.echo()) {
            (Some(grid), echo) if !grid.is_full() => echo.is_some_and(|it| extends(&grid, &it)),
            _ if self.order == Order::Unpaired => self.unanswered.is_some() && is_named(),
            (None, None) => {
                is_named() || was_solution(text) || matches!(claim_of(text), Claim::Verdict { .. })
            }
            _ => true,
        }
    }

    /// A saved game has a section such as `[State]` after its `[Puzzle]`.
    fn is_state(&self, grid: Option<Puzzle>) -> bool {
        self.title.starts_with(b"[")
            && names::mentions_puzzle(&self.last_title)
            && !names::mentions_puzzle(&self.title)
            && (grid.zip(self.unanswered.flatten()))
                .is_some_and(|(grid, puzzle)| !grid.is_full() && extends(&grid, &puzzle))
    }
}
