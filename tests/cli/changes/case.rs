//! A file in any layout with one change in it, and what reading it must give. The fuzzer shares this.

use std::fmt::Write;

/// Gives a number below its argument.
pub type Draw<'a> = &'a mut dyn FnMut(usize) -> usize;

#[derive(Clone)]
enum Value {
    Null,
    Number(usize),
    Text(String),
    List(Vec<String>),
}

type Row = Vec<(&'static str, Value)>;

/// Puzzle `index` and its solution. Each thousand has its digits turned a step further.
pub fn pair(index: usize) -> (String, String) {
    let line = |text: &str| {
        let turn = |cell: u8| match cell {
            b'1'..=b'9' => b'1' + (cell - b'1' + (index / 1000 % 9) as u8) % 9,
            _ => cell,
        };
        text[index % 1000 * 82..][..81].bytes().map(turn).map(char::from).collect()
    };
    (
        line(include_str!("../../../data/minimal.txt")),
        line(include_str!("../../../data/minimal.answers.txt")),
    )
}

impl Value {
    fn json(&self) -> String {
        match self {
            Self::Null => "null".into(),
            Self::Number(number) => number.to_string(),
            Self::Text(text) => serde_json::json!(text).to_string(),
            Self::List(texts) => serde_json::json!(texts).to_string(),
        }
    }

    fn plain(&self) -> String {
        match self {
            Self::Null => "N/A".into(),
            Self::Number(number) => number.to_string(),
            Self::Text(text) => text.clone(),
            Self::List(texts) => texts.join(" "),
        }
    }

    /// A board as nine lines, and anything else as it is.
    fn lines(&self) -> String {
        let text = self.plain();
        let rows = text.as_bytes().chunks(if (79..=81).contains(&text.len()) { 9 } else { 999 });
        Vec::from_iter(rows.map(String::from_utf8_lossy)).join("\n")
    }
}

fn joined<T>(
    items: impl IntoIterator<Item = T>,
    joint: &str,
    text: impl Fn(T) -> String,
) -> String {
    Vec::from_iter(items.into_iter().map(text)).join(joint)
}

fn object(row: &Row) -> String {
    format!("{{{}}}", joined(row, ", ", |(key, value)| format!("{key:?}: {}", value.json())))
}

fn list(row: &Row) -> String {
    format!("[{}]", joined(row, ", ", |(_, value)| value.json()))
}

/// The keys of a row that was not changed.
fn usual_keys(rows: &[Row]) -> Vec<&'static str> {
    let keys = |row: &Row| Vec::from_iter(row.iter().map(|(key, _)| *key));
    if keys(&rows[0]) == keys(&rows[1]) { keys(&rows[0]) } else { keys(&rows[2]) }
}

fn table(header: &[&str], rows: &[Row], separator: u8, field: fn(&Value) -> String) -> String {
    let mut table =
        csv::WriterBuilder::new().delimiter(separator).flexible(true).from_writer(Vec::new());
    if !header.is_empty() {
        table.write_record(header).unwrap();
    }
    rows.iter()
        .for_each(|row| table.write_record(row.iter().map(|(_, value)| field(value))).unwrap());
    String::from_utf8(table.into_inner().unwrap()).unwrap()
}

/// Whether `csv` or `serde_json` finds text sound. Other layouts have no judge.
fn is_well_formed(layout: &str, text: &str) -> bool {
    let is_json = |text: &str| serde_json::from_str::<serde_json::Value>(text).is_ok();
    match layout {
        "lines" => text.split_whitespace().all(|word| word.len() <= 81),
        "csv" | "bare tsv" | "quoted grids" => {
            let separator = if layout == "bare tsv" { b'\t' } else { b',' };
            let mut table =
                csv::ReaderBuilder::new().delimiter(separator).from_reader(text.as_bytes());
            // The crate takes a lost quote for text.
            text.matches('"').count().is_multiple_of(2) && table.records().all(|row| row.is_ok())
        }
        "json lines" | "lists on lines" | "nested lines" => text.lines().all(is_json),
        "series" => serde_json::Deserializer::from_str(text)
            .into_iter::<serde_json::Value>()
            .all(|it| it.is_ok()),
        _ => is_json(text),
    }
}

fn boards(row: &Row) -> impl Iterator<Item = &(&'static str, Value)> {
    row.iter().filter(|(key, _)| !["id", "from"].contains(key))
}

/// An object with a member for each key, in which `cell` writes each row's value if it has one.
fn columns(
    rows: &[Row],
    [open, close]: [char; 2],
    cell: fn(usize, Option<&Value>) -> Option<String>,
) -> String {
    let mut keys = usual_keys(rows);
    for (key, _) in rows.iter().flatten() {
        if !keys.contains(key) {
            keys.push(key);
        }
    }
    let column = |key: &str| {
        let cells = rows.iter().enumerate().filter_map(|(at, row)| {
            cell(at, row.iter().find(|(own, _)| *own == key).map(|(_, value)| value))
        });
        format!("{key:?}: {open}{}{close}", joined(cells, ",", |cell| cell))
    };
    format!("{{{}}}", joined(keys, ",\n", column))
}

