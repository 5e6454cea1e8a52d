//! The lane engine's search: which lane works on what, and each lane's stack of branches.

use super::blame::Blame;
use super::grid::Node;
use super::query::{Feed, Found, Tag};
use super::round::{Kernel, Verdicts};
use super::simd::{LaneSet, MAX_LANES, Vector, each_lane};

/// After this many guesses with no new solution, a search gets the strong sweep and follows blame.
const FRUITLESS_GUESSES: u64 = 1000;

/// A query in progress.
#[derive(Clone, Copy)]
struct Search {
    tag: Tag,
    limit: u64,
    /// The lanes that work on it: one, until idle lanes join in.
    lanes: LaneSet,
    found: Found,
    /// Guesses since the last solution.
    fruitless: u64,
}

/// A busy lane's search, and the depths of its stack that hold untried branches.
#[derive(Clone, Copy, Default)]
struct Lane {
    search: usize,
    bottom: usize,
    top: usize,
    last_guessed: usize,
}

struct Lanes<V: Vector> {
    kernel: Kernel<V>,
    lanes: [Lane; MAX_LANES],
    searches: [Search; MAX_LANES],
    /// For each search, once it is fruitless.
    blames: Vec<Blame>,
    /// Untried branches, by depth and then lane. Each guess solves a cell, so depth stays below 82.
    stacks: Vec<Node>,
    busy: LaneSet,
    /// One bit for each unused place in `searches`.
    vacancies: u32,
    /// Whether the next round begins with the strong sweep.
    strong: bool,
}

/// Answers queries until the feed has none and every lane is idle.
pub fn run<V: Vector>(cpu: V::Cpu, feed: &mut impl Feed) {
    let mut lanes = Lanes::<V> {
        kernel: V::enter(
            cpu,
            #[inline(always)]
            || Kernel::new(cpu),
        ),
        lanes: [Lane::default(); MAX_LANES],
        searches: [Search { tag: 0, limit: 0, lanes: 0, found: Found::NOTHING, fruitless: 0 };
            MAX_LANES],
        blames: Vec::new(),
        stacks: Vec::new(),
        busy: 0,
        vacancies: u32::MAX,
        strong: false,
    };
    loop {
        V::enter(
            cpu,
            #[inline(always)]
            || lanes.refill(feed),
        );
        if lanes.busy == 0 {
            return;
        }
        let verdicts = lanes.kernel.round(lanes.busy, lanes.strong);
        V::enter(
            cpu,
            #[inline(always)]
            || lanes.act_on(verdicts, feed),
        );
    }
}

impl<V: Vector> Lanes<V> {
    #[inline(always)]
    fn idle(&self) -> LaneSet {
        (LaneSet::MAX >> (MAX_LANES - V::LANES)) & !self.busy
    }

    #[inline(always)]
    fn refill(&mut self, feed: &mut impl Feed) {
        for lane in each_lane(self.idle()) {
            let Some((tag, query)) = feed.pull() else { return self.share_branches() };
            self.kernel.grid.write_query(self.kernel.cpu, lane, &query);
            let limit = query.limit;
            if let Some(marks) = feed.marks(tag) {
                self.kernel.grid.narrow(lane, marks);
            }
            let index = self.vacancies.trailing_zeros() as usize % MAX_LANES;
            self.vacancies &= !(1 << index);
            let search = &mut self.searches[index];
            (search.tag, search.limit, search.lanes) = (tag, limit, 0);
            (search.found.solutions, search.found.guesses, search.fruitless) = (0, 0, 0);
            self.assign(lane, index);
        }
    }

    /// Gives idle lanes the oldest untried branches of busy ones: those have the most work below.
    #[inline(always)]
    fn share_branches(&mut self) {
        let mut idle = each_lane(self.idle());
        for donor in each_lane(self.busy) {
            let Lane { search, bottom, top, .. } = self.lanes[donor];
            if bottom < top {
                let Some(lane) = idle.next() else { return };
                self.kernel.grid.write(lane, &self.stacks[bottom * V::LANES + donor]);
                self.lanes[donor].bottom += 1;
                self.assign(lane, search);
            }
        }
    }

    #[inline(always)]
    fn assign(&mut self, lane: usize, search: usize) {
        self.lanes[lane] = Lane { search, ..Lane::default() };
        self.searches[search].lanes |= 1 << lane;
        self.busy |= 1 << lane;
    }

    #[inline(always)]
    fn act_on(&mut self, verdicts: Verdicts, feed: &mut impl Feed) {
        self.strong = verdicts.sparse;
        for lane in each_lane(verdicts.stuck) {
            self.guess(lane);
        }
        for lane in each_lane(verdicts.solved) {
            // Another lane may just have ended this search.
            if self.busy & (1 << lane) != 0 {
                self.count_solution(lane, feed);
            }
        }
        for lane in each_lane((verdicts.dead | verdicts.solved) & self.busy) {
            self.back_up(lane, feed);
        }
    }

    /// Tries the branch cell's lowest candidate, and keeps the others for later.
    #[inline(always)]
    fn guess(&mut self, lane: usize) {
        let state = &mut self.lanes[lane];
        let slot = state.top * V::LANES + lane;
        state.top += 1;
        if slot >= self.stacks.len() {
            self.stacks.resize(state.top * V::LANES, Node::EMPTY);
        }
        let untried = &mut self.stacks[slot];
        self.kernel.grid.read(lane, untried);
        let mut cell = self.kernel.survey.branch_cell(lane);
        let search = &mut self.searches[state.search];
        search.found.guesses += 1;
        search.fruitless += 1;
        if search.fruitless >= FRUITLESS_GUESSES {
            if search.fruitless == FRUITLESS_GUESSES {
                self.blames.resize(MAX_LANES, Blame::NONE);
                self.blames[state.search] = Blame::NONE;
            }
            cell = self.blames[state.search].branch_cell(untried, cell);
            self.strong = true;
        }
        state.last_guessed = cell;
        let candidates = self.kernel.grid.cell_mut(lane, cell);
        let others = *candidates & (*candidates - 1);
        untried.0[cell] = others;
        *candidates -= others;
    }

    #[inline(always)]
    fn count_solution<F: Feed>(&mut self, lane: usize, feed: &mut F) {
        let index = self.lanes[lane].search;
        let search = &mut self.searches[index];
        if search.found.solutions == 0 || F::LISTS {
            self.kernel.grid.read_solution(self.kernel.cpu, lane, &mut search.found.first);
            feed.list(search.tag, &search.found.first);
        }
        search.found.solutions += 1;
        search.fruitless = 0;
        if search.found.solutions >= search.limit {
            self.finish(index, feed);
        }
    }

    /// Moves a lane to its newest untried branch, or releases it.
    #[inline(always)]
    fn back_up(&mut self, lane: usize, feed: &mut impl Feed) {
        let state = &mut self.lanes[lane];
        if self.searches[state.search].fruitless >= FRUITLESS_GUESSES {
            self.blames[state.search].add(state.last_guessed);
        }
        if state.bottom < state.top {
            state.top -= 1;
            self.kernel.grid.write(lane, &self.stacks[state.top * V::LANES + lane]);
            return;
        }
        let index = state.search;
        self.busy &= !(1 << lane);
        self.searches[index].lanes &= !(1 << lane);
        if self.searches[index].lanes == 0 {
            self.finish(index, feed);
        }
    }

    #[inline(always)]
    fn finish(&mut self, index: usize, feed: &mut impl Feed) {
        let search = &self.searches[index];
        feed.push(search.tag, &search.found);
        self.busy &= !search.lanes;
        self.vacancies |= 1 << index;
    }
}
