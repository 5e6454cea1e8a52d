//! Reads what a field or a line of an answer claims.

use memchr::memmem;

use super::spelling::Spelling;
use super::{Fit, Look, Reader, prose};
use crate::input::syntax::json;
use crate::input::syntax::text::{is_separator, span_in, unwrapped};
use crate::puzzle::claim::{Claim, Status};
use crate::text::excerpt;

impl Reader {
    pub fn claim(&mut self, field: &[u8]) -> Claim {
        if let Some(grid) = self.known(field) {
            return Claim::Grid(grid);
        }
        match self.spelling.board(field) {
            Ok(board) if board.fit == Fit::Exact => {
                self.learn(field, &board);
                Claim::Grid(board.grid())
            }
            _ => claim_among_words(field, self.spelling),
        }
    }

    /// The claim of the last `<tag>`. The rest of the field claims nothing.
    pub fn claim_in_tag(&mut self, field: &[u8], tag: &str) -> Claim {
        match inside_tag(field, tag) {
            Some(inside) => self.claim(&inside),
            None => {
                let shown = format!("{}, with no <{tag}>", excerpt(unwrapped(field), 100));
                Claim::Text { shown: shown.into(), was_puzzle: false }
            }
        }
    }
}

pub fn claim_of(text: &[u8]) -> Claim {
    Reader::new(Spelling::Common).claim(text)
}

/// What the last `<tag>` that is closed holds.
pub fn inside_tag(field: &[u8], tag: &str) -> Option<Vec<u8>> {
    let text = json::unescape(field).0;
    let opening = format!("<{tag}>");
    let end = memmem::rfind(&text, format!("</{tag}>").as_bytes())?;
    let start = memmem::rfind(&text[..end], opening.as_bytes())?;
    Some(text[start + opening.len()..end].to_vec())
}

/// A status word that ends the text counts, else the last full grid, else a word or an unfinished
/// grid, whichever comes last.
fn claim_among_words(field: &[u8], spelling: Spelling) -> Claim {
    let text = json::unescape(field).0;
    let text = unwrapped(&text);
    let fields = || text.rsplit(|&byte| is_separator(byte) && byte != b' ').map(unwrapped);
    let words = || text.rsplit(|&byte| is_separator(byte) || b"\"'\r\n".contains(&byte));
    let verdict = |is_alone| move |status| Claim::Verdict { status, is_alone };
    let boards = prose::boards(text, spelling);
    let is_appended = !boards.is_empty() || fields().next() == words().next();
    let full = boards.iter().map(|board| board.grid()).rfind(|grid| grid.is_full());
    let last_start = boards.last().map_or(0, |board| board.span().start);
    let later_words = || words().take_while(|word| span_in(text, word).start >= last_start);
    (words().next().and_then(Status::of_verdict).filter(|_| is_appended).map(verdict(true)))
        .or(full.map(Claim::Grid))
        .or_else(|| fields().find_map(Status::of_verdict).map(verdict(true)))
        .or_else(|| later_words().find_map(Status::of_verdict).map(verdict(false)))
        .or(boards.last().map(|board| Claim::Grid(board.grid())))
        .unwrap_or_else(|| {
            let was_puzzle = matches!(spelling.look(text), Look::Damaged(_));
            let length =
                if was_puzzle { format!(" ({} characters)", text.len()) } else { String::new() };
            Claim::Text { shown: (excerpt(text, 100) + &length).into(), was_puzzle }
        })
}

/// The claim of a field that is a status word and nothing else.
pub fn verdict_of(field: &[u8]) -> Option<Claim> {
    Status::of_verdict(unwrapped(field)).map(|status| Claim::Verdict { status, is_alone: true })
}
