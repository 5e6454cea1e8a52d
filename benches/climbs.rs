//! The time that a climb takes for each puzzle, on one thread. Climbs differ widely, so each figure
//! is the mean of many. Every puzzle is checked before its time counts.

use std::time::Instant;

use lanedoku::{Generator, Measure, Sameness, duplicates, on_this_thread, rate};

/// A measure, the value that is asked for, and the number of climbs.
const AIMS: [(Measure, u64, u64); 5] = [
    (Measure::Clues, 19, 200),
    (Measure::Clues, 18, 100),
    (Measure::Clues, 17, 100),
    (Measure::Depth, 2, 30),
    (Measure::Se, 93, 10),
];

fn main() {
    for (measure, value, climbs) in AIMS {
        let generator = match measure {
            Measure::Clues => Generator::default().clues(value..=value),
            _ => Generator::default().rated(measure, value..=value),
        };
        let haul = generator.haul().expect("these aims are climbed to");
        let start = Instant::now();
        let made = on_this_thread(|| generator.make(1, 0..climbs * haul)).expect("it is in reach");
        let each = start.elapsed().as_secs_f64() / made.len() as f64;

        for rating in rate(&made, &[measure]) {
            assert_eq!(rating.map(|rating| rating.get(measure)), Ok(Some(value)));
        }
        let repeats = |puzzles| {
            let verdicts = duplicates(puzzles, &[], Sameness::EquivalentSolution);
            verdicts.into_iter().filter(|&is_repeat| is_repeat).count()
        };
        assert!(made.chunks(haul as usize).all(|climb| repeats(climb) == 0));
        println!(
            "{measure} {value}: {:.2} ms a puzzle over {climbs} climbs; {} of {} repeat another climb's solution",
            each * 1e3,
            repeats(&made),
            made.len()
        );
    }
}
