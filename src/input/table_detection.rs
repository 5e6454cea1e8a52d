//! Works out a table's separator, header and columns from a sample.

use anyhow::Result;

use super::board::look_of_field;
use super::cells::{Look, has_puzzle_remains, unwrapped};
use super::columns::{self, Choice, Column, is_known_name, is_puzzle_name, mentions_puzzle};
use super::foreign::content_lines;
use super::lines::split_by;
use super::preamble::Preamble;
use super::table::Table;
use super::text::{SEPARATORS, is_comment, is_count, is_date, is_empty_row};
use crate::puzzle::{CELLS, is_cell};

/// Looking at more rows would only slow the start.
const ROWS_SEARCHED: usize = 5000;
const ROWS_TALLIED: usize = 200;

/// What the sample looks like when split by one separator.
pub struct Survey {
    table: Table,
    columns: Vec<Column>,
    /// Rows seen, rows with a puzzle, and rows with only what is left of one.
    pub rows: usize,
    pub sound_rows: usize,
    pub damaged_rows: usize,
    /// Puzzles that fill their field exactly, and sound rows with several fields.
    exact_fields: usize,
    split_rows: usize,
    first_sound_row: Vec<Vec<u8>>,
}

impl Survey {
    /// The survey by the separator that explains the sample best.
    pub fn best(sample: &[u8]) -> Self {
        let first = Self::by(SEPARATORS[0], sample);
        SEPARATORS[1..].iter().fold(first, |best, &separator| {
            let other = Self::by(separator, sample);
            if other.merit() > best.merit() { other } else { best }
        })
    }

    fn merit(&self) -> [usize; 4] {
        let unsolved = self.columns.iter().map(|column| column.unsolved).max().unwrap_or(0);
        let damaged = self.columns.iter().map(|column| column.damaged).sum();
        // One damaged line must not change how the sound ones are split.
        [
            unsolved,
            self.exact_fields,
            self.split_rows,
            if self.sound_rows == 0 { damaged } else { 0 },
        ]
    }

    fn by(separator: u8, sample: &[u8]) -> Self {
        // Until the width is known, no quote can be told to be a stray one.
        let splitter = Table { separator, widths: 0..=0, ..Table::bare() };
        let mut survey = Self {
            table: splitter.clone(),
            columns: Vec::new(),
            rows: 0,
            sound_rows: 0,
            damaged_rows: 0,
            exact_fields: 0,
            split_rows: 0,
            first_sound_row: Vec::new(),
        };
        let rows = split_by(sample, |text, start| splitter.row_end(text, start));
        let rows = rows.filter(|(_, row)| !is_empty_row(row) && !is_comment(row));
        for (_, row) in rows.take(ROWS_SEARCHED) {
            survey.tally(row);
            if survey.sound_rows == ROWS_TALLIED {
                break;
            }
        }
        survey
    }

    fn tally(&mut self, row: &[u8]) {
        self.rows += 1;
        let fields: Vec<_> = self.table.fields(row).collect();
        let mut looks: Vec<_> = fields.iter().map(|field| look_of_field(field)).collect();
        // What is empty or dotted just before a lone solution is what is left of its puzzle.
        if let [Look::Other, Look::Full] = looks[..]
            && (fields[0].is_empty() || fields[0].iter().filter(|&&byte| byte == b'.').count() > 1)
        {
            looks[0] = Look::Damaged;
        }
        if looks.iter().all(|&look| look == Look::Other) {
            return;
        }
        let width = fields.len();
        self.columns.resize(self.columns.len().max(width), Column::default());
        for ((column, &look), field) in self.columns.iter_mut().zip(&looks).zip(&fields) {
            column.tally(look);
            let is_sound = matches!(look, Look::Unsolved | Look::Full);
            self.exact_fields += usize::from(is_sound && unwrapped(field).len() == CELLS);
        }
        if looks.contains(&Look::Unsolved) {
            let (least, most) = self.table.widths.clone().into_inner();
            self.table.widths = if least == 0 { width } else { least.min(width) }..=most.max(width);
        } else if !looks.contains(&Look::Full) {
            self.damaged_rows += 1;
            return;
        }
        if self.sound_rows == 0 {
            self.first_sound_row = fields.iter().map(|field| field.to_vec()).collect();
        }
        self.sound_rows += 1;
        self.split_rows += usize::from(width > 1);
    }

