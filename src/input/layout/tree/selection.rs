//! Makes a record of a tree, given the paths of its puzzle and its answers. All others are watched.

use super::chat::Messages;
use super::walk::{Tree, Visitor, look};
use crate::input::cells::{self, Look, Spelling, Value, Watch, verdict_of};
use crate::input::plan::Record;
use crate::input::request::Role;
use crate::input::syntax::path::{self, Path};
use crate::input::syntax::stencil::Stencil;
use crate::puzzle::claim::Claim;
use crate::puzzle::{CELLS, Puzzle};
use crate::record::{Aside, Batch, Given};

/// A field in words, for a note. It counts a field of every object in a list as one.
fn describe_place(path: &[u8]) -> String {
    if path.is_empty() {
        "a place that has no name".into()
    } else {
        path::describe(&path::in_any_object(path))
    }
}

#[derive(Clone)]
pub struct AnswerPath {
    pub pattern: Vec<u8>,
    /// Whether each match is an answer of its own. Otherwise the last one counts.
    pub is_sampled: bool,
    pub tag: Option<String>,
    /// Whether a status word in another field stands in where this one is empty.
    pub is_truth: bool,
}

#[derive(Clone, Default)]
pub struct Selection {
    pub role: Role,
    pub puzzle: Option<Vec<u8>>,
    pub puzzle_place: String,
    /// Whether the user chose the puzzle's field, which may then hold solutions.
    pub is_chosen: bool,
    pub answers: Vec<AnswerPath>,
    /// In an answer file, the path of the puzzle that each record carries.
    pub own_puzzle: Option<Vec<u8>>,
    /// The paths that need no watching, sorted.
    pub known: Vec<Vec<u8>>,
    pub watch: Watch,
}

impl Selection {
    /// The tag in which the checked answers stand.
    pub fn tag(&self) -> Option<&str> {
        self.answers.first()?.tag.as_deref()
    }

    fn is_known(&self, path: &[u8]) -> bool {
        self.known.binary_search_by(|known| known[..].cmp(path)).is_ok()
    }

    fn patterns(&self) -> impl Iterator<Item = &[u8]> {
        let puzzle = self.puzzle.as_deref().or(self.own_puzzle.as_deref());
        puzzle.into_iter().chain(self.answers.iter().map(|it| &it.pattern[..]))
    }

    /// An aside for each puzzle in a value that is no record.
    pub fn unread_in(value: &impl Tree, path: &mut Path, reader: &mut cells::Reader) -> Vec<Aside> {
        let nothing = Self { watch: Watch::PUZZLES, ..Self::default() };
        let mut draft = Draft::new(&nothing, reader);
        value.walk(path, &mut draft);
        draft.unread.into_iter().map(|(_, field)| Aside::UnreadPuzzle(field.into())).collect()
    }

    #[inline]
    pub fn read(&self, tree: &impl Tree, reader: &mut cells::Reader) -> Record {
        let mut draft = Draft::new(self, reader);
        tree.walk(&mut Path::default(), &mut draft);
        if matches!(&draft.given, Some(Ok(Given::Grid(grid))) if grid.is_full())
            && !self.is_chosen
            && !Self::unread_in(tree, &mut Path::default(), draft.reader).is_empty()
        {
            let place = &self.puzzle_place;
            let cause =
                format!("found a solution in {place}, expected the puzzle: fields have moved");
            return Record { given: Err(cause), ..draft.finish() };
        }
        draft.finish()
    }

    /// Reads the next row of a file that has no text.
    #[inline]
    pub fn add_row(&self, row: &impl Tree, reader: &mut cells::Reader, batch: &mut Batch) {
        self.read(row, reader).add_to(batch, self.role, batch.lines, 0..0);
        batch.lines += 1;
    }
}

/// A record, as its fields come.
struct Draft<'a> {
    selection: &'a Selection,
    reader: &'a mut cells::Reader,
    given: Option<Result<Given, String>>,
    claim: Option<Claim>,
    further_claims: Vec<(usize, Claim)>,
    /// Claims that may lie in messages, by their paths. They wait until all speakers are known.
    nested: Vec<(Vec<u8>, (usize, Claim))>,
    messages: Messages,
    own_puzzle: Option<Puzzle>,
    /// A status word in a field of its own, which stands in for an answer that is not there.
    verdict: Option<Claim>,
    unread: Vec<(Puzzle, String)>,
}

impl<'a> Draft<'a> {
    #[inline]
    fn new(selection: &'a Selection, reader: &'a mut cells::Reader) -> Self {
        Self {
            selection,
            reader,
            given: None,
            claim: None,
            further_claims: Vec::new(),
            nested: Vec::new(),
            messages: Messages::default(),
            own_puzzle: None,
            verdict: None,
            unread: Vec::new(),
        }
    }

    fn read_claim(&mut self, field: usize, path: &[u8], value: Value<'_>) {
        let tag = self.selection.answers.get(field).and_then(|it| it.tag.as_deref());
        let claim = value.claim(self.reader, tag);
        if path.contains(&b'.') {
            self.nested.push((path.to_vec(), (field, claim)));
        } else {
            self.add_claim(field, claim);
        }
    }

