//! JSON text to Protobuf binary in a single pass. Fields are written in order of number, and a map's entries as typed.

mod scalars;
mod well_known;

pub use well_known::{LONGEST_DURATION, snake_case};

use super::fault::{Fault, Faulty, Why};
use super::wire::{Wire, close_length, open_length, write_tag};
use super::{Codec, Scratch};
use crate::encode::Observer;
use crate::error::Error;
use crate::json::{Cursor, quote};
use crate::limits::{MESSAGE_SIZE, PROTOBUF_DEPTH};
use crate::schema::tagged::{Field, Model, Of, Type, TypeId, WellKnown};
use hashbrown::{HashMap, HashSet};

/// A member of an open object: its field's position, where its key is in the JSON, and its bytes.
#[derive(Clone, Copy)]
pub struct Member {
    field: u32,
    at: u32,
    bytes: (u32, u32),
    is_null: bool,
}

struct Encoder<'a, O> {
    model: &'a Model,
    json: Cursor<'a>,
    out: Vec<u8>,
    scratch: &'a mut Scratch,
    /// Is told of each field by its number, and of each item by its position.
    observer: &'a mut O,
    depth: usize,
}

/// What an object may have, or lack, beyond its fields.
#[derive(Clone, Copy, PartialEq)]
enum Manner {
    Whole,
    Partial,
    InAny,
}

impl Codec<'_> {
    /// Appends one message to `out`, or on failure leaves it as it was.
    pub fn encode_into<O: Observer>(
        self,
        json: &str,
        out: &mut Vec<u8>,
        scratch: &mut Scratch,
        observer: &mut O,
    ) -> Result<(), Error> {
        self.run(json, out, scratch, observer, |encoder| encoder.message(self.id))
    }

    pub fn encode(self, json: &str) -> Result<Vec<u8>, Error> {
        let mut out = Vec::new();
        self.encode_into(json, &mut out, &mut Scratch::default(), &mut ()).map(|()| out)
    }

    /// For an object with only some fields, even if others are required.
    pub fn encode_part(self, json: &str) -> Result<Vec<u8>, Error> {
        let mut out = Vec::new();
        self.run(json, &mut out, &mut Scratch::default(), &mut (), |encoder| {
            encoder.members(self.id, Manner::Partial)
        })
        .map(|()| out)
    }

    /// `message` with one more field, whose value is the message `inner`.
    pub fn holding(mut message: Vec<u8>, number: u32, inner: &[u8]) -> Vec<u8> {
        write_tag(&mut message, number, Wire::Sized);
        super::wire::write_sized(&mut message, inner);
        message
    }

    fn run<O: Observer>(
        self,
        json: &str,
        out: &mut Vec<u8>,
        scratch: &mut Scratch,
        observer: &mut O,
        work: impl FnOnce(&mut Encoder<O>) -> Faulty,
    ) -> Result<(), Error> {
        MESSAGE_SIZE.check(json.len())?;
        scratch.members.clear();
        let start = out.len();
        let mut encoder = Encoder {
            model: self.model,
            json: Cursor::new(json),
            out: std::mem::take(out),
            scratch,
            observer,
            depth: 0,
        };
        let outcome =
            encoder.observed(0, work).and_then(|()| match (encoder.json.peek(), encoder.json.rest()) {
                (_, []) if encoder.out.len() - start > MESSAGE_SIZE.max => {
                    Err(Fault::new(0, Why::Limit(MESSAGE_SIZE)))
                }
                (_, []) => Ok(()),
                _ => Err(encoder.json.fault("nothing after the end of the record").into()),
            });
        *out = encoder.out;
        outcome.map_err(|fault| {
            out.truncate(start);
            fault.in_json(self.model, json)
        })
    }
}

