//! Rating and explaining. Each function uses the current [rayon] pool.

use crate::logic::Technique;
use crate::ops;
use crate::ops::explain::{Explain, Explanation};
use crate::ops::parallel::in_pieces;
use crate::ops::rate::{Measure, Rate, Rating};
use crate::puzzle::{Outcome, Puzzle};
use crate::solver::Backend;

/// Works out these measures for each puzzle. One without exactly one solution gets its outcome.
///
/// The hardest puzzles take tens of milliseconds each. An [`Explainer`] can set a limit.
///
/// ```
/// use lanedoku::{Level, Measure};
///
/// let puzzle = "...972.85..2...6.4......3...8..9..5.45.2.3.76.7..6..1...6......9.5...2..82.614...";
/// let rating = lanedoku::rate(&[puzzle.parse()?], &[Measure::Clues, Measure::Level])[0].unwrap();
/// assert_eq!((rating.clues, rating.level), (Some(30), Some(Level::Easy)));
/// assert_eq!(rating.search, None);
/// # Ok::<(), lanedoku::ParsePuzzleError>(())
/// ```
#[must_use]
pub fn rate(puzzles: &[Puzzle], measures: &[Measure]) -> Vec<Result<Rating, Outcome>> {
    Explainer::default().rate(puzzles, measures)
}

/// The steps by which a person would solve each puzzle. One without exactly one solution gets its
/// outcome.
///
/// ```
/// let puzzles: Vec<_> = lanedoku::generate(1).take(1).collect();
/// for step in lanedoku::explain(&puzzles).remove(0).unwrap().steps {
///     println!("{}: {}", step.technique, step.text);
/// }
/// ```
#[must_use]
pub fn explain(puzzles: &[Puzzle]) -> Vec<Result<Explanation, Outcome>> {
    Explainer::default().explain(puzzles)
}

/// For each puzzle, its blanks in the order in which [`explain`] fills them, whatever its rating.
///
/// Each is a cell's index from 0 in reading order, with the hardest technique that was used since
/// the blank before it.
///
/// ```
/// let puzzles: Vec<_> = lanedoku::generate(1).take(1).collect();
/// let trace = lanedoku::trace(&puzzles).remove(0).unwrap();
/// assert_eq!(trace.len(), 81 - puzzles[0].clues());
/// ```
#[must_use]
pub fn trace(puzzles: &[Puzzle]) -> Vec<Result<Vec<(u8, Technique)>, Outcome>> {
    in_pieces(puzzles, |piece| ops::explain::trace(Backend::fastest(), piece))
}

/// [`rate`] and [`explain`] with limits.
///
/// ```
/// let puzzles: Vec<_> = lanedoku::generate(1).take(1).collect();
/// let openings = lanedoku::Explainer::default().se_limit(95).steps(1).explain(&puzzles);
/// assert_eq!(openings[0].as_ref().unwrap().steps.len(), 1);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Explainer(Explain);

impl Explainer {
    /// The highest rating to work out, in tenths. By default there is none.
    #[must_use]
    pub fn se_limit(self, se_limit: u8) -> Self {
        Self(Explain { se_limit, ..self.0 })
    }

    /// Keeps only the first steps. For a game in progress, see [`hint`](crate::hint).
    #[must_use]
    pub fn steps(self, most_steps: usize) -> Self {
        Self(Explain { most_steps, ..self.0 })
    }

    /// As [`rate`].
    #[must_use]
    pub fn rate(self, puzzles: &[Puzzle], measures: &[Measure]) -> Vec<Result<Rating, Outcome>> {
        let rate = Rate { measures: measures.to_vec(), se_limit: self.0.se_limit };
        in_pieces(puzzles, |piece| rate.each(Backend::fastest(), piece))
    }

    /// As [`explain`].
    #[must_use]
    pub fn explain(self, puzzles: &[Puzzle]) -> Vec<Result<Explanation, Outcome>> {
        in_pieces(puzzles, |piece| self.0.each(Backend::fastest(), piece))
    }
}
