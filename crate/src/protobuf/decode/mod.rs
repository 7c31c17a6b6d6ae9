//! Protobuf binary to JSON text. Only the reader's schema takes part: the bytes carry their own numbers.

mod lists;
mod well_known;

use super::fault::{Fault, Faulty, Why};
use super::gather::{live, run};
use super::scalars::{kept, write_base64, write_number};
use super::trace::{Outcome, Place, Trace, Value};
use super::wire::{Record, UNKNOWN, Wire};
use super::{Codec, Scratch};
use crate::buffer::append;
use crate::error::Error;
use crate::json::{write_str, write_utf8};
use crate::limits::{JSON_OUTPUT, PROTOBUF_DEPTH};
use crate::schema::tagged::{Field, Model, Of, Scalar, TypeId};
use std::ops::Range;

/// A range of `Decoder::records`.
type Parts = Range<usize>;

struct Decoder<'a> {
    model: &'a Model,
    bytes: &'a [u8],
    out: Vec<u8>,
    /// A stack: those of each open message.
    records: Vec<Record>,
    /// With a trace, reading goes on past a required field that is missing, so that each can be marked.
    trace: Option<Trace>,
    depth: usize,
    /// Inside a value that is thrown away, which must be well formed but need not be complete.
    is_discarding: bool,
    unknown: usize,
}

impl<'a> Codec<'a> {
    fn decoder(self, bytes: &'a [u8], first: Record, out: Vec<u8>, mut records: Vec<Record>) -> Decoder<'a> {
        records.clear();
        records.push(first);
        Decoder {
            model: self.model,
            bytes,
            out,
            records,
            trace: None,
            depth: 0,
            is_discarding: false,
            unknown: 0,
        }
    }

    /// Reads the message that starts at `start`, and returns how many of its fields are unknown.
    pub fn decode_into(
        self,
        bytes: &[u8],
        start: usize,
        out: &mut Vec<u8>,
        scratch: &mut Scratch,
    ) -> Result<usize, Error> {
        let whole = Record::whole(start..bytes.len());
        let mut decoder =
            self.decoder(bytes, whole, std::mem::take(out), std::mem::take(&mut scratch.records));
        let outcome = decoder.message(self.id, 0..1);
        (*out, scratch.records) = (decoder.out, decoder.records);
        outcome.map(|()| decoder.unknown).map_err(|fault| fault.in_bytes(bytes))
    }

    pub fn decode(self, bytes: &[u8], start: usize) -> Result<String, Error> {
        let mut out = Vec::new();
        self.decode_into(bytes, start, &mut out, &mut Scratch::default())?;
        Ok(String::from_utf8(out).unwrap_or_default())
    }

    /// As much as can be read.
    pub fn trace(self, bytes: &[u8], start: usize) -> Trace {
        let whole = Record::whole(start..bytes.len());
        let mut decoder =
            Decoder { trace: Some(Trace::default()), ..self.decoder(bytes, whole, Vec::new(), Vec::new()) };
        let root = |_: &Decoder| Value::new(Place::Root, Outcome::Read, self.id, whole);
        _ = decoder.traced(root, 0..0, |decoder| decoder.message(self.id, 0..1));
        decoder.trace.unwrap_or_default()
    }

    /// What one field gets from a message, whatever the others lack. `None` if it is not set.
    pub fn decode_field(self, bytes: &[u8], number: u32) -> Result<Option<String>, Error> {
        let Some(index) = self.own().position(number) else { return Ok(None) };
        let mut decoder = self.decoder(bytes, Record::whole(0..bytes.len()), Vec::new(), Vec::new());
        let is_set = self.gather(bytes, &mut decoder.records, 0..1).and_then(|()| {
            let parts = decoder.parts_of(1..decoder.records.len(), index);
            Ok(!parts.is_empty() && decoder.field(self.id, &self.own().fields[index], parts)?)
        });
        Ok(is_set
            .map_err(|fault| fault.in_bytes(bytes))?
            .then(|| String::from_utf8(decoder.out).unwrap_or_default()))
    }

    /// What one record holds, if it is a value of its field or a packed run of them.
    pub fn shown(self, bytes: &[u8], record: Record) -> Option<String> {
        let field = self.own().field(record.number).filter(|field| record.wire.suits(field))?;
        let mut decoder =
            Decoder { is_discarding: true, ..self.decoder(bytes, record, Vec::new(), Vec::new()) };
        match record.wire == Wire::of(field.of) && self.model.entry_of(field).is_none() {
            true => decoder.value(self.id, field.of, 0..1).ok()?,
            false => drop(decoder.repeated(self.id, field, 0..1).ok()?),
        }
        String::from_utf8(decoder.out).ok()
    }
}

impl<'a> Decoder<'a> {
    /// `key` is where in the output a map's key is.
    #[inline(always)]
    fn traced<T>(
        &mut self,
        value: impl FnOnce(&Self) -> Value,
        key: Range<usize>,
        work: impl FnOnce(&mut Self) -> Faulty<T>,
    ) -> Faulty<T> {
        let start = self.out.len();
        if self.trace.is_some() {
            self.enter(value(self), key);
        }
        let outcome = work(self)?;
        if let Some(trace) = &mut self.trace {
            trace.leave(&self.out[start..]);
        }
        Ok(outcome)
    }

