//! A subject's history: which version reads which, what changed between two, and when a field came and went.

use super::log::{LogEntry, LogEvent};
use super::{Refusal, Workspace};
use crate::case::Case;
use crate::changes::{ExplainedChange, Table};
use crate::compare::{Comparison, registry_answer, sample};
use crate::compat::{Side, Verdict};
use crate::error::Error;
use crate::limits::{FIELD_PATH_LENGTH, REPEATED_FIELDS};
use crate::schema::{Kind, Schema};
use hashbrown::HashSet;
use serde::Serialize;
use std::rc::Rc;
use tsify::Tsify;

#[derive(Serialize, Tsify)]
pub struct MatrixCell {
    pub verdict: Verdict,
    /// Whether a loss rests only on a guess that a field was renamed.
    pub guessed: bool,
    /// Whether the registry's own check passes.
    pub accepted: bool,
}

#[derive(Serialize, Tsify)]
pub struct FieldEvent {
    pub path: String,
    pub version: u32,
    /// Whether the field appeared or disappeared in that version.
    pub appeared: bool,
    pub summary: String,
    /// The proposal and the approval, or the registration or import.
    pub log: Vec<LogEntry>,
}

/// The paths of the fields called `wanted`, by name or by path. A record is not entered inside itself.
fn paths_of(schema: &Schema, wanted: &str) -> Vec<String> {
    let (mut waiting, mut seen, mut found) =
        (vec![(schema.root.node, String::new(), 0)], HashSet::new(), Vec::new());
    // Types that double at each level have too many paths to list, so further uses are bounded.
    let (mut around, mut repeated_fields) = (Vec::new(), 0);
    while let Some((id, path, depth)) = waiting.pop() {
        around.truncate(depth);
        match &schema.node(id).kind {
            Kind::Array(items) => waiting.push((items.node, path + "[]", depth)),
            Kind::Map(values) => waiting.push((values.node, path + "{}", depth)),
            Kind::Union(union) => {
                waiting.extend(union.branches.iter().rev().map(|branch| (branch.node, path.clone(), depth)))
            }
            Kind::Record(record) if path.len() < FIELD_PATH_LENGTH && !around.contains(&id) => {
                if !seen.insert(id) {
                    repeated_fields += record.fields.len();
                    if repeated_fields > REPEATED_FIELDS {
                        continue;
                    }
                }
                around.push(id);
                for field in record.fields.iter().rev() {
                    let path =
                        if path.is_empty() { field.name.clone() } else { format!("{path}.{}", field.name) };
                    found.extend((field.name == wanted || path == wanted).then(|| path.clone()));
                    waiting.push((field.of.node, path, depth + 1));
                }
            }
            _ => {}
        }
    }
    found
}

impl Workspace {
    /// One row for each of `readers`, with one cell for each of `writers`.
    pub fn matrix(
        &self,
        subject: &str,
        readers: &[u32],
        writers: &[u32],
    ) -> Result<Vec<Vec<MatrixCell>>, Error> {
        let cell = |reader: u32, writer: u32| {
            let (writer, reader) =
                (&self.numbered(subject, writer)?.schema, &self.numbered(subject, reader)?.schema);
            let comparison = Comparison::new(writer, reader)?;
            Ok(MatrixCell {
                verdict: comparison.verdict(),
                guessed: comparison.is_guess(),
                accepted: registry_answer(writer, reader).accepts,
            })
        };
        readers.iter().map(|&reader| writers.iter().map(|&writer| cell(reader, writer)).collect()).collect()
    }

