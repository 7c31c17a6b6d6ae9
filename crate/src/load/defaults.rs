//! Checks each field's default by encoding it, and keeps the bytes for the encoder and the decoder to use.

use crate::encode::{DefaultFault, encode_default};
use crate::error::Error;
use crate::json::{Number, write_escaped_latin1};
use crate::limits::{DEFAULTS_SIZE, VALUE_DEPTH};
use crate::logical::{Logical, decimal};
use crate::schema::MistakeKind::*;
use crate::schema::{
    Amendment, Attribute, Field, FieldDefault, Kind, Mistake, MistakeKind, NodeId, PLACEHOLDER, Schema, Slot,
};
use crate::wire::Input;

struct Checker<'a> {
    schema: &'a Schema,
    field: &'a Field,
    default: &'a FieldDefault,
    mistakes: &'a mut Vec<Mistake>,
}

/// A record's default may leave out fields that have defaults of their own. In JSON inner records come first,
/// so one pass is enough unless types are recursive, or are declared after their use.
pub fn check(schema: &mut Schema) {
    let mut waiting: Vec<(NodeId, usize)> = Vec::new();
    for record in 0..schema.nodes.len() as NodeId {
        let fields = schema.fields(record).iter().enumerate();
        waiting.extend(fields.filter(|(_, field)| field.default.is_some()).map(|(index, _)| (record, index)));
    }
    let (mut mistakes, mut total_size, is_incomplete) = (Vec::new(), 0, !schema.is_usable());
    for _ in 0..VALUE_DEPTH.max {
        let before = waiting.len();
        waiting.retain(|&(record, index)| {
            let field = &schema.fields(record)[index];
            let Some(default) = &field.default else { return false };
            let mut checker = Checker { schema, field, default, mistakes: &mut mistakes };
            let bytes = match encode_default(schema, field.of.node, &default.json) {
                _ if total_size > DEFAULTS_SIZE.max => None,
                Err(DefaultFault::NeedsAnother) => return true,
                Err(DefaultFault::Invalid(_)) if is_incomplete && !is_readable(schema, field.of.node) => None,
                Err(DefaultFault::Invalid(why)) => checker.invalid(why),
                Ok(bytes) => {
                    total_size += bytes.len();
                    checker.valid(&bytes, DEFAULTS_SIZE.check(total_size));
                    Some(bytes.into())
                }
            };
            if let Kind::Record(record) = &mut schema.nodes_mut()[record as usize].kind
                && let Some(default) = &mut record.fields[index].default
            {
                (default.bytes, default.checked) = (bytes, true);
            }
            false
        });
        if waiting.len() == before || waiting.is_empty() || total_size > DEFAULTS_SIZE.max {
            break;
        }
    }
    for Field { name, default, .. } in
        waiting.into_iter().map(|(record, index)| &schema.fields(record)[index])
    {
        mistakes.extend(
            default.iter().map(|default| Mistake::new(default.span, CircularDefault { field: name.clone() })),
        );
    }
    schema.mistakes.append(&mut mistakes);
}

/// False if the type may rest on one that was already reported, which would make its default look wrong too.
fn is_readable(schema: &Schema, id: NodeId) -> bool {
    match schema.node(id) {
        record if record.named().is_some() => record.parts().all(|of| of.node != PLACEHOLDER),
        other => id != PLACEHOLDER && other.parts().all(|of| is_readable(schema, of.node)),
    }
}

impl Checker<'_> {
    fn report(&mut self, kind: MistakeKind, repair: Option<Amendment>) {
        self.mistakes.push(Mistake { kind, span: self.default.span, repair: repair.into_iter().collect() });
    }

    fn slot(&self) -> Slot {
        Slot { of: self.field.of, field: Some(self.field.span) }
    }

    fn setting(&self, json: &str) -> Amendment {
        Amendment::Set { owner: self.field.span, attribute: Attribute::Default, json: json.to_owned() }
    }

    fn passes_in_java(&self) -> bool {
        self.schema.default_passes_in_java(self.field, &|_, name| name)
    }

    fn invalid<T>(&mut self, why: Error) -> Option<T> {
        let (of, json) = (self.field.of.node, &self.default.json);
        let (field, label) = (self.field.name.clone(), self.schema.label(of));
        if json == "null" {
            self.report(NullDefault { field, label }, Some(Amendment::AddNullFirst { slot: self.slot() }));
        } else {
            let unquoted = json.trim_matches('"');
            let is_meant = unquoted != json && encode_default(self.schema, of, unquoted).is_ok();
            let kind = InvalidDefault {
                field,
                label,
                json: json.clone(),
                why,
                passes_in_java: self.passes_in_java(),
            };
            self.report(kind, is_meant.then(|| self.setting(unquoted)));
        }
        None
    }

    fn valid(&mut self, bytes: &[u8], within_limit: Result<(), Error>) {
        within_limit.unwrap_or_else(|error| self.report(Unreadable(error), None));
        if ["NaN", "Infinity"].iter().any(|word| self.default.json.contains(word)) && !self.passes_in_java() {
            self.report(NonFiniteDefault { field: self.field.name.clone() }, None);
        }
        let is_union = self.schema.node(self.field.of.node).is_union();
        let index = if is_union { Input::new(bytes).long().unwrap_or(0) as usize } else { 0 };
        if index > 0 {
            self.not_first(index);
        }
        self.check_decimal(self.schema.branches(&self.field.of)[index].node);
    }

    fn not_first(&mut self, index: usize) {
        let (schema, mut order) = (self.schema, self.schema.branches(&self.field.of).to_vec());
        order[..=index].rotate_right(1);
        let is_short = order.len() <= 6
            && order
                .iter()
                .map(|of| schema.node(of.node))
                .all(|node| Kind::primitive(node.tag()).is_some() && node.properties.is_empty());
        let branches = order.iter().filter(|_| is_short).map(|of| schema.label(of.node)).collect();
        let kind =
            DefaultNotFirst { field: self.field.name.clone(), label: schema.label(order[0].node), branches };
        self.report(kind, Some(Amendment::MoveBranchFirst { slot: self.slot(), index }));
    }

    /// A decimal's default is its raw bytes, so digits in quotes stand for quite another number.
    fn check_decimal(&mut self, id: NodeId) {
        let node = self.schema.node(id);
        let Some(logical @ Logical::Decimal { precision, scale }) = node.logical else { return };
        let digits = self.default.json.trim_matches('"');
        // Written longer than this, the digits are escapes, and so are meant as bytes.
        let is_as_written = self.default.span.range().len() == self.default.json.len();
        let Some(number) = Number::parse(digits).filter(|_| is_as_written) else { return };
        let (mut stored, mut meant, mut json) = (Vec::new(), Vec::new(), Vec::new());
        logical.write_binary(&mut stored, digits.as_bytes());
        if decimal::encode(&mut meant, number, scale.into(), precision as usize, node.fixed_size()).is_ok() {
            let raw = if node.fixed_size().is_some() {
                &meant
            } else {
                Input::new(&meant).sized().unwrap_or_default()
            };
            write_escaped_latin1(&mut json, raw);
        }
        let (field, stored) = (self.field.name.clone(), String::from_utf8_lossy(&stored).into_owned());
        let repair = (!json.is_empty()).then(|| self.setting(&String::from_utf8_lossy(&json)));
        self.report(DigitsAsDecimal { field, digits: digits.to_owned(), stored }, repair);
    }
}
