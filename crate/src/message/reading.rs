//! Chooses a message's framing by evidence, since a bare record can begin with any magic byte:
//! a matching fingerprint or GUID, then all bytes consumed, then exactly one record before several.

use super::{Frame, Framing};
use crate::decode::{Decoder, Observer, Scratch};
use crate::dialect::Dialect;
use crate::error::{Error, ErrorKind, Remedy};
use crate::limits::{JSON_OUTPUT, MESSAGE_SIZE};
use crate::plan::Plan;

/// What came of reading a message in one framing.
#[derive(Clone)]
pub struct Reading {
    pub frame: Frame,
    /// Whether the header's id is the writer schema's own, where that can be known.
    pub matches: Option<bool>,
    /// Whole records read.
    pub records: usize,
    /// Where the first record ended or failed.
    pub reached: usize,
    pub error: Option<Error>,
}

pub struct Readings {
    pub best: Reading,
    /// Others that the evidence favours just as much. If there are any, the user must choose.
    pub tied: Vec<Reading>,
}

pub struct Records {
    /// The JSON of each whole record, one to a line.
    pub json: String,
    pub count: usize,
    first_end: usize,
    pub error: Option<Error>,
}

impl Frame {
    /// The bytes to decode, and where in them the record starts.
    pub fn payload<'a>(&'a self, message: &'a [u8]) -> Result<(&'a [u8], usize), Error> {
        match &self.body {
            Some(body) => Ok((body.as_deref().map_err(Clone::clone)?, 0)),
            None => Ok((message, self.header_length)),
        }
    }
}

/// Reads records from `start` until the bytes run out. Where the header before `start` comes again, as it
/// does in messages run together, it is stepped over and `at_header` is told.
pub fn read_records<O: Observer>(
    plan: &Plan,
    (bytes, start): (&[u8], usize),
    dialect: Dialect,
    observer: &mut O,
    at_header: &mut dyn FnMut(&mut O, usize),
) -> Records {
    let mut scratch = Scratch::default();
    let mut decoder = Decoder::new(plan, bytes, dialect, &mut scratch, observer);
    decoder.input.at = start;
    let (mut count, mut first_end) = (0, start);
    let error = loop {
        let (record_at, leftover) = (decoder.input.at, decoder.finish());
        if count > 0 && start > 0 && decoder.input.rest().starts_with(&bytes[..start]) {
            at_header(decoder.observer, record_at);
            decoder.input.at += start;
        }
        let outcome = decoder.next(Plan::ROOT);
        if count == 0 {
            first_end = outcome.as_ref().map_or_else(|fault| fault.offset, |()| decoder.input.at);
        }
        let stalled = count > 0 && decoder.input.at == record_at;
        let error = outcome
            .map_err(|fault| fault.explain(plan, bytes))
            .and_then(|()| JSON_OUTPUT.check(decoder.out.len()))
            .err();
        let unreadable = error
            .as_ref()
            .is_some_and(|error| matches!(error.kind, ErrorKind::Truncated | ErrorKind::Malformed));
        if let (Err(leftover), true) = (leftover, count > 0 && (stalled || unreadable)) {
            break Some(leftover.explain(plan, bytes));
        } else if error.is_some() {
            break error;
        }
        count += 1;
        decoder.out.push(b'\n');
        if decoder.input.rest().is_empty() {
            break None;
        }
    };
    Records { json: String::from_utf8(decoder.out).unwrap_or_default(), count, first_end, error }
}

impl Reading {
    fn new(plan: &Plan, message: &[u8], framing: Framing) -> Option<Self> {
        let frame = framing.read(message, &plan.writer)?;
        let matches = framing.id_of(&plan.writer).map(|own| own == frame.id);
        let (records, reached, error) = match frame.payload(message) {
            Ok(payload) => {
                let records = read_records(plan, payload, Dialect::Avro, &mut (), &mut |_, _| {});
                (
                    records.count,
                    if frame.body.is_some() { message.len() } else { records.first_end },
                    records.error,
                )
            }
            Err(error) => (0, frame.header_length, Some(error)),
        };
        Some(Self { frame, matches, records, reached, error })
    }

