//! Repeated fields: lists, packed or not, and maps.

use super::{Decoder, Parts};
use crate::protobuf::Codec;
use crate::protobuf::fault::Faulty;
use crate::protobuf::scalars::write_number;
use crate::protobuf::trace::{Outcome, Place, Value};
use crate::protobuf::wire::{self, Wire};
use crate::schema::tagged::{Field, Of, TypeId};

impl<'a> Decoder<'a> {
    /// Returns whether it has any items.
    pub(super) fn repeated(&mut self, owner: TypeId, field: &Field, parts: Parts) -> Faulty<bool> {
        let (start, is_map) = (self.out.len(), self.model.entry_of(field).is_some());
        self.out.push(if is_map { b'{' } else { b'[' });
        match field.of {
            Of::Message(entry) if is_map => self.entries(owner, entry, parts)?,
            of if of.is_number() => self.numbers(owner, of, parts)?,
            of => {
                for (index, at) in (0..).zip(parts) {
                    let item = |decoder: &Self| {
                        Value::new(Place::Item(index), Outcome::Read, owner, decoder.records[at])
                    };
                    self.traced(item, 0..0, |decoder| decoder.value(owner, of, at..at + 1))
                        .map_err(|fault| fault.in_item(index))?;
                    self.out.push(b',');
                }
            }
        }
        self.close(if is_map { b'}' } else { b']' });
        Ok(self.out.len() > start + 2)
    }

    fn numbers(&mut self, owner: TypeId, of: Of, parts: Parts) -> Faulty {
        let mut index = 0;
        for at in parts {
            let record = self.records[at];
            if record.wire != Wire::Sized {
                self.number(owner, of, record, &mut index)?;
                continue;
            }
            for item in wire::packed(self.bytes, record, Wire::of(of)) {
                self.number(owner, of, item.map_err(|fault| fault.in_item(index))?, &mut index)?;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn number(&mut self, owner: TypeId, of: Of, record: wire::Record, index: &mut u32) -> Faulty {
        let place = Place::Item(*index);
        if matches!(of, Of::Enum(id) if !self.model.get(id).admits(record.bits as i32)) {
            self.remark(place, Outcome::Unknown, owner, record);
            return Ok(());
        }
        self.traced(
            |_| Value::new(place, Outcome::Read, owner, record),
            0..0,
            |decoder| {
                write_number(&mut decoder.out, decoder.model, of, record.bits);
                Ok(())
            },
        )?;
        self.out.push(b',');
        *index += 1;
        Ok(())
    }

    fn entries(&mut self, owner: TypeId, entry: TypeId, parts: Parts) -> Faulty {
        let outcomes =
            Codec { model: self.model, id: entry }.entries(self.bytes, &mut self.records, parts.clone());
        for ((index, at), outcome) in (0..).zip(parts).zip(outcomes) {
            let whole = self.records[at];
            if outcome != Outcome::Read {
                self.discard(owner, Of::Message(entry), at)?;
                self.remark(Place::Item(index), outcome, owner, whole);
                continue;
            }
            self.within(entry, at..at + 1, |decoder, all, _| decoder.entry(entry, all, index, whole))?;
            self.out.push(b',');
        }
        Ok(())
    }

    fn entry(&mut self, id: TypeId, all: Parts, index: u32, whole: wire::Record) -> Faulty {
        let ([key, value], start) = ([0, 1].map(|at| &self.model.get(id).fields[at]), self.out.len());
        let keys = self.untraced(|decoder| decoder.live(id, key, decoder.parts_of(all.clone(), 0)))?;
        self.value(id, key.of, keys)?;
        if self.out[start] != b'"' {
            self.out.insert(start, b'"');
            self.out.push(b'"');
        }
        let written_key = start..self.out.len();
        self.out.push(b':');
        let parts = self.untraced(|decoder| decoder.live(id, value, decoder.parts_of(all, 1)))?;
        let line = |decoder: &Self| {
            let last = decoder.records[parts.clone()].last().copied().unwrap_or_default();
            let mut line =
                Value::new(Place::Entry(index), Outcome::Read, id, wire::Record { number: 2, ..last });
            line.bytes = whole.start..whole.to;
            line
        };
        self.traced(line, written_key.clone(), |decoder| decoder.value(id, value.of, parts.clone()))
            .map_err(|fault| fault.in_item(String::from_utf8_lossy(&self.out[written_key])))
    }
}
