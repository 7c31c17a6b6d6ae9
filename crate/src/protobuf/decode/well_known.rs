//! The JSON forms of the well-known types. A value that has none, such as a time past the year 9999, is still a
//! sound message, so it is printed by its fields.

use super::{Decoder, Parts};
use crate::json::write_str;
use crate::logical::iso8601::{self, DAY};
use crate::protobuf::encode::{LONGEST_DURATION, snake_case};
use crate::protobuf::fault::Faulty;
use crate::protobuf::wire::Record;
use crate::schema::tagged::{TypeId, WellKnown};
use crate::syntax::proto::camel_case;

const NANOS: i32 = 1_000_000_000;

fn timestamp(out: &mut Vec<u8>, seconds: i64, nanos: i32) -> Option<()> {
    let date = iso8601::date(seconds.div_euclid(DAY))
        .filter(|date| !date.starts_with(b"0000") && (0..NANOS).contains(&nanos))?;
    out.push(b'"');
    out.extend_from_slice(&date);
    out.push(b'T');
    iso8601::write_time(out, seconds.rem_euclid(DAY) as u32, nanos as u32);
    out.extend_from_slice(b"Z\"");
    Some(())
}

fn duration(seconds: i64, nanos: i32) -> Option<String> {
    let is_sound = seconds.unsigned_abs() <= LONGEST_DURATION
        && nanos.unsigned_abs() < NANOS as u32
        && seconds.signum() * i64::from(nanos) >= 0;
    let fraction = format!(".{:09}", nanos.unsigned_abs());
    let fraction = fraction.trim_end_matches("000").trim_end_matches('.');
    is_sound.then(|| {
        format!("{}{}{fraction}s", if seconds < 0 || nanos < 0 { "-" } else { "" }, seconds.unsigned_abs())
    })
}

impl Decoder<'_> {
    fn last(&self, all: &Parts, field: usize) -> Record {
        self.records[self.parts_of(all.clone(), field)].last().copied().unwrap_or_default()
    }

    pub(super) fn well_known(&mut self, kind: WellKnown, id: TypeId, all: Parts) -> Faulty {
        let (fields, start) = (&self.model.get(id).fields, self.out.len());
        let time = || (self.last(&all, 0).bits as i64, self.last(&all, 1).bits as i32);
        let printed = match kind {
            WellKnown::Timestamp => {
                let (seconds, nanos) = time();
                timestamp(&mut self.out, seconds, nanos)
            }
            WellKnown::Duration => duration(time().0, time().1).map(|text| write_str(&mut self.out, &text)),
            WellKnown::FieldMask => self.paths(&all).map(|text| write_str(&mut self.out, &text)),
            WellKnown::Any => self.any(&all),
            WellKnown::Struct | WellKnown::ListValue => {
                return self.repeated(id, &fields[0], self.parts_of(all, 0)).map(drop);
            }
            WellKnown::Wrapper => {
                let parts = self.live(id, &fields[0], self.parts_of(all, 0))?;
                return self.value(id, fields[0].of, parts);
            }
            WellKnown::Value | WellKnown::NullValue => {
                for (index, field) in fields.iter().enumerate() {
                    self.field(id, field, self.parts_of(all.clone(), index))?;
                }
                if self.out.len() == start {
                    self.out.extend_from_slice(b"null");
                }
                return Ok(());
            }
        };
        printed.map_or_else(
            || {
                self.out.truncate(start);
                self.fields(id, all, None)
            },
            Ok,
        )
    }

    fn paths(&self, all: &Parts) -> Option<String> {
        let path = |record: &Record| {
            let path = std::str::from_utf8(&self.bytes[record.value()]).ok()?;
            Some(camel_case(path)).filter(|camel| snake_case(camel) == path)
        };
        let paths: Option<Vec<String>> =
            self.records[self.parts_of(all.clone(), 0)].iter().map(path).collect();
        Some(paths?.join(","))
    }

    fn any(&mut self, all: &Parts) -> Option<()> {
        let url = std::str::from_utf8(&self.bytes[self.last(all, 0).value()]).ok()?;
        let id = self.model.find(url.rsplit('/').next()?).filter(|&id| !self.model.get(id).is_enum)?;
        let (values, has_own_form) = (self.parts_of(all.clone(), 1), self.model.get(id).well_known.is_some());
        self.out.extend_from_slice(b"{\"@type\":");
        write_str(&mut self.out, url);
        self.out.extend_from_slice(if has_own_form { b",\"value\":" } else { b"" });
        let start = self.out.len();
        self.message(id, values.end.saturating_sub(1).max(values.start)..values.end).ok()?;
        match &self.out[start..] {
            _ if has_own_form => self.out.push(b'}'),
            b"{}" => drop(self.out.remove(start)),
            _ => self.out[start] = b',',
        }
        Some(())
    }
}
