//! Reads pasted bytes with the schema that is said to have written them.

use super::framing::Header;
use super::{Codec, Explanation, Scratch, wire};
use crate::dialect::Dialect;
use crate::error::{Error, ErrorKind};
use crate::message::{Evidence, Fit, Framing, Spelling};
use crate::schema::Schema;
use crate::schema::tagged::{Model, TypeId};
use crate::text::shorten;

#[derive(Clone, Copy)]
pub struct Writer<'a> {
    pub model: &'a Model,
    /// `None` if the file has several messages, and none is chosen.
    pub root: Option<TypeId>,
    /// Whether the user has said which it is, so that a header cannot say otherwise.
    pub is_chosen: bool,
}

pub struct Reading {
    pub header: Header,
    pub id: TypeId,
    /// Short of the end if a line break follows the message.
    pub end: usize,
    /// The writer's own JSON, and how many fields it does not have.
    pub outcome: Result<(String, usize), Error>,
}

impl<'a> Writer<'a> {
    pub fn of(schema: &'a Schema, is_chosen: bool) -> Option<Self> {
        let root = Codec::of(schema)?.ok().filter(|_| schema.is_usable()).map(|codec| codec.id);
        Some(Self { model: schema.tagged.as_deref()?, root, is_chosen })
    }

    pub fn read(self, bytes: &[u8], framing: Option<Framing>) -> Result<Reading, Error> {
        let explained = |error: Error| {
            let usual = match error.kind {
                ErrorKind::Truncated => "The message is probably cut short, or is not Protobuf.",
                _ => "The message was probably written with another schema, or is not Protobuf.",
            };
            with_cause(bytes, error, Some(usual))
        };
        let header = Header::read(bytes, framing).map_err(explained)?;
        let id = header
            .type_in(self.model, self.root, self.is_chosen)
            .map_err(|error| with_cause(bytes, error, None))?;
        let read = |bytes: &[u8]| {
            let mut json = Vec::new();
            let unknown = Codec { model: self.model, id }.decode_into(
                bytes,
                header.length,
                &mut json,
                &mut Scratch::default(),
            )?;
            Ok((String::from_utf8(json).unwrap_or_default(), unknown))
        };
        let (end, outcome) = match read(bytes) {
            Ok(whole) => (bytes.len(), Ok(whole)),
            Err(error) => {
                let lines = [&b"\r\n"[..], b"\n"].into_iter().filter_map(|end| bytes.strip_suffix(end));
                let mut reads = lines
                    .filter(|line| line.len() > header.length)
                    .filter_map(|line| Some((line.len(), read(line).ok()?)));
                reads
                    .next()
                    .map_or_else(|| (bytes.len(), Err(explained(error))), |(end, whole)| (end, Ok(whole)))
            }
        };
        Ok(Reading { header, id, end, outcome })
    }
}

/// Adds the likely cause that the bytes show, or else `usual`.
fn with_cause(bytes: &[u8], error: Error, usual: Option<&str>) -> Error {
    let has_length = |length: u64, start: usize| {
        start as u64 + length == bytes.len() as u64 && length > 0 && Explanation::is_message(bytes, start)
    };
    let cause = match *bytes {
        _ if !matches!(error.kind, ErrorKind::Truncated | ErrorKind::Malformed) => return error,
        [0, a, b, c, d, ..] if has_length(u32::from_be_bytes([a, b, c, d]).into(), 5) => {
            "The first 5 bytes look like gRPC's prefix, which has the length of the rest. Leave them out."
        }
        [0, _, _, _, _, _, ..] if Explanation::is_message(bytes, 5) => {
            "After the first 5 bytes the rest reads as fields, so this may be a header with no message indexes. Leave those bytes out."
        }
        _ if wire::varint(bytes, 0)
            .is_ok_and(|(length, start)| length < 1 << 32 && has_length(length, start)) =>
        {
            "The bytes start with the length of the rest, as `writeDelimitedTo` puts it. Leave that out."
        }
        _ if crate::message::has_replacement(bytes) => {
            "The bytes were probably damaged on their way through a text encoding: `ef bf bd` is what replaces a byte that is not UTF-8. Capture the message as bytes."
        }
        [b'{' | b'[', ..]
            if std::str::from_utf8(bytes).is_ok_and(|text| crate::json::parse_document(text).is_ok()) =>
        {
            "These bytes are JSON text, not Protobuf binary."
        }
        [0, _, _, _, _, ref rest @ ..] if rest.windows(5).any(|it| it == &bytes[..5]) => {
            "The header comes again, so these are probably several messages. A message does not say where it ends, so give each as hex or base64 on a line of its own."
        }
        _ => match usual {
            Some(cause) => cause,
            None => return error,
        },
    };
    Error { message: format!("{error} {cause}"), ..error }
}

/// Very many byte strings are well formed, so only one whose every field the writer has counts as a record.
impl Evidence for Writer<'_> {
    fn fit(&self, spelling: &Spelling, framing: Option<Framing>) -> Fit {
        let Ok(Reading { header, outcome, .. }) = self.read(&spelling.bytes, framing) else {
            return Fit::default();
        };
        let is_whole = spelling.cut.is_none() && matches!(outcome, Ok((_, 0)));
        Fit {
            is_whole,
            is_one_record: is_whole,
            is_viable: outcome.err().is_none_or(|error| error.kind == ErrorKind::Truncated),
            has_header: header.frame.framing.is_believable(&header.frame.id),
        }
    }

    fn preview(&self, spelling: &Spelling, framing: Option<Framing>, _: Dialect) -> Option<String> {
        let (json, _) =
            self.read(&spelling.bytes, framing).ok()?.outcome.ok().filter(|_| spelling.cut.is_none())?;
        Some(shorten(&json, 160).into_owned())
    }

    fn takes_json(&self, json: &str) -> bool {
        self.root.is_some_and(|id| Codec { model: self.model, id }.encode(json).is_ok())
    }
}
