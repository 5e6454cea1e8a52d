//! A puzzle's neighbours: the grids that have one clue moved or changed.
//!
//! Few of those have one solution, and they are far from evenly spread. Most have the new clue near
//! the old one, and leave no more candidates than before. The others are not worth solving.

use crate::puzzle::{CELLS, Puzzle, units_of};
use crate::solver::{ALL_DIGITS, Backend, Candidates, only};

/// One bit for each cell.
type CellSet = u128;

/// By cell, the others in its row, column and box.
static PEERS: [CellSet; CELLS] = {
    let mut peers = [0; CELLS];
    let mut pair = 0;
    while pair < CELLS * CELLS {
        let (cell, other) = (pair / CELLS, pair % CELLS);
        let ([a, b, c], [d, e, f]) = (units_of(cell), units_of(other));
        if cell != other && (a == d || b == e || c == f) {
            peers[cell] |= 1 << other;
        }
        pair += 1;
    }
    peers
};

/// How many more candidates a move may leave for going only this far.
fn allowance(from: usize, to: usize) -> i32 {
    if from == to {
        10
    } else if units_of(from)[2] == units_of(to)[2] {
        6
    } else if PEERS[from] >> to & 1 == 1 {
        3
    } else {
        0
    }
}

/// The digits that clash with no clue, in each blank cell.
struct Candidacy {
    by_cell: [Candidates; CELLS],
    /// Digits count from 0.
    by_digit: [CellSet; 9],
}

impl Candidacy {
    #[inline(always)]
    fn of(puzzle: &Puzzle) -> Self {
        let (mut barred, mut blanks) = ([0; 10], 0);
        let mut taken = [0; 27];
        for (cell, &digit) in puzzle.0.iter().enumerate() {
            barred[usize::from(digit)] |= PEERS[cell];
            blanks |= CellSet::from(digit == 0) << cell;
            units_of(cell).into_iter().for_each(|unit| taken[unit] |= only(digit));
        }
        let mut by_cell = [0; CELLS];
        for (cell, digits) in by_cell.iter_mut().enumerate() {
            let [row, column, square] = units_of(cell);
            let free = ALL_DIGITS & !(taken[row] | taken[column] | taken[square]);
            *digits = if puzzle.0[cell] == 0 { free } else { 0 };
        }
        Self { by_cell, by_digit: std::array::from_fn(|digit| blanks & !barred[digit + 1]) }
    }

    #[inline(always)]
    fn count(&self) -> i32 {
        self.by_digit.iter().map(|cells| cells.count_ones() as i32).sum()
    }
}

/// How many candidates the clues leave.
#[inline(always)]
pub fn candidates(puzzle: &Puzzle) -> i32 {
    Candidacy::of(puzzle).count()
}

/// Adds the grids that have one clue moved, and no clash. They leave at most `slack` more candidates
/// than `puzzle` does, beyond their [`allowance`].
pub fn add_neighbours(backend: Backend, puzzle: &Puzzle, slack: i32, neighbours: &mut Vec<Puzzle>) {
    for from in (0..CELLS).filter(|&cell| puzzle.0[cell] != 0) {
        backend.enter(
            #[inline(always)]
            || add_moves(puzzle, from, slack, neighbours),
        );
    }
}

/// Those with the clue at `from` moved.
#[inline(always)]
pub(super) fn add_moves(puzzle: &Puzzle, from: usize, slack: i32, moves: &mut Vec<Puzzle>) {
    let mut rest = *puzzle;
    rest.0[from] = 0;
    let open = Candidacy::of(&rest);
    let removed_by = |cell: usize, digit: usize| {
        (open.by_cell[cell].count_ones() + (open.by_digit[digit] & PEERS[cell]).count_ones()) as i32
    };
    let old_digit = usize::from(puzzle.0[from]) - 1;
    let fewest = removed_by(from, old_digit) - slack;
    for (cell, &digits) in open.by_cell.iter().enumerate() {
        let (mut digits, fewest) = (digits, fewest - allowance(from, cell));
        while digits != 0 {
            let digit = digits.trailing_zeros() as usize;
            digits &= digits - 1;
            if removed_by(cell, digit) >= fewest && (cell, digit) != (from, old_digit) {
                moves.push(rest);
                moves.last_mut().expect("one was just added").0[cell] = digit as u8 + 1;
            }
        }
    }
}
