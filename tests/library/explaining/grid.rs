//! A grid with pencil marks, kept as plainly as can be. Everything counts from 1.

use std::collections::BTreeSet;

use lanedoku::{Puzzle, Unit};

pub type Cell = [u8; 2];
pub type Candidate = [u8; 3];

pub fn cell_of([row, column, _]: Candidate) -> Cell {
    [row, column]
}

pub fn all_cells() -> impl Iterator<Item = Cell> {
    (1..=9).flat_map(|row| (1..=9).map(move |column| [row, column]))
}

pub fn all_units() -> impl Iterator<Item = Unit> {
    (1..=9).flat_map(|number| [Unit::Row(number), Unit::Column(number), Unit::Box(number)])
}

pub fn units_of([row, column]: Cell) -> [Unit; 3] {
    [Unit::Row(row), Unit::Column(column), Unit::Box((row - 1) / 3 * 3 + (column - 1) / 3 + 1)]
}

pub fn is_in(unit: Unit, cell: Cell) -> bool {
    units_of(cell).contains(&unit)
}

pub fn sees(a: Cell, b: Cell) -> bool {
    a != b && units_of(a).into_iter().any(|unit| is_in(unit, b))
}

/// Whether they cannot both be true.
pub fn clash(a: Candidate, b: Candidate) -> bool {
    if a[2] == b[2] { sees(cell_of(a), cell_of(b)) } else { cell_of(a) == cell_of(b) }
}

/// The candidates of the open cells.
#[derive(Clone)]
pub struct Grid(pub BTreeSet<Candidate>);

impl Grid {
    pub fn new(puzzle: &Puzzle) -> Self {
        let all = all_cells().flat_map(|[row, column]| (1..=9).map(move |it| [row, column, it]));
        let mut grid = Self(all.collect());
        for ([row, column], digit) in all_cells().zip(puzzle.digits()) {
            if digit != 0 {
                grid.place([row, column, digit]);
            }
        }
        grid
    }

    pub fn place(&mut self, placed: Candidate) {
        self.0.retain(|&other| other != placed && !clash(other, placed));
    }

    pub fn without(&self, candidates: impl IntoIterator<Item = Candidate>) -> Self {
        Self(&self.0 - &candidates.into_iter().collect())
    }

    pub fn in_cell(&self, [row, column]: Cell) -> Vec<Candidate> {
        self.0.range([row, column, 1]..=[row, column, 9]).copied().collect()
    }

    pub fn in_unit(&self, unit: Unit, digit: u8) -> Vec<Candidate> {
        self.0.iter().copied().filter(|&it| it[2] == digit && is_in(unit, cell_of(it))).collect()
    }

    pub fn open_cells(&self, unit: Unit) -> Vec<Cell> {
        all_cells().filter(|&cell| is_in(unit, cell) && !self.in_cell(cell).is_empty()).collect()
    }

    /// Whether `cells` can take candidates that clash neither with each other nor with `chosen`.
    pub fn can_fill(&self, cells: &[Cell], chosen: &[Candidate]) -> bool {
        let Some((&cell, rest)) = cells.split_first() else { return true };
        self.in_cell(cell).into_iter().any(|choice| {
            chosen.iter().all(|&other| !clash(choice, other))
                && self.can_fill(rest, &[chosen, &[choice]].concat())
        })
    }

    pub fn has_hidden_single(&self) -> bool {
        all_units().any(|unit| (1..=9).any(|digit| self.in_unit(unit, digit).len() == 1))
    }
}
