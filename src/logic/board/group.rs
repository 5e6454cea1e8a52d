//! The grid's geometry: units, and the groups of candidates that they make.

use std::ops::Range;

use super::candidate::{CANDIDATES, Candidate, CandidateSet};
use super::ones;
use crate::logic::bulk::each_bit;
use crate::puzzle::{CELLS, cell_in, units_of};

/// A row, a column or a box, numbered as in [`units_of`].
pub type Unit = usize;

pub const ROWS: Range<Unit> = 0..9;
pub const COLUMNS: Range<Unit> = 9..18;
pub const BOXES: Range<Unit> = 18..27;
pub const LINES: Range<Unit> = 0..18;
pub const UNITS: Range<Unit> = 0..27;

/// A bit for each cell.
pub type CellSet = u128;

/// The units, padded to whole vectors.
pub const UNIT_LANES: usize = 32;
const FIRST_CELL_GROUP: usize = 9 * UNIT_LANES;
pub const GROUPS: usize = FIRST_CELL_GROUP + CELLS.next_multiple_of(UNIT_LANES);

/// Nine candidates of which exactly one is true: a cell's digits, or a digit's places in a unit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Group(u16);

impl Group {
    pub const fn of_cell(cell: usize) -> Self {
        Self((FIRST_CELL_GROUP + cell) as u16)
    }

    /// The group of each of some cells.
    pub fn of_cells(cells: CellSet) -> Vec<Self> {
        each_bit(cells).map(Self::of_cell).collect()
    }

    pub const fn of_unit(unit: Unit, digit: usize) -> Self {
        Self((digit * UNIT_LANES + unit) as u16)
    }

    /// Every group, and the padding between them, which has no members on any board.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..GROUPS as u16).map(Self)
    }

    /// Below [`GROUPS`].
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// `None` for a cell's group.
    pub const fn unit(self) -> Option<Unit> {
        if self.index() < FIRST_CELL_GROUP { Some(self.index() % UNIT_LANES) } else { None }
    }

    /// The member with this digit, or at this place.
    #[inline(always)]
    pub fn member(self, index: usize) -> Candidate {
        MEMBERS[self.index()][index % 16]
    }

    /// The members that have a bit in `indexes`.
    #[inline(always)]
    pub fn members(self, indexes: u16) -> impl Iterator<Item = Candidate> {
        ones(indexes).map(move |index| self.member(index))
    }

    pub fn has(self, candidate: Candidate) -> bool {
        candidate.groups().iter().any(|&(group, _)| group == self)
    }
}

impl Candidate {
    /// Its cell's group, its box's, its row's and its column's, each with its own bit there.
    #[inline(always)]
    pub fn groups(self) -> &'static [(Group, u16); 4] {
        &MEMBERSHIPS[self.index()]
    }

    /// The other members of its groups.
    #[inline(always)]
    pub fn rivals(self) -> &'static CandidateSet {
        &RIVALS[self.index()]
    }
}

const fn member(group: usize, index: usize) -> Candidate {
    if group < FIRST_CELL_GROUP {
        Candidate::new(cell_in(group % UNIT_LANES % 27, index), group / UNIT_LANES)
    } else {
        Candidate::new((group - FIRST_CELL_GROUP) % CELLS, index)
    }
}

/// Where a cell stands in its row, its column and its box.
const fn places_of(cell: usize) -> [usize; 3] {
    [cell % 9, cell / 9, cell / 9 % 3 * 3 + cell % 3]
}

const fn memberships(cell: usize, digit: usize) -> [(Group, u16); 4] {
    let (units, places) = (units_of(cell), places_of(cell));
    [
        (Group::of_cell(cell), 1 << digit),
        (Group::of_unit(units[2], digit), 1 << places[2]),
        (Group::of_unit(units[0], digit), 1 << places[0]),
        (Group::of_unit(units[1], digit), 1 << places[1]),
    ]
}

static MEMBERS: [[Candidate; 16]; GROUPS] = {
    let (mut members, mut index) = ([[Candidate::new(0, 0); 16]; GROUPS], 0);
    while index < GROUPS * 9 {
        members[index / 9][index % 9] = member(index / 9, index % 9);
        index += 1;
    }
    members
};

static MEMBERSHIPS: [[(Group, u16); 4]; CANDIDATES] = {
    let (mut all, mut index) = ([[(Group(0), 0); 4]; CANDIDATES], 0);
    while index < CANDIDATES {
        all[index] = memberships(index / 9, index % 9);
        index += 1;
    }
    all
};

static RIVALS: [CandidateSet; CANDIDATES] = {
    let (mut rivals, mut index) = ([CandidateSet::NONE; CANDIDATES], 0);
    while index < CANDIDATES * 36 {
        let (own, group, place) = (index / 36, index % 36 / 9, index % 9);
        let rival = MEMBERS[MEMBERSHIPS[own][group].0.index()][place];
        if rival.index() != own {
            rivals[own].insert(rival);
        }
        index += 1;
    }
    rivals
};

pub static CELLS_OF_UNIT: [CellSet; 27] = {
    let (mut cells, mut index) = ([0; 27], 0);
    while index < 27 * 9 {
        cells[index / 9] |= 1 << cell_in(index / 9, index % 9);
        index += 1;
    }
    cells
};

/// The other cells of each cell's units.
pub static PEERS: [CellSet; CELLS] = {
    let (mut peers, mut cell) = ([0; CELLS], 0);
    while cell < CELLS {
        let [row, column, square] = units_of(cell);
        peers[cell] = CELLS_OF_UNIT[row] | CELLS_OF_UNIT[column] | CELLS_OF_UNIT[square];
        peers[cell] ^= 1 << cell;
        cell += 1;
    }
    peers
};

/// The cells that see all of `cells`.
#[inline]
pub fn seeing_all(cells: CellSet) -> CellSet {
    each_bit(cells).fold(!0, |seeing, cell| seeing & PEERS[cell])
}

/// For each unit, a bit for each of its places that is among `cells`.
pub const fn places_among(cells: CellSet) -> [u16; UNIT_LANES] {
    let (mut places, mut index) = ([0; UNIT_LANES], 0);
    while index < 27 * 9 {
        let (unit, place) = (index / 9, index % 9);
        places[unit] |= ((cells >> cell_in(unit, place) & 1) as u16) << place;
        index += 1;
    }
    places
}

/// The places of `unit` that `other` has too.
#[inline(always)]
pub fn overlap(unit: Unit, other: Unit) -> u16 {
    static OVERLAPS: [[u16; UNIT_LANES]; 27] = {
        let (mut overlaps, mut unit) = ([[0; UNIT_LANES]; 27], 0);
        while unit < 27 {
            overlaps[unit] = places_among(CELLS_OF_UNIT[unit]);
            unit += 1;
        }
        overlaps
    };
    OVERLAPS[other][unit]
}

/// The units that hold all of `cells`, which must not be empty.
pub fn units_holding(cells: CellSet) -> impl Iterator<Item = Unit> {
    let units = units_of(cells.trailing_zeros() as usize);
    units.into_iter().filter(move |&unit| cells & !CELLS_OF_UNIT[unit] == 0)
}
