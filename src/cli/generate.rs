//! `lanedoku generate`.

use std::hash::{BuildHasher, RandomState};

use anyhow::Result;
use clap::builder::PossibleValue;

use super::console::{Console, plural};
use super::load;
use super::options::{Computing, Reading, Writing, format_among};
use crate::batch::generating::{Generating, Series, runs};
use crate::input::Source;
use crate::ops::generate::{Clues, Kind, Plan};
use crate::output::Format::{self, Csv, Grid, Jsonl, Line, List};
use crate::output::{Output, Renderer, commit, refuse_overlap};

/// Make reproducible puzzles; by default minimal ones with one solution
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  lanedoku generate 1000 --seed 1 --format csv -o suite.csv
  lanedoku generate 1000000 --seed 1 --from hard.txt -o many.txt

Puzzle number i depends only on the seed, the options and i.")]
pub struct Arguments {
    /// How many puzzles to make
    #[arg(value_name = "N")]
    count: u64,

    /// The seed [default: drawn at random, and shown]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,

    /// Give each puzzle exactly this many clues
    #[arg(long, value_name = "K")]
    clues: Option<usize>,

    /// What sort of puzzle to make
    #[arg(long, default_value = "unique")]
    kind: Kind,

    /// Make random symmetries of this file's puzzles, taking each in turn
    #[arg(long, value_name = "FILE", conflicts_with_all = ["clues", "kind"])]
    from: Option<Source>,

    /// How to write each puzzle; csv and jsonl add its answer
    #[arg(short, long, value_name = "NAME", default_value = "line", value_parser = format_among(&[Line, Csv, Jsonl, Grid, List]))]
    format: Format,

    #[command(flatten)]
    writing: Writing,

    #[command(flatten)]
    computing: Computing,

    #[command(flatten)]
    reading: Reading,
}

impl Arguments {
    pub fn run(self, console: &mut Console) -> Result<()> {
        let workers = self.computing.workers()?;
        refuse_overlap(self.from.as_slice(), [&*self.writing.output])?;
        let series = self.series()?;
        let mut output = Output::create(&self.writing.output)?;
        let seed = self.seed.unwrap_or_else(|| {
            // Short enough to survive a spreadsheet or JavaScript.
            let seed = RandomState::new().hash_one(()) >> 16;
            console.say(format_args!("seed {seed}"));
            seed
        });
        let renderer = Renderer { format: self.format, counts: false, with_guesses: false };
        let mut heading = Some(renderer.heading());
        console.begin(self.writing.quiet, Some(&self.writing.output), Some(self.count));
        workers.run(
            Generating { series, engine: workers.engine, seed, renderer },
            runs(self.count, workers.threads),
            |done| {
                console.advance(done.puzzles, done.puzzles);
                output.write(heading.take().unwrap_or_default().as_bytes())?;
                output.write(&done.bytes)
            },
        )?;
        commit([output])?;
        console.summarise(format!(
            "{} made\n{}",
            plural(self.count, "puzzle"),
            console.pace(workers)
        ));
        Ok(())
    }

    fn series(&self) -> Result<Series> {
        if let Some(source) = &self.from {
            return Ok(Series::Disguises(load::puzzles(
                source,
                self.reading.options(),
                self.count,
            )?));
        }
        let plan =
            Plan { kinds: vec![self.kind], clues: self.clues.map(Clues::exactly), pattern: None };
        plan.check()?;
        Ok(Series::New(plan))
    }
}

impl clap::ValueEnum for Kind {
    fn value_variants<'a>() -> &'a [Self] {
        &Self::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.name()).help(match self {
            Self::Unique => "Exactly one solution",
            Self::Multiple => "Two or more solutions",
            Self::Unsolvable => "No solution, though no two clues clash",
            Self::Clash => "Two clues clash",
        }))
    }
}
