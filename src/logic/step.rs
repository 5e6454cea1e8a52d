//! One deduction, with all that is needed to draw it and to prove it.

use super::board::{Board, Candidate, CandidateSet, CellSet, Group, Literal, Unit};
use super::technique::Technique;

/// How hard a step is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grade {
    /// In tenths.
    pub rating: u8,
    pub technique: Technique,
}

impl Grade {
    pub const fn of(technique: Technique) -> Self {
        Self { rating: technique.base_rating(), technique }
    }

    /// Orders grades, easiest first.
    pub fn rank(self) -> (u8, u8) {
        (self.rating, self.technique as u8)
    }
}

/// docs/difficulty.md says what each technique puts in which field.
#[derive(Clone)]
pub struct Step {
    pub grade: Grade,
    pub place: Option<Candidate>,
    pub remove: Vec<Candidate>,
    /// The pattern's cells, a bit for each of its digits, and its units.
    pub cells: CellSet,
    pub digits: u16,
    pub units: Vec<Unit>,
    /// The candidates that keep a pattern from being deadly. One of them is true.
    pub extras: Vec<Candidate>,
    /// The candidates of other cells that the argument uses.
    pub helpers: Vec<Candidate>,
    /// The type of a rectangle, loop or grave, from 1 to 4.
    pub kind: Option<u8>,
    /// The pattern as a row of strong links. The second side of each rules out the first of the next.
    pub links: Vec<[Side; 2]>,
    /// The players' name for a chain of Explainer's, if it has one.
    pub pattern: Option<Technique>,
    /// One for each case.
    pub chains: Vec<Vec<Node>>,
    /// The groups that it needs to have no further members, apart from its chains' strong links.
    pub premises: Vec<Group>,
    /// For locked candidates, subsets and fish, the groups that lose their other members.
    pub covers: Vec<Group>,
    /// Puts the reason into words.
    pub reason: fn(&Step) -> String,
}

/// Half of a strong link. If none of its candidates is true, one of the other half's is.
pub type Side = Vec<Candidate>;

/// A statement in a chain. The first is assumed.
#[derive(Clone)]
pub struct Node {
    pub literal: Literal,
    /// The earlier nodes that it follows from.
    pub from: Vec<usize>,
    pub link: Link,
}

#[derive(Clone)]
pub enum Link {
    Assumed,
    /// Another member is on, or all the others are off.
    Group(Group),
    /// A step that the chain has made possible.
    Step(Box<Step>),
}

impl Step {
    /// One with no pattern or conclusion yet.
    pub fn new(grade: Grade, reason: fn(&Self) -> String) -> Self {
        Self {
            grade,
            place: None,
            remove: Vec::new(),
            cells: 0,
            digits: 0,
            units: Vec::new(),
            extras: Vec::new(),
            helpers: Vec::new(),
            kind: None,
            links: Vec::new(),
            pattern: None,
            chains: Vec::new(),
            premises: Vec::new(),
            covers: Vec::new(),
            reason,
        }
    }

    pub fn concluding(mut self, conclusion: Literal) -> Self {
        if conclusion.is_on() {
            self.place = Some(conclusion.candidate());
        } else {
            self.remove.push(conclusion.candidate());
        }
        self
    }

    /// What it takes from `board`, leaving any placement to a single.
    pub fn removals(&self, board: &Board) -> CandidateSet {
        let displaced = self.place.into_iter().flat_map(|placed| removals(board, placed.on()));
        self.remove.iter().copied().chain(displaced).collect()
    }

    pub fn apply_to(&self, board: &mut Board) {
        self.remove.iter().for_each(|&candidate| board.remove(candidate));
        if let Some(candidate) = self.place {
            board.place(candidate);
        }
    }

    /// Visits every group that it needs to have no further members.
    pub fn each_premise(&self, visit: &mut impl FnMut(Group)) {
        self.premises.iter().copied().for_each(&mut *visit);
        for node in self.chains.iter().flatten() {
            match &node.link {
                Link::Group(group) if node.literal.is_on() => visit(*group),
                Link::Step(step) => step.each_premise(visit),
                _ => {}
            }
        }
    }
}

/// The candidate that a conclusion denies, or the others in the cell of the one that it affirms.
pub fn removals(board: &Board, conclusion: Literal) -> impl Iterator<Item = Candidate> + use<> {
    let (cell, bit) = conclusion.candidate().groups()[0];
    cell.members(board.mask(cell) & if conclusion.is_on() { !bit } else { bit })
}
