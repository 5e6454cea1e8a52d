//! Locked candidates: a digit's places in one unit all lie in another, which needs it nowhere else.

use std::ops::Range;

use super::Accept;
use super::cover::Cover;
use crate::logic::board::{BOXES, Board, Group, LINES, Unit, lowest, overlap};
use crate::logic::step::Step;
use crate::logic::{Technique, words};

/// A box confines a digit to a line.
pub fn pointing(board: &Board, accept: Accept<'_>) -> Option<Step> {
    each_in(board, BOXES).find_map(|cover| accept(cover.step(board)))
}

/// A line confines a digit to a box.
pub fn claiming(board: &Board, accept: Accept<'_>) -> Option<Step> {
    each_in(board, LINES).find_map(|cover| accept(cover.step(board)))
}

pub fn each_in(board: &Board, units: Range<Unit>) -> impl Iterator<Item = Cover> {
    units.flat_map(move |unit| (0..9).filter_map(move |it| at(board, Group::of_unit(unit, it))))
}

/// For each set of places in a box, whether it is two or three of one row or column. A line's
/// triads are numbered like a box's rows.
static IN_ONE_TRIAD: [bool; 512] = {
    let (mut table, mut places) = ([false; 512], 0_usize);
    while places < 512 {
        let first = places.trailing_zeros() % 9;
        let (row, column) = (0o007 << (first / 3 * 3), 0o111 << (first % 3));
        table[places] = places.count_ones() > 1 && (places & !row == 0 || places & !column == 0);
        places += 1;
    }
    table
};

#[inline(always)]
pub fn is_in_one_triad(places: u16) -> bool {
    IN_ONE_TRIAD[usize::from(places) % 512]
}

/// The instance that has this base, if it removes anything.
#[inline]
pub fn at(board: &Board, base: Group) -> Option<Cover> {
    let (unit, places) = (base.unit()?, board.mask(base));
    if !is_in_one_triad(places) {
        return None;
    }
    let crossing = base.member(lowest(places)).groups().map(|(group, _)| group);
    let cover = crossing.into_iter().find(|&cover| {
        cover.unit().is_some_and(|other| {
            (places & !overlap(unit, other) == 0) & (board.mask(cover) & !overlap(other, unit) != 0)
        })
    })?;
    let technique = if BOXES.contains(&unit) { Technique::Pointing } else { Technique::Claiming };
    Some(Cover::new(technique, reason, [(base, cover)]))
}

pub fn reason(step: &Step) -> String {
    let (base, cover) = (words::unit(step.units[0]), words::unit(step.units[1]));
    let (digit, cells) = (words::digits(step.digits, ""), words::cells(step.cells, "or"));
    format!(
        "In {base}, {digit} must be in {cells}, which leaves no {digit} for the rest of {cover}."
    )
}
