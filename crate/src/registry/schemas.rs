//! Stored schemas: loading them with their references, and when two count as the same.

use super::settings::{qualified, split};
use super::store::{Reference, Text, Version};
use super::{Refusal, Workspace};
use crate::error::Error;
use crate::json::{format, parse_document};
use crate::load::{self, Root};
use crate::locate::{Pane, schema_range};
use crate::schema::{
    FileRole, Mistake, MistakeLevel, Sameness, Schema, SchemaText, Style, Syntax, WHOLE_FILE,
};
use crate::syntax::proto::is_proto;
use hashbrown::HashSet;
use md5::Digest;
use serde::Deserialize;
use std::cell::OnceCell;
use std::rc::Rc;
use tsify::Tsify;

/// A schema that is not stored yet. A named type that no reference defines is sought among the subjects.
#[derive(Clone, Default, Deserialize, Tsify)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct Draft {
    pub schema: String,
    #[serde(default)]
    pub references: Vec<Reference>,
    /// The references of the schema that it started from. Those that it still needs stay at their versions.
    #[serde(default)]
    pub carried: Vec<Reference>,
    /// Files that it imports, and references given as text, each of which stands for the stored version that has it.
    #[serde(default)]
    pub reference_texts: Vec<SchemaText>,
    /// Its path, which imports start from.
    #[serde(default)]
    pub name: String,
    /// The type that is the schema, for a text that has several.
    #[serde(default)]
    pub root: Option<String>,
}

pub struct Parsed {
    pub schema: Rc<Schema>,
    pub references: Vec<Reference>,
    /// Whether it rests on a reference that is no stored version.
    has_loose_reference: bool,
    guid: OnceCell<[u8; 16]>,
}

/// A mistake in a schema's text, with its line in the message.
pub fn located(schema: &Schema, mistake: &Mistake) -> Error {
    let (range, error) = (schema_range(schema, Pane::Writer, mistake.span), schema.explain(mistake));
    let text = match &*schema.file_of(mistake.span).given.name {
        _ if range.reference.is_none() => String::new(),
        "" => " of a reference".to_owned(),
        name => format!(" of {name}"),
    };
    Error {
        message: format!("Line {}, column {}{text}: {error}", range.line, range.column),
        span: None,
        ..error
    }
}

impl Version {
    pub fn new(version: u32, id: u32, parsed: &Parsed) -> Result<Self, Error> {
        let (references, schema) = (parsed.references.clone(), parsed.text_to_store()?);
        Ok(Self { version, id, guid: None, deleted: false, references, schema })
    }
}

impl Parsed {
    pub fn new(
        schema: Schema,
        references: Vec<Reference>,
        has_loose_reference: bool,
    ) -> Result<Rc<Self>, Error> {
        match schema.first_mistake(MistakeLevel::Fatal) {
            Some(mistake) => Err(located(&schema, mistake)),
            None => Ok(Rc::new(Self {
                schema: Rc::new(schema),
                references,
                has_loose_reference,
                guid: OnceCell::new(),
            })),
        }
    }

    /// The registry's identity for a schema: two with the same share an id within a context. Only for Avro is it
    /// the registry's own GUID.
    pub fn guid(&self) -> [u8; 16] {
        *self.guid.get_or_init(|| {
            let mut digest = if self.schema.is_avro() {
                crate::confluent::digest(&self.schema)
            } else {
                md5::Md5::new_with_prefix(crate::protobuf::file_digest(&self.schema.files[0]))
            };
            for Reference { name, subject, version } in &self.references {
                [name.as_bytes(), subject.as_bytes(), &version.to_be_bytes()]
                    .iter()
                    .for_each(|part| digest.update(part));
            }
            digest.finalize().into()
        })
    }

    /// Within a subject, inlining a reference or reordering properties still finds the same version.
    fn is_version(&self, other: &Self) -> bool {
        let (own, theirs) = (&self.schema, &other.schema);
        own.is_avro()
            && theirs.is_avro()
            && own.same_type(own.root.node, theirs, theirs.root.node, Sameness::Version)
            || self.guid() == other.guid()
    }

    pub fn defines(&self, name: &str) -> bool {
        let mut types = self.schema.types.iter().map(|&id| self.schema.node(id));
        self.schema.is_avro()
            && types.any(|node| node.tag() == name && self.schema.file_of(node.span).role == FileRole::Own)
    }

    /// A registry holds Avro as JSON, so IDL, a protocol or one type of several is stored as what it stands for.
    pub fn text_to_store(&self) -> Result<Text, Error> {
        let (schema, file) = (&self.schema, &self.schema.files[0]);
        if self.has_loose_reference {
            return Err(Refusal::UnstoredReference.into());
        }
        if file.syntax == Syntax::Proto || file.syntax == Syntax::Json && schema.top == Some(schema.root) {
            return Ok(Text(file.text().to_owned()));
        }
        // Printing would leave out what is wrong with it.
        if let Some(mistake) = schema.first_mistake(MistakeLevel::Error) {
            return Err(located(schema, mistake));
        }
        let json = schema.print(schema.root.node, Style::Linked);
        let json = format(&json).unwrap_or(json);
        crate::limits::SCHEMA_SIZE.check(json.len())?;
        parse_document(&json).map_err(|error| Error { span: None, ..error })?;
        Ok(Text(json))
    }
}

