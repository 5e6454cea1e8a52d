//! `load`: reads a whole file with the command's readers.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use lanedoku::__private::{
    Aside, Batch, Choice, Claim, Content, Inputs, Marks, Origin, ReadOptions, Request, Role,
    Source, Status, digits_of,
};
use numpy::IntoPyArray;
use pyo3::exceptions::{PyOSError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::schedule::aside;
use crate::sink::code_of;

const NO_GRID: &[u8; 81] = &[0; 81];

#[derive(Default)]
struct Contents {
    cells: Vec<u8>,
    /// In place of `cells`, for a file of pencil marks.
    marks: Option<Vec<Option<String>>>,
    solutions: Option<Vec<u8>>,
    status: Vec<u8>,
    notes: Vec<String>,
    /// How often each thing was passed over, and the line of the first.
    asides: BTreeMap<&'static str, (u64, u64)>,
}

impl Contents {
    fn read(mut inputs: Inputs, allows_damage: bool, is_wanted: &dyn Fn() -> bool) -> Result<Self> {
        let (mut contents, mut last_origin) = (Self::default(), None);
        while let Some(chunk) = inputs.next().transpose()?.filter(|_| is_wanted()) {
            let (origin, batch) = chunk.parse();
            if let Some((line, cause)) = batch.faults().next().filter(|_| !allows_damage) {
                bail!("{}: {cause}", origin.place(line)?);
            }
            contents.add(&origin, &batch)?;
            last_origin = Some(origin);
        }
        if let Some(origin) = last_origin {
            contents
                .notes
                .extend(origin.plan.notes.iter().map(|it| format!("{}: {it}", origin.source)));
            for (what, &(count, line)) in &contents.asides {
                contents
                    .notes
                    .push(format!("{}: {what} ({count} from here on)", origin.place(line)?));
            }
        }
        Ok(contents)
    }

    fn note(&mut self, what: &'static str, line: u64) {
        self.asides.entry(what).or_insert((0, line)).0 += 1;
    }

    fn add(&mut self, origin: &Origin, batch: &Batch) -> Result<()> {
        batch
            .asides
            .iter()
            .for_each(|&(aside, line)| self.note(describe(aside), batch.first_line + line));
        self.cells.try_reserve(batch.entries.len() * 81)?;
        let records = batch.indexed().filter(|(entry, _)| entry.is_record());
        for (number, (entry, place)) in records.enumerate() {
            let is_sound = entry.content == Content::Sound;
            self.status.push(code_of(if is_sound { Status::Solved } else { Status::Invalid }));
            if origin.plan.has_marks {
                self.marks
                    .get_or_insert_default()
                    .push(place.map(|at| text_of_marks(&batch.marks[at])));
            } else {
                self.cells.extend(place.map_or(NO_GRID, |at| digits_of(&batch.puzzles[at])));
            }
            if origin.plan.answers_in.is_some() {
                let claim = batch.claims.get(number).unwrap_or(&Claim::Missing);
                let solution = claim.grid().map_or(NO_GRID, digits_of);
                let solutions = self.solutions.get_or_insert_default();
                solutions.try_reserve(81)?;
                solutions.extend(solution);
                let is_remains = matches!(claim, Claim::Text { is_remains: true, .. });
                if is_remains || (solution != NO_GRID && !claim.is_solution()) {
                    self.note(
                        "a damaged solution has zeros for what was not read",
                        batch.line_of(entry),
                    );
                }
            }
        }
        Ok(())
    }
}

fn describe(aside: Aside) -> &'static str {
    match aside {
        Aside::CommentedPuzzle => "a puzzle in a comment was not read",
        Aside::EmptyFields => "a row of empty fields was skipped",
        Aside::BlankAnswer => "a blank line was skipped",
        Aside::SecondPuzzle => {
            "a further puzzle was taken as part of the record before, and not read"
        }
        Aside::QuotedRow => "a line like a record was taken as quoted text; check for stray quotes",
    }
}

fn text_of_marks(marks: &Marks) -> String {
    let mark = |cell: u16, at: u8| char::from(if cell >> at & 1 == 1 { b'1' + at } else { b'.' });
    marks.iter().flat_map(|&cell| (0..9).map(move |at| mark(cell, at))).collect()
}

/// What the system refused is an `OSError`, such as `FileNotFoundError`.
fn exception(error: &anyhow::Error, path: &Path) -> PyErr {
    let cause = error.root_cause().downcast_ref::<io::Error>();
    match cause.and_then(|cause| Some((cause.raw_os_error()?, cause.kind().to_string()))) {
        Some((number, what)) => PyOSError::new_err((number, what, path.as_os_str().to_owned())),
        None => PyValueError::new_err(format!("{error:#}")),
    }
}

/// Returns the puzzles, the solutions or `None`, each record's status, and what to warn of.
#[pyfunction]
pub fn load<'py>(
    py: Python<'py>,
    path: PathBuf,
    column: Option<&str>,
    answer_column: Option<&str>,
    allows_damage: bool,
) -> PyResult<Bound<'py, PyTuple>> {
    let choice = |name: Option<&str>| {
        name.map(str::parse::<Choice>).transpose().map_err(PyValueError::new_err)
    };
    let (column, answer_column) = (choice(column)?, choice(answer_column)?);
    let request = Request { role: Role::Pairs, column, answer_column, ..Request::default() };
    // A mapped file that shrank would kill the interpreter.
    let options = ReadOptions { request, no_mmap: true, ..ReadOptions::default() };
    let sources = vec![Source::File(path.clone())];
    let read = aside(py, move |is_wanted| {
        Contents::read(Inputs::new(sources, options, 1)?, allows_damage, is_wanted)
    })?;
    let Contents { cells, marks, solutions, status, notes, .. } =
        read.map_err(|error| exception(&error, &path))?;
    let puzzles = match marks {
        Some(marks) => marks.into_pyobject(py)?,
        None => cells.into_pyarray(py).into_any(),
    };
    (puzzles, solutions.map(|it| it.into_pyarray(py)), status.into_pyarray(py), notes)
        .into_pyobject(py)
}
