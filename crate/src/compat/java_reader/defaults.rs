//! What Avro Java's readers make of a default. In a union they take the first branch of about the right
//! shape, and force the value into it.

use crate::encode::encode_default;
use crate::json::{java_json, member, parse_document};
use crate::limits::DEFAULTS_SIZE;
use crate::limits::JAVA_DEFAULT_DEPTH;
use crate::schema::{Kind, NodeId, Schema};
use crate::wire::{write_bytes, write_long};
use jsonc_parser::ast::Value;
use std::rc::Rc;

#[derive(Clone, PartialEq)]
pub enum JavaDefault {
    Same,
    Other(Rc<[u8]>),
    /// While setting up the reader, and so for every record.
    Throws,
    /// An empty array in a union, which only the fast reader of 1.12.1 cannot make.
    FastReaderThrows,
}

/// Each default is worked out once, since one can take in others at every level.
pub struct JavaDefaults<'a> {
    schema: &'a Schema,
    /// By record and field. A record's list is empty until it is needed.
    known: Vec<Vec<Option<JavaDefault>>>,
    out: Vec<u8>,
    /// Bytes kept so far.
    size: usize,
}

fn seems_to_suit(kind: &Kind, value: &Value) -> bool {
    match kind {
        Kind::Null => matches!(value, Value::NullKeyword(_)),
        Kind::Boolean => matches!(value, Value::BooleanLit(_)),
        Kind::Int | Kind::Long | Kind::Float | Kind::Double => matches!(value, Value::NumberLit(_)),
        Kind::String | Kind::Bytes | Kind::Fixed(_) => matches!(value, Value::StringLit(_)),
        _ => true,
    }
}

impl<'a> JavaDefaults<'a> {
    pub fn new(schema: &'a Schema) -> Self {
        Self { schema, known: vec![Vec::new(); schema.nodes().len()], out: Vec::new(), size: 0 }
    }

    pub fn of(&mut self, record: NodeId, field: usize) -> JavaDefault {
        self.within(record, field, 0)
    }

    fn within(&mut self, record: NodeId, index: usize, depth: usize) -> JavaDefault {
        let (schema, field) = (self.schema, &self.schema.fields(record)[index]);
        let node = schema.node(field.of.node);
        let is_compound =
            matches!(node.kind, Kind::Union(_) | Kind::Record(_) | Kind::Array(_) | Kind::Map(_));
        // One zero byte is an empty collection, or a first branch that needs no more.
        let doubtful =
            field.default.as_ref().zip(field.default_bytes()).filter(|(_, ours)| is_compound && *ours != [0]);
        let Some((default, ours)) = doubtful else { return JavaDefault::Same };
        let known = &mut self.known[record as usize];
        known.resize(schema.fields(record).len(), None);
        if let Some(known) = &known[index] {
            return known.clone();
        }
        // A default that leads back to itself overflows Java's stack.
        known[index] = Some(JavaDefault::Throws);
        let (value, start) = (parse_document(&default.json).ok(), self.out.len());
        let is_empty_array =
            value.as_ref().and_then(Value::as_array).is_some_and(|array| array.elements.is_empty());
        let outcome = match value.and_then(|value| self.force(field.of.node, &value, depth)) {
            None => JavaDefault::Throws,
            Some(()) if self.out[start..] != *ours => {
                self.size += self.out.len() - start;
                JavaDefault::Other(self.out[start..].into())
            }
            Some(()) if node.is_union() && is_empty_array => JavaDefault::FastReaderThrows,
            Some(()) => JavaDefault::Same,
        };
        self.out.truncate(start);
        self.known[record as usize][index] = Some(outcome.clone());
        outcome
    }

    /// `None` where Java throws, or would run out of memory.
    fn force(&mut self, id: NodeId, value: &Value, depth: usize) -> Option<()> {
        if depth > JAVA_DEFAULT_DEPTH || self.size + self.out.len() > DEFAULTS_SIZE.max {
            return None;
        }
        let schema = self.schema;
        let members = value.as_object().map_or(&[][..], |object| &object.properties);
        let items = value.as_array().map_or(&[][..], |array| &array.elements);
        match &schema.node(id).kind {
            Kind::Union(union) => {
                let index = union
                    .branches
                    .iter()
                    .position(|branch| seems_to_suit(&schema.node(branch.node).kind, value))?;
                write_long(&mut self.out, index as i64);
                self.force(union.branches[index].node, value, depth)
            }
            Kind::Record(record) => record.fields.iter().enumerate().try_for_each(|(index, field)| {
                if let Some(given) = value.as_object().and_then(|object| member(object, &field.name)) {
                    return self.force(field.of.node, &given.value, depth + 1);
                }
                match self.within(id, index, depth + 1) {
                    JavaDefault::Throws => return None,
                    JavaDefault::Other(bytes) => self.out.extend_from_slice(&bytes),
                    _ => self.out.extend_from_slice(field.default_bytes()?),
                }
                Some(())
            }),
            Kind::Array(of) => {
                self.open(items.len() + members.len());
                for item in items.iter().chain(members.iter().map(|member| &member.value)) {
                    self.force(of.node, item, depth + 1)?;
                }
                self.out.push(0);
                Some(())
            }
            Kind::Map(of) if items.is_empty() => {
                self.open(members.len());
                for member in members {
                    write_bytes(&mut self.out, member.name.as_str().as_bytes());
                    self.force(of.node, &member.value, depth + 1)?;
                }
                self.out.push(0);
                Some(())
            }
            Kind::Map(_) => None,
            kind => {
                let json = java_json(value);
                match encode_default(schema, id, &json) {
                    Ok(bytes) => self.out.extend(bytes),
                    Err(_) => self.coerce(kind, value)?,
                }
                Some(())
            }
        }
    }

    fn open(&mut self, count: usize) {
        if count > 0 {
            write_long(&mut self.out, count as i64);
        }
    }

    /// A scalar that is not a value of its type is cut to fit.
    fn coerce(&mut self, kind: &Kind, value: &Value) -> Option<()> {
        let number = || value.as_number_lit().map(|number| number.value);
        let whole = number().and_then(|digits| digits.parse::<i64>().ok());
        let real = || {
            let mut cursor = crate::json::Cursor::new(number()?);
            cursor.float::<f64>().ok()
        };
        let latin1 = || {
            Some(
                value.as_string_lit()?.value.chars().map(|character| u8::try_from(character).unwrap_or(b'?')),
            )
        };
        match kind {
            Kind::Int => write_long(&mut self.out, whole.map_or(real()? as i32, |whole| whole as i32).into()),
            Kind::Long => write_long(&mut self.out, whole.unwrap_or(real()? as i64)),
            Kind::Float => self.out.extend((real()? as f32).to_le_bytes()),
            Kind::Bytes => write_bytes(&mut self.out, &latin1()?.collect::<Vec<_>>()),
            Kind::Fixed(fixed) if fixed.size <= DEFAULTS_SIZE.max => {
                self.out.extend(latin1()?.chain(std::iter::repeat(0)).take(fixed.size));
            }
            _ => return None,
        }
        Some(())
    }
}
