//! Lets the command outlive a fault in a mapped file.
//!
//! Reading a page that a file no longer has, or that its disk cannot give, raises SIGBUS. The
//! handler here puts a page of zeros in its place and notes the fault, so that the run can end with
//! an ordinary error. The library maps no file of a user's, and leaves its caller's signals alone.

#![allow(unsafe_code)]

use std::ffi::{c_int, c_void};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};

static HAS_FAULTED: AtomicBool = AtomicBool::new(false);
static PAGE_SIZE: AtomicUsize = AtomicUsize::new(0);

/// The action that the handler replaced, or `None` if it could not be installed.
static REPLACED: OnceLock<Option<libc::sigaction>> = OnceLock::new();

/// The addresses of a mapping, in a list that the handler can walk without a lock. A free slot has
/// zeros, so the list is only as long as the most mappings that were in use at once.
#[derive(Default)]
struct Slot {
    start: AtomicUsize,
    end: AtomicUsize,
    next: OnceLock<Box<Slot>>,
}

static FIRST_SLOT: OnceLock<Box<Slot>> = OnceLock::new();

/// While it lives, a fault in some mapped bytes is survived.
pub struct Shield(&'static Slot);

impl Shield {
    /// It must be dropped before the bytes are unmapped.
    pub fn over(mapped: &[u8]) -> Self {
        let addresses = mapped.as_ptr_range();
        let mut slot = FIRST_SLOT.get_or_init(Box::default);
        while slot.start.compare_exchange(0, addresses.start.addr(), SeqCst, SeqCst).is_err() {
            slot = slot.next.get_or_init(Box::default);
        }
        slot.end.store(addresses.end.addr(), SeqCst);
        Self(slot)
    }
}

impl Drop for Shield {
    fn drop(&mut self) {
        self.0.end.store(0, SeqCst);
        self.0.start.store(0, SeqCst);
    }
}

/// Whether zeros have been read in place of some file's bytes.
pub fn has_faulted() -> bool {
    HAS_FAULTED.load(SeqCst)
}

/// Installs the handler, once. Returns whether it is in place.
pub fn catch() -> bool {
    // SAFETY: zeros are a valid `sigaction`, and the handler has the type that `SA_SIGINFO` asks for.
    let install = || unsafe {
        PAGE_SIZE.store(libc::sysconf(libc::_SC_PAGESIZE).try_into().ok()?, SeqCst);
        let [mut action, mut replaced]: [libc::sigaction; 2] = std::mem::zeroed();
        action.sa_sigaction = handle as *const () as usize;
        action.sa_flags = libc::SA_SIGINFO | libc::SA_ONSTACK;
        (libc::sigaction(libc::SIGBUS, &action, &mut replaced) == 0).then_some(replaced)
    };
    REPLACED.get_or_init(install).is_some()
}

/// On its return the instruction that faulted runs again. It then reads zeros or, if the fault was
/// somewhere else, meets the action that was there before.
extern "C" fn handle(signal: c_int, info: *mut libc::siginfo_t, _: *mut c_void) {
    // SAFETY: the system passes a valid `siginfo_t`, which for SIGBUS holds an address.
    let address = unsafe { (*info).si_addr() };
    if !put_zeros_at(address)
        && let Some(Some(replaced)) = REPLACED.get()
    {
        // SAFETY: the system gave us this action, and a handler may make this call.
        unsafe { libc::sigaction(signal, replaced, std::ptr::null_mut()) };
    }
}

/// Returns whether the address was under a shield, and can now be read.
fn put_zeros_at(address: *mut c_void) -> bool {
    let covers =
        |slot: &Slot| (slot.start.load(SeqCst)..slot.end.load(SeqCst)).contains(&address.addr());
    if !std::iter::successors(FIRST_SLOT.get(), |slot| slot.next.get()).any(|slot| covers(slot)) {
        return false;
    }
    HAS_FAULTED.store(true, SeqCst);
    let size = PAGE_SIZE.load(SeqCst);
    let page = address.map_addr(|address| address & !(size - 1));
    let flags = libc::MAP_FIXED | libc::MAP_PRIVATE | libc::MAP_ANON;
    // SAFETY: the page is part of a read-only mapping of ours, which the interrupted code keeps
    // alive, and it will be unmapped with the rest. `mmap` is a bare system call that takes no lock.
    unsafe { libc::mmap(page, size, libc::PROT_READ, flags, -1, 0) != libc::MAP_FAILED }
}
