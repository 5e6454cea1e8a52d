//! Makes a field of every nine rows.
//!
//! A grid with too few or too many rows is a damaged field, if something marks both of its ends.
//! Damage that hides where a grid ends stops the reading.

use std::sync::Arc;

use anyhow::anyhow;

use super::line::Line;
use super::style::{Style, weight};
use crate::input::cells::{Cell, Value, cell_character, foreign, stencil_of};
use crate::input::rows::{Between, LineError, Place, Scanner, Sink};
use crate::input::source::Bytes;
use crate::input::syntax::lines::{RECORD_LIMIT, RECORD_VIEW, line_end, too_long};
use crate::input::syntax::stencil::Stencil;
use crate::input::syntax::text::is_missing_value;
use crate::puzzle::CELLS;

/// A run of up to this many rows is one grid, sound or not. A longer one must divide by nine.
const LONGEST_GRID: usize = 13;

/// The same where no row is sound, as in a larger puzzle.
const LONGEST_FOREIGN_GRID: usize = 25;

/// This many numbers between two rows may be a count and a title. Any more are short rows.
const NUMBERS_IN_GAP: usize = 2;

/// A character for each cell, or what is wrong with them.
type Cells = Result<[u8; 9], Box<str>>;

struct GridRow {
    line: u64,
    /// The length of its text, with a line end.
    length: usize,
    cells: Cells,
}

/// What has been seen since the last row.
#[derive(Default)]
struct Gap {
    weight: u32,
    numbers: usize,
    has_comment: bool,
    /// The line of a title that promises a grid.
    heading: Option<u64>,
}

#[derive(Default)]
pub struct GridScanner {
    style: Arc<Style>,
    stencil: Stencil,
    line: u64,
    gap: Gap,
    /// The rows that are not yet handed over, and their text.
    rows: Vec<GridRow>,
    text: Vec<u8>,
    /// How many rows have come with no boundary between them, and from which line. Any rows before
    /// those are a short grid, unless this run completes it.
    run_length: usize,
    run_line: u64,
    /// Whether a comment stands above the rows, as their title.
    is_under_comment: bool,
    /// The first line and the rows of the last grid, if it was short and no title promised another.
    short_grid: Option<(u64, usize)>,
}

impl Scanner for GridScanner {
    fn step(&mut self, bytes: &mut Bytes, sink: &mut dyn Sink) -> Result<bool, LineError> {
        let view = bytes.peek(RECORD_VIEW).map_err(|error| LineError::at(self.line, error))?;
        if view.is_empty() {
            self.end_grid(sink)?;
            self.report_lost_grid(sink);
            return Ok(false);
        }
        let fit =
            self.stencil.fit(view).filter(|&end| matches!(view.get(end), Some(b'\n' | b'\r')));
        let line = line_end(view, fit.unwrap_or(0));
        let text = &view[..line.end];
        if fit.is_some() && !self.style.has_spacers && !self.style.is_header(text) {
            self.take_row(text, Ok(self.stencil.characters(text)), sink)?;
        } else if line.end > RECORD_LIMIT {
            return Err(LineError::at(self.line, too_long()));
        } else {
            self.take_line(text, sink)?;
        }
        bytes.skip(line.next);
        self.line += 1;
        Ok(true)
    }
}

impl GridScanner {
    pub fn new(style: Arc<Style>) -> Self {
        Self { style, ..Self::default() }
    }

    fn take_line(&mut self, text: &[u8], sink: &mut dyn Sink) -> Result<(), LineError> {
        let is_mid_grid = !self.run_length.is_multiple_of(9);
        let is_spacer_due = self.style.has_spacers && self.run_length >= 9;
        match if text.is_empty() { Line::Blank } else { self.style.classify(text) } {
            Line::Row(_) if is_spacer_due => {
                let cause = anyhow!(
                    "found no row of empty fields after the nine rows from here, as the other grids have; a row is missing or extra"
                );
                Err(LineError::at(self.run_line, cause))
            }
            Line::Row(cells) => {
                if let Some(stencil) = cells.as_ref().ok().and_then(|it| stencil_of(text, it)) {
                    self.stencil = stencil;
                }
                self.take_row(text, cells.map(|it| characters(text, &it)).map_err(Box::from), sink)
            }
            Line::EmptyFields(cells) if !is_spacer_due => {
                self.take_row(text, Ok(characters(text, &cells)), sink)
            }
            Line::Number
                if (is_mid_grid && self.run_length != 10) || self.gap.numbers == NUMBERS_IN_GAP =>
            {
                let cause = "found a short row, expected 9 cells: its blanks may be spaces, or a spreadsheet may have stripped its leading zeros";
                self.take_row(text, Err(cause.into()), sink)
            }
            Line::Whole if (1..9).contains(&self.run_length) && text.len() < 60 => {
                self.take_row(text, Err("found no row of 9 cells".into()), sink)
            }
            Line::Whole => self.take_whole(text, sink),
            other => self.take_gap(text, &other, sink),
        }
    }

