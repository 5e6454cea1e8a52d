//! The formats that are more than their rows, one after another.

use std::fs::File;
use std::io::{self, Seek, Write};

use super::npy;
use super::parquet::Table;
use super::sink::Sink;

pub enum Container {
    /// A NumPy array, with room at the start of the file for a header that counts the rows.
    Array,
    /// The same where the output cannot be rewound, so that the rows wait in this file.
    SpooledArray(File),
    /// A JSON list. Each member comes with a comma before it, which the first must lose.
    List {
        has_member: bool,
    },
    Parquet(Box<Table>),
}

impl Container {
    pub fn write(&mut self, bytes: &[u8], out: &mut dyn Write) -> io::Result<()> {
        match self {
            Self::SpooledArray(rows) => rows.write_all(bytes),
            Self::Parquet(table) => table.write(bytes, out),
            Self::List { has_member: has_member @ false } if !bytes.is_empty() => {
                *has_member = true;
                out.write_all(b"[")?;
                out.write_all(&bytes[1..])
            }
            Self::List { .. } | Self::Array => out.write_all(bytes),
        }
    }

    pub fn finish(self, sink: &mut Sink) -> io::Result<()> {
        match (self, sink) {
            (Self::Array, Sink::Plain(file)) => {
                let length = file.stream_position()? - npy::HEADER_LENGTH as u64;
                file.rewind()?;
                file.write_all(&npy::header(length))
            }
            (Self::Array, _) => unreachable!("any other sink gets a spooled array"),
            (Self::SpooledArray(mut rows), sink) => {
                sink.writer().write_all(&npy::header(rows.stream_position()?))?;
                rows.rewind()?;
                io::copy(&mut rows, sink.writer()).map(drop)
            }
            (Self::List { has_member }, sink) => {
                sink.writer().write_all(if has_member { b"\n]\n" } else { b"[\n]\n" })
            }
            (Self::Parquet(table), sink) => table.finish(sink.writer()),
        }
    }
}
