//! Groups rows into grids of nine, so that a damaged grid does not shift the ones after it.

use anyhow::anyhow;

use super::bytes::Bytes;
use super::grid_rows::{GridLine, Row};
use super::grid_style::{GridStyle, TITLE_WEIGHT, weight};
use super::lines::{RECORD_LIMIT, RECORD_VIEW, line_end, too_long};
use super::record::{Content, Gathered, LineError};
use crate::puzzle::Puzzle;

/// A run of up to this many rows is one grid, sound or not. A longer one must divide by nine.
const LONGEST_GRID: usize = 13;

/// This many numbers between two rows may be a count and a title. Any more are short rows.
const NUMBERS_IN_GAP: usize = 2;

/// Notes wait for the grid before them, but only up to this many bytes.
const NOTES_HELD: usize = 64 << 10;

struct PendingRow {
    line: u64,
    text: Vec<u8>,
    cells: Row,
    /// The titles and comments before it, with their lines.
    notes: Vec<(u64, Vec<u8>)>,
}

/// What has been seen since the last row.
#[derive(Default)]
struct Gap {
    weight: u32,
    numbers: usize,
    has_spacer: bool,
    /// The line of a title that promises a grid.
    heading: Option<u64>,
}

pub struct GridScanner {
    style: GridStyle,
    line: u64,
    gap: Gap,
    notes: Vec<(u64, Vec<u8>)>,
    note_bytes: usize,
    /// The current run's rows that are not yet in a record, its length, and its first line.
    run: Vec<PendingRow>,
    run_length: usize,
    run_line: u64,
    /// A run of under nine rows, which the next may complete.
    fragment: Vec<PendingRow>,
    /// Whether a title stands between the fragment and the current run.
    title_between: bool,
    /// Whether anything has been seen that separates grids.
    separated: bool,
}

impl GridScanner {
    pub fn new(style: GridStyle) -> Self {
        Self {
            style,
            line: 0,
            gap: Gap::default(),
            notes: Vec::new(),
            note_bytes: 0,
            run: Vec::new(),
            run_length: 0,
            run_line: 0,
            fragment: Vec::new(),
            title_between: false,
            separated: false,
        }
    }

    /// Reads one more line. Returns `false` at the end of the input.
    pub fn step(&mut self, bytes: &mut Bytes, out: &mut Gathered) -> Result<bool, LineError> {
        self.line += 1;
        let view = bytes.peek(RECORD_VIEW).map_err(|error| LineError::at(self.line, error))?;
        if view.is_empty() {
            self.report_lost_grid(out)?;
            self.flush(out)?;
            return Ok(false);
        }
        let line = line_end(view, 0);
        if line.end > RECORD_LIMIT {
            return Err(LineError::at(self.line, too_long()));
        }
        self.take_line(&view[..line.end], out)?;
        bytes.skip(line.next);
        Ok(true)
    }

    fn take_line(&mut self, text: &[u8], out: &mut Gathered) -> Result<(), LineError> {
        let in_run = self.gap.weight < self.style.boundary;
        let mid_grid = in_run && !self.run_length.is_multiple_of(9);
        let is_short_row =
            (mid_grid && self.run_length != 10) || self.gap.numbers == NUMBERS_IN_GAP;
        let is_spacer_due = self.style.has_spacers && !self.gap.has_spacer && self.run_length >= 9;
        match self.style.classify(text) {
            GridLine::Row(cells) => {
                if is_spacer_due {
                    self.end_short_grid(out);
                }
                self.take_row(text, cells, out)?;
            }
            GridLine::EmptyFields if !is_spacer_due => self.take_row(text, Ok([0; 9]), out)?,
            GridLine::Number if is_short_row => {
                let cause = "found a short row, expected 9 cells: its blanks may be spaces, or a spreadsheet may have stripped its leading zeros";
                self.take_row(text, Err(cause.into()), out)?;
            }
            GridLine::Whole(puzzle) => {
                (self.separated, self.gap.heading, self.gap.numbers) = (true, None, 0);
                self.flush(out)?;
                out.push(self.line, text, puzzle.into());
            }
            other => {
                if other == GridLine::Title && self.style.is_heading(text) {
                    self.report_lost_grid(out)?;
                    self.gap.heading = Some(self.line);
                }
                self.gap.has_spacer |= other == GridLine::EmptyFields;
                self.gap.numbers += usize::from(other == GridLine::Number);
                self.gap.weight = self.gap.weight.saturating_add(weight(&other));
                self.separated |= other == GridLine::Title;
                if matches!(other, GridLine::Title | GridLine::Number | GridLine::Comment) {
                    self.notes.push((self.line, text.to_vec()));
                    self.note_bytes += text.len() + 1;
                }
                if self.note_bytes > NOTES_HELD {
                    self.flush(out)?;
                }
            }
        }
        Ok(())
    }

