//! The state of every lane, and the rules over it.
//!
//! No candidates are stored. A digit may go in a cell if the cell is open, and the digit's *spot*
//! in that box still has the cell's row and column.

use super::plane::{self, Choice, Nibble, add_bits, any, boxed, decode, encode};
use super::stage::Stage;
use crate::solver::boxes::{BoxCells, cell_at, three};
use crate::solver::rules::{BoxTriads, allowed, union};
use crate::solver::simd::Vector;

/// Where one digit may go in one box. Once placed it stays so until it is undone, even in a dead lane.
#[derive(Clone, Copy)]
struct Spot<V> {
    lines: BoxTriads<V>,
    placed: V,
}

/// Each field goes by box, in row order. A cell's box is its *home*.
pub struct Board<V> {
    spots: Box<[[Spot<V>; 9]; 9]>,
    pub open: Box<[BoxCells<V>; 9]>,
    /// The cells that had two candidates when they were last counted, and those that had three.
    pub pairs: Box<[BoxCells<V>; 9]>,
    pub triples: Box<[BoxCells<V>; 9]>,
    /// The depth at which each spot was placed or, if it is free, would be.
    stamps: Box<[[Nibble<V>; 9]; 9]>,
}

/// What a sweep saw.
#[derive(Clone, Copy)]
pub struct Swept<V> {
    /// The lanes that placed a digit, and those that did so in two boxes.
    pub gained: V,
    pub gained_twice: V,
    /// Not all of them: see [`Board::consistent`].
    pub dead: V,
}

/// A digit for a cell.
#[derive(Clone, Copy)]
pub struct Move<V> {
    pub home: Choice<V>,
    pub cell: Choice<V>,
    pub digit: Choice<V>,
}

impl<V: Vector> Spot<V> {
    #[inline(always)]
    fn has(&self, row: usize, column: usize) -> V {
        self.lines.rows[row] & self.lines.columns[column]
    }

