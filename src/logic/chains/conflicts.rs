//! Which candidates rule out which others through chains of any length.
//!
//! That tells what a forcing chain can remove, far sooner than finding each chain would.

use crate::logic::board::{Board, CANDIDATES, Candidate, CandidateSet, Group, count};

/// For each candidate, those that are off if it is on. The relation is symmetric.
#[derive(Default)]
pub struct Conflicts(Vec<CandidateSet>);

impl Conflicts {
    pub fn read(&mut self, board: &Board) {
        let open = board.candidates();
        self.0.resize(CANDIDATES, CandidateSet::NONE);
        open.iter().for_each(|candidate| self.0[candidate.index()] = *candidate.rivals());
        for link in board.strong_links() {
            self.add_link(board.ends(link), &open);
        }
    }

    /// Only the `open` candidates are kept up to date, here and below.
    pub fn copy_from(&mut self, other: &Self, open: &CandidateSet) {
        self.0.resize(CANDIDATES, CandidateSet::NONE);
        open.iter().for_each(|candidate| self.0[candidate.index()] = other.0[candidate.index()]);
    }

    /// With a strong link, whatever rules out one end rules out all that the other end does.
    pub fn add_link(&mut self, ends: [Candidate; 2], open: &CandidateSet) {
        let [a, b] = ends.map(|end| self.0[end.index()] & *open);
        a.iter().for_each(|candidate| self.0[candidate.index()] |= b);
        b.iter().for_each(|candidate| self.0[candidate.index()] |= a);
    }

    /// The candidates that rule themselves out.
    pub fn self_defeating(&self, open: &CandidateSet) -> CandidateSet {
        open.iter().filter(|&candidate| self.0[candidate.index()].has(candidate)).collect()
    }

    /// The candidates that every member of some group rules out.
    pub fn ruled_out_by_groups(&self, board: &Board, open: &CandidateSet) -> CandidateSet {
        let mut found = CandidateSet::NONE;
        Group::all().filter(|&group| count(board.mask(group)) > 2).for_each(|group| {
            found |= board.members(group).fold(*open, |all, member| all & self.0[member.index()]);
        });
        found
    }
}
