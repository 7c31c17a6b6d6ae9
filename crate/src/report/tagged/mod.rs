//! The data half of a case in a tagged format. It fills the same rows and lines as Avro's.

mod focus;
mod lines;
mod reading;
mod round_trip;

pub use reading::root_in_header;

use super::rows::{Cell, Row, spaced_hex};
use crate::protobuf::{Codec, Explanation, Role, Trace, Writer};
use crate::schema::Schema;
use crate::schema::tagged::{Model, TypeId};
use std::cell::OnceCell;
use std::ops::Range;
use std::rc::Rc;

/// What a case's data is written and read with.
#[derive(Clone, Copy)]
pub struct Sides<'a> {
    pub schema: &'a Rc<Schema>,
    pub writer: Writer<'a>,
    /// The schema that gives the result, which may be the writer. `None` while the reader is broken.
    pub reader: Option<&'a Rc<Schema>>,
}

#[derive(Clone)]
struct Rooted {
    model: Rc<Model>,
    id: TypeId,
}

/// One message, explained.
pub struct Shown {
    /// `None` if there is no schema, and the fields have only their numbers.
    writer: Option<Rooted>,
    /// What the lines are read with: the writer again when the bytes themselves are at fault.
    reader: Option<Rooted>,
    /// Where the message is among the bytes, without any header.
    body: Range<usize>,
    explanation: Explanation,
    trace: OnceCell<Trace>,
}

impl Rooted {
    fn codec(&self) -> Codec<'_> {
        Codec { model: &self.model, id: self.id }
    }
}

impl Shown {
    fn with_model<T>(&self, work: impl FnOnce(&Model) -> T) -> T {
        work(self.writer.as_ref().map_or(&Model::default(), |writer| &writer.model))
    }

    fn trace(&self, bytes: &[u8]) -> &Trace {
        let read = |reader: &Rooted| reader.codec().trace(&bytes[..self.body.end], self.body.start);
        self.trace.get_or_init(|| self.reader.as_ref().map(read).unwrap_or_default())
    }

    pub fn cell(&self, piece: u32, byte: u8) -> Cell {
        let piece = &self.explanation.pieces[piece as usize];
        let node = &self.explanation.nodes[piece.node as usize];
        Cell {
            byte,
            colour: Some(node.record.number.wrapping_add(node.owner.unwrap_or(0) * 3)),
            structural: piece.role != Role::Value,
        }
    }

    pub fn row(&self, index: u32, bytes: &[u8]) -> Row {
        let piece = &self.explanation.pieces[index as usize];
        let own = &bytes[piece.bytes.start as usize..piece.bytes.end as usize];
        let (hex, path) =
            (spaced_hex(own), self.with_model(|model| self.explanation.path(model, bytes, piece.node)));
        let (role, value, steps) = self.with_model(|model| self.explanation.words(model, bytes, piece));
        let steps = (!steps.is_empty()).then(|| format!("{hex} → {}", steps.join(" → ")));
        Row {
            offset: piece.bytes.start,
            length: own.len() as u32,
            hex,
            path,
            role,
            value,
            steps,
            colour: self.cell(index, 0).colour,
        }
    }

    /// The record as the writer wrote it, in JSON and as bytes.
    pub fn record<'a>(&self, bytes: &'a [u8]) -> Option<(String, &'a [u8])> {
        let body = &bytes[self.body.clone()];
        Some((self.writer.as_ref()?.codec().decode(body, 0).ok()?, body))
    }
}
