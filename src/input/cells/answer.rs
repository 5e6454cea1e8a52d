//! Reads what a field or a line of an answer claims.

use super::spelling::Spelling;
use super::{Fit, Reader, reply};
use crate::input::syntax::text::unwrapped;
use crate::puzzle::claim::{Claim, Status};

impl Reader {
    pub fn claim(&mut self, field: &[u8]) -> Claim {
        if let Some(grid) = self.known(field) {
            return Claim::Grid(grid);
        }
        match self.spelling.board(field).ok().filter(|board| board.fit == Fit::Exact) {
            Some(board) if board.is_sound() => {
                self.learn(field, &board);
                Claim::Grid(board.grid())
            }
            // A bare board with cells that are no digits is unfinished.
            Some(board) if !field.contains(&b'\n') && !field.contains(&b'\\') => {
                let read = Some(reply::claim(field, None)).filter(|it| it.grid().is_some());
                read.unwrap_or(Claim::Grid(board.grid()))
            }
            _ => reply::claim(field, None),
        }
    }
}

pub fn claim_of(text: &[u8]) -> Claim {
    Reader::new(Spelling::Common).claim(text)
}

/// The claim of a field that is a status word and nothing else.
pub fn verdict_of(field: &[u8]) -> Option<Claim> {
    Status::of_verdict(unwrapped(field)).map(|status| Claim::Verdict { status, is_alone: true })
}
