//! Schemas and protocols in JSON.

mod attributes;
mod complete;
mod declare;
mod editor;
mod logical_type;
mod spell;

pub use complete::{Completion, complete_record, complete_schema};
pub use declare::Declarer;
pub use spell::spell;
#[cfg(feature = "full")]
pub use {attributes::FIELD_KEYS, attributes::TYPE_KEYS, logical_type::LOGICAL_KEYS};

use super::Declarations;
use crate::builds;
use crate::error::Error;
use crate::json::{convert, odd_spaces, span_of};
use crate::limits::LISTED_PROBLEMS;
use crate::schema::{Amendment, Kind, Mistake, MistakeKind, Syntax};
use crate::text::{Edit, Span};
use jsonc_parser::ast::{Object, Value};
use jsonc_parser::tokens::Token;
use jsonc_parser::{Scanner, ScannerOptions};

pub const COMPLEX_TYPES: [&str; 6] = ["record", "error", "enum", "fixed", "array", "map"];

/// Whether the text starts, past any comments, as a JSON object or array does. A log's `[INFO]` does not.
pub fn opens_json(text: &str) -> bool {
    let mut scanner = Scanner::new(text, &ScannerOptions::default());
    let is_comment = |token: &Token| matches!(token, Token::CommentLine(_) | Token::CommentBlock(_));
    let first = std::iter::from_fn(|| scanner.scan().ok()?).find(|token| !is_comment(token));
    match first {
        Some(Token::OpenBracket) => {
            !text[scanner.token_end()..].trim_start_matches(|it| !"]{\"'".contains(it)).starts_with(']')
        }
        first => first == Some(Token::OpenBrace),
    }
}

pub fn is_protocol(object: &Object) -> bool {
    object.get("type").is_none()
        && object.get_string("protocol").is_some()
        && object.get_array("types").is_some()
}

/// Whether the value is meant as a schema or a protocol, however faulty, rather than as something around one.
pub fn is_declaration(value: &Value) -> bool {
    match value {
        Value::StringLit(name) => !name.value.contains(['{', '[', '"']),
        Value::Array(union) => union.elements.iter().all(is_declaration),
        Value::Object(object) => {
            let has_avros_type = object.get("type").is_some_and(|member| match &member.value {
                Value::StringLit(name) => {
                    COMPLEX_TYPES.contains(&&*name.value) || Kind::primitive(&name.value).is_some()
                }
                _ => true,
            });
            let has = |key: &&str| object.get(key).is_some();
            (has_avros_type || is_protocol(object) || ["fields", "symbols"].iter().any(has))
                && (has(&"name") || !has(&"$schema"))
        }
        _ => true,
    }
}

/// For text that is not JSON. If it is another language's way to write the same, converting it is the repair.
pub fn refusal(text: &str, error: Error, file: u32) -> Declarations {
    let conversion =
        Some(text).filter(|text| !text.trim().is_empty()).and_then(|text| builds::extra(|| convert(text)));
    let conversion = conversion.filter(|conversion| !conversion.has_bare_symbol);
    let error = conversion.iter().fold(error, |error, conversion| conversion.explaining(error));
    let mut mistake = Mistake::new(error.span.unwrap_or_default(), MistakeKind::Unreadable(error));
    let whole = Span { file, ..Span::new(0, text.len()) };
    mistake.repair.extend(conversion.map(|conversion| Amendment::Respell(Edit::new(whole, conversion.json))));
    Declarations::refusing(vec![mistake])
}

pub fn declare(text: &str, document: &Value, file: u32, syntax: &mut Syntax) -> Declarations {
    let mut declarer = Declarer::new(file);
    declarer.odd_spaces(&odd_spaces(text));
    declarer.check_ending(text, Span { file, ..span_of(document) });
    match document {
        Value::Object(object) if object.get("type").is_none() && object.get("protocol").is_some() => {
            *syntax = Syntax::Protocol;
            declarer.protocol(object);
        }
        _ => declarer.top(document, ""),
    }
    declarer.out
}

impl Declarer {
    pub fn odd_spaces(&mut self, spaces: &[Span]) {
        let file = self.file;
        let plain = |&span: &Span| Amendment::Respell(Edit::new(Span { file, ..span }, " "));
        if let Some(&first) = spaces.first() {
            self.report(first, MistakeKind::OddSpace).repair =
                spaces.iter().take(LISTED_PROBLEMS).map(plain).collect();
        }
    }

    /// The JSON has parsed, so whatever follows `schema` is a comment.
    fn check_ending(&mut self, json: &str, schema: Span) {
        let ending = Span { start: schema.end, end: json.trim_end().len() as u32, ..schema };
        let comment = json.get(ending.range()).unwrap_or_default().trim_start();
        if !comment.is_empty() {
            let edits = [Edit::new(schema.before(), format!("{comment}\n")), Edit::new(ending, "")];
            self.report(
                Span { start: ending.end - comment.len() as u32, ..ending },
                MistakeKind::TrailingComment,
            )
            .repair = edits.map(Amendment::Respell).into();
        }
    }
}
