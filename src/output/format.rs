//! The result formats, for any operation's schema.

use super::lesson::write_lesson;
use super::page;
use super::value::{Value, write_box, write_fields, write_list};
use crate::logic::Level;
use crate::ops::{Column, ColumnType, Heading, Results, Schema};
use crate::packed::push_row;
use crate::puzzle::check::clash;
use crate::puzzle::claim::Status;
use crate::puzzle::{CELLS, Position, Puzzle};

/// The columns that go with an operation's own.
const LINE: Heading = ("line", ColumnType::Integer);
const PUZZLE: Heading = ("puzzle", ColumnType::Text);
pub(super) const STATUS: Heading = ("status", ColumnType::Text);
const GUESSES: Heading = ("guesses", ColumnType::Integer);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Line,
    Append,
    Csv,
    Tsv,
    Jsonl,
    Json,
    Parquet,
    Grid,
    List,
    Npy,
    Case,
    Text,
    Html,
}

impl Format {
    pub fn name(self) -> &'static str {
        match self {
            Self::Line => "line",
            Self::Append => "append",
            Self::Csv => "csv",
            Self::Tsv => "tsv",
            Self::Jsonl => "jsonl",
            Self::Json => "json",
            Self::Parquet => "parquet",
            Self::Grid => "grid",
            Self::List => "list",
            Self::Npy => "npy",
            Self::Case => "case",
            Self::Text => "text",
            Self::Html => "html",
        }
    }

    pub fn has_named_columns(self) -> bool {
        self.separator().is_some() || self.is_json() || self == Self::Parquet
    }

    pub fn separator(self) -> Option<u8> {
        match self {
            Self::Csv => Some(b','),
            Self::Tsv => Some(b'\t'),
            _ => None,
        }
    }

    /// Whether each row is an object.
    pub fn is_json(self) -> bool {
        matches!(self, Self::Jsonl | Self::Json)
    }

    /// Whether a file can be read only once it is complete.
    pub fn is_read_whole(self) -> bool {
        matches!(self, Self::Json | Self::Npy | Self::Parquet)
    }

    /// What comes before the first row.
    pub fn heading(self, columns: &[Heading]) -> Vec<u8> {
        let mut heading = Vec::new();
        if let Some(separator) = self.separator() {
            write_fields(
                &mut heading,
                separator,
                columns.iter().map(|(name, _)| Value::Word(name)),
            );
        } else if self == Self::Html {
            heading.extend_from_slice(page::HEAD.as_bytes());
        }
        heading
    }

    /// Writes a row of a format with named columns.
    #[inline]
    pub fn write_row<'a>(
        self,
        out: &mut Vec<u8>,
        fields: impl IntoIterator<Item = (&'static str, Value<'a>)>,
    ) {
        let fields = fields.into_iter();
        match self.separator() {
            Some(separator) => write_fields(out, separator, fields.map(|(_, value)| value)),
            None if self.is_json() => self.write_object_with(out, |out| {
                for (key, value) in fields {
                    [b"\"", key.as_bytes(), b"\":"]
                        .iter()
                        .for_each(|part| out.extend_from_slice(part));
                    value.write_json(out);
                    out.push(b',');
                }
            }),
            None => push_row(out, |out| fields.for_each(|(_, value)| value.write_slot(out))),
        }
    }

    /// Writes an object, as a member of a JSON list or else as a line. `fill` adds its own members,
    /// each with a comma after it.
    #[inline]
    pub fn write_object_with<R>(
        self,
        out: &mut Vec<u8>,
        fill: impl FnOnce(&mut Vec<u8>) -> R,
    ) -> R {
        out.extend_from_slice(if self == Self::Json { b",\n{" } else { b"{" });
        let filled = fill(out);
        out.pop_if(|last| *last == b',');
        out.extend_from_slice(if self == Self::Json { b"}" } else { b"}\n" });
        filled
    }

    /// Writes a grid alone, or else the status that stands in its place.
    #[inline]
    pub fn write_grid(self, out: &mut Vec<u8>, grid: Result<&Puzzle, Status>) {
        match (self, grid) {
            (Self::Npy, _) => return out.extend_from_slice(&grid.unwrap_or(&Puzzle::BLANK).0),
            (Self::List, _) => write_list(out, grid.ok()),
            (Self::Grid, Ok(grid)) => write_box(out, grid),
            (Self::Grid, Err(status)) => write_fields(out, b' ', [Value::Word(status.name())]),
            (_, Ok(grid)) => out.extend_from_slice(&grid.to_ascii()),
            (_, Err(status)) => out.extend_from_slice(status.name().as_bytes()),
        }
        out.push(b'\n');
    }
}

