//! Traces of a search, against a slow and obvious one.

use lanedoku::{Event, NoTrace, Puzzle, search_trace};

use crate::{AMBIGUOUS, MINIMAL, UNSOLVABLE, puzzles};

/// The cells of each row, column and box.
fn units() -> Vec<Vec<usize>> {
    let kinds: [fn(usize) -> usize; 3] = [|it| it / 9, |it| it % 9, |it| it / 27 * 3 + it % 9 / 3];
    let unit = |kind: fn(usize) -> usize, index| (0..81).filter(|&it| kind(it) == index).collect();
    kinds.into_iter().flat_map(|kind| (0..9).map(move |index| unit(kind, index))).collect()
}

/// Adds the events from this grid on, and says whether they end in a solution.
fn search(mut grid: [u8; 81], units: &[Vec<usize>], events: &mut Vec<Event>) -> bool {
    let triple = |cell: usize, digit| [cell as u8 / 9 + 1, cell as u8 % 9 + 1, digit];
    let mut digits = grid.map(|own| if own == 0 { Vec::from_iter(1..=9) } else { vec![own] });
    for unit in units {
        for &cell in unit.iter().filter(|&&cell| grid[cell] == 0) {
            digits[cell].retain(|&digit| unit.iter().all(|&other| grid[other] != digit));
        }
    }
    let places =
        |unit: &[usize], digit| unit.iter().filter(|&&it| digits[it].contains(&digit)).count();
    let lacks_a_digit = |unit: &Vec<usize>| (1..=9).any(|digit| places(unit, digit) == 0);
    if digits.iter().any(Vec::is_empty) || units.iter().any(lacks_a_digit) {
        return false;
    }
    let blanks = Vec::from_iter((0..81).filter(|&cell| grid[cell] == 0));
    for &cell in &blanks {
        for &digit in &digits[cell] {
            let is_hidden = |unit: &Vec<usize>| unit.contains(&cell) && places(unit, digit) == 1;
            if digits[cell].len() == 1 || units.iter().any(is_hidden) {
                events.push(Event::Place(triple(cell, digit)));
                grid[cell] = digit;
                return search(grid, units, events);
            }
        }
    }
    let Some(&cell) = blanks.iter().min_by_key(|&&cell| digits[cell].len()) else { return true };
    for &digit in &digits[cell] {
        events.push(Event::Guess(triple(cell, digit)));
        grid[cell] = digit;
        if search(grid, units, events) {
            return true;
        }
        events.push(Event::Back);
    }
    false
}

#[test]
fn traces_are_those_of_the_obvious_search() {
    let hard = include_str!("../../data/hard.txt");
    let mut grids = Vec::from_iter(
        [MINIMAL, AMBIGUOUS, UNSOLVABLE, hard]
            .iter()
            .flat_map(|it| puzzles(it).into_iter().take(20)),
    );
    grids.extend([Puzzle::BLANK, crate::solution_of(&grids[0]).into()]);
    let (units, traces) = (units(), search_trace(&grids, usize::MAX));
    for (grid, trace) in grids.iter().zip(&traces) {
        let mut events = Vec::new();
        let is_solved = search(grid.digits(), &units, &mut events);
        assert_eq!(*trace, is_solved.then_some(events).ok_or(NoTrace::Unsolvable), "{grid}");
    }
    let backs_twice = |events: &Vec<_>| events.windows(2).any(|it| it == [Event::Back; 2]);
    assert!(traces.iter().flatten().any(backs_twice));
}

#[test]
fn a_trace_may_have_exactly_as_many_events_as_are_allowed() {
    for puzzle in puzzles(MINIMAL).chunks(1).take(20) {
        let whole = search_trace(puzzle, usize::MAX);
        let length = whole[0].as_ref().unwrap().len();
        assert_eq!(search_trace(puzzle, length), whole);
        assert_eq!(search_trace(puzzle, length - 1), [Err(NoTrace::TooLong)]);
    }
}
