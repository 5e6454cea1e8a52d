use std::array::from_fn;

use super::*;
use crate::puzzle::random::Random;
use crate::puzzle::symmetry::random_symmetry;

/// The 1296 orders of nine lines that keep each group of three together.
fn line_orders() -> Vec<[usize; 9]> {
    const ORDERS: [[usize; 3]; 6] =
        [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
    let order = |index: usize| {
        let [groups, within @ ..] = [216, 36, 6, 1].map(|unit| ORDERS[index / unit % 6]);
        from_fn(|line| groups[line / 3] * 3 + within[line / 3][line % 3])
    };
    (0..1296).map(order).collect()
}

/// Tries every symmetry, and leaves one only when its first rows are already too large.
fn exhaustive(puzzle: &Puzzle) -> Puzzle {
    let orders = line_orders();
    let mut best = [9; 81];
    for (row_step, column_step) in [(9, 1), (1, 9)] {
        for columns in &orders {
            let mut too_large: &[usize] = &[9];
            for rows in &orders {
                if rows.iter().zip(too_large).all(|(a, b)| a == b) {
                    continue;
                }
                let (mut image, mut labels, mut labelled) = ([0; 81], [0; 10], 0);
                let mut is_smaller = false;
                for cell in 0..81 {
                    let source = rows[cell / 9] * row_step + columns[cell % 9] * column_step;
                    let digit = usize::from(puzzle.0[source]);
                    if digit != 0 && labels[digit] == 0 {
                        labelled += 1;
                        labels[digit] = labelled;
                    }
                    image[cell] = labels[digit];
                    is_smaller |= image[cell] < best[cell];
                    if !is_smaller && image[cell] > best[cell] {
                        too_large = &rows[..=cell / 9];
                        break;
                    }
                }
                if is_smaller {
                    best = image;
                }
            }
        }
    }
    Puzzle(best)
}

fn solved_grid(seed: u64) -> Puzzle {
    let puzzle = crate::generate(seed).next().expect("the series is endless");
    Puzzle(crate::solve(&puzzle).solution().expect("one solution").0)
}

fn thinned(mut grid: Puzzle, clues: usize, random: &mut Random) -> Puzzle {
    for &cell in &random.permutation::<81>()[clues..] {
        grid.0[usize::from(cell)] = 0;
    }
    grid
}

fn grid_of(digit: impl Fn(usize, usize) -> usize) -> Puzzle {
    Puzzle(from_fn(|cell| digit(cell / 9, cell % 9) as u8))
}

/// A solved grid with 648 automorphisms, the most that there can be.
fn most_symmetric() -> Puzzle {
    grid_of(|row, column| (column / 3 + row) % 3 * 3 + (column + row / 3) % 3 + 1)
}

#[test]
fn grids_of_every_density_match_the_exhaustive_search() {
    for clues in (3..=81).step_by(3).chain([80]) {
        let grid = thinned(solved_grid(clues as u64), clues, &mut Random::new(1, clues as u64));
        assert_eq!(canon(&grid), exhaustive(&grid), "{grid}");
    }
}

#[test]
fn clashing_grids_match_the_exhaustive_search() {
    for clues in (6..=81).step_by(5) {
        let mut random = Random::new(2, clues as u64);
        let digits = [2, 4, 9][clues % 3];
        let noise = Puzzle(from_fn(|_| random.below(digits) as u8 + 1));
        let grid = thinned(noise, clues, &mut random);
        assert_eq!(canon(&grid), exhaustive(&grid), "{grid}");
    }
}

#[test]
fn symmetric_grids_match_the_exhaustive_search() {
    let latin_square = grid_of(|row, column| (row + column) % 9 + 1);
    let diagonal = grid_of(|row, column| if row == column { row + 1 } else { 0 });
    let one_digit = Puzzle(most_symmetric().0.map(|digit| u8::from(digit == 1)));
    for grid in [most_symmetric(), latin_square, diagonal, one_digit] {
        assert_eq!(canon(&grid), exhaustive(&grid), "{grid}");
    }
}

#[test]
fn degenerate_grids_have_their_obvious_forms() {
    let cases = [
        (Puzzle::BLANK, Puzzle::BLANK),
        (grid_of(|row, column| 7 * usize::from(row + column == 0)), {
            grid_of(|row, column| usize::from(row + column == 16))
        }),
        (grid_of(|_, _| 5), grid_of(|_, _| 1)),
        (grid_of(|_, column| 9 - column), grid_of(|row, _| row + 1)),
    ];
    for (grid, form) in cases {
        assert_eq!(canon(&grid), form, "{grid}");
    }
}

#[test]
fn equivalent_grids_share_a_form() {
    let mut random = Random::new(3, 0);
    let mut grids = Vec::new();
    for full in [solved_grid(1), solved_grid(2), most_symmetric()] {
        for clues in 0..=81 {
            let mut grid = thinned(full, clues, &mut random);
            grids.push(grid);
            grid.0[random.below(81)] = random.below(9) as u8 + 1;
            grids.push(grid);
        }
    }
    let forms = canon_each(&grids);
    assert_eq!(canon_each(&forms), forms);
    for (grid, form) in grids.iter().zip(forms) {
        assert_eq!(canon(&random_symmetry(grid, &mut random)), form, "{grid}");
    }
}
