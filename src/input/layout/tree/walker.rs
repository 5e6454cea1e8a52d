//! Follows a route through a tree, one item at a time.

use anyhow::anyhow;

use super::node::LONGEST_BOARD;
use super::route::{ColumnRoute, Route, Treatment, name_of};
use super::syntax::{Branch, Item, Key, Syntax};
use crate::input::cells::{Look, shows_puzzle};
use crate::input::rows::{Between, LineError, Place, Sink};
use crate::input::syntax::json::{MAX_DEPTH, Stop};
use crate::input::syntax::lines::{RECORD_LIMIT, RECORD_VIEW, count_line_ends, too_long};
use crate::input::syntax::text::span_in;

/// What the walker leaves to its owner. Titles and values off the route go straight to the sink.
pub enum Found<'a> {
    Nothing,
    Row(Key<'a>, Place<'a>),
    /// It stands at the start of a column, which has this rank.
    Column(usize, ColumnRoute),
    /// A container on the route has ended.
    End,
}

struct Level<S: Syntax> {
    open: S::Open,
    line: u64,
    is_on_route: bool,
}

pub struct Walker<S: Syntax> {
    pub syntax: S,
    pub line: u64,
    route: Route,
    /// The containers that it is in. The first is a file or a column.
    levels: Vec<Level<S>>,
    is_in_file: bool,
}

impl<S: Syntax> Walker<S> {
    /// Starts in a container that is `open`, or else at the top of a file.
    pub fn new(syntax: S, route: Route, open: Option<S::Open>, line: u64) -> Self {
        let is_in_file = open.is_none();
        let levels = vec![Level { open: open.unwrap_or_default(), line, is_on_route: true }];
        Self { syntax, line, route, levels, is_in_file }
    }

    pub fn is_at_top(&self) -> bool {
        self.is_in_file && self.levels.len() == 1
    }

    /// Reads on in `view`, which has [`RECORD_VIEW`] bytes or all that are left. Says how many it used.
    #[inline]
    pub fn next<'a>(
        &mut self,
        view: &'a [u8],
        sink: &mut dyn Sink,
    ) -> Result<(Found<'a>, usize), LineError> {
        if let ([], [_, .., last]) = (view, &self.levels[..]) {
            let what = S::CONTAINER;
            let cause = anyhow!("the {what} that starts here is never closed: it may be cut short");
            return Err(LineError::at(last.line, cause));
        }
        let Some(level) = self.levels.last_mut().filter(|_| !view.is_empty()) else {
            return Ok((Found::End, 0));
        };
        let (found, end) = match S::item(view, &mut level.open) {
            Err(stop) => return Err(self.error(stop, view)),
            Ok(Item::Words(_, end) | Item::Leaf(.., end)) if end == RECORD_VIEW => {
                return Err(LineError::at(self.line, too_long()));
            }
            Ok(Item::Words([], end)) => (Found::Nothing, end),
            Ok(Item::Words(title, end)) => {
                sink.between(Place::on(self.line, title), Between::Title);
                (Found::Nothing, end)
            }
            Ok(Item::End(end)) => {
                let is_on_route = self.levels.pop().is_some_and(|level| level.is_on_route);
                (if is_on_route { Found::End } else { Found::Nothing }, end)
            }
            Ok(Item::Leaf(key, leaf, end)) => {
                let line = self.line + count_line_ends(&view[..span_in(view, leaf).start]);
                (self.take(key, Place::on(line, leaf), self.treatment(key).0, sink), end)
            }
            Ok(Item::Member(key, start)) => {
                self.line += count_line_ends(&view[..start]);
                let (found, length) = self.member(key, &view[start..], sink)?;
                self.line += count_line_ends(&view[start..][..length]);
                return Ok((found, start + length));
            }
        };
        self.line += count_line_ends(&view[..end]);
        Ok((found, end))
    }

    /// Takes a member whole, or enters it.
    #[inline]
    fn member<'a>(
        &mut self,
        key: Key<'a>,
        text: &'a [u8],
        sink: &mut dyn Sink,
    ) -> Result<(Found<'a>, usize), LineError> {
        let (treatment, column) = self.treatment(key);
        if let Some((rank, column)) = column.filter(|_| S::enter(text).is_some()) {
            return Ok((Found::Column(rank, column.clone()), 0));
        }
        let is_off_route = treatment == Treatment::PassOver;
        let is_above_rows =
            !is_off_route && self.levels.len() < self.route.len() && S::enter(text).is_some();
        let reach = if is_above_rows { text.len().min(LONGEST_BOARD) } else { text.len() };
        let whole = self.syntax.length(&text[..reach]).map(|end| &text[..end]);
        // A board may stand where the sample had a collection.
        let is_board = is_above_rows && whole.is_ok_and(|it| self.syntax.glance(it) != Look::Other);
        let is_entered = (is_above_rows && !is_board) || (is_off_route && whole.is_err());
        if let Some((open, start)) = is_entered.then(|| S::enter(text)).flatten() {
            if self.levels.len() > MAX_DEPTH {
                return Err(LineError::at(
                    self.line,
                    anyhow!("it is nested over {MAX_DEPTH} deep"),
                ));
            }
            self.levels.push(Level { open, line: self.line, is_on_route: !is_off_route });
            return Ok((Found::Nothing, start));
        }
        let whole = whole.map_err(|stop| self.error(stop, text))?;
        let place = Place::on(self.line, whole);
        let found =
            if is_board { Found::Row(key, place) } else { self.take(key, place, treatment, sink) };
        Ok((found, whole.len()))
    }

    /// What the route says of a member of the open container, and which column it is, if any.
    #[inline]
    fn treatment(&self, key: Key<'_>) -> (Treatment, Option<(usize, &ColumnRoute)>) {
        let depth = self.levels.len() - 1;
        let Some(step) = self.route.get(depth).filter(|_| self.levels[depth].is_on_route) else {
            return (Treatment::PassOver, None);
        };
        let name = name_of(key, self.is_at_top());
        let column = step.columns.iter().enumerate().find(|(_, it)| it.name == *name);
        (step.by_name.get(&*name).copied().unwrap_or(step.otherwise), column)
    }

    #[inline]
    fn take<'a>(
        &self,
        key: Key<'a>,
        place: Place<'a>,
        treatment: Treatment,
        sink: &mut dyn Sink,
    ) -> Found<'a> {
        let is_row = match treatment {
            Treatment::PassOver => false,
            Treatment::Follow if self.levels.len() == self.route.len() => true,
            _ => shows_puzzle(place.text),
        };
        if is_row {
            return Found::Row(key, place);
        }
        sink.outside(place.line, key.unwrap_or_default(), &Branch(&self.syntax, place.text));
        Found::Nothing
    }

    /// For text that starts on the walker's line.
    pub fn error(&self, stop: Stop, text: &[u8]) -> LineError {
        let at = match stop {
            Stop::OutOfText if text.len() > RECORD_LIMIT - LONGEST_BOARD => {
                return LineError::at(self.line, too_long());
            }
            Stop::OutOfText => 0,
            Stop::Unexpected(at) => at,
        };
        LineError::at(self.line + count_line_ends(&text[..at]), anyhow!(S::explain(stop, text)))
    }
}
