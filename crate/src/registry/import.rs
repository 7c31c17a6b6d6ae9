//! Brings in schema files, and what a registry answers to `GET /schemas`, `/config` and `/mode`.

use super::log::LogEvent;
use super::settings::{Level, Mode, checked_name, split};
use super::store::{Reference, Text, Version};
use super::{Outcome, Refusal, Stamp, Workspace};
use crate::check::spelt;
use crate::error::Error;
use crate::limits::{SCHEMA_SIZE, WORKSPACE_SIZE};
use crate::syntax::proto::{is_proto, tokens};
use crate::text::count;
use hashbrown::HashMap;
use serde::Deserialize;
use serde_json::Value;
use tsify::Tsify;

/// Where a registry cuts its reply, without saying so.
const REPLY_LIMIT: usize = 1000;

#[derive(Clone, Deserialize, Tsify)]
#[serde(deny_unknown_fields)]
pub struct ImportFile {
    /// Its path, which says which files are near each other.
    pub name: String,
    pub text: String,
    /// For a `/config` or `/mode` reply: the subject or context that it is about, if not the registry.
    #[serde(default)]
    pub scope: String,
    /// Tells apart files that were chosen together, where their folders are not known.
    #[serde(default)]
    pub batch: u32,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Entry {
    subject: String,
    version: u32,
    id: u32,
    guid: Option<String>,
    schema: String,
    schema_type: Option<String>,
    #[serde(default)]
    references: Vec<Reference>,
    #[serde(default)]
    deleted: bool,
}

impl Entry {
    fn other_language(&self) -> Option<&str> {
        self.schema_type.as_deref().filter(|kind| !["AVRO", "PROTOBUF"].contains(kind))
    }
}

#[derive(Deserialize)]
struct SettingsReply {
    #[serde(alias = "compatibilityLevel")]
    compatibility: Option<Level>,
    mode: Option<Mode>,
}

enum Content {
    Entries(Vec<Entry>),
    Settings(SettingsReply),
    Schema,
}

fn content(file: &ImportFile) -> Result<Content, Error> {
    let text = file.text.trim_start_matches('\u{feff}');
    let refuse =
        |why: serde_json::Error| Error::from(Refusal::UnreadableImport { file: &file.name, why: &why });
    let is_entry = |value: &Value| value.get("subject").is_some() && value.get("schema").is_some();
    Ok(match serde_json::from_str::<Value>(text) {
        _ if text.trim().is_empty() => return Err(Refusal::EmptyImport(&file.name).into()),
        Ok(Value::Array(items)) if items.is_empty() => {
            return Err(Refusal::EmptyList(&file.name).into());
        }
        Ok(Value::Array(items)) if items.first().is_some_and(is_entry) => {
            Content::Entries(serde_json::from_str(text).map_err(refuse)?)
        }
        Ok(value) if is_entry(&value) => Content::Entries(vec![serde_json::from_str(text).map_err(refuse)?]),
        Ok(Value::Object(members)) if members.contains_key("error_code") => {
            return Err(Refusal::ImportedError { file: &file.name, text: text.trim() }.into());
        }
        Ok(Value::Object(members))
            if !members.contains_key("type")
                && ["compatibilityLevel", "compatibility", "mode"]
                    .iter()
                    .any(|key| members.contains_key(*key)) =>
        {
            Content::Settings(serde_json::from_str(text).map_err(refuse)?)
        }
        Err(error) if text.trim_start().starts_with('[') && text.contains("\"subject\"") => {
            return Err(refuse(error));
        }
        _ => Content::Schema,
    })
}

impl Workspace {
    /// Works on a copy, so that a failure changes nothing.
    pub(super) fn import(
        &mut self,
        files: &[ImportFile],
        level: Option<Level>,
        mode: Option<Mode>,
        stamp: &Stamp,
    ) -> Result<Outcome, Error> {
        WORKSPACE_SIZE.check(files.iter().map(|file| file.text.len()).sum())?;
        let mut next = Self { store: self.store.clone(), ..Self::default() };
        let (mut notes, mut schemas, mut has_entries, mut known_entries) = (Vec::new(), Vec::new(), false, 0);
        let mut replies = vec![("", SettingsReply { compatibility: level, mode })];
        for file in files {
            match content(file)? {
                Content::Schema => schemas.push(file),
                Content::Settings(reply) => replies.push((&file.scope, reply)),
                Content::Entries(entries) => {
                    has_entries = true;
                    known_entries += entries.iter().filter(|entry| entry.other_language().is_none()).count();
                    next.import_entries(&file.name, entries, &mut notes)?;
                }
            }
        }
        let (protos, avro): (Vec<_>, Vec<_>) = schemas.iter().partition(|file| is_proto(&file.text));
        let (mut taken, mut skipped) = next.import_schemas(&avro, &mut notes);
        taken += next.import_protos(&protos, &mut notes, &mut skipped);
        notes.splice(..0, skipped.iter().cloned());
        if (has_entries || !schemas.is_empty()) && known_entries == 0 && taken == 0 {
            return Err(Refusal::NothingImported(&notes).into());
        }
        let mut remarks = Vec::new();
        for (scope, reply) in replies {
            let settings = next.store.settings_mut(scope)?;
            let changes = [
                settings.level.map(spelt).zip(reply.compatibility.map(spelt)),
                settings.mode.map(spelt).zip(reply.mode.map(spelt)),
            ];
            for (from, to) in changes.into_iter().flatten().filter(|(from, to)| from != to) {
                let whose = if scope.is_empty() { "The registry".to_owned() } else { format!("`{scope}`") };
                remarks.push(format!("{whose} went from {from} to {to}."));
            }
            (settings.level, settings.mode) =
                (reply.compatibility.or(settings.level), reply.mode.or(settings.mode));
        }
        if has_entries && (next.store.settings.level.is_none() || next.store.settings.mode.is_none()) {
            return Err(Refusal::ImportWithoutSettings.into());
        }
        if has_entries {
            notes.push("The list does not say which subjects or contexts have a level or mode of their own. Set those that do.".to_owned());
        }
        let added = next.store.added_since(&self.store);
        // A first import is a history that has happened, and there is nothing yet for it to break.
        let harms: Vec<String> = match self.store.subjects.is_empty() {
            true => Vec::new(),
            false => added.iter().flat_map(|each| next.harms_of(each)).collect(),
        };
        let harmful = harms.len();
        if harmful > 0 {
            remarks.push(format!("{} would not pass the checks.", count(harmful, "version")));
        }
        notes.splice(..0, harms);
        let versions = added.iter().map(|each| each.versions.len()).sum();
        let subjects = next.store.subjects.len() - self.store.subjects.len();
        let logged = next.log(stamp, "", LogEvent::Imported { versions, subjects, added }, &remarks);
        let outcome = Outcome { notes, skipped: skipped.len(), harmful, ..logged };
        // Laying schemas out makes them longer, and a workspace past the limit could not be opened again.
        WORKSPACE_SIZE.check(next.text().len())?;
        *self = next;
        Ok(outcome)
    }

