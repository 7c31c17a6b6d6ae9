//! Imports schema files. Each goes under its type's full name, so files that define the same type are its
//! versions, and each takes the types that it needs from the nearest file that has them.

use super::import::ImportFile;
use super::import_idl::{JsonFiles, as_json};
use super::providers::{Providers, defined_differently};
use super::settings::checked_name;
use super::store::{Reference, Version};
use super::version_order::{VersionOrder, numbers, version_order};
use super::{Draft, Refusal, Workspace};
use crate::error::Error;
use crate::schema::Schema;
use crate::text::paths;
use std::collections::BTreeMap;
use std::path::Path;

struct Batch<'a> {
    files: &'a [ImportFile],
    providers: Providers<'a>,
    subjects: Vec<String>,
    /// Each subject's files, oldest first.
    histories: BTreeMap<String, Vec<usize>>,
}

/// The name of a type that a file needs, and the file that it takes it from.
type Need = (String, usize);

impl<'a> Batch<'a> {
    fn new(files: &'a [ImportFile], schemas: &'a [Schema], notes: &mut Vec<String>) -> Self {
        let providers = Providers::new(schemas);
        let subject = |(schema, file): (&Schema, &ImportFile)| {
            let stem = Path::new(&file.name).file_stem().and_then(|stem| stem.to_str());
            schema
                .node(schema.root.node)
                .named()
                .map_or(stem.unwrap_or_default(), |named| named.name.full())
                .to_owned()
        };
        let subjects: Vec<String> = schemas.iter().zip(files).map(subject).collect();
        let mut histories: BTreeMap<String, Vec<usize>> = BTreeMap::new();
        for (index, subject) in subjects.iter().enumerate() {
            histories.entry(subject.clone()).or_default().push(index);
        }
        for history in histories.values_mut() {
            let names: Vec<&str> = history.iter().map(|&index| files[index].name.as_str()).collect();
            let VersionOrder { order, remark } = version_order(&names);
            notes.extend(remark);
            *history = order.into_iter().map(|position| history[position]).collect();
        }
        Self { files, providers, subjects, histories }
    }

    /// A type that no other file defines is left to the workspace.
    fn needs(&self, file: usize, notes: &mut Vec<String>) -> Result<Vec<Need>, Error> {
        let own = &self.files[file];
        let distance = |other: usize| {
            let (theirs, is_sibling) = (&self.files[other], self.subjects[other] == self.subjects[file]);
            let folders = paths::distance(&own.name, &theirs.name);
            (is_sibling, theirs.batch != own.batch, folders, numbers(&theirs.name) != numbers(&own.name))
        };
        let (mut needs, mut seen): (Vec<Need>, _) = (Vec::new(), hashbrown::HashSet::new());
        for name in self.providers.schemas[file].unknown_names.iter().filter(|name| seen.insert(*name)) {
            let nearest = self.providers.nearest(name, distance);
            let Some(&first) = nearest.first().filter(|&&first| self.subjects[first] != self.subjects[file])
            else {
                continue;
            };
            let is_version = |&other: &usize| {
                self.subjects[other] == self.subjects[first]
                    && paths::folders(&self.files[other].name) == paths::folders(&self.files[first].name)
            };
            if !nearest.iter().all(is_version) {
                return Err(defined_differently(
                    name,
                    nearest.iter().map(|&other| self.files[other].name.as_str()),
                ));
            }
            let newest = self.histories[&self.subjects[first]]
                .iter()
                .copied()
                .rfind(|other| nearest.contains(other))
                .unwrap_or(first);
            notes.extend((nearest.len() > 1).then(|| {
                format!(
                    "{} takes `{}` from {}, the newest of several.",
                    own.name,
                    name.full(),
                    self.files[newest].name
                )
            }));
            let is_full =
                self.providers.schemas[newest].defined_names().any(|defined| defined == name.full());
            if needs.iter().all(|(_, known)| *known != newest) {
                needs.push((if is_full { name.full() } else { name.short() }.to_owned(), newest));
            }
        }
        Ok(needs)
    }
}

/// The version that a file became, once it has been tried.
type Placed = Option<Result<u32, Error>>;

