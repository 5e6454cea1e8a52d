//! 8 lanes in plain Rust, for any processor.
//!
//! Compilers turn a loop over lanes into vector code, but give up on a long chain of operations
//! on small arrays. So the rules take a `Portable` apart, and loop over its [`Single`] lanes.

use std::ops::{Add, BitAnd, BitOr, Sub};

use super::{LaneSet, Vector};

/// `N` lanes, aligned as an `Align`.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Plain<const N: usize, Align>([u16; N], [Align; 0]);

pub type Portable = Plain<8, u128>;
type Single = Plain<1, u16>;

impl<const N: usize, Align: Copy> Plain<N, Align> {
    #[inline(always)]
    fn zip(mut self, other: Self, combine: impl Fn(u16, u16) -> u16) -> Self {
        for lane in 0..N {
            self.0[lane] = combine(self.0[lane], other.0[lane]);
        }
        self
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

#[inline(always)]
fn mask(holds: bool) -> u16 {
    u16::from(holds).wrapping_neg()
}

impl<const N: usize, Align: Copy> BitAnd for Plain<N, Align> {
    type Output = Self;
    lanewise!(bitand: u16::bitand);
}

impl<const N: usize, Align: Copy> BitOr for Plain<N, Align> {
    type Output = Self;
    lanewise!(bitor: u16::bitor);
}

impl<const N: usize, Align: Copy> Add for Plain<N, Align> {
    type Output = Self;
    lanewise!(add: u16::wrapping_add);
}

impl<const N: usize, Align: Copy> Sub for Plain<N, Align> {
    type Output = Self;
    lanewise!(sub: u16::wrapping_sub);
}

// SAFETY: the type is one `[u16; N]`, and `splat`, which makes every value, checks its size.
unsafe impl<const N: usize, Align: Copy> Vector for Plain<N, Align> {
    const LANES: usize = N;
    type Cpu = ();
    type Mask = Self;
    type Part = Single;

    lanewise! {
        without: |a, b| a & !b,
        xor: |a, b| a ^ b,
        saturating_sub: u16::saturating_sub,
        min: |a, b| (a as i16).min(b as i16) as u16,
        equals: |a, b| mask(a == b),
        exceeds: |a, b| mask(a as i16 > b as i16),
        is_disjoint: |a, b| mask(a & b == 0),
        only_where: u16::bitand,
    }

    #[inline(always)]
    fn splat((): (), value: u16) -> Self {
        const { assert!(size_of::<Self>() == 2 * N && (N == 1 || N == 8)) };
        Self([value; N], [])
    }

    #[inline(always)]
    fn shift_left<const BITS: i32>(self) -> Self {
        self.zip(self, |value, _| value << BITS)
    }

    #[inline(always)]
    fn shift_right<const BITS: i32>(self) -> Self {
        self.zip(self, |value, _| value >> BITS)
    }

    #[inline(always)]
    fn count_ones(self) -> Self {
        // Sums of two bits, then of four; the multiplication adds those in the top nibble.
        self.zip(self, |value, _| {
            let pairs = value - (value >> 1 & 0x5555);
            ((pairs & 0x3333) + (pairs >> 2 & 0x3333)).wrapping_mul(0x1111) >> 12
        })
    }

    #[inline(always)]
    fn interleave(self, other: Self) -> [Self; 2] {
        let mut mixed = [[0; N]; 2];
        for (lane, pair) in mixed.as_flattened_mut().as_chunks_mut().0.iter_mut().enumerate() {
            *pair = [self.0[lane], other.0[lane]];
        }
        [Self(mixed[0], []), Self(mixed[1], [])]
    }

    #[inline(always)]
    fn select(mask: Self, yes: Self, no: Self) -> Self {
        mask.picks(yes, no)
    }

    #[inline(always)]
    fn lanes_where(mask: Self) -> LaneSet {
        (0..N).fold(0, |lanes, lane| lanes | (mask.0[lane] & 1 << lane)).into()
    }
}
