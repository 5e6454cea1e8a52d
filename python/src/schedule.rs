//! Works through a batch in pieces, without the GIL, and watches for Ctrl-C.
//!
//! The calling thread alone touches Python's memory: it reads each piece and writes its results, in
//! order. The workers and that order are those of the command's scheduler.

use std::num::NonZeroUsize;
use std::ops::Range;
use std::thread;
use std::time::{Duration, Instant};

pub use lanedoku::__private::Workload;
use lanedoku::__private::schedule::{self, Collected, Collector, Outlet};
use lanedoku::on_this_thread;
use pyo3::exceptions::{PyOSError, PyRuntimeError};
use pyo3::prelude::*;

/// Looking for signals takes the GIL, which a busy thread may keep for milliseconds.
const BETWEEN_LOOKS: Duration = Duration::from_millis(50);

/// `None` is one for each core.
pub type Threads = Option<NonZeroUsize>;

/// Takes the GIL. It fails in a daemon thread that has outlived the interpreter.
pub fn with_gil<T>(then: impl FnOnce(Python<'_>) -> PyResult<T>) -> PyResult<T> {
    Python::try_attach(then).unwrap_or_else(|| Err(PyRuntimeError::new_err("Python is exiting")))
}

/// Calls `read`, `work` and `write` for each piece of `rows`. Only `work` runs on other threads.
pub fn in_pieces<Piece: Send + 'static, Done: Send + 'static>(
    py: Python<'_>,
    rows: Range<usize>,
    (workload, threads): (Workload, Threads),
    mut read: impl FnMut(Range<usize>) -> PyResult<Piece> + Send,
    work: impl Fn(Piece) -> Done + Send + Sync + 'static,
    mut write: impl FnMut(usize, Done) -> PyResult<()> + Send,
) -> PyResult<()> {
    let run = move || {
        let is_few = rows.len() <= workload.few;
        let cores = || thread::available_parallelism().ok();
        let threads = if is_few { 1 } else { threads.or_else(cores).map_or(1, usize::from) };
        let length = rows.len().div_ceil(threads).max(workload.few).clamp(1, workload.piece);
        let mut pieces =
            rows.clone().step_by(length).map(|start| start..rows.end.min(start + length));
        let mut watch = Watch(Instant::now());
        if is_few || (threads == 1 && workload.is_brief) {
            return pieces.try_for_each(|piece| {
                write(piece.start, work(read(piece)?))?;
                watch.look()
            });
        }

        let starts = pieces.clone().map(|piece| piece.start);
        let serve = move |piece, outlet: &Outlet<Done>| _ = outlet.emit(work(piece));
        let (feeder, mut collector) =
            schedule::start(threads.min(pieces.len()), serve).map_err(no_threads)?;
        for start in starts {
            while feeder.has_room()
                && let Some(piece) = pieces.next()
            {
                feeder.feed(read(piece)?);
            }
            write(start, watch.wait_for(&mut collector)?)?;
        }
        Ok(())
    };
    // A forked process cannot use the global pool of its parent.
    py.detach(|| on_this_thread(run))
}

/// Does one long task on another thread. The task may ask whether it is still wanted.
pub fn aside<Done: Send + 'static>(
    py: Python<'_>,
    task: impl FnOnce(&dyn Fn() -> bool) -> Done + Send + 'static,
) -> PyResult<Done> {
    type Task<Done> = Box<dyn FnOnce(&dyn Fn() -> bool) -> Done + Send>;
    py.detach(|| {
        let serve =
            |task: Task<Done>, outlet: &Outlet<Done>| _ = outlet.emit(task(&|| outlet.is_wanted()));
        let (feeder, mut collector) = schedule::start(1, serve).map_err(no_threads)?;
        feeder.feed(Box::new(task));
        Watch(Instant::now()).wait_for(&mut collector)
    })
}

fn no_threads(error: impl std::error::Error) -> PyErr {
    PyOSError::new_err(format!("cannot start threads: {error}"))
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

    fn wait_for<Done>(&mut self, collector: &mut Collector<Done>) -> PyResult<Done> {
        loop {
            self.look()?;
            match collector.next(BETWEEN_LOOKS) {
                Collected::Next(done) => return Ok(done),
                Collected::NotYet => {}
                Collected::End | Collected::Failure => {
                    return Err(PyRuntimeError::new_err("a worker failed, which is a bug"));
                }
            }
        }
    }
}
