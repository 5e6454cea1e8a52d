//! Groups rows into grids of nine, so that a damaged grid does not shift the ones after it.

use std::collections::VecDeque;

use anyhow::anyhow;

use super::line::Line;
use super::style::{Style, TITLE_WEIGHT, weight};
use crate::input::cells::{self, Value, claim_of, foreign, stencil_of};
use crate::input::layout::sequential::{Gatherer, Scanner};
use crate::input::plan::{LineError, Record};
use crate::input::request::Role;
use crate::input::source::Bytes;
use crate::input::syntax::lines::{RECORD_LIMIT, RECORD_VIEW, line_end, too_long};
use crate::input::syntax::stencil::Stencil;
use crate::input::syntax::text::is_missing_value;
use crate::puzzle::Puzzle;
use crate::puzzle::claim::Claim;
use crate::record::Given;

/// A run of up to this many rows is one grid, sound or not. A longer one must divide by nine.
const LONGEST_GRID: usize = 13;

/// This many numbers between two rows may be a count and a title. Any more are short rows.
const NUMBERS_IN_GAP: usize = 2;

/// Notes wait for the grid before them, but only up to this many bytes.
const NOTES_HELD: usize = 64 << 10;

type Digits = Result<[u8; 9], Box<str>>;

struct GridRow {
    line: u64,
    /// The length of its text, with a line end.
    length: usize,
    digits: Digits,
    /// The first byte of the title just above it.
    title: Option<u8>,
}

/// What has been seen since the last row.
#[derive(Default)]
struct Gap {
    weight: u32,
    numbers: usize,
    has_spacer: bool,
    /// The line of a title that promises a grid.
    heading: Option<u64>,
    title: Option<u8>,
    /// How many more rows belong to a puzzle of another kind.
    foreign_rows: usize,
}

#[derive(Default)]
pub struct GridScanner {
    style: Style,
    reader: cells::Reader,
    stencil: Stencil,
    line: u64,
    gap: Gap,
    /// The rows that are not yet in a record, and their text.
    rows: Vec<GridRow>,
    text: Vec<u8>,
    /// The titles and comments among them, each with its line and whether it is a comment.
    notes: VecDeque<(u64, Vec<u8>, bool)>,
    note_bytes: usize,
    /// How many of the rows are a short earlier run, which the current one may complete.
    fragment: usize,
    /// Whether a title stands between the two.
    title_between: bool,
    run_length: usize,
    run_line: u64,
    /// Whether anything has been seen that separates grids.
    separated: bool,
}

impl Scanner for GridScanner {
    fn step(&mut self, bytes: &mut Bytes, out: &mut Gatherer) -> Result<bool, LineError> {
        let view = bytes.peek(RECORD_VIEW).map_err(|error| LineError::at(self.line, error))?;
        if view.is_empty() {
            self.report_lost_grid(out)?;
            return self.flush(out).map(|()| false);
        }
        let fit =
            self.stencil.fit(view).filter(|&end| matches!(view.get(end), Some(b'\n' | b'\r')));
        let line = line_end(view, fit.unwrap_or(0));
        let text = &view[..line.end];
        if fit.is_some() && !self.style.has_spacers && !self.style.is_header(text) {
            self.take_row(text, Ok(self.stencil.digits(text)), out)?;
        } else if line.end > RECORD_LIMIT {
            return Err(LineError::at(self.line, too_long()));
        } else {
            self.take_line(text, out)?;
        }
        bytes.skip(line.next);
        self.line += 1;
        Ok(true)
    }
}

impl GridScanner {
    pub fn new(style: Style) -> Self {
        Self { reader: cells::Reader::new(style.rows.spelling), style, ..Self::default() }
    }

