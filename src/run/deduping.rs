//! The job of `dedup`. Workers find each puzzle's key, and one thread looks the keys up in order.

use anyhow::Result;
use serde::Serialize;

use super::pipeline::{Job, Worker};
use super::report::{Report, refuse_marks};
use crate::input::Chunk;
use crate::ops::dedup::{Key, Seen, solutions_to_compare};
use crate::output::{Format, OriginalRows};
use crate::puzzle::Puzzle;
use crate::puzzle::check::obeys_rules;
use crate::record::{Batch, Content};
use crate::solver::Backend;

/// A place is an input's number above this many bits for a line.
const LINE_BITS: u32 = 44;

pub struct Keying {
    pub is_exact: bool,
    pub is_by_solution: bool,
}

pub struct Keyed {
    pub report: Report,
    pub batch: Batch,
    pub keys: Vec<Key>,
    /// Whether some puzzle stands in for a solution that it lacks.
    pub lacks_solution: bool,
}

impl Job for Keying {
    type Part = Chunk;
    type Done = Keyed;

    fn run(&self, chunk: Chunk, worker: &Worker<'_, Self::Done>) -> Result<()> {
        let progress = chunk.progress;
        let (origin, batch) = worker.clocks.reading.time(|| chunk.parse())?;
        refuse_marks(&origin)?;
        let (keys, lacks_solution) = worker.clocks.solving.time(|| {
            let solutions = self.is_by_solution.then(|| solutions_of(worker.backend, &batch));
            let lacks_solution = !solutions.iter().flatten().all(obeys_rules);
            (Key::of_each(&batch.puzzles, solutions.as_deref(), self.is_exact), lacks_solution)
        });
        let report = Report::new(&origin, &batch, progress);
        worker.emit(Keyed { report, batch, keys, lacks_solution })
    }
}

fn solutions_of(backend: Backend, batch: &Batch) -> Vec<Puzzle> {
    let sound = batch.records().zip(&batch.claims).filter(|((_, puzzle), _)| puzzle.is_some());
    let given: Vec<_> = sound.map(|(_, claim)| claim.grid()).collect();
    solutions_to_compare(backend, &batch.puzzles, |index| *given.get(index)?)
}

#[derive(Clone, Copy, Default, Serialize)]
pub struct Counts {
    pub records: u64,
    pub distinct: u64,
    pub exact_repeats: u64,
    pub disguised_repeats: u64,
    pub against_matches: u64,
    pub invalid: u64,
}

impl Counts {
    pub fn repeats(&self) -> u64 {
        self.exact_repeats + self.disguised_repeats + self.against_matches
    }
}

/// What to do with the records.
pub struct Wishes {
    /// Each input's name.
    pub names: Vec<String>,
    /// How many inputs, the first ones, are only compared against.
    pub references: usize,
    /// Whether to write the repeats' rows or all the others, if any.
    pub keeps_repeats: Option<bool>,
    /// That of the rows, if it is not their own layout.
    pub format: Option<Format>,
    pub lists_pairs: bool,
}

/// What a batch gives.
#[derive(Default)]
pub struct Sifted {
    pub rows: Option<OriginalRows>,
    /// A line for each repeat and its first twin.
    pub pairs: String,
}

pub struct Deduplicator {
    wishes: Wishes,
    seen: Seen,
    pub counts: Counts,
}

impl Deduplicator {
    pub fn new(wishes: Wishes) -> Self {
        Self { wishes, seen: Seen::default(), counts: Counts::default() }
    }

    /// Takes the next batch.
    pub fn sift(&mut self, report: &Report, batch: &Batch, keys: &[Key]) -> Sifted {
        let Wishes { names, references, keeps_repeats, format, lists_pairs } = &self.wishes;
        let input = report.origin.index;
        let sound = batch.entries.iter().filter(|entry| entry.content == Content::Sound);
        let places = sound.map(|entry| (input as u64) << LINE_BITS | batch.line_of(entry));
        let twins = self.seen.sift(keys, places);
        let mut sifted = Sifted::default();
        if input < *references {
            return sifted;
        }
        self.counts.records += report.records;
        self.counts.invalid += report.diagnosed;
        sifted.rows = keeps_repeats.map(|_| OriginalRows::of(&report.origin, batch, *format));
        let records = batch.indexed().filter(|(entry, _)| entry.is_record());
        for (record, (entry, at)) in records.enumerate() {
            let twin = at.and_then(|at| Some((twins[at]?, keys[at])));
            if let Some((twin, key)) = twin {
                let (first_input, first_line) =
                    ((twin.place >> LINE_BITS) as usize, twin.place % (1 << LINE_BITS));
                if first_input < *references {
                    self.counts.against_matches += 1;
                } else if twin.cells == key.cells {
                    self.counts.exact_repeats += 1;
                } else {
                    self.counts.disguised_repeats += 1;
                }
                if *lists_pairs {
                    let (name, first_name, line) =
                        (&names[input], &names[first_input], batch.line_of(entry));
                    sifted.pairs += &format!("{name}:{line}\t{first_name}:{first_line}\n");
                }
            } else if at.is_some() {
                self.counts.distinct += 1;
            }
            if let Some(rows) = &mut sifted.rows
                && *keeps_repeats == Some(twin.is_some())
            {
                rows.push(batch, entry, at.map(|at| &batch.puzzles[at]), batch.claims.get(record));
            }
        }
        sifted
    }
}
