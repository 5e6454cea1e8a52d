//! Cell and region forcing chains: each member of a group leads to the same conclusion.
//!
//! Read backwards, the opposite of the conclusion turns off the whole group. So one search from
//! there finds the shortest chains for every group.

use super::conflicts::Conflicts;
use super::paths::Paths;
use super::{Argument, Cases, Links, Prover, easiest, grade, text};
use crate::logic::Technique;
use crate::logic::board::{Board, CandidateSet, GROUPS, Group, Literal, count};
use crate::logic::step::Step;

/// The regions whose places may be the cases.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Regions {
    All,
    /// Explainer passes over a region whose first place is in a cell with two candidates. Which
    /// place is first depends on how the puzzle is turned, so this passes over a region if most are.
    Explainer,
}

impl Regions {
    fn allow(self, board: &Board, group: Group) -> bool {
        let in_cells_of_two =
            || board.members(group).filter(|it| count(board.digits(it.cell())) == 2).count();
        self == Self::All
            || group.unit().is_none()
            || 2 * in_cells_of_two() <= count(board.mask(group))
    }
}

pub struct Forcing {
    regions: Regions,
    conflicts: Conflicts,
    paths: Box<Paths>,
}

impl Forcing {
    pub fn new(regions: Regions) -> Self {
        Self { regions, conflicts: Conflicts::new(), paths: Paths::new() }
    }
}

impl Prover for Forcing {
    fn survey(&mut self, board: &Board, paid: u8) -> Vec<Argument> {
        let open = board.candidates();
        let mut ruled_out = Vec::new();
        self.conflicts.prepare(board);
        self.conflicts.ruled_out_by_groups(&mut ruled_out);
        let false_ones = CandidateSet::from_iter(ruled_out);
        let true_ones = open.iter().filter(|it| ((*it.rivals() & open) - false_ones).is_empty());
        let conclusions = true_ones.map(|it| it.on()).chain(false_ones.iter().map(|it| it.off()));
        let arguments =
            conclusions.filter_map(|it| shortest(&mut self.paths, board, it, self.regions));
        easiest(arguments.collect(), paid)
    }

    fn renew(&mut self, board: &Board, argument: Argument, paid: u8) -> Option<Argument> {
        shortest(&mut self.paths, board, argument.conclusion, self.regions)
            .filter(|it| it.grade.rating <= paid)
    }

    fn step(&mut self, board: &Board, argument: Argument) -> Step {
        step(&self.paths, board, argument)
    }
}

/// The argument with the fewest nodes. Its chains stay in `paths`.
pub fn shortest(
    paths: &mut Paths,
    board: &Board,
    conclusion: Literal,
    regions: Regions,
) -> Option<Argument> {
    paths.explore(board, Links::All, !conclusion, None);
    let (mut left, mut totals, mut best) = (board.clone(), [0; GROUPS], None);
    for (literal, nodes) in paths.reached().filter(|(literal, _)| !literal.is_on()) {
        left.remove(literal.candidate());
        for &(group, _) in literal.candidate().groups() {
            totals[group.index()] += nodes;
            if left.mask(group) == 0
                && best.is_none_or(|(least, _)| totals[group.index()] < least)
                && regions.allow(board, group)
            {
                best = Some((totals[group.index()], group));
            }
        }
    }
    let (nodes, group) = best.map(|(nodes, group)| (usize::from(nodes), group))?;
    let technique = match group.unit() {
        None => Technique::CellForcingChains,
        Some(_) => Technique::RegionForcingChains,
    };
    let grade = grade(technique, technique.base_rating(), nodes);
    Some(Argument { cases: Cases::Members(group), conclusion, nodes, grade })
}

/// For the argument that [`shortest`] has just given.
pub fn step(paths: &Paths, board: &Board, argument: Argument) -> Step {
    let assumptions = argument.cases.assumptions(board, argument.conclusion);
    let chains = assumptions.into_iter().map(|assumption| paths.contrapositive(!assumption));
    argument.step(board, chains.collect(), text::cases)
}
