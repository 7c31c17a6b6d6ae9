//! Reads the records of a message: one, or several with whatever stands between them.

use crate::decode::{Decoder, Observer, Scratch};
use crate::dialect::Dialect;
use crate::error::{Error, ErrorKind};
use crate::limits::JSON_OUTPUT;
use crate::plan::Plan;
use std::ops::Range;

/// What may follow a record.
#[derive(Clone, Copy, PartialEq)]
pub enum Sequel {
    Nothing,
    /// A line break, as tools print after each message, and then any further message with its header.
    LineBreak,
    /// The header again, as in messages that were run together.
    Header,
    Record,
}

#[derive(Clone, Copy)]
pub struct Payload<'a> {
    pub bytes: &'a [u8],
    /// Where the first record starts.
    pub start: usize,
    pub header: &'a [u8],
    pub sequel: Sequel,
}

pub enum Gap {
    LineBreak(Range<usize>),
    Header(usize),
}

pub struct Records {
    /// The JSON of each whole record, one to a line.
    pub json: String,
    pub count: usize,
    /// Where the first record ended or failed.
    pub first_end: usize,
    pub gaps: Vec<Gap>,
    pub error: Option<Error>,
}

impl<'a> Payload<'a> {
    pub fn one(record: &'a [u8]) -> Self {
        Self { bytes: record, start: 0, header: &[], sequel: Sequel::Nothing }
    }

    /// Steps over what follows a record that ends at `end`, if it is as expected.
    fn step_over(&self, mut end: usize, count: usize, gaps: &mut Vec<Gap>) -> Option<usize> {
        let is_last = |end| end == self.bytes.len();
        if self.sequel == Sequel::LineBreak {
            match self.bytes[end..] {
                [b'\n', ..] => gaps.push(Gap::LineBreak(end..end + 1)),
                [b'\r', b'\n', ..] => gaps.push(Gap::LineBreak(end..end + 2)),
                // With no header, only the last line break tells a list from a record with a 5 in it.
                [] if count == 1 || !self.header.is_empty() => return Some(end),
                _ => return None,
            }
            end += if self.bytes[end] == b'\n' { 1 } else { 2 };
        }
        match self.sequel {
            _ if is_last(end) => Some(end),
            Sequel::Nothing => None,
            Sequel::Record => Some(end),
            _ => self.bytes[end..].starts_with(self.header).then(|| {
                gaps.push(Gap::Header(end));
                end + self.header.len()
            }),
        }
    }
}

pub fn read_records<O: Observer>(
    plan: &Plan,
    payload: Payload,
    dialect: Dialect,
    observer: &mut O,
) -> Records {
    let (mut scratch, bytes) = (Scratch::default(), payload.bytes);
    let mut decoder = Decoder::new(plan, bytes, dialect, &mut scratch, observer);
    decoder.input.at = payload.start;
    let (mut count, mut first_end, mut gaps) = (0, payload.start, Vec::new());
    let error = loop {
        let start = decoder.input.at;
        let outcome = decoder.next(Plan::ROOT);
        let end = decoder.input.at;
        if count == 0 {
            first_end = outcome.as_ref().map_or_else(|fault| fault.offset, |()| end);
        }
        if let Err(error) = outcome
            .map_err(|fault| fault.explain(plan, bytes))
            .and_then(|()| JSON_OUTPUT.check(decoder.out.len()))
        {
            break Some(error);
        }
        count += 1;
        decoder.out.push(b'\n');
        let known = gaps.len();
        // A record of no bytes would follow itself for ever.
        match payload.step_over(end, count, &mut gaps).filter(|&next| next > start || next == bytes.len()) {
            Some(next) if next == bytes.len() && !matches!(gaps[known..], [.., Gap::Header(_)]) => {
                break None;
            }
            Some(next) => decoder.input.at = next,
            None => {
                gaps.truncate(known);
                let unended =
                    || Error::new(ErrorKind::Malformed, "The last record has no line break after it.");
                break Some(decoder.finish().map_or_else(|fault| fault.explain(plan, bytes), |()| unended()));
            }
        }
    };
    Records { json: String::from_utf8(decoder.out).unwrap_or_default(), count, first_end, gaps, error }
}
