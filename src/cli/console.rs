//! Standard error: progress, diagnostics and the summary.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Instant;

use anyhow::Result;
use indicatif::{HumanCount, ProgressBar, ProgressStyle};

use crate::input::{Asides, Origin};
use crate::run::statistics::{Statistics, per_second};
use crate::run::{DIAGNOSTICS_SHOWN, Report, Workers};
use crate::text::{plural, printable};

pub struct Console {
    /// Whether the exit status will be 1.
    pub has_failed_record: bool,
    quiet: bool,
    start: Instant,
    bar: Option<ProgressBar>,
    records: u64,
    diagnostics: u64,
    /// The input at hand, and what has been passed over in it.
    input: Option<Arc<Origin>>,
    asides: Asides,
    /// For the summary: what was detected in each input, and advice.
    layouts: Vec<String>,
    advice: Vec<String>,
}

impl Default for Console {
    fn default() -> Self {
        Self {
            has_failed_record: false,
            quiet: false,
            start: Instant::now(),
            bar: None,
            records: 0,
            diagnostics: 0,
            input: None,
            asides: Asides::default(),
            advice: Vec::new(),
            layouts: Vec::new(),
        }
    }
}

impl Console {
    /// Shows a bar, or only a count if there is no `total`, unless results go to the terminal too.
    pub fn begin(&mut self, quiet: bool, output: Option<&Path>, total: Option<u64>) {
        self.quiet = quiet;
        let results_show = output.is_some_and(|name| name == "-") && io::stdout().is_terminal();
        if quiet || results_show || !io::stderr().is_terminal() {
            return;
        }
        let (bar, template) = match total {
            Some(total) => (ProgressBar::new(total), "{wide_bar} {percent:>3}% {msg} {eta} left"),
            None => (ProgressBar::no_length(), "{spinner} {msg} {elapsed}"),
        };
        let style = ProgressStyle::with_template(template).expect("the templates are well formed");
        self.bar = Some(bar.with_style(style));
    }

    /// `progress` is in the units of the total.
    pub fn advance(&mut self, progress: u64, records: u64) {
        self.records += records;
        if let Some(bar) = &self.bar {
            if self.records > 0 {
                let rate = self.records as f64 / self.seconds();
                bar.set_message(format!(
                    "{} puzzles, {}/s,",
                    HumanCount(self.records),
                    HumanCount(rate as u64)
                ));
            }
            bar.inc(progress);
        }
    }

    /// A function with which workers add to the puzzles that the bar shows as tried and found.
    pub fn search_meter(&self) -> impl Fn(u64, u64) + Send + Sync + use<> {
        let (bar, totals) = (self.bar.clone(), [0, 0].map(AtomicU64::new));
        move |tried, found| {
            let add = |at: usize, more| totals[at].fetch_add(more, Ordering::Relaxed) + more;
            if let Some(bar) = &bar {
                let (tried, found) = (HumanCount(add(0, tried)), HumanCount(add(1, found)));
                bar.set_message(format!("{found} found, {tried} tried,"));
            }
        }
    }

    pub fn end_progress(&mut self) {
        if let Some(bar) = self.bar.take() {
            bar.finish_and_clear();
        }
    }

    pub fn seconds(&self) -> f64 {
        self.start.elapsed().as_secs_f64()
    }

    /// Prints a line, even when quiet. A closed standard error is no reason to stop.
    pub fn say(&self, line: impl Display) {
        let print = || drop(io::stderr().write_all(format!("{line}\n").as_bytes()));
        match &self.bar {
            Some(bar) => bar.suspend(print),
            None => print(),
        }
    }

    /// A note that only the summary shows, and only once.
    pub fn advise(&mut self, note: String) {
        if !self.advice.contains(&note) {
            self.advice.push(note);
        }
    }

    /// Shows a batch's first diagnostics, and takes note of the rest of its report.
    pub fn report(&mut self, report: &Report) -> Result<()> {
        let origin = &report.origin;
        if !self.input.as_ref().is_some_and(|input| Arc::ptr_eq(input, origin)) {
            self.end_input();
            self.input = Some(Arc::clone(origin));
            self.layouts.push(format!("{}: {}", origin.source, origin.plan.description));
        }
        let room = (DIAGNOSTICS_SHOWN as u64).saturating_sub(self.diagnostics);
        for (line, message) in report.diagnostics.iter().take(room as usize) {
            self.say(format_args!("{}: {message}", origin.place(*line)?));
        }
        self.diagnostics += report.diagnosed;
        self.asides.add(&report.asides);
        self.advance(report.progress, report.records);
        Ok(())
    }

    /// Says what was passed over, even when quiet, since records may be missing for it.
    fn end_input(&mut self) {
        let Some(origin) = self.input.take() else { return };
        std::mem::take(&mut self.asides).notes(&origin).for_each(|note| self.say(note));
    }

    /// Ends a complete run with what was detected and `summary`.
    pub fn summarise(&mut self, summary: impl Display) {
        self.end_progress();
        if let hidden @ 1.. = self.diagnostics.saturating_sub(DIAGNOSTICS_SHOWN as u64) {
            self.say(format_args!("... and {hidden} more"));
        }
        self.end_input();
        if !self.quiet {
            self.layouts.iter().for_each(|layout| self.say(layout));
            self.advice.iter().for_each(|note| self.say(format_args!("note: {note}")));
            self.say(summary);
        }
    }

    /// The speed of the records so far, in words.
    pub fn pace(&self, workers: Workers) -> String {
        let seconds = self.seconds();
        speed(seconds, per_second(self.records, seconds), workers.threads, workers.backend.name())
    }
}

pub fn pace<Counts>(run: &Statistics<Counts>) -> String {
    speed(run.wall_seconds, run.puzzles_per_second, run.threads, &printable(&run.engine))
}

fn speed(seconds: f64, rate: f64, threads: usize, engine: &str) -> String {
    let threads = plural(threads as u64, "thread");
    format!("{seconds:.3} s, {rate:.0} puzzles/s, {threads}, engine {engine}")
}
