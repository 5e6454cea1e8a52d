//! The argument behind locked candidates, subsets and fish.
//!
//! Some *base* groups share no candidate, so each has its own true one. If all their candidates
//! lie in as many *cover* groups, those have no true one to spare.

use crate::logic::Technique;
use crate::logic::board::{Board, Candidate, Group};
use crate::logic::step::{Grade, Step};

/// As in a quad.
const LARGEST: usize = 4;

#[derive(Clone, Copy)]
pub struct Cover {
    technique: Technique,
    reason: fn(&Step) -> String,
    size: usize,
    bases: [Group; LARGEST],
    covers: [Group; LARGEST],
}

impl Cover {
    /// Takes each base with one of the covers.
    pub fn new(
        technique: Technique,
        reason: fn(&Step) -> String,
        groups: impl IntoIterator<Item = (Group, Group)>,
    ) -> Self {
        let none = [Group::default(); LARGEST];
        let mut cover = Self { technique, reason, size: 0, bases: none, covers: none };
        for pair in groups {
            (cover.bases[cover.size], cover.covers[cover.size]) = pair;
            cover.size += 1;
        }
        cover
    }

    /// The one that gave a step, if any did.
    pub fn of(step: &Step) -> Option<Self> {
        let groups = step.premises.iter().copied().zip(step.covers.iter().copied());
        (!step.covers.is_empty()).then(|| Self::new(step.grade.technique, step.reason, groups))
    }

    fn bases(&self) -> &[Group] {
        &self.bases[..self.size]
    }

    fn covers(&self) -> &[Group] {
        &self.covers[..self.size]
    }

    pub fn removals(&self, board: &Board) -> impl Iterator<Item = Candidate> {
        only_in(board, self.covers(), self.bases())
    }

    /// The candidates of an earlier board that had to go before the pattern was there.
    pub fn obstacles(&self, board: &Board) -> impl Iterator<Item = Candidate> {
        only_in(board, self.bases(), self.covers())
    }

    /// Its units are those of the bases, and then those of the covers.
    pub fn step(&self, board: &Board) -> Step {
        let mut step = Step::new(Grade::of(self.technique), self.reason);
        step.remove = self.removals(board).collect();
        for member in self.bases().iter().flat_map(|&base| board.members(base)) {
            step.cells |= 1 << member.cell();
            step.digits |= 1 << member.digit();
        }
        step.units = self.bases().iter().chain(self.covers()).filter_map(|it| it.unit()).collect();
        step.units.dedup();
        step.premises = self.bases().to_vec();
        step.covers = self.covers().to_vec();
        step
    }
}

/// The members of `groups` that are in none of `others`.
fn only_in(board: &Board, groups: &[Group], others: &[Group]) -> impl Iterator<Item = Candidate> {
    let members = groups.iter().flat_map(|&group| board.members(group));
    members.filter(|&member| !others.iter().any(|other| other.has(member)))
}
