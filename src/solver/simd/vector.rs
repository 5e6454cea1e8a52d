//! The vector operations that the engines are written over.

use std::ops::{Add, BitAnd, BitOr, Sub};

/// The most lanes that any vector has.
pub const MAX_LANES: usize = 32;

/// One bit for each lane.
pub type LaneSet = u32;

/// Eight adjacent lanes: the unit that every instruction set can shuffle and copy cheaply.
pub type Octet = [u16; 8];

/// The candidates that a cell starts with, by its clue.
const CANDIDATES: [u16; 16] = [0x1ff, 1, 2, 4, 8, 16, 32, 64, 128, 256, 0, 0, 0, 0, 0, 0];

/// A vector of 16-bit lanes. Addition and subtraction wrap.
///
/// A vector can only be made from a [`Vector::Cpu`], so holding either proves that the processor
/// has the instructions.
///
/// # Safety
///
/// The type must be laid out as `[u16; LANES]`, `LANES` must be 1 or a multiple of 8, and every
/// bit pattern must be a valid value. `Part` must be the type itself, or one lane that is aligned
/// as a `u16`.
pub unsafe trait Vector:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + Add<Output = Self> + Sub<Output = Self>
{
    const LANES: usize;
    /// Whether [`Self::look_up`] and [`Self::pick_bytes`] are one instruction, or nearly.
    const LOOKS_UP_FAST: bool = false;
    /// Proof that the processor was checked.
    type Cpu: Copy;
    /// A truth value for each lane.
    type Mask: Copy;
    /// What long calculations are done on: the whole vector, or each of its lanes in a loop.
    type Part: Vector<Cpu = Self::Cpu>;
    const PARTS: usize = Self::LANES / Self::Part::LANES;

    /// Calls `work` in a function compiled for this instruction set. The closure, and all vector
    /// code that it calls, must be `#[inline(always)]`, or each operation becomes a call.
    #[inline(never)]
    fn enter<R>(_: Self::Cpu, work: impl FnOnce() -> R) -> R {
        work()
    }

