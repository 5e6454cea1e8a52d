//! Reads what a field or a line of an answer claims.

use super::spelling::Spelling;
use super::{Reader, fault, prose};
use crate::input::syntax::json;
use crate::input::syntax::text::{is_separator, unwrapped};
use crate::puzzle::Puzzle;
use crate::puzzle::claim::{Claim, Status};
use crate::text::excerpt;

impl Reader {
    pub fn claim(&mut self, field: &[u8]) -> Claim {
        if let Some(grid) = self.known(field) {
            return Claim::Grid(grid);
        }
        match self.spelling.board(field) {
            Ok(board) if board.fit == super::Fit::Exact => {
                self.learn(field, &board);
                Claim::Grid(board.grid())
            }
            board => claim_among_words(field, board.ok().map(|board| board.grid()), self.spelling),
        }
    }
}

pub fn claim_of(text: &[u8]) -> Claim {
    Reader::new(Spelling::Common).claim(text)
}

/// A status word that ends the text counts, else the last full grid, else a word anywhere.
fn claim_among_words(field: &[u8], unfinished: Option<Puzzle>, spelling: Spelling) -> Claim {
    let text = json::unescape(field).0;
    let text = unwrapped(&text);
    let fields = || text.rsplit(|&byte| is_separator(byte) && byte != b' ').map(unwrapped);
    let words = || text.rsplit(|&byte| is_separator(byte) || b"\"'\r\n".contains(&byte));
    let verdict = |is_alone| move |status| Claim::Verdict { status, is_alone };
    let mut grids = prose::grids(text, spelling);
    let is_appended = !grids.is_empty() || fields().next() == words().next();
    grids.retain(|cells| cells.iter().all(|cell| cell.digit != Some(0)));
    let full =
        grids.last().map(|cells| Puzzle(std::array::from_fn(|at| cells[at].digit.unwrap_or(0))));
    (words().next().and_then(Status::of_verdict).filter(|_| is_appended).map(verdict(true)))
        .or(full.map(Claim::Grid))
        .or_else(|| fields().find_map(Status::of_verdict).map(verdict(true)))
        .or_else(|| words().find_map(Status::of_verdict).map(verdict(false)))
        .or(unfinished.map(Claim::Grid))
        .unwrap_or_else(|| {
            let was_puzzle = fault::was_puzzle(text) || spelling.look(text) == super::Look::Damaged;
            let length =
                if was_puzzle { format!(" ({} characters)", text.len()) } else { String::new() };
            Claim::Text { shown: (excerpt(text, 100) + &length).into(), was_puzzle }
        })
}

/// A field's claim or, if it makes none, a status word in one of its record's other fields.
pub fn or_verdict<'a>(claim: Claim, mut fields: impl Iterator<Item = &'a [u8]>) -> Claim {
    if claim.is_legible() {
        return claim;
    }
    let status = fields.find_map(|field| Status::of_verdict(unwrapped(field)));
    status.map_or(claim, |status| Claim::Verdict { status, is_alone: true })
}
