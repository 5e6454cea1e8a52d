//! The ranges that a puzzle's measures must lie in.

use super::rate::{Measure, Rate, Rating};
use crate::puzzle::Puzzle;
use crate::solver::Backend;

/// The highest rating that is worked out, in tenths. Any above it counts as one more.
pub const HIGHEST_SE: u64 = 44;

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

    fn contains(self, value: u64) -> bool {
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

    pub fn is_any(&self) -> bool {
        self.ranges.is_empty()
    }

    /// What all the ranges of a measure leave.
    pub fn bounds(&self, measure: Measure) -> Bounds {
        let ranges = || self.ranges.iter().filter(|(other, _)| *other == measure);
        Bounds {
            low: ranges().filter_map(|(_, bounds)| bounds.low).max(),
            high: ranges().filter_map(|(_, bounds)| bounds.high).min(),
        }
    }

    pub fn lowest(&self, measure: Measure) -> u64 {
        self.bounds(measure).low.unwrap_or(0)
    }

    /// Whether each puzzle has one solution and this difficulty.
    pub fn admits(&self, backend: Backend, puzzles: &[Puzzle]) -> Vec<bool> {
        let measures: Vec<_> = self.ranges.iter().map(|&(measure, _)| measure).collect();
        let fits = |rating: Rating| {
            self.ranges.iter().all(|&(measure, bounds)| {
                bounds.contains(rating.get(measure).unwrap_or(HIGHEST_SE + 1))
            })
        };
        Rate { measures, se_limit: HIGHEST_SE as u8 }
            .each(backend, puzzles)
            .into_iter()
            .map(|it| it.is_ok_and(fits))
            .collect()
    }
}
