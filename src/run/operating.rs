//! The job of every command that gives each record its own result.

use anyhow::Result;

use super::pipeline::{ENOUGH_OUTPUT, Job, Worker};
use super::report::{Report, marks_refused};
use super::tally::{Effort, Tally};
use crate::input::{Chunk, Origin};
use crate::ops::{Operation, Puzzles, Results};
use crate::output::value::Value;
use crate::output::{Format, OriginalRows, Renderer, ResultRow, Router, Row};
use crate::puzzle::check::clash;
use crate::puzzle::claim::{Claim, Status};
use crate::record::{Batch, Content, Entry};

pub struct Operating {
    pub operation: Box<dyn Operation>,
    pub renderer: Renderer,
    /// For `append`.
    pub router: Option<Router>,
    /// Whether to note the hardest puzzles, and how guesses are spread.
    pub measures_effort: bool,
}

/// Some output and, with the last of a chunk's, what the chunk came to.
pub struct Done {
    pub bytes: Vec<u8>,
    /// For `append`, in place of the bytes.
    pub rows: Option<OriginalRows>,
    pub end: Option<(Report, Tally, Effort)>,
}

impl Job for Operating {
    type Part = Chunk;
    type Done = Done;

    fn run(&self, chunk: Chunk, worker: &Worker<'_, Done>) -> Result<()> {
        let progress = chunk.progress;
        let (origin, batch) = worker.clocks.reading.time(|| chunk.parse())?;
        let (operation, backend, clocks) = (&self.operation, worker.backend, worker.clocks);
        let (mut puzzles, mut parts) = clocks.solving.time(|| {
            if !origin.plan.has_marks() {
                return Ok((
                    Puzzles::Grids(&batch.puzzles),
                    operation.apply(backend, &batch.puzzles),
                ));
            }
            let parts = operation.apply_to_marks(backend, &batch.marks);
            let parts = parts.filter(|_| self.renderer.format != Format::Case);
            anyhow::Ok((Puzzles::Marks(&batch.marks), parts.ok_or_else(|| marks_refused(&origin))?))
        })?;
        let report = Report::new(&origin, &batch, progress);
        let mut output = ChunkOutput {
            job: self,
            worker,
            lines_before: if self.renderer.shows_lines() { origin.lines_before()? } else { 0 },
            tally: Tally { records: report.records, invalid: report.diagnosed, ..Tally::default() },
            effort: Effort::default(),
            bytes: Vec::new(),
            rows: self.router.as_ref().map(|router| router.rows(&origin)).transpose()?,
            records: 0,
            origin: &origin,
            batch: &batch,
            report,
        };
        let mut entries = &batch.entries[..];
        while !entries.is_empty() {
            // Entries without any puzzle need no part.
            let results = clocks.solving.time(|| parts.next()).unwrap_or_default();
            let (count, covered) = (results.status.len(), entries_of(&results, entries, puzzles));
            clocks.writing.time(|| output.add(&entries[..covered], puzzles, &results))?;
            (entries, puzzles) = (&entries[covered..], puzzles.slice(count..puzzles.count()));
        }
        worker.emit(Done {
            bytes: output.bytes,
            rows: output.rows,
            end: Some((output.report, output.tally, output.effort)),
        })
    }
}

/// How many of the entries that are left go with the next part of their puzzles' results.
fn entries_of(part: &Results, entries: &[Entry], puzzles: Puzzles<'_>) -> usize {
    if part.status.len() == puzzles.count() {
        return entries.len();
    }
    let mut sound = entries.iter().enumerate().filter(|(_, it)| it.content == Content::Sound);
    sound.nth(part.status.len()).map_or(entries.len(), |(next, _)| next)
}

/// A chunk's output and counts, as they grow.
struct ChunkOutput<'a> {
    job: &'a Operating,
    worker: &'a Worker<'a, Done>,
    origin: &'a Origin,
    batch: &'a Batch,
    lines_before: u64,
    bytes: Vec<u8>,
    rows: Option<OriginalRows>,
    /// How many have been written.
    records: usize,
    report: Report,
    tally: Tally,
    effort: Effort,
}

