//! Everything that changes a workspace. Each action either fails and changes nothing, or is logged.

use super::import::ImportFile;
use super::log::LogEvent;
use super::settings::{Flavour, Level, Mode, checked_name, qualified};
use super::store::{Consumer, Proposal, Status};
use super::{Draft, Refusal, Review, Workspace};
use crate::error::Error;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

/// `scope` is a subject, a context such as `:.staging:`, or empty for the registry. An unset value inherits.
#[derive(Deserialize, Tsify)]
#[serde(tag = "type", deny_unknown_fields, rename_all = "kebab-case")]
pub enum Action {
    /// Adds a version with no proposal, which only a subject with no owner allows.
    Register {
        subject: String,
        draft: Draft,
        #[serde(default, rename = "acceptLoss")]
        accept_loss: bool,
    },
    Propose {
        subject: String,
        draft: Draft,
    },
    Approve {
        proposal: u32,
        #[serde(default, rename = "acceptLoss")]
        accept_loss: bool,
    },
    Reject {
        proposal: u32,
    },
    Delete {
        subject: String,
        version: u32,
        #[serde(default)]
        permanent: bool,
    },
    /// Leaves a subject that exists already as it is.
    AddSubject {
        subject: String,
    },
    /// Only one with no versions, consumers or pending proposals.
    RemoveSubject {
        subject: String,
    },
    SetLevel {
        #[serde(default)]
        scope: String,
        #[serde(default)]
        level: Option<Level>,
    },
    SetMode {
        #[serde(default)]
        scope: String,
        #[serde(default)]
        mode: Option<Mode>,
    },
    SetFlavour {
        flavour: Flavour,
    },
    SetOwner {
        subject: String,
        #[serde(default)]
        owner: Option<String>,
    },
    /// With a schema of its own, a pinned version, or neither for `use.latest.version`.
    SetConsumer {
        subject: String,
        name: String,
        #[serde(default)]
        draft: Option<Draft>,
        #[serde(default)]
        version: Option<u32>,
    },
    RemoveConsumer {
        subject: String,
        name: String,
    },
    /// `level` and `mode` are the registry's, for when the files do not say.
    Import {
        files: Vec<ImportFile>,
        #[serde(default)]
        level: Option<Level>,
        #[serde(default)]
        mode: Option<Mode>,
    },
}

/// Who acts, why and when. Names are typed, not authenticated.
#[derive(Clone, Deserialize, Tsify)]
pub struct Stamp {
    pub who: String,
    #[serde(default)]
    pub why: String,
    pub at: String,
}

#[derive(Default, Serialize, Tsify)]
pub struct Outcome {
    pub message: String,
    /// The checks turned a schema down. That is an answer, and is logged, so it is not thrown.
    pub refused: bool,
    /// The subject or context that it was about, under the name that the workspace has for it.
    pub subject: Option<String>,
    pub proposal: Option<u32>,
    pub version: Option<u32>,
    pub id: Option<u32>,
    pub review: Option<Review>,
    /// What an import skipped, and its warnings.
    pub notes: Vec<String>,
    /// How many of an import's files could not be taken.
    pub skipped: usize,
    /// How many versions break the level or harm a consumer because of an import.
    pub harmful: usize,
}

impl Workspace {
    pub fn apply(&mut self, action: Action, stamp: &Stamp) -> Result<Outcome, Error> {
        let stamp = &Stamp {
            who: stamp.who.trim().to_owned(),
            why: stamp.why.trim().to_owned(),
            at: stamp.at.clone(),
        };
        if stamp.who.is_empty() {
            return Err(Refusal::Unsigned.into());
        }
        let subjects = self.store.subjects.len();
        let (scope, event) = match action {
            Action::Register { subject, draft, accept_loss } => {
                return self.register(&checked_name(&subject)?, &draft, accept_loss, stamp);
            }
            Action::Propose { subject, draft } => {
                return self.propose(&checked_name(&subject)?, &draft, stamp);
            }
            Action::Approve { proposal, accept_loss } => return self.approve(proposal, accept_loss, stamp),
            Action::Reject { proposal } => return self.reject(proposal, stamp),
            Action::Import { files, level, mode } => return self.import(&files, level, mode, stamp),
            Action::Delete { subject, version, permanent } => {
                self.delete(&subject, version, permanent)?;
                (subject, LogEvent::Deleted { version, permanent })
            }
            Action::AddSubject { subject } => {
                let subject = checked_name(&subject)?;
                if self.store.subjects.contains_key(&subject) {
                    let message = format!("That is the subject `{subject}`, which exists already.");
                    return Ok(Outcome { message, subject: Some(subject), ..Outcome::default() });
                }
                self.store.subjects.insert(subject.clone(), Default::default());
                (subject, LogEvent::SubjectAdded)
            }
            Action::RemoveSubject { subject } => {
                self.remove_subject(&subject)?;
                (subject, LogEvent::SubjectRemoved)
            }
            Action::SetLevel { scope, level } => {
                let scope = qualified(&scope, "");
                self.store.check_writable(&scope, "config changes")?;
                self.store.settings_mut(&scope)?.level = level;
                (scope, LogEvent::LevelSet { level })
            }
            Action::SetMode { scope, mode } => {
                let scope = qualified(&scope, "");
                self.store.settings_mut(&scope)?.mode = mode;
                (scope, LogEvent::ModeSet { mode })
            }
            Action::SetFlavour { flavour } => {
                self.store.flavour = flavour;
                (String::new(), LogEvent::FlavourSet { flavour })
            }
            Action::SetOwner { subject, owner } => {
                let subject = checked_name(&subject)?;
                let owner = owner.map(|owner| owner.trim().to_owned()).filter(|owner| !owner.is_empty());
                self.store.subjects.entry(subject.clone()).or_default().owner = owner.clone();
                (subject, LogEvent::OwnerSet { owner })
            }
            Action::SetConsumer { subject, name, draft, version } => {
                let event = self.set_consumer(&subject, name.trim().to_owned(), draft, version)?;
                (subject, event)
            }
            Action::RemoveConsumer { subject, name } => {
                let removed =
                    self.store.subjects.get_mut(&subject).and_then(|subject| subject.consumers.remove(&name));
                removed.ok_or(Refusal::NoConsumer { subject: &subject, name: &name })?;
                (subject, LogEvent::ConsumerRemoved { name })
            }
        };
        let novelty = (self.store.subjects.len() > subjects).then(|| self.store.novelty(&scope));
        Ok(self.log(stamp, &scope, event, novelty.as_slice()))
    }

