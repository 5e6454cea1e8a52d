//! A symmetry in the making: the rows taken so far, an order of the columns, and the labels.

use std::array::from_fn;

use super::lines::{COLUMNS, Line, LineSet, Lines, ROWS, members};
use super::row::{FRESH, PackedRow};

/// The orders of three things.
const ORDERS: [[usize; 3]; 6] = [[0, 1, 2], [1, 0, 2], [0, 2, 1], [2, 1, 0], [1, 2, 0], [2, 0, 1]];

const fn index_of_order(first: usize, second: usize) -> usize {
    let mut index = 0;
    while ORDERS[index][0] != first || ORDERS[index][1] != second {
        index += 1;
    }
    index
}

/// One of the grid's stacks with its columns in some order: eight times the stack, plus an index
/// into [`ORDERS`].
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Stack(u8);

/// By [`Stack`], its columns, and what each of the [`ORDERS`] turns it into.
static STACKS: ([[u8; 4]; 256], [[Stack; 8]; 256]) = {
    let (mut columns, mut reordered) = ([[0; 4]; 256], [[Stack(0); 8]; 256]);
    let mut index = 0;
    while index < 3 * 6 * 6 {
        let (stack, order, then) = (index / 36, index / 6 % 6, index % 6);
        let both = index_of_order(ORDERS[order][ORDERS[then][0]], ORDERS[order][ORDERS[then][1]]);
        columns[stack * 8 + order][then % 3] = (stack * 3 + ORDERS[order][then % 3]) as u8;
        reordered[stack * 8 + order][then] = Stack((stack * 8 + both) as u8);
        index += 1;
    }
    (columns, reordered)
};

impl Stack {
    /// The stack that starts with these two columns.
    pub fn starting_with(first: usize, second: usize) -> Self {
        Self((first / 3 * 8 + index_of_order(first % 3, second % 3)) as u8)
    }

    #[inline]
    fn digits(self, line: &Line) -> [usize; 3] {
        let columns = &STACKS.0[usize::from(self.0)];
        from_fn(|place| usize::from(line[usize::from(columns[place] & 15)] & 15))
    }

    #[inline]
    fn reordered(self, order: usize) -> Self {
        STACKS.1[usize::from(self.0)][order & 7]
    }
}

/// By the three labels of a triad: the smallest that it can become, above four bits that hold the
/// index of the order that does it.
type Sorting = [u16; 4096];

/// For triads whose first one, two or three places are free to move.
static SORTINGS: [Sorting; 3] = [sorting(1), sorting(2), sorting(6)];

/// Tries the first `orders` of the [`ORDERS`] on every triad.
const fn sorting(orders: usize) -> Sorting {
    let mut smallest = [u16::MAX; 4096];
    let mut index = 0;
    while index < 4096 * orders {
        let (triad, order) = (index % 4096, index / 4096);
        let (labels, [a, b, c]) = ([triad >> 8, triad >> 4 & 15, triad & 15], ORDERS[order]);
        let sorted = (labels[a] << 12 | labels[b] << 8 | labels[c] << 4 | order) as u16;
        if sorted < smallest[triad] {
            smallest[triad] = sorted;
        }
        index += 1;
    }
    smallest
}

/// What may still move: the columns and stacks that are blank in every row so far. They come first
/// among their like, and are the same for all arrangements that tie.
#[derive(Clone, Copy)]
pub struct Freedom {
    /// The union of the rows so far.
    filled: PackedRow,
    sortings: [&'static Sorting; 3],
}

impl Freedom {
    #[inline]
    pub fn after(filled: PackedRow) -> Self {
        let sorting = |triad| &SORTINGS[usize::from(triad < 0x10) + usize::from(triad == 0)];
        Self { filled, sortings: filled.triads().map(sorting) }
    }

    #[inline]
    fn has_blank_stacks(&self, count: usize) -> bool {
        self.filled.0 >> (36 - 12 * count) == 0
    }

