//! The bivalue universal grave.
//!
//! Every open cell has two candidates, and every digit has two places in each unit that needs it.
//! The candidates that a solution leaves over would then be a second solution.

use super::Accept;
use super::deadly::{self, Extras};
use crate::logic::Technique;
use crate::logic::board::{Board, Candidate, CellSet, Group, count};
use crate::logic::step::{Grade, Step};

/// No use is known for extras in more cells than a unit has.
const MOST_CROWDED: u32 = 9;

/// Explainer tries naked subsets up to this size, however few cells their unit has open.
const LARGEST_SUBSET: fn(usize) -> usize = |_| 6;

pub fn find(board: &Board, accept: Accept<'_>) -> Option<Step> {
    let (open, extras) = extras_of_grave(board)?;
    Extras::new(board, &extras).uses(LARGEST_SUBSET, None).into_iter().find_map(|found| {
        let mut grade = Grade::of(Technique::BivalueUniversalGrave);
        grade.rating += u8::from(found.kind > 1) + found.surplus;
        accept(found.complete(Step {
            cells: open,
            extras: extras.clone(),
            ..Step::new(grade, reason)
        }))
    })
}

/// The open cells, and the candidates without which the board would be a grave.
fn extras_of_grave(board: &Board) -> Option<(CellSet, Vec<Candidate>)> {
    let is_as_in_a_grave = |board: &Board, group| matches!(count(board.mask(group)), 0 | 2);
    let [open, _, crowded] = board.more_than();
    if crowded.count_ones() > MOST_CROWDED {
        return None;
    }
    let mut extras = Vec::new();
    for group in Group::all().filter(|group| group.unit().is_some()) {
        if !is_as_in_a_grave(board, group) {
            let mut suspects = board.members(group).filter(|it| crowded >> it.cell() & 1 != 0);
            if let (suspect, None) = (suspects.next()?, suspects.next()) {
                extras.push(suspect);
            }
        }
    }
    extras.sort_unstable();
    extras.dedup();
    let mut grave = board.clone();
    extras.iter().for_each(|&extra| grave.remove(extra));
    let is_grave = Group::all().all(|group| match board.mask(group) {
        0 => true,
        _ => count(grave.mask(group)) == 2,
    });
    is_grave.then_some((open, extras))
}

fn reason(step: &Step) -> String {
    format!(
        "This is close to a grid where each empty cell has two candidates and each digit has two \
         places in each unit, which never has just one solution. {}",
        deadly::reason(step)
    )
}
