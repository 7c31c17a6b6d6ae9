//! The data half of a case: gets bytes from the record or the paste, then reads them twice. The writer's
//! reading explains the bytes, even when the reader cannot read them; the reader's gives the result.

use super::lines::Outline;
use super::rows::path_of;
use super::{Case, FramingChoice, Listed, MessageSummary, Pane, Problem, RecordSummary, Source, text_range};
use crate::decode::{NONE, Piece, Role, Trace};
use crate::dialect::{Dialect, InputDialect};
use crate::encode::{Notes, Remark, Scratch};
use crate::error::{Error, ErrorKind};
use crate::json::{Conversion, convert};
use crate::locate::{TextEdit, TextFix};
use crate::message::{self, Frame, Framing, Message, Paste, Reading, Readings, read_records};
use crate::plan::Plan;
use crate::text::{LineIndex, Span, count, list, shorten};
use std::cell::OnceCell;
use std::rc::Rc;

#[derive(Default)]
pub struct Data {
    /// What the hex view shows: the message, then its inflated body if it has one.
    pub bytes: Vec<u8>,
    /// `None` while there is no message to show.
    pub message_length: Option<usize>,
    /// Whether the writer's reading is complete and not in doubt.
    pub sound: bool,
    pub written: Trace,
    /// The role and the value of each piece that is not part of a record.
    pub others: Vec<(&'static str, String)>,
    pub read: Trace,
    /// The plan that `read` was made with, if that went on past faults.
    pub forgiving: Option<Plan>,
    pub outline: OnceCell<Outline>,
    /// One line of JSON for each record.
    pub resolved: Option<String>,
    pub notes: Notes,
    pub record_lines: OnceCell<LineIndex>,
    pub record: Option<RecordSummary>,
    pub summary: Option<MessageSummary>,
    pub listed: Vec<Listed>,
    /// Whether there is a message, and schemas to read it with, and still no result.
    pub is_unread: bool,
    /// Whether there is a record that the writer refuses.
    pub is_unwritten: bool,
}

struct Builder<'a> {
    data: Data,
    case: &'a Case,
    resolving: Option<&'a Plan>,
    problems: &'a mut Vec<Problem>,
}

impl Data {
    pub fn new(
        case: &Case,
        own: Option<&Plan>,
        resolving: Option<&Plan>,
        problems: &mut Vec<Problem>,
    ) -> Self {
        let mut builder = Builder { data: Self::default(), case, resolving, problems };
        let (pane, text) = if case.source() == Source::Bytes {
            (Pane::Bytes, &case.bytes)
        } else {
            (Pane::Record, &case.record)
        };
        let outcome = match (pane, own) {
            _ if text.trim().is_empty() => Ok(()),
            (Pane::Bytes, _) => builder.paste(own),
            (_, Some(own)) => builder.record(own),
            (_, None) => Ok(()),
        };
        let is_unwritten = pane == Pane::Record && outcome.is_err();
        if let Err(error) = outcome {
            let range = text_range(text, &LineIndex::new(text), pane, error.span.unwrap_or_default());
            let conversion = (is_unwritten && error.kind == ErrorKind::Syntax)
                .then(|| crate::builds::extra(|| convert(text)))
                .flatten();
            let error = conversion.iter().fold(error, |error, conversion| conversion.explaining(error));
            let to = text.encode_utf16().count() as u32;
            let fix = conversion.map(|conversion| TextFix {
                title: Conversion::TITLE.to_owned(),
                edits: vec![TextEdit { from: 0, to, insert: conversion.json }],
            });
            builder.problems.push(Problem { fix, ..Problem::error(&error, Some(range)) });
        }
        let has_message =
            builder.data.message_length.is_some() || pane == Pane::Bytes && !text.trim().is_empty();
        Self {
            is_unread: has_message && resolving.is_some() && builder.data.resolved.is_none(),
            is_unwritten,
            ..builder.data
        }
    }

