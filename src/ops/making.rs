//! Makes the new puzzles of a series on any threads, so that none repeats another.
//!
//! Each number has a list of *candidates* that depends only on the seed and the options: its
//! successive draws, or the finds of its climb. Its puzzle is the first candidate that matches no
//! reference and no puzzle with a lower number. So a shorter run is a prefix of a longer one.
//!
//! A thread does not wait for the lower numbers. It *claims* the first candidate that none of them
//! has claimed yet, and so *proposes* a part of the series. If a lower number then takes one of those
//! claims, the loser is made again when its turn comes. Whatever was claimed ends up with that number
//! or a lower one, so the result does not depend on which thread came first.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use super::climb::{Aim, Climber, Starts, Watch};
use super::dedup::Comparison;
use super::distinct::{Claims, forms};
use super::generate::{Kind, OutOfReach, disguise_keeping, draw};
use super::series::{Series, Unmet};
use crate::puzzle::Puzzle;
use crate::puzzle::random::Random;
use crate::solver::Backend;

/// The first attempts are made for a whole part together, which fills the lanes. Later ones are
/// made for one number at a time, so that a kind that has run out is soon refused.
const ATTEMPTS_TOGETHER: u64 = 4;

/// A kind has run out once this many draws for one number have all been taken.
const MOST_ATTEMPTS: u64 = 4096;

/// An aim has run out once a climb has passed over this many more finds than there are lower numbers.
const MOST_PASSED_OVER: u64 = 500;

/// One run of a series.
pub struct Making {
    series: Series,
    /// With the options mixed in.
    seed: u64,
    backend: Backend,
    starts: Option<Arc<Starts>>,
    watch: Box<dyn Fn(u64, u64) -> bool + Send + Sync>,
    claims: Claims,
}

/// A part of a series, which stands unless a lower number takes one of its claims.
pub struct Proposal {
    pub(crate) numbers: Range<u64>,
    pub(crate) puzzles: Vec<Puzzle>,
    claims: Vec<(u128, u64)>,
    /// Whether the watch stopped it, so that some numbers have no puzzle.
    pub(crate) is_cut_short: bool,
}

impl Proposal {
    fn put(&mut self, number: u64, puzzle: Puzzle) {
        self.puzzles[(number - self.numbers.start) as usize] = puzzle;
    }
}

impl Making {
    /// `starts` are the puzzles to climb from, and `watch` is a [`Watch`].
    pub(crate) fn new(
        series: Series,
        seed: u64,
        backend: Backend,
        starts: Option<Arc<Starts>>,
        watch: impl Fn(u64, u64) -> bool + Send + Sync + 'static,
    ) -> Self {
        let (seed, watch) = (series.own_seed(seed), Box::new(watch));
        Self { series, seed, backend, starts, watch, claims: Claims::default() }
    }

    /// The likely puzzles with these numbers. If the series climbs, they must start at a multiple
    /// of its climb size, and be no more than that.
    ///
    /// # Errors
    ///
    /// If they are out of reach.
    pub fn propose(&self, numbers: Range<u64>) -> Result<Proposal, Unmet> {
        let proposal = self.propose_until_stopped(numbers)?;
        if proposal.is_cut_short { Err(OutOfReach::Stopped.into()) } else { Ok(proposal) }
    }

    /// As [`Self::propose`], but a part that the watch stops still has its [finds](Self::finds).
    pub(crate) fn propose_until_stopped(&self, numbers: Range<u64>) -> Result<Proposal, Unmet> {
        self.propose_under(&self.watch, numbers)
    }

    /// Whether [`Self::settle`] has nothing to make again.
    pub fn stands(&self, proposal: &Proposal) -> bool {
        !proposal.is_cut_short && proposal.claims.iter().all(|claim| self.claims.holds(claim))
    }

    /// For a series that climbs: the puzzles of a part that no lower number has taken, by number.
    pub(crate) fn finds(&self, proposal: &Proposal) -> BTreeMap<u64, Puzzle> {
        let held = proposal.claims.iter().filter(|claim| self.claims.holds(claim));
        let puzzle = |number| proposal.puzzles[(number - proposal.numbers.start) as usize];
        held.map(|&(_, number)| (number, puzzle(number))).collect()
    }

    /// The final puzzles of a part. Every part before it must have been settled.
    ///
    /// # Errors
    ///
    /// If they are out of reach.
    pub fn settle(&self, mut proposal: Proposal) -> Result<Vec<Puzzle>, Unmet> {
        // Its finds have been counted once already.
        let watch = |tried, _| (self.watch)(tried, 0);
        while !self.stands(&proposal) {
            if proposal.is_cut_short {
                return Err(OutOfReach::Stopped.into());
            }
            if self.series.climb_size().is_some() {
                // The numbers of a climb share its finds, so they are made together.
                proposal = self.propose_under(&watch, proposal.numbers)?;
            } else {
                let lost = proposal.claims.extract_if(.., |claim| !self.claims.holds(claim));
                let numbers = Vec::from_iter(lost.map(|(_, number)| number));
                self.draw(numbers, &mut proposal)?;
            }
        }
        Ok(proposal.puzzles)
    }

