//! Lines with fields. Bare 81-character lines are the case of one field.

mod heading;
mod survey;

use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use anyhow::Result;

use super::by_line::{Cutter, LineLayout, Preamble};
use crate::input::cells::{self, Board, Spelling, is_comment, or_verdict};
use crate::input::names;
use crate::input::plan::{Layout, Reader, Record};
use crate::input::request::Role;
use crate::input::source::Opened;
use crate::input::syntax::fields::{Dialect, UNSPLIT};
use crate::input::syntax::lines::{LineEnd, line_end, lines};
use crate::input::syntax::text::{span_in, trim};
use crate::puzzle::claim::Claim;
use crate::puzzle::{CELLS, Puzzle};
use crate::record::{Aside, Batch, Content, Entry, Given};
pub use survey::{bare, propose};

#[derive(Clone)]
struct Table {
    role: Role,
    spelling: Spelling,
    dialect: Dialect,
    /// Whether the sample has fields or quotes, so that later rows may have quoted line breaks.
    has_quoting: bool,
    /// Columns that hold one cell each. Every 81 of them count as one field.
    merged: Range<usize>,
    /// Whether rows may start with `#`.
    has_hashes: bool,
    /// The puzzle's field and its answer's, from 0.
    column: usize,
    answer_column: Option<usize>,
    /// Whether the user chose the puzzle's field, which may then hold solutions.
    is_chosen: bool,
    /// How many fields the sample's sound rows had.
    widths: RangeInclusive<usize>,
    /// The header's fields, or nothing.
    header: Vec<Vec<u8>>,
    preamble: Preamble,
}

impl Table {
    fn fields<'a>(&self, row: &'a [u8]) -> impl Iterator<Item = &'a [u8]> + use<'a> {
        let (mut fields, merged) = (self.dialect.fields(row).enumerate(), self.merged.clone());
        std::iter::from_fn(move || {
            let (at, first) = fields.next()?;
            let rest = if merged.contains(&at) { CELLS - 1 } else { 0 };
            let last = fields.by_ref().take(rest).last().map_or(first, |(_, last)| last);
            Some(&row[span_in(row, first).start..span_in(row, last).end])
        })
    }

    fn width(&self, row: &[u8]) -> usize {
        self.fields(row).count()
    }

    fn puzzle(&self, row: &[u8], reader: &mut cells::Reader) -> Result<Given, String> {
        let number = self.column + 1;
        let wrong_width = || {
            format!(
                "found {} field(s), expected the puzzle in field {number} of {}",
                self.width(row),
                self.widths.end()
            )
        };
        let field = self.fields(row).nth(self.column).ok_or_else(wrong_width);
        let given = match field.and_then(|field| reader.puzzle(field)) {
            // Between spaces, the words before the puzzle may be any number.
            Err(cause) if self.dialect.separator == b' ' && self.column > 0 && !self.is_chosen => {
                let is_unsolved = self.spelling.look(row).is_unsolved();
                return if is_unsolved { reader.puzzle(row) } else { Err(cause) };
            }
            given => given?,
        };
        let has_moved = || {
            (self.answer_column.is_some() && !self.widths.contains(&self.width(row)))
                || self.fields(row).any(|field| self.spelling.look(field).is_unsolved())
        };
        if !self.merged.is_empty() && !self.widths.contains(&self.width(row)) {
            Err(format!("found {} fields, unlike the other rows", self.dialect.fields(row).count()))
        } else if matches!(&given, Given::Grid(grid) if grid.is_full())
            && !self.is_chosen
            && has_moved()
        {
            Err(format!(
                "found a solution in field {number}, expected the puzzle: fields have moved"
            ))
        } else if self.is_two_rows(row) {
            Err("found two records in one line, expected a line end between them".into())
        } else {
            Ok(given)
        }
    }

    fn claim(&self, row: &[u8], reader: &mut cells::Reader) -> Claim {
        let field = self.answer_column.and_then(|column| self.fields(row).nth(column));
        let is_split = self.answer_column.is_some() && (field.is_some() || self.width(row) > 1);
        if self.role == Role::Answers && !is_split {
            return reader.claim(row);
        }
        let claim = reader.claim(field.unwrap_or_default());
        // As in `puzzle:2`, where a solver gives only its count of solutions.
        if self.dialect.separator == b':' && field.is_none_or(<[u8]>::is_empty) {
            return or_verdict(Claim::Count, self.fields(row));
        }
        or_verdict(claim, self.fields(row))
    }

    /// Whether a solution runs into the next puzzle, as when `cat` meets no last line end.
    #[inline]
    fn is_two_rows(&self, row: &[u8]) -> bool {
        let is_joint = |field: &[u8]| {
            field.len() == 2 * CELLS
                && field.chunks(CELLS).all(|it| self.spelling.plain(it).is_some())
        };
        row.len() > 3 * CELLS && self.fields(row).any(is_joint)
    }

    fn is_sound_row(&self, line: &[u8]) -> bool {
        let field = self.fields(line).nth(self.column).map(|field| self.spelling.unwrap(field));
        field.and_then(|field| self.spelling.plain(field)).is_some()
            && self.widths.contains(&self.width(line))
    }
}

