//! What happened to a workspace, as data, and the words for each event.

use super::settings::{Flavour, Level, Mode};
use super::{Outcome, Stamp, Workspace};
use crate::check::spelt;
use crate::text::{count, list};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

#[derive(Clone, Serialize, Deserialize, Tsify)]
#[serde(deny_unknown_fields)]
pub struct LogEntry {
    /// In ISO 8601.
    pub at: String,
    /// `at` for people to read. It is added on showing the entry, and never stored.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub when: Option<String>,
    pub who: String,
    pub action: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub subject: Option<String>,
    /// Only in the entry that made the version.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub version: Option<u32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub proposal: Option<u32>,
    /// Of the entries from format 1, only deletions have one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub event: Option<LogEvent>,
    /// The words that were said at the time, for whoever reviews the file. No code reads them.
    pub what: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub why: String,
}

#[derive(Clone, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(tag = "type", deny_unknown_fields, rename_all = "kebab-case")]
pub enum LogEvent {
    Registered {
        made: NewVersion,
    },
    /// By the checks, on registering or on proposing.
    Refused {
        proposal: Option<u32>,
    },
    Proposed {
        proposal: u32,
    },
    /// With no new version if the schema had become one meanwhile.
    Approved {
        proposal: u32,
        made: Option<NewVersion>,
    },
    NoLongerPasses {
        proposal: u32,
    },
    Rejected {
        proposal: u32,
    },
    Deleted {
        version: u32,
        permanent: bool,
    },
    LevelSet {
        level: Option<Level>,
    },
    ModeSet {
        mode: Option<Mode>,
    },
    FlavourSet {
        flavour: Flavour,
    },
    SubjectAdded,
    SubjectRemoved,
    OwnerSet {
        owner: Option<String>,
    },
    ConsumerPinned {
        name: String,
        version: u32,
    },
    ConsumerOnLatest {
        name: String,
    },
    ConsumerOnOwnSchema {
        name: String,
    },
    ConsumerRemoved {
        name: String,
    },
    Imported {
        versions: usize,
        subjects: usize,
        /// Not known for the imports of format 2.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        added: Vec<ImportedVersions>,
    },
}

#[derive(Clone, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(deny_unknown_fields)]
pub struct ImportedVersions {
    pub subject: String,
    pub versions: Vec<u32>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(deny_unknown_fields)]
pub struct AcceptedLoss {
    pub consumer: String,
    /// As in findings, and so empty for the whole value.
    pub paths: Vec<String>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct NewVersion {
    pub version: u32,
    pub id: u32,
    pub accepts_loss: bool,
    /// Not known for the versions of format 2.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub losses: Vec<AcceptedLoss>,
}

impl LogEntry {
    /// To the minute, and in the zone that it was given in.
    pub fn readable_time(&self) -> String {
        let parts = || {
            let (day, time) = self.at.split_once('T')?;
            let zone = &time[time.find(['Z', '+', '-'])?..];
            Some(format!("{day} {} UTC{}", time.get(..5)?, zone.trim_start_matches('Z')))
        };
        parts().unwrap_or_else(|| self.at.clone())
    }

    /// The versions of `subject` that this entry imported.
    pub fn imported(&self, subject: &str) -> Option<&[u32]> {
        let Some(LogEvent::Imported { added, .. }) = &self.event else { return None };
        added.iter().find(|each| each.subject == subject).map(|each| each.versions.as_slice())
    }

    /// The entry as a log shows it: the whole workspace's, or that of a subject that it is about.
    pub fn shown(&self, subject: Option<&str>) -> Option<Self> {
        let when = Some(self.readable_time());
        let Some(subject) = subject.filter(|subject| self.subject.as_deref() != Some(subject)) else {
            return Some(Self { when, ..self.clone() });
        };
        let numbers: Vec<String> = self.imported(subject)?.iter().map(u32::to_string).collect();
        let listed = list(numbers.iter().map(String::as_str), "and").replace('`', "");
        let what =
            format!("Imported version{} {listed} of `{subject}`.", if numbers.len() == 1 { "" } else { "s" });
        Some(Self { when, what, subject: Some(subject.to_owned()), ..self.clone() })
    }
}

impl LogEvent {
    /// Its kind, and the proposal and the new version that it is about.
    fn heading(&self) -> (&'static str, Option<u32>, Option<&NewVersion>) {
        use LogEvent::*;
        match *self {
            Registered { ref made } => ("registered", None, Some(made)),
            Refused { proposal } => ("refused", proposal, None),
            NoLongerPasses { proposal } => ("refused", Some(proposal), None),
            Proposed { proposal } => ("proposed", Some(proposal), None),
            Approved { proposal, ref made } => ("approved", Some(proposal), made.as_ref()),
            Rejected { proposal } => ("rejected", Some(proposal), None),
            Deleted { .. } => ("deleted", None, None),
            SubjectAdded => ("added", None, None),
            SubjectRemoved => ("removed", None, None),
            LevelSet { .. } | ModeSet { .. } | FlavourSet { .. } | OwnerSet { .. } => {
                ("configured", None, None)
            }
            Imported { .. } => ("imported", None, None),
            _ => ("consumer", None, None),
        }
    }

