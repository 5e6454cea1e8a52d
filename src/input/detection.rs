//! Decides a file's layout from its first MiB.

use anyhow::{Result, bail};

use super::board;
use super::bytes::Bytes;
use super::cells::{Look, has_puzzle_remains};
use super::columns::{Choice, mentions_solution};
use super::fields::fields;
use super::foreign::{self, content_lines};
use super::grid_rows::RowStyle;
use super::grid_style::GridStyle;
use super::json::{Selector, holds_puzzle, is_collection, opening, value_of_line};
use super::layout::Layout;
use super::lines::{RECORD_VIEW, line_end, lines, whole_lines};
use super::lists::{Item, ListScanner};
use super::preamble::Preamble;
use super::table::Table;
use super::table_detection::Survey;
use super::text::{is_comment, trim};
use super::value::{self, Value};

/// How many records, or lines of grids, have a say.
const RECORDS_SAMPLED: usize = 200;
const GRID_LINES_SAMPLED: usize = 2000;

/// `sample` is the file's first [`RECORD_VIEW`] bytes, or all of a shorter file.
pub fn detect(sample: &[u8], choice: Option<&Choice>) -> Result<Layout> {
    let text = if sample.len() < RECORD_VIEW { sample } else { &sample[..whole_lines(sample)] };
    if let Some(layout) = value_lines(text, choice)? {
        return Ok(layout);
    }
    if let Some(layout) = lists(sample, choice)? {
        return Ok(layout);
    }
    if content_lines(text).next().is_none() {
        if lines(text).any(|line| line.split(|&byte| byte == b'#').any(has_puzzle_remains))
            && text.len() == sample.len()
        {
            bail!("found no puzzle: every line that has one starts with `#`, as a comment does");
        }
        return Ok(Layout::Table(Table::bare(), Preamble::default()));
    }

    let survey = Survey::best(text);
    if survey.sound_rows * 2 <= survey.rows {
        let lines: Vec<_> =
            lines(text).skip_while(|line| is_comment(line)).take(GRID_LINES_SAMPLED).collect();
        let (style, grid_rows) = RowStyle::detect(&lines);
        if grid_rows >= 5 && grid_rows >= survey.sound_rows * 9 {
            if choice.is_some() {
                bail!("it holds grids of nine rows, which have no column to choose");
            }
            return Ok(Layout::Grids(GridStyle::detect(style, &lines)));
        }
    }
    if survey.sound_rows == 0 {
        if let Some(kind) = foreign::other_puzzles(text) {
            return refuse(kind);
        }
        // A few titles may stand over damaged puzzles, but a page of prose may not.
        if survey.damaged_rows == 0 || survey.rows > survey.damaged_rows * 2 + 4 {
            bail!("found no puzzle: it seems to be {}", foreign::describe(text));
        }
    }
    let (table, preamble) = survey.settle(text, choice)?;
    Ok(Layout::Table(table, preamble))
}

fn refuse<T>(kind: &str) -> Result<T> {
    bail!("it seems to hold {kind} puzzles; only 9x9 puzzles of 81 cells are supported")
}

/// Refuses a sample whose records are all boards of another size.
fn select(records: &[Value<'_>], choice: Option<&Choice>) -> Result<Option<Selector>> {
    let kind_of = |record: &Value<'_>| match record {
        Value::Object(members) => members.iter().find_map(|(_, member)| board::other_kind(member)),
        board => board::other_kind(board),
    };
    let selector = Selector::detect(records, choice)?;
    let is_sound = |record: &Value<'_>| {
        selector.as_ref().is_some_and(|selector| selector.read(record).is_ok())
    };
    match records.first().and_then(kind_of) {
        Some(kind) if !records.iter().any(is_sound) => refuse(kind),
        _ => Ok(selector),
    }
}

/// Recognises a file in which at least half of the lines are each a whole record.
fn value_lines(text: &[u8], choice: Option<&Choice>) -> Result<Option<Layout>> {
    let is_record =
        |line: &[u8]| opening(line).is_some() || has_puzzle_remains(line) || trim(line) == b"null";
    let lines = content_lines(text).skip_while(|line| !is_record(line));
    let lines: Vec<_> = lines.filter(|line| trim(line) != b"null").take(RECORDS_SAMPLED).collect();
    // Lines such as `Output: [[...]]` are no records, and the list scanner passes over them.
    let is_solution = |line: &&[u8]| opening(line).is_some_and(|at| mentions_solution(&line[..at]));
    if lines.iter().any(is_solution) {
        return Ok(None);
    }
    // A comma after a value shows that a list encloses the lines.
    let whole = lines.iter().filter(|line| opening(line).is_some() && !trim(line).ends_with(b","));
    let mut records: Vec<_> = whole.filter_map(|line| value_of_line(line).ok()).collect();
    let is_row = lines.len() > 1;
    records.retain(|record| holds_puzzle(record) && !is_collection(record, is_row));
    if records.is_empty() || records.len() * 2 < lines.len() {
        return Ok(None);
    }
    let preamble = Preamble::find(text, line_end, is_record);
    Ok(select(&records, choice)?.map(|selector| Layout::ValueLines(selector, preamble)))
}

/// Recognises a file in which a list or object opens before any other kind of record.
fn lists(sample: &[u8], choice: Option<&Choice>) -> Result<Option<Layout>> {
    let mut lines = content_lines(sample).take(RECORDS_SAMPLED);
    let first = lines.find(|line| opening(line).is_some() || has_puzzle_remains(line));
    // Lists may also be the fields of a table.
    let has_board_field = |line: &[u8]| {
        b"\t;|,".iter().any(|&separator| {
            let fields: Vec<_> =
                fields(line, separator).filter(|field| !field.is_empty()).take(2).collect();
            fields.len() == 2
                && fields[0].starts_with(b"[")
                && value::parse(fields[0]).end == Ok(fields[0].len())
                && fields.iter().any(|field| board::look_of_field(field) != Look::Other)
        })
    };
    if first.and_then(opening).is_none() || first.is_some_and(has_board_field) {
        return Ok(None);
    }
    let (mut scanner, mut bytes, mut texts) =
        (ListScanner::new(), Bytes::from(sample.to_vec()), Vec::new());
    let mut outcome = Ok(true);
    while matches!(outcome, Ok(true)) && texts.len() < RECORDS_SAMPLED {
        outcome = scanner.step(&mut bytes, &mut |_, text, item| {
            if matches!(item, Item::Record(_)) {
                texts.push(text.to_vec());
            }
        });
    }
    if outcome.is_err() {
        // Keep what broke off, so that the scanner gets to report it with its line.
        let rest = bytes.peek(RECORD_VIEW)?;
        texts.push(rest[opening(rest).unwrap_or(0)..].to_vec());
    }
    let records: Vec<_> = texts.iter().map(|text| value::parse(text).value).collect();
    Ok(select(&records, choice)?.map(Layout::Lists))
}
