//! The library's functions.

pub mod data_sets;

use crate::ops::generate::minimal;
use crate::ops::parallel;
use crate::puzzle::{Outcome, Puzzle};
use crate::solver::{Backend, Found, Goal, solve_each};

fn search(puzzle: &Puzzle, goal: Goal) -> Found {
    let mut answer = Found::NOTHING;
    solve_each(Backend::fastest(), goal, std::slice::from_ref(puzzle), |_, found| answer = *found);
    answer
}

/// Solves one puzzle on the calling thread, and proves that the solution is the only one.
///
/// For many puzzles, [`solve_batch`] is several times as fast, even on one core.
///
/// ```
/// use lanedoku::{Outcome, solve};
///
/// let puzzle = "...972.85..2...6.4......3...8..9..5.45.2.3.76.7..6..1...6......9.5...2..82.614...";
/// let solution = solve(&puzzle.parse()?).solution().expect("one solution");
/// assert!(solution.to_string().starts_with("364972185"));
///
/// assert_eq!(solve(&".".repeat(81).parse()?), Outcome::Multiple);
/// # Ok::<(), lanedoku::ParsePuzzleError>(())
/// ```
#[must_use]
pub fn solve(puzzle: &Puzzle) -> Outcome {
    search(puzzle, Goal::UNIQUE).outcome()
}

/// Solves every puzzle as [`solve`] does, and returns the outcomes in the same order.
///
/// It uses the current [rayon] pool: all cores, unless called inside
/// [`ThreadPool::install`](rayon::ThreadPool::install).
///
/// ```
/// let puzzles: Vec<_> = lanedoku::generate(7).take(100).collect();
/// let outcomes = lanedoku::solve_batch(&puzzles);
/// assert!(outcomes.iter().all(|outcome| outcome.solution().is_some()));
/// ```
#[must_use]
pub fn solve_batch(puzzles: &[Puzzle]) -> Vec<Outcome> {
    parallel::solve_all(Backend::fastest(), Goal::UNIQUE, puzzles, Found::outcome)
}

/// Counts a puzzle's solutions exactly, stopping at `limit`.
///
/// ```
/// let empty = ".".repeat(81).parse()?;
/// assert_eq!(lanedoku::count(&empty, 1000), 1000);
/// # Ok::<(), lanedoku::ParsePuzzleError>(())
/// ```
#[must_use]
pub fn count(puzzle: &Puzzle, limit: u64) -> u64 {
    if limit == 0 { 0 } else { search(puzzle, Goal::Count(limit)).solutions }
}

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

/// Why [`solve_board`] left a board as it was.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BoardError {
    /// A cell holds neither a digit nor a blank.
    #[error("found {found:?} at r{}c{}, expected 1-9 or a blank (. 0 _ * -)", row + 1, column + 1)]
    #[non_exhaustive]
    Character {
        /// The cell's row, from 0.
        row: usize,
        /// The cell's column, from 0.
        column: usize,
        /// The character.
        found: char,
    },
    /// The board has two or more solutions.
    #[error("the board has more than one solution")]
    Multiple,
    /// The board has no solution.
    #[error("the board has no solution")]
    Unsolvable,
}

/// Fills a board's blanks in place with its one solution.
///
/// # Errors
///
/// If a cell is not a digit or a blank, or the board has no solution or several. The board is
/// then untouched.
///
/// ```
/// let rows = [
///     "...972.85", "..2...6.4", "......3..", ".8..9..5.", "45.2.3.76",
///     ".7..6..1.", "..6......", "9.5...2..", "82.614...",
/// ];
/// let mut board = rows.map(|row| std::array::from_fn(|column| row.as_bytes()[column] as char));
/// lanedoku::solve_board(&mut board)?;
/// assert_eq!(
///     String::from_iter(board.as_flattened()),
///     "364972185712358694598146327683791452451283976279465813136529748945837261827614539",
/// );
/// # Ok::<(), lanedoku::BoardError>(())
/// ```
pub fn solve_board(board: &mut [[char; 9]; 9]) -> Result<(), BoardError> {
    let cells = board.as_flattened_mut();
    let mut puzzle = Puzzle::BLANK;
    for (cell, &found) in cells.iter().enumerate() {
        let error = BoardError::Character { row: cell / 9, column: cell % 9, found };
        puzzle.0[cell] = u8::try_from(found).ok().and_then(crate::puzzle::digit_of).ok_or(error)?;
    }
    let solution = match solve(&puzzle) {
        Outcome::Solved(solution) => solution,
        Outcome::Multiple => return Err(BoardError::Multiple),
        Outcome::Unsolvable => return Err(BoardError::Unsolvable),
    };
    for (cell, digit) in cells.iter_mut().zip(solution.0) {
        *cell = char::from(b'0' + digit);
    }
    Ok(())
}
