//! A container file's header: the magic, the metadata and the sync marker.

use super::Codec;
use crate::error::{Error, ErrorKind};
use crate::schema::Schema;
use crate::text::Span;
use crate::wire::{Input, WireFault, write_bytes, write_long};
use std::rc::Rc;

pub const MAGIC: &[u8; 4] = b"Obj\x01";

pub struct Header {
    pub schema: Rc<Schema>,
    pub codec: Codec,
    pub metadata: Vec<(String, Vec<u8>)>,
    pub sync: [u8; 16],
    /// All that comes before the marker.
    pub bytes: Vec<u8>,
}

fn not_avro(start: &[u8]) -> Error {
    let what = match start.strip_prefix(b"\xef\xbb\xbf").unwrap_or(start).trim_ascii_start() {
        _ if start.is_empty() => "This file is empty",
        [b'P', b'A', b'R', b'1' | b'E', ..] => "This is a Parquet file",
        [b'O', b'R', b'C', ..] => "This is an ORC file",
        [b'A', b'R', b'R', b'O', b'W', ..] => "This is an Arrow file",
        [0x1f, 0x8b, ..] => "This is a gzip file (decompress it first)",
        [0x28, 0xb5, 0x2f, 0xfd, ..] => "This is a Zstandard file (decompress it first)",
        [b'P', b'K', 3, 4, ..] => "This is a zip archive (unpack it first)",
        [b'{' | b'[' | b'"', ..] => "This is JSON text",
        [0xc3, 0x01, ..] => "This looks like one message in single-object encoding",
        [0, 0, ..] => "This looks like one message with a Confluent header",
        _ => "This file does not start with `Obj` and the byte 1, so it may be a bare message",
    };
    Error::new(ErrorKind::Malformed, format!("{what}, not an Avro container file.")).at(Span::default())
}

fn metadata(input: &mut Input) -> Result<Vec<(String, Vec<u8>)>, WireFault> {
    let mut entries = Vec::new();
    loop {
        let count = input.long()?;
        if count == 0 {
            return Ok(entries);
        }
        if count < 0 {
            input.length()?;
        }
        for _ in 0..count.unsigned_abs() {
            entries.push((String::from_utf8_lossy(input.sized()?).into_owned(), input.sized()?.to_vec()));
        }
    }
}

impl Header {
    /// `None` if more bytes are needed, which is an error once the input has `ended`.
    pub fn read(bytes: &[u8], ended: bool) -> Result<Option<Self>, Error> {
        if bytes.len() < 8 && !ended {
            return Ok(None);
        }
        if !bytes.starts_with(MAGIC) {
            return Err(not_avro(bytes));
        }
        let mut input = Input { bytes, at: MAGIC.len() };
        let damaged = |why: &str, at: usize| {
            Error::new(ErrorKind::Malformed, format!("The file's header {why}, so no record can be read."))
                .at(Span::new(at, at))
        };
        let (metadata, sync) = match metadata(&mut input).and_then(|metadata| Ok((metadata, input.array()?)))
        {
            Ok(parts) => parts,
            Err(WireFault::Truncated { needed }) if !ended => {
                return crate::limits::MESSAGE_SIZE
                    .check((needed + input.at as u64).try_into().unwrap_or(usize::MAX))
                    .map(|()| None);
            }
            Err(WireFault::Truncated { .. }) => {
                return Err(damaged(&format!("is cut short at offset {}", bytes.len()), bytes.len()));
            }
            Err(_) => return Err(damaged(&format!("is damaged at offset {}", input.at), input.at)),
        };
        let entry = |key: &str| {
            metadata.iter().rfind(|(name, _)| name == key).map(|(_, value)| String::from_utf8_lossy(value))
        };
        let text = entry("avro.schema").ok_or_else(|| damaged("has no `avro.schema`", MAGIC.len()))?;
        let schema = Schema::parse_lenient(&text, &[])
            .map_err(|error| Error::new(error.kind, format!("The file's schema is not valid. {error}")))?;
        let codec = Codec::for_reading(entry("avro.codec").as_deref().unwrap_or("null"))?;
        let bytes = bytes[..input.at - sync.len()].to_vec();
        Ok(Some(Self { schema: Rc::new(schema), codec, metadata, sync, bytes }))
    }

    pub fn write(out: &mut Vec<u8>, schema: &str, codec: Codec, sync: &[u8; 16]) {
        out.extend_from_slice(MAGIC);
        write_long(out, 2);
        for text in ["avro.schema", schema, "avro.codec", codec.name()] {
            write_bytes(out, text.as_bytes());
        }
        out.push(0);
        out.extend_from_slice(sync);
    }
}
