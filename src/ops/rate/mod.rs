//! Measures of difficulty that are the same for every engine and every symmetry of a puzzle.

mod depth;
mod hardest;
mod search;
#[cfg(test)]
mod tests;

use super::canon::canon;
use super::solve::SolveMode;
use super::workload::Workload;
use super::{Column, ColumnType, Operation, Parts, Puzzles, Results, Schema};
use crate::logic::bulk::{PencilGrid, Singles};
use crate::logic::{HIGHEST_RATING, Level, Technique};
use crate::puzzle::names::by_name;
use crate::puzzle::{Digits, Outcome, Puzzle};
use crate::solver::{Backend, Found, Goal, Kernel, Simd, solve_each};
pub use depth::{Resistance, resistance};
use hardest::opening;
pub use hardest::{hardest_step, later_steps};
pub use search::first_with_fewest;

/// A limit that no rating passes.
pub const NO_LIMIT: u8 = HIGHEST_RATING;

/// A way to rate a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Measure {
    /// The number of clues
    Clues,
    /// Sudoku Explainer's rating
    Se,
    /// The depth of trial and error that singles need
    Depth,
    /// The branch points in a whole search of the canonical form
    Search,
    /// The named range of Explainer's rating
    Level,
    /// The technique of the hardest step
    Technique,
    /// The highest rating up to the first digit that is placed, which forums call the pearl rating
    Ep,
    /// The first step's rating, which forums call the diamond rating
    Ed,
}

by_name!(Measure);

impl Measure {
    #[doc(hidden)]
    pub const ALL: [Self; 8] = [
        Self::Clues,
        Self::Se,
        Self::Depth,
        Self::Search,
        Self::Level,
        Self::Technique,
        Self::Ep,
        Self::Ed,
    ];

    /// As the command spells it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Clues => "clues",
            Self::Se => "se",
            Self::Depth => "depth",
            Self::Search => "search",
            Self::Level => "level",
            Self::Technique => "technique",
            Self::Ep => "ep",
            Self::Ed => "ed",
        }
    }

    /// Whether it is on Explainer's scale, and so in tenths.
    pub(crate) fn is_rating(self) -> bool {
        self.column_type() == ColumnType::Tenths
    }

    pub(crate) fn column_type(self) -> ColumnType {
        match self {
            Self::Clues | Self::Depth | Self::Search => ColumnType::Integer,
            Self::Se | Self::Ep | Self::Ed => ColumnType::Tenths,
            Self::Level | Self::Technique => ColumnType::Text,
        }
    }
}

/// The measures of a puzzle with one solution. One that was not asked for is `None`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Rating {
    /// The number of clues.
    pub clues: Option<u8>,
    /// Sudoku Explainer's rating in tenths, or `None` if it is not known, as above the limit. A
    /// full grid rates 0.
    pub se: Option<u8>,
    /// The depth of trial and error that singles need.
    pub depth: Option<u8>,
    /// The branch points in a whole search of the canonical form.
    pub search: Option<u64>,
    /// The named range of Explainer's rating. It is known above the limit too.
    pub level: Option<Level>,
    /// The technique of the first step with the highest rating. A full grid has none.
    pub technique: Option<Technique>,
    /// The highest rating up to the first digit that is placed, in tenths, unless it is above the limit.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub ep: Option<u8>,
    /// The first step's rating in tenths, unless it is above the limit.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub ed: Option<u8>,
}

impl Rating {
    /// A measure's value, if it is known. A rating is in tenths, and a level or a technique is
    /// its place in [`Level::ALL`] or [`Technique::ALL`].
    pub fn get(self, measure: Measure) -> Option<u64> {
        match measure {
            Measure::Clues => self.clues.map(u64::from),
            Measure::Se => self.se.map(u64::from),
            Measure::Depth => self.depth.map(u64::from),
            Measure::Search => self.search,
            Measure::Level => self.level.map(|level| level as u64),
            Measure::Technique => self.technique.map(|technique| technique as u64),
            Measure::Ep => self.ep.map(u64::from),
            Measure::Ed => self.ed.map(u64::from),
        }
    }
}

#[derive(Clone)]
pub struct Rate {
    /// Each gets a column.
    pub measures: Vec<Measure>,
    /// In tenths. Above it, ratings and `technique` are not worked out.
    pub se_limit: u8,
}

impl Rate {
    /// Rates each puzzle. An error is [`Outcome::Multiple`] or [`Outcome::Unsolvable`].
    pub fn each(&self, backend: Backend, puzzles: &[Puzzle]) -> Vec<Result<Rating, Outcome>> {
        each_proper(backend, puzzles, |puzzle, solution| self.one(backend, puzzle, solution))
    }

    /// The columns for some ratings.
    pub fn columns(&self, results: &[Result<Rating, Outcome>]) -> Vec<Column> {
        let ratings = || results.iter().map(|result| result.unwrap_or_default());
        let column = |&measure: &Measure| match measure {
            _ if measure.is_rating() => Column::Tenths(
                ratings().map(|it| it.get(measure).map(|tenths| tenths as u8)).collect(),
            ),
            Measure::Level => {
                Column::Words(ratings().map(|it| it.level.map(Level::name)).collect())
            }
            Measure::Technique => {
                Column::Words(ratings().map(|it| it.technique.map(Technique::name)).collect())
            }
            _ => Column::Numbers(ratings().map(|it| it.get(measure).unwrap_or(0)).collect()),
        };
        self.measures.iter().map(column).collect()
    }

    fn wants(&self, measure: Measure) -> bool {
        self.measures.contains(&measure)
    }

