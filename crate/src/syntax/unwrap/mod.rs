//! Finds a schema inside what was pasted, knowing no vendor. JSON may hold one as an object or in a string;
//! any other text, in string literals or as it stands. Each step keeps track of where every byte came from.

mod prose;

use super::json::{is_declaration, is_protocol, opens_json};
use super::recognise::starts_like_idl;
use crate::json::{parse_document, short_escape, span_of, unicode_escape};
use crate::limits::{LISTED_SCHEMAS, WRAPPINGS};
use crate::schema::{Escaping, Inner, Kind, SchemaFile};
use crate::text::Span;
use jsonc_parser::ast::{Object, Value};

/// A stretch of text that is a schema, or has one further in.
#[derive(Default)]
pub struct Found {
    /// Empty for one that shows only by its signs, and cannot be taken out.
    pub text: String,
    /// For each byte of `text`, and for its end, the offset in the text around it.
    origins: Vec<u32>,
    escaping: Option<Escaping>,
    /// What tells it from others in the same text.
    pub label: String,
    wrapper: String,
}

impl Found {
    fn slice(text: &str, span: Span) -> Self {
        Self {
            text: text[span.range()].to_owned(),
            origins: (span.start..=span.end).collect(),
            ..Self::default()
        }
    }

    pub fn span(&self) -> Span {
        let offset = |origin: Option<&u32>| origin.map_or(0, |&at| at as usize);
        Span::new(offset(self.origins.first()), offset(self.origins.last()))
    }

    /// Adds the body of the string that starts at `at`, and returns where it ends.
    fn push_string(&mut self, text: &str, mut at: usize, closing: &str, escaping: Escaping) -> usize {
        self.origins.pop();
        self.escaping.get_or_insert(escaping);
        while let Some(first) = text[at..].chars().next() {
            let rest = &text[at + first.len_utf8()..];
            let escape = match (first, rest.chars().next(), escaping) {
                ('"', Some('"'), Escaping::Doubled) => Some(('"', 1)),
                ('\\', Some('u'), Escaping::Backslash) => {
                    unicode_escape(&rest[1..]).map(|(it, length)| (it, length + 1))
                }
                ('\\', letter, Escaping::Backslash) => letter.and_then(short_escape).map(|it| (it, 1)),
                // A quote in prose may have no partner, and must not take the lines after it.
                ('\n', _, Escaping::Backslash) if closing.len() == 1 => break,
                _ if text[at..].starts_with(closing) => break,
                _ => None,
            };
            let (character, further) = escape.unwrap_or((first, 0));
            self.text.push(character);
            self.origins.extend(std::iter::repeat_n(at as u32, character.len_utf8()));
            at += first.len_utf8() + further;
        }
        self.origins.push(at as u32);
        (at + closing.len()).min(text.len())
    }
}

pub fn take_out(file: &mut SchemaFile, found: Found) {
    let origins = found.origins.iter().map(|&at| file.outer_span(Span::new(at as usize, 0)).start).collect();
    let (mut strings, wrapper) =
        file.inner.take().map_or((Vec::new(), found.wrapper), |it| (it.strings, it.wrapper));
    strings.extend(found.escaping);
    file.inner = Some(Inner { text: found.text, origins, strings, wrapper });
}

/// The distinct schemas that `text` holds, one layer down.
pub fn schemas_in(text: &str) -> Vec<Found> {
    let mut distinct: Vec<Found> = Vec::new();
    for found in search(text, WRAPPINGS) {
        if distinct.len() < LISTED_SCHEMAS && distinct.iter().all(|other| other.text != found.text) {
            distinct.push(found);
        }
    }
    distinct
}

fn search(text: &str, layers: usize) -> Vec<Found> {
    let mut found = Vec::new();
    match parse_document(text) {
        _ if layers == 0 => {}
        Ok(document) => {
            in_json(text, &document, "", layers - 1, &mut found);
            let wrapper = document.as_object().and_then(registry_reply);
            found.iter_mut().zip(wrapper).for_each(|(found, wrapper)| found.wrapper = wrapper);
        }
        // The inside of a string, copied without the quotes around it. Any other broken JSON is just that.
        Err(_) if opens_json(text) => {
            let mut inside =
                Found { wrapper: "a JSON string with escaped quotes".to_owned(), ..Found::default() };
            let body = text.trim_end();
            if body.contains("\\\"") && inside.push_string(body, 0, "\"", Escaping::Backslash) == body.len() {
                found.push(inside);
            }
        }
        Err(_) => prose::search(text, layers - 1, &mut found),
    }
    found
}

