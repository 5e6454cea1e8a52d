//! Chooses guesses, and keeps the moves that are still to try.

use super::board::{Board, Move};
use super::plane::{self, Choice, Nibble, any, boxed, count, decode, encode, first, highest};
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
    /// The stuck lanes that cannot guess: they are too deep, or every cell has over three digits.
    pub lost: V,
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

    /// Each lane tries the first digit of a fork: a new one if it is `stuck`, or its newest if it has
    /// `ended`. The fork is kept if it has digits left.
    #[inline(always)]
    pub fn turn(&mut self, cpu: V::Cpu, board: &Board<V>, stuck: V, ended: V) -> Turn<V> {
        let [one, two, four, eight] = self.depth;
        let [home, cell] = choose_cell(cpu, board, stuck.without(one & two & four & eight));
        let lost = stuck.without(any(&home));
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
        Turn { moves, guessing, lost }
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

/// For each of `lanes`, a cell with two candidates or else three, as its box and its place there.
///
/// It is the first in the box with the most open cells. Finer choices cost as much as they save.
#[inline(always)]
fn choose_cell<V: Vector>(cpu: V::Cpu, board: &Board<V>, lanes: V) -> [Choice<V>; 2] {
    let none = V::splat(cpu, 0);
    let (mut boxes, mut keys) = ([none; 9], [[none; 5]; 9]);
    for home in 0..9 {
        let ([a, b, c, d], has_pair) =
            (count(board.open[home]), any(board.pairs[home].as_flattened()));
        boxes[home] = lanes & (has_pair | any(board.triples[home].as_flattened()));
        keys[home] = [a, b, c, d, has_pair];
    }
    let (chosen, mut cells) = (highest(boxes, &keys), [none; 9]);
    for (home, (&here, [.., has_pair])) in chosen.iter().zip(&keys).enumerate() {
        let (pairs, triples) =
            (board.pairs[home].as_flattened(), board.triples[home].as_flattened());
        for cell in 0..9 {
            cells[cell] = cells[cell] | (here & has_pair.picks(pairs[cell], triples[cell]));
        }
    }
    [chosen, first(cells)]
}
