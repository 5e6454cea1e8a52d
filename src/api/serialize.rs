//! Serde support. Grids and named options are strings, and are checked as they are read.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::logic::{Level, Technique};
use crate::ops::generate::{Kind, Pattern};
use crate::ops::rate::{Measure, Rating};
use crate::ops::solve::SolveMode;
use crate::puzzle::check::obeys_rules;
use crate::puzzle::{PencilMarks, Puzzle, Solution};

/// Implements both traits by way of `Display` and `FromStr`.
macro_rules! as_text {
    ($($type:ty),*) => {$(
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(D::Error::custom)
            }
        }
    )*};
}
as_text!(Puzzle, PencilMarks, Kind, Pattern, Measure, SolveMode, Level, Technique);

impl Serialize for Solution {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Solution {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let grid = Puzzle::deserialize(deserializer)?;
        if !obeys_rules(&grid) {
            return Err(D::Error::custom("a row, column or box of the solution lacks a digit"));
        }
        Ok(Self(grid.0))
    }
}

/// A rating, with nothing for a measure that is not known.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Rating")]
struct Known {
    clues: Option<u8>,
    se: Option<u8>,
    depth: Option<u8>,
    search: Option<u64>,
    level: Option<Level>,
    technique: Option<Technique>,
}

impl Serialize for Rating {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let known = Known {
            clues: self.get(Measure::Clues).and(Some(self.clues)),
            se: self.se,
            depth: self.get(Measure::Depth).and(Some(self.depth)),
            search: self.get(Measure::Search),
            level: self.level,
            technique: self.technique,
        };
        known.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Rating {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (known, unknown) = (Known::deserialize(deserializer)?, Self::default());
        Ok(Self {
            clues: known.clues.unwrap_or(unknown.clues),
            se: known.se,
            depth: known.depth.unwrap_or(unknown.depth),
            search: known.search.unwrap_or(unknown.search),
            level: known.level,
            technique: known.technique,
        })
    }
}
