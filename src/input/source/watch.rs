//! Notices that a file has changed while it was read.
//!
//! Any write counts, even one at the end, since it cannot be told from one in the middle. An open
//! file that is renamed, replaced by a rename or deleted is still the same file, and is read whole.

use std::fs::{File, Metadata};
use std::sync::{Arc, OnceLock};
use std::time::SystemTime;

use anyhow::{Result, bail, ensure};

use super::{Source, faults};

/// What a write to a file changes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Stamp {
    pub length: u64,
    modified: Option<SystemTime>,
}

impl Stamp {
    /// Only a regular file has one.
    pub fn of(metadata: &Metadata) -> Option<Self> {
        metadata
            .is_file()
            .then(|| Self { length: metadata.len(), modified: metadata.modified().ok() })
    }
}

/// An open file, and the stamp that it must keep.
#[derive(Clone)]
pub struct FileWatch {
    pub source: Source,
    file: Arc<File>,
    pub stamp: Stamp,
}

impl FileWatch {
    pub fn of(source: &Source, file: Arc<File>) -> Option<Self> {
        Some(Self { stamp: Stamp::of(&file.metadata().ok()?)?, source: source.clone(), file })
    }

    /// Vouches for all that has been read from the file so far.
    pub fn check(&self) -> Result<()> {
        let metadata = self.file.metadata()?;
        let (before, now) = (self.stamp.length, metadata.len());
        ensure!(now == before, "its size changed from {before} to {now} bytes during the run");
        ensure!(Stamp::of(&metadata) == Some(self.stamp), "it was modified during the run");
        ensure!(!faults::has_faulted(), "a part of it could not be read");
        Ok(())
    }
}

/// A use of a mapped file's bytes, which show any change for as long as they are held.
///
/// It checks the file when it is dropped, and leaves a failure to [`check_mapped_files`].
pub struct Lease(pub FileWatch);

static FIRST_FAILURE: OnceLock<String> = OnceLock::new();

impl Drop for Lease {
    fn drop(&mut self) {
        if let Err(error) = self.0.check() {
            FIRST_FAILURE.get_or_init(|| format!("{}: {error}", self.0.source));
        }
    }
}

/// Fails if a file changed during any [`Lease`] that has ended.
pub fn check_mapped_files() -> Result<()> {
    match FIRST_FAILURE.get() {
        Some(failure) => bail!("{failure}"),
        None => Ok(()),
    }
}
