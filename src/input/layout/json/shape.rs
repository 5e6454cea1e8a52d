//! Decides which of a document's containers are collections, and which values are its records.

use std::collections::HashMap;
use std::sync::Arc;

use anyhow::{Result, bail};

use super::node::Node;
use crate::input::cells::Spelling;
use crate::input::columns::{self, Column};
use crate::input::layout::sequential::extends;
use crate::input::names;
use crate::input::request::{Request, Role};
use crate::input::syntax::json::{closing, unescape};
use crate::input::syntax::text::is_count;
use crate::text::quoted;

/// What to do with a value.
pub enum Shape {
    Record,
    /// An object whose keys are the puzzles.
    Keyed,
    /// A container. A member has the shape that its key is given, or else the common one. With
    /// none, it is passed over.
    Inside {
        by_key: HashMap<Vec<u8>, Option<Arc<Shape>>>,
        common: Option<Arc<Shape>>,
    },
}

impl Shape {
    pub fn is_record(&self) -> bool {
        matches!(self, Self::Record)
    }

    fn each(member: Self) -> Self {
        Self::Inside { by_key: HashMap::new(), common: Some(Arc::new(member)) }
    }

    /// A list's members go by their positions.
    pub fn of_member(&self, key: Option<&[u8]>, position: usize) -> Option<&Arc<Self>> {
        let Self::Inside { by_key, common } = self else { return None };
        let own = match key {
            _ if by_key.is_empty() => None,
            Some(key) => by_key.get(key),
            None => by_key.get(position.to_string().as_bytes()),
        };
        own.unwrap_or(common).as_ref()
    }

    /// Adds the records that this shape finds in a value.
    pub fn collect<'n, 'a>(&self, value: &'n Node<'a>, records: &mut Vec<&'n Node<'a>>) {
        if self.is_record() {
            return records.push(value);
        }
        for (position, child) in value.children.iter().enumerate() {
            if let Some(shape) = self.of_member(child.key, position) {
                shape.collect(child, records);
            }
        }
    }
}

/// The members that have one key, over all the sampled containers at one place.
struct Group<'n, 'a> {
    key: Vec<u8>,
    values: Vec<&'n Node<'a>>,
    column: Column,
}

fn groups<'n, 'a>(containers: &[&'n Node<'a>]) -> Vec<Group<'n, 'a>> {
    let (mut groups, mut places) = (Vec::new(), HashMap::new());
    for (position, child) in containers.iter().flat_map(|it| it.children.iter().enumerate()) {
        let key = child.key.map_or_else(|| position.to_string().into(), <[u8]>::to_vec);
        let place = *places.entry(key.clone()).or_insert_with(|| {
            groups.push(Group {
                column: Column::named(&unescape(&key).0),
                key,
                values: Vec::new(),
            });
            groups.len() - 1
        });
        let Group { values, column, .. } = &mut groups[place];
        column.unsolved += child.unsolved as usize;
        column.full += child.full as usize;
        column.damaged += (child.boards - child.unsolved - child.full) as usize;
        values.push(child);
    }
    groups
}

pub struct Shaper<'r> {
    pub spelling: Spelling,
    /// Its choices name collections here, not the fields of records.
    pub request: &'r Request,
    /// Whether to go to the answers where they are kept apart from the puzzles.
    pub seeks_answers: bool,
    /// The key of such answers.
    pub answers_in: Option<String>,
    pub used_choice: bool,
    /// Whether a `columns` member has shown that lists are rows.
    has_columns: bool,
    pub notes: Vec<String>,
}

impl<'r> Shaper<'r> {
    pub fn new(spelling: Spelling, request: &'r Request, seeks_answers: bool) -> Self {
        Self {
            spelling,
            request,
            seeks_answers,
            answers_in: None,
            used_choice: false,
            has_columns: false,
            notes: Vec::new(),
        }
    }

