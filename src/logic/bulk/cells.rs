//! Sets of cells, with branch-free operations on all rows, columns or boxes at once.

use std::ops::{BitAnd, BitOr, Sub};

/// A word for each band. In octal, each figure of a word is a triad and three figures are a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cells(pub [u32; 3]);

const BAND: u32 = 0o777_777_777;
const TOP_ROW: u32 = 0o777;
const TRIAD_STARTS: u32 = 0o111_111_111;
const ROW_STARTS: u32 = 0o001_001_001;
const BOX_STARTS: u32 = 0o111;
const FIRST_BOX: u32 = 0o007_007_007;

/// The bits that are set in at least one of some words, and in at least two.
#[derive(Clone, Copy)]
struct Occurrences {
    once: u32,
    twice: u32,
}

impl Occurrences {
    #[inline(always)]
    fn of(word: u32) -> Self {
        Self { once: word, twice: 0 }
    }

    #[inline(always)]
    fn sum(a: Self, b: Self, c: Self, mask: u32) -> Self {
        let shared = a.once & b.once | (a.once | b.once) & c.once;
        Self {
            once: (a.once | b.once | c.once) & mask,
            twice: (a.twice | b.twice | c.twice | shared) & mask,
        }
    }

    /// Adds to each of the bits `starts` the next two at intervals of `step`.
    #[inline(always)]
    fn fold(self, step: u32, starts: u32) -> Self {
        let shifted = |by: u32| Self { once: self.once >> by, twice: self.twice >> by };
        Self::sum(self, shifted(step), shifted(2 * step), starts)
    }

    #[inline(always)]
    fn of_rows(band: u32) -> Self {
        Self::of(band).fold(1, TRIAD_STARTS).fold(3, ROW_STARTS)
    }

    #[inline(always)]
    fn of_boxes(band: u32) -> Self {
        Self::of(band).fold(9, TOP_ROW).fold(1, BOX_STARTS)
    }

    #[inline(always)]
    fn of_columns(Cells([top, middle, bottom]): Cells) -> Self {
        let (top, middle, bottom) = (Self::of(top), Self::of(middle), Self::of(bottom));
        Self::sum(top, middle, bottom, BAND).fold(9, TOP_ROW)
    }
}

impl Cells {
    pub const NONE: Self = Self([0; 3]);
    pub const ALL: Self = Self([BAND; 3]);

    /// Row `index` of each band.
    #[inline(always)]
    pub fn every_third_row(index: usize) -> Self {
        Self([TOP_ROW << (9 * index); 3])
    }

    /// Column `index` of each stack.
    #[inline(always)]
    pub fn every_third_column(index: usize) -> Self {
        Self([TRIAD_STARTS << index; 3])
    }

    #[inline(always)]
    fn map(self, change: impl Fn(u32) -> u32) -> Self {
        Self([change(self.0[0]), change(self.0[1]), change(self.0[2])])
    }

    #[inline(always)]
    fn zip(self, Self([top, middle, bottom]): Self, combine: impl Fn(u32, u32) -> u32) -> Self {
        Self([combine(self.0[0], top), combine(self.0[1], middle), combine(self.0[2], bottom)])
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0[0] | self.0[1] | self.0[2] == 0
    }

    /// Bit `c` stands for cell `c`.
    #[inline(always)]
    pub fn bits(self) -> u128 {
        u128::from(self.0[0]) | u128::from(self.0[1]) << 27 | u128::from(self.0[2]) << 54
    }

    /// The whole of each row that has a member.
    #[inline(always)]
    pub fn rows(self) -> Self {
        // Adding carries into a row's top bit if any lower bit is set.
        const LOWER: u32 = 0o377_377_377;
        self.map(|band| ((((band & LOWER) + LOWER) | band) >> 8 & ROW_STARTS) * TOP_ROW)
    }

    #[inline(always)]
    pub fn columns(self) -> Self {
        Self([Occurrences::of_columns(self).once * ROW_STARTS; 3])
    }

    #[inline(always)]
    pub fn boxes(self) -> Self {
        self.map(|band| Occurrences::of_boxes(band).once * FIRST_BOX)
    }

    /// The members that share their row with no other.
    #[inline(always)]
    pub fn alone_in_rows(self) -> Self {
        self - self.map(|band| Occurrences::of_rows(band).twice * TOP_ROW)
    }

    #[inline(always)]
    pub fn alone_in_columns(self) -> Self {
        self - Self([Occurrences::of_columns(self).twice * ROW_STARTS; 3])
    }

    #[inline(always)]
    pub fn alone_in_boxes(self) -> Self {
        self - self.map(|band| Occurrences::of_boxes(band).twice * FIRST_BOX)
    }

    #[inline(always)]
    pub fn alone_in_any_unit(self) -> Self {
        self.alone_in_rows() | self.alone_in_columns() | self.alone_in_boxes()
    }

    /// The first cell of each unit that has no member.
    #[inline(always)]
    pub fn missed_units(self) -> Self {
        let rows = self.map(|band| Occurrences::of_rows(band).once ^ ROW_STARTS);
        let boxes = self.map(|band| Occurrences::of_boxes(band).once ^ BOX_STARTS);
        rows | boxes | Self([Occurrences::of_columns(self).once ^ TOP_ROW, 0, 0])
    }

    /// The first cell of each row triad that has a member.
    #[inline(always)]
    pub fn row_triads(self) -> Self {
        self.map(|band| Occurrences::of(band).fold(1, TRIAD_STARTS).once)
    }

    #[inline(always)]
    pub fn column_triads(self) -> Self {
        self.map(|band| Occurrences::of(band).fold(9, TOP_ROW).once)
    }

    /// The members in column `index`, as a bit for each place.
    #[inline(always)]
    pub fn places_in_column(self, index: usize) -> u16 {
        let [top, middle, bottom] = self.map(|band| band >> index & ROW_STARTS).0;
        let spaced = top | middle << 3 | bottom << 6;
        ((spaced | spaced >> 8 | spaced >> 16) & TOP_ROW) as u16
    }
}

/// The members in a band's row `index`, as a bit for each place.
#[inline(always)]
pub fn places_in_row(band: u32, index: usize) -> u16 {
    (band >> (9 * index) & TOP_ROW) as u16
}

#[inline(always)]
pub fn places_in_box(band: u32, index: usize) -> u16 {
    let spaced = band >> (3 * index) & FIRST_BOX;
    ((spaced | spaced >> 6 | spaced >> 12) & TOP_ROW) as u16
}

impl BitAnd for Cells {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        self.zip(other, |a, b| a & b)
    }
}

impl BitOr for Cells {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        self.zip(other, |a, b| a | b)
    }
}

impl Sub for Cells {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self.zip(other, |a, b| a & !b)
    }
}

/// The numbers of the set bits, lowest first.
#[inline(always)]
pub fn each_bit(bits: impl Into<u128>) -> impl Iterator<Item = usize> {
    let mut bits = bits.into();
    std::iter::from_fn(move || {
        let bit = (bits != 0).then_some(bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        bit
    })
}
