//! `lanedoku generate`.

use std::sync::Arc;

use anyhow::{Result, ensure};

use super::console::Console;
use super::each::note_unrated;
use super::load;
use super::options::{Computing, Reading, Writing, among, format_among};
use super::policy::{seed_or_drawn, sources};
use super::rate::{SeLimit, measure};
use crate::input::Source;
use crate::logic::{Level, Technique};
use crate::ops::climb::Starts;
use crate::ops::difficulty::{Bounds, Difficulty};
use crate::ops::generate::{ClueSymmetry, Design, Kind};
use crate::ops::making::Making;
use crate::ops::parallel::aligned;
use crate::ops::rate::{Measure, Rate};
use crate::ops::series::Series;
use crate::ops::suite;
use crate::output::Format::{self, Case, Csv, Grid, Json, Jsonl, Line, List, Npy, Parquet, Tsv};
use crate::output::{Output, commit, interrupt, refuse_overlap};
use crate::run::generating::{Generating, Written, columns, runs};
use crate::run::originals::{Originals, Reuse};
use crate::run::suite::{MakingSuite, SUITE_COLUMNS};
use crate::run::{Report, Workers};
use crate::text::plural;

const FORMATS: &[Format] = &[Line, Csv, Tsv, Jsonl, Json, Parquet, Grid, List, Npy, Case];

/// Make reproducible puzzles; by default minimal ones with one solution
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  lanedoku generate 1000 --seed 1 --format csv -o puzzles.csv
  lanedoku generate 1000 --seed 1 --level hard --symmetry rotational --rate se,technique
  lanedoku generate 1000000 --seed 1 --level easy,medium,hard,diabolical --rate level -o all.parquet
  lanedoku generate 1000000 --seed 1 --from hard.txt -o many.txt
  lanedoku generate 100 --seed 1 --clues 17 --against test-*.csv
  lanedoku generate 500 --seed 1 --suite --format csv -o suite.csv

A range is A..B with both ends included, A.., ..B or one value.
The seed and the options decide the puzzles, and a shorter run is the start of a longer one.")]
pub struct Arguments {
    /// How many puzzles to make
    #[arg(value_name = "N")]
    count: u64,

    /// The seed [default: drawn at random, and shown]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,

    /// Spread the numbers of clues evenly over this range
    #[arg(long, value_name = "RANGE", value_parser = whole_range)]
    clues: Option<Bounds>,

    /// Keep only puzzles of this level; a list takes turns
    #[arg(long, value_name = "NAME,...", value_delimiter = ',', value_parser = among(Level::ALL, Level::name))]
    level: Vec<Level>,

    /// Keep only puzzles whose hardest step uses this technique, such as x-wing; a list takes turns
    #[arg(long, value_name = "NAME,...", value_delimiter = ',', value_parser = among(Technique::RATED, Technique::name), hide_possible_values = true)]
    technique: Vec<Technique>,

    /// Keep only puzzles with such a Sudoku Explainer rating
    #[arg(long, value_name = "RANGE", value_parser = range_in_tenths)]
    se: Option<Bounds>,

    /// Keep only puzzles with such a depth of trial and error
    #[arg(long, value_name = "RANGE", value_parser = whole_range)]
    depth: Option<Bounds>,

    /// Keep only puzzles with such a search size
    #[arg(long, value_name = "RANGE", value_parser = whole_range)]
    search: Option<Bounds>,

    /// One solution, several, none, or two clues that clash; a list takes turns
    #[arg(long, value_name = "KIND,...", value_delimiter = ',', default_value = "unique", value_parser = among(&Kind::ALL, Kind::name))]
    kind: Vec<Kind>,

    /// Give the clues this symmetry
    #[arg(long, value_name = "NAME", value_parser = among(&ClueSymmetry::ALL, ClueSymmetry::name))]
    symmetry: Option<ClueSymmetry>,

    /// Make random symmetries of this file's puzzles, taking each in turn; --clues adds clues
    #[arg(long, value_name = "FILE", conflicts_with_all = ["kind", "symmetry"])]
    from: Option<Source>,

