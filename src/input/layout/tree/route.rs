//! The way from a file's outermost values down to its rows.

use std::collections::HashMap;

/// One step for each level. The members that the last one follows are the rows.
pub type Route = Vec<Step>;

#[derive(Clone)]
pub enum Step {
    /// Into some members, one after another.
    Members(Filter),
    /// Into some members side by side. A row takes a value from each.
    Columns(Vec<Column>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Treatment {
    Follow,
    /// Its key is new, so it is a row only if it shows a puzzle.
    Try,
    PassOver,
}

#[derive(Clone)]
pub struct Filter {
    pub by_key: HashMap<Vec<u8>, Treatment>,
    pub otherwise: Treatment,
}

impl Filter {
    pub fn all(otherwise: Treatment) -> Self {
        Self { by_key: HashMap::new(), otherwise }
    }

    pub fn only(key: &[u8]) -> Self {
        Self { by_key: [(key.to_vec(), Treatment::Follow)].into(), otherwise: Treatment::PassOver }
    }

    #[inline]
    pub fn treatment(&self, key: Option<&[u8]>) -> Treatment {
        self.by_key.get(key.unwrap_or_default()).copied().unwrap_or(self.otherwise)
    }
}

#[derive(Clone)]
pub struct Column {
    pub key: Vec<u8>,
    pub has_boards: bool,
    /// From there to its values.
    pub route: Route,
    /// Whether each value has fields that are the row's own, and their names if it is a list.
    pub is_spread: bool,
    pub header: Vec<Vec<u8>>,
}
