//! Proves a step from its chains: each link holds, and the conclusion follows.

use lanedoku::Technique::*;
use lanedoku::{Node, Step};

use super::grid::*;

type Statement = (Candidate, bool);

fn statement(node: &Node) -> Statement {
    (node.candidate, node.on)
}

fn has(chain: &[Node], wanted: Statement) -> bool {
    chain.iter().any(|node| statement(node) == wanted)
}

pub fn prove(grid: &Grid, step: &Step) {
    step.chains.iter().for_each(|chain| prove_links(grid, chain));
    check_kind(step);
    if matches!(step.technique, XCycle | YCycle | MixedCycle) {
        return prove_cycle(step);
    }
    let (candidate, on) = match (&step.place[..], &step.remove[..]) {
        (&[placed], []) => (placed, true),
        ([], &[removed]) => (removed, false),
        _ => panic!("chains have one conclusion"),
    };
    if let [chain] = &step.chains[..]
        && statement(&chain[0]) == (candidate, !on)
    {
        return assert!(chain.iter().any(|node| has(chain, (node.candidate, !node.on))));
    }
    let cases: Vec<_> = step.chains.iter().map(|chain| statement(&chain[0])).collect();
    let all_on = |members: Vec<Candidate>| members.into_iter().map(|it| (it, true)).collect();
    let every_case: Vec<_> = match (&step.units[..], &step.cells[..]) {
        (&[unit], _) => all_on(grid.in_unit(unit, step.digits[0])),
        ([], &[cell]) => all_on(grid.in_cell(cell)),
        _ => vec![(cases[0].0, true), (cases[0].0, false)],
    };
    assert_eq!(cases, every_case);
    assert!(step.chains.iter().all(|chain| has(chain, (candidate, on))));
}

fn prove_links(grid: &Grid, chain: &[Node]) {
    assert!(chain[0].from.is_empty() && chain[0].step.is_none());
    assert!(chain.iter().all(|node| grid.0.contains(&node.candidate)));
    for (index, node) in chain.iter().enumerate().skip(1) {
        let causes: Vec<_> = node.from.iter().map(|&from| &chain[..index][from]).collect();
        let group = |grid: &Grid| match node.unit {
            Some(unit) => grid.in_unit(unit, node.candidate[2]),
            None => grid.in_cell(cell_of(node.candidate)),
        };
        if !node.on && node.step.is_none() {
            let [cause] = causes[..] else { panic!("one candidate turns off another") };
            assert!(cause.on && cause.candidate != node.candidate);
            assert!([cause, node].iter().all(|it| group(grid).contains(&it.candidate)));
            continue;
        }
        assert!(causes.iter().all(|cause| !cause.on));
        let narrowed = grid.without(causes.iter().map(|cause| cause.candidate));
        match &node.step {
            None => assert_eq!(group(&narrowed), [node.candidate]),
            Some(step) => {
                super::prove(&narrowed, step);
                let is_displaced = step.place.iter().any(|&it| clash(it, node.candidate));
                assert!(!node.on && (is_displaced || step.remove.contains(&node.candidate)));
            }
        }
    }
}

/// Each node implies the next and the last implies the first, so all are true or none is.
fn prove_cycle(step: &Step) {
    let [chain] = &step.chains[..] else { panic!("a cycle is one chain") };
    let (first, last) = (&chain[0], chain.last().unwrap());
    assert!(last.on && !first.on && clash(last.candidate, first.candidate));
    assert!(step.place.is_empty());
    for &removed in &step.remove {
        let clashes = |on| chain.iter().any(|node| node.on == on && clash(node.candidate, removed));
        assert!(clashes(true) && clashes(false));
    }
}

/// The chains use only what their technique allows, and the rating follows from their length.
fn check_kind(step: &Step) {
    let nodes = || step.chains.iter().flatten();
    if matches!(step.technique, XCycle | XChain | Nishio) {
        assert!(nodes().all(|node| node.candidate[2] == step.chains[0][0].candidate[2]));
    }
    if step.technique == YCycle {
        assert!(nodes().all(|node| !node.on || node.unit.is_none()));
    }
    let mut inner = nodes().filter_map(|node| node.step.as_ref());
    let base = match step.technique {
        NestedChains => return assert!(step.se > 95),
        DynamicChainsPlus => return assert!(step.se >= 90 && inner.all(|it| it.se <= 34)),
        DynamicChains => return assert!(step.se >= 85 && inner.count() == 0),
        Nishio => return assert!(step.se >= 75 && inner.count() == 0),
        XCycle | YCycle => 65,
        XChain => 66,
        MixedCycle | ForcingChain => 70,
        CellForcingChains | RegionForcingChains => 80,
        other => panic!("{other} has no chains"),
    };
    for chain in &step.chains {
        assert!(
            (0..).zip(&chain[1..]).all(|(before, it)| it.from == [before] && it.step.is_none())
        );
    }
    let lengths = [4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128];
    let passed = lengths.iter().filter(|&&length| nodes().count() > length + 2).count();
    assert_eq!(usize::from(step.se), base + passed);
}
