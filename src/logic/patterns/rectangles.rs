//! Rectangles in a game that is under way.
//!
//! Four cells in two rows, two columns and two boxes cannot end up with just two digits, unless one
//! is a given: the digits could swap places. That holds whatever the player has filled in or rubbed
//! out since.

use super::deadly::{self, Extras};
use super::{Accept, unique_loops};
use crate::logic::Technique::{self, AvoidableRectangle, HiddenRectangle, UniqueRectangle};
use crate::logic::board::{Board, CELLS_OF_UNIT, Candidate, CellSet, Group, count, lowest, ones};
use crate::logic::step::{Grade, Step};
use crate::logic::words;
use crate::puzzle::{CELLS, Digits, units_of};

/// The largest naked subset of type 3. With it the step is rated 4.9.
const LARGEST_SUBSET: fn(usize) -> usize = |_| 5;

/// Four cells that could still come down to two digits.
struct Rectangle {
    /// In reading order, so corner `n` is opposite corner `3 - n`.
    corners: [usize; 4],
    pair: u16,
}

impl Rectangle {
    fn cells(&self) -> CellSet {
        self.corners.iter().fold(0, |cells, corner| cells | 1 << corner)
    }

    fn extras(&self, board: &Board) -> Vec<Candidate> {
        board.candidates_in(self.cells()).filter(|it| self.pair >> it.digit() & 1 == 0).collect()
    }

    fn step(&self, board: &Board, grade: Grade, reason: fn(&Step) -> String) -> Step {
        let (cells, extras) = (self.cells(), self.extras(board));
        Step { cells, digits: self.pair, extras, ..Step::new(grade, reason) }
    }
}

/// `entered` has the digits that the player has filled in.
fn rectangles(board: &Board, entered: &Digits) -> Vec<Rectangle> {
    let possible: [u16; CELLS] =
        std::array::from_fn(|it| board.digits(it) | (1 << entered[it]) >> 1);
    let mut found = Vec::new();
    for first in (0..CELLS).filter(|&cell| possible[cell] != 0) {
        let (row, column) = (first / 9, first % 9);
        for right in (column + 1..9).filter(|right| possible[row * 9 + right] != 0) {
            let is_in_two_boxes = |low: &usize| (low / 3 == row / 3) != (right / 3 == column / 3);
            for low in (row + 1..9).filter(is_in_two_boxes) {
                let corners = [first, row * 9 + right, low * 9 + column, low * 9 + right];
                let [falling, rising] =
                    [0, 1].map(|it| possible[corners[it]] & possible[corners[3 - it]]);
                for a in ones(falling) {
                    // A pair that fits both ways round is taken with its lower digit first.
                    let taken = if rising >> a & 1 != 0 { falling & ((2 << a) - 1) } else { 0 };
                    let pairs = ones(rising & !taken).map(|b| 1 << a | 1 << b);
                    found.extend(pairs.map(|pair| Rectangle { corners, pair }));
                }
            }
        }
    }
    found
}

/// Types 1 to 4 of the unique rectangle, or of the avoidable one, which has a filled corner.
pub fn by_type(
    board: &Board,
    entered: &Digits,
    technique: Technique,
    accept: Accept<'_>,
) -> Option<Step> {
    let mut steps = Vec::new();
    for rectangle in rectangles(board, entered) {
        let digits = rectangle.corners.map(|corner| board.digits(corner));
        let (own, reason): (_, fn(&Step) -> String) = match digits.contains(&0) {
            true => (AvoidableRectangle, avoidable_reason),
            false => (UniqueRectangle, unique_loops::reason),
        };
        let extra = digits.map(|digits| digits & !rectangle.pair);
        let with_extras = extra.iter().filter(|&&digits| digits != 0).count();
        let has_one_digit = count(extra.iter().fold(0, |all, it| all | it)) == 1;
        if own != technique || !(has_one_digit || (1..=2).contains(&with_extras)) {
            continue;
        }
        let is_whole = digits.iter().all(|digits| digits & rectangle.pair == rectangle.pair);
        let extras = rectangle.extras(board);
        for found in
            Extras::new(board, &extras).uses(LARGEST_SUBSET, is_whole.then_some(rectangle.pair))
        {
            let grade = Grade { rating: technique.base_rating() + found.surplus, technique };
            steps.push(found.complete(rectangle.step(board, grade, reason)));
        }
    }
    deadly::easiest_first(steps, accept)
}

/// One corner has only the pair. In both lines through the opposite corner, one digit of the pair
/// keeps to the rectangle, so that corner cannot take the other.
pub fn hidden(board: &Board, accept: Accept<'_>) -> Option<Step> {
    rectangles(board, &[0; CELLS]).iter().find_map(|rectangle| {
        let Rectangle { corners, pair } = *rectangle;
        let is_bare = |&at: &usize| board.digits(corners[at]) == pair;
        (0..4).filter(is_bare).find_map(|at| {
            let (corner, [row, column, _]) = (corners[3 - at], units_of(corners[3 - at]));
            ones(pair).find_map(|confined| {
                let removed = Candidate::new(corner, lowest(pair & !(1 << confined)));
                let places =
                    board.cells_with(confined) & (CELLS_OF_UNIT[row] | CELLS_OF_UNIT[column]);
                if places != rectangle.cells() & !(1 << corners[at]) || !board.has(removed) {
                    return None;
                }
                let mut step = rectangle.step(board, Grade::of(HiddenRectangle), hidden_reason);
                (step.remove, step.units) = (vec![removed], vec![row, column]);
                step.helpers = Candidate::in_cells(places, confined);
                step.premises = Group::of_cells(step.cells);
                step.premises.extend([row, column].map(|unit| Group::of_unit(unit, confined)));
                accept(step)
            })
        })
    })
}

fn avoidable_reason(step: &Step) -> String {
    let (cells, digits) = (words::cells(step.cells, "and"), words::digits(step.digits, "and"));
    format!(
        "None of {cells} is a given. If they ended up with only {digits}, those could swap places \
         and give a second solution. {}",
        deadly::reason(step)
    )
}

fn hidden_reason(step: &Step) -> String {
    let (removed, confined) = (step.remove[0], words::digit(step.helpers[0].digit()));
    let places = words::cells_of(&step.helpers);
    let beside = words::cells(places & !(1 << removed.cell()), "and");
    format!(
        "In {} and {}, {confined} fits only in the rectangle of {}. If {}, then {beside} are both \
         {confined}, and {} is {}. Those digits could then swap places and give a second solution.",
        words::unit(step.units[0]),
        words::unit(step.units[1]),
        words::cells(step.cells, "and"),
        words::statement(removed.on()),
        words::cells(step.cells & !places, ""),
        words::digit(removed.digit()),
    )
}
