//! Sorts out a message's records: which field takes each, and which are replaced by later ones. Fields can come
//! in any order and more than once, so this comes before anything is made of them.

use super::Codec;
use super::fault::Faulty;
use super::scalars::kept;
use super::trace::Outcome;
use super::wire::{self, Record, UNKNOWN, Wire};
use crate::schema::tagged::{Of, Type};
use hashbrown::{HashMap, HashSet};
use std::ops::Range;

impl Codec<'_> {
    /// Adds the records of `parts`, which are merged into one message, grouped by field with the unknown ones
    /// last. On failure, those before the fault are there.
    #[inline]
    pub(super) fn gather(self, bytes: &[u8], records: &mut Vec<Record>, parts: Range<usize>) -> Faulty {
        let (base, own) = (records.len(), self.own());
        let outcome = parts.into_iter().try_for_each(|part| self.scan(bytes, records[part].value(), records));
        let records = &mut records[base..];
        if !own.oneofs.is_empty() {
            settle_oneofs(own, records);
        }
        if !records.is_sorted_by_key(|record| record.field) {
            records.sort_by_key(|record| record.field);
        }
        outcome
    }

    /// What comes of each of a map's entries, which are of this type. One with a part that is unknown is itself
    /// unknown, and a later one replaces another with its key.
    pub(super) fn entries(
        self,
        bytes: &[u8],
        records: &mut Vec<Record>,
        parts: Range<usize>,
    ) -> Vec<Outcome> {
        let (mut keys, base) = (HashSet::with_capacity(parts.len()), records.len());
        let outcome = |at: usize| {
            let is_whole = self.gather(bytes, records, at..at + 1).is_ok();
            let key = records[base..].iter().rfind(|record| record.field == 0).copied().unwrap_or_default();
            let text = if key.wire == Wire::Sized { &bytes[key.value()] } else { &[] };
            let outcome = match records[base..].last() {
                Some(last) if last.field == UNKNOWN => Outcome::Unknown,
                _ if is_whole && !keys.insert((kept(self.own().fields[0].of, key.bits), text)) => {
                    Outcome::Replaced
                }
                _ => Outcome::Read,
            };
            records.truncate(base);
            outcome
        };
        let mut outcomes: Vec<Outcome> = parts.rev().map(outcome).collect();
        outcomes.reverse();
        outcomes
    }

    #[inline]
    fn scan(self, bytes: &[u8], part: Range<usize>, records: &mut Vec<Record>) -> Faulty {
        let (own, bytes, mut at, mut likely) = (self.own(), &bytes[..part.end], part.start, 0);
        while at < part.end {
            let (number, wire, end) = wire::tag(bytes, at)?;
            let index = match own.fields.get(likely) {
                Some(field) if field.number == number => Some(likely),
                _ => own.position(number),
            };
            let field = index.map(|index| &own.fields[index]);
            let record = wire::value(bytes, end, number, wire)
                .map_err(|fault| if let Some(field) = field { fault.in_field(&field.name) } else { fault })?;
            let is_taken = field.is_some_and(|field| match field.of {
                Of::Enum(id) if wire == Wire::Varint => self.model.get(id).admits(record.bits as i32),
                _ => wire.suits(field),
            });
            let field = index.filter(|_| is_taken).map_or(UNKNOWN, |index| index as u32);
            records.push(Record { start: at as u32, field, ..record });
            (at, likely) = (record.to as usize, index.map_or(likely, |index| index + 1));
        }
        Ok(())
    }
}

/// Setting one member clears the others, so only the last run of one member counts.
fn settle_oneofs(own: &Type, records: &mut [Record]) {
    let oneof = |record: &Record| own.fields.get(record.field as usize)?.oneof;
    if records.iter().filter_map(oneof).nth(1).is_none() {
        return;
    }
    let mut winners = HashMap::new();
    for record in records.iter_mut().rev() {
        let Some(winner) = oneof(record).map(|oneof| winners.entry(oneof).or_insert(record.field)) else {
            continue;
        };
        if *winner != record.field {
            (*winner, record.is_replaced) = (UNKNOWN, true);
        }
    }
}

/// Where the run of one field's records that starts `rest` ends.
#[inline(always)]
pub fn run(records: &[Record], rest: Range<usize>) -> Range<usize> {
    let field = records[rest.start].field;
    rest.start..rest.start + records[rest].iter().take_while(|record| record.field == field).count()
}

/// Those of a single field's records that make its value: all of a message's are merged, and else the last wins.
#[inline(always)]
pub fn live(records: &[Record], run: Range<usize>, of: Of) -> Range<usize> {
    let replaced = records[run.clone()].iter().take_while(|record| record.is_replaced).count();
    let first = if matches!(of, Of::Message(_)) { run.start } else { run.end.saturating_sub(1) };
    first.max(run.start + replaced)..run.end
}
