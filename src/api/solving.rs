//! Solving, counting and listing.

use crate::ops::parallel::{self, in_pieces};
use crate::ops::solutions::Solutions;
use crate::ops::solve::SolveMode;
use crate::ops::{Column, Puzzles};
use crate::puzzle::claim::Status;
use crate::puzzle::{Outcome, PencilMarks, Puzzle, Solution};
use crate::solver::{Backend, Found, Goal, Marks, solve_each, solve_marks_each};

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
    solve_batch_with(puzzles, SolveMode::Unique)
}

/// As [`solve`], but `mode` may take one of several solutions.
///
/// ```
/// use lanedoku::{Puzzle, SolveMode};
///
/// let smallest = lanedoku::solve_with(&Puzzle::BLANK, SolveMode::Smallest).solution();
/// assert!(smallest.is_some_and(|solution| solution.to_string().starts_with("123456789456")));
/// ```
#[must_use]
pub fn solve_with(puzzle: &Puzzle, mode: SolveMode) -> Outcome {
    search(puzzle, mode.goal()).outcome()
}

/// As [`solve_batch`], but `mode` may take one of several solutions.
///
/// ```
/// use lanedoku::{Puzzle, SolveMode};
///
/// let outcomes = lanedoku::solve_batch_with(&[Puzzle::BLANK; 3], SolveMode::Any);
/// assert!(outcomes.iter().all(|outcome| outcome.solution().is_some()));
/// ```
#[must_use]
pub fn solve_batch_with(puzzles: &[Puzzle], mode: SolveMode) -> Vec<Outcome> {
    parallel::solve_all(Backend::fastest(), mode.goal(), puzzles, Found::outcome)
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

/// Counts each puzzle's solutions as [`count`] does, on the current [rayon] pool.
///
/// ```
/// let puzzles = [lanedoku::Puzzle::BLANK, lanedoku::generate(1).next().expect("it is endless")];
/// assert_eq!(lanedoku::count_batch(&puzzles, 50), [50, 1]);
/// ```
#[must_use]
pub fn count_batch(puzzles: &[Puzzle], limit: u64) -> Vec<u64> {
    if limit == 0 {
        return vec![0; puzzles.len()];
    }
    parallel::solve_all(Backend::fastest(), Goal::Count(limit), puzzles, |found| found.solutions)
}

/// Each puzzle's solutions in rising order, or `None` if it has more than `limit`.
///
/// ```
/// let puzzles = [lanedoku::generate(1).next().expect("it is endless"), ".".repeat(81).parse()?];
/// let lists = lanedoku::solutions(&puzzles, 10);
/// assert_eq!((lists[0].as_ref().map(Vec::len), &lists[1]), (Some(1), &None));
/// # Ok::<(), lanedoku::ParsePuzzleError>(())
/// ```
#[must_use]
pub fn solutions(puzzles: &[Puzzle], limit: u64) -> Vec<Option<Vec<Solution>>> {
    in_pieces(puzzles, |piece| list(Puzzles::Grids(piece), limit))
}

fn list(puzzles: Puzzles<'_>, limit: u64) -> Vec<Option<Vec<Solution>>> {
    let mut lists = Vec::new();
    for results in (Solutions { limit }).parts(Backend::fastest(), puzzles) {
        let [Column::Grids(grids)] = &results.columns[..] else { unreachable!("it lists grids") };
        let solutions_of = |at| grids[results.rows_of(at)].iter().map(|grid| Solution(grid.0));
        lists.extend(results.status.iter().enumerate().map(|(at, status)| match status {
            Status::Solved => Some(solutions_of(at).collect()),
            Status::TooMany => None,
            _ => Some(Vec::new()),
        }));
    }
    lists
}

/// The same jobs for pencil marks, each on the current [rayon] pool.
///
/// ```
/// use lanedoku::{PencilMarks, Puzzle, SolveMode};
///
/// let mut marks = PencilMarks::from(Puzzle::BLANK);
/// marks.rule_out(0, 1);
/// let smallest = PencilMarks::solve_batch(&[marks], SolveMode::Smallest)[0];
/// assert_eq!(smallest.solution().map(|solution| solution[0]), Some(2));
/// assert_eq!(PencilMarks::count_batch(&[marks], 10), [10]);
/// assert_eq!(PencilMarks::solutions(&[marks], 10), [None]);
/// ```
impl PencilMarks {
    /// As [`solve_batch_with`].
    #[must_use]
    pub fn solve_batch(puzzles: &[Self], mode: SolveMode) -> Vec<Outcome> {
        search_marks(puzzles, mode.goal(), Found::outcome)
    }

    /// As [`count_batch`].
    #[must_use]
    pub fn count_batch(puzzles: &[Self], limit: u64) -> Vec<u64> {
        search_marks(puzzles, Goal::Count(limit.max(1)), |found| found.solutions.min(limit))
    }

    /// As [`solutions`].
    #[must_use]
    pub fn solutions(puzzles: &[Self], limit: u64) -> Vec<Option<Vec<Solution>>> {
        in_pieces(puzzles, |piece| list(Puzzles::Marks(&candidates(piece)), limit))
    }
}

fn candidates(puzzles: &[PencilMarks]) -> Vec<Marks> {
    puzzles.iter().map(|marks| marks.0).collect()
}

fn search_marks<T: Clone + Send>(
    puzzles: &[PencilMarks],
    goal: Goal,
    keep: impl Fn(&Found) -> T + Sync,
) -> Vec<T> {
    in_pieces(puzzles, |piece| {
        let mut results = vec![keep(&Found::NOTHING); piece.len()];
        let sink = |index, found: &Found| results[index] = keep(found);
        solve_marks_each(Backend::fastest(), goal, &candidates(piece), sink);
        results
    })
}
