//! Comparing, splitting and minimizing. Each function uses the current [rayon] pool.

use std::fmt;

use crate::ops;
use crate::ops::dedup::{Comparison, Finder};
use crate::ops::parallel::in_pieces;
use crate::ops::split::{ShareError, Split};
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
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Sameness {
    /// One is a symmetry of the other.
    Equivalent,
    /// They have the same cells.
    Exact,
    /// The solution of one is a symmetry of the other's. A puzzle without exactly one solution is
    /// compared as under [`Self::Equivalent`].
    EquivalentSolution,
    /// [`Self::EquivalentSolution`] with the puzzles that are compared against, and
    /// [`Self::Equivalent`] among the rest. This is what `lanedoku dedup` does.
    ///
    /// ```
    /// use lanedoku::{Generator, Sameness, duplicates};
    ///
    /// let test: Vec<_> = lanedoku::generate(1).take(2).collect();
    /// let train = Generator::default().clues(40..=40).derived_from(&test)?.make(1, 0..2)?;
    /// assert_eq!(duplicates(&train, &test, Sameness::default()), [true; 2]);
    /// assert_eq!(duplicates(&train, &test, Sameness::Equivalent), [false; 2]);
    /// # Ok::<(), lanedoku::GenerateError>(())
    /// ```
    #[default]
    EquivalentOrLeaked,
}

impl Sameness {
    fn comparison(self, has_references: bool) -> Comparison {
        match self {
            Self::Equivalent => Comparison::BY_PUZZLE,
            Self::Exact => Comparison::new(None, true, has_references),
            Self::EquivalentSolution => Comparison::BY_SOLUTION,
            Self::EquivalentOrLeaked => Comparison::new(None, false, has_references),
        }
    }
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
    let mut finder = DuplicateFinder::against(against, sameness);
    let twins = puzzles.chunks(KEYED_TOGETHER).flat_map(|part| finder.add(part));
    twins.map(|twin| twin.is_some()).collect()
}

/// Enough puzzles for every thread, and few enough that their keys take little memory.
const KEYED_TOGETHER: usize = 1 << 16;

/// Adds references to a finder, in the places from 0.
pub(super) fn add_references(finder: &mut Finder, references: &[Puzzle]) {
    let (comparison, mut places) = (finder.comparison(), 0..);
    for part in references.chunks(KEYED_TOGETHER) {
        finder.sift(&in_pieces(part, |piece| comparison.keys(piece, true)), &mut places, true);
    }
}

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
    finder: Finder,
    added: u64,
}

impl DuplicateFinder {
    /// One that has seen no puzzle.
    #[must_use]
    pub fn new(sameness: Sameness) -> Self {
        Self::against(&[], sameness)
    }

    /// One that has seen these puzzles, as the set that the rest are compared against.
    #[must_use]
    pub fn against(references: &[Puzzle], sameness: Sameness) -> Self {
        let mut finder = Finder::new(sameness.comparison(!references.is_empty()));
        add_references(&mut finder, references);
        Self { sameness, finder, added: references.len() as u64 }
    }

    /// For each puzzle that is a repeat, the number from 0 of its first twin among all so far.
    pub fn add(&mut self, puzzles: &[Puzzle]) -> Vec<Option<u64>> {
        let comparison = self.finder.comparison();
        let keys = in_pieces(puzzles, |piece| comparison.keys(piece, false));
        let twins = self.finder.sift(&keys, self.added.., false);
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

/// Each puzzle's part, as an index into `shares`. No two parts share a puzzle or a solution, even in
/// disguise, and a puzzle's part does not depend on the others.
///
/// ```
/// let puzzles: Vec<_> = lanedoku::generate(1).take(20).collect();
/// let parts = lanedoku::split(&puzzles, &[0.8, 0.2], 0)?;
/// assert_eq!(lanedoku::split(&lanedoku::augment(&puzzles, 1, 7), &[0.8, 0.2], 0)?, parts);
/// # Ok::<(), lanedoku::ShareError>(())
/// ```
///
/// # Errors
///
/// Unless the shares are above 0 and add up to 1.
pub fn split(puzzles: &[Puzzle], shares: &[f64], seed: u64) -> Result<Vec<usize>, ShareError> {
    let split = Split::new(shares, seed)?;
    Ok(in_pieces(puzzles, |piece| {
        split.place(Backend::fastest(), piece, &[]).iter().map(|it| it.part).collect()
    }))
}
