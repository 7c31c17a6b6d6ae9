//! The headers that serializers put before a record to say which schema wrote it.

use super::glue;
use crate::error::{Error, ErrorKind};
use crate::schema::{Kind, Schema};
use crate::wire::{Input, write_bytes};
use serde::{Deserialize, Serialize};
use tsify::Tsify;
use uuid::Uuid;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum Framing {
    Bare,
    SingleObject,
    Confluent,
    ConfluentGuid,
    /// A 4-byte id, which looks exactly like Confluent's.
    Apicurio,
    /// An 8-byte id.
    ApicurioLong,
    Glue,
    GlueZlib,
    /// The preamble of the early Azure Schema Registry serializers.
    Azure,
}

/// A header, read. `body` is the record itself when the message does not hold it as plain Avro binary.
#[derive(Clone, Debug)]
pub struct Frame {
    pub framing: Framing,
    pub header_length: usize,
    /// A number, a UUID or a fingerprint.
    pub id: String,
    pub body: Option<Result<Vec<u8>, Error>>,
}

pub struct HeaderPart {
    pub length: usize,
    pub role: &'static str,
    pub value: String,
}

impl Framing {
    const ALL: [Self; 9] = [
        Self::Bare,
        Self::SingleObject,
        Self::Azure,
        Self::Confluent,
        Self::Apicurio,
        Self::ConfluentGuid,
        Self::ApicurioLong,
        Self::Glue,
        Self::GlueZlib,
    ];

    /// Those that can be told apart, the bare one first.
    pub fn detected(schema: &Schema) -> impl Iterator<Item = Self> {
        Self::ALL
            .into_iter()
            .filter(|&framing| framing != Self::Apicurio || Self::Confluent.omits_length(schema))
    }

    /// Whether a header with this id is unlikely to be there by chance. Registries count ids from 1, and none
    /// has reached sixteen million. Any 16 bytes could be a GUID.
    pub fn is_believable(self, id: &str) -> bool {
        match self {
            Self::Confluent | Self::Apicurio | Self::ApicurioLong => {
                id.parse().is_ok_and(|id: u64| (1..1 << 24).contains(&id))
            }
            Self::Bare | Self::ConfluentGuid => false,
            _ => true,
        }
    }

    /// The believable header that `message` starts with, and its id, going by no schema.
    pub fn apparent(message: &[u8]) -> Option<(Self, String)> {
        let headers = Self::ALL.into_iter().filter_map(|framing| Some((framing, framing.header(message)?.1)));
        headers.into_iter().find(|(framing, id)| framing.is_believable(id))
    }

    /// Whether `bytes` could be a believable header of this framing that was cut short.
    pub fn may_start(self, bytes: &[u8], schema: &Schema) -> bool {
        let (magic, length, _) = self.layout();
        let (start, id) = bytes.split_at(magic.len().min(bytes.len()));
        let is_likely = || match self {
            Self::Confluent | Self::Apicurio | Self::ApicurioLong => {
                id.iter().take(length - 3).all(|&byte| byte == 0)
            }
            Self::ConfluentGuid => crate::confluent::guid(schema).starts_with(id),
            Self::Azure => id.iter().all(u8::is_ascii_hexdigit),
            _ => true,
        };
        !bytes.is_empty() && id.len() < length && magic.starts_with(start) && is_likely()
    }

    /// The fixed bytes, then the length of the id and what it is called.
    fn layout(self) -> (&'static [u8], usize, &'static str) {
        match self {
            Self::Bare => (&[], 0, ""),
            Self::SingleObject => (&[0xc3, 0x01], 8, "fingerprint"),
            Self::Confluent | Self::Apicurio => (&[0], 4, "schema id"),
            Self::ConfluentGuid => (&[1], 16, "schema GUID"),
            Self::ApicurioLong => (&[0], 8, "schema id"),
            Self::Glue => (&[3, 0], 16, "schema version"),
            Self::GlueZlib => (&[3, 5], 16, "schema version"),
            Self::Azure => (&[0; 4], 32, "schema id"),
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Bare => "bare Avro",
            Self::SingleObject => "single-object encoding",
            Self::Confluent => "Confluent",
            Self::ConfluentGuid => "Confluent GUID",
            Self::Apicurio => "Apicurio",
            Self::ApicurioLong => "Apicurio 8-byte id",
            Self::Glue => "AWS Glue",
            Self::GlueZlib => "AWS Glue with zlib",
            Self::Azure => "Azure",
        }
    }

    /// The id that `schema` itself determines, for the framings that have one.
    pub fn id_of(self, schema: &Schema) -> Option<String> {
        match self {
            _ if !schema.is_avro() => None,
            Self::SingleObject => Some(hex::encode(schema.crc64())),
            Self::ConfluentGuid => Some(Uuid::from_bytes(crate::confluent::guid(schema)).to_string()),
            _ => None,
        }
    }

    /// Confluent's serializer writes a top-level `bytes` with no length.
    fn omits_length(self, schema: &Schema) -> bool {
        matches!(self, Self::Confluent | Self::ConfluentGuid)
            && matches!(schema.node(schema.root.node).kind, Kind::Bytes)
    }

