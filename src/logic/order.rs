//! The order in which techniques are tried. It is Explainer's: the first that makes progress is
//! used, so a long chain can come before a technique with a lower rating.

use super::Technique::{self, *};
use super::board::Board;
use super::chains::power::Power;
use super::patterns::{
    Accept, direct, exclusion, grave, locked, singles, subsets, unique_loops, wings,
};
use super::step::Step;

/// Offers a pattern's instances, easiest first.
pub type Find = fn(&Board, Accept<'_>) -> Option<Step>;

/// The techniques after hidden singles, up to a rating of 4.4. `bulk` applies the same ones.
pub const BASIC: [Find; 14] = [
    direct::pointing,
    direct::hidden_pair,
    singles::naked,
    direct::hidden_triple,
    locked::pointing,
    locked::claiming,
    subsets::naked::<2, true>,
    subsets::fish::<2, true>,
    subsets::hidden::<2, true>,
    subsets::naked::<3, true>,
    subsets::fish::<3, true>,
    subsets::hidden::<3, true>,
    wings::xy,
    wings::xyz,
];

/// One search in the order of trial.
#[derive(Clone, Copy)]
pub enum Stage {
    /// With the easiest technique that it can find.
    Pattern(Technique, Find),
    /// A pattern with one rating that seldom applies. Once that is paid for, it is looked for only
    /// before the rating rises.
    Rare(Technique, Find),
    SimpleChains,
    ForcingChains,
    Trials(Power),
}

const ADVANCED: [Stage; 14] = [
    Stage::Pattern(UniqueRectangle, unique_loops::find),
    Stage::Rare(NakedQuad, subsets::naked::<4, true>),
    Stage::Rare(Jellyfish, subsets::fish::<4, true>),
    Stage::Rare(HiddenQuad, subsets::hidden::<4, true>),
    Stage::Pattern(BivalueUniversalGrave, grave::find),
    Stage::Rare(AlignedPairExclusion, exclusion::pair),
    Stage::SimpleChains,
    Stage::Rare(AlignedTripletExclusion, exclusion::triplet),
    Stage::Trials(Power::NISHIO),
    Stage::ForcingChains,
    Stage::Trials(Power::LINKS),
    Stage::Trials(Power::PATTERNS),
    Stage::Trials(Power::CHAINS),
    Stage::Trials(Power::FORCING),
];

/// The searches after the basic techniques.
pub fn advanced() -> impl Iterator<Item = Stage> {
    ADVANCED.into_iter().chain(Power::with_inner_trials().map(Stage::Trials))
}

impl Stage {
    /// Nothing that it finds rates lower, and nor does anything after it.
    pub fn lowest_rating(self) -> u8 {
        match self {
            Self::Pattern(technique, _) | Self::Rare(technique, _) => technique.base_rating(),
            Self::SimpleChains => XCycle.base_rating(),
            Self::ForcingChains => CellForcingChains.base_rating(),
            // A chain with another inside is long enough to add at least 0.1.
            Self::Trials(power) => power.base_rating() + u8::from(power >= Power::CHAINS),
        }
    }
}