    fn remove_subject(&mut self, subject: &str) -> Result<(), Error> {
        let stored = self.store.subject(subject)?;
        let is_pending =
            |proposal: &Proposal| proposal.subject == subject && proposal.status == Status::Pending;
        let contents = [
            (!stored.versions.is_empty(), "versions"),
            (!stored.consumers.is_empty(), "consumers"),
            (self.store.proposals.iter().any(is_pending), "pending proposals"),
        ];
        if let Some((_, holds)) = contents.into_iter().find(|(has, _)| *has) {
            return Err(Refusal::NotEmpty { subject, holds }.into());
        }
        self.store.check_writable(subject, "deletes")?;
        self.store.subjects.remove(subject);
        Ok(())
    }

    fn set_consumer(
        &mut self,
        subject: &str,
        name: String,
        draft: Option<Draft>,
        version: Option<u32>,
    ) -> Result<LogEvent, Error> {
        self.store.subject(subject)?;
        let key = name.clone();
        let (consumer, event) = match (draft, version) {
            _ if name.is_empty() => return Err(Refusal::UnnamedConsumer.into()),
            (Some(_), Some(_)) => return Err(Refusal::ConsumerWithBoth.into()),
            (Some(draft), None) => {
                let parsed = self.draft(subject, &draft)?;
                let consumer = Consumer::Schema {
                    schema: parsed.text_to_store()?,
                    references: parsed.references.clone(),
                };
                (consumer, LogEvent::ConsumerOnOwnSchema { name })
            }
            (None, Some(version)) => {
                self.store.version(subject, version)?;
                (Consumer::Version { version }, LogEvent::ConsumerPinned { name, version })
            }
            (None, None) => (Consumer::Latest, LogEvent::ConsumerOnLatest { name }),
        };
        self.store.subjects.entry(subject.to_owned()).or_default().consumers.insert(key, consumer);
        Ok(event)
    }

    /// Whatever stops a version from being deleted. Soft-deleted referrers stop only a permanent delete.
    pub(super) fn users(&self, subject: &str, permanent: bool) -> Vec<(u32, String)> {
        let referrers = self.referrers(subject).filter(|(.., referrer)| permanent || !referrer.deleted);
        let mut users: Vec<(u32, String)> = referrers
            .map(|(used, name, referrer)| (used, format!("{name} version {}", referrer.version)))
            .collect();
        let mut add_references = |references: &[super::store::Reference], from: &str, user: String| {
            let to_subject =
                references.iter().filter(|reference| qualified(&reference.subject, from) == subject);
            users.extend(to_subject.map(|reference| (reference.version as u32, user.clone())));
        };
        for proposal in self.store.proposals.iter().filter(|proposal| proposal.status == Status::Pending) {
            add_references(&proposal.references, &proposal.subject, format!("proposal {}", proposal.id));
        }
        let consumers = || {
            self.store.subjects.iter().flat_map(|(from, other)| {
                other.consumers.iter().map(move |(name, consumer)| (from, name, consumer))
            })
        };
        for (from, name, consumer) in consumers() {
            if let Consumer::Schema { references, .. } = consumer {
                add_references(references, from, format!("the consumer {name}"));
            }
        }
        users.extend(consumers().filter_map(|(from, name, consumer)| match consumer {
            Consumer::Version { version } if from == subject => {
                Some((*version, format!("the consumer {name}")))
            }
            _ => None,
        }));
        users
    }

    fn delete(&mut self, subject: &str, number: u32, permanent: bool) -> Result<(), Error> {
        let (deleted, version) = (self.store.version(subject, number)?.deleted, number);
        self.store.check_writable(subject, "deletes")?;
        let users: Vec<String> = self
            .users(subject, permanent)
            .into_iter()
            .filter(|(used, _)| *used == number)
            .map(|(_, user)| user)
            .collect();
        match (deleted, permanent) {
            (true, false) => return Err(Refusal::DeletedAlready { subject, version }.into()),
            (false, true) => return Err(Refusal::NotSoftDeleted { subject, version }.into()),
            _ if !users.is_empty() => {
                return Err(Refusal::StillUsed { subject, version, users: &users }.into());
            }
            _ => {}
        }
        let stored = self.store.subjects.entry(subject.to_owned()).or_default();
        stored.versions.retain_mut(|version| {
            version.deleted |= version.version == number;
            !permanent || version.version != number
        });
        if stored.versions.is_empty() {
            stored.settings = Default::default();
        }
        (self.parsed, self.ids) = Default::default();
        Ok(())
    }
}
