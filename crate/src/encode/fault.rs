//! Why a record does not fit its schema. A fault is only data, because trying a union's branches makes
//! many that nobody reads; the one that gets out is worded here.

use super::auto::raw_reading;
use crate::dialect::Dialect;
use crate::error::{Error, ErrorKind};
use crate::json::{Cursor, Inexact, SyntaxFault, explain_syntax};
use crate::limits::{DECIMAL_DIGITS, Limit};
use crate::logical::{Logical, Temporal};
use crate::schema::{Kind, NodeId, Schema, Shape, Use};
use crate::text::{Span, closest, count, did_you_mean, list, shorten};

#[derive(Clone)]
pub struct Fault {
    at: usize,
    /// How far the text was read. Of a union's failed branches, the one that got furthest is reported.
    pub reached: usize,
    pub why: Why,
    /// From the innermost outwards.
    path: Vec<PathStep>,
}

#[derive(Clone, Copy)]
pub enum Why {
    Syntax(&'static str),
    Limit(Limit),
    UncheckedDefault,
    Ambiguous(Logical),
    WrongShape(NodeId),
    /// Text for a logical type on bytes, which is neither its readable form nor surely its raw bytes.
    UnreadableText(NodeId),
    Inexact(NodeId, Inexact),
    Temporal(Temporal, &'static str),
    NotAByte(char),
    WrongSize(NodeId, usize),
    UnknownSymbol(NodeId),
    UnknownKey(NodeId),
    DuplicateKey,
    MissingField(NodeId, usize),
    NoBranch(NodeId),
}

#[derive(Clone, Copy)]
pub enum PathStep {
    Field(NodeId, usize),
    Item(usize),
    /// The offset of its key.
    Entry(usize),
}

impl From<SyntaxFault> for Box<Fault> {
    fn from(fault: SyntaxFault) -> Self {
        Fault::new(fault.at, Why::Syntax(fault.expected))
    }
}

/// The scalar or opening bracket at `at`, as written.
fn token(json: &str, at: usize) -> Result<&str, SyntaxFault> {
    let mut cursor = Cursor::new(json);
    cursor.at = at;
    match cursor.peek() {
        b'{' | b'[' => cursor.at += 1,
        _ => cursor
            .skip_value()
            .map_err(|fault| if fault.expected == "a value" { SyntaxFault { at, ..fault } } else { fault })?,
    }
    Ok(cursor.since(at))
}

impl Fault {
    #[cold]
    pub fn new(at: usize, why: Why) -> Box<Self> {
        Box::new(Self { at, reached: at, why, path: Vec::new() })
    }

    pub fn reaching(mut self: Box<Self>, offset: usize) -> Box<Self> {
        self.reached = offset;
        self
    }

    #[cold]
    pub fn inside(mut self: Box<Self>, step: PathStep) -> Box<Self> {
        self.path.push(step);
        self
    }

    /// Whether no other branch of a union could do better.
    pub fn is_final(&self) -> bool {
        matches!(self.why, Why::Syntax(_) | Why::Limit(_) | Why::UncheckedDefault)
    }

    /// Whether the object at `start` was refused at its very first key, which says little about the branch.
    pub fn is_first_key(&self, json: &str, start: usize) -> bool {
        matches!(self.why, Why::UnknownKey(_))
            && json.get(start + 1..self.at).is_some_and(|gap| gap.trim_start().is_empty())
    }

    #[cold]
    pub fn explain(&self, schema: &Schema, json: &str, dialect: Dialect) -> Error {
        let error = match (self.why, token(json, self.at)) {
            (Why::Syntax(expected), _) => return explain_syntax(json, self.at, expected),
            (Why::Limit(limit), _) => return limit.error().at(Span::new(self.at, self.at)),
            (_, Err(fault)) => return explain_syntax(json, fault.at, fault.expected),
            (why, Ok(token)) => {
                let kind =
                    if matches!(why, Why::Ambiguous(_)) { ErrorKind::Ambiguous } else { ErrorKind::Value };
                let message = Wording { schema, json, dialect, at: self.at, token }.sentence(why);
                Error::new(kind, message).at(Span::new(self.at, self.at + token.len()))
            }
        };
        error.within(self.path.iter().map(|step| match *step {
            PathStep::Field(record, index) => format!(".{}", schema.fields(record)[index].name),
            PathStep::Item(index) => format!("[{index}]"),
            PathStep::Entry(key_at) => format!("[{}]", token(json, key_at).unwrap_or_default()),
        }))
    }
}

struct Wording<'a> {
    schema: &'a Schema,
    json: &'a str,
    dialect: Dialect,
    at: usize,
    token: &'a str,
}

impl Wording<'_> {
    fn found(&self) -> String {
        match self.token {
            "{" => "an object".to_owned(),
            "[" => "an array".to_owned(),
            token => shorten(token, 48).into_owned(),
        }
    }

