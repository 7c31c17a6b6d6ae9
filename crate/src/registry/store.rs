//! What a workspace holds, which is also its file format. Files outlive releases: a change here needs a
//! new `VERSION`, a migration from each older one, and a frozen file in the tests.

use super::Refusal;
use super::log::LogEntry;
use super::settings::{Flavour, Level, Mode, split};
use crate::error::{Error, ErrorKind};
use crate::limits::WORKSPACE_SIZE;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use tsify::Tsify;

pub const FORMAT: &str = "avro-playground-workspace";
const VERSION: u64 = 3;

/// A schema's text. In the file it is a list of lines, so that a change to it makes a small diff.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "Vec<String>", into = "Vec<String>")]
pub struct Text(pub String);

impl From<Vec<String>> for Text {
    fn from(lines: Vec<String>) -> Self {
        Self(lines.join("\n"))
    }
}

impl From<Text> for Vec<String> {
    fn from(text: Text) -> Self {
        text.0.split('\n').map(str::to_owned).collect()
    }
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct Store {
    format: String,
    version: u64,
    pub flavour: Flavour,
    pub settings: Settings,
    /// By name, such as `.staging`. The default context, `.`, takes the registry's settings.
    pub contexts: BTreeMap<String, Settings>,
    /// The highest id given out in each context, so that none is used again.
    pub last_ids: BTreeMap<String, u32>,
    pub subjects: BTreeMap<String, Subject>,
    pub proposals: Vec<Proposal>,
    pub log: Vec<LogEntry>,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    #[serde(skip_serializing_if = "is_default")]
    pub level: Option<Level>,
    #[serde(skip_serializing_if = "is_default")]
    pub mode: Option<Mode>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Subject {
    #[serde(skip_serializing_if = "is_default")]
    pub owner: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub settings: Settings,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub consumers: BTreeMap<String, Consumer>,
    /// Oldest first.
    pub versions: Vec<Version>,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Version {
    pub version: u32,
    pub id: u32,
    /// As an imported reply gave it. A registry's own also covers metadata and rules, which we do not keep.
    #[serde(default, skip_serializing_if = "is_default")]
    pub guid: Option<String>,
    /// Soft-deleted: hidden, but its id still resolves.
    #[serde(default, skip_serializing_if = "is_default")]
    pub deleted: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub references: Vec<Reference>,
    pub schema: Text,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(deny_unknown_fields)]
pub struct Reference {
    pub name: String,
    pub subject: String,
    /// -1 asks for the latest, which is pinned on registering.
    pub version: i32,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(tag = "reads", deny_unknown_fields, rename_all = "lowercase")]
pub enum Consumer {
    Schema {
        #[serde(default, skip_serializing_if = "is_default")]
        references: Vec<Reference>,
        schema: Text,
    },
    Version {
        version: u32,
    },
    /// `use.latest.version`
    Latest,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Pending,
    /// By the checks.
    Refused,
    /// By the owner.
    Rejected,
    Approved,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Proposal {
    pub id: u32,
    pub subject: String,
    pub status: Status,
    pub author: String,
    pub reason: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub references: Vec<Reference>,
    pub schema: Text,
}

impl Default for Store {
    fn default() -> Self {
        let (flavour, settings, contexts, last_ids, subjects, proposals, log) = Default::default();
        Self {
            format: FORMAT.to_owned(),
            version: VERSION,
            flavour,
            settings,
            contexts,
            last_ids,
            subjects,
            proposals,
            log,
        }
    }
}

impl Subject {
    pub fn live(&self) -> impl DoubleEndedIterator<Item = &Version> {
        self.versions.iter().filter(|version| !version.deleted)
    }

    pub fn latest(&self) -> Option<&Version> {
        self.live().next_back()
    }

    pub fn version(&self, number: u32) -> Option<&Version> {
        self.versions
            .binary_search_by_key(&number, |version| version.version)
            .ok()
            .map(|index| &self.versions[index])
    }
}

impl Store {
    pub fn parse(text: &str) -> Result<Self, Error> {
        #[derive(Deserialize)]
        struct Heading {
            format: Option<String>,
            version: Option<u64>,
        }
        WORKSPACE_SIZE.check(text.len())?;
        let text = text.trim_start_matches('\u{feff}');
        let damaged =
            |why: String| Error::new(ErrorKind::Syntax, format!("This workspace file is damaged: {why}."));
        if text.contains("\n<<<<<<< ") {
            return Err(damaged("it has an unresolved merge conflict".to_owned()));
        }
        match serde_json::from_str(text) {
            Ok(Heading { format: Some(format), version: Some(1..=VERSION) }) if format == FORMAT => {}
            Ok(Heading { format: Some(format), version: Some(newer) })
                if format == FORMAT && newer > VERSION =>
            {
                return Err(Refusal::NewerFormat(newer).into());
            }
            Err(error) if text.contains(FORMAT) => return Err(damaged(error.to_string())),
            _ => return Err(Refusal::NotAWorkspace.into()),
        }
        let mut store: Self = serde_json::from_str(text).map_err(|error| damaged(error.to_string()))?;
        if std::mem::replace(&mut store.version, VERSION) == 1 {
            super::migration::from_format_1(&mut store.log);
        }
        for (name, subject) in &store.subjects {
            if let Some(highest) = subject.versions.iter().map(|version| version.id).max() {
                let last = store.last_ids.entry(split(name).0.to_owned()).or_default();
                *last = highest.max(*last);
            }
        }
        // A merge of two branches can give two versions, or two proposals, the same number.
        let disordered = store
            .subjects
            .iter()
            .find(|(_, subject)| !subject.versions.is_sorted_by(|a, b| a.version < b.version));
        match (disordered, store.proposals.is_sorted_by(|a, b| a.id < b.id)) {
            (Some((name, _)), _) => {
                Err(damaged(format!("the versions of `{name}` repeat or are out of order")))
            }
            (_, false) => Err(damaged("its proposals repeat or are out of order".to_owned())),
            _ => Ok(store),
        }
    }

    pub fn text(&self) -> String {
        serde_json::to_string_pretty(self).unwrap_or_default() + "\n"
    }

    pub fn subject(&self, name: &str) -> Result<&Subject, Error> {
        self.subjects.get(name).ok_or_else(|| {
            Refusal::NoSubject {
                name,
                meant: crate::text::closest(name, self.subjects.keys().map(String::as_str)),
            }
            .into()
        })
    }

    /// Says that a subject has just been made, since a misspelt name makes one too.
    pub fn novelty(&self, name: &str) -> String {
        let others = self.subjects.keys().map(String::as_str).filter(|other| *other != name);
        let hint = crate::text::did_you_mean(crate::text::closest(name, others));
        format!("`{name}` is a new subject, with no versions yet.{hint}")
    }

    pub fn version(&self, subject: &str, number: u32) -> Result<&Version, Error> {
        self.subject(subject)?
            .version(number)
            .ok_or_else(|| Refusal::NoVersion { subject, version: number }.into())
    }

    /// Every version of every subject.
    pub fn versions(&self) -> impl Iterator<Item = (&str, &Version)> {
        self.subjects
            .iter()
            .flat_map(|(name, subject)| subject.versions.iter().map(move |version| (name.as_str(), version)))
    }
}
