//! The job of `augment`: each row again and again, under random symmetries.

use anyhow::{Result, ensure};

use super::pipeline::{ENOUGH_OUTPUT, Job, Worker};
use super::report::{Report, refuse_marks};
use crate::input::{Board, Chunk, Framing, Origin, extends, is_about};
use crate::ops::augment::{copies, image};
use crate::output::value::Value;
use crate::output::{Format, OriginalRows, PlainBoard, respell};
use crate::puzzle::Puzzle;
use crate::puzzle::claim::{Claim, Status};
use crate::record::{Aside, Batch, Entry};

/// The columns of a record that is written without its own row.
pub const PAIR: [&str; 2] = ["puzzle", "solution"];

pub struct Augmenting {
    pub times: u64,
    pub seed: u64,
    /// For the grids alone rather than their rows, unless those are packed for Parquet.
    pub format: Option<Format>,
}

/// How the copies of one record are written.
enum Way {
    /// Its grids, in a format.
    Grids(Format),
    /// Its row as it is, since it has no puzzle.
    Unchanged,
    /// Its row, which holds its grids as [`PlainBoard`]s and no others.
    Plain,
    /// Its row, with these boards moved.
    Respelled(Vec<Board>),
    /// Its grids in place of a row, or as a JSON list where the solution lies outside the row.
    Cells,
    List,
}

fn write_grids(
    format: Format,
    out: &mut Vec<u8>,
    puzzle: Option<&Puzzle>,
    solution: Option<&Puzzle>,
) {
    let first = match puzzle {
        None if format == Format::Csv => Value::Word(Status::Invalid.name()),
        _ => puzzle.into(),
    };
    if format.has_named_columns() {
        format.write_row(out, PAIR.into_iter().zip([first, solution.into()]));
    } else {
        format.write_grid(out, puzzle.ok_or(Status::Invalid));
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

/// Whether a record's solution, or what was meant as one, will not fit the copies.
fn strands_solution(
    way: &Way,
    puzzle: &Puzzle,
    claim: &Claim,
    last_puzzle: Option<&Puzzle>,
) -> bool {
    // Such a solution was read as a puzzle, and gets a symmetry of its own.
    let solves_last = |last| puzzle != last && extends(puzzle, last);
    matches!(claim, Claim::Text { was_puzzle: true, .. })
        || matches!(way, Way::Respelled(boards) if lacks_solution(boards, claim))
        || (puzzle.is_full() && last_puzzle.is_some_and(solves_last))
}

fn lacks_solution(boards: &[Board], claim: &Claim) -> bool {
    claim.grid().is_some_and(|solution| boards.iter().all(|board| board.grid() != *solution))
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
        let no_rows = || OriginalRows::of(&origin, &batch, self.format);
        let (mut rows, mut text, mut plain) = (no_rows(), Vec::new(), Vec::new());
        let (mut report, mut last_puzzle) = (Report::new(&origin, &batch, progress), None);
        for ((entry, puzzle), claim) in batch.records().zip(&batch.claims) {
            // An invalid record is repeated too, so that it keeps its place.
            let own = puzzle.unwrap_or(&Puzzle::BLANK);
            let (row, both) = (batch.text_of(entry), [own, claim.grid().unwrap_or(own)]);
            let grids = &both[..puzzle.map_or(0, |_| 1 + usize::from(claim.grid().is_some()))];
            let way = match (self.format, framing) {
                (Some(format), _) if framing != Framing::Packed => Way::Grids(format),
                _ if puzzle.is_none() => Way::Unchanged,
                (_, Framing::Cells) => Way::Cells,
                _ if PlainBoard::find_all(row, grids, &mut plain) => Way::Plain,
                _ => {
                    let boards = boards_of(&origin, &batch, entry, (own, claim))?;
                    let is_json = matches!(framing, Framing::Document | Framing::Values);
                    if is_json && lacks_solution(&boards, claim) {
                        Way::List
                    } else {
                        Way::Respelled(boards)
                    }
                }
            };
            if puzzle.is_some_and(|puzzle| strands_solution(&way, puzzle, claim, last_puzzle)) {
                report.asides.count(Aside::UnmovedSolution, 1, batch.line_of(entry));
            }
            last_puzzle = puzzle;
            for (_, symmetry) in copies(std::slice::from_ref(own), self.times, self.seed) {
                let moved = |grid: &&Puzzle| image(worker.backend, &symmetry, grid);
                let words = || Vec::from_iter(grids.iter().map(|grid| moved(grid).to_string()));
                text.clear();
                match &way {
                    Way::Grids(format) => {
                        let [puzzle, solution] = [0, 1].map(|at| grids.get(at).map(moved));
                        write_grids(*format, &mut rows.bytes, puzzle.as_ref(), solution.as_ref());
                    }
                    Way::Unchanged => rows.push(&batch, entry, None, None),
                    Way::Plain => {
                        text.extend_from_slice(row);
                        plain
                            .iter()
                            .for_each(|it| it.overwrite(&mut text, &moved(&grids[it.grid])));
                    }
                    Way::Respelled(boards) => respell(&mut text, row, boards, &symmetry),
                    Way::Cells => text.extend(words().join(",").bytes()),
                    Way::List => text.extend(format!("{:?}", words()).bytes()),
                }
                if !text.is_empty() {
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
