//! The values that one name has, over all the sampled objects at one place in a tree.

use std::collections::HashMap;

use super::node::Node;
use super::route::name_of;
use crate::input::cells::{Look, is_plausible};
use crate::input::names;
use crate::input::syntax::text::{mostly, without_digits};
use crate::input::tally::{GRIDS_COMPARED, Grids};

pub struct Member<'a> {
    pub name: Vec<u8>,
    pub values: Vec<&'a Node<'a>>,
}

impl<'a> Member<'a> {
    pub fn all_in(objects: &[&'a Node<'a>], is_file: bool) -> Vec<Self> {
        let (mut members, mut places) = (Vec::new(), HashMap::new());
        for value in objects.iter().flat_map(|object| &object.children) {
            let place = *places.entry(name_of(value.key, is_file)).or_insert_with_key(|name| {
                members.push(Self { name: name.to_vec(), values: Vec::new() });
                members.len() - 1
            });
            members[place].values.push(value);
        }
        members
    }

    /// A value that shows what they are like.
    pub fn typical(&self) -> &'a Node<'a> {
        self.values.iter().find(|value| value.has_board()).unwrap_or(&self.values[0])
    }

    pub fn has_board(&self) -> bool {
        self.values.iter().any(|value| value.has_board())
    }

    pub fn has_puzzle(&self) -> bool {
        let is_puzzle =
            |node: &Node<'_>| matches!(node.look(), Look::Unsolved(it, _) if is_plausible(&it));
        self.values.iter().any(|value| value.find(&is_puzzle).is_some())
    }

    pub fn has_objects(&self) -> bool {
        mostly(&self.typical().children, Node::has_names)
    }

    /// Whether it is an object whose boards are all answers, by their names or by being mostly full.
    pub fn has_only_answers(&self) -> bool {
        let has_answers = |node: &Node<'_>| {
            let entries = node.children.iter().filter(|it| it.has_board());
            node.key.is_some_and(names::ends_in_answer)
                || !node.has_puzzle()
                || (!node.has_names() && mostly(entries, |it| !it.has_puzzle()))
        };
        self.typical().has_names() && self.typical().children.iter().all(has_answers)
    }

    /// The first grid in each of its first entries.
    pub fn grids(&self) -> Grids {
        let first = |entry: &Node<'_>| entry.find(&|it| it.look().is_sound())?.look().grid();
        let entries =
            self.values.iter().flat_map(|it| &it.children).take(GRIDS_COMPARED).enumerate();
        entries.filter_map(|(at, entry)| Some((at, first(entry)?))).collect()
    }

    /// Whether the names differ only in a number, as `p1` and `p2` do.
    pub fn is_namesake(&self, other: &Self) -> bool {
        without_digits(&self.name) == without_digits(&other.name)
    }

    /// Whether some of the first keys in their values are the same.
    pub fn shares_keys(&self, other: &Self) -> bool {
        let keys = |member: &Self| {
            let first = member.typical().children.iter().take(GRIDS_COMPARED);
            Vec::from_iter(first.filter_map(|it| it.key).filter(|key| !key.is_empty()))
        };
        let own = keys(self);
        keys(other).iter().any(|key| own.contains(key))
    }

    /// Whether it is the same kind of thing as `model`, which holds boards, even if it is damaged.
    pub fn is_like(&self, model: &Self) -> bool {
        let (own, other) = (self.typical(), model.typical());
        let is_text = !matches!(own.text, [b'[' | b'{' | b'<', ..]);
        let is_bare_board = !other.is_container() && !other.text.starts_with(b"<");
        self.is_namesake(model)
            || own.is_null()
            || self.shares_keys(model)
            || (is_text && is_bare_board)
    }
}