    /// Keeps the registry's own ids and version numbers, and checks nothing that the registry let in.
    fn import_entries(
        &mut self,
        file: &str,
        entries: Vec<Entry>,
        notes: &mut Vec<String>,
    ) -> Result<(), Error> {
        if entries.len() == REPLY_LIMIT {
            notes.push(format!("{file} has exactly 1,000 entries, which is where a registry cuts its reply. Fetch the rest with `?offset=1000`, and import that too."));
        }
        let mut ids: HashMap<(String, u32), (String, u32)> = self
            .store
            .versions()
            .map(|(name, version)| {
                ((split(name).0.to_owned(), version.id), (name.to_owned(), version.version))
            })
            .collect();
        let (mut added, mut clashes, mut skipped) = (Vec::new(), Vec::new(), hashbrown::HashSet::new());
        for entry in entries {
            let language = entry.other_language().map(str::to_owned);
            let Entry { subject, version, id, guid, schema, references, deleted, .. } = entry;
            if let Some(kind) = language {
                notes.extend(
                    skipped
                        .insert(subject.clone())
                        .then(|| format!("Skipped `{subject}`, which is {kind}, not Avro or Protobuf.")),
                );
                continue;
            }
            let subject = checked_name(&subject)?;
            // One line, as the registry gives it, would make every diff of the workspace one line too.
            let schema = Text(
                (!is_proto(&schema))
                    .then(|| crate::json::format(&schema))
                    .flatten()
                    .filter(|text| text.len() <= SCHEMA_SIZE.max)
                    .unwrap_or(schema),
            );
            if let Some(known) = self.store.subjects.get(&subject).and_then(|known| known.version(version)) {
                if known.id != id
                    || !tokens(&known.schema.0).map(|it| it.1).eq(tokens(&schema.0).map(|it| it.1))
                {
                    return Err(Refusal::OtherVersion { subject: &subject, version }.into());
                }
                continue;
            }
            let first =
                ids.entry((split(&subject).0.to_owned(), id)).or_insert_with(|| (subject.clone(), version));
            clashes.extend(
                (*first != (subject.clone(), version))
                    .then(|| (id, first.clone(), (subject.clone(), version))),
            );
            self.add_version(&subject, Version { version, id, guid, deleted, references, schema });
            added.push((subject, version));
        }
        let guid = |(subject, version): &(String, u32)| {
            self.numbered(subject, *version).map(|parsed| parsed.guid()).ok()
        };
        if let Some((id, (holder, _), _)) = clashes
            .iter()
            .find(|(_, first, second)| guid(first).zip(guid(second)).is_some_and(|(a, b)| a != b))
        {
            return Err(Refusal::IdTaken { id: *id, holder }.into());
        }
        notes.extend(
            added
                .iter()
                .filter_map(|(subject, version)| self.numbered(subject, *version).err())
                .map(|error| format!("Kept, but not usable yet. {error}")),
        );
        Ok(())
    }
}