impl<'a, O: Observer> Encoder<'a, O> {
    #[inline(always)]
    fn observed<T>(&mut self, position: usize, work: impl FnOnce(&mut Self) -> Faulty<T>) -> Faulty<T> {
        self.json.peek();
        self.observer.enter(position, self.json.at);
        let outcome = work(self)?;
        self.observer.leave(self.json.at);
        Ok(outcome)
    }

    #[cold]
    fn fault(&mut self, why: Why) -> Box<Fault> {
        self.json.peek();
        Fault::new(self.json.at, why)
    }

    /// One level deeper in the bytes, which is what readers count.
    #[inline(always)]
    fn sized(&mut self, work: impl FnOnce(&mut Self) -> Faulty) -> Faulty {
        if self.depth >= PROTOBUF_DEPTH.max {
            return Err(self.fault(Why::Limit(PROTOBUF_DEPTH)));
        }
        let length = open_length(&mut self.out);
        self.depth += 1;
        work(self)?;
        self.depth -= 1;
        close_length(&mut self.out, length);
        Ok(())
    }

    fn message(&mut self, id: TypeId) -> Faulty {
        match self.model.get(id).well_known {
            Some(kind) => self.well_known(kind, id),
            None => self.members(id, Manner::Whole),
        }
    }

    fn members(&mut self, id: TypeId, manner: Manner) -> Faulty {
        let (own, base, start) = (self.model.get(id), self.scratch.members.len(), self.out.len());
        if !self.json.eat(b'{') {
            return Err(self.fault(Why::NotA(Of::Message(id))));
        }
        let (opening, mut likely, mut is_ordered) = (self.json.at - 1, 0, true);
        let mut has_more = !self.json.eat(b'}');
        while has_more {
            self.json.peek();
            let (at, key, from) = (self.json.at, self.json.key()?, self.out.len() as u32);
            let is_likely = own.fields.get(likely).is_some_and(|field| field.name == key);
            match if is_likely { Some(likely) } else { own.position_of(&key) } {
                Some(index) => {
                    let field = &own.fields[index];
                    let is_set = self.observed(field.number as usize, |encoder| encoder.field(field));
                    let is_null = !is_set.map_err(|fault| fault.in_field(&field.name))?;
                    self.scratch.members.push(Member {
                        field: index as u32,
                        at: at as u32,
                        bytes: (from, self.out.len() as u32),
                        is_null,
                    });
                    (is_ordered, likely) = (is_ordered && index >= likely, index + 1);
                }
                None if manner == Manner::InAny && key == "@type" => self.json.skip_value()?,
                None => return Err(Fault::new(at, Why::UnknownField(id, key.into_owned()))),
            }
            has_more = self.json.more(b'}')?;
        }
        if !is_ordered {
            self.put_in_order(own, base, start)?;
        }
        let members = &self.scratch.members[base..];
        if !own.oneofs.is_empty() {
            check_oneofs(own, members)?;
        }
        if own.has_required && manner != Manner::Partial {
            check_required(own, members, opening)?;
        }
        self.scratch.members.truncate(base);
        Ok(())
    }

    fn put_in_order(&mut self, own: &Type, base: usize, start: usize) -> Faulty {
        let members = &mut self.scratch.members[base..];
        members.sort_unstable_by_key(|member| (member.field, member.at));
        if let Some([_, again]) = members.array_windows().find(|[first, second]| first.field == second.field)
        {
            return Err(Fault::new(
                again.at as usize,
                Why::GivenTwice(own.fields[again.field as usize].name.clone()),
            ));
        }
        crate::buffer::reorder(
            &mut self.out,
            &mut self.scratch.bytes,
            start,
            members.iter().map(|member| member.bytes),
        );
        Ok(())
    }

