//! The rules, applied to each box in turn.

use super::board::{Board, Spot, close, square, within};
use super::plane::{add_bits, first};
use crate::solver::boxes::{BoxCells, three};
use crate::solver::rules::{BoxTriads, union};
use crate::solver::simd::Vector;

/// What a sweep applies beyond locked candidates and hidden singles, as a set of these bits.
pub type Rules = u8;
pub const BASIC: Rules = 0;
pub const NAKED_SINGLES: Rules = 1;
pub const FULL_TRIADS: Rules = 2;

/// What a sweep saw.
#[derive(Clone, Copy)]
pub struct Swept<V> {
    /// The lanes that placed a digit, and those that did so in two boxes.
    pub gained: V,
    pub gained_twice: V,
    /// Not all of them: see [`Board::consistent`].
    pub dead: V,
}

impl<V: Vector> Board<V> {
    /// `ORDERS` says whether the search guesses orders.
    #[inline(always)]
    pub fn sweep<const RULES: Rules, const ORDERS: bool>(&mut self, cpu: V::Cpu) -> Swept<V> {
        let none = V::splat(cpu, 0);
        let mut swept = Swept { gained: none, gained_twice: none, dead: none };
        // Two boxes in a row seldom share a line, so that their work can overlap.
        for home in [0, 4, 8, 1, 5, 6, 2, 3, 7] {
            let (mut gain, mut open) = (none, self.open[home]);
            for digit in 0..9 {
                gain = gain | self.narrow_spot::<ORDERS>(home, digit, &mut open);
            }
            self.open[home] = open;
            if RULES & FULL_TRIADS != 0 {
                fill_triads::<V, false>(cpu, &mut self.spots[home]);
                fill_triads::<V, true>(cpu, &mut self.spots[home]);
            }
            if RULES & NAKED_SINGLES != 0 {
                let singles = self.count_candidates::<ORDERS>(home, &mut swept.dead);
                gain = gain | self.place_first(cpu, home, singles);
            }
            swept.gained_twice = swept.gained_twice | (swept.gained & gain);
            swept.gained = swept.gained | gain;
        }
        swept
    }

    /// Returns the lanes in which the spot has one cell left, and so is placed.
    #[inline(always)]
    fn narrow_spot<const ORDERS: bool>(
        &mut self,
        home: usize,
        digit: usize,
        open: &mut BoxCells<V>,
    ) -> V {
        let mut allowed = self.allowed(home, digit);
        let Spot { lines: own, placed } = &mut self.spots[home][digit];
        // Only full triads and orders take lines that the other boxes and the open cells would leave.
        if ORDERS {
            allowed.rows = three!(|r| allowed.rows[r] & own.rows[r]);
            allowed.columns = three!(|c| allowed.columns[c] & own.columns[c]);
        }
        let lines = BoxTriads::of(&within(open, &allowed));
        let hit = V::in_one(lines.rows).and_without(V::in_one(lines.columns), *placed);
        close(open, &lines, hit);
        let (mut keeps_rows, mut keeps_columns) = (*placed, *placed);
        if ORDERS {
            keeps_rows = keeps_rows | self.ordered[home / 3][digit];
            keeps_columns = keeps_columns | self.ordered[3 + home % 3][digit];
        }
        own.rows = three!(|r| own.rows[r] & (lines.rows[r] | keeps_rows));
        own.columns = three!(|c| own.columns[c] & (lines.columns[c] | keeps_columns));
        *placed = *placed | hit;
        hit
    }

    /// Returns a box's naked singles, and adds the lanes with an empty cell to `dead`. A search that
    /// guesses cells also notes those with two or three candidates.
    #[inline(always)]
    fn count_candidates<const ORDERS: bool>(&mut self, home: usize, dead: &mut V) -> [V; 9] {
        let (spots, open, mut singles) = (&self.spots[home], &self.open[home], [*dead; 9]);
        for r in 0..3 {
            for c in 0..3 {
                let sums = three!(|i| add_bits(three!(|j| spots[i * 3 + j].has(r, c))));
                let [odd, carry] = add_bits(three!(|i| sums[i][0]));
                let twos = three!(|i| sums[i][1]);
                let below_two = open[r][c].without(union(twos) | carry);
                if !ORDERS {
                    let two_or_three = V::in_one(twos).without(carry) | carry.without(union(twos));
                    self.pairs[home][r][c] = open[r][c].and_without(two_or_three, odd);
                    self.triples[home][r][c] = open[r][c] & two_or_three & odd;
                }
                singles[r * 3 + c] = below_two & odd;
                *dead = *dead | below_two.without(odd);
            }
        }
        singles
    }

    /// Fills the first of a box's naked singles, and returns the lanes that had one. Placing them all
    /// would cost twice as much, and most others turn up as hidden singles.
    #[inline(always)]
    fn place_first(&mut self, cpu: V::Cpu, home: usize, singles: [V; 9]) -> V {
        let (single, open) = (square(&first(singles)), &mut self.open[home]);
        *open = three!(|r| three!(|c| open[r][c].without(single[r][c])));
        let cell = BoxTriads::of(&single);
        for spot in &mut self.spots[home] {
            let has_row = union(three!(|r| spot.lines.rows[r] & cell.rows[r]));
            let hit = has_row & union(three!(|c| spot.lines.columns[c] & cell.columns[c]));
            spot.narrow(&cell, V::splat(cpu, !0).without(hit));
            spot.placed = spot.placed | hit;
        }
        union(cell.rows)
    }
}

/// A digit with one line left in a box *needs* that triad. A triad that three digits need allows no
/// other. This is for the box's rows, or else its `COLUMNS`.
#[inline(always)]
fn fill_triads<V: Vector, const COLUMNS: bool>(cpu: V::Cpu, spots: &mut [Spot<V>; 9]) {
    let none = V::splat(cpu, 0);
    let ([mut once, mut twice, mut thrice], mut has_choice) = ([[none; 3]; 3], [none; 9]);
    for (spot, has_choice) in spots.iter().zip(&mut has_choice) {
        let lines = if COLUMNS { spot.lines.columns } else { spot.lines.rows };
        *has_choice = V::in_several(lines);
        let needs = three!(|i| lines[i].without(*has_choice));
        thrice = three!(|i| thrice[i] | (twice[i] & needs[i]));
        twice = three!(|i| twice[i] | (once[i] & needs[i]));
        once = three!(|i| once[i] | needs[i]);
    }
    for (spot, has_choice) in spots.iter_mut().zip(has_choice) {
        let lines = if COLUMNS { &mut spot.lines.columns } else { &mut spot.lines.rows };
        *lines = three!(|i| lines[i].without(thrice[i] & has_choice));
    }
}
