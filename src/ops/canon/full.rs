//! The start of a full grid with no repeat in any line.
//!
//! Every line in all 1296 orders gives the first row `123456789`, so the second row has to choose.
//! A label there is the place of its digit in the first row, which makes most of the order forced:
//! the column that a cell points to must take the earliest place that it can.

use std::array::from_fn;

use super::arrangement::{Arrangement, Stack};
use super::lines::Lines;
use super::row::PackedRow;

/// Adds each arrangement of one row that can go on to the smallest second row.
#[inline(never)]
pub fn best_starts(lines: &Lines, starts: &mut Vec<Arrangement>) {
    let mut search =
        SecondRow { lines, top: 0, pointers: [0; 9], best: PackedRow::ABOVE_ALL.0 >> 28, starts };
    for (top, digits) in lines.digits.iter().enumerate() {
        let mut column_of = [0; 10];
        for column in 0..9 {
            column_of[usize::from(digits[column])] = column;
        }
        for second in [1, 2].map(|step| &lines.digits[top / 3 * 3 + (top + step) % 3]) {
            search.top = top;
            search.pointers = from_fn(|column| column_of[usize::from(second[column])]);
            search.extend(Placement::default(), 0, 0);
        }
    }
}

/// Some columns in their places, which count from 1. Each stack fills from the left.
#[derive(Clone, Copy, Default)]
struct Placement {
    /// Four bits for each column: its place, or 0.
    places: u64,
    /// Four bits for each place: its column plus 1, or 0.
    columns: u64,
    /// Four bits for each of the grid's stacks: the last place that it filled, or 0.
    ends: u64,
    /// The places that belong to the stacks met so far.
    claimed: u64,
}

fn field(fields: u64, index: usize) -> u64 {
    fields >> (4 * index) & 15
}

impl Placement {
    fn column_at(&self, place: usize) -> Option<usize> {
        (field(self.columns, place) as usize).checked_sub(1)
    }

    /// The column's place, which is the earliest one open to it if it had none.
    fn place(&mut self, column: usize) -> u64 {
        if field(self.places, column) == 0 {
            let stack = column / 3;
            if field(self.ends, stack) == 0 {
                self.ends |= self.claimed << (4 * stack);
                self.claimed += 3;
            }
            self.ends += 1 << (4 * stack);
            let place = field(self.ends, stack);
            self.places |= place << (4 * column);
            self.columns |= (column as u64 + 1) << (4 * place);
        }
        field(self.places, column)
    }
}

struct SecondRow<'a> {
    lines: &'a Lines,
    top: usize,
    /// By column, where the first row has the second row's digit.
    pointers: [usize; 9],
    best: u64,
    starts: &'a mut Vec<Arrangement>,
}

impl SecondRow<'_> {
    /// Goes on from the first `length` labels, which are `row`.
    fn extend(&mut self, mut placement: Placement, mut length: usize, mut row: u64) {
        while let Some(column) = placement.column_at(length + 1) {
            row = row << 4 | placement.place(self.pointers[column]);
            length += 1;
            if row > self.best >> (4 * (9 - length)) {
                return;
            }
        }
        if length == 9 {
            return self.record(&placement, row);
        }
        let columns = match placement.column_at(length / 3 * 3 + 1) {
            Some(leader) => leader / 3 * 3..leader / 3 * 3 + 3,
            None => 0..9,
        };
        for column in columns.filter(|&column| field(placement.places, column) == 0) {
            let mut placement = placement;
            placement.place(column);
            self.extend(placement, length, row);
        }
    }

    fn record(&mut self, placement: &Placement, row: u64) {
        if row < self.best {
            self.best = row;
            self.starts.clear();
        }
        let column = |place| field(placement.columns, place) as usize - 1;
        let stacks = [1, 4, 7].map(|place| Stack::starting_with(column(place), column(place + 1)));
        let mut start = Arrangement::START.taking(self.top, stacks);
        start.label_as(&self.lines.digits[self.top], &PackedRow::ASCENDING.labels());
        self.starts.push(start);
    }
}
