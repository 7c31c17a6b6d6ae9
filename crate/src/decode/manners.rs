//! The two ways of decoding that files need besides the exact one.

use super::{Decoder, Fault, Observer, Outcome, Scratch, Why};
use crate::builds::IS_FULL;
use crate::dialect::Dialect;
use crate::json::write_str;
use crate::logical::{Connect, Logical, decimal};
use crate::plan::{Plan, StepId};

#[derive(Clone, Copy, PartialEq)]
pub enum Manner {
    Exact,
    /// Prints `bytes` and `fixed` as text where they are text, and otherwise as `0x` and hex.
    Readable,
    /// Steps over an invalid value whose end is certain. Only the position that it reaches is of use.
    Skipping,
}

fn hex_after_prefix(text: &str) -> Option<Vec<u8>> {
    hex::decode(text.strip_prefix("0x")?).ok()
}

/// The bytes that a readable string stands for.
pub fn from_readable(text: &str) -> Vec<u8> {
    hex_after_prefix(text).unwrap_or_else(|| text.into())
}

impl Plan {
    /// Whether the bytes are one record, once any invalid values are stepped over.
    pub fn fits_but_for_values(&self, bytes: &[u8]) -> bool {
        let (mut scratch, mut unwatched) = (Scratch::default(), ());
        let mut decoder = Decoder::new(self, bytes, Dialect::Avro, &mut scratch, &mut unwatched);
        decoder.manner = Manner::Skipping;
        decoder.next(Plan::ROOT).and_then(|()| decoder.finish()).is_ok()
    }
}

impl<O: Observer> Decoder<'_, O> {
    #[inline(always)]
    pub(super) fn is(&self, manner: Manner) -> bool {
        IS_FULL && self.manner == manner
    }

    #[cold]
    pub(super) fn invalid(&self, offset: usize, why: Why) -> Outcome {
        if self.is(Manner::Skipping) { Ok(()) } else { Err(Fault::new(offset, why)) }
    }

    /// Some writers do not check that an `int` fits 32 bits.
    #[cold]
    pub(super) fn oversized_int(&mut self, fault: Fault) -> Outcome {
        if self.is(Manner::Skipping) && self.input.long().is_ok() { Ok(()) } else { Err(fault.into()) }
    }

    #[inline(never)]
    pub(super) fn write_readable(&mut self, step: StepId, logical: Option<Logical>, bytes: &[u8]) {
        let step = self.plan.step(step);
        match (logical, self.plan.schemas(step.sides).1.node(step.reader.node).connect) {
            (Some(logical), _) => return logical.write_binary(&mut self.out, bytes),
            (_, Some(Connect::Decimal { scale }))
                if decimal::write(&mut self.out, bytes, scale.into(), usize::MAX).is_some() =>
            {
                return;
            }
            _ => {}
        }
        let is_unprinted = |character: char| character.is_control() && !"\t\r\n".contains(character);
        // Text that looks like our hex is itself written in hex, so that each string has one meaning.
        let is_text = |text: &&str| !text.contains(is_unprinted) && hex_after_prefix(text).is_none();
        match std::str::from_utf8(bytes).ok().filter(is_text) {
            Some(text) => write_str(&mut self.out, text),
            None => write_str(&mut self.out, &format!("0x{}", hex::encode(bytes))),
        }
    }
}
