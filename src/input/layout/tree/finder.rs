//! Finds the rows of a sampled document.
//!
//! A value that is about one puzzle is a row. One that holds several such values is a *collection*,
//! and the route goes into it.

use super::columns;
use super::lists::{are_collections, is_damaged};
use super::member::Member;
use super::node::{Node, puzzle_in};
use super::route::{Route, Step, Treatment};
use crate::input::names;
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
        route = finder.through_each(&members, Treatment::IfPuzzle, members.len() > 1);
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
        let has_puzzle_keys = children().any(|child| puzzle_in(child.key).is_some());
        if !has_puzzle_keys && values.iter().any(|value| value.has_names()) {
            self.route_by_names(&Member::all_in(&values, false), values.len(), in_list)
        } else if has_puzzle_keys || are_collections(&values, in_list) {
            Step::all(Treatment::Follow).then(self.route(children().collect(), true))
        } else {
            Route::new()
        }
    }

    /// The same for the members of this many objects.
    fn route_by_names(&mut self, members: &[Member<'_>], objects: usize, in_list: bool) -> Route {
        // A few rows of answers may have a puzzle beside them.
        let answers =
            Vec::from_iter(members.iter().filter(|it| it.has_board() && !it.has_puzzle()));
        let is_among_answers = |it: &Member<'_>| {
            answers.iter().take(8).filter(|other| it.shares_keys(other)).count() > 1
        };
        let has_puzzles = members
            .iter()
            .any(|it| it.has_puzzle() && it.values.len() * 2 > objects && !is_among_answers(it));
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
            return self.through_each(members, Treatment::Follow, true);
        } else if boards.any(|it| !is_repeated(it) && (in_list || is_field(it))) {
            return Route::new();
        } else if subjects.iter().any(|it| is_repeated(it)) {
            return self.through_each(members, Treatment::IfPuzzle, true);
        }
        let route = self.through_collections(members, in_list);
        let is_map = !in_list && subjects.len() > 1 && !subjects.iter().any(|it| is_field(it));
        if route.is_empty() && is_map {
            self.through_each(members, Treatment::Follow, true)
        } else {
            route
        }
    }

    /// Into each member that has boards, or is like one that has. `new_names` is for those not sampled.
    fn through_each(
        &mut self,
        members: &[Member<'_>],
        new_names: Treatment,
        in_list: bool,
    ) -> Route {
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

    fn is_chosen(&self, member: &Member<'_>) -> bool {
        let name = json::unescape(&member.name).0;
        self.paths.iter().flat_map(|it| path::steps(it)).any(|step| step == name)
    }

    /// The members that are collections, each with its route. One that the user chose comes first.
    fn collections<'m, 'a>(
        &mut self,
        members: &'m [Member<'a>],
        in_list: bool,
    ) -> Vec<(&'m Member<'a>, Route)> {
        let mut holders = Vec::from_iter(members.iter().filter(|it| it.has_board()));
        if holders.is_empty() && !in_list {
            holders.extend(members.iter().max_by_key(|member| member.typical().length));
        }
        holders.sort_by_cached_key(|member| !self.is_chosen(member));
        holders.truncate(MOST_COLLECTIONS);
        let routes = holders.into_iter().map(|it| (it, self.route(it.values.clone(), in_list)));
        let (rows, mut found): (Vec<_>, Vec<_>) = routes.partition(|(_, route)| route.is_empty());
        // A row with a damaged or a further board can look like a collection, but has its fellows' keys.
        let count = found.len();
        found.retain(|(it, _)| {
            let fellows = rows.iter().filter(|(row, _)| row.shares_keys(it)).count();
            fellows == 0 || fellows + usize::from(is_damaged(it.typical())) <= count
        });
        found
    }

    /// Into those members that are collections, if any are: side by side, just one, or one after another.
    fn through_collections(&mut self, members: &[Member<'_>], in_list: bool) -> Route {
        let mut found = self.collections(members, in_list);
        let Some(&(first, _)) = found.first() else { return Route::new() };
        let (is_chosen, mut step) = (self.is_chosen(first), Step::all(Treatment::PassOver));
        step.columns = columns::among(members, &found, is_chosen);
        if !is_chosen {
            let loose = columns::loose(members, &found, &step.columns);
            self.found.loose_column = loose.or(self.found.loose_column.take());
        } else if step.columns.iter().all(|it| it.name != first.name || it.spread.is_some()) {
            // Only a column's name stays in the paths of its fields.
            self.found.chosen_keys.push(json::unescape(&first.name).0);
        }
        if !step.columns.is_empty() {
            return vec![step];
        }
        // Beside puzzles, an object of answers is no further group of rows.
        let is_group = |it: &Member<'_>| it.has_puzzle() && !it.has_only_answers();
        if !is_chosen && found.iter().any(|(it, _)| is_group(it)) {
            found.retain(|(it, _)| !it.has_only_answers());
        }
        let (first, route) = found.swap_remove(0);
        // A map with just one row is no collection by itself.
        let is_map = |it: &&Member<'_>| is_group(it) && it.typical().has_names();
        let has_fellows = is_map(&first) && members.iter().filter(is_map).count() > 1;
        if !is_chosen && (has_fellows || !found.is_empty()) {
            return self.through_each(members, Treatment::IfPuzzle, in_list);
        }
        step.by_name.insert(first.name.clone(), Treatment::Follow);
        step.then(route)
    }
}
