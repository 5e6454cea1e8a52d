//! Candidates, statements about them, and sets of them. Cells and digits count from 0.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Not, Sub};

use super::ones;
use crate::logic::bulk::each_bit;
use crate::puzzle::{CELLS, Digits};

pub const CANDIDATES: usize = 9 * CELLS;

/// A digit in a cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Candidate(u16);

impl Candidate {
    pub const fn new(cell: usize, digit: usize) -> Self {
        Self((cell * 9 + digit) as u16)
    }

    pub const fn cell(self) -> usize {
        self.index() / 9
    }

    pub const fn digit(self) -> usize {
        self.index() % 9
    }

    /// Below [`CANDIDATES`].
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// A digit in each of some cells.
    pub fn in_cells(cells: u128, digit: usize) -> Vec<Self> {
        each_bit(cells).map(|cell| Self::new(cell, digit)).collect()
    }

    /// The statement that the cell holds the digit.
    pub const fn on(self) -> Literal {
        Literal(2 * self.0 + 1)
    }

    /// The statement that it does not.
    pub const fn off(self) -> Literal {
        Literal(2 * self.0)
    }
}

pub const LITERALS: usize = 2 * CANDIDATES;

/// A statement that a candidate is true (*on*) or false (*off*).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Literal(u16);

impl Literal {
    pub const fn candidate(self) -> Candidate {
        Candidate(self.0 / 2)
    }

    pub const fn is_on(self) -> bool {
        self.0 % 2 == 1
    }

    /// Below [`LITERALS`].
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

impl Not for Literal {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

const WORDS: usize = CANDIDATES.div_ceil(64);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(32))]
pub struct CandidateSet([u64; WORDS]);

impl CandidateSet {
    pub const NONE: Self = Self([0; WORDS]);

    /// The true candidates of a full grid.
    pub fn of_solution(solution: &Digits) -> Self {
        let truth = |(cell, &digit): (usize, &u8)| Candidate::new(cell, usize::from(digit) - 1);
        solution.iter().enumerate().map(truth).collect()
    }

    #[inline(always)]
    pub const fn has(&self, candidate: Candidate) -> bool {
        self.0[candidate.index() / 64] >> (candidate.index() % 64) & 1 != 0
    }

    #[inline(always)]
    pub const fn insert(&mut self, candidate: Candidate) {
        self.0[candidate.index() / 64] |= 1 << (candidate.index() % 64);
    }

    /// Adds a cell's digits, given as a bit for each.
    #[inline(always)]
    pub fn insert_cell(&mut self, cell: usize, digits: u16) {
        let (word, bits) = (cell * 9 / 64, u128::from(digits) << (cell * 9 % 64));
        self.0[word] |= bits as u64;
        self.0[(word + 1) % WORDS] |= (bits >> 64) as u64;
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline(always)]
    pub fn iter(self) -> impl Iterator<Item = Candidate> {
        (0..WORDS).flat_map(move |word| {
            ones(self.0[word]).map(move |bit| Candidate((word * 64 + bit) as u16))
        })
    }

    pub fn to_vec(self) -> Vec<Candidate> {
        let mut all = Vec::with_capacity(256);
        self.iter().for_each(|candidate| all.push(candidate));
        all
    }

    #[inline(always)]
    fn zip(mut self, other: Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        for (word, other) in self.0.iter_mut().zip(other.0) {
            *word = combine(*word, other);
        }
        self
    }
}

impl FromIterator<Candidate> for CandidateSet {
    fn from_iter<I: IntoIterator<Item = Candidate>>(candidates: I) -> Self {
        let mut set = Self::NONE;
        candidates.into_iter().for_each(|candidate| set.insert(candidate));
        set
    }
}

impl BitAnd for CandidateSet {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        self.zip(other, |a, b| a & b)
    }
}

impl BitOr for CandidateSet {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        self.zip(other, |a, b| a | b)
    }
}

impl Sub for CandidateSet {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self.zip(other, |a, b| a & !b)
    }
}

impl BitAndAssign for CandidateSet {
    #[inline(always)]
    fn bitand_assign(&mut self, other: Self) {
        *self = *self & other;
    }
}

impl BitOrAssign for CandidateSet {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}
