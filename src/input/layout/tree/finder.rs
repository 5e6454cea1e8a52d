//! Infers from a sample which of a document's containers are collections, and so where its records are.

use std::collections::{HashMap, HashSet};
use std::num::NonZeroUsize;

use super::node::{Kind, Node};
use super::route::{Step, Way};
use crate::input::cells::{Fit, Look};
use crate::input::clues::{Match, are_unrelated};
use crate::input::columns::{self, Column};
use crate::input::names;
use crate::input::request::{Choice, Request, Role};
use crate::input::syntax::json::unescape;
use crate::input::syntax::text::{is_count, mostly, without_digits};
use crate::text::quoted;

/// Solutions are compared with this many lists of puzzles.
const LISTS_COMPARED: usize = 16;

type Values<'n, 'a> = Vec<&'n Node<'a>>;

/// Where a column's records are.
pub struct Found<'n, 'a> {
    pub route: Vec<Step>,
    pub records: Values<'n, 'a>,
    /// What is left of the request's choices, for the fields of the records.
    pub request: Request,
    /// Columns of answers that lie apart from the records, each with its name.
    pub answers: Vec<(Vec<u8>, Self)>,
    pub notes: Vec<String>,
    pub objection: Option<String>,
}

/// Finds the records among a file's outermost values. The request's choices are paths from there.
pub fn find<'n, 'a>(file: &'n Node<'a>, request: &Request, has_header: bool) -> Found<'n, 'a> {
    Finder { has_header, ..Finder::new(request.clone()) }.descend(vec![file])
}

