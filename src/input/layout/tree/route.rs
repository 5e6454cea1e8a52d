//! The way from a file's outermost values down to its rows.

use std::borrow::Cow;
use std::collections::BTreeMap;

use super::syntax::Key;
use crate::input::syntax::text::without_digits;

/// One step for each level. The members that the last one follows are the rows.
pub type Route = Vec<Step>;

/// How to treat each member of a container.
#[derive(Clone)]
pub struct Step {
    pub by_name: BTreeMap<Vec<u8>, Treatment>,
    pub otherwise: Treatment,
    /// Members that lie side by side. A row takes a value from each, and its key from the first.
    pub columns: Vec<ColumnRoute>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Treatment {
    Follow,
    /// For a name that the sample did not have.
    IfPuzzle,
    PassOver,
}

impl Step {
    pub fn all(otherwise: Treatment) -> Self {
        Self { by_name: BTreeMap::new(), otherwise, columns: Vec::new() }
    }

    pub fn then(self, rest: Route) -> Route {
        [self].into_iter().chain(rest).collect()
    }
}

#[derive(Clone)]
pub struct ColumnRoute {
    pub name: Vec<u8>,
    /// From there to its values.
    pub route: Route,
    /// Whether its values go by the rows' keys, and not by their places.
    pub is_keyed: bool,
    /// Present if each value's fields are lifted into the row. It is the header that names a list's items.
    pub spread: Option<Vec<Vec<u8>>>,
}

/// What a step knows a member by. Outermost labels such as `board1 =` and `board2 =` are one name.
#[inline]
pub fn name_of(key: Key<'_>, is_outermost: bool) -> Cow<'_, [u8]> {
    match key.unwrap_or_default() {
        [label @ .., b'=' | b':'] | label if is_outermost => {
            without_digits(label.trim_ascii()).into()
        }
        key => key.into(),
    }
}
