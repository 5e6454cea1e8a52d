//! Measures of difficulty that are the same for every engine and every symmetry of a puzzle.

mod cells;
mod depth;
mod layers;
mod marks;
mod se;
mod search;
#[cfg(test)]
mod tests;

use super::canon::canon;
use super::{Column, Operation, Puzzles, Results, Schema};
use crate::puzzle::names::by_name;
use crate::puzzle::{Digits, Outcome, Puzzle};
use crate::solver::{Backend, Goal, Kernel, Simd, solve_each};
use marks::{PencilGrid, Singles};

/// A way to rate a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Measure {
    /// The number of clues
    Clues,
    /// Sudoku Explainer's rating, up to 4.4
    Se,
    /// The depth of trial and error that singles need
    Depth,
    /// The branch points in a whole search of the canonical form
    Search,
}

by_name!(Measure);

impl Measure {
    #[doc(hidden)]
    pub const ALL: [Self; 4] = [Self::Clues, Self::Se, Self::Depth, Self::Search];

    /// As the command spells it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Clues => "clues",
            Self::Se => "se",
            Self::Depth => "depth",
            Self::Search => "search",
        }
    }
}

/// The measures of a puzzle with one solution.
///
/// One that was not asked for keeps its default, which no puzzle has: `None`, or the type's
/// largest value. [`Rating::get`] gives `None` for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Rating {
    /// The number of clues.
    pub clues: u8,
    /// Sudoku Explainer's rating in tenths, or `None` if it is not known, as above 4.4. A full grid
    /// rates 0.
    pub se: Option<u8>,
    /// The depth of trial and error that singles need.
    pub depth: u8,
    /// The branch points in a whole search of the canonical form.
    pub search: u64,
}

impl Default for Rating {
    fn default() -> Self {
        Self { clues: u8::MAX, se: None, depth: u8::MAX, search: u64::MAX }
    }
}

impl Rating {
    /// A measure's value, if it is known. [`Measure::Se`] is in tenths.
    pub fn get(self, measure: Measure) -> Option<u64> {
        let known = |value: u8| (value != u8::MAX).then_some(value.into());
        match measure {
            Measure::Clues => known(self.clues),
            Measure::Se => self.se.map(u64::from),
            Measure::Depth => known(self.depth),
            Measure::Search => Some(self.search).filter(|&search| search != u64::MAX),
        }
    }
}

/// A column for each of these measures.
pub struct Rate(pub Vec<Measure>);

impl Operation for Rate {
    fn schema(&self) -> Schema {
        let names = self.0.iter().map(|measure| measure.name()).collect();
        Schema { names, can_fail: true, has_spread: true, ..Schema::default() }
    }

    fn apply(&self, backend: Backend, puzzles: Puzzles<'_>) -> Results {
        let results = rate(backend, puzzles.grids(), &self.0);
        let ratings = || results.iter().map(|result| result.unwrap_or_default());
        let column = |&measure: &Measure| match measure {
            Measure::Se => Column::Tenths(ratings().map(|rating| rating.se).collect()),
            _ => Column::Numbers(ratings().map(|it| it.get(measure).unwrap_or(0)).collect()),
        };
        Results::of_proper(&results, self.0.iter().map(column).collect())
    }
}

/// Rates each puzzle. An error is [`Outcome::Multiple`] or [`Outcome::Unsolvable`].
pub fn rate(
    backend: Backend,
    puzzles: &[Puzzle],
    measures: &[Measure],
) -> Vec<Result<Rating, Outcome>> {
    let mut ratings = vec![Err(Outcome::Unsolvable); puzzles.len()];
    solve_each(backend, Goal::UNIQUE, puzzles, |index, found| {
        ratings[index] = match found.outcome() {
            Outcome::Solved(solution) => {
                let puzzle = &puzzles[index];
                Ok(backend.run_kernel(RatingKernel { puzzle, solution: &solution.0, measures }))
            }
            other => Err(other),
        };
    });
    ratings
}

/// A puzzle with one solution, and what to find out about it.
struct RatingKernel<'a> {
    puzzle: &'a Puzzle,
    solution: &'a Digits,
    measures: &'a [Measure],
}

impl Kernel for RatingKernel<'_> {
    type Output = Rating;

    fn run<T: Simd>(self, simd: T) -> Rating {
        let Self { puzzle, solution, measures } = self;
        let [clues, se, depth, search] = Measure::ALL.map(|measure| measures.contains(&measure));
        let mut rating = Rating::default();
        if clues {
            rating.clues = puzzle.clues() as u8;
        }
        if se {
            rating.se = se::rating(simd, puzzle);
        }
        // Both are 0 if singles suffice, as they do up to a rating of 1.5.
        if depth {
            rating.depth = 0;
        }
        if search {
            rating.search = 0;
        }
        if (depth || search)
            && rating.se.is_none_or(|se| se > 15)
            && let Some(marks) = stall_of_singles(simd, puzzle)
        {
            if depth {
                // One trial can prove any step that is rated 2.3 or less.
                rating.depth = match rating.se {
                    Some(..=23) => 1,
                    _ => depth::beyond_singles(simd, &marks, solution),
                };
            }
            if search {
                rating.search = search::branch_points(simd, &canon(puzzle));
            }
        }
        rating
    }
}

fn stall_of_singles(simd: impl Simd, puzzle: &Puzzle) -> Option<PencilGrid> {
    simd.enter(
        #[inline(always)]
        || {
            let mut marks = PencilGrid::new(puzzle);
            (marks.apply_singles() == Singles::Stall).then_some(marks)
        },
    )
}
