//! Writes gzip (RFC 1952) on many threads.
//!
//! Each block is deflated alone and flushed to a byte boundary, as pigz does. So the blocks join to
//! one member, which matters to the readers that stop after the first.

use std::fs::File;
use std::io::{self, Write};

use flate2::write::DeflateEncoder;
use flate2::{Compression, Crc};

use super::encoders::Encoders;

/// Digits gain little from a higher level.
const LEVEL: u32 = 2;
const BLOCK: usize = 512 << 10;

/// Deflate, with no name, time or known system.
const HEADER: [u8; 10] = [0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 0, 255];
const EMPTY_LAST_BLOCK: [u8; 2] = [3, 0];

pub struct Gzip {
    file: File,
    encoders: Encoders<Vec<u8>, (Vec<u8>, Crc)>,
    block: Vec<u8>,
    checksum: Crc,
}

fn deflate(block: Vec<u8>) -> io::Result<(Vec<u8>, Crc)> {
    let mut encoder = DeflateEncoder::new(Vec::new(), Compression::new(LEVEL));
    encoder.write_all(&block)?;
    let mut checksum = Crc::new();
    checksum.update(&block);
    Ok((encoder.flush_finish()?, checksum))
}

impl Gzip {
    pub fn new(mut file: File, threads: usize) -> io::Result<Self> {
        file.write_all(&HEADER)?;
        let encoders = Encoders::start(threads, deflate)?;
        Ok(Self { file, encoders, block: Vec::new(), checksum: Crc::new() })
    }

    fn end_block(&mut self) -> io::Result<()> {
        let block = std::mem::replace(&mut self.block, Vec::with_capacity(BLOCK));
        self.encoders.push(block)?.map_or(Ok(()), |deflated| self.append(deflated))
    }

    fn append(&mut self, (bytes, checksum): (Vec<u8>, Crc)) -> io::Result<()> {
        self.checksum.combine(&checksum);
        self.file.write_all(&bytes)
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.end_block()?;
        while let Some(deflated) = self.encoders.pop()? {
            self.append(deflated)?;
        }
        let (sum, length) = (self.checksum.sum(), self.checksum.amount());
        let end = [&EMPTY_LAST_BLOCK[..], &sum.to_le_bytes(), &length.to_le_bytes()];
        self.file.write_all(&end.concat())
    }
}

impl Write for Gzip {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let taken = bytes.len().min(BLOCK - self.block.len());
        self.block.extend_from_slice(&bytes[..taken]);
        if self.block.len() == BLOCK {
            self.end_block()?;
        }
        Ok(taken)
    }

    /// Blocks end at fixed places, so that the bytes do not depend on how they were written.
    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
