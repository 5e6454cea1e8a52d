//! Each lane's depth-first search, and when to sweep, guess or fetch new puzzles.
//!
//! A step costs the same however few lanes need it, so the dear ones wait until enough do.

use super::board::Board;
use super::branch::Branches;
use super::plane::{self, any, lanes_of, size};
use super::stage::Stage;
use super::sweep::{BASIC, FULL_TRIADS, NAKED_SINGLES, Rules, Swept};
use super::tactics::Tactics;
use super::{choose, orders};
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

/// It guesses `ORDERS`, or else cells.
pub struct Search<V: Vector, const ORDERS: bool> {
    pub cpu: V::Cpu,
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

impl<V: Vector, const ORDERS: bool> Search<V, ORDERS> {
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
            if ORDERS {
                self.board.clear_orders(fresh);
            }
            self.busy = self.busy | fresh.without(clash);
        });
        if is_last {
            while self.busy_lanes() * 100 > lanes * STRAGGLING_PERCENT {
                self.round();
                self.save_solutions();
            }
        } else {
            let mut idled = 0;
            while idled * 100 < lanes * IDLE_PERCENT && !self.is_outgrown() {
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

    /// Whether the batch's searches have proved too long for guessing cells.
    pub fn is_outgrown(&self) -> bool {
        !ORDERS && self.tactics.has_long_searches(lanes_of::<V>())
    }

    fn busy_lanes(&self) -> usize {
        enter!(V, self.cpu, size(self.busy))
    }

    fn round(&mut self) {
        self.tactics.lane_rounds += lanes_of::<V>();
        if enter!(V, self.cpu, size(self.stuck | self.ended)) > 0 {
            self.turn();
        }
        let swept = if ORDERS { self.propagate_fully() } else { self.propagate() };
        enter!(V, self.cpu, self.judge(&swept));
    }

    /// Guesses and backs up.
    fn turn(&mut self) {
        let (cpu, mut change) = (self.cpu, self.branches.depth);
        let fork = enter!(V, cpu, {
            let lanes = self.stuck.without(self.branches.full());
            match ORDERS {
                true => orders::choose(cpu, &self.board, lanes),
                false => choose::choose(cpu, &self.board, lanes),
            }
        });
        let turn = enter!(
            V,
            cpu,
            match ORDERS {
                true => self.branches.turn::<{ orders::ORDERS.len() }>(&fork, self.ended),
                false => self.branches.turn::<9>(&fork, self.ended),
            }
        );
        enter!(V, cpu, {
            for (old, &new) in change.iter_mut().zip(&self.branches.depth) {
                *old = old.xor(new);
            }
            match ORDERS {
                true => self.board.try_orders(cpu, self.ended, change, &turn.moves),
                false => self.board.try_cells(cpu, self.ended, change, &turn.moves),
            }
            let carry = plane::increment(self.stage.guesses(0), turn.guessing);
            let carry = plane::increment(self.stage.guesses(1), carry);
            plane::increment(self.stage.guesses(2), carry);
            let too_long = carry & self.stage.guesses(2)[TOO_MANY_GUESSES_BIT];
            // A lane gets no fork if it is too deep, or if each cell has over three candidates.
            let lost = self.stuck.without(any(&fork.place) | self.gained);
            let (given_up, solutions) = (too_long | lost, self.stage.solutions());
            solutions[GIVEN_UP_BIT] = solutions[GIVEN_UP_BIT] | given_up;
            self.busy = self.busy.without(given_up);
        });
    }

    fn sweep<const RULES: Rules>(&mut self) -> Swept<V> {
        enter!(V, self.cpu, self.board.sweep::<RULES, ORDERS>(self.cpu))
    }

    /// In a long search some lanes have always just guessed, so every round takes the same sweeps.
    /// The last passes on what the others found, before orders are scored.
    fn propagate_fully(&mut self) -> Swept<V> {
        self.sweep::<FULL_TRIADS>();
        let dead = self.sweep::<{ FULL_TRIADS | NAKED_SINGLES }>().dead;
        Swept { dead, ..self.sweep::<BASIC>() }
    }

    /// Sweeps while most lanes gain, and then once with naked singles.
    fn propagate(&mut self) -> Swept<V> {
        let cpu = self.cpu;
        let busy = self.busy_lanes();
        loop {
            let swept = self.sweep::<BASIC>();
            let (unfinished, gaining) = enter!(V, cpu, {
                let unfinished = self.busy & self.board.unfinished();
                (size(unfinished), size(unfinished & swept.gained))
            });
            if unfinished == 0 {
                return swept;
            } else if gaining * 100 <= busy * GAINING_PERCENT {
                return self.sweep::<NAKED_SINGLES>();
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
        // Where rounds are short, waiting for the fixpoint would save a few guesses, and cost more.
        let waiting = match ORDERS {
            true => swept.gained,
            false if self.tactics.guesses_at_once() => solved,
            false => swept.gained_twice,
        };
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
