//! When two definitions are the same type. As in Avro Java, docs and the order of keys do not count.

use super::attributes::attribute;
use super::{Kind, NodeId, Schema};
use crate::json::parse_document;
use crate::text::Span;
use hashbrown::HashSet;
use jsonc_parser::ast::{Object, Value};

/// The keys that the nodes themselves are compared for, and `doc`.
const STRUCTURAL: [&str; 9] =
    ["type", "name", "namespace", "fields", "items", "values", "symbols", "size", "doc"];

fn same_members(first: Option<&Object>, second: Option<&Object>, counts: &dyn Fn(&str) -> bool) -> bool {
    let keys = first.into_iter().chain(second).flat_map(|object| &object.properties);
    keys.map(|member| member.name.as_str()).filter(|key| counts(key)).all(|key| {
        let [first, second] = [first, second].map(|object| attribute(object?, key));
        first.zip(second).is_some_and(|(first, second)| same_json(first, second))
    })
}

fn same_json(first: &Value, second: &Value) -> bool {
    match (first, second) {
        (Value::Object(a), Value::Object(b)) => same_members(Some(a), Some(b), &|_| true),
        (Value::Array(a), Value::Array(b)) => {
            a.elements.len() == b.elements.len()
                && a.elements.iter().zip(&b.elements).all(|(a, b)| same_json(a, b))
        }
        (Value::StringLit(a), Value::StringLit(b)) => a.value == b.value,
        (Value::NumberLit(a), Value::NumberLit(b)) => a.value == b.value,
        (Value::BooleanLit(a), Value::BooleanLit(b)) => a.value == b.value,
        (Value::NullKeyword(_), Value::NullKeyword(_)) => true,
        _ => false,
    }
}

impl Schema {
    /// Whether `own` is the same type as `other`'s `theirs`, leaving aside the attributes in `ignored`.
    pub fn same_type(&self, own: NodeId, other: &Self, theirs: NodeId, ignored: &[&str]) -> bool {
        let same_attributes = |first: Span, second: Span| {
            let (first, second) = (self.text(first), other.text(second));
            first == second || {
                let [first, second] = [first, second].map(|text| parse_document(text).ok());
                let [first, second] = [&first, &second].map(|value| value.as_ref()?.as_object());
                same_members(first, second, &|key| !STRUCTURAL.contains(&key) && !ignored.contains(&key))
            }
        };
        self.is_alike(own, other, theirs, &|own, theirs| {
            let (first, second) = (self.node(own), other.node(theirs));
            let mut fields = self.fields(own).iter().zip(other.fields(theirs));
            first.tag() == second.tag()
                && fields.all(|(a, b)| a.name == b.name && same_attributes(a.span, b.span))
                && same_attributes(first.span, second.span)
        })
    }

    /// Whether two types are built the same way all the way down, and `agree` holds for each pair of their parts.
    pub fn is_alike(
        &self,
        own: NodeId,
        other: &Self,
        theirs: NodeId,
        agree: &dyn Fn(NodeId, NodeId) -> bool,
    ) -> bool {
        let (mut waiting, mut seen) = (vec![(own, theirs)], HashSet::new());
        while let Some((own, theirs)) = waiting.pop() {
            let (first, second) = (self.node(own), other.node(theirs));
            let is_built_alike = match (&first.kind, &second.kind) {
                _ if !seen.insert((own, theirs)) => continue,
                (Kind::Array(a), Kind::Array(b)) | (Kind::Map(a), Kind::Map(b)) => {
                    waiting.push((a.node, b.node));
                    true
                }
                (Kind::Union(a), Kind::Union(b)) => {
                    waiting.extend(a.branches.iter().zip(&b.branches).map(|(a, b)| (a.node, b.node)));
                    a.branches.len() == b.branches.len()
                }
                (Kind::Record(a), Kind::Record(b)) => {
                    waiting.extend(a.fields.iter().zip(&b.fields).map(|(a, b)| (a.of.node, b.of.node)));
                    a.fields.len() == b.fields.len()
                }
                (Kind::Enum(a), Kind::Enum(b)) => a.symbols == b.symbols,
                (a, b) => a.same_as(b) && first.fixed_size() == second.fixed_size(),
            };
            if !(is_built_alike && agree(own, theirs)) {
                return false;
            }
        }
        true
    }
}
