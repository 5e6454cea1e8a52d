//! Chooses an engine at run time.

use super::query::{Feed, Found, Marks};
use super::simd::Vector;
#[cfg(all(target_arch = "aarch64", target_endian = "little"))]
use super::simd::neon;
use super::simd::portable::Portable;
use super::smallest::Smallest;
use super::{backtrack, lanes, sliced};
#[cfg(target_arch = "x86_64")]
use super::{
    simd::{avx2, avx512, enter, sse2},
    solo,
};
use crate::puzzle::Puzzle;

/// An engine that this processor can run: each variant holds the proof.
#[derive(Clone, Copy, Debug)]
pub enum Engine {
    #[cfg(target_arch = "x86_64")]
    Avx512(avx512::Cpu),
    #[cfg(target_arch = "x86_64")]
    Avx2(avx2::Cpu),
    #[cfg(target_arch = "x86_64")]
    Sse2(sse2::Cpu),
    #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
    Neon(neon::Cpu),
    Portable,
    Backtrack,
}

impl Engine {
    /// The engines that this processor has, fastest first.
    pub fn available() -> impl Iterator<Item = Self> {
        let engines = [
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
        engines.into_iter().flatten()
    }

    pub fn fastest() -> Self {
        Self::available().next().unwrap_or(Self::Portable)
    }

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

    /// Answers queries until the feed has none and all are answered.
    pub fn run(self, feed: &mut impl Feed) {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(cpu) => lanes::run::<avx512::Avx512>(cpu, feed),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(cpu) => lanes::run::<avx2::Avx2>(cpu, feed),
            #[cfg(target_arch = "x86_64")]
            Self::Sse2(cpu) => lanes::run::<sse2::Sse2>(cpu, feed),
            #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
            Self::Neon(cpu) => lanes::run::<neon::Neon>(cpu, feed),
            Self::Portable => lanes::run::<Portable>((), feed),
            Self::Backtrack => backtrack::run(feed),
        }
    }

    /// Calls `work` with the engine's instructions enabled, as [`Vector::enter`] does.
    #[inline(always)]
    pub(super) fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(cpu) => avx512::Avx512::enter(cpu, work),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(cpu) => avx2::Avx2::enter(cpu, work),
            _ => Portable::enter((), work),
        }
    }

    /// Answers most of a large batch, and returns the indexes of the rest; or does nothing.
    pub(super) fn try_sliced(
        self,
        puzzles: &[Puzzle],
        limit: u64,
        answer: &mut impl FnMut(usize, &Found),
    ) -> Option<Vec<usize>> {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(cpu) => sliced::search::<avx512::Avx512>(cpu, puzzles, limit, answer),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(cpu) => sliced::search::<avx2::Avx2>(cpu, puzzles, limit, answer),
            #[cfg(target_arch = "x86_64")]
            Self::Sse2(cpu) => sliced::search::<sse2::Sse2>(cpu, puzzles, limit, answer),
            #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
            Self::Neon(cpu) => sliced::search::<neon::Neon>(cpu, puzzles, limit, answer),
            Self::Portable => sliced::search::<Portable>((), puzzles, limit, answer),
            Self::Backtrack => None,
        }
    }

    /// Tries a short search of one puzzle, if the engine has one.
    #[cfg_attr(not(target_arch = "x86_64"), allow(unused_variables))]
    pub(super) fn try_solo(self, marks: impl FnOnce() -> Marks, limit: u64) -> Option<Found> {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(cpu) => {
                enter!(avx512::Avx512, cpu, solo::search::<avx2::Avx2>(cpu.avx2(), &marks(), limit))
            }
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(cpu) => {
                enter!(avx2::Avx2, cpu, solo::search::<avx2::Avx2>(cpu, &marks(), limit))
            }
            _ => None,
        }
    }
}

/// What to find out about each puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// How many solutions it has, up to this limit of at least 1.
    Count(u64),
    /// Its smallest solution.
    Smallest,
}

impl Goal {
    pub const ANY: Self = Self::Count(1);
    pub const UNIQUE: Self = Self::Count(2);

    /// The limit that the feed's queries must carry.
    pub fn limit(self) -> u64 {
        match self {
            Self::Count(limit) => limit,
            Self::Smallest => 1,
        }
    }

    /// Runs `engine` on `feed` towards this goal.
    pub fn pursue(self, engine: Engine, feed: &mut impl Feed) {
        // Backtracking finds the smallest solution first anyway.
        if self == Self::Smallest && !matches!(engine, Engine::Backtrack) {
            engine.run(&mut Smallest::new(feed));
        } else {
            engine.run(feed);
        }
    }
}
