//! Denis Berthier's trial-and-error depth.
//!
//! A candidate whose assumption fails still fails once others are gone, so the order of trials
//! affects only the time taken.

mod cover;
mod resistance;
mod set;
mod sweep;
mod trials;

use std::collections::BinaryHeap;

use crate::logic::bulk::PencilGrid;
use crate::puzzle::Digits;
use crate::solver::Simd;
use cover::{Cover, Groups};
pub use resistance::{Resistance, resistance};
use set::Set;
use trials::{Trials, Verdict};

/// The depth of a puzzle with one solution, on which singles have stalled at `marks`.
pub fn beyond_singles(simd: impl Simd, marks: &PencilGrid, solution: &Digits) -> u8 {
    let (cover, mut trials) = set_up(simd, marks, solution);
    let mut depth = 1;
    while settle(&mut trials, &cover.groups, depth) != Verdict::Solved {
        depth += 1;
    }
    depth
}

fn set_up<T: Simd>(simd: T, marks: &PencilGrid, solution: &Digits) -> (Cover, Trials<T>) {
    simd.enter(
        #[inline(always)]
        || {
            let cover = Cover::new(&marks.undecided(), solution);
            let trials = Trials::new(simd, &cover.is_true);
            (cover, trials)
        },
    )
}

/// Where an assumption got stuck. It would get no further while none of `alive` is ruled out, and
/// nor would any other that was placed there.
#[derive(Clone, Copy)]
struct Witness {
    alive: Set,
    /// How many assumptions had failed by then.
    failures: u16,
}

/// Rules out candidates whose assumption fails at `depth - 1`, until there is a verdict.
fn settle<T: Simd>(trials: &mut Trials<T>, groups: &Groups, depth: u8) -> Verdict {
    let mut verdict = trials.run(groups);
    if depth == 1 {
        return verdict;
    }
    let mut witnesses: Vec<Option<Witness>> = vec![None; trials.candidates()];
    let (mut branch, mut failures) = (trials.clone(), 0);
    while verdict == Verdict::Stuck {
        let (alive, mut narrowed) = (trials.alive(), None);
        let failed = in_order_of_trial(trials, &witnesses).find(|&candidate| {
            if witnesses[candidate].is_some_and(|witness| witness.alive.is_within(&alive)) {
                return false;
            }
            branch.branch_from(trials, candidate);
            let current = narrowed.as_ref().unwrap_or(groups);
            if settle(&mut branch, current, depth - 1) == Verdict::Failed {
                return true;
            }
            let witness = Some(Witness { alive: branch.alive(), failures });
            branch.each_placed(|placed| witnesses[placed] = witness);
            // Where one survives, many do, and smaller groups soon pay.
            narrowed.get_or_insert_with(|| groups.among(&alive));
            false
        });
        let Some(candidate) = failed else { break };
        failures += 1;
        trials.rule_out(candidate);
        verdict = trials.run(groups);
    }
    verdict
}

/// The suspects that have gone untried for longest come first. Ties go to those that most trials
/// rule out, since they are the likeliest to fail.
fn in_order_of_trial<T: Simd>(
    trials: &Trials<T>,
    witnesses: &[Option<Witness>],
) -> impl Iterator<Item = usize> + use<T> {
    // One integer compares much faster than a tuple.
    let rank = |(candidate, objections): (usize, u32)| {
        let wait = witnesses[candidate].map_or(u16::MAX, |witness| !witness.failures - 1);
        u64::from(wait) << 32 | u64::from(objections) << 16 | candidate as u64
    };
    let mut queue: BinaryHeap<u64> = trials.suspects().into_iter().map(rank).collect();
    std::iter::from_fn(move || Some(usize::from(queue.pop()? as u16)))
}
