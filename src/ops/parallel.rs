//! Spreads puzzles that are already in memory over the current rayon pool.

use std::cell::Cell;
use std::ops::Range;

use rayon::prelude::*;

use super::workload::Workload;
use crate::puzzle::Puzzle;
use crate::solver::{Backend, Found, Goal, least_sliced_batch, solve_each};

/// A shorter piece is not worth handing to a thread.
const SHORTEST_PIECE: usize = 16;
const LONGEST_PIECE: usize = Workload::LIGHT.piece;

/// Several pieces for each thread even out the load.
const PIECES_A_THREAD: usize = 4;

thread_local! {
    static STAYS_HERE: Cell<bool> = const { Cell::new(false) };
}

/// Calls `work`, in which this crate's batch functions use the calling thread alone.
///
/// They then never touch [rayon]'s pool, which suits a program that has threads of its own, or
/// that has forked.
///
/// ```
/// let puzzles: Vec<_> = lanedoku::generate(1).take(100).collect();
/// let outcomes = lanedoku::on_this_thread(|| lanedoku::solve_batch(&puzzles));
/// assert_eq!(outcomes, lanedoku::solve_batch(&puzzles));
/// ```
pub fn on_this_thread<R>(work: impl FnOnce() -> R) -> R {
    struct Restore(bool);
    impl Drop for Restore {
        fn drop(&mut self) {
            STAYS_HERE.set(self.0);
        }
    }
    let _restore = Restore(STAYS_HERE.replace(true));
    work()
}

fn threads() -> usize {
    if STAYS_HERE.get() { 1 } else { rayon::current_num_threads() }
}

/// Cuts `0..count` evenly. If each thread can have `wanted` items, no piece has fewer.
fn cut(count: usize, threads: usize, wanted: usize) -> impl Iterator<Item = Range<usize>> {
    let for_each_thread = match count / threads / wanted {
        _ if threads == 1 => 1,
        0 => PIECES_A_THREAD,
        most => most.min(PIECES_A_THREAD),
    };
    let pieces = (threads * for_each_thread)
        .clamp(count.div_ceil(LONGEST_PIECE), count.div_ceil(SHORTEST_PIECE));
    let start = move |piece: usize| count / pieces * piece + piece.min(count % pieces);
    (0..pieces).map(move |piece| start(piece)..start(piece + 1))
}

/// Cuts a range at each multiple of `length`.
pub fn aligned(mut range: Range<u64>, length: u64) -> impl Iterator<Item = Range<u64>> + Send {
    std::iter::from_fn(move || {
        let start = range.start;
        range.start = start.saturating_add(length - start % length).min(range.end);
        (start < range.end).then_some(start..range.start)
    })
}

/// What `work` makes of each piece, in order.
pub fn map_each<T: Send, U: Send>(pieces: Vec<T>, work: impl Fn(T) -> U + Sync + Send) -> Vec<U> {
    if threads() == 1 {
        pieces.into_iter().map(work).collect()
    } else {
        pieces.into_par_iter().map(work).collect()
    }
}

/// What `work` makes of each piece of `0..count`, in order.
pub fn for_ranges<U: Send>(count: usize, work: impl Fn(Range<usize>) -> U + Sync + Send) -> Vec<U> {
    map_each(cut(count, threads(), SHORTEST_PIECE).collect(), work)
}

/// What `work` makes of each piece, joined in order.
pub fn in_pieces<T: Sync, U: Send>(
    items: &[T],
    work: impl Fn(&[T]) -> Vec<U> + Sync + Send,
) -> Vec<U> {
    joined(for_ranges(items.len(), |range| work(&items[range])))
}

pub fn joined<U>(pieces: Vec<Vec<U>>) -> Vec<U> {
    let total: usize = pieces.iter().map(Vec::len).sum();
    let mut pieces = pieces.into_iter();
    let mut whole = pieces.next().unwrap_or_default();
    whole.reserve_exact(total - whole.len());
    pieces.for_each(|piece| whole.extend(piece));
    whole
}

/// What `keep` makes of each puzzle's answer, in order.
pub fn solve_all<T: Clone + Send>(
    backend: Backend,
    goal: Goal,
    puzzles: &[Puzzle],
    keep: impl Fn(&Found) -> T + Sync,
) -> Vec<T> {
    let mut results = vec![keep(&Found::NOTHING); puzzles.len()];
    let mut rest = &mut results[..];
    let pieces = cut(puzzles.len(), threads(), least_sliced_batch(backend)).map(|range| {
        (rest.split_off_mut(..range.len()).expect("the pieces add up"), &puzzles[range])
    });
    map_each(pieces.collect(), |(results, puzzles)| {
        solve_each(backend, goal, puzzles, |index, found| results[index] = keep(found));
    });
    results
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pieces_cover_the_batch_and_suit_the_sliced_engine() {
        const WANTED: usize = 2048;
        for threads in [1, 2, 3, 16, 64] {
            for count in (0..200).chain((0..1_000_000).step_by(1021)).chain([threads * WANTED]) {
                let pieces: Vec<_> = cut(count, threads, WANTED).collect();
                let end = pieces.iter().try_fold(0, |at, it| (it.start == at).then_some(it.end));
                assert_eq!(end, Some(count));
                assert!(pieces.iter().all(|piece| piece.len() <= LONGEST_PIECE));
                if count >= threads * WANTED {
                    assert!(pieces.len() >= threads, "{count} on {threads}");
                    assert!(pieces.iter().all(|it| it.len() >= WANTED), "{count} on {threads}");
                }
            }
        }
    }
}
