//! Tells a grid's rows from the titles, rules and blank lines around them.

use std::ops::Range;

use crate::input::cells::{
    Cell, cell_character, foreign, glance, is_comment, shows_puzzle, unreadable_cell, verdict_of,
};
use crate::input::syntax::fields::Dialect;
use crate::input::syntax::text::{
    has_letter, is_count, is_date, is_empty_row, is_missing_value, span_in, trim,
};
use crate::puzzle::{Puzzle, is_blank};
use crate::text::quoted;

#[derive(Debug, PartialEq, Eq)]
pub enum Line {
    Row(Result<Vec<Cell>, String>),
    /// Nine empty fields: a row, unless the file puts one between grids.
    EmptyFields(Vec<Cell>),
    /// A title, unless it stands in the middle of a grid: then it is a row that lost its blanks.
    Number,
    /// A record on one line, sound or not.
    Whole,
    /// A line drawn across; heavy if with `=`.
    Rule {
        heavy: bool,
    },
    Blank,
    Comment,
    Title,
}

/// How a file writes its rows.
#[derive(Clone, Default)]
pub struct RowStyle {
    /// Whether a `+` is a cell and no part of a frame, and whether a space may be one.
    has_plus_cells: bool,
    has_space_cells: bool,
    delimited: Option<FieldRows>,
    /// The blanks in use. Nine dashes are a row only where a dash is a blank.
    blanks: Vec<u8>,
}

impl RowStyle {
    /// The style that reads most of `lines` as sound rows.
    pub fn detect(lines: &[&[u8]]) -> Self {
        let mut plain = Self { blanks: vec![b'.'], ..Self::default() };
        let short = || lines.iter().filter(|line| line.len() < 60);
        for line in short().take(200).filter(|line| line.iter().any(u8::is_ascii_digit)) {
            if let Line::Row(Ok(cells)) = plain.by_characters(line) {
                let blanks =
                    cells.iter().map(|cell| line[cell.span.start]).filter(|&it| is_blank(it));
                plain.blanks = plain.blanks.iter().copied().chain(blanks).collect();
                plain.blanks.sort_unstable();
                plain.blanks.dedup();
            }
        }
        let rows = |style: &Self| {
            let with_digits = short().filter(|line| line.iter().any(u8::is_ascii_digit));
            with_digits.filter(|line| matches!(style.classify(line), Line::Row(Ok(_)))).count()
        };
        let found = b"|\t;,".iter().filter_map(|&it| FieldRows::detect(lines, it));
        let delimited = found.map(|it| Self { delimited: Some(it), ..plain.clone() });
        let styles = [plain.clone()].into_iter().chain(delimited);
        let usual = styles.max_by_key(rows).unwrap_or_default();
        // One grid that has lost its blanks must not decide this.
        let enough = rows(&usual) * 3 / 2;
        let unusual = [
            Self { has_plus_cells: true, ..plain.clone() },
            Self { has_space_cells: true, ..plain },
        ];
        unusual.into_iter().find(|style| rows(style) > enough).unwrap_or(usual)
    }

    pub fn classify(&self, line: &[u8]) -> Line {
        // Only a row whose first cell became `#` is no comment.
        let is_row = || {
            let cells = self.cells(line, 0);
            cells.len() == 9
                && cells[1..].iter().all(|it| it.digit.is_some() && line[it.span.start] != b'-')
        };
        if is_comment(line) && !is_row() {
            return Line::Comment;
        }
        let by_fields = self.delimited.as_ref().and_then(|it| it.classify(line));
        let by_places = || self.has_space_cells.then(|| by_places(line)).flatten();
        by_fields.or_else(by_places).unwrap_or_else(|| self.by_characters(line))
    }

    /// The cells from `start` on: nine words if they are so, else each character outside the frame.
    fn cells(&self, line: &[u8], start: usize) -> Vec<Cell> {
        let comment = line.windows(2).position(|pair| pair == b" #" || pair == b"\t#");
        let mut characters = characters(line, start..comment.unwrap_or(line.len()).max(start));
        let is_blank = |span: &Range<usize>| self.has_plus_cells && line[span.start] == b'+';
        characters.retain(|(span, it)| {
            !is_frame(*it) || is_blank(span) || line[..span.end].ends_with(b"0e+")
        });
        let words = || characters.chunk_by(|a, b| a.0.end == b.0.start);
        let spans = words().map(|word| word[0].0.start..word[word.len() - 1].0.end);
        let cells: Vec<_> = spans.take(10).map(|span| cell_at(line, span)).collect();
        if cells.len() == 9 && cells.iter().all(|cell| cell.digit.is_some()) {
            return cells;
        }
        characters.into_iter().map(|(span, _)| cell_at(line, span)).collect()
    }

