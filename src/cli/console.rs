//! Standard error: progress, diagnostics and the summary.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::time::Instant;

use anyhow::Result;
use indicatif::{HumanCount, ProgressBar, ProgressStyle};

use crate::batch::{DIAGNOSTICS_SHOWN, Workers};
use crate::input::Origin;

pub struct Console {
    /// Whether the exit status will be 1.
    pub has_failed_record: bool,
    quiet: bool,
    start: Instant,
    bar: Option<ProgressBar>,
    records: u64,
    diagnostics: u64,
    /// The last input seen, and what was detected in each.
    last_input: Option<usize>,
    layouts: Vec<String>,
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
            last_input: None,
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

    /// Takes note of a chunk's input, and shows its first diagnostics out of `total`.
    pub fn report(&mut self, origin: &Origin, first: &[(u64, String)], total: u64) -> Result<()> {
        if self.last_input.replace(origin.index) != Some(origin.index) {
            self.layouts.push(format!("{}: {}", origin.source, origin.describe()));
        }
        let room = (DIAGNOSTICS_SHOWN as u64).saturating_sub(self.diagnostics);
        for (line, message) in first.iter().take(room as usize) {
            self.say(format_args!("{}: {message}", origin.place(*line)?));
        }
        self.diagnostics += total;
        Ok(())
    }

    /// Ends a complete run with what was detected and `summary`.
    pub fn summarise(&mut self, summary: impl Display) {
        self.end_progress();
        if let hidden @ 1.. = self.diagnostics.saturating_sub(DIAGNOSTICS_SHOWN as u64) {
            self.say(format_args!("... and {hidden} more"));
        }
        if !self.quiet {
            self.layouts.iter().for_each(|layout| self.say(layout));
            self.say(summary);
        }
    }

    /// The speed of the records so far, in words.
    pub fn pace(&self, workers: Workers) -> String {
        pace(self.records, self.seconds(), workers.threads, workers.engine.name())
    }
}

pub fn pace(records: u64, seconds: f64, threads: usize, engine: &str) -> String {
    let rate = records as f64 / seconds.max(1e-9);
    format!(
        "{seconds:.3} s, {rate:.0} puzzles/s, {}, engine {engine}",
        plural(threads as u64, "thread")
    )
}

pub fn plural(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
