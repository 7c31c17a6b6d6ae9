//! A quick look at `.proto` text, for what must be known of a file before it is worth parsing.

use crate::syntax::Import;
use crate::text::Span;

/// Words, strings and signs, each with its offset. Comments are passed over.
pub fn tokens(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut rest = text;
    std::iter::from_fn(move || {
        loop {
            rest = rest.trim_start_matches(|it: char| it.is_ascii_whitespace() || it == '\u{feff}');
            let closing = match rest.as_bytes() {
                [b'/', b'/', ..] => "\n",
                [b'/', b'*', ..] => "*/",
                _ => break,
            };
            rest = rest[2..].split_once(closing).map_or("", |(_, after)| after);
        }
        let (first, mut is_escaped) = (rest.chars().next()?, true);
        let length = match first {
            '"' | '\'' => {
                let ends = |byte: u8| {
                    let was_escaped = is_escaped;
                    is_escaped = !was_escaped && byte == b'\\';
                    byte == b'\n' || !was_escaped && char::from(byte) == first
                };
                rest.bytes().position(ends).map_or(rest.len(), |at| at + 1)
            }
            _ => rest.bytes().take_while(|it| it.is_ascii_alphanumeric() || b"_.".contains(it)).count(),
        };
        let (at, token) = (text.len() - rest.len(), &rest[..length.max(first.len_utf8())]);
        rest = &rest[token.len()..];
        Some((at, token))
    })
}

fn unquoted(token: &str) -> Option<&str> {
    token.strip_prefix(['"', '\''])?.strip_suffix(['"', '\''])
}

/// Whether the text is a `.proto` file from its first word, even one with no `syntax` line.
pub fn is_proto(text: &str) -> bool {
    const FIRST: [&str; 7] = ["package", "import", "option", "message", "enum", "service", "extend"];
    let mut words = tokens(text).map(|(_, token)| token).peekable();
    match words.peek().copied() {
        Some("syntax" | "edition") => return words.nth(1) == Some("="),
        Some(first) if FIRST.contains(&first) => {}
        _ => return false,
    }
    let words: Vec<&str> = words.take(400).collect();
    let verdict = |at: usize| match words[at..] {
        ["message", _, "{", ..] | ["enum", _, "{", _, "=", _, ";" | "[", ..] | ["syntax", "=", ..] => {
            Some(true)
        }
        ["import", path, ..] if unquoted(path).is_some_and(|path| path.ends_with(".proto")) => Some(true),
        ["record" | "protocol" | "struct" | "class", _, "{", ..] => Some(false),
        _ => None,
    };
    (0..words.len()).find_map(verdict).unwrap_or(false)
}

#[derive(Default)]
pub struct Heading {
    pub package: String,
    /// The keyword is `public` for a file whose types are passed on.
    pub imports: Vec<Import>,
}

pub fn heading(text: &str, file: u32) -> Heading {
    let (mut heading, mut depth, mut before) = (Heading::default(), 0usize, ["", ""]);
    for (at, token) in tokens(text) {
        match (before, token) {
            (_, "{") => depth += 1,
            (_, "}") => depth = depth.saturating_sub(1),
            _ if depth > 0 => {}
            (["package", name], ";") => heading.package = name.to_owned(),
            ([_, "import"] | ["import", "public" | "weak"], _) => {
                let span = Span { file, ..Span::new(at, at + token.len()) };
                let keyword = (if before[1] == "public" { "public" } else { "" }, span);
                heading.imports.extend(unquoted(token).map(|path| Import {
                    path: path.to_owned(),
                    span,
                    keyword,
                }));
            }
            _ => {}
        }
        before = [before[1], token];
    }
    heading
}
