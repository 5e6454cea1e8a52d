//! Keeps the fields of a table's first rows, and chooses the file's blank by them.

use std::collections::HashMap;

use super::choosing;
use crate::input::cells::{Look, Spelling, Value};
use crate::input::names;
use crate::input::pairing::Order;
use crate::input::request::{Request, Role};
use crate::input::rows::{Between, Framing, Place, Row, Sink, Table, Visitor};
use crate::input::syntax::path::Path;
use crate::input::tally::Column;
use crate::puzzle::check::has_clash;

/// Looking at more rows would only slow the start.
const ROWS_SEARCHED: usize = 5000;
const SOUND_ROWS_KEPT: usize = 200;

/// Past this many fields, only those that hold boards or lie at the top are told apart.
const FIELDS_LISTED: usize = 200;
const MOST_FIELDS: usize = 10_000;

struct Field {
    row: usize,
    column: usize,
    text: Option<Vec<u8>>,
    is_bracketed: bool,
    /// What it holds, and under which spelling.
    look: (Look, Spelling),
}

#[derive(Default)]
pub struct Survey {
    paths: Vec<Vec<u8>>,
    places: HashMap<Vec<u8>, usize>,
    fields: Vec<Field>,
    /// Whether the words above each row call it a solution.
    titles: HashMap<usize, bool>,
    /// The row at hand, the most that any column has, and the lines of words between them.
    row: usize,
    rows: usize,
    words: usize,
    /// Rows with a board, since the last rewinding.
    sound_rows: usize,
    has_puzzle: bool,
}

impl Survey {
    /// For a table whose first fields have their numbers for paths.
    pub fn with_positions(count: usize) -> Self {
        let mut survey = Self::default();
        for at in 0..count {
            survey.place_of(at.to_string().as_bytes());
        }
        survey
    }

    fn place_of(&mut self, path: &[u8]) -> usize {
        *self.places.entry(path.to_vec()).or_insert_with(|| {
            self.paths.push(path.to_vec());
            self.paths.len() - 1
        })
    }

    fn count(&self, test: impl Fn(Look) -> bool) -> usize {
        self.fields.iter().filter(|field| test(field.look.0)).count()
    }

    pub fn sound_boards(&self) -> usize {
        self.count(Look::is_sound)
    }

    pub fn puzzles(&self) -> usize {
        self.count(Look::is_unsolved)
    }

    /// A few titles may stand over damaged puzzles, but a page of prose may not.
    pub fn has_records(&self) -> bool {
        let damaged = self.count(|look| matches!(look, Look::Damaged(_)));
        self.sound_boards() > 0 || (damaged > 0 && self.rows + self.words <= damaged * 2 + 4)
    }

    /// The spelling that makes the most puzzles. Those whose clues do not clash count twice.
    pub fn spelling(&self) -> Spelling {
        let votes = |spelling: &Spelling| -> usize {
            let looks =
                self.fields.iter().filter(|it| it.look.1 == *spelling && it.look.0.is_unsolved());
            looks
                .filter_map(|it| it.look.0.grid())
                .map(|grid| 2 - usize::from(has_clash(&grid)))
                .sum()
        };
        let all = Spelling::OTHERS.into_iter().rev().chain([Spelling::Common]);
        all.max_by_key(votes).unwrap_or_default()
    }

    /// What each field holds.
    pub fn columns(&self, table: &Table, request: &Request) -> Vec<Column> {
        let (names, spelling) = (&table.names, self.spelling());
        let is_whole_row = |name: &[u8]| match table.framing {
            Framing::Fields(_) => names.len() == 1 && request.role != Role::Answers,
            _ => self.paths.len() == 1 && name.is_empty(),
        };
        let column = |(at, path): (usize, &Vec<u8>)| {
            let name = table.name_and_place(path).0;
            let place =
                if is_whole_row(&name) { String::new() } else { (table.describe)(at, &name) };
            Column::new(path.clone(), name, place)
        };
        let mut columns = Vec::from_iter(self.paths.iter().enumerate().map(column));
        for row in self.fields.chunk_by(|a, b| a.row == b.row) {
            // Among numbered fields, a lone one shows nothing of any column.
            let is_lone = |field: &&Field| !names.is_empty() && self.paths[field.column].is_empty();
            for field in row.iter().filter(|field| !is_lone(field)) {
                let mut look = field.look_as(spelling);
                // What is empty or dotted just before a lone solution is what is left of its puzzle.
                if let ([first, second], Look::Other, Some(text)) = (row, look, &field.text)
                    && (first.column, second.column) == (0, 1)
                    && matches!(second.look.0, Look::Full(..))
                    && (text.is_empty() || text.iter().filter(|&&byte| byte == b'.').count() > 1)
                {
                    look = Look::Damaged(None);
                }
                columns[field.column].tally(field.row, look, field.text.as_deref(), request);
            }
        }
        columns
    }

