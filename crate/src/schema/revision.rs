//! What a fix to a tagged schema means, in no syntax.

use super::tagged::{Constant, EnumValue, Field, Label, Model, Oneof, Type};

/// Each part is of the schema that is edited, but for a `CopiedField`.
#[derive(Clone)]
pub enum Revision<'a> {
    SetNumber(&'a Field, u32),
    SetLabel(&'a Field, Label),
    SetType(&'a Field, Label, CopiedField<'a>),
    SetDefault(&'a Field, Constant),
    LeaveOneof(&'a Field, &'a Oneof, Label),
    AddField { owner: &'a Type, name: String, number: u32, label: Label, like: CopiedField<'a> },
    Reserve(&'a Type, u32),
    SetValueNumber(&'a EnumValue, i32),
    AddValue(&'a Type, &'a str, i32),
}

/// A field of either schema in a comparison, whose type is wanted.
pub type CopiedField<'a> = (&'a Model, &'a Field);
