//! *Effort* stands in for time, on which no seed may rest. Solving one neighbour is one unit, about a
//! third of a microsecond.

/// One level of trials on a puzzle.
pub const TRIALS: u64 = 60;

/// Two levels.
pub const NESTED_TRIALS: u64 = 1000;

/// Working out a rating of so many tenths.
pub fn of_rating(rating: u64) -> u64 {
    match rating {
        ..=44 => TRIALS,
        45..=89 => 600,
        90..=94 => 5000,
        95.. => 20_000,
    }
}
