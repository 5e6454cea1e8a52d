//! Keeps the moves that are still to try.

use super::plane::{self, Choice, Nibble, any, boxed, decode, encode, first};
use crate::solver::simd::Vector;

/// The depth must fit in a nibble.
const DEEPEST: usize = 15;

/// A box, a cell in it and its untried digits. Or else a chute, a digit and its untried orders.
pub struct Fork<V> {
    pub place: Choice<V>,
    pub item: Choice<V>,
    pub options: [V; 9],
}

/// One option of a fork.
pub struct Move<V> {
    pub place: Choice<V>,
    pub item: Choice<V>,
    pub option: Choice<V>,
}

/// A stored fork has a nibble for its place, one for its item, and a plane for each option.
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
    /// The lanes whose move leaves other options untried.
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

    /// Each lane tries the first option of a fork: the new one, or its newest if it has `ended`. The
    /// fork is kept if it has options left. No fork has more than `OPTIONS`.
    #[inline(always)]
    pub fn turn<const OPTIONS: usize>(&mut self, fork: &Fork<V>, ended: V) -> Turn<V> {
        let (mut place, mut item, mut options) =
            (encode(fork.place), encode(fork.item), fork.options);
        let mut stacks = self.forks.iter();
        for part in [&mut place[..], &mut item, &mut options[..OPTIONS]] {
            for (plane, stack) in part.iter_mut().zip(&mut stacks) {
                *plane = ended.picks(stack[0], *plane);
            }
        }

        // The last sweep may have left a new fork just one option, or none.
        let option = first(options);
        for (untried, &tried) in options.iter_mut().zip(&option) {
            *untried = untried.without(tried);
        }
        let (moving, guessing) = (any(&option), any(&options));
        let (pushing, popping) = (guessing.without(ended), ended.without(guessing));
        plane::increment(&mut self.depth, pushing);
        plane::decrement(&mut self.depth, popping);
        let mut stacks = self.forks.iter_mut();
        for part in [&place[..], &item, &options[..OPTIONS]] {
            for (&plane, stack) in part.iter().zip(&mut stacks) {
                shift(stack, pushing, popping);
                stack[0] = guessing.picks(plane, stack[0]);
            }
        }
        let moves = Move { place: decode(place, moving), item: decode(item, moving), option };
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
