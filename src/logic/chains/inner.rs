//! The steps that a trial may take when its links lead no further.

use std::hash::{DefaultHasher, Hash, Hasher};

use super::conflicts::Conflicts;
use super::dynamic::{Dynamic, Power};
use super::paths::Paths;
use super::simple::Chain;
use super::trial::{Contradiction, Run, Trial};
use super::{Argument, Prover, forcing};
use crate::logic::HIGHEST_RATING;
use crate::logic::board::{BOXES, Board, Candidate, CandidateSet, Group, count};
use crate::logic::patterns::cover::Cover;
use crate::logic::patterns::locked;
use crate::logic::patterns::subsets::Table;
use crate::logic::step::{Link, Step, removals};
use crate::puzzle::units_of;

#[derive(Clone, Copy)]
pub enum Inner {
    Cover(Cover),
    /// A forcing chain against this candidate.
    Chain(Candidate),
    /// Cell or region forcing chains against it.
    Forcing(Candidate),
    Dynamic(Argument),
}

pub struct InnerStep {
    inner: Inner,
    /// How many facts the trial knew by then.
    moment: usize,
    /// Worked out only if a proof uses the step.
    support: Option<Support>,
}

impl InnerStep {
    pub fn new(inner: Inner, moment: usize) -> Self {
        Self { inner, moment, support: None }
    }
}

/// What a step adds to a proof.
pub struct Support {
    /// The candidates that the trial had to turn off first.
    pub needs: Vec<Candidate>,
    /// The nodes of its own chains, and a number that is the same for the same chains.
    pub nodes: usize,
    pub fingerprint: u64,
}

/// Finds the instances of a pattern that have a group as a base.
type FindAt = fn(&Board, Group) -> [Option<Cover>; 3];

/// In Explainer's order.
const PATTERNS: [FindAt; 4] = [locked_candidates, hidden_pair, naked_pairs, x_wing];

fn locked_candidates(board: &Board, group: Group) -> [Option<Cover>; 3] {
    [locked::at(board, group), None, None]
}

fn hidden_pair(board: &Board, group: Group) -> [Option<Cover>; 3] {
    [group.unit().and_then(|unit| pair(board, group, Table::Hidden(unit))), None, None]
}

fn naked_pairs(board: &Board, group: Group) -> [Option<Cover>; 3] {
    match group.unit() {
        None => units_of(group.member(0).cell()).map(|unit| pair(board, group, Table::Naked(unit))),
        Some(_) => [None; 3],
    }
}

fn x_wing(board: &Board, group: Group) -> [Option<Cover>; 3] {
    let line = group.unit().filter(|unit| !BOXES.contains(unit));
    let table = line.map(|line| Table::of_fish(group.member(0).digit(), line));
    [table.and_then(|table| pair(board, group, table)), None, None]
}

#[inline(always)]
fn pair(board: &Board, group: Group, table: Table) -> Option<Cover> {
    (count(board.mask(group)) == 2).then(|| table.pair_with(board, board.mask(group)))?
}

/// How far each search has read in a run's narrowed groups. The board had no such step before the
/// run, so a new one involves one of those.
#[derive(Default)]
pub struct Progress {
    patterns: [usize; PATTERNS.len()],
    links: Option<usize>,
}

pub struct InnerSearch {
    /// Those of the board on which trials start, and those of the trial under way.
    at_start: Conflicts,
    conflicts: Conflicts,
    open: CandidateSet,
    paths: Box<Paths>,
    deeper: Option<Box<Dynamic>>,
}

impl InnerSearch {
    pub fn new() -> Self {
        Self {
            at_start: Conflicts::default(),
            conflicts: Conflicts::default(),
            open: CandidateSet::NONE,
            paths: Paths::new(),
            deeper: None,
        }
    }

    /// Must be called before trials on a new board.
    pub fn prepare(&mut self, board: &Board, power: Power) {
        if let Some(power) = power.of_inner_trials() {
            self.deeper.get_or_insert_with(|| Box::new(Dynamic::new(None))).power = power;
        } else if power >= Power::CHAINS {
            self.at_start.read(board);
            self.open = board.candidates();
        }
    }