    /// The highest rating that has to be worked out, if any has.
    fn needed_limit(&self) -> Option<u8> {
        let needed = |measure: &Measure| match measure {
            Measure::Se | Measure::Technique => Some(self.se_limit),
            Measure::Level => Some(Level::Extreme.ratings().start() - 1),
            _ => None,
        };
        self.measures.iter().filter_map(needed).max()
    }

    /// For a puzzle with one solution.
    pub fn one(&self, backend: Backend, puzzle: &Puzzle, solution: &Digits) -> Rating {
        let (se, technique) = match self.needed_limit() {
            None => (None, None),
            Some(_) if puzzle.is_full() => (Some(0), None),
            Some(limit) => {
                hardest_step(backend, puzzle, limit).map(|it| (it.rating, it.technique)).unzip()
            }
        };
        let is_within_limit = se.is_some_and(|se| se <= self.se_limit);
        let mut rating = backend.run_kernel(SearchKernel { puzzle, solution, rate: self, se });
        rating.clues = self.wants(Measure::Clues).then(|| puzzle.clues() as u8);
        rating.se = se.filter(|_| is_within_limit && self.wants(Measure::Se));
        rating.technique = technique.filter(|_| is_within_limit && self.wants(Measure::Technique));
        rating.level = self.wants(Measure::Level).then(|| se.map_or(Level::Extreme, Level::of));
        if self.wants(Measure::Ep) || self.wants(Measure::Ed) {
            let (first, highest) = opening(backend, puzzle, self.se_limit);
            rating.ed = first.filter(|_| self.wants(Measure::Ed));
            rating.ep = highest.filter(|_| self.wants(Measure::Ep));
        }
        rating
    }
}

impl Operation for Rate {
    fn schema(&self) -> Schema {
        let is_slow =
            self.needed_limit().is_some() || self.measures.iter().any(|it| it.is_rating());
        Schema {
            columns: self.measures.iter().map(|it| (it.name(), it.column_type())).collect(),
            can_fail: true,
            has_spread: true,
            workload: if is_slow { Workload::of_rating(self.se_limit) } else { Workload::LIGHT },
            ..Schema::default()
        }
    }

    fn apply<'a>(&'a self, backend: Backend, puzzles: &'a [Puzzle]) -> Parts<'a> {
        self.results(backend, puzzles).in_one_part()
    }
}

impl Rate {
    fn results(&self, backend: Backend, puzzles: &[Puzzle]) -> Results {
        let results = self.each(backend, puzzles);
        let is_unrated = |(result, puzzle): &(&Result<Rating, _>, &Puzzle)| {
            let lacks = |rating: Rating| self.measures.iter().any(|&it| rating.get(it).is_none());
            result.is_ok_and(lacks) && !puzzle.is_full()
        };
        let unrated = results.iter().zip(puzzles).filter(is_unrated);
        Results {
            unrated: unrated.count() as u64,
            ..Results::of_proper(&results, self.columns(&results))
        }
    }
}

/// Each puzzle's only solution, and then its ratings.
pub struct SolveAndRate(pub Rate);

impl Operation for SolveAndRate {
    fn schema(&self) -> Schema {
        let rating = self.0.schema();
        let columns = [SolveMode::Unique.schema().columns, rating.columns.clone()].concat();
        Schema { columns, has_spread: false, ..rating }
    }

    fn apply<'a>(&'a self, backend: Backend, puzzles: &'a [Puzzle]) -> Parts<'a> {
        let (mut results, rated) = (
            SolveMode::Unique.results(backend, Puzzles::Grids(puzzles)),
            self.0.results(backend, puzzles),
        );
        results.columns.extend(rated.columns);
        Results { unrated: rated.unrated, ..results }.in_one_part()
    }
}

/// What `work` makes of each puzzle that has one solution, and the outcome of each other.
pub fn each_proper<T: Clone>(
    backend: Backend,
    puzzles: &[Puzzle],
    mut work: impl FnMut(&Puzzle, &Digits) -> T,
) -> Vec<Result<T, Outcome>> {
    let mut results = vec![Err(Outcome::Unsolvable); puzzles.len()];
    // One copy of the engines serves every caller.
    let sink: &mut dyn FnMut(usize, &Found) = &mut |index, found| {
        results[index] = match found.outcome() {
            Outcome::Solved(solution) => Ok(work(&puzzles[index], &solution.0)),
            other => Err(other),
        };
    };
    solve_each(backend, Goal::UNIQUE, puzzles, sink);
    results
}

/// Finds `depth` and `search`, if they are wanted.
struct SearchKernel<'a> {
    puzzle: &'a Puzzle,
    solution: &'a Digits,
    rate: &'a Rate,
    se: Option<u8>,
}

impl Kernel for SearchKernel<'_> {
    type Output = Rating;

    fn run<T: Simd>(self, simd: T) -> Rating {
        let Self { puzzle, solution, rate, se } = self;
        let (depth, search) = (rate.wants(Measure::Depth), rate.wants(Measure::Search));
        // Both are 0 if singles suffice, as they do up to a rating of 1.5.
        let mut rating =
            Rating { depth: depth.then_some(0), search: search.then_some(0), ..Rating::default() };
        if (depth || search)
            && se.is_none_or(|se| se > 15)
            && let Some(marks) = stall_of_singles(simd, puzzle)
        {
            if depth {
                // One trial can prove any step that is rated 2.3 or less.
                rating.depth = match se {
                    Some(..=23) => Some(1),
                    _ => Some(depth::beyond_singles(simd, &marks, solution)),
                };
            }
            if search {
                rating.search = Some(search::branch_points(simd, &canon(puzzle)));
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
