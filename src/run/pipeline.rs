//! One thread reads, a rayon pool works, and the caller writes.
//!
//! The reader gives each part to the workers together with a channel for its results, and queues
//! the other end of that channel for the writer. That queue keeps the order, and its bound stops
//! the reader when one slow puzzle holds up the rest.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Instant;

use anyhow::{Context, Result, anyhow};
use crossbeam_channel::{Receiver, Sender, bounded, unbounded};
use serde::{Deserialize, Serialize};

use crate::solver::Backend;

/// How many parts may be on their way, for each worker.
const PARTS_PER_WORKER: usize = 4;

/// A job hands over what it has once it is this large, so that no part's output must fit in memory.
pub const ENOUGH_OUTPUT: usize = 1 << 20;

/// What a command does with each part of its input, on a worker.
pub trait Job: Send + Sync + 'static {
    type Part: Send + 'static;
    type Done: Send + 'static;

    fn run(&self, part: Self::Part, worker: &Worker<'_, Self::Done>) -> Result<()>;
}

/// A job's way to the engine, the clocks and the writer.
pub struct Worker<'a, Done> {
    pub backend: Backend,
    pub clocks: &'a Clocks,
    results: &'a Sender<Result<Option<Done>>>,
}

impl<Done> Worker<'_, Done> {
    /// After a part's first result, this waits for the writer.
    pub fn emit(&self, done: Done) -> Result<()> {
        self.results.send(Ok(Some(done))).map_err(|_| anyhow!("the run has ended"))
    }
}

#[derive(Clone, Copy)]
pub struct Workers {
    pub backend: Backend,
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
pub struct Clock(AtomicU64);

impl Clock {
    pub fn time<T>(&self, work: impl FnOnce() -> T) -> T {
        let start = Instant::now();
        let result = work();
        self.0.fetch_add(start.elapsed().as_nanos() as u64, Ordering::Relaxed);
        result
    }

    fn seconds(&self) -> f64 {
        self.0.load(Ordering::Relaxed) as f64 / 1e9
    }
}

#[derive(Default)]
pub struct Clocks {
    pub reading: Clock,
    pub solving: Clock,
    pub writing: Clock,
}

/// A part's results, and then `None`.
type Message<Done> = Result<Option<Done>>;

impl Workers {
    pub fn pool(self) -> Result<rayon::ThreadPool> {
        // A worker's panic reaches the writer as a closed channel, so that outputs are cleaned up.
        let builder = rayon::ThreadPoolBuilder::new().num_threads(self.threads).panic_handler(drop);
        builder.build().with_context(|| format!("cannot start {} threads", self.threads))
    }

    /// Gives `write` the results of each part, in order.
    ///
    /// On an error it returns at once, without waiting for a blocked read or a slow puzzle.
    pub fn run<J: Job>(
        self,
        job: J,
        parts: impl Iterator<Item = Result<J::Part>> + Send + 'static,
        mut write: impl FnMut(J::Done) -> Result<()>,
    ) -> Result<Times> {
        let clocks = Arc::new(Clocks::default());
        let (to_workers, queue) = unbounded();
        let (to_writer, awaited) = bounded(self.threads * PARTS_PER_WORKER);

        let for_reader = Arc::clone(&clocks);
        let reader = move || read(parts, &for_reader.reading, &to_workers, &to_writer);
        let reader = std::thread::Builder::new().spawn(reader).context("cannot start a thread")?;
        let (pool, for_workers) = (self.pool()?, Arc::clone(&clocks));
        pool.spawn_broadcast(move |_| {
            for (part, results) in &queue {
                let worker =
                    Worker { backend: self.backend, clocks: &for_workers, results: &results };
                // The writer is gone only if the run has already failed.
                drop(results.send(job.run(part, &worker).map(|()| None)));
            }
        });

        for results in awaited {
            while let Some(done) = results.recv().context("a worker thread failed")?? {
                clocks.writing.time(|| write(done))?;
            }
        }
        reader.join().ok().context("the reading thread failed")?;
        Ok(Times {
            reading_seconds: clocks.reading.seconds(),
            solving_seconds: clocks.solving.seconds(),
            writing_seconds: clocks.writing.seconds(),
        })
    }
}

fn read<Part, Done>(
    mut parts: impl Iterator<Item = Result<Part>>,
    clock: &Clock,
    to_workers: &Sender<(Part, Sender<Message<Done>>)>,
    to_writer: &Sender<Receiver<Message<Done>>>,
) {
    while let Some(part) = clock.time(|| parts.next()) {
        let (results, awaited) = bounded(2);
        if to_writer.send(awaited).is_err() {
            return;
        }
        match part {
            Ok(part) => drop(to_workers.send((part, results))),
            Err(error) => return drop(results.send(Err(error))),
        }
    }
}
