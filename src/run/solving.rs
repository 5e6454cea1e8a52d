//! The job of `solve` and `count`: one question for each record.

use std::sync::Arc;

use anyhow::Result;

use super::DIAGNOSTICS_SHOWN;
use super::pipeline::Job;
use super::tally::{Effort, Hard, Tally};
use crate::input::{Chunk, Content, Origin};
use crate::output::{Format, Renderer};
use crate::puzzle::CELLS;
use crate::puzzle::check::clash;
use crate::solver::{Found, Goal, Query, Step, Tasks};

pub struct Solving {
    pub goal: Goal,
    pub renderer: Renderer,
}

pub struct ChunkTasks {
    chunk: Chunk,
    limit: u64,
    found: Vec<Found>,
}

/// A chunk's results.
pub struct Solved {
    pub origin: Arc<Origin>,
    pub bytes: Vec<u8>,
    pub tally: Tally,
    pub effort: Effort,
    pub reached_limit: u64,
    /// The chunk's first few diagnostics, with their entries' lines.
    pub diagnostics: Vec<(u64, String)>,
    pub lines: u64,
    pub progress: u64,
}

impl Tasks for ChunkTasks {
    #[inline]
    fn count(&self) -> usize {
        self.found.len()
    }

    #[inline]
    fn query(&self, task: usize) -> Option<Query<'_>> {
        self.chunk.entries[task].content.puzzle().map(|puzzle| Query::new(puzzle, self.limit))
    }

    #[inline]
    fn learn(&mut self, task: usize, found: &Found) -> Step {
        self.found[task] = *found;
        Step::Done
    }
}

impl Job for Solving {
    type Part = Chunk;
    type Tasks = ChunkTasks;
    type Done = Solved;

    fn goal(&self) -> Goal {
        self.goal
    }

    fn open(&self, mut chunk: Chunk) -> ChunkTasks {
        chunk.parse();
        ChunkTasks {
            found: vec![Found::NOTHING; chunk.entries.len()],
            chunk,
            limit: self.goal.limit(),
        }
    }

    fn close(&self, ChunkTasks { chunk, limit, found }: ChunkTasks) -> Result<Solved> {
        let origin = &chunk.origin;
        let lines_before =
            if self.renderer.format == Format::Jsonl { origin.lines_before()? } else { 0 };
        let mut done = Solved {
            origin: Arc::clone(origin),
            bytes: Vec::with_capacity(found.len() * (CELLS + 1)),
            tally: Tally::default(),
            effort: Effort::default(),
            reached_limit: 0,
            diagnostics: Vec::new(),
            lines: chunk.lines,
            progress: chunk.progress,
        };
        for (entry, found) in chunk.entries.iter().zip(&found) {
            self.renderer.write_entry(&mut done.bytes, &chunk, entry, found, lines_before);
            match &entry.content {
                Content::Puzzle(puzzle) => {
                    done.tally.count(found);
                    done.effort.count(Hard {
                        input: origin.index,
                        line: entry.line,
                        guesses: found.guesses,
                    });
                    done.reached_limit += u64::from(found.solutions == limit);
                    if found.solutions == 0 && !self.renderer.counts {
                        let cause = || clash(puzzle).unwrap_or("no grid fits the clues".into());
                        done.diagnose(entry.line, || format!("unsolvable: {}", cause()));
                    }
                }
                Content::Invalid(cause) => {
                    done.tally.count_invalid();
                    done.diagnose(entry.line, || format!("invalid: {cause}"));
                }
                Content::Header | Content::Note => {}
            }
        }
        Ok(done)
    }
}

impl Solved {
    fn diagnose(&mut self, line: u64, message: impl FnOnce() -> String) {
        if self.diagnostics.len() < DIAGNOSTICS_SHOWN {
            self.diagnostics.push((line, message()));
        }
    }
}