    /// Takes every step of the easiest kind that has any.
    pub fn take_steps(
        &mut self,
        run: &mut Run<'_>,
        power: Power,
        progress: &mut Progress,
    ) -> Result<(), Contradiction> {
        for (find, read) in PATTERNS.iter().zip(&mut progress.patterns) {
            for index in std::mem::replace(read, run.workspace.narrowed.len())..*read {
                for cover in find(&run.board, run.workspace.narrowed[index]).into_iter().flatten() {
                    let removed: CandidateSet = cover.removals(&run.board).collect();
                    run.take_step(Inner::Cover(cover), removed.iter())?;
                }
            }
            if run.has_news() {
                return Ok(());
            }
        }
        match &mut self.deeper {
            Some(deeper) if power.of_inner_trials().is_some() => {
                deeper.survey(&run.board, HIGHEST_RATING).into_iter().try_for_each(|argument| {
                    run.take_step(
                        Inner::Dynamic(argument),
                        removals(&run.board, argument.conclusion),
                    )
                })
            }
            _ if power >= Power::CHAINS => self.take_chains(run, power, progress),
            _ => Ok(()),
        }
    }

    fn take_chains(
        &mut self,
        run: &mut Run<'_>,
        power: Power,
        progress: &mut Progress,
    ) -> Result<(), Contradiction> {
        let (open, narrowed) = (self.open - run.trial.off - run.trial.on, &run.workspace.narrowed);
        let read = progress.links.replace(narrowed.len()).unwrap_or_else(|| {
            self.conflicts.copy_from(&self.at_start, &open);
            0
        });
        for &group in narrowed[read..].iter().filter(|&&it| count(run.board.mask(it)) == 2) {
            self.conflicts.add_link(run.board.ends(group), &open);
        }
        for target in self.conflicts.self_defeating(&open).iter() {
            run.take_step(Inner::Chain(target), [target])?;
        }
        if power >= Power::FORCING && !run.has_news() {
            for target in self.conflicts.ruled_out_by_groups(&run.board, &open).iter() {
                run.take_step(Inner::Forcing(target), [target])?;
            }
        }
        Ok(())
    }

    /// For the trial's inner step `index`. The trial began on `start`.
    pub fn support<'a>(
        &mut self,
        start: &Board,
        trial: &'a mut Trial,
        index: usize,
    ) -> &'a Support {
        let support = match (trial.inner[index].support.take(), trial.inner[index].inner) {
            (Some(known), _) => known,
            (None, Inner::Cover(cover)) => {
                Support { needs: cover.obstacles(start).collect(), nodes: 0, fingerprint: 0 }
            }
            (None, _) => {
                let board = trial.board_at(start, trial.inner[index].moment);
                let (step, nodes) = self.prove(&board, trial.inner[index].inner);
                let (mut needs, mut hasher) = (CandidateSet::NONE, DefaultHasher::new());
                each_premise(&step, &mut |it| {
                    it.members(start.mask(it) & !board.mask(it)).for_each(|it| needs.insert(it));
                });
                step.chains.iter().flatten().for_each(|node| node.literal.hash(&mut hasher));
                Support { needs: needs.iter().collect(), nodes, fingerprint: hasher.finish() }
            }
        };
        trial.inner[index].support.insert(support)
    }

    /// The trial's inner step `index`, as a reader needs it.
    pub fn step(&mut self, start: &Board, trial: &Trial, index: usize) -> Step {
        let InnerStep { inner, moment, .. } = trial.inner[index];
        let mut board = trial.board_at(start, moment);
        if let Inner::Cover(cover) = inner {
            board = start.clone();
            cover.obstacles(start).for_each(|obstacle| board.remove(obstacle));
        }
        self.prove(&board, inner).0
    }

    /// A step, and its nodes.
    fn prove(&mut self, board: &Board, inner: Inner) -> (Step, usize) {
        const FOUND_BEFORE: &str = "the step was found on this board";
        match inner {
            Inner::Cover(cover) => (cover.step(board), 0),
            Inner::Chain(target) => {
                let step = Chain::shortest_against(target, board, &mut self.paths);
                let nodes = step.chains[0].len();
                (step, nodes)
            }
            Inner::Forcing(target) => {
                let argument = forcing::shortest(&mut self.paths, board, target.off());
                let argument = argument.expect(FOUND_BEFORE);
                (forcing::step(&self.paths, board, argument), argument.nodes)
            }
            Inner::Dynamic(argument) => {
                let deeper = self.deeper.as_mut().expect(FOUND_BEFORE);
                deeper.renew(board, argument, HIGHEST_RATING).expect(FOUND_BEFORE);
                (deeper.step(board, argument), argument.nodes)
            }
        }
    }
}

/// Visits the groups that a step needs to have no further members.
fn each_premise(step: &Step, visit: &mut impl FnMut(Group)) {
    step.premises.iter().copied().for_each(&mut *visit);
    for node in step.chains.iter().flatten() {
        match &node.link {
            Link::Group(group) if node.literal.is_on() => visit(*group),
            Link::Step(step) => each_premise(step, visit),
            _ => {}
        }
    }
}
