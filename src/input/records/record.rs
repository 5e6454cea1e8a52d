//! One record, before it goes into a batch.

use std::ops::Range;

use crate::input::request::Role;
use crate::puzzle::Puzzle;
use crate::puzzle::claim::Claim;
use crate::record::{Aside, Batch, Content, FurtherClaim, Given};

/// A record's puzzle and its answer. Its role decides which of them are read.
pub struct Record {
    pub given: Result<Given, String>,
    pub claim: Claim,
    /// Boxed, as few records have any.
    extras: Option<Box<Extras>>,
}

#[derive(Default)]
pub struct Extras {
    /// Each with its field's place among those that hold answers.
    pub claims: Vec<(usize, Claim)>,
    /// The fields that have answers, though the first rows had none there.
    pub late_answers: Vec<String>,
    pub own_puzzle: Option<Puzzle>,
}

impl Record {
    pub fn new(given: Result<Given, String>, claim: Claim) -> Self {
        Self { given, claim, extras: None }
    }

    pub fn extras(&mut self) -> &mut Extras {
        self.extras.get_or_insert_default()
    }

    /// The record's own grid: its puzzle or, in an answer file, its answer.
    pub fn grid(&self, role: Role) -> Option<&Puzzle> {
        match &self.given {
            _ if role == Role::Answers => self.claim.grid(),
            Ok(Given::Grid(grid)) => Some(grid),
            _ => None,
        }
    }

    #[inline]
    pub fn add_to(self, batch: &mut Batch, role: Role, line: u64, span: Range<usize>) {
        if let Some(extras) = self.extras {
            let record = batch.claims.len();
            let further = |(field, claim)| FurtherClaim { record, field, claim };
            batch.further_claims.extend(extras.claims.into_iter().map(further));
            let late = extras.late_answers.into_iter();
            batch.asides.extend(late.map(|field| (Aside::UnreadAnswer(field.into()), line)));
            batch.own_puzzles.extend(extras.own_puzzle.map(|puzzle| (record, puzzle)));
        }
        match role {
            Role::Answers => batch.push(line, span, Content::Answer),
            _ => batch.push_puzzle(line, span, self.given),
        }
        if role != Role::Puzzles {
            batch.claims.push(self.claim);
        }
    }
}
