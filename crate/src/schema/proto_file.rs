//! What one `.proto` file says, before its names are joined to those of the files that it imports.

use super::Mistake;
use super::tagged::{Field, Type};
use crate::text::Span;
use std::ops::RangeInclusive;

#[derive(Default)]
pub struct ProtoFile {
    pub package: String,
    pub package_span: Span,
    /// A `parent` is a position in this list. Each field of a named type is still `Of::Message(0)`.
    pub types: Vec<Type>,
    pub extensions: Vec<Extension>,
    /// For a position in `types`, numbers that it leaves to extensions.
    pub extension_ranges: Vec<(usize, RangeInclusive<i32>)>,
    /// The types that its services take and return.
    pub mentions: Vec<(String, Span)>,
    pub mistakes: Vec<Mistake>,
    /// All of it but its comments and layout. `None` if it could not be parsed.
    pub descriptor: Option<prost_types::FileDescriptorProto>,
}

pub struct Extension {
    /// The package or the message that it is declared in.
    pub scope: String,
    pub extendee: String,
    pub field: Field,
}
