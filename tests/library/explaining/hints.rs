//! Whole games that are played by hints, against the same checker.

use std::collections::{BTreeSet, HashSet};
use std::panic::catch_unwind;

use lanedoku::Technique::{self, *};
use lanedoku::{
    Generator, Hint, Hinter, Level, Measure, MistakeKind, Outcome, PencilMarks, Position, Puzzle,
    Step, augment, generate, hint, rate,
};

use super::grid::{Candidate, Grid, all_cells};
use super::{FAMOUS, prove, rare};
use crate::solution_of;

/// The techniques that only hints use.
pub const PLAYERS: [Technique; 12] = [
    Skyscraper,
    TwoStringKite,
    TurbotFish,
    EmptyRectangle,
    WWing,
    FinnedXWing,
    FinnedSwordfish,
    HiddenRectangle,
    AvoidableRectangle,
    RemotePair,
    XyChain,
    AlsXz,
];

fn index(row: u8, column: u8) -> usize {
    usize::from(row * 9 + column - 10)
}

/// A position's candidates, worked out plainly.
fn grid_of(position: &Position) -> Grid {
    let mut grid = Grid::new(&position.board());
    if let Some(marks) = position.marks() {
        let has_marks = |cell| (1..=9).any(|digit| marks.allows(cell, digit));
        grid.0.retain(|&[row, column, it]| {
            marks.allows(index(row, column), it) || !has_marks(index(row, column))
        });
    }
    grid
}

/// Proves a step on this grid, or on the earlier position that it comes with.
fn prove_in(position: &Position, grid: &Grid, step: &Step) {
    assert!(step.place.iter().chain(&step.remove).all(|it| grid.0.contains(it)), "it is not new");
    if let Some(earlier) = &step.position {
        assert!(earlier.puzzle() == position.puzzle() && grid.0.is_subset(&grid_of(earlier).0));
        return prove(&grid_of(earlier), step);
    }
    for &[row, column] in step.cells.iter().filter(|_| step.technique == AvoidableRectangle) {
        let digit = position.board()[index(row, column)];
        assert!(
            position.puzzle()[index(row, column)] == 0
                && (digit == 0 || step.digits.contains(&digit))
        );
    }
    prove(grid, step);
}

/// Whether each step follows from those before it.
fn is_proof<'a>(position: &Position, steps: impl IntoIterator<Item = &'a Step>) -> bool {
    let mut grid = grid_of(position);
    steps.into_iter().all(|step| {
        let is_true = catch_unwind(|| prove_in(position, &grid, step)).is_ok();
        grid = grid.without(step.remove.clone());
        is_true
    })
}

/// A player who keeps a game without the library's help.
struct Player {
    puzzle: Puzzle,
    solution: [u8; 81],
    board: [u8; 81],
    marks: Option<[BTreeSet<u8>; 81]>,
    random: u64,
}

impl Player {
    fn new(puzzle: Puzzle, has_marks: bool, seed: u64) -> Self {
        let marks = has_marks.then(|| std::array::from_fn(|_| BTreeSet::new()));
        Self {
            puzzle,
            solution: solution_of(&puzzle).digits(),
            board: puzzle.digits(),
            marks,
            random: seed,
        }
    }

    fn below(&mut self, end: usize) -> usize {
        self.random =
            self.random.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (self.random >> 33) as usize % end
    }

    fn position(&self) -> Position {
        let position =
            Position::from(self.puzzle).with_board(self.board.try_into().unwrap()).unwrap();
        let Some(cells) = &self.marks else { return position };
        let mut marks = PencilMarks::from(Puzzle::BLANK);
        for (cell, digits) in cells.iter().enumerate() {
            (1..=9).filter(|it| !digits.contains(it)).for_each(|it| marks.rule_out(cell, it));
        }
        position.with_marks(marks)
    }

    /// A cell without marks gets all nine first.
    fn rub_out(&mut self, cell: usize, digit: u8) {
        if let Some(marks) = &mut self.marks {
            if marks[cell].is_empty() {
                marks[cell].extend(1..=9);
            }
            marks[cell].remove(&digit);
        }
    }

    /// Now and then fills a cell or rubs out a mark unaided, rightly or wrongly.
    fn wander(&mut self) {
        let (cell, digit) = (self.below(81), self.below(9) as u8 + 1);
        match self.below(12) {
            _ if self.board[cell] != 0 => {}
            0 => self.board[cell] = self.solution[cell],
            1 => self.board[cell] = digit,
            2 => self.rub_out(cell, self.solution[cell]),
            3..8 => self.rub_out(cell, digit),
            _ => {}
        }
    }

