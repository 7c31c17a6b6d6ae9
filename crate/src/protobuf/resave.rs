//! What a program writes when it saves a message that it has read: its fields as it understood them, and then the
//! unknown ones as they came.

use super::Codec;
use super::fault::Faulty;
use super::gather::{live, run};
use super::scalars::kept;
use super::trace::Outcome;
use super::wire::{
    self, Record, UNKNOWN, Wire, close_length, open_length, write_number, write_sized, write_tag,
};
use crate::error::Error;
use crate::schema::tagged::{Field, Model, Of, TypeId};
use std::ops::Range;

struct Saver<'a> {
    model: &'a Model,
    bytes: &'a [u8],
    records: Vec<Record>,
    out: Vec<u8>,
}

impl Codec<'_> {
    pub fn resave(self, bytes: &[u8]) -> Result<Vec<u8>, Error> {
        // This also holds the recursion below to its limit.
        self.decode(bytes, 0)?;
        let mut saver =
            Saver { model: self.model, bytes, records: vec![Record::whole(0..bytes.len())], out: Vec::new() };
        saver.message(self.id, 0..1).map_err(|fault| fault.in_bytes(bytes))?;
        Ok(saver.out)
    }
}

impl Saver<'_> {
    fn message(&mut self, id: TypeId, parts: Range<usize>) -> Faulty {
        let (codec, base, mut unknown) = (Codec { model: self.model, id }, self.records.len(), Vec::new());
        codec.gather(self.bytes, &mut self.records, parts)?;
        let mut rest = base..self.records.len();
        // An entry that was read is written with both its key and its value.
        let lacking = [0, 1].map(|index| {
            let is_absent = self.records[rest.clone()].iter().all(|it| ![index, UNKNOWN].contains(&it.field));
            codec.own().fields.get(index as usize).filter(|_| codec.own().is_entry && is_absent)
        });
        self.zero(lacking[0]);
        // One that is kept as unknown is written like any other message, which in proto3 leaves out zeros.
        let is_stray = codec.own().is_entry
            && !codec.own().is_proto2
            && self.records[rest.clone()].iter().any(|it| it.field == UNKNOWN);
        while !rest.is_empty() && self.records[rest.start].field != UNKNOWN {
            let (parts, field) = (
                run(&self.records, rest.clone()),
                &codec.own().fields[self.records[rest.start].field as usize],
            );
            rest.start = parts.end;
            match (field.is_repeated(), field.of.is_number()) {
                (true, true) => self.numbers(field, parts, &mut unknown)?,
                (true, false) if self.model.entry_of(field).is_some() => {
                    self.entries(field, parts, &mut unknown)?
                }
                (true, false) => parts.into_iter().try_for_each(|at| self.value(field, at..at + 1))?,
                (false, _)
                    if is_stray
                        && !matches!(field.of, Of::Message(_))
                        && kept(field.of, self.records[parts.end - 1].bits) == 0 => {}
                (false, _) => self.value(field, live(&self.records, parts, field.of))?,
            }
        }
        self.zero(lacking[1]);
        self.out.append(&mut unknown);
        self.records[rest].iter().for_each(|it| self.out.extend_from_slice(&self.bytes[it.bytes()]));
        self.records.truncate(base);
        Ok(())
    }

    fn zero(&mut self, field: Option<&Field>) {
        let Some(field) = field else { return };
        write_tag(&mut self.out, field.number, Wire::of(field.of));
        write_number(&mut self.out, Wire::of(field.of), 0);
    }

    fn value(&mut self, field: &Field, parts: Range<usize>) -> Faulty {
        let last = self.records[parts.clone()].last().copied();
        let Some(last) = last.filter(|last| field.has_presence || kept(field.of, last.bits) != 0) else {
            return Ok(());
        };
        write_tag(&mut self.out, field.number, last.wire);
        match field.of {
            Of::Message(id) => {
                let length = open_length(&mut self.out);
                self.message(id, parts)?;
                close_length(&mut self.out, length);
            }
            _ if last.wire == Wire::Sized => write_sized(&mut self.out, &self.bytes[last.value()]),
            of => write_number(&mut self.out, last.wire, kept(of, last.bits)),
        }
        Ok(())
    }

    fn entries(&mut self, field: &Field, parts: Range<usize>, unknown: &mut Vec<u8>) -> Faulty {
        let entry = Codec { model: self.model, id: field.of.id().unwrap_or_default() };
        for (outcome, at) in
            entry.entries(self.bytes, &mut self.records, parts.clone()).into_iter().zip(parts)
        {
            let start = self.out.len();
            if outcome != Outcome::Replaced {
                self.value(field, at..at + 1)?;
            }
            if outcome == Outcome::Unknown {
                unknown.extend(self.out.drain(start..));
            }
        }
        Ok(())
    }

    /// A number that a closed enum lacks goes to `unknown`, and so loses its place in the list.
    fn numbers(&mut self, field: &Field, parts: Range<usize>, unknown: &mut Vec<u8>) -> Faulty {
        let (wire, mut items) = (Wire::of(field.of), Vec::new());
        for &record in &self.records[parts] {
            for item in wire::packed(self.bytes, record, wire) {
                let bits = item?.bits;
                if matches!(field.of, Of::Enum(id) if !self.model.get(id).admits(bits as i32)) {
                    write_tag(unknown, field.number, wire);
                    write_number(unknown, wire, bits);
                    continue;
                }
                if !field.is_packed {
                    write_tag(&mut items, field.number, wire);
                }
                write_number(&mut items, wire, kept(field.of, bits));
            }
        }
        if field.is_packed && !items.is_empty() {
            write_tag(&mut self.out, field.number, Wire::Sized);
            wire::write_varint(&mut self.out, items.len() as u64);
        }
        self.out.append(&mut items);
        Ok(())
    }
}
