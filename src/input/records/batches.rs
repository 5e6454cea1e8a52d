//! Gathers a file's records into batches.

use std::ops::Range;
use std::sync::Arc;

use anyhow::{Result, bail};

use super::plan::Plan;
use super::selection::Selection;
use super::series::Series;
use crate::input::cells;
use crate::input::request::Role;
use crate::input::rows::{
    Between, Cutter, EVERYTHING, Framing, LineError, Place, Row, Rows, SPANS_LINES, Scanner,
    Shortcut, Sink, Skipped,
};
use crate::input::source::{Bytes, Opened};
use crate::record::{Aside, Batch, Content};

/// The part of reading a batch that can run on any thread.
pub type Parse = Box<dyn FnOnce() -> Result<Batch, LineError> + Send>;

pub enum Batches {
    InPieces(Box<dyn Cutter>, Arc<Selection>),
    /// The scanner goes at the end of the input.
    InOrder(Option<Box<dyn Scanner>>, Bytes, Box<Series>),
}

impl Plan {
    pub fn batches(&self, input: Opened) -> Result<Batches> {
        let selection = Arc::clone(&self.selection);
        Ok(match Arc::clone(&self.layout).open(input, &self.wanted)? {
            Rows::InPieces(cutter) => Batches::InPieces(cutter, selection),
            Rows::InOrder(scanner, bytes) => {
                let joint: &[u8] = match self.framing {
                    Framing::Grids => b"\n\n",
                    Framing::Document => b",\n",
                    _ => b"\n",
                };
                let series = Series::new(selection, self.sequence, joint);
                Batches::InOrder(Some(scanner), bytes, Box::new(series))
            }
        })
    }

    /// Reads whole lines that start at `position` in their input, by a plan for lines.
    pub fn read_lines(&self, text: Vec<u8>, position: u64) -> Result<Batch> {
        let mut batches = self.batches(Opened::of_piece(text, position))?;
        let first =
            batches.next(EVERYTHING).and_then(|parse| parse.map(|parse| parse()).transpose());
        // A fault in a later line comes with the next batch.
        let whole = first.and_then(|batch| batches.next(EVERYTHING).map(|_| batch));
        Ok(whole.map_err(|error| error.cause)?.unwrap_or_default())
    }
}

impl Batches {
    /// The next records, from about `size` bytes.
    pub fn next(&mut self, size: usize) -> Result<Option<Parse>, LineError> {
        match self {
            Self::InPieces(cutter, selection) => Ok(cutter.next(size)?.map(|piece| {
                let selection = Arc::clone(selection);
                Box::new(move || {
                    let mut collector = Collector::new(&selection);
                    let cut = piece(&mut collector);
                    let (text, lines) = collector.failure.map_or(cut, Err)?;
                    Ok(Batch { text, lines, ..collector.batch })
                }) as Parse
            })),
            Self::InOrder(scanner, bytes, series) => {
                series.size = size;
                while let Some(unfinished) = scanner.as_mut().filter(|_| !series.has_batch()) {
                    let step = unfinished.step(bytes, &mut **series);
                    if !matches!(step, Ok(true)) || series.failure.is_some() {
                        *scanner = None;
                        series.finish(step.err());
                    }
                }
                Ok(series.take_batch()?.map(|batch| Box::new(|| Ok(batch)) as Parse))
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

/// Makes a record of each row of a piece.
struct Collector<'a> {
    selection: &'a Selection,
    shortcut: Option<Shortcut>,
    cells: cells::Reader,
    batch: Batch,
    failure: Option<LineError>,
}

impl<'a> Collector<'a> {
    fn new(selection: &'a Selection) -> Self {
        let (shortcut, cells) = (selection.shortcut(), selection.cells.clone());
        Self { selection, shortcut, cells, batch: Batch::default(), failure: None }
    }
}

impl Sink for Collector<'_> {
    fn row(&mut self, place: Place<'_>, row: &dyn Row) {
        match self.selection.read(place.text, row, &mut self.cells) {
            Ok(record) => {
                record.add_to(&mut self.batch, self.selection.role, place.line, place.span())
            }
            Err(cause) => drop(self.failure.get_or_insert(LineError::at(place.line, cause))),
        }
    }

    fn between(&mut self, place: Place<'_>, kind: Between) {
        let Self { batch, selection, .. } = self;
        batch.has_header |= kind == Between::Header;
        match kind {
            Between::Header | Between::RepeatedHeader => {
                batch.push(place.line, place.span(), Content::Header)
            }
            Between::Title => batch.push(place.line, place.span(), Content::Note),
            Between::Blank | Between::EmptyFields if selection.role == Role::Answers => {
                batch.blank_lines.push(place.line);
            }
            Between::EmptyFields => batch.asides.push((Aside::EmptyFields, place.line)),
            Between::Blank | Between::Label => {}
        }
    }

    fn shortcut(&mut self) -> Option<(&Shortcut, &mut Batch)> {
        Some((self.shortcut.as_ref()?, &mut self.batch))
    }
}
