//! The names of techniques, and of levels of difficulty.

use std::ops::RangeInclusive;

use crate::puzzle::names::by_name;

macro_rules! techniques {
    ($($variant:ident $name:literal $rating:literal,)*) => {
        /// A way to make progress, as Sudoku Explainer 1.2.1 knows it.
        ///
        /// ```
        /// assert_eq!("x-wing".parse(), Ok(lanedoku::Technique::XWing));
        /// ```
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Technique {
            $(#[doc = concat!("`", $name, "`")] $variant,)*
        }

        impl Technique {
            /// Every technique, easiest first. Any that a later release adds will come last.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// As the command spells it.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }

            /// The rating in tenths of its smallest instances, before any length is added.
            pub(crate) const fn base_rating(self) -> u8 {
                match self {
                    $(Self::$variant => $rating,)*
                }
            }
        }
    };
}

techniques! {
    FullHouse "full-house" 10,
    HiddenSingle "hidden-single" 12,
    DirectPointing "direct-pointing" 17,
    DirectHiddenPair "direct-hidden-pair" 20,
    NakedSingle "naked-single" 23,
    DirectHiddenTriple "direct-hidden-triple" 25,
    Pointing "pointing" 26,
    Claiming "claiming" 28,
    NakedPair "naked-pair" 30,
    XWing "x-wing" 32,
    HiddenPair "hidden-pair" 34,
    NakedTriple "naked-triple" 36,
    Swordfish "swordfish" 38,
    HiddenTriple "hidden-triple" 40,
    XyWing "xy-wing" 42,
    XyzWing "xyz-wing" 44,
    UniqueRectangle "unique-rectangle" 45,
    UniqueLoop "unique-loop" 46,
    NakedQuad "naked-quad" 50,
    Jellyfish "jellyfish" 52,
    HiddenQuad "hidden-quad" 54,
    BivalueUniversalGrave "bivalue-universal-grave" 56,
    AlignedPairExclusion "aligned-pair-exclusion" 62,
    XCycle "x-cycle" 65,
    YCycle "y-cycle" 65,
    XChain "x-chain" 66,
    MixedCycle "mixed-cycle" 70,
    ForcingChain "forcing-chain" 70,
    AlignedTripletExclusion "aligned-triplet-exclusion" 75,
    Nishio "nishio" 75,
    CellForcingChains "cell-forcing-chains" 80,
    RegionForcingChains "region-forcing-chains" 80,
    DynamicChains "dynamic-chains" 85,
    DynamicChainsPlus "dynamic-chains-plus" 90,
    NestedChains "nested-chains" 95,
}

by_name!(Technique);

impl Technique {
    /// The technique of a step that is rated from 1.0 to 4.4.
    pub(crate) fn basic_with(rating: u8) -> Self {
        Self::ALL[Self::ALL.partition_point(|technique| technique.base_rating() <= rating) - 1]
    }
}

/// The top of the scale, in tenths.
pub const HIGHEST_RATING: u8 = 119;

/// A named range of Sudoku Explainer's ratings. The first three cuts are Sudoku Exchange's.
///
/// ```
/// assert_eq!("hard".parse(), Ok(lanedoku::Level::Hard));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Level {
    /// Under 1.5
    Easy,
    /// 1.5 to 2.4
    Medium,
    /// 2.5 to 4.9
    Hard,
    /// 5.0 to 8.9
    Diabolical,
    /// 9.0 and up
    Extreme,
}

by_name!(Level);

impl Level {
    /// Every level, easiest first.
    pub const ALL: &[Self] =
        &[Self::Easy, Self::Medium, Self::Hard, Self::Diabolical, Self::Extreme];

    /// As the command spells it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
            Self::Diabolical => "diabolical",
            Self::Extreme => "extreme",
        }
    }

    /// In tenths.
    pub(crate) fn ratings(self) -> RangeInclusive<u8> {
        match self {
            Self::Easy => 0..=14,
            Self::Medium => 15..=24,
            Self::Hard => 25..=49,
            Self::Diabolical => 50..=89,
            Self::Extreme => 90..=HIGHEST_RATING,
        }
    }

    pub(crate) fn of(rating: u8) -> Self {
        let level = Self::ALL.iter().find(|level| level.ratings().contains(&rating));
        level.copied().unwrap_or(Self::Extreme)
    }
}
