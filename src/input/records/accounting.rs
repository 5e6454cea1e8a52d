//! Accounts for every board that is not read, so that no puzzle is passed over in silence.
//!
//! A puzzle may be a copy or a later state of its row's own, a prompt's example, or in a field that is
//! exempt. Any other stops the run.

use std::collections::BTreeSet;

use anyhow::{Result, bail, ensure};

use crate::input::cells::{self, Value, Watch, is_plausible};
use crate::input::names;
use crate::input::pairing::is_about;
use crate::input::request::{Request, Role};
use crate::input::rows::{Row, Table};
use crate::input::syntax::path::{self, Path};
use crate::input::syntax::text::is_missing_value;
use crate::input::tally::Column;
use crate::puzzle::Puzzle;

/// What the first rows showed about the fields that are not read.
pub struct Accounts {
    /// What to look for. The user who chooses a field wants no other's puzzles.
    pub watch: Watch,
    /// The paths of answers, and of puzzles that a name shows not to be the ones to read.
    pub exempt: BTreeSet<Vec<u8>>,
    /// Those of them with solutions, where a bare puzzle is still out of place.
    solutions: BTreeSet<Vec<u8>>,
    sampled: BTreeSet<Vec<u8>>,
    examples: Vec<Puzzle>,
    /// The field that the user chose, if that does not say which of a document's rows are meant.
    chosen_field: Option<Vec<u8>>,
    /// Whether answers are to be scored or written back, and the user has chosen none.
    needs_all_answers: bool,
    /// The place of the puzzles that are read, in words.
    place: String,
}

/// Something in a field that is not read.
pub enum Stray {
    Grid(Puzzle),
    /// A reply in a field that the first rows lacked.
    Reply,
}

impl Accounts {
    pub fn of(
        columns: &[Column],
        puzzle: Option<usize>,
        answers: &[usize],
        request: &Request,
        table: &Table,
    ) -> Self {
        let (main, is_chosen) = (puzzle.map(|at| &columns[at]), request.column.is_some());
        let is_field =
            |it: &&Column| is_chosen && table.chosen_keys.is_empty() && !it.path.is_empty();
        // A name settles a column of puzzles, but not one that has strayed into a few rows.
        let is_settled = |other: &Column, main: &Column| {
            names::is_one_puzzle(&main.name)
                && !names::is_one_puzzle(&other.name)
                && other.unsolved * 2 >= main.unsolved
        };
        let is_exempt = |&(at, other): &(usize, &Column)| {
            let has_answers = answers.contains(&at) || (request.scores_fields && other.full > 0);
            let is_rival = other.unsolved > 0 && other.solutions.is_empty();
            match main {
                Some(main) if is_rival => {
                    is_chosen || is_settled(other, main) || names::is_reply(&other.name)
                }
                Some(main) => has_answers || (other.unsolved > 0 && is_settled(other, main)),
                None => has_answers || other.unsolved > 0,
            }
        };
        let exempt = columns.iter().enumerate().filter(|it| Some(it.0) != puzzle).filter(is_exempt);
        let solutions = answers.iter().map(|&at| &columns[at]).filter(|it| it.full >= it.unsolved);
        let has_examples = main.is_some_and(|main| main.plausible > 1);
        let examples = columns.iter().filter(|it| has_examples && it.is_example());
        Self {
            watch: Watch {
                puzzles: request.role != Role::Answers && !is_chosen,
                answers: request.scores_fields && !answers.is_empty(),
            },
            exempt: exempt.map(|(_, it)| it.path.clone()).collect(),
            solutions: solutions.map(|it| it.path.clone()).collect(),
            sampled: columns.iter().map(|it| it.path.clone()).collect(),
            examples: examples.map(|it| it.puzzles[0].1).collect(),
            chosen_field: main.filter(is_field).map(|it| it.path.clone()),
            needs_all_answers: (request.scores_fields || request.keeps_rows)
                && !is_chosen
                && request.answer_column.is_none(),
            place: main.map(|it| it.place.clone()).unwrap_or_default(),
        }
    }

