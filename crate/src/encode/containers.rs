//! Encodes records, arrays and maps. Arrays and maps are written as one block.

use super::fault::{Fault, PathStep, Why};
use super::unions::Cost;
use super::{Encoder, Observer, Outcome};
use crate::buffer::{append, reorder};
use crate::dialect::Dialect;
use crate::schema::{NodeId, Record};
use crate::wire::fill_long;
use hashbrown::HashSet;

const ABSENT: (u32, u32) = (u32::MAX, 0);
const GUESSES: usize = 1 << 12;

impl super::Scratch {
    fn remember(&mut self, slot: usize, field: usize) {
        if self.last_seen.len() <= slot {
            self.last_seen.resize(slot + 1, 0);
        }
        self.last_seen[slot] = field as u32;
    }
}

impl<O: Observer> Encoder<'_, O> {
    /// The two halves run one after the other, so that a level of nesting holds only one's frame on the stack.
    #[inline(always)]
    pub(super) fn record(&mut self, id: NodeId, record: &Record) -> Outcome {
        let start = self.json.at;
        if let Some((done, more)) = self.members_in_order(id, record)? {
            self.remaining_members(id, record, done, more, start)?;
        }
        self.depth -= 1;
        Ok(())
    }

    /// Unless that was the whole record, returns how many they were, and whether others follow.
    #[inline(never)]
    fn members_in_order(&mut self, id: NodeId, record: &Record) -> Outcome<Option<(usize, bool)>> {
        self.descend()?;
        let mut more = !self.json.eat(b'}');
        let mut in_order = 0;
        while let Some(field) = record.fields.get(in_order).filter(|_| more) {
            self.json.peek();
            if !self.json.eat_snippet(&field.key) {
                break;
            }
            self.child(in_order, field.of.node)
                .map_err(|fault| fault.inside(PathStep::Field(id, in_order)))?;
            in_order += 1;
            more = self.json.more(b'}')?;
        }
        Ok((more || in_order < record.fields.len()).then_some((in_order, more)))
    }

    /// Encodes members as they come, fills in defaults, then puts the bytes in the schema's order.
    #[inline(never)]
    fn remaining_members(
        &mut self,
        id: NodeId,
        record: &Record,
        done: usize,
        mut more: bool,
        start: usize,
    ) -> Outcome {
        let (base, tail) = (self.scratch.ranges.len(), self.out.len());
        self.scratch.ranges.resize(base + record.fields.len() - done, ABSENT);
        // A record's node comes after those of its fields' types, so counting down from it seldom meets another's.
        let mut slot = (id as usize).wrapping_mul(2).wrapping_sub(done);
        while more {
            self.json.peek();
            let key_at = self.json.at;
            slot = slot.wrapping_sub(1) % GUESSES;
            let guess = self.scratch.last_seen.get(slot).map_or(0, |&index| index as usize);
            let index = match record.fields.get(guess) {
                Some(field) if self.json.eat_snippet(&field.key) => Some(guess),
                _ => record.position(&self.json.key()?).inspect(|&index| self.scratch.remember(slot, index)),
            };
            match index {
                Some(index) if index < done || self.scratch.ranges[base + index - done] != ABSENT => {
                    return Err(Fault::new(key_at, Why::DuplicateKey));
                }
                Some(index) => {
                    let from = self.out.len() as u32;
                    self.child(index, record.fields[index].of.node)
                        .map_err(|fault| fault.inside(PathStep::Field(id, index)))?;
                    self.scratch.ranges[base + index - done] = (from, self.out.len() as u32);
                }
                None if self.dialect == Dialect::FieldDefault => self.json.skip_value()?,
                None => return Err(Fault::new(key_at, Why::UnknownKey(id))),
            }
            more = self.json.more(b'}')?;
        }
        for (index, field) in record.fields.iter().enumerate().skip(done) {
            if self.scratch.ranges[base + index - done] != ABSENT {
                continue;
            }
            let from = self.out.len() as u32;
            match (field.default_bytes(), &field.default, self.dialect) {
                (Some(bytes), _, Dialect::Plain | Dialect::FieldDefault) => append(&mut self.out, bytes),
                (_, Some(default), Dialect::FieldDefault) if !default.checked => {
                    return Err(Fault::new(start, Why::UncheckedDefault));
                }
                _ => return Err(Fault::new(start, Why::MissingField(id, index)).reaching(self.json.at)),
            }
            self.scratch.ranges[base + index - done] = (from, self.out.len() as u32);
            self.trials.charge_if(true, Cost::Unusual);
            self.observer.defaulted(&field.name);
            self.check_size()?;
        }
        reorder(&mut self.out, &mut self.scratch.bytes, tail, self.scratch.ranges[base..].iter().copied());
        self.scratch.ranges.truncate(base);
        Ok(())
    }

    #[inline(never)]
    pub(super) fn array(&mut self, items: NodeId) -> Outcome {
        let count_at = self.open_block()?;
        let mut count = 0;
        let mut more = !self.json.eat(b']');
        while more {
            self.child(count, items).map_err(|fault| fault.inside(PathStep::Item(count)))?;
            count += 1;
            more = self.json.more(b']')?;
        }
        self.close_block(count_at, count);
        Ok(())
    }

    #[inline(never)]
    pub(super) fn map(&mut self, values: NodeId) -> Outcome {
        let count_at = self.open_block()?;
        let base = self.scratch.ranges.len();
        let mut count = 0;
        let mut more = !self.json.eat(b'}');
        while more {
            if self.json.peek() != b'"' {
                return Err(self.json.fault("a key in double quotes").into());
            }
            let (key_at, from) = (self.json.at, self.out.len());
            self.string()?;
            self.scratch
                .ranges
                .extend_from_slice(&[(from as u32, self.out.len() as u32), (key_at as u32, 0)]);
            if !self.json.eat(b':') {
                return Err(self.json.fault("`:`").into());
            }
            self.child(count, values).map_err(|fault| fault.inside(PathStep::Entry(key_at)))?;
            count += 1;
            more = self.json.more(b'}')?;
        }
        if let Some(key_at) = repeated_key(&self.out, self.scratch.ranges[base..].as_chunks().0) {
            return Err(Fault::new(key_at, Why::DuplicateKey).reaching(self.json.at));
        }
        self.scratch.ranges.truncate(base);
        self.close_block(count_at, count);
        Ok(())
    }

    #[inline(always)]
    fn open_block(&mut self) -> Outcome<usize> {
        self.descend()?;
        self.out.push(0);
        Ok(self.out.len() - 1)
    }

    #[inline(always)]
    fn close_block(&mut self, count_at: usize, count: usize) {
        if count > 0 {
            fill_long(&mut self.out, count_at, count);
            self.out.push(0);
        }
        self.depth -= 1;
    }
}

/// Each entry is a key's range in `out`, then its offset in the JSON. Returns that offset for a repeat.
fn repeated_key(out: &[u8], entries: &[[(u32, u32); 2]]) -> Option<usize> {
    let key = |entry: &[(u32, u32); 2]| &out[entry[0].0 as usize..entry[0].1 as usize];
    let repeat = if entries.len() <= 8 {
        let same = |a: &[u8], b: &[u8]| a.len() == b.len() && a.last() == b.last() && a == b;
        (1..entries.len())
            .find(|&index| entries[..index].iter().any(|earlier| same(key(earlier), key(&entries[index]))))
    } else {
        let mut seen = HashSet::with_capacity(entries.len());
        entries.iter().position(|entry| !seen.insert(key(entry)))
    };
    repeat.map(|index| entries[index][1].0 as usize)
}
