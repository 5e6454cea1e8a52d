//! The order in which players look for a step, and the instances of any one technique.

use super::Technique::{self, *};
use super::board::{Board, CandidateSet};
use super::chains::dynamic::Dynamic;
use super::chains::forcing::{Forcing, Regions};
use super::chains::paths::Paths;
use super::chains::power::Power;
use super::chains::simple::ChainSearch;
use super::chains::{Argument, Prover};
use super::order::{self, Stage};
use super::patterns::{
    Accept, almost_locked, bivalue, direct, exclusion, finned, grave, locked, rectangles, singles,
    subsets, turbot, unique_loops, wings,
};
use super::step::Step;
use super::{HIGHEST_RATING, Level};
use crate::puzzle::Digits;

const SINGLES: [Technique; 3] = [FullHouse, HiddenSingle, NakedSingle];

/// Each is a pattern and a single in one step, which spares a player the pencil marks.
const DIRECT: [Technique; 3] = [DirectPointing, DirectHiddenPair, DirectHiddenTriple];

/// The patterns that a puzzle of level `hard` may get.
const PLAIN: [Technique; 21] = [
    Pointing,
    Claiming,
    NakedPair,
    HiddenPair,
    NakedTriple,
    HiddenTriple,
    XWing,
    Skyscraper,
    TwoStringKite,
    XyWing,
    Swordfish,
    TurbotFish,
    EmptyRectangle,
    XyzWing,
    WWing,
    UniqueRectangle,
    FinnedXWing,
    AvoidableRectangle,
    HiddenRectangle,
    UniqueLoop,
    FinnedSwordfish,
];

/// The harder patterns. ALS-XZ follows them.
const ADVANCED: [Technique; 7] =
    [NakedQuad, HiddenQuad, BivalueUniversalGrave, RemotePair, Jellyfish, UniqueLoop, XyChain];

/// Finds steps in one game. Its boards must all allow the solution.
pub struct Player {
    /// The digits that the player has filled in.
    entered: Digits,
    solution: CandidateSet,
    /// The memory of the searches for chains, which most hints never need.
    forcing: Option<Box<Forcing>>,
    dynamic: Option<Box<Dynamic>>,
    /// The highest rating of the advanced steps so far.
    hardest: u8,
    /// The other arguments of the last survey. One digit may need dozens of steps, and a survey for
    /// each would be slow.
    waiting: Option<(Stage, std::vec::IntoIter<Argument>)>,
}

impl Player {
    pub fn new(entered: Digits, solution: &Digits) -> Self {
        Self {
            entered,
            solution: CandidateSet::of_solution(solution),
            forcing: None,
            dynamic: None,
            hardest: 0,
            waiting: None,
        }
    }

    /// The first step of level `hard` or below that a player would see.
    pub fn plain_step(&mut self, board: &Board, may_be_direct: bool) -> Option<Step> {
        let direct = DIRECT.into_iter().filter(|_| may_be_direct);
        let mut if_plain =
            |step: Step| (Level::of(step.grade.rating) <= Level::Hard).then_some(step);
        let mut techniques = SINGLES.into_iter().chain(direct).chain(PLAIN);
        techniques.find_map(|technique| self.find(board, technique, &mut if_plain))
    }

    /// The first step on a board that has no plain one. Explainer's techniques finish any board.
    pub fn advanced_step(&mut self, board: &Board) -> Step {
        let tried = AlignedPairExclusion.base_rating();
        let mut stages = order::advanced().skip_while(|stage| stage.lowest_rating() < tried);
        let step = self
            .next_waiting(board)
            .or_else(|| ADVANCED.into_iter().find_map(|it| self.find(board, it, &mut Some)))
            .or_else(|| self.chain_within_reach(board))
            .or_else(|| self.find(board, AlsXz, &mut Some))
            .or_else(|| stages.find_map(|stage| self.easiest_of(board, stage)))
            .expect("trials gain in power until one finds a step");
        self.hardest = self.hardest.max(step.grade.rating);
        step
    }

    /// A simple chain that is no harder than an earlier step. It is far quicker to find than ALS-XZ.
    fn chain_within_reach(&mut self, board: &Board) -> Option<Step> {
        if self.hardest < AlsXz.base_rating() {
            return None;
        }
        self.easiest_of(board, Stage::SimpleChains).filter(|step| step.grade.rating <= self.hardest)
    }

    fn easiest_of(&mut self, board: &Board, stage: Stage) -> Option<Step> {
        match stage {
            Stage::Pattern(_, find) | Stage::Rare(_, find) => find(board, &mut Some),
            Stage::SimpleChains => {
                let mut paths = Paths::new();
                let found = ChainSearch::run(board, &self.solution, &mut paths, 0);
                let (chain, _) = found.iter().min_by_key(|(chain, _)| chain.grade.rank())?;
                Some(chain.step(board, &mut paths))
            }
            Stage::ForcingChains | Stage::Trials(_) => {
                let hardest = self.hardest;
                self.waiting = Some((stage, self.prover(stage).survey(board, hardest).into_iter()));
                self.next_waiting(board)
            }
        }
    }

