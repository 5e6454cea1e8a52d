//! Making puzzles.

use std::ops::{Bound, Range, RangeBounds};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, OnceLock};

use super::data_sets::add_references;
use crate::Pattern;
use crate::logic::{Level, Technique};
use crate::ops::climb::Starts;
use crate::ops::dedup::Finder;
use crate::ops::difficulty::{Bounds, Difficulty};
use crate::ops::generate::{Kind, minimal};
use crate::ops::making::Making;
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

/// Cuts `numbers` into a part for each climb, or else into parts that suit the threads.
fn parts(numbers: Range<u64>, climb_size: Option<u64>) -> Vec<Range<u64>> {
    let number = |index: usize| numbers.start + index as u64;
    match climb_size {
        Some(size) => aligned(numbers, size).collect(),
        None => for_ranges(numbers.clone().count(), |run| number(run.start)..number(run.end)),
    }
}

/// The puzzles of these parts, in order.
fn make_parts(making: &Making, parts: Vec<Range<u64>>) -> Result<Vec<Puzzle>, Unmet> {
    // Threads take the parts in order, since one that runs far ahead would lose its claims.
    let (turns, waiting) = (vec![(); parts.len()], Mutex::new(parts.into_iter()));
    let failure = OnceLock::new();
    let proposals = map_each(turns, |()| {
        // A refusal takes seconds, so later parts do not wait for one of their own.
        let part = waiting.lock().ok()?.next().filter(|_| failure.get().is_none())?;
        making.propose(part).map_err(|unmet| failure.get_or_init(|| unmet)).ok()
    });
    if let Some(unmet) = failure.into_inner() {
        return Err(unmet);
    }
    let mut proposals = Vec::from_iter(proposals.into_iter().flatten());
    proposals.sort_unstable_by_key(|proposal| proposal.numbers.start);
    Ok(joined(proposals.into_iter().map(|it| making.settle(it)).collect::<Result<_, _>>()?))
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

    /// Gives the clues a symmetry, as `--symmetry` does.
    pub fn pattern(mut self, pattern: Pattern) -> Self {
        self.series.design.symmetry = Some(pattern);
        self
    }

    /// Keeps only puzzles with a measure in this range. [`Measure::Se`] is in tenths.
    pub fn rated(mut self, measure: Measure, range: impl RangeBounds<u64>) -> Self {
        self.series.add_range(measure, bounds(&range));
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
    pub fn level(self, level: Level) -> Self {
        self.levels(&[level])
    }

    /// Makes these levels in turn.
    ///
    /// ```
    /// use lanedoku::{Generator, Level, Measure};
    ///
    /// let puzzles = Generator::default().levels(&[Level::Easy, Level::Hard]).make(1, 0..4)?;
    /// assert_eq!(lanedoku::rate(&puzzles, &[Measure::Level])[3].map(|it| it.level), Ok(Some(Level::Hard)));
    /// # Ok::<(), lanedoku::GenerateError>(())
    /// ```
    pub fn levels(mut self, levels: &[Level]) -> Self {
        self.series.take_turns(levels, Difficulty::add_level);
        self
    }

    /// Keeps only puzzles whose hardest step uses this technique.
    ///
    /// ```
    /// let lessons = lanedoku::Generator::default().technique(lanedoku::Technique::XyWing);
    /// assert_eq!(lessons.make(1, 0..3)?.len(), 3);
    /// # Ok::<(), lanedoku::GenerateError>(())
    /// ```
    pub fn technique(self, technique: Technique) -> Self {
        self.techniques(&[technique])
    }

    /// Makes puzzles whose hardest steps use these techniques in turn.
    pub fn techniques(mut self, techniques: &[Technique]) -> Self {
        self.series.take_turns(techniques, Difficulty::add_technique);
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

    /// Gives no puzzle that is equivalent to one of these, or whose solution is. It may be repeated.
    ///
    /// ```
    /// use lanedoku::{Generator, Sameness, duplicates};
    ///
    /// let test = Generator::default().make(1, 0..3)?;
    /// let train = Generator::default().against(&test).make(1, 0..5)?;
    /// assert_eq!(duplicates(&train, &test, Sameness::default()), [false; 5]);
    /// # Ok::<(), lanedoku::GenerateError>(())
    /// ```
    pub fn against(mut self, puzzles: &[Puzzle]) -> Self {
        add_references(self.references(), puzzles);
        self
    }

    /// For the Python package, which adds to them on its own threads.
    #[doc(hidden)]
    pub fn references(&mut self) -> &mut Finder {
        self.series.references.finder()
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

    /// If these options climb, how many consecutive puzzles are found together.
    ///
    /// ```
    /// assert_eq!(lanedoku::Generator::default().clues(18..=18).haul(), Some(50));
    /// assert_eq!(lanedoku::Generator::default().haul(), None);
    /// ```
    #[must_use]
    pub fn haul(&self) -> Option<u64> {
        self.series.climb_size()
    }

    /// The puzzles with these numbers in a seed's series. No two of the series are equivalent, nor
    /// are their solutions if it climbs.
    ///
    /// Climbed puzzles, and those with very few or very many clues, are compared with the ones
    /// before them. Such a series is made from number 0 in each call, so make it in one.
    ///
    /// # Errors
    ///
    /// If the options cannot be met in reasonable time, or by that many distinct puzzles.
    pub fn make(&self, seed: u64, numbers: Range<u64>) -> Result<Vec<Puzzle>, GenerateError> {
        self.make_with(&self.making(seed, numbers.end)?, numbers)
    }

    /// For the Python package, which makes the first `count` puzzles on its own threads.
    #[doc(hidden)]
    pub fn making(&self, seed: u64, count: u64) -> Result<Making, GenerateError> {
        self.series.check(false).map_err(GenerateError)?;
        self.making_from(None, seed, count)
    }

    fn making_from(
        &self,
        starts: Option<Arc<Starts>>,
        seed: u64,
        count: u64,
    ) -> Result<Making, GenerateError> {
        self.series.check_count(count).map_err(GenerateError)?;
        let stop = Arc::clone(&self.stop);
        let watch = move |_, _| !stop.load(Ordering::Relaxed);
        Ok(Making::new(self.series.clone(), seed, Backend::fastest(), starts, watch))
    }

    fn make_with(
        &self,
        making: &Making,
        numbers: Range<u64>,
    ) -> Result<Vec<Puzzle>, GenerateError> {
        let first = if self.series.remembers() && !numbers.is_empty() { 0 } else { numbers.start };
        let parts = parts(first..numbers.end, self.series.climb_size());
        let mut puzzles = make_parts(making, parts).map_err(GenerateError)?;
        puzzles.drain(..(numbers.start - first) as usize);
        Ok(puzzles)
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
            let Series { references, .. } = &self.series;
            let suitable =
                |piece: &_| references.sift(backend, self.series.suitable(backend, piece));
            Starts::unsolved(in_pieces(puzzles, suitable))
        };
        Ok(Derived { generator: self.clone(), originals: Arc::new(originals) })
    }
}

/// A series that goes round some given puzzles, with a random symmetry of each in turn, or
/// that climbs from them.
#[derive(Clone, Debug)]
pub struct Derived {
    generator: Generator,
    originals: Arc<Starts>,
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
        Arc::make_mut(&mut self.originals).append(Arc::unwrap_or_clone(other.originals));
    }

    /// The puzzles with these numbers in a seed's series.
    ///
    /// # Errors
    ///
    /// If there is no original, or a climb fails.
    pub fn make(&self, seed: u64, numbers: Range<u64>) -> Result<Vec<Puzzle>, GenerateError> {
        if let Some(making) = self.making(seed, numbers.end)? {
            return self.generator.make_with(&making, numbers);
        }
        let series = &self.generator.series;
        let derive = |part| series.derive(Backend::fastest(), seed, part, self.originals(), 0);
        Ok(joined(map_each(parts(numbers, None), derive)))
    }

    /// As for a [`Generator`], if it climbs.
    #[doc(hidden)]
    pub fn making(&self, seed: u64, count: u64) -> Result<Option<Making>, GenerateError> {
        if self.originals().is_empty() {
            let why = "no puzzle of that kind was given; widen the range, or try other puzzles";
            return Err(GenerateError(Unmet::Request(why)));
        }
        let climb = || self.generator.making_from(Some(Arc::clone(&self.originals)), seed, count);
        self.generator.series.must_climb.then(climb).transpose()
    }
}
