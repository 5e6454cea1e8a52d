//! Finds the rows of a sampled document.
//!
//! A value that is about one puzzle is a row. One that holds several such values is a *collection*,
//! and the route goes into it.

use super::columns;
use super::member::Member;
use super::node::{Node, puzzle_in};
use super::route::{Route, Step, Treatment};
use crate::input::cells::{Fit, Look};
use crate::input::names;
use crate::input::pairing::are_unrelated;
use crate::input::syntax::text::mostly;
use crate::input::syntax::{json, path};

/// How many members of one object are tried as collections.
const MOST_COLLECTIONS: usize = 24;

/// Nested groups are looked at apart and then together, which could double the work at each level.
const MOST_LOOKS: usize = 2000;

/// Where a document's rows are.
#[derive(Default)]
pub struct Finding {
    /// From the file's outermost values.
    pub route: Route,
    /// The keys on it that the user chose.
    pub chosen_keys: Vec<Vec<u8>>,
    /// A list off the route that may have a value for each of some rows.
    pub loose_column: Option<Vec<u8>>,
}

/// `paths` are those that the user gave.
pub fn find(file: &Node<'_>, paths: &[&[u8]]) -> Finding {
    let mut finder = Finder { paths, ..Finder::default() };
    let members = Member::all_in(&[file], true);
    let mut route = finder.route_by_names(&members, 1, false);
    if route.is_empty() {
        route = finder.series(&members, Treatment::IfPuzzle, members.len() > 1);
    }
    Finding { route, ..finder.found }
}

/// Whether each of these values is one row, and not a collection. `are_many` says that others follow.
pub fn are_rows(values: &[Node<'_>], are_many: bool) -> bool {
    Finder::default().route(values.iter().collect(), are_many).is_empty()
}

#[derive(Default)]
struct Finder<'p> {
    paths: &'p [&'p [u8]],
    found: Finding,
    looks: usize,
}

impl Finder<'_> {
    /// From some values that are alike down to their rows, or nothing if they are rows. Those that
    /// are `in_list` are rows unless they plainly hold several.
    fn route(&mut self, mut values: Vec<&Node<'_>>, in_list: bool) -> Route {
        if values.iter().any(|value| value.has_board()) {
            values.retain(|value| value.has_board());
        }
        self.looks += 1;
        if self.looks > MOST_LOOKS || !mostly(&values, |value| value.is_container()) {
            return Route::new();
        }
        let children = || values.iter().flat_map(|value| &value.children);
        let is_collection = if children().any(|child| puzzle_in(child.key).is_some()) {
            true
        } else if values.iter().any(|value| value.has_names()) {
            return self.route_by_names(&Member::all_in(&values, false), values.len(), in_list);
        } else if in_list {
            values.iter().any(|list| has_several_puzzles(list))
                || mostly(values.iter().filter(|it| it.length > 1), |it| has_several_solutions(it))
        } else {
            !values.iter().all(|list| is_chat(list))
        };
        match is_collection {
            true => Step::all(Treatment::Follow).then(self.route(children().collect(), true)),
            false => Route::new(),
        }
    }

    /// The same for the members of this many objects.
    fn route_by_names(&mut self, members: &[Member<'_>], objects: usize, in_list: bool) -> Route {
        // A few rows of answers may have a puzzle beside them.
        let has_puzzles = members.iter().any(|it| it.has_puzzle() && it.values.len() * 2 > objects);
        let is_subject = |it: &&Member<'_>| it.has_board() && (it.has_puzzle() || !has_puzzles);
        let subjects = Vec::from_iter(members.iter().filter(is_subject));
        // XML elements and outermost labels may repeat their names.
        let is_repeated = |member: &Member<'_>| member.values.len() > objects;
        let mentions = subjects.iter().filter(|it| names::mentions_puzzle(&it.name)).count();
        let is_field = |it: &Member<'_>| match has_puzzles {
            true if mentions == 1 && !it.typical().is_container() => {
                names::mentions_puzzle(&it.name)
            }
            true => names::is_one_puzzle(&it.name),
            false => {
                let mut namesakes = subjects.iter().filter(|other| other.is_namesake(it));
                names::mentions_answer(&it.name) && namesakes.nth(1).is_none()
            }
        };
        let mut boards = subjects.iter().filter(|it| !it.typical().is_container());
        let has_ids = objects > 1 && members.iter().all(|it| it.values.len() == 1);
        if has_ids && subjects.len() >= objects {
            return self.series(members, Treatment::Follow, true);
        } else if boards.any(|it| !is_repeated(it) && (in_list || is_field(it))) {
            return Route::new();
        } else if subjects.iter().any(|it| is_repeated(it)) {
            return self.series(members, Treatment::IfPuzzle, true);
        }
        let route = self.collections(members, in_list);
        let is_map = !in_list && subjects.len() > 1 && !subjects.iter().any(|it| is_field(it));
        if route.is_empty() && is_map {
            self.series(members, Treatment::Follow, true)
        } else {
            route
        }
    }

    /// Into each member that has boards, or is like one that has. `new_names` is for those not sampled.
    fn series(&mut self, members: &[Member<'_>], new_names: Treatment, in_list: bool) -> Route {
        let model =
            members.iter().find(|it| it.has_puzzle()).or(members.iter().find(|it| it.has_board()));
        let (mut step, mut followed) = (Step::all(new_names), Vec::new());
        for member in members {
            let is_followed = member.has_board() || model.is_none_or(|model| member.is_like(model));
            let treatment = if is_followed { Treatment::Follow } else { Treatment::PassOver };
            step.by_name.insert(member.name.clone(), treatment);
            followed.extend(member.values.iter().filter(|_| is_followed));
        }
        step.then(self.route(followed, in_list))
    }

    /// Into those members that are collections, if any are.
    fn collections(&mut self, members: &[Member<'_>], in_list: bool) -> Route {
        let paths = self.paths;
        let is_chosen = |member: &Member<'_>| {
            let name = json::unescape(&member.name).0;
            paths.iter().flat_map(|it| path::steps(it)).any(|step| step == name)
        };
        let mut holders = Vec::from_iter(members.iter().filter(|it| it.has_board()));
        if holders.is_empty() && !in_list {
            holders.extend(members.iter().max_by_key(|member| member.typical().length));
        }
        holders.sort_by_cached_key(|member| !is_chosen(member));
        holders.truncate(MOST_COLLECTIONS);
        let routes = holders.into_iter().map(|it| (it, self.route(it.values.clone(), in_list)));
        let mut found = Vec::from_iter(routes.filter(|(_, route)| !route.is_empty()));
        let Some(&(first, _)) = found.first() else { return Route::new() };

        let mut step = Step::all(Treatment::PassOver);
        step.columns = columns::among(members, &found, is_chosen(first));
        // A column's name stays in the paths of its fields.
        if is_chosen(first)
            && step.columns.iter().all(|it| it.name != first.name || it.spread.is_some())
        {
            self.found.chosen_keys.push(json::unescape(&first.name).0);
        }
        if !is_chosen(first) {
            let loose = columns::loose(members, &found, &step.columns);
            self.found.loose_column = loose.or(self.found.loose_column.take());
        }
        // Beside puzzles, an object of answers is no further group of rows.
        if !is_chosen(first)
            && found.iter().any(|(it, _)| it.has_puzzle() && !it.has_only_answers())
        {
            found.retain(|(it, _)| !it.has_only_answers());
        }
        let (first, route) = found.swap_remove(0);
        // A map with just one row is no collection by itself.
        let is_map =
            |it: &Member<'_>| it.has_puzzle() && it.typical().has_names() && !it.has_only_answers();
        let is_alone = found.is_empty()
            && !(is_map(first) && members.iter().filter(|it| is_map(it)).count() > 1);
        if !step.columns.is_empty() {
            vec![step]
        } else if is_alone || is_chosen(first) {
            step.by_name.insert(first.name.clone(), Treatment::Follow);
            step.then(route)
        } else {
            self.series(members, Treatment::IfPuzzle, in_list)
        }
    }
}

