//! The reasons that a reader cannot read a value, in words.

use super::{Plan, Step};
use crate::text::count;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mismatch {
    Type,
    /// The reader's union has no branch for the writer's type.
    Branch,
    Name,
    Size,
    Decimal,
    /// The reader's field is not written, and has no valid default.
    Field {
        reader: u32,
    },
    /// An alias of the reader's field names a writer's field, and one of the two is already paired.
    Alias {
        reader: u32,
        writer: u32,
    },
}

impl Mismatch {
    /// The reader's field that is at fault, if the fault is not with the whole type.
    pub fn field(self) -> Option<usize> {
        match self {
            Self::Field { reader } | Self::Alias { reader, .. } => Some(reader as usize),
            _ => None,
        }
    }
}

impl Plan {
    /// What is wrong, worded to follow the name of the field: "is `long` in the writer, …".
    pub fn describe(&self, step: &Step, cause: Mismatch) -> String {
        let (written, read) = (self.writer.node(step.writer.node), self.reader.node(step.reader.node));
        let (mut from, mut to) = (self.writer.label(step.writer.node), self.reader.label(step.reader.node));
        match cause {
            Mismatch::Type => {
                if from == to || written.logical.is_some() || read.logical.is_some() {
                    let with_kind = |label: &str, kind: &str| {
                        if label == kind { label.to_owned() } else { format!("{label} ({kind})") }
                    };
                    (from, to) = (with_kind(&from, written.kind.name()), with_kind(&to, read.kind.name()));
                }
                match read.kind.promotes_to(&written.kind) {
                    true => format!(
                        "narrows from `{from}` in the writer to `{to}` in the reader, and Avro only widens"
                    ),
                    false => format!("is written as `{from}`, which the reader's `{to}` cannot read"),
                }
            }
            Mismatch::Branch => {
                format!("is written as `{from}`, which the reader's `{to}` has no branch for")
            }
            Mismatch::Name => format!(
                "is the {} `{}` in the writer but `{}` in the reader, with no alias for the old name",
                written.kind.name(),
                written.tag(),
                read.tag()
            ),
            Mismatch::Size => {
                let size = |size: Option<usize>| count(size.unwrap_or(0), "byte");
                format!(
                    "is a fixed of {} in the writer but {} in the reader",
                    size(written.fixed_size()),
                    size(read.fixed_size())
                )
            }
            Mismatch::Decimal => format!(
                "is `{from}` in the writer but `{to}` in the reader, and the scale must match and the precision cannot shrink"
            ),
            Mismatch::Field { reader } => {
                let field = &self.reader.fields(step.reader.node)[reader as usize];
                let nullable = self
                    .reader
                    .branches(&field.of)
                    .iter()
                    .any(|branch| self.reader.node(branch.node).is_null());
                let lack = match (&field.default, nullable) {
                    (Some(_), _) => "its default is not valid",
                    (None, true) => {
                        "it has no default (being nullable is not enough: add `\"default\": null`)"
                    }
                    (None, false) => "it has no default",
                };
                format!("is in the reader but not in the writer, and {lack}")
            }
            Mismatch::Alias { writer, .. } => format!(
                "has the alias `{}`, so the writer's fields no longer pair one to one with the reader's",
                self.writer.fields(step.writer.node)[writer as usize].name
            ),
        }
    }
}
