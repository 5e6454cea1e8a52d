//! Suits the guessing to the batch, by how its puzzles have gone so far. No answer depends on it.

/// Guessing orders pays where a puzzle takes at least this many rounds of guessing cells.
const LONG_SEARCH: usize = 20;

#[derive(Default)]
pub struct Tactics {
    /// The rounds so far, summed over the lanes.
    pub lane_rounds: usize,
    pub finished: usize,
    pub with_two_solutions: usize,
}

impl Tactics {
    /// The puzzle in each of the `lanes` counts as finished, so that the first rounds decide nothing.
    pub fn has_long_searches(&self, lanes: usize) -> bool {
        self.lane_rounds >= (self.finished + lanes) * LONG_SEARCH
    }

    /// Where solutions abound, few guesses fail, so a lane need not wait until it is stuck.
    pub fn guesses_at_once(&self) -> bool {
        self.with_two_solutions * 4 > self.finished * 3
    }
}
