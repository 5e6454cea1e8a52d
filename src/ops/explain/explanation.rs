//! Steps as users get them. Rows, columns, boxes and digits count from 1.

use crate::logic::board::{self, Candidate, ones};
use crate::logic::bulk::each_bit;
use crate::logic::step::{self, Link};
use crate::logic::{Technique, words};
use crate::puzzle::Position;

/// How a puzzle is solved.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Explanation {
    /// The puzzle's rating in tenths, which is that of its highest step, or `None` above the limit.
    #[cfg_attr(feature = "serde", serde(serialize_with = "as_rating"))]
    pub se: Option<u8>,
    /// In order. They stop before the first that is rated above the limit.
    pub steps: Vec<Step>,
}

/// One deduction. A candidate is `[row, column, digit]`, and a cell is `[row, column]`.
///
/// The manual's page on difficulty says what each technique puts in which field. With the `serde`
/// feature, a step serializes as the command writes it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Step {
    /// What kind of step it is.
    pub technique: Technique,
    /// Its rating in tenths.
    #[cfg_attr(feature = "serde", serde(serialize_with = "as_rating"))]
    pub se: u8,
    /// The digits that it fills in. Each also leaves the candidates of its cell's peers.
    pub place: Vec<[u8; 3]>,
    /// The other candidates that it removes.
    pub remove: Vec<[u8; 3]>,
    /// The reason and the conclusion, for a person. Any release may word it differently.
    pub text: String,
    /// The pattern's cells.
    pub cells: Vec<[u8; 2]>,
    /// The pattern's digits.
    pub digits: Vec<u8>,
    /// The pattern's units.
    pub units: Vec<Unit>,
    /// The candidates without which the pattern could not have just one solution.
    pub extras: Vec<[u8; 3]>,
    /// The candidates of further cells that the argument uses.
    pub helpers: Vec<[u8; 3]>,
    /// A chain for each case.
    pub chains: Vec<Vec<Node>>,
    /// The type of a rectangle, a loop or a grave, from 1 to 4.
    #[cfg_attr(feature = "serde", serde(rename = "type"))]
    pub kind: Option<u8>,
    /// The players' name for a chain of Explainer's, if it has one.
    pub pattern: Option<Technique>,
    /// The pattern as a row of strong links. Each is two lists of candidates, and one of the two
    /// holds a true one. Each link's second list rules out the next link's first.
    pub links: Vec<[Vec<[u8; 3]>; 2]>,
    /// For a hint whose pattern the player's moves have hidden, an earlier position that shows it.
    pub position: Option<Box<Position>>,
}

/// A statement in a chain. The first is assumed, and each other follows from earlier ones.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Node {
    /// The candidate that it speaks of.
    pub candidate: [u8; 3],
    /// Whether the cell holds the digit.
    pub on: bool,
    /// The places in the chain, from 0, of the nodes that it follows from.
    pub from: Vec<usize>,
    /// The unit that links it to them, or `None` if its own cell or a step does.
    pub unit: Option<Unit>,
    /// The step that those nodes make possible, in a chain that has steps inside.
    pub step: Option<Box<Step>>,
}

/// Nine cells that hold each digit once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "lowercase"))]
#[non_exhaustive]
pub enum Unit {
    /// From the top.
    Row(u8),
    /// From the left.
    Column(u8),
    /// In reading order.
    Box(u8),
}

impl Step {
    pub(crate) fn new(step: &step::Step) -> Self {
        let triples = |candidates: &[Candidate]| candidates.iter().copied().map(triple).collect();
        Self {
            technique: step.grade.technique,
            se: step.grade.rating,
            place: triples(step.place.as_slice()),
            remove: triples(&step.remove),
            text: words::text(step),
            cells: each_bit(step.cells).map(row_and_column).collect(),
            digits: ones(step.digits).map(from_one).collect(),
            units: step.units.iter().copied().map(unit).collect(),
            extras: triples(&step.extras),
            helpers: triples(&step.helpers),
            chains: step.chains.iter().map(|chain| chain.iter().map(node).collect()).collect(),
            kind: step.kind,
            pattern: step.pattern,
            links: step.links.iter().map(|link| link.each_ref().map(|it| triples(it))).collect(),
            position: None,
        }
    }
}

fn node(node: &step::Node) -> Node {
    let (unit, step) = match &node.link {
        Link::Assumed => (None, None),
        Link::Group(group) => (group.unit().map(unit), None),
        Link::Step(step) => (None, Some(Box::new(Step::new(step)))),
    };
    let (candidate, on) = (triple(node.literal.candidate()), node.literal.is_on());
    Node { candidate, on, from: node.from.clone(), unit, step }
}

fn from_one(index: usize) -> u8 {
    index as u8 + 1
}

pub fn row_and_column(cell: usize) -> [u8; 2] {
    [cell / 9, cell % 9].map(from_one)
}

fn triple(candidate: Candidate) -> [u8; 3] {
    let [row, column] = row_and_column(candidate.cell());
    [row, column, from_one(candidate.digit())]
}

fn unit(unit: board::Unit) -> Unit {
    [Unit::Row, Unit::Column, Unit::Box][unit / 9](from_one(unit % 9))
}

/// Writes tenths as a number such as 3.2.
#[cfg(feature = "serde")]
fn as_rating<S: serde::Serializer>(
    tenths: &(impl Copy + Into<Option<u8>>),
    serializer: S,
) -> Result<S::Ok, S::Error> {
    let rating = (*tenths).into().map(|tenths: u8| f64::from(tenths) / 10.0);
    serde::Serialize::serialize(&rating, serializer)
}
