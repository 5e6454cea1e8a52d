//! Suits the guessing to the batch, by how its puzzles have gone so far. No answer depends on it.

/// Choosing a cell with care pays where a puzzle takes at least this many rounds.
const LONG_SEARCH: usize = 24;

#[derive(Default)]
pub struct Tactics {
    /// The rounds so far, summed over the lanes.
    pub lane_rounds: usize,
    pub finished: usize,
    pub with_two_solutions: usize,
}

impl Tactics {
    /// It holds at the start too, until puzzles have been seen to end soon.
    pub fn chooses_carefully(&self) -> bool {
        self.lane_rounds >= self.finished * LONG_SEARCH
    }

    /// Where solutions abound, few guesses fail, so a lane need not wait until it is stuck.
    pub fn guesses_at_once(&self) -> bool {
        self.with_two_solutions * 4 > self.finished * 3
    }
}
