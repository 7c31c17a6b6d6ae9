//! What the user gave us. Schemas and data stay text, because parsing them in JavaScript would round longs.

use crate::compat::{NotRename, Side};
use crate::dialect::{Dialect, InputDialect};
use crate::load::{self, Root};
use crate::message::{Framing, Notation};
use crate::schema::{Schema, SchemaText};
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
    /// The paths of those two, where references have names. Imports start from their folders.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub writer_name: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reader_name: Option<String>,
    /// Further files that define named types, in any order.
    #[serde(default)]
    pub references: Vec<SchemaText>,
    /// The same as `references` unless given.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reader_references: Option<Vec<SchemaText>>,
    /// The full name of the type that is the schema, for a text that has several.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub root: Option<String>,
    /// The same as `root` unless given, if the reader has that type. Empty asks for the reader's own default.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reader_root: Option<String>,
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
    pub fn references_of(&self, side: Side) -> &[SchemaText] {
        self.reader_references.as_ref().filter(|_| side == Side::Reader).unwrap_or(&self.references)
    }

    /// The same text with other references or another root is another schema, so an empty reader can still differ.
    pub fn has_reader(&self) -> bool {
        !self.reader.trim().is_empty()
            || self.references_of(Side::Reader) != self.references
            || self.reader_root.is_some() && self.reader_root != self.root
    }

    pub fn schema(&self, side: Side) -> Schema {
        let has_own_text = !self.reader.trim().is_empty();
        let (name, text) = match side {
            Side::Reader if has_own_text => (&self.reader_name, &self.reader),
            _ => (&self.writer_name, &self.writer),
        };
        let main = SchemaText { name: name.clone().unwrap_or_default(), text: text.clone() };
        let mut files = load::files(main, self.references_of(side));
        // References that serve both sides may well be meant for only one.
        if has_own_text && self.reader_references.is_none() {
            files.iter_mut().for_each(|file| file.is_required = false);
        }
        let root = match side {
            Side::Writer => Root::named(self.root.as_deref()),
            Side::Reader => Root::for_reader(self.reader_root.as_deref(), self.root.as_deref()),
        };
        Schema::load(files, root)
    }

    /// The case in which `reader` reads the data of `writer`.
    pub fn of(writer: &Schema, reader: &Schema) -> Self {
        let writer = &writer.with_one_root();
        let reader = &reader.with_root_like(writer);
        let [(writer, writer_name, references, root), (reader, reader_name, reader_references, reader_root)] =
            [writer, reader].map(|schema| {
                let SchemaText { name, text } = schema.files[0].given.clone();
                let references: Vec<SchemaText> =
                    schema.used_files().map(|index| schema.files[index].given.clone()).collect();
                let needs_name = references.iter().any(|file| !file.name.is_empty());
                let is_chosen = schema.default_root != Some(schema.root.node) && !schema.is_whole_file();
                (
                    text,
                    needs_name.then_some(name),
                    references,
                    is_chosen.then(|| schema.node(schema.root.node).tag().to_owned()),
                )
            });
        Self {
            reader_references: Some(reader_references).filter(|own| *own != references),
            reader_root: reader_root.or(root.as_ref().map(|_| String::new())),
            writer,
            reader,
            writer_name,
            reader_name,
            references,
            root,
            ..Self::default()
        }
    }

    pub fn source(&self) -> Source {
        self.source.unwrap_or(if self.bytes.trim().is_empty() { Source::Record } else { Source::Bytes })
    }
}