impl LineLayout for Table {
    fn role(&self) -> Role {
        self.role
    }

    fn spelling(&self) -> Spelling {
        self.spelling
    }

    fn preamble(&self) -> &Preamble {
        &self.preamble
    }

    fn record(&self, row: &[u8], reader: &mut cells::Reader, batch: &mut Batch) -> Record {
        if self.role == Role::Answers {
            return Record::answer(self.claim(row, reader));
        }
        let given = self.puzzle(row, reader);
        let is_unsolved = |text: &[u8]| self.spelling.look(text).is_unsolved();
        if row.len() > 2 * CELLS && given.is_ok() {
            if lines(row).skip(1).any(|line| self.is_sound_row(line)) {
                batch.asides.push((Aside::QuotedRow, batch.lines));
            } else if *self.widths.end() == 1
                && self.spelling.plain(&trim(row)[..CELLS.min(trim(row).len())]).is_some()
                && is_unsolved(&trim(row)[CELLS..])
            {
                batch.asides.push((Aside::SecondPuzzle, batch.lines));
            }
        }
        let claim = if self.role == Role::Pairs { self.claim(row, reader) } else { Claim::Missing };
        Record { given, claim }
    }

    /// The header again, however it is quoted, or another with its names in the same places.
    fn is_header(&self, row: &[u8]) -> bool {
        let mut fields = self.fields(row);
        let matches = |name: &Vec<u8>| fields.next().unwrap_or_default().eq_ignore_ascii_case(name);
        let is_like_it = || match self.role {
            Role::Answers => self.width(row) > 1 && heading::names_answers(row),
            _ => self.fields(row).nth(self.column).is_some_and(names::is_puzzle),
        };
        !self.header.is_empty() && (self.header.iter().all(matches) || is_like_it())
    }

    fn is_comment(&self, row: &[u8]) -> bool {
        is_comment(row) && !(self.has_hashes && matches!(trim(row), [b'#', b'!'..=b'~', ..]))
    }

    fn may_span_lines(&self, text: &[u8]) -> bool {
        self.has_quoting && self.dialect.may_span_lines(text)
    }

    /// A quote is a stray one if it would swallow two or more lines that are all sound rows.
    fn row_end(&self, text: &[u8], start: usize) -> LineEnd {
        let line = line_end(text, start);
        if !self.may_span_lines(&text[start..line.end]) || self.is_comment(&text[start..line.end]) {
            return line;
        }
        let is_stray = |quoted: &[u8]| {
            let mut lines = lines(quoted).filter(|line| !line.is_empty());
            let count =
                lines.by_ref().take(50).map_while(|it| self.is_sound_row(it).then_some(())).count();
            count == 50
                || (count >= 2 && count == self::lines(quoted).filter(|it| !it.is_empty()).count())
        };
        self.dialect.row_end(text, start, is_stray)
    }

