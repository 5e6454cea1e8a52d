//! Proposes a table for each separator, by what its fields hold in the sample.

use std::ops::Range;

use anyhow::Result;

use super::{Table, heading};
use crate::input::cells::{Look, Spelling, Value, Watch, verdict_of};
use crate::input::columns::{self, Column};
use crate::input::layout::by_line::{LineLayout, Preamble};
use crate::input::names;
use crate::input::plan::{Evidence, Framing, Plan, Probe};
use crate::input::request::{Request, Role};
use crate::input::syntax::fields::{Dialect, UNSPLIT};
use crate::input::syntax::lines::count_line_ends;
use crate::input::syntax::text::{SEPARATORS, has_letter, mostly};
use crate::puzzle::CELLS;
use crate::text::quoted;

/// Looking at more rows would only slow the start.
const ROWS_SEARCHED: usize = 5000;
const ROWS_TALLIED: usize = 200;

pub fn propose(probe: &mut Probe<'_>) -> Vec<Result<Plan>> {
    let Probe { sample, spelling, request, .. } = *probe;
    let mut plans = Vec::new();
    for separator in SEPARATORS.into_iter().chain([UNSPLIT]) {
        // A comma stands for any separator that is absent.
        let is_absent = |byte: u8| memchr::memchr(byte, sample).is_none();
        let is_spare = is_absent(if separator == UNSPLIT { b',' } else { separator });
        if (is_spare && separator != b',') || spelling == Spelling::Blank(separator) {
            continue;
        }
        let mut table = Table::new(separator, spelling, request.role);
        table.has_quoting = !is_spare || !is_absent(b'"');
        for merged in table.cell_columns(sample) {
            let survey = |has_hashes| {
                Survey::of(
                    Table { merged: merged.clone(), has_hashes, ..table.clone() },
                    sample,
                    request,
                )
            };
            let mut found = survey(false);
            if found.sound_rows == 0 && !is_absent(b'#') {
                let hashed = survey(true);
                if hashed.sound_rows > 0 && hashed.columns[0].boards() == 0 && separator != UNSPLIT
                {
                    found = hashed;
                }
            }
            // Beside a column of puzzles, 81 columns of small numbers are something else.
            let ends_search = merged.is_empty() && found.columns.iter().any(|it| it.plausible > 0);
            // A few titles may stand over damaged puzzles, but a page of prose may not.
            let is_damaged = found.damaged_rows > 0 && found.rows <= found.damaged_rows * 2 + 4;
            if found.sound_rows > 0 || is_damaged || request.role == Role::Answers {
                plans.push(found.settle(sample, request));
            }
            if ends_search {
                break;
            }
        }
    }
    plans
}

/// For a sample that has nothing to go by.
pub fn bare(role: Role) -> Plan {
    let table = Table { widths: 1..=1, ..Table::new(b',', Spelling::Common, role) };
    Plan::new(table, Framing::Fields(b','), "81-character lines")
}

impl Table {
    fn new(separator: u8, spelling: Spelling, role: Role) -> Self {
        Self {
            role,
            spelling,
            dialect: Dialect { separator, keeps_spaces: spelling == Spelling::Blank(b' ') },
            has_quoting: false,
            merged: 0..0,
            has_hashes: false,
            column: 0,
            answers: Vec::new(),
            own_puzzle: None,
            tag: None,
            known: Vec::new(),
            watch: Watch { puzzles: role != Role::Answers, answers: false },
            has_titles: false,
            height: 1,
            is_chosen: false,
            // Until the width is known, no quote can be told to be a stray one.
            widths: 0..=0,
            header: Vec::new(),
            preamble: Preamble::default(),
        }
    }

