//! 8 lanes on SSE2, which every x86-64 processor has.

use std::arch::x86_64::*;

use super::{LaneSet, Vector, intrinsics, operators};

/// Proof that the processor has SSE2.
#[derive(Clone, Copy, Debug)]
pub struct Cpu(());

impl Cpu {
    pub fn detect() -> Option<Self> {
        is_x86_feature_detected!("sse2").then_some(Self(()))
    }
}

#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Sse2(__m128i);

operators!(Sse2: _mm_and_si128, _mm_or_si128, _mm_add_epi16, _mm_sub_epi16);

// SAFETY: `__m128i` is 16 bytes of plain data.
unsafe impl Vector for Sse2 {
    const LANES: usize = 8;
    type Cpu = Cpu;
    type Part = Self;
    type Mask = Self;

    #[inline(always)]
    fn select(mask: Self, yes: Self, no: Self) -> Self {
        mask.picks(yes, no)
    }

    intrinsics! {
        fn splat(_: Cpu, value: u16) -> Self { Self(_mm_set1_epi16(value as i16)) }
        fn without(self, other: Self) -> Self { Self(_mm_andnot_si128(other.0, self.0)) }
        fn xor(self, other: Self) -> Self { Self(_mm_xor_si128(self.0, other.0)) }
        fn saturating_sub(self, other: Self) -> Self { Self(_mm_subs_epu16(self.0, other.0)) }
        fn min(self, other: Self) -> Self { Self(_mm_min_epi16(self.0, other.0)) }
        fn shift_left<const BITS: i32>(self) -> Self { Self(_mm_slli_epi16::<BITS>(self.0)) }
        fn shift_right<const BITS: i32>(self) -> Self { Self(_mm_srli_epi16::<BITS>(self.0)) }
        fn count_ones(self) -> Self {
            // Sums of two bits, then of four; the multiplication adds those in the top nibble.
            let (odd, low_pairs) = (Self(_mm_set1_epi16(0x5555)), Self(_mm_set1_epi16(0x3333)));
            let pairs = self - (Self(_mm_srli_epi16::<1>(self.0)) & odd);
            let nibbles = (pairs & low_pairs) + (Self(_mm_srli_epi16::<2>(pairs.0)) & low_pairs);
            Self(_mm_srli_epi16::<12>(_mm_mullo_epi16(nibbles.0, _mm_set1_epi16(0x1111))))
        }
        fn interleave(self, other: Self) -> [Self; 2] {
            [Self(_mm_unpacklo_epi16(self.0, other.0)), Self(_mm_unpackhi_epi16(self.0, other.0))]
        }
        fn equals(self, other: Self) -> Self { Self(_mm_cmpeq_epi16(self.0, other.0)) }
        fn exceeds(self, other: Self) -> Self { Self(_mm_cmpgt_epi16(self.0, other.0)) }
        fn is_disjoint(self, other: Self) -> Self { (self & other).equals(Self(_mm_setzero_si128())) }
        fn only_where(self, mask: Self) -> Self { Self(_mm_and_si128(self.0, mask.0)) }
        fn lanes_where(mask: Self) -> LaneSet {
            _mm_movemask_epi8(_mm_packs_epi16(mask.0, _mm_setzero_si128())) as LaneSet
        }
    }
}
