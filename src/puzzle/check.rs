//! The rules, checked without the solver.

use crate::puzzle::{Puzzle, cell_in, units_of};

pub fn cell_name(cell: usize) -> String {
    format!("r{}c{}", cell / 9 + 1, cell % 9 + 1)
}

/// If two clues of one row, column or box are equal, a sentence that names them.
pub fn clash(puzzle: &Puzzle) -> Option<String> {
    (0..27).find_map(|unit| {
        let mut holders = [None; 10];
        (0..9).map(|place| cell_in(unit, place)).find_map(|cell| {
            let digit = puzzle.0[cell];
            let first = holders[usize::from(digit)].replace(cell).filter(|_| digit != 0)?;
            Some(format!(
                "the clues at {} and {} clash: both are {digit}",
                cell_name(first),
                cell_name(cell)
            ))
        })
    })
}

pub fn has_clash(puzzle: &Puzzle) -> bool {
    let mut seen = [0_u16; 27];
    puzzle.0.iter().enumerate().filter(|(_, digit)| **digit != 0).any(|(cell, &digit)| {
        units_of(cell).into_iter().any(|unit| {
            seen[unit] ^= 1 << digit;
            seen[unit] & 1 << digit == 0
        })
    })
}

/// Whether the grid has each of the puzzle's clues.
#[inline]
pub fn keeps_clues(puzzle: &Puzzle, grid: &Puzzle) -> bool {
    let cells = puzzle.0.iter().zip(&grid.0);
    cells.fold(true, |kept, (&clue, &digit)| kept & ((clue == 0) | (clue == digit)))
}

/// A digit's bit in each of three sets that lie ten bits apart. Look-ups beat variable shifts.
static BITS: [[u32; 256]; 3] = {
    let mut bits = [[0; 256]; 3];
    let mut index = 0;
    while index < 30 {
        bits[index / 10][index % 10] = 1 << index;
        index += 1;
    }
    bits
};

/// Whether every row, column and box holds each digit.
pub fn obeys_rules(grid: &Puzzle) -> bool {
    // A word holds three sets of digits: one for each column of a stack.
    const DIGITS: u32 = 0b11_1111_1110;
    let merged = |sets: u32| (sets | sets >> 10 | sets >> 20) & DIGITS;
    let mut in_all_units = DIGITS;
    let mut stacks = [0; 3];
    for band in grid.0.as_chunks::<27>().0 {
        let mut boxes = [0; 3];
        for row in band.as_chunks::<9>().0 {
            let mut in_row = 0;
            for (in_box, &[a, b, c]) in boxes.iter_mut().zip(row.as_chunks().0) {
                let sets =
                    BITS[0][usize::from(a)] | BITS[1][usize::from(b)] | BITS[2][usize::from(c)];
                *in_box |= sets;
                in_row |= sets;
            }
            in_all_units &= merged(in_row);
        }
        for (stack, in_box) in stacks.iter_mut().zip(boxes) {
            *stack |= in_box;
            in_all_units &= merged(in_box);
        }
    }
    stacks.iter().fold(in_all_units, |all, sets| all & sets & sets >> 10 & sets >> 20) == DIGITS
}

#[cfg(test)]
mod tests {
    use super::*;

    fn grid(digit_at: impl Fn(usize, usize) -> usize) -> Puzzle {
        Puzzle(std::array::from_fn(|cell| (digit_at(cell / 9, cell % 9) % 9 + 1) as u8))
    }

    #[test]
    fn each_kind_of_unit_is_checked() {
        assert!(obeys_rules(&grid(|row, column| row * 3 + row / 3 + column)));
        // Each of these breaks only its boxes, only its columns or only its rows.
        assert!(!obeys_rules(&grid(|row, column| row + column)));
        assert!(!obeys_rules(&grid(|row, column| row * 3 + column)));
        assert!(!obeys_rules(&grid(|row, column| column * 3 + row)));
    }

    #[test]
    fn a_clash_names_both_cells() {
        let mut puzzle = Puzzle([0; 81]);
        (puzzle.0[3], puzzle.0[23]) = (7, 8);
        assert_eq!(clash(&puzzle), None);
        puzzle.0[23] = 7;
        assert_eq!(clash(&puzzle).unwrap(), "the clues at r1c4 and r3c6 clash: both are 7");
    }
}
