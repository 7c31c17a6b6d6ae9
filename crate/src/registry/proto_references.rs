//! Finds the stored versions that a `.proto` draft imports. A reference's name is the import's path.

use super::references::{Resolved, reference};
use super::settings::{qualified, split};
use super::store::{Reference, Version};
use super::{Draft, Refusal, Workspace};
use crate::error::Error;
use crate::limits::REFERENCE_OPTIONS;
use crate::load::{self, Root};
use crate::schema::{Schema, SchemaFile, SchemaText, Syntax, WHOLE_FILE};
use crate::syntax::proto::{Heading, builtin, heading, is_proto};
use crate::text::paths::stem;
use hashbrown::HashSet;

impl Draft {
    fn file(&self) -> SchemaText {
        SchemaText { name: self.name.clone(), text: self.schema.clone() }
    }

    pub(super) fn proto_heading(&self) -> Option<Heading> {
        // Most Avro schemas have no such word, and are spared a second reading.
        let may_be_proto = is_proto(&self.schema) || self.schema.contains("message ");
        let mut file = may_be_proto.then(|| SchemaFile::new(self.file()))?;
        crate::syntax::read(&mut file, 0);
        (file.syntax == Syntax::Proto).then(|| heading(file.text(), 0))
    }
}

impl Workspace {
    /// The subjects that may hold the file at `path`, by the first of these that gives any: one named after the
    /// path, as Confluent's serializers name it; those that other versions import under it; and those that are
    /// named like the file.
    fn holders<'a>(&'a self, subject: &'a str, path: &str) -> Vec<&'a str> {
        let protos = || self.neighbours(subject).filter(|(_, version)| is_proto(&version.schema.0));
        let namesake = self
            .store
            .subjects
            .get_key_value(&qualified(path, subject))
            .filter(|(name, own)| *name != subject && own.latest().is_some());
        if let Some((name, _)) = namesake {
            return vec![name];
        }
        let references = self
            .store
            .versions()
            .filter(|(name, _)| split(name).0 == split(subject).0)
            .flat_map(|(_, it)| &it.references);
        let known: HashSet<String> =
            references.filter(|it| it.name == path).map(|it| qualified(&it.subject, subject)).collect();
        let is_alike =
            |name: &str| stem(split(name).1).trim_end_matches("-value").eq_ignore_ascii_case(stem(path));
        let mut holders: Vec<&str> = protos()
            .map(|(name, _)| name)
            .filter(|name| if known.is_empty() { is_alike(name) } else { known.contains(*name) })
            .collect();
        holders.dedup();
        holders
    }

    pub(super) fn import_options(
        &self,
        subject: &str,
        path: &str,
        chosen: Option<&Reference>,
    ) -> Vec<Reference> {
        let holders = self.holders(subject, path);
        let is_offered = |name: &str| {
            holders.is_empty()
                || holders.contains(&name)
                || chosen.is_some_and(|it| qualified(&it.subject, subject) == name)
        };
        let offered = self
            .neighbours(subject)
            .filter(|(name, version)| is_offered(name) && is_proto(&version.schema.0));
        let mut options: Vec<_> =
            offered.map(|(name, version)| reference(path, name, version)).take(REFERENCE_OPTIONS).collect();
        options.extend(chosen.filter(|chosen| !options.contains(chosen)).cloned());
        options
    }

    /// The newest stored version that is the same file as `given`, and whose own imports are those beside it.
    fn stored_copy<'a>(
        &'a self,
        subject: &'a str,
        path: &str,
        given: &Schema,
    ) -> Option<(&'a str, &'a Version)> {
        let contents = |schema: &Schema| {
            schema
                .used_files()
                .chain([0])
                .map(|at| crate::protobuf::file_digest(&schema.files[at]))
                .collect::<HashSet<_>>()
        };
        let (wanted, holders) = (contents(given), self.holders(subject, path));
        let is_copy = |&(name, version): &(&str, &Version)| {
            is_proto(&version.schema.0)
                && self.stored(name, version).is_ok_and(|it| contents(&it.schema) == wanted)
        };
        let held = self.neighbours(subject).filter(|(name, _)| holders.contains(name)).find(is_copy);
        held.or_else(|| self.neighbours(subject).find(is_copy))
    }

    pub(super) fn resolve_imports(
        &self,
        subject: &str,
        draft: &Draft,
        heading: &Heading,
    ) -> Result<Resolved, Error> {
        let is_imported = |it: &&Reference| {
            heading.imports.iter().any(|import| import.path == it.name)
                && draft.references.iter().all(|other| other.name != it.name)
        };
        let mut references = self.pinned(
            subject,
            draft.references.iter().chain(draft.carried.iter().filter(is_imported)).cloned().collect(),
        )?;
        let (given, mut open, mut is_loose) =
            (load::files(draft.file(), &draft.reference_texts), Vec::new(), false);
        for path in heading.imports.iter().map(|import| &import.path) {
            if references.iter().any(|known| known.name == *path) {
                continue;
            }
            if let Some(&file) = load::proto_matches(&given, 0, path).first() {
                let others: Vec<_> = given[1..]
                    .iter()
                    .map(|other| other.given.clone())
                    .filter(|other| *other != given[file].given)
                    .collect();
                let copy = self.stored_copy(
                    subject,
                    path,
                    &Schema::load(
                        load::files(given[file].given.clone(), &others),
                        Root::Preferred(WHOLE_FILE),
                    ),
                );
                is_loose |= copy.is_none();
                references.extend(copy.map(|(name, version)| reference(path, name, version)));
                continue;
            }
            match self.holders(subject, path)[..] {
                _ if builtin(path).is_some() => {}
                [only] => references
                    .extend(self.store.subjects[only].latest().map(|latest| reference(path, only, latest))),
                [] => open.push((path.clone(), Refusal::UnheldImport(path).into())),
                ref subjects => {
                    open.push((path.clone(), Refusal::SeveralProviders { name: path, subjects }.into()))
                }
            }
        }
        // A file that is new may be replacing one that a stored version would bring along, so it comes first.
        let mut files = if is_loose { draft.reference_texts.clone() } else { Vec::new() };
        let stored = self.reference_texts(subject, &references)?;
        files.extend(
            stored
                .into_iter()
                .filter(|file| !is_loose || load::proto_matches(&given, 0, &file.name).is_empty()),
        );
        let main = if is_loose { draft.file() } else { draft.schema.as_str().into() };
        let schema = Schema::load(load::files(main, &files), Root::Preferred(WHOLE_FILE));
        Ok(Resolved { schema, references, has_loose_reference: is_loose, open })
    }
}
