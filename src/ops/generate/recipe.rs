//! What one puzzle is to be like.

use std::fmt;
use std::ops::RangeInclusive;

use crate::puzzle::CELLS;
use crate::puzzle::names::by_name;

/// No puzzle with fewer clues has one solution, as McGuire, Tugemann and Civario proved.
pub const FEWEST_CLUES: usize = 17;

/// Puzzles with fewer clues must be climbed to.
pub const FEWEST_SAMPLED_CLUES: usize = 20;

/// What sort of puzzle to make.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// Exactly one solution.
    Unique,
    /// Two or more solutions.
    Multiple,
    /// No solution, though no two clues clash.
    Unsolvable,
    /// Two clues clash.
    Clash,
}

by_name!(Kind);

impl Kind {
    #[doc(hidden)]
    pub const ALL: [Self; 4] = [Self::Unique, Self::Multiple, Self::Unsolvable, Self::Clash];

    /// As the command spells it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Unique => "unique",
            Self::Multiple => "multiple",
            Self::Unsolvable => "unsolvable",
            Self::Clash => "clash",
        }
    }

    /// The numbers of clues that can be drawn in reasonable time. Removing clues at random reaches
    /// 20 about once in 20,000 grids, and 19 about once in two million. With a symmetry it reaches
    /// 22 once in 3,000 to 11,000 grids, and 21 at best once in 70,000.
    pub(super) fn sampled_clues(self, symmetry: Option<ClueSymmetry>) -> RangeInclusive<usize> {
        let fewest = if symmetry.is_some() { 22 } else { FEWEST_SAMPLED_CLUES };
        match (self, symmetry) {
            (Self::Unique, _) => fewest..=81,
            (Self::Multiple, None) => 0..=77,
            (Self::Multiple, Some(_)) => 0..=73,
            (Self::Unsolvable, None) => fewest + 1..=77,
            (Self::Unsolvable, Some(_)) => fewest + 2..=73,
            (Self::Clash, None) => 2..=81,
            (Self::Clash, Some(_)) => 3..=81,
        }
    }

    /// Those, and the ones that can be climbed to.
    pub(super) fn reachable_clues(self, symmetry: Option<ClueSymmetry>) -> RangeInclusive<usize> {
        match (self, symmetry) {
            (Self::Unique, None) => FEWEST_CLUES..=CELLS,
            _ => self.sampled_clues(symmetry),
        }
    }
}

/// A symmetry of the cells that have clues: the command's `--symmetry`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ClueSymmetry {
    /// The same after a half turn.
    Rotational,
    /// The same with left and right swapped.
    Mirror,
    /// The same with rows and columns swapped.
    Diagonal,
}

by_name!(ClueSymmetry);

impl ClueSymmetry {
    #[doc(hidden)]
    pub const ALL: [Self; 3] = [Self::Rotational, Self::Mirror, Self::Diagonal];

    /// As the command spells it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Rotational => "rotational",
            Self::Mirror => "mirror",
            Self::Diagonal => "diagonal",
        }
    }

    /// The cell that has a clue exactly when this one has. It may be the same cell.
    #[inline]
    pub(crate) fn partner(self, cell: usize) -> usize {
        match self {
            Self::Rotational => CELLS - 1 - cell,
            Self::Mirror => cell / 9 * 9 + 8 - cell % 9,
            Self::Diagonal => cell % 9 * 9 + cell / 9,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Recipe {
    pub kind: Kind,
    /// Within [`Kind::reachable_clues`]. `None` starts from a minimal puzzle.
    pub clues: Option<usize>,
    pub symmetry: Option<ClueSymmetry>,
    /// Whether only an easy puzzle is of use, so that the clues which leave it easy go first.
    pub stays_easy: bool,
}

impl Recipe {
    pub const MINIMAL: Self =
        Self { kind: Kind::Unique, clues: None, symmetry: None, stays_easy: false };

    /// Whether a run could draw two equivalent puzzles of it, so that they have to be compared.
    ///
    /// That takes nearly full grids, of which 5.5 billion differ, or nearly empty ones. Each other
    /// recipe has over about 10^21 distinct puzzles, or is as much slower to draw as it has fewer.
    pub fn may_repeat(self) -> bool {
        let plentiful = match (self.symmetry, self.kind) {
            (Some(_), _) => 28..=60,
            (None, Kind::Multiple | Kind::Clash) => 22..=67,
            (None, Kind::Unique | Kind::Unsolvable) => FEWEST_SAMPLED_CLUES..=67,
        };
        self.clues.is_some_and(|clues| !plentiful.contains(&clues))
    }
}

/// Such as "unique puzzles with mirror symmetry and 30 clues".
impl fmt::Display for Recipe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} puzzles", self.kind.name())?;
        let clues =
            self.clues.map(|clues| format!("{clues} clue{}", if clues == 1 { "" } else { "s" }));
        match (self.symmetry.map(ClueSymmetry::name), clues) {
            (None, None) => Ok(()),
            (None, Some(clues)) => write!(f, " with {clues}"),
            (Some(symmetry), None) => write!(f, " with {symmetry} symmetry"),
            (Some(symmetry), Some(clues)) => write!(f, " with {symmetry} symmetry and {clues}"),
        }
    }
}
