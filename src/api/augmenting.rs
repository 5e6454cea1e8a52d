//! Copies of puzzles under random symmetries.

use crate::ops::augment::{Copies, copies, image};
use crate::ops::parallel::in_pieces;
use crate::puzzle::check::keeps_clues;
use crate::puzzle::{Puzzle, Solution, symmetry};
use crate::solver::Backend;

/// Each puzzle `times` times running, under random symmetries, as `lanedoku augment` gives them.
///
/// ```
/// let puzzles: Vec<_> = lanedoku::generate(1).take(2).collect();
/// let copies = lanedoku::augment(&puzzles, 3, 7);
/// assert_eq!((copies.len(), copies[3].clues()), (6, puzzles[1].clues()));
/// ```
#[must_use]
pub fn augment(puzzles: &[Puzzle], times: u64, seed: u64) -> Vec<Puzzle> {
    in_pieces(puzzles, |piece| {
        symmetries(piece, times, seed).map(|(at, symmetry)| symmetry.apply(&piece[at])).collect()
    })
}

/// The same puzzles as [`augment`] gives, each with its solution under the same symmetry.
///
/// ```
/// let puzzle = lanedoku::generate(1).next().expect("the series is endless");
/// let solution = lanedoku::solve(&puzzle).solution().expect("one solution");
/// for (puzzle, solution) in lanedoku::augment_pairs(&[(puzzle, solution)], 3, 7) {
///     assert_eq!(lanedoku::solve(&puzzle).solution(), Some(solution));
/// }
/// ```
///
/// # Panics
///
/// If a solution does not keep its puzzle's clues.
#[must_use]
pub fn augment_pairs(
    pairs: &[(Puzzle, Solution)],
    times: u64,
    seed: u64,
) -> Vec<(Puzzle, Solution)> {
    for (index, (puzzle, solution)) in pairs.iter().enumerate() {
        let fits = keeps_clues(puzzle, &Puzzle::from(*solution));
        assert!(fits, "the solution of pair {index} does not keep its puzzle's clues");
    }
    in_pieces(pairs, |piece| {
        let puzzles: Vec<_> = piece.iter().map(|&(puzzle, _)| puzzle).collect();
        let moved = |(at, symmetry): (usize, Symmetry)| {
            let (puzzle, solution) = piece[at];
            (symmetry.apply(&puzzle), Solution(symmetry.apply(&solution.into()).0))
        };
        symmetries(&puzzles, times, seed).map(moved).collect()
    })
}

/// For each copy that [`augment`] makes, its puzzle's index and its symmetry, which can move other
/// grids along with it. Skipping ahead costs nothing.
///
/// ```
/// let puzzles: Vec<_> = lanedoku::generate(1).take(2).collect();
/// let (index, symmetry) = lanedoku::symmetries(&puzzles, 3, 7).nth(4).expect("there are six");
/// assert_eq!(symmetry.apply(&puzzles[index]), lanedoku::augment(&puzzles, 3, 7)[4]);
/// ```
#[inline]
pub fn symmetries(
    puzzles: &[Puzzle],
    times: u64,
    seed: u64,
) -> impl Iterator<Item = (usize, Symmetry)> {
    Symmetries { copies: copies(puzzles, times, seed), backend: Backend::fastest() }
}

/// A relabelling of the digits and a rearrangement of the cells that keeps every puzzle's logic.
#[derive(Clone, Copy, Debug)]
pub struct Symmetry(symmetry::Symmetry, Backend);

impl Symmetry {
    /// The grid under this symmetry.
    #[inline]
    #[must_use]
    pub fn apply(&self, grid: &Puzzle) -> Puzzle {
        image(self.1, &self.0, grid)
    }
}

struct Symmetries<'a> {
    copies: Copies<'a>,
    backend: Backend,
}

impl Iterator for Symmetries<'_> {
    type Item = (usize, Symmetry);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        self.copies.next().map(|(index, symmetry)| (index, Symmetry(symmetry, self.backend)))
    }

    fn nth(&mut self, skipped: usize) -> Option<Self::Item> {
        self.copies.pass_over(skipped);
        self.next()
    }
}
