//! Goes through documents of any size, one member at a time.

use anyhow::anyhow;

use crate::input::cells::is_comment;
use crate::input::plan::LineError;
use crate::input::source::Bytes;
use crate::input::syntax::json::{self, MAX_DEPTH, Stop};
use crate::input::syntax::lines::{
    RECORD_LIMIT, RECORD_VIEW, count_line_ends, line_end, split_by, too_long,
};
use crate::input::syntax::stencil::Stencil;
use crate::input::syntax::text::{is_empty_row, trim, without_digits};
use crate::puzzle::CELLS;

/// How to take a value.
#[derive(Clone, Copy)]
pub enum Want {
    /// In one piece.
    Whole,
    /// A container member by member, unless it is well formed and ends within this many bytes.
    WholeWithin(usize),
}

pub trait Visitor {
    /// A value comes next. Outside any container, its key is the label before it.
    fn meet(&mut self, key: Option<&[u8]>, is_outermost: bool) -> Want;
    fn whole(&mut self, line: u64, key: Option<&[u8]>, value: &[u8]);
    fn enter(&mut self, key: Option<&[u8]>, bracket: u8);
    fn leave(&mut self, bracket: u8);
    /// Text outside any value, and whether one ended earlier in its line.
    fn loose(&mut self, line: u64, text: &[u8], is_after_value: bool);
    fn stencil(&self) -> &Stencil;
}

#[derive(Default)]
pub struct Walker {
    /// The closing bracket and first line of each container that has been entered.
    open: Vec<(u8, u64)>,
    line: u64,
    is_after_value: bool,
}

impl Walker {
    /// Reads one more piece of the input. Returns `false` at its end.
    pub fn step(
        &mut self,
        bytes: &mut Bytes,
        visitor: &mut impl Visitor,
    ) -> Result<bool, LineError> {
        let view = bytes.peek(RECORD_VIEW).map_err(|error| LineError::at(self.line, error))?;
        let used = match self.open.last().copied() {
            None if view.is_empty() => return Ok(false),
            None => self.outside(view, visitor)?,
            Some((_, line)) if view.is_empty() => {
                let cause = anyhow!("the list or object that starts here is never closed");
                return Err(LineError::at(line, cause));
            }
            Some((bracket, _)) if view[0] == bracket => {
                self.open.pop();
                visitor.leave(bracket);
                1
            }
            Some((bracket, _)) => match json::skip_filler(view, 0) {
                0 => {
                    let named = (bracket == b'}').then(|| json::key(view, 0)).flatten();
                    self.value(
                        view,
                        named.map_or(0, |(_, start)| start),
                        named.map(|(key, _)| key),
                        visitor,
                    )?
                }
                filler => {
                    let comments =
                        split_by(&view[..filler], line_end).filter(|(_, it)| it.len() > CELLS);
                    for (start, text) in comments {
                        let text =
                            &text[text.iter().take_while(|it| !b"#/".contains(it)).count()..];
                        visitor.loose(self.line + count_line_ends(&view[..start]), text, true);
                    }
                    filler
                }
            },
        };
        if used > RECORD_LIMIT + 1 {
            return Err(LineError::at(self.line, too_long()));
        }
        self.line += count_line_ends(&view[..used]);
        bytes.skip(used);
        Ok(true)
    }

    /// Reads up to the end of a line or of a value.
    fn outside(&mut self, view: &[u8], visitor: &mut impl Visitor) -> Result<usize, LineError> {
        let is_gap =
            |byte: &&u8| b" \t".contains(byte) || (self.is_after_value && b",;)".contains(byte));
        let skipped = view.iter().take_while(is_gap).count();
        // Only the start of a line is searched, as one line may hold a million boards.
        let head = &view[skipped..view.len().min(skipped + 200)];
        let head = &head[..line_end(head, 0).end];
        let double = || head.windows(2).position(|pair| pair == b"[[");
        if let Some(start) =
            json::opening(head).or_else(double).filter(|_| !is_comment(head) && !is_title(head))
        {
            self.is_after_value = true;
            let label = without_digits(trim(&head[..start]));
            return self.value(view, skipped + start, Some(&label), visitor);
        }
        let line = line_end(view, 0);
        let text = &view[if self.is_after_value { skipped } else { 0 }..line.end];
        if line.end > RECORD_LIMIT {
            return Err(LineError::at(self.line, too_long()));
        } else if trim(text).starts_with(b"]") || trim(text) == b"}," {
            let cause = anyhow!("found a closing bracket whose opening one is missing");
            return Err(LineError::at(self.line, cause));
        } else if !is_empty_row(text) {
            visitor.loose(self.line, text, self.is_after_value);
        }
        self.is_after_value = false;
        Ok(line.next)
    }

    /// Takes the value at `start`, or only its opening bracket, and says where that ends.
    fn value(
        &mut self,
        view: &[u8],
        start: usize,
        key: Option<&[u8]>,
        visitor: &mut impl Visitor,
    ) -> Result<usize, LineError> {
        let line = self.line + if start == 0 { 0 } else { count_line_ends(&view[..start]) };
        let want = visitor.meet(key, self.open.is_empty());
        let bracket = json::closing(&view[start..]).filter(|_| self.open.len() < MAX_DEPTH);
        let (reach, bracket) = match want {
            Want::WholeWithin(length) if bracket.is_some() => {
                (view.len().min(start + length), bracket)
            }
            _ => (view.len(), None),
        };
        match (json::skip(&view[..reach], start, visitor.stencil()), bracket) {
            (Ok(end), _) => {
                visitor.whole(line, key, &view[start..end]);
                Ok(end)
            }
            (Err(_), Some(bracket)) => {
                self.open.push((bracket, line));
                visitor.enter(key, view[start]);
                Ok(start + 1)
            }
            // Where brackets do not match, the records after them cannot be told apart.
            (Err(Stop::OutOfText), None) if view.len() == RECORD_VIEW => {
                Err(LineError::at(line, too_long()))
            }
            (Err(stop @ Stop::OutOfText), None) => {
                Err(LineError::at(line, anyhow!(stop.explain(&view[start..]))))
            }
            (Err(stop @ Stop::Unexpected(at)), None) => Err(LineError::at(
                self.line + count_line_ends(&view[..at]),
                anyhow!(stop.explain(view)),
            )),
        }
    }
}

/// Such as `[easy]`.
fn is_title(line: &[u8]) -> bool {
    let is_wordy = |byte: &u8| byte.is_ascii_alphanumeric() || b" _-".contains(byte);
    matches!(trim(line), [b'[', first, rest @ .., b']'] if first.is_ascii_alphabetic() && rest.iter().all(is_wordy))
}
