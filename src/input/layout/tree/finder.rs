//! Finds the rows of a sampled document.
//!
//! A value that is about one puzzle is a row. One that holds several such values is a *collection*,
//! and the route goes into it. Collections that are about the same puzzles are columns.

use std::collections::HashMap;

use super::node::{Kind, Node};
use super::route::{Column, Filter, Route, Step, Treatment};
use crate::input::cells::{Fit, Look};
use crate::input::clues::{are_unrelated, extends};
use crate::input::names;
use crate::input::syntax::text::{is_count, mostly, without_digits};
use crate::input::syntax::{json, path};
use crate::puzzle::Puzzle;
use crate::puzzle::check::has_clash;

/// How many members or values are compared with each other.
const MOST_COMPARED: usize = 24;

/// Nested groups are looked at apart and then together, which could double the work at each level.
const MOST_LOOKS: usize = 2000;

/// The route from a file's outermost values, and the keys on it that the `paths` of the user chose.
pub fn find(file: &Node<'_>, paths: &[&[u8]]) -> (Route, Vec<Vec<u8>>) {
    let paths = paths.iter().map(|it| path::steps(it).collect()).collect();
    let mut finder = Finder { paths, ..Finder::default() };
    let members = Member::all_in(&[file]);
    let has_repeats = members.iter().any(|member| member.values.len() > 1);
    let labelled = (members.len() > 1 && !has_repeats).then(|| finder.collections(&members, false));
    let route = labelled.filter(|route| !route.is_empty());
    (route.unwrap_or_else(|| finder.series(&members, Treatment::Try)), finder.chosen_keys)
}

/// Whether each of these values is one row, and not a collection. `are_many` says that others follow.
pub fn are_rows(values: &[Node<'_>], are_many: bool) -> bool {
    Finder::default().route(values.iter().collect(), are_many).is_empty()
}

#[derive(Default)]
struct Finder<'p> {
    paths: Vec<Vec<&'p [u8]>>,
    chosen_keys: Vec<Vec<u8>>,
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
        let is_collection = if children().any(Node::has_puzzle_key) {
            true
        } else if !children().all(|child| child.key.is_none_or(is_count)) {
            return self.route_by_keys(&Member::all_in(&values), values.len(), in_list);
        } else if in_list {
            let lists = values.iter().filter(|list| list.children.len() > 1);
            values.iter().any(|list| has_several_puzzles(list))
                || mostly(lists, |it| has_several_solutions(it))
        } else {
            !values.iter().all(|list| is_chat(list))
        };
        if !is_collection {
            return Route::new();
        }
        through(Filter::all(Treatment::Follow), self.route(children().collect(), true))
    }

    /// The same for the members of this many objects.
    fn route_by_keys(
        &mut self,
        members: &[Member<'_, '_>],
        objects: usize,
        in_list: bool,
    ) -> Route {
        // A few rows of answers may have a puzzle beside them.
        let has_puzzles = members.iter().any(|it| it.has_puzzle() && it.values.len() * 2 > objects);
        let holds_subject =
            |it: &&Member<'_, '_>| if has_puzzles { it.has_puzzle() } else { it.has_board() };
        let holders = Vec::from_iter(members.iter().filter(holds_subject));
        // As an XML element may be.
        let is_repeated = |member: &&Member<'_, '_>| member.values.len() > objects;
        let is_board = |it: &&&Member<'_, '_>| !it.typical().is_container() && !is_repeated(it);
        let mentions = holders.iter().filter(|it| names::mentions_puzzle(&it.name())).count();
        let is_field = |member: &&Member<'_, '_>| match has_puzzles {
            true => {
                names::is_one_puzzle(&member.name())
                    || (mentions == 1
                        && is_board(&member)
                        && names::mentions_puzzle(&member.name()))
            }
            false => {
                names::mentions_answer(&member.name())
                    && holders.iter().filter(|it| it.is_namesake(member)).nth(1).is_none()
            }
        };
        if holders.iter().filter(is_board).any(|board| in_list || is_field(board)) {
            return Route::new();
        } else if holders.iter().any(is_repeated) {
            return self.series(members, Treatment::Try);
        }
        let collections = self.collections(members, in_list);
        let is_map = collections.is_empty()
            && !in_list
            && holders.len() > 1
            && !holders.iter().any(is_field);
        if is_map { self.series(members, Treatment::Follow) } else { collections }
    }

    /// Into each member that has boards, or is like one that has. `new_keys` is for those not sampled.
    fn series(&mut self, members: &[Member<'_, '_>], new_keys: Treatment) -> Route {
        let model =
            members.iter().find(|it| it.has_puzzle()).or(members.iter().find(|it| it.has_board()));
        let (mut filter, mut followed) = (Filter::all(new_keys), Vec::new());
        for member in members {
            let is_followed = member.has_board() || model.is_none_or(|model| member.is_like(model));
            let treatment = if is_followed { Treatment::Follow } else { Treatment::PassOver };
            filter.by_key.insert(member.key.to_vec(), treatment);
            followed.extend(member.values.iter().filter(|_| is_followed));
        }
        let are_many = followed.len() > 1;
        through(filter, self.route(followed, are_many))
    }

    /// Into those members that are collections, if any are.
    fn collections(&mut self, members: &[Member<'_, '_>], in_list: bool) -> Route {
        let mut holders = Vec::from_iter(members.iter().filter(|it| it.has_board()));
        if holders.is_empty() && !in_list {
            holders.extend(members.iter().max_by_key(|member| member.typical().length));
        }
        let depth = self.chosen_keys.len();
        let is_chosen = |it: &&&Member<'_, '_>| {
            self.paths.iter().any(|path| path.get(depth) == Some(&&it.name()[..]))
        };
        let chosen = holders.iter().find(is_chosen).copied();
        holders.truncate(MOST_COMPARED);
        holders.extend(chosen.filter(|chosen| holders.iter().all(|it| it.key != chosen.key)));
        // Each collection with its route, and the keys that the user chose on that.
        let (mut found, mut keys) = (Vec::new(), Vec::new());
        for member in holders {
            self.chosen_keys.extend(chosen.filter(|it| it.key == member.key).map(Member::name));
            let route = self.route(member.values.clone(), in_list);
            let own_keys = self.chosen_keys.split_off(depth);
            if !route.is_empty() {
                found.push((member, route));
                keys.push(own_keys);
            }
        }
        let is_flat = |route: &Route| route.iter().all(|step| matches!(step, Step::Members(_)));
        if let Some(columns) = found
            .iter()
            .all(|(_, route)| is_flat(route))
            .then(|| columns(members, &found))
            .flatten()
            && chosen.is_none_or(|chosen| found.len() == 1 || !chosen.has_objects())
        {
            return vec![Step::Columns(columns)];
        }
        let only = keys.iter().position(|keys| !keys.is_empty()).filter(|_| chosen.is_some());
        if let Some(at) = only.or((found.len() == 1).then_some(0)) {
            let (member, route) = found.swap_remove(at);
            self.chosen_keys.append(&mut keys[at]);
            return through(Filter::only(member.key), route);
        } else if found.is_empty() {
            return Route::new();
        }
        let mut filter = Filter::all(Treatment::Try);
        let boardless = members.iter().filter(|member| !member.has_board());
        filter.by_key.extend(boardless.map(|it| (it.key.to_vec(), Treatment::PassOver)));
        let values = found.iter().flat_map(|(member, _)| member.values.iter().copied());
        through(filter, self.route(values.collect(), in_list))
    }
}