    /// No columns at all, and then each run that may hold a cell in each column.
    fn cell_columns(&self, sample: &[u8]) -> Vec<Range<usize>> {
        let rows = self
            .content(sample)
            .take(20)
            .map(|(_, row)| Vec::from_iter(self.fields(row).take(400)));
        let rows: Vec<_> = rows.filter(|row| row.len() >= CELLS).collect();
        let is_cell = |field: &&[u8]| self.spelling.word(field).is_some();
        let header = rows.first().filter(|row| row.iter().filter(|it| !is_cell(it)).count() > 40);
        let body = &rows[usize::from(header.is_some())..];
        let width = body.iter().map(Vec::len).max().unwrap_or(0);
        let holds_cells: Vec<_> =
            (0..width).map(|at| mostly(body, |row| row.get(at).is_some_and(is_cell))).collect();
        // A header names all of a board's columns alike.
        let stem = |name: &[u8]| {
            (name.is_empty(), Vec::from_iter(name.iter().copied().filter(|it| has_letter(&[*it]))))
        };
        let is_board = |start: usize| {
            holds_cells.get(start..start + CELLS).is_some_and(|run| !run.contains(&false))
                && header.is_none_or(|names| {
                    names.get(start + CELLS - 1).map(|it| stem(it))
                        == names.get(start).map(|it| stem(it))
                })
        };
        let starts: Vec<_> = (0..width).filter(|&start| is_board(start)).take(8).collect();
        let run =
            |&start: &usize| start..start + CELLS * (1 + usize::from(is_board(start + CELLS)));
        // An index before the cells is commoner than a label after them, so it gets the ties.
        std::iter::once(0..0).chain(starts.iter().rev().map(run)).collect()
    }