    fn propose_under(&self, watch: Watch<'_>, numbers: Range<u64>) -> Result<Proposal, Unmet> {
        let puzzles = numbers.clone().map(|_| Puzzle::BLANK).collect();
        let mut proposal =
            Proposal { numbers: numbers.clone(), puzzles, claims: Vec::new(), is_cut_short: false };
        let (mut climbed, mut drawn) = (BTreeMap::<_, (Aim, Vec<u64>)>::new(), Vec::new());
        let climbs = self.series.climb_size().is_some();
        for number in numbers {
            let (turn, recipe) = (self.series.turn(number), self.series.recipe(number, 0));
            let may_climb = climbs && recipe.kind == Kind::Unique;
            match may_climb.then(|| self.series.aim(turn, recipe.clues)).flatten() {
                Some(aim) => {
                    climbed.entry((turn, recipe.clues)).or_insert((aim, vec![])).1.push(number)
                }
                None => drawn.push(number),
            }
        }
        for (aim, numbers) in climbed.values() {
            match self.climb(watch, aim, numbers, &mut proposal) {
                Err(OutOfReach::Stopped) => return Ok(Proposal { is_cut_short: true, ..proposal }),
                ended => ended?,
            }
        }
        self.draw(drawn, &mut proposal)?;
        Ok(proposal)
    }

    fn claim(&self, form: u128, number: u64, proposal: &mut Proposal) -> bool {
        let is_granted = self.claims.claim(form, number);
        proposal.claims.extend(is_granted.then_some((form, number)));
        is_granted
    }

    /// Gives these numbers the finds of one climb.
    fn climb(
        &self,
        watch: Watch<'_>,
        aim: &Aim,
        numbers: &[u64],
        proposal: &mut Proposal,
    ) -> Result<(), OutOfReach> {
        let climber = Climber { backend: self.backend, starts: self.starts.as_deref(), watch };
        let (mut climb, mut passed_over) = (climber.start(aim, self.seed, numbers[0]), 0);
        for &number in numbers {
            let find = loop {
                let (find, form) = climb.next_find()?;
                if !self.series.references.have(form) && self.claim(form, number, proposal) {
                    break find;
                }
                passed_over += 1;
                if passed_over > number.saturating_add(MOST_PASSED_OVER) {
                    return Err(OutOfReach::NoNewFind);
                }
            };
            proposal.put(number, disguise_keeping(aim.symmetry, &find, self.seed, number));
            watch(0, 1);
        }
        Ok(())
    }

    fn draw(&self, mut numbers: Vec<u64>, proposal: &mut Proposal) -> Result<(), OutOfReach> {
        let turn = |number: &u64| self.series.turn(*number);
        numbers.sort_unstable_by_key(|number| (turn(number), *number));
        let mut turns = numbers.chunk_by(|one, other| turn(one) == turn(other));
        turns.try_for_each(|numbers| self.draw_alike(numbers.to_vec(), proposal))
    }

