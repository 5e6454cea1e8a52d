//! Options that several commands share.

use std::io::IsTerminal;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use clap::builder::{PossibleValuesParser, RangedU64ValueParser, TypedValueParser};
use clap::{Args, ValueEnum};

use crate::batch::Workers;
use crate::input::{Choice, ReadOptions, Source};
use crate::output::Format;
use crate::solver::{Engine, Goal};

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
    /// Write here instead of standard output; .gz and .zst names are compressed
    #[arg(short, long, value_name = "FILE", default_value = "-", hide_default_value = true)]
    pub output: PathBuf,

    /// Show no progress and no summary; errors still show
    #[arg(short, long)]
    pub quiet: bool,
}

#[derive(Args)]
pub struct Reading {
    /// The puzzle's field, by header name or from 1 [default: detected]
    #[arg(long, value_name = "NAME|N")]
    column: Option<Choice>,

    /// Read files instead of mapping them; use it if a file may shrink during the run
    #[arg(long)]
    pub no_mmap: bool,
}

impl Reading {
    pub fn options(&self) -> ReadOptions {
        ReadOptions { column: self.column.clone(), shard: None, no_mmap: self.no_mmap }
    }
}

#[derive(Args)]
pub struct Computing {
    /// Worker threads [default: all that the process may use]
    #[arg(short = 'j', long, value_name = "N", value_parser = thread_count())]
    threads: Option<usize>,

    /// The solver's instruction set; auto is the fastest that this CPU has
    #[arg(long, value_name = "NAME", default_value = "auto", value_parser = ENGINE_NAMES)]
    engine: String,
}

impl Computing {
    pub fn workers(&self) -> Result<Workers> {
        Ok(Workers {
            engine: engine(&self.engine)?,
            threads: self.threads.unwrap_or_else(all_threads),
        })
    }
}

pub const ENGINE_NAMES: [&str; 7] =
    ["auto", "avx512", "avx2", "sse2", "neon", "portable", "backtrack"];

pub fn engine(name: &str) -> Result<Engine> {
    Engine::available().find(|engine| name == "auto" || engine.name() == name).with_context(|| {
        let others: Vec<_> = Engine::available().map(Engine::name).collect();
        format!("this CPU cannot run the {name} engine; it can run {}", others.join(", "))
    })
}

pub fn thread_count() -> RangedU64ValueParser<usize> {
    (1..=4096).into()
}

pub fn all_threads() -> usize {
    std::thread::available_parallelism().map_or(1, NonZeroUsize::get)
}

/// Accepts only the formats that a command has.
pub fn format_among(formats: &[Format]) -> impl TypedValueParser<Value = Format> {
    let values = formats.iter().filter_map(Format::to_possible_value).map(|value| value.help(None));
    PossibleValuesParser::new(values).try_map(|name| Format::from_str(&name, false))
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Which {
    /// Prove that there is no second solution
    Unique,
    /// Stop at the first solution found
    Any,
    /// The solution that is smallest as an 81-digit number
    Smallest,
}

impl Which {
    pub fn goal(self) -> Goal {
        match self {
            Self::Unique => Goal::UNIQUE,
            Self::Any => Goal::ANY,
            Self::Smallest => Goal::Smallest,
        }
    }
}

/// A value as it is typed.
pub fn name_of(value: &impl ValueEnum) -> String {
    value.to_possible_value().map(|value| value.get_name().into()).unwrap_or_default()
}