    /// How the puzzles and solutions in one column follow each other.
    pub fn order(&self, column: Option<usize>) -> Order {
        let Some(column) = column else { return Order::Unpaired };
        let spelling = self.spelling();
        let is_own = |field: &&Field| field.column == column || self.paths[field.column].is_empty();
        let is_named = |field: &Field| self.titles.get(&field.row) == Some(&true);
        let row = |field: &Field| Some((field.look_as(spelling).grid()?, is_named(field)));
        let mut rows = Vec::from_iter(self.fields.iter().filter(is_own).filter_map(row));
        // A damaged last row may be what is left of the last puzzle's solution.
        let is_cut = self.fields.last().is_some_and(|it| matches!(it.look.0, Look::Damaged(_)));
        rows.pop_if(|(grid, _)| is_cut && !grid.is_full());
        Order::of(&rows)
    }

    /// Whether solutions take turns with the puzzles, as rows of their own.
    pub fn has_solution_rows(&self, table: &Table) -> bool {
        let columns = self.columns(table, &Request::default());
        let boards = columns.iter().filter(|column| column.unsolved + column.full > 0).count();
        boards == 1 && self.order(Some(choosing::likeliest(&columns))) != Order::Unpaired
    }
}

impl Field {
    fn look_as(&self, spelling: Spelling) -> Look {
        match self.text.as_deref() {
            Some(text) if self.look.1 != spelling && self.is_bracketed => {
                Value::Bracketed(text).look(spelling)
            }
            Some(text) if self.look.1 != spelling => spelling.look(text),
            _ => self.look.0,
        }
    }
}

impl Sink for Survey {
    fn row(&mut self, _: Place<'_>, row: &dyn Row) {
        if self.has_enough() {
            return;
        }
        let before = self.fields.len();
        row.walk(&mut Path::default(), self);
        let looks = || self.fields[before..].iter().map(|field| field.look.0);
        self.has_puzzle |= looks().any(Look::is_unsolved);
        self.sound_rows += usize::from(looks().any(Look::is_sound));
        self.row += 1;
        self.rows = self.rows.max(self.row);
    }

    fn between(&mut self, place: Place<'_>, kind: Between) {
        if matches!(kind, Between::Title | Between::Label) {
            self.words += usize::from(kind == Between::Title);
            self.titles.insert(self.row, names::mentions_answer(place.text));
        }
    }

    /// Solutions may stand beside puzzles that are missing so far.
    fn has_enough(&self) -> bool {
        self.row == ROWS_SEARCHED || (self.sound_rows >= SOUND_ROWS_KEPT && self.has_puzzle)
    }

    fn rewind(&mut self) {
        (self.row, self.sound_rows) = (0, 0);
    }
}

impl Visitor for Survey {
    fn field(&mut self, path: &[u8], value: Value<'_>) {
        let look = value.glance();
        let room =
            if look.0 == Look::Other && path.contains(&b'.') { FIELDS_LISTED } else { MOST_FIELDS };
        if self.paths.len() < room
            || look.0.is_sound() && self.paths.len() < 2 * room
            || self.places.contains_key(path)
        {
            let text =
                value.text().filter(|_| !matches!(value, Value::Damaged(..))).map(<[u8]>::to_vec);
            let (column, is_bracketed) =
                (self.place_of(path), matches!(value, Value::Bracketed(_)));
            self.fields.push(Field { row: self.row, column, text, is_bracketed, look });
        }
    }

    fn wants_everything(&self) -> bool {
        true
    }
}
