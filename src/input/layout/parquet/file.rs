//! Lets the `parquet` crate read one file on many threads, and makes its failures ours.

use std::cell::Cell;
use std::io::{BufReader, Read};
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use anyhow::{Result, anyhow};
use parquet::errors::ParquetError;
use parquet::file::reader::{ChunkReader, Length, SerializedFileReader};

use crate::input::source::{Stored, Stream};
use crate::input::syntax::lines::{TooLong, too_long};
use crate::text::printable;

/// With a plain `File`, all threads would share one offset.
pub type Parquet = SerializedFileReader<Stored>;

impl Length for Stored {
    fn len(&self) -> u64 {
        self.length
    }
}

impl ChunkReader for Stored {
    type T = BufReader<Stream>;

    fn get_read(&self, start: u64) -> Result<Self::T, ParquetError> {
        Ok(BufReader::with_capacity(1024, self.section(start..u64::MAX)))
    }

    fn get_bytes(&self, start: u64, length: usize) -> Result<bytes::Bytes, ParquetError> {
        if length as u64 > self.length.saturating_sub(start) {
            return Err(ParquetError::EOF("a part of it lies past its end".into()));
        }
        let mut bytes = vec![0; length];
        self.section(start..u64::MAX).read_exact(&mut bytes)?;
        Ok(bytes.into())
    }
}

/// The crate can panic on a damaged file. That becomes an error, and prints nothing.
pub fn guarded<T>(read: impl FnOnce() -> Result<T>) -> Result<T> {
    thread_local!(static IS_GUARDED: Cell<bool> = const { Cell::new(false) });
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            if !IS_GUARDED.get() {
                usual(info)
            }
        }));
    });
    IS_GUARDED.set(true);
    let outcome = panic::catch_unwind(AssertUnwindSafe(read));
    IS_GUARDED.set(false);
    outcome.unwrap_or_else(|_| Err(anyhow!("it makes no sense"))).map_err(|error| {
        match error.downcast_ref() {
            Some(ParquetError::External(cause)) if cause.is::<TooLong>() => too_long(),
            _ => anyhow!(
                "cannot read the Parquet data, which may be truncated or damaged: {}",
                printable(error.to_string())
            ),
        }
    })
}
