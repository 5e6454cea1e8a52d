//! 16 lanes on AVX2.

use std::arch::x86_64::*;

use super::{LaneSet, Octet, Square, Vector, intrinsics, operators};

/// Proof that the processor has AVX2, and the scalar bit instructions that came with it.
#[derive(Clone, Copy, Debug)]
pub struct Cpu(());

impl Cpu {
    pub fn detect() -> Option<Self> {
        let present = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt");
        present.then_some(Self(()))
    }
}

#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Avx2(__m256i);

operators!(Avx2: _mm256_and_si256, _mm256_or_si256, _mm256_add_epi16, _mm256_sub_epi16);

// SAFETY: `__m256i` is 32 bytes of plain data.
unsafe impl Vector for Avx2 {
    const LANES: usize = 16;
    const LOOKS_UP_FAST: bool = true;
    type Cpu = Cpu;
    type Part = Self;
    type Mask = Self;

    #[inline(always)]
    fn enter<R>(_: Cpu, work: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
        #[inline(never)]
        fn with_avx2<R>(work: impl FnOnce() -> R) -> R {
            // An aligned local aligns the frame. Otherwise spilled registers can straddle cache
            // lines or pages, depending on where the stack happens to lie.
            std::hint::black_box(&mut std::mem::MaybeUninit::<__m256i>::uninit());
            work()
        }
        // SAFETY: `Cpu::detect` checked each of these features.
        unsafe { with_avx2(work) }
    }

    intrinsics! {
        fn splat(_: Cpu, value: u16) -> Self { Self(_mm256_set1_epi16(value as i16)) }
        fn without(self, other: Self) -> Self { Self(_mm256_andnot_si256(other.0, self.0)) }
        fn xor(self, other: Self) -> Self { Self(_mm256_xor_si256(self.0, other.0)) }
        fn saturating_sub(self, other: Self) -> Self { Self(_mm256_subs_epu16(self.0, other.0)) }
        fn narrowed_to(self, digits: Self) -> Self {
            // The sign instruction gives zero where its second operand is zero.
            let others = _mm256_xor_si256(digits.0, _mm256_set1_epi16(-1));
            self.without(Self(_mm256_sign_epi16(others, (self & digits).0)))
        }
        fn min(self, other: Self) -> Self { Self(_mm256_min_epi16(self.0, other.0)) }
        fn shift_left<const BITS: i32>(self) -> Self { Self(_mm256_slli_epi16::<BITS>(self.0)) }
        fn shift_right<const BITS: i32>(self) -> Self { Self(_mm256_srli_epi16::<BITS>(self.0)) }
        fn count_ones(self) -> Self {
            // A look-up goes by each byte's low nibble, so the first one counts bit 8 too.
            let table = [0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4];
            let ends = (self & Self(_mm256_set1_epi16(0x10f))).look_up(Cpu(()), &table);
            let middle = Self(_mm256_srli_epi16::<4>(self.0)).look_up(Cpu(()), &table);
            Self(_mm256_maddubs_epi16((ends + middle).0, _mm256_set1_epi8(1)))
        }
        fn pick_bytes(self, table: &[u8; 16]) -> Self {
            let table = _mm256_broadcastsi128_si256(_mm_loadu_si128(table.as_ptr().cast()));
            Self(_mm256_shuffle_epi8(table, self.0))
        }
        fn to_candidates(_: Cpu, digits: &[u8; 16]) -> [Octet; 2] {
            let digits = _mm_loadu_si128(digits.as_ptr().cast());
            let low = _mm_setr_epi8(-1, 1, 2, 4, 8, 16, 32, 64, -128, 0, 0, 0, 0, 0, 0, 0);
            let high = _mm_setr_epi8(1, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0);
            let (low, high) = (_mm_shuffle_epi8(low, digits), _mm_shuffle_epi8(high, digits));
            let cells = [_mm_unpacklo_epi8(low, high), _mm_unpackhi_epi8(low, high)];
            std::mem::transmute::<[__m128i; 2], [Octet; 2]>(cells)
        }
        fn to_digits(_: Cpu, cells: [Octet; 2]) -> [u8; 16] {
            // Times this de Bruijn sequence, each single bit leaves a different top nibble.
            let [first, second] = std::mem::transmute::<[Octet; 2], [__m128i; 2]>(cells);
            let sequence = _mm_set1_epi16(0x09af);
            let first = _mm_srli_epi16::<12>(_mm_mullo_epi16(first, sequence));
            let second = _mm_srli_epi16::<12>(_mm_mullo_epi16(second, sequence));
            let table = _mm_setr_epi8(1, 2, 3, 6, 4, 0, 7, 0, 0, 5, 9, 0, 0, 8, 0, 0);
            let digits = _mm_shuffle_epi8(table, _mm_packus_epi16(first, second));
            std::mem::transmute::<__m128i, [u8; 16]>(digits)
        }
        fn interleave(self, other: Self) -> [Self; 2] {
            let (a, b) = (self.0, other.0);
            [Self(_mm256_unpacklo_epi16(a, b)), Self(_mm256_unpackhi_epi16(a, b))]
        }
        fn equals(self, other: Self) -> Self { Self(_mm256_cmpeq_epi16(self.0, other.0)) }
        fn exceeds(self, other: Self) -> Self { Self(_mm256_cmpgt_epi16(self.0, other.0)) }
        fn is_disjoint(self, other: Self) -> Self {
            (self & other).equals(Self(_mm256_setzero_si256()))
        }
        fn only_where(self, mask: Self) -> Self { Self(_mm256_and_si256(self.0, mask.0)) }
        fn select(mask: Self, yes: Self, no: Self) -> Self {
            Self(_mm256_blendv_epi8(no.0, yes.0, mask.0))
        }
        fn lanes_where(mask: Self) -> LaneSet {
            let (low, high) = (_mm256_castsi256_si128(mask.0), _mm256_extracti128_si256::<1>(mask.0));
            _mm_movemask_epi8(_mm_packs_epi16(low, high)) as LaneSet
        }
    }
}

impl Square for Avx2 {
    intrinsics! {
        fn across<const STEP: i32>(self) -> Self {
            let order = match STEP {
                1 => _mm_setr_epi8(2, 3, 4, 5, 0, 1, 6, 7, 10, 11, 12, 13, 8, 9, 14, 15),
                _ => _mm_setr_epi8(4, 5, 0, 1, 2, 3, 6, 7, 12, 13, 8, 9, 10, 11, 14, 15),
            };
            Self(_mm256_shuffle_epi8(self.0, _mm256_broadcastsi128_si256(order)))
        }
        fn down<const STEP: i32>(self) -> Self {
            match STEP {
                1 => Self(_mm256_permute4x64_epi64::<0b11_00_10_01>(self.0)),
                _ => Self(_mm256_permute4x64_epi64::<0b11_01_00_10>(self.0)),
            }
        }
    }
}
