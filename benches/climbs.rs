//! The time that a climb takes for each puzzle, on one thread. Climbs differ widely, so each figure
//! is the mean of many. Every puzzle is checked before its time counts.

use std::ops::RangeInclusive;
use std::time::Instant;

use lanedoku::{Explainer, Generator, Measure, Sameness, duplicates, on_this_thread};

/// A measure, the values that are asked for, and the number of climbs.
const AIMS: [(Measure, RangeInclusive<u64>, u64); 6] = [
    (Measure::Clues, 19..=19, 200),
    (Measure::Clues, 18..=18, 100),
    (Measure::Clues, 17..=17, 100),
    (Measure::Depth, 2..=2, 30),
    (Measure::Se, 92..=u64::MAX, 20),
    (Measure::Se, 103..=u64::MAX, 20),
];

fn main() {
    for (measure, values, climbs) in AIMS {
        let generator = match measure {
            Measure::Clues => Generator::default().clues(values.clone()).climb(),
            _ => Generator::default().rated(measure, values.clone()).climb(),
        };
        let haul = generator.haul().expect("these aims are climbed to");
        let start = Instant::now();
        let made = on_this_thread(|| generator.make(1, 0..climbs * haul)).expect("it is in reach");
        let each = start.elapsed().as_secs_f64() / made.len() as f64;

        for rating in Explainer::default().se_limit(119).rate(&made, &[measure]) {
            let value = rating.ok().and_then(|rating| rating.get(measure));
            assert!(value.is_some_and(|value| values.contains(&value)), "{rating:?}");
        }
        assert!(!duplicates(&made, &[], Sameness::EquivalentSolution).contains(&true));
        let first = values.start();
        println!("{measure} from {first}: {:.2} ms a puzzle over {climbs} climbs", each * 1e3);
    }
}
