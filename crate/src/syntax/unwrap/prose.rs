//! Finds schemas in text that is not JSON: in the string literals of source code, or as they stand in a log.

use super::{Found, holds_schema};
use crate::json::{java_json, parse_document};
use crate::schema::Escaping;
use crate::syntax::json::opens_json;
use crate::text::Span;
use hashbrown::HashSet;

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

/// A `.proto` has no brackets around it, so in prose only Markdown's fences show where it ends.
fn fenced_protos(text: &str) -> impl Iterator<Item = Found> {
    let mut fences = text.match_indices("```").map(|(at, _)| at);
    let blocks = std::iter::from_fn(move || fences.next().zip(fences.next()));
    let insides =
        blocks.filter_map(|(start, end)| Some(Span::new(start + text[start..end].find('\n')?, end)));
    let protos = insides.filter(|span| crate::syntax::proto::is_proto(&text[span.range()]));
    protos.zip(1..).map(|(span, number)| Found {
        label: format!("code block {number}"),
        wrapper: "a Markdown code block".to_owned(),
        ..Found::slice(text, span)
    })
}

pub fn search(text: &str, layers: usize, found: &mut Vec<Found>) {
    found.extend(fenced_protos(text));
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
        let readings = readings(text, candidate);
        let is_in_doubt = readings.len() > 1;
        for (mut reading, remark) in readings {
            if holds_schema(&reading.text, layers) {
                if is_part {
                    return found.clear();
                }
                reading.label =
                    format!("schema {}{}", found.len() + 1, if is_in_doubt { remark } else { "" });
                found.push(reading);
            }
        }
        at = end;
    }
    if !found.is_empty() && may_hold_another(text, found) {
        found.push(Found::default());
    }
}

/// Whether what was found may not be the schema that is meant: it is commented out, or the rest of the text
/// declares a record in some other notation.
fn may_hold_another(text: &str, found: &[Found]) -> bool {
    let starts = std::iter::once(0).chain(found.iter().map(|it| it.span().end as usize));
    let ends = found.iter().map(|it| it.span().start as usize).chain([text.len()]);
    starts.zip(ends).filter_map(|(start, end)| Some((text.get(start..end)?, end))).any(|(prose, end)| {
        let is_comment = prose.rsplit('\n').next().is_some_and(|line| line.trim_start().starts_with("//"));
        let words: Vec<&str> = prose.split_whitespace().collect();
        let packed = words.concat().replace(['"', '\''], "");
        let mut lists = packed.split("fields").skip(1).filter_map(|rest| rest.strip_prefix([':', '=']));
        is_comment && end < text.len()
            || lists.any(|list| ["[{", "[dict", "-name"].iter().any(|start| list.starts_with(start)))
            || words.windows(3).any(|three| three[0] == "record" && three[2].starts_with('{'))
    })
}

/// The word before the last `:` or `=`.
fn last_key(prose: &str) -> Option<&str> {
    let before = prose[..prose.rfind([':', '='])?].trim_end_matches([' ', '\'', '"']);
    before.rsplit(|character: char| !character.is_alphanumeric() && !"_-".contains(character)).next()
}

/// Inside `'`, `"""` or backticks, languages differ on what is an escape. So the text is read in each way, and
/// each different JSON that this gives is a reading.
fn readings(text: &str, found: Found) -> Vec<(Found, &'static str)> {
    let span = found.span();
    let (before, inside) = (text[..span.start as usize].trim_end(), &text[span.range()]);
    let is_quoted = ["'", "`", TRIPLE].iter().any(|quote| before.ends_with(quote));
    if !is_quoted || !inside.contains('\\') && !inside.contains("''") {
        return vec![(found, "")];
    }
    let mut unescaped = Found::default();
    unescaped.push_string(&text[..span.end as usize], span.start as usize, TRIPLE, Escaping::Backslash);
    let mut all = vec![
        (Found::slice(text, span), " (as it stands)"),
        (unescaped, " (with its backslashes as escapes)"),
    ];
    if before.ends_with('\'') && !before.ends_with("'''") {
        all.push((undoubled(Found::slice(text, span)), " (with each '' as one ')"));
    }
    let mut seen = HashSet::new();
    all.retain(|(reading, _)| parse_document(&reading.text).is_ok_and(|json| seen.insert(java_json(&json))));
    all.iter_mut().for_each(|(reading, _)| reading.wrapper.clone_from(&found.wrapper));
    if all.is_empty() { vec![(found, "")] } else { all }
}

/// As YAML and SQL read a string in single quotes.
fn undoubled(written: Found) -> Found {
    let seconds: HashSet<usize> = written.text.match_indices("''").map(|(at, _)| at + 1).collect();
    let origins = written.origins.iter().enumerate().filter(|(at, _)| !seconds.contains(at));
    Found {
        text: written.text.replace("''", "'"),
        origins: origins.map(|(_, &origin)| origin).collect(),
        ..written
    }
}
