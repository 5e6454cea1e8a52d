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

#[test]
fn a_file_that_changes_ends_the_records_with_an_error() {
    let path = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("changing.txt");
    let [old, new] = [0, 1].map(|at| puzzles(MINIMAL)[at]);
    for (copies, cause) in [(10, "its size changed"), (50_000, "it was modified")] {
        std::fs::write(&path, format!("{old}\n").repeat(50_000)).unwrap();
        // A coarse clock could otherwise give the change the same time.
        let file = std::fs::File::options().write(true).open(&path).unwrap();
        file.set_modified(std::time::UNIX_EPOCH).unwrap();
        let mut records = files::read(&path).unwrap();
        records.next().unwrap().unwrap();
        std::fs::write(&path, format!("{new}\n").repeat(copies)).unwrap();
        let mut rest: Vec<_> = records.collect();
        assert!(rest.pop().unwrap().unwrap_err().to_string().contains(cause));
        assert!(rest.into_iter().all(|record| record.unwrap().puzzle == Ok(Given::Grid(old))));
    }
}

#[test]
fn only_a_strict_verifier_refuses_a_verdict_in_plain_words() {
    let words = files::FieldReader::default().answer(files::Field::Text(b"There are 2 solutions."));
    let (batch, answers) = (&puzzles(crate::AMBIGUOUS)[..1], [words]);
    for is_strict in [false, true] {
        let verifier = lanedoku::Verifier::default().strict(is_strict);
        assert_eq!(verifier.verify(batch, &answers)[0].is_right(), !is_strict);
    }
}
