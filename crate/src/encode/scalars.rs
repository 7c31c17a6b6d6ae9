//! Encodes numbers, strings, symbols and bytes, with the readable forms of logical types.

use super::auto::raw_reading;
use super::fault::{Fault, Why};
use super::unions::Cost;
use super::{Encoder, Observer, Outcome};
use crate::buffer::{append, append_prefix};
use crate::dialect::Dialect;
use crate::json::{Inexact, Number};
use crate::limits::MESSAGE_SIZE;
use crate::logical::{DURATION_PARTS, Logical, decimal};
use crate::schema::{Enum, Kind, Node, NodeId};
use crate::wire::{fill_long, write_bytes, write_long};
use lexical_parse_float::{FromLexicalWithOptions, Options};
use std::borrow::Cow;

pub trait Float:
    FromLexicalWithOptions<Options = Options> + zmij::Float + Into<f64> + From<f32> + Copy
{
    const ROUNDING: Cost;
    fn write(self, out: &mut Vec<u8>);
}

impl Float for f32 {
    const ROUNDING: Cost = Cost::RoundedToFloat;
    fn write(self, out: &mut Vec<u8>) {
        out.extend_from_slice(&self.to_le_bytes());
    }
}

impl Float for f64 {
    const ROUNDING: Cost = Cost::RoundedToDouble;
    fn write(self, out: &mut Vec<u8>) {
        out.extend_from_slice(&self.to_le_bytes());
    }
}

fn is_number(first: u8) -> bool {
    first == b'-' || first.is_ascii_digit()
}

fn has_fraction_syntax(number: &str) -> bool {
    number.bytes().any(|byte| matches!(byte, b'.' | b'e' | b'E'))
}

/// Whether text given for a logical type is its raw bytes: it has a control character, or is `\u` escapes
/// throughout. Some JSON writers escape a lone `£` or no-break space, which is still something that was typed.
fn is_surely_raw(logical: Logical, text: &str, quoted: &str) -> bool {
    let is_escaped = !text.is_empty() && quoted.len() == 2 + "\\u0000".len() * text.chars().count();
    // Fixed-width exports pad their digits with zero bytes.
    let unpadded = Some(text.trim_end_matches('\0'))
        .filter(|digits| digits.len() > 1 && Number::parse(digits).is_some());
    unpadded
        .unwrap_or(text)
        .chars()
        .any(|character| character.is_control() && !character.is_ascii_whitespace())
        || is_escaped
            && (text.bytes().any(|byte| byte.is_ascii_alphanumeric()) || raw_reading(logical, text).is_none())
}

impl<'a, O: Observer> Encoder<'a, O> {
    #[cfg_attr(feature = "full", inline(always))]
    pub(super) fn integer(&mut self, id: NodeId, node: &Node, first: u8) -> Outcome {
        let start = self.json.at;
        let value = match is_number(first).then(|| self.json.short_integer(first)).flatten() {
            Some(value) => {
                self.trials.charge_if(node.logical.is_some(), Cost::Unusual);
                value
            }
            None => self.unusual_integer(id, node, first)?,
        };
        if matches!(node.kind, Kind::Int) && i32::try_from(value).is_err() {
            return Err(Fault::new(start, Why::Inexact(id, Inexact::TooLarge)));
        }
        write_long(&mut self.out, value);
        Ok(())
    }

    /// A date or time, a very long integer, or a whole number spelt as `1.0` or `1e3`.
    #[inline(never)]
    fn unusual_integer(&mut self, id: NodeId, node: &Node, first: u8) -> Outcome<i64> {
        let start = self.json.at;
        if let (b'"', Dialect::Plain, Some(Logical::Temporal(temporal))) = (first, self.dialect, node.logical)
        {
            return temporal
                .parse(&self.json.string()?)
                .map_err(|why| Fault::new(start, Why::Temporal(temporal, why)));
        }
        if !is_number(first) {
            return Err(self.wrong_shape(id));
        }
        let text = self.json.number_text()?;
        self.trials.charge_if(has_fraction_syntax(text) || node.logical.is_some(), Cost::Unusual);
        let value = match Number::parse(text) {
            _ if self.dialect == Dialect::FieldDefault && has_fraction_syntax(text) => Err(Inexact::Fraction),
            number => number.ok_or(Inexact::TooLarge).and_then(|number| number.scaled(0)),
        };
        value.map_err(|why| Fault::new(start, Why::Inexact(id, why)))
    }

    #[inline(never)]
    pub(super) fn float<F: Float>(&mut self, id: NodeId, first: u8) -> Outcome {
        let start = self.json.at;
        if !is_number(first) || self.json.rest().get(1) == Some(&b'I') {
            let value = match &*if first == b'"' { self.json.string()? } else { Cow::Borrowed("") } {
                "NaN" => f32::NAN,
                "Infinity" => f32::INFINITY,
                "-Infinity" => f32::NEG_INFINITY,
                _ => return Err(Fault::new(start, Why::WrongShape(id))),
            };
            self.trials.charge_if(true, Cost::Unusual);
            F::from(value).write(&mut self.out);
            return Ok(());
        }
        let value: F = self.json.float()?;
        if !value.into().is_finite() {
            return Err(Fault::new(start, Why::Inexact(id, Inexact::TooLarge)));
        }
        if O::WATCHING || self.trials.are_open() {
            self.weigh_float(value, start);
        }
        value.write(&mut self.out);
        Ok(())
    }