fn count(list: &Node<'_>, test: impl Fn(&Node<'_>) -> bool) -> usize {
    list.children.iter().filter(|member| test(member)).count()
}

fn has_bare_puzzle(node: &Node<'_>) -> bool {
    node.find(&|it| matches!(it.look(), Look::Unsolved(_, Fit::Exact))).is_some()
}

fn is_reply(node: &Node<'_>) -> bool {
    node.is_container() && node.full_grid().is_some() && !node.has_puzzle()
}

/// A row that is a list has an id or the like.
fn has_number(list: &Node<'_>) -> bool {
    count(list, |it| !it.has_board() && it.text.first().is_some_and(u8::is_ascii_digit)) > 0
}

/// Rows have their solutions beside their puzzles, where a chat has them in other members.
fn has_own_solutions(list: &Node<'_>) -> bool {
    count(list, |it| it.has_puzzle() && it.full_grid().is_some()) > 0
}

/// Whether a list has one puzzle, asked in words or answered by another member, and no empty place.
fn is_chat(list: &Node<'_>) -> bool {
    count(list, |it| it.has_puzzle()) == 1
        && !has_own_solutions(list)
        && (list.children.iter().any(is_reply) || !has_bare_puzzle(list))
        && list.children.iter().all(Node::is_container)
        && list.find(&|it| it.is_null() || matches!(it.look(), Look::Damaged(_))).is_none()
}

fn has_several_puzzles(list: &Node<'_>) -> bool {
    count(list, has_bare_puzzle) > 1
        && (has_own_solutions(list) || count(list, is_reply) == 0)
        && !has_number(list)
}

/// Whether a list has the solutions of several puzzles, and is neither a row nor the samples for one.
fn has_several_solutions(list: &Node<'_>) -> bool {
    let grids = Vec::from_iter(list.children.iter().filter_map(Node::full_grid));
    (grids.len() > 2 || list.children.iter().all(Node::is_container))
        && (!list.has_puzzle() || has_own_solutions(list))
        && !has_number(list)
        && mostly(grids.array_windows(), |[a, b]| are_unrelated(a, b))
}