fn xml(rows: &[Row], record: fn(&Row) -> String) -> String {
    format!(
        "<?xml version=\"1.0\"?>\n<set>\n<name>Mine</name>\n{}\n</set>\n",
        joined(rows, "\n", record)
    )
}

type Writer = fn(&[Row]) -> String;

const LAYOUTS: [(&str, Writer); 19] = [
    ("lines", |rows| joined(rows, "", |row| joined(boards(row), " ", |it| it.1.plain()) + "\n")),
    ("csv", |rows| table(&usual_keys(rows), rows, b',', Value::plain)),
    ("bare tsv", |rows| table(&[], rows, b'\t', Value::plain)),
    ("quoted grids", |rows| table(&usual_keys(rows), rows, b',', Value::lines)),
    ("json lines", |rows| joined(rows, "\n", object)),
    ("lists on lines", |rows| joined(rows, "\n", list)),
    ("nested lines", |rows| {
        joined(rows, "\n", |row| format!("{{\"v\": 2, \"task\": {}}}", object(row)))
    }),
    ("series", |rows| joined(rows, "\n", |row| object(row).replace(", ", ",\n  "))),
    ("records", |rows| format!("[{}]", joined(rows, ",\n", object))),
    ("wrapped", |rows| {
        format!("{{\"model\": \"m\", \"results\": [{}], \"n\": 1}}", joined(rows, ",", object))
    }),
    ("map", |rows| {
        format!(
            "{{{}}}",
            joined(rows.iter().enumerate(), ",\n", |(at, row)| format!(
                "\"p{at}\": {}",
                object(row)
            ))
        )
    }),
    ("groups", |rows| {
        format!(
            "[{}]",
            joined(rows.chunks(3), ",\n", |group| format!(
                "{{\"day\": 1, \"set\": [{}]}}",
                joined(group, ",", object)
            ))
        )
    }),
    ("split", |rows| {
        format!("{{\"columns\": {:?}, \"data\": [{}]}}", usual_keys(rows), joined(rows, ",", list))
    }),
    ("columns", |rows| {
        columns(rows, ['{', '}'], |at, value| Some(format!("\"{at}\": {}", value?.json())))
    }),
    ("parallel lists", |rows| {
        columns(rows, ['[', ']'], |_, value| Some(value.unwrap_or(&Value::Null).json()))
    }),
    ("attributes", |rows| {
        xml(rows, |row| {
            format!(
                "<game {}/>",
                joined(row, " ", |(key, value)| format!("{key}=\"{}\"", value.plain()))
            )
        })
    }),
    ("elements", |rows| {
        xml(rows, |row| {
            format!(
                "<game>{}</game>",
                joined(row, "", |(key, value)| format!("<{key}>{}</{key}>", value.plain()))
            )
        })
    }),
    ("grids", |rows| joined(rows, "", |row| joined(boards(row), "", |it| it.1.lines() + "\n\n"))),
    ("titled grids", |rows| {
        joined(rows.iter().enumerate(), "", |(at, row)| {
            joined(boards(row), "", |(key, value)| format!("{key} {at}\n{}\n", value.lines()))
        })
    }),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    Nothing,
    /// To the board that the file is read for.
    Shorten,
    Misspell,
    Word,
    Null,
    Reorder,
    Rename,
    AddWords,
    /// Words with line breaks, quotes and separators.
    AddLines,
    AddPuzzle,
    AddList,
    /// No row before this one has a solution.
    LateSolutions,
    /// To the text, wherever that falls.
    DropByte,
    Cut,
}

const CHANGES: [Change; 14] = {
    use Change::*;
    [
        Nothing,
        Shorten,
        Misspell,
        Word,
        Null,
        Reorder,
        Rename,
        AddWords,
        AddLines,
        AddPuzzle,
        AddList,
        LateSolutions,
        DropByte,
        Cut,
    ]
};

pub struct Case {
    pub text: String,
    pub puzzles: Vec<String>,
    pub change: Change,
    pub place: usize,
    /// The puzzles that the change added.
    added: Vec<String>,
    has_fields: bool,
    pub layout: &'static str,
    pub name: String,
}