/// Whether each of these values, out of `count`, is one record and not a collection of them.
pub fn are_records(values: &[Node<'_>], count: usize, request: &Request) -> bool {
    let mut finder = Finder::new(request.without_choices());
    (finder.route, finder.is_in_list) = (vec![Step::each()], count > 1);
    finder.descend(values.iter().collect()).route.len() == 1
}

/// The members that have one key, over all the sampled containers at one place.
struct Group<'n, 'a> {
    key: Vec<u8>,
    values: Values<'n, 'a>,
}

impl<'n, 'a> Group<'n, 'a> {
    fn all_in(containers: &[&'n Node<'a>]) -> Vec<Self> {
        let (mut groups, mut places) = (Vec::new(), HashMap::new());
        for (position, child) in containers.iter().flat_map(|it| it.children.iter().enumerate()) {
            let key = child.key.map_or_else(|| position.to_string().into(), <[u8]>::to_vec);
            let place = *places.entry(key.clone()).or_insert_with(|| {
                groups.push(Self { key, values: Vec::new() });
                groups.len() - 1
            });
            groups[place].values.push(child);
        }
        groups
    }

    /// Its key, or its label without the `=` after it.
    fn name(&self) -> Vec<u8> {
        let label = self.key.strip_suffix(b"=").or(self.key.strip_suffix(b":"));
        unescape(label.map_or(&self.key[..], <[u8]>::trim_ascii)).0
    }

    /// One that shows what they are like.
    fn typical(&self) -> &'n Node<'a> {
        self.values.iter().find(|value| value.has_board()).unwrap_or(&self.values[0])
    }

    /// Whether the keys differ only in a number, as `p1` and `p2` do.
    fn is_namesake(&self, other: &Self) -> bool {
        without_digits(&self.key) == without_digits(&other.key)
    }

    /// Whether it is the same kind of thing as `other`, which holds boards, even if it is damaged.
    fn is_like(&self, other: &Node<'_>) -> bool {
        let own = self.typical();
        let shares_key = || {
            let has = |key| other.children.iter().take(LISTS_COMPARED).any(|it| it.key == key);
            own.children
                .iter()
                .any(|child| child.key.is_some_and(|it| !it.is_empty()) && has(child.key))
        };
        own.kind == Kind::Null
            || (own.kind == other.kind
                && (own.kind == Kind::Scalar || own.has_board() || shares_key()))
    }
}

struct Finder<'n, 'a> {
    /// Its choices lose a step at each level that they name.
    request: Request,
    route: Vec<Step>,
    /// Whether the values at hand are members of a list, and so records unless they plainly hold several.
    is_in_list: bool,
    /// Whether the document names the positions in its rows.
    has_header: bool,
    /// Each with the level at which it leaves the route.
    answers: Vec<(usize, Vec<u8>, Found<'n, 'a>)>,
    notes: Vec<String>,
    objection: Option<String>,
}

impl<'n, 'a> Finder<'n, 'a> {
    fn new(request: Request) -> Self {
        Self {
            request,
            route: Vec::new(),
            is_in_list: false,
            has_header: false,
            answers: Vec::new(),
            notes: Vec::new(),
            objection: None,
        }
    }

    /// Goes down from `values` to the boards, and back to the nearest wildcard.
    fn descend(mut self, mut values: Values<'n, 'a>) -> Found<'n, 'a> {
        let (mut depth, mut records, mut request) = (0, Vec::new(), self.request.clone());
        loop {
            if self.route.last().is_some_and(|step| step.repeats) {
                (depth, records, request) =
                    (self.route.len(), values.clone(), self.request.clone());
            }
            if values.iter().any(|value| value.has_board()) {
                values.retain(|value| value.has_board());
            }
            if !mostly(&values, |value| value.is_container()) {
                break;
            }
            let Some(step) = self.step(&values) else { break };
            let members = values.iter().flat_map(|value| value.children.iter().enumerate());
            let followed = members.filter(|(at, it)| step.way(it.key, *at) == Way::Follow);
            values = followed.map(|(_, member)| member).collect();
            self.route.push(step);
        }
        self.route.truncate(depth);
        let wildcards = |route: &[Step]| route.iter().filter(|step| step.repeats).count();
        self.answers.retain(|(level, _, it)| {
            *level < depth && wildcards(&it.route) == wildcards(&self.route)
        });
        let answers: Vec<_> = self.answers.into_iter().map(|(_, name, it)| (name, it)).collect();
        self.notes.retain(|_| !answers.is_empty());
        let Self { route, notes, objection, .. } = self;
        Found { route, records, request, answers, notes, objection }
    }

    fn step(&mut self, containers: &[&'n Node<'a>]) -> Option<Step> {
        let members = || containers.iter().flat_map(|container| &container.children);
        let is_list = !self.route.is_empty() && members().all(|it| it.key.is_none_or(is_count));
        if members().any(|member| member.has_puzzle_key)
            || (is_list && self.are_collections(containers))
        {
            self.is_in_list = true;
            return Some(self.past_wildcard(Step::each()));
        }
        self.step_by_keys(containers)
    }

    /// Whether lists hold records, rather than the fields of one.
    fn are_collections(&self, lists: &[&Node<'_>]) -> bool {
        let count = |list: &Node<'_>, test: &dyn Fn(&Node<'_>) -> bool| {
            list.children.iter().filter(|member| test(member)).count()
        };
        let is_exact = |node: &Node<'_>| matches!(node.look(), Look::Unsolved(_, Fit::Exact));
        let is_reply = |it: &Node<'_>| it.is_container() && it.has_solution() && !it.has_puzzle();
        // One puzzle, asked in words or answered by another member, with no place left empty.
        let is_chat = |list: &&Node<'_>| {
            count(list, &|it| it.has_puzzle()) == 1
                && (count(list, &is_reply) > 0 || !list.has(&is_exact))
                && list.children.iter().all(Node::is_container)
                && !list.has(&|it| it.kind == Kind::Null || matches!(it.look(), Look::Damaged(_)))
        };
        // A row has an id or the like among its fields, and at most a solution and an attempt.
        let has_several = |list: &&Node<'_>| {
            let is_number =
                |it: &Node<'_>| !it.has_board() && it.text.first().is_some_and(u8::is_ascii_digit);
            let has_records = match list.has_puzzle() {
                true => count(list, &|it| it.has(&is_exact)) > 1 && count(list, &is_reply) == 0,
                false => count(list, &|it| matches!(it.look(), Look::Full(..))) > 2,
            };
            has_records && count(list, &is_number) == 0
        };
        // Otherwise they are samples for one puzzle.
        let answers_several = |list: &&Node<'_>| {
            let column = |it| Node::column(b"", &[it], &self.request).solutions.pop();
            let grids: Vec<_> = list.children.iter().filter_map(column).collect();
            let is_row = grids.len() < 3 && !list.children.iter().all(Node::is_container);
            !is_row
                && !list.has_puzzle()
                && mostly(grids.array_windows(), |[a, b]| are_unrelated(&a.1, &b.1))
        };
        match (self.is_in_list, self.request.role) {
            (false, _) => !lists.iter().all(is_chat),
            _ if self.has_header => false,
            (true, Role::Answers) => {
                mostly(lists.iter().filter(|it| it.children.len() > 1), answers_several)
            }
            (true, _) => lists.iter().any(has_several),
        }
    }

    fn past_wildcard(&mut self, step: Step) -> Step {
        for choice in [&mut self.request.column, &mut self.request.answer_column] {
            if matches!(choice, Some(Choice::Name(name)) if name == "*" || name.starts_with("*.")) {
                *choice = choice.take().and_then(|it| split(&it).1);
            }
        }
        step
    }

    /// The request for one level, with each choice that names a member there taken from our own.
    fn request_for(&mut self, columns: &[Column], groups: &[Group<'_, '_>]) -> Request {
        let take = |choice: &mut Option<Choice>| {
            let (first, rest) = split(choice.as_ref()?);
            let place = columns::find(columns, &first).ok()?;
            let is_meant = groups.len() > 1 || matches!(first, Choice::Name(_));
            (is_meant && groups[place].typical().is_container()).then(|| {
                *choice = rest;
                Choice::Number(NonZeroUsize::MIN.saturating_add(place))
            })
        };
        let (column, answer_column) =
            (take(&mut self.request.column), take(&mut self.request.answer_column));
        Request { column, answer_column, ..self.request.clone() }
    }

    /// The step into objects: to one member, as in a record, or to all that are alike, as in a map.
    fn step_by_keys(&mut self, containers: &[&'n Node<'a>]) -> Option<Step> {
        let (groups, is_file) = (Group::all_in(containers), self.route.is_empty());
        let column_of =
            |group: &Group<'_, '_>| Node::column(&group.name(), &group.values, &self.request);
        let mut columns: Vec<_> = groups.iter().map(column_of).collect();
        let is_own = |at: usize| {
            let is_answer = self.request.role == Role::Answers && columns[at].boards() > 0;
            (columns[at].plausible > 0 || is_answer) && !groups[at].typical().is_container()
        };
        if self.is_in_list && (0..groups.len()).any(is_own) {
            return None;
        }
        let request = self.request_for(&columns, &groups);
        for (column, group) in columns.iter_mut().zip(&groups) {
            // A name says nothing about a setting, or about whole records, as in `results`.
            let is_setting =
                column.boards() == 0 && (self.is_in_list || !group.typical().is_container());
            let has_objects = group.typical().children.iter().any(Node::is_container);
            if is_setting
                || (has_objects
                    && column.plausible > 0
                    && !self.is_in_list
                    && names::mentions_answer(&column.name))
            {
                column.name.clear();
            }
        }
        let describe = |at: usize| format!("field {}", quoted(&groups[at].name()));
        let picked = columns::pick(&columns, &request, describe).unwrap_or_default();
        let Some(main) = picked.main() else { return is_file.then(Step::each) };
        let Column { name, unsolved, full, .. } = &columns[main];
        if !is_file
            && request.role != Role::Answers
            && request.column.is_none()
            && !self.is_in_list
            && (*unsolved == 0 && *full > 0 && names::mentions_answer(name))
            && groups[main].typical().is_container()
        {
            self.objection =
                Some(format!("found only solutions, in {}, and no puzzles", quoted(name)));
        }

        let has_answer_columns =
            picked.answer().is_some_and(|at| groups[at].typical().is_container());
        let level = Level { groups: &groups, columns: &columns, main, role: request.role };
        let has_twins = groups[main].values.len() > containers.len();
        let is_chosen =
            if request.role == Role::Answers { &request.answer_column } else { &request.column }
                .is_some();
        let reads_one = is_chosen
            || level.is_named()
            || (request.role == Role::Pairs
                && has_answer_columns
                && picked.answer().is_some_and(|at| level.is_beside(at)))
            || (self.is_in_list && *unsolved <= groups[main].values.len());
        let ways: Vec<_> = (0..groups.len())
            .map(|at| match level.way(at, reads_one) {
                // Boards with labels such as `Input:` and `Output:` are paired as they come.
                _ if is_file && level.is_board(at) && level.is_board(main) => Way::Follow,
                Way::Watch if is_chosen && columns[at].unsolved > 0 => Way::Skip,
                way => way,
            })
            .collect();
        let is_member =
            |at: &usize| columns[*at].boards() > 0 || groups[*at].is_namesake(&groups[main]);
        let is_map =
            (0..groups.len()).filter(|&at| ways[at] == Way::Follow).filter(is_member).count() > 1;
        let is_series = is_file || has_twins;
        let mut step = Step {
            by_key: groups
                .iter()
                .map(|group| group.key.clone())
                .zip(ways.iter().copied())
                .collect(),
            otherwise: if is_series {
                Way::Try
            } else if is_map {
                Way::Follow
            } else {
                Way::Watch
            },
            repeats: is_series || is_map,
            is_keyed: is_map && !is_series,
        };
        if step.is_keyed {
            step.by_key.retain(|_, way| *way != Way::Follow);
            return Some(self.past_wildcard(step));
        } else if !step.repeats {
            step.by_key.retain(|key, way| *way != Way::Follow || *key == groups[main].key);
        }

        for field in
            picked.answers.iter().filter(|it| it.column != main && ways[it.column] != Way::Follow)
        {
            let group = &groups[field.column];
            let is_chosen =
                request.answer_column.is_some() && picked.answer() == Some(field.column);
            let answer_column = self.request.answer_column.take_if(|_| is_chosen);
            let answer_tag = field.tag.clone();
            let mut finder = Finder::new(Request {
                role: Role::Answers,
                answer_column,
                answer_tag,
                ..Request::default()
            });
            let by_key = HashMap::from([(group.key.clone(), Way::Follow)]);
            let fork = Step { by_key, otherwise: Way::Skip, ..step.clone() };
            finder.route = self.route.iter().cloned().chain([fork]).collect();
            self.answers.push((
                self.route.len(),
                group.name(),
                finder.descend(group.values.clone()),
            ));
        }
        self.notes.extend(picked.answers_note);
        self.is_in_list |= has_twins;
        Some(step)
    }
}