fn through(filter: Filter, rest: Route) -> Route {
    [Step::Members(filter)].into_iter().chain(rest).collect()
}

/// The columns among some members, if their `collections` of boards are any. The main one comes first.
fn columns(
    members: &[Member<'_, '_>],
    collections: &[(&Member<'_, '_>, Route)],
) -> Option<Vec<Column>> {
    let all = || collections.iter().map(|(member, _)| *member);
    let longest = all().rev().max_by_key(|it| it.typical().length)?;
    let is_main = |it: &&Member<'_, '_>| {
        it.has_puzzle() && it.typical().length * 2 > longest.typical().length
    };
    let first = all().find(is_main).unwrap_or(longest);
    // pandas's `split` names the positions in its rows.
    let names =
        members.iter().find(|it| it.key == b"columns" && !it.has_board() && first.key == b"data");
    let is_beside = |member: &&Member<'_, '_>| {
        let own = member.typical();
        // Numbers for keys tie a column to the rows, even if some are missing.
        let is_numbered =
            |node: &Node<'_>| node.children.iter().all(|it| it.key.is_some_and(is_count));
        let is_as_long = |(other, route): &(&Member<'_, '_>, Route)| {
            let other = other.typical();
            route.len() == 1
                && other.kind == own.kind
                && (other.length == own.length || (is_numbered(other) && is_numbered(own)))
        };
        own.is_container()
            && collections.iter().all(|(it, _)| it.key != member.key)
            && names.is_none_or(|names| names.key != member.key)
            && (collections.iter().any(is_as_long) || names::ends_in_answer(&member.name()))
    };
    let beside = Vec::from_iter(members.iter().filter(is_beside));
    let is_tied = |member: &Member<'_, '_>| {
        let has_answers = !member.has_objects_with_puzzles()
            && (!member.has_puzzle() || member.typical().full_grid().is_some());
        names::is_one_puzzle(&member.name())
            || (has_answers && names::mentions_answer(&member.name()))
            || all().any(|other| other.key != member.key && member.answers(other))
    };
    // A list that is as long as all of them would be lost if they followed each other.
    let is_shared =
        |it: &&Member<'_, '_>| all().all(|own| own.typical().length == it.typical().length);
    let are_columns = match collections.len() {
        1 => !beside.is_empty() || names.is_some(),
        _ => all().any(is_tied) || beside.iter().any(is_shared),
    };
    if first.typical().kind == Kind::Element || !are_columns {
        return None;
    }
    let header = names.iter().flat_map(|it| &it.typical().children).map(|name| name.text.to_vec());
    let column = |member: &Member<'_, '_>, route: Route| Column {
        key: member.key.to_vec(),
        has_boards: member.has_board(),
        route,
        is_spread: member.key == first.key
            && (names.is_some() || (collections.len() == 1 && member.has_objects())),
        header: header.clone().collect(),
    };
    let mut columns =
        Vec::from_iter(collections.iter().map(|(it, route)| column(it, route.clone())));
    columns.sort_by_key(|column| column.key != first.key);
    let each = || through(Filter::all(Treatment::Follow), Route::new());
    columns.extend(beside.iter().map(|member| column(member, each())));
    Some(columns)
}

