//! Reads a file of answers in step with its puzzles.
//!
//! The readers say what each line seems to be. Only here are the puzzles at hand, to tell a title
//! from a failed answer, and a blank line from an empty one.

use std::collections::VecDeque;
use std::sync::Arc;

use anyhow::{Result, bail, ensure};

use super::asides::Asides;
use super::cells::claim_of;
use super::chunk::Origin;
use super::clues::{extends, is_about};
use super::inputs::{Inputs, ReadOptions};
use super::request::Role;
use super::source::Source;
use super::syntax::text::{is_separator, mostly};
use crate::puzzle::Puzzle;
use crate::puzzle::check::keeps_clues;
use crate::puzzle::claim::Claim;
use crate::record::{Answers, Batch, Content, FurtherClaim};

/// How many answers are looked at to tell what a blank line is.
const LOOKED_AHEAD: usize = 32;

pub struct Answer {
    pub line: u64,
    pub claims: Answers,
    /// Its text, unless it is a grid.
    text: Vec<u8>,
    /// The puzzle that its row carries.
    own_puzzle: Option<Puzzle>,
    /// The blank lines just above it, each of which may be an empty answer.
    blanks_above: usize,
}

pub struct AnswerFile {
    source: Source,
    chunks: Inputs,
    answers: VecDeque<Answer>,
    /// The header, until the clues have shown whether it is one.
    header: Option<Answer>,
    is_aligned: bool,
    /// The blank lines since the last answer that was read.
    blanks: usize,
    /// Whether the last blank line was found to be only a gap between answers.
    has_gaps: bool,
    /// Known once something has been read.
    pub origin: Option<Arc<Origin>>,
    pub asides: Asides,
}

impl AnswerFile {
    pub fn open(source: &Source, mut options: ReadOptions) -> Result<Self> {
        (options.request.role, options.request.column, options.request.layout) =
            (Role::Answers, None, None);
        Ok(Self {
            source: source.clone(),
            is_aligned: options.is_live,
            chunks: Inputs::new(vec![source.clone()], options, 1)?,
            answers: VecDeque::new(),
            header: None,
            blanks: 0,
            has_gaps: false,
            origin: None,
            asides: Asides::default(),
        })
    }

    fn peek(&mut self) -> Result<Option<&Answer>> {
        self.read_ahead(1)?;
        Ok(self.answers.front())
    }

    /// Reads until this many answers wait, or the file ends.
    fn read_ahead(&mut self, count: usize) -> Result<()> {
        while self.answers.len() < count
            && let Some(chunk) = self.chunks.next().transpose()?
        {
            let (origin, batch) = chunk.parse()?;
            self.asides.add(&Asides::of(&batch));
            self.origin = Some(origin);
            self.queue(batch);
        }
        Ok(())
    }

    fn queue(&mut self, mut batch: Batch) {
        let mut claims = batch.take_answers().enumerate();
        let mut own_puzzles = batch.own_puzzles.iter().peekable();
        let mut blank_lines = batch.blank_lines.iter().peekable();
        for entry in &batch.entries {
            self.blanks +=
                std::iter::from_fn(|| blank_lines.next_if(|&&it| it < entry.line)).count();
            let (line, text) = (batch.line_of(entry), batch.text_of(entry));
            let answer = |claims: Answers, own_puzzle, blanks_above| {
                let text = if claims.first.grid().is_some() { Vec::new() } else { text.to_vec() };
                Answer { line, claims, text, own_puzzle, blanks_above }
            };
            let as_line = || Answers { first: claim_of(text), further: Vec::new() };
            let blanks = std::mem::take(&mut self.blanks);
            match entry.content {
                Content::Header if self.answers.is_empty() => {
                    self.header = Some(answer(as_line(), None, 0));
                }
                // In quotes it is no comment, but a reply that starts with a heading.
                Content::Note if text.starts_with(b"\"#") => {
                    self.answers.push_back(answer(as_line(), None, blanks));
                }
                Content::Header | Content::Note => {}
                _ => self.answers.extend(claims.next().map(|(record, claims)| {
                    let own = own_puzzles.next_if(|(at, _)| *at == record).map(|(_, it)| *it);
                    answer(claims, own, blanks)
                })),
            }
        }
        self.blanks += blank_lines.count();
    }

    pub fn next_answer(&mut self) -> Result<Option<Answer>> {
        self.peek()?;
        Ok(self.answers.pop_front())
    }

