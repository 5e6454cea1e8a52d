//! Tells which of a record's texts the assistant wrote last, where it holds chat messages.

use std::collections::{HashMap, HashSet};

use crate::input::cells::is_assistant;
use crate::input::syntax::path;

/// The messages of a record, each with its path and whether it is the assistant's.
#[derive(Default)]
pub struct Messages(Vec<(Vec<u8>, bool)>);

impl Messages {
    /// Takes note of a field, if it says who speaks.
    #[inline]
    pub fn note(&mut self, path: &[u8], text: &[u8]) {
        // Outside a list, `from` is more likely where a puzzle came from.
        let in_list = || path.strip_suffix(b".from").filter(|message| chat_of(message) != *message);
        if let Some(message) = path.strip_suffix(b".role").or_else(in_list) {
            self.0.push((message.to_vec(), is_assistant(text)));
        }
    }

    /// Keeps what lies in no message. Of each chat it keeps the last that lies in the assistant's
    /// last message. Both the items and the messages must be in the order of their record.
    pub fn keep_final<T>(&self, items: &mut Vec<(Vec<u8>, T)>) {
        let mut last_of_chat = HashMap::new();
        for (message, _) in self.0.iter().filter(|(_, is_assistant)| *is_assistant) {
            last_of_chat.insert(chat_of(message), &message[..]);
        }
        let all: HashSet<_> = self.0.iter().map(|(it, _)| &it[..]).collect();
        let message_of = |path: &[u8]| {
            let mut outer = memchr::memrchr_iter(b'.', path).map(|end| &path[..end]);
            outer.find_map(|outer| all.get(outer).copied())
        };
        items.reverse();
        items.retain(|(path, _)| {
            message_of(path).is_none_or(|message| {
                let is_last = last_of_chat.get(chat_of(message)) == Some(&message);
                is_last && last_of_chat.remove(chat_of(message)).is_some()
            })
        });
        items.reverse();
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

/// The list that a message is in. One that is in no list is a chat by itself.
fn chat_of(message: &[u8]) -> &[u8] {
    match memchr::memrchr(b'.', message) {
        Some(dot) if path::is_position(&message[dot + 1..]) => &message[..dot],
        None if path::is_position(message) => b"",
        _ => message,
    }
}