    fn sentence(&self, why: Why) -> String {
        let (schema, found, word) = (self.schema, self.found(), self.token.trim_matches('"'));
        match why {
            Why::WrongShape(id) => format!("Expected {}, found {found}.", self.expectation(id)),
            Why::UnreadableText(id) => format!(
                "Expected {}, found {found}. If those characters are its raw bytes, choose the `avro` dialect.",
                self.expectation(id)
            ),
            Why::Inexact(id, inexact) => format!("{found} {}.", self.inexact(id, inexact)),
            Why::Temporal(temporal, why) => format!(
                "{found} is not a `{}`: {why}. Write it like \"{}\".",
                Logical::Temporal(temporal).name(),
                temporal.example()
            ),
            Why::NotAByte(character) => {
                format!(
                    "Bytes are written one character each, from \\u0000 to \\u00ff, and `{character}` is beyond that."
                )
            }
            Why::WrongSize(id, length) => {
                format!("Expected {}, found {}.", self.expectation(id), count(length, "character"))
            }
            Why::UnknownSymbol(id) => {
                let symbols =
                    if let Kind::Enum(symbols) = &schema.node(id).kind { &symbols.symbols[..] } else { &[] };
                let symbols = || symbols.iter().map(String::as_str);
                let hint = did_you_mean(closest(word, symbols()));
                format!(
                    "{found} is not a symbol of `{}`, which has {}.{hint}",
                    schema.label(id),
                    list(symbols(), "and")
                )
            }
            Why::UnknownKey(id) => {
                let names = || schema.fields(id).iter().map(|field| field.name.as_str());
                let hint = match closest(word, names()) {
                    None => format!(" Its fields are {}.", list(names(), "and")),
                    meant => did_you_mean(meant),
                };
                format!("`{}` has no field {found}.{hint}", schema.label(id))
            }
            Why::DuplicateKey => format!("The key {found} is given twice. Remove one."),
            Why::MissingField(id, index) => {
                let field = &schema.fields(id)[index];
                let reason = match (&field.default, field.default_bytes()) {
                    (None, _) => "it has no default",
                    (_, None) => "its default is not valid",
                    _ => "Avro JSON needs every field, even one with a default",
                };
                format!(
                    "The field `{}` ({}) is missing, and {reason}.",
                    field.name,
                    schema.label(field.of.node)
                )
            }
            Why::NoBranch(id) => self.no_branch(id),
            Why::Ambiguous(logical) => {
                let raw = raw_reading(logical, word).map_or_else(
                    || "too long for the type".to_owned(),
                    |number| format!("the number {number}"),
                );
                format!(
                    "This record is valid in both dialects, with different bytes. In plain JSON {found} is the number {word}; in Avro JSON it is the raw bytes {}, {raw}. Choose a dialect, or write the number without quotes.",
                    shorten(&hex::encode(word), 48)
                )
            }
            Why::Syntax(_) | Why::Limit(_) | Why::UncheckedDefault => "This value cannot be read.".to_owned(),
        }
    }

