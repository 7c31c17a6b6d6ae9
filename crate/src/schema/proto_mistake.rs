//! Mistakes that only a `.proto` file can have. `syntax::proto` words them.

use super::MistakeLevel;

#[derive(Clone, Debug, PartialEq)]
pub enum ProtoMistake {
    /// The parser's own words.
    Unparsed(String),
    /// A character that does not belong, and is hard to see or to tell from one that does.
    Character(char),
    Editions,
    Group,
    /// With `is_proto3`, the text is valid only as that.
    NoSyntax {
        is_proto3: bool,
    },
    RepeatedName(String),
    RepeatedNumber {
        number: i32,
        holder: String,
        is_enum: bool,
    },
    RepeatedJsonName {
        name: String,
        holder: String,
    },
    ReservedNumber(i32),
    ReservedName(String),
    /// From 19000 to 19999.
    InternalNumber,
    ExtensionNumber(i32),
    NoExtensionNumber(i32),
    BadRange,
    EmptyEnum,
    FirstValueNotZero,
    MapValueNotZero,
    NeedlessAlias,
    UnknownOption {
        name: String,
        meant: Option<&'static str>,
    },
    NotBoolean(&'static str),
    NotPackable,
    BadDefault,
    ClosedEnumInProto3(String),
    NotImported {
        name: String,
        file: String,
    },
    BuiltinNotImported {
        name: String,
        path: &'static str,
    },
    /// A file is missing, and yet every type is known.
    UnneededImport(String),
    RepeatedImport,
    AmbiguousImport([String; 2]),
    ImportCycle,
    NoMessages,
}

impl ProtoMistake {
    pub fn level(&self) -> MistakeLevel {
        match self {
            Self::NoSyntax { is_proto3: false }
            | Self::UnneededImport(_)
            | Self::UnknownOption { meant: None, .. } => MistakeLevel::Warning,
            Self::ReservedNumber(_)
            | Self::ReservedName(_)
            | Self::InternalNumber
            | Self::ExtensionNumber(_)
            | Self::BadRange
            | Self::NeedlessAlias
            | Self::UnknownOption { .. }
            | Self::NotPackable
            | Self::NotImported { .. }
            | Self::RepeatedImport
            | Self::ImportCycle => MistakeLevel::Error,
            _ => MistakeLevel::Fatal,
        }
    }

    pub fn stops_reading(&self) -> bool {
        matches!(
            self,
            Self::Unparsed(_) | Self::Character(_) | Self::Editions | Self::NoSyntax { is_proto3: true }
        )
    }
}
