//! How one file is read: its table, and which of its fields are what.

use anyhow::{Result, ensure};

use super::accounting::Accounts;
use super::answer_fields::AnswerField;
use super::choosing;
use super::survey::Survey;
use crate::input::cells::{self, Board, Spelling, Watch};
use crate::input::names;
use crate::input::pairing::{self, Order};
use crate::input::request::{Request, Role};
use crate::input::rows::{BARE_LINES, Framing, Table, Wanted};
use crate::input::tally::Column;
use crate::text::quoted;

pub struct Plan {
    pub table: Table,
    /// The layout and the puzzles' place in words, for the summary.
    pub description: String,
    /// A name for each field of a record, or none if a record is just its puzzle.
    pub field_names: Vec<String>,
    /// Those that are neither the puzzle nor its solution, and must not be lost unseen.
    pub other_fields: Vec<String>,
    /// The puzzle's place in words, or nothing if it is its whole record.
    pub puzzle_place: String,
    /// The field that is checked, and then any others that are scored.
    pub answers: Vec<AnswerField>,
    pub(super) request: Request,
    pub(super) spelling: Spelling,
    /// The pattern for the puzzle's path. An answer file may have none.
    pub(super) puzzle: Option<Vec<u8>>,
    /// Whether a line with nothing in its field of answers is read as a whole.
    pub(super) reads_whole_line: bool,
    pub(super) accounts: Accounts,
    pub(super) order: Order,
    pub(super) wanted: Wanted,
}

impl Plan {
    pub fn new(table: &Table, survey: &Survey, given: &Request) -> Result<Self> {
        let (is_chosen, framing, role) = (given.column.is_some(), table.framing, given.role);
        ensure!(
            framing != Framing::Grids || !(is_chosen || given.answer_column.is_some()),
            "it holds grids, which have no column to choose"
        );
        let request = given.within(&table.chosen_keys);
        let columns = survey.columns(table, &request);
        let mut puzzle = match role {
            _ if columns.is_empty() => None,
            Role::Answers => None,
            _ => Some(choosing::puzzle_field(&columns, request.column.as_ref())?),
        };
        if let Some(main) = puzzle.filter(|_| framing == Framing::Packed && !is_chosen) {
            let names = Vec::from_iter(columns.iter().take(20).map(|it| quoted(&it.name)));
            ensure!(
                columns[main].boards() > 0 || names::is_puzzle(&columns[main].name),
                "found no puzzle in its columns, {}; expected strings or lists of 81 cells",
                names.join(", ")
            );
        }
        let chosen = request.answer_column.as_ref().filter(|_| !columns.is_empty());
        let chosen = chosen.map(|choice| choosing::named(&columns, choice)).transpose()?;
        let mut found = pairing::fields::find(&columns, puzzle, chosen, &request)?;
        let accounts = Accounts::of(&columns, puzzle, &found, given, table);
        let order = survey.order(puzzle.or(found.first().copied()).filter(|_| table.is_in_order));
        let (field_names, other_fields) = field_names(table, &columns, puzzle, found.first());
        let puzzle_place = puzzle.map(|at| columns[at].place.clone()).unwrap_or_default();

        let is_delimited = matches!(framing, Framing::Fields(_));
        let is_unnamed = is_delimited && table.header.is_empty() && request.answer_column.is_none();
        let mut reads_whole_line =
            is_unnamed && framing == Framing::Fields(b':') && found.len() == 1;
        if role == Role::Answers {
            puzzle = choosing::own_puzzle_field(&columns, found.first().copied());
            let is_one_answer = is_unnamed && !has_several_boards(table, &columns);
            // The whole line is then the answer, unless one of its fields repeats the puzzle.
            found.retain(|_| !is_one_answer || puzzle.is_some_and(|at| columns[at].is_bare()));
            reads_whole_line |= is_one_answer || (is_delimited && found.is_empty());
        }

        let is_read = |_: &&usize| role != Role::Puzzles;
        let read = puzzle.iter().chain(found.iter().filter(is_read));
        let wanted = Wanted {
            read: read.map(|&at| columns[at].path.clone()).collect(),
            ignored: accounts.exempt.iter().cloned().collect(),
            searches: accounts.watch != Watch::NOTHING,
            is_certain: is_chosen || puzzle.is_some_and(|at| names::is_puzzle(&columns[at].name)),
            whole_rows: request.keeps_rows,
        };
        let puzzle = puzzle.map(|at| match &request.column {
            Some(choice) => choice.pattern_for(&columns[at].path),
            None => columns[at].path.clone(),
        });
        let spelling = survey.spelling();
        Ok(Self {
            table: match framing {
                Framing::Packed if !request.keeps_rows => {
                    Table { framing: Framing::Cells, ..table.clone() }
                }
                _ => table.clone(),
            },
            description: describe(table, role, spelling, &puzzle_place),
            field_names,
            other_fields,
            puzzle_place,
            answers: AnswerField::all(&columns, &found, puzzle.as_deref(), &request),
            spelling,
            // With no row to go by, it is the first field.
            puzzle: puzzle.or((role != Role::Answers).then(|| b"0".to_vec())),
            reads_whole_line,
            accounts,
            order,
            wanted,
            request,
        })
    }