    /// Reads the first record again if the reader stopped in it, so that all its faults can be seen.
    pub fn read_past_faults(&mut self, plan: &Plan, dialect: Dialect) {
        let has_stopped = self.sound && self.read.values.first().is_some_and(|first| !first.complete);
        let Some(first) = self.written.values.first().filter(|first| has_stopped && first.complete) else {
            return;
        };
        let payload = (&self.bytes[..first.bytes.end as usize], first.bytes.start as usize);
        let read = crate::builds::extra(|| {
            let (plan, mut trace) = (plan.forgiving().ok()?, Trace::default());
            read_records(&plan, payload, dialect, &mut trace, &mut |_, _| {});
            Some((trace, plan))
        });
        if let Some((trace, plan)) = read {
            (self.read, self.forgiving) = (trace, Some(plan));
        }
    }

    /// Says how many of a list's messages cannot be read, if any.
    pub fn failures(&self) -> Option<String> {
        let failed = self.listed.iter().filter(|listed| listed.checked && !listed.ok).count();
        (failed > 0).then(|| format!("{failed} of the {} messages cannot be read", self.listed.len()))
    }

    pub fn message(&self) -> Option<&[u8]> {
        self.message_length.map(|length| &self.bytes[..length])
    }

    fn other(&mut self, range: std::ops::Range<usize>, role: &'static str, value: String) -> Option<Piece> {
        self.others.push((role, value));
        let piece = Piece {
            role: Role::Other(self.others.len() as u32 - 1),
            bytes: range.start as u32..range.end as u32,
            value: NONE,
        };
        (!range.is_empty()).then_some(piece)
    }

    fn header_pieces(&mut self, frame: &Frame, mut at: usize) -> Vec<Piece> {
        let pieces = frame.parts().into_iter().filter_map(|part| {
            at += part.length;
            self.other(at - part.length..at, part.role, part.value)
        });
        pieces.collect()
    }
}

