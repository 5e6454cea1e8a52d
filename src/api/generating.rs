//! Making puzzles.

use std::ops::{Bound, Range, RangeBounds};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use crate::logic::{Level, Technique};
use crate::ops::climb::{Climber, Starts};
use crate::ops::difficulty::Bounds;
use crate::ops::generate::{Kind, Pattern, minimal};
use crate::ops::parallel::{aligned, for_ranges, in_pieces, joined, map_each};
use crate::ops::rate::Measure;
use crate::ops::series::{Series, Unmet};
use crate::ops::suite::{self, TestCase};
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

/// The cases with these numbers in the suite of `lanedoku generate --suite`: the grids that break
/// solvers. Any 25 in a row hold every kind.
///
/// ```
/// for case in lanedoku::suite(1, 0..25) {
///     println!("{} {:?}: {}", case.puzzle, lanedoku::solve(&case.puzzle), case.tests);
/// }
/// ```
#[must_use]
pub fn suite(seed: u64, numbers: Range<u64>) -> Vec<TestCase> {
    let blocks = aligned(numbers, suite::BLOCK).collect();
    joined(map_each(blocks, |block| suite::suite(Backend::fastest(), seed, block)))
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
pub struct Generator {
    series: Series,
    stop: Arc<AtomicBool>,
}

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

/// What `make` gives for each piece of `numbers`, joined in order. No piece cuts a `haul` in two.
fn in_runs(
    numbers: Range<u64>,
    haul: Option<u64>,
    make: impl Fn(Range<u64>) -> Result<Vec<Puzzle>, Unmet> + Sync + Send,
) -> Result<Vec<Puzzle>, GenerateError> {
    let failure = OnceLock::new();
    let make = |run| {
        // A refusal takes seconds, so later runs do not wait for one of their own.
        if failure.get().is_some() {
            return Vec::new();
        }
        make(run).unwrap_or_else(|unmet| {
            failure.get_or_init(|| unmet);
            Vec::new()
        })
    };
    let number = |index: usize| numbers.start + index as u64;
    let runs = match haul {
        Some(haul) => map_each(aligned(numbers.clone(), haul).collect(), make),
        None => for_ranges(numbers.clone().count(), |run| make(number(run.start)..number(run.end))),
    };
    failure.into_inner().map_or_else(|| Ok(joined(runs)), |unmet| Err(GenerateError(unmet)))
}

impl Generator {
    /// Spreads the numbers of clues evenly over a range. Puzzles with 17 to 19 are climbed to.
    pub fn clues(mut self, range: impl RangeBounds<u64>) -> Self {
        self.series.set_clues(bounds(&range));
        self
    }

    /// Makes these kinds in turn.
    pub fn kinds(mut self, kinds: &[Kind]) -> Self {
        self.series.design.kinds = kinds.to_vec();
        self
    }

    /// Gives the clues a pattern.
    pub fn pattern(mut self, pattern: Pattern) -> Self {
        self.series.design.pattern = Some(pattern);
        self
    }

    /// Keeps only puzzles with a measure in this range. [`Measure::Se`] is in tenths.
    pub fn rated(mut self, measure: Measure, range: impl RangeBounds<u64>) -> Self {
        self.series.difficulty.ranges.push((measure, bounds(&range)));
        self
    }

    /// Keeps only puzzles of this level.
    ///
    /// ```
    /// use lanedoku::{Generator, Level, Measure};
    ///
    /// let puzzles = Generator::default().level(Level::Hard).make(1, 0..1)?;
    /// assert_eq!(lanedoku::rate(&puzzles, &[Measure::Level])[0].map(|it| it.level), Ok(Some(Level::Hard)));
    /// # Ok::<(), lanedoku::GenerateError>(())
    /// ```
    pub fn level(mut self, level: Level) -> Self {
        self.series.difficulty.add_level(level);
        self
    }

    /// Keeps only puzzles whose hardest step uses this technique.
    ///
    /// ```
    /// let lessons = lanedoku::Generator::default().technique(lanedoku::Technique::XyWing);
    /// assert_eq!(lessons.make(1, 0..3)?.len(), 3);
    /// # Ok::<(), lanedoku::GenerateError>(())
    /// ```
    pub fn technique(mut self, technique: Technique) -> Self {
        self.series.difficulty.add_technique(technique);
        self
    }

    /// Searches among neighbouring puzzles even for what could be drawn at random, and with no
    /// limit for depth 3 or a rating over 10. [`Self::derived_from`] then climbs from its puzzles.
    ///
    /// ```
    /// let sparse = lanedoku::Generator::default().clues(20..=20).climb().make(1, 0..5)?;
    /// assert!(sparse.iter().all(|puzzle| puzzle.clues() == 20));
    /// # Ok::<(), lanedoku::GenerateError>(())
    /// ```
    pub fn climb(mut self) -> Self {
        self.series.must_climb = true;
        self
    }

    /// Makes every climb fail soon after another thread sets `flag`.
    ///
    /// ```
    /// use std::sync::{Arc, atomic::AtomicBool};
    ///
    /// let stop = Arc::new(AtomicBool::new(true));
    /// assert!(lanedoku::Generator::default().clues(17..=17).until(stop).make(1, 0..1).is_err());
    /// ```
    pub fn until(mut self, flag: Arc<AtomicBool>) -> Self {
        self.stop = flag;
        self
    }

    /// If these options climb, how many consecutive puzzles are found together. To make a series in
    /// parts without climbing twice, cut it at multiples of this.
    ///
    /// ```
    /// assert_eq!(lanedoku::Generator::default().clues(18..=18).haul(), Some(50));
    /// assert_eq!(lanedoku::Generator::default().haul(), None);
    /// ```
    #[must_use]
    pub fn haul(&self) -> Option<u64> {
        self.series.haul()
    }

    /// The puzzles with these numbers in a seed's series.
    ///
    /// # Errors
    ///
    /// If the options cannot be met in reasonable time.
    pub fn make(&self, seed: u64, numbers: Range<u64>) -> Result<Vec<Puzzle>, GenerateError> {
        self.series.check(false).map_err(GenerateError)?;
        self.make_from(None, seed, numbers)
    }

    fn make_from(
        &self,
        starts: Option<&Starts>,
        seed: u64,
        numbers: Range<u64>,
    ) -> Result<Vec<Puzzle>, GenerateError> {
        in_runs(numbers, self.haul(), |run| {
            let watch = &|_, _| !self.stop.load(Ordering::Relaxed);
            self.series.make(Climber { backend: Backend::fastest(), starts, watch }, seed, run)
        })
    }

    /// Prepares to derive puzzles from these, as `lanedoku generate --from` does. A rating chooses
    /// among them, and a range of clues adds clues. Kinds and patterns do not apply.
    ///
    /// After [`Self::climb`], the series climbs from these puzzles instead, to ones whose solutions
    /// are equivalent to none of theirs.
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
        self.series.check(true).map_err(GenerateError)?;
        let backend = Backend::fastest();
        let originals = if self.series.must_climb {
            Starts::among(backend, puzzles)
        } else {
            Starts::unsolved(in_pieces(puzzles, |piece| self.series.suitable(backend, piece)))
        };
        Ok(Derived { generator: self.clone(), originals })
    }
}

