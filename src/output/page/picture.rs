//! One grid as SVG, with a step drawn on it. `head.html` has the classes and the grid's lines.

use std::collections::{BTreeMap, BTreeSet};

use crate::logic::Technique;
use crate::logic::board::ones;
use crate::ops::explain::{Node, Step, Unit};
use crate::ops::hint::{Mistake, MistakeKind};
use crate::puzzle::{CELLS, Position};

/// The side of a cell, the distance between its candidates, and the radius of a mark on one.
const CELL: f32 = 54.0;
const PITCH: f32 = 16.5;
const RADIUS: f32 = 8.0;

/// A row, a column and a digit, from 1.
type Candidate = [u8; 3];
type Point = (f32, f32);

/// What a candidate is to a step. Each has its own shape, so that none rests on colour.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    On,
    Off,
    Extra,
    Removed,
}

#[derive(Default)]
pub struct Picture {
    /// Units and cells, which lie under the grid's lines.
    areas: String,
    arrows: String,
    /// Rings and strokes.
    highlights: String,
    roles: BTreeMap<Candidate, Role>,
    placed: Vec<Candidate>,
    /// The marks that the player must put back.
    missing: Vec<Candidate>,
}

impl Picture {
    /// One picture, or one for each case with a caption that names the case.
    pub fn of_step(step: &Step) -> Vec<(Self, Option<String>)> {
        if step.chains.is_empty() || !step.links.is_empty() {
            return vec![(Self::of_pattern(step).concluding(step), None)];
        }
        let of_case = |chain: &Vec<Node>| {
            let Node { candidate: [row, column, digit], on, .. } = chain[0];
            let caption = format!("If r{row}c{column} is {}{digit}", if on { "" } else { "not " });
            (Self::of_chain(step, chain).concluding(step), Some(caption))
        };
        step.chains.iter().map(of_case).collect()
    }

    pub fn of_mistakes(mistakes: &[Mistake]) -> Self {
        let mut picture = Self::default();
        for &Mistake { cell: [row, column], digit, kind } in mistakes {
            picture.add_cell([row, column], "cell");
            match kind {
                MistakeKind::WrongDigit => picture.strike(middle([row, column]), 21.0),
                MistakeKind::MissingMark => {
                    picture.missing.push([row, column, digit]);
                    picture.roles.insert([row, column, digit], Role::On);
                }
            }
        }
        picture
    }

    /// Just a step's units and cells.
    fn of_areas(step: &Step) -> Self {
        use Technique::*;
        let mut picture = Self::default();
        let has_covers = matches!(
            step.technique,
            Pointing | Claiming | XWing | Swordfish | Jellyfish | FinnedXWing | FinnedSwordfish
        );
        for (at, &unit) in step.units.iter().enumerate() {
            picture.add_unit(
                unit,
                if has_covers && 2 * at >= step.units.len() { "cover" } else { "unit" },
            );
        }
        let helpers: BTreeSet<_> = step.helpers.iter().copied().map(cell_of).collect();
        helpers
            .into_iter()
            .filter(|it| !step.cells.contains(it))
            .for_each(|it| picture.add_cell(it, "helper"));
        // A grave is every open cell, so only its extras are worth showing.
        let is_shown = |cell: &&[u8; 2]| {
            step.technique != BivalueUniversalGrave
                || step.extras.iter().any(|&it| cell_of(it) == **cell)
        };
        step.cells.iter().filter(is_shown).for_each(|&cell| picture.add_cell(cell, "cell"));
        picture
    }

    fn of_pattern(step: &Step) -> Self {
        let mut picture = Self::of_areas(step);
        if !step.links.is_empty() {
            picture.add_links(step);
            return picture;
        }
        let own = step
            .cells
            .iter()
            .flat_map(|&[row, column]| step.digits.iter().map(move |&it| [row, column, it]));
        picture.roles.extend(own.chain(step.helpers.iter().copied()).map(|it| (it, Role::On)));
        picture.roles.extend(step.extras.iter().map(|&it| (it, Role::Extra)));
        if let (Technique::XyWing | Technique::XyzWing, &[[row, column]]) =
            (step.technique, &step.cells[..])
        {
            // Each digit of the pivot takes that digit from a pincer.
            for &lost in step.helpers.iter().filter(|it| it[2] != step.remove[0][2]) {
                picture.add_arrow([row, column, lost[2]], lost, "weak");
                picture.roles.insert(lost, Role::Off);
            }
        }
        picture
    }

