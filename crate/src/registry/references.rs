//! Finds the stored versions that a draft takes its named types from.

use super::schemas::Parsed;
use super::settings::{checked_name, qualified, split};
use super::store::{Reference, Subject, Version};
use super::{Draft, Refusal, Workspace};
use crate::error::Error;
use crate::limits::REFERENCE_OPTIONS;
use crate::load::{self, Root};
use crate::locate::{Contents, Pane, Problem, contents, schema_problems};
use crate::schema::{FileRole, Schema, SchemaText};
use hashbrown::HashSet;
use serde::Serialize;
use std::rc::Rc;
use tsify::Tsify;

/// One of a draft's references, and the versions that it could name instead.
#[derive(Serialize, Tsify)]
pub struct ReferenceChoice {
    pub name: String,
    /// Absent while several subjects define the type and none is chosen.
    pub chosen: Option<Reference>,
    pub options: Vec<Reference>,
}

/// A draft as its editor shows it.
#[derive(Serialize, Tsify)]
pub struct DraftView {
    pub problems: Vec<Problem>,
    pub contents: Contents,
}

impl Draft {
    fn load(&self, references: &[SchemaText]) -> Schema {
        let main = SchemaText { name: self.name.clone(), text: self.schema.clone() };
        Schema::load(load::files(main, references), Root::named(self.root.as_deref()))
    }

    /// The files that it imports, which are part of it, and then the texts of its references.
    fn given_texts(&self) -> (Vec<SchemaText>, Vec<String>) {
        let schema = (!self.reference_texts.is_empty()).then(|| self.load(&self.reference_texts));
        let files = schema.iter().flat_map(|schema| &schema.files[1..]);
        let (imported, others): (Vec<_>, Vec<_>) = files.partition(|file| file.role == FileRole::Own);
        (
            imported.into_iter().map(|file| file.given.clone()).collect(),
            others.into_iter().map(|file| file.given.text.clone()).collect(),
        )
    }
}

pub(super) struct Resolved {
    pub schema: Schema,
    pub references: Vec<Reference>,
    pub has_loose_reference: bool,
    /// The types that several subjects define, each with the refusal that says so.
    pub open: Vec<(String, Error)>,
}

pub(super) fn reference(name: &str, subject: &str, version: &Version) -> Reference {
    Reference { name: name.to_owned(), subject: split(subject).1.to_owned(), version: version.version as i32 }
}

