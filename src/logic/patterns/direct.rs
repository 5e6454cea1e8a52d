//! Direct techniques, which need no pencil marks: a pattern leaves a hidden single at once.

use super::Accept;
use super::cover::Cover;
use super::locked;
use super::subsets::{self, Table, find_subset};
use crate::logic::board::{BOXES, Board, Group, UNITS, count, lowest};
use crate::logic::step::{Grade, Step};
use crate::logic::{Technique, words};

/// Pointing leaves its digit one place in another box.
pub fn pointing(board: &Board, accept: Accept<'_>) -> Option<Step> {
    let box_of = |groups: &[(Group, u16); 4]| groups[1];
    locked::each_in(board, BOXES).find_map(|cover| {
        let losses = || cover.removals(board).map(|removed| box_of(removed.groups()));
        placing_what_is_left(board, &cover, losses, Technique::DirectPointing, accept)
    })
}

pub fn hidden_pair(board: &Board, accept: Accept<'_>) -> Option<Step> {
    hidden_subset(board, 2, Technique::DirectHiddenPair, accept)
}

pub fn hidden_triple(board: &Board, accept: Accept<'_>) -> Option<Step> {
    hidden_subset(board, 3, Technique::DirectHiddenTriple, accept)
}

/// A hidden subset leaves another digit one place in its unit.
fn hidden_subset(
    board: &Board,
    size: usize,
    technique: Technique,
    accept: Accept<'_>,
) -> Option<Step> {
    UNITS.into_iter().find_map(|unit| {
        let table = Table::Hidden(unit);
        find_subset(&table.masks(board), size, &mut |digits, places| {
            let cover = table.cover_if_it_removes(board, digits, places)?;
            let others = (0..9).filter(|digit| digits >> digit & 1 == 0);
            let losses = || others.clone().map(|digit| (Group::of_unit(unit, digit), places));
            placing_what_is_left(board, &cover, losses, technique, accept)
        })
    })
}

/// `losses` gives groups with members that `cover` removes. The single's unit comes last.
fn placing_what_is_left<Losses: Iterator<Item = (Group, u16)>>(
    board: &Board,
    cover: &Cover,
    losses: impl Fn() -> Losses,
    technique: Technique,
    accept: Accept<'_>,
) -> Option<Step> {
    losses().find_map(|(group, _)| {
        let own = losses().filter(|&(loser, _)| loser == group);
        let left = own.fold(board.mask(group), |left, (_, lost)| left & !lost);
        if count(left) != 1 {
            return None;
        }
        let place = Some(group.member(lowest(left)));
        let (grade, remove, covers) = (Grade::of(technique), Vec::new(), Vec::new());
        let mut step = Step { grade, place, remove, covers, reason, ..cover.step(board) };
        step.units.extend(group.unit().filter(|unit| !step.units.contains(unit)));
        step.premises.push(group);
        accept(step)
    })
}

fn reason(step: &Step) -> String {
    let pattern = match step.grade.technique {
        Technique::DirectPointing => locked::reason(step),
        _ => subsets::hidden_reason(step),
    };
    let unit = words::unit(step.units[step.units.len() - 1]);
    let digit = step.place.map(|placed| words::digit(placed.digit())).unwrap_or_default();
    format!("{pattern} Then {unit} has one cell left for its {digit}.")
}
