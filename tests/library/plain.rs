//! A plain solver that shares nothing with the engines, and into which faults can be planted.

use lanedoku::Puzzle;

type Grid = [u8; 81];

/// A cell and a digit.
type Choice = (usize, u8);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Solved(Grid),
    Multiple,
    Unsolvable,
    GaveUp,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    CluesUnchecked,
    /// Of rows (0), columns (1) or boxes (2).
    CluesUncheckedIn(usize),
    FullGridUnchecked,
    OnlyFullGridsChecked,
    FullGridRefused,
    EmptyGridRefused,
    FirstCellSkipped,
    LastCellSkipped,
    StopsAtFirstSolution,
    NeedsThreeSolutions,
    FewCluesMeanMultiple,
    ManyCluesMeanUnique,
    NeedsEighteenClues,
    /// It looks only at the cells that have a candidate.
    EmptyCellIgnored,
    /// It calls a grid multiple if singles stall on it and it has under 17 clues.
    SparseGridsUnsearched,
    /// It never nests one trial in another.
    OneLevelOfTrials,
    /// It has room for 20 guesses on its stack.
    ShortStack,
    /// It gives up after 1000 branch points.
    FewGuesses,
    /// It branches only on cells, never on the places of a digit, and so runs out of time.
    BranchesOnCells,
    /// It does that and checks no clue, trusting its search to refute a clash.
    ClashesLeftToSearch,
}

/// A sound search needs a small part of this on any case of the suite.
const MOST_BRANCH_POINTS: u32 = 20_000;

fn units_of(cell: usize) -> [usize; 3] {
    [cell / 9, 9 + cell % 9, 18 + cell / 27 * 3 + cell % 9 / 3]
}

fn clashes_in(grid: &Grid, kind: usize) -> bool {
    let clash = |a, b| grid[a] != 0 && grid[a] == grid[b] && units_of(a)[kind] == units_of(b)[kind];
    (0..81).any(|a| (0..a).any(|b| clash(a, b)))
}

/// For rows, columns and boxes, whether two clues clash in one.
pub fn clashes(grid: &Grid) -> [bool; 3] {
    [0, 1, 2].map(|kind| clashes_in(grid, kind))
}

/// A bit for each digit that each blank cell may take.
fn candidates(grid: &Grid) -> [u16; 81] {
    let mut taken = [0; 27];
    for (cell, digit) in grid.iter().enumerate() {
        units_of(cell).into_iter().for_each(|unit| taken[unit] |= 1 << digit);
    }
    std::array::from_fn(|cell| match grid[cell] {
        0 => units_of(cell).into_iter().fold(0x3fe, |free, unit| free & !taken[unit]),
        _ => 0,
    })
}

fn choices(marks: &[u16; 81], cells: impl Iterator<Item = usize>) -> impl Iterator<Item = Choice> {
    let digits = move |cell: usize| (1..=9).filter(move |digit| marks[cell] >> digit & 1 == 1);
    cells.flat_map(move |cell| digits(cell).map(move |digit| (cell, digit)))
}

/// The fewest choices of which one must hold, or `None` if there is no blank.
fn narrowest(grid: &Grid, marks: &[u16; 81], fault: Option<Fault>) -> Option<Vec<Choice>> {
    let is_seen = |&cell: &usize| match fault {
        Some(Fault::FirstCellSkipped) => cell != 0,
        Some(Fault::LastCellSkipped) => cell != 80,
        Some(Fault::EmptyCellIgnored) => marks[cell] != 0,
        _ => true,
    };
    let blanks = (0..81).filter(|&cell| grid[cell] == 0).filter(is_seen);
    let cell = blanks.min_by_key(|&cell| marks[cell].count_ones())?;
    let in_cell: Vec<_> = choices(marks, cell..cell + 1).collect();
    if in_cell.len() < 2 || fault == Some(Fault::EmptyCellIgnored) {
        return Some(in_cell);
    }
    // Placed digits count as too many places.
    let mut places = [[0; 10]; 27];
    for (cell, &digit) in grid.iter().enumerate() {
        units_of(cell).into_iter().for_each(|unit| places[unit][usize::from(digit)] += 10);
    }
    for (cell, digit) in choices(marks, 0..81) {
        units_of(cell).into_iter().for_each(|unit| places[unit][usize::from(digit)] += 1);
    }
    let pairs = (0..27).flat_map(|unit| (1..=9).map(move |digit| (unit, digit)));
    let (unit, digit) = pairs.min_by_key(|&(unit, digit)| places[unit][digit])?;
    let enough = match fault {
        Some(Fault::BranchesOnCells | Fault::ClashesLeftToSearch) => 2,
        _ => in_cell.len(),
    };
    if places[unit][digit] >= enough {
        return Some(in_cell);
    }
    let cells = (0..81).filter(|&cell| units_of(cell).contains(&unit));
    Some(choices(marks, cells).filter(|choice| usize::from(choice.1) == digit).collect())
}

