//! Making puzzles.

use std::ops::{Bound, Range, RangeBounds};
use std::sync::OnceLock;

use crate::ops::generate::{Design, Kind, Pattern, minimal};
use crate::ops::parallel::{for_ranges, in_pieces, joined};
use crate::ops::rate::Measure;
use crate::ops::series::{Bounds, Series, Unmet};
use crate::puzzle::Puzzle;
use crate::solver::Backend;

/// An endless series of minimal puzzles with one solution each, made on the calling thread.
///
/// A seed gives the same series on every machine and in every release, and the same as
/// `lanedoku generate N --seed SEED`.
///
/// ```
/// let puzzle = lanedoku::generate(1).next().expect("the series is endless");
/// assert_eq!(lanedoku::count(&puzzle, 2), 1);
/// ```
pub fn generate(seed: u64) -> impl Iterator<Item = Puzzle> + Send {
    // Runs double in length, so the first puzzle is cheap and later ones fill the lanes.
    let runs = std::iter::successors(Some(0..1), |run: &std::ops::Range<u64>| {
        Some(run.end..run.end + run.end.min(512))
    });
    runs.flat_map(move |numbers| minimal(Backend::fastest(), seed, numbers))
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
fn bounds(range: &impl RangeBounds<u64>) -> Bounds {
    let low = match range.start_bound() {
        Bound::Included(&low) => Some(low),
        Bound::Excluded(&below) => Some(below.saturating_add(1)),
        Bound::Unbounded => None,
    };
    let high = match range.end_bound() {
        Bound::Included(&u64::MAX) | Bound::Unbounded => None,
        Bound::Included(&high) => Some(high),
        Bound::Excluded(&0) => return Bounds { low: Some(1), high: Some(0) },
        Bound::Excluded(&above) => Some(above - 1),
    };
    Bounds { low, high }
}

/// What `make` gives for each piece of `numbers`, joined in order.
fn in_runs(
    numbers: Range<u64>,
    make: impl Fn(Range<u64>) -> Result<Vec<Puzzle>, Unmet> + Sync + Send,
) -> Result<Vec<Puzzle>, GenerateError> {
    let number = |index: usize| numbers.start + index as u64;
    let failure = OnceLock::new();
    let runs = for_ranges(numbers.clone().count(), |run| {
        // A refusal takes seconds, so later runs do not wait for one of their own.
        if failure.get().is_some() {
            return Vec::new();
        }
        make(number(run.start)..number(run.end)).unwrap_or_else(|unmet| {
            failure.get_or_init(|| unmet);
            Vec::new()
        })
    });
    failure.into_inner().map_or_else(|| Ok(joined(runs)), |unmet| Err(GenerateError(unmet)))
}

impl Generator {
    /// Spreads the numbers of clues evenly over a range.
    pub fn clues(mut self, range: impl RangeBounds<u64>) -> Self {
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
    /// `45..` is all above 4.4.
    pub fn rated(mut self, measure: Measure, range: impl RangeBounds<u64>) -> Self {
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
        in_runs(numbers, |run| self.0.make(Backend::fastest(), seed, run))
    }

    /// Prepares to derive puzzles from these, as `lanedoku generate --from` does. A rating chooses
    /// among them, and a range of clues adds clues. Kinds and patterns do not apply.
    ///
    /// ```
    /// let originals: Vec<_> = lanedoku::generate(1).take(3).collect();
    /// let fuller = lanedoku::Generator::default().clues(40..=40).derived_from(&originals)?;
    /// assert!(fuller.make(1, 0..10)?.iter().all(|puzzle| puzzle.clues() == 40));
    /// # Ok::<(), lanedoku::GenerateError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the options do not go together.
    pub fn derived_from(&self, puzzles: &[Puzzle]) -> Result<Derived, GenerateError> {
        self.0.check(true).map_err(GenerateError)?;
        let originals = in_pieces(puzzles, |piece| self.0.suitable(Backend::fastest(), piece));
        Ok(Derived { series: self.0.clone(), originals })
    }
}

/// A series that goes round some given puzzles, with a random symmetry of each in turn.
#[derive(Clone, Debug)]
pub struct Derived {
    series: Series,
    originals: Vec<Puzzle>,
}

impl Derived {
    /// Those of the given puzzles that suit the options.
    pub fn originals(&self) -> &[Puzzle] {
        &self.originals
    }

    /// Adds the originals of another from the same generator, for puzzles that come in batches.
    ///
    /// # Panics
    ///
    /// If the other has different options.
    pub fn append(&mut self, other: Self) {
        assert_eq!(self.series, other.series, "both must come from one generator");
        self.originals.extend(other.originals);
    }

    /// The puzzles with these numbers in a seed's series.
    ///
    /// # Errors
    ///
    /// If there is no original.
    pub fn make(&self, seed: u64, numbers: Range<u64>) -> Result<Vec<Puzzle>, GenerateError> {
        if self.originals.is_empty() {
            let why = "no puzzle of that kind was given; widen the range, or try other puzzles";
            return Err(GenerateError(Unmet::Request(why)));
        }
        in_runs(numbers, |run| {
            Ok(self.series.derive(Backend::fastest(), seed, run, &self.originals, 0))
        })
    }
}
