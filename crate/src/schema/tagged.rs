//! The model of a schema whose fields pair by number, as Protobuf's do.

use super::{Name, NodeId};
use crate::text::Span;
use hashbrown::HashMap;
use std::cell::OnceCell;
use std::ops::RangeInclusive;

/// A position in `Model::types`. The schema's outline has the same type's node at the same position.
pub type TypeId = NodeId;

#[derive(Debug, Default)]
pub struct Model {
    /// The main file's come first, each before those inside it.
    pub types: Vec<Type>,
    pub by_name: HashMap<String, TypeId>,
    /// The main file's.
    pub package: String,
    pub package_span: Span,
}

#[derive(Clone, Debug, Default)]
pub struct Type {
    pub name: Name,
    /// How much of the full name is the package, with its dot.
    pub package_length: usize,
    pub parent: Option<TypeId>,
    pub span: Span,
    pub name_span: Span,
    pub is_enum: bool,
    /// Its definition is ours, so its spans are those of the import that brought it in.
    pub is_builtin: bool,
    /// In proto2 fields have defaults of their own, enums are closed, and strings are not checked.
    pub is_proto2: bool,
    /// A map is a list of these, each with a key in field 1 and a value in field 2.
    pub is_entry: bool,
    pub well_known: Option<WellKnown>,
    /// In order of number.
    pub fields: Vec<Field>,
    pub has_required: bool,
    pub oneofs: Vec<Oneof>,
    /// An enum's, as declared.
    pub values: Vec<EnumValue>,
    pub reserved: Vec<RangeInclusive<i32>>,
    pub reserved_names: Vec<String>,
    pub(crate) names: OnceCell<HashMap<String, usize>>,
    pub(crate) numbers: OnceCell<HashMap<i32, usize>>,
}

/// The types that have a JSON form of their own.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum WellKnown {
    Any,
    Timestamp,
    Duration,
    FieldMask,
    Wrapper,
    Struct,
    ListValue,
    Value,
    NullValue,
}

