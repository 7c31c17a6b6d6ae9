//! What could be typed next in a schema or a record. It looks only at the text before the cursor, which is
//! valid so far even while the whole is not.

use super::attributes::FIELD_KEYS;
use crate::limits::{COMPLETED_TYPES, COMPLETIONS};
use crate::schema::{Kind, NodeId, Order, PRIMITIVES, Schema};
use jsonc_parser::tokens::Token;
use jsonc_parser::{Scanner, ScannerOptions};
use serde::Serialize;
use tsify::Tsify;

#[derive(Debug, Serialize, Tsify)]
pub struct Completion {
    pub label: String,
    pub detail: String,
}

/// An object or array that is open at the cursor.
#[derive(Default)]
struct Open {
    is_object: bool,
    /// The key whose value is being written.
    key: Option<String>,
    /// The members so far, with their values where those are strings.
    members: Vec<(String, String)>,
}

impl Open {
    fn value(&self, key: &str) -> Option<&str> {
        self.members.iter().find(|(other, _)| other == key).map(|(_, value)| value.as_str())
    }
}

/// What is open at the end of `text`, and the names of the types defined in it.
fn scan(text: &str) -> (Vec<Open>, Vec<String>) {
    let mut scanner = Scanner::new(text, &ScannerOptions::default());
    let (mut stack, mut names) = (Vec::<Open>::new(), Vec::new());
    while let Ok(Some(token)) = scanner.scan() {
        match (token, stack.last_mut()) {
            (token @ (Token::OpenBrace | Token::OpenBracket), _) => {
                stack.push(Open { is_object: token == Token::OpenBrace, ..Open::default() })
            }
            (Token::CloseBrace | Token::CloseBracket, _) => drop(stack.pop()),
            (Token::Comma, Some(open)) => open.key = None,
            (Token::String(text), Some(open)) if open.is_object => match (&open.key, open.members.last_mut())
            {
                (Some(_), Some((_, value))) => *value = text.into_owned(),
                _ => {
                    if ["fields", "symbols", "size"].contains(&&*text) {
                        names.extend(open.value("name").map(|name| {
                            crate::schema::Name::new(name, open.value("namespace").unwrap_or_default())
                                .full()
                                .to_owned()
                        }));
                    }
                    open.members.push((text.to_string(), String::new()));
                    open.key = Some(text.into_owned());
                }
            },
            _ => {}
        }
    }
    (stack, names)
}

fn offer<'a>(found: &mut Vec<Completion>, labels: impl IntoIterator<Item = &'a str>, detail: &str) {
    found.extend(
        labels.into_iter().map(|label| Completion { label: label.to_owned(), detail: detail.to_owned() }),
    );
}

fn in_schema(stack: &[Open], names: &[String], found: &mut Vec<Completion>) {
    let is_field =
        matches!(stack, [.., record, list, _] if !list.is_object && record.key.as_deref() == Some("fields"));
    let owner = stack.iter().rfind(|open| open.is_object);
    match (stack.last().filter(|open| open.is_object), owner.and_then(|owner| owner.key.as_deref())) {
        (Some(open), None) => {
            let keys: &[&str] = match open.value("type") {
                _ if is_field => &FIELD_KEYS,
                None => &["type", "name", "namespace"],
                Some("record" | "error") => &["name", "namespace", "fields", "doc", "aliases"],
                Some("enum") => &["name", "namespace", "symbols", "default", "doc", "aliases"],
                Some("fixed") => {
                    &["name", "namespace", "size", "aliases", "logicalType", "precision", "scale"]
                }
                Some("array") => &["items"],
                Some("map") => &["values"],
                Some("bytes") => &["logicalType", "precision", "scale"],
                Some(_) => &["logicalType"],
            };
            offer(found, keys.iter().copied().filter(|key| open.value(key).is_none()), "attribute");
        }
        (Some(_), Some("logicalType")) => offer(found, crate::logical::names(), "logical type"),
        (Some(_), Some("order")) => offer(found, Order::ALL.map(Order::name), "sort order"),
        (object, key @ (None | Some("type" | "items" | "values"))) => {
            offer(found, PRIMITIVES, "primitive");
            if object.is_some() && key == Some("type") && !is_field {
                offer(found, ["record", "enum", "array", "map", "fixed"], "complex type");
            }
            offer(found, names.iter().map(String::as_str), "defined type");
        }
        _ => {}
    }
}

/// A type and, if it is a union, its branches.
fn spread(schema: &Schema, id: NodeId) -> Vec<NodeId> {
    let branches = if let Kind::Union(union) = &schema.node(id).kind { &union.branches[..] } else { &[] };
    std::iter::once(id).chain(branches.iter().map(|branch| branch.node)).collect()
}

fn in_record(schema: &Schema, stack: &[Open], found: &mut Vec<Completion>) {
    let mut types = spread(schema, schema.root.node);
    for open in stack {
        let inner = |&id: &NodeId| match (&schema.node(id).kind, open.key.as_deref()) {
            (Kind::Array(of), _) if !open.is_object => Some(of.node),
            (Kind::Map(of), Some(_)) => Some(of.node),
            (Kind::Record(record), Some(key)) => {
                record.position(key).map(|index| record.fields[index].of.node)
            }
            (Kind::Union(union), Some(key)) => {
                union.tagged(schema, key).map(|index| union.branches[index].node)
            }
            _ => None,
        };
        if open.is_object && open.key.is_none() {
            for field in types
                .iter()
                .flat_map(|&id| schema.fields(id))
                .filter(|field| open.value(&field.name).is_none())
                .take(COMPLETIONS)
            {
                offer(found, [field.name.as_str()], &schema.label(field.of.node));
            }
            return;
        }
        types =
            types.iter().filter_map(inner).flat_map(|id| spread(schema, id)).take(COMPLETED_TYPES).collect();
    }
    for id in types {
        if let Kind::Enum(symbols) = &schema.node(id).kind {
            offer(
                found,
                symbols.symbols.iter().take(COMPLETIONS).map(String::as_str),
                symbols.named.name.short(),
            );
        }
    }
}

/// `before` is the text up to where the key or value being typed starts. `known` are the references' types.
pub fn complete_schema(before: &str, known: &[String]) -> Vec<Completion> {
    let ((stack, names), mut found) = (scan(before), Vec::new());
    // IDL is not completed.
    if before.trim().is_empty() || super::opens_json(before) {
        in_schema(&stack, &[&names, known].concat(), &mut found);
    }
    found
}

pub fn complete_record(before: &str, schema: &Schema) -> Vec<Completion> {
    let mut found = Vec::new();
    in_record(schema, &scan(before).0, &mut found);
    found
}