    /// Make nothing that shares a puzzle or a solution with these files
    #[arg(long, value_name = "FILE", num_args = 1..)]
    against: Vec<Source>,

    /// Search among neighbours even where sampling would do; with --from, from that file's puzzles
    #[arg(long, conflicts_with_all = ["kind", "symmetry"])]
    climb: bool,

    /// Make the cases that break solvers, in turns; csv, jsonl and case say what each one tests
    #[arg(long, conflicts_with_all = ["clues", "level", "technique", "se", "depth", "search", "kind", "symmetry", "from", "against", "climb", "rate"])]
    suite: bool,

    /// How to write each puzzle; csv, jsonl, parquet and case add its answer [default: by the output's name, or line]
    #[arg(short, long, value_name = "NAME", value_parser = format_among(FORMATS))]
    format: Option<Format>,

    /// Add these measures of difficulty, as the rate command gives them
    #[arg(long, value_name = "NAME,...", value_delimiter = ',', value_parser = measure())]
    rate: Vec<Measure>,

    #[command(flatten)]
    limit: SeLimit,

    #[command(flatten)]
    writing: Writing,

    #[command(flatten)]
    computing: Computing,

    #[command(flatten)]
    reading: Reading,
}

fn range(text: &str, parse: impl Fn(&str) -> Option<u64>) -> Option<Bounds> {
    let (low, high) = text.split_once("..").unwrap_or((text, text));
    let end = |text: &str| if text.is_empty() { Some(None) } else { parse(text).map(Some) };
    Some(Bounds { low: end(low)?, high: end(high)? }).filter(|&it| it != Bounds::default())
}

fn whole_range(text: &str) -> Result<Bounds, &'static str> {
    range(text, |end| end.parse().ok())
        .ok_or("expected a whole number or a range, such as 3, 2..5, 2.. or ..5")
}

fn range_in_tenths(text: &str) -> Result<Bounds, &'static str> {
    range(text, |end| Bounds::tenths(end.parse().ok()?))
        .ok_or("expected a rating or a range, such as 2.3, 2.0..3.4, 4.5.. or ..1.5")
}

impl Arguments {
    fn series(&self) -> Result<Series> {
        let mut series = Series {
            design: Design { kinds: self.kind.clone(), clues: None, symmetry: self.symmetry },
            must_climb: self.climb,
            ..Series::default()
        };
        self.clues.into_iter().for_each(|clues| series.set_clues(clues));
        for (measure, bounds) in
            [(Measure::Se, self.se), (Measure::Depth, self.depth), (Measure::Search, self.search)]
        {
            bounds.into_iter().for_each(|bounds| series.add_range(measure, bounds));
        }
        if !self.level.is_empty() {
            series.take_turns(&self.level, Difficulty::add_level);
        }
        if !self.technique.is_empty() {
            series.take_turns(&self.technique, Difficulty::add_technique);
        }
        series.check(self.from.is_some())?;
        if self.from.is_none() || self.climb {
            series.check_count(self.count)?;
        }
        Ok(series)
    }

    fn rate(&self, format: Format) -> Result<Option<Rate>> {
        if self.rate.is_empty() {
            return Ok(None);
        }
        ensure!(
            format == Line || format.has_named_columns(),
            "--rate needs a format with columns, such as line or csv"
        );
        Ok(Some(self.limit.rate("rate", self.rate.clone())?.0))
    }

