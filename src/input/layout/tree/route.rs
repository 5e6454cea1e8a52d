//! The way from a file's outermost values down to its records.

use std::collections::HashMap;

/// What to do with a member of a container.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Way {
    /// It is a record, or holds some.
    Follow,
    /// The same, but its name is new, so it is a record only if it shows a puzzle.
    Try,
    /// It is not read, and any puzzle in it is reported.
    Watch,
    /// It holds answers, or what the user chose not to read.
    Skip,
}

impl Way {
    pub fn is_followed(self) -> bool {
        matches!(self, Self::Follow | Self::Try)
    }
}

/// One level of a route.
#[derive(Clone)]
pub struct Step {
    pub by_key: HashMap<Vec<u8>, Way>,
    pub otherwise: Way,
    /// Whether this level is a wildcard, with many members to follow. The last one gives the records.
    pub repeats: bool,
    /// Whether a member is known by its key, rather than by how many were followed before it.
    pub is_keyed: bool,
}

impl Step {
    pub fn each() -> Self {
        Self { by_key: HashMap::new(), otherwise: Way::Follow, repeats: true, is_keyed: true }
    }

    #[inline]
    pub fn way(&self, key: Option<&[u8]>) -> Way {
        self.by_key.get(key.unwrap_or_default()).copied().unwrap_or(self.otherwise)
    }
}
