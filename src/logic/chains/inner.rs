//! The steps that a trial may take when its links lead no further.

use std::hash::{DefaultHasher, Hash, Hasher};

use super::Prover;
use super::conflicts::{Conflicts, Read};
use super::forcing::{self, Regions};
use super::paths::Paths;
use super::power::Power;
use super::simple::Chain;
use super::trial::{Contradiction, Inner, InnerStep, Run, Support, Trial};
use crate::logic::HIGHEST_RATING;
use crate::logic::board::{BOXES, Board, Candidate, CandidateSet, Group, count};
use crate::logic::patterns::cover::Cover;
use crate::logic::patterns::locked;
use crate::logic::patterns::subsets::Table;
use crate::logic::step::{Step, removals};
use crate::puzzle::units_of;

/// How far each search has read in a run. The board had no such step before the run, so a new one
/// involves a group that the run has narrowed.
#[derive(Default)]
pub struct Progress {
    patterns: [usize; 4],
    chains: Read,
}

impl Progress {
    /// For a trial that has run to its end with this power.
    pub fn after(power: Power, run: &Run<'_>) -> Self {
        let read = if power >= Power::PATTERNS { run.trial.narrowed.len() } else { 0 };
        Self { patterns: [read; 4], chains: Read::default() }
    }
}

/// Room for the groups that a search looks at, and for what a step removes.
#[derive(Default)]
struct Room {
    bases: Vec<Group>,
    removed: Vec<Candidate>,
}

/// Takes each instance of a pattern whose base is among the groups that are not yet `read`. Returns
/// whether the run has news.
#[inline(always)]
fn take_covers<Covers: IntoIterator<Item = Cover>>(
    (run, Room { bases, removed }): (&mut Run<'_>, &mut Room),
    read: &mut usize,
    may_be_base: impl Fn(Group, u16) -> bool,
    find: impl Fn(&Board, Group) -> Covers,
) -> Result<bool, Contradiction> {
    // Most groups cannot be a base, and a branch on that would often be mispredicted.
    let (narrowed, mut kept) = (&run.trial.narrowed, 0);
    bases.resize(bases.len().max(narrowed.len()), Group::default());
    for &group in &narrowed[std::mem::replace(read, narrowed.len())..] {
        bases[kept] = group;
        kept += usize::from(may_be_base(group, run.board.mask(group)));
    }
    for &base in &bases[..kept] {
        for cover in find(&run.board, base) {
            removed.clear();
            cover.removals(&run.board).for_each(|candidate| removed.push(candidate));
            removed.sort_unstable();
            run.take_step(Inner::Cover(cover), removed.iter().copied())?;
        }
    }
    Ok(run.has_news())
}

fn hidden_pair(board: &Board, group: Group) -> Option<Cover> {
    Table::Hidden(group.unit()?).pair_with(board, board.mask(group))
}

fn naked_pairs(board: &Board, group: Group) -> Vec<Cover> {
    let mut pairs = Vec::new();
    for unit in units_of(group.member(0).cell()) {
        pairs.extend(Table::Naked(unit).pair_with(board, board.mask(group)));
    }
    pairs
}

fn x_wing(board: &Board, group: Group) -> Option<Cover> {
    Table::of_fish(group.member(0).digit(), group.unit()?).pair_with(board, board.mask(group))
}

pub struct InnerSearch {
    conflicts: Conflicts,
    room: Room,
    paths: Box<Paths>,
    /// The search for trials inside a trial, and its power.
    deeper: Option<(Box<dyn Prover>, Power)>,
}

impl InnerSearch {
    pub fn new() -> Self {
        Self {
            conflicts: Conflicts::new(),
            room: Room::default(),
            paths: Paths::new(),
            deeper: None,
        }
    }

    /// Must be called before trials on a new board. `deeper` makes a search for inner trials.
    pub fn prepare(&mut self, board: &Board, power: Power, deeper: fn(Power) -> Box<dyn Prover>) {
        if let Some(power) = power.of_inner_trials() {
            self.deeper.take_if(|(_, own)| *own != power);
            self.deeper.get_or_insert_with(|| (deeper(power), power));
        } else if power >= Power::CHAINS {
            self.conflicts.prepare(board);
        }
    }

    /// Takes every step of the easiest kind that has any.
    pub fn take_steps(
        &mut self,
        run: &mut Run<'_>,
        power: Power,
        progress: &mut Progress,
    ) -> Result<(), Contradiction> {
        let ([locked, hidden, naked, fish], room) = (&mut progress.patterns, &mut self.room);
        let is_in_triad = |it: Group, places| it.unit().is_some() & locked::is_in_one_triad(places);
        let has_two_places = |it: Group, places| it.unit().is_some() & (count(places) == 2);
        let has_two_digits = |it: Group, digits| it.unit().is_none() & (count(digits) == 2);
        let has_two_in_line =
            |it: Group, places| has_two_places(it, places) & (it.unit() < Some(BOXES.start));
        // In Explainer's order.
        if take_covers((run, room), locked, is_in_triad, locked::at)?
            || take_covers((run, room), hidden, has_two_places, hidden_pair)?
            || take_covers((run, room), naked, has_two_digits, naked_pairs)?
            || take_covers((run, room), fish, has_two_in_line, x_wing)?
        {
            return Ok(());
        }
        match &mut self.deeper {
            Some((deeper, _)) if power.of_inner_trials().is_some() => {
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
        self.conflicts.follow(run, &mut progress.chains);
        self.conflicts.self_defeating(&mut self.room.removed);
        for &target in &self.room.removed {
            run.take_step(Inner::Chain(target), [target])?;
        }
        if power >= Power::FORCING && !run.has_news() {
            self.conflicts.ruled_out_by_groups(&mut self.room.removed);
            for &target in &self.room.removed {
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
                step.each_premise(&mut |it| {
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
                let argument =
                    forcing::shortest(&mut self.paths, board, target.off(), Regions::All);
                let argument = argument.expect(FOUND_BEFORE);
                (forcing::step(&self.paths, board, argument), argument.nodes)
            }
            Inner::Dynamic(argument) => {
                let (deeper, _) = self.deeper.as_mut().expect(FOUND_BEFORE);
                deeper.renew(board, argument, HIGHEST_RATING).expect(FOUND_BEFORE);
                (deeper.step(board, argument), argument.nodes)
            }
        }
    }
}
