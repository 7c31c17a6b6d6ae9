//! Gets a message from the record or the paste, and reads it with the writer and then the reader.

use super::{Rooted, Shown, Sides};
use crate::case::{Case, Source};
use crate::decode::{NONE, Piece, Role};
use crate::dialect::Dialect;
use crate::error::{Error, ErrorKind};
use crate::message::{Entry, Framing, Judge, Message};
use crate::protobuf::{self, Codec, Explanation, Header, Reading, Scratch, Writer};
use crate::report::data::Builder;
use crate::report::{MessageSummary, RecordSummary};
use crate::schema::tagged::TypeId;
use crate::schema::{MistakeKind, MistakeLevel, Schema};
use crate::text::count;

/// The type that a pasted message's header names, if the user has named none and it is not the root already.
pub fn root_in_header(case: &Case, schema: &Schema) -> Option<Result<String, Error>> {
    let is_sound = schema
        .mistakes
        .iter()
        .all(|it| it.kind.level() < MistakeLevel::Fatal || matches!(it.kind, MistakeKind::RootNeeded(_)));
    let is_open = is_sound && case.root.is_none() && case.source() == Source::Bytes && schema.types.len() > 1;
    let writer = Writer::of(schema, false).filter(|_| is_open)?;
    let paste =
        Judge { whole: &case.bytes, writer: Some(&writer), notation: case.notation, framing: case.framing }
            .paste()
            .ok()?;
    let mut entries = paste.entries.get(case.message).into_iter().chain(&paste.entries);
    let header = Header::read(&entries.find_map(Entry::read)?.spelling.bytes, case.framing).ok()?;
    match header.type_in(writer.model, writer.root, false) {
        Ok(id) => (Some(id) != writer.root).then(|| Ok(writer.model.get(id).name.full().to_owned())),
        // With a root the message is read, and fails there.
        Err(error) => (writer.root.is_none() && !header.indexes.is_empty()).then_some(Err(error)),
    }
}

impl Sides<'_> {
    fn rooted(schema: &Schema, id: TypeId) -> Option<Rooted> {
        Some(Rooted { model: schema.tagged.clone()?, id })
    }

    /// A message of another type than the root is read by its namesake.
    fn reader_of(self, id: TypeId) -> Option<Result<Rooted, Error>> {
        let (reader, name) = (self.reader?, self.writer.model.get(id).name.full());
        let own = match Some(id) == self.writer.root {
            true => Codec::of(reader)?.map(|codec| codec.id),
            false => reader.tagged.as_ref()?.find(name).ok_or_else(|| {
                Error::new(
                    ErrorKind::Resolution,
                    format!("This is a `{name}`, which the reader does not have."),
                )
            }),
        };
        own.map(|id| Self::rooted(reader, id)).transpose()
    }

    /// What the reader gets from a message that the writer can read. `None` while the reader is broken.
    pub fn resolve(self, bytes: &[u8], reading: &Reading) -> Option<Result<String, Error>> {
        let read = |reader: Rooted| match &reading.outcome {
            Ok((json, _)) if std::ptr::eq(&*reader.model, self.writer.model) && reader.id == reading.id => {
                Ok(json.clone())
            }
            Ok(_) => reader
                .codec()
                .decode(&bytes[..reading.end], reading.header.length)
                .map_err(protobuf::as_resolution),
            Err(error) => Err(error.clone()),
        };
        Some(self.reader_of(reading.id)?.and_then(read))
    }

    /// The message's reading, if there is no doubt about its bytes.
    pub fn settled(self, message: &Message, framing: Option<Framing>) -> Result<Reading, Error> {
        message.check_spelling(&self.writer, framing)?;
        let reading = self.writer.read(&message.spelling.bytes, framing);
        match message.cut(None) {
            Some(cut) => Ok(Reading { outcome: Err(cut.clone()), ..reading.map_err(|_| cut)? }),
            None => reading,
        }
    }
}

fn describe(header: &Header, name: &str) -> String {
    let (Header { frame, indexes, length }, called) =
        (header, if header.frame.framing == Framing::Confluent { "schema id" } else { "GUID" });
    match frame.framing {
        Framing::Bare => "This is bare Protobuf, with no header.".to_owned(),
        _ => format!(
            "The first {length} bytes are a Confluent header, with the {called} {} and the message indexes {indexes:?}{name}.",
            frame.id
        ),
    }
}

