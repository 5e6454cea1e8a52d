//! ALS-XZ, the simplest use of almost locked sets.
//!
//! Such a set is some cells of a unit with one more digit than cells, so it lacks just one of its
//! digits. A digit is *restricted* if two sets cannot both hold it. One of them then holds all its
//! other digits. With two restricted digits, both do.

use super::Accept;
use crate::logic::board::{
    Board, Candidate, CellSet, Group, PEERS, UNITS, count, lowest, ones, units_holding,
};
use crate::logic::bulk::each_bit;
use crate::logic::step::{Grade, Step};
use crate::logic::{Technique, words};
use crate::puzzle::cell_in;

struct AlmostLocked {
    cells: CellSet,
    /// The digits with a place in `seeing`. No other can be restricted or removed.
    digits: u16,
    /// For each of its digits, the places of that digit which see all its own.
    seeing: [CellSet; 9],
}

/// Smaller pairs of sets come first.
pub fn find(board: &Board, accept: Accept<'_>) -> Option<Step> {
    let places: [CellSet; 9] = std::array::from_fn(|digit| board.cells_with(digit));
    let sets = sets_by_size(board, &places);
    // Two single cells would be a naked pair.
    let sizes = (3..=16_usize).flat_map(|total| (1..=total / 2).map(move |it| (it, total - it)));
    sizes.filter(|&(_, larger)| larger < sets.len()).find_map(|(smaller, larger)| {
        sets[smaller].iter().enumerate().find_map(|(at, a)| {
            let others = &sets[larger][if smaller == larger { at + 1 } else { 0 }..];
            let seen = a.seeing.iter().fold(0, |seen, cells| seen | cells);
            let mut near = others.iter().filter(|b| {
                (count(a.digits & b.digits) > 1) & (b.cells & seen != 0) & (a.cells & b.cells == 0)
            });
            near.find_map(|b| accept(step(board, &places, a, b)?))
        })
    })
}

fn sets_by_size(board: &Board, places: &[CellSet; 9]) -> [Vec<AlmostLocked>; 9] {
    let mut sets: [Vec<AlmostLocked>; 9] = Default::default();
    // Each subset of a unit's open cells, with its digits and its size.
    let mut subsets: Vec<(CellSet, u16, usize)> = Vec::new();
    for unit in UNITS {
        subsets.clear();
        subsets.push((0, 0, 0));
        for cell in (0..9).map(|place| cell_in(unit, place)).filter(|&it| board.digits(it) != 0) {
            for at in 0..subsets.len() {
                let (cells, digits, size) = subsets[at];
                subsets.push((cells | 1 << cell, digits | board.digits(cell), size + 1));
            }
        }
        for &(cells, digits, size) in &subsets {
            // A set that lies in two units counts for the first.
            if count(digits) == size + 1 && units_holding(cells).next() == Some(unit) {
                let mut seeing = [0; 9];
                for digit in ones(digits) {
                    let own = each_bit(cells & places[digit]);
                    seeing[digit] = own.fold(places[digit], |seeing, cell| seeing & PEERS[cell]);
                }
                let digits = (0..9).fold(0, |all, it| all | u16::from(seeing[it] != 0) << it);
                if count(digits) > 1 {
                    sets[size].push(AlmostLocked { cells, digits, seeing });
                }
            }
        }
    }
    sets
}

/// What two sets remove, if anything.
#[inline]
fn step(board: &Board, places: &[CellSet; 9], a: &AlmostLocked, b: &AlmostLocked) -> Option<Step> {
    let shared = a.digits & b.digits;
    let is_restricted = |digit: usize| b.cells & places[digit] & !a.seeing[digit] == 0;
    let restricted = ones(shared).fold(0, |all, it| all | u16::from(is_restricted(it)) << it);
    let losers = |digit: usize| match (count(restricted), restricted >> digit & 1 != 0) {
        (1, true) => 0,
        (1, false) | (_, true) => a.seeing[digit] & b.seeing[digit],
        (_, false) => a.seeing[digit] | b.seeing[digit],
    };
    if restricted == 0 || ones(a.digits | b.digits).all(|digit| losers(digit) == 0) {
        return None;
    }
    let mut step = Step::new(Grade::of(Technique::AlsXz), reason);
    step.remove = (0..9).flat_map(|digit| Candidate::in_cells(losers(digit), digit)).collect();
    step.remove.sort_unstable();
    (step.cells, step.digits) = (a.cells, restricted);
    step.helpers = board.candidates_in(a.cells | b.cells).collect();
    step.premises = Group::of_cells(a.cells | b.cells);
    let joined = lowest(restricted);
    let ends = if count(restricted) > 1 { restricted } else { words::digits_of(&step.remove) };
    let end = lowest(ends & !(1 << joined));
    let side = |set: &AlmostLocked, it: usize| Candidate::in_cells(set.cells & places[it], it);
    step.links = vec![[side(a, end), side(a, joined)], [side(b, joined), side(b, end)]];
    Some(step)
}

/// The candidates of the set that holds `cell`, and those of the other.
fn own_and_other(step: &Step, cell: usize) -> (Vec<Candidate>, Vec<Candidate>) {
    let is_in_first = |cell: usize| step.cells >> cell & 1 != 0;
    step.helpers.iter().partition(|it| is_in_first(it.cell()) == is_in_first(cell))
}

/// Whether a step would still hold if one of its cells had this further candidate.
pub fn allows(step: &Step, further: Candidate) -> bool {
    let (own, other) = own_and_other(step, further.cell());
    let is_restricted = step.digits >> further.digit() & 1 != 0;
    let opposed = other.iter().filter(|_| is_restricted).chain(&step.remove);
    own.iter().any(|it| it.digit() == further.digit())
        && opposed.filter(|it| it.digit() == further.digit()).all(|&it| further.rivals().has(it))
}

/// Adds to a step the further candidates that its cells have on `board`.
pub fn widen(step: &mut Step, board: &Board) {
    step.helpers = board.candidates_in(words::cells_of(&step.helpers)).collect();
    let widened = |side: &Vec<Candidate>| {
        let (own, _) = own_and_other(step, side[0].cell());
        own.into_iter().filter(|it| it.digit() == side[0].digit()).collect()
    };
    step.links = step.links.iter().map(|link| link.each_ref().map(widened)).collect();
}

fn reason(step: &Step) -> String {
    let [a, b] = [true, false].map(|is_first| {
        let is_own = |it: &Candidate| (step.cells >> it.cell() & 1 != 0) == is_first;
        let own: Vec<_> = step.helpers.iter().copied().filter(is_own).collect();
        let (cells, digits) = (words::cells_of(&own), words::digits_of(&own));
        format!("{} can hold only {}.", words::cells(cells, "and"), words::digits(digits, "and"))
    });
    let restricted = words::digits(step.digits, "and");
    let sets = format!(
        "{a} {b} Each of these two sets has one more digit than cells, so it does without just one."
    );
    if count(step.digits) > 1 {
        return format!(
            "{sets} For each of {restricted}, all its places in one set see all those in the \
             other. Each set must then take one of the two, and hold all its other digits. A cell \
             that sees all the places left to one of those digits cannot have it."
        );
    }
    format!(
        "{sets} Every {restricted} in one sees every {restricted} in the other, so one set does \
         without {restricted} and must hold {held}. No cell that sees all the places of {which} \
         in both sets can have it.",
        held = words::digits(words::digits_of(&step.remove), "and"),
        which = words::digits(words::digits_of(&step.remove), "or"),
    )
}