    fn expectation(&self, id: NodeId) -> String {
        let node = self.schema.node(id);
        let label = self.schema.label(id);
        let form = match (&node.kind, node.logical.filter(|_| self.dialect == Dialect::Plain)) {
            (Kind::String, _) => "a string".to_owned(),
            (_, Some(Logical::Temporal(temporal))) => {
                format!("a string like \"{}\", or a whole number", temporal.example())
            }
            (_, Some(Logical::Uuid)) => "a UUID of 36 characters".to_owned(),
            (_, Some(Logical::Duration)) => {
                "an object with whole `months`, `days` and `milliseconds`".to_owned()
            }
            (_, Some(_)) => "a number".to_owned(),
            (Kind::Null, _) => return "null".to_owned(),
            (Kind::Boolean, _) => return "true or false".to_owned(),
            (Kind::Int | Kind::Long, _) => "a whole number".to_owned(),
            (Kind::Float | Kind::Double, _) => "a number".to_owned(),
            (Kind::Bytes, _) => "a string with one character for each byte".to_owned(),
            (Kind::Fixed(fixed), _) => {
                format!("a string of {}, one for each byte", count(fixed.size, "character"))
            }
            (Kind::Enum(_), _) => "a symbol in quotes".to_owned(),
            (Kind::Array(_), _) => "an array".to_owned(),
            (Kind::Map(_) | Kind::Record(_), _) => "an object".to_owned(),
            (Kind::Union(_), _) => "a value".to_owned(),
        };
        if label == "string" { form } else { format!("{form} for `{label}`") }
    }

    fn inexact(&self, id: NodeId, inexact: Inexact) -> String {
        let node = self.schema.node(id);
        let label = self.schema.label(id);
        match (inexact, node.logical, &node.kind) {
            (Inexact::Fraction, Some(Logical::Decimal { scale, .. }), _) => {
                format!(
                    "has too many decimal places: `{label}` keeps {scale}, and nothing is rounded for you"
                )
            }
            (Inexact::Fraction, ..) => format!("is not written as a whole number, which `{label}` needs"),
            (_, Some(Logical::Decimal { precision, scale }), _)
                if precision as usize <= DECIMAL_DIGITS.max =>
            {
                format!("has too many digits: `{label}` holds {} before the decimal point", precision - scale)
            }
            (_, _, Kind::Int) => {
                format!("is out of range for `int`, which holds {} to {}", i32::MIN, i32::MAX)
            }
            (_, _, Kind::Long) => {
                format!("is out of range for `long`, which holds {} to {}", i64::MIN, i64::MAX)
            }
            (_, _, Kind::Float | Kind::Double) => format!("is out of range for `{label}`"),
            _ => "is longer than the limit of 4,000 digits".to_owned(),
        }
    }

    fn no_branch(&self, id: NodeId) -> String {
        let (schema, found, label) = (self.schema, self.found(), self.schema.label(id));
        let whole = Use { node: id, span: Span::default() };
        let nodes = || schema.branches(&whole).iter().map(|branch| schema.node(branch.node));
        let tags = || nodes().filter(|node| !node.is_null()).map(|node| node.tag());
        let shape = self.token.bytes().next().and_then(Shape::starting_with);
        match (shape, self.dialect) {
            (Some(Shape::Null), _) | (_, Dialect::FieldDefault) => {
                format!("No branch of `{label}` holds {found}.")
            }
            (Some(Shape::Object), _) => {
                let key = token(self.json, self.at + 1).unwrap_or_default().trim().trim_matches('"');
                let meant =
                    tags().find(|tag| tag.rsplit('.').next() == Some(key)).or_else(|| closest(key, tags()));
                let hint = did_you_mean(meant.filter(|meant| *meant != key));
                format!(
                    "This object fits no branch of `{label}`. A tagged value has exactly one key: {}.{hint}",
                    list(tags(), "or")
                )
            }
            (_, Dialect::Plain) => format!("No branch of `{label}` holds {found}."),
            (_, Dialect::Avro) => {
                let likely = nodes().find(|node| shape.is_some_and(|shape| node.shapes().contains(&shape)));
                let example =
                    likely.map(|node| format!(", as in {{\"{}\": …}}", node.tag())).unwrap_or_default();
                format!(
                    "Avro JSON tags a union's value with its branch{example}. The tags here are {}.",
                    list(tags(), "and")
                )
            }
        }
    }
}
