//! The names of techniques, and of levels of difficulty.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use crate::puzzle::names::{self, ParseNameError, by_name};

macro_rules! techniques {
    ($($variant:ident $name:literal $rating:literal,)*) => {
        /// A way to make progress, as Sudoku Explainer 1.2.1 or players know it.
        ///
        /// It parses from its name or a common synonym, in any letter case.
        ///
        /// ```
        /// assert_eq!("x-wing".parse(), Ok(lanedoku::Technique::XWing));
        /// assert_eq!("Y-Wing".parse(), Ok(lanedoku::Technique::XyWing));
        /// ```
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Technique {
            $(#[doc = concat!("`", $name, "`")] $variant,)*
        }

        impl Technique {
            /// Explainer's techniques, easiest first, and then those that only hints use. Any that a later release adds will come last.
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
    // Explainer has none of these, so their ratings are estimates and rate no puzzle.
    Skyscraper "skyscraper" 40,
    TwoStringKite "two-string-kite" 41,
    TurbotFish "turbot-fish" 42,
    EmptyRectangle "empty-rectangle" 43,
    WWing "w-wing" 44,
    FinnedXWing "finned-x-wing" 44,
    FinnedSwordfish "finned-swordfish" 49,
    HiddenRectangle "hidden-rectangle" 47,
    AvoidableRectangle "avoidable-rectangle" 45,
    RemotePair "remote-pair" 50,
    XyChain "xy-chain" 70,
    AlsXz "als-xz" 75,
}

/// Other names that players use.
const SYNONYMS: [(Technique, &[&str]); 23] = [
    (Technique::FullHouse, &["last-digit", "last-free-cell"]),
    (Technique::NakedSingle, &["sole-candidate"]),
    (Technique::Pointing, &["pointing-pair", "pointing-triple", "locked-candidates-1"]),
    (Technique::Claiming, &["box-line-reduction", "locked-candidates-2"]),
    (Technique::NakedTriple, &["naked-triplet"]),
    (Technique::HiddenTriple, &["hidden-triplet"]),
    (Technique::NakedQuad, &["naked-quadruple"]),
    (Technique::HiddenQuad, &["hidden-quadruple"]),
    (Technique::XyWing, &["y-wing"]),
    (Technique::UniqueRectangle, &["ur", "uniqueness-test"]),
    (Technique::BivalueUniversalGrave, &["bug", "bug+1"]),
    (Technique::AlignedPairExclusion, &["ape"]),
    (Technique::MixedCycle, &["continuous-nice-loop"]),
    (Technique::ForcingChain, &["aic", "alternating-inference-chain"]),
    (Technique::TwoStringKite, &["kite", "2-string-kite"]),
    (Technique::TurbotFish, &["turbot", "crane"]),
    (Technique::EmptyRectangle, &["er"]),
    (Technique::FinnedXWing, &["sashimi-x-wing"]),
    (Technique::FinnedSwordfish, &["sashimi-swordfish"]),
    (Technique::HiddenRectangle, &["hidden-unique-rectangle"]),
    (Technique::AvoidableRectangle, &["ar"]),
    (Technique::RemotePair, &["remote-pairs"]),
    (Technique::AlsXz, &["als", "almost-locked-sets"]),
];

impl Technique {
    /// Explainer's techniques, which are those that can be a puzzle's hardest.
    pub(crate) const RATED: &[Self] = Self::ALL.split_at(Self::Skyscraper as usize).0;

    /// The technique of a step that is rated from 1.0 to 4.4.
    pub(crate) fn basic_with(rating: u8) -> Self {
        Self::RATED[Self::RATED.partition_point(|technique| technique.base_rating() <= rating) - 1]
    }

    #[cfg(feature = "cli")]
    pub(crate) fn is_single(self) -> bool {
        matches!(self, Self::FullHouse | Self::HiddenSingle | Self::NakedSingle)
    }
}

impl fmt::Display for Technique {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Technique {
    type Err = ParseNameError;

    /// Ignores letter case, and the marks between words.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let plain = |name: &str| name.replace(['-', '_', ' ', '/'], "").to_ascii_lowercase();
        let own_names = Self::ALL.iter().map(|&technique| (technique, technique.name()));
        let synonyms =
            SYNONYMS.iter().flat_map(|&(it, names)| names.iter().map(move |&name| (it, name)));
        let given = plain(text);
        match own_names.chain(synonyms).find(|(_, name)| plain(name) == given) {
            Some((technique, _)) => Ok(technique),
            None => names::find(Self::ALL, Self::name, text),
        }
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