    /// One cell of the matrix, for the Message view.
    pub fn case_of(&self, subject: &str, reader: u32, writer: u32) -> Result<Case, Error> {
        let (written, read) = (self.numbered(subject, writer)?, self.numbered(subject, reader)?);
        // A whole file opens at the message that fares worst.
        let worst = || {
            let comparison = Comparison::new(&written.schema, &read.schema).ok()?;
            comparison.findings().iter().find_map(|finding| comparison.rooted_at(finding))
        };
        let rooted = written.schema.is_whole_file().then(worst).flatten();
        let [written, read] = rooted.as_ref().map_or([&*written.schema, &*read.schema], <[_; 2]>::each_ref);
        let sample = sample(&Rc::new(written.with_one_root()), Default::default());
        let record = sample.ok().and_then(|json| crate::json::format(&json)).unwrap_or_default();
        let newer = (reader != writer).then_some(if reader > writer { Side::Reader } else { Side::Writer });
        Ok(Case { record, newer, ..Case::of(written, read) })
    }

    pub fn diff(&self, subject: &str, from: u32, to: u32) -> Result<Vec<ExplainedChange>, Error> {
        Table::between(&self.numbered(subject, from)?.schema, &self.numbered(subject, to)?.schema)
    }

    /// When did this field appear, and who allowed it?
    pub fn field_history(&self, subject: &str, field: &str) -> Result<Vec<FieldEvent>, Error> {
        let (mut events, mut before, mut previous) = (Vec::new(), Vec::new(), 0);
        for version in &self.store.subject(subject)?.versions {
            let now = paths_of(&self.stored(subject, version)?.schema, field);
            for (paths, others, appeared) in [(&now, &before, true), (&before, &now, false)] {
                events.extend(
                    paths
                        .iter()
                        .filter(|path| !others.contains(path))
                        .map(|path| self.field_event(subject, path, [previous, version.version], appeared)),
                );
            }
            (before, previous) = (now, version.version);
        }
        if events.is_empty() { Err(Refusal::NoField { subject, field }.into()) } else { Ok(events) }
    }

    /// The change came with `version`, or with one after `previous` that the workspace does not hold.
    fn field_event(
        &self,
        subject: &str,
        path: &str,
        [previous, version]: [u32; 2],
        appeared: bool,
    ) -> FieldEvent {
        let change = format!("`{path}` {}", if appeared { "appeared" } else { "was removed" });
        let gone = match version.saturating_sub(previous) {
            ..2 => None,
            2 => Some(format!("Version {} is", version - 1)),
            _ => Some(format!("Versions {} to {} are", previous + 1, version - 1)),
        };
        let (summary, log) = match gone {
            Some(gone) => (
                format!(
                    "{change} in version {version} or earlier. {gone} not in the workspace, so who allowed it is not known."
                ),
                Vec::new(),
            ),
            None => {
                let (how, log) = self.origin(subject, version);
                (format!("{change} in version {version}: {how}."), log)
            }
        };
        let log = log.into_iter().filter_map(|entry| entry.shown(Some(subject))).collect();
        FieldEvent { path: path.to_owned(), version, appeared, summary, log }
    }

    /// How a version came to be, and the entries that say so.
    fn origin(&self, subject: &str, version: u32) -> (String, Vec<&LogEntry>) {
        let log = &self.store.log;
        let is_own = |entry: &LogEntry| entry.subject.as_deref() == Some(subject);
        // A hard delete frees the number for another schema.
        let erased = Some(LogEvent::Deleted { version, permanent: true });
        let made =
            log.iter().rev().take_while(|entry| !is_own(entry) || entry.event != erased).find(|entry| {
                is_own(entry) && entry.version == Some(version)
                    || entry.imported(subject).is_some_and(|versions| versions.contains(&version))
            });
        let Some(made) = made else {
            return ("that version was imported, so who allowed it is not known".to_owned(), Vec::new());
        };
        let proposed = log.iter().find(|entry| entry.proposal.is_some() && entry.proposal == made.proposal);
        let (who, time) = (&made.who, made.readable_time());
        let how = match proposed {
            Some(LogEntry { who: author, why, .. }) => {
                format!("{author} proposed it (\"{why}\"), and {who} approved it at {time}")
            }
            None if is_own(made) => format!("{who} registered it at {time}, with no proposal"),
            None => format!("that version was imported by {who} at {time}, so who allowed it is not known"),
        };
        (how, proposed.into_iter().chain([made]).collect())
    }
}
