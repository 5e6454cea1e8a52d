//! Users' text, made safe to show.

/// Whether a character could steer a terminal, reorder the text around it, or break XML.
fn is_unsafe(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
        || matches!(character, '\u{feff}' | '\u{fffe}' | '\u{ffff}')
}

/// Printable characters as they are, and escapes for all else.
pub fn printable(text: impl AsRef<[u8]>) -> String {
    let mut shown = String::new();
    for chunk in text.as_ref().utf8_chunks() {
        for character in chunk.valid().chars() {
            match character {
                _ if !is_unsafe(character) => shown.push(character),
                '\0'..='\x7f' => shown.extend((character as u8).escape_ascii().map(char::from)),
                _ => shown.extend(character.escape_unicode()),
            }
        }
        shown += &chunk.invalid().escape_ascii().to_string();
    }
    shown
}

pub fn printable_path(path: &std::path::Path) -> String {
    printable(path.as_os_str().as_encoded_bytes())
}

/// The start of some text, in quotes.
pub fn excerpt(text: &[u8], length: usize) -> String {
    let is_inside_character = |&at: &usize| text.get(at).is_some_and(|byte| byte & 0xc0 == 0x80);
    let end = (length..length + 3).find(|at| !is_inside_character(at)).unwrap_or(length);
    let more = if text.len() > end { "..." } else { "" };
    format!("\"{}\"{more}", printable(&text[..end.min(text.len())]))
}

pub fn quoted(text: &[u8]) -> String {
    excerpt(text, 32)
}

/// The character that `text` starts with. Its number tells look-alikes apart.
pub fn quoted_character(text: &[u8]) -> String {
    let first = text.utf8_chunks().next().and_then(|chunk| chunk.valid().chars().next());
    match first.filter(|character| !character.is_ascii()) {
        Some(it) => format!("'{}' (U+{:04X})", printable(it.to_string()), u32::from(it)),
        None => format!("'{}'", printable(&text[..text.len().min(1)])),
    }
}

pub fn plural(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