    /// Keeps only the `lines`, except in the lanes `spared`.
    #[inline(always)]
    fn narrow(&mut self, lines: &BoxTriads<V>, spared: V) {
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
        }
    }

    /// The lines that the other boxes of its band and stack leave to a digit in a box.
    #[inline(always)]
    fn allowed(&self, home: usize, digit: usize) -> BoxTriads<V> {
        let (band, stack) = (home / 3, home % 3);
        let beside = three!(|step| &self.spots[band * 3 + (stack + step) % 3][digit].lines);
        let above = three!(|step| &self.spots[(band + step) % 3 * 3 + stack][digit].lines);
        BoxTriads {
            rows: allowed(beside[1].rows, beside[2].rows),
            columns: allowed(above[1].columns, above[2].columns),
        }
    }

    /// Applies locked candidates and hidden singles to each box in turn, and naked singles if
    /// `NAKED`, which takes twice as long.
    #[inline(always)]
    pub fn sweep<const NAKED: bool>(&mut self, cpu: V::Cpu) -> Swept<V> {
        let none = V::splat(cpu, 0);
        let mut swept = Swept { gained: none, gained_twice: none, dead: none };
        for [first, second] in [[0, 4], [8, 1], [5, 6], [2, 3]] {
            self.sweep_boxes::<NAKED>(cpu, first, Some(second), &mut swept);
        }
        self.sweep_boxes::<NAKED>(cpu, 7, None, &mut swept);
        swept
    }

    /// Each digit waits for the open cells that the last one left. A second box, which shares no
    /// line with the first, fills that wait.
    #[inline(always)]
    fn sweep_boxes<const NAKED: bool>(
        &mut self,
        cpu: V::Cpu,
        first: usize,
        second: Option<usize>,
        swept: &mut Swept<V>,
    ) {
        let mut gains = [V::splat(cpu, 0); 2];
        let mut open = [self.open[first], self.open[second.unwrap_or(first)]];
        for digit in 0..9 {
            gains[0] = gains[0] | self.narrow_spot(first, digit, &mut open[0]);
            if let Some(second) = second {
                gains[1] = gains[1] | self.narrow_spot(second, digit, &mut open[1]);
            }
        }
        self.open[first] = open[0];
        if let Some(second) = second {
            self.open[second] = open[1];
        }
        for (home, mut gain) in [Some(first), second].into_iter().zip(gains) {
            if NAKED && let Some(home) = home {
                gain = gain | self.place_naked_singles(cpu, home, &mut swept.dead);
            }
            swept.gained_twice = swept.gained_twice | (swept.gained & gain);
            swept.gained = swept.gained | gain;
        }
    }

    /// Returns the lanes in which the spot has one cell left, and so is placed.
    #[inline(always)]
    fn narrow_spot(&mut self, home: usize, digit: usize, open: &mut BoxCells<V>) -> V {
        let lines = BoxTriads::of(&within(open, &self.allowed(home, digit)));
        let spot = &mut self.spots[home][digit];
        let hit = V::in_one(lines.rows).and_without(V::in_one(lines.columns), spot.placed);
        close(open, &lines, hit);
        spot.narrow(&lines, spot.placed);
        spot.placed = spot.placed | hit;
        hit
    }

    /// Returns the lanes that had one, and adds those with an empty cell or a clash to `dead`.
    #[inline(always)]
    fn place_naked_singles(&mut self, cpu: V::Cpu, home: usize, dead: &mut V) -> V {
        let (spots, open) = (&mut self.spots[home], &mut self.open[home]);
        let mut singles = [[*dead; 3]; 3];
        for r in 0..3 {
            for c in 0..3 {
                let sums = three!(|i| add_bits(three!(|j| spots[i * 3 + j].has(r, c))));
                let [odd, carry] = add_bits(three!(|i| sums[i][0]));
                let twos = three!(|i| sums[i][1]);
                let below_two = open[r][c].without(union(twos) | carry);
                let two_or_three = V::in_one(twos).without(carry) | carry.without(union(twos));
                self.pairs[home][r][c] = open[r][c].and_without(two_or_three, odd);
                self.triples[home][r][c] = open[r][c] & two_or_three & odd;
                singles[r][c] = below_two & odd;
                open[r][c] = open[r][c].without(singles[r][c]);
                *dead = *dead | below_two.without(odd);
            }
        }
        for spot in spots {
            *dead = *dead | spot.place(cpu, &within(&singles, &spot.lines));
        }
        any(singles.as_flattened())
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

    /// In the lanes `undone`, takes back all that was placed at depth `old`. Then makes the moves,
    /// at depth `new`.
    #[inline(always)]
    pub fn turn(&mut self, cpu: V::Cpu, undone: V, [old, new]: [Nibble<V>; 2], moves: &Move<V>) {
        let (all, cell) = (V::splat(cpu, !0), square(&moves.cell));
        let (lines, spared) = (BoxTriads::of(&cell), all.without(undone));
        for (home, &here) in moves.home.iter().enumerate() {
            let mut open = three!(|r| three!(|c| all.without(here & cell[r][c])));
            let spots = self.spots[home].iter_mut().zip(&mut self.stamps[home]);
            for ((spot, stamp), &digit) in spots.zip(&moves.digit) {
                let mut kept = spared;
                for bit in 0..4 {
                    kept = kept | stamp[bit].xor(old[bit]);
                }
                let (mut changed, hit) = (*spot, here & digit);
                changed.free(all.without(kept));
                close(&mut open, &changed.lines, changed.placed);
                for bit in 0..4 {
                    stamp[bit] = changed.placed.picks(stamp[bit], new[bit]);
                }
                changed.narrow(&lines, all.without(hit));
                *spot = Spot { placed: changed.placed | hit, ..changed };
            }
            self.open[home] = open;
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

#[inline(always)]
fn square<V: Copy>(nine: &[V; 9]) -> BoxCells<V> {
    three!(|r| three!(|c| nine[r * 3 + c]))
}

/// The `cells` that lie on both a row and a column of `lines`.
#[inline(always)]
fn within<V: Vector>(cells: &BoxCells<V>, lines: &BoxTriads<V>) -> BoxCells<V> {
    three!(|r| three!(|c| cells[r][c] & lines.rows[r] & lines.columns[c]))
}

/// In these lanes, closes the cell where the `lines` cross.
#[inline(always)]
fn close<V: Vector>(open: &mut BoxCells<V>, lines: &BoxTriads<V>, lanes: V) {
    let rows = three!(|r| lines.rows[r] & lanes);
    *open = three!(|r| three!(|c| open[r][c].without(rows[r] & lines.columns[c])));
}
