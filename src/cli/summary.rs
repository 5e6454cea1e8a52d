//! The summary of a command that gives each record its own result.

use super::console::pace;
use crate::run::Tally;
use crate::run::statistics::Statistics;
use crate::text::plural;

/// How a command speaks of its counts.
#[derive(Clone, Copy)]
pub struct Wording {
    pub command: &'static str,
    /// What became of the sound records, given the run's `--limit`.
    pub outcomes: fn(&Tally, u64) -> String,
    pub shows_guesses: bool,
}

impl Wording {
    /// For a command that any grid suits.
    pub const fn plain(command: &'static str) -> Self {
        Self {
            command,
            outcomes: |tally, _| format!("{} done", tally.solved),
            shows_guesses: false,
        }
    }

    pub fn summary(self, statistics: &Statistics) -> String {
        let tally = &statistics.tally;
        let mut text = format!(
            "{}{}: {}, {} invalid\n{}",
            tally.spread.text(),
            plural(tally.records, "record"),
            (self.outcomes)(tally, statistics.run.limit.unwrap_or(0)),
            tally.invalid,
            pace(statistics)
        );
        if self.shows_guesses {
            let mean = tally.guesses as f64 / tally.sound().max(1) as f64;
            text += &format!(", {mean:.2} guesses a puzzle");
        }
        text
    }
}

/// The outcomes of a command that needs puzzles with one solution.
pub fn by_solutions(tally: &Tally, done: &str) -> String {
    format!("{} {done}, {} multiple, {} unsolvable", tally.solved, tally.multiple, tally.unsolvable)
}
