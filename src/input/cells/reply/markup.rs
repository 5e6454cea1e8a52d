//! Makes plain text of Markdown, LaTeX, HTML, terminal colours and Unicode's other digits.

/// Stands for a table's cell that has nothing in it.
pub const EMPTY_CELL: char = '\u{1}';
/// Ends a table's row. Unlike a line end, two of them leave no blank line.
pub const ROW_END: char = '\u{2}';

/// LaTeX commands whose first arguments are settings rather than text, with their number.
const SETTINGS: [(&str, usize); 19] = [
    ("begin", 1),
    ("end", 1),
    ("cline", 1),
    ("hhline", 1),
    ("cmidrule", 1),
    ("noalign", 1),
    ("xhline", 1),
    ("specialrule", 3),
    ("rule", 2),
    ("multicolumn", 2),
    ("color", 1),
    ("textcolor", 1),
    ("cellcolor", 1),
    ("rowcolor", 1),
    ("colorbox", 1),
    ("hspace", 1),
    ("vspace", 1),
    ("phantom", 1),
    ("setrow", 1),
];

/// The first of each range of characters that stand for 1 to 9: full-width, Arabic, Persian,
/// Devanagari, circled, and the mathematical styles.
const ONES: [u32; 11] =
    [0xff11, 0x661, 0x6f1, 0x967, 0x2460, 0x2776, 0x1d7cf, 0x1d7d9, 0x1d7e3, 0x1d7ed, 0x1d7f7];

/// `text` is in lower case.
pub fn plain(text: &str) -> String {
    let mut writer = Writer { rest: text, plain: String::new(), is_in_html_row: false };
    while let Some(next) = writer.rest.chars().next() {
        writer.rest = &writer.rest[next.len_utf8()..];
        writer.take(next);
    }
    writer.plain
}

struct Writer<'a> {
    rest: &'a str,
    plain: String,
    is_in_html_row: bool,
}

impl<'a> Writer<'a> {
    fn take(&mut self, next: char) {
        match next {
            '\\' => self.command(),
            '<' => self.html_tag(),
            '&' if self.skip_entity() => self.plain.push(' '),
            '&' | '|' | '│' | '┃' | '║' => self.cell_wall(),
            '*' if self.skip("*") => {}
            '\x1b' => {
                self.take_while(|it| !it.is_ascii_alphabetic());
                self.skip("m");
            }
            '\n' if self.is_in_html_row => self.plain.push(' '),
            '\r' if self.rest.starts_with('\n') => {}
            '\r' => self.plain.push('\n'),
            '·' | '□' | '⬜' => self.plain.push('.'),
            '：' => self.plain.push(':'),
            '’' => self.plain.push('\''),
            EMPTY_CELL | ROW_END => {}
            _ => self.plain.push(as_digit(next).unwrap_or(next)),
        }
    }

    fn skip(&mut self, start: &str) -> bool {
        self.rest.strip_prefix(start).map(|rest| self.rest = rest).is_some()
    }

    fn take_while(&mut self, holds: impl Fn(char) -> bool) -> &'a str {
        let taken;
        (taken, self.rest) =
            self.rest.split_at(self.rest.find(|it| !holds(it)).unwrap_or(self.rest.len()));
        taken
    }

    fn cell_wall(&mut self) {
        let before = self.plain.trim_end_matches(' ');
        if before.ends_with('|') && before.len() < self.plain.len() {
            self.plain.push(EMPTY_CELL);
        }
        self.plain.push('|');
    }

    /// Skips the rest of an HTML entity, such as `&nbsp;`.
    fn skip_entity(&mut self) -> bool {
        let length = self.rest.bytes().take(8).position(|byte| byte == b';').unwrap_or(0);
        let name = &self.rest[..length];
        let is_name = name.starts_with('#') || name.bytes().all(|byte| byte.is_ascii_alphabetic());
        length > 1 && is_name && self.skip(name) && self.skip(";")
    }

    fn html_tag(&mut self) {
        let end = self.rest.bytes().take(500).position(|byte| b"<>".contains(&byte));
        let is_tag =
            self.rest.starts_with(|it: char| it.is_ascii_alphabetic() || "/!|".contains(it));
        let Some(end) = end.filter(|&end| is_tag && self.rest[end..].starts_with('>')) else {
            return self.plain.push(' ');
        };
        let name = self.rest[..end].split_whitespace().next().unwrap_or_default();
        self.rest = &self.rest[end + 1..];
        match name.trim_end_matches('/') {
            edge @ ("tr" | "/tr" | "/table") => {
                self.is_in_html_row = edge == "tr";
                self.plain.push(ROW_END);
            }
            "br" | "/p" | "/li" | "/row" if !self.is_in_html_row => self.plain.push(ROW_END),
            "td" if self.rest.trim_start().trim_start_matches("&nbsp;").starts_with("</td") => {
                self.plain.extend([' ', EMPTY_CELL]);
            }
            "b" | "/b" | "strong" | "/strong" => {}
            _ => self.plain.push(' '),
        }
    }

    /// What follows a backslash: a LaTeX command, or an escape in a quoted string.
    fn command(&mut self) {
        if self.skip("\\") {
            self.skip_spacing();
            return self.plain.push(ROW_END);
        }
        let start = self.rest;
        let name = self.take_while(|it| it.is_ascii_alphabetic());
        let settings = SETTINGS.iter().find(|(known, _)| *known == name);
        match (name, settings) {
            (_, Some(&(_, count))) => {
                let has_columns =
                    ["{array}", "{tabular}"].iter().any(|it| self.rest.starts_with(it));
                (0..count + usize::from(name == "begin" && has_columns))
                    .for_each(|_| self.skip_argument());
                self.plain.push(' ');
            }
            ("newline" | "cr" | "tabularnewline", _) => self.plain.push(ROW_END),
            ("cdot" | "square", _) => self.plain.push('.'),
            _ if name.starts_with('n') => {
                self.rest = &start[1..];
                self.plain.push('\n');
            }
            _ if name.starts_with('u') && is_hex(start.get(1..5)) => {
                self.rest = &start[5..];
                self.plain.push(' ');
            }
            _ => self.plain.push(' '),
        }
    }

    /// Skips the height after a row, such as `[2pt]`.
    fn skip_spacing(&mut self) {
        let end = self.rest.bytes().take(10).position(|byte| byte == b']').unwrap_or(0);
        if self.rest.starts_with('[') && self.rest[..end].ends_with(char::is_alphabetic) {
            self.rest = &self.rest[end + 1..];
        }
    }

    /// Skips a short group in braces, which may hold others.
    fn skip_argument(&mut self) {
        let mut depth = 0;
        let end = self.rest.bytes().take(200).position(|byte| {
            depth += i32::from(byte == b'{') - i32::from(byte == b'}');
            depth <= 0
        });
        if let Some(end) = end.filter(|_| self.rest.starts_with('{')) {
            self.rest = &self.rest[end + 1..];
        }
    }
}

fn is_hex(text: Option<&str>) -> bool {
    text.is_some_and(|text| text.bytes().all(|byte| byte.is_ascii_hexdigit()))
}

fn as_digit(character: char) -> Option<char> {
    let code = Some(u32::from(character)).filter(|_| !character.is_ascii())?;
    let one = ONES.into_iter().find(|&one| (one..one + 9).contains(&code))?;
    char::from_digit(code - one + 1, 10)
}
