//! Checking answers.

use crate::ops::parallel::{for_ranges, joined};
use crate::ops::verify::{Judgement, Rules};
use crate::puzzle::claim::{Claim, Status};
use crate::puzzle::{Outcome, Puzzle, Solution};
use crate::solver::Backend;

/// What a solver or a model says of a puzzle: a grid, a status, something else, or nothing.
///
/// It converts from a [`Puzzle`], a [`Solution`] or an [`Outcome`]. With the `files` feature,
/// `files::FieldReader` finds one in any text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Answer(pub(crate) Claim);

impl Answer {
    /// No answer at all, which is never right.
    pub const MISSING: Self = Self(Claim::Missing);

    /// Something that is neither a grid nor a status. It is never right.
    #[must_use]
    pub fn other() -> Self {
        Self(Claim::Text { shown: Box::default(), was_puzzle: false })
    }

    /// Its grid, if it has one, with blanks for the cells that hold no digit.
    #[inline]
    pub fn grid(&self) -> Option<&Puzzle> {
        self.0.grid()
    }
}

impl From<Puzzle> for Answer {
    #[inline]
    fn from(grid: Puzzle) -> Self {
        Self(Claim::Grid(grid))
    }
}

impl From<Solution> for Answer {
    fn from(solution: Solution) -> Self {
        Puzzle::from(solution).into()
    }
}

impl From<Outcome> for Answer {
    fn from(outcome: Outcome) -> Self {
        let status = match outcome {
            Outcome::Solved(solution) => return solution.into(),
            Outcome::Multiple => Status::Multiple,
            Outcome::Unsolvable => Status::Unsolvable,
        };
        Self(Claim::Verdict { status, is_alone: true })
    }
}

/// Judges answers as `lanedoku verify` does.
///
/// ```
/// use lanedoku::{Answer, Outcome, Reason, Verifier};
///
/// let puzzles: Vec<_> = lanedoku::generate(1).take(2).collect();
/// let answers = [lanedoku::solve(&puzzles[0]).into(), Answer::from(Outcome::Multiple)];
/// let marks = Verifier::default().verify(&puzzles, &answers);
/// assert!(marks[0].is_right());
/// assert_eq!(marks[1].reason, Some(Reason::WrongVerdict));
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct Verifier(Rules);

impl Verifier {
    /// Whether a verdict must be its status word. By default plain words for it pass too, such as
    /// "Puzzle has no solution."
    pub fn strict(self, is_strict: bool) -> Self {
        Self(Rules { is_strict, ..self.0 })
    }

    /// Whether a solution must be the only one. By default any will do.
    pub fn unique(self, must_be_unique: bool) -> Self {
        Self(Rules { must_be_unique, ..self.0 })
    }

    /// Judges one answer for each puzzle, on the current [rayon] pool.
    ///
    /// # Panics
    ///
    /// If there are not as many answers as puzzles.
    #[must_use]
    pub fn verify(self, puzzles: &[Puzzle], answers: &[Answer]) -> Vec<Judgement> {
        assert_eq!(puzzles.len(), answers.len(), "each puzzle needs one answer");
        let rules = Rules { counts_cells: true, ..self.0 };
        joined(for_ranges(puzzles.len(), |range| {
            let pair = |at: usize| (Some(&puzzles[range.start + at]), &answers[range.start + at].0);
            rules.verify(Backend::fastest(), range.len(), pair)
        }))
    }

    /// Judges the answer to a record that is too damaged to be a puzzle. Only `invalid` is right.
    #[must_use]
    pub fn verify_damaged(self, answer: &Answer) -> Judgement {
        self.0.verify(Backend::fastest(), 1, |_| (None, &answer.0))[0]
    }
}
