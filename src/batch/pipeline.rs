//! One thread reads, a rayon pool solves, and the caller writes.
//!
//! The reader gives each part to the workers together with a channel for its result, and queues
//! the other end of that channel for the writer. That queue keeps the order, and its bound stops
//! the reader when one slow puzzle holds up the rest.

use std::cell::Cell;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Instant;

use anyhow::{Context, Result};
use crossbeam_channel::{Receiver, Sender, bounded, unbounded};
use serde::{Deserialize, Serialize};

use crate::solver::{Engine, Found, Goal, Query, Step, TaskFeed, Tasks};

/// How many parts may be on their way, for each worker.
const PARTS_PER_WORKER: usize = 4;

/// What a command does with each part of its input, on a worker.
pub trait Job: Send + Sync + 'static {
    type Part: Send + 'static;
    type Tasks: Tasks;
    type Done: Send + 'static;

    fn goal(&self) -> Goal;
    fn open(&self, part: Self::Part) -> Self::Tasks;
    fn close(&self, tasks: Self::Tasks) -> Result<Self::Done>;
}

#[derive(Clone, Copy)]
pub struct Workers {
    pub engine: Engine,
    pub threads: usize,
}

/// Time spent in each stage, summed over threads.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Times {
    pub reading_seconds: f64,
    pub solving_seconds: f64,
    pub writing_seconds: f64,
}

#[derive(Default)]
struct Clock(AtomicU64);

impl Clock {
    fn time<T>(&self, work: impl FnOnce() -> T) -> T {
        let start = Instant::now();
        let result = work();
        self.add_since(start);
        result
    }

    fn add_since(&self, start: Instant) {
        self.0.fetch_add(start.elapsed().as_nanos() as u64, Ordering::Relaxed);
    }

    fn seconds(&self) -> f64 {
        self.0.load(Ordering::Relaxed) as f64 / 1e9
    }
}

struct Shared<J> {
    job: J,
    reading: Clock,
    solving: Clock,
    writing: Clock,
}

/// A part or its tasks, with the channel that takes its result to the writer.
struct Routed<T, Done> {
    work: T,
    result: Sender<Result<Done>>,
}

impl<T: Tasks, Done> Tasks for Routed<T, Done> {
    fn count(&self) -> usize {
        self.work.count()
    }

    fn query(&self, task: usize) -> Option<Query<'_>> {
        self.work.query(task)
    }

    fn learn(&mut self, task: usize, found: &Found) -> Step {
        self.work.learn(task, found)
    }
}

impl Workers {
    pub fn pool(self) -> Result<rayon::ThreadPool> {
        // A worker's panic reaches the writer as a closed channel, so that outputs are cleaned up.
        let builder = rayon::ThreadPoolBuilder::new().num_threads(self.threads).panic_handler(drop);
        builder.build().with_context(|| format!("cannot start {} threads", self.threads))
    }

    /// Gives `write` the result of each part, in order.
    ///
    /// On an error it returns at once, without waiting for a blocked read or a slow puzzle.
    pub fn run<J: Job>(
        self,
        job: J,
        parts: impl Iterator<Item = Result<J::Part>> + Send + 'static,
        mut write: impl FnMut(J::Done) -> Result<()>,
    ) -> Result<Times> {
        keep_freed_memory();
        let [reading, solving, writing] = Default::default();
        let shared = Arc::new(Shared { job, reading, solving, writing });
        let (to_workers, queue) = unbounded();
        let (to_writer, results) = bounded(self.threads * PARTS_PER_WORKER);

        let for_reader = Arc::clone(&shared);
        let reader = move || read(parts, &for_reader.reading, &to_workers, &to_writer);
        let reader = std::thread::Builder::new().spawn(reader).context("cannot start a thread")?;
        let (pool, for_workers) = (self.pool()?, Arc::clone(&shared));
        pool.spawn_broadcast(move |_| work(self.engine, &for_workers, &queue));

        for result in results {
            let done = result.recv().context("a worker thread failed")??;
            shared.writing.time(|| write(done))?;
        }
        reader.join().ok().context("the reading thread failed")?;
        Ok(Times {
            reading_seconds: shared.reading.seconds(),
            solving_seconds: shared.solving.seconds(),
            writing_seconds: shared.writing.seconds(),
        })
    }
}

/// By default glibc gives a finished part's buffers back to the kernel, and the next part faults
/// them in again. Once it has freed a large block, it keeps up to twice that much.
fn keep_freed_memory() {
    drop(std::hint::black_box(Vec::<u8>::with_capacity(8 << 20)));
}

fn read<Part, Done>(
    mut parts: impl Iterator<Item = Result<Part>>,
    clock: &Clock,
    to_workers: &Sender<Routed<Part, Done>>,
    to_writer: &Sender<Receiver<Result<Done>>>,
) {
    while let Some(part) = clock.time(|| parts.next()) {
        let (result, awaited) = bounded(1);
        if to_writer.send(awaited).is_err() {
            return;
        }
        match part {
            Ok(work) => drop(to_workers.send(Routed { work, result })),
            Err(error) => return drop(result.send(Err(error))),
        }
    }
}

/// A worker waits for a part only while all its lanes are idle: a live lane may hold the part
/// that the writer needs before the reader may go on.
fn work<J: Job>(engine: Engine, shared: &Shared<J>, queue: &Receiver<Routed<J::Part, J::Done>>) {
    while let Ok(first) = queue.recv() {
        let mut first = Some(first);
        let solving_since = Cell::new(Instant::now());
        let take = || {
            let Routed { work, result } = first.take().or_else(|| queue.try_recv().ok())?;
            shared.solving.add_since(solving_since.get());
            let work = shared.reading.time(|| shared.job.open(work));
            solving_since.set(Instant::now());
            Some(Routed { work, result })
        };
        let finish = |Routed { work, result }| {
            shared.solving.add_since(solving_since.get());
            // The writer is gone only if the run has already failed.
            drop(result.send(shared.writing.time(|| shared.job.close(work))));
            solving_since.set(Instant::now());
        };
        shared.job.goal().pursue(engine, &mut TaskFeed::new(take, finish));
    }
}
