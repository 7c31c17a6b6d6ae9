//! Protobuf's binary encoding and its JSON mapping, and what Confluent's registry makes of its schemas. Where
//! Google's own libraries differ, this follows the one for Python.

mod decode;
mod encode;
mod explain;
mod fates;
mod fault;
mod framing;
mod gather;
mod pasted;
mod registry;
mod resave;
mod scalars;
mod trace;
mod wire;

pub use explain::{Explanation, Node, Role};
pub use fates::{Fate, changed_default, fate};
pub use framing::{Header, frame};
pub use pasted::{Reading, Writer};
pub use registry::{file_digest, registry_answer};
pub use scalars::constant_json;
pub use trace::{Outcome, Place, Trace, Value};
pub use wire::{Record, Wire};

use crate::error::{Error, ErrorKind, Remedy};
use crate::schema::Schema;
use crate::schema::tagged::{Model, Type, TypeId};

/// One type of message, which is all that it takes to write or to read.
#[derive(Clone, Copy)]
pub struct Codec<'a> {
    pub model: &'a Model,
    pub id: TypeId,
}

/// Working memory that a caller can keep, so that a message allocates nothing.
#[derive(Default)]
pub struct Scratch {
    records: Vec<Record>,
    members: Vec<encode::Member>,
    bytes: Vec<u8>,
}

/// For the reader's error on bytes that the writer can read, which is no fault of theirs.
pub fn as_resolution(error: Error) -> Error {
    Error { kind: if error.kind == ErrorKind::Limit { error.kind } else { ErrorKind::Resolution }, ..error }
}

impl<'a> Codec<'a> {
    /// For the root of a schema that is usable. `None` if it is Avro.
    #[inline]
    pub fn of(schema: &'a Schema) -> Option<Result<Self, Error>> {
        let (model, id) = (schema.tagged.as_deref()?, schema.root.node);
        let is_message = model.types.get(id as usize).is_some_and(|root| !root.is_enum);
        let refusal =
            || Error::new(ErrorKind::Usage, "Data is of one message, not of a whole file. Choose the root.");
        Some(if is_message { Ok(Self { model, id }) } else { Err(refusal().needing(Remedy::Root)) })
    }

    #[inline]
    pub fn own(self) -> &'a Type {
        self.model.get(self.id)
    }
}
