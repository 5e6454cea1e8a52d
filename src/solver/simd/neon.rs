//! 8 lanes on 64-bit Arm's NEON.

use std::arch::aarch64::*;

use super::{LaneSet, Vector, intrinsics, operators};

/// Proof that the processor has NEON.
#[derive(Clone, Copy, Debug)]
pub struct Cpu(());

impl Cpu {
    pub fn detect() -> Option<Self> {
        std::arch::is_aarch64_feature_detected!("neon").then_some(Self(()))
    }
}

#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Neon(uint16x8_t);

operators!(Neon: vandq_u16, vorrq_u16, vaddq_u16, vsubq_u16);

// SAFETY: `uint16x8_t` is 16 bytes of plain data.
unsafe impl Vector for Neon {
    const LANES: usize = 8;
    const LOOKS_UP_FAST: bool = true;
    type Cpu = Cpu;
    type Part = Self;
    type Mask = Self;

    intrinsics! {
        fn splat(_: Cpu, value: u16) -> Self { Self(vdupq_n_u16(value)) }
        fn without(self, other: Self) -> Self { Self(vbicq_u16(self.0, other.0)) }
        fn xor(self, other: Self) -> Self { Self(veorq_u16(self.0, other.0)) }
        fn saturating_sub(self, other: Self) -> Self { Self(vqsubq_u16(self.0, other.0)) }
        fn min(self, other: Self) -> Self { Self(vminq_u16(self.0, other.0)) }
        fn shift_left<const BITS: i32>(self) -> Self { Self(vshlq_n_u16::<BITS>(self.0)) }
        fn shift_right<const BITS: i32>(self) -> Self { Self(vshrq_n_u16::<BITS>(self.0)) }
        fn count_ones(self) -> Self { Self(vpaddlq_u8(vcntq_u8(vreinterpretq_u8_u16(self.0)))) }
        fn look_up(self, _: Cpu, table: &[u8; 16]) -> Self {
            let bytes = vqtbl1q_u8(vld1q_u8(table.as_ptr()), vreinterpretq_u8_u16(self.0));
            Self(vreinterpretq_u16_u8(bytes))
        }
        fn pick_bytes(self, table: &[u8; 16]) -> Self {
            Self(vandq_u16(self.0, vdupq_n_u16(0x8f8f))).look_up(Cpu(()), table)
        }
        fn interleave(self, other: Self) -> [Self; 2] {
            [Self(vzip1q_u16(self.0, other.0)), Self(vzip2q_u16(self.0, other.0))]
        }
        fn equals(self, other: Self) -> Self { Self(vceqq_u16(self.0, other.0)) }
        fn exceeds(self, other: Self) -> Self { Self(vcgtq_u16(self.0, other.0)) }
        fn is_disjoint(self, other: Self) -> Self { Self(vceqzq_u16((self & other).0)) }
        fn only_where(self, mask: Self) -> Self { Self(vandq_u16(self.0, mask.0)) }
        fn select(mask: Self, yes: Self, no: Self) -> Self { Self(vbslq_u16(mask.0, yes.0, no.0)) }
        fn lanes_where(mask: Self) -> LaneSet {
            let bits = std::mem::transmute::<[u16; 8], uint16x8_t>([1, 2, 4, 8, 16, 32, 64, 128]);
            LaneSet::from(vaddvq_u16(vandq_u16(mask.0, bits)))
        }
    }
}
