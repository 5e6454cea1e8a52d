//! Feeds any bytes to the readers. `docs/design.md` says how to run it.

#![no_main]

#[path = "../../tests/cli/changes/case.rs"]
#[allow(dead_code)]
mod case;

use lanedoku::__private::{check_any_bytes, read_puzzles};

/// Lets the bytes choose a layout, a size and one change, after which no puzzle may be lost.
fn check_one_change(data: &[u8]) {
    let mut numbers = data.as_chunks().0.iter().map(|&pair| usize::from(u16::from_le_bytes(pair)));
    let mut draw = |below: usize| numbers.next().unwrap_or(0) % below;
    let (size, keys) = (3 + draw(400), &["puzzle", "solution"][..1 + draw(2)]);
    let case = case::Case::new(size, keys, &mut draw);
    let verdict = match read_puzzles(case.text.as_bytes()) {
        Ok(read) => case.check(read.iter().map(|puzzle| puzzle.map(|it| it.to_string())).collect()),
        Err(message) => case.check_stop(&message),
    };
    assert_eq!(verdict, Ok(()), "{}", case.name);
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    check_any_bytes(data);
    // Such a case is far longer than most inputs.
    if data.len().is_multiple_of(16) {
        check_one_change(data);
    }
});