/// One row of output.
#[derive(Clone, Copy)]
pub struct ResultRow<'a> {
    pub line: u64,
    pub puzzle: Value<'a>,
    /// The results with the places of the puzzle and the row in them, or why there is no puzzle.
    pub result: Result<(&'a Results, usize, usize), &'a str>,
}

#[derive(Clone)]
pub struct Renderer {
    pub format: Format,
    pub schema: Schema,
    pub with_guesses: bool,
}

impl Renderer {
    pub fn shows_lines(&self) -> bool {
        self.format.is_json()
            || matches!(self.format, Format::Text | Format::Html)
            || self.schema.is_listing
    }

    /// The columns of a table.
    pub fn columns(&self) -> Vec<Heading> {
        let fields = self.fields(ResultRow { line: 0, puzzle: Value::Null, result: Err("") });
        fields.map(|(heading, _)| heading).collect()
    }

    /// The status, if it stands in place of a result.
    #[inline]
    fn failure(&self, row: ResultRow<'_>) -> Option<Status> {
        match row.result {
            Ok((results, puzzle, _)) => Some(results.status[puzzle]).filter(|&it| {
                it == Status::TooMany || (self.schema.can_fail && it != Status::Solved)
            }),
            Err(_) => Some(Status::Invalid),
        }
    }

