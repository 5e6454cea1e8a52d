//! The job of `split`: workers deal each chunk's rows into parts.

use anyhow::{Result, bail};

use super::pipeline::{Job, Worker};
use super::report::{Report, refuse_marks};
use crate::input::Chunk;
use crate::ops::dedup::{Seen, Twin};
use crate::ops::split::Split;
use crate::output::{OriginalRows, Router};

pub struct Dealing {
    pub split: Split,
    pub router: Router,
}

pub struct Dealt {
    pub report: Report,
    /// For each part, its rows and their number.
    pub parts: Vec<(OriginalRows, u64)>,
    pub ambiguous: Vec<Ambiguous>,
}

/// A row without a single solution, in a file whose rows name their solutions.
pub struct Ambiguous {
    line: u64,
    clues: u128,
    part: usize,
}

impl Job for Dealing {
    type Part = Chunk;
    type Done = Dealt;

    fn run(&self, chunk: Chunk, worker: &Worker<'_, Dealt>) -> Result<()> {
        let progress = chunk.progress;
        let (origin, batch) = worker.clocks.reading.time(|| chunk.parse())?;
        refuse_marks(&origin)?;
        let placements = worker
            .clocks
            .solving
            .time(|| self.split.place(worker.backend, &batch.puzzles, &batch.given_solutions()));
        let no_rows = |_| Ok((self.router.rows(&origin)?.with_header(&batch), 0));
        let mut parts = (0..self.split.parts()).map(no_rows).collect::<Result<Vec<_>>>()?;
        let (mut placements, mut ambiguous) = (placements.into_iter(), Vec::new());
        for (record, (entry, puzzle)) in batch.records().enumerate() {
            let placement = puzzle.and_then(|_| placements.next());
            // An invalid row is kept, in the first part.
            let part = placement.map_or(0, |it| it.part);
            let clues = placement.and_then(|it| it.clues);
            if let Some(clues) = clues.filter(|_| origin.plan.answers_in().is_some()) {
                ambiguous.push(Ambiguous { line: batch.line_of(entry), clues, part });
            }
            let (rows, count) = &mut parts[part];
            rows.push(&batch, entry, puzzle, batch.claims.get(record))?;
            *count += 1;
        }
        worker.emit(Dealt { report: Report::new(&origin, &batch, progress), parts, ambiguous })
    }
}

/// Such rows go by the solutions that they name, so the same clues could reach two parts. This
/// remembers the part of each, and stops the run if that happens.
pub struct LeakGuard {
    /// `None` in a shard, which does not see the other rows.
    parts: Option<Seen>,
}

impl LeakGuard {
    pub fn new(is_shard: bool) -> Self {
        Self { parts: (!is_shard).then(Seen::default) }
    }

    pub fn check(&mut self, dealt: &Dealt) -> Result<()> {
        for &Ambiguous { line, clues, part } in &dealt.ambiguous {
            let own = Twin { place: part as u64, cells: 0 };
            let cause = match self.parts.as_mut().map(|parts| parts.insert(clues, own)) {
                None => {
                    "a shard cannot tell whether its clues leak; split this file without --shard"
                }
                Some(Some(first)) if first.place != own.place => {
                    "an earlier row has its clues with another solution, so one or the other would leak; run dedup first"
                }
                Some(_) => continue,
            };
            let place = dealt.report.origin.place(line)?;
            bail!("{place}: this puzzle has no single solution, and {cause}");
        }
        Ok(())
    }
}
