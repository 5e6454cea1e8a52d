//! What a sample shows about the lines between a file's grids.
//!
//! The lines between two rows make a *gap*, with a weight. The sample shows which weights occur
//! inside a grid, as between bands; any heavier gap ends a *run* of rows.

use super::line::{Line, RowStyle};
use crate::input::cells::{Fit, glance};
use crate::input::syntax::text::trim;

pub const TITLE_WEIGHT: u32 = 1000;

const PANDAS_HEADER: &[u8] = b"0,1,2,3,4,5,6,7,8";

pub fn weight(line: &Line) -> u32 {
    match line {
        Line::Row(_) => 0,
        Line::Rule { heavy: false } => 1,
        Line::Rule { heavy: true } => 3,
        Line::Blank | Line::Comment | Line::EmptyFields(_) => 10,
        Line::Title | Line::Number | Line::Whole => TITLE_WEIGHT,
    }
}

#[derive(Clone, Default)]
pub struct Style {
    pub rows: RowStyle,
    /// The lightest gap that ends a run.
    pub boundary: u32,
    /// Whether a row of empty fields follows each grid, as when a spreadsheet saved a blank line.
    pub has_spacers: bool,
    /// Whether the first line numbers the columns from 0, as pandas does.
    has_header: bool,
    /// The first grid's title without its number, if it has one such as `Grid 01`.
    heading: Option<Vec<u8>>,
    /// How many such titles the sample has, how many sound rows, and how many puzzles on one line.
    headings: usize,
    sound_rows: usize,
    wholes: usize,
    /// Whether those lines have further fields.
    has_fields: bool,
}

impl Style {
    pub fn detect(lines: &[&[u8]]) -> Self {
        let rows = RowStyle::detect(lines);
        let kinds: Vec<_> = lines.iter().map(|line| (*line, rows.classify(line))).collect();
        // The gap before each row, and whether the row is all empty fields.
        let (mut gaps, mut empty, mut gap) = (Vec::new(), Vec::new(), 0);
        for (_, kind) in &kinds {
            if matches!(kind, Line::Row(_) | Line::EmptyFields(_)) {
                gaps.push(std::mem::take(&mut gap));
                empty.push(matches!(kind, Line::EmptyFields(_)));
            } else {
                gap = TITLE_WEIGHT.min(gap + weight(kind));
            }
        }
        let has_header = lines.first().is_some_and(|line| trim(line) == PANDAS_HEADER)
            && (!gaps.len().is_multiple_of(9) || lines[1..].contains(&lines[0]));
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
        let above =
            kinds.iter().take_while(|(_, kind)| !matches!(kind, Line::Row(_) | Line::Whole));
        let title = above.filter(|(_, kind)| *kind == Line::Title).last();
        let heading = title.and_then(|(line, _)| without_number(line));
        let has_spacers = has_spacers(&empty);
        let mut style =
            Self { rows, boundary, has_spacers, has_header, heading, ..Self::default() };
        for (line, kind) in &kinds {
            style.headings += usize::from(*kind == Line::Title && style.is_heading(line));
            style.sound_rows += usize::from(matches!(kind, Line::Row(Ok(_))));
            if let Some(fit) = (*kind == Line::Whole).then(|| glance(line).fit()).flatten() {
                style.wholes += 1;
                style.has_fields |= fit != Fit::Exact && line.iter().any(|it| b",;\t".contains(it));
            }
        }
        style
    }

    pub fn has_boards(&self) -> bool {
        self.sound_rows >= 5 || self.wholes > 0
    }

    pub fn is_tall(&self) -> bool {
        self.sound_rows >= 5 && self.sound_rows >= self.wholes * 9
    }

    pub fn is_titled(&self) -> bool {
        self.wholes > 1 && self.headings >= self.wholes && !self.has_fields
    }

    pub fn is_header(&self, line: &[u8]) -> bool {
        self.has_header && trim(line) == PANDAS_HEADER
    }

    pub fn classify(&self, line: &[u8]) -> Line {
        if self.is_header(line) { Line::Comment } else { self.rows.classify(line) }
    }

    /// Whether a title is like the first grid's, and so promises a grid.
    pub fn is_heading(&self, title: &[u8]) -> bool {
        self.heading.is_some() && without_number(title) == self.heading
    }
}

/// Whether every tenth row is empty, but for damage. `empty` has a flag for each row.
fn has_spacers(empty: &[bool]) -> bool {
    let (grids, divides) = (empty.len() / 10, empty.len().is_multiple_of(9));
    let follows_a_grid = empty.windows(10).any(|rows| rows[9] && rows[..9].contains(&false));
    let is_regular = empty.iter().skip(9).step_by(10).all(|&empty| empty);
    // Sparse grids have some empty rows ten apart by chance.
    let by_chance = empty.iter().filter(|&&empty| empty).count().pow(2) / empty.len().max(1);
    let chained =
        empty.windows(11).filter(|rows| rows[0] && rows[10]).count().saturating_sub(by_chance);
    follows_a_grid
        && if divides {
            grids > 2 && chained * 2 > grids
        } else {
            is_regular || chained * 2 >= grids
        }
}

/// A title of words and a number, less its digits.
fn without_number(title: &[u8]) -> Option<Vec<u8>> {
    let (digits, rest): (Vec<u8>, Vec<u8>) =
        trim(title).iter().partition(|byte| byte.is_ascii_digit());
    (!digits.is_empty() && rest.iter().any(u8::is_ascii_alphabetic)).then_some(rest)
}