#[derive(Clone, Debug)]
pub struct Field {
    pub number: u32,
    pub name: String,
    pub json_name: String,
    pub label: Label,
    pub of: Of,
    /// The name of its message or enum, as it is written.
    pub type_name: String,
    pub oneof: Option<usize>,
    pub default: Option<Constant>,
    pub is_packed: bool,
    /// Whether it says `packed = true`, which only a list of numbers may.
    pub asks_packed: bool,
    /// Whether a value that equals the default is written all the same.
    pub has_presence: bool,
    pub is_extension: bool,
    /// Any but `default`, `packed` and `json_name`, in one spelling.
    pub options: String,
    pub span: Span,
    pub type_span: Span,
    pub name_span: Span,
    pub number_span: Span,
    pub default_span: Option<Span>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Label {
    None,
    Optional,
    Required,
    Repeated,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Of {
    Scalar(Scalar),
    Enum(TypeId),
    Message(TypeId),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scalar {
    Bool,
    Int32,
    Int64,
    Uint32,
    Uint64,
    Sint32,
    Sint64,
    Fixed32,
    Fixed64,
    Sfixed32,
    Sfixed64,
    Float,
    Double,
    String,
    Bytes,
}

/// A default, in a form that can be compared across types. A float is its bits as a double.
#[derive(Clone, Debug, PartialEq)]
pub enum Constant {
    Whole(i128),
    Float(u64),
    Bytes(Vec<u8>),
}

#[derive(Clone, Debug)]
pub struct Oneof {
    pub name: String,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct EnumValue {
    pub name: String,
    pub number: i32,
    pub span: Span,
    pub number_span: Span,
}

impl Label {
    pub fn name(self) -> &'static str {
        ["", "optional", "required", "repeated"][self as usize]
    }
}

impl Scalar {
    pub const NAMES: [&str; 15] = [
        "bool", "int32", "int64", "uint32", "uint64", "sint32", "sint64", "fixed32", "fixed64", "sfixed32",
        "sfixed64", "float", "double", "string", "bytes",
    ];

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    /// The least and the greatest value of an integer type.
    #[inline]
    pub fn bounds(self) -> Option<(i64, u64)> {
        Some(match self {
            Self::Bool => (0, 1),
            Self::Int32 | Self::Sint32 | Self::Sfixed32 => (i32::MIN.into(), i32::MAX as u64),
            Self::Int64 | Self::Sint64 | Self::Sfixed64 => (i64::MIN, i64::MAX as u64),
            Self::Uint32 | Self::Fixed32 => (0, u32::MAX.into()),
            Self::Uint64 | Self::Fixed64 => (0, u64::MAX),
            _ => return None,
        })
    }

    pub fn holds(self, value: i128) -> bool {
        self.bounds().is_some_and(|(least, most)| (least.into()..=most.into()).contains(&value))
    }
}

impl Of {
    pub fn id(self) -> Option<TypeId> {
        if let Self::Enum(id) | Self::Message(id) = self { Some(id) } else { None }
    }

    /// Whether it is a number on the wire, so that a list of them can be packed.
    #[inline]
    pub fn is_number(self) -> bool {
        !matches!(self, Self::Message(_) | Self::Scalar(Scalar::String | Scalar::Bytes))
    }
}

impl Field {
    #[inline]
    pub fn is_repeated(&self) -> bool {
        self.label == Label::Repeated
    }

    #[inline]
    pub fn is_required(&self) -> bool {
        self.label == Label::Required
    }
}

impl Type {
    /// Its name with those of the messages around it, but no package.
    pub fn local_name(&self) -> &str {
        &self.name.full()[self.package_length..]
    }

    /// Whether it is a message that one of the user's files declares.
    pub fn is_users_message(&self) -> bool {
        !self.is_enum && !self.is_entry && !self.is_builtin
    }

    #[inline]
    pub fn position(&self, number: u32) -> Option<usize> {
        self.fields.binary_search_by_key(&number, |field| field.number).ok()
    }

    pub fn field(&self, number: u32) -> Option<&Field> {
        self.position(number).map(|index| &self.fields[index])
    }

    /// The position of an enum's value, or of a field by either spelling of its name.
    pub fn position_of(&self, name: &str) -> Option<usize> {
        let names = self.names.get_or_init(|| {
            let in_json = self.fields.iter().map(|field| field.json_name.clone()).zip(0..);
            let declared = self.fields.iter().map(|field| field.name.clone()).zip(0..);
            in_json.chain(declared).chain(self.values.iter().map(|it| it.name.clone()).zip(0..)).collect()
        });
        names.get(name).copied()
    }

    pub fn field_named(&self, name: &str) -> Option<&Field> {
        self.fields.get(self.position_of(name)?).filter(|field| field.name == name)
    }

    pub fn value_named(&self, name: &str) -> Option<&EnumValue> {
        self.values.get(self.position_of(name)?)
    }

    /// The first that has this number, as others are its aliases.
    pub fn value(&self, number: i32) -> Option<&EnumValue> {
        let numbered = || self.values.iter().enumerate().rev().map(|(at, it)| (it.number, at)).collect();
        self.numbers.get_or_init(numbered).get(&number).map(|&index| &self.values[index])
    }

    /// Whether an enum takes this number. An open one takes any.
    #[inline]
    pub fn admits(&self, number: i32) -> bool {
        !self.is_proto2 || self.value(number).is_some()
    }

    pub fn reserves(&self, number: i32) -> bool {
        self.reserved.iter().any(|range| range.contains(&number))
    }
}

impl Model {
    #[inline]
    pub fn get(&self, id: TypeId) -> &Type {
        &self.types[id as usize]
    }

    pub fn find(&self, full_name: &str) -> Option<TypeId> {
        self.by_name.get(full_name).copied()
    }

    /// The types that the main file declares, at any depth.
    pub fn own_types(&self) -> impl Iterator<Item = (TypeId, &Type)> {
        let own = (0..).zip(&self.types).take_while(|(_, it)| it.span.file == 0 && !it.is_builtin);
        own.filter(|(_, it)| !it.is_entry)
    }

    /// The type of a map's entries, if the field is a map.
    #[inline]
    pub fn entry_of(&self, field: &Field) -> Option<&Type> {
        Some(self.get(field.of.id()?)).filter(|it| it.is_entry && field.is_repeated())
    }

    pub fn type_label(&self, of: Of) -> &str {
        match of {
            Of::Scalar(scalar) => scalar.name(),
            Of::Enum(id) | Of::Message(id) => self.get(id).name.short(),
        }
    }

    /// A field's label and type, with `name` giving the name of each type in it.
    pub fn spelt(&self, field: &Field, label: Label, name: &dyn Fn(Of) -> String) -> String {
        match self.entry_of(field).map(|entry| &entry.fields[..]) {
            Some([key, value]) => format!("map<{}, {}>", name(key.of), name(value.of)),
            _ => format!("{} {}", label.name(), name(field.of)).trim_start().to_owned(),
        }
    }

    /// A field's type as a person would say it: `int32`, `repeated Line`, `map<string, int64>`.
    pub fn label(&self, field: &Field) -> String {
        let label = if field.is_repeated() { Label::Repeated } else { Label::None };
        self.spelt(field, label, &|of| self.type_label(of).to_owned())
    }

    /// What a program gets from a field that is not set. A message or a list has no such value.
    pub fn default_of(&self, field: &Field) -> Option<Constant> {
        let zero = match field.of {
            _ if field.is_repeated() => return None,
            Of::Message(_) => return None,
            Of::Enum(id) => Constant::Whole(self.get(id).values.first()?.number.into()),
            Of::Scalar(Scalar::Float | Scalar::Double) => Constant::Float(0),
            Of::Scalar(Scalar::String | Scalar::Bytes) => Constant::Bytes(Vec::new()),
            Of::Scalar(_) => Constant::Whole(0),
        };
        field.default.clone().or(Some(zero))
    }
}
