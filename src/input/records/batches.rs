//! Cuts a file's records into batches.

use std::ops::Range;
use std::sync::Arc;

use anyhow::{Result, bail};

use super::collector::Collector;
use super::plan::Plan;
use super::series::Series;
use crate::input::rows::{Cutter, EVERYTHING, LineError, Rows, SPANS_LINES, Scanner, Skipped};
use crate::input::source::{Bytes, Opened};
use crate::record::Batch;

/// The part of reading a batch that can run on any thread.
pub type Parse = Box<dyn FnOnce() -> Result<Batch, LineError> + Send>;

pub enum Batches {
    InPieces(Box<dyn Cutter>, Arc<Plan>),
    /// The scanner goes at the end of the input.
    InOrder(Option<Box<dyn Scanner>>, Bytes, Box<Series>),
}

impl Batches {
    pub fn new(plan: &Arc<Plan>, input: Opened) -> Result<Self> {
        let plan = Arc::clone(plan);
        Ok(match Arc::clone(&plan.table.layout).open(input, &plan.wanted)? {
            Rows::InPieces(cutter) => Self::InPieces(cutter, plan),
            Rows::InOrder(scanner, bytes) => {
                Self::InOrder(Some(scanner), bytes, Box::new(Series::new(plan)))
            }
        })
    }

    /// Reads whole lines that start at `position` in their input, by a plan for lines.
    pub fn of_lines(plan: &Arc<Plan>, text: Vec<u8>, position: u64) -> Result<Batch> {
        let mut batches = Self::new(plan, Opened::of_piece(text, position))?;
        let first =
            batches.next(EVERYTHING).and_then(|parse| parse.map(|parse| parse()).transpose());
        // A fault in a later line comes with the next batch.
        let whole = first.and_then(|batch| batches.next(EVERYTHING).map(|_| batch));
        Ok(whole.map_err(|error| error.cause)?.unwrap_or_default())
    }

    /// The next records, from about `size` bytes.
    pub fn next(&mut self, size: usize) -> Result<Option<Parse>, LineError> {
        match self {
            Self::InPieces(cutter, plan) => Ok(cutter.next(size)?.map(|piece| {
                let mut collector = Collector::new(Arc::clone(plan));
                Box::new(move || {
                    let cut = piece(&mut collector);
                    let (text, lines) = collector.failure.map_or(cut, Err)?;
                    Ok(Batch { text, lines, ..collector.batch })
                }) as Parse
            })),
            Self::InOrder(scanner, bytes, series) => {
                series.size = size;
                while let Some(unfinished) = scanner.as_mut().filter(|_| series.ready.is_empty()) {
                    let step = unfinished.step(bytes, &mut **series);
                    if !matches!(step, Ok(true)) || series.collector.failure.is_some() {
                        *scanner = None;
                        series.finish(step.err());
                    }
                }
                let batch = series.ready.pop_front().transpose()?;
                Ok(batch.map(|batch| Box::new(|| Ok(batch)) as Parse))
            }
        }
    }

    /// How many bytes have been used.
    pub fn position(&self) -> u64 {
        match self {
            Self::InPieces(cutter, _) => cutter.position(),
            Self::InOrder(_, bytes, _) => bytes.position(),
        }
    }

    /// Keeps to the records that start in a range of a plain file's bytes.
    pub fn narrow(&mut self, range: Range<u64>) -> Result<Skipped> {
        match self {
            Self::InPieces(cutter, _) => cutter.narrow(range),
            Self::InOrder(..) => bail!(SPANS_LINES),
        }
    }
}
