//! The sliced engine, which gives each *bit* of a vector its own puzzle.
//!
//! It takes large batches, looks for at most two solutions, and makes no very long or deep search.
//! What it gives up on is left to the lane engine.

mod board;
mod branch;
mod choose;
mod plane;
mod search;
mod stage;
mod tactics;

use self::plane::{each_lane, lanes_of};
use self::search::{GIVEN_UP, Search};
use super::query::Found;
use super::simd::{Vector, enter};
use crate::puzzle::Puzzle;

/// Answers what it can, in any order, and returns the indexes of the other puzzles. `limit` is 1
/// or 2.
pub fn search<V: Vector>(
    cpu: V::Cpu,
    puzzles: &[Puzzle],
    limit: u64,
    answer: &mut impl FnMut(usize, &Found),
) -> Vec<usize> {
    let mut search = Search::<V>::new(cpu, limit);
    let mut queue =
        Queue { puzzles, next: 0, owners: vec![IDLE; lanes_of::<V>()], left: Vec::new() };
    loop {
        let started = queue.next;
        let fresh = enter!(V, cpu, queue.exchange(&mut search, answer));
        // Where a third are given up, the rest are likely to be too.
        if started == puzzles.len() || queue.left.len() * 3 > started {
            let Queue { next, owners, mut left, .. } = queue;
            left.extend(owners.into_iter().filter(|&it| it != IDLE).chain(next..puzzles.len()));
            return left;
        }
        search.work(fresh, queue.next == puzzles.len());
    }
}

const IDLE: usize = usize::MAX;

/// Which puzzle is where.
struct Queue<'a> {
    puzzles: &'a [Puzzle],
    next: usize,
    /// Each lane's puzzle, or [`IDLE`].
    owners: Vec<usize>,
    left: Vec<usize>,
}

impl Queue<'_> {
    /// Takes the answers of the lanes that are done, and returns those that got a new puzzle.
    #[inline(always)]
    fn exchange<V: Vector>(
        &mut self,
        search: &mut Search<V>,
        answer: &mut impl FnMut(usize, &Found),
    ) -> V {
        let (mut fresh, mut next) = (search.idle(), self.next);
        let (puzzles, owners) = (self.puzzles, &mut self.owners[..lanes_of::<V>()]);
        for lane in each_lane(fresh) {
            if owners[lane] != IDLE {
                let found = search.stage.read(lane);
                match found.solutions {
                    GIVEN_UP.. => self.left.push(owners[lane]),
                    _ => answer(owners[lane], &found),
                }
            }
            if let Some(puzzle) = puzzles.get(next) {
                search.stage.write(lane, &puzzle.0);
                (owners[lane], next) = (next, next + 1);
            } else {
                owners[lane] = IDLE;
                plane::remove(&mut fresh, lane);
            }
        }
        self.next = next;
        fresh
    }
}
