//! The job of `dedup`. Workers find each puzzle's key, and one thread looks the keys up in order.

use anyhow::Result;
use serde::Serialize;

use super::pipeline::{Job, Worker};
use super::report::{Report, refuse_marks};
use crate::input::Chunk;
use crate::ops::dedup::{Key, Seen};
use crate::record::{Batch, Content};

/// A place is an input's number above this many bits for a line.
const LINE_BITS: u32 = 44;

pub struct Keying {
    pub is_exact: bool,
}

impl Job for Keying {
    type Part = Chunk;
    type Done = (Report, Batch, Vec<Key>);

    fn run(&self, chunk: Chunk, worker: &Worker<'_, Self::Done>) -> Result<()> {
        let progress = chunk.progress;
        let (origin, batch) = worker.clocks.reading.time(|| chunk.parse());
        refuse_marks(&origin)?;
        let keys = worker.clocks.solving.time(|| Key::of_each(&batch.puzzles, self.is_exact));
        worker.emit((Report::new(&origin, &batch, progress), batch, keys))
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

#[derive(Default)]
pub struct Sieve {
    seen: Seen,
    /// How many inputs, the first ones, are only compared against.
    pub against: usize,
    pub counts: Counts,
}

impl Sieve {
    pub fn new(against: usize) -> Self {
        Self { against, ..Self::default() }
    }

    /// For each sound record of a batch, the input and line of its first twin.
    pub fn sift(&mut self, input: usize, batch: &Batch, keys: &[Key]) -> Vec<Option<(usize, u64)>> {
        let sound = batch.entries.iter().filter(|entry| entry.content == Content::Sound);
        let twins =
            self.seen.sift(keys, sound.map(|it| (input as u64) << LINE_BITS | batch.line_of(it)));
        let firsts = twins.into_iter().zip(keys).map(|(twin, key)| {
            let first =
                twin.map(|it| ((it.place >> LINE_BITS) as usize, it.place % (1 << LINE_BITS)));
            *match twin.zip(first) {
                None => &mut self.counts.distinct,
                Some((_, (input, _))) if input < self.against => &mut self.counts.against_matches,
                Some((twin, _)) if twin.cells == key.cells => &mut self.counts.exact_repeats,
                Some(_) => &mut self.counts.disguised_repeats,
            } += u64::from(input >= self.against);
            first
        });
        firsts.collect()
    }
}