impl Workspace {
    /// Live versions of other subjects in the same context, newest first within each subject.
    pub(super) fn neighbours<'a>(&'a self, subject: &'a str) -> impl Iterator<Item = (&'a str, &'a Version)> {
        let others = self
            .store
            .subjects
            .iter()
            .filter(move |(name, _)| *name != subject && split(name).0 == split(subject).0);
        others.flat_map(|(name, other)| other.live().rev().map(move |version| (name.as_str(), version)))
    }

    /// The versions of other subjects whose own text defines the type `name`.
    fn definers<'a>(
        &'a self,
        subject: &'a str,
        name: &'a str,
        latest_only: bool,
    ) -> impl Iterator<Item = (&'a str, &'a Version, Rc<Parsed>)> {
        let short = name.rsplit('.').next().unwrap_or(name);
        let is_latest = |other: &str, version: &Version| {
            self.store.subjects[other].latest().is_some_and(|latest| latest.version == version.version)
        };
        self.neighbours(subject)
            .filter(move |(other, version)| {
                (!latest_only || is_latest(other, version)) && version.schema.0.contains(short)
            })
            .filter_map(|(other, version)| Some((other, version, self.stored(other, version).ok()?)))
            .filter(move |(.., parsed)| parsed.defines(name))
    }

    fn referenced(&self, from: &str, reference: &Reference) -> Result<Rc<Parsed>, Error> {
        self.numbered(&qualified(&reference.subject, from), reference.version as u32)
    }

    /// The carried references that the draft uses, itself or through another of them.
    fn still_needed(
        &self,
        subject: &str,
        draft: &Draft,
        imported: &[SchemaText],
    ) -> Result<Vec<Reference>, Error> {
        if draft.carried.is_empty() {
            return Ok(Vec::new());
        }
        let targets = draft
            .carried
            .iter()
            .map(|carried| self.referenced(subject, carried))
            .collect::<Result<Vec<_>, _>>()?;
        let alone = draft.load(imported);
        let mut used: HashSet<&str> =
            alone.unknown_names.iter().flat_map(|name| [name.full(), name.short()]).collect();
        let is_used = |target: &Parsed, used: &HashSet<&str>| {
            target.schema.defined_names().any(|name| used.contains(name))
        };
        let direct: Vec<_> = targets.iter().filter(|target| is_used(target, &used)).collect();
        used.extend(direct.iter().flat_map(|target| target.schema.defined_names()));
        let kept = draft.carried.iter().zip(&targets).filter(|(_, target)| is_used(target, &used));
        Ok(kept.map(|(carried, _)| carried.clone()).collect())
    }

    /// The subject that holds the type `name`: the one named after it, or else whose schema is or contains it.
    fn provider(&self, subject: &str, name: &str) -> Result<Option<Reference>, Error> {
        let namesake = qualified(name, subject);
        if let Some(version) =
            self.store.subjects.get(&namesake).and_then(Subject::latest).filter(|_| namesake != subject)
            && self.stored(&namesake, version).is_ok_and(|parsed| parsed.defines(name))
        {
            return Ok(Some(reference(name, &namesake, version)));
        }
        let mut found: Vec<_> = self.definers(subject, name, true).collect();
        let is_root = |parsed: &Parsed| parsed.schema.node(parsed.schema.root.node).tag() == name;
        if found.iter().any(|(.., parsed)| is_root(parsed)) {
            found.retain(|(.., parsed)| is_root(parsed));
        }
        match &found[..] {
            [] => Ok(None),
            [(other, version, _)] => Ok(Some(reference(name, other, version))),
            _ => Err(Refusal::SeveralProviders {
                name,
                subjects: &found.iter().map(|(other, ..)| *other).collect::<Vec<_>>(),
            }
            .into()),
        }
    }

    /// Parses a draft leniently, pinning and completing its references.
    pub(super) fn draft(&self, subject: &str, draft: &Draft) -> Result<Rc<Parsed>, Error> {
        let Resolved { schema, references, has_loose_reference, open } = self.resolve(subject, draft)?;
        match open.into_iter().next() {
            Some((_, refusal)) => Err(refusal),
            None => Parsed::new(schema, references, has_loose_reference),
        }
    }

    /// Only the workspace knows which names other subjects define, so only it can say what is a mistake.
    pub fn inspect(&self, subject: &str, draft: &Draft) -> Result<DraftView, Error> {
        let schema = self.resolve(&checked_name(subject)?, draft)?.schema;
        Ok(DraftView { problems: schema_problems(&schema, Pane::Writer), contents: contents(&schema) })
    }

    pub(super) fn pinned(
        &self,
        subject: &str,
        mut references: Vec<Reference>,
    ) -> Result<Vec<Reference>, Error> {
        for reference in &mut references {
            let target = self.store.subject(&qualified(&reference.subject, subject))?;
            let version = if reference.version == -1 {
                target.latest()
            } else {
                target.version(reference.version as u32).filter(|version| !version.deleted)
            };
            reference.version = version.ok_or(Refusal::DeadReference(&reference.name))?.version as i32;
        }
        Ok(references)
    }

    fn resolve(&self, subject: &str, draft: &Draft) -> Result<Resolved, Error> {
        if let Some(heading) = draft.proto_heading() {
            return self.resolve_imports(subject, draft, &heading);
        }
        let (imported, texts) = draft.given_texts();
        let mut references = self.pinned(
            subject,
            [draft.references.clone(), self.still_needed(subject, draft, &imported)?].concat(),
        )?;
        let (mut loose, pinned) = (Vec::new(), references.len());
        for text in &texts {
            let words = |text: &str| text.split_whitespace().collect::<String>();
            match self.neighbours(subject).find(|(_, version)| words(&version.schema.0) == words(text)) {
                Some((other, version)) => {
                    let schema = &self.stored(other, version)?.schema;
                    references.push(reference(schema.node(schema.root.node).tag(), other, version));
                }
                None => loose.push(text.clone()),
            }
        }
        // A stored version would bring along its own references, which a text that is new may be replacing.
        if !loose.is_empty() {
            references.truncate(pinned);
            loose = texts;
        }
        loop {
            let stored = self.reference_texts(subject, &references)?;
            let unnamed = stored.into_iter().chain(loose.iter().map(|text| text.as_str().into()));
            let schema = draft.load(&imported.iter().cloned().chain(unnamed).collect::<Vec<_>>());
            let (before, mut settled, mut open) = (references.len(), HashSet::new(), Vec::new());
            for unknown in &schema.unknown_names {
                let names = [unknown.full(), unknown.short()];
                if names.iter().any(|name| settled.contains(*name)) {
                    continue;
                }
                let wanted =
                    names.into_iter().filter(|name| references.iter().all(|known| known.name != *name));
                match wanted.clone().find_map(|name| Some((name, self.provider(subject, name).transpose()?)))
                {
                    Some((_, Ok(reference))) => {
                        settled.extend(
                            self.referenced(subject, &reference)?.schema.defined_names().map(str::to_owned),
                        );
                        references.push(reference);
                    }
                    Some((name, Err(refusal))) => {
                        settled.insert(name.to_owned());
                        open.push((name.to_owned(), refusal));
                    }
                    None => {}
                }
            }
            if references.len() == before {
                return Ok(Resolved { schema, references, has_loose_reference: !loose.is_empty(), open });
            }
        }
    }

    pub fn reference_choices(&self, subject: &str, draft: &Draft) -> Result<Vec<ReferenceChoice>, Error> {
        let subject = &checked_name(subject)?;
        let Resolved { references, open, .. } = self.resolve(subject, draft)?;
        let is_proto = draft.proto_heading().is_some();
        let choice = |name: String, chosen: Option<Reference>| {
            if is_proto {
                return ReferenceChoice {
                    options: self.import_options(subject, &name, chosen.as_ref()),
                    name,
                    chosen,
                };
            }
            // A reference's own name need not be its type's.
            let target = chosen
                .as_ref()
                .and_then(|chosen| self.referenced(subject, chosen).ok())
                .filter(|target| !target.defines(&name));
            let wanted = target
                .as_ref()
                .map_or(name.as_str(), |target| target.schema.node(target.schema.root.node).tag());
            let options = self
                .definers(subject, wanted, false)
                .map(|(other, version, _)| reference(&name, other, version));
            let mut options: Vec<Reference> = options.take(REFERENCE_OPTIONS).collect();
            options.extend(chosen.clone().filter(|chosen| !options.contains(chosen)));
            ReferenceChoice { name, chosen, options }
        };
        let settled = references.into_iter().map(|chosen| choice(chosen.name.clone(), Some(chosen)));
        Ok(settled.chain(open.into_iter().map(|(name, _)| choice(name, None))).collect())
    }
}
