//! Tells whether the collections in an object lie side by side, as pandas writes columns.

use super::member::Member;
use super::node::Node;
use super::route::{ColumnRoute, Route, Step, Treatment};
use crate::input::names;
use crate::input::pairing::are_side_by_side;
use crate::input::syntax::json::without_quotes;

/// The columns among an object's members, or none if its `collections` follow each other. The user
/// may have chosen the first of those.
pub fn among(
    members: &[Member<'_>],
    collections: &[(&Member<'_>, Route)],
    is_chosen: bool,
) -> Vec<ColumnRoute> {
    let all = || collections.iter().map(|(member, _)| *member);
    let route_of = |member: &Member<'_>| {
        collections.iter().find(|(it, _)| it.name == member.name).map(|(_, route)| route.clone())
    };
    let longest = all().map(|it| it.typical().length).max().unwrap_or(0);
    let has_rows = |it: &&(&Member<'_>, Route)| it.0.typical().length * 2 > longest;
    let rank = |(it, route): &&(&Member<'_>, Route)| (route.len(), !it.has_puzzle());
    let likeliest = collections.iter().filter(has_rows).min_by_key(rank);
    let (main, route) = likeliest.filter(|_| !is_chosen).unwrap_or(&collections[0]);
    let (main, is_flat) = (*main, route.len() == 1);
    // pandas's `split` names the positions in its rows.
    let header =
        members.iter().find(|it| it.name == b"columns" && !it.has_board() && main.name == b"data");

    let is_beside = |it: &Member<'_>| {
        let is_taken = || all().any(|other| other.name != it.name && go_together(it, other));
        header.is_none_or(|header| header.name != it.name)
            && it.typical().is_container()
            && ((is_flat && (is_as_long(it, main) || it.shares_keys(main)))
                || go_together(it, main)
                || (is_named_for_answers(it) && !is_taken()))
    };
    let beside = Vec::from_iter(members.iter().filter(|it| it.name != main.name && is_beside(it)));
    // Lists of puzzles follow each other, unless that would lose what belongs to one of them.
    let is_tied = |it: &Member<'_>| {
        names::is_one_puzzle(&it.name)
            || is_named_for_answers(it)
            || all().any(|other| other.name != it.name && go_together(it, other))
    };
    let is_shared = |it: &&Member<'_>| !it.has_board() && all().all(|own| is_as_long(it, own));
    let are_columns = match collections {
        _ if collections.iter().flat_map(|it| &it.1).any(|step| !step.columns.is_empty()) => false,
        [_] => !beside.is_empty() || header.is_some(),
        _ => all().any(is_tied) || beside.iter().any(is_shared),
    };
    if !are_columns {
        return Vec::new();
    }

    let is_spread = header.is_some() || (collections.len() == 1 && main.has_objects());
    let header = header.iter().flat_map(|it| &it.typical().children);
    let header = Vec::from_iter(header.map(|name| without_quotes(name.text).to_vec()));
    let is_keyed = |it: &Member<'_>| {
        let has_keys = !it.typical().text.starts_with(b"<");
        is_flat && has_keys && (it.shares_keys(main) || (is_numbered(it) && is_numbered(main)))
    };
    let mut columns = Vec::from_iter([main].into_iter().chain(beside));
    columns.sort_by_key(|it| !it.has_board());
    // The rows' keys come from a column that has them all.
    let is_longer = |it: &&Member<'_>| is_keyed(it) && it.typical().length > main.typical().length;
    let first = columns.iter().position(is_longer).unwrap_or(0);
    columns[..=first].rotate_right(1);
    let each = || vec![Step::all(Treatment::Follow)];
    let column = |it: &Member<'_>| ColumnRoute {
        name: it.name.clone(),
        route: route_of(it).filter(|_| !is_flat || !is_as_long(it, main)).unwrap_or_else(each),
        is_keyed: is_keyed(it),
        spread: (is_spread && it.name == main.name).then(|| header.clone()),
    };
    columns.into_iter().map(column).collect()
}

/// A member that is no column, but is or holds a list with a plain value for each of some rows.
pub fn loose(
    members: &[Member<'_>],
    collections: &[(&Member<'_>, Route)],
    columns: &[ColumnRoute],
) -> Option<Vec<u8>> {
    let lists =
        collections.iter().filter(|(_, route)| route.len() == 1 && route[0].columns.is_empty());
    let mut lengths = Vec::from_iter(lists.map(|(it, _)| it.typical().length));
    lengths.push(lengths.iter().sum());
    let is_column = |list: &Node<'_>| {
        let is_plain = !list.has_names() && !list.children.iter().any(Node::is_container);
        is_plain && list.length > 1 && lengths.contains(&list.length)
    };
    let is_free = |it: &&Member<'_>| {
        !it.has_board() && it.name != b"columns" && columns.iter().all(|own| own.name != it.name)
    };
    let mut free = members.iter().filter(is_free);
    free.find(|it| it.typical().find(&is_column).is_some()).map(|it| it.name.clone())
}

fn go_together(first: &Member<'_>, second: &Member<'_>) -> bool {
    are_side_by_side(&first.grids(), &second.grids())
}

/// Such as `responses`, but not `no_solution` for a list of puzzles.
fn is_named_for_answers(member: &Member<'_>) -> bool {
    match member.has_puzzle() {
        _ if !member.has_board() => names::ends_in_answer(&member.name),
        true if member.has_objects() || member.typical().full_grid().is_none() => false,
        _ => names::mentions_answer(&member.name),
    }
}

fn is_numbered(member: &Member<'_>) -> bool {
    let value = member.typical();
    !value.has_names() && value.children.first().is_some_and(|first| first.key.is_some())
}

/// Numbers for keys tie a column to the rows, even if some are missing.
fn is_as_long(first: &Member<'_>, second: &Member<'_>) -> bool {
    let shapes = |member: &Member<'_>| {
        Vec::from_iter(member.values.iter().map(|it| (it.text.first().copied(), it.length)))
    };
    shapes(first) == shapes(second) || (is_numbered(first) && is_numbered(second))
}
