//! Climbs to puzzles that are too rare to be drawn at random.
//!
//! An *ascent* starts from a few puzzles. It takes the highest that it has not tried, and adds the
//! minimal puzzles among their neighbours. A *climb* is a run of ascents, each begun when the last
//! has stalled. It keeps the puzzles that meet its aim, one for each solution up to symmetry.
//!
//! Seeds rest on every choice here, so none may depend on time or on the engine.

mod aim;
mod ascent;
mod effort;
mod moves;
mod slope;
mod starts;
#[cfg(test)]
mod tests;

use std::collections::{HashSet, VecDeque};

use super::dedup::form_of;
use super::generate::{OutOfReach, minimal_with};
use crate::puzzle::random::Random;
use crate::puzzle::{Puzzle, Solution};
use crate::solver::Backend;
pub use aim::{Aim, Rarity};
use ascent::Ascent;
use moves::add_neighbours;
use slope::{Slope, Standing};
pub use starts::Starts;

/// How many puzzles an ascent starts from.
const STARTS: u64 = 50;

/// A step takes puzzles until it has this many neighbours. More would suit the engines better, but
/// a greedier search gains more than that.
const NEIGHBOURS_A_STEP: usize = 1000;

/// As [`add_neighbours`] takes them. The first leaves about a tenth of all moves. A puzzle that was
/// worth rating is worth some more.
const SLACK: i32 = -3;
const RATED_SLACK: i32 = 0;

/// The [`effort`] without a find that sets off a trial, and the effort that a trial may take.
const PATIENCE: u64 = 3_000_000;
const TRIAL: u64 = 8_000_000;

/// Hears how many puzzles a climb has tried and found since the last call, and says whether to go on.
pub type Watch<'a> = &'a dyn Fn(u64, u64) -> bool;

/// What the climbs of a series have in common.
#[derive(Clone, Copy)]
pub struct Climber<'a> {
    pub backend: Backend,
    /// Without any, ascents start from random puzzles.
    pub starts: Option<&'a Starts>,
    pub watch: Watch<'a>,
}

impl<'a> Climber<'a> {
    /// The climb with this seed and number.
    pub fn start(self, aim: &'a Aim, seed: u64, number: u64) -> Climb<'a> {
        // No other use of this seed and number gets as far as this draw.
        let mut random = Random::for_draw(seed, number, u64::MAX);
        Climb {
            climber: self,
            aim,
            slope: Slope::towards(aim, self.backend, &mut random),
            number,
            patience: PATIENCE,
            random,
            ascent: Ascent::default(),
            ascents: 0,
            hopefuls: VecDeque::new(),
            solutions: HashSet::new(),
            effort_since_find: 0,
        }
    }

    /// The first `wanted` finds of that climb.
    pub fn climb(
        self,
        aim: &Aim,
        seed: u64,
        number: u64,
        wanted: usize,
    ) -> Result<Vec<Puzzle>, OutOfReach> {
        let mut climb = self.start(aim, seed, number);
        (0..wanted).map(|_| Ok(climb.next_find()?.0)).collect()
    }

    /// No limit on each climb could both end promptly and never fail in a long series. So an aim is
    /// judged by one climb that is the same for every seed. If that passes, there is no limit.
    fn put_on_trial(self, aim: &Aim) -> Result<(), OutOfReach> {
        let aim = aim.short_of_records();
        self.start(&aim, 0, 0).search(TRIAL)?.map(drop).ok_or(OutOfReach::Climb)
    }
}

/// A puzzle that meets the aim, and the [`form_of`] its solution.
type Find = (Puzzle, u128);

/// A puzzle that may meet the aim. Judging it can take milliseconds, so that waits until a find
/// is wanted.
struct Hopeful {
    puzzle: Puzzle,
    solution: Solution,
    /// That of the step which led to it.
    seed: u64,
}

pub struct Climb<'a> {
    climber: Climber<'a>,
    aim: &'a Aim,
    slope: Slope,
    number: u64,
    /// The effort without a find that sets off a trial, until one has passed.
    patience: u64,
    random: Random,
    ascent: Ascent,
    ascents: u64,
    hopefuls: VecDeque<Hopeful>,
    /// The forms of the solutions that need no further judging, such as those of the finds.
    solutions: HashSet<u128>,
    effort_since_find: u64,
}

