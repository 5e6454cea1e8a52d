//! Names files that are not 9x9 puzzles, so that they are refused and never misread.

use super::columns::is_puzzle_name;
use super::lines::lines;
use super::text::{is_comment, is_empty_row, is_separator, quoted};

/// A format that shows in a file's first bytes, and what to do about it.
pub fn by_signature(head: &[u8]) -> Option<&'static str> {
    const SIGNATURES: [(&[u8], &str); 13] = [
        (b"PAR1", "a Parquet file; export it as CSV"),
        (b"ARROW1", "an Arrow file; export it as CSV"),
        (b"\x93NUMPY", "a NumPy array; export it as text"),
        (b"SQLite format 3\0", "a SQLite database; export it as CSV"),
        (b"\xd0\xcf\x11\xe0", "an Excel workbook (xls); save it as CSV, with the puzzles as text"),
        (b"\xfd7zXZ\0", "an xz file; pipe it through `xz -dc`"),
        (b"7z\xbc\xaf\x27\x1c", "a 7-Zip archive; unpack it first"),
        (b"Rar!\x1a\x07", "a RAR archive; unpack it first"),
        (b"%PDF-", "a PDF document"),
        (b"\x89PNG", "a PNG image"),
        (b"\xff\xd8\xff", "a JPEG image"),
        (b"\xff\xfe\0\0", "UTF-32 text; save it as UTF-8"),
        (b"\0\0\xfe\xff", "UTF-32 text; save it as UTF-8"),
    ];
    let has = |at: usize, bytes: &[u8]| head.get(at..).is_some_and(|rest| rest.starts_with(bytes));
    match SIGNATURES.iter().find(|(signature, _)| has(0, signature)) {
        Some((_, what)) => Some(what),
        None if has(0, b"BZh") && has(4, b"1AY&SY") => {
            Some("a bzip2 file; pipe it through `bzip2 -dc`")
        }
        None if has(257, b"ustar\0") || has(257, b"ustar  \0") => {
            Some("a tar archive; unpack it first")
        }
        None => None,
    }
}

/// The kind of puzzle that has this many cells, if it is a known one other than ours.
pub fn by_cell_count(cells: usize) -> Option<&'static str> {
    match cells {
        16 => Some("4x4"),
        36 => Some("6x6"),
        144 => Some("12x12"),
        256 => Some("16x16"),
        625 => Some("25x25"),
        729 => Some("729-character pencil-mark"),
        _ => None,
    }
}

/// The kind of puzzle that most of the sample's first lines hold, if it is not ours.
pub fn other_puzzles(sample: &[u8]) -> Option<&'static str> {
    let kind_of = |line: &[u8]| {
        let words: Vec<_> = line.split(|&byte| is_separator(byte) || byte == b'"').collect();
        let is_grid = |word: &&&[u8]| word.iter().any(|byte| b"0._*-".contains(byte));
        let longest = words.iter().filter(is_grid).map(|word| word.len()).max().unwrap_or(0);
        let small_words = words.iter().filter(|word| (1..=2).contains(&word.len())).count();
        match (longest, small_words) {
            // Sixteen characters with letters are a row of a large grid, not a whole small one.
            (16, _) if line.iter().any(|byte| matches!(byte, b'5'..=b'9' | b'A'..=b'G')) => {
                Some("16x16")
            }
            (_, 16) => Some("16x16"),
            (_, 25) => Some("25x25"),
            _ => by_cell_count(longest).or(by_cell_count(small_words)),
        }
    };
    let kinds: Vec<_> = content_lines(sample).take(50).map(kind_of).collect();
    let common =
        |kind: &&str| kinds.iter().filter(|&&other| other == Some(kind)).count() * 2 >= kinds.len();
    kinds.iter().flatten().copied().find(common)
}

/// What a sample with no puzzle in it seems to be.
pub fn describe(sample: &[u8]) -> String {
    let first_line = content_lines(sample).next().unwrap_or_default();
    let zeros = sample.iter().filter(|&&byte| byte == 0).count();
    let is_binary = |&byte: &u8| byte < b' ' && !byte.is_ascii_whitespace();
    let kind = match first_line.trim_ascii_start() {
        _ if (sample.len() * 2 / 5..=sample.len() * 3 / 5).contains(&zeros) && zeros > 8 => {
            return "UTF-16 text without a byte-order mark; save it as UTF-8".into();
        }
        _ if sample.iter().any(is_binary) => "binary data",
        [b'<', ..] => "HTML or XML",
        [b'{' | b'[', ..] => "JSON or a list",
        line if line.starts_with(b"version https://git-lfs") => "a Git LFS pointer",
        line if content_lines(sample).count() == 1
            && line.split(|&byte| is_separator(byte)).any(is_puzzle_name) =>
        {
            return format!("only a header, {}", quoted(first_line));
        }
        _ => "text",
    };
    format!(
        "{kind} that starts {}; expected lines of 81 cells, grids of nine rows, or nested lists",
        quoted(first_line)
    )
}

pub fn content_lines(sample: &[u8]) -> impl Iterator<Item = &[u8]> {
    lines(sample).filter(|line| !is_empty_row(line) && !is_comment(line))
}
