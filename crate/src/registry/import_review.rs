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
            if !version.deleted && versions.first().is_some_and(|&first| first <= version.version) {
                sentences.extend(self.harm_of(subject, &version, versions));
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

    /// An older version counts only if it fails against one of `added`, which has filled a gap before it.
    fn harm_of(&self, subject: &str, version: &Version, added: &[u32]) -> Option<String> {
        let stored = self.store.subjects.get(subject)?;
        if stored.versions.is_empty() && stored.consumers.is_empty() {
            return None;
        }
        let is_added = |number: u32| added.binary_search(&number).is_ok();
        let said = match self.stored(subject, version).and_then(|parsed| self.review_parsed(subject, &parsed))
        {
            Ok(review) if !is_added(version.version) && !review.failing().any(is_added) => return None,
            Ok(review) => Some(review.harms().join(", and ")).filter(|harms| !harms.is_empty())? + ".",
            Err(why) => format!("could not be checked. {why}"),
        };
        Some(format!("Version {} of `{subject}` {said}", version.version))
    }
}
