//! Keeps the fields of a table's first rows, and chooses the file's blank by them.

use std::collections::HashMap;

use super::series::{Sequence, Title};
use super::tally::Column;
use crate::input::cells::foreign::{self, Foreign};
use crate::input::cells::{Look, Spelling, Value};
use crate::input::request::Request;
use crate::input::rows::{Between, Place, Row, Sink, Visitor};
use crate::input::syntax::path::Path;
use crate::input::syntax::text::mostly;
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
    pub paths: Vec<Vec<u8>>,
    places: HashMap<Vec<u8>, usize>,
    fields: Vec<Field>,
    /// What the words above each row call it.
    titles: HashMap<usize, Title>,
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

    /// The kind of small puzzle that fills some field, in a file that has none of ours.
    pub fn foreign(&self) -> Option<Foreign> {
        let kind = |field: &Field| foreign::of_field(field.text.as_ref()?);
        let (first, found) = self.fields.iter().find_map(|field| Some((field, kind(field)?)))?;
        let column = self.fields.iter().filter(|field| field.column == first.column);
        mostly(column, |field| kind(field) == Some(found)).then_some(found)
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

    /// What each field holds. `names` are for the first, in place of their paths.
    pub fn columns(&self, names: &[Vec<u8>], spelling: Spelling, request: &Request) -> Vec<Column> {
        // A row may be wider than its header.
        let unnamed = |path: &Vec<u8>| if names.is_empty() { path.clone() } else { Vec::new() };
        let all_names = names.iter().cloned().chain(self.paths[names.len()..].iter().map(unnamed));
        let mut columns = Vec::from_iter(all_names.map(Column::named));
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
    pub fn sequence(&self, column: usize, spelling: Spelling) -> Sequence {
        let is_own = |field: &&Field| field.column == column || self.paths[field.column].is_empty();
        let board =
            |it: &Field| Some((it.look_as(spelling).grid()?, self.titles.get(&it.row).copied()));
        Sequence::of(&Vec::from_iter(self.fields.iter().filter(is_own).filter_map(board)))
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
        // Solutions may stand beside puzzles that are missing so far.
        if self.row == ROWS_SEARCHED || (self.sound_rows >= SOUND_ROWS_KEPT && self.has_puzzle) {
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
            self.titles.insert(self.row, Title::of(place.text));
        }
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
