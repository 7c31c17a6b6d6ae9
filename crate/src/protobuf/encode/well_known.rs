//! The JSON forms of the well-known types. Where that form is no object, one with the type's fields will do too.

use super::scalars::exact;
use super::{Encoder, Manner};
use crate::encode::Observer;
use crate::logical::iso8601::{self, DAY};
use crate::protobuf::fault::{Fault, Faulty, Why};
use crate::protobuf::wire::{Wire, write_sized, write_tag, write_varint};
use crate::schema::tagged::{Of, TypeId, WellKnown};

/// 10,000 years, in seconds.
pub const LONGEST_DURATION: u64 = 315_576_000_000;
/// From the year 1 to the year 9999.
const TIMES: std::ops::Range<i64> = -62_135_596_800..253_402_300_800;

pub fn snake_case(camel: &str) -> String {
    let letters = camel
        .chars()
        .flat_map(|it| it.is_ascii_uppercase().then_some('_').into_iter().chain([it.to_ascii_lowercase()]));
    letters.collect()
}

fn timestamp(text: &str) -> Option<[i64; 2]> {
    let moment = iso8601::parse(text.as_bytes(), true).ok()?;
    let (second, nanos) = moment.time?;
    Some([moment.day * DAY + second - moment.offset?, nanos.into()])
        .filter(|[seconds, _]| TIMES.contains(seconds))
}

fn duration(text: &str) -> Option<[i64; 2]> {
    let nanos = exact(text.strip_suffix('s')?, 9)?;
    let parts = [nanos / 1_000_000_000, nanos % 1_000_000_000];
    (parts[0].unsigned_abs() <= LONGEST_DURATION.into()).then(|| parts.map(|part| part as i64))
}

impl<O: Observer> Encoder<'_, O> {
    pub(super) fn well_known(&mut self, kind: WellKnown, id: TypeId) -> Faulty {
        let (fields, first, at) = (&self.model.get(id).fields, self.json.peek(), self.json.at);
        let refusal = || Fault::new(at, Why::NotA(Of::Message(id)));
        match (kind, first) {
            (WellKnown::Struct, _) => {
                self.model.entry_of(&fields[0]).map_or(Err(refusal()), |entry| self.map(&fields[0], entry))
            }
            (WellKnown::ListValue, _) => self.list(&fields[0]),
            (WellKnown::Value, _) => {
                let kinds: [&[u8]; 6] = [b"n", b"", b"\"", b"tf", b"{", b"["];
                self.single(&fields[kinds.iter().position(|starts| starts.contains(&first)).unwrap_or(1)])
            }
            (WellKnown::Any, b'{') => self.any(id),
            (_, b'{') => self.members(id, Manner::Whole),
            (WellKnown::Wrapper, _) => self.single(&fields[0]),
            (WellKnown::Timestamp | WellKnown::Duration, b'"') => {
                let parse = if kind == WellKnown::Timestamp { timestamp } else { duration };
                for (number, part) in
                    (1..).zip(parse(&self.json.string()?).ok_or_else(refusal)?).filter(|(_, part)| *part != 0)
                {
                    write_tag(&mut self.out, number, Wire::Varint);
                    write_varint(&mut self.out, part as u64);
                }
                Ok(())
            }
            (WellKnown::FieldMask, b'"') => {
                let paths =
                    Some(self.json.string()?).filter(|paths| !paths.contains('_')).ok_or_else(refusal)?;
                for path in paths.split_terminator(',') {
                    write_tag(&mut self.out, 1, Wire::Sized);
                    write_sized(&mut self.out, snake_case(path).as_bytes());
                }
                Ok(())
            }
            _ => Err(refusal()),
        }
    }

    /// Goes through the object that is next, and returns where the values of `@type` and `value` are, and any other key.
    fn look_ahead(&mut self) -> Faulty<[Option<usize>; 3]> {
        let mut found = [None; 3];
        let mut has_more = self.json.eat(b'{') && !self.json.eat(b'}');
        while has_more {
            self.json.peek();
            let (start, key) = (self.json.at, self.json.key()?);
            self.json.peek();
            match ["@type", "value"].iter().position(|known| *known == key) {
                Some(index) if found[index].replace(self.json.at).is_some() => {
                    return Err(Fault::new(start, Why::GivenTwice(key.into_owned())));
                }
                Some(_) => {}
                None => found[2] = Some(start),
            }
            self.json.skip_value()?;
            has_more = self.json.more(b'}')?;
        }
        Ok(found)
    }

    fn any(&mut self, any: TypeId) -> Faulty {
        let (start, [url_at, value_at, other_at], end) = (self.json.at, self.look_ahead()?, self.json.at);
        self.json.at = url_at.unwrap_or(start);
        let Some(url_at) = url_at.filter(|_| self.json.peek() == b'"') else {
            self.json.at = start;
            return self.members(any, Manner::Whole);
        };
        let url = self.json.string()?;
        let id = url
            .rsplit('/')
            .next()
            .and_then(|name| self.model.find(name))
            .filter(|&id| !self.model.get(id).is_enum);
        let id = id.ok_or_else(|| Fault::new(url_at, Why::UnknownAnyType(url.to_string())))?;
        write_tag(&mut self.out, 1, Wire::Sized);
        write_sized(&mut self.out, url.as_bytes());
        let tag = self.out.len();
        write_tag(&mut self.out, 2, Wire::Sized);
        let (has_own_form, from) = (self.model.get(id).well_known.is_some(), self.out.len());
        self.json.at = start;
        match value_at.filter(|_| other_at.is_none()) {
            _ if !has_own_form => self.sized(|encoder| encoder.members(id, Manner::InAny))?,
            Some(value_at) => {
                self.json.at = value_at;
                self.value(Of::Message(id))?;
            }
            None => {
                return Err(self.fault(Why::NotIn(
                    "only `@type` and `value`, since that type has a JSON form of its own",
                )));
            }
        }
        if self.out[from..] == [0] {
            self.out.truncate(tag);
        }
        self.json.at = end;
        Ok(())
    }
}
