//! Why a message probably failed to decode, and what is suspicious about one that did not.

use super::{Framing, Reading, Readings};
use crate::decode::{Place, Role, Trace};
use crate::dialect::Dialect;
use crate::error::{Error, ErrorKind, Remedy};
use crate::limits::LISTED_SCHEMAS;
use crate::limits::LONGEST_HEADER;
use crate::logical::Logical;
use crate::plan::Plan;
use crate::schema::Use;
use crate::text::count;
use hashbrown::HashSet;

const REPLACEMENT: [u8; 3] = [0xef, 0xbf, 0xbd];
const WHO_WROTE_IT: &str =
    "the schema that wrote the message goes in as the writer, and this one as the reader";

fn has_replacement(message: &[u8]) -> bool {
    message.windows(3).any(|window| window == REPLACEMENT)
}

/// `error` with a sentence added on its likely cause.
pub fn likely_cause(plan: &Plan, message: &[u8], reading: &Reading, error: &Error) -> Error {
    match error.kind {
        ErrorKind::Truncated | ErrorKind::Malformed => match listed_type(plan, message) {
            Some(name) => Error {
                message: format!(
                    "{error} The schema is a list of types, which Avro takes for a union, but these bytes are one whole `{name}`. Choose that as the root."
                ),
                ..error.clone().needing(Remedy::Root)
            },
            None => Error {
                message: format!("{error} {}", cause(plan, message, reading, error)),
                ..error.clone()
            },
        },
        _ => error.clone(),
    }
}

/// A file that lists types is often meant as a library of them. Those that use others come last, so are tried first.
fn listed_type<'a>(plan: &'a Plan, message: &[u8]) -> Option<&'a str> {
    let schema = &plan.writer;
    let root = schema.node(plan.step(Plan::ROOT).writer.node);
    let records = root.parts().rev().filter(|of| root.is_union() && !schema.fields(of.node).is_empty());
    let reads = |of: &&Use| {
        let readings = Plan::of_type(schema, **of).and_then(|plan| Readings::new(&plan, message, None));
        readings.is_ok_and(|readings| readings.best.is_one_record())
    };
    records.take(LISTED_SCHEMAS).find(reads).map(|of| schema.node(of.node).tag())
}

fn cause(plan: &Plan, message: &[u8], reading: &Reading, error: &Error) -> String {
    let is_one_record =
        |bytes: &[u8]| Readings::new(plan, bytes, None).is_ok_and(|readings| readings.best.is_one_record());
    let text = std::str::from_utf8(message).ok();
    let narrowed = text.filter(|text| !text.is_ascii()).and_then(|text| {
        text.chars().map(|character| u8::try_from(character).ok()).collect::<Option<Vec<u8>>>()
    });
    let skipped = |&length: &usize| {
        message.len() > 2 * length && plan.decode(&message[length..], Dialect::Avro).is_ok()
    };
    let at_end = error.span.is_some_and(|span| span.start == span.end);
    if message.starts_with(b"Obj\x01") {
        "These are the first bytes of a container file, which holds its own schema: open it in the File view."
            .to_owned()
    } else if has_replacement(message) {
        "The bytes were probably damaged on their way through a text encoding: `ef bf bd` is what replaces a byte that is not UTF-8, and the original is lost. Capture the message as bytes.".to_owned()
    } else if narrowed.is_some_and(|bytes| is_one_record(&bytes)) {
        "The bytes were probably damaged on their way through a text encoding: read as Latin-1 and written as UTF-8. With that undone they are one record.".to_owned()
    } else if text
        .is_some_and(|text| text.starts_with(['{', '[']) && crate::json::parse_document(text).is_ok())
    {
        "These bytes are JSON text, not Avro binary.".to_owned()
    } else if message.trim_ascii_end().len() < message.len()
        && message.ends_with(b"\n")
        && is_one_record(&message[..message.len() - 1])
    {
        "The last byte is a line break, probably added by the tool that saved the message.".to_owned()
    } else if let Some(framing) = Framing::DETECTED[1..].iter().find(|&&framing| {
        framing != reading.frame.framing
            && Readings::new(plan, message, Some(framing)).is_ok_and(|readings| readings.best.is_one_record())
    }) {
        format!("A header is in the way: with {} framing the bytes are one record.", framing.name())
    } else if reading.records > 0 {
        format!(
            "They are not a whole further record, so the message was probably written with another schema, one with more fields: {WHO_WROTE_IT}."
        )
    } else if error.kind == ErrorKind::Truncated && at_end {
        format!(
            "The message is cut short, or was written with another schema, one with fewer fields. Defaults do not fill in missing bytes: {WHO_WROTE_IT}."
        )
    } else if let Some(length) =
        (1..=LONGEST_HEADER).find(skipped).filter(|_| reading.frame.framing == Framing::Bare)
    {
        format!(
            "A header may be in the way: without the first {} the rest is one record.",
            count(length, "byte")
        )
    } else if error.kind == ErrorKind::Truncated {
        "The message is probably cut short, or was written with another schema.".to_owned()
    } else {
        format!("The message was probably written with another schema: {WHO_WROTE_IT}.")
    }
}

/// Signs that a message decoded only by luck, each with the value that shows it. `trace` is in plain JSON.
pub fn suspicions(plan: &Plan, bytes: &[u8], trace: &Trace) -> Vec<(u32, &'static str)> {
    let mut found: Vec<(u32, &'static str)> = Vec::new();
    let mut note = |value: u32, sign: &'static str| {
        if !found.iter().any(|(_, other)| *other == sign) {
            found.push((value, sign));
        }
    };
    let mut keys = HashSet::new();
    for piece in trace.pieces.iter().filter(|piece| !matches!(piece.role, Role::Other(_))) {
        let around = &bytes[piece.bytes.start as usize..bytes.len().min(piece.bytes.end as usize + 2)];
        let (value, bytes) =
            (trace.value(piece.value), &bytes[piece.bytes.start as usize..piece.bytes.end as usize]);
        let node = plan.writer.node(plan.step(value.step).writer.node);
        let json = trace.json_of(value);
        let is_text = piece.role == Role::Key
            || piece.role == Role::Value && matches!(node.kind, crate::schema::Kind::String);
        if has_replacement(around) {
            note(
                piece.value,
                "has the bytes `ef bf bd` of the replacement character, so it may have been damaged on its way through a text encoding",
            );
        } else if is_text && bytes.iter().any(|byte| matches!(byte, 0..9 | 14..27)) {
            note(
                piece.value,
                "holds control characters, which often means that the message was written with another schema",
            );
        }
        if piece.role == Role::KeyLength
            && matches!(value.place, Place::Entry(_))
            && !keys.insert((value.parent, trace.key_of(value)))
        {
            note(piece.value, "repeats a key of its map, and most libraries keep only the last");
        }
        if matches!(piece.role, Role::Length | Role::Count | Role::Branch | Role::Symbol)
            && matches!(bytes, [_, .., 0])
        {
            note(piece.value, "has a varint padded with zeros, which no usual writer makes");
        }
        let unreadable = match node.logical.filter(|_| piece.role == Role::Value && value.complete) {
            Some(Logical::Temporal(_)) => !json.starts_with('"'),
            Some(Logical::Decimal { .. } | Logical::BigDecimal) => json.starts_with('"'),
            Some(Logical::Uuid) => uuid::Uuid::try_parse(json.trim_matches('"')).is_err(),
            _ => false,
        };
        if unreadable {
            note(
                piece.value,
                "is not a usual value of its logical type, so it is shown as its underlying type",
            );
        }
    }
    found
}
