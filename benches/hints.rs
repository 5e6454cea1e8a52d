//! The time of each hint over whole games, with and without marks.

use std::hint::black_box;
use std::time::{Duration, Instant};

use lanedoku::{Generator, Hint, Level, PencilMarks, Position, Puzzle};

const GAMES: usize = 500;

/// A hint's time is the least of this many, so that an interruption does not pass for a slow hint.
const RUNS: usize = 9;

fn time_of(position: &Position) -> Duration {
    let once = |_| {
        let start = Instant::now();
        let _ = black_box(lanedoku::hint(black_box(position)));
        start.elapsed()
    };
    (0..RUNS).map(once).min().expect("there is a run")
}

/// Plays to the end, and adds each hint's time.
fn play(mut position: Position, times: &mut Vec<Duration>) {
    while let Ok(hint @ Hint::Steps(_)) = lanedoku::hint(&position) {
        times.push(time_of(&position));
        position.follow(&hint);
    }
    let solution = lanedoku::solve(&position.puzzle()).solution().expect("it has one solution");
    assert_eq!(position.board(), Puzzle::from(solution), "hints end the game");
}

fn main() {
    println!("level       marks   hints  median µs  mean µs  99.9% µs  most µs");
    for level in [Level::Easy, Level::Hard, Level::Diabolical] {
        let puzzles =
            Generator::default().level(level).make(1, 0..GAMES as u64).expect("it is in reach");
        for has_marks in [true, false] {
            let mut times = Vec::new();
            for &puzzle in &puzzles {
                let bare = Position::from(puzzle);
                play(
                    if has_marks { bare.with_marks(PencilMarks::from(puzzle)) } else { bare },
                    &mut times,
                );
            }
            times.sort_unstable();
            let count = times.len();
            let mean = times.iter().sum::<Duration>() / count as u32;
            let [median, mean, high, most] =
                [times[count / 2], mean, times[count * 999 / 1000], times[count - 1]]
                    .map(|it| it.as_secs_f64() * 1e6);
            println!(
                "{level:11} {has_marks:5} {count:7} {median:10.1} {mean:8.1} {high:9.0} {most:8.0}"
            );
        }
    }
}
