//! A record as a tree, which the other formats need in order to know sizes and counts in advance.

use crate::decode::Trace;
use crate::dialect::Dialect;
use crate::error::{Error, ErrorKind};
use crate::message::{Payload, read_records};
use crate::plan::Plan;
use crate::schema::{Kind, NodeId};
use crate::wire::Input;

pub enum Datum<'a> {
    Null,
    Boolean(bool),
    Int(i32),
    Long(i64),
    Float(f32),
    Double(f64),
    Bytes(&'a [u8]),
    Text(&'a str),
    Symbol(i32, &'a str),
    /// With the type of the items, which Thrift states even when there are none.
    Array(NodeId, Vec<Datum<'a>>),
    Map(NodeId, Vec<(&'a str, Datum<'a>)>),
    Record(Vec<(&'a str, Datum<'a>)>),
    /// `optional` is a union of null and one other type.
    Union {
        branch: usize,
        optional: bool,
        value: Box<Datum<'a>>,
    },
}

impl<'a> Datum<'a> {
    pub fn read(plan: &'a Plan, bytes: &'a [u8]) -> Result<Self, Error> {
        let mut trace = Trace::default();
        let error = read_records(plan, Payload::one(bytes), Dialect::Avro, &mut trace).error;
        let too_large =
            || Error::new(ErrorKind::Limit, "Other formats are shown for records of up to 2 million values.");
        let datum =
            (!trace.overflowed && error.is_none()).then(|| Self::of(plan, bytes, &trace, 0)).flatten();
        datum.ok_or_else(|| error.unwrap_or_else(too_large))
    }

    fn of(plan: &'a Plan, bytes: &'a [u8], trace: &Trace, index: u32) -> Option<Self> {
        let (schema, value) = (&plan.writer, trace.value(index));
        let mut input = Input { bytes, at: trace.start_of_value(value, bytes) };
        let declared = plan.step(value.declared).writer;
        let branch = schema.node(declared.node).is_union().then(|| input.long().unwrap_or(0) as usize);
        let children = || trace.children(index).map(|child| Self::of(plan, bytes, trace, child));
        let text = |bytes| std::str::from_utf8(bytes).ok();
        let datum = match &schema.node(plan.step(value.step).writer.node).kind {
            Kind::Null | Kind::Union(_) => Self::Null,
            Kind::Boolean => Self::Boolean(input.array().ok()? == [1]),
            Kind::Int => Self::Int(input.int().ok()? as i32),
            Kind::Long => Self::Long(input.long().ok()?),
            Kind::Float => Self::Float(f32::from_le_bytes(input.array().ok()?)),
            Kind::Double => Self::Double(f64::from_le_bytes(input.array().ok()?)),
            Kind::Bytes => Self::Bytes(input.sized().ok()?),
            Kind::Fixed(fixed) => Self::Bytes(input.take(fixed.size as u64).ok()?),
            Kind::String => Self::Text(text(input.sized().ok()?)?),
            Kind::Enum(symbols) => {
                Self::Symbol(value.symbol? as i32, symbols.symbols.get(value.symbol? as usize)?)
            }
            Kind::Array(items) => Self::Array(items.node, children().collect::<Option<_>>()?),
            Kind::Record(record) => Self::Record(
                record
                    .fields
                    .iter()
                    .zip(children())
                    .map(|(field, value)| Some((&*field.name, value?)))
                    .collect::<Option<_>>()?,
            ),
            Kind::Map(values) => {
                let keys = trace.children(index).map(|child| {
                    text(Input { bytes, at: trace.value(child).bytes.start as usize }.sized().ok()?)
                });
                Self::Map(
                    values.node,
                    keys.zip(children()).map(|(key, value)| key.zip(value)).collect::<Option<_>>()?,
                )
            }
        };
        let branches = schema.branches(&declared);
        let optional =
            branches.len() == 2 && branches.iter().any(|branch| schema.node(branch.node).is_null());
        Some(match branch {
            Some(branch) => Self::Union { branch, optional, value: Box::new(datum) },
            None => datum,
        })
    }

    /// The numbered fields of the struct or message that stands for this value. A record has its own,
    /// with null ones left out; a union has one for its branch; anything else is wrapped as field 1.
    pub fn fields(&self) -> Vec<(usize, &Self)> {
        match self {
            Self::Null => Vec::new(),
            Self::Record(fields) => {
                let present = (1..).zip(fields).map(|(number, (_, value))| (number, value.without_option()));
                present.filter(|(_, value)| !matches!(value, Self::Null)).collect()
            }
            Self::Union { branch, value, .. } => vec![(branch + 1, value)],
            other => vec![(1, other)],
        }
    }

    fn without_option(&self) -> &Self {
        if let Self::Union { optional: true, value, .. } = self { value } else { self }
    }
}
