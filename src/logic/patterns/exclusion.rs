//! Aligned pair and triplet exclusion.
//!
//! Two or three *base* cells cannot take digits that would leave nothing for a *victim*, a cell that
//! sees them all. A candidate that is in no other way of filling the base is false.

use super::Accept;
use crate::logic::board::{Board, Candidate, CellSet, Group, PEERS, ones};
use crate::logic::bulk::each_bit;
use crate::logic::step::{Grade, Step};
use crate::logic::{Technique, words};

/// Ways to fill two cells: bit `9 * x + y` stands for `x` in the first and `y` in the second.
type Fillings = u128;

/// By a cell's digits: the fillings in which the first cell has one of them, and the second.
static FIRST_AND_SECOND: [[Fillings; 2]; 512] = {
    let (mut table, mut index) = ([[0; 2]; 512], 0);
    while index < 512 * 81 {
        let (digits, filling) = (index / 81, index % 81);
        table[digits][0] |= ((digits >> (filling / 9) & 1) as Fillings) << filling;
        table[digits][1] |= ((digits >> (filling % 9) & 1) as Fillings) << filling;
        index += 1;
    }
    table
};

/// By a victim's digits: the fillings that use them all.
static EMPTYING: [Fillings; 512] = {
    let (mut table, mut index) = ([0; 512], 0);
    while index < 512 * 81 {
        let (digits, filling) = (index / 81, index % 81);
        let left = digits & !(1 << (filling / 9) | 1 << (filling % 9));
        table[digits] |= ((left == 0) as Fillings) << filling;
        index += 1;
    }
    table
};

/// The fillings that have one digit twice.
const REPEATING: Fillings = ((1 << 90) - 1) / ((1 << 10) - 1);

pub fn pair(board: &Board, accept: Accept<'_>) -> Option<Step> {
    let [open, _, over_two] = board.more_than();
    let small = open & !over_two;
    for a in each_bit(open) {
        for b in each_bit(later_partners(a, open, small & PEERS[a])) {
            let victims = small & PEERS[a] & PEERS[b];
            let all = fillings(board, a, b);
            let left = each_bit(victims)
                .fold(all, |left, victim| left & !EMPTYING[usize::from(board.digits(victim))]);
            if left == all {
                continue;
            }
            let [in_a, in_b] = digits_in(left);
            if [in_a, in_b] != [a, b].map(|cell| board.digits(cell)) {
                let technique = Technique::AlignedPairExclusion;
                let found = accept(step(board, technique, &[(a, in_a), (b, in_b)], victims));
                if found.is_some() {
                    return found;
                }
            }
        }
    }
    None
}

pub fn triplet(board: &Board, accept: Accept<'_>) -> Option<Step> {
    let [open, _, _, over_three] = board.more_than();
    let small = open & !over_three;
    // By some digits, the cells that have any of them.
    let mut with_any_of = [0; 512];
    for digit in 0..9 {
        let cells = board.cells_with(digit);
        for lower in 0..1 << digit {
            with_any_of[1 << digit | lower] = with_any_of[lower] | cells;
        }
    }
    for a in each_bit(open) {
        for b in each_bit(later_partners(a, open, small & PEERS[a])) {
            let seen = small & PEERS[a] & PEERS[b];
            for c in each_bit(later_partners(b, open, seen)) {
                // Explainer wants one base cell to be small, and to see another.
                let small_ones = small & (1 << a | 1 << b | 1 << c);
                if small_ones & (PEERS[a] | PEERS[b] | PEERS[c]) == 0 {
                    continue;
                }
                let union = board.digits(a) | board.digits(b) | board.digits(c);
                let at_risk = seen & PEERS[c] & !with_any_of[usize::from(!union & 0x1ff)];
                if at_risk & at_risk.wrapping_sub(1) == 0 {
                    continue;
                }
                let [in_a, in_b, in_c] = possible_digits(board, [a, b, c], at_risk);
                if [in_a, in_b, in_c] != [a, b, c].map(|cell| board.digits(cell)) {
                    let base = [(a, in_a), (b, in_b), (c, in_c)];
                    let technique = Technique::AlignedTripletExclusion;
                    let found = accept(step(board, technique, &base, at_risk));
                    if found.is_some() {
                        return found;
                    }
                }
            }
        }
    }
    None
}

