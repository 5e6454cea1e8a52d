//! Proves a pattern's step from the reasons that it gives.

use lanedoku::Technique::*;
use lanedoku::{Step, Unit};

use super::grid::*;
use super::players;

pub fn prove(grid: &Grid, step: &Step) {
    let removable = match step.technique {
        FullHouse | HiddenSingle | NakedSingle => return single(grid, step),
        DirectPointing => return direct(grid, step, fish(grid, &step.units[..2], step, 1)),
        DirectHiddenPair => return direct(grid, step, hidden(grid, step, 2)),
        DirectHiddenTriple => return direct(grid, step, hidden(grid, step, 3)),
        Pointing | Claiming => {
            assert_eq!(matches!(step.units[0], Unit::Box(_)), step.technique == Pointing);
            fish(grid, &step.units, step, 1)
        }
        XWing => fish(grid, &step.units, step, 2),
        Swordfish => fish(grid, &step.units, step, 3),
        Jellyfish => fish(grid, &step.units, step, 4),
        NakedPair => naked(grid, step, 2),
        NakedTriple => naked(grid, step, 3),
        NakedQuad => naked(grid, step, 4),
        HiddenPair => hidden(grid, step, 2),
        HiddenTriple => hidden(grid, step, 3),
        HiddenQuad => hidden(grid, step, 4),
        XyWing => wing(grid, step, 2),
        XyzWing => wing(grid, step, 3),
        AlignedPairExclusion => exclusion(grid, step, 2),
        AlignedTripletExclusion => exclusion(grid, step, 3),
        UniqueRectangle | UniqueLoop | AvoidableRectangle => unique_loop(grid, step),
        BivalueUniversalGrave => grave(grid, step),
        Skyscraper | TwoStringKite | TurbotFish | EmptyRectangle | WWing | RemotePair | XyChain => {
            let removable = players::links(grid, step, step.technique);
            assert!(
                step.technique == RemotePair || removable == step.remove,
                "it removes all that it can"
            );
            removable
        }
        FinnedXWing => players::finned(grid, step, 2),
        FinnedSwordfish => players::finned(grid, step, 3),
        HiddenRectangle => players::hidden_rectangle(grid, step),
        AlsXz => players::almost_locked(grid, step),
        other => panic!("the checker does not know {other}"),
    };
    assert!(step.place.is_empty());
    assert!(step.remove.iter().all(|removed| removable.contains(removed)));
}

fn single(grid: &Grid, step: &Step) {
    let [placed] = step.place[..] else { panic!("a single fills one cell") };
    assert!(step.remove.is_empty());
    match (step.technique, &step.units[..]) {
        (NakedSingle, []) => assert_eq!(grid.in_cell(cell_of(placed)), [placed]),
        (FullHouse, &[unit]) => {
            assert_eq!(grid.open_cells(unit), [cell_of(placed)]);
            assert_eq!(grid.in_cell(cell_of(placed)), [placed]);
        }
        (HiddenSingle, &[unit]) => {
            assert_eq!(grid.in_unit(unit, placed[2]), [placed]);
            assert_eq!(step.se, if matches!(unit, Unit::Box(_)) { 12 } else { 15 });
        }
        _ => panic!("a single has the wrong units"),
    }
}

fn direct(grid: &Grid, step: &Step, removable: Vec<Candidate>) {
    let [placed] = step.place[..] else { panic!("a direct step fills one cell") };
    assert!(step.remove.is_empty());
    assert_eq!(grid.without(removable).in_unit(*step.units.last().unwrap(), placed[2]), [placed]);
}

pub fn those(grid: &Grid, test: impl Fn(Cell, u8) -> bool) -> Vec<Candidate> {
    grid.0.iter().copied().filter(|&it| test(cell_of(it), it[2])).collect()
}

/// A digit's places in `size` units lie in as many others.
pub fn fish(grid: &Grid, units: &[Unit], step: &Step, size: usize) -> Vec<Candidate> {
    let ([digit], (bases, covers)) = (&step.digits[..], units.split_at(size)) else { panic!() };
    assert_eq!(covers.len(), size);
    let count = |units: &[Unit], cell| units.iter().filter(|&&unit| is_in(unit, cell)).count();
    assert!(bases.iter().all(|&base| !grid.in_unit(base, *digit).is_empty()));
    let places = those(grid, |cell, it| it == *digit && count(bases, cell) > 0);
    assert_eq!(Vec::from_iter(places.into_iter().map(cell_of)), step.cells);
    assert!(step.cells.iter().all(|&cell| count(bases, cell) == 1 && count(covers, cell) > 0));
    those(grid, |cell, it| it == *digit && count(covers, cell) > 0 && count(bases, cell) == 0)
}

fn subset_unit(step: &Step, size: usize) -> Unit {
    assert_eq!([step.cells.len(), step.digits.len()], [size, size]);
    assert!(step.cells.iter().all(|&cell| is_in(step.units[0], cell)));
    step.units[0]
}