    fn take_line(&mut self, text: &[u8], out: &mut Gatherer) -> Result<(), LineError> {
        let mid_grid = self.gap.weight < self.style.boundary && !self.run_length.is_multiple_of(9);
        let is_short_row =
            (mid_grid && self.run_length != 10) || self.gap.numbers == NUMBERS_IN_GAP;
        let is_spacer_due = self.style.has_spacers && !self.gap.has_spacer && self.run_length >= 9;
        match if text.is_empty() { Line::Blank } else { self.style.classify(text) } {
            Line::Row(cells) => {
                if let Some(stencil) = cells.as_ref().ok().and_then(|it| stencil_of(text, it)) {
                    self.stencil = stencil;
                }
                if is_spacer_due {
                    self.end_short_grid(out);
                }
                let digits = cells.map(|it| std::array::from_fn(|at| it[at].digit.unwrap_or(0)));
                self.take_row(text, digits.map_err(Box::from), out)?;
            }
            Line::EmptyFields(_) if !is_spacer_due => self.take_row(text, Ok([0; 9]), out)?,
            Line::Number if is_short_row => {
                let cause = "found a short row, expected 9 cells: its blanks may be spaces, or a spreadsheet may have stripped its leading zeros";
                self.take_row(text, Err(cause.into()), out)?;
            }
            Line::Foreign(..) | Line::Whole
                if mid_grid && self.run_length < 9 && text.len() < 60 =>
            {
                self.take_row(text, Err("found no row of 9 cells".into()), out)?;
            }
            Line::Foreign(..) if self.gap.foreign_rows > 0 => self.gap.foreign_rows -= 1,
            Line::Foreign(kind, rows) => {
                self.take_whole(text, Record::new(Err(kind.cause()), claim_of(text)), out)?;
                self.gap.foreign_rows = rows - 1;
            }
            Line::Whole => {
                let record = Record::alone(out.role, Value::Text(text), &mut self.reader);
                self.take_whole(text, record, out)?;
            }
            other => {
                if other == Line::Title && self.style.is_heading(text) {
                    self.report_lost_grid(out)?;
                    self.gap.heading = Some(self.line);
                }
                self.gap.has_spacer |= matches!(other, Line::EmptyFields(_));
                self.gap.numbers += usize::from(other == Line::Number);
                self.gap.weight = self.gap.weight.saturating_add(weight(&other));
                self.separated |= other == Line::Title;
                if matches!(other, Line::Title | Line::Number | Line::Comment) {
                    self.notes.push_back((self.line, text.to_vec(), other != Line::Title));
                    (self.gap.title, self.note_bytes) =
                        (Some(text[0]), self.note_bytes + text.len() + 1);
                }
                if self.note_bytes > NOTES_HELD {
                    self.flush(out)?;
                }
            }
        }
        Ok(())
    }

    fn take_whole(
        &mut self,
        text: &[u8],
        record: Record,
        out: &mut Gatherer,
    ) -> Result<(), LineError> {
        (self.separated, self.gap) = (true, Gap { weight: self.gap.weight, ..Gap::default() });
        self.flush(out)?;
        if text.iter().any(u8::is_ascii_alphabetic) && !is_missing_value(text) {
            out.label(text);
        }
        out.record(self.line, text, record);
        Ok(())
    }

    /// Gives a record to a heading that had no grid under it.
    fn report_lost_grid(&mut self, out: &mut Gatherer) -> Result<(), LineError> {
        if let Some(line) = self.gap.heading.take() {
            self.flush(out)?;
            let given = Err("found a title with no grid under it".into());
            out.record(line, b"", Record::new(given, Claim::Missing));
        }
        Ok(())
    }

    /// After two rows where a spacer was due, takes the last empty row for a short grid's spacer.
    fn end_short_grid(&mut self, out: &mut Gatherer) {
        let run = &self.rows[self.fragment..];
        if self.run_length == 10
            && let Some(spacer) = run.iter().rposition(|row| row.digits == Ok([0; 9]))
        {
            self.emit(self.fragment, out);
            self.emit(spacer.max(1), out);
            self.discard(spacer.min(1));
            (self.run_length, self.separated) = (self.rows.len(), true);
        }
    }

    #[inline]
    fn take_row(
        &mut self,
        text: &[u8],
        digits: Digits,
        out: &mut Gatherer,
    ) -> Result<(), LineError> {
        let Gap { weight, title, .. } = std::mem::take(&mut self.gap);
        if weight >= self.style.boundary && self.run_length > 0 {
            self.separated = true;
            self.end_run(out)?;
            self.title_between = weight >= TITLE_WEIGHT;
        }
        if self.run_length == 0 {
            self.run_line = self.line;
        }
        self.text.extend_from_slice(text);
        self.text.push(b'\n');
        self.rows.push(GridRow { line: self.line, length: text.len() + 1, digits, title });
        (self.run_length, self.note_bytes) = (self.run_length + 1, 0);
        if self.rows.len() - self.fragment > LONGEST_GRID {
            self.emit(self.fragment, out);
            self.emit(9, out);
        }
        Ok(())
    }