fn with(mut grid: Grid, (cell, digit): Choice) -> Grid {
    grid[cell] = digit;
    grid
}

/// Where singles end if only the `allowed` candidates are used, or `None` if they fail.
fn after_singles(mut grid: Grid, allowed: &[u16; 81]) -> Option<Grid> {
    loop {
        let mut marks = candidates(&grid);
        marks.iter_mut().zip(allowed).for_each(|(digits, allowed)| *digits &= allowed);
        match narrowest(&grid, &marks, None).as_deref() {
            Some([]) => return None,
            Some(&[single]) => grid = with(grid, single),
            _ => return Some(grid),
        }
    }
}

pub fn singles_refute(puzzle: &Puzzle) -> bool {
    after_singles(puzzle.digits(), &[0x3fe; 81]).is_none()
}

/// Whether singles and one level of trials get stuck, as they do from depth 2 on.
pub fn outlasts_trials(puzzle: &Puzzle) -> bool {
    let (mut grid, mut allowed) = (puzzle.digits(), [0x3fe; 81]);
    loop {
        let Some(next) = after_singles(grid, &allowed) else { return false };
        let (marks, before) = (candidates(&next), allowed);
        grid = next;
        for (cell, digit) in choices(&marks, 0..81) {
            if allowed[cell] >> digit & 1 == 1
                && after_singles(with(grid, (cell, digit)), &allowed).is_none()
            {
                allowed[cell] &= !(1 << digit);
            }
        }
        if allowed == before {
            return grid.contains(&0);
        }
    }
}

struct Search {
    fault: Option<Fault>,
    wanted: usize,
    solutions: Vec<Grid>,
    branch_points: u32,
}

impl Search {
    /// `None` if it gives up.
    fn run(&mut self, grid: Grid, guesses: u32) -> Option<()> {
        let Some(choices) = narrowest(&grid, &candidates(&grid), self.fault) else {
            self.solutions.push(grid);
            return Some(());
        };
        let is_guess = u32::from(choices.len() > 1);
        self.branch_points += is_guess;
        let must_give_up = match self.fault {
            Some(Fault::ShortStack) => guesses > 20,
            Some(Fault::FewGuesses) => self.branch_points > 1000,
            _ => self.branch_points > MOST_BRANCH_POINTS,
        };
        if must_give_up {
            return None;
        }
        for choice in choices {
            if self.solutions.len() < self.wanted {
                self.run(with(grid, choice), guesses + is_guess)?;
            }
        }
        Some(())
    }
}

pub fn solve(puzzle: &Puzzle, fault: Option<Fault>) -> Verdict {
    let (grid, clues, has) = (puzzle.digits(), puzzle.clues(), |it| fault == Some(it));
    let is_checked = |kind| match fault {
        Some(Fault::CluesUnchecked | Fault::ClashesLeftToSearch) => false,
        Some(Fault::CluesUncheckedIn(other)) => kind != other,
        Some(Fault::FullGridUnchecked) => clues < 81,
        Some(Fault::OnlyFullGridsChecked) => clues == 81,
        _ => true,
    };
    if (0..3).any(|kind| is_checked(kind) && clashes_in(&grid, kind))
        || (has(Fault::FullGridRefused) && clues == 81)
        || (has(Fault::EmptyGridRefused) && clues == 0)
    {
        return Verdict::Unsolvable;
    }
    if (has(Fault::FewCluesMeanMultiple) && clues < 17)
        || (has(Fault::NeedsEighteenClues) && clues == 17)
        || (has(Fault::SparseGridsUnsearched) && clues < 17 && !singles_refute(puzzle))
    {
        return Verdict::Multiple;
    }
    let wanted = match fault {
        Some(Fault::StopsAtFirstSolution) => 1,
        Some(Fault::ManyCluesMeanUnique) if clues > 70 => 1,
        Some(Fault::NeedsThreeSolutions) => 3,
        _ => 2,
    };
    let mut search = Search { fault, wanted, solutions: Vec::new(), branch_points: 0 };
    let has_ended = search.run(grid, 0).is_some();
    match search.solutions[..] {
        _ if !has_ended => Verdict::GaveUp,
        [] => Verdict::Unsolvable,
        [_] if has(Fault::OneLevelOfTrials) && outlasts_trials(puzzle) => Verdict::GaveUp,
        [only] => Verdict::Solved(only),
        [first, _] if has(Fault::NeedsThreeSolutions) => Verdict::Solved(first),
        _ => Verdict::Multiple,
    }
}