    fn describe(&self) -> String {
        let separator = match self.dialect.separator {
            _ if !self.merged.is_empty() => return "a column for each cell".into(),
            _ if *self.widths.end() == 1 => {
                let lines = if self.role == Role::Answers {
                    "an answer on each line"
                } else {
                    "81-character lines"
                };
                let lines =
                    if self.spelling == Spelling::Marks { "729-character lines" } else { lines };
                return lines.to_owned()
                    + if self.header.is_empty() { "" } else { " under a header" };
            }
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

/// What the sample looks like when split one way.
struct Survey {
    table: Table,
    columns: Vec<Column>,
    /// Rows seen, rows with a board, and rows with only what is left of one.
    rows: usize,
    sound_rows: usize,
    damaged_rows: usize,
    /// How many fields each row with a board has, and whether that board is a puzzle.
    widths: Vec<(usize, bool)>,
    first_sound_row: Vec<Vec<u8>>,
    /// How many lines each row with a board takes.
    heights: Vec<usize>,
    /// For each that has only words above it, whether those are in another number of fields.
    titles: Vec<bool>,
}

impl Survey {
    fn of(table: Table, sample: &[u8], request: &Request) -> Self {
        let mut survey = Self {
            table: table.clone(),
            columns: Vec::new(),
            rows: 0,
            sound_rows: 0,
            damaged_rows: 0,
            widths: Vec::new(),
            first_sound_row: Vec::new(),
            heights: Vec::new(),
            titles: Vec::new(),
        };
        let mut above = None::<&[u8]>;
        for (_, row) in table.content(sample).take(ROWS_SEARCHED) {
            let has_board = survey.tally(row, request);
            let title = above.filter(|above| has_board && table.is_wordy(above));
            survey.titles.extend(title.map(|title| table.width(title) != table.width(row)));
            above = Some(row).filter(|_| !has_board);
            // Solutions may stand beside puzzles that are missing so far.
            let has_puzzles =
                || table.role == Role::Answers || survey.columns.iter().any(|it| it.unsolved > 0);
            if survey.sound_rows >= ROWS_TALLIED && has_puzzles() {
                break;
            }
        }
        survey
    }

    /// Says whether the row has a sound board.
    fn tally(&mut self, row: &[u8], request: &Request) -> bool {
        self.rows += 1;
        let fields: Vec<_> = self.table.fields(row).take(10_000).collect();
        let mut looks: Vec<_> =
            fields.iter().map(|field| self.table.spelling.look(field)).collect();
        // What is empty or dotted just before a lone solution is what is left of its puzzle.
        if let [Look::Other, Look::Full(..)] = looks[..]
            && (fields[0].is_empty() || fields[0].iter().filter(|&&byte| byte == b'.').count() > 1)
        {
            looks[0] = Look::Damaged(None);
        }
        let is_answer =
            self.table.role == Role::Answers && fields.iter().any(|it| verdict_of(it).is_some());
        if looks.iter().all(|&look| look == Look::Other) && !is_answer {
            return false;
        }
        self.columns.resize(self.columns.len().max(fields.len()), Column::default());
        for ((column, &look), field) in self.columns.iter_mut().zip(&looks).zip(&fields) {
            column.tally(self.rows, look, Value::Text(field), request);
        }
        if !looks.iter().any(|look| look.is_sound()) {
            self.damaged_rows += 1;
            return false;
        }
        if self.sound_rows == 0 {
            self.first_sound_row = fields.iter().map(|field| field.to_vec()).collect();
        }
        self.sound_rows += 1;
        self.widths.push((fields.len(), looks.iter().any(|look| look.is_unsolved())));
        self.heights.push(count_line_ends(row) as usize + 1);
        true
    }

    /// Finds the header and the first record, and picks the columns.
    fn settle(self, sample: &[u8], request: &Request) -> Result<Plan> {
        let Self { mut table, mut columns, mut widths, first_sound_row, heights, .. } = self;
        let usual_height =
            heights.get(heights.len() / 2).filter(|&usual| mostly(&heights, |it| it == usual));
        table.height = usual_height.copied().unwrap_or(1);
        let split = widths.iter().filter(|(width, _)| *width > 1).count();
        widths.retain(|&(_, is_puzzle)| is_puzzle && request.role != Role::Answers);
        widths.sort_unstable();
        table.widths = match widths[..] {
            [] => columns.len().max(1)..=columns.len().max(1),
            _ if !table.merged.is_empty() => {
                widths[widths.len() / 2].0..=widths[widths.len() / 2].0
            }
            _ => widths[0].0..=widths[widths.len() - 1].0,
        };
        // As `append` writes grids that had titles.
        table.has_titles = request.role != Role::Answers
            && *table.widths.start() > 1
            && self.sound_rows > 1
            && self.titles.len() * 10 >= self.sound_rows * 9
            && mostly(&self.titles, |&differs| differs);
        columns.resize(*table.widths.end(), Column::default());
        table.column = columns::pick(&columns, &request.without_choices(), |_| String::new())?
            .puzzle
            .unwrap_or(0);
        (table.header, table.preamble) = heading::find(&table, sample, &first_sound_row, request);

        // pandas aligns columns with spaces, and leaves its index without a name.
        let unnamed =
            usize::from(table.dialect.separator == b' ' && table.header.len() + 1 == columns.len());
        columns.resize(columns.len().max(table.header.len()), Column::default());
        for (column, name) in columns[unnamed..].iter_mut().zip(&table.header) {
            column.name = String::from_utf8_lossy(name).replace("\"\"", "\"").into();
        }
        let describe = |at: usize| match &columns[at].name[..] {
            _ if columns.len() == 1 && request.role != Role::Answers => String::new(),
            name if name.is_empty() || !table.merged.is_empty() => format!("column {}", at + 1),
            name => format!("column {} ({})", at + 1, quoted(name)),
        };
        let mut picked = columns::pick(&columns, request, describe)?;
        // A header that names every field shows the separator, whatever the replies hold.
        let is_structured = request.role == Role::Answers
            && table.dialect.separator != b' '
            && table.header.len() == columns.len().max(2)
            && table.header.iter().any(|name| names::mentions_answer(name));
        let evidence = Evidence { split, is_structured, ..Evidence::of(&columns, &picked) };
        // With no name to go by and only one place for them, answers are read from the whole line.
        let places = columns.iter().filter(|column| column.full > 0).count();
        if request.role == Role::Answers && table.header.is_empty() && !request.has_choice() {
            let has_fields = !table.merged.is_empty()
                || (places > 1
                    && split * 2 > self.sound_rows
                    && evidence.exact * 2 > evidence.leading
                    && table.dialect.separator != b' ');
            if !has_fields {
                picked = columns::Picked { own_puzzle: picked.own_puzzle, ..Default::default() };
            }
        }
        let mut table = table.clone();
        table.column = picked.puzzle.unwrap_or(0);
        table.answers.clone_from(&picked.answers);
        table.own_puzzle = picked.own_puzzle;
        table.tag.clone_from(&request.answer_tag);
        table.known.clone_from(&picked.known);
        table.watch = picked.watch;
        table.is_chosen = request.column.is_some();

        let separator = Some(table.dialect.separator).filter(|&it| it != UNSPLIT).unwrap_or(b',');
        let skipped = table.preamble.describe(usize::from(!table.header.is_empty()));
        let name = table.describe();
        let header = table
            .content(sample)
            .find(|(_, row)| table.is_header(row))
            .map(|(_, row)| row.to_vec());
        let width = columns.len();
        let names = table.names(header.as_deref(), &picked.names);
        let mut plan = Plan::new(table, Framing::Fields(separator), &name).with_fields(picked);
        plan.description += &skipped;
        plan.fields.names = names;
        plan.columns += &format!(" of {width}");
        Ok(Plan { evidence, header: header.unwrap_or_default(), ..plan })
    }
}
