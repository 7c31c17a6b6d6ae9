//! Chooses a message's framing by evidence, since a bare record can begin with any magic byte:
//! a matching fingerprint or GUID, then all bytes consumed, then exactly one record before several.

use super::causes::likely_cause;
use super::records::Records;
use super::{Frame, Framing, Payload, Sequel, read_records};
use crate::decode::{Observer, Place, Role};
use crate::dialect::Dialect;
use crate::error::{Error, ErrorKind, Remedy};
use crate::limits::{MESSAGE_SIZE, OFFERED_RUN};
use crate::plan::{Plan, StepId};
use crate::text::shorten;
use std::ops::Range;

/// What came of reading a message in one framing.
#[derive(Clone)]
pub struct Reading {
    pub frame: Frame,
    /// Whether the header's id is the writer schema's own, where that can be known.
    pub matches: Option<bool>,
    /// Whether it is so only with its bytes reversed.
    pub is_reversed: bool,
    pub sequel: Sequel,
    /// Whole records read.
    pub records: usize,
    /// How many records the bytes would be, if there were good evidence that they are several.
    pub unproven: Option<usize>,
    /// Where the first record ended or failed.
    pub reached: usize,
    pub error: Option<Error>,
}

pub struct Readings {
    pub best: Reading,
    /// Others that the evidence favours just as much. If there are any, the user must choose.
    pub tied: Vec<Reading>,
    /// The framing that the user chose.
    pub given: Option<Framing>,
    /// A header that the bytes may end inside, in which case they say nothing of the record.
    pub unfinished: Option<Framing>,
    /// A believable header with which the same bytes would be the start of a longer message.
    pub shadowed: Option<Frame>,
}

/// Almost any bytes read as a run of numbers. A record with a length that comes out right, among other values,
/// is not there by chance.
#[derive(Default)]
struct Proof {
    has_length: bool,
    has_sized_value: bool,
    values: usize,
    proven: usize,
    depth: usize,
}

impl Observer for Proof {
    fn enter(&mut self, _: Place, _: StepId, _: usize) {
        self.depth += 1;
    }

    fn piece(&mut self, role: Role, bytes: Range<usize>) {
        self.has_sized_value |= self.has_length && !bytes.is_empty();
        self.has_length = role == Role::Length;
        self.values += usize::from(matches!(role, Role::Value | Role::Symbol));
    }

    fn leave(&mut self, _: usize) {
        self.depth -= 1;
        if self.depth == 0 {
            *self = Self {
                proven: self.proven + usize::from(self.has_sized_value && self.values > 1),
                ..Self::default()
            };
        }
    }
}

impl Frame {
    pub fn payload<'a>(&'a self, message: &'a [u8], sequel: Sequel) -> Result<Payload<'a>, Error> {
        let (bytes, start) = match &self.body {
            Some(body) => (body.as_deref().map_err(Clone::clone)?, 0),
            None => (message, self.header_length),
        };
        Ok(Payload { bytes, start, header: &bytes[..start], sequel })
    }
}

impl Reading {
    fn new(plan: &Plan, message: &[u8], frame: Frame, is_given: bool) -> Self {
        let own = frame.framing.id_of(&plan.writer);
        let is_reversed =
            frame.framing == Framing::SingleObject && message[2..10].iter().rev().eq(&plan.writer.crc64());
        let matches = own.map(|own| own == frame.id || is_reversed);
        let (mut sequel, mut unproven) = (Sequel::Nothing, None);
        let outcome = frame.payload(message, sequel).map(|payload| {
            let read = |sequel, proof: &mut Proof| {
                read_records(plan, Payload { sequel, ..payload }, Dialect::Avro, proof)
            };
            let mut first = Proof::default();
            let mut best = read(sequel, &mut first);
            let is_bare_given = is_given && frame.framing == Framing::Bare;
            let may_be_run = first.proven > 0 || is_bare_given || message.len() <= OFFERED_RUN;
            for other in [Sequel::LineBreak, Sequel::Header, Sequel::Record] {
                let is_possible = if other == Sequel::Record {
                    may_be_run
                } else {
                    other != Sequel::Header || !payload.header.is_empty()
                };
                if best.error.is_none() || best.count == 0 || !is_possible {
                    continue;
                }
                let mut proof = Proof::default();
                let records = read(other, &mut proof);
                let is_proven = match (other, &records.error) {
                    (Sequel::Record, None) => proof.proven == records.count || is_bare_given,
                    (Sequel::Record, Some(_)) => false,
                    (_, None) => true,
                    // The header came again, so what failed is a later message.
                    (_, Some(_)) => !payload.header.is_empty() && !records.gaps.is_empty(),
                };
                if is_proven {
                    (best, sequel) = (records, other);
                } else if records.error.is_none() {
                    unproven = Some(records.count);
                }
            }
            best
        });
        let (records, reached, error) = match outcome {
            Ok(Records { count, error, .. }) if frame.body.is_some() => (count, message.len(), error),
            Ok(Records { count, first_end, error, .. }) => (count, first_end, error),
            Err(error) => (0, frame.header_length, Some(error)),
        };
        Self { frame, matches, is_reversed, sequel, records, unproven, reached, error }
    }

