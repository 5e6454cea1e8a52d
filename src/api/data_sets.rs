//! The data-set commands, as functions over slices. Each uses the current [rayon] pool.

use std::ops::{Range, RangeInclusive};

use rayon::prelude::*;

use crate::ops::augment::{each_copy, image};
use crate::ops::dedup::{Key, Seen};
use crate::ops::generate::{Design, Kind, Pattern};
use crate::ops::parallel::{in_pieces, piece_length};
use crate::ops::rate::{Measure, Rating};
use crate::ops::series::{Bounds, Series, Unmet};
use crate::ops::solutions::Solutions;
use crate::ops::{self, Column, Operation, Puzzles};
use crate::puzzle::claim::Status;
use crate::puzzle::{Outcome, Puzzle, Solution};
use crate::solver::Backend;

/// Each grid's canonical form: of all its symmetries, the smallest as an 81-digit number.
///
/// ```
/// let puzzles: Vec<_> = lanedoku::generate(1).take(1).collect();
/// let forms = lanedoku::canon(&lanedoku::augment(&puzzles, 2, 7));
/// assert_eq!(forms[0], forms[1]);
/// ```
#[must_use]
pub fn canon(puzzles: &[Puzzle]) -> Vec<Puzzle> {
    in_pieces(puzzles, ops::canon::canon_each)
}

/// What makes two puzzles the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Sameness {
    /// One is a symmetry of the other.
    Equivalent,
    /// They have the same cells.
    Exact,
}

/// For each puzzle, whether it repeats an earlier one or one in `against`.
///
/// ```
/// use lanedoku::{Sameness, augment, duplicates};
///
/// let puzzles: Vec<_> = lanedoku::generate(1).take(2).collect();
/// let copies = augment(&puzzles, 2, 7);
/// assert_eq!(duplicates(&copies, &puzzles[1..], Sameness::Equivalent), [false, true, true, true]);
/// assert_eq!(duplicates(&copies, &puzzles, Sameness::Exact), [false; 4]);
/// ```
#[must_use]
pub fn duplicates(puzzles: &[Puzzle], against: &[Puzzle], sameness: Sameness) -> Vec<bool> {
    let mut seen = Seen::default();
    let mut sift = |puzzles: &[Puzzle]| {
        seen.repeats(&in_pieces(puzzles, |piece| Key::of_each(piece, sameness == Sameness::Exact)))
    };
    against.chunks(1 << 16).for_each(|part| drop(sift(part)));
    puzzles.chunks(1 << 16).flat_map(sift).collect()
}

/// Works out these measures for each puzzle. One without exactly one solution gets its outcome.
///
/// ```
/// use lanedoku::Measure;
///
/// let puzzle = "...972.85..2...6.4......3...8..9..5.45.2.3.76.7..6..1...6......9.5...2..82.614...";
/// let rating = lanedoku::rate(&[puzzle.parse()?], &[Measure::Clues, Measure::Depth])[0];
/// assert_eq!(rating.map(|rating| rating.clues), Ok(30));
/// # Ok::<(), lanedoku::ParsePuzzleError>(())
/// ```
#[must_use]
pub fn rate(puzzles: &[Puzzle], measures: &[Measure]) -> Vec<Result<Rating, Outcome>> {
    in_pieces(puzzles, |piece| ops::rate::rate(Backend::fastest(), piece, measures))
}

/// Each puzzle `times` times running, under random symmetries, as `lanedoku augment` gives them.
#[must_use]
pub fn augment(puzzles: &[Puzzle], times: u64, seed: u64) -> Vec<Puzzle> {
    in_pieces(puzzles, |piece| {
        let (mut copies, backend) = (Vec::new(), Backend::fastest());
        each_copy(piece, times, seed, |at, it| copies.push(image(backend, it, &piece[at])));
        copies
    })
}

/// The same puzzles as [`augment`] gives, each with its solution under the same symmetry.
///
/// ```
/// let puzzle = lanedoku::generate(1).next().expect("the series is endless");
/// let solution = lanedoku::solve(&puzzle).solution().expect("one solution");
/// for (puzzle, solution) in lanedoku::augment_pairs(&[(puzzle, solution)], 3, 7) {
///     assert_eq!(lanedoku::solve(&puzzle).solution(), Some(solution));
/// }
/// ```
#[must_use]
pub fn augment_pairs(
    pairs: &[(Puzzle, Solution)],
    times: u64,
    seed: u64,
) -> Vec<(Puzzle, Solution)> {
    in_pieces(pairs, |piece| {
        let (puzzles, mut copies) = (Vec::from_iter(piece.iter().map(|pair| pair.0)), Vec::new());
        let backend = Backend::fastest();
        each_copy(&puzzles, times, seed, |at, it| {
            let solution = image(backend, it, &Puzzle(piece[at].1.0));
            copies.push((image(backend, it, &puzzles[at]), Solution(solution.0)));
        });
        copies
    })
}

