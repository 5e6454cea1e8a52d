//! Traces of a search.

use crate::ops::parallel::in_pieces;
use crate::ops::trace::{Event, NoTrace, searches};
use crate::puzzle::Puzzle;
use crate::solver::Backend;

/// The events of a plain search of each puzzle, as `lanedoku trace --order search` gives them. It
/// uses the current [rayon] pool.
///
/// The search places the lowest single of the first cell that has one. If there is none, it tries
/// the digits of the first cell with the fewest, in rising order. It ends at the first solution.
///
/// ```
/// use lanedoku::{Event, NoTrace, Puzzle, search_trace};
///
/// let events = search_trace(&[Puzzle::BLANK], 1000).remove(0)?;
/// assert_eq!(events[0], Event::Guess([1, 1, 1]));
/// assert_eq!(search_trace(&[Puzzle::BLANK], 80), [Err(NoTrace::TooLong)]);
/// # Ok::<(), NoTrace>(())
/// ```
#[must_use]
pub fn search_trace(puzzles: &[Puzzle], most_events: usize) -> Vec<Result<Vec<Event>, NoTrace>> {
    in_pieces(puzzles, |piece| searches(Backend::fastest(), piece, most_events).collect())
}