    pub fn is_one_record(&self) -> bool {
        self.error.is_none() && self.records == 1
    }

    /// Whether more bytes could make it whole, if it is not.
    pub fn is_viable(&self) -> bool {
        self.error.as_ref().is_none_or(|error| error.kind == ErrorKind::Truncated)
    }

    pub fn has_header(&self) -> bool {
        self.matches == Some(true) || self.frame.framing.is_believable(&self.frame.id)
    }

    pub fn is_plausible(&self) -> bool {
        self.frame.framing == Framing::Bare || self.has_header()
    }

    fn evidence(&self) -> [bool; 6] {
        // As in Apicurio's own reader, four zero bytes are what tells an 8-byte id from a 4-byte one.
        let has_id =
            matches!(self.frame.framing, Framing::Confluent | Framing::Apicurio | Framing::ApicurioLong);
        let possible = !has_id || self.frame.id.parse().is_ok_and(|id: u32| id > 0);
        let is_proven = self.matches == Some(true) || self.frame.framing == Framing::Azure;
        let is_whole = self.error.is_none();
        [
            is_proven,
            is_whole,
            self.is_one_record(),
            is_whole && self.sequel != Sequel::LineBreak,
            possible,
            is_whole || self.is_plausible(),
        ]
    }

    pub fn preview(&self, plan: &Plan, message: &[u8], dialect: Dialect) -> String {
        let json = self
            .frame
            .payload(message, self.sequel)
            .map(|payload| read_records(plan, payload, dialect, &mut ()).json);
        shorten(json.unwrap_or_default().trim_end(), 160).replace('\n', " ")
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
        Self::of(plan, message, framing, false)
    }