impl ChunkOutput<'_> {
    /// Adds entries whose sound records have these puzzles and results.
    fn add(&mut self, entries: &[Entry], puzzles: Puzzles<'_>, results: &Results) -> Result<()> {
        let (renderer, batch) = (&self.job.renderer, self.batch);
        let (unsolvable, reached_limit) =
            (self.tally.unsolvable, self.tally.reached_limit.or(Some(0)));
        self.tally.count(&renderer.schema, results);
        let lines =
            || entries.iter().filter(|it| it.content == Content::Sound).map(|it| batch.line_of(it));
        if self.job.measures_effort {
            lines()
                .zip(&results.guesses)
                .for_each(|(line, &guesses)| self.effort.count(self.origin.index, line, guesses));
        }
        let puzzle = |at: usize| match puzzles {
            Puzzles::Grids(grids) => Value::Grid(&grids[at]),
            Puzzles::Marks(marks) => Value::Marks(&marks[at]),
        };
        if renderer.schema.can_fail && self.tally.unsolvable > unsolvable {
            for (at, line) in
                lines().enumerate().filter(|(at, _)| results.status[*at] == Status::Unsolvable)
            {
                let clash = || if let Value::Grid(grid) = puzzle(at) { clash(grid) } else { None };
                self.report.diagnose(line, || {
                    format!("unsolvable: {}", clash().unwrap_or("no grid fits the clues".into()))
                });
            }
        }
        if !renderer.schema.is_listing
            && results.reached_limit == 0
            && self.tally.reached_limit > reached_limit
        {
            for (line, _) in lines().zip(&results.status).filter(|(_, it)| **it == Status::TooMany)
            {
                self.report.diagnose(line, || "too-many: it has more solutions than the default limit; --limit sets another".into());
            }
        }
        if entries.len() == results.status.len() && renderer.write_grids(&mut self.bytes, results) {
            return Ok(());
        }
        let (mut next, mut values) = (0, Vec::new());
        for entry in entries {
            let line = self.lines_before + batch.line_of(entry);
            match &entry.content {
                Content::Sound => {
                    for row in results.rows_of(next) {
                        let (puzzle, result) = (puzzle(next), Ok((results, next, row)));
                        self.write(entry, ResultRow { line, puzzle, result }, &mut values)?;
                    }
                    next += 1;
                }
                Content::Invalid(cause) => {
                    let row = ResultRow { line, puzzle: Value::Null, result: Err(cause) };
                    self.write(entry, row, &mut values)?;
                }
                _ => self.rows.iter_mut().for_each(|rows| rows.push_other(batch, entry)),
            }
            self.records += usize::from(entry.is_record());
        }
        Ok(())
    }

    /// `values` is room for the row's results.
    #[inline]
    fn write<'v>(
        &mut self,
        entry: &Entry,
        row: ResultRow<'v>,
        values: &mut Vec<Value<'v>>,
    ) -> Result<()> {
        let (renderer, batch) = (&self.job.renderer, self.batch);
        if let Some(rows) = &mut self.rows {
            let (text, results) = (batch.text_of(entry), renderer.results(row, values));
            let solution = batch.claims.get(self.records).and_then(Claim::grid);
            rows.push_row(batch, entry, Row { text, puzzle: row.puzzle, solution, results })?;
        } else {
            renderer.write(&mut self.bytes, row);
        }
        let size = self.rows.as_ref().map_or(self.bytes.len(), OriginalRows::size);
        if size >= ENOUGH_OUTPUT && renderer.schema.has_long_rows {
            let (bytes, rows) =
                (std::mem::take(&mut self.bytes), self.rows.as_mut().map(OriginalRows::take));
            self.worker.emit(Done { bytes, rows, end: None })?;
        }
        Ok(())
    }
}