    /// The header's length and id, if `message` starts with this framing's header.
    pub fn header(self, message: &[u8]) -> Option<(usize, String)> {
        let (magic, length, _) = self.layout();
        let id = message.strip_prefix(magic)?.get(..length)?;
        let id = match self {
            Self::Bare | Self::SingleObject => hex::encode(id),
            Self::Azure => {
                std::str::from_utf8(id).ok().filter(|_| id.iter().all(u8::is_ascii_hexdigit))?.to_owned()
            }
            _ if length == 16 => Uuid::from_slice(id).ok()?.to_string(),
            _ => id.iter().fold(0u64, |value, &byte| value << 8 | u64::from(byte)).to_string(),
        };
        Some((magic.len() + length, id))
    }

    pub fn read(self, message: &[u8], schema: &Schema) -> Option<Frame> {
        let (header_length, id) = self.header(message)?;
        let rest = &message[header_length..];
        let body = if self == Self::GlueZlib {
            Some(glue::inflate(rest))
        } else {
            self.omits_length(schema).then(|| {
                let mut body = Vec::new();
                write_bytes(&mut body, rest);
                Ok(body)
            })
        };
        Some(Frame { framing: self, header_length, id, body })
    }
}

/// Puts a header before a record. `id` may be left out where the schema determines it.
pub fn frame(record: &[u8], schema: &Schema, framing: Framing, id: Option<&str>) -> Result<Vec<u8>, Error> {
    let (magic, length, called) = framing.layout();
    let given =
        id.map(str::trim).filter(|id| !id.is_empty() && framing != Framing::SingleObject).map(str::to_owned);
    let id = given.or_else(|| framing.id_of(schema)).unwrap_or_default();
    let (id_bytes, form) = match framing {
        Framing::Bare | Framing::SingleObject => {
            (Some(hex::decode(id).unwrap_or_default()).map(|id| id[..length.min(id.len())].to_vec()), "")
        }
        Framing::Azure => {
            (Uuid::try_parse(&id).ok().map(|uuid| hex::encode(uuid).into_bytes()), "32 hex digits")
        }
        _ if length == 16 => (Uuid::try_parse(&id).ok().map(|uuid| uuid.as_bytes().to_vec()), "a UUID"),
        _ => {
            let number = id.parse::<u64>().ok().filter(|number| number >> (8 * length - 1) == 0);
            (
                number.map(|number| number.to_be_bytes()[8 - length..].to_vec()),
                "a whole number that fits the header",
            )
        }
    };
    let id_bytes = id_bytes.ok_or_else(|| {
        Error::new(ErrorKind::Usage, format!("{} framing needs a {called}: {form}.", framing.name()))
    })?;
    let body = match framing {
        Framing::GlueZlib => &glue::deflate(record)?,
        _ if framing.omits_length(schema) => Input::new(record).sized().unwrap_or(record),
        _ => record,
    };
    Ok([magic, &id_bytes, body].concat())
}

impl Frame {
    pub fn parts(&self) -> Vec<HeaderPart> {
        let (magic, length, called) = self.framing.layout();
        let part = |length, role, value: &str| HeaderPart { length, role, value: value.to_owned() };
        let mut parts = match magic {
            [] => return Vec::new(),
            [3, 5] => vec![part(1, "header version", "3 (AWS Glue)"), part(1, "compression", "5 (zlib)")],
            [3, _] => vec![part(1, "header version", "3 (AWS Glue)"), part(1, "compression", "0 (none)")],
            _ => vec![part(
                magic.len(),
                if magic.len() == 1 { "magic byte" } else { "marker" },
                self.framing.name(),
            )],
        };
        parts.push(part(length, called, &self.id));
        parts
    }

    /// `matches` says whether the id is the writer schema's own, where that can be known.
    pub fn describe(&self, matches: Option<bool>, is_reversed: bool) -> String {
        let Self { header_length: length, id, .. } = self;
        let agreement = match matches {
            _ if is_reversed => "with its bytes reversed matches",
            Some(true) => "matches",
            _ => "does not match",
        };
        let header = match self.framing {
            Framing::Bare => return "This is bare Avro, with no header.".to_owned(),
            Framing::SingleObject => format!(
                "This is single-object encoding: marker c3 01, then the 8-byte fingerprint {id}, which {agreement} the writer schema"
            ),
            Framing::Confluent => format!(
                "The first 5 bytes are a Confluent header (magic byte 0, schema id {id}), as Apicurio 3 also writes"
            ),
            Framing::Apicurio | Framing::ApicurioLong => {
                format!("The first {length} bytes are an Apicurio header (magic byte 0, schema id {id})")
            }
            Framing::ConfluentGuid => format!(
                "The first 17 bytes are a Confluent header (magic byte 1, GUID {id}, which {agreement} the writer schema)"
            ),
            Framing::Glue => format!(
                "The first 18 bytes are an AWS Glue header (version 3, no compression, schema version {id})"
            ),
            Framing::Azure => format!(
                "The first 36 bytes are Azure's older preamble (four zero bytes, then the schema id {id} as 32 hex characters)"
            ),
            Framing::GlueZlib => {
                return format!(
                    "The first 18 bytes are an AWS Glue header (version 3, compression 5 for zlib, schema version {id}); the body is inflated before decoding."
                );
            }
        };
        format!("{header}; the record starts at offset {length}.")
    }
}
