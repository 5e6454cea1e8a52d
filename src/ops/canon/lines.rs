//! A grid as its 18 lines, any of which may become a row of the form.

use std::array::from_fn;

use crate::puzzle::Puzzle;

/// Nine digits, padded so that any four bits are a valid index.
pub type Line = [u8; 16];

/// One bit for each line.
pub type LineSet = u32;

pub const ROWS: LineSet = 0x1ff;
pub const COLUMNS: LineSet = ROWS << 9;

/// The members of a set, lowest first.
pub fn members(mut set: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let member = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        member
    })
}

pub struct Lines {
    /// The rows, then the columns.
    pub digits: [Line; 18],
    /// Whether some line has a digit twice.
    pub has_repeats: bool,
    /// The lines that can start with the most blanks. Without repeats, only these can come first.
    pub emptiest: LineSet,
    pub is_full: bool,
}

/// By digit, a term for a sum that counts each digit, and the blanks, in four bits of its own.
static TALLIES: [u64; 256] = {
    let mut tallies = [0; 256];
    let mut digit = 0;
    while digit <= 9 {
        tallies[digit] = 1 << (4 * digit);
        digit += 1;
    }
    tallies
};

/// The bits of a tally that mean a digit twice or more.
const REPEATS: u64 = 0xee_eeee_eee0;

impl Lines {
    #[inline]
    pub fn of(puzzle: &Puzzle) -> Self {
        let mut digits = [[0; 16]; 18];
        for (row, cells) in puzzle.0.as_chunks::<9>().0.iter().enumerate() {
            digits[row][..9].copy_from_slice(cells);
            for (column, &digit) in cells.iter().enumerate() {
                digits[9 + column][row] = digit;
            }
        }
        let (mut tallies, mut most_blanks, mut emptiest) = (0, 0, 0);
        for (index, line) in digits.iter().enumerate() {
            let [a, b, c]: [u64; 3] = from_fn(|triad| {
                line[triad * 3..][..3].iter().map(|&digit| TALLIES[usize::from(digit)]).sum()
            });
            tallies |= a + b + c;
            // One triad with more blanks outweighs three with fewer.
            let blanks: u32 = [a, b, c].iter().map(|tally| 1 << (2 * (tally & 3))).sum();
            emptiest = if blanks > most_blanks { 0 } else { emptiest };
            emptiest |= LineSet::from(blanks >= most_blanks) << index;
            most_blanks = most_blanks.max(blanks);
        }
        Self { digits, has_repeats: tallies & REPEATS != 0, emptiest, is_full: tallies & 15 == 0 }
    }
}
