//! What the user gave us. Schemas and data stay text, because parsing them in JavaScript would round longs.

use crate::compat::{NotRename, Side};
use crate::dialect::{Dialect, InputDialect};
use crate::message::{Framing, Notation};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Source {
    Record,
    Bytes,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Case {
    pub writer: String,
    /// Empty means the same as the writer.
    #[serde(default)]
    pub reader: String,
    /// Further schemas that define named types, in any order.
    #[serde(default)]
    pub references: Vec<String>,
    /// The same as `references` unless given.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reader_references: Option<Vec<String>>,
    #[serde(default)]
    pub record: String,
    /// A message in any notation, or one on each line.
    #[serde(default)]
    pub bytes: String,
    /// Which of the two to use. Unless given, `bytes` if there are any.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub source: Option<Source>,
    /// The dialect of `record`.
    #[serde(default)]
    pub input: InputDialect,
    /// The dialect of the resolved record.
    #[serde(default)]
    pub output: Dialect,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub newer: Option<Side>,
    /// Pairs of fields that are unrelated, however alike they look. Each is a finding's `rename`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[tsify(type = "[string, string][]")]
    pub not_renames: Vec<NotRename>,
    /// How `bytes` is written. Detected unless given.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub notation: Option<Notation>,
    /// The header that `bytes` has. Detected unless given.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub framing: Option<Framing>,
    /// Which message to show when `bytes` has one on each line, counted from 0.
    #[serde(default)]
    pub message: usize,
    /// The header to put before the encoded `record`, and the id in it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub write_framing: Option<Framing>,
    #[serde(default)]
    pub schema_id: String,
}

impl Case {
    pub fn writer_references(&self) -> &[String] {
        &self.references
    }

    pub fn reader_references(&self) -> &[String] {
        self.reader_references.as_ref().unwrap_or(&self.references)
    }

    /// The same text with other references is another schema, so an empty reader can still differ.
    pub fn reader_text(&self) -> Option<&str> {
        match self.reader.trim() {
            "" => (self.reader_references() != self.references).then_some(&self.writer),
            _ => Some(&self.reader),
        }
    }

    pub fn source(&self) -> Source {
        self.source.unwrap_or(if self.bytes.trim().is_empty() { Source::Record } else { Source::Bytes })
    }
}
