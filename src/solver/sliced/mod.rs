//! The sliced engine, which gives each *bit* of a vector its own puzzle.
//!
//! It takes large batches, looks for at most two solutions, and makes no very long or deep search.
//! What it gives up on is left to the lane engine.

mod board;
mod branch;
mod choose;
mod orders;
mod plane;
mod search;
mod stage;
mod sweep;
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
    let owners = vec![IDLE; lanes_of::<V>()];
    let mut queue = Queue { puzzles, next: 0, restarted: Vec::new(), owners, left: Vec::new() };
    if !queue.run(Search::<V, false>::new(cpu, limit), answer) {
        queue.run(Search::<V, true>::new(cpu, limit), answer);
    }
    let Queue { next, restarted, mut left, .. } = queue;
    left.extend(restarted.into_iter().chain(next..puzzles.len()));
    left
}

const IDLE: usize = usize::MAX;

/// Which puzzle is where.
struct Queue<'a> {
    puzzles: &'a [Puzzle],
    next: usize,
    /// Puzzles that a search had begun when it stopped. They come before the next.
    restarted: Vec<usize>,
    /// Each lane's puzzle, or [`IDLE`].
    owners: Vec<usize>,
    left: Vec<usize>,
}

impl Queue<'_> {
    /// Feeds a search until the rest are best left to the lane engine. Returns `false` if it was
    /// outgrown before that.
    fn run<V: Vector, const ORDERS: bool>(
        &mut self,
        mut search: Search<V, ORDERS>,
        answer: &mut impl FnMut(usize, &Found),
    ) -> bool {
        loop {
            let (started, was_empty) = (self.next, self.is_empty());
            let fresh = enter!(V, search.cpu, self.exchange(&mut search, answer));
            // Where a third are given up, the rest are likely to be too.
            let is_over = was_empty || self.left.len() * 3 > started;
            if is_over || search.is_outgrown() {
                self.restarted.extend(self.owners.iter().filter(|&&owner| owner != IDLE));
                self.owners.fill(IDLE);
                return is_over;
            }
            search.work(fresh, self.is_empty());
        }
    }

    fn is_empty(&self) -> bool {
        self.next == self.puzzles.len() && self.restarted.is_empty()
    }

    /// Takes the answers of the lanes that are done, and returns those that got a new puzzle.
    #[inline(always)]
    fn exchange<V: Vector, const ORDERS: bool>(
        &mut self,
        search: &mut Search<V, ORDERS>,
        answer: &mut impl FnMut(usize, &Found),
    ) -> V {
        let (mut fresh, mut unstarted) = (search.idle(), self.next..self.puzzles.len());
        let (puzzles, owners) = (self.puzzles, &mut self.owners[..lanes_of::<V>()]);
        for lane in each_lane(fresh) {
            if owners[lane] != IDLE {
                let found = search.stage.read(lane);
                match found.solutions {
                    GIVEN_UP.. => self.left.push(owners[lane]),
                    _ => answer(owners[lane], &found),
                }
            }
            let restarted = if ORDERS { self.restarted.pop() } else { None };
            owners[lane] = restarted.or_else(|| unstarted.next()).unwrap_or(IDLE);
            match puzzles.get(owners[lane]) {
                Some(puzzle) => search.stage.write(lane, &puzzle.0),
                None => plane::remove(&mut fresh, lane),
            }
        }
        self.next = unstarted.start;
        fresh
    }
}
