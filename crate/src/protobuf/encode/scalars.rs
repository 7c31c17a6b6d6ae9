//! One value, with no tag. A number may be in quotes, and an integer may have a point or an exponent.

use super::Encoder;
use crate::encode::Observer;
use crate::json::{Cursor, Number};
use crate::protobuf::fault::{Fault, Faulty, Why};
use crate::protobuf::scalars::bits_of;
use crate::protobuf::wire::{Wire, write_number, write_sized, write_tag};
use crate::schema::tagged::{Of, Scalar, TypeId, WellKnown};
use base64::Engine;
use base64::alphabet::{STANDARD, URL_SAFE};
use base64::engine::general_purpose::{GeneralPurpose, PAD_INDIFFERENT};
use std::borrow::Cow;

const ALPHABETS: [GeneralPurpose; 2] =
    [GeneralPurpose::new(&STANDARD, PAD_INDIFFERENT), GeneralPurpose::new(&URL_SAFE, PAD_INDIFFERENT)];

/// The number times 10^`scale`, if that is whole.
pub fn exact(text: &str, scale: i64) -> Option<i128> {
    let number = Number::parse(text)?;
    let size = number
        .digits(scale)
        .ok()?
        .try_fold(0i128, |sum, digit| sum.checked_mul(10)?.checked_add(digit.into()))?;
    Some(if number.negative { -size } else { size })
}

#[inline]
fn whole(text: &str) -> Option<i128> {
    text.parse::<i64>().ok().map(i128::from).or_else(|| exact(text, 0))
}

/// A number that is too large for the type is refused, not made infinite.
#[inline]
fn float(json: &mut Cursor, scalar: Scalar) -> Option<u64> {
    match scalar {
        Scalar::Float => json.float::<f32>().ok().filter(|it| it.is_finite()).map(|it| it.to_bits().into()),
        _ => json.float::<f64>().ok().filter(|it| it.is_finite()).map(f64::to_bits),
    }
}

fn quoted_float(text: &str, scalar: Scalar) -> Option<u64> {
    let (mut json, special) = (
        Cursor::new(text),
        [("NaN", f64::NAN), ("Infinity", f64::INFINITY), ("-Infinity", f64::NEG_INFINITY)],
    );
    match special.into_iter().find(|(name, _)| *name == text) {
        Some((_, value)) if scalar == Scalar::Float => Some((value as f32).to_bits().into()),
        Some((_, value)) => Some(value.to_bits()),
        None => float(&mut json, scalar).filter(|_| json.rest().is_empty()),
    }
}

impl<'a, O: Observer> Encoder<'a, O> {
    #[inline]
    pub(super) fn value(&mut self, of: Of) -> Faulty {
        let (first, at) = (self.json.peek(), self.json.at);
        let refusal = || Fault::new(at, Why::NotA(of));
        let bits = match of {
            Of::Message(id) => return self.sized(|encoder| encoder.message(id)),
            Of::Scalar(Scalar::String) if first == b'"' => {
                write_sized(&mut self.out, self.json.string()?.as_bytes());
                return Ok(());
            }
            Of::Scalar(Scalar::Bytes) if first == b'"' => {
                let text = self.json.string()?;
                write_sized(
                    &mut self.out,
                    &ALPHABETS.iter().find_map(|it| it.decode(&*text).ok()).ok_or_else(refusal)?,
                );
                return Ok(());
            }
            Of::Scalar(Scalar::String | Scalar::Bytes) => None,
            Of::Scalar(Scalar::Bool) if self.json.eat_word(b"true") => Some(1),
            Of::Scalar(Scalar::Bool) => self.json.eat_word(b"false").then_some(0),
            Of::Scalar(scalar @ (Scalar::Float | Scalar::Double)) if first == b'"' => {
                quoted_float(&self.json.string()?, scalar)
            }
            Of::Scalar(scalar @ (Scalar::Float | Scalar::Double)) => float(&mut self.json, scalar),
            Of::Scalar(scalar) => {
                self.integer(first)?.filter(|&value| scalar.holds(value)).map(|value| bits_of(of, value))
            }
            Of::Enum(id) => self.symbol(id, first)?.map(|number| number as u64),
        };
        write_number(&mut self.out, Wire::of(of), bits.ok_or_else(refusal)?);
        Ok(())
    }

    #[inline]
    fn integer(&mut self, first: u8) -> Faulty<Option<i128>> {
        Ok(match first {
            b'"' => whole(&self.json.string()?),
            b'-' | b'0'..=b'9' => match self.json.short_integer(first) {
                Some(value) => Some(value.into()),
                None => whole(self.json.number_text()?),
            },
            _ => None,
        })
    }

    fn symbol(&mut self, id: TypeId, first: u8) -> Faulty<Option<i32>> {
        let own = self.model.get(id);
        let number = match first {
            b'"' => {
                let name = self.json.string()?;
                own.value_named(&name).map(|value| value.number.into()).or_else(|| whole(&name))
            }
            _ if own.well_known == Some(WellKnown::NullValue) && self.json.eat_word(b"null") => Some(0),
            _ => self.integer(first)?,
        };
        Ok(number.and_then(|number| number.try_into().ok()).filter(|&number| own.admits(number)))
    }

    /// Writes a map's key as field 1, and returns what tells it from other keys.
    pub(super) fn key(&mut self, of: Of, text: Cow<'a, str>, at: usize) -> Faulty<(u64, Cow<'a, str>)> {
        write_tag(&mut self.out, 1, Wire::of(of));
        let bits = match of {
            Of::Scalar(Scalar::String) => {
                write_sized(&mut self.out, text.as_bytes());
                return Ok((0, text));
            }
            Of::Scalar(Scalar::Bool) => text.parse::<bool>().ok().map(u64::from),
            Of::Scalar(scalar) => {
                whole(&text).filter(|&value| scalar.holds(value)).map(|value| bits_of(of, value))
            }
            _ => None,
        };
        let bits = bits.ok_or_else(|| Fault::new(at, Why::NotA(of)))?;
        write_number(&mut self.out, Wire::of(of), bits);
        Ok((bits, Cow::Borrowed("")))
    }
}