    /// Of a chat, only the assistant's last message claims anything.
    fn add_nested_claims(&mut self) {
        let mut nested = std::mem::take(&mut self.nested);
        for field in 0..self.selection.answers.len() {
            let mut own = Vec::from_iter(nested.extract_if(.., |(_, (at, _))| *at == field));
            if !self.messages.is_empty() {
                self.messages.keep_final(&mut own);
            }
            own.into_iter().for_each(|(_, (_, claim))| self.add_claim(field, claim));
        }
    }

    fn add_claim(&mut self, field: usize, claim: Claim) {
        let is_sampled = self.selection.answers.get(field).is_some_and(|it| it.is_sampled);
        if field == 0 && (self.claim.is_none() || !is_sampled) {
            self.claim = Some(claim);
            return;
        } else if !is_sampled {
            self.further_claims.retain(|(other, _)| *other != field);
        }
        self.further_claims.push((field, claim));
    }

    fn watch(&mut self, path: &[u8], value: Value<'_>) {
        let Selection { role, watch, .. } = *self.selection;
        if let Value::Text(text) = value {
            if text.len() < CELLS {
                if role != Role::Puzzles {
                    self.messages.note(path, text);
                    if self.verdict.is_none() && !path.contains(&b'.') {
                        self.verdict = verdict_of(text);
                    }
                }
                return;
            } else if text[0] == b'['
                && !self.selection.is_known(path)
                && look(value, self.spelling()) == Look::Other
            {
                return;
            }
        }
        if !self.selection.is_known(path)
            && let Some(grid) = self.reader.watch(value, watch)
        {
            self.unread.push((grid, describe_place(path)));
        }
    }

    #[inline]
    fn finish(&mut self) -> Record {
        let Selection { role, puzzle_place, answers, .. } = self.selection;
        let missing = || match puzzle_place.as_str() {
            _ if *role == Role::Answers => String::new(),
            "" => "found no puzzle in the record".into(),
            name => format!("found no {name}"),
        };
        let given = self.given.take().unwrap_or_else(|| Err(missing()));
        let mut record = Record::new(given, Claim::Missing);
        if *role != Role::Puzzles {
            if !self.nested.is_empty() {
                self.add_nested_claims();
            }
            let is_plain = answers.first().is_none_or(|it| it.is_truth && it.tag.is_none());
            let verdict = self.verdict.take().filter(|_| is_plain);
            let claim = self.claim.take().filter(|claim| *claim != Claim::Missing);
            record.claim = claim.or(verdict).unwrap_or(Claim::Missing);
            if self.own_puzzle.is_some() {
                record.extras().own_puzzle = self.own_puzzle;
            }
            for field in 1..answers.len() {
                if self.further_claims.iter().all(|(other, _)| *other != field) {
                    self.further_claims.push((field, Claim::Missing));
                }
            }
            if !self.further_claims.is_empty() {
                record.extras().claims = std::mem::take(&mut self.further_claims);
            }
        }
        for (grid, field) in self.unread.drain(..) {
            record.pass_over(&grid, || field);
        }
        record
    }
}

impl Visitor for Draft<'_> {
    const SHORTEST: usize = CELLS;

    fn spelling(&self) -> Spelling {
        self.reader.spelling
    }

    #[inline]
    fn field(&mut self, path: &[u8], value: Value<'_>) {
        let Selection { role, puzzle, answers, .. } = self.selection;
        if self.selection.own_puzzle.as_ref().is_some_and(|it| it == path) {
            self.own_puzzle = value.puzzle(self.reader).ok().and_then(Given::into_grid);
        }
        // A record may be a bare board, though others have fields.
        let is_bare = path.is_empty();
        if self.given.is_none()
            && puzzle.as_ref().is_some_and(|it| is_bare || path::matches(it, path))
        {
            self.given = Some(value.puzzle(self.reader));
            self.unread
                .extend(self.reader.second_puzzle(value).map(|grid| (grid, describe_place(path))));
            if answers.first().is_some_and(|it| it.pattern == path) {
                self.read_claim(0, path, value);
            }
        } else if let Some(field) = answers.iter().position(|it| path::matches(&it.pattern, path)) {
            self.read_claim(field, path, value);
        } else if is_bare && *role == Role::Answers && self.claim.is_none() {
            self.read_claim(0, path, value);
        } else {
            self.watch(path, value);
        }
    }

    #[inline]
    fn takes_whole(&self, path: &[u8], is_list: bool) -> Option<bool> {
        let patterns = || self.selection.patterns();
        if patterns().any(|it| path::matches(it, path)) {
            Some(true)
        } else if path.is_empty() {
            let is_in_row = |pattern| path::steps(pattern).next().is_some_and(path::is_position);
            (!is_list || patterns().any(is_in_row)).then_some(false)
        } else if patterns().any(|it| path::leads_to(path, it)) {
            Some(false)
        } else {
            self.selection.is_known(path).then_some(true)
        }
    }

    #[inline]
    fn stencil(&self) -> Option<&Stencil> {
        Some(&self.reader.stencil)
    }
}
