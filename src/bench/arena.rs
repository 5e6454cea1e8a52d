//! The puzzles that solvers are timed on, and the checking of their answers.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, anyhow};

use super::command::{self, Finished};
use crate::input::{AnswerFile, ReadOptions, Source};
use crate::ops::parallel::solve_all;
use crate::ops::verify::{Difference, Reason, Rules};
use crate::output::Format;
use crate::puzzle::Puzzle;
use crate::puzzle::claim::Claim;
use crate::solver::{Backend, Goal};

/// Answers that are judged together.
const BATCH: usize = 4096;

pub struct Arena<'a> {
    pub puzzles: Vec<Puzzle>,
    /// Each one's place in the user's file, from 0.
    places: Vec<usize>,
    /// Whether some puzzle has no unique solution.
    pub has_improper: bool,
    input: PathBuf,
    output: PathBuf,
    directory: &'a Path,
    text: Vec<u8>,
    rules: Rules,
}

impl<'a> Arena<'a> {
    pub fn new(puzzles: &[Puzzle], directory: &'a Path, is_strict: bool) -> Self {
        let rules = Rules { is_strict, ..Rules::default() };
        Self::of(puzzles.iter().copied().enumerate(), directory, rules)
    }

    fn of(
        puzzles: impl Iterator<Item = (usize, Puzzle)>,
        directory: &'a Path,
        rules: Rules,
    ) -> Self {
        let (places, puzzles): (Vec<_>, Vec<_>) = puzzles.unzip();
        let mut text = Vec::new();
        puzzles.iter().for_each(|puzzle| Format::Line.write_grid(&mut text, Ok(puzzle)));
        let is_improper =
            solve_all(Backend::fastest(), Goal::UNIQUE, &puzzles, |it| it.solutions != 1);
        Self {
            puzzles,
            places,
            has_improper: is_improper.contains(&true),
            input: directory.join("puzzles.txt"),
            output: directory.join("answers.txt"),
            directory,
            text,
            rules,
        }
    }

    /// Runs a solver's command on the puzzles.
    pub fn run(&self, words: &[OsString], timeout: Duration) -> Result<Finished> {
        self.lay_out().context("cannot write the copy of the puzzles")?;
        command::run(words, &self.input, &self.output, timeout)
    }

    /// Makes sure of the input, whatever the last contestant did to it, and removes its output.
    fn lay_out(&self) -> std::io::Result<()> {
        if !fs::read(&self.input).is_ok_and(|found| found == self.text) {
            fs::write(&self.input, &self.text)?;
        }
        if self.output.exists() { fs::remove_file(&self.output) } else { Ok(()) }
    }

    /// Judges one claim for each puzzle. Returns how many were verdicts in plain words.
    pub fn check(&self, mut next_claim: impl FnMut() -> Result<Claim>) -> Result<u64> {
        let mut lenient = 0;
        for (batch, puzzles) in self.puzzles.chunks(BATCH).enumerate() {
            let claims: Vec<_> = puzzles.iter().map(|_| next_claim()).collect::<Result<_>>()?;
            let sound: Vec<_> = puzzles.iter().map(Some).collect();
            for (at, judgement) in self
                .rules
                .verify(Backend::fastest(), claims.len(), |at| (sound[at], &claims[at]))
                .iter()
                .enumerate()
            {
                lenient += u64::from(judgement.is_lenient);
                if let Some(reason) = judgement.reason {
                    let Difference { cell, expected, actual } =
                        Difference::of(Backend::fastest(), &puzzles[at], &claims[at]);
                    return Err(anyhow!(
                        "wrong answer for puzzle {}: {}{}\npuzzle    {}\nexpected  {expected}\nactual    {actual}",
                        self.number(batch * BATCH + at),
                        reason.name(),
                        cell.map(|cell| format!(": {cell}")).unwrap_or_default(),
                        puzzles[at],
                    ));
                }
            }
        }
        Ok(lenient)
    }

    fn answers(&self) -> Result<AnswerFile> {
        AnswerFile::open(
            &Source::File(self.output.clone()),
            ReadOptions { no_mmap: true, ..ReadOptions::default() },
        )
    }

    pub fn check_output(&self) -> Result<u64> {
        let mut answers = self.answers()?;
        let lenient =
            self.check(|| Ok(answers.next_answer()?.map_or(Claim::Missing, |it| it.claims.first)))?;
        match answers.next_answer()? {
            Some(extra) => Err(anyhow!(
                "wrong answer on line {} of its output: {}",
                extra.line,
                Reason::Extra.name()
            )),
            None => Ok(lenient),
        }
    }

    /// How many of the puzzles have an answer in the output, right or wrong.
    pub fn answered(&self) -> usize {
        let mut answers = self.answers().ok();
        let each = std::iter::from_fn(|| answers.as_mut()?.next_answer().ok()?);
        each.take(self.puzzles.len()).count()
    }

    /// A puzzle's number in the user's file, from 1.
    pub fn number(&self, at: usize) -> usize {
        self.places[at] + 1
    }

    /// The same files for some of the puzzles.
    pub fn part(&self, some: impl Iterator<Item = usize>) -> Self {
        Self::of(some.map(|at| (self.places[at], self.puzzles[at])), self.directory, self.rules)
    }
}
