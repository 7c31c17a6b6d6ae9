//! Read, modify, write in a tagged format, where what the reader does not know survives a save as binary, but not
//! one by way of JSON.

use super::Shown;
use super::lines::Lines;
use crate::decode::NONE;
use crate::error::Error;
use crate::limits::ROUND_TRIP_LINES;
use crate::protobuf::{Codec, Outcome, Place, Value};
use crate::report::RoundTrip;
use crate::report::lines::{Line, Mark};
use crate::report::round_trip::loss_of;
use hashbrown::HashMap;

/// The lines directly inside one, each with what tells it from the others.
fn children<'a>(view: &Lines<'a>, parent: usize) -> Vec<((u32, u32, &'a str), usize)> {
    let (values, mut counts) = (&view.trace.values, HashMap::<u32, u32>::new());
    let inside = |index: usize| {
        values.get(index).is_some_and(|it| it.parent == parent as u32 && it.last != NONE).then_some(index)
    };
    let all = std::iter::successors(inside(parent + 1), |&index| inside(values[index].last as usize + 1));
    let identity = |index: usize| {
        let value = &values[index];
        let position = match (value.outcome, value.place) {
            (Outcome::Unknown, _) => {
                *counts.entry(value.record.number).and_modify(|last| *last -= 1).or_insert(u32::MAX)
            }
            (_, Place::Item(index)) => index,
            _ => 0,
        };
        ((value.record.number, position, view.trace.key_of(value)), index)
    };
    all.filter(|&index| values[index].outcome != Outcome::Replaced).map(identity).collect()
}

fn is_set(view: &Lines, value: &Value) -> bool {
    value.outcome != Outcome::Absent
        && view.read(value).is_some_and(|field| field.has_presence && !field.is_repeated())
}

/// Adds each line of the first view that does not come back as it was, with what becomes of it.
fn differences(
    views @ [before, after]: [&Lines; 2],
    [old, new]: [usize; 2],
    found: &mut Vec<(usize, String)>,
) {
    let [was, is] = [&before.trace.values[old], &after.trace.values[new]];
    let [inside, returned] = [children(before, old), children(after, new)];
    if inside.is_empty() || returned.is_empty() {
        let is_same = match was.outcome {
            Outcome::Read if is.outcome == Outcome::Read => {
                before.trace.json_of(was) == after.trace.json_of(is)
            }
            Outcome::Unknown => before.bytes[was.record.value()] == after.bytes[is.record.value()],
            _ => before.text(was) == after.text(is) && is_set(before, was) == is_set(after, is),
        };
        let fate = || {
            if is.outcome == Outcome::Absent {
                "lost".to_owned()
            } else {
                format!("comes back as {}", after.text(is))
            }
        };
        return found.extend((!is_same).then(|| (old, fate())));
    }
    let mut returned: HashMap<_, _> = returned.into_iter().collect();
    let known = found.len();
    for (identity, old) in inside {
        match returned.remove(&identity) {
            Some(new) => differences(views, [old, new], found),
            None => found.push((old, "lost".to_owned())),
        }
    }
    found.extend(
        (!returned.is_empty() && found.len() == known)
            .then(|| (old, "comes back with other values in it".to_owned())),
    );
}

fn after_saving(writer: Codec, bytes: &[u8], saved: Result<Vec<u8>, Error>, how: &str) -> RoundTrip {
    let failed = |summary| RoundTrip { summary, ..RoundTrip::default() };
    let (saved, json) = match saved.map(|saved| (writer.decode(&saved, 0), saved)) {
        Err(error) => return failed(format!("The reader cannot save this record {how}. {error}")),
        Ok((Err(error), _)) => {
            return failed(format!("The writer cannot read back what the reader saves {how}. {error}"));
        }
        Ok((Ok(json), saved)) => (saved, json),
    };
    let traces = [writer.trace(bytes, 0), writer.trace(&saved, 0)];
    let [before, after] = [(&traces[0], bytes), (&traces[1], &saved)].map(|(trace, bytes)| Lines {
        codecs: [writer; 2],
        trace,
        bytes,
    });
    let mut changed = Vec::new();
    match traces.iter().any(|trace| trace.is_full()) {
        true => changed.extend(
            (writer.decode(bytes, 0).as_ref() != Ok(&json)).then(|| (0, "comes back changed".to_owned())),
        ),
        false => differences([&before, &after], [0, 0], &mut changed),
    }
    let lost: Vec<String> = changed
        .iter()
        .take(ROUND_TRIP_LINES)
        .map(|(index, _)| before.path(&before.trace.values[*index]))
        .collect();
    let mut fates: HashMap<usize, String> = changed.into_iter().collect();
    let line = |index| match fates.remove(&index) {
        Some(note) => Line { mark: Mark::Changed, note, ..before.line(index) },
        None => before.line(index),
    };
    let lines = (0..before.trace.values.len()).take(ROUND_TRIP_LINES).map(line).collect();
    let summary = format!("The reader reads this record and saves it back {how}, and {}", loss_of(&lost));
    RoundTrip { json: Some(json), summary, lost, lines, through_json: None }
}

impl Shown {
    pub fn round_trip(&self, all: &[u8]) -> Option<RoundTrip> {
        let (writer, reader, bytes) =
            (self.writer.as_ref()?.codec(), self.reader.as_ref()?.codec(), &all[self.body.clone()]);
        let json = match reader.decode(bytes, 0) {
            Ok(json) => json,
            Err(error) => {
                return Some(RoundTrip {
                    summary: format!("The reader cannot read this record. {error}"),
                    ..RoundTrip::default()
                });
            }
        };
        let through_json =
            Some(Box::new(after_saving(writer, bytes, reader.encode(&json), "by way of its own JSON")));
        let has_unknown = self.trace(all).values.iter().any(|value| value.outcome == Outcome::Unknown);
        let how = if has_unknown { "as binary, with the fields that it does not know" } else { "as binary" };
        Some(RoundTrip { through_json, ..after_saving(writer, bytes, reader.resave(bytes), how) })
    }
}
