//! Stands in for `faults.rs` where no fault can come: Windows does not let a mapped file shrink, and
//! the library maps only its own temporary files.

pub struct Shield;

impl Shield {
    pub fn over(_: &[u8]) -> Self {
        Self
    }
}

pub fn has_faulted() -> bool {
    false
}

pub fn catch() -> bool {
    true
}
