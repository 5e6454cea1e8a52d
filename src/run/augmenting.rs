//! The job of `augment`: each row again and again, under random symmetries.

use anyhow::{Result, ensure};

use super::pipeline::{ENOUGH_OUTPUT, Job, Worker};
use super::report::{Report, refuse_marks};
use crate::input::{Board, Chunk, Framing, Origin, extends, is_about};
use crate::ops::augment::{copies, image};
use crate::output::value::{Value, write_fields, write_object};
use crate::output::{Format, OriginalRows, respell};
use crate::puzzle::Puzzle;
use crate::puzzle::claim::{Claim, Status};
use crate::record::{Aside, Batch, Entry};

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

/// The boards in a sound record's text that must move: its puzzle and answer, and any other that
/// the clues show to be about that puzzle.
fn boards_of(
    origin: &Origin,
    batch: &Batch,
    entry: &Entry,
    (puzzle, claim): (&Puzzle, &Claim),
) -> Result<Vec<Board>> {
    let mut boards = origin.plan.layout.boards(batch.text_of(entry));
    let mut has_puzzle = false;
    boards.retain(|board| {
        let grid = board.grid();
        has_puzzle |= grid == *puzzle;
        claim.grid() == Some(&grid) || is_about(&grid, puzzle)
    });
    ensure!(
        has_puzzle,
        "{}: cannot rewrite this record; --format csv writes its grids alone",
        origin.place(batch.line_of(entry))?
    );
    Ok(boards)
}

impl Job for Augmenting {
    type Part = Chunk;
    /// The report comes with the last of a chunk's rows.
    type Done = (OriginalRows, Option<Report>);

    fn run(&self, chunk: Chunk, worker: &Worker<'_, Self::Done>) -> Result<()> {
        let progress = chunk.progress;
        let (origin, batch) = worker.clocks.reading.time(|| chunk.parse())?;
        refuse_marks(&origin)?;
        let framing = origin.plan.framing;
        let no_rows = || match self.format {
            Some(_) => OriginalRows::bare(),
            None => OriginalRows::of(&origin, &batch),
        };
        let (mut rows, mut text) = (no_rows(), Vec::new());
        let (mut report, mut last_puzzle) = (Report::new(&origin, &batch, progress), None);
        for ((entry, puzzle), claim) in batch.records().zip(&batch.claims) {
            let solution = claim.grid();
            let boards = match puzzle {
                Some(puzzle) if self.format.is_none() && framing != Framing::Cells => {
                    boards_of(&origin, &batch, entry, (puzzle, claim))?
                }
                _ => Vec::new(),
            };
            let is_elsewhere =
                solution.is_some_and(|it| boards.iter().all(|board| board.grid() != *it));
            let is_damaged =
                matches!(claim, Claim::Text { was_puzzle: true, .. }) && puzzle.is_some();
            // Such a solution was read as a puzzle, and gets a symmetry of its own.
            let solves_last = puzzle
                .zip(last_puzzle)
                .is_some_and(|(own, last)| own.is_full() && own != last && extends(own, last));
            if is_damaged || solves_last {
                report.asides.count(Aside::UnmovedSolution, 1, batch.line_of(entry));
            }
            last_puzzle = puzzle;
            // An invalid record is repeated too, so that it keeps its place.
            let grids = std::slice::from_ref(puzzle.unwrap_or(&Puzzle::BLANK));
            for (_, symmetry) in copies(grids, self.times, self.seed) {
                let moved = |grid: Option<&Puzzle>| {
                    Some(image(worker.backend, &symmetry, puzzle.and(grid)?))
                };
                let pair = || {
                    Vec::from_iter(
                        [puzzle, solution].into_iter().filter_map(moved).map(|it| it.to_string()),
                    )
                };
                if let Some(format) = self.format {
                    Self::write_grids(
                        format,
                        &mut rows.bytes,
                        moved(puzzle).as_ref(),
                        moved(solution).as_ref(),
                    );
                } else if puzzle.is_none() {
                    rows.push(&batch, entry, None);
                } else {
                    text.clear();
                    // A solution that is not in its puzzle's row is written beside it.
                    match framing {
                        Framing::Cells => text.extend(pair().join(",").bytes()),
                        Framing::Document | Framing::Values if is_elsewhere => {
                            text.extend(format!("{:?}", pair()).bytes());
                        }
                        _ => respell(&mut text, batch.text_of(entry), &boards, &symmetry),
                    }
                    rows.push_text(&batch, entry, &text);
                }
                if rows.bytes.len() >= ENOUGH_OUTPUT {
                    worker.emit((std::mem::replace(&mut rows, no_rows()), None))?;
                }
            }
        }
        worker.emit((rows, Some(report)))
    }
}