    fn add_links(&mut self, step: &Step) {
        let sides: Vec<_> = step.links.iter().flatten().collect();
        for (at, side) in sides.iter().enumerate() {
            self.roles.extend(side.iter().map(|&it| (it, [Role::Off, Role::On][at % 2])));
        }
        for (at, pair) in sides.windows(2).enumerate() {
            let ways = pair[0].iter().flat_map(|&from| pair[1].iter().map(move |&to| (from, to)));
            let length = |&(from, to): &_| distance(centre(from), centre(to)) as u32;
            if let Some((from, to)) = ways.min_by_key(length) {
                self.add_arrow(from, to, ["strong", "weak"][at % 2]);
            }
        }
        if step.cells.is_empty() {
            let cells: BTreeSet<_> = sides.into_iter().flatten().copied().map(cell_of).collect();
            cells.into_iter().for_each(|cell| self.add_cell(cell, "cell"));
        }
    }

    fn of_chain(step: &Step, chain: &[Node]) -> Self {
        let mut picture = Self::of_areas(step);
        picture.add_cell(cell_of(chain[0].candidate), "cell");
        for node in chain {
            picture.roles.entry(node.candidate).or_insert(if node.on {
                Role::On
            } else {
                Role::Off
            });
            for &from in &node.from {
                picture.add_arrow(
                    chain[from].candidate,
                    node.candidate,
                    if node.on { "strong" } else { "weak" },
                );
            }
        }
        picture
    }

    fn concluding(mut self, step: &Step) -> Self {
        for &removed in &step.remove {
            self.roles.insert(removed, Role::Removed);
            self.strike(centre(removed), RADIUS + 1.0);
        }
        for &placed in &step.place {
            // A chain's arrows need the cell's candidates to stay.
            let (point, radius) = if step.chains.is_empty() {
                self.placed.push(placed);
                (middle(cell_of(placed)), 21.0)
            } else {
                self.roles.insert(placed, Role::On);
                (centre(placed), RADIUS + 3.5)
            };
            self.highlights += &circle(point, radius, "ring");
        }
        self
    }

    fn add_unit(&mut self, unit: Unit, class: &str) {
        let (first, size) = match unit {
            Unit::Row(row) => ([row, 1], (9.0, 1.0)),
            Unit::Column(column) => ([1, column], (1.0, 9.0)),
            Unit::Box(it) => ([(it - 1) / 3 * 3 + 1, (it - 1) % 3 * 3 + 1], (3.0, 3.0)),
        };
        self.areas += &rectangle(corner(first), (size.0 * CELL, size.1 * CELL), class);
    }

    fn add_cell(&mut self, cell: [u8; 2], class: &str) {
        self.areas += &rectangle(corner(cell), (CELL, CELL), class);
    }

    /// It bends, so that it does not run through the same digit in the cells between.
    fn add_arrow(&mut self, from: Candidate, to: Candidate, class: &str) {
        // Inside a cell there is no room for one, and the shapes show the link.
        if cell_of(from) == cell_of(to) {
            return;
        }
        let (start, end) = (centre(from), centre(to));
        let length = distance(start, end);
        let bend = (length / 5.0).min(34.0) / length;
        let (along_x, along_y) = (end.0 - start.0, end.1 - start.1);
        let control =
            (start.0 + along_x / 2.0 + along_y * bend, start.1 + along_y / 2.0 - along_x * bend);
        let [(x0, y0), (x1, y1)] = [start, end].map(|point| {
            let share = RADIUS / distance(point, control);
            (point.0 + (control.0 - point.0) * share, point.1 + (control.1 - point.1) * share)
        });
        let (x, y) = control;
        self.arrows += &format!(
            "<path class=\"{class}\" d=\"M{x0:.0} {y0:.0}Q{x:.0} {y:.0} {x1:.0} {y1:.0}\"/>"
        );
    }

    fn strike(&mut self, (x, y): Point, radius: f32) {
        self.highlights += &circle((x, y), radius, "struck");
        let (x, y, side) = (x - radius, y + radius, 2.0 * radius);
        self.highlights += &format!("<path class=\"struck\" d=\"M{x} {y}l{side} -{side}\"/>");
    }

