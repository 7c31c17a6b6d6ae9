//! The notations that are digits: hex, base64, and lists of numbers.

use super::notation::{LEFT_OUT, Notation, Spelling, Spelt, Standing, before_ellipsis};
use crate::text::shorten;
use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;

const OPEN: [char; 3] = ['[', '{', '('];
const CLOSE: [char; 3] = [']', '}', ')'];

/// The text without any ellipsis, and what is known of its end.
#[derive(Clone, Copy)]
struct Digits<'a> {
    text: &'a str,
    cut: Option<&'static str>,
    /// Whether its last number may go on.
    is_open: bool,
}

pub fn read(text: &str, wanted: Option<Notation>) -> Spelt<'_> {
    let (kept, buffer) = (before_ellipsis(text), text.strip_prefix("<Buffer"));
    let text = kept.unwrap_or(text);
    let is_unclosed = text.matches(OPEN).count() > text.matches(CLOSE).count()
        || buffer.is_some_and(|buffer| !buffer.trim_end_matches(',').ends_with('>'));
    let cut = kept.map(|_| LEFT_OUT).or(is_unclosed.then_some("its closing bracket is missing"));
    let is_open = text.ends_with(|last: char| last.is_ascii_alphanumeric() || last == '-');
    let digits = Digits { text: text.trim_end().trim_end_matches([',', ';']), cut, is_open };
    let only = |spelling: Spelling| vec![spelling];
    match wanted {
        None | Some(Notation::Buffer) if buffer.is_some() => {
            let text = digits.text.trim_start_matches("<Buffer").trim_end_matches('>');
            Digits { text, ..digits }.hex().map(|hex| only(Notation::Buffer.spelling(hex.bytes, hex.cut)))
        }
        Some(Notation::Base64) => digits.base64().map(only),
        Some(Notation::Array) => digits.array().map(only),
        Some(_) => digits.hex().map(only),
        None if digits.text.contains(OPEN) || digits.text.contains([',', ' ', '\t', ':']) => digits.list(),
        None => digits.word(),
    }
}

