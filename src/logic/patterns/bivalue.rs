//! Patterns of cells with two candidates: the W-wing, the remote pair and the XY-chain.

use super::{Accept, links};
use crate::logic::Technique::{self, RemotePair, WWing, XyChain};
use crate::logic::board::{Board, Candidate, CellSet, Group, PEERS, UNITS, count, lowest, ones};
use crate::logic::bulk::each_bit;
use crate::logic::step::{Side, Step};
use crate::logic::words;

fn cells_of_two(board: &Board) -> CellSet {
    let [_, several, over_two] = board.more_than();
    several & !over_two
}

/// The other candidate of a cell of two.
fn partner(board: &Board, candidate: Candidate) -> Candidate {
    let others = board.digits(candidate.cell()) & !(1 << candidate.digit());
    Candidate::new(candidate.cell(), lowest(others))
}

/// The link in a cell of two, from this candidate to the other.
fn link_from(board: &Board, first: Candidate) -> (Group, [Side; 2]) {
    (Group::of_cell(first.cell()), [vec![first], vec![partner(board, first)]])
}

/// The cells among `cells` that have just the candidates of `cell`.
fn twins(board: &Board, cell: usize, cells: CellSet) -> CellSet {
    ones(board.digits(cell)).fold(cells, |cells, digit| cells & board.cells_with(digit))
}

/// Two cells have the same two candidates, and a unit keeps them from both taking the one.
pub fn w_wing(board: &Board, accept: Accept<'_>) -> Option<Step> {
    let cells = cells_of_two(board);
    board.candidates_in(cells).find_map(|first| {
        let (cell, digit) = (first.cell(), first.digit());
        let (joined, places) = (partner(board, first).digit(), board.cells_with(digit));
        let later = each_bit(twins(board, cell, cells) & !1 << cell);
        later.filter(|&twin| places & PEERS[cell] & PEERS[twin] != 0).find_map(|twin| {
            let groups = UNITS.map(|unit| Group::of_unit(unit, joined));
            groups.filter(|&group| count(board.mask(group)) == 2).find_map(|group| {
                let [a, b] = board.ends(group);
                let sees = |end: Candidate, wing: usize| {
                    PEERS[wing] >> end.cell() & 1 != 0 && ![cell, twin].contains(&end.cell())
                };
                let bridge = [[a, b], [b, a]]
                    .into_iter()
                    .find(|it| sees(it[0], cell) && sees(it[1], twin))?;
                let last = link_from(board, Candidate::new(twin, joined));
                let links = [link_from(board, first), (group, bridge.map(|end| vec![end])), last];
                accept(links::step(board, (WWing, w_wing_reason), links))
            })
        })
    })
}

/// A chain as the first candidate of each cell's link.
type Path = Vec<Candidate>;

fn chain(board: &Board, words: (Technique, fn(&Step) -> String), path: &[Candidate]) -> Step {
    links::step(board, words, path.iter().map(|&first| link_from(board, first)))
}

/// Four or more cells with the same two candidates, each of which sees the next.
pub fn remote_pair(board: &Board, accept: Accept<'_>) -> Option<Step> {
    let cells = cells_of_two(board);
    let mut paths: Vec<Path> = Vec::new();
    for start in each_bit(cells) {
        let first = Candidate::new(start, lowest(board.digits(start)));
        add_remote_pairs(
            board,
            &mut vec![first],
            twins(board, start, cells) & !(1 << start),
            &mut paths,
        );
    }
    paths.sort_by_key(Vec::len);
    paths.iter().find_map(|path| {
        let mut step = chain(board, (RemotePair, remote_pair_reason), path);
        let mut seeing = [0; 2];
        (0..).zip(path).for_each(|(at, first)| seeing[at % 2] |= PEERS[first.cell()]);
        let losers = board.candidates_in(seeing[0] & seeing[1] & !step.cells);
        step.remove = losers.filter(|it| step.digits >> it.digit() & 1 != 0).collect();
        accept(step)
    })
}

