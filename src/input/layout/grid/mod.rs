//! Grids of nine rows, and whole puzzles that each have a title or a solution beside them.

mod line;
mod scanner;
mod style;

use std::sync::Arc;

use anyhow::Result;

use crate::input::cells::{self, Board, Fit, is_comment};
use crate::input::rows::{Framing, Layout, Probe, Rows, Table, Wanted};
use crate::input::source::Opened;
use crate::input::syntax::lines::lines;
use crate::input::syntax::text::span_in;
use crate::puzzle::CELLS;
use line::Line;
use scanner::GridScanner;
use style::Style;

const LINES_SAMPLED: usize = 2000;

/// For a sample that is mostly grids, or puzzles that each have a title. Among plain lines a title
/// is a damaged row, so they are left to the table.
pub fn titled_or_tall(probe: &mut Probe<'_>) -> Result<Option<Table>> {
    let style = style_of(probe.sample);
    Ok((style.is_tall() || style.is_titled()).then(|| table(style)))
}

pub fn any(probe: &mut Probe<'_>) -> Result<Option<Table>> {
    let style = style_of(probe.sample);
    Ok(style.has_boards().then(|| table(style)))
}

fn style_of(sample: &[u8]) -> Style {
    Style::detect(&Vec::from_iter(
        lines(sample).skip_while(|it| is_comment(it)).take(LINES_SAMPLED),
    ))
}

fn table(style: Style) -> Table {
    let name = if style.is_tall() {
        "grids of nine rows"
    } else {
        "lines of 81 cells, with others between"
    };
    Table::new(style, Framing::Grids, name)
}

impl Layout for Style {
    fn open(self: Arc<Self>, input: Opened, _: &Wanted) -> Result<Rows> {
        Ok(Rows::InOrder(Box::new(GridScanner::new(self)), input.bytes))
    }

    fn boards(&self, text: &[u8], reader: &cells::Reader) -> Vec<Board> {
        let mut cells = Vec::new();
        for line in lines(text) {
            let found = match self.classify(line) {
                Line::Row(Ok(cells)) | Line::EmptyFields(cells) => {
                    Some(Board { cells, fit: Fit::Exact })
                }
                Line::Whole => reader.boards(line, line).pop(),
                _ => None,
            };
            let offset = span_in(text, line).start;
            cells.extend(found.into_iter().flat_map(|it| it.shifted(|at| at + offset).cells));
        }
        let board = |cells: &[_]| Board { cells: cells.to_vec(), fit: Fit::Exact };
        cells.chunks_exact(CELLS).map(board).collect()
    }
}
