//! Why JSON could not be written as Protobuf, or bytes read as it.

use crate::error::{Error, ErrorKind};
use crate::json::{Cursor, SyntaxFault, explain_syntax};
use crate::limits::Limit;
use crate::schema::tagged::{Model, Of, Scalar, TypeId, WellKnown};
use crate::text::{Span, closest, count, did_you_mean, list, shorten};

pub type Faulty<T = ()> = Result<T, Box<Fault>>;

#[derive(Clone, Debug)]
pub struct Fault {
    pub at: usize,
    pub why: Why,
    /// From the innermost outwards.
    path: Vec<String>,
}

#[derive(Clone, Debug)]
pub enum Why {
    Limit(Limit),
    Required(String),
    /// `end` is that of the message around the value.
    Cut {
        needed: u64,
        end: usize,
    },
    LongVarint,
    FieldNumber(u64),
    WireType(u64),
    StrayGroupEnd,
    NotUtf8,
    Syntax(&'static str),
    NotA(Of),
    /// What a list or a map is written in.
    NotIn(&'static str),
    UnknownField(TypeId, String),
    GivenTwice(String),
    TwoOfOneof {
        oneof: String,
        fields: [String; 2],
    },
    UnknownAnyType(String),
}

impl From<SyntaxFault> for Box<Fault> {
    fn from(fault: SyntaxFault) -> Self {
        Fault::new(fault.at, Why::Syntax(fault.expected))
    }
}

fn expectation(model: &Model, of: Of) -> String {
    let own = of.id().map(|id| model.get(id));
    let form = match (of, own.and_then(|own| own.well_known)) {
        (_, Some(WellKnown::Timestamp)) => {
            "a time with its zone, such as \"2024-06-01T12:00:00Z\"".to_owned()
        }
        (_, Some(WellKnown::Duration)) => "seconds as text, such as \"1.5s\"".to_owned(),
        (_, Some(WellKnown::FieldMask)) => "paths as text, such as \"user.displayName,photo\"".to_owned(),
        (Of::Message(_), _) => "an object".to_owned(),
        (Of::Enum(id), _) => list(model.get(id).values.iter().map(|value| &*value.name), "or"),
        (Of::Scalar(Scalar::Bool), _) => "`true` or `false`".to_owned(),
        (Of::Scalar(Scalar::String), _) => "text in quotes".to_owned(),
        (Of::Scalar(Scalar::Bytes), _) => "base64 in quotes".to_owned(),
        (Of::Scalar(scalar), _) => match scalar.bounds() {
            Some((least, most)) => format!("a whole number from {least} to {most}"),
            None => "a number in its range, or \"NaN\", \"Infinity\" or \"-Infinity\"".to_owned(),
        },
    };
    format!("`{}`, which is {form}", model.type_label(of))
}

impl Fault {
    #[cold]
    pub fn new(at: usize, why: Why) -> Box<Self> {
        Box::new(Self { at, why, path: Vec::new() })
    }

    #[cold]
    pub fn cut(bytes: &[u8], at: usize, needed: u64) -> Box<Self> {
        Self::new(at, Why::Cut { needed, end: bytes.len() })
    }

    #[cold]
    pub fn in_field(mut self: Box<Self>, name: &str) -> Box<Self> {
        self.path.push(format!(".{name}"));
        self
    }

    /// `key` is a position in a list, or a map's key as JSON.
    #[cold]
    pub fn in_item(mut self: Box<Self>, key: impl std::fmt::Display) -> Box<Self> {
        self.path.push(format!("[{key}]"));
        self
    }

    pub fn in_bytes(self, bytes: &[u8]) -> Error {
        let at = self.at;
        let malformed = |message| Error::new(ErrorKind::Malformed, message);
        let error = match self.why {
            Why::Limit(limit) => return limit.error().at(Span::new(at, at)),
            Why::Required(name) => malformed(format!("The required field `{name}` is missing.")),
            Why::Cut { needed, end } => {
                let (kind, around) = match end == bytes.len() {
                    true => (ErrorKind::Truncated, "the input"),
                    false => (ErrorKind::Malformed, "the field around it"),
                };
                let left = count(end.saturating_sub(at), "byte");
                Error::new(
                    kind,
                    format!("The value at offset {at} needs {needed}, and {around} has only {left} left."),
                )
            }
            Why::FieldNumber(number) => malformed(format!(
                "The tag at offset {at} has the field number {number}, which no field can have."
            )),
            Why::WireType(wire) => {
                malformed(format!("The tag at offset {at} has the wire type {wire}, which does not exist."))
            }
            Why::StrayGroupEnd => {
                malformed(format!("The tag at offset {at} ends a group that was never begun."))
            }
            Why::NotUtf8 => {
                malformed(format!("A proto3 string must be UTF-8, and the bytes at offset {at} are not."))
            }
            _ => malformed(format!("The varint at offset {at} runs on past 10 bytes.")),
        };
        error.at(Span::new(at, bytes.len().min(at + 1))).within(self.path.into_iter())
    }

    pub fn in_json(self, model: &Model, json: &str) -> Error {
        let mut cursor = Cursor::new(json);
        cursor.at = self.at;
        let is_value = cursor.skip_value().is_ok();
        let (found, span) = (shorten(cursor.since(self.at), 40), Span::new(self.at, cursor.at));
        let message = match self.why {
            Why::Limit(limit) => return limit.error().at(span.before()),
            Why::Syntax(expected) => return explain_syntax(json, self.at, expected),
            Why::NotA(_) | Why::NotIn(_) if !is_value => return explain_syntax(json, self.at, "a value"),
            Why::NotA(of) => format!("Expected {}. Found {found}.", expectation(model, of)),
            Why::NotIn(brackets) => format!("Expected {brackets}. Found {found}."),
            Why::UnknownField(id, key) => {
                let (own, key) = (model.get(id), shorten(&key, 80));
                let meant = closest(&key, own.fields.iter().map(|field| &*field.name));
                let oneof = own.oneofs.iter().find(|oneof| oneof.name == key);
                let advice = oneof.map_or_else(
                    || did_you_mean(meant),
                    |_| " That is a oneof: give one of its fields in its place.".to_owned(),
                );
                format!("`{}` has no field `{key}`.{advice}", own.name.short())
            }
            Why::GivenTwice(name) => format!("`{name}` is given twice. Remove one."),
            Why::TwoOfOneof { oneof, fields: [first, second] } => {
                format!("`{first}` and `{second}` are both in the oneof `{oneof}`, so only one can be set.")
            }
            Why::UnknownAnyType(url) => format!(
                "`{}` names no message of this schema. Import the file that has it.",
                shorten(&url, 120)
            ),
            Why::Required(name) => format!("The required field `{name}` is missing."),
            _ => return self.in_bytes(&[]),
        };
        Error::new(ErrorKind::Value, message).at(span).within(self.path.into_iter())
    }
}
