//! Goes down a sampled document to its boards. The records are at the last wildcard on the way.

use std::num::NonZeroUsize;

use super::level::{Depth, Level, Member};
use super::node::{Kind, Node};
use super::route::{Step, Way};
use crate::input::cells::{Fit, Look};
use crate::input::clues::are_unrelated;
use crate::input::columns::{self, Column};
use crate::input::request::{Choice, Request, Role};
use crate::input::syntax::text::{is_count, mostly};

/// Where a column's records are.
#[derive(Default)]
pub struct Found<'n, 'a> {
    pub route: Vec<Step>,
    pub records: Vec<&'n Node<'a>>,
    /// What is left of the request's choices, for the fields of the records.
    pub request: Request,
    /// Columns of answers that lie apart from the records, each with its name.
    pub answers: Vec<(Vec<u8>, Self)>,
    /// In an answer file, the name of the member that leads to the records.
    pub name: Vec<u8>,
    pub objection: Option<String>,
}

/// Finds the records among a file's outermost values. The request's choices are paths from there.
pub fn find<'n, 'a>(file: &'n Node<'a>, request: &Request, has_header: bool) -> Found<'n, 'a> {
    Finder { has_header, ..Finder::new(request.clone(), Vec::new(), Depth::File) }
        .descend(vec![file])
}

