//! `suite`: each case is what it says, and planted faults are caught.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use lanedoku::{Measure, Outcome, TestCase, count, rate, suite};

use crate::plain::{self, Fault, Verdict};

static CASES: LazyLock<Vec<TestCase>> = LazyLock::new(|| suite(1, 0..75));

fn expected(case: &TestCase) -> Verdict {
    match lanedoku::solve(&case.puzzle) {
        Outcome::Solved(solution) => Verdict::Solved(solution.digits()),
        Outcome::Multiple => Verdict::Multiple,
        _ => Verdict::Unsolvable,
    }
}

#[test]
fn a_sound_solver_passes() {
    for case in &*CASES {
        assert_eq!(plain::solve(&case.puzzle, None), expected(case), "{case:?}");
    }
}

#[test]
fn each_fault_is_caught_by_the_case_that_is_meant_for_it() {
    for (fault, trap) in [
        (Fault::ClashesLeftToSearch, "two clues that clash among few"),
        (Fault::CluesUnchecked, "a nearly full grid that breaks only rows"),
        (Fault::CluesUncheckedIn(0), "a nearly full grid that breaks only rows"),
        (Fault::CluesUncheckedIn(1), "a nearly full grid that breaks only columns"),
        (Fault::CluesUncheckedIn(2), "a nearly full grid that breaks only boxes"),
        (Fault::FullGridUnchecked, "a full grid that breaks only boxes"),
        (Fault::OnlyFullGridsChecked, "a nearly full grid that breaks only rows"),
        (Fault::FullGridRefused, "a full grid"),
        (Fault::EmptyGridRefused, "the empty grid"),
        (Fault::FirstCellSkipped, "one blank in the first cell"),
        (Fault::LastCellSkipped, "one blank in the last cell"),
        (Fault::StopsAtFirstSolution, "exactly two solutions with few clues"),
        (Fault::NeedsThreeSolutions, "exactly two solutions with few clues"),
        (Fault::ManyCluesMeanUnique, "exactly two solutions with four blanks"),
        (Fault::FewCluesMeanMultiple, "a digit with no place among few clues"),
        (Fault::NeedsEighteenClues, "the fewest clues that a puzzle can have"),
        (Fault::EmptyCellIgnored, "a cell with no digit among few clues"),
        (Fault::SparseGridsUnsearched, "a deep contradiction among few clues"),
        (Fault::BranchesOnCells, "a deep contradiction among few clues"),
        (Fault::OneLevelOfTrials, "trials within trials"),
        (Fault::ShortStack, "the empty grid"),
        (Fault::FewGuesses, "a long run of guesses"),
    ] {
        let mut traps = CASES.iter().filter(|case| case.tests == trap);
        let is_caught = traps.any(|case| plain::solve(&case.puzzle, Some(fault)) != expected(case));
        assert!(is_caught, "{fault:?} got past {trap}");
    }
}

#[test]
fn each_case_is_what_its_words_say() {
    for case @ TestCase { puzzle, tests, .. } in &*CASES {
        let says = |words| tests.contains(words);
        let clashes = plain::clashes(&puzzle.digits());
        let is_contradictory = says("with no") || says("contradiction");
        let solutions = match () {
            () if says("breaks") || says("clash") || is_contradictory => 0..=0,
            () if says("two solutions") => 2..=2,
            () if says("empty") || says("short of") => 2..=3,
            () => 1..=1,
        };
        assert!(solutions.contains(&count(puzzle, 3)), "{case:?}");
        if !says("clash") {
            assert_eq!(clashes, ["only rows", "only columns", "only boxes"].map(says), "{case:?}");
        }
        if is_contradictory {
            assert_eq!(puzzle.clues() < 17, says("few"), "{case:?}");
            assert_eq!(plain::singles_refute(puzzle), !says("deep"), "{case:?}");
        }
        if says("guesses") {
            assert!(
                rate(&[*puzzle], &[Measure::Search])[0].unwrap().search >= Some(1000),
                "{case:?}"
            );
        }
        if says("row order") {
            assert!(crate::solution_of(puzzle).to_string().starts_with("987654321"), "{case:?}");
            assert!(puzzle.digits()[..6] == [0; 6] && puzzle.clues() == 17, "{case:?}");
        }
    }
}

#[test]
fn cases_take_turns_and_depend_only_on_their_numbers() {
    for run in CASES.windows(25) {
        assert_eq!(BTreeSet::from_iter(run.iter().map(|case| case.tests)).len(), 25);
    }
    assert_eq!(suite(1, 30..50), CASES[30..50]);
}
