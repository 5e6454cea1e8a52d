//! Measures every contestant on one set of puzzles.

use std::ffi::OsString;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};

use super::arena::Arena;
use super::command::{self, Finished, Peer};
use super::report::{Corpus, Timings};
use crate::ops::parallel::solve_all;
use crate::ops::solve::SolveMode;
use crate::output::interrupt::{self, Litter};
use crate::puzzle::Puzzle;
use crate::puzzle::claim::{Claim, Status};
use crate::run::Workers;

pub enum Contestant {
    Ours(Workers),
    Peer(Peer),
}

pub struct Contest {
    pub contestants: Vec<Contestant>,
    /// The words that start lanedoku.
    pub launcher: Vec<OsString>,
    pub solution: SolveMode,
    pub is_strict: bool,
    pub runs: usize,
    pub timeout: Duration,
}

/// One run's seconds for the whole command and, for ours, for the solver alone.
struct Turn {
    command: f64,
    solver: Option<f64>,
    lenient: u64,
}

impl Contestant {
    pub fn name(&self) -> String {
        match self {
            Self::Ours(workers) => {
                format!("lanedoku {} j{}", workers.backend.name(), workers.threads)
            }
            Self::Peer(peer) => peer.name.clone(),
        }
    }

    fn empty_row(&self) -> Timings {
        let row = Timings { name: self.name(), ..Timings::default() };
        match self {
            Self::Ours(workers) => Timings {
                engine: Some(workers.backend.name().into()),
                threads: Some(workers.threads),
                ..row
            },
            Self::Peer(peer) => Timings { command: Some(peer.command.clone()), ..row },
        }
    }
}

impl Contest {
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
        let arena = Arena::new(puzzles, &directory, self.is_strict);
        let mut rows: Vec<_> = self.contestants.iter().map(Contestant::empty_row).collect();
        for run in 0..=self.runs {
            for (contestant, row) in self.contestants.iter().zip(&mut rows) {
                if row.failure.is_none() {
                    arena.lay_out().context("cannot write the copy of the puzzles")?;
                    match self.take_turn(contestant, &arena) {
                        Ok(_) if run == 0 => {}
                        Ok(Turn { command, solver, lenient }) => {
                            row.lenient = lenient;
                            row.command_seconds.push(command);
                            row.solver_seconds.extend(solver);
                        }
                        Err(error) => {
                            *row = Timings {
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

    fn take_turn(&self, contestant: &Contestant, arena: &Arena<'_>) -> Result<Turn> {
        let workers = match contestant {
            Contestant::Peer(peer) => return self.time_command(&peer.words, arena),
            Contestant::Ours(workers) => *workers,
        };
        let (engine, threads, solution) =
            (workers.backend.name(), workers.threads, self.solution.name());
        let arguments =
            format!("solve {{input}} -q --engine {engine} -j {threads} --solution {solution}");
        let words = self.launcher.iter().cloned().chain(arguments.split(' ').map(OsString::from));
        // The command goes first: only it can be timed out.
        let turn = self.time_command(&words.collect::<Vec<_>>(), arena)?;
        Ok(Turn { solver: Some(self.time_solver(workers, arena)?), ..turn })
    }

    fn time_command(&self, words: &[OsString], arena: &Arena<'_>) -> Result<Turn> {
        let Finished { seconds, status, complaints } =
            command::run(words, &arena.input, &arena.output, self.timeout)?;
        let turn = |lenient| Turn { command: seconds, solver: None, lenient };
        let last_words = complaints.last().map(|line| format!(": {line}")).unwrap_or_default();
        let mut lines = vec![match status {
            Some(status) if status.success() => return arena.check_output().map(turn),
            Some(status) => format!("crashed or failed ({status}){last_words}"),
            None => format!("timed out after {} s", self.timeout.as_secs_f64()),
        }];
        // Solvers, ours among them, may exit with 1 when a puzzle has no unique solution.
        if status.is_some_and(|status| status.code() == Some(1)) && arena.has_improper {
            match arena.check_output() {
                Ok(lenient) => return Ok(turn(lenient)),
                Err(wrong) => lines.push(format!("{wrong:#}")),
            }
        }
        lines.push(arena.progress());
        lines.extend(complaints.iter().map(|line| format!("stderr: {line}")));
        bail!("{}", lines.join("\n"))
    }

    fn time_solver(&self, workers: Workers, arena: &Arena<'_>) -> Result<f64> {
        let (outcomes, seconds) = workers.pool()?.install(|| {
            let start = Instant::now();
            let outcomes =
                solve_all(workers.backend, self.solution.goal(), arena.puzzles, |found| {
                    (Status::of_count(found.solutions), Puzzle(found.first))
                });
            (outcomes, start.elapsed().as_secs_f64())
        });
        let mut claims = outcomes.into_iter().map(|(status, grid)| match status {
            Status::Solved => Claim::Grid(grid),
            _ => Claim::Verdict { status, is_alone: true },
        });
        arena.check(|| Ok(claims.next().unwrap_or(Claim::Missing)))?;
        Ok(seconds)
    }
}
