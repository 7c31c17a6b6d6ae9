//! Avro Java's shallow check of a default, which is the registry's: any string passes for an enum or a fixed.

use crate::json::{Number, parse_document};
use crate::schema::{Field, Kind, NodeId, Schema, Use};
use jsonc_parser::ast::Value;
use std::cell::Cell;

/// What a field of a record is called.
type Naming<'a> = &'a dyn Fn(NodeId, &'a str) -> &'a str;

struct Checker<'a> {
    schema: &'a Schema,
    naming: Naming<'a>,
    /// Runs down, since unions of records within unions could take exponential time.
    steps: Cell<usize>,
}

impl Schema {
    /// True for a field with no default. `naming` matters once Java has applied a reader's aliases.
    pub fn default_passes_in_java<'a>(&'a self, field: &Field, naming: Naming<'a>) -> bool {
        let Some(json) = field.default.as_ref().map(|default| &*default.json) else { return true };
        let checker = Checker { schema: self, naming, steps: Cell::new(100 * json.len() + 10_000) };
        match (&self.node(field.of.node).kind, parse_document(json)) {
            // It turns text into a number here, and nowhere inside a union, array, map or record.
            (Kind::Float | Kind::Double, Ok(Value::StringLit(text))) => {
                Number::parse(&text.value).is_some()
                    || ["NaN", "Infinity", "-Infinity"].contains(&&*text.value)
            }
            (_, value) => value.is_ok_and(|value| checker.has_the_shape(field.of.node, &value)),
        }
    }
}

impl Checker<'_> {
    fn has_the_shape(&self, id: NodeId, value: &Value) -> bool {
        let inner = |of: &Use, value| self.has_the_shape(of.node, value);
        match (&self.schema.node(id).kind, value) {
            _ if self.steps.replace(self.steps.get().saturating_sub(1)) == 0 => false,
            (Kind::Union(union), _) => union.branches.iter().any(|branch| inner(branch, value)),
            (Kind::Int, Value::NumberLit(number)) => number.value.parse::<i32>().is_ok(),
            (Kind::Long, Value::NumberLit(number)) => number.value.parse::<i64>().is_ok(),
            (Kind::Array(items), Value::Array(array)) => array.elements.iter().all(|item| inner(items, item)),
            (Kind::Map(values), Value::Object(object)) => {
                object.properties.iter().all(|entry| inner(values, &entry.value))
            }
            (Kind::Record(record), Value::Object(object)) => record.fields.iter().all(|field| {
                let given = object.get((self.naming)(id, &field.name));
                given.map_or(field.default.is_some(), |member| inner(&field.of, &member.value))
            }),
            (Kind::String | Kind::Bytes | Kind::Enum(_) | Kind::Fixed(_), Value::StringLit(_))
            | (Kind::Float | Kind::Double, Value::NumberLit(_))
            | (Kind::Boolean, Value::BooleanLit(_))
            | (Kind::Null, Value::NullKeyword(_)) => true,
            _ => false,
        }
    }
}