    /// For rising numbers that have the same difficulty.
    fn draw_alike(&self, mut left: Vec<u64>, proposal: &mut Proposal) -> Result<(), OutOfReach> {
        for attempt in 0..ATTEMPTS_TOGETHER {
            left = self.attempt(attempt, &left, proposal)?;
        }
        'numbers: for number in left {
            for attempt in ATTEMPTS_TOGETHER..MOST_ATTEMPTS {
                if self.attempt(attempt, &[number], proposal)?.is_empty() {
                    continue 'numbers;
                }
            }
            let recipe = self.series.recipe(number, MOST_ATTEMPTS);
            return Err(OutOfReach::TooFew { recipe, draws: MOST_ATTEMPTS });
        }
        Ok(())
    }

    /// Draws a candidate for each number, and returns the numbers whose candidates are taken.
    fn attempt(
        &self,
        attempt: u64,
        numbers: &[u64],
        proposal: &mut Proposal,
    ) -> Result<Vec<u64>, OutOfReach> {
        let (series, backend) = (&self.series, self.backend);
        let Some(&first) = numbers.first() else { return Ok(Vec::new()) };
        let difficulty = &series.difficulties[series.turn(first)];
        // No puzzle has the number that the later attempts take their seeds from.
        let seed = match attempt {
            0 => self.seed,
            _ => Random::for_draw(self.seed, u64::MAX, attempt).seed(),
        };
        let keep = |puzzles: &[Puzzle]| difficulty.admits(backend, puzzles);
        let wanted = numbers.iter().map(|&number| (number, series.recipe(number, attempt)));
        let puzzles = draw(backend, seed, wanted, (!difficulty.is_any()).then_some(&keep as _))?;

        let mut is_new = series.references.admit(backend, &puzzles);
        let climbs = self.series.climb_size().is_some();
        let may_repeat = |at: &usize| climbs || series.recipe(numbers[*at], 0).may_repeat();
        let watched = Vec::from_iter((0..numbers.len()).filter(|at| is_new[*at] && may_repeat(at)));
        let comparison = if climbs { Comparison::BY_SOLUTION } else { Comparison::BY_PUZZLE };
        let compared = Vec::from_iter(watched.iter().map(|&at| puzzles[at]));
        for (at, form) in watched.into_iter().zip(forms(backend, comparison, &compared)) {
            is_new[at] = self.claim(form, numbers[at], proposal);
        }

        let mut left = Vec::new();
        for ((&number, puzzle), is_new) in numbers.iter().zip(puzzles).zip(is_new) {
            if is_new { proposal.put(number, puzzle) } else { left.push(number) }
        }
        Ok(left)
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicU64, Ordering};

    use super::*;
    use crate::ops::generate::{Clues, Design};
    use crate::ops::parallel::aligned;
    use crate::{Sameness, duplicates};

    /// The puzzles, and how many parts were made again, if the last part is proposed first.
    fn made(making: &Making, parts: &[Range<u64>], is_backwards: bool) -> (Vec<Puzzle>, usize) {
        let propose = |part: &Range<u64>| making.propose(part.clone()).unwrap();
        if !is_backwards {
            let settled = parts.iter().flat_map(|part| making.settle(propose(part)).unwrap());
            return (settled.collect(), 0);
        }
        let proposals = Vec::from_iter(parts.iter().rev().map(propose));
        let lost = proposals.iter().filter(|proposal| !making.stands(proposal)).count();
        (proposals.into_iter().rev().flat_map(|it| making.settle(it).unwrap()).collect(), lost)
    }

    #[test]
    fn a_climb_that_finds_only_references_is_refused() {
        let (backend, mut series) =
            (Backend::fastest(), Series { must_climb: true, ..Series::default() });
        let climber = Climber { backend, starts: None, watch: &|_, _| true };
        let (aim, wanted) = (series.aim(0, None).unwrap(), MOST_PASSED_OVER as usize + 1);
        let finds = climber.climb(&aim, series.own_seed(1), 0, wanted).unwrap();
        let keys = Comparison::BY_SOLUTION.keys(&finds, true);
        let mut first_after = |more: &[_]| {
            series.references.finder().sift(more, 0.., true);
            let making = Making::new(series.clone(), 1, backend, None, |_, _| true);
            making.propose(0..1).map(|proposal| crate::canon(&proposal.puzzles))
        };
        assert_eq!(first_after(&keys[..wanted - 1]), Ok(crate::canon(&finds[wanted - 1..])));
        assert_eq!(first_after(&keys[wanted - 1..]), Err(OutOfReach::NoNewFind.into()));
    }

    #[test]
    fn a_stopped_climb_still_has_its_finds() {
        let design = Design { clues: Some(Clues::exactly(22)), ..Design::default() };
        let series = Series { design, must_climb: true, ..Series::default() };
        let whole = Making::new(series.clone(), 1, Backend::fastest(), None, |_, _| true);
        let found = Arc::new(AtomicU64::new(0));
        let count = Arc::clone(&found);
        let watch = move |_, more| count.fetch_add(more, Ordering::Relaxed) == 0;
        let stopped = Making::new(series, 1, Backend::fastest(), None, watch);
        let proposal = stopped.propose_until_stopped(0..50).unwrap();
        let (finds, found) = (stopped.finds(&proposal), found.load(Ordering::Relaxed) as usize);
        assert!((1..50).contains(&found));
        assert_eq!(
            Vec::from_iter(finds.into_values()),
            whole.propose(0..50).unwrap().puzzles[..found]
        );
        assert_eq!(stopped.settle(proposal), Err(OutOfReach::Stopped.into()));
    }

    #[test]
    fn the_order_of_the_threads_changes_no_puzzle() {
        let backend = Backend::fastest();
        let clues = |fewest, most| Some(Clues { fewest: Some(fewest), most: Some(most) });
        let scarce = Design { kinds: vec![Kind::Multiple], clues: clues(2, 5), symmetry: None };
        let drawn = Series { design: scarce, ..Series::default() };
        let design = Design { clues: clues(23, 25), ..Design::default() };
        let climbed = Series { design, must_climb: true, ..Series::default() };
        let start = Arc::new(Starts::among(backend, &Vec::from_iter(crate::generate(1).take(60))));
        for (series, starts) in [(drawn, None), (climbed, Some(start))] {
            let making = || Making::new(series.clone(), 1, backend, starts.clone(), |_, _| true);
            let parts = Vec::from_iter(aligned(0..300, 50));
            let (puzzles, _) = made(&making(), &parts, false);
            let (backwards, lost) = made(&making(), &parts, true);
            assert!(lost > 0 && puzzles == backwards, "{lost}");
            assert!(!duplicates(&puzzles, &[], Sameness::EquivalentSolution).contains(&true));
            let (shorter, _) = made(&making(), &Vec::from_iter(aligned(0..277, 50)), true);
            assert_eq!(shorter, puzzles[..277]);
        }
    }
}
