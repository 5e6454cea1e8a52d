//! A set of candidates, laid out so that work on all nine digits compiles to vectors.

use super::cells::{Cells, places_in_box, places_in_row};
use crate::puzzle::Digits;

/// Nine digits, padded to a whole vector with layers that stay empty.
pub const LAYERS: usize = 16;

/// The cells of each digit. Digits count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(64))]
pub struct Layers([[u32; LAYERS]; 3]);

impl Layers {
    pub const NONE: Self = Self([[0; LAYERS]; 3]);
    pub const ALL: Self = {
        let full = Cells::ALL.0[0];
        Self([[full, full, full, full, full, full, full, full, full, 0, 0, 0, 0, 0, 0, 0]; 3])
    };

    /// The filled cells of a grid.
    #[inline(always)]
    pub fn of_digits(digits: &Digits) -> Self {
        let mut layers = Self::NONE;
        for (band, digits) in layers.0.iter_mut().zip(digits.as_chunks::<27>().0) {
            for (place, &digit) in digits.iter().enumerate() {
                band[usize::from(digit).wrapping_sub(1) % LAYERS] |= 1 << place;
            }
            // The blanks went here.
            band[LAYERS - 1] = 0;
        }
        layers
    }

    #[inline(always)]
    pub fn of(&self, digit: usize) -> Cells {
        Cells([self.0[0][digit], self.0[1][digit], self.0[2][digit]])
    }

    #[inline(always)]
    pub fn set(&mut self, digit: usize, cells: Cells) {
        [self.0[0][digit], self.0[1][digit], self.0[2][digit]] = cells.0;
    }

    #[inline(always)]
    pub fn insert(&mut self, cell: usize, digit: usize) {
        self.0[cell / 27][digit] |= 1 << (cell % 27);
    }

    /// A bit for each digit that `cell` has.
    #[inline(always)]
    pub fn digits_at(&self, cell: usize) -> u16 {
        let mut digits = 0;
        for (digit, word) in self.0[cell / 27].iter().enumerate() {
            digits |= (word >> (cell % 27) & 1) << digit;
        }
        digits as u16
    }

    /// For each unit and digit, a bit for each place. The numbering is that of `cell_in`.
    #[inline(always)]
    pub fn places(&self) -> [[u16; LAYERS]; 27] {
        let mut places = [[0; LAYERS]; 27];
        for index in 0..9 {
            let band = &self.0[index / 3];
            for digit in 0..LAYERS {
                places[index][digit] = places_in_row(band[digit], index % 3);
                places[9 + index][digit] = self.of(digit).places_in_column(index);
                places[18 + index][digit] = places_in_box(band[digit], index % 3);
            }
        }
        places
    }

    #[inline(always)]
    pub fn zip(&self, other: &Self, combine: impl Fn(Cells, Cells) -> Cells) -> Self {
        let mut result = Self::NONE;
        for digit in 0..LAYERS {
            result.set(digit, combine(self.of(digit), other.of(digit)));
        }
        result
    }

    #[inline(always)]
    pub fn map(&self, change: impl Fn(Cells) -> Cells) -> Self {
        self.zip(
            self,
            #[inline(always)]
            |cells, _| change(cells),
        )
    }

    /// The cells that have any digit.
    #[inline(always)]
    pub fn cells(&self) -> Cells {
        let union = |band: &[u32; LAYERS]| band.iter().fold(0, |union, word| union | word);
        Cells([union(&self.0[0]), union(&self.0[1]), union(&self.0[2])])
    }

    /// Entry `n` has the cells with more than `n` digits.
    #[inline(always)]
    pub fn more_than<const N: usize>(&self) -> [Cells; N] {
        let mut more = [Cells::NONE; N];
        for digit in 0..9 {
            for count in (1..N).rev() {
                more[count] = more[count] | more[count - 1] & self.of(digit);
            }
            more[0] = more[0] | self.of(digit);
        }
        more
    }
}
