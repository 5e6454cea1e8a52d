//! Chooses how to split a table's rows: the way that gives the most boards a field of their own.

use std::ops::Range;

use anyhow::Result;

use super::{Delimited, heading};
use crate::input::cells::{Fit, Look, cell_character, glance};
use crate::input::layout::by_line::{LineLayout, Preamble};
use crate::input::layout::describe_column;
use crate::input::names;
use crate::input::rows::{BARE_LINES, Framing, Probe, Table};
use crate::input::syntax::fields::{Dialect, UNSPLIT};
use crate::input::syntax::lines::count_line_ends;
use crate::input::syntax::text::{SEPARATORS, has_letter, mostly};
use crate::puzzle::CELLS;
use crate::puzzle::check::has_clash;

/// Looking at more rows would only slow the start.
const ROWS_SEARCHED: usize = 5000;

/// For a sample with line breaks inside quoted fields, which no other layout may take for its own.
pub fn with_quoted_lines(probe: &mut Probe<'_>) -> Result<Option<Table>> {
    let has_tall_row = |separator| {
        let table = Delimited::new(separator);
        table.content(probe.sample).take(ROWS_SEARCHED).any(|(_, row)| count_line_ends(row) > 0)
    };
    if !probe.sample.contains(&b'"') || !SEPARATORS.into_iter().any(has_tall_row) {
        return Ok(None);
    }
    let best = best_split(probe.sample);
    Ok(best.table.has_tall_rows.then(|| best.settle(probe)))
}

pub fn any(probe: &mut Probe<'_>) -> Result<Option<Table>> {
    Ok(Some(best_split(probe.sample).settle(probe)))
}

/// For a sample that has nothing to go by.
pub fn bare() -> Table {
    let table = Delimited { has_quoting: false, ..Delimited::new(b',') };
    Table { names: vec![Vec::new()], ..Table::new(table, Framing::Fields(b','), BARE_LINES) }
}

fn best_split(sample: &[u8]) -> Split {
    let mut best = Split::of(Delimited::new(b','), sample);
    for separator in SEPARATORS.into_iter().chain([UNSPLIT]) {
        // A comma that is absent leaves the rows whole already.
        if !sample.contains(if separator == UNSPLIT { &b',' } else { &separator }) {
            continue;
        }
        let plain = Delimited::new(separator);
        let mut splits = vec![Split::of(plain.clone(), sample)];
        if splits[0].merit.boards == 0 && separator != UNSPLIT && sample.contains(&b'#') {
            let hashed = Split::of(Delimited { has_hashes: true, ..plain.clone() }, sample);
            splits.extend(Some(hashed).filter(|it| it.table.labels > 0));
        }
        // Beside a column of puzzles, 81 columns of small numbers are something else.
        if splits[0].merit.plausible == 0 {
            let merging = |merged| Split::of(Delimited { merged, ..plain.clone() }, sample);
            splits.extend(plain.cell_columns(sample).into_iter().map(merging));
        }
        for split in splits {
            if split.merit > best.merit {
                best = split;
            }
        }
    }
    best
}

/// Compared in the order of its fields. The earlier separator wins a tie.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Merit {
    /// Whether a header names every field, or quotes around line breaks leave most rows a board. Either
    /// shows the separator, whatever else the fields hold.
    is_evident: bool,
    boards: usize,
    /// Boards that fill their field, and boards whose clues do not clash.
    exact: usize,
    plausible: usize,
    damaged: usize,
    /// Rows that have a board and several fields.
    split: usize,
}

/// What a sample looks like when it is split one way.
struct Split {
    table: Delimited,
    merit: Merit,
    /// The fields before the first board, run together.
    label: Vec<u8>,
}

/// One row of the sample.
struct Sampled<'a> {
    text: &'a [u8],
    fields: Vec<&'a [u8]>,
    /// The place of its first board, sound or not.
    board: Option<usize>,
    has_puzzle: bool,
}

fn sample_rows<'a>(table: &Delimited, sample: &'a [u8], merit: &mut Merit) -> Vec<Sampled<'a>> {
    let mut rows = Vec::new();
    for (_, text) in table.content(sample).take(ROWS_SEARCHED) {
        let fields = Vec::from_iter(table.fields(text).take(10_000));
        let looks = Vec::from_iter(fields.iter().map(|field| glance(field)));
        looks.iter().for_each(|look| merit.count(*look));
        let board = looks.iter().position(|look| *look != Look::Other);
        merit.split += usize::from(board.is_some() && fields.len() > 1);
        let has_puzzle = looks.iter().any(|look| look.is_unsolved());
        rows.push(Sampled { text, fields, board, has_puzzle });
    }
    rows
}

impl Split {
    fn of(mut table: Delimited, sample: &[u8]) -> Self {
        let mut merit = Merit::default();
        let rows = sample_rows(&table, sample, &mut merit);
        let with_boards = Vec::from_iter(rows.iter().filter(|row| row.board.is_some()));
        // A row that has lost its puzzle may still have its solution, so whole rows show the shape best.
        let mut models = Vec::from_iter(rows.iter().filter(|row| row.has_puzzle));
        if models.len() * 2 < with_boards.len() {
            models.clone_from(&with_boards);
        }
        let is_named = |row: &&Sampled<'_>| {
            row.fields.len() > 1 && row.fields.iter().any(|it| names::is_known(it))
        };
        let header = rows
            .iter()
            .take_while(|row| row.board.is_none())
            .find(is_named)
            .filter(|_| !table.is_spaced());

