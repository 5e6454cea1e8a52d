use super::moves::{add_moves, candidates};
use super::*;
use crate::logic::Technique;
use crate::ops::difficulty::Difficulty;
use crate::ops::generate::minimal;
use crate::ops::rate::Measure;
use crate::puzzle::CELLS;
use crate::puzzle::check::has_clash;

fn climber(backend: Backend) -> Climber<'static> {
    Climber { backend, starts: None, watch: &|_, _| true }
}

/// The grids with one more clue and no clash.
fn with_any_clue(puzzle: &Puzzle) -> Vec<Puzzle> {
    let mut grids = Vec::new();
    for cell in (0..CELLS).filter(|&cell| puzzle.0[cell] == 0) {
        for digit in 1..=9 {
            let mut grid = *puzzle;
            grid.0[cell] = digit;
            grids.extend(Some(grid).filter(|grid| !has_clash(grid)));
        }
    }
    grids
}

#[test]
fn moves_are_the_grids_that_leave_few_enough_candidates() {
    for puzzle in minimal(Backend::fastest(), 1, 0..3) {
        assert_eq!(candidates(&puzzle) as usize, with_any_clue(&puzzle).len());
        for from in (0..CELLS).filter(|&cell| puzzle.0[cell] != 0) {
            let mut rest = puzzle;
            rest.0[from] = 0;
            let mut all = with_any_clue(&rest);
            all.retain(|grid| *grid != puzzle);
            let [every, some] = [1000, 0].map(|slack| {
                let mut moves = Vec::new();
                add_moves(&puzzle, from, slack, &mut moves);
                moves
            });
            assert_eq!(every, all);
            for grid in all {
                let gain = candidates(&grid) - candidates(&puzzle);
                assert!(if some.contains(&grid) { gain <= 10 } else { gain > 0 }, "{grid}");
            }
        }
    }
}

/// The suite and the manual count on this, and no seed could change it.
#[test]
fn the_usual_aims_pass_their_trials() {
    let mut by_technique = Difficulty::default();
    by_technique.add_technique(Technique::DynamicChainsPlus);
    for (clues, difficulty) in [
        (Some(17), Difficulty::default()),
        (None, Difficulty::at_least(Measure::Depth, 2)),
        (None, Difficulty::at_least(Measure::Search, 1000)),
        (None, Difficulty::at_least(Measure::Depth, 3)),
        (None, Difficulty::at_least(Measure::Se, 92)),
        (None, Difficulty::at_least(Measure::Se, 119)),
        (None, by_technique),
    ] {
        let aim = Aim { clues, symmetry: None, difficulty };
        assert_eq!(climber(Backend::fastest()).put_on_trial(&aim), Ok(()), "{aim:?}");
    }
}

#[test]
fn heights_are_the_same_on_every_engine() {
    let aim =
        Aim { clues: None, symmetry: None, difficulty: Difficulty::at_least(Measure::Depth, 3) };
    let hard = include_str!("../../../data/hard.txt").lines().take(30);
    let deep =
        Aim { clues: None, symmetry: None, difficulty: Difficulty::at_least(Measure::Depth, 2) };
    let mut puzzles = climber(Backend::fastest()).climb(&deep, 0, 0, 5).unwrap();
    puzzles.extend(hard.map(|line| line.parse::<Puzzle>().unwrap()));
    for puzzle in puzzles {
        let solution = crate::solve(&puzzle).solution().unwrap();
        let height = |backend| {
            Slope::towards(&aim, backend, &mut Random::new(0, 0))
                .standing(&puzzle, &solution)
                .height
        };
        assert_eq!(HashSet::<_>::from_iter(Backend::available().map(height)).len(), 1, "{puzzle}");
    }
}