impl<'a> Digits<'a> {
    /// Hex digits are also base64, but real base64 seldom keeps to them, and to one case.
    fn word(self) -> Spelt<'a> {
        let digits = self.text.trim_start_matches("0x");
        let is_hex = digits.bytes().all(|byte| byte.is_ascii_hexdigit() || b"x\r\n-".contains(&byte));
        let is_mixed = digits.contains(|it: char| it.is_ascii_uppercase())
            && digits.contains(|it: char| it.is_ascii_lowercase());
        match (is_hex.then(|| self.hex()), self.base64()) {
            (Some(Ok(hex)), Ok(base64)) if is_mixed => Ok(vec![base64, hex]),
            (Some(Ok(hex)), Ok(base64)) => Ok(vec![hex, base64.with(Standing::Remote)]),
            (Some(Ok(hex)), _) => Ok(vec![hex]),
            (Some(Err(stop)), _) if !is_mixed && !digits.contains(['x', '-']) => Err(stop),
            (_, base64) => base64.map(|base64| vec![base64]),
        }
    }

    /// Numbers with something between them are hex or decimal. Hex is nearly always in pairs.
    fn list(self) -> Spelt<'a> {
        let is_bracketed = self.text.contains(OPEN);
        let mut tokens =
            self.text.split(|it: char| !it.is_ascii_alphanumeric() && it != '-').filter(|it| !it.is_empty());
        let (hex, array) = match (self.hex(), self.array()) {
            (Ok(hex), Ok(array)) => (hex, array),
            (Ok(hex), _) => return Ok(self.grouped_hex(hex, &tokens.collect::<Vec<_>>())),
            (_, Ok(array)) => return Ok(vec![array]),
            (Err(hex), Err(array)) => return Err(if is_bracketed { array } else { hex }),
        };
        if hex.cut.is_some() && tokens.clone().next_back().is_some_and(|last| last.len() < 2) {
            tokens.next_back();
        }
        let is_paired = tokens.all(|token| token.len() == 2 && !token.starts_with('-'));
        Ok(match (is_paired, is_bracketed) {
            (false, true) => vec![array],
            (true, false) if hex.cut.is_some() => vec![hex, array.with(Standing::Suspect)],
            (true, false) if !self.text.contains("  ") && !self.text.contains(',') => {
                vec![hex, array.with(Standing::Remote)]
            }
            _ => vec![array, hex],
        })
    }

    /// Groups longer than a byte, among others.
    fn grouped_hex(self, hex: Spelling, tokens: &[&str]) -> Vec<Spelling> {
        let mut widths =
            tokens.iter().map(|token| token.trim_start_matches('-').trim_start_matches("0x").len());
        // Java and C print a negative byte as a whole `int`.
        if widths.clone().all(|width| width <= 2 || width == 8)
            && self.text.to_ascii_lowercase().contains("ffffff")
        {
            let text = self.text.to_ascii_lowercase().replace("ffffff", "");
            let narrow = Digits { text: &text, ..self }
                .hex()
                .map(|it| Spelling { name: "hex with negative bytes widened", ..it });
            return narrow.into_iter().chain([hex]).collect();
        }
        // These are likelier the cells of a row, such as an id and a message.
        let is_row = widths.clone().any(|width| width > 2)
            && (self.text.contains([',', ':', '\t']) || widths.next() == Some(1));
        vec![if is_row && tokens.len() > 1 { hex.with(Standing::Remote) } else { hex }]
    }

    fn hex(self) -> Spelt<'a, Spelling> {
        if self
            .text
            .split_once([']', '}'])
            .is_some_and(|(_, after)| after.contains(|it: char| it.is_ascii_alphanumeric()))
        {
            return Err(Notation::Hex.stop(self.text, "it is not just one list of numbers"));
        }
        let (mut bytes, mut cut, mut is_padded) = (Vec::with_capacity(self.text.len() / 2), self.cut, true);
        let is_separator = |character: char| character.is_whitespace() || ",:;_[]{}()%\\".contains(character);
        let words = self.text.split(is_separator).filter(|word| !word.is_empty());
        // A dash is a sign before a number, and a separator between two.
        let signed = words.flat_map(|word| {
            let is_negative = word.starts_with('-');
            word.split('-')
                .filter(|token| !token.is_empty())
                .enumerate()
                .map(move |(at, token)| (token, is_negative && at == 0))
        });
        let mut tokens = signed.peekable();
        while let Some((token, is_negative)) = tokens.next() {
            let digits =
                ["0x", "0X", "x"].iter().find_map(|prefix| token.strip_prefix(prefix)).unwrap_or(token);
            if let Some((at, stray)) =
                digits.char_indices().find(|(_, character)| !character.is_ascii_hexdigit())
            {
                let why = format!("`{}` is not a hex digit", stray.escape_debug());
                return Err(Notation::Hex.stop(&digits[at..at + stray.len_utf8()], why));
            }
            let may_go_on = self.is_open && tokens.peek().is_none();
            match (hex::decode(digits), u8::from_str_radix(digits, 16)) {
                (Ok(_), _) if digits.is_empty() => cut = cut.or(Some("its last number has no digits")),
                (Err(_), _) if may_go_on && (is_padded || cut.is_some()) => {
                    bytes.extend(hex::decode(&digits[..digits.len() - 1]).unwrap_or_default());
                    cut = cut.or(Some("it has an odd number of digits"));
                }
                (_, Ok(byte)) if digits.len() <= 2 && (!is_negative || byte <= 0x80) => {
                    is_padded &= digits.len() == 2;
                    bytes.push(if is_negative { byte.wrapping_neg() } else { byte });
                }
                (Ok(group), _) if !is_negative => bytes.extend(group),
                _ if is_negative => {
                    return Err(Notation::Hex.stop(token, "this is too far below zero for a byte"));
                }
                _ => {
                    return Err(Notation::Hex
                        .stop(token, format!("`{}` has an odd number of digits", shorten(token, 20))));
                }
            }
        }
        Ok(Notation::Hex.spelling(bytes, cut))
    }

    fn base64(self) -> Spelt<'a, Spelling> {
        let text = self.text.trim_end_matches('=');
        let is_stray =
            |it: char| !(it.is_ascii_alphanumeric() || it.is_ascii_whitespace() || "+/-_".contains(it));
        if let Some((at, stray)) = text.match_indices(is_stray).next() {
            let why = match stray {
                "=" => "`=` can come only at its end".to_owned(),
                _ => format!("`{}` is not in its alphabet", stray.escape_debug()),
            };
            return Err(Notation::Base64.stop(&text[at..at + stray.len()], why));
        }
        let standard = text.bytes().filter(|byte| !byte.is_ascii_whitespace()).map(|byte| match byte {
            b'-' => b'+',
            b'_' => b'/',
            other => other,
        });
        let mut standard: Vec<u8> = standard.collect();
        match STANDARD_NO_PAD.decode(&standard) {
            Ok(bytes) => Ok(Notation::Base64.spelling(bytes, self.cut)),
            Err(_) if text.len() < self.text.len() => Err(Notation::Base64
                .stop(self.text, "its length does not fit its padding, so a character is missing or added")),
            Err(_) => {
                // Each digit has six bits, and those of the last that make no whole byte are dropped.
                let length = standard.len() * 3 / 4;
                standard.resize(standard.len().next_multiple_of(4), b'A');
                let mut bytes = STANDARD_NO_PAD.decode(&standard).unwrap_or_default();
                bytes.truncate(length);
                Ok(Notation::Base64.spelling(bytes, self.cut.or(Some("it ends in the middle of a byte"))))
            }
        }
    }

    fn array(self) -> Spelt<'a, Spelling> {
        let start = self.text.rfind(['[', '{']).or_else(|| self.text.find('(')).map_or(0, |at| at + 1);
        let (declaration, list) = self.text.split_at(start);
        // What comes before the numbers must be a declaration of bytes, such as `new byte[]`.
        let lower = declaration.to_ascii_lowercase();
        let is_declared =
            ["byte", "int8", "u8", "char", "array", "vec"].iter().any(|word| lower.contains(word));
        if declaration.len() > 1 && (!is_declared || declaration.contains(['"', '\'', ',', '\n'])) {
            return Err(Notation::Array.stop(self.text, "it is not just one list of numbers"));
        }
        if lower.ends_with("byte[") && !list.contains(',') {
            return Err(Notation::Array.stop(
                self.text,
                "it gives only the array's length; print the bytes with `Arrays.toString`",
            ));
        }
        let is_separator = |character: char| character.is_whitespace() || ",;]}()".contains(character);
        let mut tokens = list.split(is_separator).filter(|token| !token.is_empty() && *token != "byte");
        if self.cut.is_some()
            && self.is_open
            && tokens
                .clone()
                .next_back()
                .is_some_and(|last| last.starts_with(|it: char| it.is_ascii_digit() || it == '-'))
        {
            tokens.next_back();
        }
        let numbers = tokens.map(|token| {
            let (sign, digits) = token.strip_prefix('-').map_or((1, token), |digits| (-1, digits));
            let value = match digits.strip_prefix("0x").or_else(|| digits.strip_prefix("0X")) {
                // With no bracket after it, `0x2` may be the start of `0x2a`, which is for `hex` to say.
                Some(_) if start == 0 => None,
                Some(digits) => u8::from_str_radix(digits, 16).ok(),
                None => digits.parse().ok().filter(|_| digits == "0" || !digits.starts_with('0')),
            };
            let byte = value.map(|value| sign * i16::from(value)).filter(|&value| value >= -128);
            let why = || format!("`{}` is not a number from -128 to 255", shorten(token, 20));
            byte.map(|value| value as u8).ok_or_else(|| Notation::Array.stop(token, why()))
        });
        Ok(Notation::Array.spelling(numbers.collect::<Result<_, _>>()?, self.cut))
    }
}