    /// Finds the header and the first record, and picks the columns.
    pub fn settle(self, sample: &[u8], choice: Option<&Choice>) -> Result<(Table, Preamble)> {
        let Self { mut table, mut columns, first_sound_row, .. } = self;
        if *table.widths.end() == 0 {
            table.widths = columns.len().max(1)..=columns.len().max(1);
        }
        columns.truncate(*table.widths.end());
        columns.resize(*table.widths.end(), Column::default());
        table.column = columns::pick(&columns, None)?.puzzle;

        // Whatever stands above a header that names the puzzle is a title.
        let mut above_header = content_lines(sample)
            .take_while(|row| !has_puzzle_remains(row))
            .any(|row| table.fields(row).nth(table.column).is_some_and(is_puzzle_name));
        let mut names = Vec::new();
        let preamble = Preamble::find(
            sample,
            |text, start| table.row_end(text, start),
            |row| {
                let fields: Vec<_> = table.fields(row).collect();
                let is_chosen_name = matches!((choice, &fields[..]), (Some(Choice::Name(name)), [only]) if name.as_bytes() == *only);
                let is_labelled = first_sound_row
                    .get(..table.column)
                    .is_some_and(|label| has_label_like(&fields, label));
                if is_chosen_name || is_header(&table, &fields, &names, is_labelled) {
                    above_header &= !fields.iter().any(|name| is_puzzle_name(name));
                    names = fields.iter().map(|name| name.to_vec()).collect();
                    return false;
                }
                has_puzzle_remains(row)
                    || (!above_header && (is_labelled || is_broken_record(&table, &fields, &names)))
            },
        );

        columns.resize(columns.len().max(names.len()), Column::default());
        for (column, name) in columns.iter_mut().zip(&names) {
            column.name.clone_from(name);
        }
        let picked = columns::pick(&columns, choice)?;
        (table.column, table.solution_column, table.names) =
            (picked.puzzle, picked.solution, names);
        table.is_chosen = choice.is_some();
        Ok((table, preamble))
    }
}

fn has_letter(field: &[u8]) -> bool {
    field.iter().any(|byte| byte.is_ascii_alphabetic() || !byte.is_ascii())
}

/// Whether a row before the first record is a header, and no worse than the one in `names`.
fn is_header(table: &Table, fields: &[&[u8]], names: &[Vec<u8>], is_labelled: bool) -> bool {
    if fields.iter().any(|field| look_of_field(field) != Look::Other) {
        return false;
    }
    let filled = || fields.iter().filter(|field| !field.is_empty());
    // pandas numbers the columns that have no names.
    let is_numbered =
        filled().enumerate().all(|(index, field)| *field == index.to_string().as_bytes());
    match fields {
        [name] => {
            let is_identifier = name.contains(&b'_') && !name.contains(&b' ');
            *table.widths.start() == 1
                && (is_puzzle_name(name) || (is_identifier && mentions_puzzle(name)))
        }
        // The words of a title are fields too, when spaces separate them.
        _ if table.separator == b' ' && !table.widths.contains(&fields.len()) => {
            fields.iter().all(|field| is_known_name(field))
        }
        _ if fields.get(table.column).is_some_and(|name| is_puzzle_name(name)) => true,
        _ if names.iter().any(|name| is_known_name(name)) || *table.widths.end() == 1 => false,
        [b"", b"0"] => true,
        _ => {
            filled().count() >= 2
                && (is_numbered || (!is_labelled && filled().all(|field| has_letter(field))))
        }
    }
}

/// Whether a row starts with a number or a hash like `label`, which stands before the first puzzle.
fn has_label_like(fields: &[&[u8]], label: &[Vec<u8>]) -> bool {
    let Some(own) = fields.get(..label.len()) else { return false };
    let (own, label) = (&own.concat()[..], &label.concat()[..]);
    let number = |text: &[u8]| str::from_utf8(text).ok()?.parse::<u32>().ok();
    match (number(own), number(label)) {
        (Some(own), Some(next)) => fields.len() > 1 && own.checked_add(1) == Some(next),
        _ => {
            let is_alike =
                |(a, b): (&u8, &u8)| a == b || (a.is_ascii_hexdigit() && b.is_ascii_hexdigit());
            own.len() == label.len()
                && own.iter().zip(label).all(is_alike)
                && own.iter().any(u8::is_ascii_digit)
                && !is_date(own)
        }
    }
}

/// Whether a row with no trace of a whole puzzle is a record all the same. Skipping a record would
/// shift every answer, so doubt goes this way.
fn is_broken_record(table: &Table, fields: &[&[u8]], names: &[Vec<u8>]) -> bool {
    let is_stub = |field: &[u8]| {
        let strangers = field.iter().filter(|&&byte| !is_cell(byte)).count();
        let telling = field.iter().filter(|byte| byte.is_ascii_digit() || **byte == b'.').count();
        telling > 0 && strangers * 10 <= field.len() && !is_count(field) && !is_date(field)
    };
    let filled = fields.iter().filter(|field| !field.is_empty()).count();
    let has_number =
        fields.iter().any(|field| !has_letter(field) && field.iter().any(u8::is_ascii_digit));
    let fits = fields.len() > 1 && table.widths.contains(&fields.len()) && table.separator != b' ';
    let is_under_header = names.get(table.column).is_some_and(|name| is_puzzle_name(name))
        && match fields {
            [word] => has_letter(word) && !word.contains(&b' '),
            _ => fields.iter().any(|field| has_letter(field)) && table.separator != b' ',
        };
    fields.get(table.column).is_some_and(|field| is_stub(field))
        || is_under_header
        || (names.len() > 1 && has_number)
        || (fits && filled > 1 && has_number && !fields.iter().any(|field| is_date(field)))
}
