//! Tells a grid's rows from the titles, rules and blank lines around them.

use super::cells::{self, EXPECTED_CELL};
use super::fields::fields;
use super::text::{is_comment, is_count, is_date, is_empty_row, quoted, quoted_character, trim};
use crate::puzzle::{Puzzle, digit_of, is_blank, is_cell};

pub type Row = Result<[u8; 9], String>;

#[derive(Debug, PartialEq, Eq)]
pub enum GridLine {
    Row(Row),
    /// Nine empty fields: a row, unless the file puts one between grids.
    EmptyFields,
    /// A title, unless it stands in the middle of a grid: then it is a row that lost its blanks.
    Number,
    /// A record on one line.
    Whole(Result<Puzzle, String>),
    /// A line drawn across; heavy if with `=`.
    Rule {
        heavy: bool,
    },
    Blank,
    Comment,
    Title,
}

/// Rows with one field for each cell, where an empty field is a blank.
#[derive(Clone)]
struct Delimited {
    separator: u8,
    width: usize,
    /// The fields that are cells; any others must be empty.
    columns: Vec<usize>,
}

/// How a file writes its rows.
#[derive(Clone)]
pub struct RowStyle {
    delimited: Option<Delimited>,
    /// The blanks in use. Nine dashes are a row only where a dash is a blank.
    blanks: Vec<u8>,
}

impl RowStyle {
    /// The style that reads most of `lines` as sound rows, and how many.
    pub fn detect(lines: &[&[u8]]) -> (Self, usize) {
        let mut blanks = vec![b'.'];
        for cells in lines.iter().map(|line| undecorated(line)) {
            if cells.len() == 9
                && cells.iter().all(|&byte| is_cell(byte))
                && cells.iter().any(u8::is_ascii_digit)
            {
                blanks.extend(cells.into_iter().filter(|&byte| is_blank(byte)));
                blanks.sort_unstable();
                blanks.dedup();
            }
        }
        let delimited =
            [b'|', b'\t', b';', b','].map(|separator| Delimited::detect(lines, separator));
        let styles = [None].into_iter().chain(delimited.into_iter().flatten().map(Some));
        let scored = styles.map(|delimited| {
            let style = Self { delimited, blanks: blanks.clone() };
            let is_sound = |line: &&&[u8]| matches!(style.classify(line), GridLine::Row(Ok(_)));
            let rows = lines.iter().filter(is_sound).count();
            (style, rows)
        });
        scored.max_by_key(|&(_, rows)| rows).expect("the plain style is always tried")
    }

    pub fn classify(&self, line: &[u8]) -> GridLine {
        let is_row_with_hash = |cells: Vec<u8>| {
            cells.len() == 9 && cells[1..].iter().all(|&byte| is_cell(byte) && byte != b'-')
        };
        if is_comment(line) && !is_row_with_hash(undecorated(line)) {
            return GridLine::Comment;
        }
        let by_fields = self.delimited.as_ref().and_then(|delimited| delimited.classify(line));
        by_fields.unwrap_or_else(|| self.classify_characters(line))
    }

    fn classify_characters(&self, line: &[u8]) -> GridLine {
        if is_empty_row(line) {
            return if line.contains(&b'|') {
                GridLine::Rule { heavy: false }
            } else {
                GridLine::Blank
            };
        }
        if let Some(puzzle) = cells::read(line).filter(|&puzzle| puzzle != Puzzle::BLANK) {
            return GridLine::Whole(Ok(puzzle));
        }
        let cells = undecorated(line);
        let is_blanks = cells.iter().all(|byte| self.blanks.contains(byte));
        let is_row_of_blanks =
            is_blanks && (5..=10).contains(&cells.len()) && !line.contains(&b'+');
        if !is_row_of_blanks && cells.iter().all(|byte| b"-=_*.~".contains(byte)) {
            return GridLine::Rule { heavy: cells.contains(&b'=') };
        }
        let is_status = matches!(trim(line), b"multiple" | b"unsolvable" | b"invalid");
        if is_status || (cells.len() > 40 && cells::has_puzzle_remains(line)) {
            GridLine::Whole(Err(cells::fault(line)))
        } else if is_count(&cells)
            && (cells.len() < 5 || (cells.len() < 8 && trim(line).starts_with(&cells)))
        {
            GridLine::Number
        } else if is_like_a_row(line, &cells) {
            GridLine::Row(read_row(line, cells.chunks(1)))
        } else {
            GridLine::Title
        }
    }
}