fn naked(grid: &Grid, step: &Step, size: usize) -> Vec<Candidate> {
    let unit = subset_unit(step, size);
    for candidates in step.cells.iter().map(|&cell| grid.in_cell(cell)) {
        assert!(!candidates.is_empty() && candidates.iter().all(|it| step.digits.contains(&it[2])));
    }
    those(grid, |cell, it| {
        is_in(unit, cell) && !step.cells.contains(&cell) && step.digits.contains(&it)
    })
}

fn hidden(grid: &Grid, step: &Step, size: usize) -> Vec<Candidate> {
    let unit = subset_unit(step, size);
    for places in step.digits.iter().map(|&digit| grid.in_unit(unit, digit)) {
        assert!(!places.is_empty() && places.iter().all(|&it| step.cells.contains(&cell_of(it))));
    }
    those(grid, |cell, digit| step.cells.contains(&cell) && !step.digits.contains(&digit))
}

/// The helpers' cells, which must each see all of the pattern's and have at most `most` candidates.
fn onlookers(grid: &Grid, step: &Step, most: usize) -> Vec<Cell> {
    let mut cells: Vec<_> = step.helpers.iter().copied().map(cell_of).collect();
    cells.dedup();
    assert_eq!(step.helpers, those(grid, |cell, _| cells.contains(&cell)));
    assert!(cells.iter().all(|&cell| grid.in_cell(cell).len() <= most));
    assert!(cells.iter().all(|&cell| step.cells.iter().all(|&own| sees(cell, own))));
    cells
}

/// The step's removals that leave no way to fill `cells`.
pub fn impossible(grid: &Grid, step: &Step, cells: &[Cell]) -> Vec<Candidate> {
    assert!(cells.iter().all(|&cell| !grid.in_cell(cell).is_empty()));
    step.remove.iter().copied().filter(|&it| !grid.can_fill(cells, &[it])).collect()
}

fn wing(grid: &Grid, step: &Step, in_pivot: usize) -> Vec<Candidate> {
    let ([pivot], [a, b]) = (&step.cells[..], &onlookers(grid, step, 2)[..]) else { panic!() };
    assert_eq!(grid.in_cell(*pivot).len(), in_pivot);
    impossible(grid, step, &[*pivot, *a, *b])
}

fn exclusion(grid: &Grid, step: &Step, size: usize) -> Vec<Candidate> {
    assert_eq!(step.cells.len(), size);
    assert!(step.remove.iter().all(|&removed| step.cells.contains(&cell_of(removed))));
    impossible(grid, step, &[step.cells.clone(), onlookers(grid, step, size)].concat())
}

/// Whether each unit has two of the cells or none.
pub fn is_loop(cells: &[Cell]) -> bool {
    all_units()
        .all(|unit| [0, 2].contains(&cells.iter().filter(|&&cell| is_in(unit, cell)).count()))
}

/// The digits in an avoidable rectangle's filled corners are checked with its position.
fn unique_loop(grid: &Grid, step: &Step) -> Vec<Candidate> {
    assert_eq!((step.digits.len(), step.cells.len() == 4), (2, step.technique != UniqueLoop));
    let has_filled_cell = step.cells.iter().any(|&cell| grid.in_cell(cell).is_empty());
    assert_eq!(has_filled_cell, step.technique == AvoidableRectangle);
    assert!(is_loop(&step.cells));
    let extras = those(grid, |cell, it| step.cells.contains(&cell) && !step.digits.contains(&it));
    assert_eq!(step.extras, extras);
    against_every_extra(grid, step)
}

fn grave(grid: &Grid, step: &Step) -> Vec<Candidate> {
    let grave = grid.without(step.extras.clone());
    for cell in all_cells() {
        assert_eq!(grave.in_cell(cell).len(), if grid.in_cell(cell).is_empty() { 0 } else { 2 });
    }
    for (unit, digit) in all_units().flat_map(|unit| (1..=9).map(move |digit| (unit, digit))) {
        let places = if grid.in_unit(unit, digit).is_empty() { 0 } else { 2 };
        assert_eq!(grave.in_unit(unit, digit).len(), places);
    }
    against_every_extra(grid, step)
}

/// The step's removals that fit no extra, in the step's unit if it has one.
fn against_every_extra(grid: &Grid, step: &Step) -> Vec<Candidate> {
    let is_in_one_cell = step.extras.iter().all(|&it| cell_of(it) == cell_of(step.extras[0]));
    let kinds: &[u8] = match &step.units[..] {
        [] if step
            .remove
            .iter()
            .all(|&it| is_in_one_cell && cell_of(it) == cell_of(step.extras[0])) =>
        {
            &[1]
        }
        [] => &[2],
        _ if step
            .helpers
            .iter()
            .all(|&it| step.extras.iter().any(|&extra| cell_of(it) == cell_of(extra))) =>
        {
            &[4]
        }
        _ => &[3],
    };
    assert_eq!(step.kind.as_slice(), kinds);
    let cells: Vec<_> = step.units.iter().flat_map(|&unit| grid.open_cells(unit)).collect();
    let fit = |a, b| !clash(a, b) && grid.can_fill(&cells, &[a, b]);
    step.remove
        .iter()
        .copied()
        .filter(|&it| !step.extras.iter().any(|&extra| fit(it, extra)))
        .collect()
}
