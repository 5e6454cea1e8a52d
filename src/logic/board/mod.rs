//! The candidates of a grid's open cells, as every technique sees them.

mod candidate;
mod group;

pub use candidate::{CANDIDATES, Candidate, CandidateSet, LITERALS, Literal};
pub use group::*;

use super::bulk::{PencilGrid, each_bit};
use crate::puzzle::CELLS;

/// The numbers of the set bits, lowest first.
#[inline(always)]
pub fn ones(bits: impl Into<u64>) -> impl Iterator<Item = usize> {
    let mut bits = bits.into();
    std::iter::from_fn(move || {
        let bit = (bits != 0).then_some(bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        bit
    })
}

/// How many of the lowest nine bits are set. Not every x86-64 has an instruction for it.
#[inline(always)]
pub fn count(bits: u16) -> usize {
    static COUNTS: [u8; 512] = {
        let (mut counts, mut bits) = ([0; 512], 0_usize);
        while bits < 512 {
            counts[bits] = bits.count_ones() as u8;
            bits += 1;
        }
        counts
    };
    COUNTS[usize::from(bits) % 512].into()
}

#[inline(always)]
pub fn lowest(bits: u16) -> usize {
    bits.trailing_zeros() as usize
}

/// For each group, a bit for each member that is still a candidate. A filled cell has none.
#[derive(Clone, Debug, PartialEq, Eq)]
#[repr(align(32))]
pub struct Board([u16; GROUPS]);

impl Board {
    #[inline(always)]
    pub fn new(grid: &PencilGrid) -> Self {
        let (candidates, mut board) = (grid.undecided(), Self([0; GROUPS]));
        for (unit, places) in candidates.places().iter().enumerate() {
            for (digit, &places) in places[..9].iter().enumerate() {
                board.0[Group::of_unit(unit, digit).index()] = places;
            }
        }
        for cell in each_bit(grid.open.bits()) {
            board.0[Group::of_cell(cell).index()] = candidates.digits_at(cell);
        }
        board
    }

    #[inline(always)]
    pub fn mask(&self, group: Group) -> u16 {
        self.0[group.index()]
    }

    #[inline(always)]
    pub fn members(&self, group: Group) -> impl Iterator<Item = Candidate> + use<> {
        group.members(self.mask(group))
    }

    /// A bit for each digit that `cell` may take.
    #[inline(always)]
    pub fn digits(&self, cell: usize) -> u16 {
        self.mask(Group::of_cell(cell))
    }

    /// A bit for each place in `unit` that `digit` may take.
    #[inline(always)]
    pub fn places(&self, unit: Unit, digit: usize) -> u16 {
        self.mask(Group::of_unit(unit, digit))
    }

    /// [`Self::places`] for each digit and unit.
    #[inline(always)]
    pub fn all_places(&self) -> &[[u16; UNIT_LANES]] {
        &self.0.as_chunks().0[..9]
    }

    #[inline(always)]
    pub fn has(&self, candidate: Candidate) -> bool {
        let (cell, bit) = candidate.groups()[0];
        self.mask(cell) & bit != 0
    }

    #[inline(always)]
    pub fn candidates(&self) -> CandidateSet {
        let mut all = CandidateSet::NONE;
        for cell in 0..CELLS {
            all.insert_cell(cell, self.digits(cell));
        }
        all
    }

    pub fn is_full(&self) -> bool {
        self.0.iter().fold(0, |any, members| any | members) == 0
    }

    /// Whether removing the candidate leaves a single.
    pub fn has_strong_link(&self, candidate: Candidate) -> bool {
        candidate.groups().iter().any(|&(group, _)| count(self.mask(group)) == 2)
    }

    /// The candidates of some cells.
    pub fn candidates_in(&self, cells: CellSet) -> impl Iterator<Item = Candidate> {
        each_bit(cells).flat_map(|cell| self.members(Group::of_cell(cell)))
    }

    /// The cells that may take `digit`.
    pub fn cells_with(&self, digit: usize) -> CellSet {
        ROWS.fold(0, |cells, row| cells | CellSet::from(self.places(row, digit)) << (9 * row))
    }

    /// Entry `n` has the cells with more than `n` candidates.
    pub fn more_than<const N: usize>(&self) -> [CellSet; N] {
        let mut more = [0; N];
        for cells in (0..9).map(|digit| self.cells_with(digit)) {
            for count in (1..N).rev() {
                more[count] |= more[count - 1] & cells;
            }
            more[0] |= cells;
        }
        more
    }

    /// The groups with two members: if either is false, the other is true.
    pub fn strong_links(&self) -> Vec<Group> {
        let (mut links, mut found) = (vec![Group::default(); GROUPS], 0);
        Group::all().for_each(|group| {
            links[found] = group;
            found += usize::from(count(self.mask(group)) == 2);
        });
        links.truncate(found);
        links
    }

    /// The two members of a strong link.
    #[inline(always)]
    pub fn ends(&self, link: Group) -> [Candidate; 2] {
        let mask = self.mask(link);
        [link.member(lowest(mask)), link.member(lowest(mask & (mask - 1)))]
    }

    #[inline(always)]
    pub fn remove(&mut self, candidate: Candidate) {
        for &(group, bit) in candidate.groups() {
            self.0[group.index()] &= !bit;
        }
    }

    /// Fills the candidate's cell, which removes it and its rivals.
    #[inline(always)]
    pub fn place(&mut self, candidate: Candidate) {
        let footprint = &FOOTPRINTS[candidate.cell()];
        let (by_digit, by_cell) = self.0.split_at_mut(Group::of_cell(0).index());
        for (digit, places) in by_digit.as_chunks_mut::<UNIT_LANES>().0.iter_mut().enumerate() {
            let lost = if digit == candidate.digit() { &footprint.seen } else { &footprint.own };
            for (places, lost) in places.iter_mut().zip(lost) {
                *places &= !lost;
            }
        }
        let bit = 1 << candidate.digit();
        for (digits, is_peer) in by_cell.iter_mut().zip(&footprint.is_peer) {
            *digits &= !(is_peer & bit);
        }
        by_cell[candidate.cell()] = 0;
    }
}

/// What filling a cell clears, laid out like a board so that no branch is needed.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Footprint {
    /// The cell's place in each unit.
    own: [u16; UNIT_LANES],
    /// The places of the cell and its peers.
    seen: [u16; UNIT_LANES],
    /// All ones for each peer.
    is_peer: [u16; CELLS.next_multiple_of(UNIT_LANES)],
}

static FOOTPRINTS: [Footprint; CELLS] = {
    let mut all = [Footprint { own: [0; _], seen: [0; _], is_peer: [0; _] }; CELLS];
    let mut cell = 0;
    while cell < CELLS {
        all[cell].own = places_among(1 << cell);
        all[cell].seen = places_among(PEERS[cell] | 1 << cell);
        let mut other = 0;
        while other < CELLS {
            all[cell].is_peer[other] = u16::MAX * (PEERS[cell] >> other & 1) as u16;
            other += 1;
        }
        cell += 1;
    }
    all
};
