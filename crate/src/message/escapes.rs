//! Text in quotes or with escapes, as Python, JSON, Go, Rust, C and SQL print it. It may be the bytes
//! themselves, or spell them in another notation.

use super::digits;
use super::notation::{LEFT_OUT, Notation, Spelling, Spelt, Standing, before_ellipsis, spellings_within};
use crate::limits::QUOTINGS;
use crate::text::shorten;

const QUOTES: [(char, char); 5] = [('"', '"'), ('\'', '\''), ('`', '`'), ('“', '”'), ('‘', '’')];

pub struct Quoted<'a> {
    /// `b` for bytes, `x` for hex, or any other letter or none for a string. Absent if there are no quotes.
    pub prefix: Option<char>,
    pub inside: &'a str,
    pub cut: Option<&'static str>,
    /// With its prefix, its quotes, and any ellipsis after them.
    pub length: usize,
}

pub fn is_quote(character: char) -> bool {
    QUOTES.iter().any(|&(open, close)| character == open || character == close)
}

impl<'a> Quoted<'a> {
    pub fn bare(text: &'a str) -> Self {
        Self { prefix: None, inside: text, cut: None, length: text.len() }
    }

    /// The literal that `text` starts with. One that is not closed ends with its line.
    pub fn at_start(text: &'a str) -> Option<Self> {
        let opening = text.strip_prefix(['b', 'B', 'x', 'X', 'E', 'u']).unwrap_or(text);
        let prefix = Some(if opening.len() < text.len() {
            char::from(text.as_bytes()[0].to_ascii_lowercase())
        } else {
            ' '
        });
        let (rest, close) =
            QUOTES.iter().find_map(|&(open, close)| Some((opening.strip_prefix(open)?, close)))?;
        let mut is_escaped = false;
        let end = rest.find(|character| {
            let ends = character == '\n' || character == close && !is_escaped;
            is_escaped = character == '\\' && !is_escaped;
            ends
        });
        let (inside, after) = rest.split_at(end.unwrap_or(rest.len()));
        let (inside, after, cut) = match after.strip_prefix(close) {
            None => (inside.trim_end_matches('\r'), after, Some("its closing quote is missing")),
            Some(after) => {
                match ["...", "…"].iter().find_map(|mark| after.trim_start_matches(' ').strip_prefix(mark))
                {
                    Some(after) => (inside, after, Some(LEFT_OUT)),
                    None => (inside, after, None),
                }
            }
        };
        Some(Self { prefix, inside, cut, length: text.len() - after.len() })
    }

    /// The literals of bytes that `text` starts with, and their length. Python joins such literals.
    pub fn pieces(text: &'a str) -> (Vec<Self>, usize) {
        let (mut pieces, mut end) = (Vec::<Self>::new(), 0);
        while let Some(piece) = Self::at_start(text[end..].trim_start()).filter(|it| it.prefix == Some('b')) {
            end = text.len() - text[end..].trim_start().len() + piece.length;
            if pieces.push_mut(piece).cut.is_some() {
                break;
            }
        }
        (pieces, end)
    }

    pub fn whole(text: &'a str) -> Option<Self> {
        let is_all = |quoted: &Self| {
            let after = &text[quoted.length..];
            after.trim_start_matches([',', ';']).is_empty() || quoted.cut.is_some() && !after.contains('\n')
        };
        Self::at_start(text).filter(is_all)
    }
}

/// A character beyond ASCII stands for one byte in Avro's JSON, and for its UTF-8 elsewhere.
struct Unescaped {
    latin1: Option<Vec<u8>>,
    utf8: Vec<u8>,
    ends_in_escape: bool,
}

impl Unescaped {
    fn byte(&mut self, byte: u8) {
        self.latin1.iter_mut().chain([&mut self.utf8]).for_each(|bytes| bytes.push(byte));
    }

    fn character(&mut self, character: char) {
        self.utf8.extend(character.encode_utf8(&mut [0; 4]).bytes());
        match (&mut self.latin1, u8::try_from(character)) {
            (Some(bytes), Ok(byte)) => bytes.push(byte),
            _ => self.latin1 = None,
        }
    }
}

