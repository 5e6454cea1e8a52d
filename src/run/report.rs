//! What the user should hear about a batch.

use std::sync::Arc;

use anyhow::{Result, anyhow};

use crate::input::{Asides, Origin};
use crate::record::Batch;

/// How many diagnostics a run shows.
pub const DIAGNOSTICS_SHOWN: usize = 10;

pub struct Report {
    pub origin: Arc<Origin>,
    /// The first few, with their lines, and how many there are in all.
    pub diagnostics: Vec<(u64, String)>,
    pub diagnosed: u64,
    pub asides: Asides,
    pub records: u64,
    pub lines: u64,
    pub progress: u64,
}

impl Report {
    /// It starts with the batch's invalid records.
    pub fn new(origin: &Arc<Origin>, batch: &Batch, progress: u64) -> Self {
        let mut report = Self::empty(origin);
        batch
            .faults()
            .for_each(|(line, cause)| report.diagnose(line, || format!("invalid: {cause}")));
        Self {
            records: batch.sound() as u64 + report.diagnosed,
            asides: Asides::of(batch),
            lines: batch.lines,
            progress,
            ..report
        }
    }

    pub fn empty(origin: &Arc<Origin>) -> Self {
        Self {
            origin: Arc::clone(origin),
            diagnostics: Vec::new(),
            diagnosed: 0,
            asides: Asides::default(),
            records: 0,
            lines: 0,
            progress: 0,
        }
    }

    /// `message` is called only if it may be shown.
    pub fn diagnose(&mut self, line: u64, message: impl FnOnce() -> String) {
        self.diagnosed += 1;
        let place = self.diagnostics.partition_point(|(other, _)| *other <= line);
        if place < DIAGNOSTICS_SHOWN {
            self.diagnostics.insert(place, (line, message()));
            self.diagnostics.truncate(DIAGNOSTICS_SHOWN);
        }
    }
}

pub fn refuse_marks(origin: &Origin) -> Result<()> {
    if origin.plan.has_marks() { Err(marks_refused(origin)) } else { Ok(()) }
}

pub fn marks_refused(origin: &Origin) -> anyhow::Error {
    anyhow!(
        "{}: it holds 729-character pencil-mark puzzles (Sukaku), which only solve, count and solutions take, in any format but case",
        origin.source
    )
}
