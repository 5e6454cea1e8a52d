//! The options that several commands share, and how their values are parsed.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;
use clap::builder::{PossibleValuesParser, RangedU64ValueParser, TypedValueParser};

use crate::input::{Choice, LAYOUTS, ReadOptions, Request, Shard, Source};
use crate::ops::solve::SolveMode;
use crate::output::Format::{self, Append, Csv, Grid, Json, Jsonl, Line, List, Npy, Parquet, Tsv};
use crate::puzzle::names;
use crate::run::Workers;
use crate::solver::Backend;

/// The heading in `--help` for the options that few users need.
pub const RARELY_NEEDED: &str = "Rarely needed";

#[derive(Args)]
pub struct Writing {
    /// Write here; a name such as x.csv, x.parquet or x.jsonl.gz gives the format and compression
    #[arg(short, long, value_name = "FILE", default_value = "-", hide_default_value = true)]
    pub output: PathBuf,

    /// Show no progress and no summary; errors still show
    #[arg(short, long)]
    pub quiet: bool,
}

#[derive(Args)]
pub struct Reading {
    /// The puzzle's field, by name or from 1 [default: detected]
    #[arg(long, value_name = "NAME|N")]
    column: Option<Choice>,

    /// How the puzzles are laid out [default: detected]
    #[arg(long, value_name = "NAME", value_parser = LAYOUTS, help_heading = RARELY_NEEDED)]
    layout: Option<String>,

    /// NumPy arrays, read or written, have 1 for a blank and 2 to 10 for the digits, as in HRM and TRM
    #[arg(long, help_heading = RARELY_NEEDED)]
    pub tokens: bool,

    /// Read files instead of mapping them; it can be faster on a network file system
    #[arg(long, help_heading = RARELY_NEEDED)]
    no_mmap: bool,
}

impl Reading {
    pub fn options(&self) -> ReadOptions {
        let request = Request {
            column: self.column.clone(),
            layout: self.layout.clone(),
            has_tokens: self.tokens,
            ..Request::default()
        };
        ReadOptions { request, no_mmap: self.no_mmap, ..ReadOptions::default() }
    }
}

/// The inputs of a command whose records are independent.
#[derive(Args)]
pub struct Splitting {
    /// Files of puzzles, in any layout, compressed or not [default: standard input]
    #[arg(value_name = "FILE")]
    pub files: Vec<Source>,

    /// Do only part I (from 1) of N; the parts' outputs join to the whole
    #[arg(long, value_name = "I/N", help_heading = RARELY_NEEDED)]
    pub shard: Option<Shard>,

    /// Answer each line of a pipe as it arrives
    #[arg(long, help_heading = RARELY_NEEDED)]
    pub line_buffered: bool,
}

#[derive(Args)]
pub struct Computing {
    /// Worker threads [default: all that the process may use]
    #[arg(short = 'j', long, value_name = "N", value_parser = thread_count())]
    threads: Option<usize>,

    /// The solver's instruction set; auto is the fastest that this CPU has
    #[arg(long, value_name = "NAME", default_value = "auto", value_parser = ENGINE_NAMES, help_heading = RARELY_NEEDED)]
    engine: String,
}

impl Computing {
    pub fn workers(&self) -> Result<Workers> {
        Ok(Workers {
            backend: backend(&self.engine)?,
            threads: self.threads.unwrap_or_else(all_threads),
        })
    }
}

pub const ENGINE_NAMES: [&str; 7] =
    ["auto", "avx512", "avx2", "sse2", "neon", "portable", "backtrack"];

pub fn backend(name: &str) -> Result<Backend> {
    Backend::available().find(|engine| name == "auto" || engine.name() == name).with_context(|| {
        let others: Vec<_> = Backend::available().map(Backend::name).collect();
        format!("this CPU cannot run the {name} engine; it can run {}", others.join(", "))
    })
}

pub fn thread_count() -> RangedU64ValueParser<usize> {
    (1..=4096).into()
}

pub fn all_threads() -> usize {
    std::thread::available_parallelism().map_or(1, NonZeroUsize::get)
}

/// Accepts one of these values by its name.
pub fn among<T: Copy + Send + Sync + 'static>(
    values: &'static [T],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(values.iter().map(|&value| name(value)))
        .try_map(move |given| names::find(values, name, &given))
}

pub fn format_among(formats: &'static [Format]) -> impl TypedValueParser<Value = Format> {
    among(formats, Format::name)
}

pub fn which_solution() -> impl TypedValueParser<Value = SolveMode> {
    among(&SolveMode::ALL, SolveMode::name)
}

/// The formats for any result, for a result that is a grid, and for an input's own rows.
pub const TABLE_FORMATS: &[Format] = &[Line, Append, Csv, Tsv, Jsonl, Json, Parquet];
pub const GRID_FORMATS: &[Format] =
    &[Line, Append, Csv, Tsv, Jsonl, Json, Parquet, Grid, List, Npy];
pub const ROW_FORMATS: &[Format] = &[Csv, Tsv, Jsonl, Json, Parquet, Line, Grid, List, Npy];
/// Those with named columns.
pub const COLUMN_FORMATS: &[Format] = &[Csv, Tsv, Jsonl, Json, Parquet];