    /// Unquoted rows that start with their puzzle, in digits and dots.
    #[inline(never)]
    fn take_plain(&self, text: &[u8], mut start: usize, batch: &mut Batch) -> usize {
        let is_common = self.spelling == Spelling::Common && self.merged.is_empty();
        if self.role != Role::Puzzles || self.column != 0 || !is_common {
            return start;
        }
        let separator = if *self.widths.end() > 1 { self.dialect.separator } else { UNSPLIT };
        let may_be_full = self.answer_column.is_none();
        if batch.entries.is_empty() {
            let rows = text.len() / (CELLS * self.widths.end().min(&2) + 1) + 1;
            batch.entries.reserve(rows);
            batch.puzzles.reserve(rows);
        }
        if may_be_full {
            start = take_bare_lines(text, start, batch);
        }
        while let Some((cells, &[after, ..])) = text[start..].split_first_chunk() {
            let LineEnd { end, next } = match after {
                b'\n' => LineEnd { end: start + CELLS, next: start + CELLS + 1 },
                b'\r' => line_end(text, start + CELLS),
                _ if after == separator => {
                    let rest = &text[start + CELLS..];
                    let stop = memchr::memchr3(b'\n', b'\r', b'"', rest).unwrap_or(rest.len());
                    let end = start + CELLS + stop;
                    if rest.get(stop) == Some(&b'"') || self.is_two_rows(&text[start..end]) {
                        break;
                    }
                    line_end(text, end)
                }
                _ => break,
            };
            batch.puzzles.push(Puzzle::BLANK);
            let Some(puzzle) = batch.puzzles.last_mut() else { break };
            if !puzzle.read_common(cells)
                || !((may_be_full && end == start + CELLS) || !puzzle.is_full())
            {
                batch.puzzles.pop();
                break;
            }
            batch.push(batch.lines, start..end, Content::Sound);
            (start, batch.lines) = (next, batch.lines + 1);
        }
        start
    }
}

impl Layout for Table {
    fn reader(self: Arc<Self>, input: Opened) -> Result<Box<dyn Reader>> {
        Ok(Cutter::boxed(self, input))
    }

    fn boards(&self, row: &[u8]) -> Vec<Board> {
        let board = |field: &[u8]| {
            let offset = span_in(row, field).start;
            Some(self.spelling.board(field).ok()?.shifted(|at| at + offset))
        };
        let board_in = |column| self.fields(row).nth(column).and_then(board);
        let puzzle = board_in(self.column).or_else(|| board(row));
        puzzle.into_iter().chain(self.answer_column.and_then(board_in)).collect()
    }

    fn missing_fields(&self, row: &[u8]) -> usize {
        if self.header.len() > 1 { self.header.len().saturating_sub(self.width(row)) } else { 0 }
    }
}

/// Takes lines of just 81 digits and dots from `start` on, and says where they end.
fn take_bare_lines(text: &[u8], start: usize, batch: &mut Batch) -> usize {
    const WIDTH: usize = CELLS + 1;
    let (lines, before) = (text[start..].as_chunks::<WIDTH>().0, batch.puzzles.len());
    let mut taken = 0;
    // Room is made in growing steps, so that little is wasted where there are few such lines.
    while lines.get(taken).is_some_and(|line| line[CELLS] == b'\n') {
        let step = (taken + 1).min(64).min(lines.len() - taken);
        batch.puzzles.resize(before + taken + step, Puzzle::BLANK);
        let mut pairs = batch.puzzles[before + taken..].iter_mut().zip(&lines[taken..]);
        let other = pairs
            .position(|(puzzle, [cells @ .., end])| !puzzle.read_common(cells) | (*end != b'\n'));
        taken += other.unwrap_or(step);
        if other.is_some() {
            break;
        }
    }
    batch.puzzles.truncate(before + taken);
    batch.entries.extend((0..taken).map(|at| {
        let start = (start + at * WIDTH) as u32;
        Entry {
            line: batch.lines + at as u64,
            span: start..start + CELLS as u32,
            content: Content::Sound,
        }
    }));
    batch.lines += taken as u64;
    start + taken * WIDTH
}
