//! Gives a slow solver as many of a file's puzzles as fit in a time.

use anyhow::Result;

use crate::puzzle::random::Random;

/// The puzzles of the first run.
const FIRST_COUNT: usize = 10;

/// A short run says little about a long one, so the next has at most this many times the puzzles.
const MOST_GROWTH: f64 = 10.0;

/// Runs aim at this share of the budget, since they vary.
const AIM: f64 = 0.9;

/// How many of `all` puzzles fit in `budget` seconds. `time` runs the solver on so many.
pub fn fitting(
    all: usize,
    budget: f64,
    mut time: impl FnMut(usize) -> Result<f64>,
) -> Result<usize> {
    let mut count = FIRST_COUNT.min(all);
    loop {
        let seconds = time(count)?;
        let growth = (AIM * budget / seconds).min(MOST_GROWTH);
        let next = ((count as f64 * growth) as usize).clamp(1, all);
        if seconds > budget {
            return Ok(next);
        }
        if seconds >= budget / 2.0 || next <= count {
            return Ok(count);
        }
        count = next;
    }
}

/// The places of `count` puzzles among `all`: one from each of that many equal stretches. It is
/// drawn at random, since a fixed stride would see only some of the levels that take turns.
pub fn evenly_drawn(count: usize, all: usize) -> impl Iterator<Item = usize> {
    let start = move |stretch: usize| (stretch as u128 * all as u128 / count as u128) as usize;
    let mut random = Random::new(0, 0);
    (0..count).map(move |at| start(at) + random.below(start(at + 1) - start(at)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_solver_gets_about_what_fits_however_slowly_it_starts() {
        for (start, each) in [(0.0, 1e-3), (0.3, 1e-4), (0.0, 0.2), (0.001, 0.03)] {
            let time = |count: usize| start + each * count as f64;
            let count = fitting(1_000_000, 1.0, |count| Ok(time(count))).unwrap();
            assert!((0.5..=1.0).contains(&time(count)), "{count} at {each}");
        }
        assert_eq!(fitting(1_000_000, 1.0, |count| Ok(count as f64 * 1e-7)).unwrap(), 1_000_000);
        assert_eq!(fitting(5, 1.0, |count| Ok(count as f64 * 7.0)).unwrap(), 1);
    }

    #[test]
    fn a_sample_spans_the_file_and_every_turn() {
        let places = Vec::from_iter(evenly_drawn(100, 4000));
        assert!(places.iter().enumerate().all(|(at, place)| place / 40 == at));
        assert!((0..4).all(|turn| places.iter().filter(|&place| place % 4 == turn).count() > 10));
        assert!(evenly_drawn(7, 7).eq(0..7));
    }
}
