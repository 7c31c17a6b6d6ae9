//! Reads a writer's data as a reader would, in whichever language.

use crate::compare::two_languages;
use crate::decode;
use crate::dialect::Dialect;
use crate::error::{Error, ErrorKind};
use crate::plan::Plan;
use crate::protobuf::{self, Codec};
use crate::schema::Schema;
use crate::schema::tagged::{Model, TypeId};
use std::rc::Rc;

pub enum Resolver {
    Avro(Plan),
    /// The writer's message, then the reader's.
    Protobuf([(Rc<Model>, TypeId); 2]),
}

impl Resolver {
    pub fn new(writer: &Rc<Schema>, reader: Option<&Rc<Schema>>) -> Result<Self, Error> {
        let schemas = [writer, reader.unwrap_or(writer)];
        match schemas.map(|schema| Some((schema.tagged.clone()?, Codec::of(schema)?))) {
            [None, None] => Plan::new(writer, reader).map(Self::Avro),
            [Some((writer, written)), Some((reader, read))] => {
                Ok(Self::Protobuf([(writer, written?.id), (reader, read?.id)]))
            }
            _ => Err(Error::new(ErrorKind::Resolution, two_languages(schemas.map(|schema| &**schema)))),
        }
    }

    #[inline]
    pub fn decode_into(
        &self,
        bytes: &[u8],
        dialect: Dialect,
        out: &mut Vec<u8>,
        scratch: (&mut decode::Scratch, &mut protobuf::Scratch),
    ) -> Result<(), Error> {
        let [writer, reader] = match self {
            Self::Avro(plan) => return plan.decode_into(bytes, dialect, out, scratch.0),
            Self::Protobuf(sides) => sides.each_ref().map(|(model, id)| Codec { model, id: *id }),
        };
        // The writer is asked only whose fault a failure is.
        let blame = |error| writer.decode(bytes, 0).err().unwrap_or_else(|| protobuf::as_resolution(error));
        reader.decode_into(bytes, 0, out, scratch.1).map(drop).map_err(blame)
    }
}
