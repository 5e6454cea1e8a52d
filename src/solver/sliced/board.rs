//! The state of every lane, and the moves that change it.
//!
//! No candidates are stored. A digit may go in a cell if the cell is open, and the digit's *spot*
//! in that box still has the cell's row and column.

use super::branch::Move;
use super::orders::{self, CHUTES};
use super::plane::{self, Choice, Nibble, any, boxed, decode, encode};
use super::stage::Stage;
use crate::solver::boxes::{BoxCells, cell_at, three};
use crate::solver::rules::{BoxTriads, allowed, union};
use crate::solver::simd::Vector;

/// Where one digit may go in one box. Once placed it stays so until it is undone, even in a dead lane.
#[derive(Clone, Copy)]
pub struct Spot<V> {
    pub lines: BoxTriads<V>,
    pub placed: V,
}

/// The depth at which something was done, xor the depth now. It is zero for what has not been done.
type Stamp<V> = Nibble<V>;

/// Each field goes by box, in row order. A cell's box is its *home*.
pub struct Board<V> {
    pub spots: Box<[[Spot<V>; 9]; 9]>,
    pub open: Box<[BoxCells<V>; 9]>,
    /// The cells that had two candidates when they were last counted, and those that had three.
    pub pairs: Box<[BoxCells<V>; 9]>,
    pub triples: Box<[BoxCells<V>; 9]>,
    stamps: Box<[[Stamp<V>; 9]; 9]>,
    /// By chute and digit, the lanes that have guessed an order. Its spots keep that order's lines
    /// until it is undone, even in a dead lane.
    pub ordered: Box<[[V; 9]; CHUTES]>,
    order_stamps: Box<[[Stamp<V>; 9]; CHUTES]>,
}

impl<V: Vector> Spot<V> {
    #[inline(always)]
    pub fn has(&self, row: usize, column: usize) -> V {
        self.lines.rows[row] & self.lines.columns[column]
    }

    /// Keeps only the `lines`, except in the lanes `spared`.
    #[inline(always)]
    pub fn narrow(&mut self, lines: &BoxTriads<V>, spared: V) {
        self.lines.rows = three!(|r| self.lines.rows[r] & (lines.rows[r] | spared));
        self.lines.columns = three!(|c| self.lines.columns[c] & (lines.columns[c] | spared));
    }

    /// Gives it every line again in these lanes.
    #[inline(always)]
    fn free(&mut self, lanes: V) {
        self.lines.rows = three!(|r| self.lines.rows[r] | lanes);
        self.lines.columns = three!(|c| self.lines.columns[c] | lanes);
        self.placed = self.placed.without(lanes);
    }

    /// Places it in each lane that has one of `cells`. Returns those that have several, and so die.
    #[inline(always)]
    fn place(&mut self, cpu: V::Cpu, cells: &BoxCells<V>) -> V {
        let lines = BoxTriads::of(cells);
        let hit = union(lines.rows);
        self.narrow(&lines, V::splat(cpu, !0).without(hit));
        self.placed = self.placed | hit;
        V::in_several(lines.rows) | V::in_several(lines.columns)
    }
}

impl<V: Vector> Board<V> {
    #[inline(always)]
    pub fn new(none: V) -> Self {
        let spot = Spot { lines: BoxTriads { rows: [none; 3], columns: [none; 3] }, placed: none };
        let cells = [[none; 3]; 3];
        Self {
            spots: boxed([spot; 9]),
            open: boxed(cells),
            pairs: boxed(cells),
            triples: boxed(cells),
            stamps: boxed([[none; 4]; 9]),
            ordered: boxed([none; 9]),
            order_stamps: boxed([[none; 4]; 9]),
        }
    }

    /// The lines that the other boxes of its band and stack leave to a digit in a box.
    #[inline(always)]
    pub fn allowed(&self, home: usize, digit: usize) -> BoxTriads<V> {
        let (band, stack) = (home / 3, home % 3);
        let beside = three!(|step| &self.spots[band * 3 + (stack + step) % 3][digit].lines);
        let above = three!(|step| &self.spots[(band + step) % 3 * 3 + stack][digit].lines);
        BoxTriads {
            rows: allowed(beside[1].rows, beside[2].rows),
            columns: allowed(above[1].columns, above[2].columns),
        }
    }

