//! The techniques up to a rating of 4.4, one step at a time.

use super::board::Board;
use super::order::BASIC;
use super::patterns::singles::{self, Single};
use super::step::Step;

pub enum Move {
    Single(Single),
    Other(Box<Step>),
}

impl Move {
    pub fn step(self) -> Step {
        match self {
            Self::Single(single) => single.step(),
            Self::Other(step) => *step,
        }
    }
}

/// Makes the easiest move, if there is any.
#[inline(always)]
pub fn next(board: &mut Board) -> Option<Move> {
    if let Some(single) = singles::hidden(board) {
        board.place(single.candidate);
        return Some(Move::Single(single));
    }
    if board.is_full() {
        return None;
    }
    let step = BASIC.iter().find_map(|find| find(board, &mut Some))?;
    step.apply_to(board);
    Some(Move::Other(Box::new(step)))
}

/// Makes moves until there is none.
#[inline(always)]
pub fn play(board: &mut Board, mut record: impl FnMut(Move)) {
    while let Some(next) = next(board) {
        record(next);
    }
}