    #[inline]
    fn status(&self, row: ResultRow<'_>) -> &'static str {
        match self.failure(row) {
            Some(failure) => failure.name(),
            // An explanation lacks its rating only if the limit has cut its steps short.
            None if matches!(self.schema.columns[..], [_, (_, ColumnType::Steps)])
                && matches!(self.value(row, 0), Value::Null) =>
            {
                "unfinished"
            }
            None => Status::Solved.name(),
        }
    }

    #[inline]
    fn value<'a>(&self, row: ResultRow<'a>, column: usize) -> Value<'a> {
        match (row.result, self.failure(row)) {
            (Ok((results, _, at)), None) => Value::in_column(&results.columns[column], at),
            _ => Value::missing(self.schema.columns[column].1),
        }
    }

    /// The result's values, with any failure in place of the first.
    #[inline]
    fn values_or_failure<'a>(&self, row: ResultRow<'a>) -> impl Iterator<Item = Value<'a>> {
        (0..self.schema.columns.len()).map(move |column| match self.failure(row) {
            Some(status) if column == 0 => Value::Word(status.name()),
            _ => self.value(row, column),
        })
    }

    /// The fields of a format with named columns.
    fn fields<'a>(&self, row: ResultRow<'a>) -> impl Iterator<Item = (Heading, Value<'a>)> {
        let Schema { columns, can_fail, is_listing, .. } = &self.schema;
        let line =
            (self.format.is_json() || *is_listing).then_some((LINE, Value::Number(row.line)));
        let status = can_fail.then(|| (STATUS, Value::Word(self.status(row))));
        // In a table a grid stays next to its puzzle.
        let is_last = !self.format.is_json() && !self.schema.has_spread;
        // With no status, a failure shows in the first value, unless that has a type.
        let is_bare = *can_fail || self.format == Format::Parquet;
        let values = self.values_or_failure(row).enumerate();
        let values = values
            .map(move |(at, it)| (columns[at], if is_bare { self.value(row, at) } else { it }));
        let guesses =
            row.result.map_or(0, |(results, at, _)| results.guesses.get(at).copied().unwrap_or(0));
        (line.into_iter().chain([(PUZZLE, row.puzzle)]))
            .chain(status.filter(|_| !is_last))
            .chain(values)
            .chain(status.filter(|_| is_last))
            .chain(self.with_guesses.then_some((GUESSES, Value::Number(guesses))))
    }

    fn named_fields<'a>(
        &self,
        row: ResultRow<'a>,
    ) -> impl Iterator<Item = (&'static str, Value<'a>)> {
        self.fields(row).map(|((name, _), value)| (name, value))
    }

    pub fn write(&self, out: &mut Vec<u8>, row: ResultRow<'_>) {
        let result =
            || self.value(row, 0).grid().ok_or(self.failure(row).unwrap_or(Status::Invalid));
        match self.format {
            Format::Line | Format::Append => {
                let count = if self.failure(row).is_some() { 1 } else { usize::MAX };
                let line = self.schema.is_listing.then_some(Value::Number(row.line));
                write_fields(
                    out,
                    b'\t',
                    line.into_iter()
                        .chain(self.values_or_failure(row).take(count).map(Value::or_dash)),
                );
            }
            Format::Csv | Format::Tsv | Format::Parquet => {
                self.format.write_row(out, self.named_fields(row))
            }
            Format::Jsonl | Format::Json => {
                let is_unsolvable = self.failure(row) == Some(Status::Unsolvable);
                let clash = row.puzzle.grid().filter(|_| is_unsolvable).and_then(clash);
                let error =
                    row.result.err().or(clash.as_deref()).map(|it| ("error", Value::Word(it)));
                let is_guesses = |(name, _): &(&str, Value<'_>)| *name == GUESSES.0;
                let guesses =
                    self.with_guesses.then(|| self.named_fields(row).find(is_guesses)).flatten();
                self.format.write_row(
                    out,
                    self.named_fields(row).filter(|it| !is_guesses(it)).chain(error).chain(guesses),
                );
            }
            Format::Case => {
                out.extend_from_slice(b"{\"input\":");
                write_list(out, row.puzzle.grid());
                out.extend_from_slice(b",\"expected\":");
                write_list(out, result().ok());
                out.extend_from_slice(b"}\n");
            }
            Format::Text | Format::Html => self.write_explanation(out, row),
            Format::Grid | Format::List | Format::Npy => self.format.write_grid(out, result()),
        }
    }

    /// For a result that is a rating and its steps.
    fn write_explanation(&self, out: &mut Vec<u8>, row: ResultRow<'_>) {
        let (summary, ending) = match (self.failure(row), self.value(row, 0)) {
            (Some(failure), _) => (failure.name().into(), None),
            (None, Value::Tenths(se)) => {
                (format!("se {}.{} {}", se / 10, se % 10, Level::of(se)), None)
            }
            (None, _) => (
                "se above --se-limit".into(),
                Some("Unfinished: the puzzle needs a step above --se-limit."),
            ),
        };
        let heading = format!("Line {}: {summary}", row.line);
        let lesson = match (self.failure(row), row.puzzle, self.value(row, 1)) {
            (None, Value::Grid(puzzle), Value::Steps(steps)) => Some((puzzle, steps)),
            _ => None,
        };
        if self.format == Format::Html {
            page::write_heading(out, &heading);
            if let Some((&puzzle, steps)) = lesson {
                page::write_position(out, &puzzle.into(), &[], &[]);
                page::write_steps(
                    out,
                    Position::from(puzzle).scenes(steps, false),
                    page::Singles::InWords,
                );
            }
            ending.into_iter().for_each(|ending| page::write_paragraph(out, ending));
        } else {
            write_fields(out, b' ', [Value::Word(&heading)]);
            lesson.into_iter().for_each(|(puzzle, steps)| write_lesson(out, puzzle, steps));
            ending.into_iter().for_each(|ending| write_fields(out, b' ', [Value::Word(ending)]));
            out.push(b'\n');
        }
    }

    /// The commonest case, where every entry is a puzzle and its row is just a grid. Says whether
    /// it applies.
    pub fn write_grids(&self, out: &mut Vec<u8>, results: &Results) -> bool {
        let (Format::Line, [Column::Grids(grids)], false) =
            (self.format, &results.columns[..], self.schema.is_listing)
        else {
            return false;
        };
        out.reserve(grids.len() * (CELLS + 1));
        for (grid, &status) in grids.iter().zip(&results.status) {
            if status == Status::Solved {
                // In place, since moving a line that was just made stalls on the stores that made it.
                out.extend_from_slice(&[b'\n'; CELLS + 1]);
                if let Some([cells @ .., _]) = out.last_chunk_mut::<{ CELLS + 1 }>() {
                    grid.write_ascii(cells);
                }
            } else {
                out.extend_from_slice(status.name().as_bytes());
                out.push(b'\n');
            }
        }
        true
    }

    /// For `append`: the row's results, which are put in `values`, or why it has none.
    #[inline]
    pub fn results<'v, 'a>(
        &self,
        row: ResultRow<'a>,
        values: &'v mut Vec<Value<'a>>,
    ) -> Result<&'v [Value<'a>], Status> {
        values.clear();
        values.extend((0..self.schema.columns.len()).map(|column| self.value(row, column)));
        self.failure(row).map_or(Ok(values), Err)
    }
}
