//! What the bits of a number mean to each type, and how that is spelt in JSON.

use crate::buffer::append;
use crate::json::{quote, write_float, write_integer, write_str};
use crate::schema::tagged::{Constant, Model, Of, Scalar, WellKnown};
use base64::Engine;
use base64::engine::general_purpose::STANDARD;

/// The bits that a reader keeps, as it would write them again.
#[inline(always)]
pub fn kept(of: Of, bits: u64) -> u64 {
    match of {
        Of::Scalar(Scalar::Int32) | Of::Enum(_) => bits as i32 as u64,
        Of::Scalar(Scalar::Uint32 | Scalar::Sint32) => bits as u32 as u64,
        Of::Scalar(Scalar::Bool) => (bits != 0).into(),
        _ => bits,
    }
}

#[inline(always)]
pub fn unzigzag(bits: u64) -> i64 {
    (bits >> 1) as i64 ^ -((bits & 1) as i64)
}

#[inline]
fn write_quoted(out: &mut Vec<u8>, text: &str) {
    out.push(b'"');
    append(out, text.as_bytes());
    out.push(b'"');
}

/// A 64-bit integer goes in quotes, since JavaScript would round it.
#[inline]
pub fn write_number(out: &mut Vec<u8>, model: &Model, of: Of, bits: u64) {
    let bits = kept(of, bits);
    match of {
        Of::Scalar(Scalar::Bool) => append(out, if bits == 0 { b"false" } else { b"true" }),
        Of::Scalar(Scalar::Int32 | Scalar::Sfixed32) => write_integer(out, (bits as i32).into()),
        Of::Scalar(Scalar::Uint32 | Scalar::Fixed32) => write_integer(out, bits as i64),
        Of::Scalar(Scalar::Sint32) => write_integer(out, unzigzag(bits)),
        Of::Scalar(Scalar::Int64 | Scalar::Sfixed64) => {
            write_quoted(out, itoa::Buffer::new().format(bits as i64))
        }
        Of::Scalar(Scalar::Sint64) => write_quoted(out, itoa::Buffer::new().format(unzigzag(bits))),
        Of::Scalar(Scalar::Float) => write_float(out, f32::from_bits(bits as u32)),
        Of::Scalar(Scalar::Double) => write_float(out, f64::from_bits(bits)),
        Of::Enum(id) if model.get(id).well_known == Some(WellKnown::NullValue) => append(out, b"null"),
        Of::Enum(id) => match model.get(id).value(bits as i32) {
            Some(value) => write_quoted(out, &value.name),
            None => write_integer(out, bits as i64),
        },
        _ => write_quoted(out, itoa::Buffer::new().format(bits)),
    }
}

pub fn write_base64(out: &mut Vec<u8>, bytes: &[u8]) {
    write_str(out, &STANDARD.encode(bytes));
}

pub fn constant_json(model: &Model, of: Of, constant: &Constant) -> String {
    let mut out = Vec::new();
    match (constant, of) {
        (Constant::Bytes(text), Of::Scalar(Scalar::String)) => return quote(&String::from_utf8_lossy(text)),
        (Constant::Bytes(bytes), _) => write_base64(&mut out, bytes),
        (&Constant::Float(bits), Of::Scalar(Scalar::Float)) => {
            write_float(&mut out, f64::from_bits(bits) as f32)
        }
        (&Constant::Float(bits), _) => write_float(&mut out, f64::from_bits(bits)),
        (&Constant::Whole(value), _) => write_number(&mut out, model, of, bits_of(of, value)),
    }
    String::from_utf8(out).unwrap_or_default()
}

/// For a whole number that the type holds.
#[inline(always)]
pub fn bits_of(of: Of, value: i128) -> u64 {
    match of {
        Of::Scalar(Scalar::Sint32 | Scalar::Sint64) => crate::wire::zigzag(value as i64),
        _ => value as u64,
    }
}
