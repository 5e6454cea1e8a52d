//! Measures every contestant on one set of puzzles.

use std::ffi::OsString;
use std::fs;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};

use super::command::{self, Peer};
use super::report::{Corpus, Row};
use crate::batch::Workers;
use crate::batch::verifying::{Finding, Reason};
use crate::input::{AnswerFile, Claim, Source};
use crate::output::interrupt::{self, Litter};
use crate::output::{Format, write_puzzle};
use crate::parallel::solve_all;
use crate::puzzle::{Outcome, Puzzle};
use crate::solver::{Engine, Found, Goal};

pub enum Contestant {
    Ours(Workers),
    Peer(Peer),
}

pub struct Plan {
    pub contestants: Vec<Contestant>,
    pub goal: Goal,
    /// The goal as `--solution` names it.
    pub solution: String,
    pub runs: usize,
    pub timeout: Duration,
}

/// The puzzles, their copy on disk, and each one's number of solutions up to two.
struct Arena<'a> {
    puzzles: &'a [Puzzle],
    solutions: Vec<u64>,
    input: PathBuf,
    output: PathBuf,
}

impl Contestant {
    pub fn name(&self) -> String {
        match self {
            Self::Ours(workers) => {
                format!("lanedoku {} j{}", workers.engine.name(), workers.threads)
            }
            Self::Peer(peer) => peer.name.clone(),
        }
    }

    fn empty_row(&self) -> Row {
        let row = Row { name: self.name(), ..Row::default() };
        match self {
            Self::Ours(workers) => Row {
                engine: Some(workers.engine.name().into()),
                threads: Some(workers.threads),
                ..row
            },
            Self::Peer(peer) => Row { command: Some(peer.command.clone()), ..row },
        }
    }
}

impl Plan {
    /// Gives each contestant a warm-up and then its runs, in turns. `tick` follows every turn.
    pub fn measure(
        &self,
        name: String,
        puzzles: &[Puzzle],
        mut tick: impl FnMut(),
    ) -> Result<Corpus> {
        let (directory, _guard) = interrupt::guarded(|| {
            let path = tempfile::Builder::new().prefix("lanedoku-bench-").tempdir()?.keep();
            Ok((path.clone(), Litter::Directory(path)))
        })
        .context("cannot make a temporary directory")?;
        let arena = Arena {
            puzzles,
            solutions: solve_all(Engine::fastest(), Goal::UNIQUE, puzzles, |found| found.solutions),
            input: directory.join("puzzles.txt"),
            output: directory.join("answers.txt"),
        };
        let mut text = Vec::new();
        puzzles.iter().for_each(|puzzle| write_puzzle(&mut text, Format::Line, puzzle));

        let mut rows: Vec<_> = self.contestants.iter().map(Contestant::empty_row).collect();
        for run in 0..=self.runs {
            for (contestant, row) in self.contestants.iter().zip(&mut rows) {
                if row.failure.is_none() {
                    arena.lay_out(&text).context("cannot write the copy of the puzzles")?;
                    match self.take_turn(contestant, &arena) {
                        Ok(_) if run == 0 => {}
                        Ok((command, solver)) => {
                            row.command_seconds.push(command);
                            row.solver_seconds.extend(solver);
                        }
                        Err(error) => {
                            *row = Row {
                                failure: Some(format!("{error:#}")),
                                ..contestant.empty_row()
                            }
                        }
                    }
                }
                tick();
            }
        }
        Ok(Corpus { name, puzzles: puzzles.len(), rows })
    }

    /// The seconds of the whole command and, for ours, of the solver alone.
    fn take_turn(&self, contestant: &Contestant, arena: &Arena<'_>) -> Result<(f64, Option<f64>)> {
        match contestant {
            Contestant::Peer(peer) => Ok((self.time_command(&peer.words, arena)?, None)),
            Contestant::Ours(workers) => {
                let (engine, threads) = (workers.engine.name(), workers.threads);
                let arguments = format!(
                    "solve {{input}} -q --engine {engine} -j {threads} --solution {}",
                    self.solution
                );
                let mut words = vec![std::env::current_exe()?.into()];
                words.extend(arguments.split(' ').map(OsString::from));
                // The command goes first: only it can be timed out.
                Ok((self.time_command(&words, arena)?, Some(self.time_solver(*workers, arena)?)))
            }
        }
    }

    fn time_command(&self, words: &[OsString], arena: &Arena<'_>) -> Result<f64> {
        let finished = command::run(words, &arena.input, &arena.output, self.timeout)?;
        // Solvers, ours among them, may exit with 1 when a puzzle has no unique solution.
        let is_verdict =
            finished.status.code() == Some(1) && arena.solutions.iter().any(|&count| count != 1);
        let checked = arena.check_output();
        let is_complete = finished.status.success() || (is_verdict && checked.is_ok());
        if !is_complete {
            let gap = if finished.complaint.is_empty() { "" } else { ": " };
            let wrong = checked.err().filter(|_| is_verdict).map(|error| format!("; {error:#}"));
            bail!(
                "crashed or failed ({}){gap}{}{}",
                finished.status,
                finished.complaint,
                wrong.unwrap_or_default()
            );
        }
        checked?;
        Ok(finished.seconds)
    }

    fn time_solver(&self, workers: Workers, arena: &Arena<'_>) -> Result<f64> {
        let (outcomes, seconds) = workers.pool()?.install(|| {
            let start = Instant::now();
            let outcomes = solve_all(workers.engine, self.goal, arena.puzzles, Found::outcome);
            (outcomes, start.elapsed().as_secs_f64())
        });
        for (index, outcome) in outcomes.into_iter().enumerate() {
            let claim = match outcome {
                Outcome::Solved(solution) => Claim::Solution(Puzzle(solution.0)),
                Outcome::Multiple => Claim::Multiple,
                Outcome::Unsolvable => Claim::Unsolvable,
            };
            arena.check(index, &claim)?;
        }
        Ok(seconds)
    }
}

impl Arena<'_> {
    /// Makes sure of the input, whatever the last contestant did to it, and removes its output.
    fn lay_out(&self, text: &[u8]) -> std::io::Result<()> {
        if !fs::read(&self.input).is_ok_and(|found| found == text) {
            fs::write(&self.input, text)?;
        }
        if self.output.exists() { fs::remove_file(&self.output) } else { Ok(()) }
    }

    fn check(&self, index: usize, claim: &Claim) -> Result<()> {
        match Finding::of(Some(&self.puzzles[index]), claim, false).given(self.solutions[index]) {
            Finding::Wrong(reason) => bail!("wrong answer for puzzle {}: {reason}", index + 1),
            _ => Ok(()),
        }
    }

    fn check_output(&self) -> Result<()> {
        let mut answers = AnswerFile::open(&Source::File(self.output.clone()), false)?;
        for index in 0..self.puzzles.len() {
            self.check(index, &answers.next_answer()?.map_or(Claim::Missing, |(_, claim)| claim))?;
        }
        match answers.next_answer()? {
            Some((line, _)) => {
                bail!("wrong answer on line {line} of its output: {}", Reason::Extra)
            }
            None => Ok(()),
        }
    }
}
