//! How well a puzzle holds out against one level of trials: a finer measure than its depth.
//!
//! In a *round*, every trial runs to its end before any failed candidate is ruled out. So the
//! figures do not depend on how many trials a vector holds, and seeds can rest on them.

use super::set_up;
use crate::ops::rate::stall_of_singles;
use crate::puzzle::{Digits, Puzzle};
use crate::solver::{Backend, Kernel, Simd};

/// All is zero for a puzzle that singles solve.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Resistance {
    /// The false candidates that singles leave.
    pub suspects: u32,
    /// Those that outlast the first round.
    pub survivors: u32,
    /// The rounds that ruled something out.
    pub rounds: u32,
    /// The false candidates that outlast every round. There are some from depth 2 on.
    pub left: u32,
}

/// `puzzle` must have only this solution.
pub fn resistance(backend: Backend, puzzle: &Puzzle, solution: &Digits) -> Resistance {
    backend.run_kernel(Rounds { puzzle, solution })
}

struct Rounds<'a> {
    puzzle: &'a Puzzle,
    solution: &'a Digits,
}

impl Kernel for Rounds<'_> {
    type Output = Resistance;

    fn run<T: Simd>(self, simd: T) -> Resistance {
        let Some(marks) = stall_of_singles(simd, self.puzzle) else { return Resistance::default() };
        let (cover, mut trials) = set_up(simd, &marks, self.solution);
        let suspects = cover.is_true.iter().filter(|&&is_true| !is_true).count() as u32;
        let mut failed = trials.round(&cover.groups);
        let survivors = suspects - failed;
        let (mut rounds, mut left) = (0, survivors);
        while failed > 0 {
            rounds += 1;
            failed = trials.round(&cover.groups);
            left -= failed;
        }
        Resistance { suspects, survivors, rounds, left }
    }
}
