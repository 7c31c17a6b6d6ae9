//! The `auto` dialect: plain JSON, unless Avro JSON would read the same record as other bytes. That can
//! happen only where digits in quotes are given for a decimal, so only such a record is encoded both ways.

use super::fault::{Fault, Why};
use super::{Encoder, Observer, Outcome};
use crate::dialect::Dialect;
use crate::logical::Logical;

/// The number that `text` stands for when each character is a byte.
pub fn raw_reading(logical: Logical, text: &str) -> Option<String> {
    let bytes: Option<Vec<u8>> = text.chars().map(|character| u8::try_from(character).ok()).collect();
    let mut out = Vec::new();
    logical.write_binary(&mut out, &bytes?);
    String::from_utf8(out).ok().filter(|printed| !printed.starts_with('"'))
}

impl<O: Observer> Encoder<'_, O> {
    pub(super) fn document_in_either(&mut self) -> Outcome {
        let root = self.schema.root.node;
        self.document(root, Dialect::Plain)?;
        let Some((at, logical)) = self.quoted_decimal else { return Ok(()) };
        let (mut scratch, mut unwatched) = (super::Scratch::default(), ());
        let mut strict = Encoder::new(self.schema, self.json.text, Vec::new(), &mut scratch, &mut unwatched);
        match strict.document(root, Dialect::Avro) {
            Ok(()) if strict.out != self.out[self.start..] => Err(Fault::new(at, Why::Ambiguous(logical))),
            _ => Ok(()),
        }
    }
}
