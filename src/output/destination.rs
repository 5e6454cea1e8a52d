//! Writes a file beside its target, and renames it only when it is complete.

use std::fs::{self, File};
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use flate2::write::GzEncoder;

use super::interrupt::{self, Guard, Litter};
use super::npy;
use super::target::Target;
use crate::text::printable_path;

/// Low levels: digits gain little from higher ones, and the writer must keep up.
const GZIP_LEVEL: u32 = 2;
const ZSTD_LEVEL: i32 = 1;

enum Encoder {
    StandardOutput(io::Stdout),
    Plain(File),
    Gzip(Box<GzEncoder<File>>),
    Zstd(zstd::Encoder<'static, File>),
}

/// A temporary file, which is removed unless it takes its target's place.
struct Replacement {
    temporary: PathBuf,
    target: PathBuf,
    _guard: Guard,
}

/// Dropping it without [`commit`] leaves the old file as it was.
pub struct Output {
    failure: String,
    encoder: Encoder,
    replacement: Option<Replacement>,
    array: Option<Array>,
    outlasts_its_reader: bool,
}

/// A NumPy array, whose header must give its length.
enum Array {
    /// Room for the header is left at the start of the file.
    InPlace,
    /// The rows wait here, since the output cannot be rewound.
    Spooled(File),
}

impl Encoder {
    fn writer(&mut self) -> &mut dyn Write {
        match self {
            Self::StandardOutput(writer) => writer,
            Self::Plain(writer) => writer,
            Self::Gzip(writer) => writer,
            Self::Zstd(writer) => writer,
        }
    }

    fn finish(mut self, array: Option<Array>) -> io::Result<()> {
        match (array, &mut self) {
            (Some(Array::Spooled(mut rows)), _) => {
                self.writer().write_all(&npy::header(rows.stream_position()?))?;
                rows.rewind()?;
                io::copy(&mut rows, self.writer())?;
            }
            (Some(Array::InPlace), Self::Plain(file)) => {
                let length = file.stream_position()? - npy::HEADER_LENGTH as u64;
                file.rewind()?;
                file.write_all(&npy::header(length))?;
            }
            _ => {}
        }
        match self {
            Self::Gzip(writer) => writer.finish().map(drop),
            Self::Zstd(writer) => writer.finish().map(drop),
            _ => self.writer().flush(),
        }
    }
}

impl Output {
    /// `-` is standard output. Names that end in `.gz` or `.zst` are compressed.
    pub fn create(name: &Path) -> Result<Self> {
        let failure = format!(
            "cannot write {}",
            if name == "-" { "standard output".into() } else { printable_path(name) }
        );
        let open = || {
            let (file, replacement) = match Target::of(name)? {
                Target::StandardOutput => {
                    return Ok((Encoder::StandardOutput(io::stdout()), None));
                }
                // A console on Windows cannot be opened for appending.
                Target::Direct => {
                    (File::options().write(true).append(cfg!(unix)).open(name)?, None)
                }
                Target::Replace(target) => {
                    create_beside(target).map(|(file, it)| (file, Some(it)))?
                }
            };
            io::Result::Ok((encode(file, name)?, replacement))
        };
        let (encoder, replacement) = open().with_context(|| failure.clone())?;
        Ok(Self { failure, encoder, replacement, array: None, outlasts_its_reader: false })
    }

    /// Makes what is written from now on the rows of a NumPy array.
    pub fn begin_array(&mut self) -> Result<()> {
        self.array =
            Some(if self.replacement.is_some() && matches!(self.encoder, Encoder::Plain(_)) {
                self.write(&npy::header(0))?;
                Array::InPlace
            } else {
                Array::Spooled(tempfile::tempfile().context("cannot make a temporary file")?)
            });
        Ok(())
    }

    /// For one of several outputs: a closed pipe is then no reason to drop the others.
    pub fn outlast_its_reader(&mut self) {
        self.outlasts_its_reader = true;
    }

    pub fn write(&mut self, bytes: &[u8]) -> Result<()> {
        let written = match &mut self.array {
            Some(Array::Spooled(rows)) => rows.write_all(bytes),
            _ => self.encoder.writer().write_all(bytes),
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
    for Output { failure, encoder, replacement, array, .. } in outputs {
        let finished = encoder.finish(array);
        if finished.as_ref().is_err_and(|error| !has_lost_its_reader(error)) {
            return finished.context(failure);
        }
        replacements.extend(replacement.map(|replacement| (replacement, failure)));
    }
    interrupt::unless_interrupted(|| {
        replacements.iter().try_for_each(|(Replacement { temporary, target, .. }, failure)| {
            fs::rename(temporary, target).with_context(|| failure.clone())
        })
    })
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

fn encode(file: File, name: &Path) -> io::Result<Encoder> {
    Ok(match name.extension().map(|ending| ending.to_ascii_lowercase()) {
        Some(ending) if ending == "gz" => {
            Encoder::Gzip(Box::new(GzEncoder::new(file, flate2::Compression::new(GZIP_LEVEL))))
        }
        Some(ending) if ending == "zst" => {
            let mut encoder = zstd::Encoder::new(file, ZSTD_LEVEL)?;
            encoder.include_checksum(true)?;
            Encoder::Zstd(encoder)
        }
        Some(ending) if ["zip", "xz", "bz2"].iter().any(|other| ending == *other) => {
            return Err(io::Error::other("only .gz and .zst files can be compressed"));
        }
        _ => Encoder::Plain(file),
    })
}

fn create_beside(target: PathBuf) -> io::Result<(File, Replacement)> {
    // A rename would get round the old file's write protection, so test it.
    let old_permissions = match File::options().write(true).open(&target) {
        Ok(old) => Some(old.metadata()?.permissions()),
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        Err(error) => return Err(error),
    };
    let ((file, temporary), guard) = interrupt::guarded(|| {
        let mut builder = tempfile::Builder::new();
        builder.prefix(".lanedoku-").suffix(".tmp");
        // Opened by us, so that it gets the permissions of any new file rather than 0600.
        let made =
            builder.make_in(target.parent().unwrap_or(&target), |path| File::create_new(path))?;
        let (file, path) = made.keep()?;
        Ok(((file, path.clone()), Litter::File(path)))
    })?;
    if let Some(permissions) = old_permissions {
        // Some file systems have no permissions to set.
        let _ = file.set_permissions(permissions);
    }
    Ok((file, Replacement { temporary, target, _guard: guard }))
}
