//! A forgiving parser for JSON and Python literals.
//!
//! `serde_json` would refuse single quotes, tuples, trailing commas and NumPy's spaces, and would
//! round an 81-digit number. It also gives nothing for a value that is cut short.

use super::lines::line_end;

const MAX_DEPTH: usize = 32;

#[derive(Debug)]
pub enum Value<'a> {
    /// A string, number or word, as written but without quotes.
    Text(&'a [u8]),
    List(Vec<Value<'a>>),
    Object(Vec<(&'a [u8], Value<'a>)>),
}

/// Why parsing stopped early.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    OutOfText,
    /// The byte at this offset does not belong there.
    Unexpected(usize),
}

/// As much of a value as could be read.
pub struct Parsed<'a> {
    pub value: Value<'a>,
    /// Where the value ends.
    pub end: Result<usize, Stop>,
}

/// Parses the value that `text` starts with.
pub fn parse(text: &[u8]) -> Parsed<'_> {
    let mut parser = Parser { text, at: 0, stop: None };
    let value = parser.value(0);
    Parsed { value, end: parser.stop.map_or(Ok(parser.at), Err) }
}

/// The length of the white space, commas and comments that `text` starts with.
pub fn filler_length(text: &[u8]) -> usize {
    let mut at = 0;
    loop {
        match text[at..] {
            [b'#', b' ', ..] | [b'/', b'/', ..] => at = line_end(text, at).next,
            [b',' | b' ' | b'\t' | b'\r' | b'\n', ..] => at += 1,
            _ => return at,
        }
    }
}

/// The key that `text` starts with, and where its value starts.
pub fn parse_key(text: &[u8]) -> Result<(&[u8], usize), Stop> {
    let mut parser = Parser { text, at: 0, stop: None };
    let key = parser.key();
    parser.stop.map_or(Ok((key, parser.at)), Err)
}

struct Parser<'a> {
    text: &'a [u8],
    at: usize,
    stop: Option<Stop>,
}

impl<'a> Parser<'a> {
    fn give_up(&mut self) {
        let out_of_text = self.at >= self.text.len();
        self.stop.get_or_insert(if out_of_text {
            Stop::OutOfText
        } else {
            Stop::Unexpected(self.at)
        });
    }

    fn value(&mut self, depth: usize) -> Value<'a> {
        match self.text.get(self.at) {
            Some(&opening @ (b'[' | b'(')) if depth < MAX_DEPTH => {
                let mut items = Vec::new();
                self.at += 1;
                while self.has_more_before(if opening == b'[' { b']' } else { b')' }) {
                    items.push(self.value(depth + 1));
                }
                Value::List(items)
            }
            Some(b'{') if depth < MAX_DEPTH => {
                let mut members = Vec::new();
                self.at += 1;
                while self.has_more_before(b'}') {
                    members.push((self.key(), self.value(depth + 1)));
                }
                Value::Object(members)
            }
            _ => Value::Text(self.scalar()),
        }
    }

    fn has_more_before(&mut self, closing: u8) -> bool {
        if self.stop.is_some() {
            return false;
        }
        self.at += filler_length(&self.text[self.at..]);
        match self.text.get(self.at) {
            Some(&byte) if byte == closing => self.at += 1,
            Some(_) => return true,
            None => self.give_up(),
        }
        false
    }

    fn key(&mut self) -> &'a [u8] {
        let key = self.scalar();
        self.skip_spaces();
        if self.text.get(self.at) == Some(&b':') {
            self.at += 1;
            self.skip_spaces();
        } else {
            self.give_up();
        }
        key
    }

    fn skip_spaces(&mut self) {
        self.at = self.text.len() - self.text[self.at..].trim_ascii_start().len();
    }

    fn scalar(&mut self) -> &'a [u8] {
        let rest = &self.text[self.at..];
        if let [quote @ (b'"' | b'\''), inside @ ..] = rest {
            return self.string(inside, *quote);
        }
        let ends_word = |byte: &u8| byte.is_ascii_whitespace() || b"[](){},:=".contains(byte);
        let length = rest.iter().position(ends_word).unwrap_or(rest.len());
        self.at += length;
        if length == 0 {
            self.give_up();
        }
        &rest[..length]
    }

    fn string(&mut self, inside: &'a [u8], quote: u8) -> &'a [u8] {
        let mut length = 0;
        loop {
            let rest = inside.get(length..).unwrap_or_default();
            let found = memchr::memchr3(quote, b'\\', b'\n', rest);
            length = found.map_or(inside.len(), |at| length + at);
            match inside.get(length) {
                Some(b'\\') => length += 2,
                Some(&byte) if byte == quote => {
                    self.at += length + 2;
                    return &inside[..length];
                }
                _ => {
                    self.at += length + 1;
                    self.give_up();
                    return &inside[..length];
                }
            }
        }
    }
}
