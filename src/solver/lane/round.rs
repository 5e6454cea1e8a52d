//! One round of propagation, ending in a verdict for every lane.

use super::grid::Grid;
use super::strong;
use super::survey::{self, Survey};
use super::sweep::{ALL_PLACED, Triads};
use crate::puzzle::CELLS;
use crate::solver::simd::{LaneSet, Vector, enter};

/// Sweeping goes on while more than this many eighths of the busy lanes gain.
const GAINING_EIGHTHS: u32 = 3;

/// A lane that is stuck with fewer cells solved is sparse, and wants the strong sweep.
const SPARSE_BELOW: u16 = 21;

/// Busy lanes that are in none of these sets are still gaining.
#[derive(Clone, Copy)]
pub struct Verdicts {
    pub dead: LaneSet,
    pub solved: LaneSet,
    /// Lanes that must guess to get further.
    pub stuck: LaneSet,
    /// The stuck lanes that are sparse.
    pub sparse: LaneSet,
}

/// How the busy lanes stand after the sweeps. Each set lies within the one before.
#[derive(Clone, Copy)]
struct Swept {
    unbroken: LaneSet,
    unfinished: LaneSet,
    gaining: LaneSet,
}

/// The vector state of the engine. Between rounds the grid is transposed.
pub struct Propagator<V: Vector> {
    pub cpu: V::Cpu,
    pub grid: Grid<V>,
    triads: Triads<V>,
    pub survey: Survey<V>,
}

impl<V: Vector> Propagator<V> {
    #[inline(always)]
    pub fn new(cpu: V::Cpu) -> Self {
        let zero = V::splat(cpu, 0);
        let grid = Grid([zero; CELLS]);
        Self { cpu, grid, triads: Triads::filled(zero), survey: Survey::filled(zero) }
    }

    /// Each phase is a function of its own, which keeps it in registers and shows in a profile.
    #[inline(always)]
    pub fn round(&mut self, busy: LaneSet, strong: bool) -> Verdicts {
        let cpu = self.cpu;
        self.transpose();
        if strong {
            enter!(V, cpu, strong::sweep(cpu, &mut self.grid));
        }
        enter!(V, cpu, self.triads.refresh(cpu, &self.grid));
        let swept = enter!(V, cpu, self.sweep(busy));
        let verdicts = enter!(V, cpu, self.judge(busy, swept));
        self.transpose();
        verdicts
    }

    #[inline(always)]
    fn transpose(&mut self) {
        enter!(V, self.cpu, self.grid.transpose());
    }

    /// Sweeps at least twice, and on while enough lanes gain. Every other sweep leaves naked
    /// singles to the next, which loses less than it saves.
    #[inline(always)]
    fn sweep(&mut self, busy: LaneSet) -> Swept {
        let cpu = self.cpu;
        let zero = V::splat(cpu, 0);
        let (mut sweeps, mut unbroken, mut before) = (0, busy, zero);
        loop {
            sweeps += 1;
            // Inlined together, the two would overflow a small stack when unoptimised.
            let progress = match sweeps % 2 {
                0 => enter!(V, cpu, self.triads.sweep::<false>(cpu, &mut self.grid)),
                _ => enter!(V, cpu, self.triads.sweep::<true>(cpu, &mut self.grid)),
            };
            unbroken &= V::lanes_where(progress.broken.equals(zero));
            let unfinished =
                unbroken & !V::lanes_where(progress.placed.equals(V::splat(cpu, ALL_PLACED)));
            // One new digit is no gain: waiting for the fixpoint saves a few guesses, and costs more.
            let gain = progress.placed - before;
            let gaining = unfinished & !V::lanes_where(gain.is_disjoint(gain - V::splat(cpu, 1)));
            if sweeps >= 2 && gaining.count_ones() * 8 <= busy.count_ones() * GAINING_EIGHTHS {
                return Swept { unbroken, unfinished, gaining };
            }
            before = progress.placed;
        }
    }

    #[inline(always)]
    fn judge(&mut self, busy: LaneSet, Swept { unbroken, unfinished, gaining }: Swept) -> Verdicts {
        let cpu = self.cpu;
        if unfinished == gaining {
            // Nine placed digits and no empty cell make a solved box.
            let alive = unbroken & !survey::with_empty_cell(cpu, &self.grid);
            return Verdicts {
                dead: busy & !alive,
                solved: alive & !unfinished,
                stuck: 0,
                sparse: 0,
            };
        }
        self.survey.take(cpu, &self.grid);
        let alive = unbroken & !self.survey.with_empty_cell(cpu);
        let solved = alive & !self.survey.with_fewer_solved(cpu, CELLS as u16);
        let stuck = alive & !solved & !gaining;
        let sparse = stuck & self.survey.with_fewer_solved(cpu, SPARSE_BELOW);
        Verdicts { dead: busy & !alive, solved, stuck, sparse }
    }
}
