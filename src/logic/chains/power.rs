//! The kinds of step that a trial may take.

use crate::logic::Technique;

/// What a trial may use. Each step up adds 0.5 to the rating, as far as [`Power::DYNAMIC`].
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Power(u8);

impl Power {
    /// The links of one digit.
    pub const NISHIO: Self = Self(0);
    pub const LINKS: Self = Self(1);
    /// Locked candidates, pairs and X-wings too.
    pub const PATTERNS: Self = Self(2);
    /// Forcing chains too.
    pub const CHAINS: Self = Self(3);
    /// Cell and region forcing chains too.
    pub const FORCING: Self = Self(4);
    /// Patterns, and trials of its own. Those gain in power from here on, without end, so some
    /// power solves any puzzle.
    const DYNAMIC: Self = Self(5);

    pub fn with_inner_trials() -> impl Iterator<Item = Self> {
        (Self::DYNAMIC.0..=u8::MAX).map(Self)
    }

    pub fn of_inner_trials(self) -> Option<Self> {
        self.0.checked_sub(Self::DYNAMIC.0).map(|excess| Self(Self::LINKS.0 + excess))
    }

    pub fn technique(self) -> Technique {
        match self {
            Self::NISHIO => Technique::Nishio,
            Self::LINKS => Technique::DynamicChains,
            Self::PATTERNS => Technique::DynamicChainsPlus,
            _ => Technique::NestedChains,
        }
    }

    pub fn base_rating(self) -> u8 {
        self.technique().base_rating()
            + 5 * self.min(Self::DYNAMIC).0.saturating_sub(Self::CHAINS.0)
    }
}