impl Case {
    /// Each row has an id and a board for each key, of which the first is the one that is read.
    pub fn new(size: usize, keys: &[&'static str], draw: Draw<'_>) -> Self {
        let (first, (layout, write)) = (draw(1000), LAYOUTS[draw(LAYOUTS.len())]);
        let (mut change, place) =
            (CHANGES[draw(CHANGES.len())], [0, size - 1, draw(size)][draw(3)]);
        // Where records have no fields, words are titles, and only its place tells what a null stood for.
        let has_fields = !["lines", "grids", "titled grids"].contains(&layout);
        if !has_fields && matches!(change, Change::Word | Change::AddWords | Change::AddLines) {
            change = Change::Null;
        }
        let row = |at: usize| {
            let (puzzle, solution) = pair(first + at);
            let board = |&key| {
                (key, Value::Text(if key == "puzzle" { &puzzle } else { &solution }.clone()))
            };
            Row::from_iter([("id", Value::Number(at))].into_iter().chain(keys.iter().map(board)))
        };
        let mut rows: Vec<_> = (0..size).map(row).collect();
        let (board, mut added) = (rows[place][1].1.plain(), Vec::new());
        let fresh = |count| {
            Vec::from_iter(
                include_str!("../../../data/hard.txt").lines().take(count).map(String::from),
            )
        };
        match change {
            Change::Shorten => rows[place][1].1 = Value::Text(board[..80].into()),
            Change::Misspell => {
                rows[place][1].1 = Value::Text(format!("{}o{}", &board[..40], &board[41..]))
            }
            Change::Word => {
                rows[place][1].1 = Value::Text(["unsolved", "no_solution"][draw(2)].into())
            }
            Change::Null => rows[place][1].1 = Value::Null,
            Change::Reorder => rows[place].reverse(),
            Change::Rename => rows[place][1].0 = "other",
            Change::AddWords => rows[place].push(("from", Value::Text("user".into()))),
            Change::AddLines => {
                let lines = "Grid 1,\tby 'me'\n\n# [a] {b}";
                let quoted = if layout == "attributes" { "" } else { "\n\"c\"" };
                rows[place].push(("from", Value::Text(lines.to_owned() + quoted)));
            }
            Change::AddPuzzle => {
                added = fresh(1);
                rows[place].push(("bonus", Value::Text(added[0].clone())));
            }
            Change::AddList => {
                added = fresh(2);
                rows[place].push(("bonus", Value::List(added.clone())));
            }
            Change::LateSolutions => rows[..place]
                .iter_mut()
                .flat_map(|row| &mut row[2..])
                .for_each(|it| it.1 = Value::Null),
            Change::Nothing | Change::DropByte | Change::Cut => {}
        }
        let mut text = write(&rows);
        let at = (place * text.len() / size + draw(text.len() / size)).max(1);
        match change {
            Change::DropByte => drop(text.remove(at - 1)),
            Change::Cut => text.truncate(at),
            _ => {}
        }
        let mut name = format!("{layout} of {size} {keys:?}: {change:?} at {place}");
        write!(
            name,
            " {:?}",
            &text[at.saturating_sub(30).min(text.len())..text.len().min(at + 30)]
        )
        .unwrap();
        let puzzles = (0..size).map(|at| pair(first + at).0).collect();
        Self { text, puzzles, change, place, added, has_fields, layout, name }
    }

    /// Whether the change takes away the board of its row.
    pub fn is_damage(&self) -> bool {
        matches!(self.change, Change::Shorten | Change::Misspell | Change::Word | Change::Null)
    }

    /// Whether the change may damage a solution, or leave one without its puzzle.
    pub fn spoils_a_solution(&self) -> bool {
        matches!(self.change, Change::DropByte | Change::Cut)
            || (self.change == Change::LateSolutions && !self.has_fields)
    }

    /// Checks the message of a reading that stopped. Only broken framing may stop it, or a board in a
    /// new field, which an option then settles.
    pub fn check_stop(&self, message: &str) -> Result<(), String> {
        let names_option = message.contains("-column");
        let is_excused = match self.change {
            Change::AddPuzzle | Change::AddList | Change::Rename => names_option,
            // A byte may be lost from a key, and a file may be cut before its first board.
            Change::DropByte => {
                names_option
                    || message.contains("other keys")
                    || !is_well_formed(self.layout, &self.text)
            }
            Change::Cut => self.place == 0 || !is_well_formed(self.layout, &self.text),
            _ => false,
        };
        if is_excused { Ok(()) } else { Err(format!("stopped: {message}")) }
    }

    /// Checks a reading that did not stop. An invalid record is `None`.
    pub fn check(&self, mut read: Vec<Option<String>>) -> Result<(), String> {
        let (count, has_invalid) = (read.len(), read.contains(&None));
        read.retain(|it| it.as_ref().is_none_or(|it| !self.added.contains(it)));
        if count - read.len() < self.added.len() && !has_invalid {
            return Err("an added puzzle is lost".into());
        }
        let is_in_place =
            |at: usize| read.get(at).is_some_and(|it| it.as_ref() == Some(&self.puzzles[at]));
        let mut misplaced = (0..self.puzzles.len()).filter(|&at| !is_in_place(at));
        let lost = match self.change {
            Change::Cut => {
                let flat: String = self.text.split_whitespace().collect();
                // The puzzles come round again after 9000.
                let is_left = |at: usize| flat.matches(&self.puzzles[at]).nth(at / 9000).is_some();
                misplaced.find(|&at| is_left(at) && read.get(at) != Some(&None))
            }
            // A line end or a bracket may be gone, but then some record is invalid.
            Change::DropByte | Change::AddList => misplaced.find(|_| !has_invalid),
            Change::LateSolutions if !self.has_fields => misplaced.find(|_| !has_invalid),
            Change::Nothing | Change::LateSolutions | Change::AddWords | Change::AddLines => {
                misplaced.next()
            }
            _ => misplaced.find(|&at| at != self.place || read.get(at) != Some(&None)),
        };
        lost.map_or(Ok(()), |at| Err(format!("puzzle {at} is not in its place, among {count}")))
    }
}
