//! What becomes of one field's values when another field reads them, going by their types alone.

use super::{Wire, constant_json};
use crate::schema::tagged::{Field, Model, Of, Scalar, WellKnown};
use crate::text::shorten;

#[derive(Clone, Copy, PartialEq)]
pub enum Fate {
    /// Each value stays what it was. For two messages or two enums, what is inside them decides.
    Kept,
    /// The wire type is not the reader's, so the value is an unknown field.
    Skipped,
    /// Some numbers do not fit.
    Narrowed,
    /// The same bits are another number, for some or all values.
    Resigned,
    /// The bytes are taken for something else, which may fail.
    Misread,
}

/// Types of one family spell the numbers that they share in the same way.
fn family(of: Of) -> u8 {
    match of {
        Of::Scalar(Scalar::Sint32 | Scalar::Sint64) => 1,
        Of::Scalar(Scalar::Float | Scalar::Double) => 2,
        _ => 0,
    }
}

pub fn fate([writer, reader]: [&Model; 2], written: &Field, read: &Field) -> Fate {
    if !Wire::written_by(written).suits(read) {
        return Fate::Skipped;
    }
    let is_run_misread = written.is_packed && !read.is_repeated();
    match (written.of, read.of) {
        (from, to) if Wire::of(from) != Wire::of(to) || is_run_misread => Fate::Misread,
        (Of::Message(from), Of::Message(to)) => {
            let kinds = [writer.get(from).well_known, reader.get(to).well_known];
            let has_other_meaning = matches!(kinds, [Some(from), Some(to)] if from != to)
                || kinds == [Some(WellKnown::Any), None];
            // Of entries with one key only the last is kept, and one with any other field is not read.
            let becomes_map = reader.entry_of(read).is_some() && writer.entry_of(written).is_none();
            if has_other_meaning || becomes_map { Fate::Misread } else { Fate::Kept }
        }
        (Of::Enum(_), Of::Enum(_)) | (Of::Scalar(Scalar::String), Of::Scalar(Scalar::Bytes)) => Fate::Kept,
        (from @ Of::Scalar(_), to) if from == to => Fate::Kept,
        (from, to) if !from.is_number() || family(from) == 2 || family(to) == 2 => Fate::Misread,
        (from, to) => of_integers([writer, reader], from, to),
    }
}

fn of_integers([writer, reader]: [&Model; 2], from: Of, to: Of) -> Fate {
    let holds = |value: i128| match to {
        _ if family(from) != family(to) => value == 0,
        Of::Scalar(scalar) => scalar.holds(value),
        Of::Enum(id) | Of::Message(id) => {
            i32::try_from(value).is_ok_and(|number| reader.get(id).admits(number))
        }
    };
    // An enum is written with the values that it declares.
    let values: Vec<i128> = match from {
        Of::Scalar(scalar) => {
            scalar.bounds().map_or(Vec::new(), |(least, most)| vec![least.into(), most.into()])
        }
        Of::Enum(id) | Of::Message(id) => {
            writer.get(id).values.iter().map(|value| value.number.into()).collect()
        }
    };
    let is_into_closed = matches!((from, to), (Of::Scalar(scalar), Of::Enum(id)) if scalar != Scalar::Bool && reader.get(id).is_proto2);
    let width = |of| match of {
        Of::Scalar(Scalar::Bool) => 1,
        Of::Scalar(scalar) if scalar.holds(1 << 40) => 64,
        _ => 32,
    };
    match () {
        _ if values.into_iter().all(holds) && !is_into_closed => Fate::Kept,
        _ if family(from) != family(to) => Fate::Resigned,
        _ if width(to) < width(from) || matches!(to, Of::Enum(id) if reader.get(id).is_proto2) => {
            Fate::Narrowed
        }
        _ => Fate::Resigned,
    }
}

/// What each of two fields is when it is not set, as JSON, if that differs. An enum's value is the same by either
/// its name or its number.
pub fn changed_default(models: [&Model; 2], fields: [&Field; 2]) -> Option<[String; 2]> {
    let constants = [models[0].default_of(fields[0])?, models[1].default_of(fields[1])?];
    let json = || {
        [0, 1].map(|side| {
            shorten(&constant_json(models[side], fields[side].of, &constants[side]), 60).into_owned()
        })
    };
    let are_enums = fields.iter().all(|field| matches!(field.of, Of::Enum(_)));
    (constants[0] != constants[1]).then(json).filter(|[from, to]| !are_enums || from != to)
}
