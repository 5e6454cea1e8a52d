//! Carries steps from one puzzle to an equivalent one.

use super::board::{Candidate, CellSet, Group, Unit, ones, units_holding};
use super::bulk::each_bit;
use super::step::{Link, Step};
use crate::puzzle::cell_in;
use crate::puzzle::symmetry::Symmetry;

/// Takes a symmetry's image back to its original.
pub struct Relabelling {
    symmetry: Symmetry,
    digits: [usize; 9],
}

impl Relabelling {
    pub fn undoing(symmetry: Symmetry) -> Self {
        let mut digits = [0; 9];
        for original in 0..9 {
            digits[usize::from(symmetry.label(original as u8 + 1)) - 1] = original;
        }
        Self { symmetry, digits }
    }

    pub fn apply(&self, step: &mut Step) {
        for candidates in [&mut step.remove, &mut step.extras, &mut step.helpers] {
            candidates.iter_mut().for_each(|candidate| *candidate = self.candidate(*candidate));
            candidates.sort_unstable();
        }
        step.place = step.place.map(|placed| self.candidate(placed));
        step.cells = self.cells(each_bit(step.cells));
        step.digits = ones(step.digits).fold(0, |digits, digit| digits | 1 << self.digits[digit]);
        step.units.iter_mut().for_each(|unit| *unit = self.unit(*unit));
        for group in step.premises.iter_mut().chain(&mut step.covers) {
            *group = self.group(*group);
        }
        for candidate in step.links.iter_mut().flatten().flatten() {
            *candidate = self.candidate(*candidate);
        }
        for node in step.chains.iter_mut().flatten() {
            let candidate = self.candidate(node.literal.candidate());
            node.literal = if node.literal.is_on() { candidate.on() } else { candidate.off() };
            match &mut node.link {
                Link::Assumed => {}
                Link::Group(group) => *group = self.group(*group),
                Link::Step(inner) => self.apply(inner),
            }
        }
        step.chains.sort_by_key(|chain| (chain[0].literal.candidate(), !chain[0].literal));
    }

    fn candidate(&self, candidate: Candidate) -> Candidate {
        Candidate::new(self.symmetry.source_of(candidate.cell()), self.digits[candidate.digit()])
    }

    fn cells(&self, cells: impl Iterator<Item = usize>) -> CellSet {
        cells.fold(0, |cells, cell| cells | 1 << self.symmetry.source_of(cell))
    }

    fn unit(&self, unit: Unit) -> Unit {
        let cells = self.cells((0..9).map(|place| cell_in(unit, place)));
        units_holding(cells).next().expect("a symmetry takes units to units")
    }

    fn group(&self, group: Group) -> Group {
        let member = self.candidate(group.member(0));
        match group.unit() {
            Some(unit) => Group::of_unit(self.unit(unit), member.digit()),
            None => Group::of_cell(member.cell()),
        }
    }
}
