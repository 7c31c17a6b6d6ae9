//! The one encoder: JSON text to Avro binary in a single pass, with no tree in between.

mod auto;
mod containers;
mod fault;
mod notes;
mod scalars;
mod unions;

pub use notes::{Notes, Observer, Remark};

use crate::dialect::{Dialect, InputDialect};
use crate::error::Error;
use crate::json::Cursor;
use crate::limits::{MESSAGE_SIZE, VALUE_DEPTH};
use crate::logical::Logical;
use crate::schema::{Kind, NodeId, Schema, Union};
use fault::{Fault, Why};

type Outcome<T = ()> = Result<T, Box<Fault>>;

/// Working memory that a caller can keep, so that encoding a message allocates nothing.
#[derive(Default)]
pub struct Scratch {
    /// A stack of output ranges: the fields of records being reordered, and the keys of open maps.
    ranges: Vec<(u32, u32)>,
    bytes: Vec<u8>,
    /// For each record and position, the field that last came there in the JSON, which the next record most
    /// likely repeats. It is only a guess, so records may share a slot.
    last_seen: Vec<u32>,
}

struct Encoder<'a, O> {
    schema: &'a Schema,
    dialect: Dialect,
    json: Cursor<'a>,
    out: Vec<u8>,
    /// Where this message starts in `out`.
    start: usize,
    scratch: &'a mut Scratch,
    observer: &'a mut O,
    depth: usize,
    trials: unions::Trials,
    /// Where digits in quotes were first given for a decimal.
    quoted_decimal: Option<(usize, Logical)>,
}

impl Schema {
    pub fn encode(&self, json: &str, dialect: InputDialect) -> Result<Vec<u8>, Error> {
        let mut out = Vec::new();
        self.encode_into(json, dialect, &mut out, &mut Scratch::default(), &mut ())?;
        Ok(out)
    }

    /// Appends one message to `out`, or on failure leaves it as it was.
    pub fn encode_into<O: Observer>(
        &self,
        json: &str,
        dialect: InputDialect,
        out: &mut Vec<u8>,
        scratch: &mut Scratch,
        observer: &mut O,
    ) -> Result<(), Error> {
        MESSAGE_SIZE.check(json.len())?;
        let mut encoder = Encoder::new(self, json, std::mem::take(out), scratch, observer);
        let outcome = match dialect {
            InputDialect::Avro => encoder.document(self.root.node, Dialect::Avro),
            InputDialect::Plain => encoder.document(self.root.node, Dialect::Plain),
            InputDialect::Auto => encoder.document_in_either(),
        };
        *out = encoder.out;
        outcome.map_err(|fault| {
            out.truncate(encoder.start);
            fault.explain(self, json, encoder.dialect)
        })
    }
}

pub(crate) enum DefaultFault {
    /// It leaves out a field whose own default has not been checked yet.
    NeedsAnother,
    Invalid(Error),
}

pub(crate) fn encode_default(schema: &Schema, node: NodeId, json: &str) -> Result<Vec<u8>, DefaultFault> {
    let (mut scratch, mut observer) = (Scratch::default(), ());
    let mut encoder = Encoder::new(schema, json, Vec::new(), &mut scratch, &mut observer);
    match encoder.document(node, Dialect::FieldDefault) {
        Ok(()) => Ok(encoder.out),
        Err(fault) if matches!(fault.why, Why::UncheckedDefault) => Err(DefaultFault::NeedsAnother),
        Err(fault) => Err(DefaultFault::Invalid(fault.explain(schema, json, Dialect::FieldDefault))),
    }
}

/// Whether the plain JSON `json`, given for a union, would be read as a bare value of `branch`.
pub(crate) fn takes_bare(
    schema: &Schema,
    id: NodeId,
    union: &Union,
    branch: usize,
    json: &str,
    scratch: &mut Scratch,
) -> bool {
    let mut observer = ();
    let mut encoder = Encoder::new(schema, json, Vec::new(), scratch, &mut observer);
    encoder.union(id, union).is_ok_and(|taken| taken == unions::BranchChoice::Bare(branch))
}

impl<'a, O: Observer> Encoder<'a, O> {
    #[inline]
    fn new(
        schema: &'a Schema,
        json: &'a str,
        out: Vec<u8>,
        scratch: &'a mut Scratch,
        observer: &'a mut O,
    ) -> Self {
        let (json, start, dialect) = (Cursor::new(json), out.len(), Dialect::Plain);
        let (trials, quoted_decimal) = Default::default();
        scratch.ranges.clear();
        Self { schema, dialect, json, out, start, scratch, observer, depth: 0, trials, quoted_decimal }
    }

    fn document(&mut self, node: NodeId, dialect: Dialect) -> Outcome {
        self.dialect = dialect;
        self.child(0, node)?;
        self.json.peek();
        if !self.json.rest().is_empty() {
            return Err(self.json.fault("nothing after the end of the record").into());
        }
        self.check_size()
    }

    /// Encodes the field or item at `position` of whatever is open.
    #[inline(always)]
    fn child(&mut self, position: usize, node: NodeId) -> Outcome {
        if O::WATCHING {
            self.json.peek();
            self.observer.enter(position, self.json.at);
        }
        self.value(node)?;
        self.observer.leave(self.json.at);
        Ok(())
    }

    #[cfg_attr(feature = "full", inline(always))]
    fn value(&mut self, id: NodeId) -> Outcome {
        let node = self.schema.node(id);
        let first = self.json.peek();
        match &node.kind {
            Kind::Null if self.json.eat_word(b"null") => {}
            Kind::Boolean if self.json.eat_word(b"true") => self.out.push(1),
            Kind::Boolean if self.json.eat_word(b"false") => self.out.push(0),
            Kind::Int | Kind::Long => return self.integer(id, node, first),
            Kind::Float => return self.float::<f32>(id, first),
            Kind::Double => return self.float::<f64>(id, first),
            Kind::String if first == b'"' => return self.string(),
            Kind::Bytes | Kind::Fixed(_) => return self.binary(id, node, first),
            Kind::Enum(symbols) if first == b'"' => return self.symbol(id, symbols),
            Kind::Array(items) if first == b'[' => return self.array(items.node),
            Kind::Map(values) if first == b'{' => return self.map(values.node),
            Kind::Record(record) if first == b'{' => return self.record(id, record),
            Kind::Union(union) => return self.union(id, union).map(drop),
            _ => return Err(self.wrong_shape(id)),
        }
        Ok(())
    }

    /// Steps inside the bracket that is next.
    #[inline(always)]
    fn descend(&mut self) -> Outcome {
        if self.depth >= VALUE_DEPTH.max {
            return Err(Fault::new(self.json.at, Why::Limit(VALUE_DEPTH)));
        }
        self.depth += 1;
        self.json.at += 1;
        Ok(())
    }

    /// Defaults and padding can make the bytes far longer than the JSON.
    fn check_size(&self) -> Outcome {
        match self.out.len() - self.start > MESSAGE_SIZE.max {
            true => Err(Fault::new(self.json.at, Why::Limit(MESSAGE_SIZE))),
            false => Ok(()),
        }
    }

    #[cold]
    fn wrong_shape(&self, node: NodeId) -> Box<Fault> {
        Fault::new(self.json.at, Why::WrongShape(node))
    }
}
