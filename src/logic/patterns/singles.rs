//! Singles: a group with one member left.

use super::Accept;
use crate::logic::board::{
    BOXES, Board, Candidate, Group, LINES, UNIT_LANES, UNITS, Unit, count, lowest,
};
use crate::logic::step::{Grade, Step};
use crate::logic::{Technique, words};
use crate::puzzle::CELLS;

/// A hidden single is harder to see in a line than in a box.
pub const IN_A_LINE: Grade = Grade { rating: 15, technique: Technique::HiddenSingle };

/// Most steps are singles, so they have a form that needs no memory of its own.
#[derive(Clone, Copy)]
pub struct Single {
    pub grade: Grade,
    pub candidate: Candidate,
    group: Group,
}

impl Single {
    #[inline(always)]
    fn new(board: &Board, group: Group, grade: Grade) -> Self {
        Self { grade, candidate: group.member(lowest(board.mask(group))), group }
    }

    pub fn step(self) -> Step {
        let mut step = Step::new(self.grade, reason).concluding(self.candidate.on());
        (step.cells, step.digits) = (1 << self.candidate.cell(), 1 << self.candidate.digit());
        step.units.extend(self.group.unit());
        step.premises.push(self.group);
        step
    }
}

/// The last open cell of a unit, or else a digit with one place in a box, or else in a line.
#[inline(always)]
pub fn hidden(board: &Board) -> Option<Single> {
    // For each unit: its open places, and the digits that have one place.
    let (mut open, mut lone) = ([0_u16; UNIT_LANES], [0_u16; UNIT_LANES]);
    for (digit, places) in board.all_places().iter().enumerate() {
        for unit in 0..UNIT_LANES {
            open[unit] |= places[unit];
            lone[unit] |= is_one_bit(places[unit]) & 1 << digit;
        }
    }
    let (mut with_one_cell, mut with_single) = (0_u32, 0_u32);
    for unit in 0..UNIT_LANES {
        with_one_cell |= u32::from(is_one_bit(open[unit]) != 0) << unit;
        with_single |= u32::from(lone[unit] != 0) << unit;
    }
    let in_boxes = with_single >> BOXES.start << BOXES.start;
    let (units, grade) = match (with_one_cell, in_boxes, with_single % (1 << LINES.end)) {
        (0, 0, 0) => return None,
        (0, 0, in_lines) => (in_lines, IN_A_LINE),
        (0, ..) => (in_boxes, Grade::of(Technique::HiddenSingle)),
        _ => (with_one_cell, Grade::of(Technique::FullHouse)),
    };
    let unit = units.trailing_zeros() as usize;
    Some(Single::new(board, Group::of_unit(unit, lowest(lone[unit])), grade))
}

/// All ones if so, in a form that compiles to vectors.
#[inline(always)]
fn is_one_bit(bits: u16) -> u16 {
    let below = bits.wrapping_sub(1);
    if bits ^ below > below { u16::MAX } else { 0 }
}

/// A cell with one candidate.
pub fn naked(board: &Board, accept: Accept<'_>) -> Option<Step> {
    alone_in(board, (0..CELLS).map(Group::of_cell), Grade::of(Technique::NakedSingle), accept)
}

/// Each unit with one open cell.
pub fn full_houses(board: &Board, accept: Accept<'_>) -> Option<Step> {
    let open = |unit| (0..9).fold(0, |places, digit| places | board.places(unit, digit));
    let groups = UNITS.filter(|&unit| count(open(unit)) == 1).flat_map(groups_of);
    alone_in(board, groups, Grade::of(Technique::FullHouse), accept)
}

/// Each digit with one place in a box, and then in a line.
pub fn each_hidden(board: &Board, accept: Accept<'_>) -> Option<Step> {
    alone_in(board, BOXES.flat_map(groups_of), Grade::of(Technique::HiddenSingle), accept)
        .or_else(|| alone_in(board, LINES.flat_map(groups_of), IN_A_LINE, accept))
}

fn groups_of(unit: Unit) -> impl Iterator<Item = Group> {
    (0..9).map(move |digit| Group::of_unit(unit, digit))
}

fn alone_in(
    board: &Board,
    groups: impl Iterator<Item = Group>,
    grade: Grade,
    accept: Accept<'_>,
) -> Option<Step> {
    let mut singles = groups.filter(|&group| count(board.mask(group)) == 1);
    singles.find_map(|group| accept(Single::new(board, group, grade).step()))
}

fn reason(step: &Step) -> String {
    let (cell, digit) = (words::cells(step.cells, ""), words::digits(step.digits, ""));
    match (step.grade.technique, step.units.first().copied().map(words::unit)) {
        (Technique::FullHouse, Some(unit)) => format!("Only one cell of {unit} is empty."),
        (_, Some(unit)) => format!("In {unit}, {digit} fits in only one cell."),
        (_, None) => format!("Every other digit is ruled out of {cell}."),
    }
}
