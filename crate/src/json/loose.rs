//! Turns what Python, JavaScript and old Avro Java print into JSON, a token at a time, so that the layout
//! stays. It gives up on anything whose value it would have to guess.

use super::{parse_document, quote, write_escaped_latin1};
use crate::error::Error;

#[derive(Default)]
pub struct Conversion {
    pub json: String,
    /// What the text seems to be, if more than its punctuation says so.
    origin: Option<&'static str>,
    /// Whether a word in capitals was taken for an enum's symbol. Only in a printed record is it no constant.
    pub has_bare_symbol: bool,
}

const PYTHON: &str = "a Python literal";
const JAVASCRIPT: &str = "a JavaScript object";
const JAVA: &str = "what an old Avro Java's toString() prints: it leaves dates and the like out of quotes";

impl Conversion {
    pub const TITLE: &str = "Convert to JSON";

    /// Puts what the text is before the JSON parser's complaint about it.
    pub fn explaining(&self, error: Error) -> Error {
        let message = self.origin.map(|origin| format!("This looks like {origin}. {error}"));
        Error { message: message.unwrap_or(error.message), ..error }
    }
}

struct Converter<'a> {
    rest: &'a str,
    is_code: bool,
    out: Conversion,
}

pub fn convert(text: &str) -> Option<Conversion> {
    // `schema = {…};` is the same object.
    let (before, _) = text.split_once(['{', '['])?;
    let is_assigned = before.trim_end().ends_with('=');
    let rest = if is_assigned { text[before.len()..].trim_end().trim_end_matches(';') } else { text };
    let mut converter = Converter { rest, is_code: is_assigned, out: Conversion::default() };
    while let Some(first) = converter.rest.chars().next() {
        let token = converter.token(first)?;
        converter.out.json.push_str(&token);
    }
    let Converter { is_code, out, .. } = converter;
    Some(out).filter(|out| {
        !(is_code && out.has_bare_symbol) && out.json != text && parse_document(&out.json).is_ok()
    })
}

impl<'a> Converter<'a> {
    fn take(&mut self, length: usize) -> &'a str {
        let taken;
        (taken, self.rest) = self.rest.split_at(length);
        taken
    }

    fn take_while(&mut self, holds: fn(char) -> bool) -> &'a str {
        self.take(self.rest.find(|character| !holds(character)).unwrap_or(self.rest.len()))
    }

    fn seems(&mut self, origin: &'static str, json: String) -> Option<String> {
        self.is_code |= origin != JAVA;
        // Single quotes are Python's too, so a sign of JavaScript outweighs them.
        self.out.origin = self.out.origin.filter(|_| origin != JAVASCRIPT).or(Some(origin));
        Some(json)
    }

    fn token(&mut self, first: char) -> Option<String> {
        let after = &self.rest[first.len_utf8()..];
        match first {
            '"' => self.string().map(|text| quote(&text)),
            '\'' => self.string().and_then(|text| self.seems(PYTHON, quote(&text))),
            '/' if after.starts_with('/') => Some(self.take_while(|character| character != '\n').to_owned()),
            '/' if after.starts_with('*') => Some(self.take(self.rest.find("*/")? + 2).to_owned()),
            ',' if after.trim_start().starts_with(['}', ']']) => Some(self.take(1)[1..].to_owned()),
            '<' => {
                let digits: String =
                    self.take(self.rest.find('>')? + 1).strip_prefix("<Buffer")?.split([' ', '>']).collect();
                self.seems(JAVASCRIPT, raw_bytes(&hex::decode(digits).ok()?)?)
            }
            _ if is_word(first) => self.word(),
            _ => Some(self.take(first.len_utf8()).to_owned()),
        }
    }

    fn string(&mut self) -> Option<String> {
        let mut characters = self.rest.chars();
        let (closing, mut text) = (characters.next()?, String::new());
        loop {
            match characters.next()? {
                end if end == closing => break,
                '\\' => match characters.next()? {
                    kind @ ('x' | 'u' | 'U') => {
                        let digits = characters.as_str();
                        let (character, length) = match kind {
                            'u' => super::unicode_escape(digits)?,
                            _ => {
                                let digits = digits.get(..if kind == 'x' { 2 } else { 8 })?;
                                (char::from_u32(u32::from_str_radix(digits, 16).ok()?)?, digits.len())
                            }
                        };
                        text.push(character);
                        characters = digits[length..].chars();
                    }
                    short => text.push(super::short_escape(short)?),
                },
                character => text.push(character),
            }
        }
        self.rest = characters.as_str();
        Some(text)
    }

    fn word(&mut self) -> Option<String> {
        let (start, word) = (self.rest, self.take_while(is_word));
        let is_numeric = word.starts_with(|first: char| first.is_ascii_digit());
        match word {
            "u" if self.rest.starts_with(['"', '\'']) => Some(String::new()),
            "b" if self.rest.starts_with(['"', '\'']) => {
                let bytes: Option<Vec<u8>> = self.string()?.chars().map(|it| u8::try_from(it).ok()).collect();
                self.seems(PYTHON, raw_bytes(&bytes?)?)
            }
            _ if self.rest.starts_with('(') => self.call(word).and_then(|json| self.seems(PYTHON, json)),
            _ if !is_numeric && self.rest.trim_start().starts_with(':') => {
                self.seems(JAVASCRIPT, quote(word))
            }
            "null" | "true" | "false" => Some(word.to_owned()),
            "None" => self.seems(PYTHON, "null".to_owned()),
            "True" | "False" => self.seems(PYTHON, word.to_ascii_lowercase()),
            "NaN" | "nan" => Some(quote("NaN")),
            "Infinity" | "inf" => Some(quote("Infinity")),
            "-Infinity" | "-inf" => Some(quote("-Infinity")),
            _ if is_number(word) && !self.rest.starts_with(':') => Some(word.to_owned()),
            _ if word.strip_suffix('n').is_some_and(is_number) => {
                self.seems(JAVASCRIPT, word[..word.len() - 1].to_owned())
            }
            _ => {
                self.rest = start;
                let whole = self.take_while(|character| is_word(character) || character == ':');
                // A date, a time, a UUID or an enum's symbol. Any other word may be a variable, or a slip.
                let is_symbol =
                    !is_numeric && whole.bytes().all(|byte| matches!(byte, b'A'..=b'Z' | b'0'..=b'9' | b'_'));
                let is_value =
                    is_symbol || whole.matches('-').count() >= 2 || is_numeric && whole.contains(':');
                self.out.has_bare_symbol |= is_symbol;
                self.seems(JAVA, quote(whole)).filter(|_| is_value)
            }
        }
    }

    /// The `repr` of a decimal, a UUID, a date or a time.
    fn call(&mut self, function: &str) -> Option<String> {
        let inside = self.take(self.rest.find(')')? + 1).trim_matches(['(', ')']);
        let (inside, zone) = match inside.split_once(", tzinfo=") {
            None => (inside, ""),
            Some((inside, "datetime.timezone.utc" | "datetime.UTC" | "<UTC>")) => (inside, "Z"),
            Some(_) => return None,
        };
        let text = inside.trim_matches(['"', '\'']);
        let numbers =
            || inside.split(',').map(|part| part.trim().parse::<u32>().ok()).collect::<Option<Vec<_>>>();
        let date =
            |parts: &[u32]| Some(format!("{:04}-{:02}-{:02}", parts.first()?, parts.get(1)?, parts.get(2)?));
        let time = |parts: &[u32]| {
            let part = |index: usize| parts.get(index).unwrap_or(&0);
            let fraction = parts.get(3).map(|micros| format!(".{micros:06}")).unwrap_or_default();
            format!("{:02}:{:02}:{:02}{fraction}", part(0), part(1), part(2))
        };
        Some(match function.rsplit('.').next()? {
            "Decimal" if is_number(text) => text.to_owned(),
            "UUID" => quote(text),
            "date" => quote(&date(&numbers()?)?),
            "time" => quote(&time(&numbers()?)),
            "datetime" => quote(&[&date(&numbers()?)?, "T", &time(&numbers()?[3..]), zone].concat()),
            _ => return None,
        })
    }
}

