//! Groups rows into grids of nine, so that a damaged grid does not shift the ones after it.
//!
//! The lines between two rows make a *gap*, with a weight. The sample shows which weights occur
//! inside a grid, as between bands; any heavier gap ends a *run* of rows.

use anyhow::anyhow;

use super::bytes::Bytes;
use super::grid_rows::{GridLine, Row, RowStyle};
use super::lines::{RECORD_LIMIT, RECORD_VIEW, line_end, too_long};
use super::record::{Content, Gathered, LineError};
use crate::puzzle::Puzzle;

const TITLE_WEIGHT: u32 = 1000;

/// A run of up to this many rows is one grid, sound or not. A longer one must divide by nine.
const LONGEST_GRID: usize = 13;

/// Notes wait for the grid before them, but only up to this many bytes.
const NOTES_HELD: usize = 64 << 10;

fn weight(line: &GridLine) -> u32 {
    match line {
        GridLine::Rule { heavy: false } => 1,
        GridLine::Rule { heavy: true } => 3,
        GridLine::Blank | GridLine::Comment | GridLine::EmptyFields => 10,
        GridLine::Title | GridLine::Number | GridLine::Whole(_) => TITLE_WEIGHT,
        GridLine::Row(_) => 0,
    }
}

#[derive(Clone)]
pub struct GridStyle {
    rows: RowStyle,
    /// The lightest gap that ends a run.
    boundary: u32,
    /// Whether a row of empty fields follows each grid, as when a spreadsheet saved a blank line.
    has_spacers: bool,
}

impl GridStyle {
    pub fn detect(rows: RowStyle, lines: &[&[u8]]) -> Self {
        // The gap before each row, and whether the row is all empty fields.
        let (mut gaps, mut empty, mut gap) = (Vec::new(), Vec::new(), 0);
        for line in lines.iter().map(|line| rows.classify(line)) {
            if matches!(line, GridLine::Row(_) | GridLine::EmptyFields) {
                gaps.push(std::mem::take(&mut gap));
                empty.push(line == GridLine::EmptyFields);
            } else {
                gap = TITLE_WEIGHT.min(gap + weight(&line));
            }
        }
        let mut boundary = 1;
        while boundary < TITLE_WEIGHT {
            let runs = gaps.chunk_by(|_, &gap| gap < boundary);
            let in_fragments: usize = runs.map(<[u32]>::len).filter(|&length| length <= 6).sum();
            let lightest = gaps.iter().skip(1).filter(|&&gap| gap >= boundary).min();
            match lightest {
                Some(&gap) if in_fragments * 2 > gaps.len() => boundary = TITLE_WEIGHT.min(gap + 1),
                _ => break,
            }
        }
        let spaced =
            empty.windows(10).filter(|rows| rows[9] && rows[..9].iter().any(|&empty| !empty));
        let every_tenth = empty.iter().skip(9).step_by(10).filter(|&&empty| empty).count();
        let chained = (10..empty.len()).filter(|&row| empty[row] && empty[row - 10]).count();
        let grids = empty.len() / 10;
        let has_spacers = spaced.count() > 0
            && ((every_tenth == grids && !empty.len().is_multiple_of(9))
                || (grids > 2 && chained * 2 > grids));
        Self { rows, boundary, has_spacers }
    }
}

struct PendingRow {
    line: u64,
    text: Vec<u8>,
    cells: Row,
    /// The titles and comments before it, with their lines.
    notes: Vec<(u64, Vec<u8>)>,
}

pub struct GridScanner {
    style: GridStyle,
    line: u64,
    gap: u32,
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
            gap: 0,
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
        let in_run = self.gap < self.style.boundary;
        let mid_grid = in_run && !self.run_length.is_multiple_of(9);
        let is_spacer = self.style.has_spacers && self.gap == 0 && self.run_length == 9;
        match self.style.rows.classify(text) {
            GridLine::Row(cells) => self.take_row(text, cells, out)?,
            GridLine::EmptyFields if !is_spacer => self.take_row(text, Ok([0; 9]), out)?,
            GridLine::Number if mid_grid && self.run_length != 10 => {
                let cause = "found a short row, expected 9 cells: a spreadsheet may have stripped its leading zeros";
                self.take_row(text, Err(cause.into()), out)?;
            }
            GridLine::Whole(puzzle) => {
                self.separated = true;
                self.flush(out)?;
                out.push(self.line, text, puzzle.into());
            }
            other => {
                self.gap = self.gap.saturating_add(weight(&other));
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

    fn take_row(&mut self, text: &[u8], cells: Row, out: &mut Gathered) -> Result<(), LineError> {
        let gap = std::mem::take(&mut self.gap);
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
            emit(std::mem::take(&mut self.fragment), out);
            emit(self.run.drain(..9).collect(), out);
        }
        Ok(())
    }

    fn end_run(&mut self, out: &mut Gathered) -> Result<(), LineError> {
        let mut run = std::mem::take(&mut self.run);
        let length = std::mem::take(&mut self.run_length);
        if !length.is_multiple_of(9) && (length > LONGEST_GRID || !self.separated) {
            let cause = anyhow!(
                "found {length} grid rows from here with nothing between the grids, expected a multiple of 9"
            );
            return Err(LineError::at(self.run_line, cause));
        }
        // Titles that start alike show two grids, however few their rows.
        let title_start = |rows: &[PendingRow]| rows.first()?.notes.last()?.1.first().copied();
        let has_own_title =
            title_start(&run).is_some_and(|start| Some(start) == title_start(&self.fragment));
        if has_own_title || self.fragment.len() + run.len() > 9 {
            emit(std::mem::take(&mut self.fragment), out);
        } else if let (true, Some(row)) =
            (self.title_between && !self.fragment.is_empty(), run.first_mut())
        {
            row.cells = Err("found other text before this row, in the middle of a grid".into());
        }
        self.fragment.append(&mut run);
        if self.fragment.len() >= 9 {
            emit(std::mem::take(&mut self.fragment), out);
        }
        Ok(())
    }

    fn flush(&mut self, out: &mut Gathered) -> Result<(), LineError> {
        self.end_run(out)?;
        emit(std::mem::take(&mut self.fragment), out);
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