    fn splat(cpu: Self::Cpu, value: u16) -> Self;
    /// `self & !other`.
    fn without(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;
    /// `self - other`, or zero where `other` is larger.
    fn saturating_sub(self, other: Self) -> Self;
    /// For values below 2^15.
    fn min(self, other: Self) -> Self;
    fn shift_left<const BITS: i32>(self) -> Self;
    fn shift_right<const BITS: i32>(self) -> Self;
    /// For values below 2^9.
    fn count_ones(self) -> Self;
    /// `table[self]`, for values below 16. Entry 0 must be 0.
    #[inline(always)]
    fn look_up(self, cpu: Self::Cpu, table: &[u8; 16]) -> Self {
        if Self::LOOKS_UP_FAST {
            return self.pick_bytes(table);
        }
        let mut result = Self::splat(cpu, 0);
        for (index, &entry) in (0..).zip(table) {
            let here = self.equals(Self::splat(cpu, index));
            result = result | Self::splat(cpu, entry.into()).only_where(here);
        }
        result
    }
    /// For each byte, `table[byte % 16]`, or zero if the byte is 128 or more.
    #[inline(always)]
    fn pick_bytes(mut self, table: &[u8; 16]) -> Self {
        for byte in bytes_mut(std::slice::from_mut(&mut self)) {
            *byte = if *byte < 128 { table[usize::from(*byte % 16)] } else { 0 };
        }
        self
    }
    /// Within each octet, alternates lanes of `self` and `other`: the low halves, then the high.
    fn interleave(self, other: Self) -> [Self; 2];

    fn equals(self, other: Self) -> Self::Mask;
    /// For values below 2^15.
    fn exceeds(self, other: Self) -> Self::Mask;
    /// Where `self & other` is zero.
    fn is_disjoint(self, other: Self) -> Self::Mask;
    /// `self` where `mask` holds, else zero.
    fn only_where(self, mask: Self::Mask) -> Self;
    fn select(mask: Self::Mask, yes: Self, no: Self) -> Self;
    fn lanes_where(mask: Self::Mask) -> LaneSet;

    /// The starting candidates of each of 16 digits.
    #[inline(always)]
    fn to_candidates(_: Self::Cpu, digits: &[u8; 16]) -> [Octet; 2] {
        let mut cells = [[0; 8]; 2];
        for (cell, &digit) in cells.as_flattened_mut().iter_mut().zip(digits) {
            *cell = CANDIDATES[usize::from(digit % 16)];
        }
        cells
    }

    /// The digit of each of 16 solved cells.
    #[inline(always)]
    fn to_digits(_: Self::Cpu, cells: [Octet; 2]) -> [u8; 16] {
        // Each bit of the digit is a test of the candidate, which becomes vector code.
        let mut digits = [0; 16];
        for (digit, &cell) in digits.iter_mut().zip(cells.as_flattened()) {
            let bit = |candidates: u16, bit: u16| if cell & candidates != 0 { bit } else { 0 };
            *digit = (bit(0x155, 1) | bit(0x66, 2) | bit(0x78, 4) | bit(0x180, 8)) as u8;
        }
        digits
    }

    /// `self & digits` where that is not zero, else `self`.
    #[inline(always)]
    fn narrowed_to(self, digits: Self) -> Self {
        (self & digits) | self.only_where(self.is_disjoint(digits))
    }

    /// The bits that are set in exactly one of the three.
    #[inline(always)]
    fn in_one([a, b, c]: [Self; 3]) -> Self {
        (a | b).xor(c).without(a & b)
    }

    /// `self & other & !excluded`.
    #[inline(always)]
    fn and_without(self, other: Self, excluded: Self) -> Self {
        (self & other).without(excluded)
    }

    /// The bits that are set in one of the three, or in all.
    #[inline(always)]
    fn in_odd([a, b, c]: [Self; 3]) -> Self {
        a.xor(b).xor(c)
    }

    /// The bits that are set in at least two of the three.
    #[inline(always)]
    fn in_several([a, b, c]: [Self; 3]) -> Self {
        (a & b) | (a.xor(b) & c)
    }

    /// The bits of `yes` where `self` has a bit set, and of `no` elsewhere.
    #[inline(always)]
    fn picks(self, yes: Self, no: Self) -> Self {
        (self & yes) | no.without(self)
    }
}

/// A vector of 16 lanes, seen as four rows of four. Only the first three rows and columns matter.
#[cfg(target_arch = "x86_64")]
pub trait Square: Vector {
    /// Gives each lane the value `STEP` columns further on, counting modulo 3. `STEP` is 1 or 2.
    fn across<const STEP: i32>(self) -> Self;
    /// The same with rows.
    fn down<const STEP: i32>(self) -> Self;
}

/// One of a vector's parts.
#[inline(always)]
pub fn part_of<V: Vector>(vector: &V, part: usize) -> V::Part {
    // SAFETY: `Vector` promises that a value is `PARTS` parts with no padding.
    let parts = unsafe { std::slice::from_raw_parts((&raw const *vector).cast(), V::PARTS) };
    parts[part]
}

/// One of a vector's parts, for writing.
#[inline(always)]
pub fn part_mut<V: Vector>(vector: &mut V, part: usize) -> &mut V::Part {
    // SAFETY: as in `part_of`; `Vector` also promises that any bits are a valid value.
    let parts = unsafe { std::slice::from_raw_parts_mut((&raw mut *vector).cast(), V::PARTS) };
    &mut parts[part]
}

/// The lanes of `vectors`, eight at a time.
#[inline(always)]
pub fn octets<V: Vector>(vectors: &[V]) -> &[Octet] {
    // SAFETY: `Vector` promises that each value is `LANES / 8` octets with no padding.
    unsafe { std::slice::from_raw_parts(vectors.as_ptr().cast(), vectors.len() * (V::LANES / 8)) }
}

/// The lanes of `vectors`, eight at a time, for writing.
#[inline(always)]
pub fn octets_mut<V: Vector>(vectors: &mut [V]) -> &mut [Octet] {
    let count = vectors.len() * (V::LANES / 8);
    // SAFETY: as in `octets`; `Vector` also promises that any bits are a valid value.
    unsafe { std::slice::from_raw_parts_mut(vectors.as_mut_ptr().cast(), count) }
}

/// The bytes of `vectors`, in the processor's order.
#[inline(always)]
pub fn bytes<V: Vector>(vectors: &[V]) -> &[u8] {
    // SAFETY: `Vector` promises that a value has no padding.
    unsafe { std::slice::from_raw_parts(vectors.as_ptr().cast(), size_of_val(vectors)) }
}

/// The bytes of `vectors`, for writing.
#[inline(always)]
pub fn bytes_mut<V: Vector>(vectors: &mut [V]) -> &mut [u8] {
    // SAFETY: as in `bytes`; `Vector` also promises that any bits are a valid value.
    unsafe { std::slice::from_raw_parts_mut(vectors.as_mut_ptr().cast(), size_of_val(vectors)) }
}

/// One lane of a vector.
#[inline(always)]
pub fn lane_of<V: Vector>(vector: &V, lane: usize) -> u16 {
    octets(std::slice::from_ref(vector)).as_flattened()[lane % V::LANES]
}

/// A perfect shuffle of 64 values. Three of them transpose an 8x8 block.
#[inline(always)]
pub fn riffle<V: Vector>(run: [V; 8]) -> [V; 8] {
    let [a, b] = run[0].interleave(run[4]);
    let [c, d] = run[1].interleave(run[5]);
    let [e, f] = run[2].interleave(run[6]);
    let [g, h] = run[3].interleave(run[7]);
    [a, b, c, d, e, f, g, h]
}

/// The lanes in a set, lowest first.
#[inline(always)]
pub fn each_lane(mut lanes: LaneSet) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (lanes != 0).then_some(lanes.trailing_zeros() as usize % MAX_LANES);
        lanes &= lanes.wrapping_sub(1);
        lane
    })
}

