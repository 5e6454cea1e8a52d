//! Builds the form row by row, from all the arrangements that tie.

use std::hint::select_unpredictable;

use super::arrangement::{Arrangement, Freedom, Stack};
use super::full;
use super::lines::{LineSet, Lines, members};
use super::row::PackedRow;
use crate::puzzle::Puzzle;

/// Only very symmetric grids keep more arrangements than this past their second row, and many of
/// theirs differ only in the order of rows already taken.
const CROWD: usize = 64;

/// An arrangement's next row, and the stacks that make it smallest.
#[derive(Clone, Copy)]
struct Move {
    arrangement: u32,
    line: u8,
    stacks: [Stack; 3],
}

#[derive(Default)]
pub struct Search {
    tied: Vec<Arrangement>,
    next: Vec<Arrangement>,
    moves: Vec<Move>,
    /// How many digits have labels.
    labelled: u8,
}

impl Search {
    pub fn canon(&mut self, puzzle: &Puzzle) -> Puzzle {
        let lines = Lines::of(puzzle);
        let mut form = Puzzle::BLANK;
        let mut filled = PackedRow::default();
        self.tied.clear();
        self.tied.push(Arrangement::START);
        self.labelled = 0;
        for (depth, labels) in form.0.as_chunks_mut::<9>().0.iter_mut().enumerate() {
            let freedom = Freedom::after(filled);
            self.next.clear();
            let row = if lines.has_repeats {
                self.add_row_with_repeats(&lines, depth, &freedom)
            } else if depth == 0 && lines.is_full {
                self.labelled = 9;
                full::best_starts(&lines, &mut self.next);
                PackedRow::ASCENDING
            } else {
                let allowed = if depth == 0 { lines.emptiest } else { LineSet::MAX };
                self.add_row(&lines, allowed, depth, &freedom)
            };
            *labels = row.labels();
            filled.0 |= row.0;
            std::mem::swap(&mut self.tied, &mut self.next);
            if self.tied.len() > CROWD && depth % 3 != 0 {
                self.merge_equals(&lines);
            }
        }
        form
    }

    /// Finds the smallest next row. Fresh digits all differ, so rows compare rightly before they
    /// are labelled, and only the winners need their columns ordered.
    #[inline]
    fn add_row(
        &mut self,
        lines: &Lines,
        allowed: LineSet,
        depth: usize,
        freedom: &Freedom,
    ) -> PackedRow {
        let most_moves = self.tied.len() * lines.digits.len();
        if self.moves.len() < most_moves {
            let unused = Move { arrangement: 0, line: 0, stacks: Arrangement::START.stacks };
            self.moves.resize(most_moves, unused);
        }
        let (mut best, mut winners) = (PackedRow::ABOVE_ALL, 0);
        for (index, arrangement) in self.tied.iter().enumerate() {
            for line in members(arrangement.next_lines(depth) & allowed) {
                let (row, stacks) = arrangement.smallest_row(&lines.digits[line], freedom);
                winners = select_unpredictable(row < best, 0, winners);
                self.moves[winners] = Move { arrangement: index as u32, line: line as u8, stacks };
                winners += usize::from(row <= best);
                best = PackedRow(best.0.min(row.0));
            }
        }
        self.next.extend(self.moves[..winners].iter().map(|winner| {
            self.tied[winner.arrangement as usize].taking(winner.line.into(), winner.stacks)
        }));
        freedom.branch(best, &mut self.next);
        let row = best.numbered(&mut self.labelled);
        let labels = row.labels();
        for arrangement in &mut self.next {
            arrangement.label_as(&lines.digits[usize::from(arrangement.line)], &labels);
        }
        row
    }

    /// Finds the smallest next row where a fresh digit may come twice, by labelling every order
    /// that could be the smallest.
    #[inline(never)]
    fn add_row_with_repeats(
        &mut self,
        lines: &Lines,
        depth: usize,
        freedom: &Freedom,
    ) -> PackedRow {
        let (mut best, mut orders) = (PackedRow::ABOVE_ALL, Vec::new());
        for arrangement in &self.tied {
            for line in members(arrangement.next_lines(depth)) {
                let (sorted, stacks) = arrangement.smallest_row(&lines.digits[line], freedom);
                // A row with fewer leading blanks cannot win.
                if sorted.0.leading_zeros() / 4 < best.0.leading_zeros() / 4 {
                    continue;
                }
                orders.push(arrangement.taking(line, stacks));
                freedom.branch(sorted, &mut orders);
                for mut order in orders.drain(..) {
                    let row = order.label_in_turn(&lines.digits[line], self.labelled);
                    if row < best {
                        best = row;
                        self.next.clear();
                    }
                    if row == best && !order.swaps_equal_columns(lines) {
                        self.next.push(order);
                    }
                }
            }
        }
        self.labelled = best.labels().into_iter().fold(self.labelled, u8::max);
        best
    }

    #[cold]
    fn merge_equals(&mut self, lines: &Lines) {
        for arrangement in &mut self.tied {
            arrangement.forget_past(lines);
        }
        self.tied.sort_unstable();
        self.tied.dedup();
    }
}
