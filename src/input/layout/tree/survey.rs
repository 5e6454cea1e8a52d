//! Tallies what each path holds in some records, and selects the paths to read.

use std::collections::HashMap;

use anyhow::Result;

use super::selection::{AnswerPath, Selection};
use super::walk::{Tree, Visitor, look};
use crate::input::cells::{Look, Spelling, Value, Watch};
use crate::input::columns::{self, Column, Picked};
use crate::input::names;
use crate::input::request::{Choice, Request, Role};
use crate::input::syntax::path::{self, Path};
use crate::text::printable;

/// Past this many fields, only those that hold boards or lie at the top are told apart.
const FIELDS_LISTED: usize = 200;

/// What each path held in the sampled records.
pub struct Survey<'r> {
    request: &'r Request,
    spelling: Spelling,
    row: usize,
    pub columns: Vec<Column>,
    paths: Vec<Vec<u8>>,
    places: HashMap<Vec<u8>, usize>,
}

impl<'r> Survey<'r> {
    pub fn new(request: &'r Request, spelling: Spelling) -> Self {
        let (columns, paths, places) = (Vec::new(), Vec::new(), HashMap::new());
        Self { request, spelling, row: 0, columns, paths, places }
    }

    pub fn add(&mut self, row: usize, record: &impl Tree) {
        self.row = row;
        record.walk(&mut Path::default(), self);
    }

    /// Names the positions in a row.
    pub fn name_positions(&mut self, header: &[&[u8]]) {
        for (position, name) in header.iter().enumerate() {
            if let Some(&place) = self.places.get(position.to_string().as_bytes()) {
                self.columns[place].name = name.to_vec();
            }
        }
    }

    pub fn select(&self) -> Result<(Selection, Picked)> {
        self.select_with(|at| path::describe(&self.columns[at].name))
    }

    /// The same, where `describe` names a field by its place.
    pub fn select_with(&self, describe: impl Fn(usize) -> String) -> Result<(Selection, Picked)> {
        let Request { role, column, .. } = self.request;
        let mut picked = match self.columns[..] {
            [] => Picked {
                watch: Watch { puzzles: *role != Role::Answers, answers: false },
                ..Picked::default()
            },
            _ => columns::pick(&self.columns, self.request, describe)?,
        };
        let puzzle = picked.puzzle.map(|place| self.pattern(column, place));
        let mut answers = self.answer_paths(&mut picked, puzzle.as_deref());
        answers.retain(|_| *role != Role::Puzzles);
        let mut known: Vec<_> = picked.known.iter().map(|&at| self.paths[at].clone()).collect();
        known.sort_unstable();
        let (puzzle_place, is_chosen) = (picked.puzzle_place.clone(), column.is_some());
        let (role, watch) = (*role, picked.watch);
        let own_puzzle = picked.own_puzzle.map(|at| self.paths[at].clone());
        Ok((
            Selection { role, puzzle, puzzle_place, is_chosen, answers, own_puzzle, known, watch },
            picked,
        ))
    }

    /// A field's path, or the user's pattern for it.
    fn pattern(&self, choice: &Option<Choice>, place: usize) -> Vec<u8> {
        match choice {
            Some(Choice::Name(name)) if name.contains('*') => name.as_bytes().to_vec(),
            _ => self.paths[place].clone(),
        }
    }

    /// A pattern for each field of answers. Fields that one pattern covers become one.
    fn answer_paths(&self, picked: &mut Picked, puzzle: Option<&[u8]>) -> Vec<AnswerPath> {
        let (choice, mut answers) = (&self.request.answer_column, Vec::<AnswerPath>::new());
        picked.answers.retain_mut(|field| {
            let own = &self.paths[field.column];
            if answers.iter().any(|it| path::matches(&it.pattern, own)) {
                return false;
            }
            let mut family = path::in_any_object(own);
            // Each item in a list of replies is a sample.
            if let Some(dot) = memchr::memrchr(b'.', &family)
                && self.request.scores_fields
                && path::is_position(&family[dot + 1..])
                && (names::is_reply(own) || names::is_text(own))
            {
                family.splice(dot + 1.., *b"*");
            }
            let is_in_family = |other: &[u8]| path::matches(&family, other);
            let (pattern, is_sampled) = match answers.first() {
                None if choice.is_some() => (self.pattern(choice, field.column), true),
                None if !self.request.scores_fields || field.is_truth => (family, false),
                Some(first) if is_in_family(&first.pattern) => (own.clone(), false),
                // Beside the puzzle are the turns of a chat, of which the last counts.
                _ => (family.clone(), !puzzle.is_some_and(is_in_family)),
            };
            if is_sampled && pattern != *own {
                (field.name, field.place) = (printable(&pattern), path::describe(&pattern));
            }
            answers.push(AnswerPath {
                pattern,
                is_sampled,
                tag: field.tag.clone(),
                is_truth: field.is_truth,
            });
            true
        });
        answers
    }
}

impl Visitor for Survey<'_> {
    fn spelling(&self) -> Spelling {
        self.spelling
    }

    fn field(&mut self, path: &[u8], value: Value<'_>) {
        let look = look(value, self.spelling);
        let is_listed =
            look != Look::Other || self.columns.len() < FIELDS_LISTED || !path.contains(&b'.');
        if is_listed && !self.places.contains_key(path) {
            self.places.insert(path.to_vec(), self.columns.len());
            self.paths.push(path.to_vec());
            self.columns.push(Column::default().named(path));
        }
        if let Some(&place) = self.places.get(path) {
            self.columns[place].tally(self.row, look, value, self.request);
        }
    }
}
