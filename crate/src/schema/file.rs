//! One of a schema's files: as the user gave it, and as it was read.

use crate::text::{LineIndex, Span};
use serde::de::{Deserializer, Error, MapAccess, Visitor};
use serde::ser::SerializeStruct;
use serde::{Deserialize, Serialize, Serializer};
use std::cell::OnceCell;
use std::fmt;
use tsify::Tsify;

/// To JavaScript it is `{ name, text }`, or just the text if it has no name.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SchemaText {
    /// A path, from the same folder as the other files' paths. Empty for a text that was pasted.
    pub name: String,
    pub text: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Syntax {
    #[default]
    Json,
    Protocol,
    Idl,
    Proto,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum FileRole {
    #[default]
    Unused,
    /// It supplies a type, or had to be looked at to be sure of one.
    Used,
    /// The main file, or one that it imports.
    Own,
}

#[derive(Default)]
pub struct SchemaFile {
    pub given: SchemaText,
    /// Counts as part of the schema even if none of its types is used.
    pub is_required: bool,
    /// A type is taken from a file of the lowest rank that has it, however far away.
    pub rank: u32,
    /// The next version has this file unchanged, so none of its types has been renamed or moved.
    pub is_kept: bool,
    pub role: FileRole,
    pub syntax: Syntax,
    /// The short name of the first type that it defines at its top.
    pub title: Option<String>,
    /// Present if the schema was taken out of something else.
    pub inner: Option<Inner>,
    /// Its reading as a `.proto`, which the schemas that import it share.
    #[cfg(feature = "full")]
    pub proto: std::rc::Rc<OnceCell<std::rc::Rc<super::ProtoFile>>>,
    lines: OnceCell<LineIndex>,
}

pub struct Inner {
    pub text: String,
    /// For each byte of `text`, and for its end, the offset in the user's text.
    pub origins: Vec<u32>,
    /// The strings that it sits inside, from the outermost.
    pub strings: Vec<Escaping>,
    /// What it was taken out of, to follow "out of".
    pub wrapper: String,
}

/// How a string literal holds a quote.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Escaping {
    Backslash,
    Doubled,
}

impl SchemaFile {
    pub fn new(given: SchemaText) -> Self {
        Self { is_required: given.name.is_empty(), given, ..Self::default() }
    }

    /// The schema's own text, which is what spans refer to.
    pub fn text(&self) -> &str {
        self.inner.as_ref().map_or(&self.given.text, |inner| &inner.text)
    }

    pub fn lines(&self) -> &LineIndex {
        self.lines.get_or_init(|| LineIndex::new(&self.given.text))
    }

    /// Where a span lies in the user's text.
    pub fn outer_span(&self, span: Span) -> Span {
        let Some(inner) = &self.inner else { return span };
        let origin = |offset: u32| inner.origins[(offset as usize).min(inner.text.len())];
        Span { start: origin(span.start), end: origin(span.end), ..span }
    }
}

impl fmt::Debug for SchemaFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.given.text)
    }
}

impl From<&str> for SchemaText {
    fn from(text: &str) -> Self {
        Self { name: String::new(), text: text.to_owned() }
    }
}

impl Serialize for SchemaText {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.name.is_empty() {
            return serializer.serialize_str(&self.text);
        }
        let mut members = serializer.serialize_struct("SchemaText", 2)?;
        members.serialize_field("name", &self.name)?;
        members.serialize_field("text", &self.text)?;
        members.end()
    }
}

/// `#[serde(untagged)]` would do the same, but adds several kilobytes to the first load.
impl<'de> Deserialize<'de> for SchemaText {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self::default())
    }
}

impl<'de> Visitor<'de> for SchemaText {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a text, or { name, text }")
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Self, E> {
        Ok(text.into())
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut members: A) -> Result<Self, A::Error> {
        while let Some((key, value)) = members.next_entry::<String, String>()? {
            match &*key {
                "name" => self.name = value,
                "text" => self.text = value,
                _ => return Err(A::Error::custom("a file has only a name and a text")),
            }
        }
        Ok(self)
    }
}
