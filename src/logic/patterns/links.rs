//! Patterns that are a row of strong links, each of which rules out half of the next.
//!
//! If the first side is false, the second is true, the third is false, and so on to the last, which
//! is true. So one of the two ends is true, and whatever clashes with both is false.

use crate::logic::Technique;
use crate::logic::board::{Board, CandidateSet, Group};
use crate::logic::step::{Grade, Side, Step};
use crate::logic::words;

/// Takes each link with the group whose members it divides.
pub fn step(
    board: &Board,
    (technique, reason): (Technique, fn(&Step) -> String),
    links: impl IntoIterator<Item = (Group, [Side; 2])>,
) -> Step {
    let mut step = Step::new(Grade::of(technique), reason);
    (step.premises, step.links) = links.into_iter().unzip();
    for side in step.links.iter().flatten() {
        step.cells |= words::cells_of(side);
        step.digits |= words::digits_of(side);
    }
    step.units = step.premises.iter().filter_map(|group| group.unit()).collect();
    step.remove = removals(board, &step).iter().collect();
    step
}

/// The first side and the last. The step must have links.
pub fn ends(step: &Step) -> [&Side; 2] {
    [&step.links[0][0], &step.links[step.links.len() - 1][1]]
}

/// The candidates that clash with both ends of a step's links.
pub fn removals(board: &Board, step: &Step) -> CandidateSet {
    ends(step).into_iter().flatten().fold(board.candidates(), |left, end| left & *end.rivals())
}

/// The sentence that ends the reason, where both ends have one digit.
pub fn outcome(step: &Step) -> String {
    let [first, last] = ends(step);
    words::one_must_be(words::cells_of(first) | words::cells_of(last), first[0].digit())
}
