//! What follows from a deadly pattern: candidates that could be filled in two ways or in none.
//!
//! A puzzle with one solution cannot come down to that, so one of the pattern's *extras*, the other
//! candidates of its cells, is true. Players number the ways to use this from 1 to 4.

use super::Accept;
use super::subsets::{Table, find_subset};
use crate::logic::board::{
    Board, CELLS_OF_UNIT, Candidate, CellSet, Group, Unit, count, lowest, ones, seeing_all,
    units_holding,
};
use crate::logic::step::Step;
use crate::logic::words;
use crate::puzzle::cell_in;

/// One way to use a pattern. Its fields go into a [`Step`].
#[derive(Default)]
pub struct Use {
    pub kind: u8,
    /// The size of type 3's subset, less one for a naked subset and two for a hidden one.
    pub surplus: u8,
    remove: Vec<Candidate>,
    unit: Option<Unit>,
    helpers: Vec<Candidate>,
    /// The digits that it needs to have no further places in the unit.
    confined: u16,
}

impl Use {
    pub fn complete(self, step: Step) -> Step {
        let mut premises = Group::of_cells(step.cells | words::cells_of(&self.helpers));
        if let Some(unit) = self.unit {
            premises.extend(ones(self.confined).map(|digit| Group::of_unit(unit, digit)));
        }
        Step {
            kind: Some(self.kind),
            remove: self.remove,
            units: Vec::from_iter(self.unit),
            helpers: self.helpers,
            premises,
            ..step
        }
    }
}

/// Offers steps by their rating, and then by their type.
pub fn easiest_first(mut steps: Vec<Step>, accept: Accept<'_>) -> Option<Step> {
    steps.sort_by_key(|step| (step.grade.rating, step.kind));
    steps.into_iter().find_map(accept)
}

/// The largest naked subset that Explainer tries beside a loop, in a unit with so many open cells.
pub fn half(open: usize) -> usize {
    open / 2
}

pub struct Extras<'a> {
    board: &'a Board,
    all: &'a [Candidate],
    cells: CellSet,
    digits: u16,
}

impl<'a> Extras<'a> {
    pub fn new(board: &'a Board, all: &'a [Candidate]) -> Self {
        Self { board, all, cells: words::cells_of(all), digits: words::digits_of(all) }
    }

    /// The uses that remove something, easiest first. `largest` limits a naked subset, given its
    /// unit's open cells. `pair` has the digits of a loop whose cells all allow both.
    pub fn uses(&self, largest: fn(usize) -> usize, pair: Option<u16>) -> Vec<Use> {
        let mut uses = vec![self.in_one_cell(), self.of_one_digit()];
        for unit in units_holding(self.cells).filter(|_| !self.cells.is_power_of_two()) {
            uses.push(self.beside_a_strong_link(unit));
            if count(self.digits) > 1 {
                uses.push(self.in_a_naked_subset(unit, largest));
                uses.push(pair.and_then(|pair| self.beside_a_hidden_subset(unit, pair)));
            }
        }
        let useful = uses.into_iter().flatten().filter(|it| !it.remove.is_empty());
        let mut useful: Vec<_> = useful.collect();
        useful.sort_by_key(|it| (it.surplus, it.kind));
        useful
    }

    /// The candidates that share a cell with extras, and are not extras.
    fn neighbours(&self) -> impl Iterator<Item = Candidate> {
        self.board.candidates_in(self.cells).filter(|candidate| !self.all.contains(candidate))
    }

    /// Type 1: the extras are in one cell, which holds one of them.
    fn in_one_cell(&self) -> Option<Use> {
        let found = || Use { kind: 1, remove: self.neighbours().collect(), ..Use::default() };
        self.cells.is_power_of_two().then(found)
    }

    /// Type 2: the extras have one digit, which no cell that sees them all can have.
    fn of_one_digit(&self) -> Option<Use> {
        (count(self.digits) == 1).then(|| {
            let digit = lowest(self.digits);
            let remove =
                Candidate::in_cells(self.board.cells_with(digit) & seeing_all(self.cells), digit);
            Use { kind: 2, remove, ..Use::default() }
        })
    }