    fn end_run(&mut self, out: &mut Gatherer) -> Result<(), LineError> {
        let mut length = std::mem::take(&mut self.run_length);
        // A spacer before a whole grid is all that is left of another.
        if self.style.has_spacers && length == 10 && self.rows[self.fragment].digits == Ok([0; 9]) {
            self.emit(self.fragment, out);
            self.emit(1, out);
            length = 9;
        }
        if !length.is_multiple_of(9) && (length > LONGEST_GRID || !self.separated) {
            let cause = anyhow!(
                "found {length} grid rows from here with nothing between the grids, expected a multiple of 9"
            );
            return Err(LineError::at(self.run_line, cause));
        }
        // Titles that start alike show two grids, however few their rows.
        let title = |at: usize| {
            let start = self.rows.get(at)?.title;
            start.filter(|&start| start == b'#' || start.is_ascii_alphabetic() || !start.is_ascii())
        };
        let has_own_title = title(self.fragment).is_some() && title(self.fragment) == title(0);
        if has_own_title || self.rows.len() > 9 {
            self.emit(self.fragment, out);
        } else if self.title_between
            && self.fragment > 0
            && let Some(row) = self.rows.get_mut(self.fragment)
        {
            row.digits = Err("found other text before this row, in the middle of a grid".into());
        }
        self.fragment = self.rows.len();
        if self.fragment >= 9 {
            self.emit(self.fragment, out);
        }
        Ok(())
    }

    fn flush(&mut self, out: &mut Gatherer) -> Result<(), LineError> {
        self.end_run(out)?;
        self.emit(self.fragment, out);
        self.emit_notes(u64::MAX, out);
        self.note_bytes = 0;
        Ok(())
    }

    fn emit_notes(&mut self, before: u64, out: &mut Gatherer) {
        while let Some((line, text, is_comment)) = self.notes.pop_front_if(|note| note.0 < before) {
            if is_comment {
                out.commented(line, &text, self.reader.spelling);
                out.title(line, &text);
            } else {
                out.words(line, &text);
            }
        }
    }

    fn discard(&mut self, count: usize) {
        let length: usize = self.rows.drain(..count).map(|row| row.length).sum();
        self.text.drain(..length);
        self.fragment = self.fragment.saturating_sub(count);
    }

    /// Makes one record of the first rows, if there are any.
    fn emit(&mut self, count: usize, out: &mut Gatherer) {
        let Some(last) = self.rows[..count].last() else { return };
        self.emit_notes(last.line, out);
        let rows = &self.rows[..count];
        let text = &self.text[..rows.iter().map(|row| row.length).sum::<usize>() - 1];
        let grid = assemble(rows);
        let claim = match &grid {
            _ if out.role != Role::Answers => Claim::Missing,
            Ok(grid) => Claim::Grid(*grid),
            Err(_) => claim_of(text),
        };
        out.record(rows[0].line, text, Record::new(grid.map(Given::Grid), claim));
        self.discard(count);
    }
}

fn assemble(rows: &[GridRow]) -> Result<Puzzle, String> {
    if rows.len() != 9 {
        let is_narrow = rows.iter().all(|row| row.digits.is_err());
        let kind = foreign::by_cell_count(rows.len() * rows.len()).filter(|_| is_narrow);
        return Err(kind.map_or(
            format!("found a grid of {} rows, expected 9", rows.len()),
            foreign::Foreign::cause,
        ));
    }
    let mut puzzle = Puzzle::BLANK;
    for (digits, row) in puzzle.0.as_chunks_mut().0.iter_mut().zip(rows) {
        *digits =
            *row.digits.as_ref().map_err(|cause| format!("on line {}, {cause}", row.line + 1))?;
    }
    Ok(puzzle)
}
