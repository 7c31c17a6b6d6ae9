//! IDL's numbers and strings, which are Java's rather than JSON's.

use super::tree::LiteralValue;
use crate::json::{java_double, short_escape, unicode_escape};

/// `0x1F`, `017` or `5L`. `None` if it does not fit a long.
pub fn integer(text: &str) -> Option<i64> {
    let unsigned = text.trim_start_matches('-').trim_end_matches(['l', 'L']);
    let (digits, radix) = match unsigned.as_bytes() {
        [b'0', b'x' | b'X', ..] => (&unsigned[2..], 16),
        [b'0', ..] => (unsigned, 8),
        _ => (unsigned, 10),
    };
    let size = i128::from_str_radix(digits, radix).ok()?;
    (if text.starts_with('-') { -size } else { size }).try_into().ok()
}

/// JSON has no such numbers as NaN, so those become the strings that Avro takes for them.
pub fn float(text: &str) -> Option<LiteralValue> {
    let unsigned = text.trim_start_matches(['+', '-']).trim_end_matches(['f', 'F', 'd', 'D']);
    let size = match unsigned.split_once(['p', 'P']) {
        None => unsigned.parse().ok()?,
        Some((mantissa, exponent)) => {
            let places = mantissa.split_once('.').map_or(0, |(_, fraction)| fraction.len() as i32);
            let digits = u128::from_str_radix(&mantissa[2..].replace('.', ""), 16).ok()?;
            digits as f64 * 2f64.powf(f64::from(exponent.parse::<i32>().ok()?) - 4.0 * f64::from(places))
        }
    };
    Some(match if text.starts_with('-') { -size } else { size } {
        value if value.is_finite() => LiteralValue::Number(java_double(value)),
        value if value.is_nan() => LiteralValue::Text("NaN".to_owned()),
        value => LiteralValue::Text(if value > 0.0 { "Infinity" } else { "-Infinity" }.to_owned()),
    })
}

/// What is between a string's quotes, or the offset there of an escape that IDL lacks.
pub fn unescape(body: &str) -> Result<String, usize> {
    let (mut text, mut rest) = (String::new(), body);
    while let Some((plain, escape)) = rest.split_once('\\') {
        text.push_str(plain);
        let most = if escape.starts_with(['0', '1', '2', '3']) { 3 } else { 2 };
        let octal = escape.bytes().take(most).take_while(|byte| (b'0'..=b'7').contains(byte)).count();
        let read = match escape.chars().next() {
            _ if octal > 0 => u8::from_str_radix(&escape[..octal], 8).ok().map(|byte| (byte.into(), octal)),
            Some('u') => unicode_escape(&escape[1..]).map(|(character, length)| (character, length + 1)),
            letter => {
                letter.filter(|letter| *letter != '/').and_then(short_escape).map(|character| (character, 1))
            }
        };
        let (character, length) = read.ok_or(body.len() - escape.len() - 1)?;
        text.push(character);
        rest = &escape[length..];
    }
    Ok(text + rest)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The values are those of the same literals in the Java Language Specification, 3.10.
    #[test]
    fn literals_are_javas() {
        for (text, value) in [("017", Some(15)), ("-0x1F", Some(-31)), ("5L", Some(5)), ("0", Some(0))] {
            assert_eq!(integer(text), value, "{text}");
        }
        assert_eq!(integer("-9223372036854775808"), Some(i64::MIN));
        assert_eq!(integer("9223372036854775808"), None);
        for (text, json) in
            [("1.5f", "1.5"), ("+.5", "0.5"), ("2d", "2.0"), ("-0x1.8p1", "-3.0"), ("1.", "1.0")]
        {
            assert!(matches!(float(text), Some(LiteralValue::Number(number)) if number == json), "{text}");
        }
        assert_eq!(unescape(r"\101\477\0\'\ud83d\ude00").as_deref(), Ok("A'7\0'😀"));
        assert_eq!(unescape(r"ab\d"), Err(2));
    }
}
