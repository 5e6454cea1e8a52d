//! One round of propagation, ending in a verdict for every lane.

use super::grid::Grid;
use super::rules::{Progress, Triads};
use super::simd::{LaneSet, Vector};
use super::strong;
use super::survey::Survey;
use crate::puzzle::CELLS;

/// A lane still gains if its last sweep placed more digits than this. Waiting for the fixpoint
/// saves a few guesses and costs more time.
const SMALL_GAIN: u16 = 2;

/// Sweeping goes on while more than this many eighths of the busy lanes gain.
const GAINING_EIGHTHS: u32 = 3;

/// A lane that is stuck with fewer digits placed is sparse, and wants the strong sweep.
const SPARSE_BELOW: u16 = 24;

/// Busy lanes that are in none of these sets are still gaining.
#[derive(Clone, Copy)]
pub struct Verdicts {
    pub dead: LaneSet,
    pub solved: LaneSet,
    /// Lanes that must guess to get further.
    pub stuck: LaneSet,
    /// Whether a stuck lane is sparse.
    pub sparse: bool,
}

/// The vector state of the engine. Between rounds the grid is transposed.
pub struct Kernel<V: Vector> {
    pub cpu: V::Cpu,
    pub grid: Grid<V>,
    triads: Triads<V>,
    pub survey: Survey<V>,
}

impl<V: Vector> Kernel<V> {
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
            V::enter(
                cpu,
                #[inline(always)]
                || strong::sweep(cpu, &mut self.grid),
            );
        }
        V::enter(
            cpu,
            #[inline(always)]
            || self.triads.refresh(cpu, &self.grid),
        );
        let (progress, gaining) = V::enter(
            cpu,
            #[inline(always)]
            || self.sweep(busy),
        );
        let verdicts = V::enter(
            cpu,
            #[inline(always)]
            || self.judge(busy, gaining, progress),
        );
        self.transpose();
        verdicts
    }

    #[inline(always)]
    fn transpose(&mut self) {
        V::enter(
            self.cpu,
            #[inline(always)]
            || self.grid.transpose(),
        );
    }

    /// Sweeps at least twice, and on while enough lanes gain. Returns those that still do.
    #[inline(always)]
    fn sweep(&mut self, busy: LaneSet) -> (Progress<V>, LaneSet) {
        let cpu = self.cpu;
        let mut to_beat = None;
        loop {
            let progress = self.triads.sweep(cpu, &mut self.grid);
            if let Some(to_beat) = to_beat {
                let gaining = busy
                    & V::lanes_where(progress.placed.exceeds(to_beat))
                    & V::lanes_where(V::splat(cpu, CELLS as u16).exceeds(progress.placed))
                    & V::lanes_where(progress.broken.equals(V::splat(cpu, 0)));
                if gaining.count_ones() * 8 <= busy.count_ones() * GAINING_EIGHTHS {
                    return (progress, gaining);
                }
            }
            to_beat = Some(progress.placed + V::splat(cpu, SMALL_GAIN));
        }
    }

    #[inline(always)]
    fn judge(&mut self, busy: LaneSet, gaining: LaneSet, progress: Progress<V>) -> Verdicts {
        let cpu = self.cpu;
        self.survey.take(cpu, &self.grid);
        let unbroken = V::lanes_where(progress.broken.equals(V::splat(cpu, 0)));
        let alive = busy & unbroken & !self.survey.with_empty_cell(cpu);
        let solved = alive & self.survey.all_single(cpu);
        let stuck = alive & !solved & !gaining;
        let sparse = V::lanes_where(V::splat(cpu, SPARSE_BELOW).exceeds(progress.placed));
        Verdicts { dead: busy & !alive, solved, stuck, sparse: stuck & sparse != 0 }
    }
}
