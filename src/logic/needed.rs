//! Which of some steps the last one needs.

use super::Technique;
use super::board::{Board, Candidate, CandidateSet};
use super::patterns::cover::Cover;
use super::patterns::{almost_locked, links};
use super::step::Step;

/// What a step means for the board on which the steps began.
struct Role {
    /// The candidates that must be gone before it.
    needs: CandidateSet,
    /// Those that it rules out, even if an earlier step has too.
    rules_out: CandidateSet,
}

impl Role {
    fn new(start: &Board, step: &Step, found_on: &Board) -> Self {
        if let Some(cover) = Cover::of(step) {
            let needs = cover.obstacles(start).collect();
            return Self { needs, rules_out: cover.removals(start).collect() };
        }
        let mut needs = CandidateSet::NONE;
        step.each_premise(&mut |group| {
            group
                .members(start.mask(group) & !found_on.mask(group))
                .for_each(|it| needs.insert(it));
        });
        let mut rules_out = step.remove.iter().copied().collect();
        if step.grade.technique == Technique::AlsXz {
            // Further candidates of a restricted digit in both sets might not see each other.
            let is_allowed = |it: Candidate| {
                step.cells >> it.cell() & 1 != 0 || step.digits >> it.digit() & 1 == 0
            };
            needs = needs
                .iter()
                .filter(|&it| !(is_allowed(it) && almost_locked::allows(step, it)))
                .collect();
        } else if !step.links.is_empty() {
            rules_out |= links::removals(start, step);
        }
        Self { needs, rules_out }
    }
}

/// Takes steps in order from `start`, each with the board that it was found on. Gives the last and
/// those that it cannot do without, each with its place. They remove all that they can.
pub fn needed(start: &Board, steps: Vec<(Step, Board)>) -> Vec<(usize, Step)> {
    let roles: Vec<_> = steps.iter().map(|(step, board)| Role::new(start, step, board)).collect();
    let mut is_kept = vec![true; steps.len()];
    // Later steps go first, since they are the harder to see.
    for index in (0..steps.len().saturating_sub(1)).rev() {
        is_kept[index] = false;
        let mut gone = CandidateSet::NONE;
        is_kept[index] = (0..steps.len()).filter(|&at| is_kept[at]).any(|at| {
            let is_stuck = !(roles[at].needs - gone).is_empty();
            gone |= roles[at].rules_out;
            is_stuck
        });
    }
    let mut board = start.clone();
    let kept = steps.into_iter().enumerate().filter(|&(at, _)| is_kept[at]);
    let renewed = kept.map(|(at, (step, _))| {
        let mut step = match Cover::of(&step) {
            Some(cover) => cover.step(&board),
            None => {
                Step { remove: (roles[at].rules_out & board.candidates()).iter().collect(), ..step }
            }
        };
        if step.grade.technique == Technique::AlsXz {
            almost_locked::widen(&mut step, &board);
        }
        step.apply_to(&mut board);
        (at, step)
    });
    renewed.collect()
}
