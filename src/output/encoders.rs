//! Encodes the blocks of one output on many threads, and gives them back in order.

use std::io;
use std::time::Duration;

use crate::schedule::{self, Collected, Collector, Feeder, Outlet};

pub struct Encoders<Block, Encoded> {
    feeder: Feeder<Block, io::Result<Encoded>>,
    collector: Collector<io::Result<Encoded>>,
    threads: usize,
    /// How many blocks have gone in and not come out.
    pending: usize,
}

impl<Block: Send + 'static, Encoded: Send + 'static> Encoders<Block, Encoded> {
    pub fn start(
        threads: usize,
        encode: impl Fn(Block) -> io::Result<Encoded> + Send + Sync + 'static,
    ) -> io::Result<Self> {
        let work = move |block, outlet: &Outlet<_>| {
            outlet.emit(encode(block));
        };
        let (feeder, collector) = schedule::start(threads, work).map_err(io::Error::other)?;
        Ok(Self { feeder, collector, threads, pending: 0 })
    }

    /// Hands over a block. If every thread then has one, it waits for the oldest.
    pub fn push(&mut self, block: Block) -> io::Result<Option<Encoded>> {
        self.feeder.feed(block);
        self.pending += 1;
        if self.pending > self.threads { self.pop() } else { Ok(None) }
    }

    /// Waits for the oldest block, if there is one.
    pub fn pop(&mut self) -> io::Result<Option<Encoded>> {
        if self.pending == 0 {
            return Ok(None);
        }
        self.pending -= 1;
        match self.collector.next(Duration::MAX) {
            Collected::Next(encoded) => encoded.map(Some),
            _ => Err(io::Error::other("an encoding thread failed")),
        }
    }
}
