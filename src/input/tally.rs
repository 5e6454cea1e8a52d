//! What one field held in a file's first rows.

use super::cells::foreign::Foreign;
use super::cells::{Fit, Look, claim_of, has_tag, is_plausible, rounded_digits, verdict_of};
use super::names;
use super::request::Request;
use super::syntax::text::{has_letter, is_missing_value, unwrapped};
use crate::puzzle::{CELLS, Puzzle};

/// How many of the first grids of a field or a list are enough to pair it.
pub const GRIDS_COMPARED: usize = 24;

/// Some grids of one field or list, each with its row.
pub type Grids = Vec<(usize, Puzzle)>;

#[derive(Clone, Default)]
pub struct Column {
    pub path: Vec<u8>,
    pub name: Vec<u8>,
    /// In words, or nothing if it is its whole row.
    pub place: String,
    pub values: usize,
    pub unsolved: usize,
    pub full: usize,
    pub damaged: usize,
    /// Puzzles that are no mask or the like. An example that is repeated in every row counts once.
    pub plausible: usize,
    /// Boards that fill the field.
    pub exact: usize,
    pub verdicts: usize,
    pub numbers: usize,
    /// Texts of one word, and of several.
    pub words: usize,
    pub sentences: usize,
    /// Texts that tell of a failure to answer.
    pub failures: usize,
    pub has_tag: bool,
    pub foreign: Vec<Foreign>,
    /// Numbers that are all zeros after 15 digits, and those of them that start as a puzzle does.
    rounded: usize,
    rounded_puzzles: usize,
    pub puzzles: Grids,
    pub solutions: Grids,
}

impl Column {
    pub fn new(path: Vec<u8>, name: Vec<u8>, place: String) -> Self {
        Self { path, name, place, ..Self::default() }
    }

    /// Takes note of the field of one row. `look` is what it appears to hold.
    pub fn tally(&mut self, row: usize, look: Look, text: Option<&[u8]>, request: &Request) {
        let mut solution = None;
        self.values += 1;
        match look {
            Look::Unsolved(grid, _) => {
                let is_new = self.puzzles.last().is_none_or(|(_, last)| *last != grid);
                self.unsolved += 1;
                self.plausible += usize::from(is_new && is_plausible(&grid));
                self.puzzles.extend((self.puzzles.len() < GRIDS_COMPARED).then_some((row, grid)));
            }
            Look::Full(grid, _) => {
                self.full += 1;
                solution = Some(grid);
            }
            Look::Damaged(foreign) => {
                self.damaged += 1;
                self.foreign.extend(foreign);
            }
            Look::Other => {}
        }
        self.exact += usize::from(look.fit() == Some(Fit::Exact));
        let has_room = self.solutions.len() < GRIDS_COMPARED;
        if let Some(text) = text {
            if let Some(digits) = rounded_digits(unwrapped(text)) {
                self.rounded += 1;
                self.rounded_puzzles += usize::from(digits.len() >= 12 && digits.contains(&b'0'));
            }
            self.verdicts += usize::from(verdict_of(text).is_some());
            self.numbers += usize::from(look == Look::Other && is_number(text));
            self.has_tag |= request.answer_tag.as_ref().is_some_and(|tag| has_tag(text, tag));
            let is_bare = look.fit() == Some(Fit::Exact);
            let words = if request.scores_fields && !is_bare { count_words(text) } else { 0 };
            self.words += usize::from(words == 1);
            self.sentences += usize::from(words > 1);
            self.failures += usize::from(words > 0 && names::tells_of_failure(text));
            // A reply may quote its puzzle before it solves it, or write its grid in any markup.
            let may_hold_more = !is_bare && (look != Look::Other || request.scores_fields);
            if has_room && may_hold_more && solution.is_none() && text.len() > CELLS {
                solution = claim_of(text).grid().copied().filter(|grid| grid.is_full());
            }
        }
        self.solutions.extend(solution.filter(|_| has_room).map(|grid| (row, grid)));
    }

    pub fn boards(&self) -> usize {
        self.unsolved + self.full + self.damaged
    }

    /// Whether a spreadsheet has kept just the first 15 digits of each of its puzzles.
    pub fn is_rounded(&self) -> bool {
        self.rounded_puzzles > 0 && self.rounded * 10 >= self.boards() * 9
    }

    /// Whether it has one puzzle in every row, as a prompt's example is.
    pub fn is_example(&self) -> bool {
        self.unsolved > 1 && self.plausible <= 1
    }

    /// Whether it has boards, and no words around or among them.
    pub fn is_bare(&self) -> bool {
        self.exact > 0 && self.sentences == 0
    }

    pub fn holds_puzzles(&self) -> bool {
        self.unsolved > 0 && !names::mentions_answer(&self.name)
    }
}

fn is_number(text: &[u8]) -> bool {
    str::from_utf8(text).is_ok_and(|text| text.parse::<f64>().is_ok_and(|it| !it.is_nan()))
}

/// Counts up to two. A status word, a number or a flag is none.
fn count_words(text: &[u8]) -> usize {
    let text = unwrapped(text);
    let is_flag = [&b"true"[..], b"false"].iter().any(|flag| text.eq_ignore_ascii_case(flag));
    if is_flag || is_missing_value(text) || is_number(text) || verdict_of(text).is_some() {
        return 0;
    }
    text.split(u8::is_ascii_whitespace).filter(|word| has_letter(word)).take(2).count()
}
