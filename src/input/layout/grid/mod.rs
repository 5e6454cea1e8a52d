//! Grids of nine rows, and whole puzzles that each have a title or a solution beside them.

mod line;
mod scanner;
mod style;

use std::sync::Arc;

use anyhow::Result;

use super::sequential::{Gatherer, Sequence, SequentialReader};
use crate::input::cells::{Board, Fit, is_comment};
use crate::input::plan::{Evidence, Framing, Layout, Plan, Probe, Reader, try_on};
use crate::input::request::Role;
use crate::input::source::Opened;
use crate::input::syntax::lines::lines;
use crate::input::syntax::text::span_in;
use crate::puzzle::CELLS;
use line::Line;
use scanner::GridScanner;
use style::Style;

const LINES_SAMPLED: usize = 2000;

#[derive(Clone)]
struct Grids {
    role: Role,
    style: Style,
    sequence: Sequence,
}

pub fn propose(probe: &mut Probe<'_>) -> Vec<Result<Plan>> {
    let sampled = lines(probe.sample).skip_while(|line| is_comment(line)).take(LINES_SAMPLED);
    let (style, rows, wholes) = Style::detect(&Vec::from_iter(sampled), probe.spelling);
    let mut grids = Grids { role: probe.request.role, style, sequence: Sequence::default() };
    if rows < 5 && wholes == 0 {
        return Vec::new();
    }
    grids.sequence = Sequence::of(&try_on(Arc::new(grids.clone()), probe.sample).0, grids.role);
    // Among plain lines a title is a damaged record, so they are left to the table.
    let is_titled = wholes > 1 && grids.style.headings >= wholes;
    let has_rows = rows >= 5 && rows >= wholes * 9;
    if !has_rows && !is_titled && grids.sequence.pairs == 0 && probe.request.layout.is_none() {
        return Vec::new();
    }
    if probe.request.answer_tag.is_some() {
        return vec![Err(anyhow::anyhow!(
            "it holds grids, and --answer-tag needs each reply in a line or field of its own"
        ))];
    } else if probe.request.has_choice() {
        return vec![Err(anyhow::anyhow!("it holds grids, which have no column to choose"))];
    }
    let (answers_in, beside) = (grids.sequence.describe(), grids.sequence.pairs);
    let evidence = Evidence { beside, exact: wholes, leading: wholes, ..Evidence::default() };
    let name =
        if has_rows { "grids of nine rows" } else { "lines of 81 cells, with others between" };
    vec![Ok(Plan { answers_in, evidence, ..Plan::new(grids, Framing::Grids, name) })]
}

impl Layout for Grids {
    fn reader(self: Arc<Self>, input: Opened) -> Result<Box<dyn Reader>> {
        let out = Gatherer::new(self.role, self.sequence, b"\n\n");
        Ok(SequentialReader::boxed(GridScanner::new(self.style.clone()), input.bytes, out))
    }

    fn boards(&self, text: &[u8]) -> Vec<Board> {
        let mut cells = Vec::new();
        for line in lines(text) {
            let found = match self.style.classify(line) {
                Line::Row(Ok(cells)) | Line::EmptyFields(cells) => {
                    Some(Board { cells, fit: Fit::Exact })
                }
                Line::Whole => self.style.rows.spelling.board(line).ok(),
                _ => None,
            };
            let offset = span_in(text, line).start;
            cells.extend(found.into_iter().flat_map(|it| it.shifted(|at| at + offset).cells));
        }
        let board = |cells: &[_]| Board { cells: cells.to_vec(), fit: Fit::Exact };
        cells.chunks_exact(CELLS).map(board).collect()
    }
}
