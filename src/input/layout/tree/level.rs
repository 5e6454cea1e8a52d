//! Decides which members of the objects at one place lead to records, and which to their answers.

use std::collections::HashMap;

use super::node::{Kind, Node};
use super::route::{Step, Way};
use crate::input::cells::Look;
use crate::input::clues::Match;
use crate::input::columns::{self, Column, Picked};
use crate::input::names;
use crate::input::request::{Request, Role};
use crate::input::syntax::json::unescape;
use crate::input::syntax::path;
use crate::input::syntax::text::without_digits;
use crate::text::quoted;

/// A member is compared with this many others.
const MOST_COMPARED: usize = 16;

/// How far down some values lie.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Depth {
    /// It is the file itself, whose members are its outermost values.
    File,
    /// Above any list of records.
    Above,
    /// They are records, unless they plainly hold several.
    InList,
}

/// The values that one key has, over all the sampled objects at one place.
pub struct Member<'n, 'a> {
    pub key: &'a [u8],
    pub values: Vec<&'n Node<'a>>,
}

impl<'n, 'a> Member<'n, 'a> {
    pub fn all_in(objects: &[&'n Node<'a>]) -> Vec<Self> {
        let (mut members, mut places) = (Vec::new(), HashMap::new());
        for value in objects.iter().flat_map(|object| &object.children) {
            let key = value.key.unwrap_or_default();
            let place = *places.entry(key).or_insert_with(|| {
                members.push(Self { key, values: Vec::new() });
                members.len() - 1
            });
            members[place].values.push(value);
        }
        members
    }

    /// Its key, or its label without the `=` after it.
    pub fn name(&self) -> Vec<u8> {
        let label = self.key.strip_suffix(b"=").or(self.key.strip_suffix(b":"));
        unescape(label.map_or(self.key, <[u8]>::trim_ascii)).0
    }

    pub fn column(&self, request: &Request) -> Column {
        Node::column(&self.values, request).named(&self.name())
    }

    /// A value that shows what they are like.
    pub fn typical(&self) -> &'n Node<'a> {
        self.values.iter().find(|value| value.has_board()).unwrap_or(&self.values[0])
    }

    fn is_board(&self) -> bool {
        self.typical().look() != Look::Other
    }

    /// Whether the keys differ only in a number, as `p1` and `p2` do.
    fn is_namesake(&self, other: &Self) -> bool {
        without_digits(self.key) == without_digits(other.key)
    }

    /// Whether it is the same kind of thing as `other`, which holds boards, even if it is damaged.
    fn is_like(&self, other: &Self) -> bool {
        let (own, other) = (self.typical(), other.typical());
        let is_shared =
            |key| other.children.iter().take(MOST_COMPARED).any(|it| it.key == Some(key));
        let mut keys = own.children.iter().filter_map(|it| it.key).filter(|key| !key.is_empty());
        own.kind == Kind::Null
            || (own.kind == other.kind
                && (own.kind == Kind::Scalar || own.has_board() || keys.any(is_shared)))
    }
}

/// The members of the objects at one place, each taken as one column.
pub struct Level<'n, 'a> {
    members: Vec<Member<'n, 'a>>,
    columns: Vec<Column>,
    request: Request,
    depth: Depth,
    pub picked: Picked,
    /// The member that is likeliest to hold the records.
    main: usize,
    /// Whether an object may have that member many times, as an XML element may.
    pub has_twins: bool,
    ways: Vec<Way>,
}

impl<'n, 'a> Level<'n, 'a> {
    /// For the members of this many objects, unless none of them holds what is wanted.
    pub fn new(
        members: Vec<Member<'n, 'a>>,
        mut columns: Vec<Column>,
        request: Request,
        depth: Depth,
        objects: usize,
    ) -> Option<Self> {
        // A name says nothing about a setting, or about whole records, as in `results`.
        for (column, member) in columns.iter_mut().zip(&members) {
            let (value, is_in_list) = (member.typical(), depth == Depth::InList);
            let is_setting = column.boards() == 0 && (is_in_list || !value.is_container());
            let has_records = column.plausible > 0 && value.children.iter().any(Node::is_container);
            if is_setting || (has_records && !is_in_list && names::mentions_answer(&column.name)) {
                column.name.clear();
            }
        }
        let describe = |at: usize| path::describe(&members[at].name());
        let picked = columns::pick(&columns, &request, describe).ok()?;
        let main = picked.main()?;
        let (has_twins, ways) = (members[main].values.len() > objects, Vec::new());
        let level = Self { members, columns, request, depth, picked, main, has_twins, ways };
        let reads_one = level.reads_one();
        let ways = (0..level.members.len()).map(|at| level.way(at, reads_one)).collect();
        Some(Self { ways, ..level })
    }