    /// Takes a line that is no part of a grid.
    fn take_gap(&mut self, text: &[u8], line: &Line, sink: &mut dyn Sink) -> Result<(), LineError> {
        self.gap.numbers += usize::from(*line == Line::Number);
        self.gap.has_comment |= *line == Line::Comment;
        self.gap.weight = self.gap.weight.saturating_add(weight(line));
        let is_title = matches!(line, Line::Title | Line::Number);
        let is_boundary = self.gap.weight >= self.style.boundary;
        if *line == Line::Title || (is_boundary && *line == Line::Comment && self.is_under_comment)
        {
            self.end_grid(sink)?;
        } else if is_boundary {
            self.end_run(sink)?;
        }
        // It may be a row that has lost its blanks, so the rows around it make no sound grid.
        if let Some(row) = self.rows.last_mut().filter(|_| *line == Line::Number) {
            row.cells = Err("found a number after this row, in the middle of a grid".into());
        }
        if *line == Line::Title && self.style.is_heading(text) {
            self.report_lost_grid(sink);
            (self.gap.heading, self.short_grid) = (Some(self.line), None);
        }
        if is_title || *line == Line::Comment {
            sink.between(Place::on(self.line, text), Between::Title);
        }
        Ok(())
    }

    fn take_whole(&mut self, text: &[u8], sink: &mut dyn Sink) -> Result<(), LineError> {
        self.end_grid(sink)?;
        (self.gap, self.short_grid) = (Gap::default(), None);
        let place = Place::on(self.line, text);
        if text.iter().any(u8::is_ascii_alphabetic) && !is_missing_value(text) {
            sink.between(place, Between::Label);
        }
        sink.row(place, &Value::Text(text));
        Ok(())
    }

    /// Gives a row to a heading that had no grid under it.
    fn report_lost_grid(&mut self, sink: &mut dyn Sink) {
        if let Some(line) = self.gap.heading.take() {
            sink.row(
                Place::on(line, b""),
                &Value::Damaged(b"", "found a title with no grid under it"),
            );
        }
    }

    #[inline]
    fn take_row(
        &mut self,
        text: &[u8],
        cells: Cells,
        sink: &mut dyn Sink,
    ) -> Result<(), LineError> {
        let gap = std::mem::take(&mut self.gap);
        if self.run_length == 0 {
            self.run_line = self.line;
            self.is_under_comment = gap.has_comment && self.rows.is_empty();
        }
        self.text.extend_from_slice(text);
        self.text.push(b'\n');
        self.rows.push(GridRow { line: self.line, length: text.len() + 1, cells });
        self.run_length += 1;
        if self.is_too_long(self.run_length.min(self.rows.len())) {
            self.hand_over(self.rows.len().saturating_sub(self.run_length), sink)?;
            self.hand_over(9, sink)?;
        }
        Ok(())
    }

    fn is_too_long(&self, rows: usize) -> bool {
        rows > LONGEST_GRID && (rows > LONGEST_FOREIGN_GRID || !are_foreign(&self.rows))
    }

    /// Hands over the grids that are complete at a boundary.
    fn end_run(&mut self, sink: &mut dyn Sink) -> Result<(), LineError> {
        let length = std::mem::take(&mut self.run_length);
        if self.is_too_long(length) && !length.is_multiple_of(9) {
            let cause = anyhow!(
                "found {length} grid rows from here with nothing between the grids, expected a multiple of 9"
            );
            return Err(LineError::at(self.run_line, cause));
        }
        if self.rows.len() > 9 {
            self.hand_over(self.rows.len().saturating_sub(length), sink)?;
        }
        self.hand_over(if self.rows.len() >= 9 { self.rows.len() } else { 0 }, sink)
    }

    /// Hands over all rows, however few.
    fn end_grid(&mut self, sink: &mut dyn Sink) -> Result<(), LineError> {
        self.end_run(sink)?;
        self.hand_over(self.rows.len(), sink)
    }

    /// Makes one field of the first rows, if there are any.
    fn hand_over(&mut self, count: usize, sink: &mut dyn Sink) -> Result<(), LineError> {
        let rows @ [first, ..] = &self.rows[..count] else { return Ok(()) };
        if let Some((line, before)) =
            self.short_grid.take().filter(|(_, before)| before + count <= 9 && !are_foreign(rows))
        {
            let cause = anyhow!(
                "found {before} grid rows from here, and {count} after some other text; cannot tell whether they are one grid or two"
            );
            return Err(LineError::at(line, cause));
        }
        self.short_grid = (count < 9).then_some((first.line, count));
        let length: usize = rows.iter().map(|row| row.length).sum();
        let place = Place::on(first.line, &self.text[..length - 1]);
        match assemble(rows) {
            Ok(cells) => sink.row(place, &Value::Text(&cells)),
            Err(cause) => sink.row(place, &Value::Damaged(place.text, &cause)),
        }
        self.rows.drain(..count);
        self.text.drain(..length);
        Ok(())
    }
}

fn are_foreign(rows: &[GridRow]) -> bool {
    rows.iter().all(|row| row.cells.is_err())
}

fn characters(line: &[u8], cells: &[Cell]) -> [u8; 9] {
    std::array::from_fn(|at| match &line[cells[at].span.clone()] {
        b" " => b' ',
        word => cell_character(word).unwrap_or_default(),
    })
}

fn assemble(rows: &[GridRow]) -> Result<[u8; CELLS], String> {
    if rows.len() != 9 {
        let kind = foreign::by_cell_count(rows.len() * rows.len()).filter(|_| are_foreign(rows));
        return Err(kind.map_or(
            format!("found a grid of {} rows, expected 9", rows.len()),
            foreign::Foreign::cause,
        ));
    }
    let mut grid = [0; CELLS];
    for (cells, row) in grid.as_chunks_mut().0.iter_mut().zip(rows) {
        *cells =
            *row.cells.as_ref().map_err(|cause| format!("on line {}, {cause}", row.line + 1))?;
    }
    Ok(grid)
}
