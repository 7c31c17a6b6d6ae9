//! Confluent's header for Protobuf: the usual one, then the way to the message's type within its file. No bare
//! message starts with a byte below 8, which would be field 0, so a header is never in doubt.

use super::Codec;
use crate::error::{Error, ErrorKind, Remedy};
use crate::limits::PROTOBUF_DEPTH;
use crate::message::{Frame, Framing, HeaderPart};
use crate::schema::Schema;
use crate::schema::tagged::{Model, TypeId};
use crate::text::Span;
use crate::wire::{Input, write_long};

const FRAMINGS: [Framing; 2] = [Framing::Confluent, Framing::ConfluentGuid];

pub struct Header {
    pub frame: Frame,
    /// Among the file's messages, then among those inside that one, and so on. None for a bare message.
    pub indexes: Vec<usize>,
    /// Where the message starts.
    pub length: usize,
}

fn unread(framing: Framing) -> Error {
    Error::new(
        ErrorKind::Usage,
        format!("For Protobuf only Confluent's headers are known here, and not {} framing.", framing.name()),
    )
}

/// The messages directly inside `parent`. Confluent's libraries differ on whether a map's entries count.
fn messages_in(model: &Model, parent: Option<TypeId>, with_entries: bool) -> impl Iterator<Item = TypeId> {
    let own = (0..).zip(&model.types).take_while(|(_, it)| it.span.file == 0 && !it.is_builtin);
    own.filter(move |(_, it)| it.parent == parent && !it.is_enum && (with_entries || !it.is_entry))
        .map(|(id, _)| id)
}

impl Header {
    pub fn read(bytes: &[u8], given: Option<Framing>) -> Result<Self, Error> {
        let detected = || match bytes.first() {
            Some(&magic @ ..2) => FRAMINGS[usize::from(magic)],
            _ => Framing::apparent(bytes)
                .map(|(framing, _)| framing)
                .filter(|_| bytes[0] < 8)
                .unwrap_or(Framing::Bare),
        };
        let framing = given.unwrap_or_else(detected);
        if framing != Framing::Bare && !FRAMINGS.contains(&framing) {
            return Err(unread(framing));
        }
        let refusal = |at, message: &str| {
            let kind = if at == bytes.len() { ErrorKind::Truncated } else { ErrorKind::Malformed };
            Error::new(kind, message).at(Span::new(at, at))
        };
        let (header_length, id) = framing
            .header(bytes)
            .ok_or_else(|| refusal(0, "These bytes do not start with a whole Confluent header."))?;
        let mut input = Input { bytes, at: header_length };
        let mut number = || usize::try_from(input.int().ok()?).ok();
        let indexes = match if framing == Framing::Bare { None } else { Some(number()) } {
            None => Some(Vec::new()),
            Some(Some(0)) => Some(vec![0]),
            Some(count) => count
                .filter(|&count| count <= PROTOBUF_DEPTH.max)
                .and_then(|count| (0..count).map(|_| number()).collect()),
        };
        let indexes = indexes.ok_or_else(|| {
            refusal(
                header_length,
                "Confluent's header for Protobuf goes on with message indexes, and these bytes are none.",
            )
        })?;
        Ok(Self { frame: Frame { framing, header_length, id, body: None }, indexes, length: input.at })
    }

    pub fn parts(&self) -> Vec<HeaderPart> {
        let (mut parts, length) = (self.frame.parts(), self.length - self.frame.header_length);
        let value = format!(
            "{:?}{}",
            self.indexes,
            if length == 1 {
                ", the file's first message, shortened to one byte"
            } else {
                ", after their count, as zigzag varints"
            }
        );
        parts.extend((length > 0).then_some(HeaderPart { length, role: "message indexes", value }));
        parts
    }

    /// The type that the header names, unless the user has chosen another. A bare message is of the root.
    pub fn type_in(&self, model: &Model, root: Option<TypeId>, is_chosen: bool) -> Result<TypeId, Error> {
        let follow = |with_entries| {
            self.indexes
                .iter()
                .try_fold(None, |parent, &at| messages_in(model, parent, with_entries).nth(at).map(Some))?
        };
        let mut named: Vec<TypeId> =
            [false, true].into_iter().filter_map(follow).filter(|&id| !model.get(id).is_entry).collect();
        named.dedup();
        let (indexes, name) = (&self.indexes, |id| model.get(id).name.full());
        let message = match (&named[..], root) {
            (_, Some(root))
                if indexes.is_empty() || named.contains(&root) && (is_chosen || named.len() == 1) =>
            {
                return Ok(root);
            }
            (&[only], _) if !is_chosen => return Ok(only),
            (_, None) if indexes.is_empty() => {
                "The message has no header to say which type it is. Choose the root.".to_owned()
            }
            ([], _) => {
                let message = format!(
                    "The header's message indexes, {indexes:?}, name no message of the writer schema. It was probably written with another."
                );
                return Err(Error::new(ErrorKind::Malformed, message)
                    .at(Span::new(self.frame.header_length, self.length)));
            }
            (&[only], _) => format!(
                "The header says that this is a `{}`, which is not the root. Choose that as the root.",
                name(only)
            ),
            (&[first, .., second], _) => format!(
                "The header's message indexes name `{}`, or `{}` to a library that counts a map's entries. Choose the root.",
                name(first),
                name(second)
            ),
        };
        Err(Error::new(ErrorKind::Ambiguous, message).needing(Remedy::Root))
    }
}

pub fn frame(
    codec: Codec,
    schema: &Schema,
    record: &[u8],
    framing: Framing,
    id: Option<&str>,
) -> Result<Vec<u8>, Error> {
    match framing {
        Framing::Bare => return Ok(record.to_vec()),
        _ if !FRAMINGS.contains(&framing) => return Err(unread(framing)),
        _ => {}
    }
    let (model, mut message) = (codec.model, crate::message::frame(&[], schema, framing, id)?);
    let ancestry = std::iter::successors(Some(codec.id), |&id| model.get(id).parent);
    let indexes: Option<Vec<usize>> = ancestry
        .map(|id| messages_in(model, model.get(id).parent, false).position(|other| other == id))
        .collect();
    let imported = || {
        Error::new(
            ErrorKind::Usage,
            "Confluent's header can name only a message of the schema's own file, and the root is imported.",
        )
    };
    match &indexes.ok_or_else(imported)?[..] {
        [0] => message.push(0),
        indexes => [indexes.len()]
            .iter()
            .chain(indexes.iter().rev())
            .for_each(|&number| write_long(&mut message, number as i64)),
    }
    message.extend_from_slice(record);
    Ok(message)
}