    fn mistakes(&self) -> Vec<(Candidate, MistakeKind)> {
        let at = |[row, column]: [u8; 2]| {
            let (digit, truth) =
                (self.board[index(row, column)], self.solution[index(row, column)]);
            if digit != 0 {
                return (digit != truth).then_some(([row, column, digit], MistakeKind::WrongDigit));
            }
            let marks = &self.marks.as_ref()?[index(row, column)];
            (!marks.is_empty() && !marks.contains(&truth))
                .then_some(([row, column, truth], MistakeKind::MissingMark))
        };
        all_cells().filter_map(at).collect()
    }

    /// Checks one hint and obeys it. Gives its steps, or `None` at the end of the game.
    fn obey(&mut self) -> Option<Vec<Step>> {
        let (position, mistakes) = (self.position(), self.mistakes());
        let hint = hint(&position).unwrap();
        let named = hint.mistakes().iter().map(|it| ([it.cell[0], it.cell[1], it.digit], it.kind));
        assert_eq!(Vec::from_iter(named), mistakes);
        assert_eq!(hint == Hint::Complete, self.board == self.solution);
        for ([row, column, digit], kind) in mistakes {
            match &mut self.marks {
                Some(marks) if kind == MistakeKind::MissingMark => {
                    _ = marks[index(row, column)].insert(digit)
                }
                _ => self.board[index(row, column)] = 0,
            }
        }
        if let Hint::Steps(steps) = &hint {
            self.check(&position, steps);
        }
        for step in hint.steps() {
            step.remove.iter().for_each(|it| self.rub_out(index(it[0], it[1]), it[2]));
            step.place.iter().for_each(|it| self.board[index(it[0], it[1])] = it[2]);
        }
        (hint != Hint::Complete).then(|| hint.steps().to_vec())
    }

    fn check(&self, position: &Position, steps: &[Step]) {
        let is_true = |it: &Candidate| self.solution[index(it[0], it[1])] == it[2];
        assert!(
            steps.iter().all(|it| it.place.iter().all(is_true) && !it.remove.iter().any(is_true))
        );
        assert!(is_proof(position, steps), "{position:?}: {steps:?}");
        let (last, others) = steps.split_last().unwrap();
        assert!(if self.marks.is_some() { others.is_empty() } else { !last.place.is_empty() });
        for dropped in others {
            let rest = steps.iter().filter(|&step| step != dropped);
            // A step on an earlier position is proved there, whatever comes before it.
            let is_needed =
                steps.iter().any(|it| it.position.is_some()) || !is_proof(position, rest);
            assert!(dropped.place.is_empty() && is_needed, "{position:?}: {dropped:?}");
        }
    }
}

/// Plays each puzzle to the end with marks and without, and gives every step.
fn play(puzzles: &[Puzzle]) -> Vec<Step> {
    let mut steps = Vec::new();
    for (seed, &puzzle) in (0..).zip(puzzles) {
        for has_marks in [true, false] {
            let (mut player, mut turns) = (Player::new(puzzle, has_marks, seed), 0..1000);
            while let Some(hint) = player.obey() {
                assert!(turns.next().is_some(), "{puzzle} does not end");
                steps.extend(hint);
                player.wander();
            }
        }
    }
    steps
}

fn of_level(level: Level, count: u64) -> Vec<Puzzle> {
    Generator::default().level(level).make(27, 0..count).unwrap()
}

#[test]
fn games_of_the_lower_levels_end_without_a_chain() {
    let deadly = Generator::default().rated(Measure::Se, 45..=49).make(27, 0..25).unwrap();
    let levels = [of_level(Level::Easy, 3), of_level(Level::Medium, 3), of_level(Level::Hard, 15)];
    for step in play(&[levels.concat(), deadly].concat()) {
        assert!(step.se < 50 && step.chains.is_empty(), "{}", step.text);
    }
}

#[test]
fn games_of_the_higher_levels_end() {
    let puzzles = [of_level(Level::Diabolical, 15), rare(), vec![FAMOUS[0].0.parse().unwrap()]];
    let used: HashSet<_> = play(&puzzles.concat()).iter().map(|step| step.technique).collect();
    assert!(
        used.is_superset(&[Skyscraper, XyChain, AlsXz, ForcingChain, DynamicChains].into()),
        "{used:?}"
    );
}

/// Hard puzzles that need a deadly pattern, each with one more true digit, in every way.
#[test]
fn no_true_digit_leaves_a_hard_puzzle_needing_a_chain() {
    let (puzzles, mut hidden) = (augment(&rare()[..7], 1, 3), 0);
    for (puzzle, rating) in puzzles.iter().zip(rate(&puzzles, &[Measure::Level])) {
        assert_eq!(rating.unwrap().level, Some(Level::Hard));
        for cell in (0..81).filter(|&cell| puzzle[cell] == 0) {
            let mut player = Player::new(*puzzle, cell % 2 == 0, 0);
            player.board[cell] = player.solution[cell];
            let mut position = player.position();
            while let Ok(next @ Hint::Steps(_)) = hint(&position) {
                assert!(next.steps().iter().all(|step| step.se < 50 && step.chains.is_empty()));
                if next.steps().iter().any(|step| step.position.is_some()) {
                    assert!(is_proof(&position, next.steps()), "{position:?}");
                    hidden += 1;
                }
                position.follow(&next);
            }
            assert_eq!(position.board().digits(), player.solution);
        }
    }
    assert!(hidden > 0, "no pattern was hidden");
}

