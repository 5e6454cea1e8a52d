//! Where a value lies in a tree: its keys and list positions, with dots between, as in
//! `messages.1.content`. In a pattern, `*` stands for any one of them.

use super::json::unescape;
use crate::text::quoted;

/// Longer paths are cut, so that a huge key costs no more for each field under it.
const LONGEST: usize = 200;

pub struct Path {
    bytes: [u8; LONGEST],
    length: usize,
}

impl Default for Path {
    fn default() -> Self {
        Self { bytes: [0; LONGEST], length: 0 }
    }
}

impl Path {
    #[inline]
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes[..self.length]
    }

    /// Goes down to a member, by its key if it has one. Returns what [`Self::leave`] takes.
    #[inline]
    pub fn enter(&mut self, key: Option<&[u8]>, position: usize) -> usize {
        let parent = self.length;
        if parent > 0 && key != Some(b"") {
            self.extend(b".");
        }
        match key.map(|key| &key[..key.len().min(LONGEST)]) {
            Some(key) if key.contains(&b'\\') => self.extend(&unescape(key).0),
            Some(key) => self.extend(key),
            None => self.extend(itoa::Buffer::new().format(position).as_bytes()),
        }
        parent
    }

    #[inline]
    pub fn leave(&mut self, parent: usize) {
        self.length = parent;
    }

    #[inline]
    fn extend(&mut self, text: &[u8]) {
        let count = text.len().min(LONGEST - self.length);
        self.bytes[self.length..][..count].copy_from_slice(&text[..count]);
        self.length += count;
    }
}

pub fn steps(path: &[u8]) -> impl Iterator<Item = &[u8]> {
    path.split(|&byte| byte == b'.')
}

pub fn is_position(step: &[u8]) -> bool {
    !step.is_empty() && step.iter().all(u8::is_ascii_digit)
}

/// The number that is all of a path, if it is one.
pub fn position_of(path: &[u8]) -> Option<usize> {
    str::from_utf8(path).ok()?.parse().ok()
}

#[inline]
pub fn matches(pattern: &[u8], path: &[u8]) -> bool {
    // `==` would call `memcmp`, which is slow on an empty vector's dangling pointer.
    pattern.iter().eq(path)
        || (pattern.contains(&b'*')
            && leads_to(path, pattern)
            && steps(path).count() == steps(pattern).count())
}

/// Whether the pattern matches the path, or something under it.
pub fn leads_to(path: &[u8], pattern: &[u8]) -> bool {
    let mut wanted = steps(pattern);
    steps(path).all(|step| wanted.next().is_some_and(|it| it == step || it == b"*"))
}

/// The pattern for the same field in every object of a list: `samples.*.text` for
/// `samples.2.text`. A first or last position tells a row's fields apart, so it stays.
pub fn in_any_object(path: &[u8]) -> Vec<u8> {
    let mut steps: Vec<_> = steps(path).collect();
    if let [_, inner @ .., _] = &mut steps[..] {
        inner.iter_mut().filter(|step| is_position(step)).for_each(|step| *step = b"*");
    }
    steps.join(&b'.')
}

/// A field in words, or nothing if it is its whole record.
pub fn describe(path: &[u8]) -> String {
    if path.is_empty() { String::new() } else { format!("field {}", quoted(path)) }
}