    /// Takes a header for the first answer, or that for a title, if the others then fit their puzzles.
    fn align(&mut self, puzzles: &[Option<&Puzzle>]) -> Result<()> {
        self.is_aligned = true;
        self.peek()?;
        let fits = |puzzles_skipped: usize, answers_skipped: usize| {
            let pairs =
                puzzles.iter().skip(puzzles_skipped).zip(self.answers.iter().skip(answers_skipped));
            let grids = pairs.filter_map(|(puzzle, answer)| puzzle.zip(answer.claims.first.grid()));
            grids.filter(|(puzzle, grid)| extends(grid, puzzle)).count()
        };
        let (as_read, with_header, without_first) = (fits(0, 0), fits(1, 0), fits(0, 1));
        let is_line = |it: &&Answer| {
            !it.claims.first.is_legible() && it.line == 1 && !it.text.starts_with(b"{")
        };
        let first = self.answers.front().filter(is_line).filter(|it| !it.text.is_empty());
        if let Some(header) = self.header.take().filter(|_| as_read == 0 && with_header > 0) {
            self.answers.push_front(header);
        } else if let Some(first) = first {
            // pandas names a column 0.
            let is_name = first.text == b"0" && without_first > as_read;
            let half = self.answers.len().min(puzzles.len()).max(2) / 2;
            if is_name || (as_read == 0 && without_first > half) {
                self.answers.pop_front();
            }
        }
        Ok(())
    }

    /// Whether a blank line comes next, and is the empty answer to the first of these puzzles. The
    /// next grid shows that, by which puzzle's clues it has.
    fn takes_blank(&mut self, puzzles: &[Option<&Puzzle>]) -> Result<bool> {
        if self.peek()?.is_none_or(|answer| answer.blanks_above == 0) {
            return Ok(false);
        }
        self.read_ahead(if self.chunks.is_live() { 1 } else { LOOKED_AHEAD })?;
        let ahead = || self.answers.iter().take(LOOKED_AHEAD);
        let mut blanks = 0;
        let by_clues = ahead().enumerate().find_map(|(at, answer)| {
            blanks += answer.blanks_above;
            let grid = answer.own_puzzle.as_ref().or(answer.claims.first.grid())?;
            let is_for = |puzzle: &Option<&Puzzle>| puzzle.is_some_and(|it| is_about(grid, it));
            let shift =
                puzzles.iter().skip(at).take(blanks.min(LOOKED_AHEAD) + 1).position(is_for)?;
            // Later blank lines may account for the shift.
            Some(shift > blanks - self.answers[0].blanks_above)
        });
        let is_spaced = ahead().len() > 1 && mostly(ahead(), |answer| answer.blanks_above > 0);
        let is_answer = by_clues.unwrap_or(!is_spaced && !self.has_gaps);
        self.has_gaps = !is_answer;
        self.answers[0].blanks_above -= usize::from(is_answer);
        Ok(is_answer)
    }

    /// Gives each record of a batch of puzzles its claims.
    pub fn answer(&mut self, batch: &mut Batch, origin: &Origin) -> Result<()> {
        let puzzles = Vec::from_iter(batch.records().map(|(_, puzzle)| puzzle));
        let (mut claims, mut further_claims) = (Vec::with_capacity(puzzles.len()), Vec::new());
        for entry in &batch.entries {
            if !entry.is_record() {
                self.skip_copy_of(batch.text_of(entry))?;
                continue;
            } else if !self.is_aligned {
                self.align(&puzzles)?;
                let (source, is_empty) = (&self.source, self.answers.is_empty());
                ensure!(!is_empty || self.blanks > 0, "{source}: found no answer");
            }
            let record = claims.len();
            let answer =
                if self.takes_blank(&puzzles[record..])? { None } else { self.next_answer()? };
            let Some(Answer { claims: Answers { first, further }, own_puzzle, line, .. }) = answer
            else {
                claims.push(Claim::Missing);
                continue;
            };
            if puzzles[record]
                .zip(own_puzzle)
                .is_some_and(|(puzzle, own)| !keeps_clues(puzzle, &own))
            {
                let (source, place) = (&self.source, origin.place(batch.line_of(entry))?);
                bail!(
                    "{source}:{line}: this row's puzzle is not the one at {place}; to score each row by its own puzzle, give verify only {source}"
                );
            }
            claims.push(first);
            let further = further.into_iter();
            further_claims.extend(further.map(|(field, claim)| FurtherClaim {
                record,
                field,
                claim,
            }));
        }
        (batch.claims, batch.further_claims) = (claims, further_claims);
        Ok(())
    }

    /// The `append` format copies titles and headers.
    fn skip_copy_of(&mut self, title: &[u8]) -> Result<()> {
        let is_copy = |answer: &Answer| {
            let rest = answer.text.strip_prefix(title);
            rest.is_some_and(|rest| rest.first().is_none_or(|&byte| is_separator(byte)))
        };
        if !self.chunks.is_live() && self.peek()?.is_some_and(is_copy) {
            self.answers.pop_front();
        }
        Ok(())
    }
}