/// Runs an expression inside [`Vector::enter`], in a function of its own.
macro_rules! enter {
    ($vector:ty, $cpu:expr, $work:expr) => {
        <$vector>::enter(
            $cpu,
            #[inline(always)]
            || $work,
        )
    };
}
pub(in crate::solver) use enter;

/// Defines always-inlined methods whose bodies call intrinsics of the vector's instruction set.
macro_rules! intrinsics {
    ($(
        fn $name:ident $(<const $constant:ident: i32>)? ($($parameter:tt)*) -> $result:ty
        $body:block
    )*) => {$(
        #[inline(always)]
        fn $name $(<const $constant: i32>)? ($($parameter)*) -> $result {
            // SAFETY: each method takes a `Cpu`, or a vector or mask that came from one, and
            // `Cpu::detect` makes one only on a processor with these instructions.
            unsafe { $body }
        }
    )*};
}

/// Implements `&`, `|`, `+` and `-` for a vector, from one function for each.
macro_rules! operators {
    ($vector:ty: $and:expr, $or:expr, $add:expr, $sub:expr) => {
        operators!(@one $vector, BitAnd, bitand, $and);
        operators!(@one $vector, BitOr, bitor, $or);
        operators!(@one $vector, Add, add, $add);
        operators!(@one $vector, Sub, sub, $sub);
    };
    (@one $vector:ty, $operator:ident, $method:ident, $function:expr) => {
        impl std::ops::$operator for $vector {
            type Output = Self;
            intrinsics! {
                fn $method(self, other: Self) -> Self { Self($function(self.0, other.0)) }
            }
        }
    };
}

pub(super) use {intrinsics, operators};
