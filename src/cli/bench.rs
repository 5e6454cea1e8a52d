//! `lanedoku bench`.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};

use super::console::Console;
use super::load;
use super::options::{self, ENGINE_NAMES, Reading, Writing, thread_count, which_solution};
use super::policy::{check_chart_name, sources};
use crate::bench::{Contest, Contestant, Peer, Report, VERSION, chart, table};
use crate::input::Source;
use crate::ops::solve::SolveMode;
use crate::output::{Output, commit, refuse_overlap};
use crate::run::Workers;

const TIMEOUT: Duration = Duration::from_secs(600);
const CASE_TIMEOUT: Duration = Duration::from_secs(10);

/// Measure throughput, beside any other solver, with checked answers
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  lanedoku bench hard.txt --threads 1,4 --engine avx2,sse2 --json before.json
  lanedoku bench hard.txt --threads 1 --budget 2 --peer 'qqwing=qqwing --solve --one-line'
  lanedoku bench suite.csv --peer 'mine=./solver {input} {output}'")]
pub struct Arguments {
    /// Files of puzzles, each measured by itself [default: standard input]
    #[arg(value_name = "FILE")]
    files: Vec<Source>,

    /// Another solver, run without a shell; it is a filter unless it has {input} and {output}
    #[arg(long, value_name = "NAME=COMMAND")]
    peer: Vec<Peer>,

    /// Thread counts for our solver [default: all that the process may use]
    #[arg(short = 'j', long, value_name = "N,...", value_delimiter = ',', value_parser = thread_count())]
    threads: Vec<usize>,

    /// Engines for our solver
    #[arg(long, value_name = "NAME,...", value_delimiter = ',', default_value = "auto", value_parser = ENGINE_NAMES)]
    engine: Vec<String>,

    /// Which solution our solver gives
    #[arg(long, value_name = "WHICH", default_value = "unique", value_parser = which_solution())]
    solution: SolveMode,

    /// Pass a verdict only as its status word, and not in plain words
    #[arg(long)]
    strict: bool,

    /// Timed runs of each solver, after one warm-up
    #[arg(long, value_name = "N", default_value_t = 5, value_parser = clap::value_parser!(u16).range(1..))]
    runs: u16,

    /// Use only the first N puzzles of each file
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    first: Option<u64>,

    /// Give each solver only as many puzzles, drawn evenly from the file, as one run of this long fits
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    budget: Option<Duration>,

    /// Give up on a solver when one run takes longer [default: 600, and 10 for one case of a suite]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    timeout: Option<Duration>,

    /// Save the raw samples
    #[arg(long, value_name = "FILE")]
    json: Option<PathBuf>,

    /// Draw a chart
    #[arg(long, value_name = "FILE.svg")]
    plot: Option<PathBuf>,

    /// Show the change from a run saved with --json
    #[arg(long, value_name = "FILE")]
    baseline: Option<Source>,

    #[command(flatten)]
    writing: Writing,

    #[command(flatten)]
    reading: Reading,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|&seconds: &f64| seconds > 0.0 && seconds < 1e9);
    seconds.map(Duration::from_secs_f64).ok_or("expected a positive number of seconds")
}

impl Arguments {
    pub fn run(self, console: &mut Console, launcher: Option<Vec<OsString>>) -> Result<()> {
        let contest = self.contest(launcher)?;
        check_chart_name(self.plot.as_deref())?;
        let sources = sources(self.files)?;
        let inputs: Vec<_> = sources.iter().chain(&self.baseline).cloned().collect();
        refuse_overlap(
            &inputs,
            [&self.writing.output]
                .into_iter()
                .chain(&self.json)
                .chain(&self.plot)
                .map(PathBuf::as_path),
        )?;
        let saved = |source| load::saved::<Report>(source, "a saved benchmark", VERSION);
        let baseline = self.baseline.as_ref().map(saved).transpose()?;
        let load = |source| {
            load::cases(source, self.reading.options(), self.first.unwrap_or(u64::MAX), console)
        };
        let corpora: Vec<_> = sources.iter().map(load).collect::<Result<_>>()?;
        let mut output = Output::create(&self.writing.output)?;
        let mut json = self.json.as_deref().map(Output::create).transpose()?;
        let mut plot = self.plot.as_deref().map(Output::create).transpose()?;

        let turns: usize = corpora.iter().map(|puzzles| contest.ticks(puzzles)).sum();
        console.begin(self.writing.quiet, None, Some(turns as u64));
        let mut files = Vec::new();
        for (source, puzzles) in sources.iter().zip(corpora) {
            files.push(contest.measure(source.to_string(), puzzles, || console.advance(1, 0))?);
        }
        console.end_progress();

        let report = Report::new(contest.solution.name().into(), contest.runs, files);
        console.has_failed_record = report.has_failure();
        output.write_report(&table(&report, baseline.as_ref()))?;
        json.iter_mut().try_for_each(|file| file.write_json(&report))?;
        plot.iter_mut().try_for_each(|file| file.write_report(&chart(&report)))?;
        commit([output].into_iter().chain(json).chain(plot))
    }

    fn contest(&self, launcher: Option<Vec<OsString>>) -> Result<Contest> {
        let threads =
            if self.threads.is_empty() { &[options::all_threads()][..] } else { &self.threads };
        let mut contestants: Vec<Contestant> = Vec::new();
        let mut admit = |new: Contestant| {
            let is_new = contestants.iter().all(|old| old.name() != new.name());
            contestants.extend(is_new.then_some(new));
            is_new
        };
        for name in &self.engine {
            let backend = options::backend(name)?;
            for &threads in threads {
                admit(Contestant::Ours(Workers { backend, threads }));
            }
        }
        for peer in &self.peer {
            ensure!(admit(Contestant::Peer(peer.clone())), "two solvers are named {}", peer.name);
        }
        let launcher =
            launcher.map_or_else(|| std::env::current_exe().map(|it| vec![it.into()]), Ok)?;
        let Self { solution, strict, runs, timeout, budget, .. } = *self;
        let (timeout, case_timeout) = (timeout.unwrap_or(TIMEOUT), timeout.unwrap_or(CASE_TIMEOUT));
        ensure!(budget < Some(timeout), "--budget must be shorter than --timeout");
        Ok(Contest {
            contestants,
            launcher,
            solution,
            is_strict: strict,
            runs: runs.into(),
            timeout,
            case_timeout,
            budget,
        })
    }
}