    pub fn is_one_record(&self) -> bool {
        self.error.is_none() && self.records == 1
    }

    /// Registries count ids from 1, and none has reached sixteen million.
    pub fn is_plausible(&self) -> bool {
        match self.frame.framing {
            Framing::Confluent | Framing::ApicurioLong => {
                self.frame.id.parse().is_ok_and(|id: u64| (1..1 << 24).contains(&id))
            }
            Framing::ConfluentGuid => self.matches == Some(true),
            _ => true,
        }
    }

    fn evidence(&self) -> (bool, bool, bool, bool) {
        // As in Apicurio's own reader, four zero bytes are what tells an 8-byte id from a 4-byte one.
        let has_id = matches!(self.frame.framing, Framing::Confluent | Framing::ApicurioLong);
        let possible = !has_id || self.frame.id.parse().is_ok_and(|id: u32| id > 0);
        (self.matches == Some(true), self.error.is_none(), self.is_one_record(), possible)
    }

    /// A fingerprint of another schema means that whatever was read cannot be trusted.
    pub fn wrong_schema(&self, plan: &Plan) -> Option<Error> {
        let own = Framing::SingleObject
            .id_of(&plan.writer)
            .filter(|_| self.frame.framing == Framing::SingleObject && self.matches == Some(false))?;
        let message = format!(
            "This message was written with another schema: its fingerprint is {}, and the writer schema's is {own}. Paste the schema that wrote it as the writer.",
            self.frame.id
        );
        Some(Error::new(ErrorKind::Malformed, message).at(crate::text::Span::new(2, 10)))
    }
}

impl Readings {
    /// `plan` is the writer's own, since the framing does not depend on who reads.
    pub fn new(plan: &Plan, message: &[u8], framing: Option<Framing>) -> Result<Self, Error> {
        MESSAGE_SIZE.check(message.len())?;
        let framings = framing.as_ref().map_or(&Framing::DETECTED[..], std::slice::from_ref);
        let mut all: Vec<Reading> =
            framings.iter().filter_map(|&framing| Reading::new(plan, message, framing)).collect();
        // Of readings that all fail, the one to explain has a believable header and got furthest.
        let rank = |reading: &Reading| match reading.error {
            None => (reading.evidence(), true, 0),
            Some(_) => (reading.evidence(), reading.is_plausible(), reading.reached),
        };
        let Some(index) = (0..all.len()).max_by_key(|&index| rank(&all[index])) else {
            let name = framing.map_or("", Framing::name);
            return Err(Error::new(
                ErrorKind::Malformed,
                format!("These bytes do not start with the header of {name} framing."),
            ));
        };
        let best = all.remove(index);
        all.retain(|other| other.error.is_none() && rank(other) == rank(&best));
        Ok(Self { best, tied: all })
    }

    pub fn ambiguity(&self) -> Option<Error> {
        let others: Vec<&str> = self.tied.iter().map(|reading| reading.frame.framing.name()).collect();
        let message = format!(
            "These bytes read completely both as {} and as {}. Choose the framing.",
            others.join(", as "),
            self.best.frame.framing.name()
        );
        (!others.is_empty()).then(|| Error::new(ErrorKind::Ambiguous, message).needing(Remedy::Framing))
    }

    /// The bytes to decode and where the record starts, if there is no doubt about them.
    pub fn settled<'a>(&'a self, plan: &Plan, message: &'a [u8]) -> Result<(&'a [u8], usize), Error> {
        if let Some(error) = self.ambiguity().or_else(|| self.best.wrong_schema(plan)) {
            return Err(error);
        }
        if let Some(error) = &self.best.error {
            return Err(super::likely_cause(plan, message, &self.best, error));
        }
        self.best.frame.payload(message)
    }
}
