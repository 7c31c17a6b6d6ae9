//! Read, modify, write: a service reads a record with the reader schema and saves it back, and the writer
//! reads that. Whatever the reader does not know is gone, with no error.

use super::lines::{Line, Mark, Outline, line};
use super::{Evaluation, rows::path_of};
use crate::decode::{NONE, Trace};
use crate::dialect::{Dialect, InputDialect};
use crate::error::Error;
use crate::limits::ROUND_TRIP_LINES;
use crate::message::{Payload, read_records};
use crate::plan::Plan;
use crate::text::{list, shorten};
use hashbrown::HashMap;
use serde::Serialize;
use tsify::Tsify;

#[derive(Default, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct RoundTrip {
    /// The record as the writer finally gets it. Absent if a read fails on the way.
    pub json: Option<String>,
    pub summary: String,
    /// The paths of the values that did not survive.
    pub lost: Vec<String>,
    pub lines: Vec<Line>,
    /// For Protobuf, the same when the reader turns the record into JSON and back before it saves.
    pub through_json: Option<Box<RoundTrip>>,
}

/// The end of a sentence that says which of these paths are lost.
pub(super) fn loss_of(lost: &[String]) -> String {
    let paths = list(lost.iter().map(|path| if path.is_empty() { "the value" } else { path }), "and");
    match lost.len() {
        0 => "nothing is lost.".to_owned(),
        1 => format!("{paths} is lost with no error."),
        _ => format!("{paths} are lost with no error."),
    }
}

fn traced(plan: &Plan, bytes: &[u8], dialect: Dialect) -> Trace {
    let mut trace = Trace::default();
    read_records(plan, Payload::one(bytes), dialect, &mut trace);
    trace
}

/// Pairs each value of `after` that differs with what it was. Both have the same schema.
fn differences(before: &Trace, after: &Trace, (old, new): (u32, u32), found: &mut Vec<(u32, u32)>) {
    let same = old == NONE || {
        let (was, is) = (before.value(old), after.value(new));
        was.step == is.step
            && before.json_of(was) == after.json_of(is)
            && before
                .children(old)
                .map(|child| before.key_of(before.value(child)))
                .eq(after.children(new).map(|child| after.key_of(after.value(child))))
    };
    if same {
        before
            .children(old)
            .zip(after.children(new))
            .for_each(|pair| differences(before, after, pair, found));
    } else {
        found.push((new, old));
    }
}

impl Evaluation {
    pub fn round_trip(&self) -> Option<RoundTrip> {
        let (forth, back) =
            self.comparisons.as_ref().filter(|_| self.data.carried.is_none() && self.data.sound)?;
        #[cfg(feature = "full")]
        if let Some(shown) = &self.data.tagged {
            return shown.round_trip(&self.data.bytes);
        }
        let ((own, bytes), forth, back) = (self.first_record()?, forth.as_avro()?, back.as_avro()?);
        let pass = |plan: &Plan, bytes: &[u8]| {
            plan.reader.encode(&plan.decode(bytes, Dialect::Avro)?, InputDialect::Avro)
        };
        let failed = |what: &str, error: Error| {
            Some(RoundTrip { summary: format!("{what} {error}"), ..RoundTrip::default() })
        };
        let returned = match pass(&forth.plan, bytes).map(|saved| pass(&back.plan, &saved)) {
            Err(error) => return failed("The reader cannot read this record.", error),
            Ok(Err(error)) => {
                return failed(
                    "The writer cannot read back what the reader saves. With their roles swapped:",
                    error,
                );
            }
            Ok(Ok(returned)) => returned,
        };
        let dialect = self.case.output;
        let (before, after) = (traced(own, bytes, dialect), traced(own, &returned, dialect));
        let mut changed = Vec::new();
        differences(&before, &after, (NONE, NONE), &mut changed);
        let lost: Vec<String> =
            changed.iter().take(ROUND_TRIP_LINES).map(|&(value, _)| path_of(own, &after, value)).collect();
        let originals: HashMap<u32, u32> = changed.into_iter().collect();
        let outline = Outline::new(&after);
        let lines = outline.0.iter().take(ROUND_TRIP_LINES).map(|&entry| {
            let mut line = line(own, &after, entry);
            if let Some(was) =
                originals.get(&entry.value).filter(|_| !entry.closes).map(|&old| before.value(old))
            {
                let json = match before.json_of(was) {
                    "" => own.preview(was.declared, &bytes[before.start_of_value(was, bytes)..], dialect),
                    scalar => scalar.to_owned(),
                };
                (line.mark, line.note) = (Mark::Changed, format!("was {}", shorten(&json, 80)));
            }
            line
        });
        let is_unlisted = lost.is_empty() && bytes != returned && before.overflowed;
        let outcome = if is_unlisted { "it comes back changed.".to_owned() } else { loss_of(&lost) };
        let summary = format!("The reader reads this record and saves it back, and {outcome}");
        Some(RoundTrip {
            json: own.decode(&returned, dialect).ok(),
            summary,
            lines: lines.collect(),
            lost,
            through_json: None,
        })
    }
}
