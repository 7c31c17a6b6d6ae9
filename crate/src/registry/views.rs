//! A workspace as the Registry view and the command show it.

use super::settings::{DEFAULT_CONTEXT, Flavour, GLOBAL_CONTEXT, InForce, split};
use super::store::{Consumer, Reference, Settings, Status};
use super::{LogEntry, Workspace};
use crate::error::Error;
use serde::Serialize;
use std::collections::BTreeSet;
use tsify::Tsify;

#[derive(Serialize, Tsify)]
pub struct Overview {
    pub flavour: Flavour,
    /// The registry, each named context, and last `:.__GLOBAL:`, on which they all fall back.
    pub scopes: Vec<Scope>,
    pub subjects: Vec<SubjectLine>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Scope {
    pub scope: String,
    pub settings: Settings,
    pub in_force: InForce,
}

#[derive(Serialize, Tsify)]
pub struct SubjectLine {
    pub name: String,
    pub latest: Option<u32>,
    pub pending: usize,
}

#[derive(Serialize, Tsify)]
pub struct SubjectView {
    pub scope: Scope,
    pub owner: Option<String>,
    pub versions: Vec<VersionView>,
    pub consumers: Vec<ConsumerView>,
    pub proposals: Vec<ProposalView>,
    /// The latest version's text, to start a change from.
    pub schema: String,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct VersionView {
    pub version: u32,
    pub id: u32,
    pub deleted: bool,
    pub references: Vec<Reference>,
    pub used_by: Vec<String>,
}

#[derive(Serialize, Tsify)]
pub struct ConsumerView {
    pub name: String,
    /// With neither a version nor a schema, it uses the latest version.
    pub version: Option<u32>,
    pub schema: Option<String>,
    pub references: Vec<Reference>,
    /// How it fares with the latest version's data.
    pub verdict: Option<crate::compat::Verdict>,
    /// Whether a loss rests only on a guess that a field was renamed.
    pub guessed: bool,
}

#[derive(Serialize, Tsify)]
pub struct ProposalView {
    pub id: u32,
    pub status: Status,
    pub author: String,
    pub reason: String,
    pub schema: String,
    pub references: Vec<Reference>,
    /// The log's last word on it.
    pub outcome: String,
}

impl Workspace {
    fn scope(&self, scope: String, settings: Settings) -> Scope {
        Scope { in_force: self.store.in_force(&scope), scope, settings }
    }

    pub fn overview(&self) -> Overview {
        let store = &self.store;
        let used =
            store.subjects.keys().map(|name| split(name).0).filter(|context| *context != DEFAULT_CONTEXT);
        let contexts: BTreeSet<&str> = used.chain(store.contexts.keys().map(String::as_str)).collect();
        let named = contexts.into_iter().filter(|name| *name != GLOBAL_CONTEXT);
        let contexts = named.chain([GLOBAL_CONTEXT]).map(|name| {
            self.scope(format!(":{name}:"), store.contexts.get(name).copied().unwrap_or_default())
        });
        let pending: Vec<&str> = store
            .proposals
            .iter()
            .filter(|proposal| proposal.status == Status::Pending)
            .map(|proposal| proposal.subject.as_str())
            .collect();
        let subjects = store.subjects.iter().map(|(name, subject)| SubjectLine {
            name: name.clone(),
            latest: subject.latest().map(|latest| latest.version),
            pending: pending.iter().filter(|other| *other == name).count(),
        });
        Overview {
            flavour: store.flavour,
            scopes: std::iter::once(self.scope(String::new(), store.settings)).chain(contexts).collect(),
            subjects: subjects.collect(),
        }
    }

    pub fn subject(&self, name: &str) -> Result<SubjectView, Error> {
        let subject = self.store.subject(name)?;
        let users = self.users(name, false);
        let versions = subject.versions.iter().map(|version| VersionView {
            version: version.version,
            id: version.id,
            deleted: version.deleted,
            references: version.references.clone(),
            used_by: users
                .iter()
                .filter(|(used, _)| *used == version.version)
                .map(|(_, user)| user.clone())
                .collect(),
        });
        let latest = subject.latest().and_then(|latest| self.stored(name, latest).ok());
        let consumers = subject.consumers.iter().map(|(consumer, reads)| {
            let (version, schema, reader) = match reads {
                Consumer::Schema { schema, references } => {
                    (None, Some(schema.0.clone()), self.load(name, &schema.0, references).ok())
                }
                Consumer::Version { version } => (Some(*version), None, self.numbered(name, *version).ok()),
                Consumer::Latest => (None, None, latest.clone()),
            };
            let comparison = latest.as_ref().zip(reader).and_then(|(writer, reader)| {
                crate::compare::Comparison::new(&writer.schema, &reader.schema).ok()
            });
            ConsumerView {
                name: consumer.clone(),
                version,
                schema,
                references: if let Consumer::Schema { references, .. } = reads {
                    references.clone()
                } else {
                    Vec::new()
                },
                guessed: comparison.as_ref().is_some_and(|comparison| comparison.is_guess()),
                verdict: comparison.map(|comparison| comparison.verdict()),
            }
        });
        let proposals =
            self.store.proposals.iter().filter(|proposal| proposal.subject == name).map(|proposal| {
                ProposalView {
                    id: proposal.id,
                    status: proposal.status,
                    author: proposal.author.clone(),
                    reason: proposal.reason.clone(),
                    schema: proposal.schema.0.clone(),
                    references: proposal.references.clone(),
                    outcome: self
                        .store
                        .log
                        .iter()
                        .rfind(|entry| entry.proposal == Some(proposal.id))
                        .map(|entry| entry.what.clone())
                        .unwrap_or_default(),
                }
            });
        Ok(SubjectView {
            scope: self.scope(name.to_owned(), subject.settings),
            owner: subject.owner.clone(),
            versions: versions.collect(),
            consumers: consumers.collect(),
            proposals: proposals.collect(),
            schema: subject.latest().map(|latest| latest.schema.0.clone()).unwrap_or_default(),
        })
    }

    /// Oldest first.
    pub fn entries(&self, subject: Option<&str>) -> Vec<LogEntry> {
        self.store.log.iter().filter_map(|entry| entry.shown(subject)).collect()
    }
}
