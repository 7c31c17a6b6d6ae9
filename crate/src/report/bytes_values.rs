//! The `bytes` and `fixed` values in a record, each of which may be a message itself.

use super::rows::path_of;
use crate::decode::{Role, Trace};
use crate::dialect::Dialect;
use crate::message::{Payload, read_records};
use crate::plan::{Operation, Plan};
use serde::Serialize;
use tsify::Tsify;

/// `start` and `end` are offsets in the record.
#[derive(Serialize, Tsify)]
pub struct BytesValue {
    path: String,
    start: u32,
    end: u32,
}

pub fn bytes_values(plan: &Plan, record: &[u8]) -> Vec<BytesValue> {
    let mut trace = Trace::default();
    read_records(plan, Payload::one(record), Dialect::Avro, &mut trace);
    let values = trace.pieces.iter().filter(|piece| {
        piece.role == Role::Value
            && matches!(plan.step(trace.value(piece.value).step).action, Operation::Binary { .. })
    });
    let value = |piece: &crate::decode::Piece| BytesValue {
        path: path_of(plan, &trace, piece.value),
        start: piece.bytes.start,
        end: piece.bytes.end,
    };
    values.map(value).collect()
}
