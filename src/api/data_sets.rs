//! Comparing and minimizing. Each function uses the current [rayon] pool.

use std::fmt;

use crate::ops;
use crate::ops::dedup::{Key, Seen, solutions_to_compare};
use crate::ops::parallel::in_pieces;
use crate::puzzle::{Outcome, Puzzle};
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
    /// The solution of one is a symmetry of the other's. A puzzle without exactly one solution is
    /// compared as under [`Self::Equivalent`].
    ///
    /// ```
    /// use lanedoku::{Generator, Sameness, duplicates};
    ///
    /// // One seed gives the same solutions whatever the options.
    /// let sparse = Generator::default().clues(30..=30).make(1, 0..2)?;
    /// let dense = Generator::default().clues(36..=36).make(1, 0..2)?;
    /// assert_eq!(duplicates(&sparse, &dense, Sameness::Equivalent), [false; 2]);
    /// assert_eq!(duplicates(&sparse, &dense, Sameness::EquivalentSolution), [true; 2]);
    /// # Ok::<(), lanedoku::GenerateError>(())
    /// ```
    EquivalentSolution,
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
    let mut finder = DuplicateFinder::new(sameness);
    against.chunks(KEYED_TOGETHER).for_each(|part| drop(finder.add(part)));
    let twins = puzzles.chunks(KEYED_TOGETHER).flat_map(|part| finder.add(part));
    twins.map(|twin| twin.is_some()).collect()
}

/// Enough puzzles for every thread, and few enough that their keys take little memory.
const KEYED_TOGETHER: usize = 1 << 16;

/// Finds repeats among puzzles that come a batch at a time, in up to 50 bytes for each distinct one.
///
/// ```
/// use lanedoku::{DuplicateFinder, Sameness};
///
/// let puzzles: Vec<_> = lanedoku::generate(1).take(2).collect();
/// let mut finder = DuplicateFinder::new(Sameness::Equivalent);
/// assert_eq!(finder.add(&puzzles), [None, None]);
/// assert_eq!(finder.add(&lanedoku::augment(&puzzles[1..], 1, 7)), [Some(1)]);
/// ```
pub struct DuplicateFinder {
    sameness: Sameness,
    seen: Seen,
    added: u64,
}

impl DuplicateFinder {
    /// One that has seen no puzzle.
    #[must_use]
    pub fn new(sameness: Sameness) -> Self {
        Self { sameness, seen: Seen::default(), added: 0 }
    }

    /// For each puzzle that is a repeat, the number from 0 of its first twin among all so far.
    pub fn add(&mut self, puzzles: &[Puzzle]) -> Vec<Option<u64>> {
        let is_exact = self.sameness == Sameness::Exact;
        let keys = in_pieces(puzzles, |piece| {
            let solutions = (self.sameness == Sameness::EquivalentSolution)
                .then(|| solutions_to_compare(Backend::fastest(), piece, |_| None));
            Key::of_each(piece, solutions.as_deref(), is_exact)
        });
        let twins = self.seen.sift(&keys, self.added..);
        self.added += keys.len() as u64;
        twins.into_iter().map(|twin| Some(twin?.place)).collect()
    }
}

impl fmt::Debug for DuplicateFinder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "DuplicateFinder({:?}, {} added)", self.sameness, self.added)
    }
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