impl Climb<'_> {
    pub fn next_find(&mut self) -> Result<Find, OutOfReach> {
        loop {
            if let Some(find) = self.search(self.patience)? {
                return Ok(find);
            }
            self.climber.put_on_trial(self.aim)?;
            self.patience = u64::MAX;
        }
    }

    /// The next find, if it comes before `patience` runs out.
    fn search(&mut self, patience: u64) -> Result<Option<Find>, OutOfReach> {
        while self.effort_since_find <= patience {
            let mut tried = 0;
            match self.hopefuls.pop_front() {
                Some(hopeful) => {
                    if let Some(find) = self.judge(hopeful) {
                        return Ok(Some(find));
                    }
                }
                None => tried = self.step(),
            }
            if !(self.climber.watch)(tried, 0) {
                return Err(OutOfReach::Stopped);
            }
        }
        Ok(None)
    }

    /// Returns how many grids were tried.
    fn step(&mut self) -> u64 {
        let (backend, seed) = (self.climber.backend, self.random.seed());
        let (grids, inherited) = if self.ascent.has_stalled() {
            (self.next_starts(seed), 0)
        } else {
            self.next_neighbours(seed)
        };
        self.effort_since_find += grids.len() as u64;
        for (puzzle, solution) in self.ascent.fresh_among(backend, &grids, seed, self.aim.symmetry)
        {
            let standing = self.slope.standing(&puzzle, &solution);
            self.ascent.add(puzzle, solution, standing.height + inherited);
            self.consider(&puzzle, &solution, &standing, seed);
        }
        grids.len() as u64
    }

    /// The neighbours of the highest untried puzzles, and the height that they inherit. A puzzle
    /// that is rated has a step to itself.
    fn next_neighbours(&mut self, seed: u64) -> (Vec<Puzzle>, i32) {
        let backend = self.climber.backend;
        let mut neighbours = Vec::with_capacity(2 * NEIGHBOURS_A_STEP);
        while neighbours.len() < NEIGHBOURS_A_STEP
            && let Some((puzzle, solution)) = self.ascent.take()
        {
            if let Some(standing) = self.slope.by_rating(&puzzle, &solution) {
                self.consider(&puzzle, &solution, &standing, seed);
                add_neighbours(backend, &puzzle, RATED_SLACK, &mut neighbours);
                return (neighbours, standing.height);
            }
            add_neighbours(backend, &puzzle, SLACK, &mut neighbours);
        }
        (neighbours, 0)
    }

    fn next_starts(&mut self, seed: u64) -> Vec<Puzzle> {
        let drawn_before = self.number.saturating_add(self.ascents * STARTS);
        (self.ascent, self.ascents) = (Ascent::default(), self.ascents + 1);
        match self.climber.starts {
            Some(starts) => starts.draw(self.climber.backend, seed, STARTS, drawn_before),
            None => minimal_with(self.climber.backend, self.aim.symmetry, seed, 0..STARTS),
        }
    }

    fn consider(&mut self, puzzle: &Puzzle, solution: &Solution, standing: &Standing, seed: u64) {
        self.effort_since_find += standing.effort;
        if standing.may_meet_aim {
            self.hopefuls.push_back(Hopeful { puzzle: *puzzle, solution: *solution, seed });
        }
    }

    fn judge(&mut self, Hopeful { puzzle, solution, seed }: Hopeful) -> Option<Find> {
        let form = form_of(&solution);
        let is_a_start = self.climber.starts.is_some_and(|starts| starts.solutions.contains(&form));
        if is_a_start || self.solutions.contains(&form) {
            return None;
        }
        let (find, effort) = self.aim.finish(self.climber.backend, &puzzle, &solution, seed);
        self.effort_since_find += effort;
        // Hopefuls are plentiful for this aim, and those with one solution mostly rate alike.
        if find.is_some() || self.aim.is_just_extreme() {
            self.solutions.insert(form);
        }
        let find = find?;
        self.effort_since_find = 0;
        self.ascent.note_gain();
        Some((find, form))
    }
}
