//! Reads runs as rows, and stacks those that belong together as a *block*.

use super::runs::{Cue, Lead, Run, Unit};
use crate::puzzle::CELLS;

pub type Nine = [u8; 9];

/// A run of fewer cells is no attempt at a row.
const SHORTEST_ROW: usize = 7;
/// So many lone digits with hardly a word between them are a grid, in a form that cannot be read.
const DENSE_DIGITS: usize = 72;
/// Rows with more words between them have nothing to do with each other.
const MOST_WORDS_BETWEEN: usize = 30;

#[derive(Clone, Copy)]
pub struct Row {
    /// Its cells, if it has nine.
    pub cells: Option<Nine>,
    /// Its first digit and the nine cells after that, which may be the row's number and the row.
    numbered: Option<(u8, Nine)>,
    size: usize,
    lead: Lead,
    line: usize,
    end: usize,
}

impl Row {
    /// Whether it counts upwards, as the numbers of columns do.
    pub fn is_counting(&self) -> bool {
        self.cells.is_some_and(|cells| cells.array_windows().all(|[a, b]| a + 1 == *b))
    }

    /// Its cells, with or without a number before them.
    pub fn any_cells(&self) -> Option<Nine> {
        self.cells.or(self.numbered.map(|(_, cells)| cells))
    }

    fn style(&self) -> (Option<Unit>, bool) {
        (self.lead.unit, self.lead.is_worded)
    }
}

pub struct Block {
    /// At least one.
    pub rows: Vec<Row>,
    /// Whether words stand between its rows.
    pub is_scattered: bool,
}

impl Block {
    pub fn unit(&self) -> Option<Unit> {
        self.rows[self.rows.len() / 2].lead.unit
    }

    pub fn cue(&self) -> Option<Cue> {
        self.rows[0].lead.cue
    }

    pub fn size(&self) -> usize {
        self.rows.iter().map(|row| row.size).sum()
    }

    pub fn end(&self) -> usize {
        self.rows[self.rows.len() - 1].end
    }

    /// Its rows, if `split` finds in each a number that counts up from 0 or 1.
    fn without_numbers(&self, split: impl Fn(&Row) -> Option<(u8, Nine)>) -> Option<Vec<Nine>> {
        let (first, _) = split(&self.rows[0]).filter(|&(number, _)| number <= 1)?;
        let rows = self.rows.iter().zip(first..=9);
        rows.map(|(row, place)| Some(split(row).filter(|it| it.0 == place)?.1)).collect()
    }

    /// Whether words stand before its first row, in the same line.
    pub fn is_worded(&self) -> bool {
        self.rows[0].lead.is_worded
    }

    /// Its cells, if it is nine rows of nine.
    pub fn cells(&self) -> Option<[u8; CELLS]> {
        let number_first = |row: &Row| row.numbered;
        let number_last = |row: &Row| {
            let (first, mut cells) = row.numbered?;
            cells.rotate_right(1);
            Some((std::mem::replace(&mut cells[0], first), cells))
        };
        let rows = (self.without_numbers(number_first))
            .or_else(|| self.without_numbers(number_last))
            .or_else(|| self.rows.iter().map(|row| row.cells).collect())?;
        rows.concat().try_into().ok().filter(|_| self.rows.len() == 9)
    }
}

pub fn of(runs: Vec<Run>) -> Vec<Block> {
    let mut blocks = Vec::<Block>::new();
    let mut last_height = 0;
    for piece in pieces(rows(runs)) {
        let (height, lead) = (piece.len(), piece[0].lead);
        let piece = Block { rows: piece, is_scattered: false };
        // A grid may be written in bands, or with a remark under each row.
        let is_continued = |block: &&mut Block| {
            let is_near = !lead.is_apart
                || lead.words <= 1
                || (height == last_height && lead.words <= MOST_WORDS_BETWEEN);
            block.rows.len() < 9 + usize::from(block.rows[0].is_counting())
                && height < 9
                && last_height < 9
                && (block.unit() == piece.unit() || !lead.is_apart)
                && lead.cue != Some(Cue::Revises)
                && is_near
        };
        match blocks.last_mut().filter(is_continued) {
            Some(block) => {
                block.rows.extend(piece.rows);
                block.is_scattered |= lead.is_apart && lead.words > 0;
            }
            None => blocks.push(piece),
        }
        last_height = height;
    }
    blocks.into_iter().flat_map(grids_in).collect()
}

/// Rows on neighbouring lines that are written alike. The first may share its line with words.
fn pieces(rows: Vec<Row>) -> Vec<Vec<Row>> {
    let mut pieces = Vec::<Vec<Row>>::new();
    for row in rows {
        let takes = |piece: &&mut Vec<Row>| match &piece[..] {
            _ if row.lead.is_apart => false,
            // A check may follow at once, and start with the first row again.
            [first, ..] if piece.len() == 9 && row.lead.is_worded && row.cells == first.cells => {
                false
            }
            [_, .., last] if last.line < row.line => {
                let first_in_line = piece.iter().rev().take(2).rfind(|it| it.line == last.line);
                first_in_line.is_some_and(|it| it.style() == row.style())
            }
            // Words in the same line end a grid that has its nine rows.
            _ => !piece.len().is_multiple_of(9) || row.lead.words == 0 || piece[0].line < row.line,
        };
        match pieces.last_mut().filter(takes) {
            Some(piece) => piece.push(row),
            None => pieces.push(vec![row]),
        }
    }
    pieces
}

