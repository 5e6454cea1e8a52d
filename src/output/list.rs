//! Results that are lists, as JSON and Parquet hold them.

use crate::ops::trace::Event;
use crate::packed::{Levels, push_slot};

/// An empty list lacks both an entry and that entry's value.
const EMPTY: Levels = Levels { repetition: 0, absence: 2 };

#[derive(Clone, Copy)]
pub enum List<'a> {
    Numbers(&'a [u8]),
    /// None of them needs an escape.
    Words(&'a [&'static str]),
    Events(&'a [Event]),
}

impl List<'_> {
    pub fn write_json(self, out: &mut Vec<u8>) {
        match self {
            Self::Numbers(numbers) => write_array(out, numbers, |out, it| write_number(out, *it)),
            Self::Words(words) => write_array(out, words, |out, word| write_quoted(out, word)),
            Self::Events(events) => write_array(out, events, write_event),
        }
    }

    /// As the slots of a Parquet column of lists.
    pub fn write_slots(self, out: &mut Vec<u8>) {
        match self {
            Self::Numbers(numbers) => push_slots(out, numbers, |out, it| write_number(out, *it)),
            Self::Words(words) => push_slots(out, words, |out, word| out.extend(word.bytes())),
            Self::Events(events) => push_slots(out, events, |out, it| write_number(out, it.code())),
        }
    }
}

fn write_array<T>(out: &mut Vec<u8>, items: &[T], write: impl Fn(&mut Vec<u8>, &T)) {
    out.push(b'[');
    for (at, item) in items.iter().enumerate() {
        out.extend((at > 0).then_some(b','));
        write(out, item);
    }
    out.push(b']');
}

fn push_slots<T>(out: &mut Vec<u8>, items: &[T], write: impl Fn(&mut Vec<u8>, &T)) {
    if items.is_empty() {
        push_slot(out, EMPTY, |_| {});
    }
    for (at, item) in items.iter().enumerate() {
        push_slot(out, Levels { repetition: (at > 0).into(), absence: 0 }, |out| write(out, item));
    }
}

fn write_number(out: &mut Vec<u8>, number: impl itoa::Integer) {
    out.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
}

fn write_quoted(out: &mut Vec<u8>, word: &str) {
    [b"\"", word.as_bytes(), b"\""].iter().for_each(|part| out.extend_from_slice(part));
}

/// Such as `["guess",4,7,2]`.
fn write_event(out: &mut Vec<u8>, event: &Event) {
    let (name, numbers) = match event {
        Event::Place(triple) => ("place", &triple[..]),
        Event::Guess(triple) => ("guess", &triple[..]),
        Event::Back => ("back", &[][..]),
    };
    out.push(b'[');
    write_quoted(out, name);
    numbers.iter().for_each(|number| out.extend_from_slice(&[b',', b'0' + number]));
    out.push(b']');
}