    pub fn run(self, console: &mut Console) -> Result<()> {
        let format = self.writing.format(self.format, FORMATS)?.unwrap_or(Line);
        let (workers, mut series, rate) =
            (self.computing.workers()?, self.series()?, self.rate(format)?);
        let inputs = [self.from.as_slice(), &self.against].concat();
        refuse_overlap(&inputs, [&*self.writing.output])?;
        if !self.against.is_empty() {
            // This refuses to read standard input twice.
            sources(inputs)?;
            let (finder, options) = (series.references.finder(), self.reading.options());
            load::references(finder, &self.against, options, workers, console)?;
        }
        let (mut originals, starts) = match &self.from {
            None => (None, None),
            Some(source) if self.climb => (None, Some(self.starts(source, workers, console)?)),
            Some(source) => (Some(self.originals(source, &series, workers, console)?), None),
        };
        let reuse = originals.as_ref().filter(|_| !self.writing.quiet).map(Originals::reuse);
        let columns = if self.suite { SUITE_COLUMNS.into() } else { columns(format, &rate) };
        let mut output = Output::with_threads(&self.writing.output, workers.threads)?
            .with_tokens(self.reading.tokens);
        output.begin(format, &columns)?;
        let seed = seed_or_drawn(self.seed, console);
        console.begin(self.writing.quiet, Some(&self.writing.output), Some(self.count));
        let meter = console.search_meter();
        let (mut heading, mut made, mut unrated) = (format.heading(&columns), 0, 0);
        let mut write = |written: Written| {
            made += written.puzzles;
            unrated += written.unrated;
            console.advance(written.puzzles, written.puzzles);
            output.write(&std::mem::take(&mut heading))?;
            output.write(&written.bytes)
        };
        if self.suite {
            let parts = aligned(0..self.count, suite::BLOCK).map(Ok);
            workers.run(MakingSuite { seed, format }, parts, write)?;
        } else {
            let climb_size = series.climb_size().filter(|_| originals.is_none());
            // A climb's finds may have taken hours.
            if climb_size.is_some() {
                interrupt::defer()?;
            }
            let parts = runs(self.count, workers.threads, climb_size).map(move |numbers| {
                let window = originals.as_mut().map(|it| it.window(&numbers)).transpose()?;
                Ok((numbers, window))
            });
            let watch = move |tried, found| {
                meter(tried, found);
                !interrupt::is_stopping()
            };
            let making =
                Making::new(series.clone(), seed, workers.backend, starts.map(Arc::new), watch);
            let job = Arc::new(Generating { series, seed, making, format, rate });
            workers
                .run(Arc::clone(&job), parts, |made| write(job.settle(workers.backend, made)?))?;
        }
        ensure!(made > 0 || !interrupt::is_stopping(), "interrupted before the first find");
        commit([output])?;
        // A run that was stopped has no summary.
        interrupt::end_if_signalled();
        note_unrated(unrated, console);
        console.summarise(format!("{}\n{}", self.summary(reuse), console.pace(workers)));
        Ok(())
    }

    fn summary(&self, reuse: Option<Reuse>) -> String {
        let made = format!("{} made", plural(self.count, "puzzle"));
        let Some((reused @ 1.., is_exact)) = reuse.map(|it| it.among(self.count)) else {
            return made;
        };
        let what = match (self.clues, reused) {
            (None, 1) => "is a symmetry of",
            (None, _) => "are symmetries of",
            (Some(_), 1) => "comes from the same puzzle as",
            (Some(_), _) => "come from the same puzzle as",
        };
        let bound = if is_exact { "" } else { "at least " };
        format!("{made}, of which {bound}{reused} {what} an earlier one")
    }

    fn originals(
        &self,
        source: &Source,
        series: &Series,
        workers: Workers,
        console: &mut Console,
    ) -> Result<Originals> {
        let options = self.reading.options();
        let originals = Originals::open(source, options, series.clone(), workers, self.count)?;
        if let Some(origin) = &originals.origin {
            console.report(&Report::empty(origin))?;
        }
        if originals.passed_over > 0 && self.clues.is_some() {
            console.advise(
                "puzzles with too many clues, or without exactly one solution, were passed over"
                    .into(),
            );
        }
        Ok(originals)
    }

    fn starts(&self, source: &Source, workers: Workers, console: &mut Console) -> Result<Starts> {
        let puzzles = load::puzzles(source, self.reading.options(), u64::MAX, console)?;
        let starts = workers.pool()?.install(|| Starts::among(workers.backend, &puzzles));
        ensure!(!starts.puzzles.is_empty(), "{source}: found no puzzle with exactly one solution");
        if starts.puzzles.len() < puzzles.len() {
            console.advise("puzzles without exactly one solution were passed over".into());
        }
        Ok(starts)
    }
}
