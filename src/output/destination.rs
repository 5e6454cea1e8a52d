//! Writes a file beside its target, and renames it only when it is complete.

use std::fs::File;
use std::io;
use std::path::Path;

use anyhow::{Context, Result, bail};

use super::container::Container;
use super::interrupt;
use super::parquet::{Table, TableSchema};
use super::replacement::Replacement;
use super::sink::Sink;
use super::target::Target;
use super::{Format, npy};
use crate::ops::Heading;
use crate::text::printable_path;

/// Dropping it without [`commit`] leaves the old file as it was.
pub struct Output {
    failure: String,
    sink: Sink,
    replacement: Option<Replacement>,
    container: Option<Container>,
    /// How many may encode it.
    threads: usize,
    has_tokens: bool,
    outlasts_its_reader: bool,
}

impl Output {
    /// `-` is standard output. Names that end in `.gz` or `.zst` are compressed.
    pub fn create(name: &Path) -> Result<Self> {
        Self::with_threads(name, 1)
    }

    /// Whether an array is to have 1 for a blank, and 2 to 10 for the digits.
    pub fn with_tokens(self, has_tokens: bool) -> Self {
        Self { has_tokens, ..self }
    }

    /// Starts a format before its first row, unless that has been done. Only Parquet uses `columns`.
    pub fn begin(&mut self, format: Format, columns: &[Heading]) -> Result<()> {
        if self.container.is_some() {
            return Ok(());
        }
        let can_rewind = self.replacement.is_some() && matches!(self.sink, Sink::Plain(_));
        self.container = match format {
            Format::Npy if can_rewind => {
                self.write(&npy::header(0))?;
                Some(Container::Array)
            }
            Format::Npy => {
                let rows = tempfile::tempfile().context("cannot make a temporary file")?;
                Some(Container::SpooledArray(rows))
            }
            Format::Json => Some(Container::List { has_member: false }),
            Format::Parquet => return self.begin_table(TableSchema::of_results(columns)),
            _ => None,
        };
        Ok(())
    }

    pub(super) fn begin_table(&mut self, schema: TableSchema) -> Result<()> {
        self.container = Some(Container::Parquet(Box::new(Table::new(schema, self.threads)?)));
        Ok(())
    }

    pub(super) fn table_schema(&mut self) -> Option<&mut TableSchema> {
        match &mut self.container {
            Some(Container::Parquet(table)) => Some(&mut table.schema),
            _ => None,
        }
    }

    /// So many threads may compress or encode it.
    pub fn with_threads(name: &Path, threads: usize) -> Result<Self> {
        let failure = format!(
            "cannot write {}",
            if name == "-" { "standard output".into() } else { printable_path(name) }
        );
        let open = || {
            let (file, replacement) = match Target::of(name)? {
                Target::StandardOutput => return Ok((Sink::StandardOutput(io::stdout()), None)),
                // A console on Windows cannot be opened for appending.
                Target::Direct => {
                    (File::options().write(true).append(cfg!(unix)).open(name)?, None)
                }
                Target::Replace(target) => {
                    Replacement::beside(target).map(|(file, it)| (file, Some(it)))?
                }
            };
            io::Result::Ok((Sink::by_name(file, name, threads)?, replacement))
        };
        let (sink, replacement) = open().with_context(|| failure.clone())?;
        Ok(Self {
            failure,
            sink,
            replacement,
            container: None,
            threads,
            has_tokens: false,
            outlasts_its_reader: false,
        })
    }

    /// For one of several outputs: a closed pipe is then no reason to drop the others.
    pub fn outlast_its_reader(&mut self) {
        self.outlasts_its_reader = true;
    }

    pub fn write(&mut self, bytes: &[u8]) -> Result<()> {
        let written = match &mut self.container {
            Some(array @ (Container::Array | Container::SpooledArray(_))) if self.has_tokens => {
                array.write(&Vec::from_iter(bytes.iter().map(|cell| cell + 1)), self.sink.writer())
            }
            Some(container) => container.write(bytes, self.sink.writer()),
            None => self.sink.writer().write_all(bytes),
        };
        match written {
            Err(error) if self.outlasts_its_reader && has_lost_its_reader(&error) => Ok(()),
            written => written.with_context(|| self.failure.clone()),
        }
    }

    /// Writes a finished run's report. A closed pipe is then no reason to drop the other outputs.
    pub fn write_report(&mut self, text: &str) -> Result<()> {
        self.outlast_its_reader();
        self.write(text.as_bytes())
    }

    pub fn write_json(&mut self, value: &impl serde::Serialize) -> Result<()> {
        self.write_report(&(serde_json::to_string_pretty(value)? + "\n"))
    }
}

/// Finishes every output, and only then puts any in its place.
pub fn commit(outputs: impl IntoIterator<Item = Output>) -> Result<()> {
    let mut replacements = Vec::new();
    for Output { failure, mut sink, replacement, container, .. } in outputs {
        let finished = container.map_or(Ok(()), |container| container.finish(&mut sink));
        let finished = finished.and_then(|()| sink.finish());
        if finished.as_ref().is_err_and(|error| !has_lost_its_reader(error)) {
            return finished.context(failure);
        }
        replacements.extend(replacement.map(|replacement| (replacement, failure)));
    }
    for (replacement, failure) in &replacements {
        replacement.sync().with_context(|| failure.clone())?;
    }
    put_in_place(&replacements)
}

/// Renames finished files in order. Those that cannot take their places are kept, and named.
fn put_in_place(replacements: &[(Replacement, String)]) -> Result<()> {
    let mut hold = interrupt::hold();
    let mut keep = |label, files: &[(Replacement, String)]| {
        let names = files.iter().map(|(file, _)| printable_path(&file.keep_as(label, &mut hold)));
        Vec::from_iter(names).join(" and ")
    };
    if interrupt::is_stopping() && !replacements.is_empty() {
        bail!("interrupted; what was made so far is in {}", keep("partial", replacements));
    }
    for (at, (replacement, failure)) in replacements.iter().enumerate() {
        if let Err(error) = replacement.put_in_place() {
            let names = keep("finished", &replacements[at..]);
            bail!("{failure}: {error}; the finished result is in {names}");
        }
    }
    Ok(())
}

pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(has_lost_its_reader)
}

fn has_lost_its_reader(error: &io::Error) -> bool {
    /// The one code of Windows for this that Rust does not count as a broken pipe.
    const ERROR_PIPE_NOT_CONNECTED: i32 = 233;
    error.kind() == io::ErrorKind::BrokenPipe
        || (cfg!(windows) && error.raw_os_error() == Some(ERROR_PIPE_NOT_CONNECTED))
}