    #[inline(never)]
    fn enter(&mut self, value: Value, key: Range<usize>) {
        self.trace.iter_mut().for_each(|trace| trace.enter(value.clone(), &self.out[key.clone()]));
    }

    /// For what is shown on one line.
    fn untraced<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let trace = self.trace.take();
        let outcome = work(self);
        self.trace = trace;
        outcome
    }

    /// A line that has no part in the JSON.
    fn remark(&mut self, place: Place, outcome: Outcome, owner: TypeId, record: Record) {
        self.unknown += usize::from(outcome == Outcome::Unknown);
        if let Some(trace) = &mut self.trace {
            trace.enter(Value::new(place, outcome, owner, record), &[]);
            trace.leave(&[]);
        }
    }

    /// Gathers a message's records, and gives them to `work` even if the last could not be read.
    #[inline(always)]
    fn within(
        &mut self,
        id: TypeId,
        parts: Parts,
        work: impl FnOnce(&mut Self, Parts, bool) -> Faulty,
    ) -> Faulty {
        let (base, at) =
            (self.records.len(), self.records[parts.clone()].first().map_or(0, |it| it.start as usize));
        if self.depth > PROTOBUF_DEPTH.max || self.out.len() > JSON_OUTPUT.max {
            return Err(Fault::new(
                at,
                Why::Limit(if self.depth > PROTOBUF_DEPTH.max { PROTOBUF_DEPTH } else { JSON_OUTPUT }),
            ));
        }
        let gathered = Codec { model: self.model, id }.gather(self.bytes, &mut self.records, parts);
        self.depth += 1;
        let outcome = work(self, base..self.records.len(), gathered.is_ok());
        self.depth -= 1;
        self.records.truncate(base);
        outcome.and(gathered)
    }

    fn message(&mut self, id: TypeId, parts: Parts) -> Faulty {
        let start = self.records[parts.clone()].first().map_or(0, |first| first.start);
        self.within(id, parts, |decoder, all, is_whole| match decoder.model.get(id).well_known {
            Some(kind) if is_whole => decoder.untraced(|decoder| decoder.well_known(kind, id, all)),
            _ => decoder.fields(id, all, is_whole.then_some(start)),
        })
    }

    fn parts_of(&self, all: Parts, field: usize) -> Parts {
        let end_of =
            |field| all.start + self.records[all.clone()].partition_point(|it| (it.field as usize) < field);
        end_of(field)..end_of(field + 1)
    }

    /// `start` is the message's offset, if all its records could be read, so that the other fields are absent.
    fn fields(&mut self, id: TypeId, mut rest: Parts, start: Option<u32>) -> Faulty {
        let (own, mut next) = (self.model.get(id), 0);
        let start = start.filter(|_| self.trace.is_some() || own.has_required && !self.is_discarding);
        self.out.push(b'{');
        while !rest.is_empty() && self.records[rest.start].field != UNKNOWN {
            let (parts, index) = (run(&self.records, rest.clone()), self.records[rest.start].field as usize);
            if let Some(start) = start {
                self.absent(id, &own.fields[next..index], start)?;
            }
            let (field, mark) = (&own.fields[index], self.out.len());
            (rest.start, next) = (parts.end, index + 1);
            self.out.push(b'"');
            append(&mut self.out, field.name.as_bytes());
            self.out.extend_from_slice(b"\":");
            match self.field(id, field, parts).map_err(|fault| fault.in_field(&field.name))? {
                true => self.out.push(b','),
                false => self.out.truncate(mark),
            }
        }
        if let Some(start) = start {
            self.absent(id, &own.fields[next..], start)?;
        }
        rest.for_each(|at| self.remark(Place::Field, Outcome::Unknown, id, self.records[at]));
        self.close(b'}');
        Ok(())
    }

