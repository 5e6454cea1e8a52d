//! Finds the simplest second solutions without the engine.
//!
//! Two lines of a band or stack can swap their digits at some places, if they hold the same digits
//! there. So a puzzle with one solution has a clue in each such *unavoidable set*.

use super::board::Board;
use crate::puzzle::Digits;

/// Longer cycles of places are too seldom blank to pay for the search.
const LONGEST_CYCLE: usize = 3;

/// A solution's rows and then its columns, four bits to an entry.
pub struct Swaps {
    /// By place, its digit.
    digits: [u64; 18],
    /// By digit, its place.
    places: [u64; 18],
}

#[inline]
fn entry(entries: u64, index: u64) -> u64 {
    entries >> (4 * index) & 15
}

impl Swaps {
    pub fn of(solution: &Digits) -> Self {
        let (mut digits, mut places) = ([0; 18], [0; 18]);
        for line in 0..9 {
            for place in 0..9 {
                for (line, cell) in [(line, line * 9 + place), (9 + line, place * 9 + line)] {
                    digits[line] |= u64::from(solution[cell]) << (4 * place);
                    places[line] |= (place as u64) << (4 * solution[cell]);
                }
            }
        }
        Self { digits, places }
    }

    /// Whether a blank cell can take part in a swap that changes no clue.
    #[inline]
    pub fn can_change(&self, board: &Board, cell: usize) -> bool {
        let (row, column) = (cell / 9, cell % 9);
        let mut can_change = false;
        for (line, start) in [(row, column as u64), (9 + column, row as u64)] {
            for other in NEIGHBOURS[line] {
                let other = usize::from(other);
                let blanks = board.blanks_in(line) & board.blanks_in(other);
                let next = |place| entry(self.places[other], entry(self.digits[line], place));
                let (mut place, mut passed) = (next(start), 1 << start);
                for _ in 1..LONGEST_CYCLE {
                    passed |= 1 << place;
                    place = next(place);
                }
                can_change |= (passed >> place & 1 == 1) & (passed & !blanks == 0);
            }
        }
        can_change
    }
}

/// By line, the other two in its band or stack.
static NEIGHBOURS: [[u8; 2]; 18] = {
    let mut neighbours = [[0; 2]; 18];
    let mut line = 0;
    while line < 18 {
        neighbours[line as usize] = [line / 3 * 3 + (line + 1) % 3, line / 3 * 3 + (line + 2) % 3];
        line += 1;
    }
    neighbours
};