/// Drops each clue that uniqueness does not need, trying them in row order or, with a seed, in a
/// random one. A puzzle without exactly one solution gets its outcome.
///
/// ```
/// let minimal: Vec<_> = lanedoku::generate(1).take(1).collect();
/// assert_eq!(lanedoku::minimize(&minimal, None), [Ok(minimal[0])]);
/// ```
#[must_use]
pub fn minimize(puzzles: &[Puzzle], seed: Option<u64>) -> Vec<Result<Puzzle, Outcome>> {
    in_pieces(puzzles, |piece| ops::minimize::minimize(Backend::fastest(), piece, seed))
}

/// Each puzzle's solutions in rising order, or `None` if it has more than `limit`.
///
/// ```
/// let puzzles = [lanedoku::generate(1).next().expect("it is endless"), ".".repeat(81).parse()?];
/// let lists = lanedoku::solutions(&puzzles, 10);
/// assert_eq!((lists[0].as_ref().map(Vec::len), &lists[1]), (Some(1), &None));
/// # Ok::<(), lanedoku::ParsePuzzleError>(())
/// ```
#[must_use]
pub fn solutions(puzzles: &[Puzzle], limit: u64) -> Vec<Option<Vec<Solution>>> {
    in_pieces(puzzles, |piece| {
        let mut lists = Vec::new();
        while lists.len() < piece.len() {
            let results = Solutions { limit }
                .apply(Backend::fastest(), Puzzles::Grids(&piece[lists.len()..]));
            let [Column::Grids(grids)] = &results.columns[..] else {
                unreachable!("it lists grids")
            };
            lists.extend(results.status.iter().enumerate().map(|(at, status)| match status {
                Status::Solved => {
                    Some(grids[results.rows_of(at)].iter().map(|it| Solution(it.0)).collect())
                }
                Status::TooMany => None,
                _ => Some(Vec::new()),
            }));
        }
        lists
    })
}

/// The options of `lanedoku generate`. The default gives what [`generate`](crate::generate) does.
///
/// ```
/// use lanedoku::{Generator, Measure, Pattern};
///
/// let easy = Generator::default().clues(28..=32).pattern(Pattern::Mirror).rated(Measure::Depth, 0..=0);
/// assert_eq!(easy.make(1, 0..10)?.len(), 10);
/// # Ok::<(), lanedoku::GenerateError>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Generator(Series);

/// Why a [`Generator`] cannot make what was asked for.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct GenerateError(Unmet);

/// A range up to `u64::MAX` has no upper end.
fn bounds(range: &RangeInclusive<u64>) -> Bounds {
    Bounds { low: Some(*range.start()), high: Some(*range.end()).filter(|&high| high < u64::MAX) }
}

impl Generator {
    /// Spreads the numbers of clues evenly over a range.
    pub fn clues(mut self, range: RangeInclusive<u64>) -> Self {
        self.0.set_clues(bounds(&range));
        self
    }

    /// Makes these kinds in turn.
    pub fn kinds(self, kinds: &[Kind]) -> Self {
        Self(Series { design: Design { kinds: kinds.to_vec(), ..self.0.design }, ..self.0 })
    }

    /// Gives the clues a pattern.
    pub fn pattern(mut self, pattern: Pattern) -> Self {
        self.0.design.pattern = Some(pattern);
        self
    }

    /// Keeps only puzzles with a measure in this range. [`Measure::Se`] is in tenths, and
    /// `45..=u64::MAX` is all above 4.4.
    pub fn rated(mut self, measure: Measure, range: RangeInclusive<u64>) -> Self {
        self.0.difficulty.push((measure, bounds(&range)));
        self
    }

    /// The puzzles with these numbers in a seed's series.
    ///
    /// # Errors
    ///
    /// If the options cannot be met in reasonable time.
    pub fn make(&self, seed: u64, numbers: Range<u64>) -> Result<Vec<Puzzle>, GenerateError> {
        self.0.check(false).map_err(GenerateError)?;
        let length = piece_length(numbers.clone().count());
        let starts: Vec<_> = numbers.clone().step_by(length).collect();
        let make = |&start: &u64| {
            self.0.make(
                Backend::fastest(),
                seed,
                start..numbers.end.min(start.saturating_add(length as u64)),
            )
        };
        let runs: Result<Vec<_>, _> = starts.par_iter().map(make).collect();
        Ok(runs.map_err(GenerateError)?.concat())
    }
}
