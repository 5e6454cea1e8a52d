//! For files that keep their solutions apart from their puzzles: reads both in step.

use std::collections::VecDeque;

use anyhow::anyhow;

use crate::input::plan::{LineError, Piece, Reader};
use crate::puzzle::claim::Claim;

pub struct Joined {
    puzzles: Box<dyn Reader>,
    answers: Box<dyn Reader>,
    claims: VecDeque<Claim>,
}

impl Joined {
    pub fn new(puzzles: Box<dyn Reader>, answers: Box<dyn Reader>) -> Self {
        Self { puzzles, answers, claims: VecDeque::new() }
    }

    /// Reads on until `wanted` answers are in hand, or there are no more.
    fn fill(&mut self, wanted: usize, size: usize) -> Result<(), LineError> {
        while self.claims.len() < wanted
            && let Some(piece) = self.answers.next(size)?
        {
            self.claims.extend(piece().claims);
        }
        Ok(())
    }
}

impl Reader for Joined {
    fn next(&mut self, size: usize) -> Result<Option<Piece>, LineError> {
        let Some(piece) = self.puzzles.next(size)? else {
            self.fill(1, size)?;
            let surplus = LineError::at(0, anyhow!("it holds more solutions than puzzles"));
            return if self.claims.is_empty() { Ok(None) } else { Err(surplus) };
        };
        let mut batch = piece();
        let records = batch.records().count();
        self.fill(records, size)?;
        batch.claims =
            (0..records).map(|_| self.claims.pop_front().unwrap_or(Claim::Missing)).collect();
        Ok(Some(Box::new(|| batch)))
    }

    fn position(&self) -> u64 {
        self.puzzles.position()
    }
}