    /// The shape for values that stand at one place. `repeated` says that they are the members of
    /// a collection, and so are records unless they plainly hold several.
    pub fn shape(&mut self, values: &[&Node<'_>], repeated: bool) -> Result<Shape> {
        let holders = values.iter().filter(|value| value.boards > 0).count();
        let mut nested = values.to_vec();
        nested.retain(|value| !value.is_board && (value.boards > 0 || (holders == 0 && !repeated)));
        let members = || nested.iter().flat_map(|value| &value.children);
        let is_message = |member: &Node<'_>| {
            member.key.is_none()
                && member.children.iter().any(|it| matches!(it.key, Some(b"role" | b"from")))
        };
        if nested.len() * 2 <= holders || members().next().is_none() || members().any(is_message) {
            return Ok(Shape::Record);
        }
        if members().any(|member| member.has_puzzle_key(self.spelling)) {
            return Ok(Shape::Keyed);
        }
        // A row has an id or the like among its fields.
        let has_several = |value: &&Node<'_>| {
            let count = |wanted: fn(&Node<'_>) -> bool| {
                value.children.iter().filter(|it| wanted(it)).count()
            };
            let most_in_a_row = if self.request.role == Role::Answers { 3 } else { 1 };
            !self.has_columns
                && (count(|it| it.unsolved > 0) > most_in_a_row || count(|it| it.full > 0) > 2)
                && count(|it| !it.is_board && it.text[0].is_ascii_digit()) == 0
        };
        if members().all(|it| it.key.is_none_or(is_count))
            && (!repeated || nested.iter().any(has_several))
        {
            return self.shape(&members().collect::<Vec<_>>(), true).map(Shape::each);
        }
        self.by_keys(&groups(&nested), repeated)
    }

    /// The shape for a file's outermost values, whose keys are the labels before them.
    pub fn shape_of_file(&mut self, file: &Node<'_>) -> Result<Shape> {
        let (groups, unchosen) = (groups(&[file]), self.request.without_choices());
        let mut by_key = HashMap::new();
        for group in &groups {
            let shape = Shaper::new(self.spelling, &unchosen, false)
                .shape(&group.values, group.values.len() > 1);
            if groups.len() == 1 || !shape.is_ok_and(|shape| !shape.is_record()) {
                let shape = self.shape(&group.values, group.values.len() > 1)?;
                let is_read =
                    group.column.boards() > 0 || groups.len() == 1 || group.key.is_empty();
                by_key.insert(group.key.clone(), is_read.then(|| Arc::new(shape)));
            }
        }
        let common = match by_key.len() {
            0 => return self.by_keys(&groups, false),
            length if length == groups.len() => {
                by_key.values().flatten().find(|it| it.is_record()).cloned()
            }
            _ => None,
        };
        // Collections that stand among single boards.
        for group in
            groups.iter().filter(|group| !by_key.contains_key(&group.key)).collect::<Vec<_>>()
        {
            let is_read = group.column.boards() > 0 && !self.holds_solutions(group, &groups);
            let shape = is_read.then(|| self.shape(&group.values, false)).transpose()?;
            by_key.insert(group.key.clone(), shape.map(Arc::new));
        }
        Ok(Shape::Inside { by_key, common: common.or(Some(Arc::new(Shape::Record))) })
    }

    /// Whether a group is named so and is not mostly puzzles, or solves another whatever its name.
    fn holds_solutions(&self, group: &Group<'_, '_>, all: &[Group<'_, '_>]) -> bool {
        let Column { name, unsolved, full, .. } = &group.column;
        let leading = |group: &Group<'_, '_>| {
            let mut grids = Vec::new();
            group.values.iter().take(4).for_each(|it| it.leading_grids(self.spelling, &mut grids));
            grids
        };
        let solves = |other: &Group<'_, '_>| {
            leading(other).iter().any(|puzzle| leading(group).iter().any(|it| extends(it, puzzle)))
        };
        let is_prediction = self.seeks_answers && names::is_prediction(name);
        (names::mentions_answer(name) && (unsolved * 2 <= *full || is_prediction))
            || (*unsolved == 0
                && *full > 0
                && !names::mentions_puzzle(name)
                && all.iter().filter(|other| other.column.unsolved > 0).take(8).any(solves))
    }

    fn by_keys(&mut self, groups: &[Group<'_, '_>], repeated: bool) -> Result<Shape> {
        self.has_columns |= groups.iter().any(|it| it.key == b"columns" && it.column.boards() == 0);
        let is_container =
            |group: &Group<'_, '_>| group.values.iter().any(|it| !it.children.is_empty());
        let holders = groups.iter().filter(|it| {
            it.column.boards() > 0 || (names::is_puzzle(&it.key) && is_container(it) && !repeated)
        });
        let (solutions, mut puzzles): (Vec<_>, Vec<_>) =
            holders.partition(|it| self.holds_solutions(it, groups));
        // Any column of 81 small numbers looks like a flat board.
        let is_flat = |group: &Group<'_, '_>| {
            let is_flat = |text: &[u8]| {
                closing(text).is_some() && !text[1..].iter().any(|it| b"[({\"'".contains(it))
            };
            !names::is_puzzle(&group.key) && group.values.iter().all(|it| is_flat(it.text))
        };
        for is_doubtful in
            [&is_flat as &dyn Fn(&Group<'_, '_>) -> bool, &|it| it.column.boards() == 0]
        {
            if !puzzles.iter().all(|group| is_doubtful(group)) {
                puzzles.retain(|group| !is_doubtful(group));
            }
        }

        let columns: Vec<_> = groups.iter().map(|group| group.column.clone()).collect();
        let describe = |at: usize| format!("field {}", quoted(&columns[at].name));
        let has_choice =
            self.request.has_choice() && !repeated && puzzles.len() + solutions.len() > 1;
        let picked = columns::pick(&columns, self.request, describe)
            .ok()
            .filter(|_| has_choice || !solutions.is_empty());
        if let Some(mut picked) = picked {
            self.used_choice |= has_choice;
            let is_apart = |at: &usize| is_container(&groups[*at]);
            self.answers_in =
                picked.answer.filter(is_apart).map(describe).or(self.answers_in.take());
            let chosen = if self.seeks_answers {
                picked.answer
            } else {
                picked.puzzle.filter(|_| self.request.column.is_some())
            };
            if let Some(at) = chosen {
                picked.notes.retain(|_| self.seeks_answers && is_apart(&at));
                self.notes.extend(picked.notes);
                puzzles = vec![&groups[at]];
            }
        }
        if let ([], [first, ..]) = (&puzzles[..], &solutions[..]) {
            if repeated || self.shape(&first.values, false)?.is_record() {
                return Ok(Shape::Record);
            }
            bail!("found only solutions, in {}, and no puzzles", quoted(&first.column.name));
        }

        let mut shapes = Vec::new();
        for group in &puzzles {
            shapes.push((*group, self.shape(&group.values, repeated)?));
        }
        if let Some(shape) = self.of_records(&shapes, groups, repeated) {
            return Ok(shape);
        }
        // A column that is named as the puzzles' is the only one to be read.
        let is_the_column = |(group, _): &(&Group<'_, '_>, Shape)| {
            names::is_puzzle(&group.key)
                && (!group.key.ends_with(b"s") || group.values[0].text.starts_with(b"{"))
        };
        if let Some(at) = shapes.iter().position(is_the_column) {
            let column = shapes.remove(at);
            self.notes.extend(shapes.first().map(|(rival, _)| {
                format!(
                    "field {} holds puzzles too, which were not read; --column chooses",
                    quoted(&rival.column.name)
                )
            }));
            shapes = vec![column];
        }
        let shapes: Vec<_> = shapes
            .into_iter()
            .map(|(group, shape)| (group.key.clone(), Some(Arc::new(shape))))
            .collect();
        let common = shapes.get(1).and_then(|(_, shape)| shape.clone());
        let passed = groups.iter().map(|group| (group.key.clone(), None));
        Ok(Shape::Inside { by_key: passed.chain(shapes).collect(), common })
    }

    /// The shape of an object whose puzzles are single records: itself a record, or a map of them.
    fn of_records(
        &self,
        shapes: &[(&Group<'_, '_>, Shape)],
        groups: &[Group<'_, '_>],
        repeated: bool,
    ) -> Option<Shape> {
        let records: Vec<_> =
            shapes.iter().filter(|(_, shape)| shape.is_record()).map(|(group, _)| *group).collect();
        let Some(first) = records.first() else {
            return shapes.is_empty().then_some(Shape::Record);
        };
        let mentions = groups.iter().filter(|group| names::mentions_puzzle(&group.key)).count();
        let is_named = |group: &&Group<'_, '_>| {
            names::is_puzzle(&group.key) || (mentions == 1 && names::mentions_puzzle(&group.key))
        };
        if repeated || records.iter().any(is_named) {
            return Some(Shape::Record);
        } else if records.len() < shapes.len() {
            return None;
        }
        // In a map of boards every member is one, however damaged. Other records are known by their first key.
        let first_key = |group: &Group<'_, '_>| {
            group.values[0].children.first().map(|it| it.key.map(<[u8]>::to_vec))
        };
        let stem = |group: &Group<'_, '_>| {
            Vec::from_iter(group.key.iter().copied().filter(|it| !it.is_ascii_digit()))
        };
        let is_namesake = |group: &Group<'_, '_>| stem(group) == stem(first);
        let is_member = |group: &Group<'_, '_>| match first_key(first) {
            None => {
                (records.len() > 1 || is_namesake(group)) && !self.holds_solutions(group, groups)
            }
            key => {
                group.values[0].text == b"null" || (first_key(group) == key && key != Some(None))
            }
        };
        let is_record = |group: &Group<'_, '_>| {
            is_member(group) || records.iter().take(300).any(|it| it.key == group.key)
        };
        let passed: HashMap<_, _> =
            groups.iter().filter(|it| !is_record(it)).map(|it| (it.key.clone(), None)).collect();
        let is_map = records.len() > 1
            || groups
                .iter()
                .filter(|it| is_record(it) && (it.values[0].text != b"null" || is_namesake(it)))
                .count()
                > 1;
        let shape = Shape::Inside { by_key: passed, common: Some(Arc::new(Shape::Record)) };
        Some(if is_map && self.request.role != Role::Answers || records.len() > 1 {
            shape
        } else {
            Shape::Record
        })
    }
}
