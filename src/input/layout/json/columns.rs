//! Makes rows of the lists or maps that lie side by side in one object, as pandas writes them.

use std::collections::{HashMap, VecDeque};

use anyhow::{Result, bail};

use super::spans::{Found, Span, Walk};
use crate::input::layout::tree::{Column, Treatment};
use crate::input::syntax::json::{self, Stop};
use crate::input::syntax::path;
use crate::text::quoted;

pub struct Columns {
    /// Once rows are taken, the first has a value for each.
    columns: Vec<Values>,
    next_row: usize,
}

struct Values {
    column: Column,
    spans: Vec<Span>,
    /// The place of each key, once they prove not to be in the rows' order.
    places: Option<HashMap<Vec<u8>, usize>>,
    taken: usize,
}

impl Columns {
    pub fn new(columns: &[Column]) -> Self {
        let values =
            |it: &Column| Values { column: it.clone(), spans: Vec::new(), places: None, taken: 0 };
        Self { columns: columns.iter().map(values).collect(), next_row: 0 }
    }

    /// Takes in the member at `start`, and says where it ends. Only a `key` is a part of the text.
    pub fn add(
        &mut self,
        walk: &mut Walk<'_>,
        label: &[u8],
        key: Option<&[u8]>,
        start: usize,
    ) -> Result<usize, Stop> {
        let Some(values) = self.columns.iter_mut().find(|it| it.column.key == label) else {
            return walk.member(key, start, Treatment::PassOver, &[]);
        };
        let mut found = VecDeque::new();
        let mut own =
            Walk { text: walk.text, stencil: walk.stencil, found: &mut found, room: walk.room };
        let end = own.member(key, start, Treatment::Follow, &values.column.route)?;
        walk.room = own.room;
        for item in found {
            match item {
                Found::Row(span) => values.spans.push(span),
                other => walk.found.push_back(other),
            }
        }
        Ok(end)
    }

    /// Puts first the column that has a value for every row: that of the first `wanted` path, unless
    /// one of ids has more keys. Gives up the values of those that belong to other rows.
    pub fn choose(&mut self, wanted: &[Vec<u8>]) -> Vec<(Vec<u8>, Vec<Span>)> {
        if wanted.is_empty() || self.next_row > 0 {
            return Vec::new();
        }
        let is_at = |values: &Values, path: &[u8]| path::leads_to(&values.name(), path);
        let is_keyed =
            |it: &Values| !it.column.has_boards && it.spans.first().is_some_and(Span::has_key);
        let main = self.columns.iter().position(|it| is_at(it, &wanted[0])).unwrap_or(0);
        let rows = self.columns[main].spans.len();
        let longer = self.columns.iter().position(|it| is_keyed(it) && it.spans.len() > rows);
        self.columns[..=longer.unwrap_or(main)].rotate_right(1);
        let lengths = [rows, self.columns[0].spans.len()];
        let is_apart = |it: &mut Values| {
            !(lengths.contains(&it.spans.len())
                || is_keyed(it)
                || wanted.iter().any(|path| is_at(it, path)))
        };
        self.columns.extract_if(.., is_apart).map(|it| (it.name(), it.spans)).collect()
    }

    /// Writes the next row as an object, and gives the offset of its first value.
    pub fn next(
        &mut self,
        text: &[u8],
        row: &mut Vec<u8>,
        is_sample: bool,
    ) -> Result<Option<usize>> {
        let (number, main) = (self.next_row, &self.columns[0]);
        let (Some(first), rows) = (main.spans.get(number).cloned(), main.spans.len()) else {
            if let Some(longer) =
                self.columns.iter().find(|it| it.taken < it.spans.len() && !is_sample)
            {
                let [longer, main] = [longer, main].map(|it| quoted(&it.name()));
                bail!("{longer} has more values than {main}, or some under other keys");
            }
            return Ok(None);
        };
        row.clear();
        row.push(b'{');
        for values in &mut self.columns {
            if let Some(value) = values.take(text, number, first.key(text), rows) {
                values.write(value, row);
            }
        }
        row.truncate(row.len().max(2) - 1);
        row.push(b'}');
        self.next_row += 1;
        Ok(Some(first.value.start))
    }
}

impl Values {
    fn name(&self) -> Vec<u8> {
        json::unescape(json::without_operator(&self.column.key)).0
    }

    /// Its value for row `number` of `rows`: by the row's key, or by its place if they share no key.
    fn take<'a>(
        &mut self,
        text: &'a [u8],
        number: usize,
        key: Option<&[u8]>,
        rows: usize,
    ) -> Option<&'a [u8]> {
        let mut at = Some(number);
        if let Some(key) = key
            && self
                .spans
                .get(number)
                .is_none_or(|span| span.key(text).is_some_and(|own| own != key))
        {
            let places = self.places.get_or_insert_with(|| {
                let keys =
                    self.spans.iter().map(|span| span.key(text).unwrap_or_default().to_vec());
                let places: HashMap<_, _> = keys.zip(0..).collect();
                let has_own_keys =
                    number == 0 && self.spans.len() == rows && !places.contains_key(key);
                if has_own_keys { HashMap::new() } else { places }
            });
            if !places.is_empty() {
                at = places.get(key).copied();
            }
        }
        let span = self.spans.get(at?)?;
        self.taken += 1;
        Some(&text[span.value.clone()])
    }

    /// Adds a value's fields to a row, each with a comma after it.
    fn write(&self, value: &[u8], row: &mut Vec<u8>) {
        let Column { key, is_spread, header, .. } = &self.column;
        let mut add = |parts: &[&[u8]]| parts.iter().for_each(|part| row.extend_from_slice(part));
        match value {
            [b'{', fields @ .., b'}'] if *is_spread && !fields.trim_ascii().is_empty() => {
                add(&[fields, b","])
            }
            [b'[', ..] if *is_spread && !header.is_empty() => {
                for (at, (_, field)) in json::members(value).enumerate() {
                    let number = at.to_string();
                    let name = header.get(at).map_or(number.as_bytes(), |name| name.trim_ascii());
                    let quote: &[u8] = if name.starts_with(b"\"") { b"" } else { b"\"" };
                    add(&[quote, name, quote, b":", field, b","]);
                }
            }
            _ => add(&[b"\"", json::without_operator(key), b"\":", value, b","]),
        }
    }
}
