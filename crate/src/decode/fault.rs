//! Why bytes could not be read: the offset, the field, and what was expected there.

use super::Role;
use crate::error::{Error, ErrorKind};
use crate::json::quote;
use crate::limits::Limit;
use crate::plan::{Origin, Plan, StepId};
use crate::schema::Kind;
use crate::text::{Span, count};
use crate::wire::{Input, WireFault};

#[derive(Clone, Debug)]
pub struct Fault {
    pub offset: usize,
    pub why: Why,
    /// From the innermost outwards.
    path: Vec<PathStep>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Why {
    Wire(StepId, Role, WireFault),
    Boolean(u8),
    /// An index past the writer's own symbols or branches.
    NoSuchIndex(StepId, i64),
    NotUtf8(StepId, usize),
    BlockSize {
        stated: u64,
        taken: u64,
    },
    Leftover,
    Limit(Limit),
    Mismatch(StepId),
    UnreadableSymbol(StepId, usize),
}

#[derive(Clone, Copy, Debug)]
pub enum PathStep {
    Field(StepId, Origin),
    Item(u32),
    /// The offset of its key.
    Entry(usize),
}

impl Fault {
    #[cold]
    pub(super) fn new(offset: usize, why: Why) -> Box<Self> {
        Box::new(Self { offset, why, path: Vec::new() })
    }

    #[cold]
    pub(super) fn inside(mut self: Box<Self>, step: PathStep) -> Box<Self> {
        self.path.push(step);
        self
    }

    pub(super) fn moved_to(mut self: Box<Self>, offset: usize) -> Box<Self> {
        self.offset = offset;
        self
    }

    #[cold]
    pub fn explain(&self, plan: &Plan, bytes: &[u8]) -> Error {
        let mut offset = self.offset;
        let mut own_field = None;
        let left = bytes.len().saturating_sub(offset);
        let written = |id: StepId| (plan.schemas(plan.step(id).sides).0, plan.step(id).writer.node);
        let (kind, message) = match self.why {
            Why::Limit(limit) => return limit.error().at(Span::new(offset, offset)),
            Why::Wire(id, role, fault) => {
                let (schema, node) = written(id);
                wire_fault(fault, &role.expectation(&schema.label(node)), offset, left)
            }
            Why::Boolean(byte) => (
                ErrorKind::Malformed,
                format!("Expected a boolean (00 or 01) at offset {offset}, found {byte:02x}."),
            ),
            Why::NoSuchIndex(id, index) => {
                let (schema, node) = written(id);
                let (what, length) = match &schema.node(node).kind {
                    Kind::Enum(symbols) => ("symbol", symbols.symbols.len()),
                    _ => ("branch", schema.branches(&plan.step(id).writer).len()),
                };
                let message = format!(
                    "Offset {offset} selects {what} {index}, but `{}` has only {length}, counted from 0.",
                    schema.label(node)
                );
                (ErrorKind::Malformed, message)
            }
            Why::NotUtf8(id, length) => {
                let text = bytes.get(offset..offset + length).unwrap_or_default();
                offset += std::str::from_utf8(text).map_or_else(|error| error.valid_up_to(), str::len);
                let (schema, node) = written(id);
                match schema.node(node).kind {
                    Kind::Bytes => (
                        ErrorKind::Resolution,
                        format!("The reader wants a string, but the bytes at offset {offset} are not UTF-8."),
                    ),
                    _ => (
                        ErrorKind::Malformed,
                        format!("A string must be UTF-8, and the bytes at offset {offset} are not."),
                    ),
                }
            }
            Why::BlockSize { stated, taken } => (
                ErrorKind::Malformed,
                format!(
                    "The block at offset {offset} says that it has {stated} bytes, but its items take {taken}."
                ),
            ),
            Why::Leftover => (
                ErrorKind::Malformed,
                format!("The record ends at offset {offset}, with {} left over.", count(left, "byte")),
            ),
            Why::Mismatch(id) => {
                let step = plan.step(id);
                let cause = step.causes().first().copied().unwrap_or(crate::plan::Mismatch::Type);
                own_field = cause
                    .field()
                    .map(|index| format!(".{}", plan.reader.fields(step.reader.node)[index].name));
                let subject = if own_field.is_some() { "This field" } else { "This value" };
                (ErrorKind::Resolution, format!("{subject} {}.", plan.describe(step, cause)))
            }
            Why::UnreadableSymbol(id, index) => {
                let step = plan.step(id);
                let symbol = if let Kind::Enum(symbols) = &plan.writer.node(step.writer.node).kind {
                    &symbols.symbols[index]
                } else {
                    ""
                };
                let name = plan.reader.label(step.reader.node);
                (
                    ErrorKind::Resolution,
                    format!("The reader's enum `{name}` lacks `{symbol}`, and has no default of its own."),
                )
            }
        };
        let path = self.path.iter().map(|step| match *step {
            PathStep::Field(record, origin) => format!(".{}", plan.field_name(plan.step(record), origin)),
            PathStep::Item(index) => format!("[{index}]"),
            PathStep::Entry(at) => format!(
                "[{}]",
                quote(&String::from_utf8_lossy(Input { bytes, at }.sized().unwrap_or_default()))
            ),
        });
        Error::new(kind, message)
            .at(Span::new(offset, bytes.len().min(offset + 1)))
            .within(own_field.into_iter().chain(path))
    }
}

fn wire_fault(fault: WireFault, expected: &str, offset: usize, left: usize) -> (ErrorKind, String) {
    let malformed = |what: String| {
        (ErrorKind::Malformed, format!("Expected {expected} at offset {offset}, found {what}."))
    };
    match fault {
        WireFault::Truncated { .. } if left == 0 => (
            ErrorKind::Truncated,
            format!("The input ends at offset {offset}, where {expected} should begin."),
        ),
        WireFault::Truncated { needed } => (
            ErrorKind::Truncated,
            format!(
                "Expected {expected} at offset {offset}: it needs {needed} bytes, and the input has only {left} more."
            ),
        ),
        WireFault::VarintTooLong { most } => malformed(format!("a number that runs on past {most} bytes")),
        WireFault::VarintTooLarge { bits } => malformed(format!("a number too large for {bits} bits")),
        WireFault::NegativeLength(length) => malformed(format!("the negative length {length}")),
    }
}
