//! The backslash escapes that JSON shares with Java, Python, JavaScript and Avro IDL.

/// What the letter after a backslash stands for.
pub fn short_escape(letter: char) -> Option<char> {
    Some(match letter {
        'b' => '\u{8}',
        'f' => '\u{c}',
        'n' => '\n',
        'r' => '\r',
        't' => '\t',
        '"' | '\'' | '\\' | '/' => letter,
        _ => return None,
    })
}

/// The character that follows `\u` in `text`, and the length of its digits. A surrogate takes its other half along.
pub fn unicode_escape(text: &str) -> Option<(char, usize)> {
    let unit =
        |at: usize| u16::from_str_radix(text.get(at..at + 4).filter(|it| !it.starts_with('+'))?, 16).ok();
    let second = unit(6).filter(|_| text.get(4..6) == Some("\\u"));
    let character = char::decode_utf16(std::iter::once(unit(0)?).chain(second)).next()?.ok()?;
    Some((character, 6 * character.len_utf16() - 2))
}