    /// Notes what was lost by rounding, so that a union can prefer a branch that loses less.
    fn weigh_float<F: Float>(&mut self, value: F, start: usize) {
        let written = self.json.since(start);
        // Up to 15 digits always survive in a double.
        let surely_kept =
            F::ROUNDING == Cost::RoundedToDouble && written.len() <= 15 && !written.contains(['e', 'E']);
        let is_kept = |printed: &str| {
            Number::parse(printed).zip(Number::parse(written)).is_some_and(|(a, b)| a.same_value(b))
        };
        let mut buffer = zmij::Buffer::new();
        self.trials.charge_if(!has_fraction_syntax(written), Cost::Unusual);
        self.trials.charge_if(!surely_kept && !is_kept(buffer.format_finite(value.into())), F::ROUNDING);
        if O::WATCHING && !surely_kept && !is_kept(buffer.format_finite(value.into())) {
            let printed = buffer.format_finite(value);
            if !is_kept(printed) {
                self.observer.rounded(start..self.json.at, printed);
            }
        }
    }

    #[cfg_attr(feature = "full", inline(always))]
    pub(super) fn string(&mut self) -> Outcome {
        let source = self.json.rest();
        match self.json.string()? {
            Cow::Borrowed(text) => {
                write_long(&mut self.out, text.len() as i64);
                append_prefix(&mut self.out, &source[1..], text.len());
            }
            Cow::Owned(text) => write_bytes(&mut self.out, text.as_bytes()),
        }
        Ok(())
    }

    #[inline(never)]
    pub(super) fn symbol(&mut self, id: NodeId, symbols: &Enum) -> Outcome {
        let start = self.json.at;
        let index = symbols
            .position(&self.json.string()?)
            .ok_or_else(|| Fault::new(start, Why::UnknownSymbol(id)))?;
        write_long(&mut self.out, index as i64);
        Ok(())
    }

    #[inline(never)]
    pub(super) fn binary(&mut self, id: NodeId, node: &Node, first: u8) -> Outcome {
        let start = self.json.at;
        let logical = node.logical.filter(|_| self.dialect == Dialect::Plain);
        let is_decimal = logical.is_some_and(Logical::is_decimal);
        if is_decimal && is_number(first) {
            let text = self.json.number_text()?;
            self.trials.charge_if(!has_fraction_syntax(text), Cost::Unusual);
            return self.decimal(id, node, text, start);
        }
        if logical == Some(Logical::Duration) && first == b'{' {
            return self.duration(id);
        }
        if first != b'"' {
            return Err(self.wrong_shape(id));
        }
        let text = self.json.string()?;
        if logical == Some(Logical::Uuid) && text.len() == 36 {
            let uuid = uuid::Uuid::try_parse(&text).map_err(|_| Fault::new(start, Why::WrongShape(id)))?;
            self.out.extend_from_slice(uuid.as_bytes());
            return Ok(());
        }
        self.trials.charge_if(true, Cost::Unusual);
        match logical {
            Some(_) if is_decimal && text == decimal::NO_BYTES => self.raw_bytes(id, node, "", start),
            Some(logical) if !is_surely_raw(logical, &text, self.json.since(start)) => {
                if !is_decimal || Number::parse(&text).is_none() {
                    return Err(Fault::new(start, Why::UnreadableText(id)));
                }
                self.quoted_decimal.get_or_insert((start, logical));
                self.decimal(id, node, &text, start)
            }
            _ => self.raw_bytes(id, node, &text, start),
        }
    }

    fn raw_bytes(&mut self, id: NodeId, node: &Node, text: &str, start: usize) -> Outcome {
        let size = node.fixed_size();
        if size.is_none() {
            self.out.push(0);
        }
        let body = self.out.len();
        if text.is_ascii() {
            append(&mut self.out, text.as_bytes());
        } else {
            for character in text.chars() {
                self.out
                    .push(u8::try_from(character).map_err(|_| Fault::new(start, Why::NotAByte(character)))?);
            }
        }
        match (size, self.out.len() - body) {
            (None, length) => fill_long(&mut self.out, body - 1, length),
            (Some(size), length) if size != length => {
                return Err(Fault::new(start, Why::WrongSize(id, length)));
            }
            _ => {}
        }
        Ok(())
    }

    fn decimal(&mut self, id: NodeId, node: &Node, text: &str, start: usize) -> Outcome {
        let number = Number::parse(text).ok_or_else(|| Fault::new(start, Why::WrongShape(id)))?;
        let size = node.fixed_size();
        if size.is_some_and(|size| size > MESSAGE_SIZE.max) {
            return Err(Fault::new(start, Why::Limit(MESSAGE_SIZE)));
        }
        match node.logical {
            Some(Logical::Decimal { precision, scale }) => {
                decimal::encode(&mut self.out, number, scale.into(), precision as usize, size)
            }
            _ => decimal::encode_big(&mut self.out, number),
        }
        .map_err(|why| Fault::new(start, Why::Inexact(id, why)))?;
        self.check_size()
    }

    fn duration(&mut self, id: NodeId) -> Outcome {
        let start = self.json.at;
        let invalid = || Fault::new(start, Why::WrongShape(id));
        let mut parts = [None; 3];
        self.json.at += 1;
        let mut more = !self.json.eat(b'}');
        while more {
            let key = self.json.key()?;
            let part = &mut parts[DURATION_PARTS.iter().position(|name| *name == key).ok_or_else(invalid)?];
            let first = self.json.peek();
            let value = self.json.short_integer(first).and_then(|value| u32::try_from(value).ok());
            *part = Some(value.filter(|_| part.is_none()).ok_or_else(invalid)?);
            more = self.json.more(b'}')?;
        }
        for part in parts {
            self.out.extend_from_slice(&part.ok_or_else(invalid)?.to_le_bytes());
        }
        Ok(())
    }
}
