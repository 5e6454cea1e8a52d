//! Records that are JSON or Python values: a board itself, or something that holds one in a field.

use anyhow::Result;

use super::board;
use super::cells::Look;
use super::columns::{self, Choice, Column, is_puzzle_name, mentions_puzzle, mentions_solution};
use super::text::{is_count, quoted, quoted_character, trim};
use super::value::{self, Stop, Value};
use crate::puzzle::{CELLS, Puzzle};

/// More fields than this in one record are not considered for the puzzle.
const MAX_FIELDS: usize = 200;

/// The keys that lead from a record to one of its fields. A list's keys are its positions.
type Path = Vec<Vec<u8>>;

/// Where the puzzle and its solution lie within each record.
#[derive(Default)]
pub struct Selector {
    puzzle: Path,
    solution: Option<Path>,
}

impl Selector {
    /// Returns `None` if no record holds anything like a puzzle.
    pub fn detect(records: &[Value<'_>], choice: Option<&Choice>) -> Result<Option<Self>> {
        let (mut paths, mut columns) = (Vec::<Path>::new(), Vec::<Column>::new());
        for record in records {
            visit_fields(record, &mut Path::new(), &mut |path, look, _| {
                let known = paths.iter().position(|known| known == path);
                if known.is_none() && paths.len() < MAX_FIELDS {
                    paths.push(path.clone());
                    columns.push(Column { name: path.join(&b'.'), ..Column::default() });
                }
                if let Some(index) = paths.iter().position(|known| known == path) {
                    columns[index].tally(look);
                }
            });
        }
        if columns.iter().all(|column| column.evidence() == 0) {
            return Ok(None);
        }
        let picked = columns::pick(&columns, choice)?;
        let solution = picked.solution.map(|index| paths[index].clone());
        Ok(Some(Self { puzzle: paths.swap_remove(picked.puzzle), solution }))
    }

    /// The puzzle's field, unless records are bare boards.
    pub fn name(&self) -> Option<String> {
        (!self.puzzle.is_empty()).then(|| quoted(&self.puzzle.join(&b'.')))
    }

    pub fn solution_name(&self) -> Option<String> {
        self.solution.as_ref().map(|path| quoted(&path.join(&b'.')))
    }

    pub fn solution<'v, 'a>(&self, record: &'v Value<'a>) -> Option<&'v Value<'a>> {
        follow(record, self.solution.as_ref()?)
    }

    pub fn read(&self, record: &Value<'_>) -> Result<Puzzle, String> {
        if !matches!(record, Value::Object(_)) && board::look(record) != Look::Other {
            return board::read(record);
        }
        let missing = || format!("found no field {}", self.name().unwrap_or_default());
        board::read(follow(record, &self.puzzle).ok_or_else(missing)?)
    }

    /// Reads a line that should hold one whole record.
    pub fn read_line(&self, line: &[u8]) -> Result<Puzzle, String> {
        match value_of_line(line)? {
            list @ Value::List(_) if is_collection(&list, true) => {
                Err("found several puzzles in one line, expected one as in the other lines".into())
            }
            record => self.read(&record),
        }
    }
}

/// Where a value starts in a line: at the first bracket, alone or after `name =`, `name:` or `f(`.
pub fn opening(line: &[u8]) -> Option<usize> {
    let at = line.iter().position(|byte| b"[{".contains(byte))?;
    // A type may have brackets of its own: `board: list[list[str]] = [[`.
    let assignment = line
        .iter()
        .take(at + 40)
        .position(|&byte| byte == b'=')
        .filter(|&equals| equals > at && at > 0 && line[at - 1].is_ascii_alphabetic());
    if let Some(equals) = assignment {
        return line[equals..].iter().position(|byte| b"[{".contains(byte)).map(|gap| equals + gap);
    }
    let before = trim(&line[..at]);
    (matches!(before.last(), None | Some(b'=' | b':' | b'(')) && before.len() < 60).then_some(at)
}

/// The one value that fills a line.
pub fn value_of_line(line: &[u8]) -> Result<Value<'_>, String> {
    let text = trim(&line[opening(line).unwrap_or(0)..]);
    let parsed = value::parse(text);
    let end = parsed.end.map_err(|stop| syntax_fault(text, stop))?;
    let rest = &text[end..];
    let rest = &rest[rest.iter().take_while(|byte| b");".contains(byte)).count()..];
    match &rest[value::filler_length(rest)..] {
        [] => Ok(parsed.value),
        rest => {
            Err(format!("found {} after the value, expected the end of the line", quoted(rest)))
        }
    }
}

pub fn syntax_fault(text: &[u8], stop: Stop) -> String {
    match stop {
        Stop::OutOfText => format!(
            "found {}, which is cut short: a bracket or quote is never closed",
            quoted(text)
        ),
        Stop::Unexpected(at) => format!(
            "found {} after {}, expected a value, a comma or a matching bracket or quote",
            quoted_character(&text[at..]),
            quoted(&text[at.saturating_sub(20)..at]),
        ),
    }
}

/// Whether there is anything like a puzzle in a value.
pub fn holds_puzzle(value: &Value<'_>) -> bool {
    count_fields(value, |_, look| look != Look::Other) > 0
}

