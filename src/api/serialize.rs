//! Serde support. Grids and named options are strings, and are checked as they are read.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::logic::{Level, Technique};
use crate::ops::generate::{ClueSymmetry, Kind};
use crate::ops::rate::Measure;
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
as_text!(Puzzle, PencilMarks, Kind, ClueSymmetry, Measure, SolveMode, Level, Technique);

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
