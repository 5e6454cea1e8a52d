//! Tells a list that is one row, such as a chat, from a list of rows.

use super::node::Node;
use crate::input::cells::{Fit, Look};
use crate::input::pairing::are_unrelated;
use crate::input::syntax::text::mostly;

/// Whether some lists that are alike hold rows. Those `in_list` do so only if they plainly hold several.
pub fn are_collections(lists: &[&Node<'_>], in_list: bool) -> bool {
    if !in_list {
        return !lists.iter().all(|list| is_chat(list));
    }
    lists.iter().any(|list| has_several_puzzles(list))
        || mostly(lists.iter().filter(|it| count(it, |it| it.full_grid().is_some()) > 1), |it| {
            has_several_solutions(it)
        })
}

fn count(list: &Node<'_>, test: impl Fn(&Node<'_>) -> bool) -> usize {
    list.children.iter().filter(|member| test(member)).count()
}

fn has_bare_puzzle(node: &Node<'_>) -> bool {
    node.find(&|it| matches!(it.look(), Look::Unsolved(_, Fit::Exact))).is_some()
}

pub fn is_damaged(node: &Node<'_>) -> bool {
    node.find(&|it| matches!(it.look(), Look::Damaged(_))).is_some()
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
        && list.find(&Node::is_null).is_none()
        && !is_damaged(list)
}

fn has_several_puzzles(list: &Node<'_>) -> bool {
    count(list, has_bare_puzzle) > 1
        && (has_own_solutions(list) || count(list, is_reply) == 0)
        && !has_number(list)
}

/// Whether a list has the solutions of several puzzles, and is neither a row nor the samples for one.
fn has_several_solutions(list: &Node<'_>) -> bool {
    let grids = Vec::from_iter(list.children.iter().filter_map(Node::full_grid).take(6));
    let pairs = (0..grids.len()).flat_map(|at| (0..at).map(move |before| (at, before)));
    (grids.len() > 2 || list.children.iter().all(Node::is_container))
        && (!list.has_puzzle() || has_own_solutions(list))
        && !has_number(list)
        && mostly(pairs, |(a, b)| are_unrelated(&grids[a], &grids[b]))
}