    fn sentence(&self, subject: &str) -> String {
        use LogEvent::*;
        let scope = if subject.is_empty() { "the registry".to_owned() } else { format!("`{subject}`") };
        let setting = |value: Option<String>| value.unwrap_or_else(|| "inherit".to_owned());
        let accepted = |AcceptedLoss { consumer, paths }: &AcceptedLoss| {
            let fields = paths.iter().map(String::as_str).filter(|path| !path.is_empty());
            let place = match fields.clone().next() {
                Some(_) => format!(" in {}", list(fields, "and")),
                None => String::new(),
            };
            format!(" It was accepted that `{consumer}` loses data{place}.")
        };
        let stored = |NewVersion { version, id, losses, .. }: &NewVersion| {
            let losses: String = losses.iter().map(accepted).collect();
            format!("It is now version {version} of {scope}, with id {id}.{losses}")
        };
        match self {
            Registered { made } => stored(made),
            Refused { proposal: None } => String::new(),
            Refused { proposal: Some(proposal) } => format!("Proposal {proposal} for {scope}."),
            Proposed { proposal } => format!("Proposal {proposal} for {scope} awaits approval."),
            Approved { proposal, made: None } => format!("Proposal {proposal} was approved."),
            Approved { proposal, made: Some(made) } => {
                format!("Proposal {proposal} was approved. {}", stored(made))
            }
            NoLongerPasses { proposal } => format!("Proposal {proposal} no longer passes."),
            Rejected { proposal } => format!("Proposal {proposal} for {scope} was rejected."),
            Deleted { version, permanent: true } => {
                format!("Version {version} of {scope} was deleted for good.")
            }
            Deleted { version, .. } => format!("Version {version} of {scope} was soft-deleted."),
            LevelSet { level } => format!("Set the level of {scope} to {}.", setting(level.map(spelt))),
            ModeSet { mode } => format!("Set the mode of {scope} to {}.", setting(mode.map(spelt))),
            FlavourSet { flavour } => format!("Set the registry to inherit settings as {flavour:?}'s does."),
            // What is said of every new subject follows.
            SubjectAdded => String::new(),
            SubjectRemoved => format!("Removed the empty subject {scope}."),
            OwnerSet { owner } => {
                format!("Set the owner of {scope} to {}.", owner.as_deref().unwrap_or("nobody"))
            }
            ConsumerPinned { name, version } => format!("`{name}` reads {scope} with version {version}."),
            ConsumerOnLatest { name } => format!("`{name}` reads {scope} with the latest version."),
            ConsumerOnOwnSchema { name } => format!("`{name}` reads {scope} with its own schema."),
            ConsumerRemoved { name } => format!("Removed the consumer `{name}` of {scope}."),
            Imported { versions, subjects, .. } => {
                format!("Imported {} and {}.", count(*versions, "version"), count(*subjects, "new subject"))
            }
        }
    }
}

impl Workspace {
    /// `subject` is empty for the registry. `remarks` follow the event's own sentence.
    pub(super) fn log(
        &mut self,
        stamp: &Stamp,
        subject: &str,
        event: LogEvent,
        remarks: &[String],
    ) -> Outcome {
        let (Stamp { who, why, at }, (action, proposal, made)) = (stamp.clone(), event.heading());
        let mut sentences = [&[event.sentence(subject)], remarks].concat();
        sentences.retain(|sentence| !sentence.is_empty());
        let (message, (version, id)) =
            (sentences.join(" "), made.map(|made| (made.version, made.id)).unzip());
        let refused = matches!(event, LogEvent::Refused { .. } | LogEvent::NoLongerPasses { .. });
        let (action, subject) =
            (action.to_owned(), Some(subject.to_owned()).filter(|subject| !subject.is_empty()));
        self.store.log.push(LogEntry {
            at,
            when: None,
            who,
            action,
            subject: subject.clone(),
            version,
            proposal,
            event: Some(event),
            what: message.clone(),
            why,
        });
        Outcome { message, refused, subject, proposal, version, id, ..Outcome::default() }
    }
}
