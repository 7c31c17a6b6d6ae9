//! Decimals: a big-endian two's-complement integer and a scale. Nothing here rounds.

use crate::buffer::append;
use crate::builds::{Shortfall, in_full};
use crate::json::{Inexact, Number, write_integer};
use crate::limits::DECIMAL_DIGITS;
use crate::wire::{self, Input};
use num_bigint::{BigInt, Sign};

/// How plain JSON writes a decimal of no bytes, since an empty string is too often a missing value.
pub const NO_BYTES: &str = "(no bytes)";

/// Digits that always fit in `size` bytes.
pub fn max_precision(size: usize) -> u32 {
    ((8.0 * size as f64 - 1.0) * std::f64::consts::LOG10_2) as u32
}

/// Appends `number` times 10^`scale` in as few bytes as it needs, or in exactly `size`.
pub fn encode(
    out: &mut Vec<u8>,
    number: Number,
    scale: i64,
    precision: usize,
    size: Option<usize>,
) -> Result<(), Inexact> {
    let (small, large);
    let bytes: &[u8] = match number.scaled(scale) {
        Ok(value) if value.unsigned_abs().checked_ilog10().is_some_and(|log| log as usize >= precision) => {
            return Err(Inexact::TooLarge);
        }
        Ok(value) => {
            small = value.to_be_bytes();
            &small[((value ^ (value >> 63)).leading_zeros() as usize - 1) / 8..]
        }
        Err(_) => {
            let digits: Vec<u8> = number.digits(scale)?.collect();
            let sign = if number.negative { Sign::Minus } else { Sign::Plus };
            let bytes = || Some(BigInt::from_radix_be(sign, &digits, 10)?.to_signed_bytes_be());
            let fitting = (digits.len() <= precision).then(|| in_full(Shortfall::Answer, bytes));
            large = fitting.flatten().ok_or(Inexact::TooLarge)?;
            &large
        }
    };
    match size {
        None => wire::write_bytes(out, bytes),
        Some(size) => {
            let padding = size.checked_sub(bytes.len()).ok_or(Inexact::TooLarge)?;
            out.resize(out.len() + padding, if bytes[0] >= 0x80 { 0xff } else { 0 });
            append(out, bytes);
        }
    }
    Ok(())
}

/// A `big-decimal` carries its own scale, which is the one that the number was written with.
pub fn encode_big(out: &mut Vec<u8>, number: Number) -> Result<(), Inexact> {
    let scale = i32::try_from(number.scale()).map_err(|_| Inexact::TooLarge)?;
    let mut inner = Vec::new();
    encode(&mut inner, number, scale.into(), DECIMAL_DIGITS.max, None)?;
    wire::write_long(&mut inner, scale.into());
    wire::write_bytes(out, &inner);
    Ok(())
}

/// Writes the number, or nothing if the bytes are empty or have more digits than `precision`.
pub fn write(out: &mut Vec<u8>, bytes: &[u8], scale: i64, precision: usize) -> Option<()> {
    let negative = *bytes.first()? >= 0x80;
    let (mut small, large);
    // A `fixed` pads its value with copies of the sign.
    let (padding, low) = bytes.split_at(bytes.len().saturating_sub(8));
    let is_long =
        (low[0] >= 0x80) == negative && padding.iter().all(|&byte| byte as i8 == -i8::from(negative));
    let signed = if is_long {
        small = itoa::Buffer::new();
        small.format(low.iter().fold(-i64::from(negative), |value, &byte| value << 8 | i64::from(byte)))
    } else if bytes.len() <= DECIMAL_DIGITS.max / 2 {
        large = in_full(Shortfall::Answer, || Some(BigInt::from_signed_bytes_be(bytes).to_str_radix(10)))?;
        &large
    } else {
        return None;
    };
    let digits = &signed.as_bytes()[usize::from(negative)..];
    if digits.len() > precision.min(DECIMAL_DIGITS.max) {
        return None;
    }
    if negative {
        out.push(b'-');
    }
    match usize::try_from(scale) {
        Ok(0) => append(out, digits),
        Ok(places @ ..=1000) => {
            let (whole, fraction) = digits.split_at(digits.len().saturating_sub(places));
            append(out, if whole.is_empty() { &b"0"[..] } else { whole });
            out.push(b'.');
            (fraction.len()..places).for_each(|_| out.push(b'0'));
            append(out, fraction);
        }
        _ => {
            append(out, digits);
            out.push(b'e');
            write_integer(out, -scale);
        }
    }
    Some(())
}

pub fn write_big(out: &mut Vec<u8>, bytes: &[u8]) -> Option<()> {
    let mut input = Input::new(bytes);
    let (unscaled, scale) = (input.sized().ok()?, input.int().ok()?);
    if !input.rest().is_empty() || scale == i64::from(i32::MIN) {
        return None;
    }
    write(out, unscaled, scale, usize::MAX)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn padded_values_either_side_of_a_long_are_exact() {
        let (most, least) = (i128::from(i64::MAX), i128::from(i64::MIN));
        for value in [0, -1, 255, most, most + 1, least, least - 1, 1 << 64, -(1 << 64), i128::MIN] {
            let mut out = Vec::new();
            write(&mut out, &value.to_be_bytes(), 0, 39).unwrap();
            assert_eq!(out, value.to_string().as_bytes());
        }
    }
}