impl Workspace {
    /// The texts of `references` and of all that they refer to. A name that comes again is passed over.
    /// Only a `.proto` keeps its name, which is the path that imports it.
    pub(super) fn reference_texts(
        &self,
        from: &str,
        references: &[Reference],
    ) -> Result<Vec<SchemaText>, Error> {
        let mut waiting: Vec<(String, &Reference)> =
            references.iter().rev().map(|reference| (from.to_owned(), reference)).collect();
        let (mut names, mut versions, mut texts) = (HashSet::new(), HashSet::new(), Vec::new());
        while let Some((from, reference)) = waiting.pop() {
            let subject = qualified(&reference.subject, &from);
            if names.insert(&reference.name) && versions.insert((subject.clone(), reference.version)) {
                let version = self.store.version(&subject, reference.version as u32).map_err(|why| {
                    Error::from(Refusal::MissingReference { name: &reference.name, why: &why })
                })?;
                let text = version.schema.0.clone();
                texts.push(SchemaText {
                    name: if is_proto(&text) { reference.name.clone() } else { String::new() },
                    text,
                });
                waiting.extend(version.references.iter().rev().map(|inner| (subject.clone(), inner)));
            }
        }
        Ok(texts)
    }

    pub(super) fn load(
        &self,
        subject: &str,
        text: &str,
        references: &[Reference],
    ) -> Result<Rc<Parsed>, Error> {
        let files = load::files(text.into(), &self.reference_texts(subject, references)?);
        Parsed::new(Schema::load(files, Root::Preferred(WHOLE_FILE)), references.to_vec(), false)
    }

    pub(super) fn stored(&self, subject: &str, version: &Version) -> Result<Rc<Parsed>, Error> {
        let key = (subject.to_owned(), version.version);
        if let Some(parsed) = self.parsed.borrow().get(&key) {
            return Ok(parsed.clone());
        }
        let parsed = self.load(subject, &version.schema.0, &version.references);
        let parsed = parsed.map_err(|error| Error {
            message: format!("Version {} of `{subject}` cannot be read. {error}", version.version),
            ..error
        })?;
        self.parsed.borrow_mut().insert(key, parsed.clone());
        Ok(parsed)
    }

    pub(super) fn numbered(&self, subject: &str, number: u32) -> Result<Rc<Parsed>, Error> {
        self.stored(subject, self.store.version(subject, number)?)
    }

    /// The live version of `subject` that is this schema, if there is one.
    pub(super) fn existing(&self, subject: &str, parsed: &Parsed) -> Option<&Version> {
        let is_same = |stored: Rc<Parsed>| stored.is_version(parsed);
        self.store
            .subjects
            .get(subject)?
            .live()
            .rev()
            .find(|version| self.stored(subject, version).is_ok_and(is_same))
    }

    /// The version number and the id that registering would give.
    pub(super) fn next_numbers(&self, subject: &str, parsed: &Parsed) -> (u32, u32) {
        let context = split(subject).0;
        let mut ids = self.ids.borrow_mut();
        let ids = ids.get_or_insert_with(|| {
            self.store.versions().filter_map(|(name, version)| self.id_entry(name, version)).collect()
        });
        let id = ids.get(&(context.to_owned(), parsed.guid())).copied();
        let last_version = self
            .store
            .subjects
            .get(subject)
            .and_then(|subject| subject.versions.last())
            .map_or(0, |last| last.version);
        (
            last_version.saturating_add(1),
            id.unwrap_or_else(|| self.store.last_ids.get(context).map_or(1, |last| last.saturating_add(1))),
        )
    }

    fn id_entry(&self, subject: &str, version: &Version) -> Option<((String, [u8; 16]), u32)> {
        Some(((split(subject).0.to_owned(), self.stored(subject, version).ok()?.guid()), version.id))
    }

    pub(super) fn add_version(&mut self, subject: &str, version: Version) {
        if let Some(ids) = &mut *self.ids.borrow_mut() {
            ids.extend(self.id_entry(subject, &version));
        }
        let last_id = self.store.last_ids.entry(split(subject).0.to_owned()).or_default();
        *last_id = version.id.max(*last_id);
        let versions = &mut self.store.subjects.entry(subject.to_owned()).or_default().versions;
        versions.insert(versions.partition_point(|earlier| earlier.version < version.version), version);
    }

    /// The versions that refer to one.
    pub(super) fn referrers<'a>(
        &'a self,
        subject: &'a str,
    ) -> impl Iterator<Item = (u32, &'a str, &'a Version)> {
        self.store.versions().flat_map(move |(name, version)| {
            let to_subject = version
                .references
                .iter()
                .filter(move |reference| qualified(&reference.subject, name) == subject);
            to_subject.map(move |reference| (reference.version as u32, name, version))
        })
    }
}
