use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

use super::super::invariants::check_any_bytes;
use super::super::syntax::lines::{count_line_ends, lines};
use super::*;

/// Pieces from which every layout, and much nonsense, can be put together.
fn pieces() -> impl Strategy<Value = Vec<u8>> {
    let (puzzle, solution) = samples().swap_remove(0);
    let rows = rows_of(&puzzle).join("\n");
    let board = format!("{:?}", rows_of(&puzzle));
    let mut pieces: Vec<String> = vec![puzzle.clone(), puzzle + "\n", solution, rows, board];
    let small = "\n|\n|\r\n|\r|,|,|;|\t| |:|\"|\"|'|[|]|{|}|=|#|\\|puzzle|solution|1.3.5.7.9|12|\u{feff}|---";
    pieces.extend(small.split('|').map(String::from));
    vec(select(pieces), 0..60).prop_map(|pieces| pieces.concat().into_bytes())
}

proptest! {
    #![proptest_config(Config {
        cases: 2000,
        max_shrink_iters: 20,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn any_bytes_are_read_alike_in_any_chunks(bytes in prop_oneof![pieces(), vec(any::<u8>(), 0..300)]) {
        check_any_bytes(&bytes);
    }

    #[test]
    fn line_ends_are_counted_as_they_are_split(mut bytes in vec(select(b"\r\nx".to_vec()), 0..500)) {
        let ends = count_line_ends(&bytes);
        bytes.push(b'x');
        prop_assert_eq!(ends + 1, lines(&bytes).count() as u64);
    }
}