/// Makes `path` longer in every way, and keeps each one whose ends remove something.
fn add_remote_pairs(board: &Board, path: &mut Path, unused: CellSet, paths: &mut Vec<Path>) {
    let (start, last) = (path[0].cell(), path[path.len() - 1]);
    if path.len() >= 4 && path.len().is_multiple_of(2) && start < last.cell() {
        let onlookers = PEERS[start] & PEERS[last.cell()] & !words::cells_of(path);
        if each_bit(onlookers).any(|cell| board.digits(cell) & board.digits(start) != 0) {
            paths.push(path.clone());
        }
    }
    for next in each_bit(unused & PEERS[last.cell()]) {
        path.push(Candidate::new(next, partner(board, last).digit()));
        add_remote_pairs(board, path, unused & !(1 << next), paths);
        path.pop();
    }
}

/// Three or more cells of two, each of which forces the next, with one digit at both ends.
pub fn xy_chain(board: &Board, accept: Accept<'_>) -> Option<Step> {
    let cells = cells_of_two(board);
    let places: [CellSet; 9] = std::array::from_fn(|digit| board.cells_with(digit));
    let mut paths: Vec<Path> = Vec::new();
    // A search by breadth. Each entry is a candidate that is off, and the place of the one before.
    let mut queue: Vec<(Candidate, usize)> = Vec::new();
    for start in board.candidates_in(cells) {
        let mut unreached = places.map(|places| places & cells & !(1 << start.cell()));
        let losers = places[start.digit()] & PEERS[start.cell()];
        queue.clear();
        queue.push((start, 0));
        let mut done = 0;
        while let Some(&(off, _)) = queue.get(done) {
            let on = partner(board, off);
            if on.digit() == start.digit() && on > start && losers & PEERS[on.cell()] != 0 {
                let places = std::iter::successors(Some(done), |&at| (at > 0).then(|| queue[at].1));
                let mut path: Path = places.map(|at| queue[at].0).collect();
                path.reverse();
                let has_no_repeat = words::cells_of(&path).count_ones() as usize == path.len();
                paths.extend((path.len() >= 3 && has_no_repeat).then_some(path));
            }
            let next = unreached[on.digit()] & PEERS[on.cell()];
            unreached[on.digit()] &= !next;
            queue.extend(each_bit(next).map(|cell| (Candidate::new(cell, on.digit()), done)));
            done += 1;
        }
    }
    paths.sort_by_key(Vec::len);
    paths.iter().find_map(|path| accept(chain(board, (XyChain, xy_chain_reason), path)))
}

/// The cell of a side that is one candidate, and its digit.
fn in_words(side: &Side) -> (String, String) {
    (words::cell(side[0].cell()), words::digit(side[0].digit()))
}

pub fn w_wing_reason(step: &Step) -> String {
    let [[(first, _), (_, joined)], [(near, _), (far, _)], [(last, _), _]] =
        [0, 1, 2].map(|at| step.links[at].each_ref().map(in_words));
    let unit = step.premises[1].unit().map(words::unit).unwrap_or_default();
    let pair = words::digits(words::digits_of(&step.links[0].concat()), "or");
    format!(
        "{first} and {last} can each be only {pair}. In {unit}, {joined} must be in \
         {near}, which sees the first, or in {far}, which sees the second. That keeps them from \
         both being {joined}. {}",
        links::outcome(step)
    )
}

pub fn remote_pair_reason(step: &Step) -> String {
    let cells = |first: usize, stride: usize| {
        let links = step.links[first..].iter().step_by(stride);
        words::list(links.map(|[side, _]| in_words(side).0), "and")
    };
    let digits = words::digits_of(&step.links[0].concat());
    format!(
        "{} can each be only {}, and each sees the next, so the two digits alternate. One is in \
         {}, and the other in {}. A cell that sees one cell of each kind can be neither.",
        cells(0, 1),
        words::digits(digits, "or"),
        cells(0, 2),
        cells(1, 2)
    )
}

pub fn xy_chain_reason(step: &Step) -> String {
    let [(first, own), (_, other)] = step.links[0].each_ref().map(in_words);
    let forced = step.links[1..].iter().map(|link| {
        let [(cell, lost), (_, left)] = link.each_ref().map(in_words);
        format!("  Then {cell} is not {lost}, so it is {left}.\n")
    });
    format!(
        "Each cell of this chain has two candidates. Either {first} is {own}, or it is {other}. If \
         it is {other}:\n{}{}",
        forced.collect::<String>(),
        links::outcome(step)
    )
}
