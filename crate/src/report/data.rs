//! The data half of a case: gets bytes from the record or the paste, then reads them twice. The writer's
//! reading explains the bytes, even when the reader cannot read them; the reader's gives the result.

use super::lines::Outline;
use super::rows::path_of;
use super::{Case, Listed, MessageSummary, Pane, Problem, RecordSummary, Source, text_range};
use crate::builds::IS_FULL;
use crate::decode::{NONE, Piece, Role, Trace};
use crate::dialect::{Dialect, InputDialect};
use crate::encode::{Notes, Remark, Scratch};
use crate::error::{Error, ErrorKind};
use crate::json::{Conversion, convert};
use crate::locate::{TextEdit, TextFix};
use crate::message::{self, Frame, Framing, Gap, Payload, Sequel, read_records};
use crate::plan::Plan;
use crate::schema::Schema;
use crate::text::{LineIndex, Span, list, shorten};
use std::cell::OnceCell;
use std::rc::Rc;

/// What a case's data is read with.
#[derive(Clone, Copy)]
pub struct Plans<'a> {
    /// The writer reading its own data, and the plan that gives the result.
    pub own: Option<&'a Plan>,
    pub resolving: Option<&'a Plan>,
    #[cfg_attr(not(feature = "full"), expect(dead_code))]
    pub reader: Option<&'a Rc<Schema>>,
    /// In place of the plans, for a writer in a tagged format.
    #[cfg(feature = "full")]
    pub tagged: Option<super::tagged::Sides<'a>>,
}

pub const UNEXPLAINED: &str = "past the 2 million values that are explained one by one";

impl Plans<'_> {
    /// Whether there is a schema that gives the result.
    pub fn resolve(self) -> bool {
        #[cfg(feature = "full")]
        if let Some(sides) = self.tagged {
            return sides.reader.is_some();
        }
        self.resolving.is_some()
    }

    /// What judges pasted bytes.
    #[cfg(feature = "full")]
    pub fn writer(&self) -> Option<&dyn message::Evidence> {
        self.own.map(|own| own as _).or(self.tagged.as_ref().map(|sides| &sides.writer as _))
    }
}

/// The plans of a pasted container file whose schema is not the writer.
pub struct Carried {
    pub own: Plan,
    pub resolving: Plan,
}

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
    /// The messages of a list, and what came of each.
    #[cfg(feature = "full")]
    pub entries: Vec<message::Entry>,
    pub listed: Vec<Listed>,
    #[cfg(feature = "full")]
    pub remark: Option<String>,
    pub carried: Option<Carried>,
    #[cfg(feature = "full")]
    pub tagged: Option<super::tagged::Shown>,
    /// Whether there is a message, and schemas to read it with, and still no result.
    pub is_unread: bool,
    /// Whether there is a record that the writer refuses.
    pub is_unwritten: bool,
}

pub struct Builder<'a> {
    pub data: Data,
    pub case: &'a Case,
    pub plans: Plans<'a>,
    pub problems: &'a mut Vec<Problem>,
}

