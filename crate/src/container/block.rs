//! Decodes the records of one block, in batches, so that a huge block does not become one huge text.

use crate::decode::{Decoder, Manner, Scratch};
use crate::dialect::Dialect;
use crate::error::{Error, ErrorKind};
use crate::limits::{EMPTY_VALUES, MESSAGE_SIZE};
use crate::plan::Plan;
use serde::Deserialize;
use tsify::Tsify;

const BATCH: usize = 1 << 20;

/// What each record's line holds.
#[derive(Clone, Copy, PartialEq, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
#[tsify(rename = "RecordForm")]
pub enum Form {
    Exact,
    /// JSON with bytes as text or hex, and an Iceberg manifest's statistics by column.
    Readable,
    /// The record's own bytes, even if a value in them is invalid.
    Hex,
}

pub struct Plans {
    pub own: Plan,
    pub resolving: Option<Plan>,
    pub dialect: Dialect,
}

#[derive(Default)]
pub struct Block {
    /// Decompressed.
    pub data: Vec<u8>,
    pub at: usize,
    pub left: u64,
    /// The file ends inside this block, so its last record is expected to be cut.
    pub cut: bool,
    /// The rest is known to decode, to the byte.
    pub verified: bool,
    pub scratch: Scratch,
}

pub enum Batch {
    Records(u64),
    /// One record that has an invalid value, or that the reader schema cannot read.
    Unreadable(Error),
}

impl Block {
    /// Decodes from where it is until `out` is full, and returns how many records that was. With no `form`, it
    /// only steps over them.
    fn run(
        &mut self,
        plans: &Plans,
        form: Option<Form>,
        out: &mut Vec<u8>,
        most: u64,
    ) -> (u64, Option<Error>) {
        let resolving = plans.resolving.as_ref().unwrap_or(&plans.own);
        let (plan, dialect, manner) = match form {
            Some(Form::Exact) => (resolving, plans.dialect, Manner::Exact),
            Some(Form::Readable) => (resolving, plans.dialect, Manner::Readable),
            Some(Form::Hex) | None => (&plans.own, Dialect::Avro, Manner::Skipping),
        };
        let mut unwatched = ();
        let mut decoder = Decoder::new(plan, &self.data, dialect, &mut self.scratch, &mut unwatched);
        (decoder.input.at, decoder.out, decoder.manner) = (self.at, std::mem::take(out), manner);
        let (mut count, mut error) = (0, None);
        while count < most.min(self.left) && decoder.out.len() < BATCH && error.is_none() {
            let printed = decoder.out.len();
            error = match decoder.next(Plan::ROOT).map(|()| decoder.input.at - self.at) {
                Err(fault) => Some(fault.explain(plan, &self.data)),
                Ok(0) if self.left > EMPTY_VALUES.max as u64 => Some(EMPTY_VALUES.error()),
                Ok(length) => MESSAGE_SIZE.check(length).err(),
            };
            if error.is_some() || manner == Manner::Skipping {
                decoder.out.truncate(printed);
            }
            if error.is_none() {
                if form == Some(Form::Hex) {
                    decoder.out.extend(hex::encode(&self.data[self.at..decoder.input.at]).bytes());
                }
                decoder.out.extend(form.map(|_| b'\n'));
                (self.at, count) = (decoder.input.at, count + 1);
            }
        }
        (*out, self.left) = (decoder.out, self.left - count);
        (count, error)
    }

    fn skip(&mut self, plans: &Plans, records: u64) -> Result<(), Error> {
        self.run(plans, None, &mut Vec::new(), records).1.map_or(Ok(()), Err)
    }

    /// Damage can garble records before it makes one fail, so none is given out until the whole block has
    /// decoded. For a usual block that is the first batch; otherwise the rest is read once in advance.
    fn verify(&mut self, plans: &Plans) -> Result<(), Error> {
        let (at, left) = (self.at, self.left);
        self.skip(plans, left)?;
        if self.at < self.data.len() {
            return Err(Error::new(ErrorKind::Malformed, "Its records end before its bytes do."));
        }
        (self.at, self.left, self.verified) = (at, left, true);
        Ok(())
    }

    /// Puts the next records in `out`, one to a line. An error means that the block is damaged.
    pub fn next(&mut self, plans: &Plans, form: Form, out: &mut Vec<u8>) -> Result<Batch, Error> {
        let (count, error) = self.run(plans, Some(form), out, u64::MAX);
        if !self.verified && !self.cut {
            self.verify(plans).inspect_err(|_| out.clear())?;
        }
        let Some(error) = error.filter(|_| count == 0) else { return Ok(Batch::Records(count)) };
        let start = self.at;
        self.skip(plans, 1)?;
        // Read by itself, the record gives offsets from its own start.
        let fault = |plan: &Plan| plan.decode(&self.data[start..self.at], plans.dialect).err();
        Ok(Batch::Unreadable(fault(&plans.own).or_else(|| fault(plans.resolving.as_ref()?)).unwrap_or(error)))
    }
}