    fn by_characters(&self, line: &[u8]) -> Line {
        if is_missing_value(line) || (verdict_of(line).is_some() && line.len() < 20) {
            return Line::Whole;
        } else if is_empty_row(line) {
            return if line.contains(&b'|') { Line::Rule { heavy: false } } else { Line::Blank };
        } else if line.len() > 80 && glance(line).grid().is_some_and(|grid| grid != Puzzle::BLANK) {
            return Line::Whole;
        }
        // A label, as in `rows[0] = {`, or YAML's `- [` may stand before nine separate cells.
        if let Some(end) = line.iter().rposition(|byte| b":={[".contains(byte))
            && (has_letter(&line[..end]) || trim(&line[..end]) == b"-")
            && let cells = self.cells(line, end + 1)
            && cells.len() == 9
            && cells.iter().all(|cell| cell.digit.is_some())
            && cells.array_windows().all(|[a, b]| a.span.end < b.span.start)
        {
            return Line::Row(Ok(cells));
        }
        let cells = self.cells(line, 0);
        let text = |cell: &Cell| &line[cell.span.clone()];
        let bare: Vec<u8> = cells.iter().flat_map(text).copied().collect();
        let is_row_of_blanks = (5..=10).contains(&cells.len())
            && bare.iter().all(|byte| self.blanks.contains(byte))
            && !line.contains(&b'+');
        let is_stroke = |cell: &Cell| {
            matches!(
                text(cell),
                [b'-' | b'=' | b'_' | b'*' | b'.' | b'~'] | [0xe2, 0x80, 0x90..=0x95]
            )
        };
        if !is_row_of_blanks && cells.iter().all(is_stroke) {
            Line::Rule { heavy: bare.contains(&b'=') }
        } else if let Some(kind) = (cells.len() > 11).then(|| foreign::of_row(line)).flatten() {
            Line::Row(Err(kind.cause()))
        } else if cells.len() > 40 && shows_puzzle(line) {
            Line::Whole
        } else if is_count(&bare)
            && (bare.len() < 5 || (bare.len() < 8 && trim(line).starts_with(&bare)))
        {
            Line::Number
        } else if is_like_a_row(line, &cells) && !is_date(&bare) {
            Line::Row(checked(line, cells))
        } else {
            Line::Title
        }
    }
}

/// The cell that a word is. Any blank counts, since the file's own is chosen later.
fn cell_at(line: &[u8], span: Range<usize>) -> Cell {
    let digit = |character: u8| if character.is_ascii_digit() { character - b'0' } else { 0 };
    Cell { digit: cell_character(&line[span.clone()]).map(digit), span }
}

/// Where a space is a blank, only a cell's place shows it: in a frame, or in a line of nine.
fn by_places(line: &[u8]) -> Option<Line> {
    let is_bar = |(_, it): &(Range<usize>, char)| "|!│┃║".contains(*it);
    let characters = characters(line, 0..line.len());
    let mut parts: Vec<_> = characters.split(is_bar).collect();
    if parts.len() == 5 && [parts[0], parts[4]].concat().iter().all(|(_, it)| *it == ' ') {
        parts = parts[1..4].to_vec();
    }
    let each = 9 / parts.len();
    let mut cells = Vec::new();
    for part in &parts {
        let (first, step) = match part.len() {
            width if width == each => (0, 1),
            width if width == 2 * each + 1 => (1, 2),
            width if width == 3 * each => (1, 3),
            width if width + 1 == 2 * each || width == 2 * each => {
                (usize::from(!cells.is_empty()), 2)
            }
            _ => return None,
        };
        for (at, (span, character)) in part.iter().enumerate() {
            let is_cell = at >= first && (at - first) % step == 0;
            if *character != ' ' && !(is_cell && matches!(character, '1'..='9')) {
                return None;
            }
            cells.extend(is_cell.then(|| cell_at(line, span.clone())));
        }
    }
    (cells.len() == 9).then_some(Line::Row(Ok(cells)))
}

fn characters(line: &[u8], range: Range<usize>) -> Vec<(Range<usize>, char)> {
    let mut characters = Vec::with_capacity(range.len());
    for chunk in line[range].utf8_chunks() {
        let start = span_in(line, chunk.valid().as_bytes()).start;
        let valid = chunk.valid().char_indices();
        characters.extend(valid.map(|(at, it)| (start + at..start + at + it.len_utf8(), it)));
        characters.extend(span_in(line, chunk.invalid()).map(|at| (at..at + 1, '\u{fffd}')));
    }
    characters
}