fn is_word(character: char) -> bool {
    character.is_alphanumeric() || "_$.+-".contains(character)
}

fn is_number(word: &str) -> bool {
    parse_document(word).is_ok_and(|value| value.as_number_lit().is_some())
}

/// Escaped throughout, so that not even a decimal takes them for digits.
fn raw_bytes(bytes: &[u8]) -> Option<String> {
    let mut json = Vec::new();
    write_escaped_latin1(&mut json, bytes);
    String::from_utf8(json).ok()
}

#[cfg(test)]
mod tests {
    use super::convert;

    #[test]
    fn each_language_becomes_json() {
        for (text, json) in [
            ("{'a': None, 'b': [True,], 'c': 'it\\'s'}", r#"{"a": null, "b": [true], "c": "it's"}"#),
            ("{'d': datetime.date(2024, 6, 1), 'm': Decimal('49.90')}", r#"{"d": "2024-06-01", "m": 49.90}"#),
            (
                "[datetime.datetime(2024, 6, 1, 8, 5, 0, 1200, tzinfo=datetime.timezone.utc)]",
                r#"["2024-06-01T08:05:00.001200Z"]"#,
            ),
            ("[b'1\\xff', float]", ""),
            ("[b'1\\xff', u'\\xe9', nan]", r#"["\u0031\u00ff", "é", "NaN"]"#),
            (
                "const s = { id: 9007199254740993n, at: 2024-06-01T08:00:00.000Z };",
                r#"{ "id": 9007199254740993, "at": "2024-06-01T08:00:00.000Z" }"#,
            ),
            (r#"{"t": 08:05:00, "s": SENT, "n": -1.5E3}"#, r#"{"t": "08:05:00", "s": "SENT", "n": -1.5E3}"#),
            ("{ b: <Buffer 00 ff> }", r#"{ "b": "\u0000\u00ff" }"#),
        ] {
            assert_eq!(convert(text).map(|it| it.json).unwrap_or_default(), json, "{text}");
        }
    }

    #[test]
    fn a_value_is_never_guessed() {
        for text in [
            "{'a': tru}",
            "{a: undefined}",
            "{'a': DEFAULT_CITY}",
            r#"record = {"a": DEFAULT_CITY}"#,
            "{a: [Object]}",
            "{'a': 010}",
            "{'a': ('X', 1)}",
            "{ b: <Buffer 00 ... 9 more bytes> }",
            "[datetime.datetime(2024, 6, 1, 0, 0, tzinfo=ZoneInfo('CET'))]",
        ] {
            assert!(convert(text).is_none(), "{text}");
        }
    }
}
