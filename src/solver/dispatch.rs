//! The one place that picks an engine. All the work is done on the calling thread.
//!
//! | the job | goes to |
//! |---|---|
//! | A large batch of grids, up to two solutions | `sliced`, and what that leaves to `lane` |
//! | One puzzle | `solo`, and `lane` if that gives up |
//! | A count with a high limit | `lane`, and then `bulk` for the grids with many solutions |
//! | All else | `lane` |
//! | Anything, under [`Backend::Backtrack`] | `backtrack` |

use super::batch::{BatchFeed, Sink, Start};
use super::query::{Feed, Found, Goal, Marks};
use super::simd::{Backend, Vector, with_vector};
use super::smallest::Smallest;
use super::{backtrack, bulk, lane, sliced};
use crate::puzzle::{Digits, Puzzle};

/// With fewer puzzles than this for each of the sliced engine's lanes, too many would stand idle.
const LEAST_PUZZLES_A_LANE: usize = 4;

/// The fewest puzzles that the sliced engine takes.
pub fn least_sliced_batch(backend: Backend) -> usize {
    let bits = with_vector!(backend, |V, _cpu| V::LANES * 16, else return usize::MAX);
    LEAST_PUZZLES_A_LANE * bits
}

/// Gives `sink` each puzzle's index and answer, in any order.
pub fn solve_each(
    backend: Backend,
    goal: Goal,
    puzzles: &[Puzzle],
    mut sink: impl FnMut(usize, &Found),
) {
    if let Some(left) = try_sliced(backend, goal, puzzles, &mut sink) {
        let others: Vec<_> = left.iter().map(|&index| puzzles[index]).collect();
        return solve(backend, goal, &others, &mut |index, found| sink(left[index], found));
    }
    solve(backend, goal, puzzles, &mut sink);
}

/// [`solve_each`] for pencil-mark puzzles.
pub fn solve_marks_each(
    backend: Backend,
    goal: Goal,
    puzzles: &[Marks],
    mut sink: impl FnMut(usize, &Found),
) {
    solve(backend, goal, puzzles, &mut sink);
}

/// Gives `sink` every solution with its puzzle's index, in any order. Of a puzzle that has more
/// than `limit`, it gets that many; which ones depends on the engine and the batch.
pub fn list_each(
    backend: Backend,
    limit: u64,
    puzzles: &[Puzzle],
    mut sink: impl FnMut(usize, &Digits),
) {
    list(backend, limit, puzzles, &mut sink);
}

/// [`list_each`] for pencil-mark puzzles.
pub fn list_marks_each(
    backend: Backend,
    limit: u64,
    puzzles: &[Marks],
    mut sink: impl FnMut(usize, &Digits),
) {
    list(backend, limit, puzzles, &mut sink);
}

/// Answers a feed's queries until it has none and all are answered.
pub(super) fn pursue(backend: Backend, goal: Goal, feed: &mut impl Feed) {
    // Backtracking finds the smallest solution first anyway.
    if goal == Goal::Smallest && !matches!(backend, Backend::Backtrack) {
        run(backend, &mut Smallest::new(feed));
    } else {
        run(backend, feed);
    }
}

pub(super) fn run(backend: Backend, feed: &mut impl Feed) {
    with_vector!(backend, |V, cpu| lane::run::<V>(cpu, feed), else backtrack::run(feed));
}

/// Answers most of a large batch, and returns the indexes of the rest; or does nothing.
pub(super) fn try_sliced(
    backend: Backend,
    goal: Goal,
    puzzles: &[Puzzle],
    answer: &mut impl FnMut(usize, &Found),
) -> Option<Vec<usize>> {
    let Goal::Count(limit @ ..=2) = goal else { return None };
    // The sliced engine loads several cells as one word, which works only in little-endian order.
    if puzzles.len() < least_sliced_batch(backend) || cfg!(target_endian = "big") {
        return None;
    }
    with_vector!(backend, |V, cpu| Some(sliced::search::<V>(cpu, puzzles, limit, answer)), else None)
}

/// Tries a short search of one puzzle, if the instruction set has one.
#[cfg(target_arch = "x86_64")]
fn try_solo(backend: Backend, start: &impl Start, limit: u64) -> Option<Found> {
    use super::simd::{avx2::Avx2, avx512::Avx512, enter};
    use super::solo::search;
    match backend {
        Backend::Avx512(cpu) => {
            enter!(Avx512, cpu, search::<Avx2>(cpu.avx2(), &start.to_marks(), limit))
        }
        Backend::Avx2(cpu) => enter!(Avx2, cpu, search::<Avx2>(cpu, &start.to_marks(), limit)),
        _ => None,
    }
}

#[cfg(not(target_arch = "x86_64"))]
fn try_solo(_: Backend, _: &impl Start, _: u64) -> Option<Found> {
    None
}

/// Answers puzzles that the sliced engine does not take.
fn solve<S: Start>(backend: Backend, goal: Goal, starts: &[S], answer: Sink<'_>) {
    match (goal, starts) {
        _ if matches!(backend, Backend::Backtrack) => search(backend, goal, starts, answer),
        (Goal::Count(limit @ bulk::LOWEST_LIMIT..), _) => {
            count_in_bulk(backend, limit, starts, answer)
        }
        (Goal::Count(limit), [start]) => match try_solo(backend, start, limit) {
            Some(found) => answer(0, &found),
            None => search(backend, goal, starts, answer),
        },
        _ => search(backend, goal, starts, answer),
    }
}

fn search<S: Start>(backend: Backend, goal: Goal, starts: &[S], answer: Sink<'_>) {
    let (limit, list) = (goal.limit(), &mut |_, _: &Digits| {});
    pursue(backend, goal, &mut BatchFeed::<S, false> { starts, next: 0, limit, answer, list });
}

fn count_in_bulk<S: Start>(backend: Backend, limit: u64, starts: &[S], answer: Sink<'_>) {
    let mut large = Vec::new();
    let mut sort = |index, found: &Found| match found.solutions {
        bulk::LANE_LIMIT => large.push((index, *found)),
        _ => answer(index, found),
    };
    search(backend, Goal::Count(bulk::LANE_LIMIT), starts, &mut sort);
    for (index, found) in large {
        let solutions = bulk::count(backend, starts[index].to_marks(), limit, count_few);
        answer(index, &Found { solutions, ..found });
    }
}

pub(super) fn count_few(backend: Backend, marks: Marks, limit: u64) -> u64 {
    let mut count = 0;
    solve(backend, Goal::Count(limit), &[marks], &mut |_, found| count = found.solutions);
    count
}

fn list<S: Start>(
    backend: Backend,
    limit: u64,
    starts: &[S],
    list: &mut dyn FnMut(usize, &Digits),
) {
    if limit > 0 {
        let answer = &mut |_, _: &Found| {};
        run(backend, &mut BatchFeed::<S, true> { starts, next: 0, limit, answer, list });
    }
}
