//! Two strong links in one digit: the skyscraper, the two-string kite, the turbot fish and the
//! empty rectangle. They are one rule, and differ only in the units that hold the links.

use super::{Accept, links};
use crate::logic::Technique::{self, EmptyRectangle, Skyscraper, TurbotFish, TwoStringKite};
use crate::logic::board::{
    BOXES, Board, CELLS_OF_UNIT, COLUMNS, Candidate, CellSet, Group, LINES, ROWS, UNITS, Unit,
    seeing_all, units_holding,
};
use crate::logic::step::Step;
use crate::logic::words;

/// A digit's places in a unit, in two parts. The inner part faces the other link.
#[derive(Clone, Copy)]
struct Split {
    unit: Unit,
    inner: CellSet,
    outer: CellSet,
    /// The digit's places that see all of each part.
    seeing_inner: CellSet,
    seeing_outer: CellSet,
}

/// A turbot fish is the general shape, so it is offered for the others with two plain links too.
pub fn find(board: &Board, technique: Technique, accept: Accept<'_>) -> Option<Step> {
    let (mut plain, mut crosses) = (Vec::new(), Vec::new());
    (0..9).find_map(|digit| {
        let places = board.cells_with(digit);
        plain.clear();
        add_pairs(places, &mut plain);
        let firsts = if technique == EmptyRectangle {
            crosses.clear();
            add_crosses(places, &mut crosses);
            &crosses
        } else {
            &plain
        };
        firsts.iter().find_map(|first| {
            let mut seconds = plain.iter().filter(|second| fits(technique, first, second));
            seconds.find_map(|second| {
                let side = |cells| Candidate::in_cells(cells, digit);
                let links = [
                    (Group::of_unit(first.unit, digit), [first.outer, first.inner].map(side)),
                    (Group::of_unit(second.unit, digit), [second.inner, second.outer].map(side)),
                ];
                accept(links::step(board, (technique, reason), links))
            })
        })
    })
}

/// Whether two links join, remove something, and have the technique's shape.
fn fits(technique: Technique, first: &Split, second: &Split) -> bool {
    second.inner & first.seeing_inner != 0
        && first.seeing_outer & second.seeing_outer != 0
        && (first.inner | first.outer) & (second.inner | second.outer) == 0
        && match technique {
            EmptyRectangle => LINES.contains(&second.unit),
            TurbotFish => true,
            // With both ends in one line too, it is an X-wing.
            Skyscraper if is_in_a_line(first.outer | second.outer) => false,
            _ => technique == shape([first.unit, second.unit], first.inner | second.inner),
        }
}

/// The name for two plain links in these units, which are joined at the cells of `joint`.
pub fn shape(units: [Unit; 2], joint: CellSet) -> Technique {
    match units.map(|unit| unit / 9) {
        [0, 0] | [1, 1] if is_in_a_line(joint) => Skyscraper,
        [0, 1] | [1, 0] => TwoStringKite,
        _ => TurbotFish,
    }
}

fn is_in_a_line(cells: CellSet) -> bool {
    units_holding(cells).any(|unit| LINES.contains(&unit))
}

/// Adds a link both ways round, unless a part sees nothing outside the unit and so is of no use.
fn add(places: CellSet, unit: Unit, parts: [CellSet; 2], splits: &mut Vec<Split>) {
    let seeing = parts.map(|part| seeing_all(part) & places & !CELLS_OF_UNIT[unit]);
    if seeing.contains(&0) {
        return;
    }
    for (near, far) in [(0, 1), (1, 0)] {
        let (seeing_inner, seeing_outer) = (seeing[near], seeing[far]);
        splits.push(Split {
            unit,
            inner: parts[near],
            outer: parts[far],
            seeing_inner,
            seeing_outer,
        });
    }
}

/// The units in which the digit has two places.
fn add_pairs(places: CellSet, splits: &mut Vec<Split>) {
    for unit in UNITS {
        let own = places & CELLS_OF_UNIT[unit];
        let second = own & own.wrapping_sub(1);
        if second.is_power_of_two() {
            add(places, unit, [own ^ second, second], splits);
        }
    }
}

/// The boxes in which the digit keeps to one row and one column, and needs both.
fn add_crosses(places: CellSet, splits: &mut Vec<Split>) {
    for unit in BOXES {
        let own = places & CELLS_OF_UNIT[unit];
        let parts_in = |lines: std::ops::Range<Unit>| {
            lines.map(move |line| own & CELLS_OF_UNIT[line]).filter(move |&it| it != 0 && it != own)
        };
        for in_row in parts_in(ROWS) {
            for in_column in parts_in(COLUMNS).filter(|in_column| in_row | in_column == own) {
                add(places, unit, [in_row, in_column & !in_row], splits);
                // The cell where the lines cross goes with the one that faces the other link.
                if in_row & in_column != 0 {
                    add(places, unit, [in_row & !in_column, in_column], splits);
                }
            }
        }
    }
}

pub fn reason(step: &Step) -> String {
    let digit = words::digit(step.links[0][0][0].digit());
    let [first, second] = [0, 1].map(|at| step.links[at].each_ref().map(|it| words::cells_of(it)));
    let choice = |at: usize, sides: [CellSet; 2]| {
        let unit = step.premises[at].unit().map(words::unit).unwrap_or_default();
        format!("In {unit}, {digit} must be in {}.", words::cells(sides[0] | sides[1], "or"))
    };
    let joint = first[1] | second[0];
    let shared = units_holding(joint).next().map_or("a unit".into(), words::unit);
    format!(
        "{} {} But {} share {shared}, so at most one of those is {digit}. {}",
        choice(0, first),
        choice(1, second),
        words::cells(joint, "and"),
        links::outcome(step)
    )
}
