//! What is suspicious about a message that did decode.

use super::causes::has_replacement;
use crate::decode::{Place, Role, Trace};
use crate::logical::Logical;
use crate::plan::Plan;
use hashbrown::HashSet;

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
