//! One thread reads, the [schedule]'s workers run a command's job, and the caller writes.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};

use crate::input::check_mapped_files;
use crate::output::interrupt;
use crate::schedule::{self, Collected, Outlet};
use crate::solver::Backend;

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
    outlet: &'a Outlet<Result<Done>>,
}

impl<Done> Worker<'_, Done> {
    /// After a part's first result, this waits for the writer.
    pub fn emit(&self, done: Done) -> Result<()> {
        ensure!(self.outlet.emit(Ok(done)), "the run has ended");
        Ok(())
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

impl Workers {
    /// For work on puzzles that are all in memory.
    pub fn pool(self) -> Result<rayon::ThreadPool> {
        let builder = rayon::ThreadPoolBuilder::new().num_threads(self.threads);
        builder.build().with_context(|| format!("cannot start {} threads", self.threads))
    }

    /// Gives `write` the results of each part, in order.
    ///
    /// On an error it returns at once, without waiting for a blocked read or a slow puzzle.
    /// After a [deferred](interrupt::defer) signal it finishes only the parts that it has begun.
    pub fn run<J: Job>(
        self,
        job: J,
        parts: impl Iterator<Item = Result<J::Part>> + Send + 'static,
        write: impl FnMut(J::Done) -> Result<()>,
    ) -> Result<Times> {
        let outcome = self.run_parts(job, parts.take_while(|_| !interrupt::is_stopping()), write);
        // If an input has changed, that is the cause of whatever else went wrong.
        check_mapped_files().and(outcome)
    }

    fn run_parts<J: Job>(
        self,
        job: J,
        mut parts: impl Iterator<Item = Result<J::Part>> + Send + 'static,
        mut write: impl FnMut(J::Done) -> Result<()>,
    ) -> Result<Times> {
        let clocks = Arc::new(Clocks::default());
        let (for_workers, for_reader) = (Arc::clone(&clocks), Arc::clone(&clocks));
        let work = move |part: Result<J::Part>, outlet: &Outlet<_>| {
            if interrupt::is_stopping() {
                return;
            }
            let worker = Worker { backend: self.backend, clocks: &for_workers, outlet };
            if let Err(error) = part.and_then(|part| job.run(part, &worker)) {
                outlet.emit(Err(error));
            }
        };
        let (feeder, mut collector) = schedule::start(self.threads, work)
            .with_context(|| format!("cannot start {} threads", self.threads))?;
        let read = move || {
            while let Some(part) = for_reader.reading.time(|| parts.next()) {
                let is_last = part.is_err();
                if !feeder.feed(part) || is_last {
                    break;
                }
            }
        };
        let reader = std::thread::Builder::new().spawn(read).context("cannot start a thread")?;
        loop {
            match collector.next(Duration::MAX) {
                Collected::Next(done) => clocks.writing.time(|| write(done?))?,
                Collected::NotYet => {}
                Collected::End => break,
                Collected::Failure => bail!("a worker thread failed"),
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