/// Drops the numbers of a block's columns, and parts grids that stand side by side or touch.
fn grids_in(Block { mut rows, is_scattered }: Block) -> Vec<Block> {
    if rows.len() % 9 == 2 && rows.len() > 9 && rows[rows.len() - 1].is_counting() {
        rows.pop();
    }
    if rows.len() % 9 == 1 && rows.len() > 9 {
        if rows[0].is_counting() || rows[0].style() != rows[1].style() {
            let heading = rows.remove(0);
            rows[0].lead.cue = rows[0].lead.cue.or(heading.lead.cue);
        } else if rows[rows.len() - 1].is_counting() {
            rows.pop();
        }
    }
    let block = |rows| Block { rows, is_scattered };
    let is_pairs =
        rows.len() == 18 && rows.chunk_by(|a, b| a.line == b.line).all(|it| it.len() == 2);
    if is_pairs {
        [0, 1].map(|side| block(rows.iter().skip(side).step_by(2).copied().collect())).into()
    } else if rows.len() % 9 == 0 {
        rows.chunks(9).map(|nine| block(nine.to_vec())).collect()
    } else {
        vec![block(rows)]
    }
}

/// The rows of all the runs. What leads to a short run leads to the next row too.
fn rows(runs: Vec<Run>) -> Vec<Row> {
    let (mut rows, mut passed, mut dense) = (Vec::new(), None::<(Lead, usize)>, 0);
    for mut run in runs {
        dense = usize::from(run.digits() == 1) + if run.lead.words <= 2 { dense } else { 0 };
        if let Some((earlier, line)) = passed.take() {
            let lead = &mut run.lead;
            lead.words += earlier.words;
            lead.is_apart |= earlier.is_apart;
            lead.cue = lead.cue.or(earlier.cue);
            lead.unit = earlier.unit.filter(|_| run.line <= line + 1).or(lead.unit);
        }
        let Run { lead, line, end, .. } = run;
        let unread = |size| Row { cells: None, numbered: None, size, lead, line, end };
        let found = rows_of(&run.cells, unread(run.digits()));
        if !found.is_empty() {
            rows.extend(found);
        } else if dense >= DENSE_DIGITS && lead.cue != Some(Cue::Quotes) {
            rows.push(Row { lead: Lead { unit: None, is_apart: true, ..lead }, ..unread(dense) });
        } else {
            passed = Some((lead, line));
            continue;
        }
        dense = 0;
    }
    rows
}

/// The rows that a run holds, each made from `unread`.
fn rows_of(cells: &[u8], unread: Row) -> Vec<Row> {
    let readings = readings(cells);
    let with_length = |fits: fn(usize) -> bool| readings.iter().find(|it| fits(it.len()));
    let nine = |cells: &[u8]| std::array::from_fn(|at| cells[at]);
    let numbered = |cells: &[u8]| (cells[0], nine(&cells[1..]));
    let several = |cells: &[u8], width| {
        let lead = Lead { unit: unread.lead.unit.filter(|_| cells.len() < CELLS), ..unread.lead };
        let rest = Lead { unit: lead.unit, is_worded: lead.is_worded, ..Lead::default() };
        let row = |(at, cells): (usize, &[u8])| Row {
            cells: (width == 9).then(|| nine(cells)),
            numbered: (width == 10).then(|| numbered(cells)),
            size: 9,
            lead: if at == 0 { lead } else { rest },
            ..unread
        };
        cells.chunks(width).enumerate().map(row).collect()
    };
    if let Some(cells) = with_length(|length| length > 0 && length % CELLS == 0) {
        return several(cells, 9);
    } else if let Some(cells) = with_length(|length| length == 90) {
        return several(cells, 10);
    }
    // A row's number may stand at both its ends.
    let has_number = |it: &&Vec<u8>| {
        it.len() == 10 || (it.len() == 11 && it[0] == it[10] && !cells.contains(&b'-'))
    };
    let row = Row {
        cells: with_length(|length| length == 9).map(|cells| nine(cells)),
        numbered: readings.iter().find(has_number).map(|cells| numbered(cells)),
        ..unread
    };
    match with_length(|length| length > 9 && length % 9 == 0) {
        _ if row.any_cells().is_some() => vec![Row { size: 9, ..row }],
        Some(cells) => several(cells, 9),
        None => Vec::from_iter((unread.size >= SHORTEST_ROW).then_some(unread)),
    }
}

/// The ways to take a run's marks: all as blanks, or some as a bullet, a full stop or separators.
fn readings(cells: &[u8]) -> Vec<Vec<u8>> {
    let unbulleted = cells.strip_prefix(b"-").or(cells.strip_prefix(b"*")).unwrap_or(cells);
    let unstopped = match unbulleted {
        [start @ .., b'.'] if start.len() >= CELLS || start.iter().all(u8::is_ascii_digit) => start,
        _ => unbulleted,
    };
    let values = |cells: &[u8], is_blank: fn(u8) -> bool| {
        let value = |&cell: &u8| match cell {
            b'0'..=b'9' => Some(cell - b'0'),
            _ => is_blank(cell).then_some(0),
        };
        cells.iter().filter_map(value).collect()
    };
    vec![
        values(cells, |_| true),
        values(unbulleted, |_| true),
        values(unstopped, |_| true),
        values(cells, |mark| b"._?x".contains(&mark)),
        values(cells, |_| false),
    ]
}