    /// Type 3: the extras act as one cell, and make a naked subset with others of their unit.
    fn in_a_naked_subset(&self, unit: Unit, largest: fn(usize) -> usize) -> Option<Use> {
        let mut masks = Table::Naked(unit).masks(self.board);
        let open = masks.iter().filter(|&&digits| digits != 0).count();
        let own = self.places_in(unit);
        ones(own).for_each(|place| masks[place] = 0);
        masks[lowest(own)] = self.digits;
        (2..=largest(open)).find_map(|size| {
            find_subset(&masks, size, &mut |places, digits| {
                let subset = cells_at(unit, places) & !self.cells;
                let others = self.board.candidates_in(CELLS_OF_UNIT[unit] & !subset & !self.cells);
                let remove: Vec<_> = others.filter(|it| digits >> it.digit() & 1 != 0).collect();
                (places & own != 0 && !remove.is_empty()).then(|| Use {
                    kind: 3,
                    surplus: size as u8 - 1,
                    remove,
                    unit: Some(unit),
                    helpers: self.board.candidates_in(subset).collect(),
                    confined: 0,
                })
            })
        })
    }

    /// Type 3 too: of a loop's two cells with extras, only one can hold a digit of the `pair`. So
    /// they act as one place in a hidden subset that has the pair and no extra digit.
    fn beside_a_hidden_subset(&self, unit: Unit, pair: u16) -> Option<Use> {
        let mut masks = Table::Hidden(unit).masks(self.board);
        let open = masks.iter().filter(|&&places| places != 0).count();
        let own = self.places_in(unit);
        ones(self.digits).for_each(|digit| masks[digit] = 0);
        ones(pair).for_each(|digit| masks[digit] &= !(1 << lowest(own)));
        // Explainer starts at the number of extra digits.
        (count(self.digits)..open.div_ceil(2)).find_map(|size| {
            find_subset(&masks, size, &mut |digits, places| {
                let subset = self.board.candidates_in(cells_at(unit, places) & !self.cells);
                let (helpers, remove): (Vec<_>, Vec<_>) =
                    subset.partition(|it| digits >> it.digit() & 1 != 0);
                let (surplus, unit) = (size as u8 - 2, Some(unit));
                let is_useful = digits & pair == pair && !remove.is_empty();
                is_useful.then_some(Use {
                    kind: 3,
                    surplus,
                    remove,
                    unit,
                    helpers,
                    confined: digits,
                })
            })
        })
    }

    /// Type 4: the extras are in two cells, and the unit needs one of those for another digit.
    fn beside_a_strong_link(&self, unit: Unit) -> Option<Use> {
        let own = self.places_in(unit);
        let is_needed = |&digit: &usize| count(own) == 2 && self.board.places(unit, digit) == own;
        let needed = ones(0x1ff & !self.digits).find(is_needed)?;
        let (helpers, remove) = self.neighbours().partition(|it| it.digit() == needed);
        Some(Use { kind: 4, surplus: 0, remove, unit: Some(unit), helpers, confined: 1 << needed })
    }

    fn places_in(&self, unit: Unit) -> u16 {
        let is_own = |place| self.cells >> cell_in(unit, place) & 1 != 0;
        (0..9).fold(0, |places, place| places | u16::from(is_own(place)) << place)
    }
}

fn cells_at(unit: Unit, places: u16) -> CellSet {
    ones(places).fold(0, |cells, place| cells | 1 << cell_in(unit, place))
}

/// The sentences that follow a pattern's own.
pub fn reason(step: &Step) -> String {
    let escapes = words::by_cell(&step.extras)
        .map(|(cell, digits)| format!("{} is {}", words::cell(cell), words::digits(digits, "or")));
    let escape = format!("To avoid that, {}.", escapes.collect::<Vec<_>>().join(", or "));
    let (own, helpers) = (words::cells_of(&step.extras), words::cells_of(&step.helpers));
    let digits = words::digits_of(&step.helpers);
    let Some(unit) = step.units.first().copied().map(words::unit) else {
        let digit = lowest(words::digits_of(&step.extras));
        return match own.is_power_of_two() {
            true => escape,
            false => {
                format!("{escape} No cell that sees all of those can be {}.", words::digit(digit))
            }
        };
    };
    let sequel = if helpers == own {
        format!("The other cell is {}, which {unit} has nowhere else.", words::digits(digits, ""))
    } else if words::cells_of(&step.remove) & helpers == 0 {
        let digits = words::digits(digits | words::digits_of(&step.extras), "and");
        let helpers = words::marked_cells(&step.helpers, "and");
        format!("With {helpers}, that uses up {digits} in {unit}.")
    } else {
        let digits = words::digits(digits | step.digits, "and");
        let helpers = words::cells(helpers, "and");
        format!(
            "In {unit}, that leaves {digits} only the other cell and {helpers}, which they fill."
        )
    };
    format!("{escape} {sequel}")
}
