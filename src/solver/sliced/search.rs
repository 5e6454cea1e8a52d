//! Each lane's depth-first search, and when to sweep, guess or fetch new puzzles.
//!
//! A step costs the same however few lanes need it, so the dear ones wait until enough do.

use super::board::{Board, Swept};
use super::branch::Branches;
use super::choose;
use super::plane::{self, Choice, any, lanes_of, size};
use super::stage::Stage;
use super::tactics::Tactics;
use crate::solver::simd::{Vector, enter};

/// The bit of its count of solutions that marks a search as given up.
const GIVEN_UP_BIT: usize = 3;
pub const GIVEN_UP: u64 = 1 << GIVEN_UP_BIT;

/// A search is given up at 512 guesses, which is this bit of their third nibble. It may be in a trap
/// that the lane engine has ways out of.
const TOO_MANY_GUESSES_BIT: usize = 1;

/// Sweeps leave out naked singles while more than this percentage of the lanes gain.
const GAINING_PERCENT: usize = 75;

/// Puzzles are exchanged once the idle lanes of the rounds since the last time add up to this.
const IDLE_PERCENT: usize = 50;

/// At the end of a batch, work stops once only this many lanes are busy.
const STRAGGLING_PERCENT: usize = 20;

pub struct Search<V: Vector> {
    cpu: V::Cpu,
    board: Board<V>,
    branches: Branches<V>,
    pub stage: Stage<V>,
    tactics: Tactics,
    /// Every lane if the limit is 2, else none.
    wants_two: V,
    busy: V,
    /// The busy lanes that guess at the next turn, and those that back up.
    stuck: V,
    ended: V,
    /// The lanes that placed a digit in the last sweep.
    gained: V,
    /// The lanes that wait for their first solution to be saved. They are not busy.
    parked: V,
}

impl<V: Vector> Search<V> {
    pub fn new(cpu: V::Cpu, limit: u64) -> Self {
        enter!(V, cpu, {
            let none = V::splat(cpu, 0);
            Self {
                cpu,
                board: Board::new(none),
                branches: Branches::new(none),
                stage: Stage::new(none),
                tactics: Tactics::default(),
                wants_two: V::splat(cpu, if limit == 2 { !0 } else { 0 }),
                busy: none,
                stuck: none,
                ended: none,
                gained: none,
                parked: none,
            }
        })
    }

    #[inline(always)]
    pub fn idle(&self) -> V {
        V::splat(self.cpu, !0).without(self.busy)
    }

    /// Starts the `fresh` lanes, and works until the next exchange is due.
    pub fn work(&mut self, fresh: V, is_last: bool) {
        let (cpu, lanes) = (self.cpu, lanes_of::<V>());
        enter!(V, cpu, self.stage.make_planes(cpu));
        enter!(V, cpu, {
            let clash = self.board.load(cpu, &mut self.stage, fresh);
            plane::clear(&mut self.branches.depth, fresh);
            self.busy = self.busy | fresh.without(clash);
        });
        if is_last {
            while self.busy_lanes() * 100 > lanes * STRAGGLING_PERCENT {
                self.round();
                self.save_solutions();
            }
        } else {
            let mut idled = 0;
            while idled * 100 < lanes * IDLE_PERCENT {
                self.round();
                idled += lanes - self.busy_lanes();
            }
            self.save_solutions();
        }
        enter!(V, cpu, {
            self.tactics.finished += size(self.idle());
            self.tactics.with_two_solutions += size(self.stage.solutions()[1]);
            self.stage.make_pieces(cpu);
        });
    }

    fn busy_lanes(&self) -> usize {
        enter!(V, self.cpu, size(self.busy))
    }

    fn round(&mut self) {
        self.tactics.lane_rounds += lanes_of::<V>();
        if enter!(V, self.cpu, size(self.stuck | self.ended)) > 0 {
            self.turn();
        }
        let swept = self.propagate();
        enter!(V, self.cpu, self.judge(&swept));
    }

    /// Guesses and backs up.
    fn turn(&mut self) {
        let (cpu, old_depth, chosen) = (self.cpu, self.branches.depth, self.choose_cells());
        let turn = enter!(V, cpu, self.branches.turn(cpu, &self.board, chosen, self.ended));
        enter!(V, cpu, {
            self.board.turn(cpu, self.ended, [old_depth, self.branches.depth], &turn.moves);
            let carry = plane::increment(self.stage.guesses(0), turn.guessing);
            let carry = plane::increment(self.stage.guesses(1), carry);
            plane::increment(self.stage.guesses(2), carry);
            let too_long = carry & self.stage.guesses(2)[TOO_MANY_GUESSES_BIT];
            // A lane gets no cell if it is too deep, or if each has over three candidates.
            let lost = self.stuck.without(any(&chosen[0]) | self.gained);
            let (given_up, solutions) = (too_long | lost, self.stage.solutions());
            solutions[GIVEN_UP_BIT] = solutions[GIVEN_UP_BIT] | given_up;
            self.busy = self.busy.without(given_up);
        });
    }

    fn choose_cells(&self) -> [Choice<V>; 2] {
        let cpu = self.cpu;
        let lanes = enter!(V, cpu, self.stuck.without(self.branches.full()));
        if self.tactics.chooses_carefully() {
            enter!(V, cpu, choose::carefully(cpu, &self.board, lanes))
        } else {
            enter!(V, cpu, choose::quickly(cpu, &self.board, lanes))
        }
    }

    fn sweep<const NAKED: bool>(&mut self) -> Swept<V> {
        enter!(V, self.cpu, self.board.sweep::<NAKED>(self.cpu))
    }

    /// Sweeps while most lanes gain, and then once with naked singles.
    fn propagate(&mut self) -> Swept<V> {
        let cpu = self.cpu;
        let busy = self.busy_lanes();
        loop {
            let swept = self.sweep::<false>();
            let (unfinished, gaining) = enter!(V, cpu, {
                let unfinished = self.busy & self.board.unfinished();
                (size(unfinished), size(unfinished & swept.gained))
            });
            if unfinished == 0 {
                return swept;
            } else if gaining * 100 <= busy * GAINING_PERCENT {
                return self.sweep::<true>();
            }
        }
    }

    /// Sorts the busy lanes into solved, ended, stuck and still gaining.
    #[inline(always)]
    fn judge(&mut self, swept: &Swept<V>) {
        let live = self.board.consistent(self.busy.without(swept.dead));
        let (solved, solutions) = (live.without(self.board.unfinished()), self.stage.solutions());
        self.parked = self.parked | solved.without(solutions[0]);
        plane::increment(solutions, solved);
        self.ended = self.busy.and_without(self.branches.with_untried(), live);
        self.busy = live.without(solved) | self.ended;
        // Waiting for the fixpoint would save a few guesses, and cost more.
        let waiting = if self.tactics.guesses_at_once() { solved } else { swept.gained_twice };
        (self.stuck, self.gained) = (live.without(solved | waiting), swept.gained);
    }

    /// Lets the parked lanes go on to look for a second solution, if they need to and can.
    fn save_solutions(&mut self) {
        enter!(V, self.cpu, {
            self.board.save(&mut self.stage, self.parked);
            let resumed = self.parked & self.wants_two & self.branches.with_untried();
            (self.busy, self.ended) = (self.busy | resumed, self.ended | resumed);
            self.parked = V::splat(self.cpu, 0);
        });
    }
}