/// The open cells after `cell` that see at least two of `seen`. With a single victim, the pattern
/// is a wing, which has been tried.
#[inline(always)]
fn later_partners(cell: usize, open: CellSet, seen: CellSet) -> CellSet {
    let (mut once, mut twice) = (0, 0);
    for other in each_bit(seen) {
        twice |= once & PEERS[other];
        once |= PEERS[other];
    }
    twice & open & !1 << cell
}

/// Every bit if the cells see each other, and otherwise none.
#[inline(always)]
fn if_peers(a: usize, b: usize) -> u128 {
    (PEERS[a] >> b & 1).wrapping_neg()
}

#[inline(always)]
fn fillings(board: &Board, a: usize, b: usize) -> Fillings {
    let [first, second] = [a, b].map(|cell| &FIRST_AND_SECOND[usize::from(board.digits(cell))]);
    first[0] & second[1] & !(REPEATING & if_peers(a, b))
}

/// The digits that each of the two cells has in some filling.
#[inline(always)]
fn digits_in(fillings: Fillings) -> [u16; 2] {
    (0..9).fold([0, 0], |[first, second], digit| {
        let partners = (fillings >> (9 * digit)) as u16 & 0x1ff;
        [first | u16::from(partners != 0) << digit, second | partners]
    })
}

/// The digits that each of three cells has in some filling.
#[inline(always)]
fn possible_digits(board: &Board, [a, b, c]: [usize; 3], victims: CellSet) -> [u16; 3] {
    // For each digit of `c`, the fillings of `a` and `b` that it makes empty a victim.
    let mut emptying = [0; 9];
    for victim in each_bit(victims).map(|victim| usize::from(board.digits(victim))) {
        for (digit, emptying) in emptying.iter_mut().enumerate() {
            *emptying |= EMPTYING[victim & !(1 << digit) & 0x1ff];
        }
    }
    let (all, mut possible, mut in_c) = (fillings(board, a, b), 0, 0);
    for digit in ones(board.digits(c)) {
        let [in_a, in_b] = FIRST_AND_SECOND[1 << digit];
        let left = all & !(emptying[digit] | in_a & if_peers(a, c) | in_b & if_peers(b, c));
        possible |= left;
        in_c |= u16::from(left != 0) << digit;
    }
    let [in_a, in_b] = digits_in(possible);
    [in_a, in_b, in_c]
}

/// Takes each base cell with its possible digits.
fn step(board: &Board, technique: Technique, base: &[(usize, u16)], victims: CellSet) -> Step {
    let mut step = Step::new(Grade::of(technique), reason);
    for &(cell, possible) in base {
        step.cells |= 1 << cell;
        step.digits |= board.digits(cell);
        step.remove.extend(ones(board.digits(cell) & !possible).map(|it| Candidate::new(cell, it)));
    }
    let is_at_risk = |victim: &Candidate| board.digits(victim.cell()) & !step.digits == 0;
    let helpers: Vec<_> = board.candidates_in(victims).filter(is_at_risk).collect();
    Step { premises: Group::of_cells(step.cells | words::cells_of(&helpers)), helpers, ..step }
}

fn reason(step: &Step) -> String {
    let (base, victims) =
        (words::cells(step.cells, "and"), words::marked_cells(&step.helpers, "or"));
    let choices = words::list(step.remove.iter().map(|it| words::statement(it.on())), "or");
    format!(
        "Look at {base} together. If {choices}, then every way to fill the rest of them repeats a \
         digit, or leaves nothing for {victims}."
    )
}
