//! The instruction sets that this processor has.

#[cfg(all(target_arch = "aarch64", target_endian = "little"))]
use super::neon;
#[cfg(target_arch = "x86_64")]
use super::{avx2, avx512, sse2};

/// What `--backend` names: an instruction set, with the proof that this processor has it.
#[derive(Clone, Copy, Debug)]
pub enum Backend {
    #[cfg(target_arch = "x86_64")]
    Avx512(avx512::Cpu),
    #[cfg(target_arch = "x86_64")]
    Avx2(avx2::Cpu),
    #[cfg(target_arch = "x86_64")]
    Sse2(sse2::Cpu),
    #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
    Neon(neon::Cpu),
    Portable,
    /// No vectors at all: the plain search that the engines are tested against.
    Backtrack,
}

impl Backend {
    /// The back ends that this processor has, fastest first.
    pub fn available() -> impl Iterator<Item = Self> {
        let all = [
            #[cfg(target_arch = "x86_64")]
            avx512::Cpu::detect().map(Self::Avx512),
            #[cfg(target_arch = "x86_64")]
            avx2::Cpu::detect().map(Self::Avx2),
            #[cfg(target_arch = "x86_64")]
            sse2::Cpu::detect().map(Self::Sse2),
            #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
            neon::Cpu::detect().map(Self::Neon),
            Some(Self::Portable),
            Some(Self::Backtrack),
        ];
        all.into_iter().flatten()
    }

    pub fn fastest() -> Self {
        Self::available().next().unwrap_or(Self::Portable)
    }

    #[cfg(any(test, feature = "cli"))]
    pub fn name(self) -> &'static str {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(_) => "avx512",
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(_) => "avx2",
            #[cfg(target_arch = "x86_64")]
            Self::Sse2(_) => "sse2",
            #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
            Self::Neon(_) => "neon",
            Self::Portable => "portable",
            Self::Backtrack => "backtrack",
        }
    }
}

/// Evaluates `$work` with the back end's vector type and its proof, or else `$without`.
macro_rules! with_vector {
    ($backend:expr, |$vector:ident, $cpu:ident| $work:expr, else $without:expr) => {{
        use $crate::solver::simd::{self, Backend};
        match $backend {
            #[cfg(target_arch = "x86_64")]
            Backend::Avx512($cpu) => {
                type $vector = simd::avx512::Avx512;
                $work
            }
            #[cfg(target_arch = "x86_64")]
            Backend::Avx2($cpu) => {
                type $vector = simd::avx2::Avx2;
                $work
            }
            #[cfg(target_arch = "x86_64")]
            Backend::Sse2($cpu) => {
                type $vector = simd::sse2::Sse2;
                $work
            }
            #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
            Backend::Neon($cpu) => {
                type $vector = simd::neon::Neon;
                $work
            }
            Backend::Portable => {
                type $vector = simd::portable::Portable;
                let $cpu = ();
                $work
            }
            Backend::Backtrack => $without,
        }
    }};
}
pub(in crate::solver) use with_vector;