fn unescape<'a>(text: &'a str, is_closed: bool, is_cut: bool) -> Spelt<'a, Unescaped> {
    let mut out = Unescaped { latin1: Some(Vec::new()), utf8: Vec::new(), ends_in_escape: false };
    // Languages that print `\0` beside `\x` or `\u` have no octal, so digits after it are data.
    let has_octal = !text.contains("\\x") && !text.contains("\\u")
        || text.as_bytes().windows(2).any(|pair| matches!(pair, [b'\\', b'1'..=b'7']));
    let (mut rest, mut shortest_octal) = (text, None);
    while let Some(first) = rest.chars().next() {
        let digits = |from: usize, most, radix| {
            let run = rest.get(from..).unwrap_or_default();
            &run[..run.chars().take(most).take_while(|digit| digit.is_digit(radix)).count()]
        };
        let number = |digits, radix| u32::from_str_radix(digits, radix).ok();
        let (byte, character, length) = match rest.as_bytes() {
            [b'\\', b'x', ..] => {
                (number(digits(2, 2, 16), 16).filter(|_| digits(2, 2, 16).len() == 2), None, 4)
            }
            [b'\\', b'u', b'{', ..] => {
                let code = digits(3, 6, 16);
                (None, number(code, 16).filter(|_| rest[3 + code.len()..].starts_with('}')), 4 + code.len())
            }
            [b'\\', b'u', ..] => {
                (None, number(digits(2, 4, 16), 16).filter(|_| digits(2, 4, 16).len() == 4), 6)
            }
            [b'\\', b'0'..=b'7', ..] => {
                let code = digits(1, 3, 8);
                let may_go_on =
                    is_cut || !is_closed && shortest_octal.map_or(code != "0", |digits| digits == 3);
                if has_octal && code.len() < 3 && code.len() + 1 == rest.len() && may_go_on {
                    (None, None, 4)
                } else {
                    let code =
                        if code.starts_with('0') && (!has_octal || code.len() < 3) { "0" } else { code };
                    shortest_octal = Some(shortest_octal.unwrap_or(3).min(code.len()));
                    (number(code, 8), None, 1 + code.len())
                }
            }
            [b'\\', letter, ..] => {
                let control =
                    b"abtnvfr".iter().position(|known| known == letter).map(|index| index as u32 + 7);
                (control.or(b"\\'\"/".contains(letter).then_some(u32::from(*letter))), None, 2)
            }
            [b'\\', ..] => (None, None, 2),
            [b'\n' | b'\r', ..] => (None, None, 1),
            _ => (None, Some(u32::from(first)), first.len_utf8()),
        };
        let place = rest.get(..length).unwrap_or(rest);
        match (byte.and_then(|byte| u8::try_from(byte).ok()), character.and_then(char::from_u32)) {
            (Some(byte), _) => out.byte(byte),
            (_, Some(char::REPLACEMENT_CHARACTER)) => return Err(Notation::Escapes.stop(place, LOST)),
            (_, Some(character)) => out.character(character),
            _ if length > rest.len() && !is_closed => return Ok(Unescaped { ends_in_escape: true, ..out }),
            _ => {
                let why = format!(
                    "`{}` does not stand for one byte; write it as `\\x` and two hex digits",
                    shorten(place, 8).replace('\n', "\\n").trim()
                );
                return Err(Notation::Escapes.stop(place, why));
            }
        }
        rest = &rest[length..];
    }
    Ok(out)
}

pub const LOST: &str = "the bytes were printed as text, and each `\u{fffd}` stands for one that was lost; copy them as hex or base64";