    /// `label` is for a screen reader.
    pub fn draw(&self, position: &Position, shows_marks: bool, label: &str) -> String {
        let (board, mut shapes, mut texts) =
            (position.candidates(), String::new(), Texts::default());
        for index in 0..CELLS {
            let cell @ [row, column] = [index / 9, index % 9].map(|it| it as u8 + 1);
            if let Some(placed) = self.placed.iter().find(|&&it| cell_of(it) == cell) {
                texts.add("placed", middle(cell), 11.0, placed[2]);
            } else if position.board[index] != 0 {
                let class = if position.puzzle[index] == 0 { "entered" } else { "given" };
                texts.add(class, middle(cell), 12.0, position.board[index]);
            } else if shows_marks {
                let marks = ones(board.digits(index)).map(|digit| [row, column, digit as u8 + 1]);
                let missing = self.missing.iter().copied().filter(|&it| cell_of(it) == cell);
                for candidate in marks.chain(missing) {
                    let (shape, class) = self.look_of(candidate);
                    shapes += &shape;
                    texts.add(class, centre(candidate), 5.0, candidate[2]);
                }
            }
        }
        let Self { areas, arrows, highlights, .. } = self;
        format!(
            "<svg class=\"grid\" viewBox=\"-20 -20 510 510\" role=\"img\" aria-label=\"{label}\">\
             {areas}<use href=\"#lines\"/>{arrows}{shapes}{highlights}{}</svg>",
            texts.finish()
        )
    }

    /// The shape behind a candidate, and the class of its digit.
    fn look_of(&self, candidate: Candidate) -> (String, &'static str) {
        let (x, y) = centre(candidate);
        match self.roles.get(&candidate) {
            None => (String::new(), "mark"),
            Some(Role::On) => (circle((x, y), RADIUS, "on"), "inverse"),
            Some(Role::Off) => (circle((x, y), RADIUS, "off"), "bold"),
            Some(Role::Extra) => (rectangle((x - 9.5, y - 9.5), (19.0, 19.0), "extra"), "bold"),
            Some(Role::Removed) => (String::new(), "lost"),
        }
    }
}

/// Digits by their class. One element holds them all, with a list of places.
#[derive(Default)]
struct Texts(BTreeMap<&'static str, [String; 3]>);

impl Texts {
    /// The baseline is `drop` below the point.
    fn add(&mut self, class: &'static str, (x, y): Point, drop: f32, digit: u8) {
        let [xs, ys, digits] = self.0.entry(class).or_default();
        *xs += &format!("{x} ");
        *ys += &format!("{} ", y + drop);
        digits.push(char::from(b'0' + digit));
    }

    fn finish(self) -> String {
        let element = |(class, [xs, ys, digits]): (&str, [String; 3])| {
            format!(
                "<text class=\"{class}\" x=\"{}\" y=\"{}\">{digits}</text>",
                xs.trim_end(),
                ys.trim_end()
            )
        };
        self.0.into_iter().map(element).collect()
    }
}

fn cell_of([row, column, _]: Candidate) -> [u8; 2] {
    [row, column]
}

fn corner([row, column]: [u8; 2]) -> Point {
    (f32::from(column - 1) * CELL, f32::from(row - 1) * CELL)
}

fn middle(cell: [u8; 2]) -> Point {
    let (x, y) = corner(cell);
    (x + CELL / 2.0, y + CELL / 2.0)
}

fn centre(candidate: Candidate) -> Point {
    let ((x, y), place) = (middle(cell_of(candidate)), candidate[2] - 1);
    (x + (f32::from(place % 3) - 1.0) * PITCH, y + (f32::from(place / 3) - 1.0) * PITCH)
}

fn distance(a: Point, b: Point) -> f32 {
    ((a.0 - b.0).powi(2) + (a.1 - b.1).powi(2)).sqrt()
}

fn circle((x, y): Point, radius: f32, class: &str) -> String {
    format!("<circle class=\"{class}\" cx=\"{x}\" cy=\"{y}\" r=\"{radius}\"/>")
}

/// It keeps inside the area, clear of the grid's lines.
fn rectangle((x, y): Point, (width, height): Point, class: &str) -> String {
    let (x, y, width, height) = (x + 2.0, y + 2.0, width - 4.0, height - 4.0);
    format!("<rect class=\"{class}\" x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\"/>")
}