/// Whether each of these values, out of `count`, is one record and not a collection of them.
pub fn are_records(values: &[Node<'_>], count: usize, request: &Request) -> bool {
    let depth = if count > 1 { Depth::InList } else { Depth::Above };
    let finder = Finder::new(request.without_choices(), vec![Step::each()], depth);
    finder.descend(values.iter().collect()).route.len() == 1
}

struct Finder<'n, 'a> {
    /// Its choices lose a step at each level that they name.
    request: Request,
    route: Vec<Step>,
    depth: Depth,
    /// Whether the document names the positions in its rows.
    has_header: bool,
    /// As things stood at the last wildcard.
    found: Found<'n, 'a>,
    /// The columns of answers that have been met since.
    answers: Vec<(Vec<u8>, Found<'n, 'a>)>,
}

impl<'n, 'a> Finder<'n, 'a> {
    fn new(request: Request, route: Vec<Step>, depth: Depth) -> Self {
        let found = Found { request: request.clone(), ..Found::default() };
        Self { request, route, depth, has_header: false, found, answers: Vec::new() }
    }

    fn descend(mut self, mut values: Vec<&'n Node<'a>>) -> Found<'n, 'a> {
        loop {
            if self.route.last().is_some_and(|step| step.repeats) {
                let Found { route, records, request, answers, .. } = &mut self.found;
                (*route, *records, *request) =
                    (self.route.clone(), values.clone(), self.request.clone());
                answers.append(&mut self.answers);
            }
            if values.iter().any(|value| value.has_board()) {
                values.retain(|value| value.has_board());
            }
            let are_containers = mostly(&values, |value| value.is_container());
            let Some(step) = are_containers.then(|| self.step(&values)).flatten() else { break };
            let members = values.iter().flat_map(|value| &value.children);
            values = members.filter(|member| step.way(member.key) == Way::Follow).collect();
            self.route.push(step);
        }
        let wildcards = |route: &[Step]| route.iter().filter(|step| step.repeats).count();
        let Found { route, answers, .. } = &mut self.found;
        answers.retain(|(_, column)| wildcards(&column.route) == wildcards(route));
        self.found
    }

    /// The step into some containers, unless they hold the fields of a record.
    fn step(&mut self, containers: &[&'n Node<'a>]) -> Option<Step> {
        let members = || containers.iter().flat_map(|container| &container.children);
        let is_list = self.depth != Depth::File && members().all(|it| it.key.is_none_or(is_count));
        let step = if members().any(|member| member.has_puzzle_key)
            || (is_list && self.are_collections(containers))
        {
            self.depth = Depth::InList;
            Step::each()
        } else if is_list {
            return None;
        } else {
            self.step_by_keys(containers)?
        };
        // A choice may spell this wildcard out.
        for choice in [&mut self.request.column, &mut self.request.answer_column] {
            if let Some((Choice::Name(first), rest)) = choice.as_ref().map(split)
                && first == "*"
                && step.is_keyed
            {
                *choice = rest;
            }
        }
        Some(step)
    }

    /// Whether lists hold records, rather than the fields of one.
    fn are_collections(&self, lists: &[&Node<'_>]) -> bool {
        match (self.depth, self.request.role) {
            (Depth::File | Depth::Above, _) => !lists.iter().all(|list| is_chat(list)),
            _ if self.has_header => false,
            (_, Role::Answers) => {
                let lists = lists.iter().filter(|list| list.children.len() > 1);
                mostly(lists, |list| answers_several(list, &self.request))
            }
            _ => lists.iter().any(|list| has_several(list)),
        }
    }

    /// The step into objects: to one member, as in a record, or to all that are alike, as in a map.
    fn step_by_keys(&mut self, objects: &[&'n Node<'a>]) -> Option<Step> {
        let (members, depth) = (Member::all_in(objects), self.depth);
        let columns: Vec<_> = members.iter().map(|it| it.column(&self.request)).collect();
        let is_own = |(member, column): (&Member<'_, '_>, &Column)| {
            let is_answer = self.request.role == Role::Answers && column.boards() > 0;
            (column.plausible > 0 || is_answer) && !member.typical().is_container()
        };
        if depth == Depth::InList && members.iter().zip(&columns).any(is_own) {
            return None;
        }
        let request = self.request_for(&members, &columns);
        self.depth = depth.max(Depth::Above);
        let Some(level) = Level::new(members, columns, request, depth, objects.len()) else {
            return (depth == Depth::File).then(Step::each);
        };
        let step = level.step();
        self.found.objection = level.objection().or(self.found.objection.take());
        if step.is_keyed {
            return Some(step);
        }
        for (member, tag, is_chosen) in level.answers() {
            let answer_column = self.request.answer_column.take_if(|_| is_chosen);
            let request = Request {
                role: Role::Answers,
                answer_column,
                answer_tag: tag,
                ..Request::default()
            };
            let by_key = [(member.key.to_vec(), Way::Follow)].into();
            let fork = Step { by_key, otherwise: Way::Skip, ..step };
            let route = self.route.iter().cloned().chain([fork]).collect();
            let finder = Finder::new(request, route, Depth::Above);
            self.answers.push((member.name(), finder.descend(member.values.clone())));
        }
        self.found.name = level.main_name();
        if level.has_twins {
            self.depth = Depth::InList;
        }
        Some(step)
    }

    /// The request for one level, with each choice that names a member there taken from our own.
    fn request_for(&mut self, members: &[Member<'_, '_>], columns: &[Column]) -> Request {
        let take = |choice: &mut Option<Choice>| {
            let (first, rest) = split(choice.as_ref()?);
            let place = columns::find(columns, &first).ok()?;
            let is_meant = members.len() > 1 || matches!(first, Choice::Name(_));
            (is_meant && members[place].typical().is_container()).then(|| {
                *choice = rest;
                Choice::Number(NonZeroUsize::MIN.saturating_add(place))
            })
        };
        let (column, answer_column) =
            (take(&mut self.request.column), take(&mut self.request.answer_column));
        Request { column, answer_column, ..self.request.clone() }
    }
}

/// A choice's first step, and what follows it.
fn split(choice: &Choice) -> (Choice, Option<Choice>) {
    if let Choice::Name(name) = choice
        && let Some((first, rest)) = name.split_once('.')
    {
        return (Choice::Name(first.into()), Some(Choice::Name(rest.into())));
    }
    (choice.clone(), None)
}

fn count(list: &Node<'_>, test: impl Fn(&Node<'_>) -> bool) -> usize {
    list.children.iter().filter(|member| test(member)).count()
}

fn is_bare_puzzle(node: &Node<'_>) -> bool {
    matches!(node.look(), Look::Unsolved(_, Fit::Exact))
}

fn is_reply(node: &Node<'_>) -> bool {
    node.is_container() && node.has_solution() && !node.has_puzzle()
}

/// Whether a list has one puzzle, asked in words or answered by another member, and no empty place.
fn is_chat(list: &Node<'_>) -> bool {
    count(list, |it| it.has_puzzle()) == 1
        && (list.children.iter().any(is_reply) || !list.has(&is_bare_puzzle))
        && list.children.iter().all(Node::is_container)
        && !list.has(&|it| it.kind == Kind::Null || matches!(it.look(), Look::Damaged(_)))
}

/// Whether a list is no row, which has an id or the like, and at most a solution and an attempt.
fn has_several(list: &Node<'_>) -> bool {
    let is_number =
        |it: &Node<'_>| !it.has_board() && it.text.first().is_some_and(u8::is_ascii_digit);
    let has_records = match list.has_puzzle() {
        true => count(list, |it| it.has(&is_bare_puzzle)) > 1 && count(list, is_reply) == 0,
        false => count(list, |it| matches!(it.look(), Look::Full(..))) > 2,
    };
    has_records && count(list, is_number) == 0
}

/// Whether a list answers several puzzles, and is neither a row nor the samples for one.
fn answers_several(list: &Node<'_>, request: &Request) -> bool {
    let solution = |member| Node::column(&[member], request).solutions.pop();
    let grids: Vec<_> = list.children.iter().filter_map(solution).collect();
    let is_row = grids.len() < 3 && !list.children.iter().all(Node::is_container);
    !is_row
        && !list.has_puzzle()
        && mostly(grids.array_windows(), |[a, b]| are_unrelated(&a.1, &b.1))
}
