//! A regular file that any number of cursors may read at once.

use std::fs::File;
use std::io::{self, Read};
use std::ops::Range;
use std::sync::Arc;

use super::watch::FileWatch;

pub type Stream = Box<dyn Read + Send>;

#[derive(Clone)]
pub struct Stored {
    pub file: Arc<File>,
    /// Its length when it was opened.
    pub length: u64,
    pub may_map: bool,
    /// A temporary file needs none.
    pub watch: Option<FileWatch>,
}

impl Stored {
    pub fn new(file: File, may_map: bool) -> io::Result<Self> {
        Ok(Self { length: file.metadata()?.len(), file: Arc::new(file), may_map, watch: None })
    }

    pub fn section(&self, range: Range<u64>) -> Stream {
        Box::new(
            Section { file: Arc::clone(&self.file), at: range.start }.take(range.end - range.start),
        )
    }
}

struct Section {
    file: Arc<File>,
    at: u64,
}

impl Read for Section {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        #[cfg(unix)]
        let length = std::os::unix::fs::FileExt::read_at(&*self.file, buffer, self.at)?;
        #[cfg(windows)]
        let length = std::os::windows::fs::FileExt::seek_read(&*self.file, buffer, self.at)?;
        self.at += length as u64;
        Ok(length)
    }
}
