//! Spreads puzzles that are already in memory over the current rayon pool.

use rayon::prelude::*;

use crate::puzzle::Puzzle;
use crate::solver::{Backend, Found, Goal, solve_each};

/// Several pieces for each thread even out the load; large pieces keep the lanes full.
pub fn piece_length(items: usize) -> usize {
    match rayon::current_num_threads() {
        1 => 8192,
        threads => (items / (threads * 4)).clamp(16, 8192),
    }
}

/// What `work` makes of each piece, joined in order.
pub fn in_pieces<T: Sync, U: Send>(
    items: &[T],
    work: impl Fn(&[T]) -> Vec<U> + Sync + Send,
) -> Vec<U> {
    items.par_chunks(piece_length(items.len())).flat_map_iter(work).collect()
}

/// What `keep` makes of each puzzle's answer, in order.
pub fn solve_all<T: Clone + Send>(
    backend: Backend,
    goal: Goal,
    puzzles: &[Puzzle],
    keep: impl Fn(&Found) -> T + Sync,
) -> Vec<T> {
    let mut results = vec![keep(&Found::NOTHING); puzzles.len()];
    let length = piece_length(puzzles.len());
    results.par_chunks_mut(length).zip(puzzles.par_chunks(length)).for_each(
        |(results, puzzles)| {
            solve_each(backend, goal, puzzles, |index, found| results[index] = keep(found));
        },
    );
    results
}
