//! What Confluent's registry makes of one schema. It is stricter than we are in places, and laxer in others.

use crate::schema::{Expectation, Mistake, MistakeKind, MistakeLevel, Schema, Style, Syntax};
use md5::{Digest, Md5};

/// Whether the registry refuses a new version for this mistake.
pub fn refuses(schema: &Schema, mistake: &Mistake) -> bool {
    use MistakeKind::*;
    match mistake.kind {
        // The registry is sent IDL as JSON, and hands out a reference as it printed it, with no comments.
        OddSpace => schema.file_of(mistake.span).syntax != Syntax::Idl,
        TrailingComment => mistake.span.file == 0,
        UnportableName { .. } | IllegalAlias(_) | NonFiniteDefault { .. } => true,
        InvalidDefault { passes_in_java, .. } => !passes_in_java,
        Expected(Expectation::Order { is_only_its_case }) => !is_only_its_case,
        Expected(Expectation::Namespace) | ForwardReference(_) | CircularDefault { .. } => false,
        PrimitiveName { ref name, .. } => name.namespace().is_empty(),
        ref kind => kind.level() >= MistakeLevel::Error,
    }
}

pub fn refusal(schema: &Schema) -> Option<&Mistake> {
    schema.mistakes.iter().find(|mistake| refuses(schema, mistake))
}

/// The digest of the text that the registry stores. For a schema with no references it is the GUID.
pub fn digest(schema: &Schema) -> Md5 {
    Md5::new_with_prefix(schema.print(schema.root.node, Style::Linked))
}

pub fn guid(schema: &Schema) -> [u8; 16] {
    digest(schema).finalize().into()
}