/// Whether a line is a row, sound or not, rather than a title. `cells` is the line undecorated.
fn is_like_a_row(line: &[u8], cells: &[u8]) -> bool {
    let strangers: Vec<_> = cells.iter().filter(|&&byte| !is_cell(byte)).collect();
    match strangers[..] {
        _ if is_date(cells) => false,
        [] => cells.len() >= 5 || line.iter().filter(|&&byte| byte == b',').count() >= 8,
        [_] => cells.len() >= 8,
        // A blank that we do not know, such as `x`.
        [first, ..] => cells.len() == 9 && strangers.iter().all(|&other| other == first),
    }
}

impl Delimited {
    fn detect(lines: &[&[u8]], separator: u8) -> Option<Self> {
        let rows = lines.iter().map(|line| fields(line, separator).take(40).collect::<Vec<_>>());
        let is_row =
            |row: &Vec<&[u8]>| row.len() >= 9 && row.iter().all(|field| cell_of(field).is_some());
        let mut rows: Vec<_> = rows.filter(is_row).collect();
        rows.sort_by_key(Vec::len);
        let width = rows.get(rows.len() / 2)?.len();
        rows.retain(|row| row.len() == width);

        let used: Vec<_> =
            (0..width).filter(|&at| rows.iter().any(|row| !row[at].is_empty())).collect();
        let border = usize::from(separator == b'|' && width == 11);
        let first = used.last()?.saturating_sub(8).max(border);
        let columns = if used.len() == 9 { used.clone() } else { (first..first + 9).collect() };
        used.iter().all(|at| columns.contains(at)).then_some(Self { separator, width, columns })
    }

    /// `None` if the line is not a row of fields.
    fn classify(&self, line: &[u8]) -> Option<GridLine> {
        let fields: Vec<_> = fields(line, self.separator).take(100).collect();
        let filled = || fields.iter().filter(|field| !field.is_empty());
        if filled().count() == 0 {
            return (fields.len() == self.width).then_some(GridLine::EmptyFields);
        }
        let sound = filled().filter(|field| cell_of(field).is_some()).count();
        let is_one_typo = filled().count() == 1 && filled().all(|field| field.len() == 1);
        if fields.len() < 3 || (sound == 0 && !is_one_typo) {
            return None;
        }
        let is_stray =
            |(at, field): (usize, &&[u8])| !field.is_empty() && !self.columns.contains(&at);
        Some(GridLine::Row(
            if fields.len() != self.width || fields.iter().enumerate().any(is_stray) {
                Err(format!(
                    "found {} fields in {}, expected {}",
                    fields.len(),
                    quoted(line),
                    self.width
                ))
            } else {
                read_row(line, self.columns.iter().map(|&at| fields[at]))
            },
        ))
    }
}

/// A cell's digit. pandas writes a column that has empty fields as floats.
fn cell_of(field: &[u8]) -> Option<u8> {
    match field {
        [] => Some(0),
        [byte] | [byte @ b'0'..=b'9', b'.', b'0'] => digit_of(*byte),
        _ => None,
    }
}

fn read_row<'a>(line: &[u8], cells: impl ExactSizeIterator<Item = &'a [u8]>) -> Row {
    if cells.len() != 9 {
        return Err(format!("found {} cells in the row {}, expected 9", cells.len(), quoted(line)));
    }
    let mut row = [0; 9];
    for (digit, cell) in row.iter_mut().zip(cells) {
        let found = || if cell.len() == 1 { quoted_character(cell) } else { quoted(cell) };
        let fault = || format!("found {} in the row {}, {EXPECTED_CELL}", found(), quoted(line));
        *digit = cell_of(cell).ok_or_else(fault)?;
    }
    Ok(row)
}

/// The line without spaces, frames and a trailing comment. Other non-ASCII characters become `?`.
fn undecorated(line: &[u8]) -> Vec<u8> {
    let comment = line.windows(2).position(|pair| pair == b" #" || pair == b"\t#");
    let text = String::from_utf8_lossy(&line[..comment.unwrap_or(line.len())]);
    let is_frame = |&character: &char| {
        character.is_whitespace()
            || "|!+:,;[]()\"'\u{feff}\x1a".contains(character)
            || ('\u{2500}'..='\u{257f}').contains(&character)
    };
    text.chars()
        .filter(|c| !is_frame(c))
        .map(|c| if c.is_ascii() { c as u8 } else { b'?' })
        .collect()
}
