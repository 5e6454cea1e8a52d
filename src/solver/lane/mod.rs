//! The lane engine's search: which lane works on what, and each lane's stack of branches.
//!
//! Lanes are sorted into sets by what they need, and each set gets a loop of its own. A test on
//! each lane instead would be mispredicted about as often as not.

mod grid;
mod rescue;
mod round;
mod strong;
pub mod survey;
mod sweep;

use self::grid::Node;
use self::rescue::{Rescues, SPARSE_DEAD_END, patience};
use self::round::{Propagator, Verdicts};
use crate::solver::query::{Feed, Found, Tag};
use crate::solver::simd::{LaneSet, MAX_LANES, Vector, each_lane, enter};

/// A query in progress.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
struct Search {
    tag: Tag,
    limit: u64,
    /// The count of guesses at which it turns fruitless, unless it finds a solution first.
    fruitless_at: u64,
    found: Found,
}

/// A busy lane's search, and its untried branches.
#[derive(Clone, Copy, Default)]
struct Lane {
    search: u16,
    /// The places in `stacks` of its oldest branch and of the next to come.
    bottom: u16,
    top: u16,
    /// Kept only while the search is fruitless.
    last_guessed: u16,
}

struct Lanes<V: Vector> {
    propagator: Propagator<V>,
    lanes: [Lane; MAX_LANES],
    searches: [Search; MAX_LANES],
    /// For each search, the lanes that work on it: one, until idle lanes join in.
    crews: [LaneSet; MAX_LANES],
    /// For each search, its [`patience`].
    patiences: [u64; MAX_LANES],
    rescues: Rescues,
    /// Untried branches, by depth and then lane. Each guess solves a cell, so depth stays below 82.
    stacks: Vec<Node>,
    busy: LaneSet,
    with_untried: LaneSet,
    /// Lanes whose search was once stuck on a sparse node.
    sparse: LaneSet,
    /// Lanes that have guessed for a fruitless search.
    fruitless: LaneSet,
    /// One bit for each unused place in `searches`.
    vacancies: u32,
    /// Whether the next round begins with the strong sweep.
    strong: bool,
}

/// Answers queries until the feed has none and every lane is idle.
pub fn run<V: Vector>(cpu: V::Cpu, feed: &mut impl Feed) {
    let search = Search { tag: 0, limit: 0, fruitless_at: 0, found: Found::NOTHING };
    let mut lanes = Lanes::<V> {
        propagator: enter!(V, cpu, Propagator::new(cpu)),
        lanes: [Lane::default(); MAX_LANES],
        searches: [search; MAX_LANES],
        crews: [0; MAX_LANES],
        patiences: [0; MAX_LANES],
        rescues: Rescues::default(),
        stacks: Vec::new(),
        busy: 0,
        with_untried: 0,
        sparse: 0,
        fruitless: 0,
        vacancies: u32::MAX,
        strong: false,
    };
    loop {
        enter!(V, cpu, lanes.refill(feed));
        if lanes.busy == 0 {
            return;
        }
        let verdicts = lanes.propagator.round(lanes.busy, lanes.strong);
        enter!(V, cpu, lanes.act_on(verdicts, feed));
    }
}

impl<V: Vector> Lanes<V> {
    /// How far apart one lane's branches lie in `stacks`.
    const STRIDE: u16 = V::LANES as u16;

    #[inline(always)]
    fn idle(&self) -> LaneSet {
        (LaneSet::MAX >> (MAX_LANES - V::LANES)) & !self.busy
    }

    #[inline(always)]
    fn search_of(&self, lane: usize) -> usize {
        usize::from(self.lanes[lane].search) % MAX_LANES
    }

    #[inline(always)]
    fn refill(&mut self, feed: &mut impl Feed) {
        self.with_untried &= self.busy;
        self.sparse &= self.busy;
        self.fruitless &= self.busy;
        for lane in each_lane(self.idle()) {
            let Some((tag, query)) = feed.pull() else { return self.share_branches() };
            self.propagator.grid.write_query(self.propagator.cpu, lane, &query);
            let (limit, marks) = (query.limit, feed.marks(tag));
            if let Some(marks) = marks {
                self.propagator.grid.narrow(lane, marks);
            }
            let index = self.vacancies.trailing_zeros() as usize % MAX_LANES;
            self.vacancies &= self.vacancies - 1;
            let search = &mut self.searches[index];
            (search.tag, search.limit, search.fruitless_at) = (tag, limit, patience(marks));
            self.patiences[index] = search.fruitless_at;
            (search.found.solutions, search.found.guesses) = (0, 0);
            self.crews[index] = 0;
            self.assign(lane, index);
        }
    }

    /// Gives idle lanes the oldest untried branches of busy ones: those have the most work below.
    #[inline(always)]
    fn share_branches(&mut self) {
        for (lane, donor) in each_lane(self.idle()).zip(each_lane(self.with_untried)) {
            let state = &mut self.lanes[donor];
            self.propagator.grid.write(lane, &self.stacks[usize::from(state.bottom)]);
            state.bottom += Self::STRIDE;
            self.with_untried ^= LaneSet::from(state.bottom == state.top) << donor;
            self.sparse |= (self.sparse >> donor & 1) << lane;
            self.assign(lane, self.search_of(donor));
        }
    }