    /// Adds every other order of the free columns and stacks that leaves `row` as it is. Those that
    /// stay blank stay free, and need no more than the order that they have.
    #[inline]
    pub fn branch(&self, row: PackedRow, arrangements: &mut Vec<Arrangement>) {
        let [a, b, c] = row.triads();
        let first = self.has_blank_stacks(2) & (a == b) & (a != 0);
        let second = self.has_blank_stacks(3) & (b == c) & (b != 0);
        let twins = row.twins_among_blanks_of(self.filled);
        if (twins != 0) | first | second {
            for stack in 0..3 {
                let twins = twins >> (24 - 12 * stack);
                let ties = [twins & 0x100 != 0, twins & 0x10 != 0];
                permute(arrangements, ties, |stacks, order| {
                    stacks[stack] = stacks[stack].reordered(order);
                });
            }
            permute(arrangements, [first, second], |stacks, order| {
                *stacks = ORDERS[order].map(|place| stacks[place]);
            });
        }
    }
}

/// Adds the other orders of three things, given whether each of the first two ties with the next.
#[inline]
fn permute(
    arrangements: &mut Vec<Arrangement>,
    ties: [bool; 2],
    reorder: impl Fn(&mut [Stack; 3], usize),
) {
    let orders = match ties {
        [false, false] => return,
        [true, false] => 1..2,
        [false, true] => 2..3,
        [true, true] => 1..6,
    };
    let count = arrangements.len();
    for order in orders {
        for index in 0..count {
            let mut other = arrangements[index];
            reorder(&mut other.stacks, order);
            arrangements.push(other);
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Arrangement {
    /// The lines that may still become rows.
    unused: LineSet,
    pub stacks: [Stack; 3],
    /// The line of the newest row.
    pub line: u8,
    /// By digit.
    labels: [u8; 16],
}

impl Arrangement {
    pub const START: Self = {
        let mut labels = [FRESH; 16];
        labels[0] = 0;
        Self { unused: ROWS | COLUMNS, stacks: [Stack(0), Stack(8), Stack(16)], line: 0, labels }
    };

    /// The lines that may be row `depth`: the rest of the band, or any at the start of one.
    #[inline]
    pub fn next_lines(&self, depth: usize) -> LineSet {
        if depth.is_multiple_of(3) { self.unused } else { self.unused & 7 << (self.line / 3 * 3) }
    }

    /// The smallest row that `line` can give, with fresh digits all alike, and the stacks for it.
    #[inline(always)]
    pub fn smallest_row(&self, line: &Line, freedom: &Freedom) -> (PackedRow, [Stack; 3]) {
        let [mut a, mut b, mut c]: [u32; 3] = from_fn(|place| {
            let stack = self.stacks[place];
            let [x, y, z] = stack.digits(line).map(|digit| usize::from(self.labels[digit]));
            let sorted = freedom.sortings[place][(x << 8 | y << 4 | z) & 0xfff];
            u32::from(sorted >> 4) << 8 | u32::from(stack.reordered(usize::from(sorted)).0)
        });
        if freedom.has_blank_stacks(2) {
            (a, b) = (a.min(b), a.max(b));
            if freedom.has_blank_stacks(3) {
                (b, c) = (b.min(c), b.max(c));
                (a, b) = (a.min(b), a.max(b));
            }
        }
        (PackedRow::from_triads([a >> 8, b >> 8, c >> 8]), [a, b, c].map(|both| Stack(both as u8)))
    }

    /// With `line` as its next row, still to be labelled.
    #[inline]
    pub fn taking(&self, line: usize, stacks: [Stack; 3]) -> Self {
        let unused = self.unused & !(1 << line) & if line < 9 { ROWS } else { COLUMNS };
        Self { unused, stacks, line: line as u8, labels: self.labels }
    }

    /// Labels the digits of the newest row so that it reads as `labels`.
    #[inline]
    pub fn label_as(&mut self, line: &Line, labels: &[u8; 9]) {
        for (stack, labels) in self.stacks.into_iter().zip(labels.as_chunks::<3>().0) {
            for (digit, &label) in stack.digits(line).into_iter().zip(labels) {
                self.labels[digit] = label;
            }
        }
    }

    /// Labels the fresh digits of the newest row, counting on from `labelled`, and returns the row.
    pub fn label_in_turn(&mut self, line: &Line, mut labelled: u8) -> PackedRow {
        let mut row = 0;
        for &digit in self.stacks.map(|stack| stack.digits(line)).as_flattened() {
            if self.labels[digit] == FRESH {
                labelled += 1;
                self.labels[digit] = labelled;
            }
            row = row << 4 | u64::from(self.labels[digit]);
        }
        PackedRow(row)
    }

    /// Whether two equal columns with clues in the newest row stand side by side, the later one
    /// first. The other order gives the same form. Only grids with repeats have such columns.
    pub fn swaps_equal_columns(&self, lines: &Lines) -> bool {
        let (line, columns) = match usize::from(self.line) {
            line @ ..9 => (line, &lines.digits[9..]),
            line => (line - 9, &lines.digits[..9]),
        };
        self.stacks.iter().any(|stack| {
            let [a, b, c, _] = STACKS.0[usize::from(stack.0)].map(usize::from);
            let are_swapped =
                |a: usize, b| (a > b) & (columns[a][line] != 0) & (columns[a] == columns[b]);
            are_swapped(a, b) | are_swapped(b, c)
        })
    }

    /// Forgets what no later row depends on, so that arrangements with one future compare equal.
    pub fn forget_past(&mut self, lines: &Lines) {
        self.line = self.line / 3 * 3;
        let mut labels = Self::START.labels;
        for line in members(self.unused) {
            for &digit in &lines.digits[line][..9] {
                labels[usize::from(digit)] = self.labels[usize::from(digit)];
            }
        }
        self.labels = labels;
    }
}
