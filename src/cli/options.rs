//! Options that several commands share.

use std::hash::{BuildHasher, RandomState};
use std::io::IsTerminal;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use clap::Args;
use clap::builder::{PossibleValuesParser, RangedU64ValueParser, TypedValueParser};

use super::console::Console;
use crate::input::{Choice, LAYOUTS, ReadOptions, Request, Shard, Source};
use crate::ops::solve::SolveMode;
use crate::output::Format::{self, Append, Csv, Grid, Json, Jsonl, Line, List, Npy, Parquet, Tsv};
use crate::output::{RowOptions, naming};
use crate::puzzle::names;
use crate::run::Workers;
use crate::solver::Backend;

/// The heading in `--help` for the options that few users need.
pub const RARELY_NEEDED: &str = "Rarely needed";

/// Standard input is a terminal and no file was named, so help is shown instead.
#[derive(Debug, thiserror::Error)]
#[error("no input")]
pub struct NoInput;

/// The named inputs, or else standard input.
pub fn sources(named: Vec<Source>) -> Result<Vec<Source>> {
    match named.iter().filter(|&source| *source == Source::StandardInput).count() {
        2.. => bail!("standard input can be read only once"),
        _ if !named.is_empty() => Ok(named),
        _ if std::io::stdin().is_terminal() => Err(NoInput.into()),
        _ => Ok(vec![Source::StandardInput]),
    }
}

#[derive(Args)]
pub struct Writing {
    /// Write here; a name such as x.csv, x.parquet or x.jsonl.gz gives the format and compression
    #[arg(short, long, value_name = "FILE", default_value = "-", hide_default_value = true)]
    pub output: PathBuf,

    /// Show no progress and no summary; errors still show
    #[arg(short, long)]
    pub quiet: bool,
}

impl Writing {
    /// The format that was given, or else the one that the output's name asks for.
    pub fn format(&self, given: Option<Format>, possible: &[Format]) -> Result<Option<Format>> {
        let named = naming::format_of(&self.output)?.filter(|_| given.is_none());
        if let Some(format) = named.filter(|format| !possible.contains(format)) {
            let names = Vec::from_iter(possible.iter().map(|format| format.name()));
            bail!(
                "the output's name asks for {}, but these results can only be written as {}",
                format.name(),
                names.join(", ")
            );
        }
        Ok(given.or(named))
    }

    /// The same, for an input's own rows.
    pub fn rows(&self, given: Option<Format>, possible: &[Format]) -> Result<RowOptions> {
        let is_terminal = self.output == Path::new("-") && std::io::stdout().is_terminal();
        Ok(RowOptions {
            format: self.format(given, possible)?,
            is_by_name: given.is_none(),
            needs_text: is_terminal || naming::ending(&self.output) == "txt",
            ..RowOptions::default()
        })
    }
}

#[derive(Args)]
pub struct Reading {
    /// The puzzle's field, by name or from 1 [default: detected]
    #[arg(long, value_name = "NAME|N")]
    column: Option<Choice>,

    /// How the puzzles are laid out [default: detected]
    #[arg(long, value_name = "NAME", value_parser = LAYOUTS.map(|(name, _)| name), help_heading = RARELY_NEEDED)]
    layout: Option<String>,

    /// Read files instead of mapping them; it can be faster on a network file system
    #[arg(long, help_heading = RARELY_NEEDED)]
    no_mmap: bool,
}

impl Reading {
    pub fn options(&self) -> ReadOptions {
        let request = Request {
            column: self.column.clone(),
            layout: self.layout.clone(),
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

/// The user's seed, or else a random one, which is shown.
pub fn seed_or_drawn(seed: Option<u64>, console: &Console) -> u64 {
    seed.unwrap_or_else(|| {
        // Short enough to survive a spreadsheet or JavaScript.
        let seed = RandomState::new().hash_one(()) >> 16;
        console.say(format_args!("seed {seed}"));
        seed
    })
}

/// People do ask for `chart.png`, and no viewer would open SVG under that name.
pub fn check_chart_name(name: Option<&Path>) -> Result<()> {
    let is_other = |ending| ["png", "jpg", "pdf"].iter().any(|other| ending == *other);
    ensure!(
        !name.and_then(Path::extension).is_some_and(is_other),
        "--plot draws only SVG; give it a name that ends in .svg"
    );
    Ok(())
}