impl Data {
    pub fn new(case: &Case, plans: Plans, problems: &mut Vec<Problem>) -> Self {
        let mut builder = Builder { data: Self::default(), case, plans, problems };
        let (pane, text) = if case.source() == Source::Bytes {
            (Pane::Bytes, &case.bytes)
        } else {
            (Pane::Record, &case.record)
        };
        let outcome = match (pane, plans.own) {
            _ if text.trim().is_empty() => Ok(()),
            #[cfg(feature = "full")]
            (Pane::Bytes, _) => builder.paste(),
            #[cfg(not(feature = "full"))]
            (Pane::Bytes, _) => Err(crate::builds::fall_short()),
            (_, Some(own)) => builder.record(own),
            #[cfg(feature = "full")]
            (_, None) if let Some(sides) = plans.tagged => builder.tagged_record(sides),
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
        let has_failed = builder.problems.iter().any(|problem| {
            problem.severity == super::ProblemSeverity::Error
                && problem.range.is_none_or(|range| range.pane == Pane::Bytes)
        });
        let has_message =
            builder.data.message_length.is_some() || pane == Pane::Bytes && !text.trim().is_empty();
        Self {
            is_unread: has_message && has_failed && plans.resolve() && builder.data.resolved.is_none(),
            is_unwritten,
            ..builder.data
        }
    }

    /// Reads the first record again if the reader stopped in it, so that all its faults can be seen.
    pub fn read_past_faults(&mut self, plan: &Plan, dialect: Dialect) {
        let has_stopped = self.sound
            && self.carried.is_none()
            && self.read.values.first().is_some_and(|first| !first.complete);
        let Some(first) = self.written.values.first().filter(|first| has_stopped && first.complete) else {
            return;
        };
        let payload = Payload {
            start: first.bytes.start as usize,
            ..Payload::one(&self.bytes[..first.bytes.end as usize])
        };
        let read = crate::builds::extra(|| {
            let (plan, mut trace) = (plan.forgiving().ok()?, Trace::default());
            read_records(&plan, payload, dialect, &mut trace);
            Some((trace, plan))
        });
        if let Some((trace, plan)) = read {
            (self.read, self.forgiving) = (trace, Some(plan));
        }
    }

    pub fn shows_every_fault(&self) -> bool {
        #[cfg(feature = "full")]
        if let Some(shown) = &self.tagged {
            return shown.shows_every_fault(&self.bytes);
        }
        self.forgiving.is_some() && self.read.values.first().is_some_and(|first| first.complete)
    }

    pub fn failed(&self) -> impl Iterator<Item = &Listed> {
        self.listed.iter().filter(|listed| listed.checked && !listed.ok)
    }

    /// Says how many of a list's messages cannot be read, if any.
    pub fn failures(&self) -> Option<String> {
        let (failed, all) = (self.failed().count(), self.listed.len());
        (failed > 0 && all > 1).then(|| format!("{failed} of the {all} messages cannot be read"))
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

    pub fn pieces_of(&mut self, header: Vec<message::HeaderPart>, mut at: usize) -> Vec<Piece> {
        let pieces = header.into_iter().filter_map(|part| {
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
        if let Some(error) =
            frame.and_then(|frame| self.explain(own, self.plans.resolving, &frame, Sequel::Nothing, true))
        {
            self.problems.push(Problem::error(&error, None));
        }
        Ok(())
    }

    pub fn show(&mut self, message: Vec<u8>) {
        (self.data.message_length, self.data.bytes) = (Some(message.len()), message);
    }

    /// Traces both readings of the message. Returns what stopped either, if anything did.
    pub fn explain(
        &mut self,
        own: &Plan,
        resolving: Option<&Plan>,
        frame: &Frame,
        sequel: Sequel,
        trusted: bool,
    ) -> Option<Error> {
        let data = &mut self.data;
        let mut trace = Trace::default();
        trace.pieces = data.pieces_of(frame.parts(), 0);
        let mut start = frame.header_length;
        if let Some(body) = &frame.body {
            let how = match frame.framing {
                Framing::Bare => "a container file; its records follow",
                Framing::GlueZlib => "compressed; the inflated bytes follow",
                _ => "bytes with no length; as Avro binary they follow",
            };
            trace.pieces.extend(data.other(start..data.bytes.len(), "body", how.to_owned()));
            start = data.bytes.len();
            data.bytes.extend_from_slice(body.as_deref().unwrap_or_default());
        }
        let bytes = std::mem::take(&mut data.bytes);
        let payload = Payload {
            bytes: &bytes,
            start,
            header: &bytes[..if frame.body.is_some() { 0 } else { start }],
            sequel,
        };
        let written = read_records(own, payload, Dialect::Plain, &mut trace);
        let explained = if trace.overflowed {
            trace.pieces.last().map_or(0, |last| last.bytes.end as usize)
        } else {
            usize::MAX
        };
        for gap in &written.gaps {
            match *gap {
                Gap::Header(at) if at < explained => trace.pieces.extend(data.pieces_of(frame.parts(), at)),
                Gap::LineBreak(ref range) if range.start < explained => {
                    trace.pieces.extend(data.other(
                        range.clone(),
                        "line break",
                        "not part of a record".to_owned(),
                    ));
                }
                _ => {}
            }
        }
        if IS_FULL && !written.gaps.is_empty() {
            trace.pieces.sort_by_key(|piece| piece.bytes.start);
        }
        let mut error = written.error;
        data.sound = trusted && error.is_none();
        // What was read so far is worth seeing as it was written, whatever the reader would make of it.
        if let Some(plan) = if data.sound { resolving } else { Some(own) } {
            let read = read_records(plan, payload, self.case.output, &mut data.read);
            data.resolved = Some(read.json).filter(|_| data.sound && read.error.is_none());
            error = error.or(read.error);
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
        let rest = if trace.overflowed { UNEXPLAINED } else { "not read" };
        (data.bytes, data.written) = (bytes, trace);
        self.cover_rest(rest);
        error
    }

    /// Gives whatever follows the last piece a row, so that the table covers every byte.
    pub fn cover_rest(&mut self, why: &str) {
        let start = self.data.written.pieces.last().map_or(0, |piece| piece.bytes.end as usize);
        let rest = self.data.other(start..self.data.bytes.len(), "rest", why.to_owned());
        self.data.written.pieces.extend(rest);
    }
}