/// A series that goes round some given puzzles, with a random symmetry of each in turn, or
/// that climbs from them.
#[derive(Clone, Debug)]
pub struct Derived {
    generator: Generator,
    originals: Starts,
}

impl Derived {
    /// Those of the given puzzles that suit the options.
    pub fn originals(&self) -> &[Puzzle] {
        &self.originals.puzzles
    }

    /// Adds the originals of another from the same generator, for puzzles that come in batches.
    ///
    /// # Panics
    ///
    /// If the other has different options.
    pub fn append(&mut self, other: Self) {
        assert_eq!(
            self.generator.series, other.generator.series,
            "both must come from one generator"
        );
        self.originals.append(other.originals);
    }

    /// The puzzles with these numbers in a seed's series.
    ///
    /// # Errors
    ///
    /// If there is no original, or a climb fails.
    pub fn make(&self, seed: u64, numbers: Range<u64>) -> Result<Vec<Puzzle>, GenerateError> {
        if self.originals().is_empty() {
            let why = "no puzzle of that kind was given; widen the range, or try other puzzles";
            return Err(GenerateError(Unmet::Request(why)));
        }
        let series = &self.generator.series;
        if series.must_climb {
            return self.generator.make_from(Some(&self.originals), seed, numbers);
        }
        in_runs(numbers, None, |run| {
            Ok(series.derive(Backend::fastest(), seed, run, self.originals(), 0))
        })
    }
}
