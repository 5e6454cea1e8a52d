//! All of a run's inputs, as one series of chunks.

use std::ops::Range;

use anyhow::{Context, Result, bail};

use super::chunk::Chunk;
use super::file::{Chunks, FileReader};
use super::live::LiveReader;
use super::request::Request;
use super::source::{FileWatch, Shard, Source, Stamp};

/// Large chunks cost less to hand over; small ones spread a short input over every thread.
const SMALL_CHUNK: u64 = 2 << 10;
pub const USUAL_CHUNK: u64 = 256 << 10;

#[derive(Clone, Default)]
pub struct ReadOptions {
    pub request: Request,
    pub shard: Option<Shard>,
    pub no_mmap: bool,
    /// Whether to hand on each line of a pipe as it arrives.
    pub is_live: bool,
    /// The most bytes in a chunk, if not [`USUAL_CHUNK`].
    pub largest_chunk: Option<u64>,
}

pub struct Inputs {
    sources: Vec<Source>,
    /// Each input's stamp at the start of the run, if it is a regular file.
    stamps: Vec<Option<Stamp>>,
    /// Each input's part in the shard, if there is one.
    ranges: Option<Vec<Range<u64>>>,
    options: ReadOptions,
    threads: u64,
    unopened: Range<usize>,
    reader: Option<Box<dyn Chunks>>,
    /// The file that is being read.
    watch: Option<FileWatch>,
    last_size: u64,
    references: usize,
    last_header: Vec<u8>,
}

impl Inputs {
    /// Checks that every input can be read, so that a typing mistake shows before the work.
    pub fn new(sources: Vec<Source>, options: ReadOptions, threads: usize) -> Result<Self> {
        let check = |source: &Source| source.check().with_context(|| source.to_string());
        let stamps: Vec<_> = sources.iter().map(check).collect::<Result<_>>()?;
        let mut ranges = None;
        if let Some(shard) = options.shard {
            if let Some(index) = stamps.iter().position(Option::is_none) {
                bail!("{}: --shard cannot split a pipe; name a regular file", sources[index]);
            }
            ranges =
                Some(shard.ranges(&Vec::from_iter(stamps.iter().flatten().map(|it| it.length))));
        }
        let unopened = 0..sources.len();
        Ok(Self {
            sources,
            stamps,
            ranges,
            options,
            threads: threads as u64,
            unopened,
            reader: None,
            watch: None,
            last_size: 0,
            references: 0,
            last_header: Vec::new(),
        })
    }

    /// Starts again at the first input. The files must still be as they were at the first start.
    pub fn rewind(&mut self) {
        (self.unopened, self.reader) = (0..self.sources.len(), None);
        self.last_header.clear();
    }

    fn lengths(&self) -> impl Iterator<Item = Option<u64>> {
        self.stamps.iter().map(|stamp| stamp.map(|stamp| stamp.length))
    }

    /// Each input, with its length if it is a regular file.
    pub fn files(&self) -> impl Iterator<Item = (&Source, Option<u64>)> {
        self.sources.iter().zip(self.lengths())
    }

    /// Whether the first byte of all is among those to be read. It is so for exactly one shard.
    pub fn starts_at_the_start(&self) -> bool {
        let first = self.lengths().position(|length| length != Some(0));
        self.ranges.as_ref().zip(first).is_none_or(|(ranges, first)| ranges[first].contains(&0))
    }

    /// What the chunks' progress adds up to, if that is known.
    pub fn total_progress(&self) -> Option<u64> {
        match &self.ranges {
            Some(ranges) => Some(ranges.iter().map(|range| range.end - range.start).sum()),
            None => self.lengths().sum(),
        }
    }

    /// Says that this many inputs, the first ones, need not have the chosen column or layout.
    pub fn with_references(self, references: usize) -> Self {
        Self { references, ..self }
    }

    pub fn is_live(&self) -> bool {
        self.options.is_live
    }

    fn open(&mut self, index: usize) -> Result<Box<dyn Chunks>> {
        let (source, ReadOptions { request, no_mmap, .. }) = (&self.sources[index], &self.options);
        let reference =
            Request { may_lack_choice: true, layout: None, keeps_rows: false, ..request.clone() };
        let request = if index < self.references { &reference } else { request };
        if self.options.is_live && self.stamps[index].is_none() {
            self.watch = source.redirected_file();
            return Ok(Box::new(LiveReader::new(source, index, request)?));
        }
        let mut input = source.open(!no_mmap)?;
        // Shards and statistics go by the file that was seen at the start.
        if let Some((watch, stamp)) = input.watch.as_mut().zip(self.stamps[index]) {
            watch.stamp = stamp;
        }
        self.watch = input.watch.clone();
        let range = self.ranges.as_ref().map(|ranges| ranges[index].clone());
        let mut reader = FileReader::new(source, index, input, request, range)?;
        if self.ranges.is_some() {
            reader.pass_header(&mut self.last_header);
        }
        Ok(Box::new(reader))
    }

    /// Chunks shrink towards a known end. With no end in sight, they start small and grow.
    fn chunk_size(&mut self, remaining: Option<u64>) -> usize {
        let size = match remaining {
            Some(remaining) => remaining / (self.threads * 2),
            None => self.last_size + self.last_size / (self.threads * 2) + 1,
        };
        let largest = self.options.largest_chunk.unwrap_or(USUAL_CHUNK).max(1);
        self.last_size = size.max(SMALL_CHUNK.min(largest / 64)).clamp(1, largest);
        self.last_size as usize
    }

    fn end_watch(&mut self) -> Result<()> {
        let Some(watch) = self.watch.take() else { return Ok(()) };
        watch.check().with_context(|| watch.source.to_string())
    }

    fn next_chunk(&mut self) -> Result<Option<Chunk>> {
        loop {
            if let Some(mut reader) = self.reader.take()
                && let Some(chunk) = reader.next(self.chunk_size(reader.remaining()))?
            {
                self.reader = Some(reader);
                return Ok(Some(chunk));
            }
            self.end_watch()?;
            let Some(index) = self.unopened.next() else { return Ok(None) };
            self.reader = Some(self.open(index).with_context(|| self.sources[index].to_string())?);
        }
    }
}

impl Iterator for Inputs {
    type Item = Result<Chunk>;

    fn next(&mut self) -> Option<Result<Chunk>> {
        // If the file has changed, that is the cause of whatever else went wrong.
        self.next_chunk().map_err(|error| self.end_watch().err().unwrap_or(error)).transpose()
    }
}
