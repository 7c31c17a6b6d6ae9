//! The parts that a schema is made of.

use super::{Name, NameIndex, Union};
use crate::json::Snippet;
use crate::logical::{Connect, Logical};
use crate::text::Span;
use std::cell::Cell;

pub type NodeId = u32;

/// One place where a type is used: its definition, or a mention of its name.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Use {
    pub node: NodeId,
    pub span: Span,
}

#[derive(Debug)]
pub struct Node {
    pub kind: Kind,
    pub logical: Option<Logical>,
    pub connect: Option<Connect>,
    /// Its `connect.name` in quotes, whether or not we know what that means.
    pub connect_name: Option<Span>,
    pub span: Span,
}

#[derive(Debug)]
pub enum Kind {
    Null,
    Boolean,
    Int,
    Long,
    Float,
    Double,
    Bytes,
    String,
    Array(Use),
    Map(Use),
    Union(Box<Union>),
    Record(Box<Record>),
    Enum(Box<Enum>),
    Fixed(Box<Fixed>),
}

pub const PRIMITIVES: [&str; 8] = ["null", "boolean", "int", "long", "float", "double", "bytes", "string"];

#[derive(Debug, Default)]
pub struct Named {
    pub name: Name,
    pub name_span: Span,
    pub aliases: Vec<Name>,
}

impl Named {
    /// Whether this full name is its own, or one of its aliases.
    pub fn answers_to(&self, name: &Name) -> bool {
        self.name == *name || self.aliases.contains(name)
    }
}

#[derive(Debug)]
pub struct Record {
    pub named: Named,
    pub fields: Vec<Field>,
    pub index: NameIndex,
}

#[derive(Debug)]
pub struct Field {
    /// The field that last came at this position in a record's JSON, which the next record most likely repeats.
    pub last_seen_here: Cell<u32>,
    pub name: String,
    /// `"name":`, as a record is most likely to spell it.
    pub key: Snippet,
    pub of: Use,
    pub default: Option<FieldDefault>,
    /// Its `doc`, in quotes.
    pub doc: Option<Span>,
    pub aliases: Vec<String>,
    pub span: Span,
    pub name_span: Span,
}

#[derive(Debug)]
pub struct FieldDefault {
    pub span: Span,
    /// The default in Avro binary, or `None` if it is not a value of the field's type.
    pub bytes: Option<Box<[u8]>>,
    /// False only while parsing, until the defaults that this one relies on are known.
    pub checked: bool,
}

#[derive(Debug)]
pub struct Enum {
    pub named: Named,
    pub symbols: Vec<String>,
    pub default: Option<usize>,
    pub index: NameIndex,
}

#[derive(Debug)]
pub struct Fixed {
    pub named: Named,
    pub size: usize,
}

impl Kind {
    pub fn primitive(name: &str) -> Option<Self> {
        Some(match name {
            "null" => Self::Null,
            "boolean" => Self::Boolean,
            "int" => Self::Int,
            "long" => Self::Long,
            "float" => Self::Float,
            "double" => Self::Double,
            "bytes" => Self::Bytes,
            "string" => Self::String,
            _ => return None,
        })
    }

    pub fn name(&self) -> &'static str {
        match self {
            Self::Null => "null",
            Self::Boolean => "boolean",
            Self::Int => "int",
            Self::Long => "long",
            Self::Float => "float",
            Self::Double => "double",
            Self::Bytes => "bytes",
            Self::String => "string",
            Self::Array(_) => "array",
            Self::Map(_) => "map",
            Self::Union(_) => "union",
            Self::Record(_) => "record",
            Self::Enum(_) => "enum",
            Self::Fixed(_) => "fixed",
        }
    }

    pub fn same_as(&self, other: &Self) -> bool {
        std::mem::discriminant(self) == std::mem::discriminant(other)
    }

    /// Whether a value of this type can be read as the different type `reader`.
    pub fn promotes_to(&self, reader: &Self) -> bool {
        use Kind::*;
        matches!(
            (self, reader),
            (Int, Long | Float | Double)
                | (Long, Float | Double)
                | (Float, Double)
                | (String, Bytes)
                | (Bytes, String)
        )
    }
}

impl Node {
    pub fn named(&self) -> Option<&Named> {
        match &self.kind {
            Kind::Record(record) => Some(&record.named),
            Kind::Enum(symbols) => Some(&symbols.named),
            Kind::Fixed(fixed) => Some(&fixed.named),
            _ => None,
        }
    }

    /// What marks this type inside a union in Avro JSON.
    pub fn tag(&self) -> &str {
        self.named().map_or(self.kind.name(), |named| named.name.full())
    }

    pub fn is_null(&self) -> bool {
        matches!(self.kind, Kind::Null)
    }

    pub fn is_union(&self) -> bool {
        matches!(self.kind, Kind::Union(_))
    }

    pub fn fixed_size(&self) -> Option<usize> {
        match &self.kind {
            Kind::Fixed(fixed) => Some(fixed.size),
            _ => None,
        }
    }
}

impl Record {
    #[inline]
    pub fn position(&self, name: &str) -> Option<usize> {
        self.index.find(name, |index| &self.fields[index].name)
    }
}

impl Enum {
    #[inline]
    pub fn position(&self, symbol: &str) -> Option<usize> {
        self.index.find(symbol, |index| &self.symbols[index])
    }
}

impl Field {
    pub fn default_bytes(&self) -> Option<&[u8]> {
        self.default.as_ref()?.bytes.as_deref()
    }
}
