//! Which bytes of which files belong to one part of a run.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// Part `index` of `count`, from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shard {
    pub index: u32,
    pub count: u32,
}

impl Shard {
    /// The shard's bytes in each of the files, taken end to end. It owns the rows that start there.
    pub fn ranges(self, lengths: &[u64]) -> Vec<Range<u64>> {
        let total: u128 = lengths.iter().map(|&length| u128::from(length)).sum();
        let boundary = |index: u32| (total * u128::from(index) / u128::from(self.count)) as u64;
        let (start, end) = (boundary(self.index - 1), boundary(self.index));
        let mut before = 0;
        let within = |&length: &u64| {
            let place = |offset: u64| offset.saturating_sub(before).min(length);
            let range = place(start)..place(end);
            before += length;
            range
        };
        lengths.iter().map(within).collect()
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let numbers = text.split_once('/').map(|(index, count)| (index.parse(), count.parse()));
        match numbers {
            Some((Ok(index), Ok(count))) if (1..=count).contains(&index) => {
                Ok(Self { index, count })
            }
            _ => Err("expected I/N with I from 1 to N, such as 3/8"),
        }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}
