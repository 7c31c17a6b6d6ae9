//! What an import added, and which of those versions the checks would not have let in.

use super::Workspace;
use super::log::ImportedVersions;
use super::store::{Store, Version};

impl Store {
    /// The versions that `earlier` does not have.
    pub(super) fn added_since(&self, earlier: &Self) -> Vec<ImportedVersions> {
        let added = self.subjects.iter().map(|(subject, stored)| {
            let old = earlier.subjects.get(subject);
            let numbers = stored.versions.iter().map(|version| version.version);
            let versions = numbers.filter(|&number| old.and_then(|old| old.version(number)).is_none());
            ImportedVersions { subject: subject.clone(), versions: versions.collect() }
        });
        added.filter(|each| !each.versions.is_empty()).collect()
    }
}

impl Workspace {
    /// A sentence for each harmful version, judged as if it were proposed after the versions before it.
    pub(super) fn harms_of(
        &mut self,
        ImportedVersions { subject, versions }: &ImportedVersions,
    ) -> Vec<String> {
        let (mut later, mut sentences) = (Vec::new(), Vec::new());
        while let Some(version) = self.versions_mut(subject).pop() {
            if !version.deleted && versions.binary_search(&version.version).is_ok() {
                sentences.extend(self.harm_of(subject, &version));
            }
            later.push(version);
        }
        later.reverse();
        *self.versions_mut(subject) = later;
        sentences.reverse();
        sentences
    }

    fn versions_mut(&mut self, subject: &str) -> &mut Vec<Version> {
        &mut self.store.subjects.entry(subject.to_owned()).or_default().versions
    }

    fn harm_of(&self, subject: &str, version: &Version) -> Option<String> {
        let stored = self.store.subjects.get(subject)?;
        if stored.versions.is_empty() && stored.consumers.is_empty() {
            return None;
        }
        let said = match self.stored(subject, version).and_then(|parsed| self.review_parsed(subject, &parsed))
        {
            Ok(review) => Some(review.harms().join(", and ")).filter(|harms| !harms.is_empty())? + ".",
            Err(why) => format!("could not be checked. {why}"),
        };
        Some(format!("Version {} of `{subject}` {said}", version.version))
    }
}
