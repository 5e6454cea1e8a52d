//! Grids that have no solution, each for one plain reason.

use crate::logic::bulk::{PencilGrid, Singles};
use crate::puzzle::check::{has_clash, obeys_rules};
use crate::puzzle::random::Random;
use crate::puzzle::{CELLS, Digits, Puzzle, cell_in, units_of};

/// The first cell sees all nine digits.
pub const EMPTY_CELL: Puzzle = with_clues(&[
    (0, 3, 1),
    (0, 5, 2),
    (0, 7, 3),
    (3, 0, 4),
    (5, 0, 5),
    (7, 0, 6),
    (1, 1, 7),
    (1, 2, 8),
    (2, 1, 9),
]);

/// The only place for 1 in the first box is taken.
pub const HOMELESS_DIGIT: Puzzle =
    with_clues(&[(1, 3, 1), (2, 6, 1), (3, 1, 1), (6, 2, 1), (0, 0, 2)]);

/// The first box has two places for 1, 2 and 3. The last four clues leave cells elsewhere with fewer
/// digits, so a search that branches on such a cell may fill the rest in every way before it looks
/// there.
pub const CROWDED_BOX: Puzzle = with_clues(&[
    (0, 3, 1),
    (0, 4, 2),
    (0, 6, 3),
    (1, 6, 1),
    (1, 7, 2),
    (1, 3, 3),
    (3, 0, 1),
    (6, 0, 2),
    (7, 0, 3),
    (4, 4, 4),
    (5, 5, 5),
    (7, 7, 6),
    (8, 8, 7),
]);

/// Each clue is a row, a column and a digit.
const fn with_clues(mut clues: &[(usize, usize, u8)]) -> Puzzle {
    let mut puzzle = Puzzle::BLANK;
    while let [(row, column, digit), rest @ ..] = clues {
        puzzle.0[*row * 9 + *column] = *digit;
        clues = rest;
    }
    puzzle
}

pub fn without(mut puzzle: Puzzle, cell: usize) -> Puzzle {
    puzzle.0[cell] = 0;
    puzzle
}

#[derive(Clone, Copy)]
pub enum Unit {
    Row,
    Column,
    Box,
}

/// Makes a solution break only units of one kind, and blanks some cells that clash with no other.
/// One clash would not do: the search refutes that even if the clues go unchecked.
pub fn broken(solution: Puzzle, unit: Unit, blanks: usize, random: &mut Random) -> Puzzle {
    let mut grid = solution;
    while obeys_rules(&grid) {
        let (line, place) = (random.below(9), random.below(9));
        let beside = line / 3 * 3 + (line + 1) % 3;
        match unit {
            Unit::Row => grid.0.swap(line * 9 + place, beside * 9 + place),
            Unit::Column => grid.0.swap(place * 9 + line, place * 9 + beside),
            Unit::Box => grid.0.as_chunks_mut::<9>().0.swap(line, place),
        }
    }
    let is_sound =
        |&cell: &usize| peers(cell).all(|other| other == cell || grid.0[other] != grid.0[cell]);
    let cells = random.permutation::<CELLS>().into_iter().map(usize::from);
    cells.filter(is_sound).take(blanks).fold(grid, without)
}

/// With the cell itself, and some twice.
fn peers(cell: usize) -> impl Iterator<Item = usize> {
    units_of(cell).into_iter().flat_map(|unit| (0..9).map(move |place| cell_in(unit, place)))
}

/// What the clues alone show to be wrong, short of a clash.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    EmptyCell,
    HomelessDigit,
}

pub fn flaws(puzzle: &Puzzle) -> Vec<Flaw> {
    let allows = |cell: usize, digit| match puzzle.0[cell] {
        0 => peers(cell).all(|peer| puzzle.0[peer] != digit),
        clue => clue == digit,
    };
    let has_room = |unit, digit| (0..9).any(|place| allows(cell_in(unit, place), digit));
    let mut flaws = Vec::new();
    if !(0..CELLS).all(|cell| (1..=9).any(|digit| allows(cell, digit))) {
        flaws.push(Flaw::EmptyCell);
    }
    if !(0..27).all(|unit| (1..=9).all(|digit| has_room(unit, digit))) {
        flaws.push(Flaw::HomelessDigit);
    }
    flaws
}

/// Adds a wrong clue that singles do not refute. A puzzle of depth 2 has room for one.
pub fn with_hidden_error(puzzle: Puzzle, solution: &Digits, random: &mut Random) -> Puzzle {
    loop {
        let (mut wrong, cell, digit) = (puzzle, random.below(CELLS), random.below(9) as u8 + 1);
        wrong.0[cell] = digit;
        let is_error = puzzle.0[cell] == 0 && digit != solution[cell];
        if is_error
            && !has_clash(&wrong)
            && PencilGrid::new(&wrong).apply_singles() == Singles::Stall
        {
            return wrong;
        }
    }
}