    /// Looks into a field that is not read.
    #[inline]
    pub fn search(&self, path: &[u8], value: Value<'_>, cells: &cells::Reader) -> Option<Stray> {
        let is_new_reply = || !self.sampled.contains(path) && names::is_reply(path);
        if self.watch.answers && is_new_reply() && !value.text().is_some_and(is_missing_value) {
            return Some(Stray::Reply);
        }
        let grid = match value.is_short() {
            true => None,
            false if !self.exempt.contains(path) => cells.watch(value, self.watch),
            false => self.puzzle_among_solutions(path, value, cells),
        };
        grid.map(Stray::Grid)
    }

    /// Finds a puzzle in a field of solutions, unless they are scored: then it is a wrong answer.
    #[inline]
    pub fn puzzle_among_solutions(
        &self,
        path: &[u8],
        value: Value<'_>,
        cells: &cells::Reader,
    ) -> Option<Puzzle> {
        (self.watch == Watch::PUZZLES && self.solutions.contains(path)).then_some(())?;
        cells.known(value.text()?).filter(|grid| !grid.is_full() && is_plausible(grid))
    }

    /// Settles what was found, given its row's own grid and answer. Gives its place if it is an answer
    /// that is not scored.
    #[cold]
    pub fn settle(
        &self,
        (stray, path): (Stray, &[u8]),
        [own, answer]: [Option<&Puzzle>; 2],
        table: &Table,
    ) -> Result<Option<String>> {
        let unscored = || Ok(Some(table.name_and_place(path).1));
        let Stray::Grid(grid) = &stray else { return unscored() };
        let is_related = |own: &Puzzle| is_about(grid, own) || is_about(own, grid);
        if own == Some(grid)
            || (answer == Some(grid) && !self.solutions.contains(path))
            || self.examples.contains(grid)
        {
            return Ok(None);
        } else if grid.is_full() {
            return unscored();
        }
        // An invalid record is reported already, so a puzzle elsewhere in it is no further fault.
        if own.is_none_or(is_related) || names::is_reply(&table.name_and_place(path).0) {
            return Ok(None);
        }
        bail!(
            "found puzzles in both {} and {}; name the field to read with --column",
            if self.place.is_empty() { "the first field" } else { &self.place },
            table.name_and_place(path).1
        )
    }

    /// Stops at a member of a document that is no row, if it has a puzzle or some answers that would be
    /// missed. `solutions` counts the full grids in such members.
    pub fn check_outside(
        &self,
        (key, value): (&[u8], &dyn Row),
        solutions: &mut usize,
        cells: &cells::Reader,
    ) -> Result<()> {
        let mut has_puzzle = self.watch.puzzles && has_puzzle(&Value::Text(key), cells);
        value.walk(&mut Path::default(), &mut |path: &[u8], value: Value<'_>| {
            let is_chosen = self.chosen_field.as_ref().is_some_and(|it| path.ends_with(it));
            let watch =
                Watch { puzzles: self.watch.puzzles || is_chosen, answers: self.needs_all_answers };
            match cells.watch(value, watch) {
                Some(grid) if grid.is_full() => *solutions += 1,
                found => has_puzzle |= found.is_some(),
            }
        });
        let place = || path::describe(if key.is_empty() { b"with no name" } else { key });
        ensure!(
            !has_puzzle,
            "found a puzzle outside the records, in {}; name the field to read with --column, by its whole path",
            place()
        );
        // One may be an example.
        ensure!(
            *solutions < 2,
            "found answers outside the records, in {}; put each beside its puzzle, or leave them out by naming a field with --column or --answer-column",
            place()
        );
        Ok(())
    }
}

pub fn has_puzzle(row: &dyn Row, cells: &cells::Reader) -> bool {
    row.has_field(|_, value| cells.watch(value, Watch::PUZZLES).is_some())
}
