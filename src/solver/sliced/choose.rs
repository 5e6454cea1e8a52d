//! Chooses the cell to guess in, from those with two or three candidates.
//!
//! Each function gives, for each of `lanes`, the cell's box and its place there.

use super::board::Board;
use super::plane::{Choice, add, add_bits, any, count, first, highest};
use crate::solver::boxes::{BoxCells, three};
use crate::solver::rules::BoxTriads;
use crate::solver::simd::Vector;

/// The first in the box with the most open cells, and one of two candidates if there is any.
#[inline(always)]
pub fn quickly<V: Vector>(cpu: V::Cpu, board: &Board<V>, lanes: V) -> [Choice<V>; 2] {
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
    [chosen, first(cells)]
}

/// How many open cells a triad has.
type Count<V> = [V; 2];
type Score<V> = [V; 5];

/// The one with the highest of the [`scores`]. That saves a third of the guesses of a long search.
#[inline(always)]
pub fn carefully<V: Vector>(cpu: V::Cpu, board: &Board<V>, lanes: V) -> [Choice<V>; 2] {
    let none = V::splat(cpu, 0);
    let mut counts = [BoxTriads { rows: [[none; 2]; 3], columns: [[none; 2]; 3] }; 9];
    for (counts, open) in counts.iter_mut().zip(board.open.iter()) {
        counts.rows = three!(|r| add_bits(open[r]));
        counts.columns = three!(|c| add_bits(three!(|r| open[r][c])));
    }
    let (mut boxes, mut best, mut cells) = ([none; 9], [[none; 5]; 9], [[none; 9]; 9]);
    for home in 0..9 {
        let (pairs, triples) = (&board.pairs[home], &board.triples[home]);
        let rivals = flat(three!(|r| three!(|c| pairs[r][c] | triples[r][c])));
        (cells[home], best[home]) = highest(rivals, &flat(scores(cpu, &counts, home, pairs)));
        boxes[home] = lanes & any(&rivals);
    }
    let (chosen, mut cell) = (highest(boxes, &best).0, [none; 9]);
    for (&here, best_cell) in chosen.iter().zip(&cells) {
        for place in 0..9 {
            cell[place] = cell[place] | (here & best_cell[place]);
        }
    }
    [chosen, cell]
}

/// A cell scores 1 for each open cell in its row or column outside its box, 2 for each in its box
/// outside those lines, and 4 for having just two candidates.
#[inline(always)]
fn scores<V: Vector>(
    cpu: V::Cpu,
    counts: &[BoxTriads<Count<V>>; 9],
    home: usize,
    pairs: &BoxCells<V>,
) -> BoxCells<Score<V>> {
    let (band, stack, all) = (home / 3, home % 3, V::splat(cpu, !0));
    let beside = three!(|step| &counts[band * 3 + (stack + step) % 3].rows);
    let above = three!(|step| &counts[(band + step) % 3 * 3 + stack].columns);
    // The second term is the box's other two rows, less the cell's column. For that the column's
    // closed cells are added, which differs by a constant.
    let by_row = three!(|r| {
        let [one, outside @ ..]: [V; 3] = add(cpu, beside[1][r], beside[2][r]);
        let other_rows: [V; 3] = add(cpu, beside[0][(r + 1) % 3], beside[0][(r + 2) % 3]);
        let [two, four, eight, sixteen] = add(cpu, other_rows, outside);
        [one, two, four, eight, sixteen]
    });
    let by_column = three!(|c| {
        let [one, outside @ ..]: [V; 3] = add(cpu, above[1][c], above[2][c]);
        let closed = [all.without(above[0][c][0]), all.without(above[0][c][1])];
        let [two, four, eight] = add(cpu, outside, closed);
        [one, two, four, eight]
    });
    three!(|r| three!(|c| {
        let [one, two, higher @ ..]: Score<V> = add(cpu, by_row[r], by_column[c]);
        let [four, eight, sixteen] = add(cpu, higher, [pairs[r][c]]);
        [one, two, four, eight, sixteen]
    }))
}

#[inline(always)]
fn flat<T>([[a, b, c], [d, e, f], [g, h, i]]: BoxCells<T>) -> [T; 9] {
    [a, b, c, d, e, f, g, h, i]
}
