//! Proves a step of one of the players' techniques from the reasons that it gives.

use lanedoku::Technique::{self, *};
use lanedoku::{Step, Unit};

use super::grid::*;
use super::patterns::{impossible, those};

fn cells_of(candidates: &[Candidate]) -> Vec<Cell> {
    let mut cells: Vec<_> = candidates.iter().copied().map(cell_of).collect();
    cells.sort_unstable();
    cells.dedup();
    cells
}

/// The unit in which a link is all of a digit's places, or `None` if it is all of a cell's digits.
fn units_of_link(grid: &Grid, link: &[Vec<Candidate>; 2]) -> Vec<Option<Unit>> {
    let mut members = link.concat();
    members.sort_unstable();
    let mut units: Vec<_> =
        all_units().filter(|&it| grid.in_unit(it, members[0][2]) == members).map(Some).collect();
    units.extend((grid.in_cell(cell_of(members[0])) == members).then_some(None));
    assert!(!units.is_empty() && link.iter().all(|side| !side.is_empty()), "a link is not strong");
    units
}

/// Proves the links, and that they have the shape that `name` says. Gives what they remove.
pub fn links(grid: &Grid, step: &Step, name: Technique) -> Vec<Candidate> {
    let units: Vec<_> = step.links.iter().map(|link| units_of_link(grid, link)).collect();
    for pair in step.links.windows(2) {
        assert!(pair[0][1].iter().all(|&a| pair[1][0].iter().all(|&b| clash(a, b))));
    }
    // A letter for each kind of group that a link is: a row, a column, a box or a cell.
    let is = |at: usize, kinds: &str| {
        units[at].iter().any(|unit| match unit {
            Some(Unit::Row(_)) => kinds.contains('r'),
            Some(Unit::Column(_)) => kinds.contains('c'),
            Some(_) => kinds.contains('b'),
            None => kinds.contains('.'),
        })
    };
    let has_shape =
        |shape: &[&str]| shape.len() == units.len() && (0..shape.len()).all(|at| is(at, shape[at]));
    let sides: Vec<_> = step.links.iter().flatten().collect();
    let digits: std::collections::BTreeSet<_> =
        sides.iter().copied().flatten().map(|it| it[2]).collect();
    assert!(name == EmptyRectangle || sides.iter().all(|side| side.len() == 1));
    assert!(match name {
        Skyscraper => digits.len() == 1 && (has_shape(&["r", "r"]) || has_shape(&["c", "c"])),
        TwoStringKite => digits.len() == 1 && (has_shape(&["r", "c"]) || has_shape(&["c", "r"])),
        TurbotFish => digits.len() == 1 && has_shape(&["rcb", "rcb"]),
        EmptyRectangle => digits.len() == 1 && has_shape(&["b", "rc"]),
        WWing => digits.len() == 2 && has_shape(&[".", "rcb", "."]),
        RemotePair => digits.len() == 2 && has_shape(&vec!["."; units.len().max(4)]),
        XyChain => has_shape(&vec!["."; units.len().max(3)]),
        other => panic!("{other} has no links"),
    });
    let clashes = |side: &[Candidate], it| side.iter().all(|&end| clash(end, it));
    // Of any first side and any second side from there on, one is true. In a remote pair the same
    // holds from the other end.
    let is_removed = |it| match name {
        RemotePair => {
            [0, 1].iter().all(|&half| step.links.iter().any(|link| clashes(&link[half], it)))
        }
        _ => clashes(sides[0], it) && clashes(sides[sides.len() - 1], it),
    };
    grid.0.iter().copied().filter(|&it| is_removed(it)).collect()
}

/// Without its fin it is a fish, and each removal sees the whole fin.
pub fn finned(grid: &Grid, step: &Step, size: usize) -> Vec<Candidate> {
    let fin = &step.helpers;
    assert!(!fin.is_empty() && fin.iter().all(|it| grid.0.contains(it)));
    let removable = super::patterns::fish(&grid.without(fin.clone()), &step.units, step, size);
    removable.into_iter().filter(|&it| fin.iter().all(|&own| clash(own, it))).collect()
}

pub fn almost_locked(grid: &Grid, step: &Step) -> Vec<Candidate> {
    let mut second = cells_of(&step.helpers);
    second.retain(|cell| !step.cells.contains(cell));
    let sets = [step.cells.clone(), second];
    for cells in &sets {
        assert!(all_units().any(|unit| cells.iter().all(|&cell| is_in(unit, cell))));
        let is_held =
            |&digit: &u8| !those(grid, |cell, it| it == digit && cells.contains(&cell)).is_empty();
        assert_eq!((1..=9).filter(is_held).count(), cells.len() + 1);
    }
    for &digit in &step.digits {
        let [a, b] = sets
            .each_ref()
            .map(|cells| those(grid, |cell, it| it == digit && cells.contains(&cell)));
        assert!(
            !a.is_empty() && !b.is_empty() && a.iter().all(|&a| b.iter().all(|&b| clash(a, b)))
        );
    }
    let mut cells = sets.concat();
    cells.sort_unstable();
    cells.dedup();
    impossible(grid, step, &cells)
}

/// With the removed digit in its corner, the lines' other digit and the far corner make it deadly.
pub fn hidden_rectangle(grid: &Grid, step: &Step) -> Vec<Candidate> {
    let ([removed], [a, b]) = (&step.remove[..], &step.digits[..]) else { panic!() };
    assert!(
        step.cells.len() == 4
            && super::patterns::is_loop(&step.cells)
            && [a, b].contains(&&removed[2])
    );
    assert!(step.cells.contains(&cell_of(*removed)) && step.units.len() == 2);
    let mut after = grid.clone();
    after.place(*removed);
    let mut filled = vec![cell_of(*removed)];
    for &unit in &step.units {
        let [forced] = after.in_unit(unit, a + b - removed[2])[..] else {
            panic!("no strong link")
        };
        after.place(forced);
        filled.push(cell_of(forced));
    }
    let rest: Vec<_> = step.cells.iter().filter(|cell| !filled.contains(cell)).collect();
    let [&last] = rest[..] else { panic!("the links leave the rectangle") };
    assert!(after.in_cell(last).iter().all(|it| it[2] == removed[2]));
    vec![*removed]
}
