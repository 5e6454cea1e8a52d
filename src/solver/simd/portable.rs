//! 8 lanes in plain Rust, for any processor. The compiler vectorises what it can.

use std::array::from_fn;
use std::ops::{Add, BitAnd, BitOr, Sub};

use super::{LaneSet, Octet, Vector};

#[derive(Clone, Copy)]
#[repr(C, align(16))]
pub struct Portable(Octet);

impl Portable {
    #[inline(always)]
    fn zip(self, other: Self, combine: impl Fn(u16, u16) -> u16) -> Self {
        Self(from_fn(|lane| combine(self.0[lane], other.0[lane])))
    }
}

/// Defines methods that combine two vectors lane by lane.
macro_rules! lanewise {
    ($($method:ident: $combine:expr),* $(,)?) => {$(
        #[inline(always)]
        fn $method(self, other: Self) -> Self {
            self.zip(other, $combine)
        }
    )*};
}

fn mask(holds: bool) -> u16 {
    u16::from(holds).wrapping_neg()
}

impl BitAnd for Portable {
    type Output = Self;
    lanewise!(bitand: u16::bitand);
}

impl BitOr for Portable {
    type Output = Self;
    lanewise!(bitor: u16::bitor);
}

impl Add for Portable {
    type Output = Self;
    lanewise!(add: u16::wrapping_add);
}

impl Sub for Portable {
    type Output = Self;
    lanewise!(sub: u16::wrapping_sub);
}

// SAFETY: the type is one `[u16; 8]`, whose 16 bytes leave no padding.
unsafe impl Vector for Portable {
    const LANES: usize = 8;
    type Cpu = ();
    type Mask = Self;

    lanewise! {
        without: |a, b| a & !b,
        xor: |a, b| a ^ b,
        saturating_sub: u16::saturating_sub,
        min: Ord::min,
        equals: |a, b| mask(a == b),
        exceeds: |a, b| mask(a > b),
        is_disjoint: |a, b| mask(a & b == 0),
        only_where: u16::bitand,
    }

    #[inline(always)]
    fn splat((): (), value: u16) -> Self {
        Self([value; 8])
    }

    #[inline(always)]
    fn shift_left<const BITS: i32>(self) -> Self {
        Self(self.0.map(|value| value << BITS))
    }

    #[inline(always)]
    fn count_ones(self) -> Self {
        Self(self.0.map(|value| value.count_ones() as u16))
    }

    #[inline(always)]
    fn interleave(self, other: Self) -> [Self; 2] {
        let half = |start: usize| Self(from_fn(|lane| [self, other][lane % 2].0[start + lane / 2]));
        [half(0), half(4)]
    }

    #[inline(always)]
    fn select(mask: Self, yes: Self, no: Self) -> Self {
        (yes & mask) | no.without(mask)
    }

    #[inline(always)]
    fn lanes_where(mask: Self) -> LaneSet {
        (0..8).map(|lane| LaneSet::from(mask.0[lane] & 1) << lane).sum()
    }
}
