//! Reading files.

use lanedoku::files::{self, Given, Record};

use crate::{MINIMAL, puzzles, solution_of};

#[test]
fn a_damaged_record_keeps_its_place_and_each_has_its_answer() {
    let batch = &puzzles(MINIMAL)[..5];
    let mut rows: Vec<_> = batch.iter().map(|it| format!("{it},{}\n", solution_of(it))).collect();
    rows[2].remove(0);
    let path = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("damaged.csv");
    std::fs::write(&path, format!("puzzle,solution\n{}", rows.concat())).unwrap();

    let records: Vec<Record> = files::read(&path).unwrap().map(Result::unwrap).collect();
    assert_eq!(Vec::from_iter(records.iter().map(|record| record.line)), [2, 3, 4, 5, 6]);
    assert!(records[2].puzzle.as_ref().unwrap_err().to_string().contains("damaged.csv:4: "));
    for at in [0, 1, 3, 4] {
        assert_eq!(records[at].puzzle, Ok(Given::Grid(batch[at])));
        assert_eq!(records[at].answer, Some(solution_of(&batch[at]).into()));
    }
}

#[test]
fn a_missing_file_has_the_error_of_the_system() {
    let error = files::read("no-such-file.txt").unwrap_err();
    assert_eq!(error.io_error().unwrap().kind(), std::io::ErrorKind::NotFound);
}
