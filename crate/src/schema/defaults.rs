//! Checks each field's default by encoding it, and keeps the bytes for the encoder and the decoder to use.

use super::parse::PLACEHOLDER;
use super::problem::Problems;
use super::{Field, Gravity, Kind, NodeId, Schema, Use};
use crate::encode::{DefaultFault, encode_default};
use crate::json::{Number, write_escaped_latin1};
use crate::limits::{DEFAULTS_SIZE, VALUE_DEPTH};
use crate::logical::{Logical, decimal};
use crate::text::{Edit, Span, shorten};
use crate::wire::Input;

pub struct Unchecked {
    pub record: NodeId,
    pub field: usize,
    pub json: String,
}

/// A record's default may leave out fields that have defaults of their own. Inner records come first in
/// `waiting`, so one pass is enough unless types are recursive or references are out of order.
pub fn check(schema: &mut Schema, mut waiting: Vec<Unchecked>, problems: &mut Problems) {
    let mut total_size = 0;
    let incomplete = problems.has_fatal();
    for _ in 0..VALUE_DEPTH.max {
        let before = waiting.len();
        waiting.retain(|unchecked| {
            let field = &schema.fields(unchecked.record)[unchecked.field];
            let is_refused = || !schema.default_passes_in_java(field, &|_, name| name);
            let bytes = match encode_default(schema, field.of.node, &unchecked.json) {
                _ if total_size > DEFAULTS_SIZE.max => None,
                Err(DefaultFault::NeedsAnother) => return true,
                Err(DefaultFault::Invalid(_)) if incomplete && !is_readable(schema, field.of.node) => None,
                Err(DefaultFault::Invalid(error)) => {
                    report_invalid(schema, field, &unchecked.json, &error.message, problems);
                    problems.refused_by_registry(is_refused());
                    None
                }
                Ok(bytes) => {
                    total_size += bytes.len();
                    if let Err(error) = DEFAULTS_SIZE.check(total_size) {
                        problems.push(Gravity::Fatal, error.at(default_span(field)));
                    }
                    if ["NaN", "Infinity"].iter().any(|word| unchecked.json.contains(word)) && is_refused() {
                        report_non_finite(field, problems);
                    }
                    check_portable(schema, field, &bytes, problems);
                    check_decimal(schema, field, &bytes, problems);
                    Some(bytes.into())
                }
            };
            if let Kind::Record(record) = &mut schema.nodes[unchecked.record as usize].kind
                && let Some(default) = &mut record.fields[unchecked.field].default
            {
                (default.bytes, default.checked) = (bytes, true);
            }
            false
        });
        if waiting.len() == before || waiting.is_empty() || total_size > DEFAULTS_SIZE.max {
            break;
        }
    }
    for unchecked in waiting {
        let field = &schema.fields(unchecked.record)[unchecked.field];
        let message = format!(
            "The default of `{}` needs itself, so it never ends. Spell out the fields that it leaves out.",
            field.name
        );
        problems.error(default_span(field), &message).refused_by_registry(false);
    }
}

fn default_span(field: &Field) -> Span {
    field.default.as_ref().map_or(field.span, |default| default.span)
}

/// False if the type may rest on one that was already reported, which would make its default look wrong too.
fn is_readable(schema: &Schema, id: NodeId) -> bool {
    match &schema.node(id).kind {
        Kind::Array(of) | Kind::Map(of) => is_readable(schema, of.node),
        Kind::Union(union) => union.branches.iter().all(|branch| is_readable(schema, branch.node)),
        Kind::Record(record) => record.fields.iter().all(|field| field.of.node != PLACEHOLDER),
        _ => id != PLACEHOLDER,
    }
}

fn report_invalid(schema: &Schema, field: &Field, json: &str, why: &str, problems: &mut Problems) {
    let (name, span, of) = (&field.name, default_span(field), field.of.span);
    let label = schema.label(field.of.node);
    if json == "null" {
        let message = format!(
            "`{name}` defaults to null, but its type `{label}` has no null. Add \"null\" to the type, or give another default."
        );
        let edits = match schema.branches(&field.of).first() {
            Some(first) if schema.node(field.of.node).is_union() => {
                vec![Edit::new(first.span.before(), "\"null\", ")]
            }
            _ => vec![Edit::new(of.before(), "[\"null\", "), Edit::new(of.after(), "]")],
        };
        problems.error(span, &message).fixed_by("Allow null", edits);
        return;
    }
    let unquoted = json.trim_matches('"');
    let meant =
        (unquoted != json && encode_default(schema, field.of.node, unquoted).is_ok()).then_some(unquoted);
    problems.error(
        span,
        &format!("The default {} of `{name}` is not a valid `{label}`. {why}", shorten(json, 40)),
    );
    if let Some(meant) = meant {
        problems.fixed_by("Remove the quotes", vec![Edit::new(span, meant)]);
    }
}

fn report_non_finite(field: &Field, problems: &mut Problems) {
    let message = format!(
        "Avro Java and the registry refuse the default of `{}`. They take \"NaN\" or \"Infinity\" only for a field whose whole type is `float` or `double`.",
        field.name
    );
    problems.warning(default_span(field), &message).refused_by_registry(true);
}

fn check_portable(schema: &Schema, field: &Field, bytes: &[u8], problems: &mut Problems) {
    let Kind::Union(union) = &schema.node(field.of.node).kind else { return };
    let Ok(index @ 1..) = Input::new(bytes).long() else { return };
    let taken = union.branches[index as usize];
    let mut order: Vec<Use> = union.branches.clone();
    order[..=index as usize].rotate_right(1);
    let spelt: Vec<&str> = order.iter().map(|branch| schema.text(branch.span)).collect();
    let advice = match spelt.len() <= 6 && spelt.iter().all(|text| text.starts_with('"')) {
        true => format!("its branch first: [{}]", spelt.join(",")),
        false => format!("`{}` first", schema.label(taken.node)),
    };
    let message = format!(
        "The default of `{}` is not of the union's first branch. Avro 1.12 accepts that, but older parsers refuse it. Put {advice}.",
        field.name
    );
    problems
        .warning(default_span(field), &message)
        .fixed_by("Put that branch first", schema.moving_first(&field.of, index as usize));
}

/// A decimal's default is its raw bytes, so digits in quotes stand for quite another number.
fn check_decimal(schema: &Schema, field: &Field, bytes: &[u8], problems: &mut Problems) {
    let branch =
        if schema.node(field.of.node).is_union() { Input::new(bytes).long().unwrap_or(0) } else { 0 };
    let node = schema.node(schema.branches(&field.of)[branch as usize].node);
    let Some(logical @ Logical::Decimal { precision, scale }) = node.logical else { return };
    let (span, mut stored) = (default_span(field), Vec::new());
    let digits = schema.text(span).trim_matches('"');
    let Some(number) = Number::parse(digits) else { return };
    logical.write_binary(&mut stored, digits.as_bytes());
    let message = format!(
        "A decimal's default is its raw bytes, so that of `{}` is not {digits} but {}.",
        field.name,
        String::from_utf8_lossy(&stored)
    );
    problems.warning(span, &message);
    let (mut meant, mut json) = (Vec::new(), Vec::new());
    if decimal::encode(&mut meant, number, scale.into(), precision as usize, node.fixed_size()).is_ok() {
        let raw =
            if node.fixed_size().is_some() { &meant } else { Input::new(&meant).sized().unwrap_or_default() };
        write_escaped_latin1(&mut json, raw);
        problems.fixed_by(
            &format!("Write the bytes of {digits}"),
            vec![Edit::new(span, String::from_utf8_lossy(&json))],
        );
    }
}
