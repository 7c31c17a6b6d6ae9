//! `.proto` text. `protox-parse` reads one file; what it leaves unchecked is checked here, and in `load`.

mod builtin;
mod lower;
mod rules;
mod spell;
mod tokens;
mod wording;

pub use builtin::{builtin, builtin_holding};
pub use lower::camel_case;
pub use rules::INTERNAL_NUMBERS;
pub use spell::spell;
pub use tokens::{Heading, heading, is_proto, tokens};
pub use wording::{repair_title, sentence};

use super::Declarations;
use crate::limits::{Limit, PROTO_NESTING, PROTO_PACKAGE};
use crate::schema::{Amendment, Mistake, MistakeKind, Node, ProtoFile, ProtoMistake};
use crate::text::{Edit, Span};

const PROTO3: &str = "syntax = \"proto3\";\n";

/// Only the imports. The rest waits for `parse`, since a folder's check never needs most of its files.
pub fn declare(text: &str, file: u32) -> Declarations {
    let (nodes, imports) = (vec![Node::placeholder()], heading(text, file).imports);
    Declarations { nodes, imports, ..Declarations::default() }
}

/// Its spans are in file 0, and the types of its fields are still to be found.
pub fn parse(given: &str) -> ProtoFile {
    let text = &parsable(given);
    let (start, first) = tokens::tokens(text).next().unwrap_or_default();
    let at_start = |kind| mistake(Span::new(start, start + first.len()), kind);
    let refusal = match protox_parse::parse("", text) {
        _ if first == "edition" => at_start(ProtoMistake::Editions),
        Ok(descriptor) if descriptor.package().len() > PROTO_PACKAGE.max => {
            past(PROTO_PACKAGE, Span::default())
        }
        Ok(descriptor) => {
            let mut file = lower::lower(text, descriptor);
            file.mistakes
                .extend((first != "syntax").then(|| at_start(ProtoMistake::NoSyntax { is_proto3: false })));
            return file;
        }
        Err(_) if first != "syntax" && protox_parse::parse("", &[PROTO3, text].concat()).is_ok() => {
            let line = PROTO3.replace('\n', if text.contains("\r\n") { "\r\n" } else { "\n" });
            let repair = vec![Amendment::Respell(Edit::new(Span::new(start, start), line))];
            Mistake { repair, ..at_start(ProtoMistake::NoSyntax { is_proto3: true }) }
        }
        Err(error) => unparsed(text, &error),
    };
    ProtoFile { mistakes: vec![refusal], ..ProtoFile::default() }
}

/// The text with spaces, so that offsets hold, in place of what is valid but trips the parser: a byte order mark,
/// and the options of `extensions`, which it takes only after a range.
fn parsable(given: &str) -> String {
    let mut text =
        given.strip_prefix('\u{feff}').map_or_else(|| given.to_owned(), |rest| ["   ", rest].concat());
    let mut words = tokens::tokens(if given.contains("extensions") { given } else { "" }).peekable();
    while words.any(|(_, word)| word == "extensions") {
        if words.next_if(|(_, word)| word.starts_with(|it: char| it.is_ascii_digit())).is_some()
            && let Some((start, "[")) = words.find(|(_, word)| matches!(*word, "[" | ";"))
        {
            let mut depth = 1;
            let closes = |(_, word): &(usize, &str)| {
                depth += i32::from(*word == "[") - i32::from(*word == "]");
                depth == 0
            };
            let Some((end, _)) = words.find(closes) else { break };
            text.replace_range(start..=end, &" ".repeat(end + 1 - start));
        }
    }
    text
}

fn mistake(span: Span, kind: ProtoMistake) -> Mistake {
    Mistake::new(span, MistakeKind::Proto(kind))
}

fn past(limit: Limit, span: Span) -> Mistake {
    Mistake::new(span, MistakeKind::Unreadable(limit.error()))
}

fn unparsed(text: &str, error: &protox_parse::ParseError) -> Mistake {
    let end = text.trim_end().len();
    let place = error.span().unwrap_or(end..end);
    let span = Span::new(text.floor_char_boundary(place.start), text.ceil_char_boundary(place.end));
    let before = tokens::tokens(&text[..span.start as usize]);
    let depth: isize = before.map(|(_, word)| isize::from(word == "{") - isize::from(word == "}")).sum();
    if depth >= PROTO_NESTING.max as isize && text[span.start as usize..].starts_with("message") {
        return past(PROTO_NESTING, span);
    }
    let odd = text[span.start as usize..].chars().next().filter(|it| !it.is_ascii() || *it == '\0');
    let Some(character) = odd else { return mistake(span, ProtoMistake::Unparsed(error.to_string())) };
    let plain = |(at, token): (usize, &str)| {
        let plain = match token.chars().next()? {
            '“' | '”' | '„' | '‘' | '’' => "\"",
            '\u{200b}' => "",
            other => (other.is_whitespace() && !other.is_ascii()).then_some(" ")?,
        };
        Some(Amendment::Respell(Edit::new(Span::new(at, at + token.len()), plain)))
    };
    Mistake {
        repair: tokens::tokens(text).filter_map(plain).collect(),
        ..mistake(span, ProtoMistake::Character(character))
    }
}