    /// The answers' place in words, if there are any.
    pub fn answers_in(&self) -> Option<&str> {
        let beside = (self.order != Order::Unpaired).then_some("the grids beside the puzzles");
        self.answers.first().map(|it| &*it.place).filter(|it| !it.is_empty()).or(beside)
    }

    /// Whether the checked field is no model's reply, by its name.
    pub fn checks_truth(&self) -> bool {
        self.answers.first().is_none_or(|field| field.is_truth)
    }

    /// Whether its puzzles are pencil marks.
    pub fn has_marks(&self) -> bool {
        self.spelling == Spelling::Marks
    }

    /// Every board in a sound record's original text.
    pub fn boards(&self, row: &[u8]) -> Vec<Board> {
        self.table.layout.boards(row, &cells::Reader::new(self.spelling))
    }
}

/// Whether lines have several grids, or a field for each cell, and so are not one answer each.
fn has_several_boards(table: &Table, columns: &[Column]) -> bool {
    let width = table.names.len();
    let has_bare_grids = |column: &&Column| column.full > 0 && column.exact * 2 > column.boards();
    table.layout.column_names(vec![String::new(); width]).len() > width
        || (columns.iter().filter(has_bare_grids).count() > 1
            && table.framing != Framing::Fields(b' '))
}

/// The names of all stored fields, and of those beside the puzzle and its answer.
fn field_names(
    table: &Table,
    columns: &[Column],
    puzzle: Option<usize>,
    answer: Option<&usize>,
) -> (Vec<String>, Vec<String>) {
    let Some(puzzle) = puzzle else { return Default::default() };
    let (mut names, mut others) = (Vec::new(), Vec::new());
    for (at, Column { name, values, .. }) in columns.iter().enumerate() {
        let is_read = at == puzzle || Some(&at) == answer;
        names.push(match &name[..] {
            [] if at == puzzle => "puzzle".into(),
            [] if is_read => "solution".into(),
            [] => format!("column_{}", at + 1),
            name => String::from_utf8_lossy(name).into(),
        });
        // XML may hold a board in nine elements.
        let is_row = *values >= 9 * columns[puzzle].values.max(1);
        let is_unused = name.is_empty() && *values == 0;
        others.extend((!is_read && !is_unused && !is_row).then(|| names[at].clone()));
    }
    match table.framing {
        Framing::Fields(_) => names.truncate(table.names.len()),
        _ if columns[puzzle].place.is_empty() => names.clear(),
        _ => {}
    }
    (table.layout.column_names(names), others)
}

fn describe(table: &Table, role: Role, spelling: Spelling, place: &str) -> String {
    let lines = match (role, spelling) {
        (Role::Answers, _) => "an answer on each line",
        (_, Spelling::Marks) => "729-character lines",
        _ => BARE_LINES,
    };
    let layout = table.description.replace(BARE_LINES, lines);
    let place = if place.is_empty() { String::new() } else { format!(", puzzles in {place}") };
    format!("{layout}{place}{}{}", table.skipped, spelling.describe())
}
