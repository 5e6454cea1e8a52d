//! Finned fish, sashimi ones included.
//!
//! Some lines would make a fish but for a *fin*, some further places in one box. Either the fin
//! holds the digit or the fish is real, so what the fish would remove is false if it sees the fin.

use std::sync::LazyLock;

use super::Accept;
use crate::logic::board::{
    Board, CELLS_OF_UNIT, COLUMNS, Candidate, CellSet, Group, ROWS, Unit, count, ones, seeing_all,
};
use crate::logic::step::{Grade, Step};
use crate::logic::{Technique, words};

/// A fin shares its box with a line of the fish, which leaves it two others.
const FIN_LINES: usize = 2;

/// The lines that share boxes.
const THIRDS: [u16; 3] = [0o007, 0o070, 0o700];

pub fn x_wing(board: &Board, accept: Accept<'_>) -> Option<Step> {
    find(board, 2, Technique::FinnedXWing, accept)
}

pub fn swordfish(board: &Board, accept: Accept<'_>) -> Option<Step> {
    find(board, 3, Technique::FinnedSwordfish, accept)
}

fn find(board: &Board, size: usize, technique: Technique, accept: Accept<'_>) -> Option<Step> {
    let ways = [(ROWS.start, COLUMNS.start), (COLUMNS.start, ROWS.start)];
    (0..9).flat_map(|digit| ways.map(|way| (digit, way))).find_map(|(digit, (base, cover))| {
        let masks: [u16; 9] = std::array::from_fn(|line| board.places(base + line, digit));
        let is_eligible = |&line: &usize| (2..=size + FIN_LINES).contains(&count(masks[line]));
        let eligible = (0..9).filter(is_eligible).fold(0, |lines, line| lines | 1 << line);
        let places = board.cells_with(digit);
        choices(eligible, size).find_map(|bases| {
            let crossed = ones(bases).fold(0, |crossed, line| crossed | masks[line]);
            if !(size + 1..=size + FIN_LINES).contains(&count(crossed)) {
                return None;
            }
            let in_bases = places & cells_in(base, bases);
            covers_among(crossed, size).find_map(|covers| {
                let in_covers = places & cells_in(cover, covers);
                let fin = in_bases & !in_covers;
                let losers = in_covers & !in_bases & seeing_all(fin);
                if losers == 0 || ones(bases).any(|line| masks[line] & covers == 0) {
                    return None;
                }
                let lines = |first: Unit, lines: u16| ones(lines).map(move |line| first + line);
                accept(Step {
                    remove: Candidate::in_cells(losers, digit),
                    cells: in_bases & in_covers,
                    digits: 1 << digit,
                    units: lines(base, bases).chain(lines(cover, covers)).collect(),
                    helpers: Candidate::in_cells(fin, digit),
                    premises: lines(base, bases).map(|it| Group::of_unit(it, digit)).collect(),
                    ..Step::new(Grade::of(technique), reason)
                })
            })
        })
    })
}

/// Each choice of two or three lines.
fn choices(lines: u16, size: usize) -> impl Iterator<Item = u16> {
    static BY_SIZE: LazyLock<[Vec<u16>; 4]> = LazyLock::new(|| {
        std::array::from_fn(|size| (0..512).filter(|&it| count(it) == size).collect())
    });
    BY_SIZE[size].iter().copied().filter(move |chosen| chosen & !lines == 0)
}

/// The ways to keep `size` of some lines, so that the rest share their boxes with one that is kept.
fn covers_among(crossed: u16, size: usize) -> impl Iterator<Item = u16> {
    let spare = count(crossed) - size;
    let thirds =
        THIRDS.into_iter().map(move |third| third & crossed).filter(move |&it| count(it) > spare);
    // Either one line of the third is left to the fin, or one is kept.
    thirds.flat_map(move |third| {
        ones(third).map(
            move |line| if spare == 1 { crossed ^ 1 << line } else { crossed & !third | 1 << line },
        )
    })
}

/// The cells of some lines, which count from `first`.
fn cells_in(first: Unit, lines: u16) -> CellSet {
    ones(lines).fold(0, |cells, line| cells | CELLS_OF_UNIT[first + line])
}

fn reason(step: &Step) -> String {
    let (bases, covers) = step.units.split_at(step.units.len() / 2);
    let fish = if bases.len() == 2 { "an X-wing" } else { "a swordfish" };
    let (bases, covers) = (words::units(bases), words::units(covers));
    let (digit, fin) = (words::digits(step.digits, ""), words::cells_of(&step.helpers));
    format!(
        "In {bases}, {digit} fits only in {covers}, apart from a fin in {}. Either the fin holds \
         the {digit}, or this is {fish}, which leaves no {digit} for the rest of {covers}. A cell \
         there that sees the fin loses its {digit} either way.",
        words::cells(fin, "and")
    )
}
