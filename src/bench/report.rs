//! A benchmark's raw samples, as `--json` saves them.

use serde::{Deserialize, Serialize};

/// The format's version. Later releases must go on reading every earlier one.
pub const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
pub struct Report {
    pub version: u32,
    /// The release that wrote it.
    pub lanedoku: String,
    pub cpu: String,
    pub solution: String,
    pub runs: usize,
    pub files: Vec<Corpus>,
}

#[derive(Serialize, Deserialize)]
pub struct Corpus {
    pub name: String,
    pub puzzles: usize,
    /// In a suite, what each puzzle tests.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub tests: Vec<String>,
    pub rows: Vec<Timings>,
}

/// One contestant on one corpus: ours has an engine and threads, and a peer has a command.
#[derive(Default, Serialize, Deserialize)]
pub struct Timings {
    pub name: String,
    pub engine: Option<String>,
    pub threads: Option<usize>,
    pub command: Option<String>,
    pub command_seconds: Vec<f64>,
    pub solver_seconds: Vec<f64>,
    /// Why there are no samples.
    pub failure: Option<String>,
    /// How many of the answers were verdicts in plain words.
    #[serde(default)]
    pub lenient: u64,
    /// How many puzzles it took, if not all fitted in the budget.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub puzzles: Option<usize>,
    /// For a peer on a suite, how it did on each case alone.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub cases: Vec<CaseResult>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum CaseResult {
    Right,
    Wrong,
    Crashed,
    TimedOut,
}

#[derive(Clone, Copy)]
pub struct Summary {
    pub best: f64,
    pub median: f64,
    pub worst: f64,
}

impl Summary {
    pub fn of(samples: &[f64]) -> Option<Self> {
        let mut sorted = samples.to_vec();
        sorted.sort_by(f64::total_cmp);
        let (&best, &worst) = sorted.first().zip(sorted.last())?;
        let median = sorted[(sorted.len() - 1) / 2].midpoint(sorted[sorted.len() / 2]);
        Some(Self { best, median, worst })
    }
}

impl Timings {
    /// A solver that has failed keeps no samples.
    pub fn fail(&mut self, error: &anyhow::Error) {
        self.failure = Some(format!("{error:#}"));
        self.command_seconds.clear();
        self.solver_seconds.clear();
    }

    pub fn whole(&self) -> Option<Summary> {
        Summary::of(&self.command_seconds)
    }
}

impl Corpus {
    pub fn puzzles_of(&self, row: &Timings) -> usize {
        row.puzzles.unwrap_or(self.puzzles)
    }

    /// The whole command's median time for a puzzle.
    pub fn seconds_each(&self, row: &Timings) -> Option<f64> {
        Some(row.whole()?.median / self.puzzles_of(row) as f64)
    }

    /// That time over the one of the first solver that has a figure, in three figures.
    pub fn ratio(&self, row: &Timings) -> Option<String> {
        let reference = self.rows.iter().find_map(|row| self.seconds_each(row))?;
        Some(three_figures(self.seconds_each(row)? / reference))
    }
}

/// Puzzles a second, in three figures, such as `4.21M`.
pub fn rate(seconds_each: f64) -> String {
    let rate = seconds_each.recip();
    let (scale, prefix) =
        [(1e6, "M"), (1e3, "k")].into_iter().find(|(scale, _)| rate >= *scale).unwrap_or((1.0, ""));
    three_figures(rate / scale) + prefix
}

pub fn three_figures(value: f64) -> String {
    let decimals = usize::from(value < 100.0) + usize::from(value < 10.0);
    format!("{value:.decimals$}")
}

impl Report {
    pub fn new(solution: String, runs: usize, files: Vec<Corpus>) -> Self {
        Self {
            version: VERSION,
            lanedoku: env!("CARGO_PKG_VERSION").into(),
            cpu: cpu_name(),
            solution,
            runs,
            files,
        }
    }

    pub fn has_failure(&self) -> bool {
        self.files.iter().flat_map(|corpus| &corpus.rows).any(|row| row.failure.is_some())
    }

    pub fn conditions(&self) -> String {
        format!("{}, --solution {}, median of {} run(s)", self.cpu, self.solution, self.runs)
    }
}

fn cpu_name() -> String {
    let from_linux = || {
        let info = std::fs::read_to_string("/proc/cpuinfo").ok()?;
        Some(
            info.lines().find(|line| line.starts_with("model name"))?.split_once(':')?.1.to_owned(),
        )
    };
    let from_macos = || {
        let output =
            std::process::Command::new("sysctl").args(["-n", "machdep.cpu.brand_string"]).output();
        String::from_utf8(output.ok().filter(|output| output.status.success())?.stdout).ok()
    };
    let name =
        from_linux().or_else(from_macos).or_else(|| std::env::var("PROCESSOR_IDENTIFIER").ok());
    name.map_or(std::env::consts::ARCH.into(), |name| name.trim().into())
}
