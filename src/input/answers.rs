//! Reads a file of answers in step with its puzzles.
//!
//! The readers say what each line seems to be. Only here are the puzzles at hand, to tell a title
//! from a failed answer.

use std::collections::VecDeque;
use std::sync::Arc;

use anyhow::Result;

use super::asides::Asides;
use super::cells::claim_of;
use super::chunk::Origin;
use super::clues::extends;
use super::inputs::{Inputs, ReadOptions};
use super::request::Role;
use super::source::Source;
use super::syntax::text::{is_count, is_separator};
use crate::puzzle::Puzzle;
use crate::puzzle::claim::Claim;
use crate::record::{Answers, Aside, Batch, Content, FurtherClaim};

pub struct Answer {
    pub line: u64,
    pub claims: Answers,
    /// Its text, unless it is a grid.
    text: Vec<u8>,
}

pub struct AnswerFile {
    chunks: Inputs,
    answers: VecDeque<Answer>,
    /// The header, until the clues have shown whether it is one.
    header: Option<Answer>,
    is_aligned: bool,
    /// Known once something has been read.
    pub origin: Option<Arc<Origin>>,
    pub asides: Asides,
}

impl AnswerFile {
    pub fn open(source: &Source, mut options: ReadOptions) -> Result<Self> {
        (options.request.role, options.request.column, options.request.layout) =
            (Role::Answers, None, None);
        Ok(Self {
            is_aligned: options.is_live,
            chunks: Inputs::new(vec![source.clone()], options, 1)?,
            answers: VecDeque::new(),
            header: None,
            origin: None,
            asides: Asides::default(),
        })
    }

    fn peek(&mut self) -> Result<Option<&Answer>> {
        while self.answers.is_empty()
            && let Some(chunk) = self.chunks.next().transpose()?
        {
            let (origin, mut batch) = chunk.parse()?;
            let mut claims = batch.take_answers();
            for entry in &batch.entries {
                let (line, text) = (batch.line_of(entry), batch.text_of(entry));
                let answer = |claims: Answers| {
                    let text =
                        if claims.first.grid().is_some() { Vec::new() } else { text.to_vec() };
                    Answer { line, claims, text }
                };
                let as_answer = || answer(Answers { first: claim_of(text), further: Vec::new() });
                match entry.content {
                    Content::Header if self.answers.is_empty() => self.header = Some(as_answer()),
                    // In quotes it is no comment, but a reply that starts with a heading.
                    Content::Note if text.starts_with(b"\"#") => {
                        self.answers.push_back(as_answer())
                    }
                    Content::Header | Content::Note => {}
                    _ => self.answers.extend(claims.next().map(answer)),
                }
            }
            self.asides.add(&Asides::of(&batch));
            self.origin = Some(origin);
        }
        Ok(self.answers.front())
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
        } else if first.is_some()
            && as_read == 0
            && without_first > self.answers.len().min(puzzles.len()).max(2) / 2
        {
            self.asides.count(Aside::AnswerTitle, 1, 1);
            self.answers.pop_front();
        } else if first.is_some_and(|it| it.text == b"0")
            && self.answers.len() > 1
            && !self.answers.iter().skip(1).any(|it| is_count(&it.text))
        {
            self.asides.count(Aside::LoneZero, 1, 1);
        }
        Ok(())
    }

    /// Gives each record of a batch of puzzles its claims.
    pub fn answer(&mut self, batch: &mut Batch) -> Result<()> {
        let (mut claims, mut further_claims) =
            (Vec::with_capacity(batch.entries.len()), Vec::new());
        for entry in &batch.entries {
            if entry.is_record() {
                if !self.is_aligned {
                    self.align(&Vec::from_iter(batch.records().map(|(_, puzzle)| puzzle)))?;
                }
                let record = claims.len();
                let Some(Answer { claims: Answers { first, further }, .. }) = self.next_answer()?
                else {
                    claims.push(Claim::Missing);
                    continue;
                };
                claims.push(first);
                further_claims.extend(further.into_iter().map(|(field, claim)| FurtherClaim {
                    record,
                    field,
                    claim,
                }));
                continue;
            }
            // The `append` format copies titles and headers.
            let title = batch.text_of(entry);
            let is_echo = |answer: &Answer| {
                answer
                    .text
                    .strip_prefix(title)
                    .is_some_and(|it| it.first().is_none_or(|&it| is_separator(it)))
            };
            if !self.chunks.is_live() && self.peek()?.is_some_and(is_echo) {
                self.answers.pop_front();
            }
        }
        (batch.claims, batch.further_claims) = (claims, further_claims);
        Ok(())
    }
}