/// The text as the bytes themselves.
fn own_spellings<'a>(text: &'a str, is_closed: bool, cut: Option<&'static str>) -> Spelt<'a> {
    let Unescaped { latin1, utf8, ends_in_escape } = unescape(text, is_closed, cut.is_some())?;
    let cut = cut.or(ends_in_escape.then_some("it ends in the middle of an escape"));
    let named = |name, bytes| Spelling { name, ..Notation::Escapes.spelling(bytes, cut) };
    Ok(match latin1 {
        Some(latin1) if latin1 == utf8 => vec![Notation::Escapes.spelling(utf8, cut)],
        latin1 => {
            let latin1 = latin1.map(|bytes| named("text with one character for each byte", bytes));
            // Avro spells bytes in JSON with one character for each, and JSON has no `\x`.
            let standing =
                if latin1.is_some() && !text.contains("\\x") { Standing::Second } else { Standing::Usual };
            latin1.into_iter().chain([named("UTF-8 text", utf8).with(standing)]).collect()
        }
    })
}

pub fn read<'a>(quoted: &Quoted<'a>, wanted: Option<Notation>, layers: usize) -> Spelt<'a> {
    let Quoted { prefix, inside, cut, .. } = *quoted;
    let marked = |spelling: Spelling| Spelling { cut: cut.or(spelling.cut), ..spelling };
    let as_hex =
        || digits::read(inside, Some(Notation::Hex)).map(|hex| hex.into_iter().map(marked).collect());
    if prefix == Some('x') {
        return as_hex();
    }
    // PostgreSQL prints `\x` once, then plain hex.
    let is_bytea = prefix != Some('b') && inside.strip_prefix("\\x").is_some_and(|rest| !rest.contains('\\'));
    let bytea: Vec<Spelling> =
        (is_bytea && wanted.is_none()).then(as_hex).and_then(Result::ok).unwrap_or_default();
    // Dots in a literal that is otherwise whole may be data, or where a log shortened it.
    let shortened = before_ellipsis(inside).map(|start| own_spellings(start, false, Some(LEFT_OUT)));
    let mut own = match (own_spellings(inside, prefix.is_some() && cut.is_none(), cut), shortened) {
        (whole, None) => whole?,
        (Ok(whole), Some(start)) if cut.is_none() => {
            let suspect = |whole: Spelling| {
                if inside.ends_with(['.', '…']) { whole.with(Standing::Suspect) } else { whole }
            };
            start?.into_iter().chain(whole.into_iter().map(suspect)).collect()
        }
        (_, Some(start)) => start?,
    };
    let inner = match own.last().filter(|_| wanted != Some(Notation::Escapes) && layers < QUOTINGS) {
        Some(last) => inner_spellings(last, wanted, layers),
        None => Vec::new(),
    };
    if wanted.is_some_and(|it| it != Notation::Escapes) {
        return if inner.is_empty() { digits::read(inside, wanted) } else { Ok(inner) };
    }
    // Words before the first escape are likelier a log's own than data.
    let has_words = prefix.is_none()
        && inside.split('\\').next().is_some_and(|start| start.contains([' ', '=', ':', '"', '\'']));
    let has_controls = own.iter().any(|own| own.bytes.iter().any(u8::is_ascii_control));
    let is_spelt = prefix != Some('b')
        && !has_controls
        && inner.iter().any(|inner| {
            (inner.cut.is_none() || cut.is_some())
                && (inner.notation != Notation::Escapes || inside.contains("\\\\"))
        });
    if has_words || is_spelt || !bytea.is_empty() {
        own.iter_mut()
            .filter(|own| own.standing != Standing::Suspect)
            .for_each(|own| own.standing = Standing::Remote);
    }
    Ok(if prefix == Some('b') || has_controls { [bytea, own, inner] } else { [bytea, inner, own] }.concat())
}

/// Hex or base64 in quotes, or a literal that was escaped again.
fn inner_spellings(own: &Spelling, wanted: Option<Notation>, layers: usize) -> Vec<Spelling> {
    let is_printed = |text: &&str| !text.contains(|it: char| it.is_control() && !"\r\n".contains(it));
    let Some(text) = std::str::from_utf8(&own.bytes).ok().filter(is_printed) else { return Vec::new() };
    let text = [text, if own.cut.is_some() { "..." } else { "" }].concat();
    let found = spellings_within(&text, wanted, layers + 1).unwrap_or_default().into_iter();
    found.map(|inner| Spelling { cut: own.cut.or(inner.cut), ..inner }).collect()
}
