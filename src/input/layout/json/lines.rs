//! One value on each line.

use std::sync::Arc;

use anyhow::{Result, bail};

use super::syntax::Json;
use crate::input::cells::{self, Board, Value, shows_puzzle};
use crate::input::layout::by_line::{self, LineLayout, Preamble, content_lines};
use crate::input::layout::tree::{Branch, Node, Sampler, Syntax, are_rows};
use crate::input::rows::{Framing, Layout, Place, Probe, Rows, Sink, Table, Wanted};
use crate::input::source::Opened;
use crate::input::syntax::json::{after_value, opening, skip, value_of_line};
use crate::input::syntax::stencil::Stencil;
use crate::input::syntax::text::{is_missing_value, mostly, span_in, trim, without_digits};

const LINES_SAMPLED: usize = 200;

struct Lines {
    preamble: Preamble,
    syntax: Json,
}

/// For a sample in which at least half of the lines are each a whole row.
pub fn table(probe: &mut Probe<'_>) -> Result<Option<Table>> {
    let sample = probe.sample;
    let is_title =
        |line: &&[u8]| opening(line).is_none() && !shows_puzzle(line) && !is_missing_value(line);
    if memchr::memchr2(b'[', b'{', sample).is_none() {
        return Ok(None);
    }
    let lines = content_lines(sample).skip_while(is_title).filter(|line| !is_missing_value(line));
    let lines = Vec::from_iter(lines.take(LINES_SAMPLED));
    // A comma after a value shows that a list encloses the lines.
    let whole = lines.iter().filter(|line| opening(line).is_some() && !trim(line).ends_with(b","));
    let values = whole.filter_map(|line| value_of_line(line, &Stencil::default()).ok());
    let mut sampler = Sampler::<Json>::default();
    let nodes = Vec::from_iter(values.map(|value| sampler.value(None, value, 0)));
    // Lines such as `x = [...]` and `y = [...]` are no series.
    let label = |line: &&[u8]| without_digits(&line[..opening(line).unwrap_or(0)]);
    let are_many = lines.len() > 1 && mostly(lines.array_windows(), |[a, b]| label(a) == label(b));
    if nodes.len() * 2 < lines.len()
        || !nodes.iter().any(|node| node.has_board() || node.text.starts_with(b"{"))
        || !are_rows(&nodes, are_many)
    {
        return Ok(None);
    }
    let titles = content_lines(sample).take_while(is_title);
    let preamble = Preamble::of(&Vec::from_iter(titles.map(|it| (span_in(sample, it).start, it))));
    let has_keys = nodes.iter().any(Node::is_container);
    let name = if has_keys { "JSON Lines" } else { "nested lists, one on each line" };
    let skipped = preamble.describe(0);
    let lines = Lines { preamble, syntax: sampler.syntax };
    Ok(Some(Table { skipped, ..Table::new(lines, Framing::JsonLines, name) }))
}

fn is_two_objects(line: &[u8]) -> bool {
    let end = skip(line, 0, &Stencil::default());
    line.starts_with(b"{") && end.is_ok_and(|end| after_value(&line[end..]).starts_with(b"{"))
}

impl LineLayout for Lines {
    fn preamble(&self) -> &Preamble {
        &self.preamble
    }

    #[inline]
    fn take(&self, place: Place<'_>, sink: &mut dyn Sink) -> Result<()> {
        match value_of_line(place.text, &self.syntax.stencil) {
            Ok(value) => sink.row(place, &Branch(&self.syntax, value)),
            Err(_) if is_two_objects(trim(place.text)) => {
                bail!("found two records in one line, expected a line end between them")
            }
            // In what is left of an object, no one can tell whose a board is.
            Err(cause) if trim(place.text).starts_with(b"{") => {
                sink.row(place, &Value::Damaged(b"", &cause));
            }
            Err(cause) => sink.row(place, &Value::Damaged(place.text, &cause)),
        }
        Ok(())
    }
}

impl Layout for Lines {
    fn open(self: Arc<Self>, input: Opened, _: &Wanted) -> Result<Rows> {
        Ok(by_line::open(self, input))
    }

    fn boards(&self, row: &[u8], cells: &cells::Reader) -> Vec<Board> {
        self.syntax.boards(row, cells)
    }
}