    /// With `is_cut`, the bytes are known to be only the message's start.
    pub fn of(plan: &Plan, message: &[u8], given: Option<Framing>, is_cut: bool) -> Result<Self, Error> {
        MESSAGE_SIZE.check(message.len())?;
        let schema = &plan.writer;
        let framings = given.map_or_else(|| Framing::detected(schema).collect(), |given| vec![given]);
        let unfinished = framings.iter().copied().find(|framing| framing.may_start(message, schema));
        let frames = framings.iter().filter_map(|framing| framing.read(message, schema)).map(|frame| {
            match frame.body {
                // Such a body has no end of its own by which to tell that it is whole.
                Some(_) if is_cut => Frame { body: Some(Err(Error::new(ErrorKind::Truncated, ""))), ..frame },
                _ => frame,
            }
        });
        // No registry gives the id 0, which is how an 8-byte id starts.
        let is_long_id = given.is_none() && (unfinished.is_some() || Framing::apparent(message).is_some());
        let is_possible = |frame: &Frame| match frame.framing {
            Framing::Confluent | Framing::Apicurio => !(is_long_id && frame.id == "0"),
            Framing::ApicurioLong => given.is_some() || frame.id.parse::<u32>().is_ok(),
            _ => true,
        };
        let frames = frames.filter(is_possible);
        let mut all: Vec<Reading> =
            frames.map(|frame| Reading::new(plan, message, frame, given.is_some())).collect();
        if all.is_empty() && unfinished.is_some() && is_cut {
            all.extend(
                Framing::Bare.read(message, schema).map(|frame| Reading::new(plan, message, frame, false)),
            );
        }
        // Of readings that fail, the one to explain has a believable header and got furthest.
        let rank = |reading: &Reading| {
            let is_whole = reading.error.is_none() && !is_cut;
            let [is_proven, .., possible, _] = reading.evidence();
            let is_promising = reading.is_viable() && reading.has_header();
            match is_whole {
                true => (reading.evidence(), 0),
                false => (
                    [is_proven, false, false, is_promising, possible, reading.is_plausible()],
                    reading.reached,
                ),
            }
        };
        let Some(index) = (0..all.len()).rev().max_by_key(|&index| rank(&all[index])) else {
            let name = given.map_or("", Framing::name);
            return Err(Error::new(
                ErrorKind::Malformed,
                format!("These bytes do not start with the header of {name} framing."),
            ));
        };
        let mut best = all.remove(index);
        // A record does not start with its own schema's fingerprint by chance.
        let own_start = |framing: &Framing| {
            let header = framing.id_of(schema).and_then(|_| super::frame(&[], schema, *framing, None).ok());
            message.len() > 2 && header.is_some_and(|header| header.starts_with(message))
        };
        if unfinished.filter(own_start).is_some() {
            best.error = Some(Error::new(ErrorKind::Truncated, "The input ends before any record."));
        }
        let is_shadowed =
            |it: &&Reading| it.error.is_some() && it.is_viable() && it.has_header() && !best.has_header();
        let shadowed = all.iter().find(is_shadowed).map(|it| it.frame.clone());
        all.retain(|other| other.error.is_none() && !is_cut && rank(other) == rank(&best));
        let unfinished = unfinished.filter(|_| is_cut || best.error.is_some());
        Ok(Self { best, tied: all, given, unfinished, shadowed })
    }

    /// The best reading and those that tie with it.
    pub fn contenders(&self) -> impl Iterator<Item = &Reading> {
        std::iter::once(&self.best).chain(&self.tied)
    }

    /// Whether the bytes are whole only with a header that may well be none.
    fn has_unlikely_id(&self) -> bool {
        let best = &self.best;
        best.error.is_none() && best.matches.is_none() && !best.is_plausible() && self.given.is_none()
    }

    pub fn needs_choice(&self) -> bool {
        !self.tied.is_empty() || self.has_unlikely_id()
    }

    fn ambiguity(&self, plan: &Plan, message: &[u8]) -> Option<Error> {
        let doubt = match self.tied.is_empty() {
            _ if !self.needs_choice() => return None,
            true => format!(
                "These bytes read completely only with the unlikely schema id {}, so they may be a bare record of another schema.",
                self.best.frame.id
            ),
            false => "These bytes read completely in more than one way.".to_owned(),
        };
        let each = self.contenders().map(|it| {
            format!(
                "As {} they are `{}`.",
                it.frame.framing.name(),
                it.preview(plan, message, Dialect::Plain)
            )
        });
        let message = format!("{doubt} {} Choose the framing.", each.collect::<Vec<_>>().join(" "));
        Some(Error::new(ErrorKind::Ambiguous, message).needing(Remedy::Framing))
    }

    /// The bytes to decode, if there is no doubt about them.
    pub fn settled<'a>(&'a self, plan: &Plan, message: &'a [u8]) -> Result<Payload<'a>, Error> {
        self.settled_as(plan, message, None)
    }

    /// `guess` names the notation, if it is not certain that the text was in it.
    pub(super) fn settled_as<'a>(
        &'a self,
        plan: &Plan,
        message: &'a [u8],
        guess: Option<&str>,
    ) -> Result<Payload<'a>, Error> {
        if let Some(error) = self.ambiguity(plan, message).or_else(|| self.best.wrong_schema(plan)) {
            return Err(error);
        }
        if let Some(error) = &self.best.error {
            return Err(likely_cause(plan, message, self, guess).unwrap_or_else(|| error.clone()));
        }
        self.best.frame.payload(message, self.best.sequel)
    }
}