    #[inline(always)]
    fn close(&mut self, bracket: u8) {
        match self.out.last_mut() {
            Some(last @ b',') => *last = bracket,
            _ => self.out.push(bracket),
        }
    }

    fn absent(&mut self, id: TypeId, fields: &[Field], start: u32) -> Faulty {
        for field in fields {
            let outcome = match field.is_required() {
                true if self.trace.is_none() => {
                    return Err(Fault::new(start as usize, Why::Required(field.name.clone())));
                }
                true => Outcome::Missing,
                false if field.oneof.is_some() || field.is_extension => continue,
                false => Outcome::Absent,
            };
            self.remark(Place::Field, outcome, id, Record { number: field.number, ..Record::default() });
        }
        Ok(())
    }

    /// Returns whether the field is set, as JSON leaves out one that is not.
    #[inline]
    fn field(&mut self, id: TypeId, field: &'a Field, mut parts: Parts) -> Faulty<bool> {
        if !field.is_repeated() {
            parts = self.live(id, field, parts)?;
        }
        let Some(&last) = self.records[parts.clone()].last() else { return Ok(false) };
        let value = |decoder: &Self| {
            let mut value = Value::new(Place::Field, Outcome::Read, id, last);
            (value.parts, value.bytes.start) = (parts.len() as u32, decoder.records[parts.start].start);
            value
        };
        self.traced(value, 0..0, |decoder| match field.is_repeated() {
            true => decoder.repeated(id, field, parts.clone()),
            false => decoder
                .value(id, field.of, parts.clone())
                .map(|()| field.has_presence || kept(field.of, last.bits) != 0),
        })
    }

    #[inline(always)]
    fn live(&mut self, id: TypeId, field: &Field, parts: Parts) -> Faulty<Parts> {
        let live = live(&self.records, parts.clone(), field.of);
        for at in parts.start..live.start {
            self.discard(id, field.of, at)?;
            self.remark(Place::Field, Outcome::Replaced, id, self.records[at]);
        }
        Ok(live)
    }

    #[inline(never)]
    fn discard(&mut self, owner: TypeId, of: Of, at: usize) -> Faulty {
        let (length, was_discarding) = (self.out.len(), std::mem::replace(&mut self.is_discarding, true));
        let outcome = self.untraced(|decoder| decoder.value(owner, of, at..at + 1));
        self.out.truncate(length);
        self.is_discarding = was_discarding;
        outcome
    }

    /// With no parts, it is the type's zero.
    #[inline]
    fn value(&mut self, owner: TypeId, of: Of, parts: Parts) -> Faulty {
        let record = self.records[parts.clone()].last().copied().unwrap_or_default();
        match of {
            Of::Message(id) => return self.message(id, parts),
            Of::Scalar(Scalar::String) => {
                let start = self.out.len();
                if !write_utf8(&mut self.out, &self.bytes[record.from as usize..], record.value().len()) {
                    return self.not_utf8(owner, record, start);
                }
            }
            Of::Scalar(Scalar::Bytes) => write_base64(&mut self.out, &self.bytes[record.value()]),
            _ => write_number(&mut self.out, self.model, of, record.bits),
        }
        Ok(())
    }

    /// proto2 does not check, and Java then puts U+FFFD in place of each bad byte.
    #[cold]
    fn not_utf8(&mut self, owner: TypeId, record: Record, start: usize) -> Faulty {
        let text = &self.bytes[record.value()];
        self.out.truncate(start);
        match std::str::from_utf8(text) {
            Err(error) if !self.model.get(owner).is_proto2 => {
                return Err(Fault::new(record.from as usize + error.valid_up_to(), Why::NotUtf8));
            }
            _ => write_str(&mut self.out, &String::from_utf8_lossy(text)),
        }
        Ok(())
    }
}
