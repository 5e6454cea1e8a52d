//! Tells which of a record's texts the assistant wrote last, where it holds chat messages.

use std::collections::{HashMap, HashSet};

use crate::input::cells::is_assistant;
use crate::input::syntax::path;
use crate::puzzle::claim::Claim;

/// A claim, with the place of its field among those that hold answers.
pub struct Said {
    pub field: usize,
    pub path: Vec<u8>,
    pub claim: Claim,
}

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

    /// Keeps what lies in no message. Of each chat and field it keeps the last claim in the assistant's
    /// last message. Then it forgets the messages.
    #[inline]
    pub fn keep_final(&mut self, claims: &mut Vec<Said>) {
        if self.0.is_empty() {
            return;
        }
        let all = HashSet::<&[u8]>::from_iter(self.0.iter().map(|(it, _)| &it[..]));
        let own = self.0.iter().filter(|(_, is_assistant)| *is_assistant);
        let last = HashMap::<_, _>::from_iter(own.map(|(it, _)| (chat_of(it), &it[..])));
        let mut kept = HashSet::new();
        claims.reverse();
        claims.retain(|Said { field, path, .. }| {
            let mut outer = memchr::memrchr_iter(b'.', path).map(|end| &path[..end]);
            outer.find_map(|outer| all.get(outer).copied()).is_none_or(|message| {
                last.get(chat_of(message)) == Some(&message) && kept.insert((*field, message))
            })
        });
        claims.reverse();
        self.0.clear();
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
