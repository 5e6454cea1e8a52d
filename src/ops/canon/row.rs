//! A row of labels packed in an integer, so that the smaller row is the smaller number.

use std::array::from_fn;

/// The label of a digit that has not appeared yet. It sorts after all others.
pub const FRESH: u8 = 15;

/// The lowest bit of each of the nine places.
const ONES: u64 = 0x1_1111_1111;

/// Four bits for each place, the first place highest. A blank is 0.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct PackedRow(pub u64);

impl PackedRow {
    pub const ABOVE_ALL: Self = Self(u64::MAX);
    pub const ASCENDING: Self = Self(0x1_2345_6789);

    #[inline]
    pub fn from_triads([a, b, c]: [u32; 3]) -> Self {
        Self(u64::from(a) << 24 | u64::from(b << 12 | c))
    }

    #[inline]
    pub fn triads(self) -> [u32; 3] {
        from_fn(|stack| (self.0 >> (24 - 12 * stack)) as u32 & 0xfff)
    }

    #[inline]
    pub fn labels(self) -> [u8; 9] {
        from_fn(|place| (self.0 >> (32 - 4 * place)) as u8 & 15)
    }

    /// The lowest bit of each place that is not blank.
    #[inline]
    fn clues(self) -> u64 {
        let pairs = self.0 | self.0 >> 2;
        (pairs | pairs >> 1) & ONES
    }

    /// The lowest bit of each clue that equals the next in its triad, where `above` has neither.
    #[inline]
    pub fn twins_among_blanks_of(self, above: Self) -> u64 {
        let apart = Self((self.0 ^ self.0 << 4) | above.0 | above.0 << 4);
        self.clues() & !apart.clues() & 0x1_1011_0110
    }

    /// Numbers the [`FRESH`] places from left to right, counting on from `labelled`.
    #[inline]
    pub fn numbered(self, labelled: &mut u8) -> Self {
        // No label from 1 to 9 has both of the high bits.
        let fresh = self.0 >> 3 & self.0 >> 2 & ONES;
        let fresh_to_the_right = fresh.wrapping_mul(ONES << 4);
        *labelled += (fresh_to_the_right >> 36) as u8 & 15;
        let numbers = u64::from(*labelled) * ONES - (fresh_to_the_right & (ONES * 15));
        Self(self.0 & !(fresh * 15) | numbers & (fresh * 15))
    }
}
