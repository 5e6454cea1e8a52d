//! The ranges that a puzzle's measures must lie in.

use super::rate::{Measure, Rate, Rating};
use crate::logic::{HIGHEST_RATING, Level, Technique};
use crate::puzzle::Puzzle;
use crate::solver::Backend;

/// A range with both ends included. Either may be open.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Bounds {
    pub low: Option<u64>,
    pub high: Option<u64>,
}

impl Bounds {
    /// A rating in tenths, if it is a whole number of them.
    pub fn tenths(rating: f64) -> Option<u64> {
        let tenths = (rating * 10.0).round();
        (tenths >= 0.0 && (tenths - rating * 10.0).abs() < 1e-4).then_some(tenths as u64)
    }

    pub fn is_empty(self) -> bool {
        self.low.zip(self.high).is_some_and(|(low, high)| low > high)
    }

    pub fn contains(self, value: u64) -> bool {
        self.low.is_none_or(|low| low <= value) && self.high.is_none_or(|high| value <= high)
    }
}

/// `se` is in tenths. The default admits every puzzle.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Difficulty {
    pub ranges: Vec<(Measure, Bounds)>,
}

impl Difficulty {
    pub fn at_least(measure: Measure, low: u64) -> Self {
        Self { ranges: vec![(measure, Bounds { low: Some(low), high: None })] }
    }

    pub fn add_level(&mut self, level: Level) {
        let (low, high) = level.ratings().into_inner();
        let high = (high < HIGHEST_RATING).then_some(high.into());
        self.ranges.push((Measure::Se, Bounds { low: Some(low.into()), high }));
    }

    /// Asks for it in the hardest step.
    pub fn add_technique(&mut self, technique: Technique) {
        let code = Some(technique as u64);
        self.ranges.push((Measure::Technique, Bounds { low: code, high: code }));
    }

    pub fn is_any(&self) -> bool {
        self.ranges.is_empty()
    }

    /// Whether it asks for easy puzzles, and for none that are harder.
    pub fn is_easy(&self) -> bool {
        self.ratings().high.is_some_and(|high| high <= u64::from(*Level::Easy.ratings().end()))
    }

    /// What all the ranges of a measure leave.
    pub fn bounds(&self, measure: Measure) -> Bounds {
        let ranges = || self.ranges.iter().filter(|(other, _)| *other == measure);
        Bounds {
            low: ranges().filter_map(|(_, bounds)| bounds.low).max(),
            high: ranges().filter_map(|(_, bounds)| bounds.high).min(),
        }
    }

    /// The techniques that it leaves for the hardest step, or none if it does not ask for any.
    pub fn techniques(&self) -> impl Iterator<Item = Technique> + use<> {
        let codes = self.bounds(Measure::Technique);
        let is_asked =
            move |it: &Technique| codes != Bounds::default() && codes.contains(*it as u64);
        Technique::RATED.iter().copied().filter(is_asked)
    }

    /// Whether it leaves only techniques that can be no puzzle's hardest.
    pub fn asks_for_unrated_technique(&self) -> bool {
        self.bounds(Measure::Technique) != Bounds::default() && self.techniques().next().is_none()
    }

    /// The ratings that it leaves, also by asking for a technique.
    pub fn ratings(&self) -> Bounds {
        let own = self.bounds(Measure::Se);
        let low = self.techniques().map(|it| it.base_rating().into()).min();
        let high = self.techniques().map(|it| highest_rating(it).into()).max();
        Bounds { low: own.low.max(low), high: own.high.into_iter().chain(high).min() }
    }

    pub fn lowest(&self, measure: Measure) -> u64 {
        self.bounds(measure).low.unwrap_or(0)
    }

    /// Whether each puzzle has one solution and this difficulty.
    pub fn admits(&self, backend: Backend, puzzles: &[Puzzle]) -> Vec<bool> {
        let measures = self.ranges.iter().map(|&(measure, _)| measure).collect();
        let rate = Rate { measures, se_limit: self.se_limit() };
        let fits = |rating: Rating| {
            self.ranges.iter().all(|&(measure, bounds)| match rating.get(measure) {
                Some(value) => bounds.contains(value),
                None => measure.is_rating() && bounds.contains(u64::from(rate.se_limit) + 1),
            })
        };
        rate.each(backend, puzzles).into_iter().map(|it| it.is_ok_and(fits)).collect()
    }

    /// The highest rating that has to be told from those above it. The lower, the quicker.
    pub fn se_limit(&self) -> u8 {
        let needed = |&(measure, Bounds { low, high }): &(Measure, Bounds)| match measure {
            _ if measure.is_rating() => high.unwrap_or(low.unwrap_or(0).saturating_sub(1)),
            Measure::Technique => {
                self.techniques().map(highest_rating).max().unwrap_or(HIGHEST_RATING).into()
            }
            _ => 0,
        };
        self.ranges.iter().map(needed).max().unwrap_or(0).min(HIGHEST_RATING.into()) as u8
    }
}

/// No step of this technique or an easier one rates higher.
fn highest_rating(technique: Technique) -> u8 {
    /// What the length of a chain through every candidate would add.
    const LONGEST: u8 = 17;
    let basic = Technique::XyzWing.base_rating();
    match technique.base_rating() {
        _ if technique == Technique::NestedChains => HIGHEST_RATING,
        rating if rating <= basic => basic,
        rating => rating + LONGEST,
    }
}