    /// Those of the lanes in which every digit still fits every band and stack. Such a lane is
    /// solved if it has no open cell, and no sweep has found it dead.
    #[inline(always)]
    pub fn consistent(&self, mut lanes: V) -> V {
        for home in [0, 4, 8] {
            for (digit, Spot { lines, .. }) in self.spots[home].iter().enumerate() {
                let BoxTriads { rows, columns } = self.allowed(home, digit);
                lanes = lanes
                    & union(three!(|r| lines.rows[r] & rows[r]))
                    & union(three!(|c| lines.columns[c] & columns[c]));
            }
        }
        lanes
    }

    /// The lanes that have an open cell.
    #[inline(always)]
    pub fn unfinished(&self) -> V {
        let rows = self.open.as_flattened();
        let mut lanes = rows[0];
        for row in rows {
            lanes = three!(|c| lanes[c] | row[c]);
        }
        union(lanes)
    }

    /// The lanes in which each digit may go in the chosen cell, which must be open.
    #[inline(always)]
    pub fn candidates(&self, cpu: V::Cpu, home: &Choice<V>, cell: &Choice<V>) -> [V; 9] {
        let (chosen, mut digits) = (BoxTriads::of(&square(cell)), [V::splat(cpu, 0); 9]);
        for (spots, &here) in self.spots.iter().zip(home) {
            for (lanes, Spot { lines, .. }) in digits.iter_mut().zip(spots) {
                let row = union(three!(|r| lines.rows[r] & chosen.rows[r]));
                let column = union(three!(|c| lines.columns[c] & chosen.columns[c]));
                *lanes = *lanes | (here & row & column);
            }
        }
        digits
    }

    /// In the lanes `undone`, takes back all that was done at the present depth. Then each move puts
    /// a digit in a cell, at a depth that differs in the bits `change`.
    #[inline(always)]
    pub fn try_cells(&mut self, cpu: V::Cpu, undone: V, change: Nibble<V>, moves: &Move<V>) {
        let (all, cell) = (V::splat(cpu, !0), square(&moves.item));
        let lines = BoxTriads::of(&cell);
        for (home, &here) in moves.place.iter().enumerate() {
            let mut open = three!(|r| three!(|c| all.without(here & cell[r][c])));
            let spots = self.spots[home].iter_mut().zip(&mut self.stamps[home]);
            for ((spot, stamp), &digit) in spots.zip(&moves.option) {
                let (mut changed, hit) = (*spot, here & digit);
                changed.free(undone.without(any(stamp)));
                close(&mut open, &changed.lines, changed.placed);
                restamp(stamp, changed.placed, change);
                changed.narrow(&lines, all.without(hit));
                *spot = Spot { placed: changed.placed | hit, ..changed };
            }
            self.open[home] = open;
        }
    }

    /// The same, where each move gives a digit an order in a chute.
    #[inline(always)]
    pub fn try_orders(&mut self, cpu: V::Cpu, undone: V, change: Nibble<V>, moves: &Move<V>) {
        let stamps = self.order_stamps.as_flattened_mut();
        for (ordered, stamp) in self.ordered.as_flattened_mut().iter_mut().zip(stamps) {
            *ordered = ordered.without(undone.without(any(stamp)));
            restamp(stamp, *ordered, change);
        }
        let order = orders::lines_of(cpu, &moves.option);
        for home in 0..9 {
            let (band, stack) = (home / 3, home % 3);
            let lost_rows = three!(|r| moves.place[band].without(order[stack][r]));
            let lost_columns = three!(|c| moves.place[3 + stack].without(order[band][c]));
            for (digit, &moved) in moves.item.iter().enumerate() {
                let Spot { lines, placed } = &mut self.spots[home][digit];
                let stamp = &mut self.stamps[home][digit];
                let freed = undone.without(any(stamp));
                *placed = placed.without(freed);
                restamp(stamp, *placed, change);
                let free_rows = freed.without(self.ordered[band][digit]);
                let free_columns = freed.without(self.ordered[3 + stack][digit]);
                lines.rows = three!(|r| (lines.rows[r] | free_rows).without(moved & lost_rows[r]));
                lines.columns =
                    three!(|c| (lines.columns[c] | free_columns).without(moved & lost_columns[c]));
            }
            let mut open = [[V::splat(cpu, !0); 3]; 3];
            for spot in &self.spots[home] {
                close(&mut open, &spot.lines, spot.placed);
            }
            self.open[home] = open;
        }
        for (digits, &chute) in self.ordered.iter_mut().zip(&moves.place) {
            for (ordered, &digit) in digits.iter_mut().zip(&moves.item) {
                *ordered = *ordered | (chute & digit);
            }
        }
    }

