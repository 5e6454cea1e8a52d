//! Chains in words, a line for each cell that they fill.

use crate::logic::board::Candidate;
use crate::logic::step::{Link, Node, Step};
use crate::logic::words::{self, statement};

/// One chain that leads from a statement to its opposite.
pub fn refutation(step: &Step) -> String {
    let chain = &step.chains[0];
    let last = chain[chain.len() - 1].literal;
    let ending = match chain.iter().position(|node| node.literal == !last) {
        Some(0) => "That contradicts what we supposed".into(),
        // No line has mentioned the denial yet, so it comes with its cause.
        Some(denial) if last.is_on() => format!("But {}", causes(chain, &[denial], chain.len())),
        _ => format!("But we have also found that {}", statement(!last)),
    };
    format!("{}\n{ending}.", lines(chain))
}

pub fn cycle(step: &Step) -> String {
    let chain = &step.chains[0];
    let seen_from = |removed: Candidate, is_on: bool| {
        let mut literals = chain.iter().map(|node| node.literal).filter(|it| it.is_on() == is_on);
        literals.find(|it| {
            removed.rivals().has(it.candidate()) && it.candidate().cell() != removed.cell()
        })
    };
    let mut pairs = Vec::new();
    for &removed in &step.remove {
        let ends = [true, false].into_iter().filter_map(|is_on| seen_from(removed, is_on));
        let cells = words::list(ends.map(|end| words::cell(end.candidate().cell())), "or");
        let pair = format!("{cells} is {}", words::digit(removed.digit()));
        if !pairs.contains(&pair) {
            pairs.push(pair);
        }
    }
    format!(
        "{}\nThat leads back to the start, so these statements are all true or all false. Either \
         way, {}.",
        lines(chain),
        pairs.join(", and ")
    )
}

/// Several chains that end alike.
pub fn cases(step: &Step) -> String {
    let (cells, digits) = (words::cells(step.cells, "or"), words::digits(step.digits, "or"));
    let choice = match step.units.first() {
        Some(&unit) => format!("In {}, {digits} is in {cells}.", words::unit(unit)),
        None if step.cells != 0 => format!("{cells} is {digits}."),
        None => format!("Either {} or it is not.", statement(step.chains[0][0].literal)),
    };
    let chains: Vec<_> = step.chains.iter().map(|chain| lines(chain)).collect();
    format!("{choice}\n{}\nEvery case ends the same way.", chains.join("\n"))
}

fn lines(chain: &[Node]) -> String {
    let mut text = format!("Suppose that {}.", statement(chain[0].literal));
    // What the line before has settled needs no mention as a cause.
    let mut latest = 0;
    for (index, node) in chain.iter().enumerate().skip(1) {
        let line = match &node.link {
            Link::Step(step) => {
                let needs = causes(chain, &node.from, latest);
                let start =
                    if needs.is_empty() { "Also".into() } else { format!("Then {needs}, and") };
                let name = step.grade.technique;
                format!("{start} there is a step ({name}):\n{}", words::text(step))
                    .replace('\n', "\n  ")
            }
            Link::Group(group) if node.literal.is_on() => {
                let filled = node.literal.candidate();
                let (cell, digit) = (words::cell(filled.cell()), words::digit(filled.digit()));
                let result = match group.unit() {
                    Some(unit) => format!("{} has its {digit} in {cell}", words::unit(unit)),
                    None if node.from.len() == 1 && node.from != [0] => format!("it is {digit}"),
                    None => format!("{cell} is {digit}"),
                };
                match node.from[..] {
                    [0] => format!("Then {result}."),
                    _ => format!("Then {}, so {result}.", causes(chain, &node.from, latest)),
                }
            }
            _ if index + 1 == chain.len() => format!("Then {}.", causes(chain, &[index], latest)),
            // A node that is off gets no line: the line that uses it mentions it.
            _ => continue,
        };
        text += "\n  ";
        text += &line.replace('\n', "\n  ");
        latest = index;
    }
    text
}

/// That some nodes are off, each with its cause unless that is node `latest` or a line of its own.
fn causes(chain: &[Node], nodes: &[usize], latest: usize) -> String {
    let (mut plain, mut explained) = (Vec::new(), Vec::new());
    for node in nodes.iter().map(|&index| &chain[index]) {
        match (&node.link, &node.from[..]) {
            (Link::Group(_), &[cause]) if cause != latest => {
                let (effect, cause) = (statement(node.literal), statement(chain[cause].literal));
                explained.push(format!("{effect} (as {cause})"));
            }
            _ => plain.push(node.literal.candidate()),
        }
    }
    let plain = (!plain.is_empty()).then(|| words::denial(&plain));
    words::list(plain.into_iter().chain(explained), "and")
}
