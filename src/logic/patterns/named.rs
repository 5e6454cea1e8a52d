//! The players' names for Explainer's chains.

use super::{bivalue, turbot};
use crate::logic::Technique::{ForcingChain, RemotePair, WWing, XChain, XyChain};
use crate::logic::board::{Candidate, Group};
use crate::logic::step::{Link, Side, Step};
use crate::logic::words;

/// If a chain is a pattern that players know, gives the step that name, its links and its words.
pub fn name_pattern(step: &mut Step) {
    let Some((groups, links)) = links_of(step) else { return };
    let units: Vec<_> = groups.iter().map(|group| group.unit()).collect();
    let digits_at = |at: usize| words::digits_of(&links[at].concat());
    let has_one_pair = (0..links.len()).all(|at| digits_at(at) == digits_at(0));
    let (pattern, reason): (_, fn(&Step) -> String) = match units[..] {
        [Some(first), Some(second)] if has_one_pair => {
            let joint = words::cells_of(&links[0][1]) | words::cells_of(&links[1][0]);
            (turbot::shape([first, second], joint), turbot::reason)
        }
        [None, Some(_), None] if digits_at(0) == digits_at(2) => (WWing, bivalue::w_wing_reason),
        _ if units.iter().any(Option::is_some) => return,
        _ if has_one_pair => (RemotePair, bivalue::remote_pair_reason),
        _ => (XyChain, bivalue::xy_chain_reason),
    };
    (step.pattern, step.reason, step.premises, step.links) = (Some(pattern), reason, groups, links);
}

/// The strong links of a simple chain that removes a candidate, if no cell comes in it twice.
fn links_of(step: &Step) -> Option<(Vec<Group>, Vec<[Side; 2]>)> {
    let (XChain | ForcingChain, [target]) = (step.grade.technique, &step.remove[..]) else {
        return None;
    };
    let chain = &step.chains[0];
    let (mut groups, mut links, mut cells) = (Vec::new(), Vec::new(), 1 << target.cell());
    for [off, on] in chain[1..].as_chunks().0 {
        let Link::Group(group) = on.link else { return None };
        let ends: [Candidate; 2] = [off, on].map(|node| node.literal.candidate());
        if cells & words::cells_of(&ends) != 0 {
            return None;
        }
        cells |= words::cells_of(&ends);
        groups.push(group);
        links.push(ends.map(|end| vec![end]));
    }
    Some((groups, links))
}
