//! The job of `dedup`. Workers find each puzzle's key, and one thread looks the keys up in order.

use anyhow::Result;
use serde::Serialize;

use super::pipeline::{Job, Worker};
use super::report::{Report, refuse_marks};
use crate::input::Chunk;
use crate::ops::dedup::{Comparison, Finder, Key};
use crate::output::{OriginalRows, Router};
use crate::record::{Batch, Content};

/// A place is an input's number above this many bits for a line.
const LINE_BITS: u32 = 44;

pub struct Keying {
    pub comparison: Comparison,
    /// How many inputs, the first ones, are only compared against.
    pub references: usize,
}

pub struct Keyed {
    pub report: Report,
    pub batch: Batch,
    pub keys: Vec<Key>,
}

impl Job for Keying {
    type Part = Chunk;
    type Done = Keyed;

    fn run(&self, chunk: Chunk, worker: &Worker<'_, Self::Done>) -> Result<()> {
        let progress = chunk.progress;
        let (origin, batch) = worker.clocks.reading.time(|| chunk.parse())?;
        refuse_marks(&origin)?;
        let keys = worker.clocks.solving.time(|| {
            let given = batch.given_solutions();
            let are_references = origin.index < self.references;
            self.comparison.keys_with(worker.backend, &batch.puzzles, &given, are_references)
        });
        let report = Report::new(&origin, &batch, progress);
        worker.emit(Keyed { report, batch, keys })
    }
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
pub struct DedupOptions {
    /// Each input's name.
    pub names: Vec<String>,
    /// How many inputs, the first ones, are only compared against.
    pub references: usize,
    /// Whether to write the repeats' rows or all the others, if any.
    pub keeps_repeats: Option<bool>,
    pub router: Router,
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
    options: DedupOptions,
    finder: Finder,
    /// For each input, whether a puzzle has been read from it.
    has_puzzles: Vec<bool>,
    pub counts: Counts,
}

impl Deduplicator {
    pub fn new(comparison: Comparison, options: DedupOptions) -> Self {
        let has_puzzles = vec![false; options.names.len()];
        Self { options, finder: Finder::new(comparison), has_puzzles, counts: Counts::default() }
    }

    /// The name of the first input or reference that has given no puzzle.
    pub fn first_empty(&self) -> Option<&str> {
        Some(&self.options.names[self.has_puzzles.iter().position(|has_any| !has_any)?])
    }

    /// Takes the next batch.
    pub fn sift(&mut self, report: &Report, batch: &Batch, keys: &[Key]) -> Result<Sifted> {
        let DedupOptions { names, references, keeps_repeats, router, lists_pairs } = &self.options;
        let input = report.origin.index;
        let sound = batch.entries.iter().filter(|entry| entry.content == Content::Sound);
        let places = sound.map(|entry| (input as u64) << LINE_BITS | batch.line_of(entry));
        let twins = self.finder.sift(keys, places, input < *references);
        self.has_puzzles[input] |= !keys.is_empty();
        let mut sifted = Sifted::default();
        if input < *references {
            return Ok(sifted);
        }
        self.counts.records += report.records;
        self.counts.invalid += report.diagnosed;
        if keeps_repeats.is_some() {
            sifted.rows = Some(router.rows(&report.origin)?.with_header(batch));
        }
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
                rows.push(batch, entry, at.map(|at| &batch.puzzles[at]), batch.claims.get(record))?;
            }
        }
        Ok(sifted)
    }
}
