//! Lends a back end's instruction set to work on one puzzle at a time.

use std::slice;

use super::backend::Backend;
#[cfg(all(target_arch = "aarch64", target_endian = "little"))]
use super::neon::Neon;
use super::portable::Portable;
use super::{Vector, bytes, bytes_mut, octets, octets_mut};
#[cfg(target_arch = "x86_64")]
use super::{avx2::Avx2, avx512::Avx512, sse2::Sse2};

/// Work that is compiled once for each instruction set.
pub trait Kernel {
    type Output;
    fn run<T: Simd>(self, simd: T) -> Self::Output;
}

/// An instruction set that this processor has, with vectors of at most 16 lanes.
pub trait Simd: Copy {
    type Vector: Vector;

    /// As [`Vector::enter`]. Plain loops in `work` are vectorised with this set too.
    fn enter<R>(self, work: impl FnOnce() -> R) -> R;

    fn splat(self, value: u16) -> Self::Vector;

    /// `lanes` must be exactly one vector long.
    #[inline(always)]
    fn load(self, lanes: &[u16]) -> Self::Vector {
        let mut vector = self.splat(0);
        Self::lanes_mut(&mut vector).copy_from_slice(lanes);
        vector
    }

    /// `source` must be exactly one vector long.
    #[inline(always)]
    fn load_bytes(self, source: &[u8]) -> Self::Vector {
        let mut vector = [self.splat(0)];
        bytes_mut(&mut vector).copy_from_slice(source);
        vector[0]
    }

    #[inline(always)]
    fn bytes(vector: &Self::Vector) -> &[u8] {
        bytes(slice::from_ref(vector))
    }

    #[inline(always)]
    fn lanes(vector: &Self::Vector) -> &[u16] {
        octets(slice::from_ref(vector)).as_flattened()
    }

    #[inline(always)]
    fn lanes_mut(vector: &mut Self::Vector) -> &mut [u16] {
        octets_mut(slice::from_mut(vector)).as_flattened_mut()
    }
}

/// Vectors `V`, compiled with the instructions of `Set`.
#[derive(Clone, Copy)]
struct Proofs<V: Vector, Set: Vector>(V::Cpu, Set::Cpu);

impl<V: Vector, Set: Vector> Simd for Proofs<V, Set> {
    type Vector = V;

    #[inline(always)]
    fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        Set::enter(self.1, work)
    }

    #[inline(always)]
    fn splat(self, value: u16) -> V {
        V::splat(self.0, value)
    }
}

impl Backend {
    /// Calls `work` with the back end's instructions enabled, as [`Vector::enter`] does.
    #[inline(always)]
    pub fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(cpu) => Avx512::enter(cpu, work),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(cpu) => Avx2::enter(cpu, work),
            _ => Portable::enter((), work),
        }
    }

    /// Runs `kernel` with this back end's instruction set.
    pub fn run_kernel<K: Kernel>(self, kernel: K) -> K::Output {
        match self {
            // One puzzle seldom fills a wider vector, but gains by the three-way logic.
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(cpu) => kernel.run(Proofs::<Avx2, Avx512>(cpu.avx2(), cpu)),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(cpu) => kernel.run(Proofs::<Avx2, Avx2>(cpu, cpu)),
            #[cfg(target_arch = "x86_64")]
            Self::Sse2(cpu) => kernel.run(Proofs::<Sse2, Sse2>(cpu, cpu)),
            #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
            Self::Neon(cpu) => kernel.run(Proofs::<Neon, Neon>(cpu, cpu)),
            Self::Portable | Self::Backtrack => kernel.run(Proofs::<Portable, Portable>((), ())),
        }
    }
}
