//! The parts that a schema is made of.

use super::{Name, NameIndex, Union};
use crate::json::Snippet;
use crate::logical::{Connect, Logical};
use crate::text::Span;

pub type NodeId = u32;

/// Stands in for a type that could not be read.
pub const PLACEHOLDER: NodeId = 0;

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
    pub properties: Vec<Property>,
    pub span: Span,
}

/// An attribute that the specification's declarations do not list, such as `logicalType` or `java-class`.
#[derive(Clone, Debug, PartialEq)]
pub struct Property {
    pub key: String,
    /// Like a default's, in the one spelling that Avro Java would print.
    pub json: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Order {
    #[default]
    Ascending,
    Descending,
    Ignore,
}

impl Order {
    pub const ALL: [Self; 3] = [Self::Ascending, Self::Descending, Self::Ignore];

    pub fn name(self) -> &'static str {
        ["ascending", "descending", "ignore"][self as usize]
    }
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
    pub doc: Option<String>,
}

impl Named {
    /// Whether this full name is its own, or one of its aliases.
    pub fn answers_to(&self, name: &Name) -> bool {
        self.name == *name || self.aliases.contains(name)
    }

    /// Whether the two are one type in two versions, by their short names or by an alias of either.
    pub fn is_related_to(&self, other: &Self) -> bool {
        self.name.short() == other.name.short()
            || self.answers_to(&other.name)
            || other.answers_to(&self.name)
    }

    /// Its aliases as they are written once it goes by `name`. A name that it has given up is one of them.
    pub fn aliases_as(&self, name: &Name) -> Vec<String> {
        let former = Some(&self.name).filter(|former| *former != name);
        self.aliases.iter().chain(former).map(|alias| alias.seen_from(name.namespace())).collect()
    }
}

#[derive(Debug)]
pub struct Record {
    pub named: Named,
    /// Declared as an `error`, which is a record in all but name.
    pub is_error: bool,
    pub fields: Vec<Field>,
    pub index: NameIndex,
}

#[derive(Debug)]
pub struct Field {
    pub name: String,
    /// `"name":`, as a record is most likely to spell it.
    pub key: Snippet,
    pub of: Use,
    pub default: Option<FieldDefault>,
    pub doc: Option<String>,
    pub order: Order,
    pub aliases: Vec<String>,
    pub properties: Vec<Property>,
    pub span: Span,
    pub name_span: Span,
}

#[derive(Debug)]
pub struct FieldDefault {
    pub span: Span,
    pub json: String,
    /// The default in Avro binary, or `None` if it is not a value of the field's type.
    pub bytes: Option<Box<[u8]>>,
    /// False only while loading, until the defaults that this one relies on are known.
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
    pub fn new(kind: Kind, span: Span) -> Self {
        Self { kind, logical: None, connect: None, properties: Vec::new(), span }
    }

    pub fn placeholder() -> Self {
        Self::new(Kind::Null, Span::default())
    }

    /// The JSON of one of its properties.
    pub fn property(&self, key: &str) -> Option<&str> {
        self.properties.iter().find(|property| property.key == key).map(|property| &*property.json)
    }

    /// The types that it is made of: its fields', its items' or its branches.
    pub fn parts(&self) -> impl DoubleEndedIterator<Item = &Use> {
        let (fields, others): (&[Field], &[Use]) = match &self.kind {
            Kind::Record(record) => (&record.fields, &[]),
            Kind::Array(of) | Kind::Map(of) => (&[], std::slice::from_ref(of)),
            Kind::Union(union) => (&[], &union.branches),
            _ => (&[], &[]),
        };
        fields.iter().map(|field| &field.of).chain(others)
    }

    pub fn full_name(&self) -> Option<&str> {
        self.named().map(|named| named.name.full())
    }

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
