//! One new schema in a report: its check, joined to what changed since each version that it was compared with.

use super::allowances::Allowable;
use super::{Against, Check, Direction, Pair};
use crate::changes::{Table, TableRow, member_of};
use crate::compare::Comparison;
use crate::compat::{Advice, Finding, RegistryError, Rule, Side, advice};
use crate::error::Error;
use crate::locate::{Pane, schema_range};
use crate::schema::{Schema, SchemaText};
use crate::text::Span;
use serde::Deserialize;
use tsify::Tsify;

/// What to call the files of a check of one schema.
#[derive(Default, Deserialize, Tsify)]
#[serde(default)]
pub struct FileNames {
    pub candidate: Option<String>,
    /// The candidate's references, which are known by their texts.
    pub references: Vec<SchemaText>,
    pub versions: Vec<String>,
}

impl FileNames {
    pub fn paths(&self, new: &Schema) -> Vec<String> {
        let main = self.candidate.as_deref().unwrap_or("the candidate");
        let path = |(index, file): (usize, &crate::schema::SchemaFile)| {
            let known = self.references.iter().find(|known| known.text == file.given.text);
            match known.unwrap_or(&file.given).name.clone() {
                _ if index == 0 => main.to_owned(),
                name if name.is_empty() => format!("{main} reference {index}"),
                name => name,
            }
        };
        new.files.iter().enumerate().map(path).collect()
    }

    pub fn title(&self, pair: &Pair) -> String {
        let index = pair.version().unwrap_or(0);
        let old = self.versions.get(index).cloned().unwrap_or_else(|| format!("version {}", index + 1));
        let new = self.candidate.clone().unwrap_or_else(|| "the candidate".to_owned());
        let [writer, reader] = pair.newer().old_and_new(old, new);
        format!("{reader} reading what {writer} wrote")
    }
}

pub struct Subject {
    pub check: Check,
    /// What to call each of the new schema's files, and each pair.
    pub paths: Vec<String>,
    pub titles: Vec<String>,
    /// Stands for the position of its one old version, where several subjects share a list of them.
    pub base: Option<usize>,
    /// Whether a subject in another file has the same full name.
    pub has_namesake: bool,
    tables: Vec<(Against, Table)>,
    /// Whether the first table is the latest version's.
    has_latest: bool,
    /// The order of a rollout after that version.
    pub advice: Option<Advice>,
}

impl Subject {
    /// With `is_latest`, its last old version is the one that is deployed, and so the one to list changes from.
    pub fn new(
        check: Check,
        paths: Vec<String>,
        titles: Vec<String>,
        is_latest: bool,
    ) -> Result<Self, Error> {
        let (mut tables, mut rollout) = (Vec::<(Against, Table)>::new(), None);
        let has_latest = is_latest && !check.old.is_empty();
        let comparisons = |against| {
            [Direction::Backward, Direction::Forward].map(|direction| {
                let pair = check.pairs.iter().find(|it| it.against == against && it.direction == direction);
                pair.map(|pair| &pair.comparison)
            })
        };
        if let Some(old) = check.old.last().filter(|_| is_latest) {
            let (against, new) = (Against::Version(check.old.len() - 1), &check.new);
            let (known, mut unchecked) = (comparisons(against), [None, None]);
            for (side, (writer, reader)) in [(old, new), (new, old)].into_iter().enumerate() {
                let compare = || {
                    Comparison::knowing(
                        writer,
                        reader,
                        &check.not_renames,
                        Some([Side::Reader, Side::Writer][side]),
                    )
                };
                unchecked[side] = known[side].is_none().then(compare).transpose()?;
            }
            let both = [0, 1].map(|side| known[side].or(unchecked[side].as_ref()));
            let table = Table::new(old, new, both)?;
            let changed = both[0].zip(both[1]).filter(|_| !table.rows.is_empty());
            rollout =
                changed.map(|(backward, forward)| advice(Side::Reader, [backward.fare(), forward.fare()]));
            tables.push((against, table));
        }
        for pair in &check.pairs {
            if tables.iter().all(|(against, _)| *against != pair.against) {
                let [writer, reader] = pair.comparison.schemas();
                let [old, new] = pair.newer().old_and_new(writer, reader);
                tables.push((pair.against, Table::new(old, new, comparisons(pair.against))?));
            }
        }
        Ok(Self {
            check,
            paths,
            titles,
            base: None,
            has_namesake: false,
            tables,
            has_latest,
            advice: rollout,
        })
    }

    pub fn type_name(&self) -> Option<&str> {
        let new = &self.check.new;
        new.node(new.root.node).full_name()
    }

    /// What to call it in a list of schemas.
    pub fn label(&self) -> &str {
        self.type_name().filter(|_| !self.has_namesake).unwrap_or(&self.paths[0])
    }

    pub fn latest_changes(&self) -> impl Iterator<Item = &TableRow> {
        self.tables
            .first()
            .filter(|_| self.has_latest)
            .into_iter()
            .flat_map(|(_, table)| table.changed_rows())
    }

    pub fn table(&self, pair: &Pair) -> Option<&Table> {
        self.tables.iter().find(|(against, _)| *against == pair.against).map(|(_, table)| table)
    }

    pub fn is_latest(&self, pair: &Pair) -> bool {
        self.has_latest && self.tables[0].0 == pair.against
    }

    /// The file, the line and the column.
    pub fn place(&self, span: Span) -> (String, u32, u32) {
        let range = schema_range(&self.check.new, Pane::Reader, span);
        (self.paths[span.file as usize].clone(), range.line, range.column)
    }

    /// One for each of the registry's errors. Those for Protobuf need not have a finding, so each can be allowed.
    pub fn refusals(&self, pair: &Pair) -> Vec<Allowable> {
        let errors =
            pair.registry.iter().filter(|_| !self.check.new.is_avro()).flat_map(|answer| &answer.errors);
        let allowable = |error: &RegistryError| {
            let place = error.location.trim_start_matches(['#', '/']).replace('/', ".");
            let (exact, place) = (
                format!("{}:{place}", self.paths[0]),
                if place.is_empty() { "package".to_owned() } else { place },
            );
            Allowable {
                rule: Rule::RegistryRefusal,
                exact,
                short_place: place.clone(),
                path: place.clone(),
                place,
            }
        };
        errors.map(allowable).collect()
    }

    pub fn allowable(&self, pair: &Pair, finding: &Finding, is_one_schema: bool) -> Allowable {
        let (owner, member) = pair.comparison.home(finding, pair.newer());
        let home = &self.paths[owner.map_or(0, |id| self.check.new.node(id).span.file as usize)];
        let owner = owner.and_then(|id| self.check.new.node(id).named()).map(|named| &named.name);
        let file = self.check.new.files[0].given.name.as_str();
        let unnamed = if is_one_schema { "" } else { file };
        let [place, short_place] = [owner.map(|it| it.full()), owner.map(|it| it.short())]
            .map(|owner| member_of(owner.unwrap_or(unnamed), &member))
            .map(|place| if place.is_empty() { ".".to_owned() } else { place });
        Allowable {
            rule: finding.rule,
            exact: format!("{home}:{place}"),
            place,
            short_place,
            path: finding.path.clone(),
        }
    }
}
