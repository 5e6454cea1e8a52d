//! Lines with fields. Bare 81-character lines are the case of one field.

mod heading;
mod survey;

use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use anyhow::Result;

use super::by_line::{Cutter, LineLayout, Preamble};
use crate::input::cells::{
    self, Board, Spelling, Value, Watch, is_comment, shows_puzzle, verdict_of,
};
use crate::input::columns::AnswerField;
use crate::input::plan::{Layout, Reader, Record};
use crate::input::request::Role;
use crate::input::source::Opened;
use crate::input::syntax::fields::{Dialect, UNSPLIT};
use crate::input::syntax::lines::{LineEnd, count_line_ends, line_end, lines};
use crate::input::syntax::text::{is_missing_value, span_in, trim};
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
    /// The puzzle's field, from 0, and the fields of answers, the one that is checked first.
    column: usize,
    answers: Vec<AnswerField>,
    /// In an answer file, the field in which each row has its own puzzle.
    own_puzzle: Option<usize>,
    /// The tag in which the checked answers stand.
    tag: Option<String>,
    /// The fields that need no watching, and what to look for in the others.
    known: Vec<usize>,
    watch: Watch,
    /// Whether each row has a title above it.
    has_titles: bool,
    /// How many lines most rows take.
    height: usize,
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

    /// A name for each column, given those of the fields. Bare lines have none.
    fn names(&self, header: Option<&[u8]>, fields: &[String]) -> Vec<String> {
        if let ([_] | [], None, true) = (fields, header, self.merged.is_empty()) {
            return Vec::new();
        }
        let (mut names, own) = (Vec::new(), header.iter().flat_map(|row| self.dialect.fields(row)));
        let own = Vec::from_iter(own.map(|it| String::from_utf8_lossy(it).replace("\"\"", "\"")));
        for field in fields {
            if !self.merged.contains(&names.len()) {
                names.push(field.clone());
                continue;
            }
            for cell in 1..=CELLS {
                names.push(own.get(names.len()).cloned().unwrap_or(format!("{field}_{cell}")));
            }
        }
        names
    }

    fn answer_column(&self) -> Option<usize> {
        self.answers.first().map(|field| field.column)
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
            (!self.answers.is_empty() && !self.widths.contains(&self.width(row)))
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
        let (column, tag) = (self.answer_column(), self.tag.as_deref());
        let field = column.and_then(|column| self.fields(row).nth(column));
        let is_split = column.is_some() && (field.is_some() || self.width(row) > 1);
        if self.role == Role::Answers && !is_split {
            return Value::Text(row).claim(reader, tag);
        }
        let claim = match field.unwrap_or_default() {
            // As in `puzzle:2`, where a solver gives only its count of solutions.
            [] if self.dialect.separator == b':' => reader.claim(row),
            field => Value::Text(field).claim(reader, tag),
        };
        if claim != Claim::Missing
            || tag.is_some()
            || self.answers.iter().take(1).any(|it| !it.is_truth)
        {
            return claim;
        }
        self.fields(row).find_map(verdict_of).unwrap_or(claim)
    }

    /// Looks for grids in the fields that are not read.
    fn watch(&self, row: &[u8], reader: &cells::Reader, record: &mut Record) {
        for (at, field) in self.fields(row).enumerate() {
            let unread = match at {
                _ if at == self.column && self.watch.puzzles => {
                    reader.second_puzzle(Value::Text(field))
                }
                _ if self.known.contains(&at) => None,
                _ => reader.watch(Value::Text(field), self.watch),
            };
            if let Some(grid) = unread {
                record.pass_over(&grid, || format!("column {}", at + 1));
            }
            if row.len() - span_in(row, field).end < CELLS {
                break;
            }
        }
    }

    /// Whether the fields after a puzzle that starts its row need no watching.
    #[inline]
    fn has_no_other_board(&self, rest: &[u8], is_second_known: bool) -> bool {
        let ends_field = rest.get(CELLS + 1).is_none_or(|&byte| byte == self.dialect.separator);
        rest.len() <= CELLS || (is_second_known && ends_field && rest.len() <= 2 * CELLS)
    }

    /// Whether a row could be a title: it has no trace of a record.
    fn is_wordy(&self, row: &[u8]) -> bool {
        let is_failure = |field| is_missing_value(field) || verdict_of(field).is_some();
        !shows_puzzle(row) && !self.fields(row).any(is_failure)
    }

    /// The end of the row at `start`. A quote is a stray one if it would swallow two or more lines
    /// that are all sound rows.
    fn quoted_end(&self, text: &[u8], start: usize) -> LineEnd {
        let is_stray = |quoted: &[u8]| {
            let mut lines = lines(quoted).filter(|line| !line.is_empty());
            let count =
                lines.by_ref().take(50).map_while(|it| self.is_sound_row(it).then_some(())).count();
            count == 50
                || (count >= 2 && count == self::lines(quoted).filter(|it| !it.is_empty()).count())
        };
        self.dialect.row_end(text, start, is_stray)
    }

    /// The end of a row of the usual height that has lost a quote, if one starts here. Its lines
    /// would otherwise each be a record.
    fn end_without_quote(&self, text: &[u8], start: usize) -> Option<LineEnd> {
        let is_tall = |start: usize| {
            count_line_ends(&text[start..self.quoted_end(text, start).end]) + 1
                == self.height as u64
        };
        if self.height == 1 || is_tall(start) {
            return None;
        }
        let (first, mut last) = (line_end(text, start), start);
        for _ in 1..self.height {
            last = Some(line_end(text, last).next).filter(|&it| it < text.len() && !is_tall(it))?;
        }
        let end = line_end(text, last);
        let is_odd = |part: Range<usize>| memchr::memchr_iter(b'"', &text[part]).count() % 2 == 1;
        // Otherwise this is a row of one line, above the damaged one.
        let has_outer_quote = is_odd(start..first.end) || is_odd(last..end.end);
        (is_odd(start..end.end) && has_outer_quote).then_some(end)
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

    fn record(&self, row: &[u8], reader: &mut cells::Reader) -> Record {
        let claim =
            if self.role == Role::Puzzles { Claim::Missing } else { self.claim(row, reader) };
        let mut record = match self.role {
            Role::Answers => Record::answer(claim),
            _ => Record::new(self.puzzle(row, reader), claim),
        };
        if let Some(field) = self.own_puzzle.and_then(|at| self.fields(row).nth(at)) {
            // Where an answer is its whole line, an unfinished one may stand in that place.
            let puzzle = reader.puzzle(field).ok().and_then(Given::into_grid);
            let is_answer = self.answers.is_empty() && puzzle.as_ref() == record.claim.grid();
            record.extras().own_puzzle = puzzle.filter(|it| !is_answer && !it.is_full());
        }
        for (place, AnswerField { column, tag, .. }) in self.answers.iter().enumerate().skip(1) {
            let field = self.fields(row).nth(*column).unwrap_or_default();
            record.extras().claims.push((place, Value::Text(field).claim(reader, tag.as_deref())));
        }
        let has_room = row.len() > 2 * CELLS || (self.watch.puzzles && record.given.is_err());
        if has_room && self.watch != Watch::NOTHING {
            if record.given.is_ok() && lines(row).skip(1).any(|line| self.is_sound_row(line)) {
                record.extras().asides.push(Aside::QuotedRow);
            } else {
                self.watch(row, reader, &mut record);
            }
        }
        record
    }

    /// The header again, however it is quoted, and perhaps with more or fewer names at its end.
    fn is_header(&self, row: &[u8]) -> bool {
        let mut pairs = self.fields(row).zip(&self.header);
        !self.header.is_empty()
            && pairs.all(|(field, name)| field.eq_ignore_ascii_case(name))
            && self.width(row) >= self.header.len().min(2)
    }

    fn is_title(&self, row: &[u8]) -> bool {
        self.has_titles && self.is_wordy(row)
    }

    fn is_comment(&self, row: &[u8]) -> bool {
        is_comment(row) && !(self.has_hashes && matches!(trim(row), [b'#', b'!'..=b'~', ..]))
    }

    fn may_span_lines(&self, text: &[u8]) -> bool {
        self.height > 1 || (self.has_quoting && self.dialect.may_span_lines(text))
    }

    fn row_end(&self, text: &[u8], start: usize) -> LineEnd {
        let line = line_end(text, start);
        if !self.may_span_lines(&text[start..line.end]) || self.is_comment(&text[start..line.end]) {
            return line;
        }
        self.end_without_quote(text, start).unwrap_or_else(|| self.quoted_end(text, start))
    }

    /// Unquoted rows that start with their puzzle, in digits and dots.
    #[inline(never)]
    fn take_plain(&self, text: &[u8], mut start: usize, batch: &mut Batch) -> usize {
        let is_common = self.spelling == Spelling::Common && self.merged.is_empty();
        if self.role != Role::Puzzles || self.column != 0 || !is_common {
            return start;
        }
        let separator = if *self.widths.end() > 1 { self.dialect.separator } else { UNSPLIT };
        let (may_be_full, is_second_known) = (self.answers.is_empty(), self.known.contains(&1));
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
                    if rest.get(stop) == Some(&b'"')
                        || !self.has_no_other_board(&rest[..stop], is_second_known)
                    {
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
        let fields = self.fields(row).filter(|field| field.len() >= CELLS - 1);
        let boards: Vec<_> = fields.flat_map(|field| self.spelling.boards(row, field)).collect();
        if boards.is_empty() { self.spelling.boards(row, row) } else { boards }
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