impl Builder<'_> {
    pub fn tagged_record(&mut self, sides: Sides) -> Result<(), Error> {
        let (case, mut record) = (self.case, Vec::new());
        let Some(codec) = Codec::of(sides.schema).transpose()? else { return Ok(()) };
        codec.encode_into(&case.record, &mut record, &mut Scratch::default(), &mut self.data.notes)?;
        self.data.record =
            Some(RecordSummary { dialect: Dialect::Plain, summary: "Read as Protobuf's JSON.".to_owned() });
        let framing = case.write_framing.unwrap_or(Framing::Bare);
        self.show(protobuf::frame(codec, sides.schema, &record, framing, Some(&case.schema_id))?);
        let reading = Writer { is_chosen: true, ..sides.writer }.read(&self.data.bytes, Some(framing))?;
        self.explain_tagged(sides, &reading);
        Ok(())
    }

    pub fn tagged_message(
        &mut self,
        sides: Sides,
        entry: &Entry,
        message: &Message,
        summary: &mut MessageSummary,
    ) {
        let reading = match sides.settled(message, self.case.framing) {
            Ok(reading) => reading,
            Err(error) => {
                summary.choices = self.spelling_choices(&sides.writer, entry, message);
                return self.fail(&error);
            }
        };
        let (frame, name) = (&reading.header.frame, sides.writer.model.get(reading.id).name.full());
        (summary.framing, summary.id) =
            (Some(frame.framing), Some(frame.id.clone()).filter(|id| !id.is_empty()));
        summary.summary =
            format!("{} {}", summary.summary, describe(&reading.header, &format!(", which name `{name}`")));
        self.explain_tagged(sides, &reading);
        if let Ok((_, unknown @ 1..)) = reading.outcome {
            let values = count(unknown, "value");
            self.warn(format!("The writer schema does not account for {values} in this message, so it was probably written with another. Its other fields may mean something else there."));
        }
        if reading.end < message.spelling.bytes.len() {
            self.warn("A line break follows the record. It was probably added by the tool that printed the message, and is left out. If not, the message is cut short: `0a` is also the tag of a field 1.");
        }
        self.warn_of_other_notation(message);
    }

    fn explain_tagged(&mut self, sides: Sides, reading: &Reading) {
        let (writer, result) =
            (Sides::rooted(sides.schema, reading.id), sides.resolve(&self.data.bytes, reading));
        self.data.sound = reading.outcome.is_ok();
        let reader =
            if self.data.sound { sides.reader_of(reading.id).and_then(Result::ok) } else { writer.clone() };
        self.lay_out(&reading.header, reading.end, writer, reader);
        match (result, &reading.outcome) {
            (_, Err(error)) => self.fail(error),
            (Some(Err(error)), _) => self.fail(&error),
            (result, _) => self.data.resolved = result.and_then(Result::ok).map(|json| json + "\n"),
        }
    }

    fn lay_out(&mut self, header: &Header, end: usize, writer: Option<Rooted>, reader: Option<Rooted>) {
        let (data, body) = (&mut self.data, header.length..end);
        let mut shown =
            Shown { writer, reader, body, explanation: Explanation::default(), trace: Default::default() };
        let root = shown.writer.as_ref().map(|writer| writer.id);
        shown.explanation =
            shown.with_model(|model| Explanation::new(model, root, &data.bytes[..end], header.length));
        data.written.pieces = data.pieces_of(header.parts(), 0);
        let pieces = (0..).zip(&shown.explanation.pieces).map(|(at, it)| Piece {
            role: Role::Tagged(at),
            bytes: it.bytes.clone(),
            value: NONE,
        });
        data.written.pieces.extend(pieces);
        let rest = match () {
            _ if shown.explanation.is_full() => crate::report::data::UNEXPLAINED,
            _ if data.sound => "a line break, not part of the record",
            _ => "not read",
        };
        data.tagged = Some(shown);
        self.cover_rest(rest);
    }

    /// With no schema, bytes that are fields to their very end may well be Protobuf. Returns whether they are.
    pub fn by_number(&mut self, message: &Message, summary: &mut MessageSummary) -> bool {
        let bytes = &message.spelling.bytes;
        let is_message =
            |header: &Header| header.length < bytes.len() && Explanation::is_message(bytes, header.length);
        let header = Header::read(bytes, self.case.framing).ok().filter(is_message);
        let Some(header) = header.filter(|_| message.is_usual && message.spelling.cut.is_none()) else {
            return false;
        };
        summary.summary += " These bytes may be Protobuf, and are shown as that: with no schema, fields have only numbers, and each value is a guess.";
        summary.summary.extend((header.length > 0).then(|| [" ", &describe(&header, "")].concat()));
        self.lay_out(&header, bytes.len(), None, None);
        true
    }
}
