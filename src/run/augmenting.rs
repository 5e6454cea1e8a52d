//! The job of `augment`: each row again and again, under random symmetries.

use anyhow::{Context, Result};

use super::pipeline::{ENOUGH_OUTPUT, Job, Worker};
use super::report::{Report, refuse_marks};
use crate::input::{Chunk, Framing};
use crate::ops::augment::image;
use crate::output::value::{Value, write_fields, write_object};
use crate::output::{Format, OriginalRows, respell};
use crate::puzzle::Puzzle;
use crate::puzzle::claim::Status;
use crate::puzzle::symmetry::Symmetry;

pub struct Augmenting {
    pub times: u64,
    pub seed: u64,
    /// For the grids alone, rather than their rows.
    pub format: Option<Format>,
}

impl Augmenting {
    fn write_grids(
        format: Format,
        out: &mut Vec<u8>,
        puzzle: Option<&Puzzle>,
        solution: Option<&Puzzle>,
    ) {
        match format {
            Format::Csv => write_fields(
                out,
                b',',
                [puzzle.map_or(Value::Word("invalid"), Value::Grid), solution.into()],
            ),
            Format::Jsonl => {
                write_object(out, [("puzzle", puzzle.into()), ("solution", solution.into())])
            }
            _ => format.write_grid(out, puzzle.ok_or(Status::Invalid)),
        }
    }
}

impl Job for Augmenting {
    type Part = Chunk;
    /// The report comes with the last of a chunk's rows.
    type Done = (OriginalRows, Option<Report>);

    fn run(&self, chunk: Chunk, worker: &Worker<'_, Self::Done>) -> Result<()> {
        let progress = chunk.progress;
        let (origin, batch) = worker.clocks.reading.time(|| chunk.parse());
        refuse_marks(&origin)?;
        let framing = origin.plan.framing;
        let no_rows = || {
            self.format.map_or_else(
                || OriginalRows::of(framing, &batch),
                |_| OriginalRows::of(Framing::Cells, &Default::default()),
            )
        };
        let (mut rows, mut text) = (no_rows(), Vec::new());
        for ((entry, puzzle), claim) in batch.records().zip(&batch.claims) {
            let row = batch.text_of(entry);
            let is_respelled =
                puzzle.is_some() && self.format.is_none() && framing != Framing::Cells;
            let boards = if is_respelled { origin.plan.layout.boards(row) } else { Vec::new() };
            if is_respelled && boards.first().map(|board| board.grid()).as_ref() != puzzle {
                None.with_context(|| {
                    format!(
                        "{}: cannot rewrite this record; --format csv writes its grids alone",
                        origin.place(batch.line_of(entry)).unwrap_or_default()
                    )
                })?;
            }
            for copy in 0..self.times {
                let symmetry = puzzle.map(|puzzle| Symmetry::for_copy(self.seed, puzzle, copy));
                let moved = |grid: Option<&Puzzle>| {
                    symmetry.zip(grid).map(|(it, grid)| image(worker.backend, &it, grid))
                };
                text.clear();
                match (self.format, &symmetry) {
                    (Some(format), _) => Self::write_grids(
                        format,
                        &mut rows.bytes,
                        moved(puzzle).as_ref(),
                        moved(claim.grid()).as_ref(),
                    ),
                    (None, None) => rows.push(&batch, entry, None),
                    // A solution that is not in its puzzle's row is written beside it.
                    (None, Some(symmetry)) => {
                        let grids = || {
                            moved(puzzle)
                                .into_iter()
                                .chain(moved(claim.grid()))
                                .map(|it| it.to_string())
                        };
                        match framing {
                            Framing::Cells => {
                                text.extend(Vec::from_iter(grids()).join(",").bytes())
                            }
                            Framing::Document if boards.len() == 1 && claim.grid().is_some() => {
                                text.extend(format!("{:?}", Vec::from_iter(grids())).bytes())
                            }
                            _ => respell(&mut text, row, &boards, symmetry),
                        }
                        rows.push_text(&batch, entry, &text);
                    }
                }
                if rows.bytes.len() >= ENOUGH_OUTPUT {
                    worker.emit((std::mem::replace(&mut rows, no_rows()), None))?;
                }
            }
        }
        worker.emit((rows, Some(Report::new(&origin, &batch, progress))))
    }
}
