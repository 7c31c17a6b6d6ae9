//! Parses a whole document, comments allowed, and words the mistakes that people make in JSON.

use crate::error::{Error, ErrorKind};
use crate::limits::SCHEMA_DEPTH;
use crate::text::Span;
use jsonc_parser::ast::Value;
use jsonc_parser::common::Ranged;
use jsonc_parser::errors::ParseErrorKind;
use jsonc_parser::{CollectOptions, ParseOptions, Scanner, ScannerOptions, parse_to_ast};

const COMMENTS_ONLY: ParseOptions = ParseOptions {
    allow_comments: true,
    allow_loose_object_property_names: false,
    allow_trailing_commas: false,
    allow_missing_commas: false,
    allow_single_quoted_strings: false,
    allow_hexadecimal_numbers: false,
    allow_unary_plus_numbers: false,
    allow_bare_decimal_point_numbers: false,
    allow_non_finite_numbers: false,
    allow_extended_string_escapes: false,
};

pub fn span_of(item: &impl Ranged) -> Span {
    Span::new(item.start(), item.end())
}

pub fn parse_document(text: &str) -> Result<Value<'_>, Error> {
    match parse_to_ast(text, &CollectOptions::default(), &COMMENTS_ONLY) {
        Ok(parsed) => parsed
            .value
            .ok_or_else(|| Error::new(ErrorKind::Syntax, "The text is empty.").at(Span::default())),
        Err(error) => {
            let span = span_of(&error.range());
            let cause = match error.kind() {
                ParseErrorKind::NestingDepthExceeded => return Err(SCHEMA_DEPTH.error().at(span)),
                ParseErrorKind::TrailingCommasNotAllowed => TRAILING_COMMA.to_owned(),
                ParseErrorKind::MultipleRootJsonValues => "More text follows the end of the JSON.".to_owned(),
                kind => habit(text, span.start as usize)
                    .map_or_else(|| format!("This is not valid JSON. {kind}."), str::to_owned),
            };
            Err(Error::new(ErrorKind::Syntax, cause).at(span))
        }
    }
}

/// The runs of white space between tokens that `parse_document` lets pass, but JSON does not allow.
pub fn odd_spaces(text: &str) -> Vec<Span> {
    let is_odd = |character: char| character.is_whitespace() && !" \t\r\n".contains(character);
    let mut found: Vec<Span> = Vec::new();
    if text.is_ascii() || !text.contains(is_odd) {
        return found;
    }
    let (mut scanner, mut start) = (Scanner::new(text, &ScannerOptions::default()), 0);
    while let Ok(Some(_)) = scanner.scan() {
        for (at, odd) in text.get(start..scanner.token_start()).unwrap_or_default().match_indices(is_odd) {
            let span = Span::new(start + at, start + at + odd.len());
            match found.last_mut() {
                Some(last) if last.end == span.start => last.end = span.end,
                _ => found.push(span),
            }
        }
        start = scanner.token_end();
    }
    found
}

/// Whether it starts with no bracket, and has two lines or more like `key: value`.
pub fn looks_like_yaml(text: &str) -> bool {
    let is_entry = |line: &&str| {
        let entry = line.trim_start_matches([' ', '-']).split_once(':');
        entry.is_some_and(|(key, rest)| {
            !key.is_empty()
                && !key.contains([' ', '"', '\'', '{'])
                && (rest.is_empty() || rest.starts_with(' '))
        })
    };
    !text.trim_start().starts_with(['{', '[']) && text.lines().filter(is_entry).nth(1).is_some()
}

const TRAILING_COMMA: &str = "JSON allows no trailing comma before a closing bracket. Remove it.";

/// Recognises what other languages, word processors and chat tools do to JSON.
fn habit(text: &str, at: usize) -> Option<&'static str> {
    let (before, rest) = text.split_at_checked(at)?;
    let starts = |words: &[&str]| words.iter().any(|word| rest.starts_with(word));
    Some(match rest.chars().next()? {
        '“' | '”' | '„' | '‘' | '’' => {
            "This is a curly quote, as chat tools and word processors make. JSON needs straight double quotes (\")."
        }
        '\'' => "JSON needs double quotes (\"), not single quotes.",
        '}' | ']' if before.trim_end().ends_with(',') => TRAILING_COMMA,
        '\u{a0}' | '\u{200b}' | '\u{202f}' | '\u{feff}' => {
            "This is an invisible character, such as a non-breaking space copied from a web page. Delete it."
        }
        '\0' | '\u{fffd}' => {
            "This is not a valid character. If the text is from a UTF-16 file, save that as UTF-8."
        }
        _ if starts(&["```"]) => "This is a Markdown code fence. Remove it and keep the JSON inside.",
        _ if starts(&["//", "/*"]) => "A record cannot hold comments. Remove this one.",
        _ if starts(&["None", "True", "False"]) => {
            "This is Python's spelling. JSON has `null`, `true` and `false`."
        }
        _ if starts(&["NaN", "Infinity", "-Infinity"]) => {
            "JSON has no such number. Write it as a string: \"NaN\", \"Infinity\" or \"-Infinity\"."
        }
        _ if before.trim().is_empty() && crate::builds::extra(|| Some(looks_like_yaml(text)))? => {
            "This is YAML, which we do not read. Write it as JSON."
        }
        _ => return None,
    })
}

/// The error for finding something other than `expected` at an offset.
pub fn explain_syntax(text: &str, at: usize, expected: &str) -> Error {
    let found = text.get(at..).and_then(|rest| rest.chars().next());
    let message = match (habit(text, at), found) {
        (Some(cause), _) => cause.to_owned(),
        (None, Some(found)) => {
            format!("This is not valid JSON: expected {expected}, found `{}`.", found.escape_debug())
        }
        (None, None) => format!("The JSON ends too soon: expected {expected}."),
    };
    Error::new(ErrorKind::Syntax, message.replace("`\\\"`", "`\"`"))
        .at(Span::new(at, at + found.map_or(0, char::len_utf8)))
}

/// JSON given as bytes, which must be UTF-8.
pub fn as_text(bytes: &[u8]) -> Result<&str, Error> {
    simdutf8::compat::from_utf8(bytes).map_err(|error| {
        let at = error.valid_up_to();
        Error::new(ErrorKind::Syntax, "This text is not UTF-8. Save it as UTF-8 and try again.")
            .at(Span::new(at, at))
    })
}