/// Imports each history's files in turn, and each file after those that it `waits_for`.
pub(super) fn in_order<'a>(
    histories: impl Iterator<Item = &'a Vec<usize>>,
    files: usize,
    waits_for: impl Fn(usize) -> Vec<usize>,
    mut import: impl FnMut(usize, &[Placed]) -> Result<u32, Error>,
) -> Vec<Placed> {
    let (mut outcomes, mut waiting): (Vec<Placed>, Vec<&[usize]>) =
        (vec![None; files], histories.map(Vec::as_slice).collect());
    // Files that need each other can never be ready, so once nothing moves they are tried as they are.
    let mut is_stuck = false;
    while !waiting.is_empty() {
        let mut has_moved = false;
        for history in &mut waiting {
            let file = history[0];
            if is_stuck || waits_for(file).iter().all(|&other| outcomes[other].is_some()) {
                outcomes[file] = Some(import(file, &outcomes));
                (*history, has_moved, is_stuck) = (&history[1..], true, false);
            }
        }
        waiting.retain(|history| !history.is_empty());
        is_stuck = !has_moved;
    }
    outcomes
}

/// Says which version each file became. In a large import only the histories are worth a line each.
pub(super) fn placements(
    histories: &BTreeMap<String, Vec<usize>>,
    names: &[&str],
    outcomes: &[Placed],
) -> Vec<String> {
    let (version, mut notes) = (|file: &usize| outcomes[*file].as_ref()?.as_ref().ok().copied(), Vec::new());
    for (subject, history) in
        histories.iter().filter(|(_, history)| history.len() > 1 || histories.len() <= 10)
    {
        let placed =
            history.iter().filter_map(|file| Some(format!("{} is version {}", names[*file], version(file)?)));
        let placed = placed.collect::<Vec<_>>().join(", ");
        notes.extend((!placed.is_empty()).then(|| format!("In `{subject}`, {placed}.")));
    }
    for (subject, history) in histories {
        let (Some(last), Some(latest)) = (history.last(), history.iter().filter_map(version).max()) else {
            continue;
        };
        notes.extend(version(last).filter(|&own| own < latest).map(|own| {
            format!(
                "{} goes back to version {own}. A registry keeps a schema only once, so version {latest} of `{subject}` still comes after it.",
                names[*last]
            )
        }));
    }
    notes
}

impl Workspace {
    /// Returns how many schemas were taken, and why each that is left out was.
    pub(super) fn import_schemas(
        &mut self,
        given: &[&ImportFile],
        notes: &mut Vec<String>,
    ) -> (usize, Vec<String>) {
        let JsonFiles { files, schemas, mut failures } = as_json(given);
        let batch = Batch::new(&files, &schemas, notes);
        let needs: Vec<_> = (0..files.len()).map(|file| batch.needs(file, notes)).collect();
        let waits_for = |file: usize| needs[file].iter().flatten().map(|(_, other)| *other).collect();
        let outcomes = in_order(batch.histories.values(), files.len(), waits_for, |file, outcomes| {
            let reference = |(name, other): &Need| match outcomes[*other] {
                Some(Ok(version)) => Ok(Reference {
                    name: name.clone(),
                    subject: batch.subjects[*other].clone(),
                    version: version as i32,
                }),
                _ => Err(Refusal::NeedsSkippedFile { name, file: &files[*other].name }.into()),
            };
            let references = needs[file].clone()?.iter().map(reference).collect::<Result<_, Error>>()?;
            self.import_schema(
                &batch.subjects[file],
                &Draft { schema: files[file].text.clone(), references, ..Draft::default() },
            )
        });
        notes.extend(placements(
            &batch.histories,
            &files.iter().map(|file| &*file.name).collect::<Vec<_>>(),
            &outcomes,
        ));
        let taken = outcomes.iter().flatten().flatten().count();
        failures.extend(
            files
                .iter()
                .zip(outcomes)
                .filter_map(|(file, outcome)| Some((file.name.clone(), outcome?.err()?))),
        );
        (taken, failures.iter().map(|(name, why)| format!("Skipped {name}. {why}")).collect())
    }

    pub(super) fn import_schema(&mut self, subject: &str, draft: &Draft) -> Result<u32, Error> {
        let subject = &checked_name(subject)?;
        let parsed = self.draft(subject, draft)?;
        if let Some(existing) = self.existing(subject, &parsed) {
            return Ok(existing.version);
        }
        self.store.check_writable(subject, "new versions")?;
        if self
            .store
            .subjects
            .get(subject)
            .is_some_and(|known| known.owner.is_some() || !known.consumers.is_empty())
        {
            return Err(Refusal::Guarded(subject).into());
        }
        let (version, id) = self.next_numbers(subject, &parsed);
        self.add_version(subject, Version::new(version, id, &parsed)?);
        Ok(version)
    }
}
