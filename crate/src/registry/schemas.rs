//! Stored schemas: loading them with their references, and when two count as the same.

use super::settings::{qualified, split};
use super::store::{Reference, Version};
use super::{Workspace, refusal};
use crate::error::Error;
use crate::report::{Case, Pane, schema_range};
use crate::schema::{Gravity, Schema, Style};
use hashbrown::HashSet;
use md5::{Digest, Md5};
use serde::Deserialize;
use serde_json::Value;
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
    /// References given as text. Each stands for the stored version that has it.
    #[serde(default)]
    pub reference_texts: Vec<String>,
}

pub struct Parsed {
    pub schema: Rc<Schema>,
    pub references: Vec<Reference>,
    guid: OnceCell<[u8; 16]>,
    structure: OnceCell<String>,
}

fn sort_aliases(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(sort_aliases),
        Value::Object(members) => {
            if let Some(Value::Array(aliases)) = members.get_mut("aliases") {
                aliases.sort_by_key(Value::to_string);
            }
            members
                .iter_mut()
                .filter(|(key, _)| ["type", "fields", "items", "values"].contains(&key.as_str()))
                .for_each(|(_, inner)| sort_aliases(inner));
        }
        _ => {}
    }
}

/// An error in a schema's text, with its line in the message.
pub fn located(schema: &Schema, error: &Error) -> Error {
    let range = schema_range(schema, Pane::Writer, error.span.unwrap_or_default());
    let text = if range.reference.is_some() { " of a reference" } else { "" };
    Error::new(error.kind, format!("Line {}, column {}{text}: {error}", range.line, range.column))
}

impl Parsed {
    pub fn new(schema: Schema, references: Vec<Reference>) -> Result<Rc<Self>, Error> {
        match schema.first_problem(Gravity::Fatal) {
            Some(problem) => Err(located(&schema, &problem.error)),
            None => Ok(Rc::new(Self {
                schema: Rc::new(schema),
                references,
                guid: OnceCell::new(),
                structure: OnceCell::new(),
            })),
        }
    }

    /// The registry's identity for a schema: two with the same share an id within a context.
    pub fn guid(&self) -> [u8; 16] {
        *self.guid.get_or_init(|| {
            let mut digest = Md5::new_with_prefix(self.schema.print(self.schema.root.node, Style::Registry));
            for Reference { name, subject, version } in &self.references {
                [name.as_bytes(), subject.as_bytes(), &version.to_be_bytes()]
                    .iter()
                    .for_each(|part| digest.update(part));
            }
            digest.finalize().into()
        })
    }

    /// Within a subject, inlining a reference or reordering properties still finds the same version.
    fn structure(&self) -> &str {
        self.structure.get_or_init(|| {
            let text = self.schema.print(self.schema.root.node, Style::Standalone);
            let Ok(mut value) = serde_json::from_str(&text) else { return text };
            sort_aliases(&mut value);
            value.to_string()
        })
    }

    pub fn defines(&self, name: &str) -> bool {
        self.schema
            .nodes()
            .iter()
            .any(|node| node.span.source == 0 && node.named().is_some_and(|named| named.name.full() == name))
    }

    /// Whether every reference is a stored version, as it must be for registering.
    pub fn check_stored(&self, draft: &Draft) -> Result<(), Error> {
        match draft.references.len() + draft.reference_texts.len() > self.references.len() {
            true => Err(refusal(
                "A reference is not in the workspace. Register it under a subject of its own first.",
            )),
            false => Ok(()),
        }
    }

    /// This schema's data, as `reader` reads it, for the Message view.
    pub fn case_with(&self, reader: &Self) -> Case {
        let texts =
            |schema: &Schema| schema.sources.iter().map(|source| source.text.clone()).collect::<Vec<_>>();
        let (mut references, mut reader_references) = (texts(&self.schema), texts(&reader.schema));
        let (writer, reader) = (references.remove(0), reader_references.remove(0));
        Case {
            writer,
            reader,
            reader_references: Some(reader_references).filter(|own| *own != references),
            references,
            ..Case::default()
        }
    }
}

impl Workspace {
    /// The texts of `references` and of all that they refer to. A name that comes again is passed over.
    pub(super) fn reference_texts(&self, from: &str, references: &[Reference]) -> Result<Vec<String>, Error> {
        let mut waiting: Vec<(String, &Reference)> =
            references.iter().rev().map(|reference| (from.to_owned(), reference)).collect();
        let (mut names, mut versions, mut texts) = (HashSet::new(), HashSet::new(), Vec::new());
        while let Some((from, reference)) = waiting.pop() {
            let subject = qualified(&reference.subject, &from);
            if names.insert(&reference.name) && versions.insert((subject.clone(), reference.version)) {
                let version = self.store.version(&subject, reference.version as u32).map_err(|error| {
                    refusal(format!("The reference `{}` is missing. {error}", reference.name))
                })?;
                texts.push(version.schema.0.clone());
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
        Parsed::new(Schema::analyse(text, &self.reference_texts(subject, references)?), references.to_vec())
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
        let is_same =
            |stored: Rc<Parsed>| stored.guid() == parsed.guid() || stored.structure() == parsed.structure();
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