        let mut widths = Vec::from_iter(models.iter().map(|row| row.fields.len()));
        if widths.is_empty() {
            widths.push(header.map_or(1, |header| header.fields.len()));
        }
        widths.sort_unstable();
        let usual = widths[widths.len() / 2];
        table.widths = if table.merged.is_empty() {
            widths[0]..=widths[widths.len() - 1]
        } else {
            usual..=usual
        };
        table.labels = models.first().and_then(|row| row.board).unwrap_or(0);
        table.has_titles =
            usual > 1 && with_boards.len() > 1 && are_titled(&table, &rows, with_boards.len());
        table.has_tall_rows = rows.iter().any(|row| count_line_ends(row.text) > 0);
        table.has_quoting = usual > 1 || rows.iter().any(|row| row.text.ends_with(b"\""));

        merit.is_evident = header.is_some_and(|header| header.fields.len() == usual)
            || (table.has_tall_rows && with_boards.len() * 2 > rows.len());
        let label = with_boards.first().and_then(|row| Some(row.fields[..row.board?].concat()));
        Self { table, merit, label: label.unwrap_or_default() }
    }

    fn settle(self, probe: &Probe<'_>) -> Table {
        let Self { table: mut layout, label, .. } = self;
        heading::find(&mut layout, probe.sample, &label, &probe.names);
        layout.has_quoting |= !layout.header.is_empty();
        let width = *layout.widths.end();
        let unnamed = usize::from(layout.is_spaced() && layout.header.len() + 1 == width);
        let unquoted = |name: &Vec<u8>| String::from_utf8_lossy(name).replace("\"\"", "\"").into();
        let mut names = vec![Vec::new(); unnamed];
        names.extend(layout.header.iter().map(unquoted));
        names.resize(names.len().max(width), Vec::new());
        let separator = Some(layout.dialect.separator).filter(|&it| it != UNSPLIT).unwrap_or(b',');
        Table {
            skipped: layout.preamble.describe(usize::from(!layout.header.is_empty())),
            names,
            header: layout.header_text.clone(),
            describe: match layout.merged.is_empty() {
                true => describe_column,
                false => |at, _| describe_column(at, b""),
            },
            ..Table::new(layout.clone(), Framing::Fields(separator), &layout.describe())
        }
    }
}

/// Whether nearly all the rows that have `boards` lie under words, as `append` writes titled grids.
fn are_titled(table: &Delimited, rows: &[Sampled<'_>], boards: usize) -> bool {
    let is_titled = |[above, row]: &&[Sampled<'_>; 2]| {
        above.board.is_none() && row.board.is_some() && table.is_wordy(above.text)
    };
    let titled = Vec::from_iter(rows.array_windows().filter(is_titled));
    titled.len() * 10 >= boards * 9
        && mostly(titled, |[above, row]| above.fields.len() != row.fields.len())
}

impl Merit {
    fn count(&mut self, look: Look) {
        self.boards += usize::from(look.is_sound());
        self.exact += usize::from(look.fit() == Some(Fit::Exact));
        self.plausible += usize::from(look.grid().is_some_and(|grid| !has_clash(&grid)));
        self.damaged += usize::from(matches!(look, Look::Damaged(_)));
    }
}

impl Delimited {
    fn new(separator: u8) -> Self {
        Self {
            dialect: Dialect { separator },
            has_quoting: true,
            has_tall_rows: false,
            merged: 0..0,
            has_hashes: false,
            has_titles: false,
            widths: 1..=1,
            labels: 0,
            header_text: Vec::new(),
            header: Vec::new(),
            preamble: Preamble::default(),
        }
    }

    /// Each run of columns that may hold a cell each.
    fn cell_columns(&self, sample: &[u8]) -> Vec<Range<usize>> {
        let rows = self.content(sample).take(20);
        let rows = rows.map(|(_, row)| Vec::from_iter(self.fields(row).take(400)));
        let rows: Vec<_> = rows.filter(|row| row.len() >= CELLS).collect();
        let is_cell = |field: &&[u8]| cell_character(field).is_some();
        let header = rows.first().filter(|row| row.iter().filter(|it| !is_cell(it)).count() > 40);
        let body = &rows[usize::from(header.is_some())..];
        let width = body.iter().map(Vec::len).max().unwrap_or(0);
        let holds_cells: Vec<_> =
            (0..width).map(|at| mostly(body, |row| row.get(at).is_some_and(is_cell))).collect();
        // A header names all of a board's columns alike.
        let stem = |name: &&[u8]| {
            (name.is_empty(), Vec::from_iter(name.iter().copied().filter(|it| has_letter(&[*it]))))
        };
        let is_board = |start: usize| {
            holds_cells.get(start..start + CELLS).is_some_and(|run| !run.contains(&false))
                && header
                    .is_none_or(|it| it.get(start + CELLS - 1).map(stem) == it.get(start).map(stem))
        };
        let starts: Vec<_> = (0..width).filter(|&start| is_board(start)).take(8).collect();
        let run =
            |&start: &usize| start..start + CELLS * (1 + usize::from(is_board(start + CELLS)));
        // An index before the cells is commoner than a label after them, so it gets the ties.
        starts.iter().rev().map(run).collect()
    }

    fn describe(&self) -> String {
        let separator = match self.dialect.separator {
            _ if !self.merged.is_empty() => return "a column for each cell".into(),
            _ if *self.widths.end() == 1 && self.header.is_empty() => {
                return BARE_LINES.into();
            }
            _ if *self.widths.end() == 1 => return format!("{BARE_LINES} under a header"),
            b',' => "comma",
            b';' => "semicolon",
            b':' => "colon",
            b'\t' => "tab",
            b'|' => "bar",
            _ => "space",
        };
        format!("{separator}-separated fields")
    }
}
