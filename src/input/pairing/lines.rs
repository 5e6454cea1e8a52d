//! Pairs the lines of an answer file with the puzzles of another.
//!
//! A blank line, a title or a header may be a failed answer, so each such line is *doubtful*. The
//! clues of the next grid show which puzzle that is for, and so how many of those lines are answers.

use std::cmp::Reverse;
use std::collections::VecDeque;

use super::clues::is_about;
use crate::puzzle::Puzzle;
use crate::record::Answers;

/// How many lines are looked through for that grid, and how many grids are tried.
pub const LOOKED_AHEAD: usize = 256;
const GRIDS_TRIED: usize = 16;

/// What a line seems to be, from the least likely answer to a sure one.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    /// A header, a count, or a title that names what follows it.
    Heading,
    Blank,
    /// Words between grids or lists.
    Title,
    Words,
    Sure,
}

pub struct Answer {
    pub line: u64,
    pub claims: Answers,
    pub kind: Kind,
    /// Its text, unless it is a grid.
    pub text: Vec<u8>,
    /// The puzzle that its row carries.
    pub own_puzzle: Option<Puzzle>,
}

#[derive(Default)]
pub struct Aligner {
    /// Whether blank lines, and titles, were no answers when the clues last showed it.
    pub skips_blanks: bool,
    skips_titles: bool,
    /// The first blank line that no clue has yet settled.
    pub guessed: Option<u64>,
}

impl Aligner {
    /// Makes each of the first doubtful lines sure, or drops it. `puzzles` start with the next one to answer.
    pub fn settle(&mut self, lines: &mut VecDeque<Answer>, puzzles: &[Option<&Puzzle>]) {
        let shown = self.next_grid(lines, puzzles);
        let (end, taken) = shown.unwrap_or((1, usize::from(self.is_likely(lines[0].kind))));
        let mut doubtful = Vec::from_iter((0..end).filter(|&at| lines[at].kind != Kind::Sure));
        // Of equals, the earlier is the header and the later the answer.
        doubtful.sort_by_key(|&at| Reverse((lines[at].kind, at)));
        for (rank, &at) in doubtful.iter().enumerate() {
            match (lines[at].kind, shown) {
                (Kind::Blank, Some(_)) => self.skips_blanks = rank >= taken,
                (Kind::Title, Some(_)) => self.skips_titles = rank >= taken,
                (Kind::Blank, None) if lines.iter().any(|it| it.kind != Kind::Blank) => {
                    self.guessed.get_or_insert(lines[at].line);
                }
                _ => {}
            }
        }
        doubtful[..taken].iter().for_each(|&at| lines[at].kind = Kind::Sure);
        doubtful[taken..].sort_unstable();
        doubtful[taken..].iter().rev().for_each(|&at| drop(lines.remove(at)));
    }

    /// An answer that fits its puzzle shows that the guesses before it were right.
    pub fn confirm(&mut self, answer: &Answer, puzzle: &Puzzle) {
        self.guessed.take_if(|_| answer.claims.first.grid().is_some_and(|it| is_about(it, puzzle)));
    }

    /// The place of the next grid that fits a puzzle, and how many doubtful lines before it are then answers.
    fn next_grid(
        &self,
        lines: &VecDeque<Answer>,
        puzzles: &[Option<&Puzzle>],
    ) -> Option<(usize, usize)> {
        let (mut sure, mut likely, mut tried) = (0, 0, 0);
        for (at, line) in lines.iter().take(LOOKED_AHEAD).enumerate() {
            if line.kind != Kind::Sure {
                likely += usize::from(self.is_likely(line.kind));
                continue;
            }
            if let Some(grid) = line.own_puzzle.as_ref().or(line.claims.first.grid()) {
                let puzzle = |taken: usize| puzzles.get(sure + taken).copied().flatten();
                let mut counts = [likely].into_iter().chain(0..=at - sure);
                if let Some(taken) =
                    counts.find(|&it| puzzle(it).is_some_and(|it| is_about(grid, it)))
                {
                    return Some((at, taken));
                }
                tried = Some(tried + 1).filter(|&count| count < GRIDS_TRIED)?;
            }
            sure += 1;
        }
        None
    }

    /// Whether such a line is an answer, where no clue tells.
    fn is_likely(&self, kind: Kind) -> bool {
        match kind {
            Kind::Heading => false,
            Kind::Blank => !self.skips_blanks,
            Kind::Title => !self.skips_titles,
            Kind::Words | Kind::Sure => true,
        }
    }
}
