//! The job of `augment`: each row again and again, under random symmetries.

use anyhow::{Result, ensure};

use super::pipeline::{ENOUGH_OUTPUT, Job, Worker};
use super::report::{Report, refuse_marks};
use crate::input::{Board, Chunk, extends};
use crate::ops::augment::{copies, image};
use crate::output::{OriginalRows, PlainBoard, Router, Row, respell};
use crate::puzzle::Puzzle;
use crate::puzzle::claim::Claim;

pub struct Augmenting {
    pub times: u64,
    pub seed: u64,
    pub router: Router,
}

/// What moves in the copies of one record.
enum Moving {
    /// It has no puzzle, and is repeated as it is so that it keeps its place.
    Nothing,
    /// Its grids, since its text is not written.
    Grids,
    /// Its text, which holds its grids as [`PlainBoard`]s and no others.
    Plain,
    /// These boards in its text.
    Boards(Vec<Board>),
}

impl Moving {
    /// `grids` are the puzzle and any solution. It refuses a record with a board that cannot move.
    fn of(
        rows: &OriginalRows,
        (text, grids, claim): (&[u8], &[&Puzzle], &Claim),
        last_puzzle: Option<&Puzzle>,
        plain: &mut Vec<PlainBoard>,
    ) -> Result<Self> {
        let Some(&puzzle) = grids.first() else { return Ok(Self::Nothing) };
        let solves_last = |last| puzzle != last && extends(puzzle, last);
        ensure!(
            !(puzzle.is_full() && last_puzzle.is_some_and(solves_last)),
            "this solution of the record before it would not fit that record's copies; put the two in one row"
        );
        if !rows.uses_text() {
            return Ok(Self::Grids);
        }
        ensure!(
            !matches!(claim, Claim::Text { was_puzzle: true, .. }),
            "its solution is damaged, and cannot move with the puzzle; `verify --keep right` drops such rows"
        );
        if PlainBoard::find_all(text, grids, plain) {
            return Ok(Self::Plain);
        }
        rows.boards_to_move(text, puzzle, claim.grid()).map(Self::Boards)
    }
}

impl Job for Augmenting {
    type Part = Chunk;
    /// The report comes with the last of a chunk's rows.
    type Done = (OriginalRows, Option<Report>);

    fn run(&self, chunk: Chunk, worker: &Worker<'_, Self::Done>) -> Result<()> {
        let progress = chunk.progress;
        let (origin, batch) = worker.clocks.reading.time(|| chunk.parse())?;
        refuse_marks(&origin)?;
        let mut rows = self.router.rows(&origin)?.with_header(&batch);
        let (mut moved_text, mut plain, mut last_puzzle) = (Vec::new(), Vec::new(), None);
        for ((entry, puzzle), claim) in batch.records().zip(&batch.claims) {
            let own = puzzle.unwrap_or(&Puzzle::BLANK);
            let (text, both) = (batch.text_of(entry), [own, claim.grid().unwrap_or(own)]);
            let grids = &both[..puzzle.map_or(0, |_| 1 + usize::from(claim.grid().is_some()))];
            let moving = match Moving::of(&rows, (text, grids, claim), last_puzzle, &mut plain) {
                Ok(moving) => moving,
                Err(cause) => return Err(cause.context(origin.place(batch.line_of(entry))?)),
            };
            last_puzzle = puzzle;
            for (_, symmetry) in copies(std::slice::from_ref(own), self.times, self.seed) {
                let moved = |grid: &&Puzzle| image(worker.backend, &symmetry, grid);
                let mut pair = [None, None];
                moved_text.clear();
                match &moving {
                    Moving::Nothing => moved_text.extend_from_slice(text),
                    Moving::Grids => pair = [0, 1].map(|at| grids.get(at).map(moved)),
                    Moving::Plain => {
                        moved_text.extend_from_slice(text);
                        for board in &plain {
                            board.overwrite(&mut moved_text, &moved(&grids[board.grid]));
                        }
                    }
                    Moving::Boards(boards) => respell(&mut moved_text, text, boards, &symmetry),
                }
                let (puzzle, solution) = (pair[0].as_ref().into(), pair[1].as_ref());
                let row = Row { text: &moved_text, puzzle, solution, results: Ok(&[]) };
                rows.push_row(&batch, entry, row)?;
                if rows.size() >= ENOUGH_OUTPUT {
                    worker.emit((rows.take(), None))?;
                }
            }
        }
        worker.emit((rows, Some(Report::new(&origin, &batch, progress))))
    }
}
