//! What a player should do next.

mod moves;
mod outcome;
mod own_path;

use std::collections::HashSet;

use super::explain::{Step, row_and_column};
use super::rate::each_proper;
use crate::logic::board::Board;
use crate::logic::needed::needed;
use crate::logic::player::Player;
use crate::logic::{Technique, step};
use crate::puzzle::{CELLS, Digits, Outcome, Position};
use crate::solver::Backend;
pub use outcome::{Hint, Mistake, MistakeKind};
use own_path::OwnPath;

/// Which steps a hint should give.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct HintRequest {
    pub technique: Option<Technique>,
    /// Every instance of the technique, or else of the one that a hint would start with.
    pub wants_all: bool,
}

impl HintRequest {
    /// Whether the steps are choices on one board, and not a series.
    pub fn gives_choices(self) -> bool {
        self.wants_all || self.technique.is_some()
    }

    /// An error is [`Outcome::Multiple`] or [`Outcome::Unsolvable`], and speaks of the givens.
    pub fn hint(self, backend: Backend, position: &Position) -> Result<Hint, Outcome> {
        let solution = each_proper(backend, &[position.puzzle], |_, solution| *solution)[0]?;
        let mistakes = mistakes(position, &solution);
        if !mistakes.is_empty() {
            return Ok(Hint::Mistakes(mistakes));
        }
        if position.board.is_full() {
            return Ok(Hint::Complete);
        }
        let entered = std::array::from_fn(|cell| position.board[cell] - position.puzzle[cell]);
        let mut coach = Coach {
            player: Player::new(entered, &solution),
            own_path: OwnPath::new(backend, position.puzzle, solution),
        };
        let board = position.candidates();
        Ok(Hint::Steps(match self.technique {
            Some(technique) => coach.instances(&board, technique, self.wants_all),
            None if self.wants_all => coach.all_of_the_next(&board),
            None if position.marks.is_some() => vec![coach.next(&board, true).public()],
            None => coach.up_to_a_digit(&board),
        }))
    }
}

fn mistakes(position: &Position, solution: &Digits) -> Vec<Mistake> {
    let at = |cell: usize| {
        let (digit, truth) = (position.board[cell], solution[cell]);
        let marks = position.marks.as_ref();
        let lacks_truth = || marks.is_some_and(|it| it.0[cell] != 0 && !it.allows(cell, truth));
        let (digit, kind) = match digit {
            0 if lacks_truth() => (truth, MistakeKind::MissingMark),
            1.. if digit != truth => (digit, MistakeKind::WrongDigit),
            _ => return None,
        };
        Some(Mistake { cell: row_and_column(cell), digit, kind })
    };
    (0..CELLS).filter_map(at).collect()
}

/// A step, with the earlier position that shows it if the present one does not.
struct Advice {
    step: step::Step,
    earlier: Option<Box<Position>>,
}

impl Advice {
    fn public(self) -> Step {
        let mut step = Step::new(&self.step);
        if self.earlier.is_some() {
            step.text.insert_str(0, "Later moves have hidden this pattern, but it still holds. Look at the grid as it was. ");
        }
        Step { position: self.earlier, ..step }
    }
}

/// Chooses the steps for one position, which has no mistake and an empty cell.
struct Coach {
    player: Player,
    own_path: OwnPath,
}

impl Coach {
    fn next(&mut self, board: &Board, may_be_direct: bool) -> Advice {
        if let Some(step) = self.player.plain_step(board, may_be_direct) {
            Advice { step, earlier: None }
        } else if let Some((step, earlier)) = self.own_path.first_new_step(board) {
            Advice { step, earlier: Some(Box::new(earlier)) }
        } else {
            Advice { step: self.player.advanced_step(board), earlier: None }
        }
    }

    /// The steps that the next digit needs.
    fn up_to_a_digit(&mut self, start: &Board) -> Vec<Step> {
        let first = self.next(start, true);
        if first.step.place.is_some() {
            return vec![first.public()];
        }
        let (mut steps, mut positions) = (Vec::new(), Vec::new());
        let (mut board, mut advice) = (start.clone(), Some(first));
        while let Some(Advice { step, earlier }) = advice {
            let found_on = earlier.as_ref().map_or_else(|| board.clone(), |it| it.candidates());
            step.apply_to(&mut board);
            // Once candidates have gone the player needs marks, and a direct step spares nothing.
            advice = step.place.is_none().then(|| self.next(&board, false));
            steps.push((step, found_on));
            positions.push(earlier);
        }
        let mut board = start.clone();
        let public = |(at, step): (usize, step::Step)| {
            // An earlier position must not lack a candidate that only a dropped step has removed.
            let earlier = positions[at].take().map(|it| Box::new(it.also_marked_as(&board)));
            step.apply_to(&mut board);
            Advice { step, earlier }.public()
        };
        needed(start, steps).into_iter().map(public).collect()
    }

    fn all_of_the_next(&mut self, board: &Board) -> Vec<Step> {
        let next = self.next(board, true);
        let all = self.instances(board, next.step.grade.technique, true);
        if all.is_empty() { vec![next.public()] } else { all }
    }

    /// Instances with the same result count as one.
    fn instances(&mut self, board: &Board, technique: Technique, wants_all: bool) -> Vec<Step> {
        let (mut steps, mut results) = (Vec::new(), HashSet::new());
        self.player.find(board, technique, &mut |mut step| {
            step.remove.sort_unstable();
            if results.insert((step.place, step.remove.clone())) {
                steps.push(Step::new(&step));
            }
            (!wants_all).then_some(step)
        });
        steps
    }
}
