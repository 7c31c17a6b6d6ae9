//! JSON as Avro Java prints it, to the letter: a registry's GUID is a digest of that text.

use super::{Cursor, parse_document};
use jsonc_parser::ast::{Object, ObjectProp, Value};
use std::fmt::Write;

/// The last of a repeated key counts.
pub fn member<'a>(object: &'a Object<'a>, key: &str) -> Option<&'a ObjectProp<'a>> {
    object.properties.iter().rev().find(|member| member.name.as_str() == key)
}

/// Each key once, where it first comes, with its last value.
pub fn distinct_members<'a>(object: &'a Object<'a>) -> Vec<&'a ObjectProp<'a>> {
    let (mut members, mut places) = (Vec::<&ObjectProp>::new(), hashbrown::HashMap::new());
    for member in &object.properties {
        match *places.entry(member.name.as_str()).or_insert(members.len()) {
            place if place < members.len() => members[place] = member,
            _ => members.push(member),
        }
    }
    members
}

pub fn java_quote(text: &str) -> String {
    let mut out = String::with_capacity(text.len() + 2);
    out.push('"');
    for character in text.chars() {
        match character {
            '"' | '\\' => out.extend(['\\', character]),
            '\u{8}' | '\t' | '\n' | '\u{c}' | '\r' => {
                out.extend(['\\', char::from(b"btn_fr"[character as usize - 8])])
            }
            ..' ' => _ = write!(out, "\\u{:04X}", character as u32),
            _ => out.push(character),
        }
    }
    out.push('"');
    out
}

/// As `Double.toString`, for a finite number.
pub fn java_double(value: f64) -> String {
    let mut buffer = zmij::Buffer::new();
    let printed = buffer.format_finite(value.abs());
    let (mantissa, exponent) = printed.split_once('e').unwrap_or((printed, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let all = [whole, fraction].concat();
    let leading = all.len() - all.trim_start_matches('0').len();
    let digits = all.trim_matches('0');
    // How many of the digits come before the decimal point.
    let point = exponent.parse::<isize>().unwrap_or(0) + whole.len() as isize - leading as isize;
    let with_point = |at: usize| {
        let padded = [digits, &"0".repeat((at + 1).saturating_sub(digits.len()))].concat();
        [&padded[..at], ".", &padded[at..]].concat()
    };
    let unsigned = match point {
        _ if digits.is_empty() => with_point(1),
        1..=7 => with_point(point as usize),
        -2..=0 => ["0.", &"0".repeat(point.unsigned_abs()), digits].concat(),
        _ => format!("{}E{}", with_point(1), point - 1),
    };
    [if value.is_sign_negative() { "-" } else { "" }, &unsigned].concat()
}

/// Digits as Java prints the double that they stand for. `None` unless that is finite.
pub fn java_number(digits: &str) -> Option<String> {
    let mut cursor = Cursor::new(digits);
    cursor.float::<f64>().ok().filter(|value| value.is_finite() && cursor.rest().is_empty()).map(java_double)
}

/// One line with no comments, and one spelling for each value.
pub fn java_json(value: &Value) -> String {
    let joined = |open: &str, items: Vec<String>, close: &str| [open, &items.join(","), close].concat();
    match value {
        Value::StringLit(string) => java_quote(&string.value),
        Value::NumberLit(number) if number.value == "-0" => "0".to_owned(),
        Value::NumberLit(number) => Some(number.value)
            .filter(|digits| digits.contains(['.', 'e', 'E']))
            .and_then(java_number)
            .unwrap_or_else(|| number.value.to_owned()),
        Value::BooleanLit(boolean) => if boolean.value { "true" } else { "false" }.to_owned(),
        Value::NullKeyword(_) => "null".to_owned(),
        Value::Array(array) => joined("[", array.elements.iter().map(java_json).collect(), "]"),
        Value::Object(object) => {
            let entry =
                |member: &ObjectProp| java_quote(member.name.as_str()) + ":" + &java_json(&member.value);
            joined("{", distinct_members(object).into_iter().map(entry).collect(), "}")
        }
    }
}

/// Whether two texts from `java_json` differ at most in the order of their objects' members.
pub fn same_json(first: &str, second: &str) -> bool {
    fn same(first: &Value, second: &Value) -> bool {
        match (first, second) {
            (Value::Object(a), Value::Object(b)) => {
                let is_matched = |own: &ObjectProp| {
                    member(b, own.name.as_str()).is_some_and(|theirs| same(&own.value, &theirs.value))
                };
                a.properties.len() == b.properties.len() && a.properties.iter().all(is_matched)
            }
            (Value::Array(a), Value::Array(b)) => {
                a.elements.len() == b.elements.len()
                    && a.elements.iter().zip(&b.elements).all(|(a, b)| same(a, b))
            }
            _ => java_json(first) == java_json(second),
        }
    }
    first == second
        || first.len() == second.len()
            && matches!((parse_document(first), parse_document(second)), (Ok(a), Ok(b)) if same(&a, &b))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The expected texts are Avro Java 1.12.1's, for each value as a property.
    #[test]
    fn values_print_as_in_java() {
        for (written, printed) in [
            ("0.00", "0.0"),
            ("-0.0", "-0.0"),
            ("-0", "0"),
            ("1e3", "1000.0"),
            ("12.50", "12.5"),
            ("9999999.0", "9999999.0"),
            ("1e7", "1.0E7"),
            ("0.001", "0.001"),
            ("0.00025", "2.5E-4"),
            ("123456789012345678901234567890", "123456789012345678901234567890"),
            (r#""\u001f\u0008\/\u00e9""#, r#""\u001F\b/é""#),
            (r#"{"a": 1, "b": [2.0e0], "a": 3}"#, r#"{"a":3,"b":[2.0]}"#),
        ] {
            assert_eq!(java_json(&parse_document(written).unwrap()), printed);
        }
    }

    #[test]
    fn only_the_order_of_members_is_free() {
        assert!(same_json(r#"{"a":1,"b":[2]}"#, r#"{"b":[2],"a":1}"#));
        assert!(!same_json("[1,2]", "[2,1]"));
        assert!(!same_json(r#"{"a":[1,2],"b":[3]}"#, r#"{"a":[1],"b":[3,4]}"#));
    }
}
