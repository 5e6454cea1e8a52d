//! The techniques up to a rating of 4.4, one step at a time.

use super::board::Board;
use super::order::BASIC;
use super::patterns::singles::{self, Single};
use super::step::Step;

pub enum Move {
    Single(Single),
    Other(Step),
}

impl Move {
    pub fn step(self) -> Step {
        match self {
            Self::Single(single) => single.step(),
            Self::Other(step) => step,
        }
    }
}

/// Makes the easiest move, again and again, until there is none.
#[inline(always)]
pub fn play(board: &mut Board, mut record: impl FnMut(Move)) {
    loop {
        if let Some(single) = singles::hidden(board) {
            board.place(single.candidate);
            record(Move::Single(single));
        } else if !board.is_full()
            && let Some(step) = BASIC.iter().find_map(|find| find(board))
        {
            step.apply_to(board);
            record(Move::Other(step));
        } else {
            return;
        }
    }
}
