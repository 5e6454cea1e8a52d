//! Parquet files, with the puzzles in a column of strings or of lists.

mod column;

use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, bail, ensure};
use parquet::file::reader::FileReader;

use crate::input::cells::{self, Spelling};
use crate::input::columns::{self, Column};
use crate::input::plan::{Framing, Layout, LineError, Piece, Plan, Probe, Reader, Record, Skipped};
use crate::input::request::Role;
use crate::input::source::Opened;
use crate::puzzle::CELLS;
use crate::puzzle::claim::Claim;
use crate::record::Batch;
use crate::text::{printable, quoted};
use column::{Cursor, Parquet, Value};

const ROWS_SAMPLED: usize = 200;

/// The crate can panic on a damaged file.
fn guarded<T>(read: impl FnOnce() -> Result<T>) -> Result<T> {
    let outcome =
        catch_unwind(AssertUnwindSafe(read)).unwrap_or_else(|_| Err(anyhow!("it makes no sense")));
    outcome.map_err(|error| {
        anyhow!(
            "cannot read the Parquet data, which may be truncated or damaged: {}",
            printable(error.to_string())
        )
    })
}

#[derive(Clone)]
struct Columns {
    file: Arc<Parquet>,
    /// The file's length.
    length: u64,
    role: Role,
    spelling: Spelling,
    puzzle: Option<usize>,
    answer: Option<usize>,
}

pub fn propose(probe: &mut Probe<'_>) -> Vec<Result<Plan>> {
    if probe.sample.starts_with(b"PAR1") { vec![plan(probe)] } else { Vec::new() }
}

fn plan(probe: &mut Probe<'_>) -> Result<Plan> {
    let (stored, role, spelling) = (probe.input.store()?, probe.request.role, probe.spelling);
    let file = guarded(|| Ok(Parquet::new(stored.file.try_clone()?)?))?;
    let mut columns = Vec::new();
    for (at, leaf) in file.metadata().file_metadata().schema_descr().columns().iter().enumerate() {
        // The format's own names for the levels of a list are left out.
        let is_own = |(depth, part): &(usize, &String)| {
            *depth == 0 || !["list", "element", "item"].contains(&&part[..])
        };
        let parts: Vec<_> =
            leaf.path().parts().iter().enumerate().filter(is_own).map(|(_, it)| &it[..]).collect();
        let (mut column, mut wanted) = (Column::named(parts.join(".").as_bytes()), ROWS_SAMPLED);
        for (group, metadata) in file.metadata().row_groups().iter().enumerate() {
            let rows = wanted.min(metadata.num_rows().try_into().unwrap_or(0));
            for value in if rows > 0 {
                guarded(|| Cursor::open(&file, group, at)?.take(rows))?
            } else {
                Vec::new()
            } {
                column.tally(
                    value.look(spelling),
                    if let Value::Text(text) = &value { text } else { b"" },
                );
            }
            wanted -= rows;
        }
        columns.push(column);
    }
    ensure!(!columns.is_empty(), "found no puzzle: it is a Parquet file with no columns");
    let describe = |at: usize| format!("column {} ({})", at + 1, quoted(&columns[at].name));
    let picked = columns::pick(&columns, probe.request, describe)?;
    let main = picked.puzzle.or(picked.answer).map(|at| &columns[at]);
    let is_named = |column: &Column| {
        probe.request.has_choice()
            || role == Role::Answers
            || crate::input::names::is_puzzle(&column.name)
    };
    if !main.is_some_and(|column| column.boards() > 0 || is_named(column)) {
        let names: Vec<_> = columns.iter().take(20).map(|column| quoted(&column.name)).collect();
        bail!(
            "found no puzzle in its columns, {}; expected strings or lists of 81 cells",
            names.join(", ")
        );
    }
    let (puzzle, answer) = (picked.puzzle, picked.answer.filter(|_| role != Role::Puzzles));
    let layout =
        Columns { file: Arc::new(file), length: stored.length, role, spelling, puzzle, answer };
    Ok(Plan::new(layout, Framing::Cells, "Parquet").with_fields(picked, describe))
}

