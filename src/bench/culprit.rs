//! Finds the puzzle on which a solver hangs or crashes, by running it on parts of the file.
//!
//! How far its output got says little, since most programs buffer it. So a puzzle is blamed only
//! once the solver has failed on it alone, with all the time that it had for the whole file.

use std::ops::Range;
use std::time::{Duration, Instant};

use anyhow::Result;

/// The search starts runs for as long as the timeout, but at least for this long.
const LEAST_SEARCH: Duration = Duration::from_secs(30);

/// A part of several puzzles is halved if it takes longer than the timeout over this.
const PARTS_IN_A_TIMEOUT: u32 = 50;

/// How a run on a part ended.
pub enum Ending {
    Finished(Duration),
    /// In words.
    Failed(String),
}

#[derive(Debug, PartialEq, Eq)]
pub enum Finding {
    /// The solver fails on this puzzle alone, in this way.
    Culprit(usize, String),
    /// It fails on each of the only two puzzles that it was given.
    FailsOnAll([usize; 2]),
    /// It gets through every puzzle when it has them in parts.
    NoCulprit,
    /// This many puzzles were cleared when the time ran out.
    OutOfTime(usize),
}

/// Looks among `count` puzzles, from `suspect` on and then before it. `run` gives the solver a
/// range of them and a time limit.
pub fn search(
    count: usize,
    suspect: usize,
    timeout: Duration,
    mut run: impl FnMut(Range<usize>, Duration) -> Result<Ending>,
) -> Result<Finding> {
    let deadline = Instant::now() + timeout.max(LEAST_SEARCH);
    let (mut limit, mut cleared) = (timeout / PARTS_IN_A_TIMEOUT, 0);
    for mut left in [suspect..count, 0..suspect] {
        // Parts double until one fails, and are then halved until its end is passed.
        let (mut length, mut failed_end) = (1, 0);
        while !left.is_empty() {
            if Instant::now() > deadline {
                return Ok(Finding::OutOfTime(cleared));
            }
            if left.start < failed_end {
                length = ((failed_end - left.start) / 2).max(1);
            }
            let part = left.start..left.end.min(left.start + length);
            let is_alone = part.len() == 1;
            match run(part.clone(), if is_alone { timeout } else { limit })? {
                Ending::Finished(time) => {
                    if is_alone {
                        // The solver may be slow to start.
                        limit = limit.max(time * 3).min(timeout);
                    }
                    cleared += part.len();
                    (left.start, length) = (part.end, part.len() * 2);
                }
                Ending::Failed(how) if is_alone => {
                    let other = (part.start + 1) % count;
                    let fails_on_all = cleared == 0
                        && count > 1
                        && matches!(run(other..other + 1, timeout)?, Ending::Failed(_));
                    return Ok(if fails_on_all {
                        Finding::FailsOnAll([part.start, other])
                    } else {
                        Finding::Culprit(part.start, how)
                    });
                }
                Ending::Failed(_) => failed_end = part.end,
            }
        }
    }
    Ok(Finding::NoCulprit)
}

#[cfg(test)]
mod tests {
    use super::*;

    const TIMEOUT: Duration = Duration::from_secs(100);

    /// What is found, and the number of runs, for a solver that needs `time_for` each part.
    fn find(
        count: usize,
        suspect: usize,
        time_for: impl Fn(Range<usize>) -> Duration,
    ) -> (Finding, u32) {
        let mut runs = 0;
        let run = |part, limit| {
            runs += 1;
            let time = time_for(part);
            Ok(if time <= limit { Ending::Finished(time) } else { Ending::Failed("hung".into()) })
        };
        (search(count, suspect, TIMEOUT, run).unwrap(), runs)
    }

    #[test]
    fn a_culprit_is_found_in_few_runs_wherever_the_search_starts() {
        for count in [1, 2, 3, 17, 1_000_000] {
            for culprit in [0, count / 3, count - 1] {
                for suspect in [0, culprit, count / 2, count] {
                    let hangs = |part: Range<usize>| TIMEOUT * 2 * part.contains(&culprit).into();
                    let (finding, runs) = find(count, suspect, hangs);
                    assert_eq!(finding, Finding::Culprit(culprit, "hung".into()));
                    assert!(runs <= 3 * count.ilog2() + 3, "{runs} runs for {count}");
                }
            }
        }
    }

    #[test]
    fn slowness_is_blamed_on_no_puzzle() {
        let slow_to_start = |part: Range<usize>| TIMEOUT / 5 + TIMEOUT / 100 * part.len() as u32;
        assert_eq!(find(1000, 0, slow_to_start).0, Finding::NoCulprit);
        let one_slow_puzzle = |part: Range<usize>| TIMEOUT / 2 * part.contains(&77).into();
        assert_eq!(find(1000, 0, one_slow_puzzle).0, Finding::NoCulprit);
    }

    #[test]
    fn a_solver_that_never_works_gets_two_runs() {
        assert_eq!(find(1000, 999, |_| Duration::MAX), (Finding::FailsOnAll([999, 0]), 2));
    }
}
