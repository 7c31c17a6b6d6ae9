//! Mistakes found in a schema, as data. `syntax::wording` turns each into a sentence.

use super::{Amendment, Name};
use crate::error::Error;
use crate::text::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum MistakeLevel {
    /// Legal, but surely not what was meant, or refused by some libraries.
    Warning,
    /// Illegal, but it changes nothing and Avro Java accepts it, so only strict parsing refuses it.
    Tolerated,
    /// Illegal, yet the bytes are still well defined, so lenient parsing carries on.
    Error,
    Fatal,
}

#[derive(Clone, Debug)]
pub struct Mistake {
    pub kind: MistakeKind,
    pub span: Span,
    /// What would mend it, if that is plain. It is checked before it is offered.
    pub repair: Vec<Amendment>,
}

/// A `meant` is what a misspelt word was most likely meant to be.
#[derive(Clone, Debug, PartialEq)]
pub enum MistakeKind {
    /// The JSON parser's own refusal, or a limit's.
    Unreadable(Error),
    OtherLanguage(&'static str),
    /// The text holds several schemas, of which this is one.
    OneOfSeveral {
        label: String,
    },
    OddSpace,
    TrailingComment,
    Idl(IdlMistake),
    #[cfg(feature = "full")]
    Proto(super::ProtoMistake),

    Expected(Expectation),
    Missing {
        owner: &'static str,
        key: &'static str,
        is_misspelt: bool,
    },
    RepeatedKey(String),
    MisspeltKey {
        key: String,
        meant: &'static str,
    },
    IllegalName {
        what: &'static str,
        name: String,
    },
    UnportableName {
        what: &'static str,
        name: String,
    },
    PrimitiveName {
        owner: &'static str,
        name: Name,
    },
    IllegalAlias(String),
    RepeatedField(String),
    RepeatedSymbol(String),
    NoSymbols,
    UnknownEnumDefault {
        symbols: Vec<String>,
        meant: Option<String>,
    },
    EmptyFixed,
    IgnoredLogicalType {
        name: String,
        kind: &'static str,
        why: UnfitLogicalType,
        meant: Option<&'static str>,
    },
    /// `inside` is the type's properties once moved, or why they would be ignored there too.
    LogicalTypeOnField {
        field: String,
        kind: &'static str,
        inside: Result<String, UnfitLogicalType>,
    },

    UnknownType {
        written: String,
        name: Name,
        meant: Option<String>,
    },
    ForwardReference(String),
    /// A short name that falls back on a type with no namespace, from inside that type.
    UnfinishedType {
        written: String,
        name: Name,
    },
    LeadingDot,
    WrappedName(String),
    /// `elsewhere` if another file has the first definition.
    Redefined {
        name: String,
        is_alike: bool,
        elsewhere: bool,
    },
    /// Two files that are equally near, or both needed, disagree.
    Conflict {
        name: String,
        files: [u32; 2],
    },
    MissingImport(String),
    ImportFoundElsewhere {
        path: String,
        file: u32,
    },
    NotImported {
        name: String,
        file: u32,
    },
    EmptyUnion,
    NestedUnion,
    RepeatedBranch(String),

    NoTypes,
    RootNeeded(Vec<String>),
    UnknownRoot {
        root: String,
        types: Vec<String>,
    },

    CircularDefault {
        field: String,
    },
    NullDefault {
        field: String,
        label: String,
    },
    InvalidDefault {
        field: String,
        label: String,
        json: String,
        why: Error,
        passes_in_java: bool,
    },
    NonFiniteDefault {
        field: String,
    },
    /// `branches` is the union in the order that would do, if it is short.
    DefaultNotFirst {
        field: String,
        label: String,
        branches: Vec<String>,
    },
    DigitsAsDecimal {
        field: String,
        digits: String,
        stored: String,
    },
}

/// What should be where something else is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Expectation {
    Type,
    QuotedNull,
    TypeName,
    Field,
    Name,
    Namespace,
    Symbol,
    Size,
    List(&'static str),
    Aliases,
    Order { is_only_its_case: bool },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum UnfitLogicalType {
    Unknown,
    GoesOn(&'static str),
    Precision,
    Scale,
    FixedHolds(u32),
}

#[derive(Clone, Debug, PartialEq)]
pub enum IdlMistake {
    /// `found` is empty at the end of the text.
    Expected {
        what: &'static str,
        found: String,
    },
    Unclosed(&'static str),
    Character(char),
    Escape,
    TrailingComma,
    NumberTooLarge,
    OptionalContainer,
    NestedDeclaration,
    OutOfOrder(String),
    ExtraSemicolon,
    UnquotedValue,
    NamespaceNotText,
    MessageOutsideProtocol,
    OnewayResult,
    KeywordAsTypeName(String),
    InvalidDecimal,
    AnnotatedReference(String),
    ReservedAnnotation(String),
    ConflictingAnnotation(String),
    AnnotatedUnion(String),
    OrderOnType,
    DefaultOnType,
    /// With the keyword that suits the file.
    ImportKind(&'static str),
}

impl Mistake {
    pub fn new(span: Span, kind: MistakeKind) -> Self {
        Self { kind, span, repair: Vec::new() }
    }

    /// Mends it by putting `word` in its place.
    pub fn meaning(&mut self, word: Option<&str>) {
        self.repair.extend(word.map(|word| Amendment::Write { at: self.span, word: word.to_owned() }));
    }
}

impl MistakeKind {
    /// Whether it keeps the whole file from being read, rather than one part of it.
    pub fn stops_reading(&self) -> bool {
        use IdlMistake::*;
        match self {
            Self::Idl(InvalidDecimal | ConflictingAnnotation(_)) => false,
            #[cfg(feature = "full")]
            Self::Proto(mistake) => mistake.stops_reading(),
            Self::Idl(_) => self.level() == MistakeLevel::Fatal,
            _ => matches!(self, Self::Unreadable(_) | Self::OtherLanguage(_) | Self::OneOfSeveral { .. }),
        }
    }

    pub fn level(&self) -> MistakeLevel {
        use MistakeKind::*;
        match self {
            OddSpace
            | TrailingComment
            | Idl(
                IdlMistake::AnnotatedUnion(_)
                | IdlMistake::OrderOnType
                | IdlMistake::DefaultOnType
                | IdlMistake::ImportKind(_),
            )
            | RepeatedKey(_)
            | MisspeltKey { .. }
            | UnportableName { .. }
            | IllegalAlias(_)
            | NoSymbols
            | EmptyFixed
            | IgnoredLogicalType { .. }
            | LogicalTypeOnField { .. }
            | WrappedName(_)
            | ImportFoundElsewhere { .. }
            | NotImported { .. }
            | EmptyUnion
            | NonFiniteDefault { .. }
            | DefaultNotFirst { .. }
            | DigitsAsDecimal { .. } => MistakeLevel::Warning,
            #[cfg(feature = "full")]
            Proto(mistake) => mistake.level(),
            Redefined { is_alike: true, .. } => MistakeLevel::Tolerated,
            PrimitiveName { name, .. } if !name.namespace().is_empty() => MistakeLevel::Error,
            Expected(Expectation::Namespace | Expectation::Aliases | Expectation::Order { .. })
            | Idl(
                IdlMistake::KeywordAsTypeName(_)
                | IdlMistake::AnnotatedReference(_)
                | IdlMistake::ReservedAnnotation(_),
            )
            | IllegalName { .. }
            | UnknownEnumDefault { .. }
            | ForwardReference(_)
            | UnfinishedType { .. }
            | LeadingDot
            | CircularDefault { .. }
            | NullDefault { .. }
            | InvalidDefault { .. } => MistakeLevel::Error,
            _ => MistakeLevel::Fatal,
        }
    }
}
