//! Random solved grids. They do not come from an engine, whose branch order may change.
//!
//! Each row is filled by backtracking, taking the first cell with the fewest candidates and trying
//! those in random order. Which numbers are drawn, and when, is part of every seed's output.

use std::array::from_fn;

use crate::puzzle::random::Random;
use crate::puzzle::{CELLS, Digits};
use crate::solver::{ALL_DIGITS, Candidates};

/// Digits count from 0 until a row is written to the grid.
type RowDigits = [u8; 9];

/// A row's blank cells by their number of candidates, which is at most 6 below the first row: bit
/// `9 * count + column`. So the lowest bit is the cell to fill next.
type Ranks = u64;

/// The first column at every count.
const COLUMN: Ranks = 0o001_001_001_001_001_001_001;

/// By set of candidates, its digits in four bits each, lowest first, and its size at [`SIZE`].
static LISTS: [u64; 512] = {
    let mut lists = [0; 512];
    let mut set = 1_usize;
    while set < 512 {
        let digits = (lists[set & (set - 1)] % (1 << SIZE)) << 4 | set.trailing_zeros() as u64;
        lists[set] = (set.count_ones() as u64) << SIZE | digits;
        set += 1;
    }
    lists
};
const SIZE: usize = 36;

#[inline]
fn list(digits: Candidates) -> u64 {
    LISTS[usize::from(digits & ALL_DIGITS)]
}

#[inline]
fn draw(digits: Candidates, count: usize, random: &mut Random) -> u8 {
    (list(digits) >> (4 * random.below(count))) as u8 & 15
}

pub fn random_full(random: &mut Random) -> Digits {
    // Dead ends are rare enough that starting again beats undoing rows.
    loop {
        if let Some(grid) = try_to_fill(random) {
            return grid;
        }
    }
}

fn try_to_fill(random: &mut Random) -> Option<Digits> {
    let mut grid = [0; CELLS];
    let (mut by_columns, mut openings) = (Openings::ALL, Openings::ALL);
    for (index, cells) in grid.as_chunks_mut::<9>().0.iter_mut().enumerate() {
        let row = if index == 0 { first_row(random) } else { openings.fill_row(random)? };
        *cells = row.map(|digit| digit + 1);
        by_columns.close_columns(&row);
        if index % 3 == 2 {
            openings = by_columns;
        } else {
            openings.close_boxes(&row);
        }
    }
    Some(grid)
}

/// Here all cells tie, and no digit leads to a dead end.
fn first_row(random: &mut Random) -> RowDigits {
    let mut unused = ALL_DIGITS;
    from_fn(|column| {
        let digit = draw(unused, 9 - column, random);
        unused &= !(1 << digit);
        digit
    })
}

/// What the rows above allow in a row.
#[derive(Clone, Copy)]
struct Openings {
    /// By column.
    candidates: [Candidates; 9],
    /// By digit, the columns where it may go, at every count.
    places: [Ranks; 9],
}

/// A cell that is being filled.
#[derive(Clone, Copy, Default)]
struct OpenCell {
    /// The other blank cells.
    ranks: Ranks,
    column: u8,
    untried: Candidates,
    count: u8,
}

impl Openings {
    const ALL: Self = Self { candidates: [ALL_DIGITS; 9], places: [!0; 9] };

    #[inline]
    fn close_columns(&mut self, row: &RowDigits) {
        for (column, &digit) in row.iter().enumerate() {
            self.candidates[column] &= !(1 << digit);
            self.places[usize::from(digit)] &= !(COLUMN << column);
        }
    }

    /// Within a band, a box covers its columns too.
    #[inline]
    fn close_boxes(&mut self, row: &RowDigits) {
        for (stack, triad) in row.as_chunks::<3>().0.iter().enumerate() {
            let digits = 1 << triad[0] | 1 << triad[1] | 1 << triad[2];
            for (place, &digit) in triad.iter().enumerate() {
                self.candidates[stack * 3 + place] &= !digits;
                self.places[usize::from(digit)] &= !((COLUMN * 0b111) << (stack * 3));
            }
        }
    }

    #[inline]
    fn fill_row(&self, random: &mut Random) -> Option<RowDigits> {
        let rank = |column: usize| 1 << column << (9 * (list(self.candidates[column]) >> SIZE));
        let mut ranks: Ranks = (0..9).map(rank).sum();
        let (mut row, mut choices) = ([0; 9], [OpenCell::default(); 9]);
        let (mut depth, mut unused) = (0_usize, ALL_DIGITS);
        while ranks != 0 {
            let (count, column) = RANKED[ranks.trailing_zeros() as usize];
            let untried = self.candidates[usize::from(column)] & unused;
            let mut choice = OpenCell { ranks: ranks & (ranks - 1), column, untried, count };
            while choice.count == 0 {
                depth = depth.checked_sub(1)?;
                choice = choices[depth];
                unused |= 1 << row[usize::from(choice.column)];
            }
            let digit = draw(choice.untried, choice.count.into(), random);
            let narrowed = choice.ranks & self.places[usize::from(digit)];
            ranks = choice.ranks ^ narrowed | narrowed >> 9;
            row[usize::from(choice.column)] = digit;
            unused &= !(1 << digit);
            choices[depth] =
                OpenCell { untried: choice.untried & unused, count: choice.count - 1, ..choice };
            depth += 1;
        }
        Some(row)
    }
}

/// By bit of [`Ranks`], its count and column. Looking them up is quicker than dividing.
static RANKED: [(u8, u8); 64] = {
    let mut ranked = [(0, 0); 64];
    let mut bit = 0;
    while bit < 64 {
        ranked[bit as usize] = (bit / 9, bit % 9);
        bit += 1;
    }
    ranked
};
