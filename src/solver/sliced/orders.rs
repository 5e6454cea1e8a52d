//! Chooses a digit and a chute to guess in.
//!
//! A *chute* is a band or a stack. In it a digit takes the three lines in one of six *orders*, with
//! one line for each box. A guess of an order can place the digit in several boxes at once.
//! The idea is from TonyCongqianWang's fork of tdoku.

use super::board::{Board, Spot};
use super::branch::Fork;
use super::plane::{add, any, highest};
use crate::solver::boxes::three;
use crate::solver::rules::union;
use crate::solver::simd::Vector;

/// The three bands, and then the three stacks.
pub const CHUTES: usize = 6;

/// The line that each order takes in each box.
pub const ORDERS: [[usize; 3]; 6] =
    [[0, 1, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0], [0, 2, 1], [1, 0, 2]];

/// For each box of a chute, the lanes in which a digit has each line.
pub type ChuteLines<V> = [[V; 3]; 3];

/// The bits of a score, and above them whether just two orders are left.
type Key<V> = [V; 4];

/// The lines of the order that each lane picks.
#[inline(always)]
pub fn lines_of<V: Vector>(cpu: V::Cpu, picked: &[V]) -> ChuteLines<V> {
    let mut lines = [[V::splat(cpu, 0); 3]; 3];
    for (order, &lanes) in ORDERS.iter().zip(picked) {
        three!(|at| lines[at][order[at]] = lines[at][order[at]] | lanes);
    }
    lines
}

/// For each of `lanes`, the digit and chute with the highest [`Key`].
#[inline(always)]
pub fn choose<V: Vector>(cpu: V::Cpu, board: &Board<V>, lanes: V) -> Fork<V> {
    let none = V::splat(cpu, 0);
    let (mut chutes, mut best, mut digits) =
        ([none; CHUTES], [[none; 4]; CHUTES], [[none; 9]; CHUTES]);
    for at in 0..3 {
        (digits[at], best[at]) = best_digit::<V, false>(cpu, board, at);
        (digits[3 + at], best[3 + at]) = best_digit::<V, true>(cpu, board, at);
    }
    for (chute, digits) in chutes.iter_mut().zip(&digits) {
        *chute = lanes & any(digits);
    }
    let (chutes, mut fork) =
        (highest(chutes, &best).0, Fork { place: [none; 9], item: [none; 9], options: [none; 9] });
    let mut lines = [[none; 3]; 3];
    for at in 0..3 {
        for (digit, chosen) in fork.item.iter_mut().enumerate() {
            let (in_band, in_stack) =
                (chutes[at] & digits[at][digit], chutes[3 + at] & digits[3 + at][digit]);
            *chosen = *chosen | in_band | in_stack;
            lines = three!(|step| three!(|line| {
                lines[step][line]
                    | (in_band & board.spots[at * 3 + step][digit].lines.rows[line])
                    | (in_stack & board.spots[step * 3 + at][digit].lines.columns[line])
            }));
        }
    }
    for (option, [a, b, c]) in fork.options.iter_mut().zip(ORDERS) {
        *option = lines[0][a] & lines[1][b] & lines[2][c];
    }
    fork.place[..CHUTES].copy_from_slice(&chutes);
    fork
}

/// The best of the digits that have several orders in band or stack number `at`, and its key.
#[inline(always)]
fn best_digit<V: Vector, const STACK: bool>(
    cpu: V::Cpu,
    board: &Board<V>,
    at: usize,
) -> ([V; 9], Key<V>) {
    let none = V::splat(cpu, 0);
    let homes = three!(|step| if STACK { step * 3 + at } else { at * 3 + step });
    let (mut rivals, mut keys) = ([none; 9], [[none; 4]; 9]);
    for digit in 0..9 {
        let boxes = three!(|step| {
            let (Spot { lines, .. }, open) =
                (&board.spots[homes[step]][digit], &board.open[homes[step]]);
            match STACK {
                false => judge(lines.rows, lines.columns, *open),
                true => judge(lines.columns, lines.rows, three!(|c| three!(|r| open[r][c]))),
            }
        });
        rivals[digit] = union(three!(|step| boxes[step].has_several));
        let [one, two, four]: [V; 3] =
            add(cpu, add::<V, 2, 2, 3>(cpu, boxes[0].score, boxes[1].score), boxes[2].score);
        let has_two_orders = rivals[digit].without(union(three!(|step| boxes[step].has_all)));
        keys[digit] = [one, two, four, has_two_orders];
    }
    highest(rivals, &keys)
}

/// What a digit's lines in one box say of a guess in the box's chute.
struct Judged<V> {
    has_several: V,
    has_all: V,
    score: [V; 2],
}

/// A guess that also takes crossing lines from the digit tells the crossing chute something. The box
/// scores 2 if each crossing line goes on one side of the guess, and 1 if all but one do. `open` goes by
/// line, and then by crossing line.
#[inline(always)]
fn judge<V: Vector>(lines: [V; 3], crossing: [V; 3], open: [[V; 3]; 3]) -> Judged<V> {
    let has_several = V::in_several(lines);
    let has_all = lines[0] & lines[1] & lines[2];
    // The crossing lines that stay whichever of two lines is taken.
    let kept = three!(|across| {
        let [a, b, c] = three!(|line| lines[line].without(open[line][across]));
        crossing[across].without(a | b | c)
    });
    let is_useful = has_several & V::in_several(crossing);
    let score = [is_useful & V::in_one(kept), is_useful.without(union(kept))];
    Judged { has_several, has_all, score }
}
