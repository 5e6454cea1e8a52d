//! Solves one puzzle with a lane for each *box*, so that a lone puzzle need not pay for a round.
//!
//! The rules and the choice of branch are the lane engine's. A long search is better off there,
//! where idle lanes share it, so this one soon gives up.

use super::boxes::{BoxCells, three};
use super::lane::survey::{self, RankedBox};
use super::query::{Candidates, Found, Marks, digit_of};
use super::rules::{BoxTriads, allowed, clear_singles, sum, sweep_cells, union};
use super::simd::{LaneSet, Square, Vector, each_lane, lane_of, octets, octets_mut};
use crate::puzzle::{CELLS, Digits};

/// The search gives up rather than back up more often than this.
const MOST_RETREATS: usize = 8;

/// Room for this many branches is made at the first guess.
const USUAL_DEPTH: usize = 12;

/// The lanes that hold a box: the first three of each of the first three rows of the square.
const BOXES: LaneSet = 0x777;

/// Where each cell lies among the lanes of the nine vectors.
const PLACES: [u8; CELLS] = {
    let (mut places, mut cell) = ([0; CELLS], 0);
    while cell < CELLS {
        let (row, column) = (cell / 9, cell % 9);
        places[cell] = ((row % 3 * 3 + column % 3) * 16 + row / 3 * 4 + column / 3) as u8;
        cell += 1;
    }
    places
};

/// Counts solutions up to `limit`, unless that takes too long.
#[inline(always)]
pub fn search<V: Square>(cpu: V::Cpu, marks: &Marks, limit: u64) -> Option<Found> {
    let mut cells = [[V::splat(cpu, 0); 3]; 3];
    for (&place, &digits) in PLACES.iter().zip(marks) {
        *cell_mut(&mut cells, place.into()) = digits;
    }
    let (mut untried, mut retreats) = (Vec::new(), 0);
    let mut found = Found::NOTHING;
    loop {
        match propagate(cpu, &mut cells) {
            State::Open(place) => {
                found.guesses += 1;
                let mut others = cells;
                let candidates = *cell_mut(&mut cells, place);
                *cell_mut(&mut others, place) = candidates & (candidates - 1);
                *cell_mut(&mut cells, place) = candidates & candidates.wrapping_neg();
                untried.reserve(if untried.is_empty() { USUAL_DEPTH } else { 1 });
                untried.push(others);
                continue;
            }
            State::Solved => {
                if found.solutions == 0 {
                    read_solution(&cells, &mut found.first);
                }
                found.solutions += 1;
            }
            State::Dead => {}
        }
        if untried.is_empty() || found.solutions == limit {
            return Some(found);
        }
        if retreats == MOST_RETREATS {
            return None;
        }
        retreats += 1;
        cells = untried.pop()?;
    }
}

enum State {
    Dead,
    Solved,
    /// With the place of the cell to branch on.
    Open(usize),
}

/// Sweeps all boxes at once, until their triads stay as they are.
#[inline(always)]
fn propagate<V: Square>(cpu: V::Cpu, cells: &mut BoxCells<V>) -> State {
    let zero = V::splat(cpu, 0);
    let mut triads = BoxTriads::of(&clear_singles(cpu, *cells).0);
    loop {
        let BoxTriads { rows, columns } = triads;
        let swept = sweep_cells::<V, true>(
            cpu,
            *cells,
            allowed(three!(|r| rows[r].across::<1>()), three!(|r| rows[r].across::<2>())),
            allowed(three!(|c| columns[c].down::<1>()), three!(|c| columns[c].down::<2>())),
        );
        (*cells, triads) = (swept.cells, swept.triads);
        if !in_every_box::<V>(swept.broken.equals(zero)) {
            return State::Dead;
        }
        let change =
            union(three!(|i| rows[i].xor(triads.rows[i]) | columns[i].xor(triads.columns[i])));
        if in_every_box::<V>(change.equals(zero)) {
            return judge(cpu, cells);
        }
    }
}

#[inline(always)]
fn judge<V: Square>(cpu: V::Cpu, cells: &BoxCells<V>) -> State {
    let ranked = RankedBox::of(cpu, cells);
    let BoxTriads { rows, columns } = ranked.solved;
    let rows = three!(|r| sum([rows[r], rows[r].across::<1>(), rows[r].across::<2>()]));
    let columns = three!(|c| sum([columns[c], columns[c].down::<1>(), columns[c].down::<2>()]));
    let keys = ranked.best_key(
        three!(|r| survey::row_share(cpu, rows[r], r)),
        three!(|c| survey::column_share(cpu, columns[c], c)),
    );
    // Each box's key, with its lane in the low four bits.
    let ballots = each_lane(BOXES).map(|lane| u32::from(lane_of(&keys, lane)) << 4 | lane as u32);
    let best = ballots.fold(u32::MAX, u32::min);
    match (best >> 4) as u16 {
        ..survey::FIRST_OPEN_KEY => State::Dead,
        survey::FIRST_SOLVED_KEY.. => State::Solved,
        key => {
            let (row, column) = survey::place_of(key);
            State::Open((row * 3 + column) * 16 + best as usize % 16)
        }
    }
}

#[inline(always)]
fn in_every_box<V: Vector>(holds: V::Mask) -> bool {
    V::lanes_where(holds) & BOXES == BOXES
}

#[inline(always)]
fn cell_mut<V: Vector>(cells: &mut BoxCells<V>, place: usize) -> &mut Candidates {
    &mut octets_mut(cells.as_flattened_mut()).as_flattened_mut()[place]
}

#[inline(always)]
fn read_solution<V: Vector>(cells: &BoxCells<V>, solution: &mut Digits) {
    let cells = octets(cells.as_flattened()).as_flattened();
    for (digit, &place) in solution.iter_mut().zip(&PLACES) {
        *digit = digit_of(cells[usize::from(place)]);
    }
}
