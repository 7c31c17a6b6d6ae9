//! Finds schemas in text that is not JSON: in the string literals of source code, or as they stand in a log.

use super::{Found, holds_schema};
use crate::json::{java_json, parse_document};
use crate::schema::Escaping;
use crate::syntax::json::opens_json;
use crate::text::Span;

const TRIPLE: &str = r#"""""#;

impl Found {
    /// Adds a string literal of Java, C# or Python, if one starts at `at`, and returns where it ends.
    fn push_literal(&mut self, text: &str, at: usize) -> Option<usize> {
        let forms = [
            (TRIPLE, TRIPLE, Escaping::Backslash),
            ("'''", "'''", Escaping::Backslash),
            ("@\"", "\"", Escaping::Doubled),
            ("\"", "\"", Escaping::Backslash),
        ];
        let (opening, closing, escaping) =
            forms.into_iter().find(|(opening, ..)| text[at..].starts_with(opening))?;
        Some(self.push_string(text, at + opening.len(), closing, escaping))
    }
}

/// Follows JSON's brackets through text that comes in pieces.
#[derive(Default)]
struct Brackets {
    depth: usize,
    is_quoted: bool,
    is_escaped: bool,
}

impl Brackets {
    /// Where in the next piece the outermost bracket closes, if it does.
    fn end_in(&mut self, piece: &str) -> Option<usize> {
        let closing = piece.bytes().position(|byte| {
            match byte {
                _ if std::mem::take(&mut self.is_escaped) => {}
                b'\\' => self.is_escaped = self.is_quoted,
                b'"' => self.is_quoted = !self.is_quoted,
                b'{' | b'[' if !self.is_quoted => self.depth += 1,
                b'}' | b']' if !self.is_quoted => self.depth = self.depth.saturating_sub(1),
                _ => {}
            }
            self.depth == 0 && matches!(byte, b'}' | b']')
        });
        closing.map(|at| at + 1)
    }

    fn needs_more_after(&mut self, piece: &str) -> bool {
        (self.depth > 0 || piece.trim().is_empty() || opens_json(piece)) && self.end_in(piece).is_none()
    }
}

/// Passes over what can stand between two literals, comments included.
fn after_joints(mut rest: &str) -> &str {
    loop {
        rest =
            rest.trim_start_matches(|character: char| character.is_whitespace() || "+,".contains(character));
        let closing = match rest.as_bytes() {
            [b'/', b'/', ..] | [b'#', ..] => "\n",
            [b'/', b'*', ..] => "*/",
            _ => return rest,
        };
        rest = rest.split_once(closing).map_or("", |(_, after)| after);
    }
}

/// Literals are joined by `+`, or are one call's arguments, as in the classes that Avro generates.
fn joined_literals(text: &str, at: usize) -> Option<(Found, usize)> {
    let mut found = Found { wrapper: "string literals in source code".to_owned(), ..Found::default() };
    let mut end = found.push_literal(text, at)?;
    let (mut brackets, mut seen) = (Brackets::default(), 0);
    while brackets.needs_more_after(&found.text[seen..]) {
        seen = found.text.len();
        match found.push_literal(text, text.len() - after_joints(&text[end..]).len()) {
            Some(further) => end = further,
            None => break,
        }
    }
    Some((found, end))
}

pub fn search(text: &str, layers: usize, found: &mut Vec<Found>) {
    let (mut at, mut prose_start, mut key) = (0, 0, "");
    while let Some(start) = text[at..].find(['"', '\'', '@', '{', '[']).map(|gap| at + gap) {
        let rest = &text[start..];
        let inside = rest.trim_start_matches(['{', '[', ' ', '\t', '\r', '\n']);
        let (candidate, end) = match rest.len() - inside.len() {
            0 => joined_literals(text, start).unwrap_or((Found::default(), start + 1)),
            opening if !inside.starts_with('"') => (Found::default(), start + opening),
            _ => {
                let end = start + Brackets::default().end_in(rest).unwrap_or(rest.len());
                key = last_key(&text[prose_start..start]).unwrap_or(key);
                prose_start = end;
                let wrapper = "the text around it".to_owned();
                (Found { wrapper, ..Found::slice(text, Span::new(start, end)) }, end)
            }
        };
        // A key out in the open means a schema whose start is cut off, and what follows is only a part of it.
        if ["type", "name", "fields"].contains(&&*candidate.text) && text[end..].trim_start().starts_with(':')
        {
            return found.clear();
        }
        // So is JSON that stands under a schema's key in another notation, such as YAML.
        let is_part =
            candidate.escaping.is_none() && ["type", "types", "fields", "items", "values"].contains(&key);
        for (mut reading, remark) in readings(text, candidate) {
            if holds_schema(&reading.text, layers) {
                if is_part {
                    return found.clear();
                }
                reading.label = format!("schema {}{remark}", found.len() + 1);
                found.push(reading);
            }
        }
        at = end;
    }
}

/// The word before the last `:` or `=`.
fn last_key(prose: &str) -> Option<&str> {
    let before = prose[..prose.rfind([':', '='])?].trim_end_matches([' ', '\'', '"']);
    before.rsplit(|character: char| !character.is_alphanumeric() && !"_-".contains(character)).next()
}

/// Inside `'`, `"""` or backticks, a backslash is an escape in some languages and not in others. So it is read
/// both ways, and each different JSON that this gives is a reading.
fn readings(text: &str, found: Found) -> Vec<(Found, &'static str)> {
    let span = found.span();
    let is_in_doubt = text[span.range()].contains('\\')
        && ["'", "`", TRIPLE].iter().any(|quote| text[..span.start as usize].trim_end().ends_with(quote));
    if !is_in_doubt {
        return vec![(found, "")];
    }
    let written = Found { wrapper: found.wrapper.clone(), ..Found::slice(text, span) };
    let mut unescaped = Found { wrapper: found.wrapper.clone(), ..Found::default() };
    unescaped.push_string(&text[..span.end as usize], span.start as usize, TRIPLE, Escaping::Backslash);
    match [&written, &unescaped].map(|it| parse_document(&it.text).ok().map(|json| java_json(&json))) {
        [Some(first), Some(second)] if first != second => {
            vec![
                (written, " (with its backslashes as they stand)"),
                (unescaped, " (with its backslashes as escapes)"),
            ]
        }
        [Some(_), _] => vec![(written, "")],
        [_, Some(_)] => vec![(unescaped, "")],
        _ => vec![(found, "")],
    }
}