impl Builder<'_> {
    fn record(&mut self, own: &Plan) -> Result<(), Error> {
        let (case, schema) = (self.case, &own.writer);
        let mut record = Vec::new();
        schema.encode_into(
            &case.record,
            case.input,
            &mut record,
            &mut Scratch::default(),
            &mut self.data.notes,
        )?;
        let is_avro = case.input == InputDialect::Avro
            || case.input == InputDialect::Auto && schema.encode(&case.record, InputDialect::Avro).is_ok();
        let mut defaulted: Vec<&str> = Vec::new();
        for remark in &self.data.notes.remarks {
            match remark {
                Remark::Defaulted(name) if !defaulted.contains(&name.as_str()) => defaulted.push(name),
                Remark::Defaulted(_) => {}
                Remark::Rounded(span, stored) => {
                    let range = text_range(
                        &case.record,
                        self.data.record_lines.get_or_init(|| LineIndex::new(&case.record)),
                        Pane::Record,
                        *span,
                    );
                    let message = format!(
                        "{} is stored as {stored}, the nearest value that its type holds.",
                        shorten(&case.record[span.range()], 40)
                    );
                    self.problems.push(Problem::warning(message, Some(range)));
                }
            }
        }
        let summary = match defaulted.len() {
            _ if is_avro => "Read as Avro JSON.".to_owned(),
            0 => "Read as plain JSON.".to_owned(),
            1 => format!("Read as plain JSON; `{}` took its default.", defaulted[0]),
            _ => format!("Read as plain JSON; {} took their defaults.", list(defaulted, "and")),
        };
        self.data.record =
            Some(RecordSummary { dialect: if is_avro { Dialect::Avro } else { Dialect::Plain }, summary });
        let framing = case.write_framing.unwrap_or(Framing::Bare);
        let bytes = message::frame(&record, schema, framing, Some(&case.schema_id))?;
        let frame = framing.read(&bytes, schema);
        self.show(bytes);
        if let Some(error) = frame.and_then(|frame| self.explain(own, &frame, true)) {
            self.problems.push(Problem::error(&error, None));
        }
        Ok(())
    }

    fn show(&mut self, message: Vec<u8>) {
        (self.data.message_length, self.data.bytes) = (Some(message.len()), message);
    }

    fn paste(&mut self, own: Option<&Plan>) -> Result<(), Error> {
        let case = self.case;
        let message = match Paste::read(&case.bytes, own, case.notation, case.framing)? {
            Paste::One(message) => message,
            Paste::Many(mut messages) => {
                self.data.listed =
                    messages.iter().map(|(line, message)| self.outcome(own, *line, message)).collect();
                if let Some(failures) = self.data.failures() {
                    let error = Error::new(ErrorKind::Malformed, failures + ".");
                    self.problems.push(Problem::error(&error, None));
                }
                messages.swap_remove(case.message.min(messages.len() - 1)).1?
            }
        };
        let Message { notation, bytes, rival, .. } = message;
        let mut summary = MessageSummary {
            notation,
            framing: None,
            id: None,
            summary: format!("Read as {}.", notation.name()),
            choices: Vec::new(),
        };
        if let Some(rival) = rival {
            let message = format!(
                "This text is one record both as {} and as {}, with different bytes. Check the notation.",
                notation.name(),
                rival.name()
            );
            self.problems.push(Problem::warning(message, None));
        }
        self.show(bytes);
        match own
            .map(|own| Readings::new(own, &self.data.bytes, case.framing).map(|readings| (own, readings)))
        {
            Some(Ok((own, readings))) => self.readings(own, &readings, &mut summary),
            Some(Err(error)) => self.problems.push(Problem::error(&error, None)),
            None => {}
        }
        self.cover_rest("not read");
        self.data.summary = Some(summary);
        Ok(())
    }

    fn outcome(&self, own: Option<&Plan>, line: usize, message: &Result<Message, Error>) -> Listed {
        // A consumer does not start with a broken schema, whereas data may well have been written with one.
        let resolving =
            self.resolving.filter(|plan| Rc::ptr_eq(&plan.writer, &plan.reader) || !plan.reader.has_error());
        let outcome = message.as_ref().map_err(Clone::clone).and_then(|message| {
            let Some((own, resolving)) = own.zip(resolving) else {
                return Ok(count(message.bytes.len(), "byte"));
            };
            let readings = Readings::new(own, &message.bytes, self.case.framing)?;
            let records = read_records(
                resolving,
                readings.settled(own, &message.bytes)?,
                self.case.output,
                &mut (),
                &mut |_, _| {},
            );
            records.error.map_or(Ok(records.json), Err)
        });
        Listed {
            line,
            ok: outcome.is_ok() && resolving.is_some(),
            checked: resolving.is_some(),
            outcome: shorten(outcome.unwrap_or_else(|error| error.message).trim_end(), 160).into_owned(),
        }
    }

    fn readings(&mut self, own: &Plan, readings: &Readings, summary: &mut MessageSummary) {
        let best = &readings.best;
        let doubt = readings.settled(own, &self.data.bytes).err();
        if !readings.tied.is_empty() {
            let choice = |reading: &Reading| {
                let json = reading.frame.payload(&self.data.bytes).map(|payload| {
                    read_records(own, payload, self.case.output, &mut (), &mut |_, _| {}).json
                });
                let framing = reading.frame.framing;
                FramingChoice {
                    framing,
                    name: framing.name(),
                    json: shorten(json.unwrap_or_default().trim_end(), 160).into_owned(),
                }
            };
            summary.choices = readings.tied.iter().chain([best]).map(choice).collect();
        } else {
            let unreadable = self.explain(own, &best.frame, doubt.is_none());
            self.problems
                .extend(unreadable.filter(|_| doubt.is_none()).map(|error| Problem::error(&error, None)));
            (summary.framing, summary.id) =
                (Some(best.frame.framing), Some(best.frame.id.clone()).filter(|id| !id.is_empty()));
            summary.summary = format!("{} {}", summary.summary, self.describe(own, best));
        }
        if let Some(error) = doubt {
            return self.problems.push(Problem::error(&error, None));
        }
        if best.records > 1 {
            let message = format!(
                "These bytes hold {} records, one after another. If you expected one, it was probably written with another schema.",
                best.records
            );
            self.problems.push(Problem::warning(message, None));
        }
        if best.matches.is_none() && !best.is_plausible() && self.case.framing.is_none() {
            let message = format!(
                "{} is an unlikely schema id, so this may be a bare record of another schema.",
                best.frame.id
            );
            self.problems.push(Problem::warning(message, None));
        }
        if best.matches == Some(false) {
            let message = "The header's GUID is not this writer schema's. A doc, default or reference changes a GUID too, so check that the fields are the same.";
            self.problems.push(Problem::warning(message.to_owned(), None));
        }
    }

    fn describe(&self, own: &Plan, reading: &Reading) -> String {
        let first = self.data.written.pieces.first().filter(|piece| {
            reading.frame.framing == Framing::Bare && piece.value != NONE && reading.error.is_none()
        });
        let Some(first) = first else { return reading.frame.describe(reading.matches) };
        let path = path_of(own, &self.data.written, first.value);
        format!(
            "This is bare Avro with no registry header: the first byte, 0x{:02x}, is the {} of {}. A Confluent deserializer expects 0x00 and a 4-byte schema id first.",
            self.data.bytes[0],
            first.role.name(),
            if path.is_empty() { "the message".to_owned() } else { format!("`{path}`") }
        )
    }

    /// Traces both readings of the message. Returns what stopped either, if anything did.
    fn explain(&mut self, own: &Plan, frame: &Frame, trusted: bool) -> Option<Error> {
        let data = &mut self.data;
        let mut trace = Trace::default();
        trace.pieces = data.header_pieces(frame, 0);
        let mut start = frame.header_length;
        if let Some(body) = &frame.body {
            let how = if frame.framing == Framing::GlueZlib {
                "compressed; the inflated bytes follow"
            } else {
                "bytes with no length; as Avro binary they follow"
            };
            trace.pieces.extend(data.other(start..data.bytes.len(), "body", how.to_owned()));
            start = data.bytes.len();
            data.bytes.extend_from_slice(body.as_deref().unwrap_or_default());
        }
        let bytes = std::mem::take(&mut data.bytes);
        let written = read_records(own, (&bytes, start), Dialect::Plain, &mut trace, &mut |trace, at| {
            let header = if trace.overflowed { Vec::new() } else { data.header_pieces(frame, at) };
            trace.pieces.extend(header);
        });
        let mut error = written.error;
        data.sound = trusted && error.is_none();
        // What was read so far is worth seeing as it was written, whatever the reader would make of it.
        if let Some(plan) = if data.sound { self.resolving } else { Some(own) } {
            let read = read_records(plan, (&bytes, start), self.case.output, &mut data.read, &mut |_, _| {});
            data.resolved = Some(read.json).filter(|_| data.sound && read.error.is_none());
            error = error.or(read.error);
        }
        if error.is_some() && written.count > 0 && !data.sound {
            trace.keep_records(written.count);
            data.read.keep_records(written.count);
        }
        for (value, sign) in if data.sound { message::suspicions(own, &bytes, &trace) } else { Vec::new() } {
            let path = path_of(own, &trace, value);
            let subject = if path.is_empty() { "The value".to_owned() } else { format!("`{path}`") };
            let warning = Error::new(ErrorKind::Value, format!("{subject} {sign}."))
                .at(Span::new(trace.value(value).bytes.start as usize, 0));
            self.problems.push(Problem {
                severity: super::ProblemSeverity::Warning,
                ..Problem::error(&warning, None)
            });
        }
        let rest = if trace.overflowed {
            "past the 2 million values that are explained one by one"
        } else {
            "not read"
        };
        (data.bytes, data.written) = (bytes, trace);
        self.cover_rest(rest);
        error
    }

    /// Gives whatever follows the last piece a row, so that the table covers every byte.
    fn cover_rest(&mut self, why: &str) {
        let start = self.data.written.pieces.last().map_or(0, |piece| piece.bytes.end as usize);
        let rest = self.data.other(start..self.data.bytes.len(), "rest", why.to_owned());
        self.data.written.pieces.extend(rest);
    }
}