    #[inline(always)]
    fn assign(&mut self, lane: usize, search: usize) {
        let base = lane as u16;
        self.lanes[lane] = Lane { search: search as u16, bottom: base, top: base, last_guessed: 0 };
        self.crews[search] |= 1 << lane;
        self.busy |= 1 << lane;
    }

    #[inline(always)]
    fn act_on(&mut self, mut verdicts: Verdicts, feed: &mut impl Feed) {
        self.strong = verdicts.sparse != 0;
        self.sparse |= verdicts.sparse;
        if self.sparse | self.fruitless != 0 {
            verdicts = self.watch_for_traps(verdicts);
        }
        let satisfied = self.count_solutions(verdicts.solved, feed);
        for lane in each_lane(verdicts.stuck) {
            self.guess(lane);
        }
        let ended = verdicts.dead | verdicts.solved;
        let spent = (ended & !self.with_untried) | satisfied;
        self.back_up(ended & !spent);
        self.with_untried |= verdicts.stuck;
        self.release(spent, feed);
    }

    /// Learns from the dead ends of sparse and fruitless searches, and may find more of them.
    #[inline(never)]
    fn watch_for_traps(&mut self, mut verdicts: Verdicts) -> Verdicts {
        for lane in each_lane(verdicts.solved) {
            self.fruitless &= !self.crews[self.search_of(lane)];
        }
        for lane in each_lane(verdicts.stuck & self.fruitless) {
            let mut node = Node::EMPTY;
            self.propagator.grid.read(lane, &mut node);
            if self.rescues.refutes(self.search_of(lane), &node) {
                verdicts.stuck &= !(1 << lane);
                verdicts.dead |= 1 << lane;
            }
        }
        for lane in each_lane(verdicts.dead & self.fruitless) {
            self.rescues.blame(self.search_of(lane), self.lanes[lane].last_guessed.into());
        }
        for lane in each_lane(verdicts.dead & self.sparse) {
            // At the soonest it turns fruitless at its next guess, which begins the rescue.
            let Search { fruitless_at, found, .. } = &mut self.searches[self.search_of(lane)];
            *fruitless_at -= fruitless_at.saturating_sub(found.guesses + 1).min(SPARSE_DEAD_END);
        }
        verdicts
    }

    /// Returns the lanes of the searches that have reached their limit.
    #[inline(always)]
    fn count_solutions<F: Feed>(&mut self, solved: LaneSet, feed: &mut F) -> LaneSet {
        let mut satisfied = 0;
        for lane in each_lane(solved) {
            let index = self.search_of(lane);
            let Search { tag, limit, fruitless_at, found } = &mut self.searches[index];
            // Another lane may just have reached the limit.
            if found.solutions == *limit {
                continue;
            }
            if found.solutions == 0 || F::LISTS {
                self.propagator.grid.read_solution(self.propagator.cpu, lane, &mut found.first);
                feed.list(*tag, &found.first);
            }
            found.solutions += 1;
            *fruitless_at = found.guesses + self.patiences[index];
            satisfied |= self.crews[index] * LaneSet::from(found.solutions == *limit);
        }
        satisfied
    }

    /// Tries the branch cell's lowest candidate, and keeps the others for later.
    #[inline(always)]
    fn guess(&mut self, lane: usize) {
        let index = self.search_of(lane);
        let slot = usize::from(self.lanes[lane].top);
        if slot >= self.stacks.len() {
            deepen(&mut self.stacks, V::LANES);
        }
        let untried = &mut self.stacks[slot];
        self.propagator.grid.read(lane, untried);
        let mut cell = self.propagator.survey.branch_cell(lane);
        let search = &mut self.searches[index];
        search.found.guesses += 1;
        if search.found.guesses >= search.fruitless_at {
            if search.found.guesses == search.fruitless_at {
                self.rescues.begin(index);
            }
            cell = self.rescues.branch_cell(index, untried, cell);
            self.lanes[lane].last_guessed = cell as u16;
            self.fruitless |= 1 << lane;
            self.strong = true;
        }
        self.lanes[lane].top += Self::STRIDE;
        let candidates = self.propagator.grid.cell_mut(lane, cell);
        let others = *candidates & (*candidates - 1);
        untried.0[cell] = others;
        *candidates -= others;
    }

    /// Moves each lane to its newest untried branch.
    #[inline(always)]
    fn back_up(&mut self, lanes: LaneSet) {
        let mut emptied = 0;
        for lane in each_lane(lanes) {
            let state = &mut self.lanes[lane];
            state.top -= Self::STRIDE;
            emptied |= LaneSet::from(state.bottom == state.top) << lane;
            self.propagator.grid.write(lane, &self.stacks[usize::from(state.top)]);
        }
        self.with_untried &= !emptied;
    }

    /// Makes the lanes idle, and answers each search that they leave without a lane.
    #[inline(always)]
    fn release(&mut self, lanes: LaneSet, feed: &mut impl Feed) {
        self.busy &= !lanes;
        for lane in each_lane(lanes) {
            let index = self.search_of(lane);
            self.crews[index] &= !(1 << lane);
            if self.crews[index] == 0 {
                feed.push(self.searches[index].tag, &self.searches[index].found);
                self.vacancies |= 1 << index;
            }
        }
    }
}

#[cold]
#[inline(never)]
fn deepen(stacks: &mut Vec<Node>, lanes: usize) {
    stacks.resize(stacks.len() + lanes, Node::EMPTY);
}
