//! Asks one question about each puzzle of a slice, on the calling thread.

use super::bulk;
use super::engine::{Engine, Goal};
use super::query::{ALL_DIGITS, Feed, Found, Marks, Query, Tag, candidates_of};
use crate::puzzle::{CELLS, Digits, Puzzle};

/// Either kind of puzzle, as clues and the pencil marks that narrow them.
trait Start {
    fn clues(&self) -> &Puzzle;
    fn marks(&self) -> Option<&Marks>;
    /// Both in one.
    fn to_marks(&self) -> Marks;
}

impl Start for Puzzle {
    fn clues(&self) -> &Puzzle {
        self
    }

    fn marks(&self) -> Option<&Marks> {
        None
    }

    #[inline(always)]
    fn to_marks(&self) -> Marks {
        let mut marks = [0; CELLS];
        for (cell, &digit) in marks.iter_mut().zip(&self.0) {
            *cell = candidates_of(digit);
        }
        marks
    }
}

impl Start for Marks {
    fn clues(&self) -> &Puzzle {
        &Puzzle::BLANK
    }

    fn marks(&self) -> Option<&Marks> {
        Some(self)
    }

    fn to_marks(&self) -> Marks {
        self.map(|digits| digits & ALL_DIGITS)
    }
}

/// The sinks are trait objects so that the engines are compiled once for all callers.
struct Slice<'a, S, const LISTS: bool> {
    starts: &'a [S],
    next: usize,
    limit: u64,
    answer: Answer<'a>,
    list: &'a mut dyn FnMut(usize, &Digits),
}

impl<S: Start, const LISTS: bool> Feed for Slice<'_, S, LISTS> {
    const LISTS: bool = LISTS;

    #[inline(always)]
    fn pull(&mut self) -> Option<(Tag, Query<'_>)> {
        let (index, start) = (self.next, self.starts.get(self.next)?);
        self.next += 1;
        Some((index as Tag, Query::new(start.clues(), self.limit)))
    }

    #[inline(always)]
    fn push(&mut self, tag: Tag, found: &Found) {
        (self.answer)(tag as usize, found);
    }

    #[inline(always)]
    fn marks(&self, tag: Tag) -> Option<&Marks> {
        self.starts.get(tag as usize)?.marks()
    }

    #[inline(always)]
    fn list(&mut self, tag: Tag, solution: &Digits) {
        if LISTS {
            (self.list)(tag as usize, solution);
        }
    }
}

type Answer<'a> = &'a mut dyn FnMut(usize, &Found);

/// Picks the way to answer that suits the goal and the number of puzzles.
fn solve<S: Start>(engine: Engine, goal: Goal, starts: &[S], answer: Answer<'_>) {
    match goal {
        _ if matches!(engine, Engine::Backtrack) => search(engine, goal, starts, answer),
        Goal::Count(limit @ bulk::LOWEST_LIMIT..) => count_in_bulk(engine, limit, starts, answer),
        Goal::Count(limit) if starts.len() == 1 => {
            match engine.try_solo(|| starts[0].to_marks(), limit) {
                Some(found) => answer(0, &found),
                None => search(engine, goal, starts, answer),
            }
        }
        _ => search(engine, goal, starts, answer),
    }
}

fn search<S: Start>(engine: Engine, goal: Goal, starts: &[S], answer: Answer<'_>) {
    let (limit, list) = (goal.limit(), &mut |_, _: &Digits| {});
    goal.pursue(engine, &mut Slice::<S, false> { starts, next: 0, limit, answer, list });
}

fn count_in_bulk<S: Start>(engine: Engine, limit: u64, starts: &[S], answer: Answer<'_>) {
    let mut large = Vec::new();
    let mut sort = |index, found: &Found| match found.solutions {
        bulk::LANE_LIMIT => large.push((index, *found)),
        _ => answer(index, found),
    };
    search(engine, Goal::Count(bulk::LANE_LIMIT), starts, &mut sort);
    for (index, found) in large {
        let solutions = bulk::count(engine, starts[index].to_marks(), limit);
        answer(index, &Found { solutions, ..found });
    }
}

fn list<S: Start>(engine: Engine, limit: u64, starts: &[S], list: &mut dyn FnMut(usize, &Digits)) {
    if limit > 0 {
        let answer = &mut |_, _: &Found| {};
        engine.run(&mut Slice::<S, true> { starts, next: 0, limit, answer, list });
    }
}

/// Gives `sink` each puzzle's index and answer, in any order.
pub fn solve_each(
    engine: Engine,
    goal: Goal,
    puzzles: &[Puzzle],
    mut sink: impl FnMut(usize, &Found),
) {
    if let Goal::Count(limit) = goal
        && let Some(left) = engine.try_sliced(puzzles, limit, &mut sink)
    {
        let others: Vec<_> = left.iter().map(|&index| puzzles[index]).collect();
        return solve(engine, goal, &others, &mut |index, found| sink(left[index], found));
    }
    solve(engine, goal, puzzles, &mut sink);
}

/// [`solve_each`] for pencil-mark puzzles.
pub fn solve_marks_each(
    engine: Engine,
    goal: Goal,
    puzzles: &[Marks],
    mut sink: impl FnMut(usize, &Found),
) {
    solve(engine, goal, puzzles, &mut sink);
}

/// Gives `sink` every solution with its puzzle's index, in any order. Of a puzzle that has more
/// than `limit`, it gets that many; which ones depends on the engine and the batch.
pub fn list_each(
    engine: Engine,
    limit: u64,
    puzzles: &[Puzzle],
    mut sink: impl FnMut(usize, &Digits),
) {
    list(engine, limit, puzzles, &mut sink);
}

/// [`list_each`] for pencil-mark puzzles.
pub fn list_marks_each(
    engine: Engine,
    limit: u64,
    puzzles: &[Marks],
    mut sink: impl FnMut(usize, &Digits),
) {
    list(engine, limit, puzzles, &mut sink);
}
