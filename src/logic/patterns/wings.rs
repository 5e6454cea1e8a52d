//! XY-wings and XYZ-wings: a pivot cell sees two pincers, `xz` and `yz`, so one of them is `z`.

use super::Accept;
use crate::logic::board::{Board, Candidate, CellSet, Group, PEERS, count, lowest};
use crate::logic::bulk::each_bit;
use crate::logic::step::{Grade, Step};
use crate::logic::{Technique, words};

/// The pivot is `xy`.
pub fn xy(board: &Board, accept: Accept<'_>) -> Option<Step> {
    let [_, several, over_two] = board.more_than();
    wing(board, several & !over_two, several & !over_two, Technique::XyWing, accept)
}

/// The pivot is `xyz`, and may be `z` itself.
pub fn xyz(board: &Board, accept: Accept<'_>) -> Option<Step> {
    let [_, several, over_two, over_three] = board.more_than();
    wing(board, over_two & !over_three, several & !over_two, Technique::XyzWing, accept)
}

fn wing(
    board: &Board,
    pivots: CellSet,
    pairs: CellSet,
    technique: Technique,
    accept: Accept<'_>,
) -> Option<Step> {
    for pivot in each_bit(pivots) {
        let pincers = pairs & PEERS[pivot];
        for first in each_bit(pincers) {
            for second in each_bit(pincers & !1 << first) {
                let (xz, yz) = (board.digits(first), board.digits(second));
                let z = xz & yz;
                if count(z) != 1 || xz ^ yz != board.digits(pivot) & !z {
                    continue;
                }
                let mut losers = board.cells_with(lowest(z)) & PEERS[first] & PEERS[second];
                if board.digits(pivot) & z != 0 {
                    losers &= PEERS[pivot];
                }
                if losers == 0 {
                    continue;
                }
                let found = accept(Step {
                    remove: Candidate::in_cells(losers, lowest(z)),
                    cells: 1 << pivot,
                    digits: board.digits(pivot),
                    helpers: board.candidates_in(1 << first | 1 << second).collect(),
                    premises: Group::of_cells(1 << pivot | 1 << first | 1 << second),
                    ..Step::new(Grade::of(technique), reason)
                });
                if found.is_some() {
                    return found;
                }
            }
        }
    }
    None
}

fn reason(step: &Step) -> String {
    let (pivot, z) = (words::cells(step.cells, ""), words::digits_of(&step.remove));
    let cases = words::by_cell(&step.helpers).map(|(pincer, digits)| {
        let (other, z) = (words::digits(digits & !z, ""), words::digits(z, ""));
        format!("If it is {other}, then {} is {z}. ", words::cell(pincer))
    });
    let holders =
        words::cells_of(&step.helpers) | if step.digits & z != 0 { step.cells } else { 0 };
    format!(
        "{pivot} is {}. {}{}",
        words::digits(step.digits, "or"),
        cases.collect::<String>(),
        words::one_must_be(holders, lowest(z))
    )
}