    /// Returns false for `null`, which leaves the field unset unless its type has a null of its own.
    #[inline]
    fn field(&mut self, field: &'a Field) -> Faulty<bool> {
        let has_null =
            |id| matches!(self.model.get(id).well_known, Some(WellKnown::Value | WellKnown::NullValue));
        if self.json.rest().starts_with(b"null")
            && (field.is_repeated() || !field.of.id().is_some_and(has_null))
        {
            self.json.at += 4;
            return Ok(false);
        }
        match (self.model.entry_of(field), field.is_repeated()) {
            (Some(entry), _) => self.map(field, entry)?,
            (None, true) => self.list(field)?,
            (None, false) => self.single(field)?,
        }
        Ok(true)
    }

    #[inline]
    fn single(&mut self, field: &Field) -> Faulty {
        let start = self.out.len();
        write_tag(&mut self.out, field.number, Wire::of(field.of));
        let from = self.out.len();
        self.value(field.of)?;
        // Every type's zero is all zero bytes, and nothing else is.
        if !field.has_presence && self.out[from..].iter().all(|&byte| byte == 0) {
            self.out.truncate(start);
        }
        Ok(())
    }

    fn list(&mut self, field: &Field) -> Faulty {
        if !self.json.eat(b'[') {
            return Err(self.fault(Why::NotIn("a list in square brackets, since the field is repeated")));
        }
        if self.json.eat(b']') {
            return Ok(());
        }
        let length = field.is_packed.then(|| {
            write_tag(&mut self.out, field.number, Wire::Sized);
            open_length(&mut self.out)
        });
        for index in 0.. {
            if !field.is_packed {
                write_tag(&mut self.out, field.number, Wire::of(field.of));
            }
            self.observed(index, |encoder| encoder.value(field.of)).map_err(|fault| fault.in_item(index))?;
            if !self.json.more(b']')? {
                break;
            }
        }
        length.into_iter().for_each(|length| close_length(&mut self.out, length));
        Ok(())
    }

    fn map(&mut self, field: &Field, entry: &'a Type) -> Faulty {
        if !self.json.eat(b'{') {
            return Err(self.fault(Why::NotIn("an object, since the field is a map")));
        }
        let (mut keys, mut has_more) = (HashSet::new(), !self.json.eat(b'}'));
        while has_more {
            self.json.peek();
            let (at, key, index) = (self.json.at, self.json.key()?, keys.len());
            write_tag(&mut self.out, field.number, Wire::Sized);
            self.sized(|encoder| {
                if !keys.insert(encoder.key(entry.fields[0].of, key.clone(), at)?) {
                    return Err(Fault::new(at, Why::GivenTwice(key.to_string())));
                }
                encoder
                    .observed(index, |encoder| encoder.single(&entry.fields[1]))
                    .map_err(|fault| fault.in_item(quote(&key)))
            })?;
            has_more = self.json.more(b'}')?;
        }
        Ok(())
    }
}

fn check_oneofs(own: &Type, members: &[Member]) -> Faulty {
    let set = members
        .iter()
        .filter(|member| !member.is_null)
        .map(|member| (member, &own.fields[member.field as usize]));
    let in_oneofs = set.filter_map(|(member, field)| Some((member, field, field.oneof?)));
    if in_oneofs.clone().nth(1).is_none() {
        return Ok(());
    }
    let mut holders = HashMap::new();
    for (member, field, oneof) in in_oneofs {
        if let Some(holder) = holders.insert(oneof, &field.name) {
            let why = Why::TwoOfOneof {
                oneof: own.oneofs[oneof].name.clone(),
                fields: [holder.clone(), field.name.clone()],
            };
            return Err(Fault::new(member.at as usize, why));
        }
    }
    Ok(())
}

fn check_required(own: &Type, members: &[Member], at: usize) -> Faulty {
    let is_set = |index: u32| {
        members.binary_search_by_key(&index, |member| member.field).is_ok_and(|at| !members[at].is_null)
    };
    let missing = (0..).zip(&own.fields).find(|(index, field)| field.is_required() && !is_set(*index));
    missing.map_or(Ok(()), |(_, field)| Err(Fault::new(at, Why::Required(field.name.clone()))))
}
