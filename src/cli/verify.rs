//! `lanedoku verify`.

use std::collections::BTreeMap;

use anyhow::Result;

use super::console::{Console, plural};
use super::options::{Computing, Reading, Writing, sources};
use crate::batch::verifying::{Keep, Verifying, parts};
use crate::input::{AnswerFile, Inputs, Source, own_solutions};
use crate::output::{Output, commit, refuse_overlap};

/// Check any solver's answers, or a data set's own solution column
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  lanedoku verify puzzles.txt answers.txt
  lanedoku verify sudoku.csv --unique --keep right -o clean.csv

Each wrong record gives LINE<TAB>REASON. The reason is invalid, clue-changed, rule-broken,
not-unique, wrong-verdict, missing or extra.")]
pub struct Arguments {
    /// The puzzles [default: standard input]
    puzzles: Option<Source>,

    /// One answer on each line [default: the puzzles' own solution column]
    solutions: Option<Source>,

    /// Also prove that each solution is the only one
    #[arg(long)]
    unique: bool,

    /// Write the header and these original rows instead of the reasons
    #[arg(long, value_name = "WHICH")]
    keep: Option<Keep>,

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
        let sources = sources(self.puzzles.into_iter().chain(self.solutions).collect())?;
        refuse_overlap(&sources, [&*self.writing.output])?;
        let puzzles = Inputs::new(sources[..1].to_vec(), self.reading.options(), workers.threads)?;
        let answers = sources
            .get(1)
            .map(|source| AnswerFile::open(source, !self.reading.no_mmap))
            .transpose()?;
        let mut output = Output::create(&self.writing.output)?;
        console.begin(self.writing.quiet, Some(&self.writing.output), puzzles.total_progress());

        let (mut right, mut reasons, mut is_at_top) = (0, BTreeMap::new(), true);
        let (has_answer_file, mut checked) = (answers.is_some(), None);
        let job = Verifying { must_be_unique: self.unique, keep: self.keep };
        workers.run(job, parts(puzzles, answers), |done| {
            console.has_failed_record |= !done.wrong.is_empty();
            if let Some(origin) = &done.origin {
                console.report(origin, &done.diagnostics, done.invalid)?;
                if !has_answer_file && checked.is_none() {
                    checked = own_solutions(&origin.layout)
                        .map(|place| format!("checked the solutions in {place}\n"));
                }
            }
            if self.keep.is_none() {
                let lines = done.wrong.iter().map(|(line, reason)| format!("{line}\t{reason}\n"));
                output.write(lines.collect::<String>().as_bytes())?;
            } else if !done.header.is_empty() && std::mem::take(&mut is_at_top) {
                output.write(&done.header)?;
            }
            output.write(&done.rows)?;
            console.advance(done.progress, done.right + done.wrong.len() as u64);
            right += done.right;
            done.wrong.iter().for_each(|&(_, reason)| *reasons.entry(reason).or_insert(0) += 1);
            Ok(())
        })?;
        commit([output])?;

        let wrong: u64 = reasons.values().sum();
        let reasons: Vec<_> =
            reasons.iter().map(|(reason, count)| format!("{count} {reason}")).collect();
        let reasons = if wrong == 0 { String::new() } else { format!(" ({})", reasons.join(", ")) };
        let records = plural(right + wrong, "record");
        console.summarise(format!(
            "{}{records}: {right} right, {wrong} wrong{reasons}\n{}",
            checked.unwrap_or_default(),
            console.pace(workers)
        ));
        Ok(())
    }
}
