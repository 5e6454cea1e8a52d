//! Measures every contestant on one set of puzzles.

use std::ffi::OsString;
use std::ops::Range;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};

use super::arena::Arena;
use super::budget::{evenly_drawn, fitting};
use super::command::{Finished, Peer};
use super::culprit::{self, Ending, Finding};
use super::report::{CaseResult, Corpus, Timings};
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
    /// The limits for a run, and for one case of a suite.
    pub timeout: Duration,
    pub case_timeout: Duration,
    /// How long a run should take at most. Without one, every solver gets every puzzle.
    pub budget: Option<Duration>,
}

/// The puzzles of a file.
#[derive(Default)]
pub struct Puzzles {
    pub grids: Vec<Puzzle>,
    /// In a suite, what each one tests.
    pub tests: Vec<String>,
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
    /// How many times [`Self::measure`] ticks for these puzzles.
    pub fn ticks(&self, file: &Puzzles) -> usize {
        let peers = self.contestants.iter().filter(|it| matches!(it, Contestant::Peer(_)));
        self.contestants.len() * (self.runs + 1) + peers.count() * file.tests.len()
    }

    /// Gives each contestant a warm-up and then its runs, in turns. `tick` follows every turn.
    pub fn measure(&self, name: String, file: Puzzles, mut tick: impl FnMut()) -> Result<Corpus> {
        let (directory, _guard) = interrupt::guarded(|| {
            let path = tempfile::Builder::new().prefix("lanedoku-bench-").tempdir()?.keep();
            Ok((path.clone(), Litter::Directory(path)))
        })
        .context("cannot make a temporary directory")?;
        let whole = Arena::new(&file.grids, &directory, self.is_strict);
        let (mut rows, mut samples) = (Vec::new(), Vec::new());
        for contestant in &self.contestants {
            let mut row = contestant.empty_row();
            let cases = 0..file.tests.len();
            let sample = (self.try_cases(contestant, &whole, cases, &mut row.cases, &mut tick))
                .and_then(|()| self.warm_up(contestant, &whole));
            samples.push(sample.map_err(|error| row.fail(&error)).ok().flatten());
            rows.push(row);
            tick();
        }
        for _ in 0..self.runs {
            for ((contestant, row), sample) in self.contestants.iter().zip(&mut rows).zip(&samples)
            {
                if row.failure.is_none() {
                    row.puzzles = sample.as_ref().map(|sample| sample.puzzles.len());
                    match self.take_turn(contestant, sample.as_ref().unwrap_or(&whole)) {
                        Ok(Turn { command, solver, lenient }) => {
                            row.lenient = lenient;
                            row.command_seconds.push(command);
                            row.solver_seconds.extend(solver);
                        }
                        Err(error) => row.fail(&error),
                    }
                }
                tick();
            }
        }
        Ok(Corpus { name, puzzles: file.grids.len(), tests: file.tests, rows })
    }

    /// Runs a peer on each of a suite's cases alone, so that no fault hides another.
    fn try_cases(
        &self,
        contestant: &Contestant,
        whole: &Arena<'_>,
        cases: Range<usize>,
        results: &mut Vec<CaseResult>,
        tick: &mut impl FnMut(),
    ) -> Result<()> {
        let Contestant::Peer(peer) = contestant else { return Ok(()) };
        let mut first_fault = None;
        for at in cases {
            let arena = whole.part(at..at + 1);
            let finished = arena.run(&peer.words, self.case_timeout)?;
            let fault = match failure_of(&finished, &arena, self.case_timeout) {
                Some(how) => {
                    let has_ended = finished.status.is_some();
                    let result = if has_ended { CaseResult::Crashed } else { CaseResult::TimedOut };
                    Some((result, format!("on puzzle {} it {how}\n{}", at + 1, arena.puzzles[0])))
                }
                None => arena.check_output().err().map(|it| (CaseResult::Wrong, format!("{it:#}"))),
            };
            results.push(fault.as_ref().map_or(CaseResult::Right, |(result, _)| *result));
            first_fault = first_fault.or(fault);
            tick();
        }
        let Some((_, first)) = first_fault else { return Ok(()) };
        let failed = results.iter().filter(|&&result| result != CaseResult::Right).count();
        bail!("it failed {failed} of {} cases\n{first}", results.len())
    }

    /// Returns a sample of the puzzles, if they do not all fit in the budget.
    fn warm_up<'a>(&self, contestant: &Contestant, whole: &Arena<'a>) -> Result<Option<Arena<'a>>> {
        let Some(budget) = self.budget else {
            return self.take_turn(contestant, whole).map(|_| None);
        };
        let all = whole.puzzles.len();
        let sample = |count| whole.part(evenly_drawn(count, all));
        let time = |count| Ok(self.take_turn(contestant, &sample(count))?.command);
        let count = fitting(all, budget.as_secs_f64(), time)?;
        Ok((count < all).then(|| sample(count)))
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
        let finished = arena.run(words, self.timeout)?;
        let Some(failure) = failure_of(&finished, arena, self.timeout) else {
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

    /// Says which puzzle makes a command hang or crash.
    fn blame(&self, words: &[OsString], arena: &Arena<'_>, answered: usize) -> Result<String> {
        let run = |range, limit| {
            let part = arena.part(range);
            let finished = part.run(words, limit)?;
            let time = Duration::from_secs_f64(finished.seconds);
            Ok(failure_of(&finished, &part, limit).map_or(Ending::Finished(time), Ending::Failed))
        };
        Ok(match culprit::search(arena.puzzles.len(), answered, self.timeout, run)? {
            Finding::Culprit(at, how) => {
                format!(
                    "puzzle {} is at fault: given only that, it {how}\n{}",
                    arena.number(at),
                    arena.puzzles[at]
                )
            }
            Finding::FailsOnAll([one, other]) => format!(
                "it may fail on any input: it does on puzzle {} alone, and on puzzle {}",
                arena.number(one),
                arena.number(other)
            ),
            Finding::NoCulprit => {
                "no one puzzle is at fault: it gets through them all in smaller parts".into()
            }
            Finding::OutOfTime(cleared) => {
                format!(
                    "it may just be slow: no puzzle is at fault among the {cleared} that there was time to try; --budget gives it fewer"
                )
            }
        })
    }

    fn time_solver(&self, workers: Workers, arena: &Arena<'_>) -> Result<f64> {
        let (outcomes, seconds) = workers.pool()?.install(|| {
            let start = Instant::now();
            let outcomes =
                solve_all(workers.backend, self.solution.goal(), &arena.puzzles, |found| {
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

/// How a command failed, unless it ran to its end.
fn failure_of(finished: &Finished, arena: &Arena<'_>, timeout: Duration) -> Option<String> {
    let Some(status) = finished.status else {
        return Some(format!("timed out after {} s", timeout.as_secs_f64()));
    };
    // Solvers, ours among them, may exit with 1 when a puzzle has no unique solution.
    let has_verdicts = || {
        status.code() == Some(1) && arena.has_improper && arena.answered() == arena.puzzles.len()
    };
    if status.success() || has_verdicts() {
        return None;
    }
    let last_words = finished.complaints.last().map(|line| format!(": {line}"));
    Some(format!("crashed or failed ({status}){}", last_words.unwrap_or_default()))
}