impl Layout for Columns {
    fn reader(self: Arc<Self>, _: Opened) -> Result<Box<dyn Reader>> {
        let groups = self.file.metadata().row_groups().iter();
        let mut sizes = groups.map(|group| u64::try_from(group.num_rows()).ok());
        let total = sizes
            .try_fold(0_u64, |sum, size| sum.checked_add(size?))
            .context("its row counts are impossible")?;
        Ok(Box::new(Rows {
            columns: Self::clone(&self),
            total,
            wanted: 0..total,
            group: 0..0,
            next_group: 0,
            cursors: Vec::new(),
        }))
    }
}

struct Rows {
    columns: Columns,
    total: u64,
    wanted: Range<u64>,
    /// The rows that are left in the open group.
    group: Range<u64>,
    next_group: usize,
    /// For the puzzles and the answers, as far as they are read.
    cursors: Vec<Cursor>,
}

impl Rows {
    fn take(&mut self, most: u64) -> Result<Vec<Vec<Value>>> {
        let Columns { file, puzzle, answer, .. } = &self.columns;
        while self.group.end <= self.wanted.start {
            let size = file.metadata().row_group(self.next_group).num_rows() as u64;
            (self.group, self.next_group) =
                (self.group.end..self.group.end + size, self.next_group + 1);
            self.cursors.clear();
        }
        if self.cursors.is_empty() {
            let open = |&column: &usize| Cursor::open(file, self.next_group - 1, column);
            self.cursors = puzzle.iter().chain(answer).map(open).collect::<Result<_>>()?;
        }
        loop {
            let is_early = self.group.start < self.wanted.start;
            let end =
                if is_early { self.wanted.start } else { self.wanted.end.min(self.group.end) };
            let rows = most.min(end - self.group.start);
            let values =
                self.cursors.iter_mut().map(|it| it.take(rows as usize)).collect::<Result<_>>()?;
            self.group.start += rows;
            if !is_early {
                self.wanted.start += rows;
                return Ok(values);
            }
        }
    }
}

impl Reader for Rows {
    fn next(&mut self, size: usize) -> Result<Option<Piece>, LineError> {
        if self.wanted.is_empty() {
            return Ok(None);
        }
        let most = (size / (2 * CELLS)).max(1) as u64;
        let values = guarded(|| self.take(most)).map_err(|error| LineError::at(0, error))?;
        let Columns { role, spelling, answer, .. } = self.columns;
        Ok(Some(Box::new(move || {
            let (mut batch, mut reader) = (Batch::default(), cells::Reader::new(spelling));
            let (first, last) = (&values[0], &values[values.len() - 1]);
            for (line, (puzzle, solution)) in (0..).zip(first.iter().zip(last)) {
                let claim = answer.map_or(Claim::Missing, |_| solution.claim(&mut reader));
                let given = if role == Role::Answers {
                    Err(String::new())
                } else {
                    puzzle.puzzle(&mut reader)
                };
                Record { given, claim }.add_to(&mut batch, role, line, 0..0);
            }
            Batch { lines: first.len() as u64, ..batch }
        })))
    }

    fn position(&self) -> u64 {
        scaled(self.wanted.start, self.columns.length, self.total)
    }

    /// Rows are taken to be spread evenly over the file's bytes.
    fn narrow(&mut self, range: Range<u64>) -> Result<Skipped> {
        let row = |offset| scaled(offset, self.total, self.columns.length);
        self.wanted = row(range.start)..row(range.end);
        Ok(Skipped::Rows(self.wanted.start))
    }
}

fn scaled(value: u64, times: u64, over: u64) -> u64 {
    (u128::from(value) * u128::from(times) / u128::from(over.max(1))) as u64
}