/// Whether a member holds solutions: it is named so, and is not mostly puzzles all the same, as
/// the `results` of a web service may be.
pub fn holds_solutions(key: &[u8], value: &Value<'_>) -> bool {
    let count = |wanted| count_fields(value, |_, look| look == wanted);
    mentions_solution(key) && count(Look::Unsolved) * 2 <= count(Look::Full)
}

/// Whether a value is a list or map of records, rather than one record.
pub fn is_collection(value: &Value<'_>, in_list: bool) -> bool {
    let puzzles = |looks: &[Look]| {
        let is_solution = |path: &Path| path.iter().any(|key| mentions_solution(key));
        count_fields(value, |path, look| looks.contains(&look) && !is_solution(path))
    };
    match value {
        Value::Text(_) => false,
        Value::List(_) if board::look(value) != Look::Other => false,
        // Within a list, `[puzzle, solution]` is a row.
        Value::List(items) if in_list => {
            puzzles(&[Look::Unsolved]) >= 2
                || (items.len() > 2 && items.iter().all(|item| board::look(item) == Look::Full))
        }
        Value::List(_) => holds_puzzle(value),
        Value::Object(_) if is_keyed_by_puzzles(value) => true,
        Value::Object(members) => {
            let others = || members.iter().filter(|(key, member)| !holds_solutions(key, member));
            let mut boards = others().filter(|(_, member)| board::look(member) != Look::Other);
            let is_numbered =
                || members.iter().all(|(key, _)| is_count(key)) && holds_puzzle(value);
            let is_map = || is_numbered() || puzzles(&[Look::Unsolved, Look::Damaged]) >= 2;
            let is_the_puzzle = |key: &[u8]| {
                let rivals = members
                    .iter()
                    .filter(|(key, _)| mentions_puzzle(key) && !mentions_solution(key));
                in_list || is_puzzle_name(key) || (mentions_puzzle(key) && rivals.count() == 1)
            };
            // Such as the messages of a chat: a puzzle and then its solution.
            let is_exchange = || {
                !members.iter().any(|(key, _)| mentions_puzzle(key))
                    && count_fields(value, |_, look| look == Look::Full) == 1
                    && puzzles(&[Look::Unsolved, Look::Damaged]) == 1
                    && !is_numbered()
            };
            !boards.any(|(key, _)| is_the_puzzle(key))
                && !is_exchange()
                && (others().any(|(_, member)| is_collection(member, false))
                    || (!in_list && is_map()))
        }
    }
}

/// Whether a collection is an object whose members are themselves puzzles.
pub fn is_map_of_boards(collection: &Value<'_>) -> bool {
    matches!(collection, Value::Object(members)
        if members.iter().any(|(_, member)| board::look(member) != Look::Other))
}

/// Whether a value is a map from puzzles to something about them, such as their solutions.
pub fn is_keyed_by_puzzles(value: &Value<'_>) -> bool {
    matches!(value, Value::Object(members)
        if members.iter().any(|(key, _)| key.len() == CELLS && Look::of_text(key) == Look::Unsolved))
}

/// The sound boards in a value that have a given look.
pub fn boards_of(value: &Value<'_>, wanted: Look) -> Vec<Puzzle> {
    let mut boards = Vec::new();
    visit_fields(value, &mut Path::new(), &mut |_, look, field| {
        if look == wanted {
            boards.extend(board::read(field));
        }
    });
    boards
}

fn count_fields(value: &Value<'_>, wanted: impl Fn(&Path, Look) -> bool) -> usize {
    let mut count = 0;
    visit_fields(value, &mut Path::new(), &mut |path, look, _| {
        count += usize::from(wanted(path, look))
    });
    count
}

/// Visits each board and each scalar outside a board. A key that is a puzzle hides its value.
fn visit_fields(
    value: &Value<'_>,
    path: &mut Path,
    visit: &mut dyn FnMut(&Path, Look, &Value<'_>),
) {
    let look = board::look(value);
    let children: Vec<(Vec<u8>, _)> = match value {
        Value::Object(members) if is_keyed_by_puzzles(value) => {
            return members
                .iter()
                .for_each(|(key, _)| visit_fields(&Value::Text(key), path, visit));
        }
        Value::Object(members) => {
            members.iter().map(|(key, member)| (key.to_vec(), member)).collect()
        }
        Value::List(items) if look == Look::Other => {
            items.iter().enumerate().map(|(index, item)| (index.to_string().into(), item)).collect()
        }
        _ => return visit(path, look, value),
    };
    for (key, child) in children {
        path.push(key);
        visit_fields(child, path, visit);
        path.pop();
    }
}

fn follow<'v, 'a>(record: &'v Value<'a>, path: &Path) -> Option<&'v Value<'a>> {
    path.iter().try_fold(record, |value, key| match value {
        Value::Object(members) => {
            members.iter().find(|(name, _)| name == key).map(|(_, member)| member)
        }
        Value::List(items) => items.get(std::str::from_utf8(key).ok()?.parse::<usize>().ok()?),
        Value::Text(_) => None,
    })
}
