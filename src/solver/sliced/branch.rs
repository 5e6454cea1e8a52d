//! Chooses guesses, and keeps the moves that are still to try.

use super::board::{Board, Move};
use super::plane::{self, Choice, Nibble, any, boxed, decode, encode, first};
use crate::solver::simd::Vector;

/// The depth must fit in a nibble.
const DEEPEST: usize = 15;

/// A *fork* is a cell and its untried digits: a nibble for its box, one for its place there, and a
/// plane for each digit.
const FORK_PLANES: usize = 4 + 4 + 9;

pub struct Branches<V> {
    /// How many forks each lane has.
    pub depth: Nibble<V>,
    /// For each plane of a fork, a stack with the newest first. The last place is only read.
    forks: Box<[[V; DEEPEST + 1]; FORK_PLANES]>,
}

/// What the lanes do next.
pub struct Turn<V> {
    pub moves: Move<V>,
    /// The lanes whose move leaves other digits untried.
    pub guessing: V,
}

impl<V: Vector> Branches<V> {
    #[inline(always)]
    pub fn new(none: V) -> Self {
        Self { depth: [none; 4], forks: boxed([none; DEEPEST + 1]) }
    }

    /// The lanes that have a move to try.
    #[inline(always)]
    pub fn with_untried(&self) -> V {
        any(&self.depth)
    }

    /// The lanes that have no room for another fork.
    #[inline(always)]
    pub fn full(&self) -> V {
        let [one, two, four, eight] = self.depth;
        one & two & four & eight
    }

    /// Each lane tries the first digit of a fork: a new one if it has a chosen cell, or its newest if
    /// it has `ended`. The fork is kept if it has digits left.
    #[inline(always)]
    pub fn turn(
        &mut self,
        cpu: V::Cpu,
        board: &Board<V>,
        [home, cell]: [Choice<V>; 2],
        ended: V,
    ) -> Turn<V> {
        let mut digits = board.candidates(cpu, &home, &cell);
        let (mut home, mut cell) = (encode(home), encode(cell));
        let mut stacks = self.forks.iter();
        for part in [&mut home[..], &mut cell, &mut digits] {
            for (plane, stack) in part.iter_mut().zip(&mut stacks) {
                *plane = ended.picks(stack[0], *plane);
            }
        }

        // Naked singles may have left a new fork just one digit, or none.
        let digit = first(digits);
        for (untried, &tried) in digits.iter_mut().zip(&digit) {
            *untried = untried.without(tried);
        }
        let (moving, guessing) = (any(&digit), any(&digits));
        let (pushing, popping) = (guessing.without(ended), ended.without(guessing));
        plane::increment(&mut self.depth, pushing);
        plane::decrement(&mut self.depth, popping);
        let mut stacks = self.forks.iter_mut();
        for part in [&home[..], &cell, &digits] {
            for (&plane, stack) in part.iter().zip(&mut stacks) {
                shift(stack, pushing, popping);
                stack[0] = guessing.picks(plane, stack[0]);
            }
        }
        let moves = Move { home: decode(home, moving), cell: decode(cell, moving), digit };
        Turn { moves, guessing }
    }
}

/// Frees the top place in the lanes `pushing`, and drops it in the lanes `popping`.
#[inline(always)]
fn shift<V: Vector>(stack: &mut [V; DEEPEST + 1], pushing: V, popping: V) {
    let mut newer = stack[0];
    for level in 0..DEEPEST {
        let own = stack[level];
        stack[level] = pushing.picks(newer, popping.picks(stack[level + 1], own));
        newer = own;
    }
}
