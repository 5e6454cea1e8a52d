//! Drops the clues that a puzzle does not need.

use std::array::from_fn;

use super::generate::{ClueSymmetry, Thinning};
use super::rate::each_proper;
use super::{Column, ColumnType, Operation, Parts, Results, Schema};
use crate::puzzle::random::SplitMix;
use crate::puzzle::{CELLS, Outcome, Puzzle, Solution};
use crate::solver::{Backend, Found, Goal, Next, Query, Tasks, complete};

pub struct Minimize {
    pub seed: Option<u64>,
}

impl Operation for Minimize {
    fn schema(&self) -> Schema {
        Schema { columns: vec![("minimal", ColumnType::Text)], can_fail: true, ..Schema::default() }
    }

    fn apply<'a>(&'a self, backend: Backend, puzzles: &'a [Puzzle]) -> Parts<'a> {
        let results = minimize(backend, puzzles, self.seed);
        let grids = results.iter().map(|result| result.unwrap_or(Puzzle::BLANK)).collect();
        Results::of_proper(&results, vec![Column::Grids(grids)]).in_one_part()
    }
}

/// Tries each puzzle's clues in turn, and drops each one that uniqueness does not need.
///
/// The order is by rows, or with a seed one that depends only on it and the puzzle's cells. The
/// error is [`Outcome::Multiple`] or [`Outcome::Unsolvable`].
pub fn minimize(
    backend: Backend,
    puzzles: &[Puzzle],
    seed: Option<u64>,
) -> Vec<Result<Puzzle, Outcome>> {
    let mut results = Vec::with_capacity(puzzles.len());
    for puzzles in puzzles.chunks(BATCH) {
        let solved = each_proper(backend, puzzles, |&puzzle, &digits| (puzzle, Solution(digits)));
        let mut minimal = minimize_solved(backend, solved.iter().flatten(), seed, None).into_iter();
        let mut next = || minimal.next().expect("each proper puzzle has one");
        results.extend(solved.into_iter().map(|result| result.map(|_| next())));
    }
    results
}

/// [`minimize`] for puzzles that are known to have only these solutions. Under a symmetry, which
/// they must have, clues go in pairs.
pub fn minimize_solved<'a>(
    backend: Backend,
    solved: impl IntoIterator<Item = &'a (Puzzle, Solution)>,
    seed: Option<u64>,
    symmetry: Option<ClueSymmetry>,
) -> Vec<Puzzle> {
    let start = |(puzzle, solution): &(Puzzle, Solution)| {
        let mut thinning = Thinning::new(puzzle, solution.0, order_of(puzzle, seed), symmetry);
        thinning.thin_uniquely_to(None);
        thinning
    };
    let thinnings: Vec<_> = solved.into_iter().map(start).collect();
    complete(backend, Goal::ANY, thinnings).iter().map(|thinning| *thinning.puzzle()).collect()
}

/// Enough to keep the lanes full, and few enough to stay in the cache.
const BATCH: usize = 1024;

fn order_of(puzzle: &Puzzle, seed: Option<u64>) -> [u8; CELLS] {
    match seed {
        Some(seed) => SplitMix::new(seed, puzzle, 0).permutation(),
        None => from_fn(|cell| cell as u8),
    }
}

impl Tasks for Vec<Thinning> {
    fn count(&self) -> usize {
        self.len()
    }

    #[inline]
    fn query(&self, task: usize) -> Option<Query<'_>> {
        self[task].query()
    }

    #[inline]
    fn learn(&mut self, task: usize, found: &Found) -> Next {
        self[task].learn(found);
        if self[task].query().is_some() { Next::AskAgain } else { Next::Done }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ops::generate::add_clues;
    use crate::puzzle::random::Random;
    use crate::{count, generate, solve};

    fn reference(puzzle: &Puzzle, seed: Option<u64>) -> Result<Puzzle, Outcome> {
        let outcome = solve(puzzle);
        outcome.solution().ok_or(outcome)?;
        let mut kept = *puzzle;
        for cell in order_of(puzzle, seed) {
            let mut thinner = kept;
            thinner.0[usize::from(cell)] = 0;
            if count(&thinner, 2) == 1 {
                kept = thinner;
            }
        }
        Ok(kept)
    }

    fn solution_of(puzzle: &Puzzle) -> Solution {
        solve(puzzle).solution().expect("one solution")
    }

    #[test]
    fn grids_of_every_density_match_the_reference() {
        let mut grids = Vec::new();
        for (minimal, clues) in generate(4).zip((0..=81).step_by(3)) {
            let solution = solution_of(&minimal);
            let random_clues = add_clues(&Puzzle::BLANK, &solution, clues, 1, clues as u64);
            let (mut damaged, mut random) = (random_clues, Random::new(2, clues as u64));
            damaged.0[random.below(81)] = random.below(9) as u8 + 1;
            grids.extend([random_clues, damaged, add_clues(&minimal, &solution, clues, 1, 0)]);
        }
        for seed in [None, Some(5)] {
            let expected: Vec<_> = grids.iter().map(|grid| reference(grid, seed)).collect();
            assert!(expected.contains(&Err(Outcome::Multiple)));
            assert!(expected.contains(&Err(Outcome::Unsolvable)));
            assert_eq!(minimize(Backend::fastest(), &grids, seed), expected);
            assert_eq!(minimize(Backend::Portable, &grids[50..], seed), expected[50..]);
        }
    }

    #[test]
    fn a_minimal_puzzle_comes_back_as_it_was() {
        let puzzles: Vec<_> = generate(5).take(20).collect();
        let expected: Vec<_> = puzzles.iter().copied().map(Ok).collect();
        assert_eq!(minimize(Backend::fastest(), &puzzles, Some(1)), expected);
    }

    /// This must never change.
    #[test]
    fn a_seeded_order_is_pinned() {
        let full = Puzzle(solution_of(&generate(1).next().expect("the series is endless")).0);
        let expected =
            "...2..7.18.1.5..9..5......6.3..4.9......2.6..296......1..4..3..58..97......3.....";
        let expected = expected.parse().expect("a puzzle");
        assert_eq!(minimize(Backend::fastest(), &[full], Some(7)), [Ok(expected)]);
    }
}