fn is_frame(character: char) -> bool {
    character.is_whitespace()
        || matches!(character, '|' | '!' | '+' | ':' | ',' | ';' | '"' | '\'' | '\u{feff}' | '\x1a')
        || matches!(character, '[' | ']' | '(' | ')' | '{' | '}' | '\u{2500}'..='\u{257f}')
}

/// Whether a line is a row, sound or not, rather than a title.
fn is_like_a_row(line: &[u8], cells: &[Cell]) -> bool {
    let unreadable = cells.iter().filter(|cell| cell.digit.is_none());
    let unreadable: Vec<_> = unreadable.map(|cell| &line[cell.span.clone()]).collect();
    let commas = || line.iter().filter(|&&byte| byte == b',').count();
    match unreadable[..] {
        // Far more digits than places for them, as in a list of candidates.
        [] if cells.len() > 13 && commas() > 0 && commas() < cells.len() - 5 => false,
        [] => cells.len() >= 5 || commas() >= 8 || (cells.len() == 4 && cells[3].span.start > 5),
        [_] => cells.len() >= 8,
        // A blank that is not the file's, such as `x`.
        [first, ..] => cells.len() == 9 && unreadable.iter().all(|&other| other == first),
    }
}

fn checked(line: &[u8], cells: Vec<Cell>) -> Result<Vec<Cell>, String> {
    match cells.iter().find(|cell| cell.digit.is_none()) {
        _ if cells.len() != 9 => {
            Err(format!("found {} cells in the row {}, expected 9", cells.len(), quoted(line)))
        }
        Some(cell) => Err(unreadable_cell(line, cell, "in the row")),
        None => Ok(cells),
    }
}

/// Rows with one field for each cell, where an empty field is a blank.
#[derive(Clone)]
struct FieldRows {
    dialect: Dialect,
    width: usize,
    /// The fields that are cells; any others must be empty.
    columns: Vec<usize>,
}

impl FieldRows {
    fn detect(lines: &[&[u8]], separator: u8) -> Option<Self> {
        let dialect = Dialect { separator };
        let lines = lines.iter().filter(|line| line.len() < 300 && line.contains(&separator));
        let rows = lines.map(|line| dialect.fields(line).take(40).collect::<Vec<_>>());
        let is_row = |row: &Vec<&[u8]>| {
            (9..40).contains(&row.len()) && row.iter().all(|it| cell_character(it).is_some())
        };
        let mut rows: Vec<_> = rows.filter(is_row).collect();
        rows.sort_by_key(Vec::len);
        let width = rows.get(rows.len() / 2)?.len();
        rows.retain(|row| row.len() == width);

        let used: Vec<_> =
            (0..width).filter(|&at| rows.iter().any(|row| !row[at].is_empty())).collect();
        let border = usize::from(separator == b'|' && width == 11);
        let first = used.last()?.saturating_sub(8).max(border);
        let columns = if used.len() == 9 { used.clone() } else { (first..first + 9).collect() };
        used.iter().all(|at| columns.contains(at)).then_some(Self { dialect, width, columns })
    }

    /// `None` if the line is not a row of fields.
    fn classify(&self, line: &[u8]) -> Option<Line> {
        let fields: Vec<_> = self.dialect.fields(line).take(100).collect();
        let cells =
            || self.columns.iter().map(|&at| cell_at(line, span_in(line, fields[at]))).collect();
        let filled = || fields.iter().filter(|field| !field.is_empty());
        if filled().count() == 0 {
            return (fields.len() == self.width).then(|| Line::EmptyFields(cells()));
        }
        let sound = filled().filter(|field| cell_character(field).is_some()).count();
        let is_one_typo = filled().count() == 1 && filled().all(|field| field.len() == 1);
        if fields.len() < 3 || (sound == 0 && !is_one_typo) {
            return None;
        }
        let is_stray =
            |(at, field): (usize, &&[u8])| !field.is_empty() && !self.columns.contains(&at);
        Some(Line::Row(if fields.len() != self.width || fields.iter().enumerate().any(is_stray) {
            Err(format!(
                "found {} fields in {}, expected {}",
                fields.len(),
                quoted(line),
                self.width
            ))
        } else {
            checked(line, cells())
        }))
    }
}
