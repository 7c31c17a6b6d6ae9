//! Checks every schema file of a folder against the same folder as it was. The caller reads the files.

mod pairing;
mod tree;
mod trees;
mod unit;
mod validation;
mod versions;

use crate::changes::diff;
use crate::check::{
    CheckReport, Direction, Level, Pair, Policy, ReportOptions, Reporter, SchemaEvent, SchemaEventKind,
    Subject, check, spelt,
};
use crate::error::Error;
use crate::limits::{REPOSITORY_FILES, REPOSITORY_SIZE};
use crate::text::{count, paths};
use hashbrown::{HashMap, HashSet};
use pairing::Pairing;
use serde::Deserialize;
use std::rc::Rc;
use tree::Tree;
use trees::Trees;
use tsify::Tsify;
use unit::Unit;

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
    /// Goes before each of its files' names, if that is not the checked folder.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub folder: Option<String>,
    pub files: Vec<RepositoryFile>,
}

struct Base {
    position: usize,
    name: String,
    folder: String,
    tree: Tree,
    is_latest: bool,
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
    let last = skipped + bases.len();
    let base = |(position, base): (usize, RepositoryBase)| Base {
        position,
        name: base.name,
        folder: base.folder.unwrap_or_else(|| folder.clone()),
        tree: Tree::new(base.files, Some(&new)),
        is_latest: position + 1 == last,
    };
    let bases: Vec<Base> = (skipped..).zip(bases).map(base).collect();
    let trees: Vec<Trees> = bases.iter().map(|base| Trees::new(&base.tree, &new)).collect();
    let mistakes = validation::mistakes(&new, trees.last(), &|name| path_in(&folder, name));
    let reporter =
        Reporter { mistakes, is_repository: true, taken_names: new.defined_names(), ..Reporter::default() };
    let (mut checker, mut moves) =
        (Checker { folder: &folder, level, reporter, events: Vec::new() }, HashMap::new());
    for (base, trees) in bases.iter().zip(&trees).rev() {
        let pairing = Pairing::new(trees, &moves, level.is_transitive());
        for (old, new) in &pairing.pairs {
            checker.compare([old, new], base, base.is_latest)?;
        }
        if base.is_latest {
            for (new, earlier) in &pairing.versions {
                for (age, old) in earlier.iter().enumerate() {
                    checker.compare([old, new], base, age == 0)?;
                }
            }
            checker.note_events(&pairing, base);
        }
        let moved = pairing.pairs.iter().filter(|(old, _)| new.at(old.path).is_none());
        moves.extend(moved.map(|(old, new)| (new.path, old.path)));
    }
    let names: Vec<&str> = bases.iter().map(|base| &*base.name).collect();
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
    let kinds = [
        (Added, "added"),
        (Removed, "removed"),
        (Moved, "moved"),
        (Continued, "continued"),
        (Repaired, "repaired"),
    ];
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

fn path_in(folder: &str, name: &str) -> String {
    paths::resolve(&format!("{}/", if folder.is_empty() { "." } else { folder }), name)
}

impl Checker<'_> {
    fn note_events(&mut self, pairing: &Pairing, base: &Base) {
        use SchemaEventKind::*;
        let event = |kind, unit: &Unit, from: Option<&Unit>| SchemaEvent {
            kind,
            file: path_in(if kind == Removed { &base.folder } else { self.folder }, unit.path),
            name: unit.name().map(str::to_owned),
            from: from
                .map(|old| path_in(if kind == Continued { self.folder } else { &base.folder }, old.path)),
        };
        let mut told = HashSet::new();
        for (old, new) in &pairing.pairs {
            let event = match (old.schema.is_usable(), new.schema.is_usable()) {
                (false, true) if validation::obstacle(old.schema).is_some() => continue,
                (false, true) => event(Repaired, new, None),
                _ if old.path == new.path => continue,
                _ => event(Moved, new, Some(old)),
            };
            self.events.extend(told.insert(new.identity()).then_some(event));
        }
        self.events
            .extend(pairing.versions.iter().map(|(new, earlier)| event(Continued, new, earlier.first())));
        self.events.extend(pairing.added.iter().map(|unit| event(Added, unit, None)));
        self.events.extend(pairing.removed.iter().map(|unit| event(Removed, unit, None)));
    }

    fn compare(&mut self, units: [&Unit; 2], base: &Base, is_latest: bool) -> Result<(), Error> {
        let [old, new] = units.map(|unit| Rc::new(unit.schema.with_root(unit.root)));
        if let Some(obstacle) = validation::obstacle(&old).filter(|_| new.is_usable()) {
            let file = path_in(self.folder, units[1].path);
            self.reporter.mistakes.push(validation::unchecked(&old, obstacle, &base.name, file));
        }
        if !old.is_usable() || !new.is_usable() || diff(&old, &new)?.is_empty() {
            return Ok(());
        }
        let mut check = check(&[old], &new, Policy { level: self.level, ..Policy::default() })?;
        // The registry compares whole files, and knows nothing of a message that has moved between two.
        if !new.is_avro() && !new.is_whole_file() {
            check.pairs.iter_mut().for_each(|pair| pair.registry = None);
        }
        let title = |pair: &Pair| match pair.direction {
            Direction::Backward => format!("The new schemas reading what {} wrote", base.name),
            Direction::Forward => format!("The schemas of {} reading what the new ones write", base.name),
        };
        let titles = check.pairs.iter().map(title).collect();
        let paths = new.files.iter().map(|file| path_in(self.folder, &file.given.name)).collect();
        let subject = Subject::new(check, paths, titles, is_latest)?;
        self.reporter.subjects.push_mut(subject).base = Some(base.position);
        Ok(())
    }
}
