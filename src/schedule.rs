//! Works on parts in parallel, and gives back their results in order, in bounded memory.
//!
//! Each part goes to the workers together with a channel for its results, and the other end of that
//! channel joins a queue. That queue keeps the order, and its bound stops the feeding when one slow
//! part holds up the rest.
//!
//! The pool lasts for one run, which leaves nothing for a `fork` to break. Workers own their parts,
//! so a run can be dropped without waiting for them.

use std::sync::{Arc, Weak};
use std::time::Duration;

use crossbeam_channel::{Receiver, RecvTimeoutError, Sender, bounded, unbounded};
use rayon::{ThreadPoolBuildError, ThreadPoolBuilder};

use crate::ops::parallel::on_this_thread;

/// How many parts may be on their way, for each worker.
const PARTS_PER_WORKER: usize = 4;

/// A part's channel carries its results, and then `None`.
type Message<Done> = Option<Done>;

/// Starts `threads` workers, each of which calls `work` on one part after another.
///
/// # Errors
///
/// If the system has no more threads to give.
pub fn start<Part: Send + 'static, Done: Send + 'static>(
    threads: usize,
    work: impl Fn(Part, &Outlet<Done>) + Send + Sync + 'static,
) -> Result<(Feeder<Part, Done>, Collector<Done>), ThreadPoolBuildError> {
    let (to_workers, parts) = unbounded::<(Part, Sender<Message<Done>>)>();
    let (to_collector, awaited) = bounded(threads * PARTS_PER_WORKER);
    let collector = Collector { awaited, current: None, alive: Arc::new(()) };
    let alive = Arc::downgrade(&collector.alive);
    // A worker's panic reaches the collector as a closed channel.
    let pool = ThreadPoolBuilder::new().num_threads(threads).panic_handler(drop).build()?;
    pool.spawn_broadcast(move |_| {
        for (part, results) in &parts {
            let outlet = Outlet { results, collector: Weak::clone(&alive) };
            if outlet.is_wanted() {
                on_this_thread(|| work(part, &outlet));
                let _ = outlet.results.send(None);
            }
        }
    });
    Ok((Feeder { to_workers, to_collector }, collector))
}

/// Where parts go in. Dropping it says that there are no more.
pub struct Feeder<Part, Done> {
    to_workers: Sender<(Part, Sender<Message<Done>>)>,
    to_collector: Sender<Receiver<Message<Done>>>,
}

impl<Part, Done> Feeder<Part, Done> {
    /// Whether [`Self::feed`] would return at once.
    pub fn has_room(&self) -> bool {
        !self.to_collector.is_full()
    }

    /// Waits for room and hands over a part. Returns whether the run goes on.
    pub fn feed(&self, part: Part) -> bool {
        let (results, awaited) = bounded(2);
        self.to_collector.send(awaited).is_ok() && self.to_workers.send((part, results)).is_ok()
    }
}

/// Where a worker puts the results of one part.
pub struct Outlet<Done> {
    results: Sender<Message<Done>>,
    collector: Weak<()>,
}

impl<Done> Outlet<Done> {
    /// After a part's first result, this waits for the collector. Returns whether the run goes on.
    pub fn emit(&self, done: Done) -> bool {
        self.results.send(Some(done)).is_ok()
    }

    /// Whether the run goes on.
    pub fn is_wanted(&self) -> bool {
        self.collector.strong_count() > 0
    }
}

/// What waiting for a result came to.
pub enum Collected<Done> {
    /// The next result.
    Next(Done),
    /// The time ran out.
    NotYet,
    /// The feeder is gone, and every result has been collected.
    End,
    /// A worker panicked.
    Failure,
}

/// Where results come out. Once it is dropped, no further part is begun.
pub struct Collector<Done> {
    awaited: Receiver<Receiver<Message<Done>>>,
    current: Option<Receiver<Message<Done>>>,
    alive: Arc<()>,
}

impl<Done> Collector<Done> {
    /// Waits for the next result in order, for about as long as `patience`.
    pub fn next(&mut self, patience: Duration) -> Collected<Done> {
        loop {
            let Some(results) = &self.current else {
                match self.awaited.recv_timeout(patience) {
                    Ok(results) => self.current = Some(results),
                    Err(RecvTimeoutError::Timeout) => return Collected::NotYet,
                    Err(RecvTimeoutError::Disconnected) => return Collected::End,
                }
                continue;
            };
            match results.recv_timeout(patience) {
                Ok(Some(done)) => return Collected::Next(done),
                Ok(None) => self.current = None,
                Err(RecvTimeoutError::Timeout) => return Collected::NotYet,
                Err(RecvTimeoutError::Disconnected) => return Collected::Failure,
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn collect<Done>(mut collector: Collector<Done>) -> (Vec<Done>, Collected<Done>) {
        let mut results = Vec::new();
        loop {
            match collector.next(Duration::MAX) {
                Collected::Next(done) => results.push(done),
                last => return (results, last),
            }
        }
    }

    #[test]
    fn results_keep_their_order_when_early_parts_are_slow() {
        let work = |part: u64, outlet: &Outlet<_>| {
            std::thread::sleep(Duration::from_millis(3 - part % 4));
            assert!((0..part % 5).all(|index| outlet.emit((part, index))));
        };
        let (feeder, collector) = start(3, work).unwrap();
        std::thread::spawn(move || (0..60).all(|part| feeder.feed(part)));
        let (results, last) = collect(collector);
        let expected = (0..60).flat_map(|part| (0..part % 5).map(move |index| (part, index)));
        assert_eq!(results, Vec::from_iter(expected));
        assert!(matches!(last, Collected::End));
    }

    #[test]
    fn a_panic_is_a_failure_in_its_place() {
        let work = |part: u8, outlet: &Outlet<_>| assert!(part != 2 && outlet.emit(part));
        let (feeder, collector) = start(1, work).unwrap();
        assert!((0..3).all(|part| feeder.feed(part)));
        let (results, last) = collect(collector);
        assert_eq!(results, [0, 1]);
        assert!(matches!(last, Collected::Failure));
    }
}
