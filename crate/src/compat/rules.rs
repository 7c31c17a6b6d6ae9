//! The rules that findings report. Their ids are stable: people put them in `--allow`.

use serde::Serialize;
use tsify::Tsify;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// Some record cannot be read.
    Breaks,
    /// It reads, but a value changes or vanishes.
    Loses,
    /// Harmless, but worth knowing.
    Note,
}

macro_rules! rules {
    ($($rule:ident $id:literal $severity:ident,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Rule { $($rule,)* }

        impl Rule {
            pub const ALL: &[Self] = &[$(Self::$rule,)*];

            pub fn id(self) -> &'static str {
                match self { $(Self::$rule => $id,)* }
            }

            pub fn severity(self) -> Severity {
                match self { $(Self::$rule => Severity::$severity,)* }
            }
        }
    };
}

rules! {
    MissingDefault "missing-default" Breaks,
    TypeMismatch "type-mismatch" Breaks,
    MissingBranch "missing-branch" Breaks,
    MissingSymbol "missing-symbol" Breaks,
    NameMismatch "name-mismatch" Breaks,
    FixedSize "fixed-size" Breaks,
    DecimalMismatch "decimal-mismatch" Breaks,
    AliasCollision "alias-collision" Breaks,
    MissingRequired "missing-required" Breaks,
    UnreadableValue "unreadable-value" Breaks,
    OtherLanguage "other-language" Breaks,
    RegistryRefusal "registry-refusal" Breaks,
    PrecisionLoss "precision-loss" Loses,
    LogicalChange "logical-change" Loses,
    ProbableRename "probable-rename" Loses,
    SymbolCollapse "symbol-collapse" Loses,
    BytesAsString "bytes-as-string" Loses,
    JavaAlias "java-alias" Loses,
    JavaBranch "java-branch" Loses,
    JavaDefault "java-default" Loses,
    NumberChanged "number-changed" Loses,
    NumberReused "number-reused" Loses,
    WireType "wire-type" Loses,
    Narrowed "narrowed" Loses,
    SignChanged "sign-changed" Loses,
    Reinterpreted "reinterpreted" Loses,
    LastValueWins "last-value-wins" Loses,
    OneofJoined "oneof-joined" Loses,
    EnumRenumbered "enum-renumbered" Loses,
    UnknownEnumValue "unknown-enum-value" Loses,
    DefaultChanged "default-changed" Loses,
    PossibleRename "possible-rename" Note,
    FieldDropped "field-dropped" Note,
    FieldDefaulted "field-defaulted" Note,
    FieldAliased "field-aliased" Note,
    LogicalOneSided "logical-one-sided" Note,
    DecimalWidened "decimal-widened" Note,
    NamespaceMoved "namespace-moved" Note,
    PropertiesDiffer "properties-differ" Note,
    NotReserved "not-reserved" Note,
    ReservedReused "reserved-reused" Note,
    JsonRename "json-rename" Note,
    OpenEnumValue "open-enum-value" Note,
    PresenceLost "presence-lost" Note,
}

impl Rule {
    /// Whether fixes are sought for it. Most notes need none.
    pub fn is_fixable(self) -> bool {
        self.severity() != Severity::Note
            || matches!(self, Self::PossibleRename | Self::NotReserved | Self::OpenEnumValue)
    }
}
