//! Imports `.proto` files. Each goes under the path by which others import it, or else under its own name, and
//! files that declare the same messages are versions of one subject.

use super::import::ImportFile;
use super::store::{Reference, Store};
use super::version_order::{VersionOrder, version_order};
use super::{Draft, Refusal, Workspace};
use crate::error::Error;
use crate::load::proto_matches;
use crate::schema::{SchemaFile, SchemaText};
use crate::syntax::proto::{heading, parse};
use crate::text::paths;
use hashbrown::HashMap;
use std::collections::BTreeMap;

/// For each file, the path of each import that another file of the batch answers, and that file.
fn needs(given: &[&ImportFile]) -> Vec<Vec<(String, usize)>> {
    let files: Vec<_> = given
        .iter()
        .map(|file| SchemaFile::new(SchemaText { name: file.name.clone(), text: String::new() }))
        .collect();
    let of_file = |(from, file): (usize, &&ImportFile)| {
        let nearest = |path: &str| {
            proto_matches(&files, from, path)
                .into_iter()
                .min_by_key(|&other| given[other].batch != file.batch)
        };
        heading(&file.text, 0)
            .imports
            .into_iter()
            .filter_map(|import| nearest(&import.path).map(|other| (import.path, other)))
            .collect()
    };
    given.iter().enumerate().map(of_file).collect()
}

fn top_names(text: &str) -> Vec<String> {
    parse(text)
        .types
        .iter()
        .filter(|own| own.parent.is_none())
        .map(|own| own.name.full().to_owned())
        .collect()
}

/// Each subject's files, oldest first.
fn histories(
    store: &Store,
    given: &[&ImportFile],
    needs: &[Vec<(String, usize)>],
    notes: &mut Vec<String>,
) -> BTreeMap<String, Vec<usize>> {
    let paths: HashMap<usize, &String> = needs.iter().flatten().map(|(path, file)| (*file, path)).collect();
    // No two files of one build declare the same type, so two that do are versions.
    let (mut groups, mut holders) = (Vec::<Vec<usize>>::new(), HashMap::new());
    for (index, file) in given.iter().enumerate() {
        let names = top_names(&file.text);
        let group = names.iter().find_map(|name| holders.get(name).copied()).unwrap_or(groups.len());
        groups.resize(groups.len().max(group + 1), Vec::new());
        groups[group].push(index);
        holders.extend(names.into_iter().map(|name| (name, group)));
    }
    let mut histories = BTreeMap::new();
    for (position, group) in groups.into_iter().enumerate() {
        let VersionOrder { order, remark } =
            version_order(&group.iter().map(|&file| &*given[file].name).collect::<Vec<_>>());
        let (history, names): (Vec<usize>, _) =
            (order.into_iter().map(|at| group[at]).collect(), paths::parts(&given[group[0]].name));
        let last = names.last().copied().unwrap_or_default();
        let is_free = |name: &str| !histories.contains_key(name) && paths.values().all(|path| *path != name);
        // A stored subject of the same file name is this file's only if it declares one of the same types.
        let stored = store.subjects.iter().find(|(name, subject)| {
            let declares = |text| top_names(text).iter().any(|name| holders.get(name) == Some(&position));
            name.rsplit('/').next() == Some(last)
                && is_free(name)
                && subject.latest().is_some_and(|it| declares(&it.schema.0))
        });
        let own = stored
            .map(|(name, _)| name.clone())
            .or_else(|| (is_free(last) && !store.subjects.contains_key(last)).then(|| last.to_owned()));
        let imported = history
            .iter()
            .find_map(|file| paths.get(file))
            .map(|&path| path.clone())
            .filter(|path| !histories.contains_key(path));
        notes.extend(remark);
        histories.insert(imported.or(own).unwrap_or_else(|| names.join("/")), history);
    }
    histories
}

impl Workspace {
    /// Returns how many were taken, and says in `skipped` why each other was not.
    pub(super) fn import_protos(
        &mut self,
        given: &[&ImportFile],
        notes: &mut Vec<String>,
        skipped: &mut Vec<String>,
    ) -> usize {
        let needs = needs(given);
        let histories = histories(&self.store, given, &needs, notes);
        let subjects: HashMap<usize, &String> = histories
            .iter()
            .flat_map(|(subject, files)| files.iter().map(move |&file| (file, subject)))
            .collect();
        let waits_for = |file: usize| needs[file].iter().map(|(_, other)| *other).collect();
        let outcomes =
            super::import_files::in_order(histories.values(), given.len(), waits_for, |file, outcomes| {
                let reference = |(path, other): &(String, usize)| match outcomes[*other] {
                    Some(Ok(version)) => Ok(Reference {
                        name: path.clone(),
                        subject: subjects[other].clone(),
                        version: version as i32,
                    }),
                    _ => {
                        Err(Error::from(Refusal::NeedsSkippedFile { name: path, file: &given[*other].name }))
                    }
                };
                let references = needs[file].iter().map(reference).collect::<Result<_, _>>()?;
                self.import_schema(
                    subjects[&file],
                    &Draft { schema: given[file].text.clone(), references, ..Draft::default() },
                )
            });
        let names: Vec<&str> = given.iter().map(|file| &*file.name).collect();
        notes.extend(super::import_files::placements(&histories, &names, &outcomes));
        skipped.extend(names.iter().zip(&outcomes).filter_map(|(name, outcome)| {
            Some(format!("Skipped {name}. {}", outcome.as_ref()?.as_ref().err()?))
        }));
        outcomes.iter().flatten().flatten().count()
    }
}