/// Whether the value is beyond doubt a schema. A field, or a bare word, could be many things.
fn is_schema(value: &Value) -> bool {
    let has = |object: &Object, key| object.get(key).is_some();
    match value {
        Value::Object(object) => match object.get_string("type").map(|name| &*name.value) {
            Some("record" | "error") => has(object, "fields"),
            Some("enum") => has(object, "symbols"),
            Some("fixed") => has(object, "size"),
            Some("array") => has(object, "items"),
            Some("map") => has(object, "values"),
            Some(name) => {
                Kind::primitive(name).is_some() && has(object, "logicalType") && !has(object, "name")
            }
            None => is_protocol(object),
        },
        Value::Array(union) => {
            union.elements.iter().any(is_schema)
                && union.elements.iter().all(|it| is_schema(it) || it.as_string_lit().is_some())
        }
        _ => false,
    }
}

fn holds_schema(text: &str, layers: usize) -> bool {
    match parse_document(text) {
        Ok(value) if is_declaration(&value) => is_schema(&value),
        // One that is cut short or faulty is still the one, and its mistake is what the user needs to see.
        Err(_) if opens_json(text) && text.contains("\"type\"") && text.contains("\"name\"") => true,
        Err(_) if starts_like_idl(text) && text.contains('{') && text.contains(';') => true,
        Err(_) if super::proto::is_proto(text) => true,
        _ => !search(text, layers).is_empty(),
    }
}

fn in_json(text: &str, value: &Value, key: &str, layers: usize, found: &mut Vec<Found>) {
    let (wrapper, label) = match key {
        "" => ("a JSON string with escaped quotes".to_owned(), "this string".to_owned()),
        _ => (format!("the member `{key}`"), key.to_owned()),
    };
    match value {
        Value::StringLit(string) => {
            // Where the name says that it is one, even a primitive counts.
            let is_named_so = key.is_empty()
                || ["schema", "definition"].iter().any(|word| key.to_lowercase().ends_with(word));
            if is_named_so && string.value.trim_start().starts_with(['{', '[', '"'])
                || holds_schema(&string.value, layers)
            {
                let inside = found.push_mut(Found { wrapper, label, ..Found::default() });
                inside.push_string(text, string.range.start + 1, "\"", Escaping::Backslash);
            }
        }
        _ if is_schema(value) => found.push(Found { wrapper, label, ..Found::slice(text, span_of(value)) }),
        Value::Array(array) => array
            .elements
            .iter()
            .for_each(|item| in_json(text, item, if key.is_empty() { "[]" } else { key }, layers, found)),
        // The types inside a faulty schema are not the schema.
        Value::Object(object) if object.get("fields").is_none() => {
            let before = found.len();
            object
                .properties
                .iter()
                .for_each(|member| in_json(text, &member.value, member.name.as_str(), layers, found));
            found[before..]
                .iter_mut()
                .zip(details(object))
                .for_each(|(found, details)| found.label = details);
        }
        _ => {}
    }
}

fn details(reply: &Object) -> Option<String> {
    let detail = |key: &str| match &reply.get(key)?.value {
        Value::StringLit(text) => Some(format!("{key} {}", text.value)),
        Value::NumberLit(number) => Some(format!("{key} {}", number.value)),
        _ => None,
    };
    let details: Vec<String> = ["subject", "version", "id"].into_iter().filter_map(detail).collect();
    (reply.get_string("schema").is_some() && !details.is_empty()).then(|| details.join(", "))
}

fn registry_reply(reply: &Object) -> Option<String> {
    match details(reply) {
        _ if reply.get("error_code").is_some() => Some("a registry's rejection, which quotes it".to_owned()),
        details => details.map(|details| format!("a registry response ({details})")),
    }
}
