//! Reads a file of answers in step with its puzzles.

use std::collections::VecDeque;
use std::sync::Arc;

use anyhow::Result;

use super::chunk::Origin;
use super::inputs::{Inputs, ReadOptions};
use super::request::Role;
use super::source::Source;
use super::syntax::text::is_separator;
use crate::puzzle::claim::Claim;
use crate::record::{Aside, Batch};

pub struct Answer {
    pub line: u64,
    pub claim: Claim,
    /// Its text, unless it is a grid.
    text: Vec<u8>,
}

pub struct AnswerFile {
    chunks: Inputs,
    answers: VecDeque<Answer>,
    /// Known once something has been read.
    pub origin: Option<Arc<Origin>>,
    /// How many blank lines were skipped, and the first of them.
    pub blank_lines: (u64, u64),
}

impl AnswerFile {
    pub fn open(source: &Source, mut options: ReadOptions) -> Result<Self> {
        (options.request.role, options.request.column, options.request.layout) =
            (Role::Answers, None, None);
        let chunks = Inputs::new(vec![source.clone()], options, 1)?;
        Ok(Self { chunks, answers: VecDeque::new(), origin: None, blank_lines: (0, 0) })
    }

    fn peek(&mut self) -> Result<Option<&Answer>> {
        while self.answers.is_empty()
            && let Some(chunk) = self.chunks.next().transpose()?
        {
            let (origin, mut batch) = chunk.parse();
            let claims = std::mem::take(&mut batch.claims);
            self.answers.extend(batch.records().zip(claims).map(|((entry, _), claim)| {
                let text = if claim.grid().is_some() { &[] } else { batch.text_of(entry) };
                Answer { line: batch.line_of(entry), claim, text: text.to_vec() }
            }));
            for (_, line) in batch.asides.iter().filter(|(aside, _)| *aside == Aside::BlankAnswer) {
                let (count, first) = self.blank_lines;
                self.blank_lines =
                    (count + 1, if count == 0 { batch.first_line + line } else { first });
            }
            self.origin = Some(origin);
        }
        Ok(self.answers.front())
    }

    pub fn next_answer(&mut self) -> Result<Option<Answer>> {
        self.peek()?;
        Ok(self.answers.pop_front())
    }

    /// One claim for each record of a batch of puzzles.
    pub fn claims_for(&mut self, batch: &Batch) -> Result<Vec<Claim>> {
        let mut claims = Vec::with_capacity(batch.entries.len());
        for entry in &batch.entries {
            if entry.is_record() {
                claims.push(self.next_answer()?.map_or(Claim::Missing, |answer| answer.claim));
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
        Ok(claims)
    }
}
