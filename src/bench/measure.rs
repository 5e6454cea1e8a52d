//! Measures every contestant on one set of puzzles.

use std::ffi::OsString;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};

use super::arena::Arena;
use super::command::{self, Finished, Peer};
use super::culprit::{self, Ending, Finding};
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
        let finished = command::run(words, &arena.input, &arena.output, self.timeout)?;
        let Some(failure) = self.failure_of(&finished, arena) else {
            let lenient = arena.check_output()?;
            return Ok(Turn { command: finished.seconds, solver: None, lenient });
        };
        let answered = arena.answered();
        let mut lines =
            vec![failure, format!("it wrote {answered} of {} answers", arena.puzzles.len())];
        lines.push(
            self.blame(words, arena, answered)
                .unwrap_or_else(|error| format!("cannot look for the puzzle at fault: {error:#}")),
        );
        lines.extend(finished.complaints.iter().map(|line| format!("stderr: {line}")));
        bail!("{}", lines.join("\n"))
    }

    /// How a command failed, unless it ran to its end.
    fn failure_of(&self, finished: &Finished, arena: &Arena<'_>) -> Option<String> {
        let Some(status) = finished.status else {
            return Some(format!("timed out after {} s", self.timeout.as_secs_f64()));
        };
        // Solvers, ours among them, may exit with 1 when a puzzle has no unique solution.
        let has_verdicts = || {
            status.code() == Some(1)
                && arena.has_improper
                && arena.answered() == arena.puzzles.len()
        };
        if status.success() || has_verdicts() {
            return None;
        }
        let last_words = finished.complaints.last().map(|line| format!(": {line}"));
        Some(format!("crashed or failed ({status}){}", last_words.unwrap_or_default()))
    }

    /// Says which puzzle makes a command hang or crash.
    fn blame(&self, words: &[OsString], arena: &Arena<'_>, answered: usize) -> Result<String> {
        let run = |range, limit| {
            let part = arena.part(range);
            part.lay_out()?;
            let finished = command::run(words, &part.input, &part.output, limit)?;
            let time = Duration::from_secs_f64(finished.seconds);
            Ok(self.failure_of(&finished, &part).map_or(Ending::Finished(time), Ending::Failed))
        };
        Ok(match culprit::search(arena.puzzles.len(), answered, self.timeout, run)? {
            Finding::Culprit(at, how) => {
                format!(
                    "puzzle {} is at fault: given only that, it {how}\n{}",
                    at + 1,
                    arena.puzzles[at]
                )
            }
            Finding::FailsOnAll([one, other]) => format!(
                "it may fail on any input: it does on puzzle {} alone, and on puzzle {}",
                one + 1,
                other + 1
            ),
            Finding::NoCulprit => {
                "no one puzzle is at fault: it gets through them all in smaller parts".into()
            }
            Finding::OutOfTime(cleared) => {
                format!(
                    "it may just be slow: no puzzle is at fault among the {cleared} that there was time to try"
                )
            }
        })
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
