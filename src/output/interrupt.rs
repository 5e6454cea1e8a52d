//! Cleans up after SIGINT, SIGTERM and SIGHUP, then dies of the signal as the shell expects.
//!
//! A run whose work is too dear to lose can [`defer`] that, and wind down first.

use std::io;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// Something that must not outlive the process.
#[derive(Clone, PartialEq, Eq)]
pub enum Litter {
    File(PathBuf),
    Directory(PathBuf),
    /// A child that leads a process group of its own.
    ProcessGroup(u32),
}

impl Litter {
    /// Errors are ignored: it may be gone already, and nothing more could be done.
    fn remove(&self) {
        match self {
            Self::File(path) => drop(std::fs::remove_file(path)),
            Self::Directory(path) => drop(std::fs::remove_dir_all(path)),
            Self::ProcessGroup(leader) => platform::kill_group(*leader),
        }
    }
}

static LITTER: Mutex<Vec<Litter>> = Mutex::new(Vec::new());

fn litter() -> MutexGuard<'static, Vec<Litter>> {
    LITTER.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Removes its litter when dropped, or on a signal.
pub struct Guard(Litter);

impl Drop for Guard {
    fn drop(&mut self) {
        let mut litter = litter();
        litter.extract_if(.., |other| *other == self.0).for_each(|own| own.remove());
    }
}

/// Makes something and guards it, with no gap for a signal in between.
pub fn guarded<T>(make: impl FnOnce() -> io::Result<(T, Litter)>) -> io::Result<(T, Guard)> {
    platform::watch_signals()?;
    let mut litter = litter();
    let (made, item) = make()?;
    litter.push(item.clone());
    Ok((made, Guard(item)))
}

/// While it lives, no signal removes anything.
pub struct Hold(MutexGuard<'static, Vec<Litter>>);

impl Hold {
    /// Lets what was guarded outlive its guard, and the process.
    pub fn release(&mut self, guard: &Guard) {
        self.0.retain(|other| *other != guard.0);
    }
}

/// For work that must be done whole. It dies instead if a signal has come that is not deferred.
///
/// Ctrl-C also ends the program that feeds a pipe, and that must not pass for the end of input.
pub fn hold() -> Hold {
    let litter = litter();
    if !is_deferred() {
        platform::die_if_signalled(&litter);
    }
    Hold(litter)
}

static IS_DEFERRED: AtomicBool = AtomicBool::new(false);

fn is_deferred() -> bool {
    IS_DEFERRED.load(Ordering::SeqCst)
}

/// From now on a signal only asks the run to stop, and it takes a second one to end the process.
///
/// Long work must then look at [`is_stopping`], and hand in what it has. The outputs are finished
/// as usual, but kept beside their targets.
pub fn defer() -> io::Result<()> {
    IS_DEFERRED.store(true, Ordering::SeqCst);
    platform::watch_signals()
}

/// Whether a deferred signal has come.
pub fn is_stopping() -> bool {
    is_deferred() && platform::is_signalled()
}

/// Cleans up and dies, if a signal has come.
pub fn end_if_signalled() {
    platform::die_if_signalled(&litter());
}

#[cfg(unix)]
mod platform {
    use std::io;
    use std::sync::atomic::{AtomicUsize, Ordering};
    use std::sync::{Arc, LazyLock, OnceLock};
    use std::time::{Duration, Instant};

    use rustix::process::{Pid, Signal, kill_process_group};
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM, SIGXFSZ};

    use super::Litter;

    /// The signal that came, or 0.
    static SIGNAL: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

    /// Signals this close together are one request: `timeout` and other launchers pass a signal on
    /// to a process that has had it already.
    const ECHO: Duration = Duration::from_secs(1);

    pub fn is_signalled() -> bool {
        SIGNAL.load(Ordering::SeqCst) != 0
    }

    pub fn watch_signals() -> io::Result<()> {
        static WATCHING: OnceLock<io::Result<()>> = OnceLock::new();
        let watching = WATCHING.get_or_init(|| {
            // Handled, a file size limit is a failed write like any other.
            signal_hook::flag::register(SIGXFSZ, Arc::default())?;
            let mut fatal = vec![SIGINT, SIGTERM, SIGHUP];
            fatal.retain(|&signal| !is_ignored(signal));
            for &signal in &fatal {
                signal_hook::flag::register_usize(signal, Arc::clone(&SIGNAL), signal as usize)?;
            }
            let mut signals = signal_hook::iterator::Signals::new(fatal)?;
            let watch = move || {
                let mut first = None;
                for _ in signals.forever() {
                    let is_repeated = first.get_or_insert_with(Instant::now).elapsed() > ECHO;
                    if is_repeated || !super::is_deferred() {
                        super::end_if_signalled();
                    }
                }
            };
            std::thread::Builder::new().spawn(watch).map(drop)
        });
        watching.as_ref().map(|&()| ()).map_err(|error| error.kind().into())
    }

    /// A handler would undo what the parent chose, as `nohup` and a shell's `&` do.
    #[allow(unsafe_code)]
    fn is_ignored(signal: i32) -> bool {
        // SAFETY: zeros are a valid `sigaction`, and with no new action the call only fills it in.
        unsafe {
            let mut action: libc::sigaction = std::mem::zeroed();
            libc::sigaction(signal, std::ptr::null(), &mut action) == 0
                && action.sa_sigaction == libc::SIG_IGN
        }
    }

    pub fn die_if_signalled(litter: &[Litter]) {
        let signal = SIGNAL.load(Ordering::SeqCst) as i32;
        if signal != 0 {
            litter.iter().rev().for_each(Litter::remove);
            let _ = signal_hook::low_level::emulate_default_handler(signal);
            std::process::exit(128 + signal);
        }
    }

    pub fn kill_group(leader: u32) {
        if let Some(leader) = Pid::from_raw(leader as i32) {
            let _ = kill_process_group(leader, Signal::KILL);
        }
    }
}

/// Elsewhere an interrupted run leaves its temporary file, and the old output, behind.
#[cfg(not(unix))]
mod platform {
    pub fn watch_signals() -> std::io::Result<()> {
        Ok(())
    }

    pub fn is_signalled() -> bool {
        false
    }

    pub fn die_if_signalled(_: &[super::Litter]) {}

    pub fn kill_group(_: u32) {}
}