/// The positions of games with marks that need more than a single.
fn stuck_positions(puzzles: &[Puzzle]) -> Vec<Position> {
    let mut positions = Vec::new();
    for &puzzle in puzzles {
        let mut position = Position::from(puzzle).with_marks(puzzle.into());
        while let Ok(next @ Hint::Steps(_)) = hint(&position) {
            positions.extend((next.steps()[0].se > 25).then_some(position));
            position.follow(&next);
        }
    }
    positions
}

/// Checks every instance of a technique, and gives them.
fn instances(position: &Position, technique: Technique) -> Vec<Step> {
    let hinter = Hinter::default().technique(technique);
    let [first, all] = [hinter, hinter.all()].map(|it| it.hint(position).unwrap().steps().to_vec());
    assert_eq!(first[..], all[..all.len().min(1)]);
    let results: HashSet<_> = all.iter().map(|step| (&step.place, &step.remove)).collect();
    assert_eq!(results.len(), all.len());
    for step in all.iter().step_by(all.len() / 4 + 1) {
        assert!(
            step.technique == technique && is_proof(position, [step]),
            "{position:?}: {step:?}"
        );
    }
    all
}

#[test]
fn each_technique_of_the_players_is_found_and_proved_and_a_changed_step_is_refused() {
    let positions = stuck_positions(&[rare(), of_level(Level::Diabolical, 30)].concat());
    for technique in PLAYERS {
        let found = positions.iter().filter_map(|it| Some((it, instances(it, technique).pop()?)));
        let found: Vec<_> = found.take(12).collect();
        assert!(!found.is_empty(), "{technique}");
        for (position, mut step) in found {
            let [row, column, _] = step.remove[0];
            step.remove[0][2] = solution_of(&position.puzzle())[index(row, column)];
            assert!(!is_proof(position, [&step]), "{technique}");
        }
    }
}

#[test]
fn any_technique_can_be_asked_for_while_easier_ones_are_left() {
    let stuck = stuck_positions(&rare()[15..]).into_iter().step_by(40);
    let positions: Vec<_> = generate(8).take(2).map(Position::from).chain(stuck).collect();
    let has_instance = |&&technique: &&Technique| {
        // Trials find hundreds of long steps on any grid.
        let is_trial = matches!(technique, DynamicChains | DynamicChainsPlus | NestedChains);
        let positions = if is_trial { &positions[positions.len() - 1..] } else { &positions[..] };
        positions.iter().filter(|it| !instances(it, technique).is_empty()).count() > 0
    };
    let found: Vec<_> = Technique::ALL.iter().filter(has_instance).collect();
    assert!(found.len() > 30, "{found:?}");
}

#[test]
fn a_naked_single_comes_before_a_direct_technique() {
    let only = |technique, position: &Position| {
        !Hinter::default().technique(technique).hint(position).unwrap().steps().is_empty()
    };
    let mut choices = 0;
    for puzzle in of_level(Level::Medium, 30) {
        let mut position = Position::from(puzzle);
        while let Ok(next @ Hint::Steps(_)) = hint(&position) {
            if next.steps()[0].se > 15 && only(NakedSingle, &position) {
                assert_eq!(next.steps()[0].technique, NakedSingle);
                choices += usize::from(only(DirectHiddenPair, &position));
            }
            position.follow(&next);
        }
    }
    assert!(choices > 0);
}

#[test]
fn following_a_hint_mends_mistakes() {
    let mut player = Player::new(rare()[0], true, 0);
    player.board[0] = player.solution[0] % 9 + 1;
    player.rub_out(1, player.solution[1]);
    let mut position = player.position();
    let mistakes = hint(&position).unwrap();
    assert_eq!((mistakes.status(), mistakes.mistakes().len()), ("mistake", 2));
    position.follow(&mistakes);
    assert_eq!((position.board(), hint(&position).unwrap().status()), (rare()[0], "hint"));
}

#[test]
fn only_givens_with_one_solution_get_hints() {
    let clashing: Puzzle = format!("{:.<81}", "11").parse().unwrap();
    assert_eq!(hint(&clashing.into()), Err(Outcome::Unsolvable));
    let solved = Position::from(Puzzle::BLANK).with_board(solution_of(&rare()[0]).into()).unwrap();
    assert_eq!(hint(&solved), Err(Outcome::Multiple));
}

#[test]
fn a_technique_of_the_players_is_never_a_puzzle_s_hardest() {
    let error = Generator::default().technique(Skyscraper).make(1, 0..1).unwrap_err();
    assert!(error.to_string().contains("only hints use"), "{error}");
}