/// The members of the objects at one place, of which `main` is the likeliest to hold the records.
struct Level<'l, 'n, 'a> {
    groups: &'l [Group<'n, 'a>],
    columns: &'l [Column],
    main: usize,
    role: Role,
}

impl Level<'_, '_, '_> {
    fn is_board(&self, at: usize) -> bool {
        self.groups[at].typical().look() != Look::Other
    }

    /// Whether the main member is named as the one field to read. A list of `puzzles` may be one of several.
    fn is_named(&self) -> bool {
        let name = &self.columns[self.main].name;
        if self.role == Role::Answers {
            return names::mentions_answer(name);
        }
        let mentions = self.groups.iter().filter(|it| names::mentions_puzzle(&it.key)).count();
        (names::is_puzzle(name) || (names::mentions_puzzle(name) && mentions == 1))
            && (self.is_board(self.main) || (names::is_puzzle(name) && !name.ends_with(b"s")))
    }

    /// Whether a member is the other half of the records: their solutions or, for answers, their puzzles.
    fn is_beside(&self, at: usize) -> bool {
        let Column { name, unsolved, solutions, .. } = &self.columns[at];
        let puzzles = self.columns.iter().filter(|it| it.unsolved > 0).take(LISTS_COMPARED);
        names::mentions_answer(name)
            || match self.role {
                Role::Answers => {
                    names::mentions_puzzle(name) || (solutions.is_empty() && *unsolved > 1)
                }
                _ => {
                    *unsolved == 0 && !solutions.is_empty() && { puzzles }
                        .any(|it| Match::of(solutions, &it.puzzles).in_any_row > 0)
                }
            }
    }

    fn way(&self, at: usize, reads_one: bool) -> Way {
        let (group, main) = (&self.groups[at], &self.groups[self.main]);
        if at == self.main
            || (group.is_namesake(main) && (!reads_one || self.role == Role::Answers))
        {
            Way::Follow
        } else if self.is_beside(at) {
            if self.role == Role::Puzzles && self.columns[at].plausible > 0 {
                Way::Watch
            } else {
                Way::Skip
            }
        } else if !reads_one && group.is_like(main.typical()) {
            Way::Follow
        } else {
            Way::Watch
        }
    }
}

/// A choice's first step, and what follows it.
fn split(choice: &Choice) -> (Choice, Option<Choice>) {
    match choice {
        Choice::Name(name) => match name.split_once('.') {
            Some((first, rest)) => (Choice::Name(first.into()), Some(Choice::Name(rest.into()))),
            None => (choice.clone(), None),
        },
        Choice::Number(_) => (choice.clone(), None),
    }
}

/// Whether two columns have keys of their own, and only their order ties them together.
pub fn are_tied_by_order(puzzles: &Found<'_, '_>, answers: &Found<'_, '_>) -> bool {
    let keys: HashSet<_> = puzzles.records.iter().map(|record| record.key).collect();
    let column = |found: &Found<'_, '_>| Node::column(b"", &found.records, &found.request);
    answers.records.iter().all(|record| !keys.contains(&record.key))
        && Match::of(&column(answers).solutions, &column(puzzles).puzzles).in_same_row > 0
}
