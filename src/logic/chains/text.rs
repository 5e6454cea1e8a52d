//! Chains in words, a line for each cell that they fill.

use crate::logic::board::Literal;
use crate::logic::step::{Link, Node, Step};
use crate::logic::words::{self, statement};

/// One chain that leads from a statement to its opposite.
pub fn refutation(step: &Step) -> String {
    let chain = &step.chains[0];
    let last = chain[chain.len() - 1].literal;
    let earlier = if chain[0].literal == !last { "we supposed" } else { "we found" };
    format!("{}\nBut {earlier} that {}.", lines(chain), statement(!last))
}

pub fn cycle(step: &Step) -> String {
    let chain = &step.chains[0];
    let (first, last) = (!chain[0].literal, chain[chain.len() - 1].literal);
    format!(
        "{}\nThat rules out {} again, so the chain is a loop. Either all of it holds, or all of it \
         is the other way round. Both ways, wherever it passes a digit between two cells of a unit, \
         such as {} and {}, one of the two has that digit.",
        lines(chain),
        candidate(first),
        words::cell(last.candidate().cell()),
        words::cell(first.candidate().cell()),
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

fn candidate(literal: Literal) -> String {
    let candidate = literal.candidate();
    format!("{} in {}", words::digit(candidate.digit()), words::cell(candidate.cell()))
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
                format!("{start} there is a step ({name}):\n{}", step.text()).replace('\n', "\n  ")
            }
            Link::Group(group) if node.literal.is_on() => {
                let filled = node.literal.candidate();
                let (cell, digit) = (words::cell(filled.cell()), words::digit(filled.digit()));
                let result = match group.unit() {
                    Some(unit) => format!("{} has its {digit} in {cell}", words::unit(unit)),
                    None => format!("{cell} is {digit}"),
                };
                match node.from[..] {
                    [0] => format!("Then {result}."),
                    _ => format!("Then {}, so {result}.", causes(chain, &node.from, latest)),
                }
            }
            _ if index + 1 == chain.len() => format!("Then {}.", causes(chain, &[index], latest)),
            // The line that uses it says that it is off.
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
