//! Drops the clues that a puzzle does not need.

use std::array::from_fn;

use super::generate::Thinning;
use super::{Column, Operation, Puzzles, Results, Schema};
use crate::puzzle::random::SplitMix;
use crate::puzzle::{CELLS, Digits, Outcome, Puzzle, Solution};
use crate::solver::{Backend, Found, Goal, Next, Query, Tasks, complete};

pub struct Minimize {
    pub seed: Option<u64>,
}

impl Operation for Minimize {
    fn schema(&self) -> Schema {
        Schema { names: vec!["minimal"], can_fail: true, ..Schema::default() }
    }

    fn apply(&self, backend: Backend, puzzles: Puzzles<'_>) -> Results {
        let results = minimize(backend, puzzles.grids(), self.seed);
        let grids = results.iter().map(|result| result.unwrap_or(Puzzle::BLANK)).collect();
        Results::of_proper(&results, vec![Column::Grids(grids)])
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
        let stages = puzzles.iter().map(|_| Stage::Solving).collect();
        let batch = complete(backend, Goal::ANY, Minimizing { puzzles, seed, stages });
        results.extend(batch.stages.into_iter().map(Stage::result));
    }
    results
}

/// [`minimize`] for a few puzzles that are known to have only these solutions.
pub fn minimize_solved(
    backend: Backend,
    solved: &[(Puzzle, Solution)],
    seed: u64,
) -> impl Iterator<Item = Puzzle> + use<> {
    let seed = Some(seed);
    let stages = solved.iter().map(|(puzzle, it)| Stage::thinning(puzzle, it.0, seed)).collect();
    let batch = complete(backend, Goal::ANY, Minimizing { puzzles: &[], seed, stages });
    batch.stages.into_iter().flat_map(Stage::result)
}

/// Enough to keep the lanes full, and few enough to stay in the cache.
const BATCH: usize = 1024;

fn order_of(puzzle: &Puzzle, seed: Option<u64>) -> [u8; CELLS] {
    match seed {
        Some(seed) => SplitMix::new(seed, puzzle, 0).permutation(),
        None => from_fn(|cell| cell as u8),
    }
}

#[expect(clippy::large_enum_variant, reason = "nearly every puzzle needs the large one")]
enum Stage {
    Solving,
    Thinning(Thinning),
    Improper(Outcome),
}

impl Stage {
    fn thinning(puzzle: &Puzzle, solution: Digits, seed: Option<u64>) -> Self {
        let mut thinning = Thinning::new(puzzle, solution, order_of(puzzle, seed), None);
        thinning.thin_uniquely_to(None);
        Self::Thinning(thinning)
    }

    fn result(self) -> Result<Puzzle, Outcome> {
        match self {
            Self::Solving => unreachable!("every puzzle is solved first"),
            Self::Thinning(thinning) => Ok(*thinning.puzzle()),
            Self::Improper(outcome) => Err(outcome),
        }
    }
}

struct Minimizing<'a> {
    /// Needed only for those that are still to be solved.
    puzzles: &'a [Puzzle],
    seed: Option<u64>,
    stages: Vec<Stage>,
}

impl Tasks for Minimizing<'_> {
    fn count(&self) -> usize {
        self.stages.len()
    }

    fn query(&self, task: usize) -> Option<Query<'_>> {
        match &self.stages[task] {
            Stage::Solving => Some(Query::new(&self.puzzles[task], Goal::UNIQUE.limit())),
            Stage::Thinning(thinning) => thinning.query(),
            Stage::Improper(_) => None,
        }
    }

    fn learn(&mut self, task: usize, found: &Found) -> Next {
        let stage = &mut self.stages[task];
        if let Stage::Thinning(thinning) = stage {
            thinning.learn(found);
        } else if found.solutions == 1 {
            *stage = Stage::thinning(&self.puzzles[task], found.first, self.seed);
        } else {
            *stage = Stage::Improper(found.outcome());
        }
        if self.query(task).is_some() { Next::AskAgain } else { Next::Done }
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