    /// The next argument of the last survey that still holds, and has not become harder.
    fn next_waiting(&mut self, board: &Board) -> Option<Step> {
        let (stage, mut arguments) = self.waiting.take()?;
        let (hardest, prover) = (self.hardest, self.prover(stage));
        let is_open = |argument: &Argument| board.has(argument.conclusion.candidate());
        let argument = (arguments.by_ref().filter(is_open))
            .find_map(|it| prover.renew(board, it, hardest.max(it.grade.rating)))?;
        let step = prover.step(board, argument);
        self.waiting = Some((stage, arguments));
        Some(step)
    }

    fn prover(&mut self, stage: Stage) -> &mut dyn Prover {
        match stage {
            Stage::Trials(power) => self.dynamic(power),
            _ => self.forcing(),
        }
    }

    fn forcing(&mut self) -> &mut Forcing {
        self.forcing.get_or_insert_with(|| Box::new(Forcing::new(Regions::All)))
    }

    fn dynamic(&mut self, power: Power) -> &mut Dynamic {
        let dynamic =
            self.dynamic.get_or_insert_with(|| Box::new(Dynamic::new(Some(self.solution))));
        dynamic.power = power;
        dynamic
    }

    /// Offers a technique's instances, easiest first, even if an easier technique has some.
    pub fn find(
        &mut self,
        board: &Board,
        technique: Technique,
        accept: Accept<'_>,
    ) -> Option<Step> {
        let accept: Accept<'_> =
            &mut |step| if step.grade.technique == technique { accept(step) } else { None };
        match technique {
            FullHouse => singles::full_houses(board, accept),
            HiddenSingle => singles::each_hidden(board, accept),
            NakedSingle => singles::naked(board, accept),
            DirectPointing => direct::pointing(board, accept),
            DirectHiddenPair => direct::hidden_pair(board, accept),
            DirectHiddenTriple => direct::hidden_triple(board, accept),
            Pointing => locked::pointing(board, accept),
            Claiming => locked::claiming(board, accept),
            NakedPair => subsets::naked::<2, false>(board, accept),
            NakedTriple => subsets::naked::<3, false>(board, accept),
            NakedQuad => subsets::naked::<4, false>(board, accept),
            HiddenPair => subsets::hidden::<2, false>(board, accept),
            HiddenTriple => subsets::hidden::<3, false>(board, accept),
            HiddenQuad => subsets::hidden::<4, false>(board, accept),
            XWing => subsets::fish::<2, false>(board, accept),
            Swordfish => subsets::fish::<3, false>(board, accept),
            Jellyfish => subsets::fish::<4, false>(board, accept),
            FinnedXWing => finned::x_wing(board, accept),
            FinnedSwordfish => finned::swordfish(board, accept),
            Skyscraper | TwoStringKite | TurbotFish | EmptyRectangle => {
                turbot::find(board, technique, accept)
            }
            XyWing => wings::xy(board, accept),
            XyzWing => wings::xyz(board, accept),
            WWing => bivalue::w_wing(board, accept),
            RemotePair => bivalue::remote_pair(board, accept),
            XyChain => bivalue::xy_chain(board, accept),
            AlsXz => almost_locked::find(board, accept),
            UniqueRectangle | AvoidableRectangle => {
                rectangles::by_type(board, &self.entered, technique, accept)
            }
            HiddenRectangle => rectangles::hidden(board, accept),
            UniqueLoop => unique_loops::find(board, accept),
            BivalueUniversalGrave => grave::find(board, accept),
            AlignedPairExclusion => exclusion::pair(board, accept),
            AlignedTripletExclusion => exclusion::triplet(board, accept),
            XCycle | YCycle | XChain | MixedCycle | ForcingChain => {
                let mut paths = Paths::new();
                let chains = ChainSearch::all_like(board, &self.solution, &mut paths, technique);
                chains.into_iter().find_map(|chain| {
                    let step = chain.step(board, &mut paths);
                    if step.removals(board).is_empty() { None } else { accept(step) }
                })
            }
            CellForcingChains | RegionForcingChains => offer(self.forcing(), board, accept),
            Nishio => offer(self.dynamic(Power::NISHIO), board, accept),
            DynamicChains => offer(self.dynamic(Power::LINKS), board, accept),
            DynamicChainsPlus => offer(self.dynamic(Power::PATTERNS), board, accept),
            NestedChains => offer(self.dynamic(Power::CHAINS), board, accept),
        }
    }
}

/// Offers every step that a survey finds, shortest first.
fn offer(prover: &mut impl Prover, board: &Board, accept: Accept<'_>) -> Option<Step> {
    prover.survey(board, HIGHEST_RATING).into_iter().find_map(|argument| {
        let argument = prover.renew(board, argument, HIGHEST_RATING)?;
        accept(prover.step(board, argument))
    })
}
