//! Why a message probably failed to decode. The schema is blamed last, and only if all else is certain.

use super::{Framing, Readings, Sequel};
use crate::dialect::Dialect;
use crate::error::{Error, ErrorKind, Remedy};
use crate::limits::{LISTED_SCHEMAS, LONGEST_HEADER};
use crate::plan::Plan;
use crate::schema::Use;
use crate::text::count;

const REPLACEMENT: [u8; 3] = [0xef, 0xbf, 0xbd];
const WHO_WROTE_IT: &str =
    "the schema that wrote the message goes in as the writer, and this one as the reader";

pub fn has_replacement(message: &[u8]) -> bool {
    message.windows(3).any(|window| window == REPLACEMENT)
}

/// The best reading's error, with a sentence added on its likely cause. `guess` names the notation, if it is one.
pub fn likely_cause(plan: &Plan, message: &[u8], readings: &Readings, guess: Option<&str>) -> Option<Error> {
    let error = readings
        .best
        .error
        .as_ref()
        .filter(|it| matches!(it.kind, ErrorKind::Truncated | ErrorKind::Malformed))?;
    let (cause, remedy) = if let Some(name) = listed_type(plan, message) {
        let cause = format!(
            "The schema is a list of types, which Avro takes for a union, but these bytes are one whole `{name}`. Choose that as the root."
        );
        (cause, Some(Remedy::Root))
    } else if let Some(cause) = damage(plan, message) {
        (cause.to_owned(), None)
    } else if guess.is_none()
        && readings
            .best
            .frame
            .payload(message, Sequel::Nothing)
            .is_ok_and(|it| plan.fits_but_for_values(&it.bytes[it.start..]))
    {
        ("All else fits the schema, so either the value was written wrongly or this field has another type.".to_owned(), None)
    } else if let Some(notation) = guess {
        (
            format!("The text was read as {notation}, which is only a guess. Check that before the schema."),
            Some(Remedy::Notation),
        )
    } else if let Some(cause) = header_doubt(plan, message, readings, error) {
        (cause, None)
    } else {
        let best = &readings.best;
        let as_run = best.unproven.filter(|_| best.frame.framing == Framing::Bare).map(|records| {
            format!(" The bytes would also read as {records} records, but so would almost any. If they are, choose bare framing.")
        });
        let remedy = as_run.as_ref().map(|_| Remedy::Framing);
        (other_schema(best.records, error) + &as_run.unwrap_or_default(), remedy)
    };
    Some(Error { message: format!("{error} {cause}"), remedy, ..error.clone() })
}

/// A file that lists types is often meant as a library of them. Those that use others come last, so are tried first.
fn listed_type<'a>(plan: &'a Plan, message: &[u8]) -> Option<&'a str> {
    let schema = &plan.writer;
    let root = schema.node(plan.step(Plan::ROOT).writer.node);
    let records = root.parts().rev().filter(|of| root.is_union() && !schema.fields(of.node).is_empty());
    let reads = |of: &&Use| {
        let readings = Plan::of_type(schema, **of).and_then(|plan| Readings::new(&plan, message, None));
        readings.is_ok_and(|readings| readings.best.is_one_record())
    };
    records.take(LISTED_SCHEMAS).find(reads).map(|of| schema.node(of.node).tag())
}

fn damage(plan: &Plan, message: &[u8]) -> Option<&'static str> {
    let is_one_record =
        |bytes: Vec<u8>| Readings::new(plan, &bytes, None).is_ok_and(|it| it.best.is_one_record());
    let text = std::str::from_utf8(message).ok();
    let narrowed = text.filter(|text| !text.is_ascii()).and_then(|text| {
        text.chars().map(|character| u8::try_from(character).ok()).collect::<Option<Vec<u8>>>()
    });
    let spelt = || text.and_then(|text| super::notation::spellings(text, None).ok()).unwrap_or_default();
    Some(if message.starts_with(b"Obj\x01") {
        "These are the first bytes of a container file, which holds its own schema: open it in the File view."
    } else if has_replacement(message) {
        "The bytes were probably damaged on their way through a text encoding: `ef bf bd` is what replaces a byte that is not UTF-8, and the original is lost. Capture the message as bytes."
    } else if narrowed.is_some_and(is_one_record) {
        "The bytes were probably damaged on their way through a text encoding: read as Latin-1 and written as UTF-8. With that undone they are one record."
    } else if text
        .is_some_and(|text| text.starts_with(['{', '[']) && crate::json::parse_document(text).is_ok())
    {
        "These bytes are JSON text, not Avro binary."
    } else if message.len() >= 8
        && spelt().into_iter().any(|it| it.is_usual() && it.cut.is_none() && is_one_record(it.bytes))
    {
        "These bytes are themselves text that spells a record, so the message was encoded twice."
    } else {
        return None;
    })
}

fn header_doubt(plan: &Plan, message: &[u8], readings: &Readings, error: &Error) -> Option<String> {
    let (best, framing) = (&readings.best, readings.best.frame.framing);
    let reads = |other: &Framing| {
        *other != framing
            && Readings::new(plan, message, Some(*other)).is_ok_and(|it| it.best.is_one_record())
    };
    let skipped = |&length: &usize| {
        message.len() > 2 * length && plan.decode(&message[length..], Dialect::Avro).is_ok()
    };
    let is_at_end = error.span.is_some_and(|span| span.start == span.end);
    let leftover =
        error.span.and_then(|span| message.get(span.start as usize..)).filter(|_| best.records > 0);
    let next = leftover
        .and_then(|rest| Framing::apparent(rest.trim_ascii_start()))
        .filter(|(next, _)| *next == framing);
    let apparent = Framing::apparent(message).filter(|_| readings.given.is_none() && !best.has_header());
    Some(if let Some(unfinished) = readings.unfinished {
        format!("The bytes may be the start of a header of {} framing, cut short.", unfinished.name())
    } else if let Some((_, id)) = next {
        format!("Another message follows, with the schema id {id}. Put each message on a line of its own.")
    } else if let Some(other) = Framing::detected(&plan.writer).skip(1).find(reads) {
        format!("A header is in the way: with {} framing the bytes are one record.", other.name())
    } else if let Some((other, id)) = apparent {
        format!(
            "The bytes were read as {}, but also start as {} framing does, with the schema id {id}, and fit the schema neither way. Choose the framing.",
            framing.name(),
            other.name()
        )
    } else if !best.is_plausible() && readings.given.is_none() {
        format!(
            "Reading the first bytes as a header of {} framing is only a guess. Choose the framing.",
            framing.name()
        )
    } else {
        let length = (1..=LONGEST_HEADER)
            .find(skipped)
            .filter(|_| framing == Framing::Bare && !is_at_end && best.unproven.is_none())?;
        format!(
            "A header may be in the way: without the first {} the rest is one record.",
            count(length, "byte")
        )
    })
}

fn other_schema(records: usize, error: &Error) -> String {
    match error.kind {
        ErrorKind::Truncated if error.span.is_some_and(|span| span.start == span.end) => format!(
            "The message is cut short, or was written with another schema, one with fewer fields. Defaults do not fill in missing bytes: {WHO_WROTE_IT}."
        ),
        ErrorKind::Truncated => {
            "The message is probably cut short, or was written with another schema.".to_owned()
        }
        _ if records > 0 => {
            format!(
                "The message was probably written with another schema, one with more fields: {WHO_WROTE_IT}."
            )
        }
        _ => format!("The message was probably written with another schema: {WHO_WROTE_IT}."),
    }
}