/// The values that one key has, over all the sampled objects at one place.
struct Member<'n, 'a> {
    key: &'a [u8],
    values: Vec<&'n Node<'a>>,
}

impl<'n, 'a> Member<'n, 'a> {
    fn all_in(objects: &[&'n Node<'a>]) -> Vec<Self> {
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

    fn name(&self) -> Vec<u8> {
        json::unescape(json::without_operator(self.key)).0
    }

    /// A value that shows what they are like.
    fn typical(&self) -> &'n Node<'a> {
        self.values.iter().find(|value| value.has_board()).unwrap_or(&self.values[0])
    }

    fn has_board(&self) -> bool {
        self.values.iter().any(|value| value.has_board())
    }

    /// With clashing clues, a grid could be any list of small numbers.
    fn has_puzzle(&self) -> bool {
        let is_puzzle =
            |node: &Node<'_>| matches!(node.look(), Look::Unsolved(it, _) if !has_clash(&it));
        self.values.iter().any(|value| value.find(&is_puzzle).is_some())
    }

    /// Whether it is a collection of objects, or of collections.
    fn has_objects(&self) -> bool {
        mostly(&self.typical().children, |child| child.kind == Kind::Object)
    }

    fn has_objects_with_puzzles(&self) -> bool {
        self.has_objects() && self.has_puzzle()
    }

    /// Whether the keys differ only in a number, as `p1` and `p2` do.
    fn is_namesake(&self, other: &Self) -> bool {
        without_digits(self.key) == without_digits(other.key)
    }

    /// Whether it is the same kind of thing as `model`, which holds boards, even if it is damaged.
    fn is_like(&self, model: &Self) -> bool {
        let (own, other) = (self.typical(), model.typical());
        let is_shared =
            |key| other.children.iter().take(MOST_COMPARED).any(|it| it.key == Some(key));
        let mut keys = own.children.iter().filter_map(|it| it.key).filter(|key| !key.is_empty());
        self.is_namesake(model)
            || own.kind == Kind::Null
            || (own.kind == other.kind && (own.kind == Kind::Scalar || keys.any(is_shared)))
    }

    /// Whether its grids are solutions of another collection's puzzles, attempts at them, or further samples.
    fn answers(&self, other: &Self) -> bool {
        let grids = |member: &Self| -> Vec<Option<Puzzle>> {
            let entries = member.typical().children.iter().take(MOST_COMPARED);
            let first = |entry: &Node<'_>| entry.find(&|it| it.look().is_sound())?.look().grid();
            entries.map(first).collect()
        };
        let (own, others) = (grids(self), grids(other));
        let has_puzzle = self.has_puzzle();
        let goes_with = |own: &Puzzle, other: &Puzzle, is_same_row: bool| match other.is_full() {
            true => is_same_row && !has_puzzle && !are_unrelated(own, other),
            false => (is_same_row || !has_puzzle) && own != other && extends(own, other),
        };
        let placed = |grids: &[Option<Puzzle>]| {
            Vec::from_iter((0..).zip(grids).filter_map(|(at, it)| Some((at, (*it)?))))
        };
        let (own, others): (Vec<(usize, _)>, _) = (placed(&own), placed(&others));
        own.iter()
            .any(|(at, own)| others.iter().any(|(place, other)| goes_with(own, other, at == place)))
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

/// Whether a list has one puzzle, asked in words or answered by another member, and no empty place.
fn is_chat(list: &Node<'_>) -> bool {
    count(list, |it| it.has_puzzle()) == 1
        && !has_own_solutions(list)
        && (list.children.iter().any(is_reply) || !has_bare_puzzle(list))
        && list.children.iter().all(Node::is_container)
        && list.find(&|it| it.kind == Kind::Null || matches!(it.look(), Look::Damaged(_))).is_none()
}

/// Rows have their solutions beside their puzzles, where a chat has them in other members.
fn has_own_solutions(list: &Node<'_>) -> bool {
    count(list, |it| it.has_puzzle() && it.full_grid().is_some()) > 0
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