    pub fn step(&self) -> Step {
        let main = &self.members[self.main];
        let is_entry = |&at: &usize| {
            self.ways[at] == Way::Follow
                && (self.columns[at].boards() > 0 || self.members[at].is_namesake(main))
        };
        let is_series = self.depth == Depth::File || self.has_twins;
        let is_map = !is_series && (0..self.members.len()).filter(is_entry).count() > 1;
        let otherwise = match (is_series, is_map) {
            (true, _) => Way::Try,
            (_, true) => Way::Follow,
            _ => Way::Watch,
        };
        let ways = self.members.iter().zip(self.ways.iter().copied());
        let is_listed = |(member, way): &(&Member<'_, '_>, Way)| {
            *way != Way::Follow || is_series || (!is_map && member.key == main.key)
        };
        let by_key = ways.filter(is_listed).map(|(it, way)| (it.key.to_vec(), way)).collect();
        Step { by_key, otherwise, repeats: is_series || is_map, is_keyed: is_map }
    }

    /// Each member that holds answers, with their tag and whether the user chose it.
    pub fn answers(&self) -> impl Iterator<Item = (&Member<'n, 'a>, Option<String>, bool)> {
        let fields = self.picked.answers.iter().enumerate();
        fields.filter(|(_, field)| self.ways[field.column] != Way::Follow).map(|(rank, field)| {
            let is_chosen = rank == 0 && self.request.answer_column.is_some();
            (&self.members[field.column], field.tag.clone(), is_chosen)
        })
    }

    pub fn main_name(&self) -> Vec<u8> {
        self.members[self.main].name()
    }

    pub fn objection(&self) -> Option<String> {
        let column = &self.columns[self.main];
        let is_meant = self.request.role == Role::Answers || self.is_chosen();
        let is_list =
            self.depth == Depth::Above && self.members[self.main].typical().is_container();
        let answers = self.picked.answer().map(|at| &self.columns[at]);
        if is_list && answers.is_some_and(Column::is_bare) && self.picked.question.is_some() {
            return self.picked.question.clone();
        }
        (is_list && !is_meant && column.has_only_solutions())
            .then(|| format!("found only solutions, in {}, and no puzzles", quoted(&column.name)))
    }

    fn is_chosen(&self) -> bool {
        let Request { role, column, answer_column, .. } = &self.request;
        if *role == Role::Answers { answer_column.is_some() } else { column.is_some() }
    }

    /// Whether the main member is the one field to read, and not one entry of a map.
    fn reads_one(&self) -> bool {
        let is_column = |at: usize| self.members[at].typical().is_container() && self.is_beside(at);
        let has_one_each = self.columns[self.main].unsolved <= self.members[self.main].values.len();
        self.is_chosen()
            || self.is_named()
            || (self.request.role == Role::Pairs && self.picked.answer().is_some_and(is_column))
            || (self.depth == Depth::InList && has_one_each)
    }

    /// Whether the main member's name says so. A list of `puzzles` may be one of several.
    fn is_named(&self) -> bool {
        let name = &self.columns[self.main].name;
        let mentions = self.members.iter().filter(|it| names::mentions_puzzle(it.key)).count();
        if self.request.role == Role::Answers {
            names::mentions_answer(name)
        } else if self.members[self.main].is_board() {
            names::is_puzzle(name) || (names::mentions_puzzle(name) && mentions == 1)
        } else {
            names::is_puzzle(name) && !name.ends_with(b"s")
        }
    }

    /// Whether a member is the other half of the records: their solutions or, for answers, their puzzles.
    fn is_beside(&self, at: usize) -> bool {
        let Column { name, unsolved, solutions, .. } = &self.columns[at];
        let mut others = self.columns.iter().filter(|it| it.unsolved > 0).take(MOST_COMPARED);
        let is_solved = |other: &Column| Match::of(solutions, &other.puzzles).in_any_row > 0;
        names::mentions_answer(name)
            || match self.request.role {
                Role::Answers => {
                    names::mentions_puzzle(name) || (solutions.is_empty() && *unsolved > 1)
                }
                _ => *unsolved == 0 && !solutions.is_empty() && others.any(is_solved),
            }
    }

    fn way(&self, at: usize, reads_one: bool) -> Way {
        let (member, main, role) = (&self.members[at], &self.members[self.main], self.request.role);
        // Boards with labels such as `Input:` and `Output:` are paired as they come.
        let is_labelled = self.depth == Depth::File && member.is_board() && main.is_board();
        let is_namesake = member.is_namesake(main) && (!reads_one || role == Role::Answers);
        let is_beside = self.is_beside(at);
        if at == self.main || is_labelled || is_namesake {
            Way::Follow
        } else if is_beside && (role != Role::Puzzles || self.columns[at].plausible == 0) {
            Way::Skip
        } else if !is_beside && !reads_one && member.is_like(main) {
            Way::Follow
        } else if self.is_chosen() && self.columns[at].unsolved > 0 {
            Way::Skip
        } else {
            Way::Watch
        }
    }
}
