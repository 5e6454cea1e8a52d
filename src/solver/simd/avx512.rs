//! 32 lanes on AVX-512BW. Later extensions are left alone, since early parts lack them.

use std::arch::x86_64::*;

use super::avx2::{self, Avx2};
use super::{LaneSet, Octet, Vector, intrinsics, operators};

/// Proof that the processor has AVX-512BW and VL.
#[derive(Clone, Copy, Debug)]
pub struct Cpu(avx2::Cpu);

impl Cpu {
    pub fn detect() -> Option<Self> {
        let present = is_x86_feature_detected!("avx512bw") && is_x86_feature_detected!("avx512vl");
        avx2::Cpu::detect().filter(|_| present).map(Self)
    }

    pub fn avx2(self) -> avx2::Cpu {
        self.0
    }
}

#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Avx512(__m512i);

/// The number of set bits in each 5-bit value.
const BIT_COUNTS: [u16; 32] = {
    let mut counts = [0; 32];
    let mut value = 0;
    while value < 32 {
        counts[value] = value.count_ones() as u16;
        value += 1;
    }
    counts
};

operators!(Avx512: _mm512_and_si512, _mm512_or_si512, _mm512_add_epi16, _mm512_sub_epi16);

// SAFETY: `__m512i` is 64 bytes of plain data.
unsafe impl Vector for Avx512 {
    const LANES: usize = 32;
    const LOOKS_UP_FAST: bool = true;
    type Cpu = Cpu;
    type Part = Self;
    type Mask = __mmask32;

    #[inline(always)]
    fn enter<R>(_: Cpu, work: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx512bw,avx512vl,avx2,bmi1,bmi2,popcnt")]
        #[inline(never)]
        fn with_avx512<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: `Cpu::detect` checked each of these features.
        unsafe { with_avx512(work) }
    }

    #[inline(always)]
    fn lanes_where(mask: __mmask32) -> LaneSet {
        mask
    }

    #[inline(always)]
    fn narrowed_to(self, digits: Self) -> Self {
        Self::select(self.is_disjoint(digits), self, self & digits)
    }

    #[inline(always)]
    fn to_candidates(cpu: Cpu, digits: &[u8; 16]) -> [Octet; 2] {
        Avx2::to_candidates(cpu.0, digits)
    }

    #[inline(always)]
    fn to_digits(cpu: Cpu, cells: [Octet; 2]) -> [u8; 16] {
        Avx2::to_digits(cpu.0, cells)
    }

    intrinsics! {
        fn splat(_: Cpu, value: u16) -> Self { Self(_mm512_set1_epi16(value as i16)) }
        fn without(self, other: Self) -> Self { Self(_mm512_andnot_si512(other.0, self.0)) }
        fn xor(self, other: Self) -> Self { Self(_mm512_xor_si512(self.0, other.0)) }
        fn saturating_sub(self, other: Self) -> Self { Self(_mm512_subs_epu16(self.0, other.0)) }
        fn in_one(three: [Self; 3]) -> Self {
            Self(_mm512_ternarylogic_epi32::<0b0001_0110>(three[0].0, three[1].0, three[2].0))
        }
        fn in_odd(three: [Self; 3]) -> Self {
            Self(_mm512_ternarylogic_epi32::<0b1001_0110>(three[0].0, three[1].0, three[2].0))
        }
        fn in_several(three: [Self; 3]) -> Self {
            Self(_mm512_ternarylogic_epi32::<0b1110_1000>(three[0].0, three[1].0, three[2].0))
        }
        fn and_without(self, other: Self, excluded: Self) -> Self {
            Self(_mm512_ternarylogic_epi32::<0b0100_0000>(self.0, other.0, excluded.0))
        }
        fn picks(self, yes: Self, no: Self) -> Self {
            Self(_mm512_ternarylogic_epi32::<0b1100_1010>(self.0, yes.0, no.0))
        }
        fn min(self, other: Self) -> Self { Self(_mm512_min_epi16(self.0, other.0)) }
        fn shift_left<const BITS: i32>(self) -> Self {
            Self(_mm512_sll_epi16(self.0, _mm_cvtsi32_si128(BITS)))
        }
        fn shift_right<const BITS: i32>(self) -> Self {
            Self(_mm512_srl_epi16(self.0, _mm_cvtsi32_si128(BITS)))
        }
        fn count_ones(self) -> Self {
            let table = std::mem::transmute::<[u16; 32], __m512i>(BIT_COUNTS);
            let low = _mm512_permutexvar_epi16(self.0, table);
            let high = _mm512_permutexvar_epi16(_mm512_srli_epi16::<5>(self.0), table);
            Self(low) + Self(high)
        }
        fn pick_bytes(self, table: &[u8; 16]) -> Self {
            let table = _mm512_broadcast_i32x4(_mm_loadu_si128(table.as_ptr().cast()));
            Self(_mm512_shuffle_epi8(table, self.0))
        }
        fn interleave(self, other: Self) -> [Self; 2] {
            let (a, b) = (self.0, other.0);
            [Self(_mm512_unpacklo_epi16(a, b)), Self(_mm512_unpackhi_epi16(a, b))]
        }
        fn equals(self, other: Self) -> __mmask32 { _mm512_cmpeq_epi16_mask(self.0, other.0) }
        fn exceeds(self, other: Self) -> __mmask32 { _mm512_cmpgt_epi16_mask(self.0, other.0) }
        fn is_disjoint(self, other: Self) -> __mmask32 { _mm512_testn_epi16_mask(self.0, other.0) }
        fn only_where(self, mask: __mmask32) -> Self { Self(_mm512_maskz_mov_epi16(mask, self.0)) }
        fn select(mask: __mmask32, yes: Self, no: Self) -> Self {
            Self(_mm512_mask_blend_epi16(mask, no.0, yes.0))
        }
    }
}