    /// Forgets the orders that these lanes have guessed.
    #[inline(always)]
    pub fn clear_orders(&mut self, lanes: V) {
        let stamps = self.order_stamps.as_flattened_mut();
        for (ordered, stamp) in self.ordered.as_flattened_mut().iter_mut().zip(stamps) {
            *ordered = ordered.without(lanes);
            plane::clear(stamp, lanes);
        }
    }

    /// Starts the `fresh` lanes from the stage. Returns those that have a digit twice in a box.
    #[inline(always)]
    pub fn load(&mut self, cpu: V::Cpu, stage: &mut Stage<V>, fresh: V) -> V {
        let mut clash = V::splat(cpu, 0);
        for (home, open) in self.open.iter_mut().enumerate() {
            let clues = three!(|r| three!(|c| {
                let digit = *stage.digit(cell_at(home / 3, home % 3, r, c));
                open[r][c] = fresh.picks(fresh.without(any(&digit)), open[r][c]);
                decode(digit, fresh)
            }));
            for (digit, spot) in self.spots[home].iter_mut().enumerate() {
                spot.free(fresh);
                clash = clash | spot.place(cpu, &three!(|r| three!(|c| clues[r][c][digit])));
                plane::clear(&mut self.stamps[home][digit], fresh);
            }
        }
        clash
    }

    /// Copies the digits of the `solved` lanes to the stage.
    #[inline(always)]
    pub fn save(&self, stage: &mut Stage<V>, solved: V) {
        for (home, spots) in self.spots.iter().enumerate() {
            three!(|r| three!(|c| {
                let mut digit = [solved; 9];
                for (lanes, spot) in digit.iter_mut().zip(spots) {
                    *lanes = spot.has(r, c);
                }
                let saved = stage.digit(cell_at(home / 3, home % 3, r, c));
                plane::assign(saved, solved, encode(digit));
            }));
        }
    }
}

/// Keeps the stamps of what is `done` true as the depth changes.
#[inline(always)]
fn restamp<V: Vector>(stamp: &mut Stamp<V>, done: V, change: Nibble<V>) {
    for bit in 0..4 {
        stamp[bit] = stamp[bit].xor(done & change[bit]);
    }
}

#[inline(always)]
pub fn square<V: Copy>(nine: &[V; 9]) -> BoxCells<V> {
    three!(|r| three!(|c| nine[r * 3 + c]))
}

/// The `cells` that lie on both a row and a column of `lines`.
#[inline(always)]
pub fn within<V: Vector>(cells: &BoxCells<V>, lines: &BoxTriads<V>) -> BoxCells<V> {
    three!(|r| three!(|c| cells[r][c] & lines.rows[r] & lines.columns[c]))
}

/// In these lanes, closes the cell where the `lines` cross.
#[inline(always)]
pub fn close<V: Vector>(open: &mut BoxCells<V>, lines: &BoxTriads<V>, lanes: V) {
    let rows = three!(|r| lines.rows[r] & lanes);
    *open = three!(|r| three!(|c| open[r][c].without(rows[r] & lines.columns[c])));
}