    /// Gives a record to a heading that had no grid under it.
    fn report_lost_grid(&mut self, out: &mut Gathered) -> Result<(), LineError> {
        if let Some(line) = self.gap.heading.take() {
            self.flush(out)?;
            out.push(line, b"", Content::Invalid("found a title with no grid under it".into()));
        }
        Ok(())
    }

    /// After two rows where a spacer was due, takes the last empty row for a short grid's spacer.
    fn end_short_grid(&mut self, out: &mut Gathered) {
        if self.run_length == 10
            && let Some(spacer) = self.run.iter().rposition(|row| row.cells == Ok([0; 9]))
        {
            self.emit_fragment(out);
            emit(self.run.drain(..=spacer).take(spacer.max(1)).collect(), out);
            (self.run_length, self.separated) = (self.run.len(), true);
        }
    }

    fn take_row(&mut self, text: &[u8], cells: Row, out: &mut Gathered) -> Result<(), LineError> {
        let gap = std::mem::take(&mut self.gap).weight;
        if gap >= self.style.boundary && !self.run.is_empty() {
            self.separated = true;
            self.end_run(out)?;
            self.title_between = gap >= TITLE_WEIGHT;
        }
        if self.run_length == 0 {
            self.run_line = self.line;
        }
        let notes = std::mem::take(&mut self.notes);
        self.note_bytes = 0;
        self.run.push(PendingRow { line: self.line, text: text.to_vec(), cells, notes });
        self.run_length += 1;
        if self.run.len() > LONGEST_GRID {
            self.emit_fragment(out);
            emit(self.run.drain(..9).collect(), out);
        }
        Ok(())
    }

    fn end_run(&mut self, out: &mut Gathered) -> Result<(), LineError> {
        // A spacer before a whole grid is all that is left of another.
        if self.style.has_spacers && self.run_length == 10 && self.run[0].cells == Ok([0; 9]) {
            self.emit_fragment(out);
            emit(vec![self.run.remove(0)], out);
            self.run_length = 9;
        }
        let mut run = std::mem::take(&mut self.run);
        let length = std::mem::take(&mut self.run_length);
        if !length.is_multiple_of(9) && (length > LONGEST_GRID || !self.separated) {
            let cause = anyhow!(
                "found {length} grid rows from here with nothing between the grids, expected a multiple of 9"
            );
            return Err(LineError::at(self.run_line, cause));
        }
        // Titles that start alike show two grids, however few their rows.
        let title_start = |rows: &[PendingRow]| {
            let start = rows.first()?.notes.last()?.1.first().copied();
            start.filter(|&start| start == b'#' || start.is_ascii_alphabetic() || !start.is_ascii())
        };
        let has_own_title =
            title_start(&run).is_some_and(|start| Some(start) == title_start(&self.fragment));
        if has_own_title || self.fragment.len() + run.len() > 9 {
            self.emit_fragment(out);
        } else if let (true, Some(row)) =
            (self.title_between && !self.fragment.is_empty(), run.first_mut())
        {
            row.cells = Err("found other text before this row, in the middle of a grid".into());
        }
        self.fragment.append(&mut run);
        if self.fragment.len() >= 9 {
            self.emit_fragment(out);
        }
        Ok(())
    }

    fn emit_fragment(&mut self, out: &mut Gathered) {
        emit(std::mem::take(&mut self.fragment), out);
    }

    fn flush(&mut self, out: &mut Gathered) -> Result<(), LineError> {
        self.end_run(out)?;
        self.emit_fragment(out);
        self.note_bytes = 0;
        for (line, text) in self.notes.drain(..) {
            out.push(line, &text, Content::Note);
        }
        Ok(())
    }
}

/// Makes one record of the rows, if there are any.
fn emit(rows: Vec<PendingRow>, out: &mut Gathered) {
    let Some(first) = rows.first() else { return };
    for (line, text) in rows.iter().flat_map(|row| &row.notes) {
        out.push(*line, text, Content::Note);
    }
    let text = rows.iter().map(|row| &row.text[..]).collect::<Vec<_>>().join(&b'\n');
    out.push(first.line, &text, assemble(&rows).into());
}

fn assemble(rows: &[PendingRow]) -> Result<Puzzle, String> {
    if rows.len() != 9 {
        return Err(format!("found a grid of {} rows, expected 9", rows.len()));
    }
    let mut puzzle = Puzzle::BLANK;
    for (digits, row) in puzzle.0.as_chunks_mut().0.iter_mut().zip(rows) {
        *digits = *row.cells.as_ref().map_err(|cause| format!("on line {}, {cause}", row.line))?;
    }
    Ok(puzzle)
}
