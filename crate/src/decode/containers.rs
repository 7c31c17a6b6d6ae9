//! Decodes records, arrays and maps.

use super::fault::{Fault, PathStep, Why};
use super::{Decoder, Observer, Outcome, Place, Role};
use crate::buffer::reorder;
use crate::limits::EMPTY_VALUES;
use crate::plan::{Members, Operation, Origin, StepId};
use crate::wire::Input;

impl<O: Observer> Decoder<'_, O> {
    #[inline(never)]
    pub(super) fn record(&mut self, id: StepId, members: &Members) -> Outcome {
        self.descend()?;
        let (start, printed, base) = (self.input.at, self.out.len(), self.scratch.ranges.len());
        if !members.in_order {
            self.scratch.ranges.resize(base + members.reader_fields, (0, 0));
        }
        for member in &members.list {
            let from = self.out.len();
            let place = Place::Field(member.origin);
            member.key.write(&mut self.out);
            match member.origin {
                Origin::Default { reader } => self.default(id, reader as usize, place, member.step),
                _ => self.child(place, member.step),
            }
            .map_err(|fault| fault.inside(PathStep::Field(id, member.origin)))?;
            match member.origin.reader() {
                None => self.drop_output(from),
                Some(index) if !members.in_order => {
                    self.scratch.ranges[base + index] = (from as u32, self.out.len() as u32)
                }
                Some(_) => {}
            }
        }
        if !members.in_order {
            reorder(
                &mut self.out,
                &mut self.scratch.bytes,
                printed,
                self.scratch.ranges[base..].iter().copied(),
            );
            self.scratch.ranges.truncate(base);
        }
        if members.reader_fields == 0 {
            self.out.push(b'{');
        }
        self.out.push(b'}');
        self.depth -= 1;
        if self.input.at == start { self.count_empty_value() } else { Ok(()) }
    }

    /// A dropped field is read like any other, so that it is checked and can be shown. Its JSON still
    /// counts towards the limit, which is what bounds the time taken.
    #[inline(always)]
    fn drop_output(&mut self, from: usize) {
        self.out_limit = self.out_limit.saturating_sub(self.out.len() - from);
        self.out.truncate(from);
    }

    /// A default is kept in Avro binary, so it is printed by decoding it in place of the message.
    #[inline(never)]
    fn default(&mut self, record: StepId, field: usize, place: Place, step: StepId) -> Outcome {
        let plan = self.plan;
        let bytes =
            plan.reader.fields(plan.step(record).reader.node)[field].default_bytes().unwrap_or_default();
        self.observer.enter(place, step, self.input.at);
        let message = std::mem::replace(&mut self.input, Input::new(bytes));
        // A null default is bounded by the output limit, and is no value of the message.
        self.empty_values_left += 1;
        let outcome = self.value(step);
        self.input = message;
        outcome.map_err(|fault| fault.moved_to(message.at))?;
        self.observer.leave(message.at);
        Ok(())
    }

    #[inline(never)]
    pub(super) fn blocks<const KEYED: bool>(&mut self, id: StepId, items: StepId) -> Outcome {
        self.descend()?;
        self.out.push(if KEYED { b'{' } else { b'[' });
        let mut index = 0;
        loop {
            let block_at = self.input.at;
            let count = self.long(id, Role::Count)?;
            if count == 0 {
                break;
            }
            let size = if count < 0 { Some(self.length(id, Role::BlockSize)?) } else { None };
            let items_at = self.input.at;
            for left in (0..count.unsigned_abs()).rev() {
                let (item_at, key_at) = (self.input.at, self.out.len());
                self.observer.enter(
                    if KEYED { Place::Entry(index) } else { Place::Item(index) },
                    items,
                    item_at,
                );
                if KEYED {
                    self.text(id, Role::KeyLength, Role::Key)?;
                    self.observer.key(&self.out[key_at..]);
                    self.out.push(b':');
                }
                self.value(items).map_err(|fault| {
                    fault.inside(if KEYED { PathStep::Entry(item_at) } else { PathStep::Item(index) })
                })?;
                self.observer.leave(self.input.at);
                self.out.push(b',');
                index += 1;
                if self.input.at == item_at && left > self.empty_values_left as u64 {
                    return Err(self.past(EMPTY_VALUES).moved_to(block_at));
                }
                self.check_output()?;
            }
            let taken = (self.input.at - items_at) as u64;
            if let Some(stated) = size.filter(|&size| size != taken) {
                return Err(Fault::new(block_at, Why::BlockSize { stated, taken }));
            }
        }
        if index > 0 {
            self.out.pop();
        } else {
            self.check_items_match(items)?;
        }
        self.out.push(if KEYED { b'}' } else { b']' });
        self.depth -= 1;
        Ok(())
    }

    /// Item types must match even when there are no items. A record's fields matter only once one is read.
    fn check_items_match(&self, mut items: StepId) -> Outcome {
        loop {
            match &self.plan.step(items).action {
                Operation::Array(inner) | Operation::Map(inner) => items = *inner,
                Operation::Fail { causes, .. } if causes.iter().any(|cause| cause.field().is_none()) => {
                    return Err(Fault::new(self.input.at - 1, Why::Mismatch(items)));
                }
                _ => return Ok(()),
            }
        }
    }
}
