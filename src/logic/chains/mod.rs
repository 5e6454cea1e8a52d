//! The techniques that follow an assumption from one candidate to the next.
//!
//! Two members of a group have a *weak* link: if one is on, the other is off. The last two have a
//! *strong* link too: if one is off, the other is on.

mod conflicts;
pub mod dynamic;
pub mod forcing;
mod inner;
pub mod paths;
pub mod power;
mod proof;
pub mod simple;
mod sweep;
mod text;
mod trial;

use super::board::{Board, Group, Literal};
use super::step::{Grade, Node, Step};
use super::technique::{HIGHEST_RATING, Technique};
use super::words;

/// The links that a chain may use.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Links {
    /// None in a cell, so that it keeps to one digit.
    OneDigit,
    /// Strong links only in cells.
    StrongInCells,
    All,
}

impl Links {
    fn allow_weak(self, group: Group) -> bool {
        self != Self::OneDigit || group.unit().is_some()
    }

    fn allow_strong(self, group: Group) -> bool {
        match self {
            Self::OneDigit => group.unit().is_some(),
            Self::StrongInCells => group.unit().is_none(),
            Self::All => true,
        }
    }
}

/// Explainer's thresholds of length: 4, 6, 8, 12, 16 and so on. A step's length is its nodes less
/// two, and each threshold that it exceeds adds 0.1 to the rating.
const LENGTHS: [usize; 24] = {
    let (mut lengths, mut index) = ([0; _], 0);
    while index < lengths.len() {
        lengths[index] = [4, 6][index % 2] << (index / 2);
        index += 1;
    }
    lengths
};

fn grade(technique: Technique, base: u8, nodes: usize) -> Grade {
    let length = LENGTHS.iter().take_while(|&&length| nodes > length + 2).count();
    Grade { rating: (base + length as u8).min(HIGHEST_RATING), technique }
}

/// The most nodes that a step can have without passing `rating`.
fn most_nodes(base: u8, rating: u8) -> usize {
    match rating.checked_sub(base) {
        None => 0,
        Some(_) if rating >= HIGHEST_RATING => usize::MAX,
        Some(length) => LENGTHS.get(usize::from(length)).map_or(usize::MAX, |length| length + 2),
    }
}

/// The assumptions of an argument, which cover every possibility.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Cases {
    /// The opposite of the conclusion, which leads to a contradiction.
    Opposite,
    /// Each member of a group in turn.
    Members(Group),
    /// A statement and its opposite.
    Either(Literal),
}

/// The outline of a proof. The chains are found again when they are wanted.
#[derive(Clone, Copy)]
pub struct Argument {
    pub cases: Cases,
    pub conclusion: Literal,
    pub nodes: usize,
    pub grade: Grade,
}

impl Cases {
    fn assumptions(self, board: &Board, conclusion: Literal) -> Vec<Literal> {
        match self {
            Self::Opposite => vec![!conclusion],
            Self::Members(group) => board.members(group).map(|member| member.on()).collect(),
            Self::Either(literal) => vec![literal, !literal],
        }
    }
}

impl Argument {
    /// Takes a chain for each assumption.
    fn step(self, board: &Board, chains: Vec<Vec<Node>>, reason: fn(&Step) -> String) -> Step {
        let mut step = Step { chains, ..Step::new(self.grade, reason) };
        if let Cases::Members(group) = self.cases {
            let members: Vec<_> = board.members(group).collect();
            (step.cells, step.digits) = (words::cells_of(&members), words::digits_of(&members));
            step.units.extend(group.unit());
            step.premises.push(group);
        }
        step.concluding(self.conclusion)
    }
}

/// A technique whose steps are found together, and then taken one at a time.
pub trait Prover {
    /// The arguments that rate at most `paid` or, failing those, the ones that rate lowest.
    /// The shortest come first.
    fn survey(&mut self, board: &Board, paid: u8) -> Vec<Argument>;

    /// The same argument on a later board, if it still holds and rates at most `paid`.
    fn renew(&mut self, board: &Board, argument: Argument, paid: u8) -> Option<Argument>;

    /// `argument` must be the last one renewed, and on this board.
    fn step(&mut self, board: &Board, argument: Argument) -> Step;
}

/// Keeps what [`Prover::survey`] should give.
fn easiest(mut arguments: Vec<Argument>, paid: u8) -> Vec<Argument> {
    arguments.sort_by_key(|argument| argument.nodes);
    let highest = arguments.first().map_or(paid, |shortest| shortest.grade.rating.max(paid));
    arguments.retain(|argument| argument.grade.rating <= highest);
    arguments
}
