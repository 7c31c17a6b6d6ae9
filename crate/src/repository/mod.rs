//! Checks every schema file of a folder against the same folder as it was. The caller reads the files.

mod pairing;
mod tree;
mod validation;

use crate::changes::diff;
use crate::check::{
    CheckReport, Direction, Level, Pair, Policy, ReportOptions, Reporter, SchemaEvent, SchemaEventKind,
    Subject, check, spelt,
};
use crate::error::Error;
use crate::limits::{REPOSITORY_FILES, REPOSITORY_SIZE};
use crate::text::{count, paths};
use pairing::{Difference, Unit};
use serde::Deserialize;
use std::rc::Rc;
use tree::Tree;
use tsify::Tsify;

#[derive(Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct RepositoryFile {
    /// Its path from the folder.
    pub name: String,
    pub text: String,
    /// It is here for its types, and is not itself checked.
    #[serde(default)]
    pub is_reference: bool,
    /// Its bytes were not UTF-8, so `text` has stand-ins for some.
    #[serde(default)]
    pub is_garbled: bool,
}

#[derive(Deserialize, Tsify)]
pub struct RepositoryBase {
    /// What to call it, such as `origin/main`.
    pub name: String,
    pub files: Vec<RepositoryFile>,
}

#[derive(Deserialize, Tsify)]
pub struct Repository {
    /// Goes before each file's name in the report.
    #[serde(default)]
    pub folder: String,
    /// What to call all that is checked. The folder, unless given.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    pub files: Vec<RepositoryFile>,
    /// Oldest first. With none, the files are only validated.
    #[serde(default)]
    pub bases: Vec<RepositoryBase>,
    #[serde(default)]
    pub level: Level,
}

struct Checker<'a> {
    folder: &'a str,
    level: Level,
    reporter: Reporter,
    events: Vec<SchemaEvent>,
}

pub fn check_repository(repository: Repository, options: &ReportOptions) -> Result<CheckReport, Error> {
    let Repository { folder, name, files, mut bases, level } = repository;
    let all = || bases.iter().map(|base| &base.files).chain([&files]);
    all().try_for_each(|files| REPOSITORY_FILES.check(files.len()))?;
    REPOSITORY_SIZE.check(all().flatten().map(|file| file.text.len()).sum())?;
    let skipped = bases.len().saturating_sub(if level.is_transitive() { usize::MAX } else { 1 });
    bases.drain(..skipped);
    let new = Tree::new(files, None);
    let (names, trees): (Vec<String>, Vec<Tree>) =
        bases.into_iter().map(|it| (it.name, Tree::new(it.files, Some(&new)))).unzip();
    let reporter = Reporter { is_repository: true, ..Reporter::default() };
    let mut checker = Checker { folder: &folder, level, reporter, events: Vec::new() };
    let differences: Vec<Difference> = trees.iter().map(|old| Difference::new(old, &new)).collect();
    checker.reporter.mistakes = validation::mistakes(&new, differences.last(), &|name| checker.path(name));
    for (index, difference) in differences.iter().enumerate().rev() {
        checker.compare(difference, (skipped + index, &names[index]), index + 1 == differences.len())?;
    }
    let name = name.unwrap_or_else(|| if folder.is_empty() { ".".to_owned() } else { folder.clone() });
    let subject = match names.is_empty() {
        true => name,
        false => format!("{name} against {} under {}", names.join(", "), spelt(level)),
    };
    let mut report = checker.reporter.finish(subject, options)?;
    report.schemas = checker.events;
    report.tally =
        [tally(&report, new.checked().count(), !names.is_empty()), report.tally].join(" ").trim().to_owned();
    if skipped > 0 {
        report.remarks.push(format!("Only the last base counts, since {} is not transitive.", spelt(level)));
    }
    Ok(report)
}

fn tally(report: &CheckReport, files: usize, has_base: bool) -> String {
    use SchemaEventKind::*;
    let kinds = [(Added, "added"), (Removed, "removed"), (Moved, "moved"), (Repaired, "repaired")];
    let counts = kinds.map(|(kind, word)| (report.schemas.iter().filter(|it| it.kind == kind).count(), word));
    let counts = counts.into_iter().filter(|(amount, _)| *amount > 0);
    let events: Vec<String> =
        counts.map(|(amount, word)| format!("{} {word}", count(amount, "schema"))).collect();
    let events = match &events[..] {
        [] if has_base && report.changes.is_empty() && report.ok => ", with no changes".to_owned(),
        [] => String::new(),
        _ => format!(", with {}", events.join(", ")),
    };
    format!("{}{events}.", count(files, "schema file"))
}

impl Checker<'_> {
    fn path(&self, name: &str) -> String {
        paths::resolve(&format!("{}/", if self.folder.is_empty() { "." } else { self.folder }), name)
    }

    fn note(&mut self, kind: SchemaEventKind, unit: &Unit, from: Option<&Unit>) {
        let (file, from) = (self.path(unit.path), from.map(|old| self.path(old.path)));
        self.events.push(SchemaEvent { kind, file, name: unit.name().map(str::to_owned), from });
    }

    fn compare(
        &mut self,
        difference: &Difference,
        base: (usize, &str),
        is_latest: bool,
    ) -> Result<(), Error> {
        let pairing = difference.pairing();
        for (old, new) in &pairing.pairs {
            let are_usable = [old, new].map(|unit| unit.schema.is_usable());
            if are_usable == [true; 2] {
                self.compare_units([old, new], base, is_latest)?;
            }
            if is_latest && are_usable == [false, true] {
                self.note(SchemaEventKind::Repaired, new, None);
            } else if is_latest && old.path != new.path {
                self.note(SchemaEventKind::Moved, new, Some(old));
            }
        }
        if is_latest {
            pairing.added.iter().for_each(|unit| self.note(SchemaEventKind::Added, unit, None));
            pairing.removed.iter().for_each(|unit| self.note(SchemaEventKind::Removed, unit, None));
        }
        Ok(())
    }

    fn compare_units(
        &mut self,
        units: [&Unit; 2],
        (base, name): (usize, &str),
        is_latest: bool,
    ) -> Result<(), Error> {
        let [old, new] = units.map(|unit| Rc::new(unit.schema.with_root(unit.root)));
        if diff(&old, &new)?.is_empty() {
            return Ok(());
        }
        let check = check(&[old], &new, Policy { level: self.level, ..Policy::default() })?;
        let title = |pair: &Pair| match pair.direction {
            Direction::Backward => format!("The new schemas reading what {name} wrote"),
            Direction::Forward => format!("The schemas of {name} reading what the new ones write"),
        };
        let titles = check.pairs.iter().map(title).collect();
        let paths = new.files.iter().map(|file| self.path(&file.given.name)).collect();
        self.reporter.subjects.push_mut(Subject::new(check, paths, titles, is_latest)?).base = Some(base);
        Ok(())
    }
}
