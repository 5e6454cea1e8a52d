//! Chooses a cell to guess in, which is cheap and so suits short searches.

use super::board::Board;
use super::branch::Fork;
use super::plane::{any, count, first, highest};
use crate::solver::simd::Vector;

/// For each of `lanes`, the first cell of two candidates in the box with the most open cells, or
/// else one of three.
#[inline(always)]
pub fn choose<V: Vector>(cpu: V::Cpu, board: &Board<V>, lanes: V) -> Fork<V> {
    let none = V::splat(cpu, 0);
    let (mut boxes, mut keys) = ([none; 9], [[none; 5]; 9]);
    for home in 0..9 {
        let ([a, b, c, d], has_pair) =
            (count(board.open[home]), any(board.pairs[home].as_flattened()));
        boxes[home] = lanes & (has_pair | any(board.triples[home].as_flattened()));
        keys[home] = [a, b, c, d, has_pair];
    }
    let (chosen, mut cells) = (highest(boxes, &keys).0, [none; 9]);
    for (home, (&here, [.., has_pair])) in chosen.iter().zip(&keys).enumerate() {
        let (pairs, triples) =
            (board.pairs[home].as_flattened(), board.triples[home].as_flattened());
        for cell in 0..9 {
            cells[cell] = cells[cell] | (here & has_pair.picks(pairs[cell], triples[cell]));
        }
    }
    let cell = first(cells);
    Fork { place: chosen, item: cell, options: board.candidates(cpu, &chosen, &cell) }
}
