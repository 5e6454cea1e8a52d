//! Works through a batch in pieces, without the GIL, and watches for Ctrl-C.
//!
//! The calling thread alone touches Python's memory: it reads each piece and writes its results, in
//! order. Workers own their pieces, so an interrupted call can return without waiting for them. They
//! last for one call, which leaves no pool for `fork` to break.

use std::collections::VecDeque;
use std::num::NonZeroUsize;
use std::ops::Range;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::sync::{Arc, Mutex, Weak};
use std::thread;
use std::time::{Duration, Instant};

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

/// Looking for signals takes the GIL, which a busy thread may keep for milliseconds.
const BETWEEN_LOOKS: Duration = Duration::from_millis(50);

/// How many pieces may be under way for each worker.
const BACKLOG: usize = 4;

/// `None` is one for each core.
pub type Threads = Option<NonZeroUsize>;

/// How some work is best divided.
#[derive(Clone, Copy)]
pub struct Effort {
    /// The most rows in a piece.
    pub piece: usize,
    /// Up to this many rows are not worth a thread, and cannot keep Ctrl-C waiting.
    pub few: usize,
    /// Whether a whole piece cannot keep Ctrl-C waiting either.
    pub is_brief: bool,
}

impl Effort {
    /// Under a microsecond for an ordinary row.
    pub const LIGHT: Self = Self { piece: 8192, few: 1024, is_brief: true };
    /// Some microseconds for an ordinary row.
    pub const MODERATE: Self = Self { piece: 512, few: 64, is_brief: true };

    /// For work of which even one row may take seconds.
    pub const fn unbounded(piece: usize) -> Self {
        Self { piece, few: 0, is_brief: false }
    }
}

/// Takes the GIL. It fails in a daemon thread that has outlived the interpreter.
pub fn with_gil<T>(then: impl FnOnce(Python<'_>) -> PyResult<T>) -> PyResult<T> {
    Python::try_attach(then).unwrap_or_else(|| Err(PyRuntimeError::new_err("Python is exiting")))
}

/// Calls `read`, `work` and `write` for each piece of `rows`. Only `work` runs on other threads.
pub fn in_pieces<Piece: Send + 'static, Done: Send + 'static>(
    py: Python<'_>,
    rows: Range<usize>,
    (effort, threads): (Effort, Threads),
    mut read: impl FnMut(Range<usize>) -> PyResult<Piece> + Send,
    work: impl Fn(Piece) -> Done + Send + Sync + 'static,
    mut write: impl FnMut(usize, Done) -> PyResult<()> + Send,
) -> PyResult<()> {
    py.detach(move || {
        let is_few = rows.len() <= effort.few;
        let cores = || thread::available_parallelism().ok();
        let threads = if is_few { 1 } else { threads.or_else(cores).map_or(1, usize::from) };
        let length = rows.len().div_ceil(threads).max(effort.few).clamp(1, effort.piece);
        let mut pieces =
            rows.clone().step_by(length).map(|start| start..rows.end.min(start + length));
        let mut watch = Watch(Instant::now());
        if is_few || (threads == 1 && effort.is_brief) {
            return pieces.try_for_each(|piece| {
                write(piece.start, work(read(piece)?))?;
                watch.look()
            });
        }

        let workers = threads.min(pieces.len());
        let (crew, mut under_way) = (Crew::start(workers, work)?, VecDeque::new());
        loop {
            for piece in pieces.by_ref().take(workers * BACKLOG - under_way.len()) {
                under_way.push_back((piece.start, crew.give(read(piece)?)));
            }
            let Some((start, done)) = under_way.pop_front() else { return Ok(()) };
            write(start, watch.wait_for(&done)?)?;
        }
    })
}

/// Does one long task on another thread. The task may ask whether it is still wanted.
pub fn aside<Done: Send + 'static>(
    py: Python<'_>,
    task: impl FnOnce(&dyn Fn() -> bool) -> Done + Send + 'static,
) -> PyResult<Done> {
    py.detach(|| {
        let (caller, (sender, done)) = (Arc::new(()), channel());
        let waiting = Arc::downgrade(&caller);
        let run = move || drop(sender.send(task(&|| waiting.strong_count() > 0)));
        thread::Builder::new().spawn(run)?;
        Watch(Instant::now()).wait_for(&done)
    })
}

/// When Python's signal handlers last had their turn.
struct Watch(Instant);

impl Watch {
    fn look(&mut self) -> PyResult<()> {
        if self.0.elapsed() >= BETWEEN_LOOKS {
            with_gil(|py| py.check_signals())?;
            self.0 = Instant::now();
        }
        Ok(())
    }

    fn wait_for<Done>(&mut self, done: &Receiver<Done>) -> PyResult<Done> {
        loop {
            self.look()?;
            match done.recv_timeout(BETWEEN_LOOKS) {
                Ok(done) => return Ok(done),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(PyRuntimeError::new_err("a worker failed, which is a bug"));
                }
            }
        }
    }
}

type Order<Piece, Done> = (Piece, Sender<Done>);

/// Workers that take no further piece once this is dropped.
struct Crew<Piece, Done> {
    orders: Sender<Order<Piece, Done>>,
    _queue: Arc<Mutex<Receiver<Order<Piece, Done>>>>,
}

impl<Piece: Send + 'static, Done: Send + 'static> Crew<Piece, Done> {
    fn start(size: usize, work: impl Fn(Piece) -> Done + Send + Sync + 'static) -> PyResult<Self> {
        let (orders, queue) = channel();
        let (queue, work) = (Arc::new(Mutex::new(queue)), Arc::new(work));
        for started in 0..size {
            let (queue, work) = (Arc::downgrade(&queue), Arc::clone(&work));
            let serve = move || {
                while let Some((piece, done)) = Self::next_order(&queue) {
                    let _ = done.send(work(piece));
                }
            };
            match thread::Builder::new().spawn(serve) {
                Ok(_) => {}
                Err(error) if started == 0 => return Err(error.into()),
                Err(_) => break,
            }
        }
        Ok(Self { orders, _queue: queue })
    }

    fn next_order(queue: &Weak<Mutex<Receiver<Order<Piece, Done>>>>) -> Option<Order<Piece, Done>> {
        queue.upgrade()?.lock().ok()?.recv().ok()
    }

    fn give(&self, piece: Piece) -> Receiver<Done> {
        let (sender, done) = channel();
        let _ = self.orders.send((piece, sender));
        done
    }
}
