//! The byte table and the hex grid, a window at a time.

use super::Evaluation;
use super::readable::readable;
use crate::decode::{NONE, Piece, Place, Role, Trace};
use crate::plan::{Operation, Plan};
use crate::text::{count, shorten};
use crate::wire::{Input, zigzag};
use serde::Serialize;
use tsify::Tsify;

const SHOWN_BYTES: usize = 12;

/// One run of bytes with one meaning. Each row starts where the last ended.
#[derive(Clone, Debug, Serialize, Tsify)]
pub struct Row {
    pub offset: u32,
    pub length: u32,
    pub hex: String,
    pub path: String,
    pub role: &'static str,
    pub value: String,
    /// From the bytes to the number: `f2 14 → 2674 → 1337` is a varint, then its zigzag undone.
    pub steps: Option<String>,
    /// Tells neighbouring fields apart. Absent for bytes that are not part of a record.
    pub colour: Option<u32>,
}

#[derive(Clone, Debug, Serialize, Tsify)]
pub struct Cell {
    pub byte: u8,
    pub colour: Option<u32>,
    /// A length, count or index, rather than a value.
    pub structural: bool,
}

pub fn path_of(plan: &Plan, trace: &Trace, value: u32) -> String {
    let steps =
        trace.ancestry(value).take(60).map(|index| trace.value(index)).map(|value| match value.place {
            Place::Root => String::new(),
            Place::Field(origin) => {
                format!(".{}", plan.field_name(plan.step(trace.value(value.parent).step), origin))
            }
            Place::Item(index) => format!("[{index}]"),
            Place::Entry(_) => format!("[{}]", shorten(trace.key_of(value), 40)),
        });
    let path: String = steps.collect::<Vec<_>>().into_iter().rev().collect();
    path.strip_prefix('.').map_or_else(|| path.clone(), str::to_owned)
}

pub fn spaced_hex(bytes: &[u8]) -> String {
    let pairs: Vec<String> = bytes.iter().take(SHOWN_BYTES).map(|byte| hex::encode([*byte])).collect();
    pairs.join(" ") + if bytes.len() > SHOWN_BYTES { " …" } else { "" }
}

/// The step of the innermost field around a value. Each field of the schema has its own.
pub fn colour(trace: &Trace, value: u32) -> Option<u32> {
    (value != NONE).then(|| {
        let field = trace
            .ancestry(value)
            .map(|index| trace.value(index))
            .find(|value| matches!(value.place, Place::Field(_)));
        field.map_or(0, |field| field.declared)
    })
}

impl Evaluation {
    pub fn rows(&self, from: usize, length: usize) -> Vec<Row> {
        self.data.written.pieces.iter().skip(from).take(length).map(|piece| self.row(piece)).collect()
    }

    pub(super) fn row_at(&self, offset: u32) -> usize {
        self.data.written.pieces.partition_point(|piece| piece.bytes.end <= offset)
    }

    pub fn cells(&self, from: usize, length: usize) -> Vec<Cell> {
        let trace = &self.data.written;
        let cells = self.data.bytes.iter().enumerate().skip(from).take(length).map(|(offset, &byte)| {
            let piece = trace.pieces.get(self.row_at(offset as u32));
            #[cfg(feature = "full")]
            if let (Some(Role::Tagged(index)), Some(shown)) =
                (piece.map(|piece| piece.role), &self.data.tagged)
            {
                return shown.cell(index, byte);
            }
            let structural = piece.is_some_and(|piece| {
                !matches!(piece.role, Role::Value | Role::Symbol | Role::Key | Role::Other(_))
            });
            Cell { byte, colour: piece.and_then(|piece| colour(trace, piece.value)), structural }
        });
        cells.collect()
    }

    fn row(&self, piece: &Piece) -> Row {
        #[cfg(feature = "full")]
        if let (Role::Tagged(index), Some(shown)) = (piece.role, &self.data.tagged) {
            return shown.row(index, &self.data.bytes);
        }
        let trace = &self.data.written;
        let bytes = &self.data.bytes[piece.bytes.start as usize..piece.bytes.end as usize];
        let (offset, length, hex, colour) =
            (piece.bytes.start, bytes.len() as u32, spaced_hex(bytes), colour(trace, piece.value));
        let plan = match (piece.role, self.written_plan()) {
            (Role::Other(_), _) | (_, None) => {
                let words = if let Role::Other(index) = piece.role {
                    self.data.others.get(index as usize).cloned()
                } else {
                    None
                };
                let (role, value) = words.unwrap_or_default();
                return Row { offset, length, hex, path: String::new(), role, value, steps: None, colour };
            }
            (_, Some(plan)) => plan,
        };
        let value = trace.value(piece.value);
        let step = plan.step(value.step);
        let number = Input::new(bytes).long().unwrap_or(0);
        let amount = number.unsigned_abs() as usize;
        let (role, text) = match piece.role {
            Role::Count if number == 0 => (
                "end",
                format!(
                    "no more {}",
                    if matches!(step.action, Operation::Map(_)) { "entries" } else { "items" }
                ),
            ),
            Role::Count => (
                "block count",
                count(amount, "item") + if number < 0 { "; negative, so a size follows" } else { "" },
            ),
            Role::Length | Role::KeyLength | Role::BlockSize => (piece.role.name(), count(amount, "byte")),
            Role::Branch if value.step == value.declared => {
                (piece.role.name(), format!("{number}, which does not exist"))
            }
            Role::Branch => (piece.role.name(), format!("{number}: {}", plan.writer.label(step.writer.node))),
            Role::Key => (piece.role.name(), shorten(trace.key_of(value), 80).into_owned()),
            _ => {
                let beside = readable(plan, trace, piece.value)
                    .map(|readable| format!(" ({readable})"))
                    .unwrap_or_default();
                (
                    plan.writer.node(step.writer.node).kind.name(),
                    shorten(trace.json_of(value), 80).into_owned() + &beside,
                )
            }
        };
        let is_varint = !matches!(piece.role, Role::Value | Role::Key)
            || piece.role == Role::Value && matches!(step.action, Operation::Int(_) | Operation::Long(_));
        let steps = is_varint.then(|| format!("{hex} → {} → {number}", zigzag(number)));
        Row { offset, length, hex, path: path_of(plan, trace, piece.value), role, value: text, steps, colour }
    }
}
