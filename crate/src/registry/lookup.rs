//! Finds the schema that wrote a pasted message, by the id, GUID or fingerprint in its header.

use super::{Refusal, Workspace};
use crate::case::Case;
use crate::error::Error;
use crate::message::{Entry, Framing, Judge};
use serde::Serialize;
use tsify::Tsify;

const FRAMINGS: [Framing; 4] =
    [Framing::SingleObject, Framing::ConfluentGuid, Framing::Confluent, Framing::ApicurioLong];

#[derive(Serialize, Tsify)]
pub struct WriterMatch {
    pub subject: String,
    pub version: u32,
    pub id: u32,
    /// The message with this schema as its writer.
    pub case: Case,
}

fn unplaced(error: Error) -> Error {
    Error { span: None, ..error }
}

impl Workspace {
    /// Several match when subjects share a schema, or when contexts use the same id.
    pub fn writers_of(&self, paste: &str) -> Result<Vec<WriterMatch>, Error> {
        let entries = Judge { whole: paste, writer: None, notation: None, framing: None }
            .paste()
            .map_err(unplaced)?
            .entries;
        if let (None, Some(Err(error))) = (entries.iter().find_map(Entry::read), &entries[0].message) {
            return Err(unplaced(error.clone()));
        }
        let headers: Vec<(Framing, String)> = entries
            .iter()
            .find_map(Entry::read)
            .into_iter()
            .flat_map(|message| {
                FRAMINGS
                    .iter()
                    .filter_map(|&framing| Some((framing, framing.header(&message.spelling.bytes)?.1)))
            })
            .collect();
        for (framing, id) in &headers {
            let found = self.store.versions().filter_map(|(subject, version)| {
                let parsed = || self.stored(subject, version).ok();
                let own = match framing {
                    Framing::SingleObject => framing.id_of(&parsed()?.schema)?,
                    Framing::ConfluentGuid => match &version.guid {
                        Some(given) => given.to_lowercase(),
                        None => uuid::Uuid::from_bytes(parsed().filter(|it| it.schema.is_avro())?.guid())
                            .to_string(),
                    },
                    _ => version.id.to_string(),
                };
                let parsed = (own == *id).then(parsed)??;
                let case = Case {
                    reader: String::new(),
                    bytes: paste.to_owned(),
                    framing: Some(*framing),
                    ..Case::of(&parsed.schema, &parsed.schema)
                };
                // Protobuf's header says which of the file's messages it is.
                let case = if parsed.schema.is_avro() {
                    case
                } else {
                    Case { root: None, reader_root: None, ..case }
                };
                Some(WriterMatch {
                    subject: subject.to_owned(),
                    version: version.version,
                    id: version.id,
                    case,
                })
            });
            let found: Vec<WriterMatch> = found.take(crate::limits::LISTED_SCHEMAS).collect();
            if !found.is_empty() {
                return Ok(found);
            }
        }
        let named = headers.iter().find(|(_, id)| id != "0");
        Err(named
            .map_or(Refusal::NoHeader, |(framing, id)| Refusal::UnknownHeader { framing: *framing, id })
            .into())
    }
}
